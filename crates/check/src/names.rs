//! `unknown-destination`: finding the map, instance and spot that a destination names.

use world::{At, Cell, Code, Destination, Faults, Kind, Landing, Map, Name, Named, Warp, Way, fold, nearest};

use crate::Rules;

/// A destination that does not resolve, which has been reported. It holds the map that was probably meant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lost(pub Option<usize>);

#[derive(Debug)]
pub(crate) enum KeyPlace {
    /// Held from the start: the game grants it, or a fault hides where it lies.
    Held,
    Lies(At<Landing>),
}

impl KeyPlace {
    pub(crate) fn landing(&self) -> Option<&Landing> {
        match self {
            Self::Held => None,
            Self::Lies(at) => Some(&at.value),
        }
    }
}

/// A spot that was found, whether or not anyone can stand on it.
pub(crate) struct Found {
    pub map: usize,
    pub instance: Option<Name>,
    /// Nothing where the cell itself was given.
    pub spot: Option<Name>,
    pub cell: At<Cell>,
}

pub(crate) struct Names<'a> {
    pub maps: &'a [&'a Map],
    pub rules: &'a Rules,
    names: Named<()>,
}

/// The floors that a stair or a lift names.
pub(crate) fn floors(warp: &Warp) -> Vec<&str> {
    match (&warp.way, Destination::parse(&warp.to.value)) {
        (Way::Lift(choices), _) => choices.iter().map(|choice| choice.value.as_str()).collect(),
        (_, Destination::Floor(floor)) => vec![floor],
        _ => Vec::new(),
    }
}

pub(crate) fn unknown<T>(to: &At<String>, message: String, lost: Lost, faults: &mut Faults) -> Result<T, Lost> {
    faults.error(Code::UnknownDestination, to.span, message);
    Err(lost)
}

impl<'a> Names<'a> {
    pub(crate) fn new(maps: &'a [&'a Map], rules: &'a Rules) -> Self {
        Self { maps, rules, names: maps.iter().map(|map| (&map.name, ())).collect() }
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.names.position(name)
    }

    pub(crate) fn keys(&self, faults: &mut Faults) -> Named<KeyPlace> {
        self.rules.keys.map(|to| {
            let found = to
                .as_ref()
                .filter(|to| fold(&to.value) != "game")
                .and_then(|to| Some((to, self.place(to, faults).ok()?)));
            found.map_or(KeyPlace::Held, |(to, found)| {
                KeyPlace::Lies(to.with(Landing { map: found.map, instance: found.instance, cell: found.cell.value }))
            })
        })
    }

    pub(crate) fn map(&self, to: &At<String>, name: &str, faults: &mut Faults) -> Result<usize, Lost> {
        if let Some(at) = self.position(name) {
            return Ok(at);
        }
        let (name, near) = (name.trim(), nearest(name, self.names.names()));
        if let Some(draft) = self.rules.drafts.get(name) {
            let message = format!("`{name}` is a draft, so nothing may lead to it");
            faults.error(Code::UnknownDestination, to.span, message).also(*draft, "a draft by this key");
        } else if !self.rules.incomplete {
            let fault = faults.error(Code::UnknownDestination, to.span, format!("there is no map named `{name}`"));
            match near.or_else(|| nearest(&to.value, self.rules.externals.names())) {
                Some(near) => fault.help(format!("did you mean `{near}`?")),
                None => fault.help(
                    "add the map, or list the destination under `external` in forge.toml if the game resolves it",
                ),
            };
        }
        Err(Lost(near.and_then(|near| self.position(near))))
    }

    /// An interior and the floors that its stairs and lifts lead to, nearest first.
    pub(crate) fn house(&self, map: usize) -> Vec<usize> {
        let mut house = indexmap::IndexSet::<usize>::from_iter([map]);
        let mut next = 0;
        while let Some(&floor) = house.get_index(next) {
            house.extend(self.maps[floor].warps.iter().flat_map(floors).filter_map(|name| self.position(name)));
            next += 1;
        }
        house.into_iter().collect()
    }

    /// A walker keeps their instance on the stairs, so every floor of a house has the instances of the others.
    fn instance(&self, to: &At<String>, map: usize, name: &str, faults: &mut Faults) -> Result<Name, Lost> {
        let own = |floor: usize| {
            self.maps[floor].instances.position(name).map(|at| self.maps[floor].instances.name(at).clone())
        };
        if let Some(found) = own(map).or_else(|| self.house(map).into_iter().find_map(own)) {
            return Ok(found);
        }
        let house = self.house(map);
        if !house.iter().any(|floor| self.maps[*floor].doubts.names) {
            let message = format!("`{}` has no instance named `{name}`", self.maps[map].name);
            let known = house.iter().flat_map(|floor| self.maps[*floor].instances.names());
            faults.error(Code::UnknownDestination, to.span, message).suggest(name, known);
        }
        Err(Lost(Some(map)))
    }

    /// A destination that must be a place.
    pub(crate) fn place(&self, to: &At<String>, faults: &mut Faults) -> Result<Found, Lost> {
        let Destination::Place { map, instance, spot } = Destination::parse(&to.value) else {
            return unknown(to, format!("`{}` names no place", to.value.trim()), Lost(None), faults);
        };
        let at = self.map(to, map, faults)?;
        let (map, name, lost) = (self.maps[at], spot.unwrap_or("arrival"), Lost(Some(at)));
        let instance = instance.map(|name| self.instance(to, at, name, faults));
        if let Some(cell) = Destination::cell(name) {
            return Ok(Found {
                map: at,
                instance: instance.transpose()?,
                spot: None,
                cell: to.with(cell - map.origin),
            });
        }
        let Some(found) = map.spots.position(name) else {
            if map.doubts.names {
                // It may be among what could not be read.
            } else if fold(name) == "arrival" {
                let fault =
                    faults.error(Code::BadLanding, to.span, format!("`{}` has no `arrival` to land on", map.name));
                fault.help(if map.is_drawn {
                    "name an object or a cell after `#`, as in `MAP#3,4`"
                } else if map.kind == Kind::Interior {
                    "give its plan an exit mat `D`, or give it `arrival = [x, y]`"
                } else {
                    "give it `arrival = [x, y]`, or name a spot after `#`"
                });
            } else {
                faults
                    .error(Code::UnknownDestination, to.span, format!("`{}` has no spot named `{name}`", map.name))
                    .suggest(name, map.spots.names());
            }
            return Err(lost);
        };
        let spot = &map.spots[found];
        Ok(Found {
            map: at,
            instance: instance.transpose()?,
            spot: Some(map.spots.name(found).clone()),
            cell: At::new(spot.cell.ok_or(lost)?, spot.span),
        })
    }
}
