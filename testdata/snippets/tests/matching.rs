//! The `matching` and `kuhn` snippets. A matching and a cover of one size prove each other optimal.

use snippets::matching::{self, Graph, Matching, NONE};
use snippets::random::Random;
use snippets::{kuhn, matching_core};
use std::mem;

struct Instance {
    left: usize,
    right: usize,
    edges: Vec<(usize, usize)>,
}

impl Instance {
    fn random(random: &mut Random, largest: usize) -> Instance {
        let (left, right) = (1 + random.below(largest), 1 + random.below(largest));
        let count = random.below(3 * (left + right));
        // Edges that stay near the diagonal make long paths.
        let reach = [2, 3, 5, right][random.below(4)];
        let mut edge = |_| {
            let from = random.below(left);
            (from, (from + random.below(reach)) % right)
        };
        Instance { left, right, edges: (0..count).map(&mut edge).collect() }
    }

    fn lists(&self) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.left];
        self.edges.iter().for_each(|&(from, to)| lists[from].push(to));
        lists
    }

    fn graph(&self) -> Graph {
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        for list in self.lists() {
            neighbours.extend(list.iter().map(|&to| to as u32));
            starts.push(neighbours.len() as u32);
        }
        Graph::new(starts, neighbours, self.right)
    }

    fn assert_is_matching(&self, pairs: &[(usize, usize)]) {
        let (mut mates, mut taken) = (vec![None; self.left], vec![false; self.right]);
        for &(from, to) in pairs {
            assert!(mates[from].replace(to).is_none() && !mem::replace(&mut taken[to], true));
        }
        // Each edge removes its pair, so a pair that remains is not an edge.
        for &(from, to) in &self.edges {
            mates[from] = mates[from].filter(|&mate| mate != to);
        }
        assert!(mates.iter().all(Option::is_none));
    }

    fn proved_size(&self, found: &Matching) -> usize {
        let pairs: Vec<_> = found.pairs().collect();
        self.assert_is_matching(&pairs);
        let from_left =
            (0..self.left).filter_map(|from| Some((from, found.mate_of_left(from)?)));
        assert!(from_left.eq(pairs.iter().copied()));
        assert_eq!(pairs_of((0..self.right).map(|to| found.mate_of_right(to))), pairs);
        let (left, right) = found.vertex_cover();
        let covers = |(from, to): &(usize, usize)| {
            left.binary_search(from).is_ok() || right.binary_search(to).is_ok()
        };
        assert!(self.edges.iter().all(covers));
        assert_eq!((left.len() + right.len(), found.size()), (pairs.len(), pairs.len()));
        pairs.len()
    }

    /// Runs `long_searches` from `start`. Returns the size, and the phases of Hopcroft-Karp.
    fn search_long(&self, start: &[u32], rounds: usize) -> (usize, usize) {
        let mut mates = [start.to_vec(), vec![NONE; self.right]];
        for (from, &to) in (0..).zip(start).filter(|pair| *pair.1 != NONE) {
            mates[1][to as usize] = from;
        }
        let graph = self.graph();
        let phases =
            matching_core::long_searches(&graph, &graph.reversed(), &mut mates, rounds);
        let mate = |&mate: &u32| (mate != NONE).then_some(mate as usize);
        let pairs = pairs_of(mates[1].iter().map(mate));
        self.assert_is_matching(&pairs);
        assert!(pairs.iter().all(|&(from, to)| mates[0][from] == to as u32));
        assert_eq!(mates[0].iter().filter_map(mate).count(), pairs.len());
        (pairs.len(), phases)
    }

    /// Solves through every entry point, from the matching `start`. With few rounds or none,
    /// Hopcroft-Karp has to finish.
    fn solve_every_way(&self, start: &[u32]) -> usize {
        let size = self.proved_size(&matching::maximum(self.left, self.right, &self.edges));
        for found in [
            matching::from_edges(self.left, self.right, self.edges.clone()),
            matching::from_lists(&self.lists(), self.right),
            matching::extend(self.graph(), start.to_vec()),
        ] {
            assert_eq!(self.proved_size(&found), size);
        }
        for rounds in [0, 1, 2, usize::MAX] {
            assert_eq!(self.search_long(start, rounds).0, size);
        }
        size
    }

    fn solve_with_kuhn(&self) -> usize {
        let pairs = pairs_of(kuhn::maximum(&self.lists(), self.right).into_iter());
        self.assert_is_matching(&pairs);
        pairs.len()
    }
}

