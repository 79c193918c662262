//! Strongly connected components: groups of nodes that all lead to each other.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use typed_index_collections::{TiVec, ti_vec};

/// The components of a graph of `node_count` nodes. Each component comes after every component that it
/// leads to.
pub(super) fn components<N>(
    node_count: usize,
    arcs: impl IntoIterator<Item = (N, N)>,
) -> Vec<Vec<N>>
where
    N: From<usize> + Into<usize>,
{
    let mut graph = DiGraph::<(), ()>::with_capacity(node_count, 0);
    for _ in 0..node_count {
        graph.add_node(());
    }
    for (from, to) in arcs {
        graph.add_edge(NodeIndex::new(from.into()), NodeIndex::new(to.into()), ());
    }
    let mut components = Vec::new();
    for nodes in kosaraju_scc(&graph) {
        components.push(
            nodes
                .into_iter()
                .map(|node| N::from(node.index()))
                .collect(),
        );
    }
    components
}

/// For each node, its *rank*: the index of its component in topological order. Two nodes have the same
/// rank exactly if they lead to each other, and no arc leads to a lower rank.
pub(crate) fn ranks<N>(node_count: usize, arcs: impl IntoIterator<Item = (N, N)>) -> TiVec<N, u32>
where
    N: From<usize>,
    usize: From<N>,
{
    let mut ranks: TiVec<N, u32> = ti_vec![0; node_count];
    for (rank, component) in (0..).zip(components(node_count, arcs).into_iter().rev()) {
        for node in component {
            ranks[node] = rank;
        }
    }
    ranks
}
