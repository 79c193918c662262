//! Source files and spans, the user's names for things, diagnostics, and limits on the input.

mod diagnostics;
mod id;
pub mod limit;
mod names;
mod text;

pub use diagnostics::code::{Code, Severity};
pub use diagnostics::diagnostic::{Diagnostic, Reported};
pub use diagnostics::list::Diagnostics;
pub use names::folding::{composed, fold};
pub use names::named::Named;
pub use names::spelling::{listed, nearest};
pub use names::validity::{check_name, is_name};
pub use runtime::Name;
pub use text::files::Files;
pub use text::path::{is_hidden, slashed, typed_path};
pub use text::source::Source;
pub use text::sources::Sources;
pub use text::span::{FileId, Span};
pub use text::spanned::{SPANNED, Spanned};
