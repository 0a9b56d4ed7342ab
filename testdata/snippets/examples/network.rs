//! Prints a flow network for `time_flow`: a line `NODES EDGES SOURCE SINK`, then a line
//! `FROM TO CAPACITY COST` for each edge. Nodes are numbered from 0.

use snippets::random::Random;
use std::io::{self, BufWriter, Write};

const USAGE: &str = "usage: network SEED FAMILY SIZE...    (each size is 1 or more)
  random NODES EDGES    random edges, and NODES / 20 wide ones at the source and at the sink
  matching SIDE DEGREE  a random bipartite graph with unit capacities
  assignment SIDE       the complete bipartite graph with unit capacities
  grid SIDE             a square of cells joined both ways, crossed from left to right
  frames SIDE COUNT     wide square grids in a row, joined by narrow random edges, as in GENRMF
  levels WIDTH COUNT    each node has three edges to random nodes of the next level
  shortcuts NODES       an unlimited path with narrow shortcuts, supplies, and demands at its end
These four come from contest problems. In the others, each cost is random.
  paths SIDE COUNT      COUNT paths across a square grid, which collect each cell's value once
  intervals COUNT K     the heaviest of COUNT short intervals, at most K over any point
  tree NODES REACH      supplies and demands on a tree; a parent is at most REACH nodes back
  inventory DAYS COST   production, sales and storage; a day's storage costs up to COST";
const SOURCE: usize = 0;
const SINK: usize = 1;
/// The largest random capacity or cost.
const MAX_RANDOM: usize = 10_000;
/// More than any flow here, and small enough for a peer to add up.
const UNLIMITED: usize = 1_000_000_000_000;

/// A family numbers its own nodes from 0. They are printed after the source and the sink.
struct Builder {
    random: Random,
    /// Each as (from, to, capacity, cost). A missing cost is drawn when the edge is printed.
    edges: Vec<(usize, usize, usize, Option<i64>)>,
}

impl Builder {
    /// Adds a family's edges, and returns its number of nodes without the source and the sink.
    fn family(&mut self, name: &str, sizes: &[usize]) -> Option<usize> {
        Some(match (name, sizes) {
            ("random", &[nodes, edges]) => {
                for _ in 0..edges {
                    let (from, to) = (self.random.below(nodes), self.random.below(nodes));
                    self.edge(from, to, None);
                }
                for _ in 0..nodes / 20 {
                    let (entry, exit) = (self.random.below(nodes), self.random.below(nodes));
                    self.terminal_edges(entry, exit, MAX_RANDOM * edges / nodes);
                }
                nodes
            }
            ("matching", &[side, degree]) => {
                (0..side).for_each(|left| self.terminal_edges(left, side + left, 1));
                for _ in 0..side * degree {
                    let (left, right) = (self.random.below(side), self.random.below(side));
                    self.edge(left, side + right, Some(1));
                }
                2 * side
            }
            ("assignment", &[side]) => {
                for left in 0..side {
                    self.terminal_edges(left, side + left, 1);
                    (side..2 * side).for_each(|right| self.edge(left, right, Some(1)));
                }
                2 * side
            }
            ("grid", &[side]) => {
                self.grid(0, side, None);
                (0..side).for_each(|row| {
                    self.terminal_edges(row * side, (row + 1) * side - 1, 4 * MAX_RANDOM)
                });
                side * side
            }
            ("frames", &[side, count]) => {
                let area = side * side;
                (0..count)
                    .for_each(|frame| self.grid(frame * area, side, Some(MAX_RANDOM * area)));
                for first in (1..count).map(|frame| frame * area) {
                    let mut heads: Vec<usize> = (first..first + area).collect();
                    self.random.shuffle(&mut heads);
                    (first - area..)
                        .zip(heads)
                        .for_each(|(from, to)| self.edge(from, to, None));
                }
                self.terminal_edges(0, count * area - 1, MAX_RANDOM * area);
                count * area
            }
            ("levels", &[width, count]) => {
                let last = width * (count - 1);
                (0..width)
                    .for_each(|node| self.terminal_edges(node, last + node, 3 * MAX_RANDOM));
                for from in (0..3 * last).map(|edge| edge / 3) {
                    let to = from - from % width + width + self.random.below(width);
                    self.edge(from, to, None);
                }
                width * count
            }
            ("shortcuts", &[nodes]) => self.shortcuts(nodes),
            ("paths", &[side, count]) => self.paths(side, count),
            ("intervals", &[count, depth]) => self.intervals(count, depth),
            ("tree", &[nodes, reach]) => self.tree(nodes, reach),
            ("inventory", &[days, cost]) => self.inventory(days, cost),
            _ => return None,
        })
    }

    /// Shortest paths take the shortcuts, but nearly all the flow must stay on the long path.
    fn shortcuts(&mut self, nodes: usize) -> usize {
        const NARROW: usize = 10;
        const WIDE: usize = MAX_RANDOM * MAX_RANDOM;
        (1..nodes).for_each(|node| self.edge(node - 1, node, Some(UNLIMITED)));
        for node in 0..nodes {
            let (to, capacity) = (self.random.below(nodes), 1 + self.random.below(NARROW));
            self.edge(node, to, Some(capacity));
            let amount = 1 + self.random.below(WIDE);
            match self.random.below(3) {
                0 => self.supply(node, amount, 0),
                1 if node >= nodes - nodes / 20 => self.demand(node, amount),
                _ => {}
            }
        }
        nodes
    }

