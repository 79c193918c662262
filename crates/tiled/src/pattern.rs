//! Telling a warp by its properties.

use regex::{Regex, RegexBuilder};
use world::{At, Code, Faults, Key, Table};

const CAPTURES: [&str; 4] = ["map", "x", "y", "spot"];

/// What each of `CAPTURES` took.
type Taken<'t> = [Option<&'t str>; 4];

/// A pattern for a property's name, and one for its value.
struct Pattern(Regex, Regex);

/// The one that takes `{map}` is first.
pub(crate) struct Patterns(Vec<Pattern>);

pub(crate) struct Target {
    pub map: String,
    /// What follows `#` in a destination, with the mark. Nothing if the other patterns do not match.
    pub spot: Option<String>,
}

fn compile(pattern: &str) -> Result<Regex, String> {
    let mut source = regex::escape(pattern.trim()).replace(r"\*", ".*?");
    for name in CAPTURES {
        let taken = if name.len() == 1 { "-?[0-9]+" } else { ".*?" };
        source = source.replace(&format!(r"\{{{name}\}}"), &format!("(?<{name}>{taken})"));
    }
    if source.contains(r"\{") {
        return Err("a pattern may capture only `{map}`, `{x}`, `{y}` and `{spot}`".to_owned());
    }
    let regex = RegexBuilder::new(&format!("^{source}$")).case_insensitive(true).dot_matches_new_line(true).build();
    regex.map_err(|_| "this pattern is too long, or captures something twice".to_owned())
}

impl Pattern {
    fn take<'t>(&self, (name, value): &'t (String, String)) -> Option<Taken<'t>> {
        let value = Some(value.trim()).filter(|_| self.0.is_match(name.trim()))?;
        let found = self.1.captures(value)?;
        let is_digit = |at: usize| value.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let cuts_a_run = |at: usize| is_digit(at.wrapping_sub(1)) && is_digit(at);
        let mut numbers = ["x", "y"].into_iter().filter_map(|name| found.name(name));
        let is_whole = numbers.all(|number| !cuts_a_run(number.start()) && !cuts_a_run(number.end()));
        is_whole.then(|| CAPTURES.map(|name| found.name(name).map(|taken| taken.as_str().trim())))
    }

    fn captures(&self, name: &str) -> bool {
        self.1.capture_names().any(|known| known == Some(name))
    }
}

impl Patterns {
    /// Unless others are given, those of forge's own export.
    pub(crate) fn new(table: &Key<Table<String>>, faults: &mut Faults) -> Option<Self> {
        let usual = [("map", "{map}"), ("land_x", "{x}"), ("land_y", "{y}")]
            .map(|(name, value)| (name, At::new(value.to_owned(), Default::default())));
        let written = table.pairs().map(|(name, value)| Some((name.value.as_str(), value.at()?.clone())));
        let pairs: Vec<_> =
            if table.is_unset() { usual.into() } else { written.collect::<Option<_>>().filter(|_| !table.is_bad())? };
        let mut pattern = |(name, value): (&str, At<String>)| {
            let pattern = compile(name).and_then(|name| Ok(Pattern(name, compile(&value.value)?)));
            pattern.map_err(|why| _ = faults.error(Code::BadSpec, value.span, why)).ok()
        };
        let mut patterns: Vec<Pattern> =
            Vec::from_iter(pairs.into_iter().map(&mut pattern)).into_iter().collect::<Option<_>>()?;
        let counts = CAPTURES.map(|name| patterns.iter().filter(|pattern| pattern.captures(name)).count());
        if !matches!(counts, [1, 1, 1, 0] | [1, 0, 0, 0 | 1]) {
            let why = "`warp` must capture `{map}` once: alone, with `{x}` and `{y}`, or with `{spot}`";
            faults.error(Code::BadSpec, table.span()?, why);
            return None;
        }
        patterns.sort_by_key(|pattern| !pattern.captures("map"));
        Some(Self(patterns))
    }

    /// One for each property that names a map.
    pub(crate) fn targets(&self, properties: &[&(String, String)]) -> Vec<Target> {
        let complete = |first: Taken| {
            let all = self.0[1..].iter().try_fold(first, |all, pattern| {
                let more = properties.iter().find_map(|property| pattern.take(property))?;
                Some(std::array::from_fn(|at| all[at].or(more[at])))
            });
            let spot = all.map(|all| match all {
                [_, Some(x), Some(y), _] => format!("#{x},{y}"),
                [.., Some(spot)] if !spot.is_empty() => format!("#{spot}"),
                _ => String::new(),
            });
            Target { map: first[0].unwrap_or_default().to_owned(), spot }
        };
        properties.iter().filter_map(|property| self.0[0].take(property)).map(complete).collect()
    }
}
