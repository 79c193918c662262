//! Putting a map's objects into its scene, with their shadows and lights.

use std::sync::Arc;

use atlas::{Light, SceneObject, Stamp};
use indexmap::IndexSet;
use kit::Stand;
use rayon::prelude::*;
use runtime::{Cell, Condition, When};
use rustc_hash::{FxBuildHasher, FxHashMap};
use world::{Cases, TooManyCases};

use crate::placed::design::Design;
use crate::placed::piece::{Piece, Pieces, PlacedPiece};
use crate::render::base_rows::BaseRows;
use crate::render::decal::Layer;
use crate::render::joining::JoiningProps;
use crate::render::prop::PropKey;
use crate::render::renderer::Renderer;
use crate::render::scene_builder::SceneBuilder;
use crate::render::story::states::{prop_state, seen_when};
use crate::render::tiled_sprite::TiledSprite;

/// The order in which objects of one base row are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    Back,
    Middle,
    Front,
}

/// A picture whose tiles are in the scene already.
struct StampedSprite {
    sprite: Arc<TiledSprite>,
    stamp: Arc<Stamp>,
}

impl StampedSprite {
    fn new(scene: &mut SceneBuilder, sprite: Arc<TiledSprite>) -> Self {
        let stamp = scene.stamp(&sprite);
        Self { sprite, stamp }
    }

    /// Gives an object this picture, and casts its shadow.
    fn stand(&self, scene: &mut SceneBuilder, object: &mut SceneObject) {
        let shadow = self.sprite.decals(object.origin, None);
        scene.add_decals(shadow, &object.when, Some(object.object));
        object.stamp = self.stamp.clone();
    }
}

/// Renders the objects of one map, so that those which look alike share a stamp.
struct ObjectRenderer<'a, 's, 'r> {
    scene: &'s mut SceneBuilder<'r>,
    joining: JoiningProps<'a>,
    base_rows: BaseRows<'a>,
    props: FxHashMap<PropKey, StampedSprite>,
    /// By design and block.
    buildings: FxHashMap<(&'a Design, u8), StampedSprite>,
    no_tiles: Arc<Stamp>,
    objects: Vec<(SceneObject, Depth)>,
}

/// Adds every object of a map to its scene.
pub fn render_objects(scene: &mut SceneBuilder, pieces: &Pieces) -> Result<(), TooManyCases> {
    let renderer = scene.renderer();
    draw_buildings_in_parallel(renderer, pieces);
    let mut object_renderer = ObjectRenderer {
        joining: JoiningProps::new(&renderer.kit, pieces, scene.size()),
        base_rows: BaseRows::new(&renderer.kit.catalog, pieces, scene.size()),
        scene,
        props: FxHashMap::default(),
        buildings: FxHashMap::default(),
        no_tiles: Arc::default(),
        objects: Vec::with_capacity(pieces.len()),
    };
    for (index, placed) in pieces.iter().enumerate() {
        object_renderer.add(index, placed)?;
    }
    let mut objects = object_renderer.objects;
    objects.sort_by_key(|(object, depth)| (object.base, *depth));
    scene.add_objects(objects.into_iter().map(|(object, _)| object));
    Ok(())
}

