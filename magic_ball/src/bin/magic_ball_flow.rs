//! Magic Ball by the textbook method: a minimum path cover, found by maximum flow.
//!
//! Input: n, from 1 to 100. Output: the most balls on n pillars, then each pillar from the bottom.
//!
//! Every ball is a bottom or sits on another ball, so pillars = balls - (pairs that touch). A ball
//! sits on one ball at most and carries one at most, which makes the pairs a matching:
//!
//! ```text
//! source -> "b sits on something" -> "a carries something" -> sink     a < b, a + b a square
//! ```
//!
//! Add one ball at a time and augment the flow that is already there, until balls - flow exceeds n.
//! With m = n^2 / 2 balls there are O(m^1.5) edges, and each ball takes one search of them.

use max_flow::Network;
use std::io::{self, Read, Write};

const MOST_PILLARS: usize = 100;

fn main() {
    if let Err(error) = answer_each() {
        if error.kind() != io::ErrorKind::BrokenPipe {
            eprintln!("magic_ball_flow: {error}");
            std::process::exit(1);
        }
    }
}

fn answer_each() -> io::Result<()> {
    let refuse = |cause: String| Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    if std::env::args_os().len() > 1 {
        return refuse("it takes no arguments, and reads n from stdin".into());
    }
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    for word in input.trim_start_matches('\u{feff}').split_whitespace() {
        let pillars = match word.parse() {
            Ok(count @ 1..=MOST_PILLARS) => arrange(count),
            _ => {
                return refuse(format!("n must be a number from 1 to {MOST_PILLARS}, not {word:?}"))
            }
        };
        writeln!(io::stdout(), "{}", pillars.iter().map(Vec::len).sum::<usize>())?;
        for pillar in pillars {
            let balls: Vec<String> = pillar.iter().map(usize::to_string).collect();
            writeln!(io::stdout(), "{}", balls.join(" "))?;
        }
    }
    Ok(())
}

fn arrange(pillar_count: usize) -> Vec<Vec<usize>> {
    let (source, sink) = (0, 1);
    let mut network = Network::new(2);
    // The node "a carries something" of each ball a, and the edges from b to it, as (edge, a, b).
    let (mut carries, mut contacts) = (vec![0], Vec::new());
    let (mut balls, mut flow) = (0, 0);
    while balls - flow <= pillar_count {
        balls += 1;
        let sits = network.add_node();
        carries.push(network.add_node());
        network.add_edge(source, sits, 1);
        network.add_edge(carries[balls], sink, 1);
        let squares = (1..).map(|root| root * root).take_while(|&square| square < 2 * balls);
        for lower in squares.filter(|&square| square > balls).map(|square| square - balls) {
            contacts.push((network.add_edge(sits, carries[lower], 1), lower, balls));
        }
        // One ball adds one unit at most, and saying so saves the search that would prove it.
        flow += network.augment_up_to(source, sink, 1) as usize;
    }

    // The last ball did not fit. It changed no flow, so it is enough to leave it out.
    let mut sits_on = vec![None; balls];
    for (_, lower, upper) in contacts.into_iter().filter(|contact| network.flow(contact.0) == 1) {
        sits_on[upper] = Some(lower);
    }
    let (mut pillars, mut pillar_of) = (Vec::new(), vec![0; balls]);
    for ball in 1..balls {
        pillar_of[ball] = sits_on[ball].map_or(pillars.len(), |lower| pillar_of[lower]);
        pillars.resize(pillars.len().max(pillar_of[ball] + 1), Vec::new());
        pillars[pillar_of[ball]].push(ball);
    }
    pillars
}

/// Maximum flow and minimum cut by Dinic's algorithm, with 64-bit capacities.
///
/// Nodes and edges may be added between runs, and each run goes on from the flow that is there.
/// Edges may repeat or be loops. Nothing here recurses.
///
/// # Constraints
/// The maximum flow fits in an `i64`. `i64::MAX` serves as an infinite capacity.
///
/// # Panics
/// On a node that is out of range, a negative capacity, or a source that is the sink.
///
/// # Complexity
/// A run takes O(V^2 E), or O(E sqrt V) on a matching network. Memory is O(V + E).
///
/// # Example
/// ```
/// let mut network = max_flow::Network::new(3);
/// let first = network.add_edge(0, 1, 5);
/// network.add_edge(1, 2, 3);
/// assert_eq!(network.augment(0, 2), 3);
/// assert_eq!(network.min_cut(0), [true, true, false]);
/// network.add_edge(1, 2, 4);
/// assert_eq!(network.augment(0, 2), 2);
/// assert_eq!(network.flow(first), 5);
/// ```
pub mod max_flow {
    const UNREACHED: usize = usize::MAX;

