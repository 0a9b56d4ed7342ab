//! Fire Net by the textbook method: segments, and Kuhn's augmenting paths (the Hungarian method).
//!
//! Walls cut the rows and columns into segments, and a segment holds one rook at most. Each open
//! cell joins its row segment to its column segment, so the most rooks that do not see each other
//! are a maximum matching. With N cells, time is O(N^2) at worst, and memory is O(N).
//!
//! Input: boards until `0` or the end of input. A board is `n` or `h w`, up to 300, then its rows
//! of `.` (open) and `X` or `#` (wall). Output: for each board, the most rooks.
//! This is the file to submit to AtCoder ABC274 G.

use std::io::{self, Read, Write};

fn most_rooks(rows: &[&str]) -> usize {
    // For each row segment, the column segments that it crosses.
    let mut crossed: Vec<Vec<usize>> = Vec::new();
    let (mut segment_above, mut column_segments) = (vec![None; rows[0].len()], 0);
    for row in rows {
        let mut segment_to_left = None;
        for (cell, above) in row.chars().zip(&mut segment_above) {
            if cell != '.' {
                (segment_to_left, *above) = (None, None);
                continue;
            }
            // A cell continues its neighbour's segment, or starts a new segment.
            let row_segment = *segment_to_left.get_or_insert(crossed.len());
            let column_segment = *above.get_or_insert(column_segments);
            crossed.resize(row_segment + 1, Vec::new());
            column_segments = column_segments.max(column_segment + 1);
            crossed[row_segment].push(column_segment);
        }
    }
    kuhn::maximum(&crossed, column_segments).iter().flatten().count()
}

/// Maximum bipartite matching by Kuhn's augmenting paths: the shortest one to type.
///
/// `neighbours[v]` lists the right vertices, all below `right`, adjacent to left vertex `v`.
/// Edges may repeat. The result gives each right vertex's mate, if it has one.
///
/// # Constraints
/// It recurses once for each pair on a path. An 8 MB stack holds 50,000 pairs, or 10,000 in a
/// debug build. For more pairs or more speed, `matching::from_lists` takes the same arguments.
///
/// # Panics
/// If a neighbour is not below `right`.
///
/// # Complexity
/// O(V + E) time for each phase, and O(V) memory. There are few phases in practice, V at worst.
///
/// # Example
/// ```
/// let mates = kuhn::maximum(&[vec![0, 1], vec![0]], 3);
/// assert_eq!(mates, [Some(1), Some(0), None]);
/// ```
pub mod kuhn {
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
}

fn main() {
    if let Err(error) = answer_each() {
        if error.kind() != io::ErrorKind::BrokenPipe {
            eprintln!("fire_net_kuhn: {error}");
            std::process::exit(1);
        }
    }
}

fn answer_each() -> io::Result<()> {
    let refuse = |cause: String| Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    if std::env::args_os().len() > 1 {
        return refuse("this program takes no arguments; give the boards on stdin".into());
    }
    let (mut input, mut output) = (String::new(), io::BufWriter::new(io::stdout()));
    io::stdin().read_to_string(&mut input)?;
    let mut words = input.trim_start_matches('\u{feff}').split_whitespace().peekable();
    while let Some(first) = words.next() {
        let second = words.next_if(|word| word.parse::<usize>().is_ok()).unwrap_or(first);
        let (height, width) = match (first.parse(), second.parse()) {
            (Ok(0), _) => break,
            (Ok(height @ 1..=300), Ok(width @ 1..=300)) => (height, width),
            _ => return refuse(format!("a side must be 1 to 300, not {first:?} x {second:?}")),
        };
        let rows: Vec<&str> = words.by_ref().take(height).collect();
        let is_row = |row: &str| row.len() == width && row.chars().all(|cell| ".X#".contains(cell));
        if let Some(row) = rows.iter().find(|row| !is_row(row)) {
            return refuse(format!("a row must be {width} of `.`, `X` and `#`, not {row:?}"));
        } else if rows.len() < height {
            return refuse(format!("row {} of {height} is missing", rows.len() + 1));
        }
        writeln!(output, "{}", most_rooks(&rows))?;
    }
    output.flush()
}
