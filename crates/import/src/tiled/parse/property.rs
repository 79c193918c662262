//! Tiled's custom properties, with classes (Tiled's structs) and lists flattened into plain values.

use source::fold;

/// One plain value among an element's properties.
#[derive(Clone, Debug, Default)]
pub(crate) struct Property {
    /// The members of a class go by `NAME.MEMBER`. The items of a list all have the list's name.
    pub name: String,
    pub value: String,
    /// Its index in each list that it is in, from the outermost.
    list_indices: Vec<usize>,
}

impl Property {
    /// A member of this class, with no value yet. Called on `Property::default()`, it gives a property that
    /// is in no class.
    pub(super) fn member(&self, member: &str) -> Self {
        let name = if self.name.is_empty() {
            member.to_owned()
        } else {
            format!("{}.{member}", self.name)
        };
        Self {
            name,
            value: String::new(),
            list_indices: self.list_indices.clone(),
        }
    }

    /// An item of this list, with no value yet.
    pub(super) fn item(&self, index: usize) -> Self {
        let mut list_indices = self.list_indices.clone();
        list_indices.push(index);
        Self {
            name: self.name.clone(),
            value: String::new(),
            list_indices,
        }
    }

    pub(super) fn with_value(self, value: String) -> Self {
        Self { value, ..self }
    }

    /// Any value is true but `false` and 0.
    pub(crate) fn is_true(&self) -> bool {
        fold(&self.value) != "false" && self.value.trim().parse() != Ok(0.0)
    }

    /// Whether the two properties have the same index at every level of list nesting that both have. This is
    /// always true if either is in no list.
    pub(crate) fn is_in_same_item(&self, other: &Self) -> bool {
        let mut pairs = self.list_indices.iter().zip(&other.list_indices);
        pairs.all(|(own, other)| own == other)
    }
}

/// The properties of exactly this name or, if there are none, those that have it in another letter
/// case.
pub(crate) fn properties_named<'a>(properties: &[&'a Property], name: &str) -> Vec<&'a Property> {
    let mut found = properties.to_vec();
    found.retain(|property| property.name.trim() == name);
    if found.is_empty() {
        let folded = fold(name);
        let is_alike = |property: &&Property| fold(&property.name) == folded;
        found.extend(properties.iter().copied().filter(is_alike));
    }
    found
}

/// Adds the `inherited` properties that are not overridden. To Tiled, a name in another letter case
/// is another name.
pub(crate) fn inherit_properties<'a>(
    properties: &mut Vec<&'a Property>,
    inherited: &'a [Property],
) {
    let own_count = properties.len();
    for property in inherited {
        let own = &properties[..own_count];
        if !own.iter().any(|own| own.name == property.name) {
            properties.push(property);
        }
    }
}
