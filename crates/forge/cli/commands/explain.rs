//! `forge explain`: what a diagnostic's code means, with a small spec that has the error and the same spec
//! mended.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;
use source::Named;

use crate::print::printer::{Printer, Verdict};

/// One table of `explain.toml`.
#[derive(Deserialize)]
struct Explanation {
    about: String,
    /// The command of forge that reports the example.
    command: String,
    /// The path of the example.
    file: String,
    /// The text of the example.
    wrong: String,
    /// What to replace in `wrong`, and with what.
    fix: (String, String),
    /// Other files that the example needs, by path.
    #[serde(default)]
    beside: BTreeMap<String, String>,
}

pub(super) fn explain(code: &str, printer: Printer) -> Result<Verdict> {
    let tables: BTreeMap<String, Explanation> = toml::from_str(include_str!("../explain.toml"))?;
    let by_code: Named<Explanation> = tables.into_iter().collect();
    let index = by_code.look_up(code, "code").map_err(anyhow::Error::msg)?;
    printer.output(&by_code[index].text())?;
    Ok(Verdict::Passed)
}

impl Explanation {
    fn text(&self) -> String {
        let mut text = format!("{}\n\n", self.about);
        for (path, contents) in &self.beside {
            text += &format!("Given {path}:\n\n{}\n", indented(contents));
        }
        text += &format!(
            "`forge {}` reports it for this {}:\n\n{}\n",
            self.command,
            self.file,
            indented(&self.wrong)
        );
        let (mistake, correction) = &self.fix;
        let mended = self.wrong.replacen(mistake, correction, 1);
        text += &format!("Mended:\n\n{}", indented(&mended));
        text
    }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}
