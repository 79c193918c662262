//! Loading the kits and the seasons that `forge.toml` and the maps name.

use std::io;
use std::sync::Arc;

use kit::Kit;
use source::{Code, Diagnostics, Files, Named, Reported, Sources, Spanned};

use super::kits::Kits;
use crate::files::built_in::BuiltInKits;

/// Adds to a project's kits. Each kit and each season is loaded, and has its messages, only once.
pub(crate) struct KitLoader<'a> {
    pub kits: &'a mut Kits<Arc<Kit>>,
    files: &'a dyn Files,
    sources: &'a mut Sources,
    /// The kits that have errors, and as `KIT/SEASON` the seasons that do.
    failed: Named<()>,
}

/// Loads one kit in no season.
pub(super) fn load_kit(
    name: &Spanned<String>,
    files: &dyn Files,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> io::Result<Result<Arc<Kit>, Reported>> {
    let kit = kit::load(name, files, &BuiltInKits, sources, diagnostics)?;
    Ok(kit.map(Arc::new))
}

impl<'a> KitLoader<'a> {
    pub(crate) fn new(
        kits: &'a mut Kits<Arc<Kit>>,
        files: &'a dyn Files,
        sources: &'a mut Sources,
    ) -> Self {
        Self {
            kits,
            files,
            sources,
            failed: Named::new(),
        }
    }

    /// The kit that a map names.
    pub(crate) fn kit(
        &mut self,
        name: &Spanned<String>,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<Result<Arc<Kit>, Reported>> {
        if let Some(kit) = self.kits.get(&name.value) {
            return Ok(Ok(kit.clone()));
        }
        if self.failed.contains(&name.value) {
            return Ok(Err(Reported));
        }
        let Ok(kit) = load_kit(name, self.files, self.sources, diagnostics)? else {
            self.failed.insert(&name.value, ());
            return Ok(Err(Reported));
        };
        self.kits.add(&name.value, kit.clone());
        self.own_seasons(&kit, name, diagnostics)?;
        Ok(Ok(kit))
    }

    /// Loads the seasons that the project has files for, since each may have a message. `named_at` is where
    /// the kit is named.
    pub(crate) fn own_seasons(
        &mut self,
        kit: &Arc<Kit>,
        named_at: &Spanned<String>,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<()> {
        let mut names = Vec::new();
        for (name, has_own_files) in kit.seasons().iter() {
            if *has_own_files {
                names.push(named_at.with(name.to_string()));
            }
        }
        self.seasons(kit, &names, diagnostics)
    }

    /// Loads a kit that has been added in each of some seasons.
    pub(crate) fn seasons(
        &mut self,
        kit: &Arc<Kit>,
        names: &[Spanned<String>],
        diagnostics: &mut Diagnostics,
    ) -> io::Result<()> {
        let kit_name = &kit.catalog.name;
        let key = |season: &str| format!("{kit_name}/{}", season.trim());
        let mut wanted = Vec::new();
        for name in names {
            if self.kits.get_season(kit_name, &name.value).is_none()
                && !self.failed.contains(&key(&name.value))
                && has_season(kit, name, diagnostics)
            {
                wanted.push(name.clone());
            }
        }
        let loaded = kit::load_seasons(
            kit,
            &wanted,
            self.files,
            &BuiltInKits,
            self.sources,
            diagnostics,
        )?;
        for (name, season) in wanted.iter().zip(loaded) {
            match season {
                Ok(season) => self
                    .kits
                    .add_season(kit_name, &name.value, Arc::new(season)),
                Err(Reported) => {
                    self.failed.insert(&key(&name.value), ());
                }
            }
        }
        Ok(())
    }

    /// Loads the season that a command asks for. It fails if the kit has no such season.
    pub(crate) fn asked_season(
        &mut self,
        kit: &Arc<Kit>,
        name: &Spanned<String>,
        diagnostics: &mut Diagnostics,
    ) -> anyhow::Result<()> {
        check_asked_season(kit, &name.value)?;
        Ok(self.seasons(kit, std::slice::from_ref(name), diagnostics)?)
    }
}

/// Fails if the kit lacks the season that a command asks for.
pub(crate) fn check_asked_season(kit: &Kit, name: &str) -> anyhow::Result<()> {
    kit.seasons()
        .look_up(name, "season")
        .map_err(anyhow::Error::msg)?;
    Ok(())
}

fn has_season(kit: &Kit, name: &Spanned<String>, diagnostics: &mut Diagnostics) -> bool {
    let seasons = kit.seasons();
    if seasons.contains(&name.value) {
        return true;
    }
    let (kit_name, season) = (&kit.catalog.name, name.value.trim());
    let message = format!("the kit `{kit_name}` has no season named `{season}`");
    diagnostics
        .error(Code::UnknownName, name.span, message)
        .note(format!(
            "it would be the file kits/{kit_name}/seasons/{season}.toml, which may be empty"
        ))
        .suggest(season, seasons.names());
    false
}
