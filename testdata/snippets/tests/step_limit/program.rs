//! Reads a step limit and a network, one number on each line, and panics if `augment` takes more
//! steps. mod.rs compiles this beside its copy of the snippet.

mod push_relabel;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static STEPS_LEFT: AtomicUsize = AtomicUsize::new(usize::MAX);

fn step() {
    let left = STEPS_LEFT.load(Relaxed);
    assert!(left > 0, "push_relabel took too many steps");
    STEPS_LEFT.store(left - 1, Relaxed);
}

fn main() {
    let lines = std::io::stdin().lines().map(Result::unwrap);
    let mut numbers = lines.map(|line| line.parse::<u64>().unwrap());
    let mut next = || numbers.next().unwrap() as usize;
    let (limit, nodes, edges, source, sink) = (next(), next(), next(), next(), next());
    let mut network = push_relabel::Network::new(nodes);
    for _ in 0..edges {
        network.add_edge(next(), next(), next() as i64);
    }
    STEPS_LEFT.store(limit, Relaxed);
    network.augment(source, sink);
}
