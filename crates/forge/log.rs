//! Text for a log that a CI runner reads.

/// Escapes, with a backslash, whatever a CI runner would take for a command: `::` at the start of a line,
/// and `##[` anywhere.
pub fn inert(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        let content = line.trim_start();
        let indent = &line[..line.len() - content.len()];
        safe += indent;
        // In a rustc-style diagnostic, `::: ` introduces a second file. No runner takes it for a command.
        if content.starts_with("::") && !content.starts_with("::: ") {
            safe.push('\\');
        }
        safe += &content.replace("##[", "##\\[");
    }
    safe
}
