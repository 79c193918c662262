//! A *person*: an entity that has a look.

use kit::ChosenLook;

#[derive(Clone, Debug, Hash)]
pub struct Person {
    /// An index into the map's entities.
    pub entity: usize,
    pub look: ChosenLook,
}
