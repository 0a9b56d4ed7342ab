//! Minimum-cost flow by the network simplex method, with lower bounds, supplies and potentials.
//!
//! The basis is a spanning tree. Every other edge is at one of its bounds, and closes one cycle
//! with the tree, whose cost is the edge's reduced cost. While some reduced cost is negative,
//! pivot: send flow round that cycle, and exchange the edge for the one that blocks. `solve` adds
//! a back edge from the sink to the source, with a reward that is more than any path costs.
//!
//! Edges may repeat or be loops, and costs may be negative. A negative cycle is saturated even
//! if the source cannot reach it. Each solve starts from no flow, so the network may grow in
//! between. Nothing here recurses.
//!
//! # Constraints
//! The number of nodes times the largest |cost| is at most 10^18. As a capacity, an upper bound or
//! a limit, `i64::MAX` means no limit, and each negative cycle needs an edge that has a limit.
//! There are fewer than 500 million nodes and edges.
//!
//! # Panics
//! If a constraint is broken, or a result does not fit in its type. Also on a node or edge that is
//! out of range, a negative capacity or limit, `lower > upper`, or a source that is the sink.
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
//! assert_eq!((network.solve(0, 2, 3), network.flow(direct)), ((3, 6), 1));
//!
//! network.add_bounded_edge(0, 2, 1, 9, 20);
//! network.add_supply(0, 4);
//! network.add_supply(2, -4);
//! assert_eq!(network.solve_supplies(), Some(26));
//! assert_eq!(network.edges().map(|edge| edge.flow).collect::<Vec<_>>(), [2, 2, 1, 1]);
//! assert_eq!(network.potential(2) - network.potential(0), 10);
//! ```

use std::collections::BinaryHeap;
use std::num::Wrapping;

const NONE: usize = usize::MAX;
/// Stands for no limit. The sum of all the real limits is less than half of it.
const INFINITE: i128 = 1 << 100;
/// The limit on nodes times |cost|. Reduced costs reach five times this, and must fit in an `i64`.
const MAX_PATH_COST: u64 = 1_000_000_000_000_000_000;
/// Even a sparse network is interleaved, since a node's edges are often added together.
const MIN_STRIDE: usize = 3;
/// A block has this many times sqrt(E) arcs, which balances the time in searches and in pivots.
const BLOCK_FACTOR: f64 = 1.5;
/// A smaller block of arcs would offer too little choice to be worth a pivot.
const MIN_BLOCK: usize = 10;

/// For a bounded edge, `capacity` is the upper bound.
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
    edges: Vec<Edge>,
    lower_bounds: Vec<i64>,
    /// What each node must still send out when every edge is at its lower bound.
    excesses: Vec<i128>,
    potentials: Vec<i64>,
}

impl Network {
    /// A network with the nodes `0..nodes` and no edges.
    pub fn new(nodes: usize) -> Network {
        let (excesses, potentials) = (vec![0; nodes], vec![0; nodes]);
        Network { edges: Vec::new(), lower_bounds: Vec::new(), excesses, potentials }
    }

    /// Returns the new node's number.
    pub fn add_node(&mut self) -> usize {
        self.excesses.push(0);
        self.potentials.push(0);
        self.excesses.len() - 1
    }

