//! The graph of who has taken points from whom, which determines whose ratings are finite.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed, Walker};

use super::model::Matchup;

/// An edge leads from a player to each opponent against whom that player won or drew a game.
pub(super) struct Graph(DiGraph<(), ()>);

impl Graph {
    pub fn new(players: usize, matchups: &[Matchup]) -> Self {
        let mut graph = DiGraph::new();
        let nodes: Vec<_> = (0..players).map(|_| graph.add_node(())).collect();
        for &Matchup { players: [first, second], results: [losses, draws, wins], .. } in matchups {
            for (from, to, games) in
                [(first, second, wins + draws), (second, first, losses + draws)]
            {
                if games > 0 {
                    graph.add_edge(nodes[from], nodes[to], ());
                }
            }
        }
        Self(graph)
    }

    /// The sets of players whom any chain of games links, each in ascending order.
    pub fn groups(self) -> Vec<Vec<usize>> {
        numbered(kosaraju_scc(&self.0.into_edge_type::<petgraph::Undirected>()))
    }

    /// The strongly connected components. Between two of them one side has won every game, so the
    /// likelihood keeps rising with the rating gap and has no maximum.
    pub fn classes(&self) -> Vec<Vec<usize>> {
        numbered(kosaraju_scc(&self.0))
    }

    /// For each player, whether the rating has a finite lower bound relative to `origin`, and
    /// whether it has a finite upper bound. A lower bound needs a path from the player to the
    /// origin, and an upper bound a path from the origin. If everyone is in the origin, any edge
    /// will do.
    pub fn bounded_by(&self, origin: &[usize]) -> [Vec<bool>; 2] {
        let (graph, players) = (&self.0, self.0.node_count());
        let mark = |nodes: &mut dyn Iterator<Item = NodeIndex>| {
            let mut marks = vec![false; players];
            nodes.for_each(|node| marks[node.index()] = true);
            marks
        };
        if origin.len() == players {
            let has_edge = |way| move |&node: &_| graph.neighbors_directed(node, way).count() > 0;
            return [petgraph::Outgoing, petgraph::Incoming]
                .map(|way| mark(&mut graph.node_indices().filter(has_edge(way))));
        }
        let start = NodeIndex::new(origin[0]);
        [
            mark(&mut Dfs::new(Reversed(graph), start).iter(Reversed(graph))),
            mark(&mut Dfs::new(graph, start).iter(graph)),
        ]
    }
}

fn numbered(sets: Vec<Vec<NodeIndex>>) -> Vec<Vec<usize>> {
    let numbers = |set: Vec<NodeIndex>| {
        let mut players: Vec<_> = set.into_iter().map(NodeIndex::index).collect();
        players.sort_unstable();
        players
    };
    sets.into_iter().map(numbers).collect()
}
