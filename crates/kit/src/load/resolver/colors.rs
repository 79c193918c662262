//! A kit's ramps, and the ways in which its keys name a colour. A *stop* is one colour of a ramp.

use std::collections::BTreeSet;

use atlas::{Color, Rgba};
use reader::Field;
use source::{Code, Named, Reported, Span, Spanned};

use crate::load::chain::merged::Entries;
use crate::load::resolver::reporter::Reporter;
use crate::pixels::hex::parse_hex;
use crate::pixels::ink::{Ink, Ramp, STAND_INS};
use crate::pixels::palette::{Palette, brightness};
use crate::spec::kit::RampSpec;
use crate::spec::palette_file::PaletteFile;

/// The colours of a kit so far.
#[derive(Clone, Default)]
pub(crate) struct Colors {
    pub(crate) palette: Palette,
    pub(crate) ramps: Named<Ramp>,
    /// The colours that have been reported as off a palette file, without their alpha.
    reported: BTreeSet<[u8; 3]>,
}

impl Colors {
    /// Resolves the tables `ramps` and `night`. A bad ramp is reported and still added, so that the
    /// pieces which name it are not reported too.
    pub(crate) fn from_ramps(
        days: &Entries<RampSpec>,
        nights: &Entries<RampSpec>,
        reporter: &mut Reporter,
    ) -> Self {
        for (name, night) in nights.iter() {
            days.find(&night.with(name.to_string()), "ramp", reporter.diagnostics);
        }
        let chain = reporter.chain;
        let mut colors = Self::default();
        for (name, day) in days.iter() {
            let mut stops = colors.day_stops(day, reporter);
            // If a later kit redefines a ramp, an earlier kit's night colours for it no longer apply.
            if let Some(night) = nights.get(name)
                && chain.depth(night.span.file) >= chain.depth(day.span.file)
            {
                set_night_colors(&mut stops, name, day.span, night, reporter);
            }
            colors.ramps.insert(name, colors.palette.add_ramp(&stops));
        }
        colors
    }

    /// Recolours the kit's ramps with a season's tables `ramps` and `night`, and adds the ramps that are new.
    pub(crate) fn apply_season(
        &mut self,
        days: &Entries<RampSpec>,
        nights: &Entries<RampSpec>,
        reporter: &mut Reporter,
    ) {
        if days.is_empty() && nights.is_empty() {
            return;
        }
        let chain = reporter.chain;
        let of_kit = self.ramps.len();
        // A later kit may have a ramp of its own with the name of one that the season adds.
        let is_taken = |ramps: &Named<Ramp>, name: &str, span: Span| {
            ramps.position(name).is_some_and(|index| index < of_kit)
                && chain.ramp_known_to(span.file, name).is_none()
        };
        // A ramp may have been recoloured by the time that its night colours are fitted.
        let summer = self.palette.clone();
        for (name, day) in days.iter() {
            let stops = self.day_stops(day, reporter);
            match self.ramps.get(name) {
                None => {
                    let ramp = self.palette.push(&stops);
                    self.ramps.insert(name, ramp);
                    self.palette.recolor(ramp, &stops);
                }
                Some(_) if is_taken(&self.ramps, name, day.span) => {}
                Some(&ramp) => {
                    check_stop_count(ramp, name, day, reporter);
                    let old = chain.ramp_known_to(day.span.file, name);
                    self.palette
                        .recolor(ramp, &fitted(stops, old, ramp, &summer));
                }
            }
        }
        for (name, night) in nights.iter() {
            let is_outdated = days
                .get(name)
                .is_some_and(|day| chain.depth(day.span.file) > chain.depth(night.span.file));
            if let Ok(ramp) = self.ramp(&night.with(name.to_string()), reporter)
                && !is_outdated
                && !is_taken(&self.ramps, name, night.span)
            {
                check_stop_count(ramp, name, night, reporter);
                let old = chain.ramp_known_to(night.span.file, name);
                let stops = fitted(parse_stops(night, reporter), old, ramp, &summer);
                self.palette.set_night(ramp, &stops);
            }
        }
    }