    /// Returns the new edge's number. Edges are numbered from 0. `cost` is for each unit of flow.
    #[track_caller]
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: i64, cost: i64) -> usize {
        assert!(capacity >= 0, "a capacity cannot be negative");
        self.add_bounded_edge(from, to, 0, capacity, cost)
    }

    /// Like `add_edge`, for a flow in `lower..=upper`. A negative flow runs from `to` to `from`.
    #[track_caller]
    pub fn add_bounded_edge(
        &mut self,
        from: usize,
        to: usize,
        lower: i64,
        upper: i64,
        cost: i64,
    ) -> usize {
        self.check_node(from.max(to));
        assert!(lower <= upper, "the lower bound {} is above the upper bound {}", lower, upper);
        self.excesses[from] -= i128::from(lower);
        self.excesses[to] += i128::from(lower);
        self.lower_bounds.push(lower);
        self.edges.push(Edge { from, to, capacity: upper, cost, flow: 0 });
        self.edges.len() - 1
    }

    /// Makes a node send out `amount` more than it receives. A demand is a negative amount.
    #[track_caller]
    pub fn add_supply(&mut self, node: usize, amount: i64) {
        self.check_node(node);
        self.excesses[node] += i128::from(amount);
    }

    /// Sends the most flow up to `limit`, at the least cost. Returns (flow, cost). Any bounds and
    /// supplies are met too, and it panics if no flow in `0..=limit` can meet them.
    #[track_caller]
    pub fn solve(&mut self, source: usize, sink: usize, limit: i64) -> (i64, i64) {
        self.check_node(source.max(sink));
        assert!(source != sink, "the source cannot be the sink");
        assert!(limit >= 0, "a limit cannot be negative");
        let back_edge = self.edges.len();
        let mut flows = self.optimise(Some((sink, source, widen(limit))));
        if matches!(&flows, Some(flows) if flows[back_edge] > INFINITE / 2) {
            // Some path has no limit, and then the flow is reported as `i64::MAX`.
            flows = self.optimise(Some((sink, source, limit.into())));
        }
        let flows = flows.expect("no flow meets the bounds and the supplies");
        let cost = self.store_flows(&flows);
        (narrow(flows[back_edge], "the flow"), narrow(cost, "the total cost"))
    }

    /// Meets every supply and bound at the least cost, and returns that cost. If no flow meets
    /// them, it returns `None`, and leaves the flows and potentials as they were.
    #[track_caller]
    pub fn solve_supplies(&mut self) -> Option<i128> {
        let flows = self.optimise(None)?;
        Some(self.store_flows(&flows))
    }

    /// The flow on an edge.
    pub fn flow(&self, edge: usize) -> i64 {
        self.edges[edge].flow
    }

    /// A node's dual value. An edge's reduced cost is `cost + potential(from) - potential(to)`.
    /// After a solve, an edge with a positive reduced cost is at its lower bound, and an edge with
    /// a negative reduced cost is at its upper bound.
    pub fn potential(&self, node: usize) -> i64 {
        self.potentials[node]
    }

    /// Every edge with its flow, in the order of their numbers.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        self.edges.iter().copied()
    }

    #[track_caller]
    fn check_node(&self, node: usize) {
        let nodes = self.excesses.len();
        assert!(node < nodes, "node {} is not in 0..{}", node, nodes);
    }

    /// Sets the potentials, and returns each edge's flow above its lower bound. The back edge,
    /// given as (sink, source, capacity), comes last.
    #[track_caller]
    fn optimise(&mut self, back_edge: Option<(usize, usize, i128)>) -> Option<Vec<i128>> {
        let nodes = self.excesses.len();
        let largest = self.edges().map(|edge| edge.cost.unsigned_abs()).max().unwrap_or(0);
        let most = MAX_PATH_COST / nodes.max(1) as u64;
        assert!(largest <= most, "with {} nodes, |cost| can be {} at most", nodes, most);
        let reward = largest as i64 * nodes as i64 + 1;

        let bounds = self.edges().zip(&self.lower_bounds);
        let capacities = bounds.map(|(edge, &lower)| widen(edge.capacity) - i128::from(lower));
        let capacities = capacities.chain(back_edge.map(|back| back.2)).collect();
        if let Some((from, to, _)) = back_edge {
            self.edges.push(Edge { from, to, capacity: 0, cost: -reward, flow: 0 });
        }
        let mut simplex = Simplex::new(nodes, &self.edges, capacities);
        self.edges.truncate(self.lower_bounds.len());

        simplex.build_first_tree(&self.excesses, back_edge.map(|back| back.0), reward);
        simplex.optimise();
        if !simplex.is_feasible() {
            return None;
        }
        let root = simplex.potentials[nodes];
        self.potentials =
            simplex.potentials[..nodes].iter().map(|own| (own - root).0).collect();
        Some(simplex.into_flows())
    }

    /// Adds the lower bounds back, and returns the total cost.
    #[track_caller]
    fn store_flows(&mut self, flows: &[i128]) -> i128 {
        assert!(flows.iter().all(|&flow| flow < INFINITE / 2), "a negative cycle has no limit");
        let mut total = Some(0i128);
        for ((edge, &lower), flow) in self.edges.iter_mut().zip(&self.lower_bounds).zip(flows) {
            edge.flow = narrow(flow + i128::from(lower), "the flow");
            let cost = i128::from(edge.flow) * i128::from(edge.cost);
            total = total.and_then(|total| total.checked_add(cost));
        }
        total.expect("the total cost does not fit in an i128")
    }
}

fn widen(limit: i64) -> i128 {
    if limit == i64::MAX {
        INFINITE
    } else {
        limit.into()
    }
}

#[track_caller]
fn narrow(value: i128, name: &str) -> i64 {
    assert!(value == i128::from(value as i64), "{} does not fit in an i64", name);
    value as i64
}

