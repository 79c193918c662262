//! A kit and all the kits that it extends, seen as one. Together they are a *chain*, and each is a
//! *layer* of it.

use reader::{Field, Table};
use source::{Diagnostics, FileId, Name, Named, Span, Spanned};

use crate::load::chain::entry::{LazyEntries, LazyEntry};
use crate::load::chain::layer::{Layer, LayerFile};
use crate::load::chain::section::{Section, lenders};
use crate::spec::kit::KitSpec;
use crate::spec::palette_file::PaletteFile;

/// The greatest absolute value of a length in a spec, in pixels.
pub(crate) const MAX_LENGTH: i32 = 1024;

/// The entries of one table of a chain, each with the span of its name.
pub(crate) type Entries<'a, T, Id = usize> = Named<Spanned<&'a T>, Id>;

/// The layers of a kit. The kit that extends no other is first, and the last, or *top*, is the kit
/// in use.
pub(crate) struct Chain {
    /// Never empty.
    layers: Vec<Layer>,
    /// The tile size of each layer.
    tiles: Vec<i32>,
}

impl Chain {
    pub(super) fn new(layers: Vec<Layer>, tiles: Vec<i32>) -> Self {
        Self { layers, tiles }
    }

    pub(crate) fn name(&self) -> &Name {
        &self.layers[self.top()].folder.name
    }

    pub(crate) fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub(crate) fn has_built_in_layer(&self) -> bool {
        self.layers.iter().any(|layer| layer.folder.is_built_in)
    }

    /// The index of the layer that a spec file belongs to, which is how many kits lie under that layer.
    pub(crate) fn depth(&self, file: FileId) -> usize {
        let depth = self.layers.iter().position(|layer| layer.has_file(file));
        depth.unwrap_or(0)
    }

    pub(crate) fn is_built_in(&self, file: FileId) -> bool {
        self.layers[self.depth(file)].folder.is_built_in
    }

    /// Whether a file is part of the program, and so is known to be sound.
    pub(crate) fn is_embedded(&self, file: FileId) -> bool {
        self.files()
            .any(|own| own.id == file && own.embedded.is_some())
    }

    /// The name of a spec file, without the folder and the ending.
    pub(crate) fn stem_of(&self, file: FileId) -> Name {
        let found = self.files().find(|own| own.id == file);
        found.map(|own| own.stem.clone()).unwrap_or_default()
    }

    /// Whether a file belongs to the kit in use, and not to one that it extends.
    pub(crate) fn is_top(&self, file: FileId) -> bool {
        self.depth(file) == self.top()
    }

    /// The tile size of the kit in use.
    pub(crate) fn tile(&self) -> i32 {
        self.tiles[self.top()]
    }

    /// The tile size that a file's art was drawn for.
    pub(crate) fn tile_of(&self, file: FileId) -> i32 {
        self.tiles[self.depth(file)]
    }

    /// Scales a length that is written at `span` from the tile size of its own layer to that of the
    /// kit in use.
    pub(crate) fn scale_length(&self, pixels: i32, span: Span) -> i32 {
        pixels.clamp(-MAX_LENGTH, MAX_LENGTH) * self.tile() / self.tile_of(span.file)
    }

    /// The path from the top of the project of a file that a key names.
    pub(crate) fn path(&self, written: &Spanned<String>) -> String {
        let layer = &self.layers[self.depth(written.span.file)];
        layer.folder.path(&written.value)
    }

    /// The palette file of the kit in use: its own, or else that of the nearest layer under it.
    pub(crate) fn palette_file(&self) -> Option<&PaletteFile> {
        self.palette_file_at(self.top())
    }

    /// The palette file whose colours the art in `file` must use. Inherited art is not checked
    /// against the palette file of a later kit.
    pub(crate) fn palette_file_of(&self, file: FileId) -> Option<&PaletteFile> {
        self.palette_file_at(self.depth(file))
    }