    /// A ramp's colours, with the usual night tint.
    fn day_stops(&mut self, day: &Spanned<&RampSpec>, reporter: &mut Reporter) -> Vec<Color> {
        let stops = parse_stops(day, reporter);
        if let Some(file) = reporter.chain.palette_file_of(day.span.file) {
            for (stop, text) in stops
                .iter()
                .zip(day.value.iter().filter_map(Field::spanned))
            {
                self.check_palette(file, *stop, || text.with(String::new()), reporter);
            }
        }
        stops.into_iter().map(Color::new).collect()
    }

    /// Reports a colour that is not in a palette file, unless it has been reported before. `locate`
    /// gives the span to report, and the words that say where in a picture the colour is.
    pub(crate) fn check_palette(
        &mut self,
        file: &PaletteFile,
        color: Rgba,
        locate: impl FnOnce() -> Spanned<String>,
        reporter: &mut Reporter,
    ) {
        let [rgb @ .., alpha] = color;
        if alpha > 0 && !file.has(rgb) && self.reported.insert(rgb) {
            let place = locate();
            file.check(color, &place.value, place.span, reporter.diagnostics);
        }
    }

    pub(crate) fn ramp(
        &self,
        name: &Spanned<String>,
        reporter: &mut Reporter,
    ) -> Result<Ramp, Reported> {
        let index = self.ramps.find(name, "ramp", reporter.diagnostics);
        let ramp = self.ramps[index.ok_or(Reported)?];
        reporter.used_ramps.insert(ramp);
        Ok(ramp)
    }

    /// The ramp that an optional key names. An unknown name is reported and counts as unset, so
    /// that the rest of the piece is still checked.
    pub(crate) fn optional_ramp(
        &self,
        field: &Field<String>,
        reporter: &mut Reporter,
    ) -> Option<Ramp> {
        self.ramp(field.spanned()?, reporter).ok()
    }

    /// The ramp that a required key names. A missing key is reported at the span `piece`.
    pub(crate) fn required_ramp(
        &self,
        field: &Field<String>,
        key: &str,
        piece: Span,
        reporter: &mut Reporter,
    ) -> Result<Ramp, Reported> {
        self.ramp(reporter.required(field, key, piece)?, reporter)
    }

    /// The ink for a value in a picture's `key` table: a special name such as `shadow`, `#rrggbb`
    /// or `ramp.stop`.
    pub(crate) fn ink(
        &mut self,
        text: &Spanned<String>,
        reporter: &mut Reporter,
    ) -> Result<Ink, Reported> {
        let name = source::fold(&text.value);
        if let Some((_, ink)) = STAND_INS.iter().find(|(known, _)| *known == name) {
            return Ok(*ink);
        }
        if !name.starts_with('#') {
            return self.ramp_stop(&name, text, reporter);
        }
        match parse_hex(&name) {
            Some([.., 0]) => Ok(Ink::CLEAR),
            Some(color) => Ok(self.intern(color, reporter)),
            None => Err(report_bad_color(text, reporter)),
        }
    }

    /// The ink that has a colour by day, as by [`Palette::intern`].
    pub(crate) fn intern(&mut self, color: Rgba, reporter: &mut Reporter) -> Ink {
        let ink = self.palette.intern(color);
        if reporter.chain.has_own_season() {
            reporter.used_ramps.insert(ink.ramp());
        }
        ink
    }

    /// A colour by its name in the palette file, or in any form that [`ink`](Self::ink) accepts.
    pub(crate) fn named_color(
        &mut self,
        name: &Spanned<String>,
        reporter: &mut Reporter,
    ) -> Result<Rgba, Reported> {
        if let Some(file) = reporter.chain.palette_file()
            && let Some(color) = file.color(&name.value)
        {
            return Ok(color);
        }
        let ink = self.ink(name, reporter)?;
        Ok(self.palette.color(ink).day)
    }

