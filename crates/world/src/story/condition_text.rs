//! A condition in the words of a spec, for messages.

use runtime::Condition;

pub fn condition_text(condition: &Condition) -> String {
    match condition {
        Condition::Flag(name) | Condition::AtLeast(name, 1) => name.to_string(),
        Condition::AtLeast(key, count) => format!("{key} >= {count}"),
        Condition::Used(thing) => format!("{thing} is used"),
        Condition::Not(inner) => match &**inner {
            Condition::AtLeast(key, count) if *count != 1 => format!("{key} < {count}"),
            _ => format!("not {}", operand_text(inner)),
        },
        Condition::All(parts) => joined_text(parts, " and "),
        Condition::Any(parts) => joined_text(parts, " or "),
    }
}

fn joined_text(parts: &[Condition], word: &str) -> String {
    let texts: Vec<String> = parts.iter().map(operand_text).collect();
    texts.join(word)
}

/// The text of a part of a larger condition, in parentheses if it needs them.
fn operand_text(condition: &Condition) -> String {
    match condition {
        Condition::All(_) | Condition::Any(_) => format!("({})", condition_text(condition)),
        _ => condition_text(condition),
    }
}
