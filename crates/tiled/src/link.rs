//! From properties that name maps to warps, once every map's name is known.

use rustc_hash::FxHashSet;
use world::{At, Code, Destination, Faults, Kind, Map, Named, Sources, Warp, Way};

use crate::Project;
use crate::drawing::{Candidate, Drawing};
use crate::library::beside;
use crate::settings::{Naming, Rules};

pub(crate) fn link(
    mut drawings: Vec<Drawing>,
    rules: &Rules,
    project: &Project,
    sources: &Sources,
    faults: &mut Faults,
) -> Vec<Map> {
    let mut names = Named::from_iter(project.maps.iter().map(|map| (&map.name, (map.name.clone(), map.span))));
    drawings.retain(|Drawing { map, .. }| {
        let first = names.get(&map.name).map(|(_, first)| *first);
        match first {
            Some(first) => faults.duplicate("map", &At::new(map.name.to_string(), map.span), first),
            None => _ = names.insert(&map.name, (map.name.clone(), map.span)),
        }
        first.is_none()
    });
    let by_path = matches!(rules.naming, Naming::Path);
    for Drawing { map, .. } in drawings.iter().filter(|_| by_path) {
        let bare = map.name.rsplit_once('.').map(|(bare, _)| bare).filter(|bare| names.get(bare).is_none());
        bare.into_iter().for_each(|bare| _ = names.insert(bare, (map.name.clone(), map.span)));
    }

    let link = |Drawing { mut map, candidates }: Drawing| {
        // Tiled writes a file's path from the map, and people write it from the project.
        let find = |written: &str| {
            let paths =
                [&sources[map.span.file].path, ""].into_iter().filter(|_| by_path).map(|from| beside(from, written));
            paths.chain([written.to_owned()]).find_map(|name| names.get(&name)).map(|(name, _)| name.to_string())
        };
        let (mut warps, mut taken) = (Vec::new(), FxHashSet::default());
        for Candidate { title, id, span, targets, cells } in candidates {
            let is_ignored = rules.ignore.has(&map.name, &id);
            for target in targets {
                let leaves = Destination::parse(&target.map) == Destination::Leave && find(&target.map).is_none();
                let to = match (find(&target.map), target.spot) {
                    _ if leaves || project.externals.get(&target.map).is_some() => target.map,
                    (name, Some(spot)) => name.unwrap_or(target.map) + &spot,
                    (name, None) => {
                        if let Some(name) = name.filter(|_| !is_ignored) {
                            let message = format!(
                                "{title} names the map `{name}` but no place in it, so it is not checked as a warp"
                            );
                            faults
                                .warning(Code::BadLanding, span, message)
                                .help("give it the other properties that `warp` lists in forge.toml")
                                .on(&map.name, []);
                        }
                        continue;
                    }
                };
                if cells.is_empty() && !is_ignored {
                    faults
                        .warning(Code::UnreachableWarp, span, format!("{title} is on no cell of `{}`", map.name))
                        .on(&map.name, []);
                }
                map.kind = if leaves { Kind::Interior } else { map.kind };
                // Of warps that share a cell a script picks one. The later is left with no cell, and is taken on trust.
                let own = cells.iter().copied().filter(|cell| !is_ignored && taken.insert(*cell)).collect();
                warps.push(Warp::new(Way::Drawn { title: title.clone(), is_ignored }, own, At::new(to, span), span));
            }
        }
        warps.iter().flat_map(|warp| &warp.cells).for_each(|cell| Drawing::open(&mut map, *cell));
        Map { warps, ..map }
    };
    let maps: Vec<Map> = drawings.into_iter().map(link).collect();
    if !maps.iter().any(|map| map.doubts.ground) {
        [&rules.solid, &rules.ignore].iter().for_each(|entries| entries.report_unused(faults));
    }
    maps
}
