//! Putting a map's objects into its scene, with their shadows and lights.

use std::sync::Arc;

use atlas::{Light, SceneObject, Stamp};
use indexmap::IndexSet;
use kit::{PropId, Ramp, Stand};
use rayon::prelude::*;
use runtime::{Cell, Condition, When};
use rustc_hash::{FxBuildHasher, FxHashMap};
use world::{Cases, TooManyCases};

use crate::placed::backdrop::Backdrop;
use crate::placed::design::{Design, Form};
use crate::placed::floor::Part;
use crate::placed::piece::{BridgePiece, Piece, Pieces, PlacedPiece};
use crate::render::base_rows::{BaseRows, row_behind_walkers};
use crate::render::decal::Layer;
use crate::render::floors::render_floors;
use crate::render::joining::JoiningProps;
use crate::render::prop::PropKey;
use crate::render::renderer::Renderer;
use crate::render::scene_builder::SceneBuilder;
use crate::render::story::states::{prop_state, seen_when};
use crate::render::tiled_sprite::TiledSprite;

/// The order in which objects of one base row are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    Backdrop,
    Rail,
    Rearmost,
    Back,
    Middle,
    Front,
}

/// A picture whose tiles are in the scene already. Its *stamp* lists their ids, and is shared by all
/// the objects that have this picture.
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
    fn place(&self, scene: &mut SceneBuilder, placed: &PlacedPiece, object: &mut SceneObject) {
        let shadow = self.sprite.decals(object.origin, None);
        scene.add_decals(shadow, &decals_when(placed, object), Some(object.object));
        object.stamp = self.stamp.clone();
    }
}

/// The condition of an object's shadow and flat picture. Those of a thing always have one, so that
/// they become patches which the thing owns, and are not drawn into the ground.
fn decals_when(placed: &PlacedPiece, object: &SceneObject) -> When {
    if placed.thing.is_some() && object.when.is_none() {
        return Some(Arc::new(Condition::ALWAYS));
    }
    object.when.clone()
}

/// How a prop is drawn in some states of the story.
#[derive(Clone, Copy)]
struct PropGuise {
    /// `None` for a prop that others cover.
    key: Option<PropKey>,
    base_row: i32,
}

/// Renders the objects of one map, so that those which look alike share a stamp.
struct ObjectRenderer<'a, 's, 'r> {
    scene: &'s mut SceneBuilder<'r>,
    joining: JoiningProps<'a>,
    base_rows: BaseRows<'a>,
    props: FxHashMap<PropKey, StampedSprite>,
    /// By the picture and the row at which it is cut.
    backdrops: FxHashMap<(PropKey, i8), Arc<Stamp>>,
    /// By the building's design and the index of the block, which is 0 for the main block and higher
    /// for a wing.
    buildings: FxHashMap<(Arc<Design>, u8), StampedSprite>,
    no_tiles: Arc<Stamp>,
    objects: Vec<(SceneObject, Depth)>,
}

