//! Times flow snippets on what `network` prints, from a list of edges in memory to a whole flow.
//! They run in turn, and each one's best time on the clock is printed with its answer.

use snippets::{max_flow, min_cost_flow, primal_dual, push_relabel, scanner::Scanner};
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;

struct Task {
    nodes: usize,
    source: usize,
    sink: usize,
    edges: Vec<(usize, usize, i64, i64)>,
}

fn solver(name: &str) -> Option<fn(&Task) -> String> {
    Some(match name {
        "max_flow" => |task| {
            let mut network = max_flow::Network::new(task.nodes);
            for &(from, to, capacity, _) in &task.edges {
                network.add_edge(from, to, capacity);
            }
            format!("flow {}", network.augment(task.source, task.sink))
        },
        "push_relabel" => |task| {
            let mut network = push_relabel::Network::new(task.nodes);
            for &(from, to, capacity, _) in &task.edges {
                network.add_edge(from, to, capacity);
            }
            format!("flow {}", network.augment(task.source, task.sink))
        },
        "min_cost_flow" => |task| {
            let mut network = min_cost_flow::Network::new(task.nodes);
            for &(from, to, capacity, cost) in &task.edges {
                network.add_edge(from, to, capacity, cost);
            }
            let (flow, cost) = network.solve(task.source, task.sink, i64::MAX);
            format!("flow {flow}, cost {cost}")
        },
        "primal_dual" => |task| {
            let mut network = primal_dual::Network::new(task.nodes);
            for &(from, to, capacity, cost) in &task.edges {
                network.add_edge(from, to, capacity, cost);
            }
            let (flow, cost) = network.solve(task.source, task.sink, i64::MAX);
            format!("flow {flow}, cost {cost}")
        },
        _ => return None,
    })
}

fn read_task() -> Task {
    let mut input = Scanner::new(std::io::stdin().lock());
    let [nodes, count, source, sink] = [(); 4].map(|_| input.token());
    let edges =
        (0..count).map(|_| (input.token(), input.token(), input.token(), input.token()));
    Task { nodes, source, sink, edges: edges.collect() }
}

fn main() {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let solvers: Vec<_> = names.iter().filter_map(|name| solver(name)).collect();
    if names.is_empty() || solvers.len() < names.len() {
        eprintln!("usage: time_flow SNIPPET... <NETWORK");
        eprintln!("Each SNIPPET is max_flow, push_relabel, primal_dual or min_cost_flow.");
        std::process::exit(2);
    }
    let task = read_task();
    let mut results = vec![(Duration::MAX, String::new()); names.len()];
    for _ in 0..ROUNDS {
        for (solve, (best, answer)) in solvers.iter().zip(&mut results) {
            let start = Instant::now();
            *answer = solve(&task);
            *best = start.elapsed().min(*best);
        }
    }
    for (name, (best, answer)) in names.iter().zip(results) {
        println!("{name:13} {:8.1} ms  {answer}", best.as_secs_f64() * 1000.0);
    }
}