    /// Parses `ramp.stop`, or the bare name of a ramp with one stop. `folded` is `text`, trimmed
    /// and in lower case.
    fn ramp_stop(
        &self,
        folded: &str,
        text: &Spanned<String>,
        reporter: &mut Reporter,
    ) -> Result<Ink, Reported> {
        let (name, stop) = folded.rsplit_once('.').unwrap_or((folded, ""));
        let ramp = self.ramp(&text.with(name.to_owned()), reporter)?;
        let last = ramp.last_stop();
        if stop.is_empty() && last == 0 {
            return Ok(ramp.exact_stop(0));
        }
        if let Ok(stop) = stop.trim().parse()
            && (0..=last).contains(&stop)
        {
            return Ok(ramp.exact_stop(stop));
        }
        // A project's ramp may be shorter than the built-in one whose name it happens to have.
        if reporter.chain.is_built_in(text.span.file) {
            return Ok(ramp.exact_stop(if stop.is_empty() { 0 } else { last }));
        }
        let message = format!("`{}` is no stop of its ramp", text.value);
        Err(reporter
            .diagnostics
            .error(Code::UnknownName, text.span, message)
            .help(format!("they run from `{name}.0` to `{name}.{last}`"))
            .reported())
    }
}

/// The colours of a ramp. There is always at least one, and a bad one is clear.
fn parse_stops(ramp: &Spanned<&RampSpec>, reporter: &mut Reporter) -> Vec<Rgba> {
    if !(1..=Ramp::MAX_STOPS).contains(&ramp.value.len()) {
        let message = format!("a ramp has from 1 to {} colours", Ramp::MAX_STOPS);
        reporter.bad_spec(ramp.span, message);
        return vec![Rgba::default()];
    }
    let stops = ramp.value.iter().map(|stop| parse_stop(stop, reporter));
    stops.map(Result::unwrap_or_default).collect()
}

fn parse_stop(stop: &Field<String>, reporter: &mut Reporter) -> Result<Rgba, Reported> {
    let text = stop.spanned().ok_or(Reported)?;
    match parse_hex(&text.value) {
        Some(opaque @ [.., u8::MAX]) => Ok(opaque),
        _ => Err(report_bad_color(text, reporter)),
    }
}

/// A season's `stops`, which were chosen for the ramp `old`, for a shorter `ramp` that has replaced it. Each of its
/// stops follows the old one that is nearest in brightness, and no two follow the same.
fn fitted<T: Copy>(stops: Vec<T>, old: Option<&RampSpec>, ramp: Ramp, summer: &Palette) -> Vec<T> {
    let colors = old.into_iter().flatten();
    let old: Vec<Rgba> = colors.filter_map(|stop| parse_hex(stop.get()?)).collect();
    let count = ramp.inks().count();
    if old.len() != stops.len() || count >= stops.len() {
        return stops;
    }
    let mut fitted = Vec::new();
    let mut first = 0;
    for (done, ink) in ramp.inks().enumerate() {
        let last = stops.len() - count + done;
        let distance = |place: &usize| brightness(old[*place]).abs_diff(summer.brightness(ink));
        let place = (first..=last).min_by_key(distance).unwrap_or(last);
        fitted.push(stops[place]);
        first = place + 1;
    }
    fitted
}

/// A season's ramp has as many stops as the kit's. Only an inherited season's is stretched to fit.
fn check_stop_count(ramp: Ramp, name: &str, colors: &Spanned<&RampSpec>, reporter: &mut Reporter) {
    let stops = ramp.inks().count();
    if colors.value.len() != stops && reporter.chain.is_top(colors.span.file) {
        let message = format!(
            "`{name}` must have as many stops in a season as in the kit: {stops}, and not {}",
            colors.value.len()
        );
        reporter.bad_spec(colors.span, message);
    }
}

/// `day` is where the ramp `name` has its day colours.
fn set_night_colors(
    stops: &mut [Color],
    name: &str,
    day: Span,
    night: &Spanned<&RampSpec>,
    reporter: &mut Reporter,
) {
    let colors = parse_stops(night, reporter);
    if colors.len() != stops.len() {
        let message = format!(
            "`{name}` has {} stops by day and {} by night",
            stops.len(),
            colors.len()
        );
        let diagnostic = reporter
            .diagnostics
            .error(Code::BadSpec, night.span, message);
        diagnostic.also(day, "the day's");
    }
    for (stop, color) in stops.iter_mut().zip(colors) {
        stop.night = color;
    }
}

fn report_bad_color(text: &Spanned<String>, reporter: &mut Reporter) -> Reported {
    let message = format!("`{}` is not a colour such as \"#2d8a84\"", text.value);
    reporter.bad_spec(text.span, message)
}