    /// Edge e is the arc 2e, and the arc 2e + 1 runs back: its room is the flow that can be undone.
    struct Arc {
        to: usize,
        room: i64,
    }

    pub struct Network {
        arcs: Vec<Arc>,
        leaving: Vec<Vec<usize>>,
    }

    impl Network {
        /// A network with the nodes `0..nodes` and no edges.
        pub fn new(nodes: usize) -> Network {
            Network { arcs: Vec::new(), leaving: vec![Vec::new(); nodes] }
        }

        /// Returns the new node's number.
        pub fn add_node(&mut self) -> usize {
            self.leaving.push(Vec::new());
            self.leaving.len() - 1
        }

        /// Returns the new edge's number. Edges are numbered from 0.
        pub fn add_edge(&mut self, from: usize, to: usize, capacity: i64) -> usize {
            assert!(capacity >= 0, "a capacity cannot be negative");
            self.leaving[from].push(self.arcs.len());
            self.leaving[to].push(self.arcs.len() + 1);
            self.arcs.push(Arc { to, room: capacity });
            self.arcs.push(Arc { to: from, room: 0 });
            self.arcs.len() / 2 - 1
        }

        /// Makes the flow maximum, and returns how much this run added.
        pub fn augment(&mut self, source: usize, sink: usize) -> i64 {
            self.augment_up_to(source, sink, i64::MAX)
        }

        /// Like `augment`, but adds `limit` at most.
        pub fn augment_up_to(&mut self, source: usize, sink: usize, limit: i64) -> i64 {
            assert!(source != sink, "the source cannot be the sink");
            let mut added = 0;
            while added < limit {
                let levels = self.levels(source, Some(sink));
                if levels[sink] == UNREACHED {
                    break;
                }
                added += self.blocking_flow(source, sink, &levels, limit - added);
            }
            added
        }

        /// The flow on an edge.
        pub fn flow(&self, edge: usize) -> i64 {
            self.arcs[2 * edge + 1].room
        }

        /// After `augment`: for each node, whether it is on the source's side of a minimum cut.
        pub fn min_cut(&self, source: usize) -> Vec<bool> {
            self.levels(source, None).iter().map(|&level| level != UNREACHED).collect()
        }

        /// Distances from `source` over arcs with room, as far as `sink`. The newest arcs go first,
        /// since after an addition they are the ones that lead somewhere.
        fn levels(&self, source: usize, sink: Option<usize>) -> Vec<usize> {
            let mut levels = vec![UNREACHED; self.leaving.len()];
            levels[source] = 0;
            let mut queue = std::collections::VecDeque::from(vec![source]);
            while let Some(node) = queue.pop_front() {
                for arc in self.leaving[node].iter().rev().map(|&arc| &self.arcs[arc]) {
                    if arc.room > 0 && levels[arc.to] == UNREACHED {
                        levels[arc.to] = levels[node] + 1;
                        if Some(arc.to) == sink {
                            return levels;
                        }
                        queue.push_back(arc.to);
                    }
                }
            }
            levels
        }

        /// Fills every shortest path. It walks back from the sink, where each step down a level is
        /// known to lead to the source until some arc fills up.
        fn blocking_flow(
            &mut self,
            source: usize,
            sink: usize,
            levels: &[usize],
            limit: i64,
        ) -> i64 {
            let mut untried: Vec<usize> = self.leaving.iter().map(Vec::len).collect();
            let (mut path, mut added): (Vec<usize>, i64) = (Vec::new(), 0);
            while added < limit {
                let node = path.last().map_or(sink, |&arc| self.arcs[arc ^ 1].to);
                if node == source {
                    let amount =
                        path.iter().map(|&arc| self.arcs[arc].room).fold(limit - added, i64::min);
                    for &arc in &path {
                        self.arcs[arc].room -= amount;
                        self.arcs[arc ^ 1].room += amount;
                    }
                    added += amount;
                    path.truncate(path.iter().take_while(|&&arc| self.arcs[arc].room > 0).count());
                    continue;
                }
                let leads_back = |&back: &usize| {
                    levels[self.arcs[back].to] == levels[node] - 1 && self.arcs[back ^ 1].room > 0
                };
                if let Some(index) =
                    self.leaving[node][..untried[node]].iter().rposition(leads_back)
                {
                    untried[node] = index + 1;
                    path.push(self.leaving[node][index] ^ 1);
                } else if let Some(arc) = path.pop() {
                    // A dead end: neither it nor the arc that led to it is worth another try.
                    untried[node] = 0;
                    untried[self.arcs[arc].to] -= 1;
                } else {
                    break;
                }
            }
            added
        }
    }
}
