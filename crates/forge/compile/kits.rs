//! The kits of a project, each with the seasons that it has been loaded in.

use source::{Name, Named};

/// Which kit draws a map.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct KitChoice {
    pub kit: Name,
    pub season: SeasonChoice,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SeasonChoice {
    /// An interior is the same in every season.
    Never,
    /// A town is drawn in each of the project's seasons.
    Each,
    /// A town with a `season` of its own.
    Only(Name),
}

/// A value for each kit, and for each season of it.
#[derive(Debug)]
pub(crate) struct Kits<T> {
    /// The kit of `forge.toml` is first.
    by_name: Named<Seasons<T>>,
}

#[derive(Debug)]
struct Seasons<T> {
    plain: T,
    by_name: Named<T>,
}

impl<T> Kits<T> {
    /// The kit of `forge.toml` alone.
    pub(crate) fn new(name: &str, kit: T) -> Self {
        let mut kits = Self {
            by_name: Named::new(),
        };
        kits.add(name, kit);
        kits
    }

    pub(crate) fn add(&mut self, name: &str, plain: T) {
        let by_name = Named::new();
        self.by_name.insert(name, Seasons { plain, by_name });
    }

    /// `kit` must have been added.
    pub(crate) fn add_season(&mut self, kit: &str, season: &str, value: T) {
        let index = self
            .by_name
            .position(kit)
            .expect("a kit is added before its seasons");
        self.by_name[index].by_name.insert(season, value);
    }

    /// The kit of `forge.toml`.
    pub(crate) fn main(&self) -> &T {
        &self.by_name[0].plain
    }

    pub(crate) fn get(&self, kit: &str) -> Option<&T> {
        Some(&self.by_name.get(kit)?.plain)
    }

    pub(crate) fn get_season(&self, kit: &str, season: &str) -> Option<&T> {
        self.by_name.get(kit)?.by_name.get(season)
    }

    pub(crate) fn get_in(&self, kit: &str, season: Option<&str>) -> Option<&T> {
        match season {
            Some(season) => self.get_season(kit, season),
            None => self.get(kit),
        }
    }

    /// Every kit, in no season.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.by_name.values().map(|seasons| &seasons.plain)
    }

    /// What draws a map when the world is in `season`. A season that had an error counts as none, so that a
    /// preview can still mark the map's errors.
    pub(crate) fn choose(&self, choice: &KitChoice, season: Option<&str>) -> &T {
        let season = match &choice.season {
            SeasonChoice::Never => None,
            SeasonChoice::Each => season,
            SeasonChoice::Only(own) => Some(&**own),
        };
        let seasons = self
            .by_name
            .get(&choice.kit)
            .expect("a map is laid out only once its kit is loaded");
        season
            .and_then(|season| seasons.by_name.get(season))
            .unwrap_or(&seasons.plain)
    }

    pub(crate) fn map<U>(&self, make: impl Fn(&T) -> U) -> Kits<U> {
        let by_name = self.by_name.map(|seasons| Seasons {
            plain: make(&seasons.plain),
            by_name: seasons.by_name.map(&make),
        });
        Kits { by_name }
    }
}
