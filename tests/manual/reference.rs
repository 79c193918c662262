//! The reference has every key, field, code and flag.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::codes::all_codes;
use crate::support::files::{checkout, files};
use crate::support::manual::page;
use crate::support::sandbox::Sandbox;

/// Asserts that each name stands as code on one of some pages.
#[track_caller]
fn assert_described(names: &BTreeSet<String>, pages: &[&str]) {
    assert!(names.len() > 10);
    let markdown: String = pages.iter().map(|name| page(name)).collect();
    let markdown = markdown.replace("```", "`");
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '-' && letter != '_';
    let mut described = BTreeSet::new();
    for code in markdown.split('`').skip(1).step_by(2) {
        described.extend(code.split(is_separator));
    }
    let missing: Vec<&String> = names
        .iter()
        .filter(|name| !described.contains(name.as_str()))
        .collect();
    assert!(missing.is_empty(), "{missing:?} are not in {pages:?}");
}

/// Adds the name of every key that a schema describes, at any depth.
fn collect_spec_keys(schema: &Value, found: &mut BTreeSet<String>) {
    match schema {
        Value::Array(items) => {
            for item in items {
                collect_spec_keys(item, found);
            }
        }
        Value::Object(keywords) => {
            for (keyword, value) in keywords {
                if keyword == "properties"
                    && let Some(keys) = value.as_object()
                {
                    for (name, key) in keys {
                        found.insert(name.clone());
                        collect_spec_keys(key, found);
                    }
                } else {
                    collect_spec_keys(value, found);
                }
            }
        }
        _ => {}
    }
}

#[test]
fn the_reference_has_every_key() {
    for (spec, pages) in [
        ("town", vec!["people.md", "specs.md"]),
        ("interior", vec!["people.md", "specs.md"]),
        ("forge", vec!["people.md", "specs.md", "tiled.md"]),
        (
            "kit",
            vec!["people.md", "kits.md", "specs.md", "seasons.md"],
        ),
    ] {
        let schema = Sandbox::empty().ok(&format!("schema {spec}")).stdout;
        let mut keys = BTreeSet::new();
        collect_spec_keys(&serde_json::from_str(&schema).unwrap(), &mut keys);
        assert_described(&keys, &pages);
    }
}

/// Adds the name of every field of some shipped JSON, at any depth.
fn collect_output_fields(value: &Value, found: &mut BTreeSet<String>) {
    /// The objects whose fields are named by the user or the kit, and not by the format.
    const DICTIONARIES: [&str; 10] = [
        "seasons",
        "looks",
        "properties",
        "files",
        "flags",
        "opens",
        "keys",
        "legend",
        "doors",
        "spots",
    ];
    match value {
        Value::Array(items) => {
            for item in items {
                collect_output_fields(item, found);
            }
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                found.insert(name.clone());
                if DICTIONARIES.contains(&name.as_str())
                    && let Some(entries) = field.as_object()
                {
                    for entry in entries.values() {
                        collect_output_fields(entry, found);
                    }
                } else {
                    collect_output_fields(field, found);
                }
            }
        }
        _ => {}
    }
}

#[test]
fn the_reference_has_every_field_of_the_output() {
    let mut fields = BTreeSet::new();
    for (path, bytes) in files(&checkout("out"), "") {
        if path.ends_with(".json") {
            collect_output_fields(&serde_json::from_slice(&bytes).unwrap(), &mut fields);
        }
    }
    assert_described(&fields, &["output.md"]);
}

/// Every long flag that the completions for bash offer, but `--help`.
fn all_flags() -> BTreeSet<String> {
    let script = Sandbox::empty().ok("completions bash").stdout;
    script
        .lines()
        .filter_map(|line| line.trim().strip_prefix("opts=\""))
        .flat_map(|options| options.split([' ', '"']))
        .filter(|word| word.starts_with("--") && *word != "--help")
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_reference_has_a_row_for_every_code_and_names_every_flag() {
    let gate = page("gate.md");
    let first_column: Vec<&str> = gate
        .lines()
        .filter(|line| line.starts_with('|'))
        .filter_map(|row| row.split('|').nth(1))
        .collect();
    for code in all_codes() {
        let quoted = format!("`{code}`");
        let rows = first_column.iter().filter(|entry| entry.contains(&quoted));
        assert_eq!(rows.count(), 1, "{code}");
    }
    assert_described(&all_flags(), &["commands.md", "play.md", "lint.md"]);
}

#[test]
fn the_architecture_page_names_only_paths_that_exist() {
    let text = page("architecture.md");
    let is_path = |code: &&str| code.starts_with("crates/") || code.starts_with("tests/");
    let paths: Vec<&str> = text.split('`').skip(1).step_by(2).filter(is_path).collect();
    assert!(paths.len() > 20);
    for path in paths {
        assert!(checkout(path).exists(), "{path}");
    }
}
