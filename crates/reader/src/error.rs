//! The error that passes through serde while a spec is read.

use std::fmt;

#[derive(Debug)]
pub(crate) enum ReadError {
    /// Its diagnostic has been made.
    Reported,
    /// What is wrong, as the rest of a sentence that starts with the key. The diagnostic is made when
    /// the error reaches the innermost enclosing `Spanned` value.
    Unreported(String),
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for ReadError {}

impl serde::de::Error for ReadError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Unreported(message.to_string())
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::Unreported(format!("gives `{field}` twice, under two spellings"))
    }
}
