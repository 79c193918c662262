//! `unknown-destination` and `bad-landing`: from each `to` as written to a cell that a walker can stand on.

use rustc_hash::FxHashSet;
use world::{
    At, Cell, Code, Destination, Faults, Kind, Landing, Leads, Name, Named, Side, Span, Warp, Way, fold, nearest,
};

use crate::{Rules, Start, World};

/// A destination that does not resolve, which has been reported. It holds the map that was probably meant.
#[derive(Clone, Copy, Debug)]
pub struct Lost(pub Option<usize>);

#[derive(Debug)]
pub struct Routes {
    /// By map and warp.
    pub leads: Vec<Vec<Result<Leads, Lost>>>,
    /// The start, then the entries.
    pub starts: Vec<Result<Start, Lost>>,
}

struct Resolver<'a> {
    world: &'a World<'a>,
    rules: &'a Rules,
    names: Named<()>,
    /// The landings already found bad.
    blamed: FxHashSet<(usize, Cell)>,
    faults: &'a mut Faults,
}

/// The map that a route leads to, or was meant to.
pub fn target(leads: &Result<Leads, Lost>) -> Option<usize> {
    match leads {
        Ok(Leads::To(landing) | Leads::Floor(landing)) => Some(landing.map),
        Ok(Leads::Leave | Leads::External) => None,
        Err(Lost(map)) => *map,
    }
}

impl Routes {
    pub fn new(world: &World, rules: &Rules, faults: &mut Faults) -> Self {
        let mut names = Named::default();
        for map in world.maps {
            names.insert(&map.name, ());
        }
        let mut resolver = Resolver { world, rules, names, blamed: FxHashSet::default(), faults };
        let leads: Vec<Vec<_>> = world
            .maps
            .iter()
            .enumerate()
            .map(|(at, map)| map.warps.iter().map(|warp| resolver.warp(at, warp)).collect())
            .collect();
        let mut routes = Self { leads, starts: Vec::new() };
        for to in [rules.start.as_ref()].into_iter().chain(rules.entries.iter().map(Some)) {
            let landing = to.ok_or(Lost(None)).and_then(|to| resolver.start(to));
            routes.starts.push(landing.map(|landing| Start { outside: routes.outside(world, &landing), landing }));
        }
        routes.starts.extend(rules.incomplete.then_some(Err(Lost(None))));
        // An interior that nothing leads to is checked from its arrival, so that must be sound too.
        let used = routes.used(world);
        for (at, map) in world.maps.iter().enumerate() {
            if let Some(spot) = map.spots.get("arrival").filter(|spot| spot.written || !used[at]) {
                spot.cell.map(|cell| resolver.land(at, At::new(cell, spot.span), "the arrival", None));
            }
        }
        routes
    }

    /// Which maps a chain of warps leads to from a town, the start or an entry, whether or not it can be walked.
    pub fn used(&self, world: &World) -> Vec<bool> {
        let towns = (0..world.maps.len()).filter(|at| world.maps[*at].kind == Kind::Town);
        let starts = self
            .starts
            .iter()
            .filter_map(|start| start.as_ref().map_or_else(|lost| lost.0, |start| Some(start.landing.map)));
        self.spread(towns.chain(starts).collect(), |_| true)
    }

    fn spread(&self, mut open: Vec<usize>, follows: impl Fn(&Result<Leads, Lost>) -> bool) -> Vec<bool> {
        let mut seen = vec![false; self.leads.len()];
        while let Some(map) = open.pop() {
            if !std::mem::replace(&mut seen[map], true) {
                open.extend(self.leads[map].iter().filter(|leads| follows(leads)).filter_map(target));
            }
        }
        seen
    }

