//! The lint `invisible`, for a door or a cave mouth that other art hides.

use kit::{Art, Catalog, DoorId, Kit, Mask, PropId, Stand, TowerDrawing};
use runtime::{Legend, Rect, Side, Size, When};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Code, Diagnostics};
use typed_index_collections::{TiVec, ti_vec};
use world::{EntryId, Map, Object, ObjectId, WarpKind, can_both_hold};

use crate::placed::design::Form;
use crate::placed::gables::rows_of_peaks;
use crate::placed::piece::{Piece, Pieces, PlacedPiece};
use crate::render::joining::JoiningProps;
use crate::render::renderer::Renderer;
use crate::render::silhouette::opaque_pixels;

/// A door or a cave mouth, and the objects in front of it whose art may reach it.
struct Door<'a> {
    /// `None` for a cave.
    building: Option<&'a Object>,
    entry: EntryId,
    when: &'a When,
    cells: Rect,
    style: Option<DoorId>,
    in_front: Vec<ObjectId>,
}

impl<'a> Door<'a> {
    fn of(building: &'a Object, cells: Rect, style: Option<DoorId>) -> Self {
        Self {
            building: Some(building),
            entry: building.entry,
            when: &building.when,
            cells,
            style,
            in_front: Vec::new(),
        }
    }

    fn title(&self) -> String {
        match self.building {
            Some(building) => format!("the door of {}", building.title()),
            None => format!("the cave mouth at {}", self.cells.corner()),
        }
    }
}

/// Warns of each door of which no pixel shows, or that has a prop standing on it. To find out, it draws
/// only the objects that are near a door.
pub fn warn_of_hidden_doors(
    map: &Map,
    pieces: &Pieces,
    renderer: &Renderer,
    diagnostics: &mut Diagnostics,
) {
    let kit = &renderer.kit;
    let doors = doors_with_objects_in_front(map, pieces, kit);
    if doors.is_empty() {
        return;
    }
    let joining = JoiningProps::new(kit, pieces, map.size());
    for door in doors {
        let (cover, message) = if let Some(id) = prop_on_top(&door, pieces, &kit.catalog) {
            let cover = &map.objects[id];
            (
                cover,
                format!("{} is drawn over {}", cover.title(), door.title()),
            )
        } else if let Some(id) = last_to_hide(&door, pieces, renderer, &joining) {
            let cover = &map.objects[id];
            (
                cover,
                format!("{} is wholly hidden behind {}", door.title(), cover.title()),
            )
        } else {
            continue;
        };
        diagnostics
            .warning(Code::Invisible, map.source.span(door.entry), message)
            .also(map.source.span(cover.entry), "in front")
            .on(&map.name, door.cells.cells());
    }
}

fn doors_with_objects_in_front<'a>(map: &'a Map, pieces: &Pieces, kit: &Kit) -> Vec<Door<'a>> {
    let mut doors = Vec::new();
    for warp in &map.warps {
        if let WarpKind::Door {
            building: Some(building),
            ref style,
            ..
        } = warp.kind
            && !warp.cells.is_empty()
        {
            let style = style
                .as_ref()
                .and_then(|style| kit.catalog.doors.position(style));
            doors.push(Door::of(
                &map.objects[building],
                Rect::around(&warp.cells),
                style,
            ));
        }
    }
    doors.extend(doorways(map, pieces));
    doors.extend(cave_mouths(map));
    if doors.is_empty() {
        return doors;
    }
    // Testing a cell's letter rules out most cells, and is faster than a look-up in `door_indices`.
    let letters = &map.collision.letters;
    let mut is_door_letter = [false; 256];
    let mut door_indices = FxHashMap::default();
    for (index, door) in doors.iter().enumerate() {
        for cell in door.cells.cells() {
            is_door_letter[usize::from(letters[cell])] = true;
            door_indices.insert(cell, index);
        }
    }
    let mut art_sizes = ti_vec![None; kit.art.props.len()];
    for (id, placed) in pieces.iter_enumerated() {
        let Some(reach) = cells_overhung(placed, kit, &mut art_sizes) else {
            continue;
        };
        for cell in reach.clipped(map.bounds()).cells() {
            if is_door_letter[usize::from(letters[cell])]
                && let Some(&index) = door_indices.get(&cell)
                && doors[index].entry != map.objects[id].entry
                && can_both_hold(doors[index].when, &placed.when)
            {
                doors[index].in_front.push(id);
            }
        }
    }
    doors.retain(|door| !door.in_front.is_empty());
    doors
}

/// The doors of cutaways, which are no warps.
fn doorways<'a>(map: &'a Map, pieces: &Pieces) -> Vec<Door<'a>> {
    let mut doors = Vec::new();
    for floor in &map.floors {
        if let Some(room) = floor.room()
            && let Piece::Building { design, .. } = &pieces[floor.building].piece
        {
            doors.extend(
                room.doorways
                    .iter()
                    .zip(&design.doors)
                    .map(|(doorway, door)| {
                        Door::of(&map.objects[floor.building], doorway.cells, door.style)
                    }),
            );
        }
    }
    doors
}

