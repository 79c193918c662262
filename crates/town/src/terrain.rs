//! The bare ground of a town: `ground`, then the plan, then the areas in order.

use std::sync::Arc;

use composer::{Site, map_size};
use kit::Kit;
use world::{At, Cell, Code, Faults, Grid, Kind, Map, Name, Plan, limit};

use crate::spec::AreaSpec;
use crate::{Town, TownSpec};

impl Town {
    pub(crate) fn from_terrain(name: &Name, spec: &At<TownSpec>, kit: &Arc<Kit>, faults: &mut Faults) -> Option<Self> {
        let At { value: spec, span } = spec;
        let named = spec.ground.at().map(|name| kit.terrain.find(name, "terrain", faults));
        if kit.terrain.is_empty() {
            faults.error(Code::UnknownName, *span, "the kit has no terrain to lay a town on");
            return None;
        }
        let ground = named.flatten().or(kit.terrain.position("grass")).unwrap_or(0) as u8;
        let plan = if spec.plan.is_unset() { None } else { Some(read_plan(spec.plan.at()?, kit, faults)?) };
        let size = map_size(&spec.shared.size, plan.as_ref().map(Grid::size), *span, faults)?;
        let terrain = plan.unwrap_or_else(|| Grid::new(size, ground));

        let letters: Vec<u8> = kit.terrain.values().map(|terrain| terrain.letter).collect();
        let map =
            Map::new(name.clone(), Kind::Town, *span, terrain.map(|id| letters[usize::from(*id)]), kit.legend.clone());
        let mut town = Self { site: Site::new(kit, map), terrain, ground };
        let lost = spec.areas.entries().filter(|area| town.paint_area(area, faults).is_none()).count();
        town.site.map.doubts.ground = lost > 0 || spec.areas.has_gaps() || spec.ground.is_bad() || named == Some(None);
        town.site.map.letters = town.site.map.terrain.clone();
        Some(town)
    }

    fn paint_area(&mut self, area: &At<AreaSpec>, faults: &mut Faults) -> Option<()> {
        let shape = self.site.shape(&area.value.shape, area.span, faults);
        let terrains = &self.site.kit.terrain;
        let id = terrains.find(area.value.terrain.required("terrain", area.span, faults)?, "terrain", faults)?;
        for rect in shape?.value.rects(self.terrain.bounds()) {
            self.terrain.fill(rect, id as u8);
            self.site.map.terrain.fill(rect, terrains[id].letter);
        }
        Some(())
    }

    /// Changes the ground of one cell, under whatever stands there.
    pub(crate) fn set_terrain(&mut self, cell: Cell, id: usize) {
        let (map, letter) = (&mut self.site.map, self.site.kit.terrain[id].letter);
        if map.letters[cell] == map.terrain[cell] {
            map.letters[cell] = letter;
        }
        map.terrain[cell] = letter;
        self.terrain[cell] = id as u8;
    }

    pub(crate) fn is_road(&self, cell: Cell) -> bool {
        self.site.kit.terrain[usize::from(self.terrain[cell])].road
    }
}

fn read_plan(plan: &At<Plan>, kit: &Kit, faults: &mut Faults) -> Option<Grid<u8>> {
    let id_of = |letter: u8| {
        Some(kit.terrain.position(&kit.legend.get(letter)?.is)? as u8)
            .filter(|id| kit.terrain[usize::from(*id)].letter == letter)
    };
    let ids: Vec<Option<u8>> = (0..128).map(id_of).collect();
    let known = || {
        let lettered = (0..)
            .zip(&ids)
            .filter_map(|(letter, id)| Some((char::from(letter), kit.terrain.name(usize::from((*id)?)))));
        format!(
            "a town's letters are {}",
            world::listed(&lettered.map(|(letter, name)| format!("`{letter}` {name}")).collect::<Vec<_>>())
        )
    };
    plan.grid(limit::MAP_SIDE, |letter| *ids.get(letter as usize)?, known, faults)
}
