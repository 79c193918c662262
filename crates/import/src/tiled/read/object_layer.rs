//! Reads one layer of objects.

use runtime::Cell;
use source::{Span, Spanned};

use super::area::Area;
use super::contents::MapContents;
use super::context::LayerContext;
use super::markers::{SpotMarker, WarpMarker};
use super::unread::UnreadFeature;
use crate::paths::beside;
use crate::tiled::geometry::Shape;
use crate::tiled::parse::{
    Element, Gid, ObjectElement, ParseError, ParseResult, Property, inherit_properties,
};
use crate::tiled::rules::Rules;
use crate::tiled::tilesets::{ObjectShapes, Template, TileRef, TilesetList};

pub(super) fn read_object_layer(
    layer: &Element,
    context: LayerContext,
    contents: &mut MapContents,
) -> ParseResult<()> {
    let entry = contents.next_entry(context.file.span(layer));
    let x = layer.pixels("x")?.unwrap_or(0.0);
    let y = layer.pixels("y")?.unwrap_or(0.0);
    if x != 0.0 || y != 0.0 {
        contents.note_unread(UnreadFeature::ObjectLayerPosition, entry.span);
    }

    let mut first_middle = None;
    for object in layer.children_tagged("object") {
        // What is wrong in a template is shown at the object that uses it.
        let middle = read_object(object, context, contents).map_err(|error| ParseError {
            bytes: object.bytes.clone(),
            ..error
        })?;
        first_middle.get_or_insert(middle);
    }
    if let Some(name) = layer.attribute("name")
        && let Some(cell) = first_middle
    {
        contents.named_layers.push(SpotMarker {
            name: name.to_owned(),
            cell,
            entry,
            warp_marker: None,
        });
    }
    Ok(())
}

/// An object, with all that it inherits from its template and its tile.
struct ResolvedObject<'a> {
    element: ObjectElement<'a>,
    /// The tile that it shows.
    tile: Option<TileRef<'a>>,
    class: Option<&'a str>,
    properties: Vec<&'a Property>,
}

impl<'a> ResolvedObject<'a> {
    fn new(
        own: &'a Element,
        template: Option<&'a Template>,
        map_tilesets: &'a TilesetList,
    ) -> ParseResult<Self> {
        let element = ObjectElement {
            own,
            template: template.map(|template| &template.object),
        };
        let tile = find_tile(own, template, map_tilesets)?;
        let mut class = element.class();
        let mut properties = own.property_refs();
        if let Some(template) = element.template {
            inherit_properties(&mut properties, &template.properties);
        }
        if let Some(info) = tile.and_then(|tile| tile.info) {
            class = class.or(info.class.as_deref());
            inherit_properties(&mut properties, &info.properties);
        }
        Ok(Self {
            element,
            tile,
            class,
            properties,
        })
    }

    fn shapes(&self, context: LayerContext) -> ParseResult<ObjectShapes> {
        match self.tile {
            Some(tile) => tile.shapes_on(self.element, context.offset),
            None => Ok(ObjectShapes {
                whole: Shape::of_object(self.element, context.offset)?,
                collision: Vec::new(),
            }),
        }
    }

    /// Whether it is solid by its class or its tile, whatever layer it is in.
    fn is_solid(&self, rules: &Rules) -> bool {
        // Both checks run, with no short circuit, so that every rule that matches is marked as used.
        let by_class = self
            .class
            .is_some_and(|class| rules.solid.is_solid_class(class));
        let by_tile = self.tile.is_some() && rules.solid.is_solid_tile(&self.properties);
        by_class || by_tile
    }
}

fn find_tile<'a>(
    object: &Element,
    template: Option<&'a Template>,
    map_tilesets: &'a TilesetList,
) -> ParseResult<Option<TileRef<'a>>> {
    if let Some(gid) = object.number("gid")? {
        return Ok(map_tilesets.find(Gid(gid)));
    }
    if let Some(template) = template
        && let Some(gid) = template.object.number("gid")?
    {
        return Ok(template.tilesets.find(Gid(gid)));
    }
    Ok(None)
}

/// Adds an object to `contents`, and gives the cell in its middle.
fn read_object(
    element: &Element,
    context: LayerContext,
    contents: &mut MapContents,
) -> ParseResult<Cell> {
    let file = context.file;
    let template = match element.attribute("template") {
        Some(written) => Some(file.cache.template(&beside(file.path, written), element)?),
        None => None,
    };
    let object = ResolvedObject::new(element, template.as_deref(), context.tilesets)?;
    let ObjectShapes { whole, collision } = object.shapes(context)?;
    let middle = whole.middle_cell(context.cell_size);
    let entry = contents.next_entry(file.span(element));
    contents.has_object_properties |= !object.properties.is_empty();

    let is_solid = object.is_solid(file.rules) || context.is_solid;
    if !is_solid {
        add_shapes(&mut contents.open_collision_shapes, collision, entry.span);
    } else if collision.is_empty() {
        contents.solids.push(entry.with(Area::Shape(whole.clone())));
    } else {
        add_shapes(&mut contents.solids, collision, entry.span);
    }

    let mut warp_marker = None;
    let matches = file.rules.warp.matches(&object.properties);
    if !matches.is_empty() {
        let (title, ids) = title_and_ids(object.element, middle);
        warp_marker = Some(contents.warp_markers.push_and_get_key(WarpMarker {
            title,
            ids,
            entry,
            matches,
            place: Area::Shape(whole),
        }));
    }
    if let Some(name) = object.element.name() {
        contents.named_objects.push(SpotMarker {
            name: name.to_owned(),
            cell: middle,
            entry,
            warp_marker,
        });
    }
    Ok(middle)
}

fn add_shapes(areas: &mut Vec<Spanned<Area>>, shapes: Vec<Shape>, span: Span) {
    for shape in shapes {
        areas.push(Spanned::new(Area::Shape(shape), span));
    }
}

/// How a message names an object, and the ids by which the `[tiled]` table's `ignore` may refer to it.
fn title_and_ids(object: ObjectElement, middle: Cell) -> (String, Vec<String>) {
    let (mut title, id) = match object.own.attribute("id") {
        // Before Tiled 0.11 objects had no id.
        None | Some("0") => (
            format!("the object at {middle}"),
            format!("{},{}", middle.x, middle.y),
        ),
        Some(id) => (format!("object {id}"), id.to_owned()),
    };
    let mut ids = vec![id];
    if let Some(name) = object.name() {
        title = format!("{title} (`{name}`)");
        ids.push(name.to_owned());
    }
    (title, ids)
}
