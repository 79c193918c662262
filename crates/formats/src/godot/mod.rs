//! The Godot 4 export: one scene a map. Its nodes are described in `docs/godot.md`.

mod layers;
mod tileset;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde_json::{Value, json};
use world::{Cell, Rect};

use self::layers::Layer;
use self::tileset::{ATLAS, BARRIERS, LIT, Tiles};
use crate::collision::Barrier;
use crate::markers::{Marker, Sort};
use crate::{Export, MapFile, path};

impl MapFile<'_> {
    /// The `.tscn`, by its path.
    pub fn godot(&self) -> io::Result<(String, Vec<u8>)> {
        let (map, scene, mut out) = (self.map, self.scene, Vec::new());
        let mut tiles = Tiles::new(self.atlas);
        let mut ground = Layer::default();
        for (cell, tile) in map.bounds().cells().filter_map(|cell| Some((cell, scene.ground[cell]?))) {
            ground.set(cell, tiles.get(ATLAS, self.indices.of(tile), None));
        }
        let objects = self.stacked(&mut tiles, ATLAS, |object| scene.cells(object));
        let lights = self.stacked(&mut tiles, LIT, |object| scene.lit(object));
        let mut collision = Layer::default();
        for cell in map.bounds().cells() {
            let barrier =
                Barrier::on(map, cell).or_else(|| map.heights.as_ref().and_then(|_| Barrier::round(map, cell)));
            barrier.into_iter().for_each(|barrier| collision.set(cell, [BARRIERS, barrier.0 as u16, 0, 0]));
        }

        writeln!(out, "[gd_scene format=4]\n")?;
        let [day, night] = self.pictures;
        for (id, picture) in [("day", day), ("night", night), ("collision", &path::collision(Export::Godot))] {
            writeln!(out, r#"[ext_resource type="Texture2D" path={} id="{id}"]"#, json!(path::from("godot", picture)))?;
        }
        tiles.write(&mut out)?;
        let markers: Vec<Marker> = self.markers().collect();
        let zones = markers.iter().filter(|marker| marker.sort == Sort::Zone).flat_map(|zone| &zone.rects);
        let sizes: BTreeSet<_> = zones.map(|rect| (rect.w, rect.h)).collect();
        let sizes = sizes.into_iter().map(|(w, h)| (format!("cells_{w}_{h}"), Cell::new(w, h) * scene.tile));
        // A warp's is small, so that a body that brushes past is not taken.
        for (id, size) in sizes.chain([("warp".to_owned(), Cell::new(scene.tile / 2, scene.tile / 2))]) {
            writeln!(
                out,
                "\n[sub_resource type=\"RectangleShape2D\" id=\"{id}\"]\nsize = Vector2({}, {})",
                size.x, size.y
            )?;
        }

        writeln!(out, "\n[node name={} type=\"Node2D\"]\ny_sort_enabled = true\ntexture_filter = 1", json!(map.name))?;
        writeln!(out, r#"metadata/night = ExtResource("night")"#)?;
        metadata(
            &mut out,
            json!({ "kind": map.kind, "size": map.letters.size(), "edges": self.edges(), "properties": map.properties }),
        )?;
        ground.write(&mut out, "Ground", ".", "")?;
        for (name, layers, settings) in [("Objects", objects, ""), ("Lights", lights, "visible = false\n")] {
            write!(node(&mut out, name, "Node2D", ".")?, "{settings}{SORTED}")?;
            (1..)
                .zip(layers)
                .try_for_each(|(number, layer)| layer.write(&mut out, &format!("Layer{number}"), name, SORTED))?;
        }
        collision.write(&mut out, "Collision", ".", "visible = false\n")?;
        self.warp_nodes(&mut out)?;
        self.marker_nodes(&mut out, &markers)?;
        Ok((format!("godot/{}.tscn", map.name), out))
    }

    fn warp_nodes(&self, out: &mut Vec<u8>) -> io::Result<()> {
        node(out, "Warps", "Node2D", ".")?;
        for warp in self.engine_warps() {
            let name = format!("{}_{}", warp.at.x, warp.at.y);
            self.position(node(out, &name, "Area2D", "Warps")?, Rect::of(warp.at))?;
            metadata(out, serde_json::to_value(warp)?)?;
            writeln!(
                node(out, "Shape", "CollisionShape2D", &format!("Warps/{name}"))?,
                r#"shape = SubResource("warp")"#
            )?;
        }
        Ok(())
    }

    fn marker_nodes(&self, out: &mut Vec<u8>, markers: &[Marker]) -> io::Result<()> {
        for (sort, parent) in
            [(Sort::Spot, "Spots"), (Sort::Entity, "Entities"), (Sort::Zone, "Zones"), (Sort::Thing, "Things")]
        {
            node(out, parent, "Node2D", ".")?;
            let mut taken = BTreeMap::<&str, usize>::new();
            for marker in markers.iter().filter(|marker| marker.sort == sort) {
                // Siblings' names must differ, and no id holds a `#`.
                let name = if marker.name.is_empty() { marker.kind } else { marker.name };
                let nth = taken.entry(name).and_modify(|nth| *nth += 1).or_insert(1);
                let name = if *nth > 1 || marker.name.is_empty() { format!("{name}#{nth}") } else { name.to_owned() };
                let mut values = marker.values.clone();
                (values["kind"], values["properties"]) = (json!(marker.kind), json!(marker.properties));
                if sort != Sort::Zone {
                    self.position(node(out, &name, "Marker2D", parent)?, marker.rects[0])?;
                    (values["at"], values["size"]) = (json!(marker.rects[0].corner()), json!(marker.rects[0].size()));
                    metadata(out, values)?;
                    continue;
                }
                metadata(node(out, &name, "Area2D", parent)?, values)?;
                for (number, rect) in (1..).zip(&marker.rects) {
                    self.position(
                        node(out, &format!("Shape{number}"), "CollisionShape2D", &format!("{parent}/{name}"))?,
                        *rect,
                    )?;
                    writeln!(out, r#"shape = SubResource("cells_{}_{}")"#, rect.w, rect.h)?;
                }
            }
        }
        Ok(())
    }

    /// Puts a node in the middle of some cells.
    fn position(&self, out: &mut Vec<u8>, cells: Rect) -> io::Result<()> {
        let twice = (cells.corner() * 2 + cells.size()) * self.scene.tile;
        writeln!(out, "position = Vector2({}, {})", f64::from(twice.x) / 2.0, f64::from(twice.y) / 2.0)
    }
}

const SORTED: &str = "y_sort_enabled = true\n";

fn node<'o>(out: &'o mut Vec<u8>, name: &str, kind: &str, parent: &str) -> io::Result<&'o mut Vec<u8>> {
    writeln!(out, "\n[node name={} type=\"{kind}\" parent={}]", json!(name), json!(parent)).map(|()| out)
}

/// Godot reads JSON's text as its own values. forge's cells become vectors; the user's `properties` stay as they are.
fn metadata(out: &mut Vec<u8>, values: Value) -> io::Result<()> {
    fn literal(name: &str, value: &Value) -> String {
        let joined = |items: Vec<String>| items.join(", ");
        match (name, value) {
            ("at" | "land" | "size", _) => format!("Vector2i({}, {})", value[0], value[1]),
            ("choices", Value::Array(places)) => {
                format!("[{}]", joined(places.iter().map(|place| literal(name, place)).collect()))
            }
            ("choices", Value::Object(place)) => {
                format!(
                    "{{{}}}",
                    joined(place.iter().map(|(name, value)| format!("\"{name}\": {}", literal(name, value))).collect())
                )
            }
            _ => value.to_string(),
        }
    }
    let mut values = values.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    values.try_for_each(|(name, value)| writeln!(out, "metadata/{name} = {}", literal(name, value)))
}
