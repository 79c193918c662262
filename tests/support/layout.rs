//! Laying a town out in this process, with the built-in kit.

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::{fs, io};

use composer::{LayoutContext, Styles};
use kit::Kit;
use runtime::FlagStart;
use source::{Diagnostics, Files, Source, Sources, Span, Spanned};
use town::Town;
use world::{Key, KeyOrigin, Story};

/// The repository, read as a project whose only kit is `village`.
struct Repository;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

impl Files for Repository {
    fn list(&self, _folder: &str) -> io::Result<Vec<String>> {
        let mut paths = Vec::new();
        for file in fs::read_dir(Path::new(ROOT).join("kits/village"))? {
            paths.push(format!("kits/village/{}", file?.file_name().display()));
        }
        paths.sort();
        Ok(paths)
    }

    fn read(&self, path: &str, _most: u64) -> io::Result<Option<Vec<u8>>> {
        fs::read(Path::new(ROOT).join(path)).map(Some)
    }
}

pub(crate) static VILLAGE: LazyLock<Arc<Kit>> = LazyLock::new(|| {
    let name = Spanned::new("village".to_owned(), Span::default());
    let loaded = kit::load(
        &name,
        &Repository,
        &Repository,
        &mut Sources::default(),
        &mut Diagnostics::default(),
    );
    Arc::new(loaded.unwrap().unwrap())
});

/// A story that only declares names.
pub(crate) fn story(flags: impl IntoIterator<Item = impl AsRef<str>>, keys: &[&str]) -> Story {
    let key = Key {
        origin: KeyOrigin::Given,
        is_spent: false,
        opens: Vec::new(),
        span: Span::default(),
    };
    Story {
        flags: flags
            .into_iter()
            .map(|flag| (flag, FlagStart::Value(false)))
            .collect(),
        keys: keys.iter().map(|name| (name, key.clone())).collect(),
        ..Story::default()
    }
}

/// The town, if it could be laid out at all, and what was said of it.
pub(crate) fn try_town(text: &str, story: &Story) -> (Option<Town>, Diagnostics) {
    let mut sources = Sources::default();
    let mut diagnostics = Diagnostics::default();
    let file = sources.add(Source::new("town", text.to_owned()));
    let spec = reader::read(&sources, file, &mut diagnostics).unwrap();
    let context = LayoutContext {
        story,
        catalog: &VILLAGE.catalog,
        styles: &Styles::default(),
    };
    let town = town::lay_out(&"town".into(), &spec, &[], context, &mut diagnostics);
    (town.ok(), diagnostics)
}

/// A town that has no error.
#[track_caller]
pub(crate) fn sound_town(text: &str, story: &Story) -> Town {
    let (town, diagnostics) = try_town(text, story);
    assert!(!diagnostics.has_errors(), "{diagnostics:?}");
    town.unwrap()
}