/// An edge. Outside the tree it points in its residual direction, so a saturated edge is reversed.
#[derive(Clone, Copy)]
struct Arc {
    from: u32,
    to: u32,
    cost: i64,
}

/// The rest of an arc, kept apart so that the search for an entering arc reads less memory.
#[derive(Clone, Copy)]
struct Origin {
    edge: u32,
    is_reversed: bool,
}

/// The arc between a node and its parent, with its residual capacity in each direction.
#[derive(Clone, Copy)]
struct ParentArc {
    arc: usize,
    up: i128,
    down: i128,
}

/// The tree is strongly feasible: each of its arcs has residual capacity towards the root. That
/// prevents cycling among degenerate pivots, which move no flow.
struct Simplex {
    arcs: Vec<Arc>,
    origins: Vec<Origin>,
    /// Each edge's upper bound minus its lower bound.
    capacities: Vec<i128>,
    tree: Tree,
    /// Tree arcs have a reduced cost of 0. Only differences matter, so the values may wrap around.
    potentials: Vec<Wrapping<i64>>,
}

impl Simplex {
    fn new(nodes: usize, edges: &[Edge], capacities: Vec<i128>) -> Simplex {
        // Consecutive edges are often alike. Interleaving them gives each block a wider choice.
        let stride = (edges.len() / nodes.max(1)).max(MIN_STRIDE);
        let mut arcs = Vec::with_capacity(edges.len());
        let mut origins = Vec::with_capacity(edges.len());
        for first in 0..stride {
            for edge in
                (first..edges.len()).step_by(stride).filter(|&edge| capacities[edge] > 0)
            {
                let Edge { from, to, cost, .. } = edges[edge];
                arcs.push(Arc { from: from as u32, to: to as u32, cost });
                origins.push(Origin { edge: edge as u32, is_reversed: false });
            }
        }
        let potentials = vec![Wrapping(0); nodes + 1];
        Simplex { arcs, origins, capacities, tree: Tree::star(nodes), potentials }
    }

    /// The big-M method: artificial arcs carry each supply to an extra root, and each demand from
    /// it. The sink's high potential draws the paths of the first tree to it.
    fn build_first_tree(&mut self, excesses: &[i128], sink: Option<usize>, reward: i64) {
        for (node, &excess) in excesses.iter().enumerate() {
            if excess < 0 {
                // This costs more than the sink's arc, the back edge and any path can save.
                self.potentials[node] = Wrapping(3 * reward);
                self.tree.parent_arcs[node] =
                    ParentArc { arc: NONE, up: -excess, down: INFINITE };
            } else if excess > 0 {
                self.tree.parent_arcs[node].down = excess;
            } else if sink == Some(node) {
                self.potentials[node] = Wrapping(reward);
            }
        }
        self.grow_shortest_paths(|node| excesses[node] == 0 && sink != Some(node));
    }

    /// Gives each movable node the parent that makes its potential highest. Any tree would be
    /// correct, but finding long paths by pivots takes quadratic time.
    ///
    /// Nodes are settled in reverse topological order, and by Dijkstra's rule where a cycle blocks
    /// that order. So the paths are shortest if there is no cycle, or no negative cost.
    fn grow_shortest_paths(&mut self, is_movable: impl Fn(usize) -> bool) {
        let root = self.potentials.len() - 1;
        let (mut first_in, mut next_in) = (vec![NONE; root], vec![NONE; self.arcs.len()]);
        let mut out_degrees = vec![0u32; root];
        for (number, arc) in self.arcs.iter().enumerate() {
            if is_movable(arc.from as usize) {
                next_in[number] = std::mem::replace(&mut first_in[arc.to as usize], number);
                out_degrees[arc.from as usize] += 1;
            }
        }
        let mut ready: Vec<usize> = (0..root).filter(|&node| out_degrees[node] == 0).collect();
        let mut heap: BinaryHeap<(Wrapping<i64>, usize)> = BinaryHeap::new();
        let (mut is_settled, mut moved) = (vec![false; root], Vec::new());
        while let Some(node) = ready.pop().or_else(|| heap.pop().map(|top| top.1)) {
            if std::mem::replace(&mut is_settled[node], true) {
                continue;
            } else if self.tree.parents[node] as usize != root {
                moved.push(node);
            }
            let mut arc = first_in[node];
            while arc != NONE {
                let from = self.arcs[arc].from as usize;
                let is_better = !is_settled[from] && self.reduced_cost(&self.arcs[arc]) < 0;
                if is_better {
                    self.potentials[from] =
                        self.potentials[node] - Wrapping(self.arcs[arc].cost);
                    self.tree.parents[from] = node as u32;
                    self.tree.parent_arcs[from] =
                        ParentArc { arc, up: self.capacity(arc), down: 0 };
                }
                out_degrees[from] -= 1;
                if out_degrees[from] == 0 {
                    ready.push(from);
                } else if is_better {
                    heap.push((self.potentials[from], from));
                }
                arc = next_in[arc];
            }
        }
        self.tree.rethread(&moved);
    }

