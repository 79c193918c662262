//! The tilesets and templates that maps refer to. Each file is read once.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use relative_path::RelativePath;
use rustc_hash::FxHashMap;
use world::{Code, Faults, Files, Source, Sources};

use crate::element::{Element, Flaw, Result};

/// A path as written in the file `from`, as a path in the project.
pub(crate) fn beside(from: &str, written: &str) -> String {
    let written = world::typed_path(written);
    if std::path::Path::new(&written).is_absolute() {
        return written;
    }
    let folder = RelativePath::new(from).parent().unwrap_or(RelativePath::new(""));
    let root = if from.starts_with('/') { "/" } else { "" };
    format!("{root}{}", folder.join_normalized(written))
}

type Opened = std::result::Result<Arc<Element>, (Code, String)>;

pub(crate) struct Library<'a> {
    files: &'a dyn Files,
    opened: Mutex<FxHashMap<String, Arc<OnceLock<Opened>>>>,
}

impl<'a> Library<'a> {
    pub(crate) fn new(files: &'a dyn Files) -> Self {
        Self { files, opened: Mutex::default() }
    }

    /// The file at `path`, whose top should be a `tag`. What is wrong with it is blamed on its `user`.
    pub(crate) fn open(&self, path: &str, tag: &str, user: &Element) -> Result<Arc<Element>> {
        let slot =
            self.opened.lock().unwrap_or_else(PoisonError::into_inner).entry(path.to_owned()).or_default().clone();
        let top =
            slot.get_or_init(|| self.read(path)).clone().map_err(|(code, why)| Flaw { code, ..user.flaw(why) })?;
        if top.tag == tag { Ok(top) } else { Err(user.flaw(format!("{path} is not a {tag}"))) }
    }

    fn read(&self, path: &str) -> Opened {
        let (mut sources, mut faults) = (Sources::default(), Faults::default());
        let file = sources.add(Source::load(self.files, path).map_err(|error| (Code::UnknownName, error.to_string()))?);
        let text = sources.text(file, &mut faults).unwrap_or_default();
        let flaw = faults
            .0
            .pop()
            .map(|fault| Flaw { code: fault.code, ..Flaw::new(fault.span.start as usize..0, fault.message) });
        let placed = |flaw: Flaw| {
            (flaw.code, format!("{path}, line {}: {}", sources[file].place(flaw.bytes.start as u32).0, flaw.why))
        };
        flaw.map_or_else(|| Element::parse(text), Err).map(Arc::new).map_err(placed)
    }
}
