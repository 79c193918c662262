//! A laid-out map: all that the gate and a game's server need, and no pixels.

use std::sync::Arc;

use runtime::{Cell, Collision, Edge, Grid, Legend, MapKind, Properties, Rect, Size};
use source::{FileId, Name, Named, Spanned};
use typed_index_collections::{TiSlice, TiVec};

use crate::floor::{Floor, Room};
use crate::ids::{MapId, ObjectId, WarpId};
use crate::map_source::{MapSource, Unknowns};
use crate::markers::{Entity, Spot, Zone};
use crate::object::Object;
use crate::policy::Policy;
use crate::story::{ChangingGround, MapStory};
use crate::warp::Warp;

/// The maps that are checked together.
pub type Maps<'a> = TiSlice<MapId, &'a Map>;

#[derive(Clone, Debug)]
pub struct Map {
    pub name: Name,
    pub kind: MapKind,

    /// The letters of the bare ground, before any change that the story makes to it.
    pub terrain: Grid<u8>,
    /// Which of those letters are roads.
    pub roads: Vec<u8>,
    pub objects: TiVec<ObjectId, Object>,
    /// In the order of their buildings.
    pub floors: Vec<Floor>,
    /// Its letters follow from `terrain` and `objects`; see [`Map::derive_collision`]. It leaves out
    /// whatever depends on the story, which [`changes`](crate::changes()) lists.
    pub collision: Collision,

    /// No two warps are on one cell at the same time, except on an imported map, where a script picks one.
    pub warps: TiVec<WarpId, Warp>,
    /// The edges that this town declares, each with the other town's name.
    pub edges: Vec<Edge<Spanned<String>>>,
    pub spots: Named<Spot>,
    /// The names of the houses that share this interior.
    pub instances: Named<()>,

    pub entities: Vec<Entity>,
    pub zones: Vec<Zone>,
    pub story: MapStory,
    pub properties: Properties,

    pub policy: Policy,
    pub source: MapSource,
}

impl Map {
    /// A flat map with nothing on its terrain.
    pub fn new(
        name: Name,
        kind: MapKind,
        file: FileId,
        terrain: Grid<u8>,
        legend: Arc<Legend>,
    ) -> Self {
        Self {
            name,
            kind,
            collision: Collision {
                letters: terrain.clone(),
                legend,
                heights: None,
            },
            terrain,
            roads: Vec::new(),
            objects: TiVec::new(),
            floors: Vec::new(),
            warps: TiVec::new(),
            edges: Vec::new(),
            spots: Named::new(),
            instances: Named::new(),
            entities: Vec::new(),
            zones: Vec::new(),
            story: MapStory::default(),
            properties: None,
            policy: Policy::NATIVE,
            source: MapSource::new(file),
        }
    }

    /// Stands in for a map whose file is too broken to lay out, so that warps to it get no errors of
    /// their own.
    pub fn unreadable(name: Name, kind: MapKind, file: FileId) -> Self {
        let legend = Arc::new(Legend::with_fixed_letters());
        let mut map = Self::new(name, kind, file, Grid::default(), legend);
        map.source.unknowns = Unknowns::ALL;
        map
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    pub fn bounds(&self) -> Rect {
        self.terrain.bounds()
    }

    /// Works out the collision's letters afresh: the terrain, then each object in turn. Call it after
    /// changing the terrain or taking an object away.
    pub fn derive_collision(&mut self) {
        self.collision
            .letters
            .values_mut()
            .copy_from_slice(self.terrain.values());
        for object in &self.objects {
            object.write_letters(&mut self.collision.letters);
        }
    }

    /// Whether the story changes anything about the map's collision.
    pub fn has_changes(&self) -> bool {
        !self.story.ground.is_empty() || self.objects.iter().any(Object::has_story)
    }

    /// Marks as blocked each cell that the story can block, or whose footing the story can change. What
    /// forge places by rule in a town (its spokes, and the props of `border` and `scatter`) then avoids
    /// those cells. [`derive_collision`](Self::derive_collision) removes the marks.
    pub fn block_what_changes(&mut self) {
        for change in &self.story.ground {
            let legend = &self.collision.legend;
            let footing = |letter, height| Some(legend.get(letter)?.footing(height));
            let changed = footing(change.letter, change.height);
            for &cell in &change.cells {
                if changed != footing(self.terrain[cell], self.collision.height(cell)) {
                    self.collision.letters[cell] = Legend::SOLID;
                }
            }
        }
        for object in &self.objects {
            if object.has_story() {
                object.fill_blocked(&mut self.collision.letters, object.letter);
            }
        }
    }

    /// An index that tells which letters and heights the ground of each cell can have.
    pub fn changing_ground(&self) -> ChangingGround<'_> {
        let heights = self.collision.heights.as_ref();
        ChangingGround::new(&self.terrain, heights, &self.story.ground)
    }

    /// Adds an object on top of the others, and keeps the collision in step.
    pub fn add_object(&mut self, object: Object) -> ObjectId {
        object.write_letters(&mut self.collision.letters);
        self.objects.push_and_get_key(object)
    }

    /// The room that an object hides, if it is the cover of a cutaway.
    pub fn room_under(&self, cover: ObjectId) -> Option<&Room> {
        let building = self.objects[cover].part_of?;
        let index = self
            .floors
            .binary_search_by_key(&building, |floor| floor.building);
        let room = self.floors[index.ok()?].room()?;
        (room.cover == cover).then_some(room)
    }

    /// What the bare ground of a cell is, for a message.
    pub fn terrain_name(&self, cell: Cell) -> &str {
        self.terrain
            .get(cell)
            .map_or("nothing", |letter| self.letter_name(letter))
    }

    /// Whether a letter of the bare ground is the rail of a bridge. A fence has the same letter, but is
    /// an object.
    pub fn is_rail(&self, letter: u8) -> bool {
        letter == Legend::FENCE && self.policy.has_named_terrain
    }

    /// What a letter of the bare ground stands for, for a message.
    pub fn letter_name(&self, letter: u8) -> &str {
        if self.is_rail(letter) {
            return "bridge rail";
        }
        let entry = self.collision.legend.get(letter);
        entry.map_or("nothing", |entry| &entry.is)
    }

    /// The cells that a change of the ground makes a road.
    pub fn changing_roads(&self) -> impl Iterator<Item = Cell> {
        self.story
            .ground
            .iter()
            .filter(|change| self.roads.contains(&change.letter))
            .flat_map(|change| change.cells.iter().copied())
    }

    /// Whether each cell is a warp.
    pub fn warp_cells(&self) -> Grid<bool> {
        let mut is_warp = Grid::new(self.size(), false);
        for warp in &self.warps {
            for &cell in &warp.cells {
                is_warp[cell] = true;
            }
        }
        is_warp
    }
}
