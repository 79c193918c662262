//! Projects with a kit of their own.

use kit::Kit;
use source::{Diagnostics, Files, Sources, Span, Spanned};
use townforge::{BuiltInKits, MemoryFiles};

use crate::support::sandbox::Sandbox;

/// The top of an empty town to try a kit's pieces on.
pub(crate) const KIT_LAWN: &str = "size = [9, 9]\narrival = [0, 8]\n";

/// A project with the kit `mine` and the town `a`, whose doors may lead to the external `x`.
pub(crate) fn with_kit(kit: &str, town: &str) -> Sandbox {
    Sandbox::new(&[
        ("forge.toml", "kit = 'mine'\nexternal = ['x']"),
        ("kits/mine/kit.toml", kit),
        ("towns/a.toml", town),
    ])
}

/// A project whose town holds just the kit's prop `p`, in its top left cell.
pub(crate) fn lawn_with_prop(kit: &str) -> Sandbox {
    with_kit(
        kit,
        &format!("{KIT_LAWN}props = [{{ kind = 'p', at = [0, 0] }}]"),
    )
}

/// A `pixels` key that is a rectangle of one letter.
pub(crate) fn pixel_block(letter: &str, width: usize, height: usize) -> String {
    let row = format!("{}\n", letter.repeat(width));
    format!("pixels = '''\n{}'''\n", row.repeat(height))
}

/// Loads a kit of `project`, or a built-in one. It is `None` if it has an error.
pub(crate) fn load_kit(name: &str, project: &dyn Files) -> (Option<Kit>, Diagnostics) {
    let name = Spanned::new(name.to_owned(), Span::default());
    let mut diagnostics = Diagnostics::default();
    let sources = &mut Sources::default();
    let kit = kit::load(&name, project, &BuiltInKits, sources, &mut diagnostics);
    (kit.unwrap().ok(), diagnostics)
}

/// The kit that extends the built-in one with `keys`. It must get no message.
pub(crate) fn extended_kit(keys: &str) -> Kit {
    let mut project = MemoryFiles::default();
    project.insert("kits/mine/kit.toml", format!("extends = 'village'\n{keys}"));
    let (kit, diagnostics) = load_kit("mine", &project);
    assert!(
        diagnostics.iter().next().is_none(),
        "{keys}\n{diagnostics:?}"
    );
    kit.unwrap()
}
