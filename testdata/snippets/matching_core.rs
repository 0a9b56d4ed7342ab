//! The part of `matching` that finds long augmenting paths.
//!
//! Push-relabel is usually fastest, and depth-first search helps when it stalls. After sqrt V
//! rounds Hopcroft-Karp takes over, which bounds the time by O((V + E) sqrt V).

use std::mem;

/// The mate of an unmatched vertex.
pub const NONE: u32 = u32::MAX;
/// A label from here up means that the vertex is on no augmenting path.
const DEAD: u32 = 1 << 30;
/// How many vertices are handled at once, so that their cache misses overlap.
const BATCH: usize = 64;
/// Starting a list costs about as much as reading this many edges.
const LIST_WORK: usize = 4;
/// A round has stalled if it matches less than 1 in this many free vertices.
const STALL: usize = 8;
/// In a list up to this long, a branch on `visited` is often mispredicted.
const SHORT_LIST: usize = 24;

/// The adjacency lists of one side. A vertex whose own list is empty is never matched.
pub trait Adjacency {
    fn list(&self, vertex: u32) -> &[u32];
}

/// Makes a matching maximum. `mates` holds the left vertices' mates, then the right ones'.
pub fn finish<G: Adjacency>(graph: &G, reversed: &G, mates: &mut [Vec<u32>; 2]) {
    long_searches(graph, reversed, mates, push_rounds(mates[0].len() + mates[1].len()));
}

/// Enough for push-relabel to finish in practice, even on a small graph.
pub fn push_rounds(vertices: usize) -> usize {
    16 + (vertices as f64).sqrt() as usize
}

/// Runs up to `rounds` rounds, then Hopcroft-Karp, and returns its number of phases.
pub fn long_searches<G: Adjacency>(
    graph: &G,
    reversed: &G,
    [left_mates, right_mates]: &mut [Vec<u32>; 2],
    rounds: usize,
) -> usize {
    let (mut from, mut to) = (Side::new(graph, left_mates), Side::new(reversed, right_mates));
    let mut round = 0;
    while !from.free.is_empty() && !to.free.is_empty() {
        // Work from the side with fewer free vertices: the surplus cannot be matched.
        if to.free.len() < from.free.len() {
            mem::swap(&mut from, &mut to);
        }
        if round >= rounds {
            let (labels, _) = global_relabel(&mut from, &mut to);
            depth_first(&mut from, &mut to, |vertex| labels[vertex as usize], false);
        } else if round == 0 {
            depth_first(&mut from, &mut to, |_| 0, false);
        } else if !push_relabel_round(&mut from, &mut to) {
            // The pushed vertices are now crowded together, so search from the other side.
            depth_first(&mut to, &mut from, |_| 0, true);
            depth_first(&mut to, &mut from, |_| 0, false);
        }
        round += 1;
    }
    round.saturating_sub(rounds)
}

struct Side<'a, G> {
    graph: &'a G,
    mates: &'a mut [u32],
    /// The vertices that will never be on an augmenting path.
    dead: Vec<bool>,
    /// The unmatched vertices that are not known to be dead.
    free: Vec<u32>,
}

impl<'a, G: Adjacency> Side<'a, G> {
    fn new(graph: &'a G, mates: &'a mut [u32]) -> Self {
        let (mut dead, mut free) = (vec![false; mates.len()], Vec::new());
        for vertex in (0..mates.len()).filter(|&vertex| mates[vertex] == NONE) {
            match graph.list(vertex as u32) {
                [] => dead[vertex] = true,
                _ => free.push(vertex as u32),
            }
        }
        Side { graph, mates, dead, free }
    }

    fn update_free(&mut self) {
        let Side { mates, dead, free, .. } = self;
        free.retain(|&vertex| mates[vertex as usize] == NONE && !dead[vertex as usize]);
    }
}

/// Gets the lists of `vertices`, and reads each of their cache lines of 16 entries.
fn prefetch<'a>(graph: &'a impl Adjacency, vertices: &[u32], lists: &mut Vec<&'a [u32]>) {
    lists.clear();
    lists.extend(vertices.iter().map(|&vertex| graph.list(vertex)));
    let mut touched = 0;
    for list in lists.iter() {
        touched |= list.first().unwrap_or(&0) | list.last().unwrap_or(&0);
        let mut index = 16;
        while let Some(vertex) = list.get(index) {
            touched |= vertex;
            index += 16;
        }
    }
    // Always true, but it keeps the optimiser from dropping the reads.
    assert!(touched != NONE);
}

