//! Writing lines to stdout and stderr.

use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use townforge::inert;

use super::progress;

/// Prints each of `texts` on a line of its own.
pub(super) fn print_lines(
    stream: impl Write,
    texts: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    progress::stop();
    match write_lines(BufWriter::new(stream), texts) {
        // A reader that has gone away, as `head` does, changes nothing about the result.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn write_lines(mut stream: impl Write, texts: impl IntoIterator<Item = String>) -> io::Result<()> {
    for text in texts {
        writeln!(stream, "{text}")?;
    }
    stream.flush()
}

/// Prints coloured texts on stderr. `inert` escapes whatever a CI runner would take for a command.
pub(super) fn print_styled(texts: impl IntoIterator<Item = String>) -> io::Result<()> {
    let has_colors = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let safe_texts = texts.into_iter().map(|text| {
        if has_colors {
            inert(&text)
        } else {
            // Colours are stripped first, since a colour code may split a sequence that `inert` has to
            // escape.
            inert(&strip_str(&text).to_string())
        }
    });
    print_lines(anstream::stderr(), safe_texts)
}
