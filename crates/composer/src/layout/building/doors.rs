//! What a building's doors put on the map: their letters, warps and spots.

use std::sync::Arc;

use reader::Field;
use runtime::{Legend, Properties, Rect, Side, When};
use source::{Code, Diagnostics, Name, Reported, Span, Spanned};
use world::{Doorway, EntryId, WarpKind};

use super::layered::LayeredSpec;
use crate::layout::builder::MapBuilder;
use crate::layout::spots::add_derived_spot;
use crate::layout::warps::resolve_warp;
use crate::placed::design::Design;
use crate::spec::shared::{PassageKeys, shared_properties};

/// What the legend calls a door's letter.
const DOOR: &str = "door";

/// What is known of a door even if an error keeps its building off the map.
pub(super) struct DoorEntry<'a> {
    /// Its own keys, and then those that it inherits.
    layers: Vec<&'a PassageKeys>,
    entry: Spanned<EntryId>,
    /// The names of the spot south of it.
    spots: Vec<Name>,
    properties: Properties,
    pub letter: u8,
}

impl DoorEntry<'_> {
    pub(super) fn doorway(&self, cells: Rect) -> Doorway {
        Doorway {
            cells,
            letter: self.letter,
            entry: self.entry.value,
        }
    }

    fn add_spots(&self, builder: &mut MapBuilder, cells: Option<Rect>) {
        for spot in &self.spots {
            let doorstep = cells.map(|cells| cells.corner().toward(Side::South));
            add_derived_spot(&mut builder.map, spot, doorstep, self.entry.value);
        }
    }
}

/// The main door, if there is one, and then each of `doors`. The building's `id` names the spot of the first.
pub(super) fn door_entries<'a>(
    builder: &mut MapBuilder,
    spec: &LayeredSpec<'a>,
    design: Option<&Design>,
    id: Option<&Name>,
    building: Spanned<EntryId>,
    diagnostics: &mut Diagnostics,
) -> Vec<DoorEntry<'a>> {
    let list = spec.get(|keys| &keys.doors);
    builder.map.source.unknowns.warps |= list.has_gaps();
    builder.map.source.unknowns.names |= list.has_gaps();
    let letter_key = spec.get(|keys| &keys.letter);
    let main_letter = define_letter(builder, letter_key, spec, diagnostics).unwrap_or(Legend::DOOR);
    let has_main_door = match design {
        Some(design) => design.doors.len() > list.entries().count(),
        None => !spec.get(|keys| &keys.passage.to).is_unset(),
    };
    let mut doors = Vec::new();
    if has_main_door {
        doors.push(DoorEntry {
            layers: spec.layers.iter().map(|keys| &keys.passage).collect(),
            entry: building,
            spots: Vec::new(),
            properties: None,
            letter: main_letter,
        });
    } else if let Some(design) = design {
        report_keys_without_door(spec, design, diagnostics);
    }
    for (index, door) in list.entries().enumerate() {
        let keys = &door.value;
        builder.map.source.unknowns.names |= keys.id.is_bad();
        let spot = keys
            .id
            .spanned()
            .and_then(|id| builder.claim_name(id, diagnostics).ok());
        let letter = match &keys.letter {
            Field::Set(_) => define_letter(builder, &keys.letter, spec, diagnostics),
            _ => Ok(main_letter),
        };
        doors.push(DoorEntry {
            layers: vec![&keys.passage],
            entry: door.with(
                builder
                    .map
                    .source
                    .record(building.value.door(index), door.span),
            ),
            spots: spot.into_iter().collect(),
            properties: shared_properties(&keys.properties),
            letter: letter.unwrap_or(Legend::DOOR),
        });
    }
    if let Some(first) = doors.first_mut() {
        first.spots.extend(id.cloned());
    }
    doors
}

/// Adds a door's warp, and the spot south of it. `cells` is `None` if an error kept it off the map.
pub(super) fn add_door(
    builder: &mut MapBuilder,
    door: &DoorEntry,
    kind: WarpKind,
    cells: Option<Rect>,
    when: &When,
    diagnostics: &mut Diagnostics,
) {
    door.add_spots(builder, cells);
    let cells = cells.unwrap_or_default().cells().collect();
    match resolve_warp(
        builder.story,
        kind,
        cells,
        &door.layers,
        door.entry,
        diagnostics,
    ) {
        Ok(mut warp) => {
            warp.facing.get_or_insert(Side::North);
            warp.when = when.clone();
            warp.properties = door.properties.clone();
            builder.map.warps.push(warp);
        }
        Err(Reported) => builder.map.source.unknowns.warps = true,
    }
}

