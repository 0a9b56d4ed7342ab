//! The `min_cost_flow` snippet. A valid flow is the largest if it meets the limit or leaves no
//! augmenting path, and the cheapest of its size if the residual network has no negative cycle.

use snippets::min_cost_flow::{Edge, Network};
use snippets::random::Random;

const NO_LIMIT: i64 = i64::MAX;

/// An edge as (from, to, capacity, cost).
type Given = (usize, usize, i64, i64);

fn network_of(nodes: usize, edges: &[Given]) -> Network {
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

fn solve_and_prove(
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
fn proved(nodes: usize, edges: &[Given]) -> (i64, i64) {
    solve_and_prove(&mut network_of(nodes, edges), nodes, edges, (0, nodes - 1, NO_LIMIT))
}

/// So few nodes make loops, repeated edges and negative cycles common.
#[test]
fn random_networks_that_grow_and_are_solved_again() {
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let at_first = 2 + random.below(12);
        let (mut network, mut edges) = (Network::new(at_first), Vec::new());
        let [widest, highest] = [(); 2].map(|_| [1, 10, 1 << 25][random.below(3)]);
        let cheapest = [0, -1, -highest][random.below(3)];
        for nodes in at_first..at_first + 3 {
            for _ in 0..random.below(3 * nodes) {
                let (from, to) = (random.below(nodes), random.below(nodes));
                let (capacity, cost) =
                    (random.between(0, widest), random.between(cheapest, highest));
                assert_eq!(network.add_edge(from, to, capacity, cost), edges.len());
                edges.push((from, to, capacity, cost));
            }
            let source = random.below(nodes);
            let sink = (source + 1 + random.below(nodes - 1)) % nodes;
            for limit in [NO_LIMIT, random.between(0, 2 * widest)] {
                solve_and_prove(&mut network, nodes, &edges, (source, sink, limit));
            }
            assert_eq!(network.add_node(), nodes);
        }
    }
}

/// Edges between near numbers make deep trees.
#[test]
fn random_networks_of_every_depth() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let (nodes, reach) = (2 + random.below(300), 2 << random.below(8));
        let cheapest = [0, -30][random.below(2)];
        let edges: Vec<Given> = (0..nodes * (2 + random.below(6)))
            .map(|_| {
                let from = random.below(nodes);
                let to = (from + random.below(2 * reach)).saturating_sub(reach * 2 / 3);
                (from, to.min(nodes - 1), random.between(1, 20), random.between(cheapest, 99))
            })
            .collect();
        proved(nodes, &edges);
    }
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
fn negative_cycles_and_loops_are_saturated_with_no_flow_from_the_source() {
    let edges = [(1, 2, 4, -3), (2, 1, NO_LIMIT, 1), (3, 3, 5, -1), (3, 3, NO_LIMIT, 0)];
    assert_eq!(proved(5, &edges), (0, -13));
    assert_eq!(network_of(5, &edges).solve(1, 2, 0), (0, -13));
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
    for seed in 0..2000 {
        let mut random = Random::new(seed);
        let nodes = 2 + random.below(10);
        // Heights cancel round a cycle, so one with no limit is never negative.
        let heights: Vec<i64> = (0..nodes).map(|_| random.between(0, 5)).collect();
        let edges: Vec<Given> = (0..4 * nodes)
            .map(|_| {
                let (from, to) = (random.below(nodes), random.below(nodes));
                match random.below(3) {
                    0 => (from, to, random.between(0, 1 << 40), random.between(-9, 9)),
                    _ => {
                        (from, to, NO_LIMIT, heights[to] - heights[from] + random.between(0, 2))
                    }
                }
            })
            .collect();
        solve_and_prove(&mut network_of(nodes, &edges), nodes, &edges, (0, 1, 1 << 50));
    }
}

#[test]
fn costs_may_be_as_large_as_the_docs_say() {
    for seed in 0..2000 {
        let mut random = Random::new(seed);
        let nodes = 2 + random.below(7);
        let most = 10i64.pow(18) / nodes as i64;
        let edges: Vec<Given> = (0..2 * nodes)
            .map(|_| {
                let cost = [most, -most, random.between(-most, most)][random.below(3)];
                (random.below(nodes), random.below(nodes), 1, cost)
            })
            .collect();
        proved(nodes, &edges);
    }
    let highest: Vec<Given> = (0..99).map(|node| (node, node + 1, 1, 10i64.pow(16))).collect();
    assert_eq!(proved(100, &highest), (1, 99 * 10i64.pow(16)));
}

#[test]
fn a_path_of_300_000_edges_needs_no_stack() {
    for cost in [2, -2] {
        let edges: Vec<Given> =
            (0..300_000).map(|node| (node, node + 1, 7 + node as i64 % 3, cost)).collect();
        assert_eq!(proved(300_001, &edges), (7, 7 * 300_000 * cost));
    }
}

#[test]
fn an_edge_repeated_300_000_times() {
    let edges = vec![(0, 1, 2, 3); 300_000];
    let answer = solve_and_prove(&mut network_of(2, &edges), 2, &edges, (0, 1, 20_001));
    assert_eq!(answer, (20_001, 60_003));
}

#[test]
fn a_random_network_of_300_000_edges() {
    let mut random = Random::new(1);
    let edges: Vec<Given> = (0..300_000)
        .map(|_| (random.below(2000), random.below(2000), 9, random.between(-10, 1000)))
        .collect();
    assert!(proved(2000, &edges).0 > 0);
}

#[test]
fn each_broken_constraint_is_named() {
    let refusal = |edges: &[Given], source, sink, limit| {
        let solve = || network_of(2, edges).solve(source, sink, limit);
        let panic = std::panic::catch_unwind(solve).unwrap_err();
        let fixed = panic.downcast_ref::<&str>().map(|text| text.to_string());
        fixed.or_else(|| panic.downcast_ref::<String>().cloned()).unwrap()
    };
    assert_eq!(refusal(&[], 1, 1, 1), "the source cannot be the sink");
    assert_eq!(refusal(&[], 0, 1, -1), "a limit cannot be negative");
    assert_eq!(refusal(&[(0, 1, -1, 0)], 0, 1, 1), "a capacity cannot be negative");
    for (from, to) in [(0, 2), (2, 0)] {
        assert_eq!(refusal(&[], from, to, 1), "node 2 is not in 0..2");
        assert_eq!(refusal(&[(from, to, 1, 0)], 0, 1, 1), "node 2 is not in 0..2");
    }
    for cost in [500_000_000_000_000_001, -500_000_000_000_000_001, i64::MIN] {
        let message = "with 2 nodes, |cost| can be 500000000000000000 at most";
        assert_eq!(refusal(&[(0, 1, 1, cost)], 0, 1, 1), message);
    }
    for cost in [1 << 32, -1 << 32] {
        let message = "the total cost does not fit in an i64";
        assert_eq!(refusal(&[(0, 1, 1 << 32, cost)], 0, 1, NO_LIMIT), message);
    }
    for cycle in [&[(0, 0, NO_LIMIT, -1)][..], &[(0, 1, NO_LIMIT, 1), (1, 0, NO_LIMIT, -2)]] {
        assert_eq!(refusal(cycle, 0, 1, 5), "a negative cycle has no limit");
    }
}