impl<'a> ObjectRenderer<'a, '_, '_> {
    fn add(&mut self, index: usize, placed: &'a PlacedPiece) -> Result<(), TooManyCases> {
        let renderer = self.scene.renderer();
        let corner = placed.footprint.corner();
        match placed.piece {
            Piece::Entity => {}
            Piece::Building {
                ref design,
                block,
                origin,
            } => {
                let mut object = self.without_tiles(index, placed, placed.when.clone());
                object.origin = origin;
                let stamped = self.buildings.entry((design, block)).or_insert_with(|| {
                    let sprite = renderer.building(design)[usize::from(block)].clone();
                    StampedSprite::new(self.scene, sprite)
                });
                stamped.stand(self.scene, &mut object);
                self.objects.push((object, Depth::Middle));
            }
            Piece::Fitting {
                fitting,
                neighborhood,
            } => {
                let key = PropKey::fitting(&renderer.kit.art, fitting, corner, None, neighborhood);
                let object = self.without_tiles(index, placed, placed.when.clone());
                self.stand_prop(object, key, Depth::Front);
            }
            Piece::Prop { prop, color } => {
                let art = &renderer.kit.art.props[prop];
                let seen = seen_when(placed, &renderer.kit.art);
                let cases = Cases::explore(corner, &seen, |story| {
                    let state = prop_state(placed, art, story);
                    let holds = |when: &When| story.holds(when);
                    let mut key = self.joining.prop_key(prop, color, corner, &holds);
                    if let Some(key) = &mut key {
                        key.appearance.state = state;
                    }
                    (key, self.base_rows.of(placed, story))
                })?;
                let stand = renderer.kit.catalog.props[prop].stand;
                let mut add = |when: When, &(key, base): &(Option<PropKey>, i32)| {
                    let mut object = self.without_tiles(index, placed, when);
                    object.base = base;
                    self.add_prop(object, placed, key, stand, art.light);
                };
                if let Cases::One(only) = &cases {
                    add(seen, only);
                    return Ok(());
                }
                // Many sets of neighbours give one picture.
                let picture = |key: &Option<PropKey>| key.map(|key| renderer.prop(&key));
                for (when, case) in cases.by(|(key, base)| (picture(key), *base)) {
                    add(Condition::both(&seen, &when), case);
                }
            }
        }
        Ok(())
    }

    fn without_tiles(&self, index: usize, placed: &PlacedPiece, when: When) -> SceneObject {
        SceneObject {
            object: index,
            origin: placed.footprint.corner(),
            base: placed.base_row(),
            stamp: self.no_tiles.clone(),
            when,
        }
    }

    /// `key` is `None` for a prop that others cover. `radius` is that of its light.
    fn add_prop(
        &mut self,
        object: SceneObject,
        placed: &PlacedPiece,
        key: Option<PropKey>,
        stand: Stand,
        radius: i32,
    ) {
        if let Some(key) = key {
            if radius > 0 {
                let at = Cell::new(object.origin.x + placed.footprint.w / 2, placed.base_row());
                let when = object.when.clone();
                self.scene.add_light(Light { at, radius, when });
            }
            match stand {
                Stand::Loose => return self.stand_prop(object, key, Depth::Back),
                Stand::Solid | Stand::Hung => return self.stand_prop(object, key, Depth::Middle),
                Stand::Top => return self.stand_prop(object, key, Depth::Front),
                Stand::Flat => {
                    let sprite = self.scene.renderer().prop(&key);
                    let decals = sprite.decals(object.origin, Some(Layer::UnderShadows));
                    self.scene
                        .add_decals(decals, &object.when, Some(object.object));
                }
            }
        }
        // A prop with no tiles of its own is an object only for the sake of its data or its patches.
        if placed.has_data || (key.is_some() && object.when.is_some()) {
            self.objects.push((object, Depth::Middle));
        }
    }

    fn stand_prop(&mut self, mut object: SceneObject, key: PropKey, depth: Depth) {
        let stamped = self.props.entry(key).or_insert_with(|| {
            let sprite = self.scene.renderer().prop(&key);
            StampedSprite::new(self.scene, sprite)
        });
        stamped.stand(self.scene, &mut object);
        self.objects.push((object, depth));
    }
}

/// Buildings take longest, so they are drawn and coloured beforehand, into the renderer's caches.
fn draw_buildings_in_parallel(renderer: &Renderer, pieces: &Pieces) {
    let mut designs = IndexSet::with_hasher(FxBuildHasher);
    for placed in pieces {
        if let Piece::Building { design, .. } = &placed.piece {
            designs.insert(design);
        }
    }
    let designs: Vec<&Arc<Design>> = designs.into_iter().collect();
    designs.into_par_iter().for_each(|design| {
        for block in renderer.building(design).iter() {
            for (_, art) in block.body.iter().chain(&block.lit) {
                renderer.tile(art);
            }
        }
    });
}
