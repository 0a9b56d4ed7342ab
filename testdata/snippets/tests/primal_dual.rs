//! The `primal_dual` snippet: its cost curve, and negative costs with and without a cycle.

mod minimum_cost;

use minimum_cost::{network_of, panic_of, proved, refusal, solve_and_prove, Given, NO_LIMIT};
use snippets::primal_dual::{Edge, Network};
use snippets::random::Random;

const NEGATIVE_CYCLE: &str = "there is a negative cycle; use min_cost_flow";

/// Heights cancel round a cycle, so edges may be negative but cycles are not.
fn random_edge(random: &mut Random, heights: &[i64], widest: i64, highest: i64) -> Given {
    let (from, to) = (random.below(heights.len()), random.below(heights.len()));
    let cost = heights[to] - heights[from] + random.between(0, highest);
    (from, to, random.between(0, widest), cost)
}

#[test]
fn random_networks_that_grow_and_are_solved_again() {
    for seed in 0..2000 {
        let mut random = Random::new(seed);
        let [widest, highest, tallest] = [(); 3].map(|_| [1, 10, 1 << 25][random.below(3)]);
        let (mut network, mut edges, mut heights) = (Network::new(1), Vec::new(), vec![0]);
        for nodes in 2..4 + random.below(10) {
            assert_eq!(network.add_node(), nodes - 1);
            heights.push(random.between(0, tallest));
            for _ in 0..random.below(8) {
                let (from, to, capacity, cost) =
                    random_edge(&mut random, &heights, widest, highest);
                let capacity = if random.below(10) == 0 { NO_LIMIT } else { capacity };
                assert_eq!(network.add_edge(from, to, capacity, cost), edges.len());
                edges.push((from, to, capacity, cost));
            }
            let source = random.below(nodes);
            let sink = (source + 1 + random.below(nodes - 1)) % nodes;
            let limit = [1 << 30, random.between(0, 2 * widest)][random.below(2)];
            solve_and_prove(&mut network, nodes, &edges, (source, sink, limit));
        }
    }
}

#[test]
fn the_slope_is_the_corners_of_the_proved_costs_of_all_amounts() {
    for seed in 0..500 {
        let mut random = Random::new(seed);
        let heights: Vec<i64> =
            (0..2 + random.below(6)).map(|_| random.between(0, 9)).collect();
        let nodes = heights.len();
        let edges: Vec<Given> =
            (0..6 * nodes).map(|_| random_edge(&mut random, &heights, 4, 3)).collect();
        let (mut network, limit) = (network_of(nodes, &edges), random.between(0, 20));
        let mut points: Vec<(i64, i64)> = (0..=limit)
            .map(|amount| solve_and_prove(&mut network, nodes, &edges, (0, 1, amount)))
            .collect();
        points.dedup();
        let is_corner = |&at: &usize| {
            at == 0
                || at + 1 == points.len()
                || points[at - 1].1 + points[at + 1].1 != 2 * points[at].1
        };
        let corners: Vec<_> =
            (0..points.len()).filter(is_corner).map(|at| points[at]).collect();
        assert_eq!(network.slope(0, 1, limit), corners, "seed {seed}");
    }
}

/// With the largest costs, a cycle that is found late would overflow the distances.
#[test]
fn it_panics_exactly_when_there_is_a_negative_cycle() {
    let mut outcomes = [0, 0];
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let nodes = 2 + random.below(7);
        let most = [2, 10i64.pow(18) / nodes as i64][random.below(2)];
        let edges: Vec<Given> = (0..2 * nodes)
            .map(|_| {
                let cost = [most, -most, random.between(-most, most)][random.below(3)];
                (random.below(nodes), random.below(nodes), random.between(0, 1), cost)
            })
            .collect();
        // Floyd-Warshall: a node on a negative cycle gets a negative distance to itself.
        let mut distances = vec![vec![1i128 << 100; nodes]; nodes];
        for &(from, to, _, cost) in edges.iter().filter(|edge| edge.2 > 0) {
            distances[from][to] = distances[from][to].min(cost.into());
        }
        for (via, from, to) in
            (0..nodes.pow(3)).map(|at| (at / nodes / nodes, at / nodes % nodes, at % nodes))
        {
            distances[from][to] =
                distances[from][to].min(distances[from][via] + distances[via][to]);
        }
        let has_cycle = (0..nodes).any(|node| distances[node][node] < 0);
        if has_cycle {
            assert_eq!(panic_of(|| network_of(nodes, &edges).solve(0, 1, 0)), NEGATIVE_CYCLE);
        } else {
            proved(nodes, &edges);
        }
        outcomes[usize::from(has_cycle)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
    assert_eq!(refusal(&[(2, 2, 1, -1)], 0, 1, 1), NEGATIVE_CYCLE);
}

/// Plain Bellman-Ford would take 200,000 passes on each of these.
#[test]
fn a_long_path_slows_neither_the_potentials_nor_finding_a_cycle() {
    let nodes = 200_000;
    let mut edges: Vec<Given> = (1..nodes).map(|node| (node, node - 1, 1, -1)).collect();
    assert_eq!(network_of(nodes, &edges).solve(nodes - 1, 0, 5), (1, 1 - nodes as i64));
    edges.push((nodes - 2, nodes - 1, 1, 0));
    assert_eq!(panic_of(|| network_of(nodes, &edges).solve(nodes - 1, 0, 5)), NEGATIVE_CYCLE);
}

/// Bellman-Ford checks for a loop of parents once in `nodes` updates, from the node just updated.
/// Here each pass makes exactly `nodes` updates, and each check starts on a path that is separate
/// from the cycles. Only the bound on the distances finds a cycle before they overflow.
#[test]
fn a_negative_cycle_that_the_periodic_check_misses_does_not_overflow() {
    let (half, nodes) = (30, 60);
    let most = 10i64.pow(18) / nodes as i64;
    // The cycles make `nodes - 1` updates in a pass, and their distances fall by `half * most`.
    let mut edges: Vec<Given> = (1..half).map(|node| (node - 1, node, 1, -most)).collect();
    edges.extend((0..half).map(|node| (half - 1, node, 1, -most)));
    // The path starts with `nodes` updates, so that the first check is on it.
    edges.extend((1..=nodes as i64).map(|gain| (half, half + 1, 1, -gain)));
    // The backward edges put the path in the queue in reverse, so it makes one update in a pass.
    edges.extend((half + 1..nodes).map(|node| (node, node - 1, 1, most)));
    edges.extend((half + 2..nodes).map(|node| (node - 1, node, 1, 0)));
    assert_eq!(panic_of(|| network_of(nodes, &edges).solve(0, 1, 0)), NEGATIVE_CYCLE);
}
