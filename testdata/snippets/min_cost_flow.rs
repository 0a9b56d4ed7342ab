//! Minimum-cost flow by the network simplex method, with 64-bit capacities and costs.
//!
//! An edge from the sink back to the source, which earns more than any path costs, turns the task
//! into a minimum-cost circulation. The basis is a spanning tree. Every other edge is empty or
//! saturated, and closes one cycle with the tree, whose cost is the edge's reduced cost. While one
//! is negative, pivot: send flow round its cycle, and exchange it for the edge that blocks.
//!
//! Edges may repeat or be loops, and costs may be negative. A negative cycle is saturated
//! even if the source cannot reach it. Each `solve` starts from no flow, so nodes and edges may
//! be added in between. Nothing here recurses.
//!
//! # Constraints
//! The number of nodes times the largest |cost| is at most 10^18, and the flow and its total cost
//! fit in an `i64`. As a capacity or a limit, `i64::MAX` means no limit, and each negative cycle
//! needs an edge that has one. There are fewer than 500 million nodes and edges.
//!
//! # Panics
//! On a node or edge that is out of range, a negative capacity or limit, a source that is the
//! sink, costs that are too large, or a negative cycle with no limit.
//!
//! # Complexity
//! A pivot takes O(V + E) at worst. The number of pivots has no polynomial bound, but is usually a
//! small multiple of V. Memory is O(V + E).
//!
//! # Example
//! ```
//! # use snippets::min_cost_flow;
//! let mut network = min_cost_flow::Network::new(3);
//! network.add_edge(0, 1, 2, 1);
//! network.add_edge(1, 2, i64::MAX, -3);
//! let direct = network.add_edge(0, 2, 4, 10);
//! assert_eq!(network.solve(0, 2, i64::MAX), (6, 36));
//! assert_eq!(network.solve(0, 2, 3), (3, 6));
//! assert_eq!(network.flow(direct), 1);
//! assert_eq!(network.edges().map(|edge| edge.flow).collect::<Vec<_>>(), [2, 2, 1]);
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::num::Wrapping;

const NONE: usize = usize::MAX;
/// The limit on nodes times |cost|. Reduced costs reach a few times this, and must fit in an `i64`.
const MAX_PATH_COST: u64 = 1_000_000_000_000_000_000;
/// Even a sparse network is interleaved, since a node's edges are often added together.
const MIN_STRIDE: usize = 3;
/// A smaller block of arcs would offer too little choice to be worth a pivot.
const MIN_BLOCK: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub capacity: i64,
    pub cost: i64,
    pub flow: i64,
}

#[derive(Clone)]
pub struct Network {
    nodes: usize,
    edges: Vec<Edge>,
}

impl Network {
    /// A network with the nodes `0..nodes` and no edges.
    pub fn new(nodes: usize) -> Network {
        Network { nodes, edges: Vec::new() }
    }

    /// Returns the new node's number.
    pub fn add_node(&mut self) -> usize {
        self.nodes += 1;
        self.nodes - 1
    }

    /// Returns the new edge's number. Edges are numbered from 0. `cost` is for each unit of flow.
    #[track_caller]
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: i64, cost: i64) -> usize {
        self.check_node(from.max(to));
        assert!(capacity >= 0, "a capacity cannot be negative");
        self.edges.push(Edge { from, to, capacity, cost, flow: 0 });
        self.edges.len() - 1
    }

    /// Sends the most flow up to `limit`, at the least cost. Returns (flow, cost).
    #[track_caller]
    pub fn solve(&mut self, source: usize, sink: usize, limit: i64) -> (i64, i64) {
        self.check_node(source.max(sink));
        assert!(source != sink, "the source cannot be the sink");
        assert!(limit >= 0, "a limit cannot be negative");
        let largest = self.edges.iter().map(|edge| edge.cost.unsigned_abs()).max().unwrap_or(0);
        let most = MAX_PATH_COST / self.nodes as u64;
        assert!(largest <= most, "with {} nodes, |cost| can be {} at most", self.nodes, most);
        let reward = largest as i64 * self.nodes as i64 + 1;

        self.add_edge(sink, source, limit, -reward);
        let mut simplex = Simplex::new(self.nodes, &self.edges, sink, reward);
        simplex.optimise();
        simplex.write_flows(&mut self.edges);
        let flow = self.edges.pop().map_or(0, |back| back.flow);

        let bounded = flow == i64::MAX || self.edges().all(|edge| edge.flow < i64::MAX);
        assert!(bounded, "a negative cycle has no limit");
        let cost = self.edges().try_fold(0i128, |total, edge| {
            total.checked_add(i128::from(edge.flow) * i128::from(edge.cost))
        });
        let cost = cost.filter(|&cost| cost == i128::from(cost as i64));
        (flow, cost.expect("the total cost does not fit in an i64") as i64)
    }

    /// The flow on an edge.
    pub fn flow(&self, edge: usize) -> i64 {
        self.edges[edge].flow
    }

    /// Every edge with its flow, in the order of their numbers.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        self.edges.iter().copied()
    }

    #[track_caller]
    fn check_node(&self, node: usize) {
        assert!(node < self.nodes, "node {} is not in 0..{}", node, self.nodes);
    }
}

