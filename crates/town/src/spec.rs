//! The keys of a town's TOML file.

use composer::{BuildingSpec, GroupKeys, GroupSpec, SharedKeys};
use ground::{AreaSpec, GroundKeys, ScatterSpec};
use reader::{Field, List, Plan, Table};
use runtime::{Edge, Side};
use schemars::JsonSchema;
use serde::Deserialize;
use source::{Diagnostics, Reported, Spanned};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TownSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub shared: SharedKeys,
    /// A season of the kit, which the town is in all year.
    pub season: Field<String>,
    /// The terrain everywhere at first.
    pub(crate) ground: Field<String>,
    /// Terrain by letter.
    pub(crate) plan: Field<Plan>,
    /// The ground's height by digit.
    pub(crate) heights: Field<Plan>,
    /// How many rows a cliff face takes, 1 to 4.
    pub(crate) cliff_rows: Field<i32>,
    /// The sides that go on in other towns.
    pub(crate) edges: Field<EdgeKeys>,
    /// Terrain and heights, painted in order.
    pub(crate) areas: List<AreaSpec>,
    /// A joining prop along the map's edge.
    pub(crate) border: Field<String>,
    /// The terrain laid from every door to a road, or `false`.
    pub(crate) spokes: Field<Option<String>>,
    /// Props strewn over the ground.
    pub(crate) scatter: List<ScatterSpec>,
    /// Defaults for this town's buildings.
    pub(crate) styles: Field<Table<BuildingSpec>>,
    /// The town's buildings.
    pub(crate) buildings: List<BuildingSpec>,
    /// Entries that are moved, or come and go, as one.
    pub(crate) groups: List<TownGroup>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct TownGroup {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    keys: GroupKeys,
    /// Terrain and heights, painted in order over those of the town.
    pub areas: List<AreaSpec>,
    /// Props strewn over the ground. Not in a group with a `when`.
    pub scatter: List<ScatterSpec>,
    /// Its buildings.
    pub buildings: List<BuildingSpec>,
    /// Groups within it.
    groups: List<TownGroup>,
}

impl GroupSpec for TownGroup {
    fn keys(&self) -> &GroupKeys {
        &self.keys
    }

    fn groups(&self) -> &List<Self> {
        &self.groups
    }

    fn has_own_entries(&self) -> bool {
        self.areas.has_items() || self.scatter.has_items() || self.buildings.has_items()
    }
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct EdgeKeys {
    /// The town that the north side goes on in.
    north: Field<EdgeSpec>,
    /// The town that the east side goes on in.
    east: Field<EdgeSpec>,
    /// The town that the south side goes on in.
    south: Field<EdgeSpec>,
    /// The town that the west side goes on in.
    west: Field<EdgeSpec>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct EdgeSpec {
    /// The other town.
    to: Field<String>,
    /// Our column or row at which its first lies.
    offset: Field<i32>,
    /// A condition. It can be crossed, either way, only while that holds.
    needs: Field<String>,
}

impl TownSpec {
    pub(crate) fn ground_keys(&self) -> GroundKeys<'_> {
        GroundKeys {
            ground: &self.ground,
            plan: &self.plan,
            heights: &self.heights,
            cliff_rows: &self.cliff_rows,
        }
    }

    /// The style that each building names.
    pub fn styles_used(&self) -> impl Iterator<Item = &str> {
        let mut lists = vec![&self.buildings];
        let mut pending: Vec<_> = self.groups.entries().collect();
        while let Some(group) = pending.pop() {
            lists.push(&group.value.buildings);
            pending.extend(group.value.groups.entries());
        }
        lists
            .into_iter()
            .flat_map(List::entries)
            .filter_map(|building| building.value.style())
    }

    /// One edge for each side that is given, or an `Err` for each that has an error.
    pub fn edges(
        &self,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Result<Edge<Spanned<String>>, Reported>> {
        let keys = match &self.edges {
            Field::Unset => return Vec::new(),
            Field::Bad => return vec![Err(Reported)],
            Field::Set(keys) => &keys.value,
        };
        let mut edges = Vec::new();
        for side in Side::ALL {
            match keys.on(side) {
                Field::Unset => {}
                Field::Bad => edges.push(Err(Reported)),
                Field::Set(spec) => edges.push(resolve_edge(side, spec, diagnostics)),
            }
        }
        edges
    }

    /// The `needs` key of the edge on one side.
    pub(crate) fn edge_needs(&self, side: Side) -> Option<&Field<String>> {
        Some(&self.edges.get()?.on(side).get()?.needs)
    }
}

impl EdgeKeys {
    fn on(&self, side: Side) -> &Field<EdgeSpec> {
        match side {
            Side::North => &self.north,
            Side::East => &self.east,
            Side::South => &self.south,
            Side::West => &self.west,
        }
    }
}

fn resolve_edge(
    side: Side,
    spec: &Spanned<EdgeSpec>,
    diagnostics: &mut Diagnostics,
) -> Result<Edge<Spanned<String>>, Reported> {
    let EdgeSpec { to, offset, .. } = &spec.value;
    let to = to.required("to", spec.span, diagnostics).ok_or(Reported)?;
    if offset.is_bad() {
        return Err(Reported);
    }
    Ok(Edge {
        side,
        map: to.clone(),
        offset: offset.unwrap_or(0),
    })
}
