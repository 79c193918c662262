//! The identity of everything that is placed on a map: the entry of the spec that made it.

use std::fmt;

use source::{FileId, limit};

use crate::shape::Shape;

/// A key at the top of a map's spec that puts something on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Areas,
    Arrival,
    Border,
    Buildings,
    Entities,
    Plan,
    Props,
    Scatter,
    Spots,
    Warps,
    Zones,
    /// Not a key: the map was imported, and its entries are numbered as they were read.
    Imported,
}

impl Section {
    fn key(self) -> &'static str {
        match self {
            Self::Areas => "areas",
            Self::Arrival => "arrival",
            Self::Border => "border",
            Self::Buildings => "buildings",
            Self::Entities => "entities",
            Self::Plan => "plan",
            Self::Props => "props",
            Self::Scatter => "scatter",
            Self::Spots => "spots",
            Self::Warps => "warps",
            Self::Zones => "zones",
            Self::Imported => "imported",
        }
    }
}

/// The part of an item that says where its objects stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EntryPart {
    /// One of the cells under `at`, each of which can be moved by itself.
    Cell(u32),
    /// One of a building's `doors`.
    Door(u32),
    Rect,
    Ring,
    Ellipse,
    Line,
}

/// The nested `groups` of the spec that hold an entry, outermost first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GroupPath(
    /// Each group's index plus one. Zeros fill the rest.
    [u16; limit::GROUP_DEPTH],
);

impl GroupPath {
    /// The path of the child group at `index`. `None` if the nesting is too deep or the index too large.
    pub fn child(mut self, index: usize) -> Option<Self> {
        let free = self.0.iter_mut().find(|number| **number == 0)?;
        *free = u16::try_from(index + 1).ok()?;
        Some(self)
    }
}

/// A file and a TOML path in it, such as `props[3].at[1]` or `groups[1].zones[0]`.
///
/// It stays the same when other text in the file moves, which a span does not. All that one entry
/// places shares its id: a building with its wings, door and spot, or every post of a fence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntryId {
    /// The file that holds the entry. For an interior that may be the file of a parent that it inherits
    /// from.
    pub file: FileId,
    pub group: GroupPath,
    pub section: Section,
    /// Which item of the section: of a list, of the table `spots`, or of a plan's letters in reading
    /// order. `None` if the section is one value.
    pub index: Option<u32>,
    /// `None` for the item as a whole.
    pub part: Option<EntryPart>,
}

impl EntryId {
    /// A section that is one value, such as `border`.
    pub fn whole(file: FileId, section: Section) -> Self {
        Self {
            file,
            group: GroupPath::default(),
            section,
            index: None,
            part: None,
        }
    }

    /// One item of a section, such as `buildings[2]`.
    pub fn item(file: FileId, section: Section, index: usize) -> Self {
        Self {
            index: Some(index as u32),
            ..Self::whole(file, section)
        }
    }

    /// The id of one cell in this item's `at` list.
    pub fn cell(self, cell_index: usize) -> Self {
        Self {
            part: Some(EntryPart::Cell(cell_index as u32)),
            ..self
        }
    }

    /// The id of one door in this building's `doors` list.
    pub fn door(self, door_index: usize) -> Self {
        Self {
            part: Some(EntryPart::Door(door_index as u32)),
            ..self
        }
    }

    /// The id of the key of this item that gives `shape`, such as `props[3].rect`.
    pub fn shape(self, shape: &Shape) -> Self {
        let part = match shape {
            Shape::Rect(_) => EntryPart::Rect,
            Shape::Ring(_) => EntryPart::Ring,
            Shape::Ellipse(_) => EntryPart::Ellipse,
            Shape::Line(_) => EntryPart::Line,
        };
        Self {
            part: Some(part),
            ..self
        }
    }
}

/// The TOML path, without the file.
impl fmt::Display for EntryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for number in self.group.0.iter().take_while(|number| **number > 0) {
            write!(f, "groups[{}].", number - 1)?;
        }
        f.write_str(self.section.key())?;
        if let Some(index) = self.index {
            write!(f, "[{index}]")?;
        }
        match self.part {
            None => Ok(()),
            Some(EntryPart::Cell(index)) => write!(f, ".at[{index}]"),
            Some(EntryPart::Door(index)) => write!(f, ".doors[{index}]"),
            Some(EntryPart::Rect) => f.write_str(".rect"),
            Some(EntryPart::Ring) => f.write_str(".ring"),
            Some(EntryPart::Ellipse) => f.write_str(".ellipse"),
            Some(EntryPart::Line) => f.write_str(".line"),
        }
    }
}
