//! JSON with one row, object or warp to a line, so that diffs read well.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::{CompactFormatter, Formatter};

const INDENT: &[u8] = b"  ";

/// How a list or an object is spread over lines.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    OneLine,
    /// Each item is on one line.
    ItemPerLine,
    /// Each line has this many items.
    Rows(usize),
    /// An object with each field on a new line. The field's name decides the layout of its value.
    Record,
    /// A list of records.
    Records,
}

/// Writes a value as a [`Layout::Record`]. `layout_of` maps the name of a field, in any record, to the
/// layout of that field's value.
pub(crate) fn to_json(
    value: &impl Serialize,
    layout_of: impl Fn(&str) -> Layout,
) -> serde_json::Result<Vec<u8>> {
    let formatter = LineFormatter {
        layout_of,
        open: Vec::new(),
        one_line_depth: 0,
        next_layout: Layout::Record,
        field_name: None,
    };
    let mut json = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut json, formatter))?;
    json.push(b'\n');
    Ok(json)
}

/// A list or an object of several lines that is being written.
struct Container {
    layout: Layout,
    item_count: usize,
}

struct LineFormatter<F> {
    layout_of: F,
    /// The multi-line lists and objects that have been opened and not yet closed. The innermost is
    /// last.
    open: Vec<Container>,
    /// How many lists and objects are open within the current line.
    one_line_depth: usize,
    /// The layout of the value that comes next.
    next_layout: Layout,
    /// Collects the name of a record's field while that name is being written.
    field_name: Option<String>,
}

impl<F: Fn(&str) -> Layout> LineFormatter<F> {
    fn begin<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        if self.one_line_depth > 0 || self.next_layout == Layout::OneLine {
            self.one_line_depth += 1;
        } else {
            self.open.push(Container {
                layout: self.next_layout,
                item_count: 0,
            });
        }
        out.write_all(bracket)
    }

    fn end<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        if self.one_line_depth > 0 {
            self.one_line_depth -= 1;
        } else if self.open.pop().is_some_and(|closed| closed.item_count > 0) {
            self.new_line(out)?;
        }
        out.write_all(bracket)
    }

    /// It runs for every number of a map, so the usual case is kept small enough to inline.
    #[inline(always)]
    fn begin_item<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        if !is_first {
            out.write_all(b",")?;
        }
        if self.one_line_depth > 0 {
            return Ok(());
        }
        self.place_item(out)
    }

    /// Starts an item of a list or an object of several lines, on a new line if its layout says so.
    fn place_item<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        let container = self.open.last_mut().expect("an item is inside something");
        let index = container.item_count;
        container.item_count += 1;
        self.next_layout = Layout::OneLine;
        match container.layout {
            Layout::Rows(width) if !index.is_multiple_of(width) => return Ok(()),
            Layout::Record => self.field_name = Some(String::new()),
            Layout::Records => self.next_layout = Layout::Record,
            _ => {}
        }
        self.new_line(out)
    }

    fn new_line<W: Write + ?Sized>(&self, out: &mut W) -> io::Result<()> {
        out.write_all(b"\n")?;
        for _ in &self.open {
            out.write_all(INDENT)?;
        }
        Ok(())
    }
}

impl<F: Fn(&str) -> Layout> Formatter for LineFormatter<F> {
    /// A cell's flips are one digit, which takes far less time to write as one byte.
    #[inline]
    fn write_u8<W: Write + ?Sized>(&mut self, out: &mut W, number: u8) -> io::Result<()> {
        if number < 10 {
            out.write_all(&[b'0' + number])
        } else {
            CompactFormatter.write_u8(out, number)
        }
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.begin_item(out, is_first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.begin_item(out, is_first)
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if let Some(name) = &mut self.field_name {
            name.push_str(text);
        }
        out.write_all(text.as_bytes())
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.one_line_depth > 0 {
            return out.write_all(b":");
        }
        if let Some(name) = self.field_name.take() {
            self.next_layout = (self.layout_of)(&name);
        }
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b"}")
    }
}
