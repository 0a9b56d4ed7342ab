//! Maximum matching and minimum vertex cover in a bipartite graph.
//!
//! Vertices are numbered from 0 on each side, and edges may repeat. Nothing here recurses. A
//! greedy pass (Karp-Sipser, or your own) matches most vertices, and `matching_core` the rest.
//!
//! # Constraints
//! Fewer than 2^30 vertices on each side, and fewer than 2^31 edges.
//!
//! # Panics
//! On a vertex that is out of range, and on an initial matching that is invalid.
//!
//! # Complexity
//! O((V + E) sqrt V) time and O(V + E) memory.
//!
//! # Example
//! ```
//! # use snippets::matching;
//! let found = matching::maximum(3, 2, &[(0, 0), (1, 0), (2, 0), (2, 1)]);
//! assert_eq!(found.size(), 2);
//! assert!(found.pairs().any(|pair| pair == (2, 1)));
//! assert_eq!((found.mate_of_left(2), found.mate_of_right(1)), (Some(1), Some(2)));
//! assert_eq!(found.vertex_cover(), (vec![2], vec![0]));
//! ```

pub use super::matching_core::NONE;
use super::matching_core::{finish, Adjacency};
use std::mem;
use std::ops::Range;

/// How many edges are sorted at once: enough to overlap cache misses, and small enough for L1.
const SORT_BATCH: usize = 256;
/// `short_searches` may read the graph this many times, about the cost of starting `finish`.
const SEARCH_PASSES: usize = 3;
/// The first searches vary, so they get this many extra edges, plus 1 / `TRIAL` of the graph.
const EXTRA_EDGES: usize = 1000;
const TRIAL: usize = 64;

/// A maximum matching of the `(left vertex, right vertex)` pairs in `edges`.
pub fn maximum(left: usize, right: usize, edges: &[(usize, usize)]) -> Matching {
    solve(Side::both(left, right, edges, |&edge| checked(edge, left, right)))
}

/// Like `maximum`, for an iterator of edges. This is faster than collecting them first, because
/// it stores each edge in 8 bytes, and only until the graph is built.
pub fn from_edges(
    left: usize,
    right: usize,
    edges: impl IntoIterator<Item = (usize, usize)>,
) -> Matching {
    let edges: Vec<_> = edges.into_iter().map(|edge| checked(edge, left, right)).collect();
    let sides = Side::both(left, right, &edges, |&edge| edge);
    drop(edges);
    solve(sides)
}

/// Takes the arguments of `kuhn::maximum`: `neighbours[v]` lists the right vertices adjacent to
/// left vertex `v`. Entry `[v]` of Kuhn's result is `mate_of_right(v)` here.
pub fn from_lists(neighbours: &[Vec<usize>], right: usize) -> Matching {
    let lists = neighbours.iter().enumerate();
    let edges = lists.flat_map(|(from, list)| list.iter().map(move |&to| (from, to)));
    from_edges(neighbours.len(), right, edges)
}

/// Grows a matching of your own into a maximum one. `mates` has an entry for each left vertex:
/// `NONE`, or a neighbour that is in no other entry.
pub fn extend(graph: Graph, mates: Vec<u32>) -> Matching {
    let mut matching = Matching::new(graph, mates);
    // On an easy graph, this avoids building the reversed graph.
    if !short_searches(&mut matching) {
        finish(&matching.graph, &matching.graph.reversed(), &mut matching.mates);
    }
    matching
}

pub struct Matching {
    graph: Graph,
    /// The mates of the left vertices, and those of the right ones.
    mates: [Vec<u32>; 2],
}

impl Matching {
    fn new(graph: Graph, mates: Vec<u32>) -> Matching {
        assert!(mates.len() == graph.len(), "each left vertex needs an entry in mates");
        let is_in_range = |&next: &u32| (next as usize) < graph.others;
        assert!(graph.neighbours.iter().all(is_in_range), "a neighbour is too large");
        let mut right_mates = vec![NONE; graph.others];
        for (left, &right) in (0..).zip(&mates).filter(|pair| *pair.1 != NONE) {
            assert!(graph.list(left).contains(&right), "({}, {}) is not an edge", left, right);
            let owner = mem::replace(&mut right_mates[right as usize], left);
            assert!(owner == NONE, "{} and {} both have the mate {}", owner, left, right);
        }
        Matching { graph, mates: [mates, right_mates] }
    }

