//! Errors of TOML's syntax, with their likely causes.

use source::{Code, Diagnostic, Diagnostics, FileId, Source, Span};
use toml::de::DeValue;

/// A diagnostic that starts more than this many bytes into its line is assumed not to be about the
/// line's key.
const FURTHEST_KEY: usize = 256;

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
const TYPESET_DASHES: [char; 2] = ['−', '–'];
const MERGE_MARKS: [&str; 3] = ["<<<<<<<", "=======", ">>>>>>>"];

pub(crate) fn report_syntax_errors(
    source: &Source,
    file: FileId,
    errors: &[toml::de::Error],
    diagnostics: &mut Diagnostics,
) {
    let span_of = |error: &toml::de::Error| Span::new(file, error.span().unwrap_or(0..0));
    let mut errors: Vec<&toml::de::Error> = errors.iter().collect();
    errors.sort_by_key(|error| span_of(error).start);

    // One mistake often gives the parser several errors, so errors on the same or adjacent lines count
    // as one.
    let mut previous_line = None;
    for error in errors {
        let span = span_of(error);
        let (line, _) = source.place(span.start);
        if previous_line.is_none_or(|previous| line > previous + 1) {
            let cause = likely_cause(&source.text[source.lines(span)], error.message());
            diagnostics.error(Code::BadSpec, span, error.message()).help = cause.map(str::to_owned);
        }
        previous_line = Some(line);
    }
}

/// A help text with the likely cause of a syntax error in `line`, such as text pasted from a word
/// processor or a chat, or a merge conflict.
fn likely_cause(line: &str, message: &str) -> Option<&'static str> {
    if line.contains(CURLY_QUOTES) {
        Some("this line has curly quotes; TOML needs straight ones: \"")
    } else if line.split('=').skip(1).any(starts_with_decimal_comma) {
        Some("this line has a decimal comma; TOML needs a point, as in 0.5")
    } else if line.contains(is_odd_space) {
        Some("this line has a no-break or invisible space; type a plain one in its place")
    } else if line.contains(TYPESET_DASHES) {
        Some("this line has a typeset minus or dash; TOML needs a plain one: -")
    } else if line.contains('\\') && (message.contains("escape") || message.contains("unicode")) {
        Some(
            "in double quotes a backslash starts an escape; write a path with `/`, or in single quotes",
        )
    } else if line.trim_end().contains('\r') {
        Some("this file has old Mac line ends; save it with LF or CRLF")
    } else if line.starts_with("```") {
        Some("this is a Markdown fence; remove it, and the one that goes with it")
    } else if MERGE_MARKS.iter().any(|mark| line.starts_with(mark)) {
        Some("this is left from a merge")
    } else {
        None
    }
}

/// Whether a value starts like `0,5`.
fn starts_with_decimal_comma(value: &str) -> bool {
    let number = value.trim_start().trim_start_matches('-');
    let Some((whole, fraction)) = number.split_once(',') else {
        return false;
    };
    !whole.is_empty()
        && whole.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.starts_with(|letter: char| letter.is_ascii_digit())
}

fn is_odd_space(letter: char) -> bool {
    let is_zero_width = matches!(letter, '\u{200b}' | '\u{feff}');
    is_zero_width || (letter.is_whitespace() && !letter.is_ascii())
}

/// A top-level key that is added at the end of a file becomes part of the last `[table]`. If a
/// diagnostic is about such a key, this adds help that says so. `top` is the file's top-level table,
/// and `top_keys` are the keys that are allowed in `top`.
pub(crate) fn help_with_stray_key(
    diagnostic: &mut Diagnostic,
    source: &Source,
    top: &DeValue,
    top_keys: &[&str],
) {
    let start = diagnostic.span.start as usize;
    let line = source.lines(diagnostic.span);
    // A long line must not be searched once for each of its errors.
    if start - line.start > FURTHEST_KEY {
        return;
    }
    let Some((key, value)) = source.text[line.clone()].split_once('=') else {
        return;
    };
    let key = key.trim();
    let value_start = line.end - value.trim_start().len();
    let is_at_top = top
        .get(key)
        .is_some_and(|own| line.contains(&own.span().start));
    if start <= value_start && !is_at_top && top_keys.contains(&key) {
        diagnostic.help(format!(
            "this is inside the `[table]` above it; if `{key}` is for the whole file, move it above \
             the first table"
        ));
    }
}
