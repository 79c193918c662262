//! Every small project in `tests/cases` gets its verdict from `forge town --ship`, and the messages
//! of its snapshot.
//!
//! The cases of `NAME.toml` share the snapshot `NAME.snap`. After a change to a message, run
//! `INSTA_UPDATE=always cargo test --test forge gate::cases` and read the diff.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use crate::support::files::{checkout, files};
use crate::support::json::text;
use crate::support::sandbox::Sandbox;

#[derive(Deserialize)]
struct CaseFile {
    #[serde(rename = "case")]
    cases: Vec<Case>,
}

/// The codes are stated by hand, so that no update of a snapshot can change a verdict.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    /// The exact set of error codes. With none, the project ships.
    errors: BTreeSet<String>,
    /// The exact set of warning codes.
    #[serde(default)]
    warnings: BTreeSet<String>,
    /// Words that the messages must have.
    says: Option<String>,
    /// The text of each file, by its path.
    files: BTreeMap<String, String>,
}

impl Case {
    fn project(&self) -> Sandbox {
        let project = Sandbox::empty();
        project.write_all(&self.files);
        project
    }
}

/// The files in `tests/cases` that have some ending, by their names without it.
fn files_ending_in(ending: &str) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for (path, bytes) in files(&checkout("tests/cases"), "") {
        if let Some(name) = path.strip_suffix(ending) {
            found.insert(name.to_owned(), bytes);
        }
    }
    found
}

/// Asserts that a case gets its verdict, and gives its part of the snapshot: what a person reads,
/// and then each JSON record.
fn run_case(case: &Case) -> String {
    let printed = case.project().run("town --ship").stderr;
    let context = format!("in the case \"{}\":\n{printed}", case.name);

    let project = case.project();
    let run = project.run("town --ship --message-format json");
    let ships = case.errors.is_empty();
    assert_eq!(run.codes("error"), case.errors, "{context}");
    assert_eq!(run.codes("warning"), case.warnings, "{context}");
    assert_eq!(run.status, if ships { 0 } else { 1 }, "{context}");
    assert_eq!(project.path("out").exists(), ships, "{context}");
    if let Some(words) = &case.says {
        let says_them = |record: &Value| {
            let wordings = ["message", "help"].map(|field| record[field].as_str().unwrap_or(""));
            wordings.iter().any(|wording| wording.contains(words))
        };
        assert!(
            run.records().iter().any(says_them),
            "no `{words}` {context}"
        );
    }

    let mut snapshot = format!("======== {}\n{printed}", case.name);
    for mut record in run.records() {
        // The wording stands in the snapshot once.
        for field in ["message", "help"] {
            if let Some(wording) = record.as_object_mut().unwrap().shift_remove(field) {
                let is_printed = text(&wording).lines().all(|line| printed.contains(line));
                assert!(is_printed, "{wording} is only in the JSON {context}");
            }
        }
        snapshot += &format!("json: {record}\n");
    }
    snapshot
}

#[test]
fn every_case_gets_its_verdict_and_its_messages() {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(checkout("tests/cases"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);

    let mut count = 0;
    for (name, bytes) in files_ending_in(".toml") {
        let file: CaseFile = toml::from_slice(&bytes).unwrap();
        let parts: Vec<String> = file.cases.par_iter().map(run_case).collect();
        settings.bind(|| insta::assert_snapshot!(name, parts.join("\n")));
        count += file.cases.len();
    }
    assert!(count > 200);
}

#[test]
fn no_snapshot_outlives_its_cases() {
    let case_files = files_ending_in(".toml");
    for name in files_ending_in(".snap").keys() {
        assert!(
            case_files.contains_key(name),
            "delete tests/cases/{name}.snap"
        );
    }
}
