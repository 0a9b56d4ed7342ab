//! Minimum-cost flow by successive shortest paths: short, and fast when the total flow is small.
//!
//! Send flow along a cheapest path of the residual network, and repeat. Node potentials keep each
//! reduced cost, `cost + potential[from] - potential[to]`, at 0 or more, so Dijkstra's algorithm
//! finds the paths. Edges may repeat or be loops. Each `solve` or `slope` starts from no flow.
//!
//! # Constraints
//! Costs may be negative, but no cycle may be. The number of nodes times the largest |cost| is at
//! most 10^18. The flow is below `i64::MAX`, which as a capacity or a limit means no limit, and
//! its cost fits in an `i64` all the way. A broken constraint or a bad argument panics, except
//! that the flow may be `i64::MAX` if the first path found has only unlimited edges.
//!
//! # Complexity
//! O(E log E) for each path, with at most one path for each unit of flow. The first potentials
//! take O(V + E) if the network has no cycle or no negative cost, and O(VE) at worst.
//!
//! # Example
//! ```
//! # use snippets::primal_dual;
//! let mut network = primal_dual::Network::new(2);
//! network.add_edge(0, 1, 2, -3);
//! let costly = network.add_edge(0, 1, 4, 10);
//! assert_eq!(network.slope(0, 1, i64::MAX), [(0, 0), (2, -6), (6, 34)]);
//! assert_eq!((network.solve(0, 1, 3), network.flow(costly)), ((3, 4), 1));
//! ```

use std::collections::{BinaryHeap, VecDeque};
use std::{cmp::Reverse, iter::successors, mem::replace};

/// The limit on nodes times |cost|, which keeps distances and potentials within an `i64`.
const MAX_PATH_COST: i64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub capacity: i64,
    pub cost: i64,
    pub flow: i64,
}

/// An arc of the residual network. Its reverse arc is `arcs[to][reverse]`.
#[derive(Clone, Copy)]
struct Arc {
    to: usize,
    reverse: usize,
    residual: i64,
    cost: i64,
}

#[derive(Clone)]
pub struct Network {
    arcs: Vec<Vec<Arc>>,
    /// Where each edge's reverse arc is in `arcs`. That arc's residual capacity is the flow.
    places: Vec<(usize, usize)>,
    potentials: Vec<i64>,
}

impl Network {
    /// A network with the nodes `0..nodes` and no edges.
    pub fn new(nodes: usize) -> Network {
        Network { arcs: vec![Vec::new(); nodes], places: Vec::new(), potentials: Vec::new() }
    }

    /// Returns the new node's number.
    pub fn add_node(&mut self) -> usize {
        self.arcs.push(Vec::new());
        self.arcs.len() - 1
    }

