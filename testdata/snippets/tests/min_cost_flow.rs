//! The `min_cost_flow` snippet: negative cycles, bounds, supplies and potentials.

mod minimum_cost;

use minimum_cost::{network_of, panic_of, proved, refusal, solve_and_prove, Given, NO_LIMIT};
use snippets::min_cost_flow::{Edge, Network};
use snippets::random::Random;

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

#[test]
fn negative_cycles_and_loops_are_saturated_with_no_flow_from_the_source() {
    let edges = [(1, 2, 4, -3), (2, 1, NO_LIMIT, 1), (3, 3, 5, -1), (3, 3, NO_LIMIT, 0)];
    assert_eq!(proved(5, &edges), (0, -13));
    assert_eq!(network_of(5, &edges).solve(1, 2, 0), (0, -13));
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
fn random_networks_with_unlimited_edges() {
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
fn a_negative_cycle_with_no_limit_panics() {
    let path_too = [(0, 1, NO_LIMIT, 0), (1, 1, NO_LIMIT, -1)];
    for cycle in
        [&[(0, 0, NO_LIMIT, -1)][..], &[(0, 1, NO_LIMIT, 1), (1, 0, NO_LIMIT, -2)], &path_too]
    {
        for limit in [5, NO_LIMIT] {
            assert_eq!(refusal(cycle, 0, 1, limit), "a negative cycle has no limit");
        }
        assert_eq!(
            panic_of(|| network_of(2, cycle).solve_supplies()),
            "a negative cycle has no limit"
        );
    }
}

#[test]
fn a_flow_may_be_exactly_the_largest_i64() {
    let edges = [(0, 1, NO_LIMIT - 1, 0), (0, 1, 1, 5), (1, 2, NO_LIMIT, 0)];
    assert_eq!(proved(3, &edges), (NO_LIMIT, 5));
}

/// An edge as (from, to, lower, upper, cost).
type Bounded = (usize, usize, i64, i64, i64);

fn bounded_network(supplies: &[i64], edges: &[Bounded]) -> Network {
    let mut network = Network::new(supplies.len());
    for (node, &supply) in supplies.iter().enumerate() {
        network.add_supply(node, supply / 2);
        network.add_supply(node, supply - supply / 2);
    }
    for (number, &(from, to, lower, upper, cost)) in edges.iter().enumerate() {
        assert_eq!(network.add_bounded_edge(from, to, lower, upper, cost), number);
    }
    network
}

/// A valid flow is the cheapest if the potentials satisfy complementary slackness. Returns its cost.
fn prove_by_potentials(network: &Network, supplies: &[i64], edges: &[Bounded]) -> i128 {
    let mut unsent: Vec<i128> = supplies.iter().map(|&supply| supply.into()).collect();
    assert_eq!(network.edges().count(), edges.len());
    for (edge, &(from, to, lower, upper, cost)) in network.edges().zip(edges) {
        assert_eq!(edge, Edge { from, to, capacity: upper, cost, flow: edge.flow });
        assert!((lower..=upper).contains(&edge.flow));
        let reduced_cost = cost + network.potential(from) - network.potential(to);
        assert!(reduced_cost <= 0 || edge.flow == lower);
        assert!(reduced_cost >= 0 || edge.flow == upper);
        unsent[from] -= i128::from(edge.flow);
        unsent[to] += i128::from(edge.flow);
    }
    assert!(unsent.iter().all(|&amount| amount == 0));
    network.edges().map(|edge| i128::from(edge.flow) * i128::from(edge.cost)).sum()
}

/// Hoffman's condition: the supplies add up to 0, and each set of nodes can send out its own.
fn is_feasible(supplies: &[i64], edges: &[Bounded]) -> bool {
    let can_send = |set: usize| {
        let has = |node: usize| set >> node & 1 == 1;
        let most_out =
            edges.iter().map(|&(from, to, lower, upper, _)| match (has(from), has(to)) {
                (true, false) => upper,
                (false, true) => -lower,
                _ => 0,
            });
        let own = (0..supplies.len()).filter(|&node| has(node)).map(|node| supplies[node]);
        own.sum::<i64>() <= most_out.sum()
    };
    supplies.iter().sum::<i64>() == 0 && (0..1 << supplies.len()).all(can_send)
}

/// Supplies and bounds around a random flow, which therefore meets them.
fn feasible_task(
    random: &mut Random,
    nodes: usize,
    widest: i64,
    highest: i64,
) -> (Vec<i64>, Vec<Bounded>) {
    let (mut supplies, mut edges) = (vec![0; nodes], Vec::new());
    // With few busy edges most nodes have no excess, so the first tree is deep.
    let busy_one_in = [1, 2, 20][random.below(3)];
    for _ in 0..random.below(4 * nodes) {
        let (from, to) = (random.below(nodes), random.below(nodes));
        let scale = if random.below(busy_one_in) == 0 { widest } else { 0 };
        let flow = random.between(-scale, scale);
        let (lower, upper) =
            (flow - random.between(0, scale), flow + random.between(0, widest));
        let cost = [highest, -highest, random.between(-highest, highest)][random.below(3)];
        edges.push((from, to, lower, upper, cost));
        supplies[from] += flow;
        supplies[to] -= flow;
    }
    (supplies, edges)
}

#[test]
fn supplies_are_met_at_the_least_cost() {
    for seed in 0..2000 {
        let mut random = Random::new(seed);
        let most_nodes = [4, 12, 100][random.below(3)];
        let nodes = 1 + random.below(most_nodes);
        let widest = [1, 10, 1 << 54][random.below(3)];
        let highest = [0, 1, 1000, 10i64.pow(18) / nodes as i64][random.below(4)];
        let (supplies, edges) = feasible_task(&mut random, nodes, widest, highest);
        let mut network = bounded_network(&supplies, &edges);
        let cost = network.solve_supplies();
        assert_eq!(cost, Some(prove_by_potentials(&network, &supplies, &edges)), "seed {seed}");
    }
}

#[test]
fn there_is_no_solution_exactly_when_some_set_of_nodes_proves_it() {
    let mut outcomes = [0, 0];
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let nodes = 1 + random.below(6);
        let (mut supplies, edges) = feasible_task(&mut random, nodes, 3, 5);
        supplies[random.below(nodes)] += 2;
        supplies[random.below(nodes)] -= [1, 2, 2, 2, 2, 3][random.below(6)];
        let cost = bounded_network(&supplies, &edges).solve_supplies();
        assert_eq!(cost.is_some(), is_feasible(&supplies, &edges), "seed {seed}");
        outcomes[usize::from(cost.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}

#[test]
fn solve_sends_the_most_that_the_bounds_and_supplies_allow() {
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let nodes = 2 + random.below(5);
        let highest = [5, 10i64.pow(18) / nodes as i64 / 100][random.below(2)];
        let (mut supplies, edges) = feasible_task(&mut random, nodes, 3, highest);
        // Now the flow that is known to be feasible is `least`, and 0 may not be.
        let least = random.between(0, 3);
        supplies[0] -= least;
        supplies[1] += least;
        let limit = [least, least + 2, NO_LIMIT][random.below(3)];
        let mut network = bounded_network(&supplies, &edges);
        let (flow, cost) = network.solve(0, 1, limit);
        assert!((least..=limit).contains(&flow));
        let sending =
            |flow: i64| [&[supplies[0] + flow, supplies[1] - flow], &supplies[2..]].concat();
        assert_eq!(prove_by_potentials(&network, &sending(flow), &edges), cost.into());
        assert!(flow == limit || !is_feasible(&sending(flow + 1), &edges), "seed {seed}");
    }
}

#[test]
fn bounds_may_span_every_i64() {
    let edges = [(0, 1, i64::MIN, NO_LIMIT, 2), (0, 1, i64::MIN, 5, 1), (1, 0, 3, NO_LIMIT, 0)];
    let mut network = bounded_network(&[0, 0], &edges);
    assert_eq!(network.solve_supplies(), Some(1));
    assert_eq!(prove_by_potentials(&network, &[0, 0], &edges), 1);
}

#[test]
fn a_network_may_have_no_nodes_and_may_grow() {
    let mut network = Network::new(0);
    assert_eq!(network.solve_supplies(), Some(0));
    let (from, to) = (network.add_node(), network.add_node());
    let edge = network.add_bounded_edge(from, to, -4, 4, 3);
    network.add_supply(from, -2);
    network.add_supply(to, 2);
    assert_eq!((network.solve_supplies(), network.flow(edge)), (Some(-6), -2));
    network.add_supply(to, 1);
    assert_eq!((network.solve_supplies(), network.flow(edge)), (None, -2));
    assert_eq!(network.potential(to) - network.potential(from), 3);
}

#[test]
fn each_broken_bound_is_named() {
    let solve = |edges: &[Bounded]| panic_of(|| bounded_network(&[0, 0], edges).solve(0, 1, 4));
    assert_eq!(solve(&[(0, 1, 2, 1, 0)]), "the lower bound 2 is above the upper bound 1");
    assert_eq!(solve(&[(0, 1, 5, 9, 0)]), "no flow meets the bounds and the supplies");
    assert_eq!(panic_of(|| Network::new(2).add_supply(2, 1)), "node 2 is not in 0..2");

    let (wide, costly) = (NO_LIMIT - 1, 10i64.pow(18) / 2);
    let solve =
        |edges: &[Bounded]| panic_of(|| bounded_network(&[0, 0], edges).solve_supplies());
    let edges = [(0, 1, wide, wide, 0), (0, 1, 2, 2, 0), (1, 0, 0, NO_LIMIT, 0)];
    assert_eq!(solve(&edges), "the flow does not fit in an i64");
    assert_eq!(
        solve(&[(0, 0, wide, wide, costly); 40]),
        "the total cost does not fit in an i128"
    );
}