    /// The right vertex that this left one is matched with.
    pub fn mate_of_left(&self, vertex: usize) -> Option<usize> {
        Some(self.mates[0][vertex]).filter(|&mate| mate != NONE).map(|mate| mate as usize)
    }

    /// The left vertex that this right one is matched with.
    pub fn mate_of_right(&self, vertex: usize) -> Option<usize> {
        Some(self.mates[1][vertex]).filter(|&mate| mate != NONE).map(|mate| mate as usize)
    }

    /// The number of pairs, counted in O(V).
    pub fn size(&self) -> usize {
        self.pairs().count()
    }

    /// The matched `(left, right)` pairs, ordered by left vertex.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let matched = self.mates[0].iter().enumerate().filter(|pair| *pair.1 != NONE);
        matched.map(|(left, &right)| (left, right as usize))
    }

    /// The mate of each left vertex, or `NONE`.
    pub fn into_mates(self) -> Vec<u32> {
        let [left_mates, _] = self.mates;
        left_mates
    }

    /// The left and the right vertices of a smallest set that touches every edge, each in
    /// order. All other vertices form a largest independent set. Takes O(V + E).
    pub fn vertex_cover(&self) -> (Vec<usize>, Vec<usize>) {
        // Konig's theorem: of each pair, take the right end if an alternating path from a free
        // left vertex reaches it, and otherwise the left end.
        let mut reached = vec![false; self.graph.others];
        let mut pending = unmatched(&self.mates[0]);
        while let Some(vertex) = pending.pop() {
            for &next in self.graph.list(vertex) {
                if !mem::replace(&mut reached[next as usize], true) {
                    pending.push(self.mates[1][next as usize]);
                }
            }
        }
        let left = self.pairs().filter(|pair| !reached[pair.1]).map(|pair| pair.0).collect();
        (left, (0..reached.len()).filter(|&right| reached[right]).collect())
    }
}

/// The adjacency lists of one side, concatenated in one array (compressed sparse rows).
pub struct Graph {
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    others: usize,
}

impl Graph {
    /// Left vertex `v` is joined to `neighbours[starts[v]..starts[v + 1]]`, all below `right`.
    pub fn new(starts: Vec<u32>, neighbours: Vec<u32>, right: usize) -> Graph {
        Graph { starts, neighbours, others: right }
    }

    /// The right side's lists, by a counting sort of the edges.
    pub fn reversed(&self) -> Graph {
        let (mut starts, mut total) = (vec![0; self.others + 1], 0);
        // Each entry advances from its list's start to its end, the start of the next list.
        let next = &mut starts[1..];
        self.neighbours.iter().for_each(|&to| next[to as usize] += 1);
        next.iter_mut().for_each(|degree| total += mem::replace(degree, total));
        let mut neighbours = vec![0; total as usize];
        for from in 0..self.len() as u32 {
            for &to in self.list(from) {
                let slot = next[to as usize];
                (next[to as usize], neighbours[slot as usize]) = (slot + 1, from);
            }
        }
        Graph { starts, neighbours, others: self.len() }
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }
}

