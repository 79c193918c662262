//! The folders under `kits/`, in the project and among the built-in files.

use std::io;

use source::{Files, Name, Named, fold};

/// The folder of one kit.
pub(crate) struct KitFolder {
    pub(crate) name: Name,
    pub(crate) is_built_in: bool,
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
    /// The TOML files of each kit, `kit.toml` first. Empty once the kit has been taken.
    specs: Named<Vec<String>>,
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
        self.project.take(name).or_else(|| self.built_in.take(name))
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
        if paths.is_empty() {
            return None;
        }
        let folder = KitFolder {
            name: self.specs.name(index).clone(),
            is_built_in: self.is_built_in,
        };
        Some((folder, paths))
    }
}

fn list_specs(files: &dyn Files) -> io::Result<Named<Vec<String>>> {
    let mut kits = Named::<Vec<String>>::default();
    for path in files.list("kits")? {
        let parts: Vec<&str> = path.split('/').collect();
        let [_, kit, file] = parts[..] else {
            continue;
        };
        let file = fold(file);
        if !file.ends_with(".toml") {
            continue;
        }
        match kits.position(kit) {
            Some(index) if file == "kit.toml" => kits[index].insert(0, path),
            Some(index) => kits[index].push(path),
            None => {
                kits.insert(kit, vec![path.clone()]);
            }
        }
    }
    Ok(kits)
}