    /// Merges one table, such as `terrain`, from every file of the chain. A later kit's entry
    /// replaces an earlier kit's entry of the same name, and keeps its position. `what` is the kind
    /// of piece, for messages.
    pub(crate) fn table<T, Id: Copy + From<usize> + Into<usize>>(
        &self,
        what: &str,
        table: impl Fn(&KitSpec) -> &Field<Table<T>>,
        diagnostics: &mut Diagnostics,
    ) -> Entries<'_, T, Id> {
        let mut merged = Entries::default();
        for layer in &self.layers {
            for (name, spec) in parsed_entries(layer, what, &table, diagnostics) {
                let replaced = merged.insert(&name.value, name.with(spec));
                check_replaced(layer, what, name, replaced.map(|old| old.span), diagnostics);
            }
        }
        merged
    }

    /// Like [`table`](Self::table), for any table of pieces but `terrain`. `key` is its name in TOML.
    pub(crate) fn lazy_table<T, Id: Copy + From<usize> + Into<usize>>(
        &self,
        key: &str,
        what: &str,
        table: impl Fn(&KitSpec) -> &Field<Table<T>>,
        diagnostics: &mut Diagnostics,
    ) -> LazyEntries<'_, T, Id> {
        let mut merged = LazyEntries::default();
        for layer in &self.layers {
            for section in &layer.waiting {
                if section.table == key
                    && let Some(name) = section.name
                {
                    merged.insert(name.value, LazyEntry::waiting(section, name.span));
                }
            }
            for (name, spec) in parsed_entries(layer, what, &table, diagnostics) {
                let replaced = merged.insert(&name.value, LazyEntry::parsed(name.with(spec)));
                check_replaced(layer, what, name, replaced.map(|old| old.span), diagnostics);
            }
        }
        merged
    }

    /// The pieces, as `table.name`, that the files which are part of the program borrow from.
    pub(crate) fn embedded_lenders(&self) -> impl Iterator<Item = &str> {
        self.files()
            .filter_map(|file| file.embedded)
            .flat_map(lenders)
    }

    /// Where those files have pieces that borrow.
    pub(crate) fn embedded_borrowers(&self) -> Vec<Span> {
        let mut borrowers = Vec::new();
        for file in self.files() {
            let sections = Section::split(file.embedded.unwrap_or_default(), file.id);
            borrowers.extend(sections.iter().filter_map(Section::span_if_borrowing));
        }
        borrowers
    }

    fn files(&self) -> impl Iterator<Item = &LayerFile> {
        self.layers.iter().flat_map(|layer| &layer.files)
    }

    fn top(&self) -> usize {
        self.layers.len() - 1
    }

    fn palette_file_at(&self, depth: usize) -> Option<&PaletteFile> {
        let mut nearest_first = self.layers[..=depth].iter().rev();
        nearest_first.find_map(|layer| layer.palette_file.as_ref())
    }
}

/// The entries of one table that a layer has parsed, without the bad ones. Their names are checked.
fn parsed_entries<'a, T>(
    layer: &'a Layer,
    what: &str,
    table: impl Fn(&KitSpec) -> &Field<Table<T>>,
    diagnostics: &mut Diagnostics,
) -> Vec<(&'a Spanned<String>, &'a T)> {
    let mut entries = Vec::new();
    for (name, entry) in layer.specs.iter().flat_map(|spec| table(spec).pairs()) {
        if let Some(entry) = entry.get() {
            source::check_name(what, name, diagnostics);
            entries.push((name, entry));
        }
    }
    entries
}

/// An entry may replace one of an earlier layer, but not one of its own.
fn check_replaced(
    layer: &Layer,
    what: &str,
    name: &Spanned<String>,
    replaced: Option<Span>,
    diagnostics: &mut Diagnostics,
) {
    if let Some(replaced) = replaced
        && layer.has_file(replaced.file)
    {
        diagnostics.duplicate(what, name, replaced);
    }
}
