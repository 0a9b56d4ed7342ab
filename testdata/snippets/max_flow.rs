//! Maximum flow and minimum cut by Dinic's algorithm, with 64-bit capacities.
//!
//! Nodes and edges may be added between runs. Each run continues from the current flow. Edges
//! may repeat or be loops. Nothing recurses. `push_relabel` has the same calls. It is usually
//! faster, but can be ten times slower on a long, thin network with many sources.
//!
//! # Constraints
//! There are fewer than 500 million nodes and edges. `i64::MAX` is an unlimited capacity, and a
//! path of such edges gives a flow of `i64::MAX`. An unlimited edge that already carries
//! `i64::MAX` counts as full, so a later `augment_up_to` may add too little.
//!
//! # Panics
//! On a node or edge that is out of range, a negative capacity, a source that is the sink, or
//! any other flow that does not fit in an `i64`.
//!
//! # Complexity
//! A run takes O(V^2 E), or O(E sqrt V) on a matching network. Memory is O(V + E).
//!
//! # Example
//! ```
//! # use snippets::max_flow;
//! let mut network = max_flow::Network::new(3);
//! let first = network.add_edge(0, 1, 5);
//! network.add_edge(1, 2, 3);
//! assert_eq!((network.augment(0, 2), network.flow(first)), (3, 3));
//! assert_eq!(network.min_cut(0), [true, true, false]);
//! ```

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub capacity: i64,
    pub flow: i64,
}

/// An edge is two arcs. The residual capacity of the backward one is the edge's flow.
#[derive(Clone, Copy)]
struct Arc {
    to: u32,
    /// The index of the opposite arc in `arcs[to]`.
    reverse: u32,
    residual: i64,
}

#[derive(Clone)]
pub struct Network {
    arcs: Vec<Vec<Arc>>,
    /// Each edge's forward arc, as a node and an index in `arcs[node]`.
    edges: Vec<(usize, usize)>,
    /// The flow that all runs have added, capped at `i64::MAX`.
    total: i64,
}

impl Network {
    /// A network with the nodes `0..nodes` and no edges.
    pub fn new(nodes: usize) -> Network {
        Network { arcs: vec![Vec::new(); nodes], edges: Vec::new(), total: 0 }
    }

    /// Returns the new node's number.
    pub fn add_node(&mut self) -> usize {
        self.arcs.push(Vec::new());
        self.arcs.len() - 1
    }

