//! A project in a temporary folder, and the `forge` binary run in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::files::{CHECKOUT, Tree, files};
use crate::support::picture::Picture;
use crate::support::run::{Run, run};

const FORGE: &str = env!("CARGO_BIN_EXE_forge");

/// All that forge reads of a project that imports no maps.
const SOURCES: [&str; 4] = ["forge.toml", "kits", "towns", "interiors"];

/// A temporary folder. Its methods take paths from that folder, and panic on any failure.
pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder of files, each given as its path and its text.
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::empty();
        for (path, text) in files {
            sandbox.write(path, text);
        }
        sandbox
    }

    /// One town `a`, whose doors may lead to the external `x`.
    pub(crate) fn town(spec: &str) -> Self {
        Self::new(&[("forge.toml", "external = ['x']"), ("towns/a.toml", spec)])
    }

    /// The specs of the repository's sample game, with the built-in kit.
    pub(crate) fn sample() -> Self {
        let sandbox = Self::empty();
        for top in ["forge.toml", "towns", "interiors", "kits/highland"] {
            sandbox.write_all(files(Path::new(CHECKOUT), top));
        }
        sandbox
    }

    /// The sample without the side quest behind the sea cave, which has more things than the brute-force player can track.
    pub(crate) fn sample_main_story() -> Self {
        let sandbox = Self::sample();
        for path in [
            "interiors/cavern.toml",
            "interiors/dungeon.toml",
            "towns/highfell.toml",
        ] {
            sandbox.remove(path);
        }
        sandbox.edit(
            "interiors/sea-cave.toml",
            ", { at = [6, 1], to = \"cavern#12,4\" }",
            "",
        );
        sandbox
    }

    /// The same project in a new folder, with no output and no cache.
    pub(crate) fn fresh_copy(&self) -> Self {
        let copy = Self::empty();
        for top in SOURCES {
            copy.write_all(self.files(top));
        }
        copy
    }

    pub(crate) fn root(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub(crate) fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    /// Writes files, each given as its path and its contents.
    pub(crate) fn write_all(
        &self,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) {
        for (path, bytes) in files {
            self.write(path.as_ref(), bytes);
        }
    }

    pub(crate) fn write_picture(&self, path: &str, picture: &Picture) {
        self.write(path, picture.to_png());
    }

    /// Copies all that lies in `source` into the folder `to`, which may be `"."`.
    pub(crate) fn copy_folder(&self, source: &Path, to: &str) {
        let found = files(source, "");
        assert!(!found.is_empty(), "{source:?} holds no files");
        for (path, bytes) in found {
            self.write(&format!("{to}/{path}"), bytes);
        }
    }

    /// Replaces the first `from` in a file, which must hold it.
    #[track_caller]
    pub(crate) fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} has no {from}");
        self.write(path, text.replacen(from, to, 1));
    }

    pub(crate) fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// Deletes a file, or a folder with all that is in it.
    pub(crate) fn remove(&self, path: &str) {
        let path = self.path(path);
        if path.is_dir() {
            fs::remove_dir_all(path).unwrap();
        } else {
            fs::remove_file(path).unwrap();
        }
    }

    /// Makes `path` a link to `target`, in one step if it is one already.
    #[cfg(unix)]
    pub(crate) fn link(&self, path: &str, target: impl AsRef<Path>) {
        let path = self.path(path);
        let temporary = path.with_file_name(".link");
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, &temporary).unwrap();
        fs::rename(temporary, path).unwrap();
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub(crate) fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap()
    }

    pub(crate) fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    pub(crate) fn picture(&self, path: &str) -> Picture {
        Picture::open(&self.path(path))
    }

    /// Every file under `top`.
    pub(crate) fn files(&self, top: &str) -> Tree {
        files(self.root(), top)
    }

    /// Every file in the usual output folder.
    pub(crate) fn out(&self) -> Tree {
        self.files("out")
    }

    /// The text of every rescued file, sorted.
    pub(crate) fn rescued(&self) -> Vec<String> {
        let mut texts: Vec<String> = self
            .files("rescued")
            .values()
            .map(|bytes| String::from_utf8_lossy(bytes).into_owned())
            .collect();
        texts.sort();
        texts
    }

    /// forge with some arguments, which are parted by spaces.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(FORGE);
        command
            .current_dir(self.root())
            .args(args.split_whitespace());
        command
    }

    pub(crate) fn run(&self, args: &str) -> Run {
        run(&mut self.command(args))
    }

    /// Runs a command after a line of the shell, such as a `ulimit`.
    #[cfg(unix)]
    pub(crate) fn run_after(&self, line: &str, args: &str) -> Run {
        let script = format!("{line}; exec \"$0\" {args}");
        run(Command::new("sh")
            .args(["-c", &script, FORGE])
            .current_dir(self.root()))
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, args: &str) -> Run {
        let run = self.run(args);
        assert_eq!(run.status, 0, "forge {args}:\n{}{}", run.stdout, run.stderr);
        run
    }

    /// Ships, and gives one map's JSON.
    #[track_caller]
    pub(crate) fn shipped(&self, name: &str) -> Value {
        self.ok("ship");
        self.json(&format!("out/maps/{name}.json"))
    }

    /// Each error of a check, as "code: message".
    #[track_caller]
    pub(crate) fn errors(&self) -> Vec<String> {
        let run = self.run("check --message-format json");
        assert!(run.status < 2, "{}", run.stderr);
        run.errors()
    }

    /// Each warning of a check that must find no error, as "code: message".
    #[track_caller]
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.ok("check --message-format json").messages()
    }

    /// Asserts that a check finds exactly one error, and that "code: message" holds every one of
    /// `words`.
    #[track_caller]
    pub(crate) fn refuses(&self, words: &[&str]) {
        let errors = self.errors();
        assert!(
            errors.len() == 1 && words.iter().all(|word| errors[0].contains(word)),
            "wanted {words:?}, got {errors:#?}"
        );
    }
}