/// Adds every object of a map to its scene.
pub fn render_objects(scene: &mut SceneBuilder, pieces: &Pieces) -> Result<(), TooManyCases> {
    let renderer = scene.renderer();
    draw_buildings_in_parallel(renderer, pieces);
    render_floors(scene, pieces);
    let mut object_renderer = ObjectRenderer {
        joining: JoiningProps::new(&renderer.kit, pieces, scene.size()),
        base_rows: BaseRows::new(&renderer.kit.catalog, pieces, scene.size()),
        scene,
        props: FxHashMap::default(),
        backdrops: FxHashMap::default(),
        buildings: FxHashMap::default(),
        no_tiles: Arc::default(),
        objects: Vec::with_capacity(pieces.len()),
    };
    for (index, placed) in pieces.iter().enumerate() {
        object_renderer.add(index, placed)?;
    }
    let mut objects = object_renderer.objects;
    objects.sort_by_key(|(object, depth)| (object.base, *depth));
    scene.add_objects(objects.into_iter().map(|(object, depth)| SceneObject {
        depth: depth as u8,
        ..object
    }));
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
                for (design, when) in design.guises(&placed.when) {
                    let mut object = self.without_tiles(index, placed, when);
                    object.origin = origin;
                    self.add_block(placed, object, design, block);
                }
            }
            Piece::Fitting {
                fitting,
                neighborhood,
            } => {
                let key = PropKey::fitting(&renderer.kit.art, fitting, corner, None, neighborhood);
                let object = self.without_tiles(index, placed, placed.when.clone());
                self.add_standing_prop(placed, object, key, Depth::Front);
            }
            Piece::Bridge(ref piece) => self.add_bridge_piece(index, placed, piece),
            Piece::Prop { prop, color } => self.add_prop(index, placed, prop, color)?,
        }
        Ok(())
    }

    /// Adds one guise of one block of a building.
    fn add_block(
        &mut self,
        placed: &PlacedPiece,
        mut object: SceneObject,
        design: Arc<Design>,
        block: u8,
    ) {
        let renderer = self.scene.renderer();
        let stamped = self
            .buildings
            .entry((design.clone(), block))
            .or_insert_with(|| {
                let sprite = renderer.building(&design)[usize::from(block)].clone();
                StampedSprite::new(self.scene, sprite)
            });
        stamped.place(self.scene, placed, &mut object);
        if block == 0
            && let Some(ash) = renderer.ash(&design)
        {
            let decals = ash.decals(object.origin);
            self.scene
                .add_decals(decals, &object.when, Some(object.object));
        }
        let depth = if design.floor.is_some() && Part::is_rearmost(block) {
            Depth::Rearmost
        } else if let Form::Tower(tower) = &design.form {
            if design.ruin.is_none() {
                self.add_light(placed, renderer.kit.art.towers[tower.kind].light, &object);
            }
            // Its eaves overhang whatever stands beside it.
            Depth::Front
        } else {
            Depth::Middle
        };
        self.objects.push((object, depth));
    }

    /// Its shadow is part of the ground, with the rest of the bridge's.
    fn add_bridge_piece(&mut self, index: usize, placed: &PlacedPiece, piece: &BridgePiece) {
        let mut object = self.without_tiles(index, placed, placed.when.clone());
        let mut body = Vec::new();
        for &(cell, key) in &piece.keys {
            let layers = self.scene.renderer().bridge(key);
            let art = if piece.is_front {
                layers.front
            } else {
                layers.body
            };
            body.extend(art.map(|art| (cell - object.origin, art)));
        }
        object.base = piece.base;
        object.stamp = self.scene.stamp(&TiledSprite {
            body,
            lit: Vec::new(),
            shadow: Vec::new(),
        });
        // A deck covers what stands under it. A rail is behind all else of its base row.
        let depth = if piece.is_deck {
            Depth::Front
        } else {
            Depth::Rail
        };
        self.objects.push((object, depth));
    }

    /// Adds one object for each guise that the story can give a prop.
    fn add_prop(
        &mut self,
        index: usize,
        placed: &PlacedPiece,
        prop: PropId,
        color: Option<Ramp>,
    ) -> Result<(), TooManyCases> {
        let renderer = self.scene.renderer();
        let corner = placed.footprint.corner();
        let seen = seen_when(placed, &renderer.kit.art);
        let art = &renderer.kit.art.props[placed.picture(prop)];
        let guises = Cases::explore(corner, &seen, |story| {
            let state = prop_state(placed, art, story);
            let holds = |when: &When| story.holds(when);
            let mut key = self.joining.prop_key(prop, color, placed, &holds);
            if let Some(key) = &mut key {
                key.appearance.state = state;
            }
            let base_row = row_behind_walkers(placed, prop, state, &renderer.kit)
                .unwrap_or_else(|| self.base_rows.of(placed, story));
            PropGuise { key, base_row }
        })?;
        if let Cases::One(guise) = guises {
            self.add_prop_guise(index, placed, prop, guise, seen);
            return Ok(());
        }
        // Different keys often give the same picture, and then share an object.
        let picture_and_row = |guise: &PropGuise| {
            let picture = guise.key.map(|key| renderer.prop(&key));
            (picture, guise.base_row)
        };
        for (when, guise) in guises.grouped_by(picture_and_row) {
            self.add_prop_guise(index, placed, prop, *guise, Condition::both(&seen, &when));
        }
        Ok(())
    }

    fn without_tiles(&self, index: usize, placed: &PlacedPiece, when: When) -> SceneObject {
        SceneObject {
            object: index,
            origin: placed.footprint.corner(),
            base: placed.base_row(),
            depth: 0,
            stamp: self.no_tiles.clone(),
            when,
        }
    }

    /// Adds one guise of a prop, with its light, for as long as `when` holds.
    fn add_prop_guise(
        &mut self,
        index: usize,
        placed: &PlacedPiece,
        prop: PropId,
        guise: PropGuise,
        when: When,
    ) {
        let kit = &self.scene.renderer().kit;
        let mut object = self.without_tiles(index, placed, when);
        object.base = guise.base_row;
        if let Some(key) = guise.key {
            if let Some(backdrop) = placed.backdrop {
                return self.add_backdrop(object, key, backdrop);
            }
            self.add_light(placed, kit.art.props[prop].light, &object);
            match kit.catalog.props[prop].stand {
                Stand::Loose => return self.add_standing_prop(placed, object, key, Depth::Back),
                // A castle wall runs on behind the buildings that it meets.
                Stand::Solid if kit.catalog.props[prop].is_rampart => {
                    return self.add_standing_prop(placed, object, key, Depth::Back);
                }
                // A gateway's posts cover the ends of the fence beside it.
                Stand::Solid if kit.art.props[prop].is_gateway => {
                    return self.add_standing_prop(placed, object, key, Depth::Front);
                }
                Stand::Solid | Stand::Hung => {
                    return self.add_standing_prop(placed, object, key, Depth::Middle);
                }
                Stand::Top => return self.add_standing_prop(placed, object, key, Depth::Front),
                Stand::Flat => {
                    let sprite = self.scene.renderer().prop(&key);
                    let decals = sprite.decals(object.origin, Some(Layer::UnderShadows));
                    let when = decals_when(placed, &object);
                    self.scene.add_decals(decals, &when, Some(object.object));
                }
            }
        }
        // A prop with no tiles of its own becomes an object only if it has an id or properties to ship,
        // or if patches of the ground need an object to belong to.
        if placed.has_data || (guise.key.is_some() && object.when.is_some()) {
            self.objects.push((object, Depth::Middle));
        }
    }

    /// It casts no shadow, since that would lie under the building or on its floor.
    fn add_backdrop(&mut self, mut object: SceneObject, key: PropKey, backdrop: Backdrop) {
        let sprite = self.scene.renderer().prop(&key);
        let cut_row = i32::from(backdrop.cut_row);
        if backdrop.lies_under_floor {
            let rest = sprite.body.iter().filter(|(offset, _)| offset.y >= cut_row);
            let decals =
                rest.map(|(offset, art)| (object.origin + *offset, Layer::UnderFloors, art));
            self.scene
                .add_decals(decals, &object.when, Some(object.object));
        }
        let stamp = self.backdrops.entry((key, backdrop.cut_row));
        let stamp = stamp.or_insert_with(|| {
            let mut body = sprite.body.clone();
            body.retain(|(offset, _)| offset.y < cut_row);
            self.scene.stamp(&TiledSprite {
                body,
                ..TiledSprite::default()
            })
        });
        object.stamp = stamp.clone();
        object.base += i32::from(backdrop.base_row);
        self.objects.push((object, Depth::Backdrop));
    }

    fn add_light(&mut self, placed: &PlacedPiece, radius: i32, object: &SceneObject) {
        if radius > 0 {
            let at = Cell::new(object.origin.x + placed.footprint.w / 2, placed.base_row());
            let when = object.when.clone();
            self.scene.add_light(Light { at, radius, when });
        }
    }

    fn add_standing_prop(
        &mut self,
        placed: &PlacedPiece,
        mut object: SceneObject,
        key: PropKey,
        depth: Depth,
    ) {
        let stamped = self.props.entry(key).or_insert_with(|| {
            let sprite = self.scene.renderer().prop(&key);
            StampedSprite::new(self.scene, sprite)
        });
        stamped.place(self.scene, placed, &mut object);
        self.objects.push((object, depth));
    }
}

/// Buildings take longest, so they are drawn and coloured beforehand, into the renderer's caches.
fn draw_buildings_in_parallel(renderer: &Renderer, pieces: &Pieces) {
    let mut designs = IndexSet::with_hasher(FxBuildHasher);
    for placed in pieces {
        if let Piece::Building { design, .. } = &placed.piece {
            designs.extend(design.guises(&None).into_iter().map(|(guise, _)| guise));
        }
    }
    let designs: Vec<Arc<Design>> = designs.into_iter().collect();
    designs.into_par_iter().for_each(|design| {
        renderer.ash(&design);
        for block in renderer.building(&design).iter() {
            for (_, art) in block.body.iter().chain(&block.lit) {
                renderer.tile(art);
            }
        }
    });
}
