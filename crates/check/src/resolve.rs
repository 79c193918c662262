//! From each `to` as written to a cell that a walker can stand on; `bad-landing` where there is none.

use rustc_hash::FxHashSet;
use world::{At, Cell, Code, Destination, Faults, Height, Kind, Landing, Leads, Side, Span, Warp, Way, fold};

use crate::names::{Lost, Names, floors, unknown};
use crate::{Start, World, doorsteps};

#[derive(Debug)]
pub(crate) struct Routes {
    /// By map and warp.
    pub leads: Vec<Vec<Result<Leads, Lost>>>,
    /// By map and warp, the key that it needs.
    pub locks: Vec<Vec<Option<usize>>>,
    /// The start, then the entries.
    pub starts: Vec<Result<Start, Lost>>,
    /// Which maps a chain of warps leads to from a town, the start or an entry, whether or not it can be walked.
    pub used: Vec<bool>,
}

struct Resolver<'a> {
    world: &'a World<'a>,
    names: &'a Names<'a>,
    /// The landings already found bad.
    blamed: FxHashSet<(usize, Cell, Span)>,
    faults: &'a mut Faults,
}

/// The maps that a route leads to, or was meant to.
pub(crate) fn targets(leads: &Result<Leads, Lost>) -> impl Iterator<Item = usize> {
    let landings = leads.iter().flat_map(Leads::landings).map(|landing| landing.map);
    landings.chain(leads.as_ref().err().and_then(|lost| lost.0))
}

impl Routes {
    pub(crate) fn new(world: &World, names: &Names, faults: &mut Faults) -> Self {
        let (maps, rules) = (world.maps, names.rules);
        let mut lock = |warp: &Warp| {
            warp.lock.as_ref().filter(|_| !rules.incomplete).and_then(|lock| world.keys.find(lock, "key", faults))
        };
        let locks = maps.iter().map(|map| map.warps.iter().map(&mut lock).collect()).collect();
        let mut resolver = Resolver { world, names, blamed: FxHashSet::default(), faults };
        let leads = maps
            .iter()
            .enumerate()
            .map(|(at, map)| map.warps.iter().map(|warp| resolver.warp(at, warp)).collect())
            .collect();
        let mut routes = Self { leads, locks, starts: Vec::new(), used: vec![false; maps.len()] };
        for to in [rules.start.as_ref()].into_iter().chain(rules.entries.iter().map(Some)) {
            let landing = to.ok_or(Lost(None)).and_then(|to| resolver.place(to, false));
            routes.starts.push(
                landing.map(|landing| Start {
                    outside: doorsteps::of_start(world, names, &routes.leads, &landing),
                    landing,
                }),
            );
        }
        let doorsteps: Vec<_> = routes.starts.iter().flatten().filter_map(|start| start.outside.clone()).collect();
        for Landing { map, cell, .. } in doorsteps {
            let door = maps[map].warps.iter().find(|warp| warp.cells.contains(&cell.toward(Side::North)));
            let cell = At::new(cell, door.map_or(maps[map].span, |door| door.span));
            routes.starts.extend(resolver.land(map, cell, "the first doorstep", None).err().map(Err));
        }
        routes.starts.extend(rules.incomplete.then_some(Err(Lost(None))));

        let starts = routes
            .starts
            .iter()
            .filter_map(|start| start.as_ref().map_or_else(|lost| lost.0, |start| Some(start.landing.map)));
        let mut open: Vec<usize> = (0..maps.len()).filter(|at| maps[*at].kind == Kind::Town).chain(starts).collect();
        while let Some(map) = open.pop() {
            if !std::mem::replace(&mut routes.used[map], true) {
                open.extend(routes.leads[map].iter().flat_map(targets));
            }
        }
        // An interior that nothing leads to is checked from its arrival, so that must be sound too.
        for (at, map) in maps.iter().enumerate().filter(|(_, map)| !map.is_drawn) {
            if let Some(spot) = map.spots.get("arrival").filter(|spot| spot.written || !routes.used[at]) {
                spot.cell.map(|cell| resolver.land(at, At::new(cell, spot.span), "the arrival", None));
            }
        }
        routes
    }
}