    /// Returns the new edge's number. Edges are numbered from 0. `cost` is for each unit of flow.
    #[track_caller]
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: i64, cost: i64) -> usize {
        self.check_node(from.max(to));
        assert!(capacity >= 0, "a capacity cannot be negative");
        let (index, refund) = (self.arcs[from].len(), cost.wrapping_neg());
        let reverse = self.arcs[to].len() + usize::from(from == to);
        self.arcs[from].push(Arc { to, reverse, residual: capacity, cost });
        self.arcs[to].push(Arc { to: from, reverse: index, residual: 0, cost: refund });
        self.places.push((to, reverse));
        self.places.len() - 1
    }

    /// Sends the most flow up to `limit`, at the least cost. Returns (flow, cost).
    #[track_caller]
    pub fn solve(&mut self, source: usize, sink: usize, limit: i64) -> (i64, i64) {
        self.slope(source, sink, limit).pop().unwrap_or_default()
    }

    /// Like `solve`, but returns the convex cost curve's breakpoints (flow, cost), from (0, 0) on.
    #[track_caller]
    pub fn slope(&mut self, source: usize, sink: usize, limit: i64) -> Vec<(i64, i64)> {
        self.check_node(source.max(sink));
        assert!(source != sink, "the source cannot be the sink");
        assert!(limit >= 0, "a limit cannot be negative");
        (0..self.places.len()).for_each(|edge| self.push(self.places[edge], self.flow(edge)));
        self.potentials = self.bellman_ford(source);
        let (mut curve, mut flow, mut cost, mut last_price) = (vec![(0, 0)], 0, 0, None);
        while let Some(path) = (flow < limit).then(|| self.dijkstra(source, sink)).flatten() {
            let residuals = path.iter().map(|&(from, index)| self.arcs[from][index].residual);
            let amount = residuals.fold(limit - flow, i64::min);
            path.into_iter().for_each(|place| self.push(place, amount));
            let price = self.potentials[sink] - self.potentials[source];
            (flow, cost) = (flow + amount, cost + i128::from(amount) * i128::from(price));
            assert!(flow < i64::MAX || amount == flow, "the flow does not fit in an i64");
            assert!(cost == i128::from(cost as i64), "the total cost does not fit in an i64");
            if last_price.replace(price) == Some(price) {
                curve.pop();
            }
            curve.push((flow, cost as i64));
        }
        curve
    }

    /// The flow on an edge.
    pub fn flow(&self, edge: usize) -> i64 {
        self.arcs[self.places[edge].0][self.places[edge].1].residual
    }

    /// Every edge with its flow, in the order of their numbers.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        self.places.iter().map(move |&(to, index)| {
            let Arc { to: from, reverse, residual: flow, .. } = self.arcs[to][index];
            let Arc { residual, cost, .. } = self.arcs[from][reverse];
            Edge { from, to, capacity: residual + flow, cost, flow }
        })
    }

    fn push(&mut self, (from, index): (usize, usize), amount: i64) {
        let Arc { to, reverse, .. } = self.arcs[from][index];
        self.arcs[from][index].residual -= amount;
        self.arcs[to][reverse].residual += amount;
    }

    /// The first potentials. The queue starts in reverse postorder, so a DAG takes only one pass.
    #[track_caller]
    fn bellman_ford(&self, source: usize) -> Vec<i64> {
        let (nodes, most) = (self.arcs.len(), MAX_PATH_COST / self.arcs.len() as i64);
        let in_range = self.arcs.iter().flatten().all(|arc| (-most..=most).contains(&arc.cost));
        assert!(in_range, "with {} nodes, |cost| can be {} at most", nodes, most);
        let arcs_from = |node: usize| self.arcs[node].iter().filter(|arc| arc.residual > 0);
        let (mut queue, mut is_queued) = (VecDeque::new(), vec![false; nodes]);
        let mut stack: Vec<_> = (0..nodes).chain([source]).map(|node| (node, false)).collect();
        while let Some((node, is_finished)) = stack.pop() {
            if is_finished {
                queue.push_front(node);
            } else if !replace(&mut is_queued[node], true) {
                stack.push((node, true));
                stack.extend(arcs_from(node).map(|arc| (arc.to, false)));
            }
        }
        let (mut distances, mut parents, mut updates) = (vec![0; nodes], vec![None; nodes], 0);
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            for &Arc { to, cost, .. } in arcs_from(node) {
                if distances[node] + cost < distances[to] {
                    (distances[to], parents[to]) = (distances[node] + cost, Some(node));
                    queue.extend((!replace(&mut is_queued[to], true)).then_some(to));
                    // A loop of parents is a negative cycle. Looking takes O(V), so do it rarely.
                    updates += 1;
                    let mut ancestors = successors(Some(to), |&child| parents[child]);
                    let has_cycle = distances[to] < -MAX_PATH_COST
                        || (updates % nodes == 0 && ancestors.nth(nodes).is_some());
                    assert!(!has_cycle, "there is a negative cycle; use min_cost_flow");
                }
            }
        }
        distances
    }

    /// Finds a shortest path, and updates the potentials so that its reduced cost is 0.
    fn dijkstra(&mut self, source: usize, sink: usize) -> Option<Vec<(usize, usize)>> {
        let mut distances = vec![i64::MAX; self.arcs.len()];
        let mut parents = vec![None; self.arcs.len()];
        // Many reduced costs are 0. Nodes that tie with the current one can skip the heap.
        let (mut heap, mut ties) = (BinaryHeap::new(), Vec::new());
        let (mut distance, mut node, potentials) = (0, source, &mut self.potentials);
        distances[source] = 0;
        while node != sink {
            let arcs = if distance == distances[node] { &self.arcs[node][..] } else { &[] };
            for (index, arc) in arcs.iter().enumerate().filter(|(_, arc)| arc.residual > 0) {
                let through = distance + arc.cost + potentials[node] - potentials[arc.to];
                if through < distances[arc.to] {
                    (distances[arc.to], parents[arc.to]) = (through, Some((node, index)));
                    match through == distance {
                        true => ties.push(Reverse((through, arc.to))),
                        false => heap.push(Reverse((through, arc.to))),
                    }
                }
            }
            Reverse((distance, node)) = ties.pop().or_else(|| heap.pop())?;
        }
        // A node that was not settled is at least as far as the sink.
        potentials.iter_mut().zip(distances).for_each(|(own, far)| *own += far.min(distance));
        Some(successors(parents[sink], |&(from, _)| parents[from]).collect())
    }

    #[track_caller]
    fn check_node(&self, node: usize) {
        assert!(node < self.arcs.len(), "node {} is not in 0..{}", node, self.arcs.len());
    }
}
