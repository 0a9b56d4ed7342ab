//! `matching` must finish easy graphs by itself. `matching_core` would fix a bad greedy matching
//! and hide the bug, so here the snippet is built against a core that records each call.

#[allow(dead_code)]
#[path = "../matching.rs"]
mod matching;
#[path = "../matching_core.rs"]
mod real_core;

mod matching_core {
    pub use super::real_core::{Adjacency, NONE};

    pub fn finish<G: Adjacency>(graph: &G, reversed: &G, mates: &mut [Vec<u32>; 2]) {
        super::WAS_CALLED.with(|was_called| was_called.set(true));
        super::real_core::finish(graph, reversed, mates);
    }
}

use matching::{Graph, Matching, NONE};
use snippets::random::Random;
use std::cell::Cell;

thread_local!(static WAS_CALLED: Cell<bool> = const { Cell::new(false) });

/// The size of a matching that was just found, and whether the core was called.
fn outcome(found: Matching) -> (usize, bool) {
    (found.size(), WAS_CALLED.with(Cell::take))
}

#[test]
fn karp_sipser_solves_a_forest() {
    let mut random = Random::new(1);
    for nodes in 1..300 {
        // Its two copies, on opposite sides, make a forest.
        let tree = random.tree(nodes);
        let edges = tree.iter().flat_map(|&(from, to)| [(from, to), (to, from)]);
        assert!(!outcome(matching::from_edges(nodes, nodes, edges)).1, "{tree:?}");
    }
}

#[test]
fn karp_sipser_makes_no_guess_while_one_side_has_a_leaf() {
    // The first guess would take the leaf's only neighbour.
    let lists = [vec![0, 1, 2], vec![0], vec![1, 2]];
    assert_eq!(outcome(matching::from_lists(&lists, 3)), (3, false));
}

#[test]
fn karp_sipser_solves_cycles_with_a_guess_each() {
    let mut order: Vec<usize> = (0..1000).collect();
    Random::new(2).shuffle(&mut order);
    let cycles =
        (0..1000).flat_map(|pair| [(pair, pair), (pair, pair / 50 * 50 + (pair + 1) % 50)]);
    let edges: Vec<_> = cycles.map(|(from, to)| (order[from], to)).collect();
    assert_eq!(outcome(matching::maximum(1003, 1005, &edges)), (1000, false));
}

/// A path of this many pairs for each length. All start with the wrong mates.
fn extend_paths(lengths: &[u32]) -> Matching {
    let (mut starts, mut neighbours, mut mates) = (vec![0], Vec::new(), Vec::new());
    for &length in lengths {
        let end = mates.len() as u32 + length;
        for vertex in end - length..end {
            neighbours.extend(vertex..end.min(vertex + 2));
            starts.push(neighbours.len() as u32);
            mates.push(if vertex + 1 < end { vertex + 1 } else { NONE });
        }
    }
    matching::extend(Graph::new(starts, neighbours, mates.len()), mates)
}

#[test]
fn short_searches_continue_while_their_total_is_linear() {
    assert_eq!(outcome(extend_paths(&[5; 10_000])), (50_000, false));
    assert_eq!(outcome(extend_paths(&[50_000])), (50_000, false));
}

#[test]
fn short_searches_give_up_on_a_first_search_that_is_far_over_its_share() {
    let lengths: Vec<u32> = [10_000].into_iter().chain([2; 1000]).collect();
    assert_eq!(outcome(extend_paths(&lengths)), (12_000, true));
}