/// An edge. Outside the tree it points in its residual direction, so a saturated edge is reversed.
#[derive(Clone, Copy)]
struct Arc {
    from: u32,
    to: u32,
    cost: i64,
}

impl Arc {
    fn reverse(&mut self) {
        *self = Arc { from: self.to, to: self.from, cost: -self.cost };
    }
}

/// The arc between a node and its parent, with its residual capacity in each direction.
#[derive(Clone, Copy)]
struct ParentArc {
    arc: usize,
    up: i64,
    down: i64,
}

/// The tree is strongly feasible: each of its arcs has residual capacity towards the root. That
/// prevents cycling among degenerate pivots, which move no flow.
struct Simplex {
    arcs: Vec<Arc>,
    /// Each arc's edge number and capacity.
    origins: Vec<(usize, i64)>,
    tree: Tree,
    /// Tree arcs have a reduced cost of 0. Only differences matter, so the values may wrap around.
    potentials: Vec<Wrapping<i64>>,
}

impl Simplex {
    /// Artificial arcs join every node to an extra root. A node that stays there has such a low
    /// potential that no arc into it has a negative reduced cost.
    fn new(nodes: usize, edges: &[Edge], sink: usize, reward: i64) -> Simplex {
        // Consecutive edges are often alike. Interleaving them gives each block a wider choice.
        let stride = (edges.len() / nodes).max(MIN_STRIDE);
        let origins: Vec<(usize, i64)> = (0..stride)
            .flat_map(|first| (first..edges.len()).step_by(stride))
            .map(|number| (number, edges[number].capacity))
            .filter(|&(_, capacity)| capacity > 0)
            .collect();
        let arcs = origins.iter().map(|&(number, _)| edges[number]);
        let arcs = arcs
            .map(|Edge { from, to, cost, .. }| Arc { from: from as u32, to: to as u32, cost })
            .collect();
        let potentials = vec![Wrapping(-reward); nodes + 1];
        let mut simplex = Simplex { arcs, origins, tree: Tree::star(nodes), potentials };
        simplex.start_with_paths_to(sink);
        simplex
    }

    /// Starts the tree with cheap paths to the sink, by Dijkstra's algorithm with negative costs as
    /// 0. Any tree would be correct, but finding a long path by pivots takes quadratic time.
    fn start_with_paths_to(&mut self, sink: usize) {
        let nodes = self.potentials.len();
        let (mut first, mut next) = (vec![NONE; nodes], vec![NONE; self.arcs.len()]);
        for (number, arc) in self.arcs.iter().enumerate() {
            next[number] = std::mem::replace(&mut first[arc.to as usize], number);
        }
        let (mut distances, mut order) = (vec![i64::MAX; nodes], Vec::new());
        let mut queue = BinaryHeap::from(vec![(Reverse(0), sink, Wrapping(0))]);
        distances[sink] = 0;
        while let Some((Reverse(distance), node, potential)) = queue.pop() {
            if distance > distances[node] {
                continue;
            }
            self.potentials[node] = potential;
            order.push(node);
            let mut arc = first[node];
            while arc != NONE {
                let (from, cost) = (self.arcs[arc].from as usize, self.arcs[arc].cost);
                if distance + cost.max(0) < distances[from] {
                    distances[from] = distance + cost.max(0);
                    self.tree.parents[from] = node as u32;
                    self.tree.parent_arcs[from] =
                        ParentArc { arc, up: self.origins[arc].1, down: 0 };
                    queue.push((Reverse(distances[from]), from, potential - Wrapping(cost)));
                }
                arc = next[arc];
            }
        }
        self.tree.rethread(&order[1..]);
    }

    /// Block search: pivots on the most negative reduced cost of each block, until none is left.
    fn optimise(&mut self) {
        let count = self.arcs.len();
        let block = ((count as f64).sqrt() as usize).max(MIN_BLOCK);
        let (mut start, mut idle) = (0, 0);
        while idle < count {
            let end = count.min(start + block);
            let (mut best, mut least) = (NONE, 0);
            for (arc, number) in self.arcs[start..end].iter().zip(start..) {
                let cost = self.reduced_cost(arc);
                if cost < least {
                    (best, least) = (number, cost);
                }
            }
            idle += end - start;
            start = end % count;
            if best != NONE {
                self.pivot(best);
                idle = 0;
            }
        }
    }

