//! The folders under `kits/`, in the project and among the built-in files.

use std::io;

use source::{Files, Name, Named, fold};

/// The folder of a kit that holds its seasons, each as one file or as a folder of files.
const SEASONS: &str = "seasons";

/// The folder of one kit.
#[derive(Clone)]
pub(crate) struct KitFolder {
    pub(crate) name: Name,
    pub(crate) is_built_in: bool,
    /// The TOML files of each of its seasons.
    pub(crate) seasons: Named<Vec<String>>,
}

impl KitFolder {
    /// The path from the top of the project of a file that a spec names.
    pub(crate) fn path(&self, written: &str) -> String {
        format!("kits/{}/{}", self.name, source::typed_path(written))
    }
}

/// The kits that can be named.
pub(crate) struct KitFolders<'a> {
    project: Root<'a>,
    built_in: Root<'a>,
}

/// One `kits/` folder.
struct Root<'a> {
    files: &'a dyn Files,
    is_built_in: bool,
    /// Empty once the kit has been taken.
    specs: Named<KitPaths>,
}

/// The TOML files of one kit.
#[derive(Default)]
struct KitPaths {
    /// `kit.toml` is first.
    own: Vec<String>,
    seasons: Named<Vec<String>>,
}

impl<'a> KitFolders<'a> {
    pub(crate) fn list(project: &'a dyn Files, built_in: &'a dyn Files) -> io::Result<Self> {
        Ok(Self {
            project: Root {
                files: project,
                is_built_in: false,
                specs: list_specs(project)?,
            },
            built_in: Root {
                files: built_in,
                is_built_in: true,
                specs: list_specs(built_in)?,
            },
        })
    }

    /// A kit's folder and the paths of its TOML files. Each folder is handed out once, so a
    /// project's kit that extends its own name gets the built-in kit of that name.
    pub(crate) fn take(&mut self, name: &str) -> Option<(KitFolder, Vec<String>)> {
        // A folder that has only seasons is no kit, but it can add them to the built-in kit of its name.
        let is_kit = |(_, paths): &(KitFolder, Vec<String>)| {
            !paths.is_empty() || self.built_in.specs.contains(name)
        };
        let own = self.project.take(name).filter(is_kit);
        own.or_else(|| self.built_in.take(name))
    }

    /// The files among which a folder lies.
    pub(crate) fn files_of(&self, folder: &KitFolder) -> &'a dyn Files {
        if folder.is_built_in {
            self.built_in.files
        } else {
            self.project.files
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.project
            .specs
            .names()
            .chain(self.built_in.specs.names())
    }

    pub(crate) fn first_in_project(&self) -> Option<&str> {
        self.project.specs.names().next()
    }
}

impl Root<'_> {
    fn take(&mut self, name: &str) -> Option<(KitFolder, Vec<String>)> {
        let index = self.specs.position(name)?;
        let paths = std::mem::take(&mut self.specs[index]);
        if paths.own.is_empty() && paths.seasons.is_empty() {
            return None;
        }
        let folder = KitFolder {
            name: self.specs.name(index).clone(),
            is_built_in: self.is_built_in,
            seasons: paths.seasons,
        };
        Some((folder, paths.own))
    }
}

fn list_specs(files: &dyn Files) -> io::Result<Named<KitPaths>> {
    let mut kits = Named::<KitPaths>::default();
    for path in files.list("kits")? {
        let Some((stem, ending)) = path.rsplit_once('.') else {
            continue;
        };
        if fold(ending) != "toml" {
            continue;
        }
        let parts: Vec<&str> = stem.split('/').collect();
        match parts[1..] {
            [kit, file] if fold(file) == "kit" => {
                kits.get_or_default(kit).own.insert(0, path.clone())
            }
            [kit, _] => kits.get_or_default(kit).own.push(path.clone()),
            [kit, folder, season, ..] if fold(folder) == SEASONS => {
                let seasons = &mut kits.get_or_default(kit).seasons;
                seasons.get_or_default(season).push(path.clone());
            }
            _ => {}
        }
    }
    Ok(kits)
}
