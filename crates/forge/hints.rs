//! Notes for when the likely cause of a missing name is in another file than the one that asks for it.

use world::{Code, Faults};

/// `strays` are the files that would be specs, but for a further ending that Windows hides.
pub(crate) fn add(faults: &mut Faults, kit: Option<&str>, strays: &[String]) {
    for fault in faults.0.iter_mut().filter(|fault| matches!(fault.code, Code::UnknownName | Code::UnknownDestination))
    {
        fault.notes.extend(kit.filter(|_| fault.code == Code::UnknownName).map(str::to_owned));
        fault.notes.extend(strays.iter().take(3).map(|path| format!("{path} is not read: its name must end in .toml")));
    }
}
