//! A condition twice over: as a spec writes it, and as the tree that the JSON has.

use std::fmt;

use serde_json::{Value, json};

#[derive(Clone)]
pub(crate) enum Formula {
    Flag(String),
    /// At least one of a key.
    Key(String),
    /// A key, one of `>=`, `>`, `<`, `<=` and `==`, and a number.
    Compare(String, &'static str, usize),
    Not(Box<Formula>),
    And(Box<Formula>, Box<Formula>),
    Or(Box<Formula>, Box<Formula>),
}

impl Formula {
    pub(super) fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            _ => Self::Not(Box::new(self)),
        }
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self::And(Box::new(self), Box::new(other))
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self::Or(Box::new(self), Box::new(other))
    }

    /// The flags and keys that it asks about.
    pub(super) fn names(&self) -> Vec<&str> {
        match self {
            Self::Flag(name) | Self::Key(name) | Self::Compare(name, ..) => vec![name],
            Self::Not(inner) => inner.names(),
            Self::And(left, right) | Self::Or(left, right) => {
                [left.names(), right.names()].concat()
            }
        }
    }

    pub(crate) fn tree(&self) -> Value {
        match self {
            Self::Flag(flag) => json!({ "flag": flag }),
            Self::Key(key) => json!({ "at_least": [key, 1] }),
            Self::Compare(key, sign, count) => {
                let as_many = json!({ "at_least": [key, count] });
                let more = json!({ "at_least": [key, count + 1] });
                match *sign {
                    ">=" => as_many,
                    ">" => more,
                    "<" => json!({ "not": as_many }),
                    "<=" => json!({ "not": more }),
                    _ => json!({ "all": [as_many, { "not": more }] }),
                }
            }
            Self::Not(inner) => json!({ "not": inner.tree() }),
            Self::And(left, right) => json!({ "all": [left.tree(), right.tree()] }),
            Self::Or(left, right) => json!({ "any": [left.tree(), right.tree()] }),
        }
    }

    /// Its text as a part of a longer condition.
    fn operand(&self) -> String {
        match self {
            Self::And(..) | Self::Or(..) => format!("({self})"),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(name) | Self::Key(name) => write!(f, "{name}"),
            Self::Compare(key, sign, count) => write!(f, "{key} {sign} {count}"),
            Self::Not(inner) => write!(f, "not {}", inner.operand()),
            Self::And(left, right) => write!(f, "{} and {}", left.operand(), right.operand()),
            // `and` binds more tightly, so these need no parentheses.
            Self::Or(left, right) => write!(f, "{left} or {right}"),
        }
    }
}
