//! Reading the files of one kit, without those of the kit that it extends.

use std::io;
use std::path::Path;

use rayon::prelude::*;
use reader::Field;
use source::{Code, Diagnostics, FileId, Files, Name, Source, Sources, Spanned};

use crate::load::chain::folders::KitFolder;
use crate::load::chain::section::Section;
use crate::spec::kit::KitSpec;
use crate::spec::palette_file::PaletteFile;

/// What the path of a built-in file starts with in messages.
const BUILT_IN_PREFIX: &str = "<built in>/";

/// The one table of pieces that is parsed at once, since every town needs all its letters.
const TERRAIN: &str = "terrain";

/// One of a kit's TOML files.
pub(super) struct LayerFile {
    pub(super) id: FileId,
    /// Its name, without the folder and the ending.
    pub(super) stem: Name,
    /// Its text, if that is part of the program.
    pub(super) embedded: Option<&'static str>,
}

/// One kit in a chain of kits that extend each other, or what one of them has of a season.
pub(crate) struct Layer {
    pub(super) folder: KitFolder,
    pub(super) files: Vec<LayerFile>,
    /// All that has been parsed: whole files, and sections of those that are part of the program.
    pub(super) specs: Vec<KitSpec>,
    /// The sections that have not.
    pub(super) waiting: Vec<Section>,
    pub(super) palette_file: Option<PaletteFile>,
}

impl Layer {
    pub(super) fn read(
        folder: KitFolder,
        files: &dyn Files,
        paths: &[String],
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<Self> {
        let mut layer = Self {
            folder,
            files: Vec::new(),
            specs: Vec::new(),
            waiting: Vec::new(),
            palette_file: None,
        };
        let mut parts = Vec::new();
        for path in paths {
            let embedded = if layer.folder.is_built_in {
                files.embedded(path)
            } else {
                None
            };
            let mut source = match embedded {
                Some(text) => Source::new(path, text),
                None => Source::load(files, path)?,
            };
            if layer.folder.is_built_in {
                source.path.insert_str(0, BUILT_IN_PREFIX);
            }
            let file = sources.add(source);
            let stem = Path::new(path).file_stem().unwrap_or_default();
            layer.files.push(LayerFile {
                id: file,
                stem: stem.to_string_lossy().into(),
                embedded,
            });
            let Some(text) = embedded else {
                parts.push(Part::File(file));
                continue;
            };
            for section in Section::split(text, file) {
                if section.name.is_some() && section.table != TERRAIN {
                    layer.waiting.push(section);
                } else {
                    parts.push(Part::Section(section));
                }
            }
        }
        layer.specs = read_specs(&parts, sources, diagnostics);
        if let Field::Set(path) = layer.setting("palette", |spec| &spec.palette, diagnostics) {
            layer.palette_file = layer.read_palette_file(&path, files, sources, diagnostics)?;
        }
        Ok(layer)
    }

    /// The value of a top-level key that at most one of the kit's files may give. A repeat is reported.
    pub(super) fn setting<T: Clone>(
        &self,
        name: &str,
        key: impl Fn(&KitSpec) -> &Field<T>,
        diagnostics: &mut Diagnostics,
    ) -> Field<T> {
        let mut given = self.specs.iter().filter_map(|spec| key(spec).spanned());
        let Some(first) = given.next() else {
            return Field::Unset;
        };
        for again in given {
            diagnostics.duplicate("key", &again.with(name.to_owned()), first.span);
        }
        Field::new(first.clone())
    }

    pub(super) fn has_file(&self, file: FileId) -> bool {
        self.files.iter().any(|own| own.id == file)
    }

    /// A file that is missing or wrong is reported, and the kit goes on without it.
    fn read_palette_file(
        &self,
        path: &Spanned<String>,
        files: &dyn Files,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<Option<PaletteFile>> {
        match Source::load(files, &self.folder.path(&path.value)) {
            Ok(source) => {
                let file = sources.add(source);
                Ok(PaletteFile::read(sources, file, diagnostics).ok())
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let message = format!("the kit's folder has no file `{}`", path.value);
                diagnostics.error(Code::UnknownName, path.span, message);
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}

/// What is parsed in one go.
enum Part {
    File(FileId),
    Section(Section),
}

/// Parses the parts in parallel. One that is not TOML is reported and left out.
fn read_specs(parts: &[Part], sources: &Sources, diagnostics: &mut Diagnostics) -> Vec<KitSpec> {
    let results: Vec<_> = parts
        .par_iter()
        .map(|part| {
            let mut found = Diagnostics::default();
            let spec = match part {
                Part::File(file) => reader::read(sources, *file, &mut found).map(|spec| spec.value),
                Part::Section(section) => section.read(&mut found),
            };
            (spec, found)
        })
        .collect();
    let mut specs = Vec::new();
    for (spec, found) in results {
        diagnostics.append(found);
        if let Some(spec) = spec {
            specs.push(spec);
        }
    }
    specs
}