/// Adds the spot south of a cutaway's door. Such a door is no warp, so it has none of a warp's keys.
pub(super) fn add_doorway(
    builder: &mut MapBuilder,
    door: &DoorEntry,
    cells: Option<Rect>,
    spec: &LayeredSpec,
    diagnostics: &mut Diagnostics,
) {
    const TO_SHUT: &str =
        "to shut it, put a prop with a `lock`, or anything solid with a `when`, in the doorway";
    const TO_SET: &str = "put a zone with this key in the doorway";
    const TO_LEAD: &str = "furnish its room with this town's `props`, `entities` and `warps`";
    const TO_TIME: &str = "give the building `properties` for the game to read";

    door.add_spots(builder, cells);
    let mut report = |key: &str, span: Option<Span>, advice: &str| {
        if let Some(span) = span {
            let message = format!(
                "the door of a `cutaway` is an open way in, so it has no `{key}`: {advice}"
            );
            spec.error(span, message, diagnostics);
        }
    };
    let layers = &door.layers;
    // A style may say where most doors lead, and how. That does not open a door that was meant to be shut.
    let own = layers[0];
    report("to", own.to.span(), TO_LEAD);
    report("facing", own.facing.span(), TO_LEAD);
    report("one_way", own.one_way.span(), TO_LEAD);
    report(
        "hours",
        Field::first(layers, |keys| &keys.hours).span(),
        TO_TIME,
    );
    report(
        "lock",
        Field::first(layers, |keys| &keys.lock).span(),
        TO_SHUT,
    );
    report(
        "needs",
        Field::first(layers, |keys| &keys.needs).span(),
        TO_SHUT,
    );
    report(
        "sets",
        Field::first(layers, |keys| &keys.sets).span(),
        TO_SET,
    );
    report(
        "clears",
        Field::first(layers, |keys| &keys.clears).span(),
        TO_SET,
    );
    if door.properties.is_some() {
        report("properties", Some(door.entry.span), TO_TIME);
    }
}

/// Reports the building's own keys that are for a main door, when it has none.
fn report_keys_without_door(spec: &LayeredSpec, design: &Design, diagnostics: &mut Diagnostics) {
    let own = spec.own();
    if let Some(span) = own.passage.to.span() {
        spec.error(
            span,
            "this building has no door to lead anywhere",
            diagnostics,
        );
    }
    let mut spans: Vec<_> = own.door_key_spans().collect();
    let message = if design.doors.is_empty() {
        spans.extend(
            [own.door_style.span(), own.letter.span()]
                .into_iter()
                .flatten(),
        );
        "this building has no door, so this key has no effect"
    } else {
        "this key is for the main door, and there is none; each of `doors` has its own"
    };
    for span in spans {
        diagnostics.warning(Code::NoEffect, span, message);
    }
}

/// The letter of a door's cells, which is added to the legend if it is new.
fn define_letter(
    builder: &mut MapBuilder,
    key: &Field<String>,
    spec: &LayeredSpec,
    diagnostics: &mut Diagnostics,
) -> Result<u8, Reported> {
    let Some(text) = key.spanned() else {
        return Ok(Legend::DOOR);
    };
    let Some(letter) = Legend::letter(&text.value) else {
        let message = "a door's `letter` is one letter, digit or sign of ASCII";
        return Err(spec.error(text.span, message, diagnostics));
    };
    let map = &mut builder.map;
    let legend = &mut map.collision.legend;
    let is_spare = || {
        let mut changes = map.story.ground.iter();
        legend.yields(letter)
            && !map.terrain.values().contains(&letter)
            && changes.all(|change| change.letter != letter)
    };
    match legend.get(letter) {
        Some(entry) if &*entry.is == DOOR => Ok(letter),
        Some(entry) if !is_spare() => {
            let message = format!(
                "the letter `{}` already means {}",
                char::from(letter),
                entry.is
            );
            Err(spec.error(text.span, message, diagnostics))
        }
        _ => {
            Arc::make_mut(legend).define(letter, DOOR, true);
            Ok(letter)
        }
    }
}