    /// Block search: pivots on the most negative reduced cost of each block, until none is left.
    fn optimise(&mut self) {
        let count = self.arcs.len();
        let block = ((BLOCK_FACTOR * (count as f64).sqrt()) as usize).max(MIN_BLOCK);
        let (mut start, mut idle, mut cycle) = (0, 0, Cycle::default());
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
                self.pivot(best, &mut cycle);
                idle = 0;
            }
        }
    }

    /// The cost of going along an arc and back through the tree.
    fn reduced_cost(&self, arc: &Arc) -> i64 {
        arc.cost + (self.potentials[arc.from as usize] - self.potentials[arc.to as usize]).0
    }

    fn capacity(&self, arc: usize) -> i128 {
        self.capacities[self.origins[arc].edge as usize]
    }

    fn reverse(&mut self, arc: usize) {
        let Arc { from, to, cost } = self.arcs[arc];
        self.arcs[arc] = Arc { from: to, to: from, cost: -cost };
        self.origins[arc].is_reversed ^= true;
    }

    /// Saturates the cycle that the entering arc closes, and takes the blocking arc out of the tree.
    #[inline(never)] // Inlined, it takes registers from the search, which then runs slower.
    fn pivot(&mut self, arc: usize, cycle: &mut Cycle) {
        let (from, to) = (self.arcs[arc].from as usize, self.arcs[arc].to as usize);
        let (cost, capacity) = (self.reduced_cost(&self.arcs[arc]), self.capacity(arc));
        self.tree.find_cycle(from, to, cycle);
        let (amount, blocking) = self.tree.ratio_test(cycle, capacity);
        if amount > 0 {
            self.tree.send_up(&cycle.descent, -amount);
            self.tree.send_up(&cycle.ascent, amount);
        }
        // The leaving arc cuts off a subtree. The entering arc has one end inside it.
        let (shrinking, growing, inside, outside, up, shift) = match blocking {
            Blocking::Descent(index) => {
                (&cycle.descent[index..], &cycle.ascent, from, to, capacity - amount, -cost)
            }
            Blocking::Entering => return self.reverse(arc),
            Blocking::Ascent(index) => {
                (&cycle.ascent[index..], &cycle.descent, to, from, amount, cost)
            }
        };
        let top = shrinking[0] as usize;
        let leaving = self.tree.parent_arcs[top].arc;
        let has_residual_up = inside == from;
        if leaving != NONE && (self.arcs[leaving].from as usize == top) != has_residual_up {
            self.reverse(leaving);
        }
        self.tree.detach(top, &shrinking[1..]);
        self.tree.reroot(top, inside, outside, ParentArc { arc, up, down: capacity - up });
        self.tree.attach(inside, growing);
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
        // With equal lengths, one bounds check serves two arrays.
        let potentials = &mut self.potentials[..next.len()];
        let previous = &previous[..next.len()];
        // From both ends at once, since each step waits for memory.
        for _ in 0..count / 2 {
            potentials[front] += shift;
            potentials[back] += shift;
            (front, back) = (next[front] as usize, previous[back] as usize);
        }
        if count % 2 == 1 {
            potentials[front] += shift;
        }
    }

    /// Whether the artificial arcs are all empty. An empty one has no residual capacity down.
    fn is_feasible(&self) -> bool {
        self.tree.parent_arcs.iter().all(|parent| parent.arc != NONE || parent.down == 0)
    }

    fn into_flows(self) -> Vec<i128> {
        let mut flows = self.capacities;
        for origin in self.origins.iter().filter(|origin| !origin.is_reversed) {
            flows[origin.edge as usize] = 0;
        }
        for (node, parent) in self.tree.parent_arcs.iter().enumerate() {
            if let Some(origin) = self.origins.get(parent.arc) {
                let points_up =
                    (self.arcs[parent.arc].from as usize == node) != origin.is_reversed;
                flows[origin.edge as usize] = if points_up { parent.down } else { parent.up };
            }
        }
        flows
    }
}