    /// Returns the new edge's number. Edges are numbered from 0.
    #[track_caller]
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: i64) -> usize {
        self.check(from.max(to));
        assert!(capacity >= 0, "a capacity cannot be negative");
        let forward = self.arcs[from].len();
        let reverse = self.arcs[to].len() as u32 + u32::from(from == to);
        self.arcs[from].push(Arc { to: to as u32, reverse, residual: capacity });
        self.arcs[to].push(Arc { to: from as u32, reverse: forward as u32, residual: 0 });
        self.edges.push((from, forward));
        self.edges.len() - 1
    }

    /// Makes the flow maximum, and returns how much this run added.
    #[track_caller]
    pub fn augment(&mut self, source: usize, sink: usize) -> i64 {
        self.augment_up_to(source, sink, i64::MAX)
    }

    /// Like `augment`, but adds `limit` at most.
    #[track_caller]
    pub fn augment_up_to(&mut self, source: usize, sink: usize, limit: i64) -> i64 {
        self.check(source.max(sink));
        assert!(source != sink, "the source cannot be the sink");
        let mut added = 0;
        while added < limit {
            match self.blocking_flow(source, sink, limit - added) {
                0 => break,
                amount => added += amount,
            }
        }
        self.total = self.total.saturating_add(added);
        if self.total == i64::MAX && limit == i64::MAX {
            self.check_overflow(source, sink);
        }
        added
    }

    /// The flow on an edge.
    pub fn flow(&self, edge: usize) -> i64 {
        let (from, index) = self.edges[edge];
        self.reverse(&self.arcs[from][index]).residual
    }

    /// Every edge with its flow, in the order of their numbers.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        self.edges.iter().map(move |&(from, index)| {
            let arc = &self.arcs[from][index];
            let flow = self.reverse(arc).residual;
            Edge { from, to: arc.to as usize, capacity: arc.residual + flow, flow }
        })
    }

    /// After `augment`: for each node, whether it is on the source's side of a minimum cut.
    #[track_caller]
    pub fn min_cut(&self, source: usize) -> Vec<bool> {
        self.check(source);
        self.levels(source, None).iter().map(|&level| level != UNREACHED).collect()
    }

    fn reverse(&self, arc: &Arc) -> &Arc {
        &self.arcs[arc.to as usize][arc.reverse as usize]
    }

    /// Distances from `source` in the residual graph, as far as `sink`. The newest arcs go
    /// first, since after a small addition they are the ones that lead to the sink.
    fn levels(&self, source: usize, sink: Option<usize>) -> Vec<u32> {
        let mut levels = vec![UNREACHED; self.arcs.len()];
        levels[source] = 0;
        let mut queue = std::collections::VecDeque::from([source]);
        while let Some(node) = queue.pop_front() {
            for arc in self.arcs[node].iter().rev() {
                let to = arc.to as usize;
                if levels[to] == UNREACHED && arc.residual > 0 {
                    levels[to] = levels[node] + 1;
                    if Some(to) == sink {
                        return levels;
                    }
                    queue.push_back(to);
                }
            }
        }
        levels
    }

    /// Saturates every shortest path. A search back from the sink meets few dead ends.
    fn blocking_flow(&mut self, source: usize, sink: usize, limit: i64) -> i64 {
        let mut levels = self.levels(source, Some(sink));
        let mut current_arc = vec![0; levels.len()];
        // Arcs from the sink backwards, each as a node and an index in `arcs[node]`.
        let (mut path, mut added): (Vec<(usize, usize)>, i64) = (Vec::new(), 0);
        while added < limit && levels[sink] != UNREACHED {
            let node = path.last().map_or(sink, |&(from, _)| from);
            if node == source {
                let residuals =
                    path.iter().map(|&(from, index)| self.arcs[from][index].residual);
                let amount = residuals.fold(limit - added, i64::min);
                added += amount;
                for step in (0..path.len()).rev() {
                    let arc = &mut self.arcs[path[step].0][path[step].1];
                    arc.residual -= amount;
                    let Arc { to, reverse, residual } = *arc;
                    self.arcs[to as usize][reverse as usize].residual += amount;
                    if residual == 0 {
                        path.truncate(step);
                    }
                }
                continue;
            }
            let (untried, below) = (&self.arcs[node][current_arc[node]..], levels[node] - 1);
            let is_admissible = |back: &Arc| {
                levels[back.to as usize] == below && self.reverse(back).residual > 0
            };
            if let Some(index) = untried.iter().position(is_admissible) {
                current_arc[node] += index;
                path.push((untried[index].to as usize, untried[index].reverse as usize));
            } else {
                // A dead end, which no later path should enter.
                levels[node] = UNREACHED;
                path.pop();
            }
        }
        added
    }

    #[track_caller]
    fn check(&self, node: usize) {
        assert!(node < self.arcs.len(), "node {} is not in 0..{}", node, self.arcs.len());
    }

    /// Panics if more could flow, unless the unlimited edges alone lead to the sink.
    #[track_caller]
    fn check_overflow(&self, source: usize, sink: usize) {
        let reaches_sink = |mut network: Network| {
            for edge in self.edges().filter(|edge| edge.capacity == i64::MAX) {
                network.add_edge(edge.from, edge.to, 1);
            }
            network.min_cut(source)[sink]
        };
        let fits = !reaches_sink(self.clone()) || reaches_sink(Network::new(self.arcs.len()));
        assert!(fits, "the maximum flow does not fit in an i64");
    }
}