    /// The cost of going along an arc and back through the tree.
    fn reduced_cost(&self, arc: &Arc) -> i64 {
        arc.cost + (self.potentials[arc.from as usize] - self.potentials[arc.to as usize]).0
    }

    /// Saturates the cycle that the entering arc closes. The leaving arc is the last blocking
    /// arc on the way round from the apex, which keeps the tree strongly feasible.
    fn pivot(&mut self, arc: usize) {
        let (from, to) = (self.arcs[arc].from as usize, self.arcs[arc].to as usize);
        let (cost, capacity) = (self.reduced_cost(&self.arcs[arc]), self.origins[arc].1);
        let (apex, (down, before), (up, after)) = self.tree.bottlenecks(from, to);
        let amount = capacity.min(down).min(up);
        if amount > 0 {
            self.tree.send_up(from, apex, -amount);
            self.tree.send_up(to, apex, amount);
        }
        let rest = capacity - amount;
        // The leaving arc cuts off the subtree of `top`. The entering arc has one end inside it.
        let (top, inside, outside, parent_arc, shift) = if after != NONE && up == amount {
            (after, to, from, ParentArc { arc, up: amount, down: rest }, cost)
        } else if rest > 0 {
            (before, from, to, ParentArc { arc, up: rest, down: amount }, -cost)
        } else {
            return self.arcs[arc].reverse();
        };
        if let Some(leaving) = self.arcs.get_mut(self.tree.parent_arcs[top].arc) {
            let (points_up, has_residual_up) = (leaving.from as usize == top, inside == from);
            if points_up != has_residual_up {
                leaving.reverse();
            }
        }
        self.tree.detach(top, apex);
        self.tree.reroot(top, inside, outside, parent_arc);
        self.tree.attach(inside, apex);
        self.shift_potentials(inside, Wrapping(shift));
    }

    /// Shifts a subtree's potentials. If the rest is smaller, shifts that the other way instead.
    fn shift_potentials(&mut self, top: usize, shift: Wrapping<i64>) {
        let Tree { sizes, lasts, next, previous, .. } = &self.tree;
        let (inside, outside) = (sizes[top], sizes.len() as u32 - sizes[top]);
        let (mut front, mut back, count, shift) = if inside <= outside {
            (top, lasts[top] as usize, inside, shift)
        } else {
            (next[lasts[top] as usize] as usize, previous[top] as usize, outside, -shift)
        };
        // From both ends at once, since each step waits for memory.
        for _ in 0..count / 2 {
            self.potentials[front] += shift;
            self.potentials[back] += shift;
            (front, back) = (next[front] as usize, previous[back] as usize);
        }
        if count % 2 == 1 {
            self.potentials[front] += shift;
        }
    }

    fn write_flows(&self, edges: &mut [Edge]) {
        for (arc, &(number, capacity)) in self.arcs.iter().zip(&self.origins) {
            let edge = &mut edges[number];
            let is_reversed = (arc.from as usize, arc.cost) != (edge.from, edge.cost);
            edge.flow = if is_reversed { capacity } else { 0 };
        }
        for (node, parent_arc) in self.tree.parent_arcs.iter().enumerate() {
            if let Some(&(number, _)) = self.origins.get(parent_arc.arc) {
                edges[number].flow =
                    if edges[number].from == node { parent_arc.down } else { parent_arc.up };
            }
        }
    }
}

/// A rooted tree, threaded by a circular list in preorder. Each subtree is a range of that list.
struct Tree {
    parents: Vec<u32>,
    parent_arcs: Vec<ParentArc>,
    /// The size of each subtree, and its last node in preorder.
    sizes: Vec<u32>,
    lasts: Vec<u32>,
    next: Vec<u32>,
    previous: Vec<u32>,
}

impl Tree {
    /// The nodes `0..leaves` under the root `leaves`, joined by artificial arcs.
    fn star(leaves: usize) -> Tree {
        let root = leaves as u32;
        Tree {
            parents: vec![root; leaves + 1],
            parent_arcs: vec![ParentArc { arc: NONE, up: i64::MAX, down: 0 }; leaves + 1],
            sizes: (0..root).map(|_| 1).chain(Some(root + 1)).collect(),
            lasts: (0..=root).collect(),
            next: (1..=root).chain(Some(0)).collect(),
            previous: Some(root).into_iter().chain(0..root).collect(),
        }
    }

