//! Interiors: their spec, their plan, their layout and what is painted where.

mod exits;
mod paint;
mod plan;
mod spec;
mod walls;

use composer::{Context, Site};
use kit::Ramp;
use world::{At, Faults, Kind, Map, Name, check_name};

pub use paint::RoomArt;
pub use spec::InteriorSpec;

#[derive(Debug)]
pub struct Interior {
    pub site: Site,
    /// Positions among the kit's wallpapers and floors.
    wallpaper: usize,
    floor: usize,
    rug: Option<Ramp>,
}

impl Interior {
    /// There is no interior if its plan is unknown.
    pub fn lay_out(name: &Name, spec: &At<InteriorSpec>, context: Context, faults: &mut Faults) -> Option<Self> {
        let (At { value: spec, span }, kit) = (spec, context.kit);
        let wallpaper = kit.wallpapers.find_or_first(&spec.wall, "wallpaper", *span, faults);
        let floor = kit.floors.find_or_first(&spec.floor, "floor", *span, faults);
        let rug = spec
            .rug
            .at()
            .and_then(|name| kit.palette.ramps.find(name, "colour", faults))
            .map(|ramp| kit.palette.ramps[ramp]);
        let letters = plan::letters(spec, *span, faults)?;

        let mut site = Site::new(kit, Map::new(name.clone(), Kind::Interior, *span, letters, plan::legend()));
        plan::check_placement(&mut site.map, &spec.plan, faults);
        site.map.doubts.names |= spec.instances.has_gaps();
        for instance in spec.instances.entries() {
            check_name("instance", instance, faults);
            if let Some(first) = site.map.instances.insert(&instance.value, instance.span) {
                faults.duplicate("instance", instance, first);
            }
        }
        site.add_spots(&spec.shared, faults);
        site.add_props(&spec.shared, faults);
        exits::add(&mut site, spec, faults);
        Some(Self { site, wallpaper: wallpaper?, floor: floor?, rug })
    }
}
