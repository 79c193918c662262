//! Writing a season out: the ramps and the pieces in which it differs from its kit, and its rules.

use std::collections::BTreeMap;
use std::io;

use atlas::Rgba;
use reader::List;
use runtime::Grid;
use source::{Diagnostics, Files, Reported, Sources, Spanned};
use toml::Value;

use crate::eject::keys::Keys;
use crate::eject::pictures::Pictures;
use crate::eject::pieces::PieceWriter;
use crate::eject::{Ejected, EjectedFile, write_tables};
use crate::kit::Kit;
use crate::load::foliage::FoliageRules;
use crate::load::season::load_without_rules;
use crate::patterns::snow::rule::Snow;
use crate::pixels::ink::{Ink, Ramp};

const RAMP_TABLES: [&str; 2] = ["ramps", "night"];

/// The files of all the seasons of a kit, to go with those of [`eject`](crate::eject()). The inner error means that a
/// season has one, which loading it reports.
pub fn eject_seasons(
    kit: &Kit,
    project: &dyn Files,
    built_in: &dyn Files,
    sources: &mut Sources,
) -> io::Result<Result<Vec<EjectedFile>, Reported>> {
    let before = write_tables(kit, Pictures::new(&kit.art.palette));
    let mut files = Vec::new();
    for name in kit.seasons().names() {
        let spanned = Spanned::new(name.to_owned(), Default::default());
        match load_without_rules(kit, &spanned, project, built_in, sources)? {
            Ok(season) => files.extend(eject_season(kit, &before, name, &season)?),
            Err(reported) => return Ok(Err(reported)),
        }
    }
    Ok(Ok(files))
}

/// `before` is the kit as it is written in no season.
fn eject_season(
    kit: &Kit,
    before: &Ejected,
    name: &str,
    season: &Kit,
) -> io::Result<Vec<EjectedFile>> {
    // In the kit's colours, a piece that only its ramps change is written just as the kit's own.
    let mut kits_colors = season.art.palette.clone();
    for ramp in kit.catalog.ramps.values() {
        let stops: Vec<_> = ramp.inks().map(|ink| kit.art.palette.color(ink)).collect();
        kits_colors.recolor(*ramp, &stops);
    }
    let after = write_tables(season, Pictures::new(&kits_colors));
    let folder = format!("seasons/{name}");
    let pictures = Pictures::in_season(&season.art.palette, &folder, ambiguous_inks(kit, season));
    let mut whole = write_tables(season, pictures);

    let mut changes = Keys::default();
    for (table, entries) in whole.toml.tables() {
        let mut changed = Keys::default();
        for (name, keys) in entries {
            let is_changed = if RAMP_TABLES.contains(&table) {
                RAMP_TABLES
                    .iter()
                    .any(|table| before.toml.entry(table, name) != after.toml.entry(table, name))
            } else {
                before.piece(table, name) != after.piece(table, name)
            };
            if is_changed {
                changed.set(name, keys);
            }
        }
        changes.set_table(table, changed);
    }
    changes.set(
        "snow",
        season.art.snow.as_ref().map(|snow| snow_keys(snow, season)),
    );
    changes.set_table("foliage", foliage_keys(season));

    let used: Vec<String> = changes
        .values()
        .flat_map(image_paths)
        .map(str::to_owned)
        .collect();
    whole.pictures.retain(|path, _| used.contains(path));
    whole.toml = changes;
    whole.into_files(&format!("{folder}/season.toml"))
}

impl Ejected {
    fn piece(&self, table: &str, name: &str) -> Option<(&Value, Vec<&Grid<Rgba>>)> {
        let keys = self.toml.entry(table, name)?;
        let pictures = image_paths(keys)
            .into_iter()
            .map(|path| &self.pictures[path]);
        Some((keys, pictures.collect()))
    }
}

/// The files that some keys name, at any depth.
fn image_paths(keys: &Value) -> Vec<&str> {
    let mut paths = Vec::new();
    for (key, value) in keys.as_table().into_iter().flatten() {
        match value {
            Value::String(path) if key == "image" || key == "lit_image" => paths.push(&**path),
            Value::Array(variants) => paths.extend(variants.iter().flat_map(image_paths)),
            _ => paths.extend(image_paths(value)),
        }
    }
    paths
}

/// The stops whose colour in the season could be taken for another stop, each as `ramp.stop`.
fn ambiguous_inks(kit: &Kit, season: &Kit) -> Vec<(Ink, String)> {
    let mut inks_by_color = BTreeMap::<Rgba, Vec<Ink>>::new();
    for colored in [kit, season] {
        for ink in colored.catalog.ramps.values().flat_map(|ramp| ramp.inks()) {
            inks_by_color
                .entry(colored.art.palette.color(ink).day)
                .or_default()
                .push(ink);
        }
    }
    let mut ambiguous = Vec::new();
    for (name, ramp) in season.catalog.ramps.iter() {
        for ink in ramp.inks() {
            let alike = &inks_by_color[&season.art.palette.color(ink).day];
            if alike.iter().any(|other| *other != ink) {
                ambiguous.push((ink, format!("{name}.{}", ink.stop())));
            }
        }
    }
    ambiguous
}

fn snow_keys(snow: &Snow, season: &Kit) -> Keys {
    let writer = PieceWriter {
        catalog: &season.catalog,
        art: &season.art,
        pictures: Pictures::new(&season.art.palette),
    };
    let name = |ramp: &Ramp| writer.ramp_name(*ramp);
    let mut evergreen: Vec<Ramp> = season.catalog.ramps.values().copied().collect();
    evergreen.retain(|ramp| ramp.inks().any(|ink| snow.leaves.contains_key(&ink)));
    let mut keys = Keys::default();
    keys.set("ramp", name(&snow.ramp));
    keys.set("depth", snow.depth);
    keys.set("icicles", snow.icicles.as_ref().and_then(name));
    for (key, ramps) in [
        ("evergreen", &evergreen),
        ("ledges", &snow.ledges),
        ("clear", &snow.clear),
    ] {
        keys.set(key, ramps.iter().filter_map(name).collect::<Vec<_>>());
    }
    keys
}

fn foliage_keys(season: &Kit) -> Keys {
    let names = |list: &List<String>| {
        list.get()?;
        Some(
            list.entries()
                .map(|name| name.value.clone())
                .collect::<Vec<_>>(),
        )
    };
    let mut rules = Keys::default();
    for (name, rule) in FoliageRules::in_order(&season.chain, &mut Diagnostics::default()) {
        let mut keys = Keys::default();
        keys.set("props", names(&rule.value.props));
        keys.set("leaves", names(&rule.value.leaves));
        keys.set("turn", names(&rule.value.turn));
        keys.set("blossom", names(&rule.value.blossom));
        keys.set("fallen", rule.value.fallen.get());
        rules.set(&name, keys);
    }
    rules
}