    /// A game that starts indoors leaves by the first door that leads there, directly or by stairs.
    fn outside(&self, world: &World, inside: &Landing) -> Option<Landing> {
        if world.maps[inside.map].kind == Kind::Town {
            return None;
        }
        let house = self.spread(vec![inside.map], |leads| matches!(leads, Ok(Leads::Floor(_))));
        let doors = self
            .leads
            .iter()
            .enumerate()
            .flat_map(|(map, leads)| world.maps[map].warps.iter().zip(leads).map(move |door| (map, door)));
        let mut doors = doors.filter_map(|(map, (warp, leads))| match (&warp.way, leads) {
            (Way::Door { .. }, Ok(Leads::To(landing))) if house[landing.map] => {
                Some((landing, Landing { map, instance: None, cell: warp.cells.first()?.toward(Side::South) }))
            }
            _ => None,
        });
        let fits = |landing: &Landing| inside.instance.is_none() || landing.instance == inside.instance;
        doors.clone().find(|(landing, _)| fits(landing)).or(doors.next()).map(|(_, doorstep)| doorstep)
    }
}

impl Resolver<'_> {
    fn warp(&mut self, from: usize, warp: &Warp) -> Result<Leads, Lost> {
        let (to, map) = (&warp.to, self.world.maps[from]);
        let errors = self.faults.0.len();
        let leads = match Destination::parse(&to.value) {
            Destination::Leave if map.kind == Kind::Interior => Ok(Leads::Leave),
            _ if self.rules.externals.get(&to.value).is_some() => Ok(Leads::External),
            Destination::Leave | Destination::Floor(_) if map.kind == Kind::Town => {
                self.unknown(to, format!("`{}` works only in an interior", to.value.trim()), Lost(None))
            }
            Destination::Floor(floor) => self.floor(from, warp, floor).map(Leads::Floor),
            _ => self.start(to).map(Leads::To),
        };
        for fault in self.faults.0[errors..].iter_mut().filter(|fault| fault.map.is_none()) {
            fault.on(&map.name, warp.cells.iter().copied());
        }
        leads
    }

    fn unknown<T>(&mut self, to: &At<String>, message: String, lost: Lost) -> Result<T, Lost> {
        self.faults.error(Code::UnknownDestination, to.span, message);
        Err(lost)
    }

    fn map(&mut self, to: &At<String>, name: &str) -> Result<usize, Lost> {
        if let Some(at) = self.names.position(name) {
            return Ok(at);
        }
        if let Some(draft) = self.rules.drafts.get(name) {
            let message = format!("`{name}` is a draft, so nothing may lead to it");
            self.faults.error(Code::UnknownDestination, to.span, message).also(*draft, "a draft by this key");
        } else if !self.rules.incomplete {
            let fault = self.faults.error(Code::UnknownDestination, to.span, format!("there is no map named `{name}`"));
            match nearest(name, self.names.names()).or_else(|| nearest(&to.value, self.rules.externals.names())) {
                Some(near) => fault.help(format!("did you mean `{near}`?")),
                None => fault.help(
                    "add the map, or list the destination under `external` in forge.toml if the game resolves it",
                ),
            };
        }
        Err(Lost(nearest(name, self.names.names()).and_then(|near| self.names.position(near))))
    }

    /// A name among a map's spots or instances.
    fn within<T>(
        &mut self,
        to: &At<String>,
        map: usize,
        names: &Named<T>,
        name: &str,
        what: &str,
    ) -> Result<usize, Lost> {
        let owner = self.world.maps[map];
        if names.position(name).is_none() && !owner.doubts.names {
            let message = format!("`{}` has no {what} named `{name}`", owner.name);
            self.faults.error(Code::UnknownDestination, to.span, message).suggest(name, names.names());
        }
        names.position(name).ok_or(Lost(Some(map)))
    }

    /// A destination that must be a place.
    fn start(&mut self, to: &At<String>) -> Result<Landing, Lost> {
        let Destination::Place { map, instance, spot } = Destination::parse(&to.value) else {
            return self.unknown(to, format!("`{}` names no place", to.value.trim()), Lost(None));
        };
        let at = self.map(to, map)?;
        let map = self.world.maps[at];
        let instance = instance.map(|name| self.within(to, at, &map.instances, name, "instance"));
        let name = spot.unwrap_or("arrival");
        if fold(name) == "arrival" && map.spots.get(name).is_none() && !map.doubts.names {
            let fault =
                self.faults.error(Code::BadLanding, to.span, format!("`{}` has no `arrival` to land on", map.name));
            fault.help("give it `arrival = [x, y]`, or name a spot after `#`");
            return Err(Lost(Some(at)));
        }
        let found = self.within(to, at, &map.spots, name, "spot")?;
        let spot = &map.spots[found];
        let what = format!("the spot `{}`", map.spots.name(found));
        let cell = self.land(at, At::new(spot.cell.ok_or(Lost(Some(at)))?, spot.span), &what, Some(to.span))?;
        let instance: Option<Name> = instance.transpose()?.map(|instance| map.instances.name(instance).clone());
        Ok(Landing { map: at, instance, cell })
    }

    /// South of the stair that leads back: the nearest by column, then the first.
    fn floor(&mut self, from: usize, warp: &Warp, name: &str) -> Result<Landing, Lost> {
        let at = self.map(&warp.to, name)?;
        let (here, there) = (self.world.maps[from], self.world.maps[at]);
        let back = |twin: &&Warp| matches!(Destination::parse(&twin.to.value), Destination::Floor(name) if fold(name) == fold(&here.name));
        let column = warp.cells.first().map_or(0, |cell| cell.x);
        let twins =
            there.warps.iter().filter(back).flat_map(|twin| twin.cells.iter().map(|cell| At::new(*cell, twin.span)));
        let twins = twins.filter(|twin| at != from || !warp.cells.contains(&twin.value));
        let Some(twin) = twins.min_by_key(|twin| ((twin.value.x - column).abs(), twin.value.y, twin.value.x)) else {
            // A stair there that leads somewhere unknown is probably the twin, misspelt.
            let stray = |twin: &Warp| matches!(Destination::parse(&twin.to.value), Destination::Floor(name) if self.names.get(name).is_none());
            if there.doubts.warps || there.warps.iter().any(stray) {
                return Err(Lost(Some(at)));
            }
            return self.unknown(
                &warp.to,
                format!("`{}` has no stair that leads back to `{}`", there.name, here.name),
                Lost(Some(at)),
            );
        };
        let cell =
            self.land(at, twin.with(twin.value.toward(Side::South)), "the foot of the stair", Some(warp.to.span))?;
        Ok(Landing { map: at, instance: None, cell })
    }

    fn land(&mut self, at: usize, cell: At<Cell>, what: &str, from: Option<Span>) -> Result<Cell, Lost> {
        let (map, regions, At { value: cell, span }) = (self.world.maps[at], &self.world.regions[at], cell);
        if regions.at(cell).is_some() {
            return Ok(cell);
        }
        if map.doubts.ground || !self.blamed.insert((at, cell)) {
            return Err(Lost(Some(at)));
        }
        let blocker = map.things.iter().find(|thing| thing.blocked().has(cell));
        let why = match (map.letters.get(cell).and_then(|letter| map.legend.get(letter)), blocker) {
            (None, _) => "is outside the map".to_owned(),
            _ if regions.is_warp(cell) => "is itself a warp".to_owned(),
            (_, Some(thing)) => format!("is blocked by {}", thing.title()),
            (Some(meaning), _) => format!("is on {}", meaning.is),
        };
        let fault = self.faults.error(
            Code::BadLanding,
            span,
            format!("nobody can land on {what} of `{}`: {cell} {why}", map.name),
        );
        fault.on(&map.name, map.bounds().has(cell).then_some(cell));
        fault.others.extend(blocker.map(|thing| (thing.span, thing.title())));
        fault.others.extend(
            from.filter(|from| *from != Span::top(from.file)).map(|from| (from, "this lands there".to_owned())),
        );
        Err(Lost(Some(at)))
    }
}