impl Resolver<'_> {
    fn warp(&mut self, from: usize, warp: &Warp) -> Result<Leads, Lost> {
        let (to, map) = (&warp.to, self.world.maps[from]);
        let errors = self.faults.0.len();
        let leads = match (&warp.way, Destination::parse(&to.value)) {
            (Way::Lift(choices), _) => {
                let floors: Vec<_> = choices.iter().map(|choice| self.lift(choice)).collect();
                floors.into_iter().collect::<Result<_, _>>().map(Leads::Lift).map_err(|_| Lost(None))
            }
            (Way::Drawn { is_ignored: true, .. }, _) => Ok(Leads::External),
            (_, Destination::Leave) if map.kind == Kind::Interior => Ok(Leads::Leave),
            _ if self.names.rules.externals.get(&to.value).is_some() => Ok(Leads::External),
            (_, Destination::Leave | Destination::Floor(_)) if map.kind == Kind::Town => {
                unknown(to, format!("`{}` works only in an interior", to.value.trim()), Lost(None), self.faults)
            }
            (_, Destination::Floor(floor)) => self.floor(from, warp, floor).map(Leads::Floor),
            _ => self.place(to, map.is_drawn).map(Leads::To),
        };
        for fault in &mut self.faults.0[errors..] {
            if let Way::Drawn { title, .. } = &warp.way {
                (fault.message, fault.map, fault.cells) = (format!("{title}: {}", fault.message), None, Vec::new());
            }
            if fault.map.is_none() {
                fault.on(&map.name, warp.cells.iter().copied());
            }
        }
        leads
    }

    /// Where either end was drawn by hand, a bad landing is the fault of the warp, not of the spot.
    fn place(&mut self, to: &At<String>, is_drawn: bool) -> Result<Landing, Lost> {
        let found = self.names.place(to, self.faults)?;
        let cell = if is_drawn || self.world.maps[found.map].is_drawn { to.with(found.cell.value) } else { found.cell };
        let what = found.spot.map_or("that cell".to_owned(), |spot| format!("the spot `{spot}`"));
        let landing = self.land(found.map, cell, &what, Some(to.span))?;
        Ok(Landing { instance: found.instance, ..landing })
    }

    /// South of the stair that leads back: the nearest by column, then the first.
    fn floor(&mut self, from: usize, warp: &Warp, name: &str) -> Result<Landing, Lost> {
        let at = self.names.map(&warp.to, name, self.faults)?;
        let (here, there) = (self.world.maps[from], self.world.maps[at]);
        let stairs = there.warps.iter().filter(|twin| !matches!(twin.way, Way::Lift(_)));
        let column = warp.cells.first().map_or(0, |cell| cell.x);
        let twins = stairs.clone().filter(|twin| floors(twin).iter().any(|name| fold(name) == fold(&here.name)));
        let twins = twins.flat_map(|twin| twin.cells.iter().map(|cell| At::new(*cell, twin.span)));
        let twins = twins.filter(|twin| at != from || !warp.cells.contains(&twin.value));
        let Some(twin) = twins.min_by_key(|twin| ((twin.value.x - column).abs(), twin.value.y, twin.value.x)) else {
            // A stair there that leads somewhere unknown is probably the twin, misspelt.
            if there.doubts.warps || stairs.flat_map(floors).any(|name| self.names.position(name).is_none()) {
                return Err(Lost(Some(at)));
            }
            let message = format!("`{}` has no stair that leads back to `{}`", there.name, here.name);
            return unknown(&warp.to, message, Lost(Some(at)), self.faults);
        };
        self.land(at, twin.with(twin.value.toward(Side::South)), "the foot of the stair", Some(warp.to.span))
    }

    /// South of a floor's first lift.
    fn lift(&mut self, floor: &At<String>) -> Result<Landing, Lost> {
        let at = self.names.map(floor, &floor.value, self.faults)?;
        let there = self.world.maps[at];
        let Some(lift) = there.warps.iter().find(|warp| matches!(warp.way, Way::Lift(_))) else {
            if there.doubts.warps {
                return Err(Lost(Some(at)));
            }
            return unknown(
                floor,
                format!("`{}` has no lift `L` to step out of", there.name),
                Lost(Some(at)),
                self.faults,
            );
        };
        self.land(
            at,
            At::new(lift.cells[0].toward(Side::South), lift.span),
            "the floor before the lift",
            Some(floor.span),
        )
    }

    fn land(&mut self, at: usize, cell: At<Cell>, what: &str, from: Option<Span>) -> Result<Landing, Lost> {
        let (map, regions, At { value: cell, span }) = (self.world.maps[at], &self.world.regions[at], cell);
        if regions.landing(cell).is_some() {
            return Ok(Landing { map: at, instance: None, cell });
        }
        if map.doubts.ground || !self.blamed.insert((at, cell, span)) {
            return Err(Lost(Some(at)));
        }
        let blocker = map.things.iter().find(|thing| thing.blocked().has(cell));
        let why = match (map.letters.get(cell).and_then(|letter| map.legend.get(letter)), blocker) {
            (None, _) => "is outside the map".to_owned(),
            _ if regions.warp_at(cell).is_some() => "is itself a warp".to_owned(),
            (_, Some(thing)) => format!("is blocked by {}", thing.title()),
            _ if map.height(cell) == Height::DECK => "has a deck over it, and so two heights".to_owned(),
            (Some(meaning), _) => format!("is on {}", meaning.is),
        };
        let fault = self.faults.error(
            Code::BadLanding,
            span,
            format!("nobody can land on {what} of `{}`: {} {why}", map.name, cell + map.origin),
        );
        fault.on(&map.name, map.bounds().has(cell).then_some(cell));
        fault.others.extend(blocker.map(|thing| (thing.span, thing.title())));
        fault.others.extend(
            from.filter(|from| *from != Span::top(from.file) && *from != span)
                .map(|from| (from, "this lands there".to_owned())),
        );
        Err(Lost(Some(at)))
    }
}
