//! The links between the pages of the manual.

use std::fs;

use crate::support::files::checkout;
use crate::support::manual::{page, pages};

/// The target of each link in some Markdown.
fn links(markdown: &str) -> Vec<&str> {
    markdown
        .split("](")
        .skip(1)
        .map(|rest| rest.split(')').next().unwrap())
        .collect()
}

/// The anchor of each heading in some Markdown.
fn anchors(markdown: &str) -> Vec<String> {
    markdown
        .lines()
        .filter_map(|line| line.split_once("# "))
        .map(|(_, heading)| {
            heading
                .to_lowercase()
                .replace(' ', "-")
                .replace(['.', ',', '/', '`'], "")
        })
        .collect()
}

#[test]
fn every_link_leads_somewhere() {
    let mut count = 0;
    for name in pages() {
        let own_path = checkout("docs").join(&name);
        for link in links(&page(&name)) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                own_path.clone()
            } else {
                own_path.with_file_name(file)
            };
            assert!(target.exists(), "{name}: {link}");
            if !anchor.is_empty() {
                let anchors = anchors(&fs::read_to_string(target).unwrap());
                assert!(anchors.iter().any(|own| own == anchor), "{name}: {link}");
            }
            count += 1;
        }
    }
    assert!(count > 20);
}
