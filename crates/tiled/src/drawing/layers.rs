//! A walk through a map's layers, which gathers what is solid, what may be a warp, and what has a name.

use world::{At, Cell, Code, FileId, Named, Rect, Span, fold, limit};

use super::tilesets::{Tilesets, is_solid};
use super::{Candidate, check_size};
use crate::data::{self, UNFLIPPED};
use crate::element::{Element, Flaw, Result};
use crate::library::{Library, beside};
use crate::settings::Rules;
use crate::shape::{Point, Shape, floor};

/// Cells, by Tiled's numbering.
pub(super) enum Area {
    Shape(Shape),
    /// Whether each cell of some rectangles is in it.
    Tiles(Vec<(Rect, Vec<bool>)>),
}

/// How many more cells may be looked at.
pub(super) struct Budget(u64);

/// Where a layer keeps its tiles. One of an infinite map has no chunks until something is drawn on it.
fn holders(layer: &Element) -> impl Iterator<Item = &Element> {
    let is_whole = !layer.text.is_empty() || layer.all("tile").next().is_some();
    layer.all("chunk").chain(is_whole.then_some(layer))
}

fn size_of(holder: &Element) -> Result<Cell> {
    let size = Cell::new(holder.required("width")?, holder.required("height")?);
    check_size(size, holder).map(|()| size)
}

impl Budget {
    /// For all the tile layers of a group, before any is unpacked.
    fn spend_on_tiles(&mut self, group: &Element) -> Result<()> {
        for holder in group.all("layer").flat_map(holders) {
            self.spend(Rect::at(Cell::default(), size_of(holder)?).area(), holder)?;
        }
        group.all("group").try_for_each(|group| self.spend_on_tiles(group))
    }

    fn spend(&mut self, cells: u64, element: &Element) -> Result<()> {
        let why = || format!("the layers and shapes of a map may cover {} cells in all", limit::PAINTED_CELLS);
        self.0 = self.0.checked_sub(cells).ok_or_else(|| Flaw { code: Code::Limit, ..element.flaw(why()) })?;
        Ok(())
    }
}

fn marked((rect, marks): &(Rect, Vec<bool>)) -> impl Iterator<Item = Cell> {
    let rows = (rect.y..).zip(marks.chunks(rect.w as usize));
    rows.flat_map(|(y, row)| (rect.x..).zip(row).filter(|(_, is_in)| **is_in).map(move |(x, _)| Cell::new(x, y)))
}

impl Area {
    pub(super) fn visit(
        &self,
        bounds: Rect,
        budget: &mut Budget,
        top: &Element,
        visit: impl FnMut(Cell),
    ) -> Result<()> {
        match self {
            Self::Tiles(parts) => parts.iter().flat_map(marked).filter(|cell| bounds.has(*cell)).for_each(visit),
            Self::Shape(shape) => {
                let reach = shape.reach().clipped(bounds);
                budget.spend(reach.area() * shape.cost(), top)?;
                reach.cells().filter(|cell| shape.covers(*cell)).for_each(visit);
            }
        }
        Ok(())
    }
}

pub(super) struct Layers {
    pub solids: Vec<Area>,
    pub candidates: Vec<Candidate<Area>>,
    /// The first object or layer of each name.
    pub spots: Named<At<Cell>>,
    /// The bounds of all the tiles in chunks.
    pub drawn: Option<Rect>,
    pub budget: Budget,
}

struct Walk<'a> {
    path: &'a str,
    file: FileId,
    rules: &'a Rules,
    library: &'a Library<'a>,
    tilesets: &'a Tilesets<'a>,
    /// A cell's size in pixels.
    cell: Point,
    found: Layers,
}

impl Layers {
    pub(super) fn read(top: &Element, path: &str, file: FileId, rules: &Rules, library: &Library) -> Result<Self> {
        if let Some(other) = top.get("orientation").filter(|orientation| *orientation != "orthogonal") {
            return Err(
                top.flaw(format!("this map's `orientation` is `{other}`, and forge checks only `orthogonal` maps"))
            );
        }
        let side = |name| top.required::<std::num::NonZeroU16>(name).map(|pixels| f64::from(pixels.get()));
        let (cell, tilesets) =
            ([side("tilewidth")?, side("tileheight")?], &Tilesets::of(top, path, &rules.solid, library)?);
        let mut budget = Budget(limit::PAINTED_CELLS);
        budget.spend_on_tiles(top)?;
        let found = Self { solids: Vec::new(), candidates: Vec::new(), spots: Named::default(), drawn: None, budget };
        let mut walk = Walk { path, file, rules, library, tilesets, cell, found };
        walk.group(top, [0.0; 2], false)?;
        Ok(walk.found)
    }
}

