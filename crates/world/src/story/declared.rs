//! A project's flags, keys and goal.

use std::sync::Arc;

use runtime::{Condition, FlagStart, StoryState};
use source::{Code, Diagnostics, Name, Named, Reported, Span, Spanned};

use super::parser::{self, Comparison};
use crate::destination::Link;
use crate::ids::{FlagId, KeyId};

/// Where a key comes from, besides the things that give it.
#[derive(Clone, Debug)]
pub enum KeyOrigin {
    /// The walker holds one from the start.
    Game,
    /// The key is got only from things that give it.
    Given,
    /// The key lies at this place, and the walker picks it up by standing there.
    Lies(Link),
}

#[derive(Clone, Debug)]
pub struct Key {
    pub origin: KeyOrigin,
    /// Whether opening a lock uses up one copy of the key.
    pub is_spent: bool,
    /// The terrains, by their names in a map's legend, that can be walked on while the key is held.
    pub opens: Vec<Name>,
    /// Where its name is written in `[keys]`.
    pub span: Span,
}

impl Key {
    /// The place where the key can be picked up, if there is one.
    pub fn place(&self) -> Option<&Link> {
        match &self.origin {
            KeyOrigin::Lies(link) => Some(link),
            KeyOrigin::Game | KeyOrigin::Given => None,
        }
    }
}

/// What `forge.toml` says of the story. No name is both a flag and a key.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub flags: Named<FlagStart, FlagId>,
    pub keys: Named<Key, KeyId>,
    pub goal: Option<Spanned<Arc<Condition>>>,
    /// Whether an error may have kept a flag or a key from being read. An unknown name then gets no
    /// error of its own.
    pub is_incomplete: bool,
}

impl Story {
    /// The state in which a game begins. A flag declared as `"game"`, which only the game's own code
    /// changes, starts false.
    pub fn new_game(&self) -> StoryState {
        let mut state = StoryState::default();
        for (flag, start) in self.flags.iter() {
            state.set_flag(flag, *start == FlagStart::Value(true));
        }
        for (name, key) in self.keys.iter() {
            if matches!(key.origin, KeyOrigin::Game) {
                state.set_count(name, 1);
            }
        }
        state
    }

    /// Parses a condition. The names in the result are spelled as they are declared.
    pub fn condition(
        &self,
        text: &Spanned<String>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Arc<Condition>, Reported> {
        let resolve = |name: &_, comparison, diagnostics: &mut _| {
            self.resolve_name(name, comparison, diagnostics)
        };
        parser::parse(text, &resolve, diagnostics).map(Arc::new)
    }

    /// The key that a `lock`, `takes` or `gives` names, spelled as it is declared.
    pub fn key(
        &self,
        name: &Spanned<String>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Name, Reported> {
        if self.flags.contains(&name.value) {
            let message = format!("`{}` is a flag, and this must be a key", name.value.trim());
            return Err(diagnostics
                .error(Code::BadSpec, name.span, message)
                .help("a flag is asked for with `needs`, and changed with `sets` or `clears`")
                .reported());
        }
        if self.is_incomplete && !self.keys.contains(&name.value) {
            return Err(Reported);
        }
        let key = self.keys.find(name, "key", diagnostics).ok_or(Reported)?;
        Ok(self.keys.name(key).clone())
    }

    /// The flag that a `sets`, `clears` or `toggles` names, spelled as it is declared.
    pub fn changeable_flag(
        &self,
        name: &Spanned<String>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Name, Reported> {
        if self.keys.contains(&name.value) {
            let message = format!("`{}` is a key, and this must be a flag", name.value.trim());
            return Err(diagnostics
                .error(Code::BadSpec, name.span, message)
                .help("a key is changed with `gives` or `takes`")
                .reported());
        }
        if self.is_incomplete && !self.flags.contains(&name.value) {
            return Err(Reported);
        }
        let flag = self.flags.find(name, "flag", diagnostics).ok_or(Reported)?;
        let declared = self.flags.name(flag);
        if self.flags[flag] == FlagStart::Game {
            let message =
                format!("`{declared}` is a \"game\" flag, so only the game may change it");
            return Err(diagnostics
                .error(Code::BadSpec, name.span, message)
                .help("to change it here, give it `true` or `false` under `[flags]`")
                .reported());
        }
        Ok(declared.clone())
    }

    /// Whether a flag or a key with this name could be written in a condition.
    pub fn can_name(name: &str) -> bool {
        parser::is_name(name)
    }

    /// The condition that a name stands for, alone or compared with a number.
    fn resolve_name(
        &self,
        name: &Spanned<String>,
        comparison: Option<Comparison>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Condition, Reported> {
        if let Some(key) = self.keys.position(&name.value) {
            let comparison = comparison.unwrap_or(Comparison::AtLeast(1));
            return Ok(comparison.condition_on(self.keys.name(key)));
        }
        let Some(flag) = self.flags.position(&name.value) else {
            if !self.is_incomplete {
                self.report_unknown(name, diagnostics);
            }
            return Err(Reported);
        };
        if comparison.is_some() {
            let message = format!("`{}` is a flag, and only a key has a count", name.value);
            return Err(diagnostics
                .error(Code::BadSpec, name.span, message)
                .reported());
        }
        Ok(Condition::Flag(self.flags.name(flag).clone()))
    }

    fn report_unknown(&self, name: &Spanned<String>, diagnostics: &mut Diagnostics) {
        let typed = &name.value;
        let message = format!("there is no flag or key named `{typed}`");
        let diagnostic = diagnostics.error(Code::UnknownName, name.span, message);
        diagnostic.suggest(
            typed,
            self.flags.similar(typed).chain(self.keys.similar(typed)),
        );
        if diagnostic.help.is_none() {
            diagnostic.help("declare it under `[flags]` or `[keys]` in forge.toml");
        }
    }
}