/// The pairs in order, from each right vertex's mate.
fn pairs_of(right_mates: impl Iterator<Item = Option<usize>>) -> Vec<(usize, usize)> {
    let pairs = right_mates.enumerate().filter_map(|(to, from)| Some((from?, to)));
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_unstable();
    pairs
}

#[test]
fn random_graphs_with_repeated_edges() {
    for (seeds, largest) in [(0..3000, 8), (4000..4600, 60), (5000..5020, 2000)] {
        for seed in seeds {
            let instance = Instance::random(&mut Random::new(seed), largest);
            let size = instance.solve_every_way(&vec![NONE; instance.left]);
            assert_eq!(instance.solve_with_kuhn(), size, "seed {seed}");
        }
    }
}

/// No vertex has one neighbour, so Karp-Sipser has to guess from the start.
#[test]
fn regular_graphs_have_perfect_matchings() {
    let mut random = Random::new(1);
    for (size, degree) in [(50, 2), (50, 3), (3000, 2), (3000, 3), (200, 40)] {
        let mut ends: Vec<usize> = (0..size * degree).map(|end| end % size).collect();
        random.shuffle(&mut ends);
        let instance =
            Instance { left: size, right: size, edges: (0..size).cycle().zip(ends).collect() };
        assert_eq!(instance.solve_every_way(&vec![NONE; size]), size);
    }
}

#[test]
fn empty_sides_and_no_edges() {
    for (left, right) in [(0, 0), (0, 3), (3, 0), (2, 2)] {
        let instance = Instance { left, right, edges: Vec::new() };
        assert_eq!(
            (instance.solve_every_way(&vec![NONE; left]), instance.solve_with_kuhn()),
            (0, 0)
        );
    }
}

/// A path whose vertices all start with the wrong mate, or are given it by a greedy.
fn path(pairs: usize) -> Instance {
    let edges = (0..pairs).flat_map(|vertex| [(vertex, vertex + 1), (vertex, vertex)]);
    Instance { left: pairs, right: pairs, edges: edges.filter(|edge| edge.1 < pairs).collect() }
}

#[test]
fn an_augmenting_path_of_300_000_edges_needs_no_stack() {
    let start: Vec<u32> = (1..150_001).chain([NONE]).collect();
    assert_eq!(path(150_001).solve_every_way(&start), 150_001);
}

/// Paths of 1, 2, 3, ... pairs, each with the wrong mates.
fn paths(count: usize) -> (Instance, Vec<u32>) {
    let (mut edges, mut start) = (Vec::new(), Vec::new());
    for pairs in 1..=count {
        let first = start.len();
        edges.extend(path(pairs).edges.iter().map(|&(from, to)| (first + from, first + to)));
        start.extend((first as u32 + 1..(first + pairs) as u32).chain([NONE]));
    }
    (Instance { left: start.len(), right: start.len(), edges }, start)
}

/// The graph of a Fire Net board with a wall where `slope * row + column` is 1 modulo `period`.
fn periodic(height: usize, width: usize, slope: usize, period: usize) -> Instance {
    let mut graph = Instance { left: 0, right: 0, edges: Vec::new() };
    let new_vertex = |count: &mut usize| mem::replace(count, *count + 1);
    let mut above = vec![None; width];
    for row in 0..height {
        let mut to_left = None;
        for (column, above) in above.iter_mut().enumerate() {
            if (slope * row + column) % period == 1 {
                (to_left, *above) = (None, None);
                continue;
            }
            let from = *to_left.get_or_insert_with(|| new_vertex(&mut graph.left));
            let to = *above.get_or_insert_with(|| new_vertex(&mut graph.right));
            graph.edges.push((from, to));
        }
    }
    graph
}

/// Each graph needs more rounds without one remedy: the first depth-first phase, those after a
/// stalled round, their two directions, and the alternating tie-break.
#[test]
fn periodic_graphs_take_few_rounds() {
    for (graph, rounds) in [
        (periodic(400, 400, 5, 6), 1),
        (periodic(300, 200, 2, 6), 4),
        (periodic(300, 200, 2, 8), 4),
        (periodic(400, 400, 1, 11), 5),
    ] {
        let size = graph.proved_size(&matching::maximum(graph.left, graph.right, &graph.edges));
        assert_eq!(graph.search_long(&vec![NONE; graph.left], rounds), (size, 0));
    }
}

