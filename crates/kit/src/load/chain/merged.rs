//! A kit and all the kits that it extends, seen as one. Together they are a *chain*, and each is a
//! *layer* of it.

use std::fmt;
use std::sync::Arc;

use reader::{Field, Table};
use source::{Code, Diagnostics, FileId, Name, Named, Span, Spanned};

use crate::load::chain::entry::{Entry, LazyEntries, LazyEntry, PieceSpec};
use crate::load::chain::layer::{Layer, LayerFile};
use crate::load::chain::section::{Section, lenders};
use crate::spec::kit::{KitSpec, RampSpec};
use crate::spec::palette_file::PaletteFile;
use crate::spec::seasonal::Refused;

/// The greatest absolute value of a length in a spec, in pixels.
pub(crate) const MAX_LENGTH: i32 = 1024;

/// The entries of one table of a chain, each with the span of its name.
pub(crate) type Entries<'a, T, Id = usize> = Named<Spanned<&'a T>, Id>;

/// The layers of a kit. The kit that extends no other is first, and the last, or *top*, is the kit
/// in use.
#[derive(Clone)]
pub(crate) struct Chain {
    /// Never empty.
    layers: Vec<Arc<Layer>>,
    /// The tile size of each layer.
    tiles: Vec<i32>,
    /// The season that the chain is in, if any. Later layers of it lie over earlier ones.
    season: Vec<SeasonLayer>,
    /// Whether the season's rules change its pieces. They do not if it is only to be written out.
    applies_rules: bool,
}

/// The files that one kit has for a season.
#[derive(Clone)]
pub(super) struct SeasonLayer {
    /// That of the kit.
    pub(super) depth: usize,
    pub(super) layer: Arc<Layer>,
}

impl fmt::Debug for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Chain").field(self.name()).finish()
    }
}

impl Chain {
    pub(super) fn new(layers: Vec<Layer>, tiles: Vec<i32>) -> Self {
        Self {
            layers: layers.into_iter().map(Arc::new).collect(),
            tiles,
            season: Vec::new(),
            applies_rules: true,
        }
    }

    pub(super) fn in_season(&self, season: Vec<SeasonLayer>) -> Self {
        Self {
            season,
            ..self.clone()
        }
    }

    pub(crate) fn without_rules(self) -> Self {
        Self {
            applies_rules: false,
            ..self
        }
    }

    pub(crate) fn applies_rules(&self) -> bool {
        self.applies_rules
    }

    pub(super) fn kit_layers(&self) -> std::slice::Iter<'_, Arc<Layer>> {
        self.layers.iter()
    }

    /// The seasons that any layer has, each with whether the project has files of it.
    pub(crate) fn season_names(&self) -> Named<bool> {
        let mut names = Named::new();
        for layer in &self.layers {
            for name in layer.folder.seasons.names() {
                names.insert(name, !layer.folder.is_built_in);
            }
        }
        names
    }

    /// Whether the chain is in a season of which the project has files.
    pub(crate) fn has_own_season(&self) -> bool {
        self.season
            .iter()
            .any(|part| !part.layer.folder.is_built_in)
    }

    /// Whether a file is one of a season's.
    pub(crate) fn is_season(&self, file: FileId) -> bool {
        self.season.iter().any(|part| part.layer.has_file(file))
    }

    /// A table of rules, such as `snow`, from each layer of the season that has it, the last first.
    pub(crate) fn season_rule<T>(
        &self,
        name: &str,
        table: impl Fn(&KitSpec) -> &Field<T>,
        diagnostics: &mut Diagnostics,
    ) -> Vec<&Spanned<T>> {
        let mut tables = Vec::new();
        for part in self.season.iter().rev() {
            let specs = part.layer.specs.iter();
            let mut given = specs.filter_map(|spec| table(spec).spanned());
            let Some(first) = given.next() else { continue };
            for again in given {
                diagnostics.duplicate("table", &again.with(name.to_owned()), first.span);
            }
            tables.push(first);
        }
        tables
    }

    pub(crate) fn name(&self) -> &Name {
        &self.layers[self.top()].folder.name
    }

    /// The name of the kit that extends no other.
    pub(crate) fn base_name(&self) -> &Name {
        &self.layers[0].folder.name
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
        let in_season = || self.season.iter().find(|part| part.layer.has_file(file));
        depth.or_else(|| Some(in_season()?.depth)).unwrap_or(0)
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

    /// Merges one table, such as `ramps`, from every kit of the chain. A later kit's entry replaces an earlier
    /// kit's entry of the same name, and keeps its position. `what` is the kind of entry, for messages.
    pub(crate) fn table<T>(
        &self,
        what: &str,
        table: impl Fn(&KitSpec) -> &Field<Table<T>>,
        diagnostics: &mut Diagnostics,
    ) -> Entries<'_, T> {
        merge_table(&self.layers, what, table, diagnostics)
    }

    /// Like [`table`](Self::table), from the files of the season alone.
    pub(crate) fn season_table<T>(
        &self,
        what: &str,
        table: impl Fn(&KitSpec) -> &Field<Table<T>>,
        diagnostics: &mut Diagnostics,
    ) -> Entries<'_, T> {
        let layers = self.season.iter().map(|part| &part.layer);
        merge_table(layers, what, table, diagnostics)
    }

    /// A ramp as the kit of `file` has it, before any later kit replaces it.
    pub(crate) fn ramp_known_to(&self, file: FileId, name: &str) -> Option<&RampSpec> {
        let specs = self.layers[..=self.depth(file)]
            .iter()
            .flat_map(|layer| &layer.specs);
        let ramps = specs.flat_map(|spec| spec.ramps.pairs());
        let named = ramps.filter(|(known, _)| source::fold(&known.value) == source::fold(name));
        named.last()?.1.get()
    }

    /// Whether a ramp is in the kit, or in the files that an earlier kit has for the season.
    pub(crate) fn inherits_ramp(&self, file: FileId, name: &str) -> bool {
        let earlier = self
            .season
            .iter()
            .filter(|part| part.depth < self.depth(file));
        let specs = earlier.flat_map(|part| &part.layer.specs);
        let mut ramps = specs.flat_map(|spec| spec.ramps.pairs());
        ramps.any(|(known, _)| source::fold(&known.value) == source::fold(name))
            || self.ramp_known_to(file, name).is_some()
    }

    /// Like [`table`](Self::table), for a table of pieces, which the season then changes. `key` is its name in TOML.
    pub(crate) fn pieces<T: PieceSpec, Id: Copy + From<usize> + Into<usize>>(
        &self,
        key: &str,
        what: &str,
        table: impl Fn(&KitSpec) -> &Field<Table<T>>,
        diagnostics: &mut Diagnostics,
    ) -> LazyEntries<'_, T, Id> {
        let mut merged = LazyEntries::default();
        for layer in &self.layers {
            for (name, entry) in pieces_of(layer, key, what, &table, diagnostics) {
                let replaced = merged.insert(name.value, entry);
                check_replaced(layer, what, name, replaced.map(|old| old.span), diagnostics);
            }
        }
        for SeasonLayer { depth, layer } in &self.season {
            for (name, change) in pieces_of(layer, key, what, &table, diagnostics) {
                let Some(id) = merged.position(name.value) else {
                    merged.insert(name.value, change);
                    continue;
                };
                let piece = &merged[id];
                check_replaced(layer, what, name, Some(piece.span), diagnostics);
                // The season was drawn for the piece that a later kit has replaced.
                if self.depth(piece.span.file) > *depth {
                    continue;
                }
                if !self.is_embedded(name.span.file) {
                    refuse_fixed_keys(piece, &change, diagnostics);
                }
                merged[id].change(change);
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
        let season = self.season.iter().map(|part| &part.layer);
        self.layers
            .iter()
            .chain(season)
            .flat_map(|layer| &layer.files)
    }

    fn top(&self) -> usize {
        self.layers.len() - 1
    }

    fn palette_file_at(&self, depth: usize) -> Option<&PaletteFile> {
        let mut nearest_first = self.layers[..=depth].iter().rev();
        nearest_first.find_map(|layer| layer.palette_file.as_ref())
    }
}