/// Labels each vertex of `to` with its distance from a free one, in matched edges, and marks
/// unreachable vertices as dead. Also returns the work done.
fn global_relabel<G: Adjacency>(from: &mut Side<G>, to: &mut Side<G>) -> (Vec<u32>, usize) {
    let (mut labels, mut visited) = (vec![DEAD; to.mates.len()], from.dead.clone());
    let mut found = vec![0; visited.len() + 1];
    let (mut level, mut next_level, mut lists) = (&to.free[..], Vec::new(), Vec::new());
    // Clearing eight vertices costs about as much as reading one edge.
    let (mut distance, mut work) = (0, visited.len() / 8);
    while !level.is_empty() {
        let mut count = 0;
        for batch in level.chunks(BATCH) {
            prefetch(to.graph, batch, &mut lists);
            batch.iter().for_each(|&vertex| labels[vertex as usize] = distance);
            for &list in &lists {
                work += list.len() + LIST_WORK;
                for &vertex in list {
                    if list.len() <= SHORT_LIST || !visited[vertex as usize] {
                        found[count] = vertex;
                        count += usize::from(!visited[vertex as usize]);
                        visited[vertex as usize] = true;
                    }
                }
            }
        }
        next_level.clear();
        next_level.extend(found[..count].iter().map(|&vertex| from.mates[vertex as usize]));
        next_level.retain(|&mate| mate != NONE);
        level = &next_level;
        distance += 1;
    }
    from.dead.iter_mut().zip(visited).for_each(|(dead, visited)| *dead |= !visited);
    to.dead.iter_mut().zip(&labels).for_each(|(dead, &label)| *dead = label == DEAD);
    from.update_free();
    (labels, work)
}

/// Each free vertex in turn takes its neighbour with the lowest label, and the mate that it
/// displaces joins the queue. Returns false if the round stalled.
fn push_relabel_round<G: Adjacency>(from: &mut Side<G>, to: &mut Side<G>) -> bool {
    let (mut labels, relabel_work) = global_relabel(from, to);
    let Side { graph, mates, free, .. } = from;
    let (before, mut work, mut lists, mut choices) = (free.len(), 0, Vec::new(), [0; BATCH]);
    // The labels go stale, so stop after half the work that it takes to renew them.
    while 2 * work <= relabel_work && !free.is_empty() {
        for batch in free.chunks_mut(BATCH) {
            prefetch(*graph, batch, &mut lists);
            for (index, list) in lists.iter().enumerate() {
                work += list.len() + LIST_WORK;
                // With one tie-break, all would compete for the same paths.
                choices[index] = take_lowest(list, &mut labels, index % 2 == 1);
            }
            for (vertex, &mate) in batch.iter_mut().zip(&choices) {
                mates[*vertex as usize] = mate;
                let owner = to.mates.get_mut(mate as usize);
                *vertex = owner.map_or(NONE, |owner| mem::replace(owner, *vertex));
            }
        }
        free.retain(|&vertex| vertex != NONE);
    }
    // Queued vertices kept their old mates until now, to save cache misses.
    free.iter().for_each(|&vertex| mates[vertex as usize] = NONE);
    to.update_free();
    (before - free.len()) * STALL >= before
}

/// Relabels and returns the vertex of `list` with the lowest label, or `NONE` if all are dead.
fn take_lowest(list: &[u32], labels: &mut [u32], prefer_last: bool) -> u32 {
    let flip = if prefer_last { u32::MAX } else { 0 };
    let (mut best, mut second) = (u64::from(DEAD) << 32, u64::from(DEAD) << 32);
    for &next in list {
        let rank = u64::from(labels[next as usize]) << 32 | u64::from(next ^ flip);
        second = second.min(best.max(rank));
        best = best.min(rank);
    }
    if (best >> 32) as u32 >= DEAD {
        return NONE;
    }
    let lowest = best as u32 ^ flip;
    // If it is taken again, its mate moves to the second best.
    labels[lowest as usize] = (second >> 32) as u32 + 1;
    lowest
}

/// Augments along disjoint paths whose labels count down to 0 and stay there. This is a phase
/// of Hopcroft-Karp with exact labels, and of Pothen-Fan with all labels 0.
fn depth_first<G: Adjacency>(
    from: &mut Side<G>,
    to: &mut Side<G>,
    label: impl Fn(u32) -> u32,
    backwards: bool,
) {
    let (mut visited, mut near_free) = (to.dead.clone(), vec![false; from.mates.len()]);
    for &vertex in to.free.iter().flat_map(|&free| to.graph.list(free)) {
        near_free[vertex as usize] = true;
    }
    // Each vertex on the path, the label that it needs next, and how many edges it has tried.
    let mut path = Vec::new();
    for &root in &from.free {
        let lowest = from.graph.list(root).iter().map(|&next| label(next)).min();
        path.extend(lowest.map(|wanted| (root, wanted, 0)));
        while let Some(&mut (vertex, wanted, ref mut tried)) = path.last_mut() {
            let (list, mut found) = (from.graph.list(vertex), None);
            let fits = |&next: &u32| !visited[next as usize] && label(next) == wanted;
            if mem::take(&mut near_free[vertex as usize]) {
                let is_free = |&next: &u32| to.mates[next as usize] == NONE;
                found = list.iter().copied().filter(is_free).find(fits);
            }
            while found.is_none() && *tried < list.len() as u32 {
                let index = if backwards { list.len() as u32 - 1 - *tried } else { *tried };
                (found, *tried) = (Some(list[index as usize]).filter(fits), *tried + 1);
            }
            if let Some(mut next) = found {
                visited[next as usize] = true;
                if to.mates[next as usize] != NONE {
                    path.push((to.mates[next as usize], wanted.saturating_sub(1), 0));
                    continue;
                }
                for (vertex, ..) in path.drain(..).rev() {
                    to.mates[next as usize] = vertex;
                    next = mem::replace(&mut from.mates[vertex as usize], next);
                }
            }
            path.pop();
        }
    }
    from.update_free();
    to.update_free();
}