#[test]
fn hopcroft_karp_takes_over_when_the_rounds_run_out() {
    let (instance, start) = paths(100);
    assert_eq!(instance.search_long(&start, 0), (5050, 1));
    assert_eq!(instance.search_long(&start, matching_core::push_rounds(2 * 5050)), (5050, 0));
    let graph = periodic(300, 200, 2, 6);
    for rounds in [1, 2] {
        let (size, phases) = graph.search_long(&vec![NONE; graph.left], rounds);
        assert!(size == graph.solve_with_kuhn() && phases > 0, "{rounds} rounds");
    }
    // A round takes linear time, so the time bound needs the switch after O(sqrt V) rounds.
    assert_eq!([0, 10_000, 1_000_000].map(matching_core::push_rounds), [16, 116, 1016]);
}

/// Pothen-Fan would take the first neighbour's longer path, and so block the other root.
#[test]
fn a_phase_of_hopcroft_karp_takes_only_shortest_paths() {
    let lists = [vec![0, 1], vec![2], vec![0, 2], vec![1, 3], vec![2, 4]];
    let edges =
        (0..).zip(&lists).flat_map(|(from, list)| list.iter().map(move |&to| (from, to)));
    let graph = Instance { left: 5, right: 5, edges: edges.collect() };
    assert_eq!(graph.search_long(&[NONE, NONE, 0, 1, 2], 0), (5, 1));
}

#[test]
fn extend_keeps_a_start_that_is_maximum() {
    let square = Instance { left: 3, right: 2, edges: vec![(0, 0), (0, 1), (1, 0), (1, 1)] };
    for start in [[0, 1, NONE], [1, 0, NONE]] {
        assert_eq!(matching::extend(square.graph(), start.to_vec()).into_mates(), start);
    }
}

#[test]
fn kuhn_takes_the_longest_path_that_its_docs_allow() {
    let with_8_mb = std::thread::Builder::new().stack_size(8 << 20);
    let solver = with_8_mb.spawn(|| path(50_000).solve_with_kuhn()).unwrap();
    assert_eq!(solver.join().unwrap(), 50_000);
}

#[track_caller]
fn assert_panics<T>(message: &str, call: fn() -> T) {
    let payload = std::panic::catch_unwind(call).err().expect("it returned");
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap();
    assert!(text.contains(message), "{text}");
}

#[test]
fn refuses_a_vertex_that_is_out_of_range() {
    assert_panics("edge (0, 2) is out of range", || matching::maximum(2, 2, &[(0, 2)]));
    assert_panics("edge (2, 0) is out of range", || matching::from_edges(2, 2, [(2, 0)]));
    assert_panics("edge (0, 1) is out of range", || matching::from_lists(&[vec![0, 1]], 1));
    assert_panics("out of bounds", || matching::maximum(1, 2, &[]).mate_of_left(1));
    assert_panics("out of bounds", || matching::maximum(2, 1, &[]).mate_of_right(1));
    // No search would look at these neighbours, since the first one is free.
    assert_panics("a neighbour is too large", || kuhn::maximum(&[vec![0, 7]], 1));
    assert_panics("a neighbour is too large", || kuhn::maximum(&[vec![0, 1]], 1));
    assert_panics("a neighbour is too large", || {
        matching::extend(Graph::new(vec![0, 2], vec![0, 1], 1), vec![0])
    });
}

#[test]
fn extend_refuses_a_start_that_is_not_a_matching() {
    fn extend(start: &[u32]) -> Matching {
        matching::extend(path(2).graph(), start.to_vec())
    }
    assert_panics("each left vertex needs an entry", || extend(&[0]));
    assert_panics("each left vertex needs an entry", || extend(&[0, 1, NONE]));
    assert_panics("(1, 0) is not an edge", || extend(&[NONE, 0]));
    assert_panics("(0, 2) is not an edge", || extend(&[2, NONE]));
    assert_panics("0 and 1 both have the mate 1", || extend(&[1, 1]));
}