    /// Updates a star after the leaves `moved`, listed from the top down, were given new parents.
    fn rethread(&mut self, moved: &[usize]) {
        for &node in moved {
            self.join(self.previous[node], self.next[node]);
            self.insert_after(self.parents[node], node);
        }
        for &node in moved.iter().rev() {
            let parent = self.parents[node] as usize;
            self.sizes[parent] += self.sizes[node];
            self.lasts[parent] = self.lasts[node];
        }
    }

    /// A cycle runs from the apex, the lowest common ancestor, down to `from`, and from `to` up
    /// again. Returns the apex, and each side's last bottleneck as (residual capacity, node).
    fn bottlenecks(
        &self,
        mut from: usize,
        mut to: usize,
    ) -> (usize, (i64, usize), (i64, usize)) {
        let (mut down, mut up) = ((i64::MAX, NONE), (i64::MAX, NONE));
        while from != to {
            debug_assert!(self.parent_arcs[from].up > 0 && self.parent_arcs[to].up > 0);
            // The node with the smaller subtree cannot be an ancestor of the other.
            if self.sizes[from] < self.sizes[to] {
                if self.parent_arcs[from].down < down.0 {
                    down = (self.parent_arcs[from].down, from);
                }
                from = self.parents[from] as usize;
            } else {
                if self.parent_arcs[to].up <= up.0 {
                    up = (self.parent_arcs[to].up, to);
                }
                to = self.parents[to] as usize;
            }
        }
        (from, down, up)
    }

    fn send_up(&mut self, mut node: usize, apex: usize, amount: i64) {
        while node != apex {
            self.parent_arcs[node].up -= amount;
            self.parent_arcs[node].down += amount;
            node = self.parents[node] as usize;
        }
    }

    /// Removes a subtree that will be attached again somewhere under `apex`.
    fn detach(&mut self, top: usize, apex: usize) {
        let (before, last) = (self.previous[top], self.lasts[top]);
        self.join(before, self.next[last as usize]);
        self.update_ancestors(top, apex, -(self.sizes[top] as i32), last, before);
    }

    /// Makes `inside` the top of a detached subtree, with `parent_arc` to the parent `outside`. Each
    /// node on the path up to the old top becomes the last child of its former child.
    fn reroot(&mut self, top: usize, inside: usize, outside: usize, mut parent_arc: ParentArc) {
        let (mut node, mut parent, total) = (inside, outside, self.sizes[top]);
        let (mut size, mut tail) = (total, self.lasts[inside]);
        // The old range of `node` ends at `last`, and lay between `before` and `after`.
        let (mut before, mut last, mut after) =
            (self.previous[node], tail, self.next[tail as usize]);
        loop {
            let above = std::mem::replace(&mut self.parents[node], parent as u32) as usize;
            let old = std::mem::replace(&mut self.parent_arcs[node], parent_arc);
            size = total - std::mem::replace(&mut self.sizes[node], size);
            if node == top {
                break;
            }
            // What remains of the range of `above` is a prefix, and maybe a suffix.
            let before_above = self.previous[above];
            self.join(tail, above as u32);
            (tail, before) = (before, before_above);
            if self.lasts[above] != last {
                last = self.lasts[above];
                self.join(tail, after);
                (tail, after) = (last, self.next[last as usize]);
            }
            parent_arc = ParentArc { arc: old.arc, up: old.down, down: old.up };
            (node, parent) = (above, node);
        }
        while node != outside {
            self.lasts[node] = tail;
            node = self.parents[node] as usize;
        }
    }

    /// Puts a detached subtree back, as its parent's first child.
    fn attach(&mut self, top: usize, apex: usize) {
        let parent = self.parents[top];
        self.insert_after(parent, top);
        self.update_ancestors(top, apex, self.sizes[top] as i32, parent, self.lasts[top]);
    }

    /// Ancestors below `apex` grow by `growth`, and those that ended at `old` now end at `new`.
    fn update_ancestors(&mut self, top: usize, apex: usize, growth: i32, old: u32, new: u32) {
        let mut node = self.parents[top] as usize;
        while node != apex {
            self.sizes[node] = (self.sizes[node] as i32 + growth) as u32;
            node = self.parents[node] as usize;
        }
        // The root never moves, so `lasts[root]` can stay `root`, which stops this loop.
        node = self.parents[top] as usize;
        while self.lasts[node] == old {
            self.lasts[node] = new;
            node = self.parents[node] as usize;
        }
    }

    fn insert_after(&mut self, node: u32, top: usize) {
        self.join(self.lasts[top], self.next[node as usize]);
        self.join(node, top as u32);
    }

    fn join(&mut self, first: u32, second: u32) {
        self.next[first as usize] = second;
        self.previous[second as usize] = first;
    }
}