/// The bottom row of each plain warp that gives the ground a door's letter, always or by a change.
fn cave_mouths(map: &Map) -> Vec<Door<'_>> {
    let changes = map.story.ground.iter();
    let openings = changes.filter(|change| change.letter == Legend::DOOR);
    let opened: FxHashSet<EntryId> = openings.map(|change| change.entry).collect();
    let mut mouths = Vec::new();
    for warp in &map.warps {
        if warp.kind != WarpKind::Plain || warp.cells.is_empty() {
            continue;
        }
        let cells = Rect::around(&warp.cells).rim(Side::South, 1);
        if map.terrain.get(cells.corner()) == Some(Legend::DOOR) || opened.contains(&warp.entry) {
            mouths.push(Door {
                building: None,
                entry: warp.entry,
                when: &warp.when,
                cells,
                style: None,
                in_front: Vec::new(),
            });
        }
    }
    mouths
}

/// The cells on which an object's art may hide a door. `art_sizes` has those measured so far.
fn cells_overhung(
    placed: &PlacedPiece,
    kit: &Kit,
    art_sizes: &mut TiVec<PropId, Option<Size>>,
) -> Option<Rect> {
    let footprint = placed.footprint;
    match placed.piece {
        Piece::Building { ref design, .. } if let Form::Tower(tower) = &design.form => {
            let art = &kit.art;
            let picture = TowerDrawing::new(&art.towers[tower.kind], tower.size, art.tile).size();
            let rise = picture.y / art.tile - footprint.h;
            Some(Rect::new(
                footprint.x,
                footprint.y - rise,
                footprint.w,
                rise,
            ))
        }
        Piece::Building {
            ref design, origin, ..
        } => {
            let top = origin.y - rows_of_peaks(design);
            Some(Rect {
                y: top,
                h: footprint.y - top,
                ..footprint
            })
        }
        Piece::Prop { prop, .. } => {
            let picture = placed.picture(prop);
            let size = *art_sizes[picture].get_or_insert_with(|| art_size(&kit.art, picture));
            let rise = (size.y - footprint.h).max(kit.catalog.props[picture].rise);
            match kit.catalog.props[prop].stand {
                Stand::Top => Some(footprint),
                Stand::Flat => None,
                // A solid prop cannot stand on the doorstep, so it must rise two rows to reach the door.
                Stand::Solid if rise < 2 => None,
                Stand::Solid | Stand::Loose | Stand::Hung => {
                    let overhang = (size.x - footprint.w + 1).max(0) / 2;
                    Some(Rect::new(
                        footprint.x - overhang,
                        footprint.y - rise,
                        footprint.w + 2 * overhang,
                        rise,
                    ))
                }
            }
        }
        Piece::Fitting { .. } | Piece::Bridge(_) | Piece::Entity => None,
    }
}

/// The greatest width and height, in cells, of a prop's art and of the trees of its `grove`, which are
/// drawn in its place.
fn art_size(art: &Art, prop: PropId) -> Size {
    let cells_for = |pixels: i32| (pixels + art.tile - 1) / art.tile;
    let mut size = Size::default();
    for &id in [prop].iter().chain(&art.props[prop].grove) {
        let sheet_size = art.props[id].layout.size_in_tiles();
        for variant in &art.props[id].variants {
            let sheet = variant.first_frame();
            size.x = size.x.max(cells_for(sheet.width() / sheet_size.x));
            size.y = size.y.max(cells_for(sheet.height() / sheet_size.y));
        }
    }
    size
}

/// A prop on the door's own cell, of the kind that is drawn on top of whatever shares its cells.
fn prop_on_top(door: &Door, pieces: &Pieces, catalog: &Catalog) -> Option<ObjectId> {
    door.in_front.iter().copied().find(|&id| {
        pieces[id].is_top_prop(catalog) && pieces[id].footprint.clipped(door.cells).area() > 0
    })
}

/// The object that covers the last pixel of a door. `None` if some pixel still shows.
fn last_to_hide(
    door: &Door,
    pieces: &Pieces,
    renderer: &Renderer,
    joining: &JoiningProps,
) -> Option<ObjectId> {
    let art = &renderer.kit.art;
    let door_cells = door.cells.union(door.cells.moved(Side::North.offset()));
    let size = door_cells.size() * art.tile;
    let mut showing = match door.style {
        Some(style) => art.doors[style].frames[0].silhouette(),
        // Only the cells are known of a cave, and of a door in an artist's picture of a whole building.
        None => Mask::from_rects(size, [Rect::new(0, art.tile, size.x, art.tile)]),
    };
    for &id in &door.in_front {
        showing = &showing - &opaque_pixels(&pieces[id], door_cells, renderer, joining);
        if showing.is_empty() {
            return Some(id);
        }
    }
    None
}
