//! Tests for both minimum-cost snippets. A valid flow is the largest if it meets the limit or leaves
//! no augmenting path, and the cheapest of its size if the residual network has no negative cycle.

use super::{Edge, Network};
use snippets::random::Random;
use std::panic::{catch_unwind, UnwindSafe};

pub const NO_LIMIT: i64 = i64::MAX;

/// An edge as (from, to, capacity, cost).
pub type Given = (usize, usize, i64, i64);

pub fn network_of(nodes: usize, edges: &[Given]) -> Network {
    let mut network = Network::new(nodes);
    for (number, &(from, to, capacity, cost)) in edges.iter().enumerate() {
        assert_eq!(network.add_edge(from, to, capacity, cost), number);
    }
    network
}

/// Bellman-Ford from each of `starts`: the nodes reached. It fails on a negative cycle.
fn reached(nodes: usize, arcs: &[(usize, usize, i64)], starts: &[usize]) -> Vec<bool> {
    let mut distances = vec![None; nodes];
    starts.iter().for_each(|&start| distances[start] = Some(0));
    for _ in 0..nodes {
        let before = distances.clone();
        // Forwards and backwards, so that a long path takes one round.
        for &(from, to, cost) in arcs.iter().chain(arcs.iter().rev()) {
            if let Some(distance) = distances[from].map(|far: i128| far + i128::from(cost)) {
                distances[to] = Some(distances[to].unwrap_or(distance).min(distance));
            }
        }
        if distances == before {
            return distances.iter().map(Option::is_some).collect();
        }
    }
    panic!("a negative cycle is left");
}

pub fn solve_and_prove(
    network: &mut Network,
    nodes: usize,
    edges: &[Given],
    (source, sink, limit): (usize, usize, i64),
) -> (i64, i64) {
    let (value, total) = network.solve(source, sink, limit);
    let (mut excesses, mut spent, mut residual) = (vec![0; nodes], 0, Vec::new());
    let mut listed = network.edges();
    for (number, &(from, to, capacity, cost)) in edges.iter().enumerate() {
        let flow = network.flow(number);
        assert_eq!(listed.next(), Some(Edge { from, to, capacity, cost, flow }));
        assert!((0..=capacity).contains(&flow));
        excesses[from] -= i128::from(flow);
        excesses[to] += i128::from(flow);
        spent += i128::from(flow) * i128::from(cost);
        residual.extend((flow < capacity).then_some((from, to, cost)));
        residual.extend((flow > 0).then_some((to, from, -cost)));
    }
    assert_eq!(listed.next(), None);
    excesses[source] += i128::from(value);
    excesses[sink] -= i128::from(value);
    assert!(excesses.iter().all(|&excess| excess == 0));
    assert_eq!(spent, i128::from(total));
    assert!((0..=limit).contains(&value));
    assert!(value == limit || !reached(nodes, &residual, &[source])[sink]);
    reached(nodes, &residual, &(0..nodes).collect::<Vec<_>>());
    (value, total)
}

/// The most flow from the first node to the last.
pub fn proved(nodes: usize, edges: &[Given]) -> (i64, i64) {
    solve_and_prove(&mut network_of(nodes, edges), nodes, edges, (0, nodes - 1, NO_LIMIT))
}

/// In an assignment with few distinct costs, nearly every pivot is degenerate and has ties.
#[test]
fn degenerate_assignments_end() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let (side, highest) = (1 + random.below(30), random.between(0, 3));
        let mut edges = Vec::new();
        for left in 1..=side {
            edges.extend([(0, left, 1, 0), (side + left, 2 * side + 1, 1, 0)]);
            for right in side + 1..=2 * side {
                edges.push((left, right, 1, random.between(-highest, highest)));
            }
        }
        random.shuffle(&mut edges);
        assert_eq!(proved(2 * side + 2, &edges).0, side as i64);
    }
}

#[test]
fn no_edges_carry_nothing() {
    assert_eq!(proved(2, &[]), (0, 0));
    assert_eq!(Network::new(2).solve(0, 1, 0), (0, 0));
}

#[test]
fn a_new_edge_is_empty_until_the_next_solve() {
    let mut network = network_of(2, &[(0, 1, 3, 5)]);
    assert_eq!(network.solve(0, 1, 2), (2, 10));
    let cheaper = network.add_edge(0, 1, 1, 4);
    assert_eq!((network.flow(0), network.flow(cheaper)), (2, 0));
    assert_eq!(network.solve(0, 1, 2), (2, 9));
}

#[test]
fn capacities_with_no_limit_do_not_overflow() {
    assert_eq!(proved(3, &[(0, 1, NO_LIMIT, 1), (1, 2, NO_LIMIT, -1)]), (NO_LIMIT, 0));
    let edges = [(0, 1, NO_LIMIT, 9), (0, 1, NO_LIMIT, 9), (1, 2, NO_LIMIT - 1, -8)];
    assert_eq!(proved(3, &edges), (NO_LIMIT - 1, NO_LIMIT - 1));
}

#[test]
fn a_path_of_300_000_edges_needs_no_stack() {
    for cost in [2, -2] {
        let edges: Vec<Given> =
            (0..300_000).map(|node| (node, node + 1, 7 + node as i64 % 3, cost)).collect();
        assert_eq!(proved(300_001, &edges), (7, 7 * 300_000 * cost));
    }
}

pub fn panic_of<T>(work: impl FnOnce() -> T + UnwindSafe) -> String {
    let panic = catch_unwind(work).err().expect("there is no panic");
    let fixed = panic.downcast_ref::<&str>().map(|text| text.to_string());
    fixed.or_else(|| panic.downcast_ref::<String>().cloned()).unwrap()
}

/// Why a network of three nodes cannot be solved.
pub fn refusal(edges: &[Given], source: usize, sink: usize, limit: i64) -> String {
    panic_of(|| network_of(3, edges).solve(source, sink, limit))
}

#[test]
fn a_flow_that_does_not_fit_panics() {
    let (wide, unlimited) = ((0, 1, NO_LIMIT - 1, 0), (1, 2, NO_LIMIT, 0));
    for sink in [1, 2] {
        let edges = [wide, (0, 1, 2, 0), unlimited];
        assert_eq!(refusal(&edges, 0, sink, NO_LIMIT), "the flow does not fit in an i64");
        assert_eq!(network_of(3, &edges).solve(0, sink, NO_LIMIT - 1), (NO_LIMIT - 1, 0));
    }
}

#[test]
fn each_broken_constraint_is_named() {
    assert_eq!(refusal(&[], 1, 1, 1), "the source cannot be the sink");
    assert_eq!(refusal(&[], 0, 1, -1), "a limit cannot be negative");
    assert_eq!(refusal(&[(0, 1, -1, 0)], 0, 1, 1), "a capacity cannot be negative");
    for (from, to) in [(0, 3), (3, 0)] {
        assert_eq!(refusal(&[], from, to, 1), "node 3 is not in 0..3");
        assert_eq!(refusal(&[(from, to, 1, 0)], 0, 1, 1), "node 3 is not in 0..3");
    }
    for cost in [333_333_333_333_333_334, -333_333_333_333_333_334, i64::MIN] {
        let message = "with 3 nodes, |cost| can be 333333333333333333 at most";
        assert_eq!(refusal(&[(0, 1, 1, cost)], 0, 1, 1), message);
    }
    for cost in [1 << 32, -1 << 32] {
        let message = "the total cost does not fit in an i64";
        assert_eq!(refusal(&[(0, 1, 1 << 32, cost)], 0, 1, NO_LIMIT), message);
    }
}