impl Adjacency for Graph {
    #[inline]
    fn list(&self, vertex: u32) -> &[u32] {
        let vertex = vertex as usize;
        &self.neighbours[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}

fn unmatched(mates: &[u32]) -> Vec<u32> {
    (0..mates.len() as u32).filter(|&vertex| mates[vertex as usize] == NONE).collect()
}

fn checked((from, to): (usize, usize), left: usize, right: usize) -> (u32, u32) {
    assert!(from < left && to < right, "edge ({}, {}) is out of range", from, to);
    (from as u32, to as u32)
}

fn solve([mut left, mut right]: [Side; 2]) -> Matching {
    let is_maximum = karp_sipser(&mut left, &mut right);
    let ((graph, left_mates), (reversed, right_mates)) =
        (left.into_parts(), right.into_parts());
    let mut mates = [left_mates, right_mates];
    if !is_maximum {
        finish(&graph, &reversed, &mut mates);
    }
    Matching { graph, mates }
}

/// Matches each leaf, a vertex with one neighbour left, which is always safe, and guesses a pair
/// only when there is no leaf. Returns true if the matching is known to be maximum.
fn karp_sipser(left: &mut Side, right: &mut Side) -> bool {
    left.find_leaves();
    right.find_leaves();
    match_all_leaves(left, right);
    // Each further pair needs a live vertex from each side, which bounds their number.
    let mut possible = left.count_live().min(right.count_live());
    for vertex in 0..left.graph.len() as u32 {
        if left.is_live(vertex) {
            let mut neighbours = left.graph.list(vertex).iter().copied();
            let guess = neighbours.find(|&next| right.is_live(next)).expect("it is live");
            left.take(vertex, guess, right);
            right.take(guess, vertex, left);
            possible -= 1 + match_all_leaves(left, right);
        }
    }
    possible == 0
}

/// Returns how many pairs it made. The sides take turns, so that their cache misses overlap.
fn match_all_leaves(left: &mut Side, right: &mut Side) -> usize {
    let mut pairs = 0;
    while !left.waiting.is_empty() || !right.waiting.is_empty() {
        pairs += left.match_leaves(right) + right.match_leaves(left);
    }
    pairs
}

/// One side of the graph during `karp_sipser`.
struct Side {
    graph: Graph,
    mates: Vec<u32>,
    remaining: Vec<Remaining>,
    /// A vertex is added at most once, when its degree becomes 1.
    leaves: Vec<u32>,
    /// The part of `leaves` that is not matched yet.
    waiting: Range<usize>,
}

/// The count and the XOR of a vertex's unmatched neighbours. When one neighbour is left, the XOR
/// is that neighbour. A matched vertex's degree is 0 or less.
#[derive(Clone, Copy, Default)]
struct Remaining {
    degree: i32,
    xor: u32,
}

impl Side {
    fn both<Edge>(
        left: usize,
        right: usize,
        edges: &[Edge],
        ends: impl Fn(&Edge) -> (u32, u32),
    ) -> [Side; 2] {
        let flipped = |edge: &Edge| (ends(edge).1, ends(edge).0);
        [Side::new(left, right, edges, &ends), Side::new(right, left, edges, flipped)]
    }

    /// A counting sort of the edges by the first of their `ends`.
    fn new<Edge>(
        vertices: usize,
        others: usize,
        edges: &[Edge],
        ends: impl Fn(&Edge) -> (u32, u32),
    ) -> Side {
        let mut remaining = vec![Remaining::default(); vertices];
        for (from, to) in edges.iter().map(&ends) {
            let rest = &mut remaining[from as usize];
            (rest.degree, rest.xor) = (rest.degree + 1, rest.xor ^ to);
        }
        let (mut starts, mut total) = (vec![0; vertices + 1], 0);
        // Each entry advances from its list's start to its end, the start of the next list.
        let next = &mut starts[1..];
        for (next, rest) in next.iter_mut().zip(&remaining) {
            (*next, total) = (total, total + rest.degree as u32);
        }
        let (mut neighbours, mut slots) = (vec![0; edges.len()], [0; SORT_BATCH]);
        // Two loops let the cache misses overlap. In one, each write would wait for its slot.
        for batch in edges.chunks(slots.len()) {
            for (slot, (from, _)) in slots.iter_mut().zip(batch.iter().map(&ends)) {
                *slot = next[from as usize];
                next[from as usize] = *slot + 1;
            }
            for (&slot, (_, to)) in slots.iter().zip(batch.iter().map(&ends)) {
                neighbours[slot as usize] = to;
            }
        }
        let graph = Graph::new(starts, neighbours, others);
        let (mates, leaves) = (vec![NONE; vertices], vec![0; vertices + 1]);
        Side { graph, mates, remaining, leaves, waiting: 0..0 }
    }

    /// Frees the other fields, so that `finish` can use their memory.
    fn into_parts(self) -> (Graph, Vec<u32>) {
        (self.graph, self.mates)
    }

    /// Whether the vertex is unmatched and has an unmatched neighbour.
    fn is_live(&self, vertex: u32) -> bool {
        self.remaining[vertex as usize].degree > 0
    }

    fn count_live(&self) -> usize {
        self.remaining.iter().filter(|rest| rest.degree > 0).count()
    }

    fn find_leaves(&mut self) {
        (0..self.graph.len() as u32).for_each(|vertex| self.queue_if_leaf(vertex));
    }

    /// Always writes, but counts only a leaf, because a branch would often be mispredicted.
    fn queue_if_leaf(&mut self, vertex: u32) {
        self.leaves[self.waiting.end] = vertex;
        self.waiting.end += usize::from(self.remaining[vertex as usize].degree == 1);
    }

    /// Matches the leaves that are waiting now, and returns how many still had their neighbour.
    #[inline(always)]
    fn match_leaves(&mut self, other: &mut Side) -> usize {
        let (now, mut pairs) = (self.waiting.clone(), 0);
        self.waiting.start = now.end;
        for index in now {
            let leaf = self.leaves[index];
            if self.is_live(leaf) {
                let mate = mem::take(&mut self.remaining[leaf as usize]).xor;
                self.mates[leaf as usize] = mate;
                other.take(mate, leaf, self);
                pairs += 1;
            }
        }
        pairs
    }

    /// Matches `vertex` with `mate`, and removes its other edges.
    #[inline(always)]
    fn take(&mut self, vertex: u32, mate: u32, other: &mut Side) {
        self.mates[vertex as usize] = mate;
        let Remaining { degree, xor } = mem::take(&mut self.remaining[vertex as usize]);
        let mut remove_edge = |neighbour: u32| {
            if neighbour != mate {
                other.remaining[neighbour as usize].degree -= 1;
                other.remaining[neighbour as usize].xor ^= vertex;
                other.queue_if_leaf(neighbour);
            }
        };
        match degree {
            1 => {}
            2 => remove_edge(xor ^ mate),
            _ => self.graph.list(vertex).iter().copied().for_each(remove_edge),
        }
    }
}

/// Searches breadth-first from each free left vertex in turn, and returns whether the matching
/// is now maximum. Gives up as soon as the searches so far have used more than their share.
fn short_searches(matching: &mut Matching) -> bool {
    let Matching { graph, mates: [mates, right_mates] } = matching;
    let roots = unmatched(mates);
    let share = SEARCH_PASSES * graph.neighbours.len() / roots.len().max(1);
    let mut budget = EXTRA_EDGES + graph.neighbours.len() / TRIAL;
    let (mut parents, mut reached) = (vec![NONE; graph.others], Vec::new());
    for root in roots {
        budget += share;
        reached.clear();
        let (mut vertex, mut expanded) = (root, 0);
        let mut end = 'search: loop {
            match budget.checked_sub(graph.list(vertex).len()) {
                Some(rest) => budget = rest,
                None => return false,
            }
            for &next in graph.list(vertex) {
                if parents[next as usize] == NONE {
                    parents[next as usize] = vertex;
                    reached.push(next);
                    if right_mates[next as usize] == NONE {
                        break 'search next;
                    }
                }
            }
            match reached.get(expanded) {
                Some(&next) => vertex = right_mates[next as usize],
                None => break NONE,
            }
            expanded += 1;
        };
        // A failed search keeps its marks: those vertices are never on an augmenting path.
        if end == NONE {
            continue;
        }
        while end != NONE {
            let parent = parents[end as usize];
            right_mates[end as usize] = parent;
            end = mem::replace(&mut mates[parent as usize], end);
        }
        reached.iter().for_each(|&next| parents[next as usize] = NONE);
    }
    true
}
