//! Rendering maps into scenes, packing those into an atlas, and exporting both.

use std::io;

use atlas::{Atlas, Scene, TooLarge};
use composer::join_seasons;
use export::{Exporter, OutputFile, RenderedMap, ShippedAtlas, ShippedMap, ShippedWorld};
use rayon::prelude::*;
use runtime::{MapKind, Name};
use world::{MapId, Maps, TooManyCases};

use super::artifacts::{Artifact, AtlasGroup};
use super::doors::DoorSheets;
use super::people::LookSheets;
use crate::compile::checked_world::CheckedWorld;
use crate::compile::laid_out_map::LaidOutMap;
use crate::compile::options::OutputOptions;

/// Why some maps cannot ship.
pub(super) enum PastLimit {
    Atlas(TooLarge),
    Story(MapId, TooManyCases),
}

/// Makes the files of one world, in the formats that the options name.
pub(super) struct Packager<'a> {
    world: &'a CheckedWorld,
    /// The same world, as the exporters see it.
    pub shipped: ShippedWorld<'a>,
    pub doors: DoorSheets<'a>,
    pub looks: LookSheets<'a>,
    options: &'a OutputOptions,
    exporters: Vec<&'static dyn Exporter>,
}

impl<'a> Packager<'a> {
    /// `maps` must be all the maps of `world`, and `packed` those of them whose files will be asked for.
    pub(super) fn new(
        world: &'a CheckedWorld,
        maps: &'a Maps<'a>,
        packed: &[MapId],
        options: &'a OutputOptions,
    ) -> io::Result<Self> {
        Ok(Self {
            world,
            shipped: world.shipped(maps),
            doors: DoorSheets::new(world, packed),
            looks: LookSheets::draw(world, packed)?,
            options,
            exporters: export::exporters(&options.exports),
        })
    }

    /// The files of some maps and of their one atlas, unless they exceed a limit.
    pub(super) fn atlas_group(&self, maps: &[MapId]) -> io::Result<Result<AtlasGroup, PastLimit>> {
        let native = &self.world.maps.native;
        let render = |&map: &MapId| {
            let scene = self.scene(&native[map]);
            scene.map_err(|cases| PastLimit::Story(map, cases))
        };
        // Errors are looked for only once every map is done, so that the error which is reported is always
        // that of the first map to have one.
        let rendered: Vec<Result<Scene, PastLimit>> = maps.par_iter().map(render).collect();
        let scenes: Vec<Scene> = match rendered.into_iter().collect() {
            Ok(scenes) => scenes,
            Err(past_limit) => return Ok(Err(past_limit)),
        };
        let tile_size = self.world.kit().art.tile;
        let (packed, indices) = match Atlas::pack(&scenes, tile_size, self.options.packing) {
            Ok(packing) => packing,
            Err(too_large) => return Ok(Err(PastLimit::Atlas(too_large))),
        };
        let owner = if self.options.has_shared_atlas {
            None
        } else {
            Some(&*self.shipped.maps[maps[0]].name)
        };
        let atlas = ShippedAtlas {
            packed: &packed,
            owner,
            seasons: self.seasons_of(maps),
            changes_with_seasons: maps.iter().any(|&map| native[map].changes_with_seasons()),
        };

        let export_maps = || -> io::Result<Vec<Vec<OutputFile>>> {
            (maps, &scenes, &indices)
                .into_par_iter()
                .map(|(&map, scene, indices)| {
                    let seasons = self.seasons_of(&[map]);
                    let atlas = ShippedAtlas { seasons, ..atlas };
                    self.map_files(RenderedMap::new(map, scene, atlas, indices))
                })
                .collect()
        };
        let export_atlas = || self.in_each_format(|exporter| exporter.atlas_files(&atlas));
        let (files_by_map, atlas_files) = rayon::join(export_maps, export_atlas);

        let mut files: Vec<OutputFile> = files_by_map?.into_iter().flatten().collect();
        files.extend(atlas_files?);
        Ok(Ok(AtlasGroup {
            files: files.into_par_iter().map(Artifact::from_export).collect(),
            tile_count: packed.distinct(),
        }))
    }

    /// A map as it is in no season and in each of the project's.
    fn scene(&self, map: &LaidOutMap) -> Result<Scene, TooManyCases> {
        let caches = &self.world.render_caches;
        if self.world.seasons.is_empty() || !map.changes_with_seasons() {
            return caches.of(map, None).render(map);
        }
        let mut seasons = vec![None];
        seasons.extend(self.world.seasons.iter().map(|season| Some(&**season)));
        let render = |season| caches.of(map, season).render(map);
        let rendered: Vec<_> = seasons.into_par_iter().map(render).collect();
        let scenes: Vec<Scene> = rendered.into_iter().collect::<Result<_, _>>()?;
        join_seasons(&scenes)
    }

    /// The seasons that the atlas of some maps lists. Only towns have any.
    fn seasons_of(&self, maps: &[MapId]) -> &'a [Name] {
        let is_town = |&map: &MapId| self.shipped.maps[map].kind == MapKind::Town;
        if maps.iter().any(is_town) {
            &self.world.seasons
        } else {
            &[]
        }
    }

    /// The files that each format writes once for the whole world.
    pub(super) fn world_files(&self) -> io::Result<Vec<Artifact>> {
        let tile_size = self.world.kit().art.tile;
        let files =
            self.in_each_format(|exporter| exporter.world_files(&self.shipped, tile_size))?;
        Ok(files.into_iter().map(Artifact::from_export).collect())
    }

    fn map_files(&self, mut rendered: RenderedMap) -> io::Result<Vec<OutputFile>> {
        for (name, sheet) in self.doors.of(&self.world.maps.native[rendered.id]) {
            rendered.add_door(name, sheet);
        }
        let laid_out = &self.world.maps.native[rendered.id];
        let mut map = ShippedMap::new(&self.shipped, rendered);
        self.looks.add_to(&mut map, laid_out);
        self.in_each_format(|exporter| exporter.map_files(&map))
    }

    fn in_each_format(
        &self,
        export: impl Fn(&dyn Exporter) -> io::Result<Vec<OutputFile>>,
    ) -> io::Result<Vec<OutputFile>> {
        let mut files = Vec::new();
        for exporter in &self.exporters {
            files.extend(export(*exporter)?);
        }
        Ok(files)
    }
}