impl Walk<'_> {
    fn group(&mut self, group: &Element, offset: Point, is_solid: bool) -> Result<()> {
        for layer in group.children.iter().filter(|child| matches!(&*child.tag, "group" | "layer" | "objectgroup")) {
            let own = |name| {
                layer.number::<f64>(name).map(|pixels| pixels.filter(|pixels| pixels.is_finite()).unwrap_or(0.0))
            };
            let (offset, name) = ([offset[0] + own("offsetx")?, offset[1] + own("offsety")?], layer.get("name"));
            let is_solid = name.is_some_and(|name| self.rules.solid.has("layer", name)) || is_solid;
            let first = match &*layer.tag {
                "group" => self.group(layer, offset, is_solid).map(|()| None)?,
                "layer" => self.tiles(layer, offset, is_solid)?,
                _ => layer.all("object").try_fold(None, |first, object| {
                    self.object(object, offset, is_solid).map(|cell| first.or(Some(cell)))
                })?,
            };
            first.into_iter().for_each(|cell| self.spot(name, cell, layer));
        }
        Ok(())
    }

    fn spot(&mut self, name: Option<&str>, cell: Cell, element: &Element) {
        if let Some(name) = name.filter(|name| self.found.spots.get(name).is_none()) {
            self.found.spots.insert(name, At::new(cell, Span::new(self.file, element.bytes.clone())));
        }
    }

    /// Gives the layer's first cell that has a tile.
    fn tiles(&mut self, layer: &Element, offset: Point, is_solid: bool) -> Result<Option<Cell>> {
        let shift = floor([0, 1].map(|axis| offset[axis] / self.cell[axis] + 0.5));
        let (mut filled, mut solid) = (Vec::new(), Vec::new());
        for holder in holders(layer) {
            let at = |name| holder.number::<i32>(name).map(|at| f64::from(at.unwrap_or(0)));
            let rect = Rect::at(floor([at("x")?, at("y")?]) + shift, size_of(holder)?);
            let tiles = data::tiles(layer, holder, rect.area() as usize)?;
            let part = (rect, tiles.iter().map(|tile| tile & UNFLIPPED != 0).collect());
            if holder.tag == "chunk" {
                self.found.drawn = marked(&part).map(Rect::of).chain(self.found.drawn).reduce(Rect::union);
            }
            if is_solid {
                solid.push(part.clone());
            } else if self.tilesets.any_solid() {
                solid.push((rect, tiles.iter().map(|tile| self.tilesets.is_solid(*tile)).collect()));
            }
            filled.push(part);
        }
        self.found.solids.push(Area::Tiles(solid));
        let first = filled.iter().filter_map(|part| marked(part).next()).min_by_key(|cell| (cell.y, cell.x));
        let (name, targets) =
            (layer.get("name").unwrap_or_default(), self.rules.warp.targets(&Vec::from_iter(&layer.properties)));
        if !targets.is_empty() {
            let (title, span) = (format!("the layer `{name}`"), Span::new(self.file, layer.bytes.clone()));
            self.found.candidates.push(Candidate {
                title,
                id: name.to_owned(),
                span,
                targets,
                cells: Area::Tiles(filled),
            });
        }
        Ok(first)
    }

    /// Gives the cell in the object's middle.
    fn object(&mut self, object: &Element, offset: Point, in_solid_layer: bool) -> Result<Cell> {
        let path = object.get("template").map(|written| beside(self.path, written));
        let template = path.as_ref().map(|path| self.library.open(path, "template", object)).transpose()?;
        let chain: Vec<&Element> =
            [object].into_iter().chain(template.iter().flat_map(|template| template.all("object").next())).collect();
        // What is wrong in the template is shown at the object that uses it.
        let here = |flaw: Flaw| Flaw { bytes: object.bytes.clone(), ..flaw };
        let own = template.as_ref().zip(path.as_ref()).filter(|_| object.get("gid").is_none());
        let own = own
            .map(|(template, path)| Tilesets::of(template, path, &self.rules.solid, self.library))
            .transpose()
            .map_err(here)?;
        let number = chain.iter().find_map(|object| object.number("gid").transpose()).transpose().map_err(here)?;
        let (tileset, tile) = number.and_then(|number| own.as_ref().unwrap_or(self.tilesets).find(number)).unzip();
        let shape = || Shape::new(&chain, tileset, offset, self.cell).map_err(here);

        let heritage = || chain.iter().copied().chain(tile.flatten());
        let mut properties: Vec<&(String, String)> = object.properties.iter().collect();
        for inherited in heritage().skip(1).flat_map(|element| &element.properties) {
            properties
                .extend((!properties.iter().any(|(name, _)| fold(name) == fold(&inherited.0))).then_some(inherited));
        }
        let by_kind = heritage().find_map(Element::kind).is_some_and(|kind| self.rules.solid.has("object", kind));
        let by_tile = tileset.is_some() && is_solid(properties.iter().copied(), &self.rules.solid);
        let (middle, name) = (shape()?.middle(), chain.iter().find_map(|object| object.get("name")));
        self.found.solids.extend((in_solid_layer || by_kind || by_tile).then(shape).transpose()?.map(Area::Shape));
        let targets = self.rules.warp.targets(&properties);
        if !targets.is_empty() {
            let (id, span) = (object.get("id").unwrap_or("0").to_owned(), Span::new(self.file, object.bytes.clone()));
            let title = name.map_or_else(|| format!("object {id}"), |name| format!("object {id} (`{name}`)"));
            self.found.candidates.push(Candidate { title, id, span, targets, cells: Area::Shape(shape()?) });
        }
        self.spot(name, middle, object);
        Ok(middle)
    }
}