fn merge_table<'a, T>(
    layers: impl IntoIterator<Item = &'a Arc<Layer>>,
    what: &str,
    table: impl Fn(&KitSpec) -> &Field<Table<T>>,
    diagnostics: &mut Diagnostics,
) -> Entries<'a, T> {
    let mut merged = Entries::default();
    for layer in layers {
        for (name, spec) in parsed_entries(layer, what, &table, diagnostics) {
            let replaced = merged.insert(name.value, name.with(spec));
            check_replaced(layer, what, name, replaced.map(|old| old.span), diagnostics);
        }
    }
    merged
}

/// A layer's entries of one table of pieces, parsed or not.
fn pieces_of<'a, T>(
    layer: &'a Layer,
    key: &str,
    what: &str,
    table: impl Fn(&KitSpec) -> &Field<Table<T>>,
    diagnostics: &mut Diagnostics,
) -> Vec<(Spanned<&'a str>, LazyEntry<'a, T>)> {
    let mut pieces = Vec::new();
    for section in &layer.waiting {
        if section.table == key
            && let Some(name) = section.name
        {
            pieces.push((name, LazyEntry::waiting(section, name.span)));
        }
    }
    for (name, spec) in parsed_entries(layer, what, table, diagnostics) {
        pieces.push((name, LazyEntry::parsed(name.with(spec))));
    }
    pieces
}

fn refuse_fixed_keys<T: PieceSpec>(
    piece: &LazyEntry<T>,
    change: &LazyEntry<T>,
    diagnostics: &mut Diagnostics,
) {
    let mut refused = Refused::new();
    piece
        .spec()
        .value
        .changed_by(change.spec().value, &mut refused);
    for (key, span) in refused {
        diagnostics
            .error(
                Code::BadSpec,
                span,
                format!("a season cannot change `{key}`"),
            )
            .help("leave it out: a map is laid out once, for all its seasons");
    }
}

/// The entries of one table that a layer has parsed, without the bad ones. Their names are checked.
fn parsed_entries<'a, T>(
    layer: &'a Layer,
    what: &str,
    table: impl Fn(&KitSpec) -> &Field<Table<T>>,
    diagnostics: &mut Diagnostics,
) -> Vec<(Spanned<&'a str>, &'a T)> {
    let mut entries = Vec::new();
    for (name, entry) in layer.specs.iter().flat_map(|spec| table(spec).pairs()) {
        if let Some(entry) = entry.get() {
            source::check_name(what, name, diagnostics);
            entries.push((name.with(&*name.value), entry));
        }
    }
    entries
}

/// An entry may replace one of an earlier layer, but not one of its own.
fn check_replaced(
    layer: &Layer,
    what: &str,
    name: Spanned<&str>,
    replaced: Option<Span>,
    diagnostics: &mut Diagnostics,
) {
    if let Some(replaced) = replaced
        && layer.has_file(replaced.file)
    {
        diagnostics.duplicate(what, &name.with(name.value.to_owned()), replaced);
    }
}
