//! Maximum bipartite matching by Kuhn's augmenting paths: the shortest one to type.
//!
//! `neighbours[v]` lists the right vertices, all below `right`, adjacent to left vertex `v`.
//! Edges may repeat. The result gives each right vertex's mate, if it has one.
//!
//! # Constraints
//! It recurses once for each pair on a path. An 8 MB stack holds 50,000 pairs, or 10,000 in a
//! debug build. For more pairs or more speed, `matching::from_lists` takes the same arguments.
//!
//! # Panics
//! If a neighbour is not below `right`.
//!
//! # Complexity
//! O(V + E) time for each phase, and O(V) memory. There are few phases in practice, V at worst.
//!
//! # Example
//! ```
//! # use snippets::kuhn;
//! let mates = kuhn::maximum(&[vec![0, 1], vec![0]], 3);
//! assert_eq!(mates, [Some(1), Some(0), None]);
//! ```

pub fn maximum(neighbours: &[Vec<usize>], right: usize) -> Vec<Option<usize>> {
    assert!(neighbours.iter().flatten().all(|&next| next < right), "a neighbour is too large");
    let mut mates = vec![None; right];
    let mut unmatched: Vec<usize> = (0..neighbours.len()).collect();
    // The searches of a phase share `visited`, so a phase reads each list once. That can hide a
    // path only after an augmentation, so a phase with none proves the matching maximum.
    loop {
        let (before, mut visited) = (unmatched.len(), vec![false; right]);
        unmatched.retain(|&vertex| !augment(vertex, neighbours, &mut mates, &mut visited));
        if unmatched.len() == before {
            return mates;
        }
    }
}

/// Matches `vertex` with a free neighbour, or with one whose mate can be matched elsewhere.
fn augment(
    vertex: usize,
    neighbours: &[Vec<usize>],
    mates: &mut [Option<usize>],
    visited: &mut [bool],
) -> bool {
    let free = neighbours[vertex].iter().find(|&&next| mates[next].is_none());
    for &next in free.into_iter().chain(&neighbours[vertex]) {
        if !std::mem::replace(&mut visited[next], true)
            && mates[next].map_or(true, |mate| augment(mate, neighbours, mates, visited))
        {
            mates[next] = Some(vertex);
            return true;
        }
    }
    false
}