/// A pivot's cycle descends from the apex, crosses the entering arc, and ascends to the apex again.
/// Each side lists its nodes from the bottom up, without the apex.
#[derive(Default)]
struct Cycle {
    descent: Vec<u32>,
    ascent: Vec<u32>,
}

/// Where on a cycle the blocking arc is.
enum Blocking {
    Descent(usize),
    Entering,
    Ascent(usize),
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
            parent_arcs: vec![ParentArc { arc: NONE, up: INFINITE, down: 0 }; leaves + 1],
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

    /// The apex is the lowest common ancestor of the entering arc's ends.
    fn find_cycle(&self, mut from: usize, mut to: usize, cycle: &mut Cycle) {
        cycle.descent.clear();
        cycle.ascent.clear();
        let (sizes, parents) = (&self.sizes[..], &self.parents[..self.sizes.len()]);
        while from != to {
            debug_assert!(self.parent_arcs[from].up > 0 && self.parent_arcs[to].up > 0);
            // The node with the smaller subtree cannot be an ancestor of the other.
            if sizes[from] < sizes[to] {
                cycle.descent.push(from as u32);
                from = parents[from] as usize;
            } else {
                cycle.ascent.push(to as u32);
                to = parents[to] as usize;
            }
        }
    }

    /// How much flow fits round a cycle whose entering arc has `capacity`. Of the arcs that then
    /// block, it picks the last one from the apex, which keeps the tree strongly feasible.
    fn ratio_test(&self, cycle: &Cycle, capacity: i128) -> (i128, Blocking) {
        // Most pivots are degenerate, and this finds their blocking arc sooner.
        let is_saturated = |&node: &u32| self.parent_arcs[node as usize].down == 0;
        if let Some(index) = cycle.descent.iter().position(is_saturated) {
            return (0, Blocking::Descent(index));
        }
        let mut least = (capacity, Blocking::Entering);
        for (index, &node) in cycle.descent.iter().enumerate() {
            let residual = self.parent_arcs[node as usize].down;
            if residual < least.0 {
                least = (residual, Blocking::Descent(index));
            }
        }
        for (index, &node) in cycle.ascent.iter().enumerate() {
            let residual = self.parent_arcs[node as usize].up;
            if residual <= least.0 {
                least = (residual, Blocking::Ascent(index));
            }
        }
        least
    }

    fn send_up(&mut self, nodes: &[u32], amount: i128) {
        for &node in nodes {
            self.parent_arcs[node as usize].up -= amount;
            self.parent_arcs[node as usize].down += amount;
        }
    }

    /// Removes a subtree. Only its `ancestors` below the apex shrink, as it stays under the apex.
    fn detach(&mut self, top: usize, ancestors: &[u32]) {
        let (before, last, size) = (self.previous[top], self.lasts[top], self.sizes[top]);
        self.join(before, self.next[last as usize]);
        self.replace_last(top, last, before);
        ancestors.iter().for_each(|&node| self.sizes[node as usize] -= size);
    }

    /// Makes `inside` the top of a detached subtree, with `arc` to the parent `outside`. Each
    /// node on the path up to the old top becomes the last child of its former child.
    fn reroot(&mut self, top: usize, inside: usize, outside: usize, mut arc: ParentArc) {
        let (mut node, mut parent, total) = (inside, outside, self.sizes[top]);
        let (mut size, mut tail) = (total, self.lasts[inside]);
        // The old range of `node` ends at `last`, and lay between `before` and `after`.
        let (mut before, mut last, mut after) =
            (self.previous[node], tail, self.next[tail as usize]);
        loop {
            let above = std::mem::replace(&mut self.parents[node], parent as u32) as usize;
            let old = std::mem::replace(&mut self.parent_arcs[node], arc);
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
            arc = ParentArc { arc: old.arc, up: old.down, down: old.up };
            (node, parent) = (above, node);
        }
        while node != outside {
            self.lasts[node] = tail;
            node = self.parents[node] as usize;
        }
    }

    /// Puts a detached subtree back, as its parent's first child.
    fn attach(&mut self, top: usize, ancestors: &[u32]) {
        let (parent, size) = (self.parents[top], self.sizes[top]);
        self.insert_after(parent, top);
        self.replace_last(top, parent, self.lasts[top]);
        ancestors.iter().for_each(|&node| self.sizes[node as usize] += size);
    }

    /// The ancestors of `top` whose range ended at `old` now end at `new`.
    fn replace_last(&mut self, top: usize, old: u32, new: u32) {
        // The root never moves, so `lasts[root]` can stay `root`, which stops this loop.
        let mut node = self.parents[top] as usize;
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
