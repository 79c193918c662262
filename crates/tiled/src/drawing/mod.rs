//! One map's file as a `Map`, with its warps not yet tied to the other maps.

mod layers;
mod tilesets;

use std::sync::{Arc, LazyLock};

use world::{At, Cell, Code, Faults, FileId, Grid, Kind, Legend, Map, Rect, Sources, Span, Spot, composed, limit};

use self::layers::{Area, Layers};
use crate::element::{Element, Flaw, Result};
use crate::library::Library;
use crate::pattern::Target;
use crate::settings::{Naming, Rules};

const OPEN: u8 = b'.';
const SOLID: u8 = b'#';

static LEGEND: LazyLock<Arc<Legend>> = LazyLock::new(|| {
    let mut legend = Legend::of_things();
    legend.define(OPEN, "ground", true);
    legend.define(SOLID, "something solid", false);
    Arc::new(legend)
});

/// An object or layer with a property that names a map.
pub(crate) struct Candidate<Cells> {
    pub title: String,
    /// As `ignore` names it.
    pub id: String,
    pub span: Span,
    pub targets: Vec<Target>,
    pub cells: Cells,
}

pub(crate) struct Drawing {
    pub map: Map,
    pub candidates: Vec<Candidate<Vec<Cell>>>,
}

impl Drawing {
    /// Nothing for a file that is some other JSON.
    pub(crate) fn read(
        file: FileId,
        sources: &Sources,
        rules: &Rules,
        library: &Library,
        faults: &mut Faults,
    ) -> Option<Self> {
        let path = &sources[file].path;
        let file_name = path.rsplit('/').next().unwrap_or_default();
        let (stem, ending) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        let mut name = composed(if matches!(rules.naming, Naming::Path) { path } else { stem });
        let mut read = |text| {
            let top = Element::parse(text)?;
            if top.tag != "map" {
                let is_other = ["json", "xml"].iter().any(|other| ending.eq_ignore_ascii_case(other));
                return if is_other { Ok(None) } else { Err(top.flaw("this is not a Tiled map")) };
            }
            if let Naming::Property(property) = &rules.naming {
                let missing = || top.flaw(format!("this map has no property `{property}` to be named by"));
                name = top.property(property).filter(|name| !name.is_empty()).ok_or_else(missing)?.to_owned();
            }
            if name.contains([':', '#']) {
                return Err(top.flaw(format!("the name `{name}` holds `:` or `#`, so no destination can name it")));
            }
            let layers = Layers::read(&top, path, file, rules, library)?;
            Self::new(&name, &top, layers, Span::top(file)).map(Some)
        };
        let drawing = match sources.text(file, faults).map(&mut read) {
            Some(Ok(drawing)) => return drawing,
            Some(Err(Flaw { code, bytes, why })) => Some(faults.error(code, Span::new(file, bytes), why)),
            None => None,
        };
        let map = Map { is_drawn: true, ..Map::unreadable(name.into(), Kind::Town, Span::top(file)) };
        drawing.into_iter().for_each(|fault| _ = fault.on(&map.name, []));
        Some(Self { map, candidates: Vec::new() })
    }

    fn new(name: &str, top: &Element, mut layers: Layers, span: Span) -> Result<Self> {
        let bounds = match layers.drawn.filter(|_| matches!(top.get("infinite"), Some("1" | "true"))) {
            Some(drawn) => drawn,
            None => Rect::new(0, 0, top.required("width")?, top.required("height")?),
        };
        check_size(bounds.size(), top)?;
        let (origin, mut letters) = (bounds.corner(), Grid::new(bounds.size(), OPEN));
        for area in &layers.solids {
            area.visit(bounds, &mut layers.budget, top, |cell| letters[cell - origin] = SOLID)?;
        }
        let (mut candidates, mut warp_cells) = (Vec::new(), 0);
        for Candidate { title, id, span, targets, cells: area } in layers.candidates {
            let mut cells = Vec::new();
            area.visit(bounds, &mut layers.budget, top, |cell| cells.push(cell - origin))?;
            // A point, or a strip along the map's edge, holds no cell's centre and is a warp all the same.
            if let (Area::Shape(shape), []) = (&area, &cells[..]) {
                let near = shape.reach().clipped(bounds);
                let middle = shape.middle();
                cells.extend((near.area() > 0).then(|| {
                    Cell::new(middle.x.clamp(near.x, near.right() - 1), middle.y.clamp(near.y, near.bottom() - 1))
                        - origin
                }));
            }
            warp_cells += cells.len() as u64;
            if warp_cells > limit::WARP_CELLS {
                return Err(Flaw {
                    code: Code::Limit,
                    ..top.flaw(format!("a map may have {} warp cells", limit::WARP_CELLS))
                });
            }
            candidates.push(Candidate { title, id, span, targets, cells });
        }
        let mut map =
            Map { is_drawn: true, origin, ..Map::new(name.into(), Kind::Town, span, letters, LEGEND.clone()) };
        for (name, At { value: cell, span }) in layers.spots.iter() {
            map.spots.insert(name, Spot { cell: Some(*cell - origin), span: *span, written: false });
        }
        Ok(Self { map, candidates })
    }

    /// A warp's own cells may be solid.
    pub(crate) fn open(map: &mut Map, cell: Cell) {
        (map.letters[cell], map.terrain[cell]) = (Legend::DOOR, OPEN);
    }
}

fn check_size(size: Cell, element: &Element) -> Result<()> {
    let why = || {
        element.flaw(format!("this is {} by {} cells, and a side may be from 1 to {}", size.x, size.y, limit::MAP_SIDE))
    };
    match (size.x.min(size.y), size.x.max(size.y)) {
        (..1, _) => Err(why()),
        (_, side) if side > limit::MAP_SIDE => Err(Flaw { code: Code::Limit, ..why() }),
        _ => Ok(()),
    }
}
