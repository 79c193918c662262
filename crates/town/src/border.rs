//! The joining prop along a town's edge.

use world::{Code, Faults, Key, Role, Shape};

use crate::Town;

impl Town {
    pub(crate) fn add_border(&mut self, border: &Key<String>, faults: &mut Faults) {
        let Some(name) = border.at() else { return };
        let props = &self.site.kit.props;
        let Some(prop) = props.find(name, "prop", faults) else { return };
        if !props[prop].joins() {
            let joining = props.iter().filter(|(_, prop)| prop.joins()).map(|(name, _)| &**name);
            faults
                .error(Code::BadSpec, name.span, format!("a {} does not join up into a border", props.name(prop)))
                .suggest("", joining);
            return;
        }
        let (bounds, warps) = (self.site.map.bounds(), self.site.map.warp_cells());
        for cell in Shape::Ring(bounds).cells(bounds) {
            if self.site.map.walks(cell) && !warps[cell] {
                self.site.place_prop(prop, None, name.with(cell), Role::Filler);
            }
        }
    }
}
