//! Reading the files of one kit, without those of the kit that it extends.

use std::io;

use rayon::prelude::*;
use reader::Field;
use source::{Code, Diagnostics, FileId, Source, Sources, Spanned};

use crate::load::chain::folders::KitFolder;
use crate::spec::kit::KitSpec;
use crate::spec::palette_file::PaletteFile;

/// What the path of a built-in file starts with in messages.
const BUILT_IN_PREFIX: &str = "<built in>/";

/// One kit in a chain of kits that extend each other.
pub(super) struct Layer<'a> {
    pub(super) folder: KitFolder<'a>,
    pub(super) specs: Vec<Spanned<KitSpec>>,
    pub(super) palette_file: Option<PaletteFile>,
}

impl<'a> Layer<'a> {
    pub(super) fn read(
        folder: KitFolder<'a>,
        paths: &[String],
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            let mut source = Source::load(folder.files, path)?;
            if folder.is_built_in {
                source.path.insert_str(0, BUILT_IN_PREFIX);
            }
            files.push(sources.add(source));
        }
        let mut layer = Self {
            folder,
            specs: read_specs(&files, sources, diagnostics),
            palette_file: None,
        };
        if let Field::Set(path) = layer.setting("palette", |spec| &spec.palette, diagnostics) {
            layer.palette_file = layer.read_palette_file(&path, sources, diagnostics)?;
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
        let mut given = self
            .specs
            .iter()
            .filter_map(|spec| key(&spec.value).spanned());
        let Some(first) = given.next() else {
            return Field::Unset;
        };
        for again in given {
            diagnostics.duplicate("key", &again.with(name.to_owned()), first.span);
        }
        Field::new(first.clone())
    }

    pub(super) fn has_file(&self, file: FileId) -> bool {
        self.specs.iter().any(|spec| spec.span.file == file)
    }

    /// A file that is missing or wrong is reported, and the kit goes on without it.
    fn read_palette_file(
        &self,
        path: &Spanned<String>,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<Option<PaletteFile>> {
        match Source::load(self.folder.files, &self.folder.path(&path.value)) {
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

/// Parses the files in parallel. One that is not TOML is reported and left out.
fn read_specs(
    files: &[FileId],
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> Vec<Spanned<KitSpec>> {
    let results: Vec<_> = files
        .par_iter()
        .map(|file| {
            let mut found = Diagnostics::default();
            let spec = reader::read(sources, *file, &mut found);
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
