//! Loads the tilesets and templates that maps refer to. Each file is read once.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Files, Source, Sources};

use super::list::{NumberedTileset, TilesetList};
use super::tileset::Tileset;
use crate::paths::beside;
use crate::tiled::parse::{Element, ParseResult, parse};
use crate::tiled::rules::Rules;

/// A Tiled template: a file with one object that objects in maps inherit from.
pub(crate) struct Template {
    pub object: Element,
    /// The tilesets in which the object's `gid` (global tile id) is looked up, instead of the map's.
    pub tilesets: TilesetList,
}

/// Why a tileset or a template cannot be used. The error has no span, since it is reported at each element
/// that refers to the file.
#[derive(Clone)]
struct LoadError {
    code: Code,
    message: String,
}

type Loaded<T> = Result<Arc<T>, LoadError>;

/// What was loaded from each path. A thread waits only for the file that it needs itself.
struct ByPath<T>(Mutex<FxHashMap<String, Arc<OnceLock<Loaded<T>>>>>);

impl<T> ByPath<T> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    /// The file at `path`, for which `load` runs only the first time. An error points at `referrer`, the
    /// element that refers to the file.
    fn get_or_load(
        &self,
        path: &str,
        referrer: &Element,
        load: impl FnOnce() -> Loaded<T>,
    ) -> ParseResult<Arc<T>> {
        let slot = {
            let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            slots.entry(path.to_owned()).or_default().clone()
        };
        let loaded = slot.get_or_init(load).clone();
        loaded.map_err(|error| referrer.error(error.message).with_code(error.code))
    }
}

/// The tilesets and templates of all the maps.
pub(crate) struct FileCache<'a> {
    files: &'a dyn Files,
    rules: &'a Rules,
    tilesets: ByPath<Tileset>,
    templates: ByPath<Template>,
}

impl<'a> FileCache<'a> {
    pub(crate) fn new(files: &'a dyn Files, rules: &'a Rules) -> Self {
        Self {
            files,
            rules,
            tilesets: ByPath::new(),
            templates: ByPath::new(),
        }
    }

    /// The tilesets of `owner`, which is the map or the template in the file at `path`.
    pub(crate) fn tilesets_of(&self, owner: &Element, path: &str) -> ParseResult<TilesetList> {
        let mut tilesets = Vec::new();
        for element in owner.children_tagged("tileset") {
            let tileset = match element.attribute("source") {
                Some(written) if !is_built_into_tiled(written) => {
                    self.tileset(&beside(path, written), element)?
                }
                _ => Arc::new(Tileset::new(element, self.rules)?),
            };
            let first_gid = element.required_number("firstgid")?;
            tilesets.push(NumberedTileset { first_gid, tileset });
        }
        Ok(TilesetList::new(tilesets))
    }

    fn tileset(&self, path: &str, referrer: &Element) -> ParseResult<Arc<Tileset>> {
        let convert = |top| Tileset::new(&top, self.rules);
        self.tilesets.get_or_load(path, referrer, || {
            load(self.files, path, "tileset", convert)
        })
    }

    /// The template at `path`, to which the object `referrer` refers.
    pub(crate) fn template(&self, path: &str, referrer: &Element) -> ParseResult<Arc<Template>> {
        let convert = |top| self.convert_template(top, path);
        self.templates.get_or_load(path, referrer, || {
            load(self.files, path, "template", convert)
        })
    }

    fn convert_template(&self, mut top: Element, path: &str) -> ParseResult<Template> {
        let tilesets = self.tilesets_of(&top, path)?;
        let Some(index) = top.children.iter().position(|child| child.tag == "object") else {
            return Err(top.error("this template has no object"));
        };
        let object = top.children.swap_remove(index);
        Ok(Template { object, tilesets })
    }
}

/// Whether a path names a resource inside Tiled, as its tileset for automapping rules does, and so no file.
fn is_built_into_tiled(path: &str) -> bool {
    path.starts_with(":/") || path.starts_with("qrc:")
}

/// Reads the file at `path`, whose top element should be a `tag`, and converts that element.
fn load<T>(
    files: &dyn Files,
    path: &str,
    tag: &str,
    convert: impl FnOnce(Element) -> ParseResult<T>,
) -> Loaded<T> {
    let source = Source::load(files, path).map_err(|error| LoadError {
        code: Code::UnknownName,
        message: error.to_string(),
    })?;
    let mut sources = Sources::default();
    let file = sources.add(source);
    let error_at = |byte: u32, code: Code, message: &str| {
        let (line, _) = sources[file].place(byte);
        let message = format!("{path}, line {line}: {message}");
        LoadError { code, message }
    };

    let mut diagnostics = Diagnostics::default();
    let Some(text) = sources.text(file, &mut diagnostics) else {
        let error = &diagnostics.as_slice()[0];
        return Err(error_at(error.span.start, error.code, &error.message));
    };
    let top = parse(text);
    if top.as_ref().is_ok_and(|top| top.tag != tag) {
        return Err(LoadError {
            code: Code::BadSpec,
            message: format!("{path} is not a {tag}"),
        });
    }
    top.and_then(convert)
        .map(Arc::new)
        .map_err(|error| error_at(error.bytes.start as u32, error.code, &error.message))
}