    /// Each cell is an entry and an exit. Only the first path through it earns its value.
    fn paths(&mut self, side: usize, count: usize) -> usize {
        let nodes = 2 * side * side;
        for cell in 0..side * side {
            let (entry, exit, value) = (2 * cell, 2 * cell + 1, self.random.between(1, 1000));
            self.priced_edge(entry, exit, 1, -value);
            self.priced_edge(entry, exit, count, 0);
            for (place, step) in [(cell % side, 1), (cell / side, side)] {
                if place + 1 < side {
                    self.priced_edge(exit, 2 * (cell + step), count, 0);
                }
            }
        }
        self.supply(0, count, 0);
        self.demand(nodes - 1, count);
        nodes
    }

    /// `depth` units run along a line of points, and a unit that takes an interval skips ahead.
    fn intervals(&mut self, count: usize, depth: usize) -> usize {
        const LONGEST: usize = 50;
        (0..count).for_each(|point| self.priced_edge(point, point + 1, depth, 0));
        for _ in 0..count {
            let start = self.random.below(count);
            let end = start + 1 + self.random.below(LONGEST.min(count - start));
            let weight = self.random.between(1, 1_000_000);
            self.priced_edge(start, end, 1, -weight);
        }
        self.supply(0, depth, 0);
        self.demand(count, depth);
        count + 1
    }

    /// A small `reach` makes the tree deep, so that a surplus has far to go.
    fn tree(&mut self, nodes: usize, reach: usize) -> usize {
        for node in 0..nodes {
            match self.random.between(-1000, 1000) {
                surplus if surplus > 0 => self.supply(node, surplus as usize, 0),
                surplus => self.demand(node, -surplus as usize),
            }
            if node > 0 {
                let parent = node - 1 - self.random.below(reach.min(node));
                self.priced_edge(node, parent, UNLIMITED, 1);
                self.priced_edge(parent, node, UNLIMITED, 1);
            }
        }
        nodes
    }

    /// On average, a day can produce twice as much as it sells.
    fn inventory(&mut self, days: usize, max_storage_cost: usize) -> usize {
        for day in 0..days {
            let (production, price) = (self.random.below(201), self.random.between(1, 1000));
            self.supply(day, production, price);
            let sales = self.random.below(101);
            self.demand(day, sales);
            if day + 1 < days {
                let storage = self.random.between(0, max_storage_cost as i64);
                self.priced_edge(day, day + 1, UNLIMITED, storage);
            }
        }
        days
    }

    fn grid(&mut self, first: usize, side: usize, capacity: Option<usize>) {
        for (row, column) in (0..side * side).map(|cell| (cell / side, cell % side)) {
            let cell = first + row * side + column;
            for (place, step) in [(column, 1), (row, side)] {
                if place + 1 < side {
                    self.edge(cell, cell + step, capacity);
                    self.edge(cell + step, cell, capacity);
                }
            }
        }
    }

    /// A capacity of `None` is drawn at random.
    fn edge(&mut self, from: usize, to: usize, capacity: Option<usize>) {
        let capacity = capacity.unwrap_or_else(|| 1 + self.random.below(MAX_RANDOM));
        self.edges.push((from + 2, to + 2, capacity, None));
    }

    /// Joins the source to `entry`, and `exit` to the sink.
    fn terminal_edges(&mut self, entry: usize, exit: usize, capacity: usize) {
        self.edges.push((SOURCE, entry + 2, capacity, None));
        self.edges.push((exit + 2, SINK, capacity, None));
    }

    fn priced_edge(&mut self, from: usize, to: usize, capacity: usize, cost: i64) {
        self.edges.push((from + 2, to + 2, capacity, Some(cost)));
    }

    fn supply(&mut self, node: usize, amount: usize, cost: i64) {
        self.edges.push((SOURCE, node + 2, amount, Some(cost)));
    }

    fn demand(&mut self, node: usize, amount: usize) {
        self.edges.push((node + 2, SINK, amount, Some(0)));
    }
}

fn build(words: &[String]) -> Option<(usize, Builder)> {
    let (seed, name) = (words.first()?.parse().ok()?, words.get(1)?);
    let sizes = words[2..].iter().map(|word| word.parse().ok().filter(|&size| size > 0));
    let mut builder = Builder { random: Random::new(seed), edges: Vec::new() };
    Some((builder.family(name, &sizes.collect::<Option<Vec<_>>>()?)? + 2, builder))
}

fn main() -> io::Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let (nodes, Builder { mut random, edges }) = build(&words).unwrap_or_else(|| {
        eprintln!("{USAGE}");
        std::process::exit(2)
    });
    let mut output = BufWriter::new(io::stdout().lock());
    writeln!(output, "{nodes} {} {SOURCE} {SINK}", edges.len())?;
    for (from, to, capacity, cost) in edges {
        let cost = cost.unwrap_or_else(|| 1 + random.below(MAX_RANDOM) as i64);
        writeln!(output, "{from} {to} {capacity} {cost}")?;
    }
    output.flush()
}
