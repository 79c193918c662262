//! Resolving the key `ruined`.

use kit::{Catalog, DoorId};
use runtime::{Cell, When};
use source::{Code, Diagnostics, Name, fold};
use world::{CharredDoor, can_both_hold, noise};

use super::layered::LayeredSpec;
use crate::layout::builder::MapBuilder;
use crate::placed::design::{RUIN_SEEDS, Ruin};
use crate::spec::building::Ruined;

/// `None` for a building that is always whole. `present` is the building's own `when`.
pub(super) fn resolve_ruin(
    builder: &mut MapBuilder,
    spec: &LayeredSpec,
    id: Option<&Name>,
    present: &When,
    diagnostics: &mut Diagnostics,
) -> Option<Ruin> {
    let key = spec.get(|keys| &keys.ruined).spanned()?;
    let when = match &key.value {
        Ruined::Always(false) => return None,
        Ruined::Always(true) => None,
        Ruined::While(text) => {
            let condition = builder
                .story
                .condition(&key.with(text.clone()), diagnostics);
            Some(condition.ok()?)
        }
    };
    if !can_both_hold(&when, present) {
        // A style may burn a whole town, and pass by the buildings that are gone by then.
        if !spec.own().ruined.is_unset() && can_both_hold(present, &None) {
            let message = "this condition is never true while the building is there";
            diagnostics.warning(Code::NeverHappens, key.span, message);
        }
        return None;
    }
    if let Some(condition) = &when {
        let watched = key.with(condition.clone());
        builder.map.story.written_whens.push(watched);
    }
    Some(Ruin {
        seed: seed_of(id.map_or("", |id| id)),
        when,
    })
}

pub(super) fn charred_door(ruin: &Ruin, style: DoorId, catalog: &Catalog) -> Box<CharredDoor> {
    let mut sheet = format!("{}-ruined", catalog.doors.name(style));
    while catalog.doors.contains(&sheet) {
        sheet.push('_');
    }
    Box::new(CharredDoor {
        sheet: sheet.as_str().into(),
        when: ruin.when.clone(),
    })
}

/// The seed goes by the `id`, so that a ruin keeps its guise when it is moved.
fn seed_of(id: &str) -> u8 {
    let mut hash = 0;
    for byte in fold(id).bytes() {
        hash = noise(hash.into(), Cell::new(byte.into(), 0));
    }
    (hash % u32::from(RUIN_SEEDS)) as u8
}
