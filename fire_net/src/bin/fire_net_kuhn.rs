//! Fire Net by the textbook method: segments, and Kuhn's augmenting paths (the Hungarian method).
//!
//! Input: boards until `0` or the end of input. A board is n, up to 100, then n rows of `.` (open)
//! and `X` (wall). Output: for each board, the most rooks that do not see each other.
//!
//! Walls cut the rows and columns into segments, and a segment holds one rook at most. Each open
//! cell joins its row segment to its column segment, so the answer is a maximum matching.
//! Time is O(n^4) at worst, and memory is O(n^2).

use std::io::{self, Read, Write};

const LARGEST: usize = 100;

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
        return refuse("it takes no arguments, and reads boards from stdin: n, then n rows".into());
    }
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut output = io::BufWriter::new(io::stdout());
    let mut words = input.trim_start_matches('\u{feff}').split_whitespace();
    while let Some(word) = words.next() {
        let size = match word.parse() {
            Ok(0) => break,
            Ok(size) if size <= LARGEST => size,
            _ => return refuse(format!("n must be a number from 0 to {LARGEST}, not {word:?}")),
        };
        let rows: Vec<&str> = words.by_ref().take(size).collect();
        let is_row = |row: &&str| row.len() == size && row.chars().all(|cell| ".X".contains(cell));
        if let Some(row) = rows.iter().find(|row| !is_row(row)) {
            return refuse(format!("a row must be {size} of `.` and `X`, not {row:?}"));
        } else if rows.len() < size {
            return refuse(format!("row {} of {size} is missing", rows.len() + 1));
        }
        writeln!(output, "{}", most_rooks(&rows))?;
    }
    output.flush()
}

fn most_rooks(rows: &[&str]) -> usize {
    // For each row segment, the column segments that it crosses.
    let mut crossed: Vec<Vec<usize>> = Vec::new();
    let (mut segment_above, mut column_segments) = (vec![None; rows.len()], 0);
    for row in rows {
        let mut segment_to_left = None;
        for (cell, above) in row.chars().zip(&mut segment_above) {
            if cell == 'X' {
                (segment_to_left, *above) = (None, None);
                continue;
            }
            // A cell goes on with its neighbour's segment, or else starts a new one.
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
/// `neighbours[v]` lists the right vertices, all below `right`, that left vertex `v` may take.
/// Edges may repeat. The result gives each right vertex's mate, if it has one.
///
/// # Constraints
/// It recurses once for each pair on a path. It suits about 10,000 vertices a side and 100,000
/// edges, which an 8 MB stack holds easily; past that, take the `matching` snippet.
///
/// # Panics
/// If a neighbour is not below `right`.
///
/// # Complexity
/// O(V (V + E)) time at worst, and O(V) memory.
///
/// # Example
/// ```
/// let mates = kuhn::maximum(&[vec![0, 1], vec![0]], 3);
/// assert_eq!(mates, [Some(1), Some(0), None]);
/// ```
pub mod kuhn {
    pub fn maximum(neighbours: &[Vec<usize>], right: usize) -> Vec<Option<usize>> {
        let (mut mates, mut seen) = (vec![None; right], vec![false; right]);
        for vertex in 0..neighbours.len() {
            // After a failure nothing has changed, so what led nowhere still does.
            if place(vertex, neighbours, &mut mates, &mut seen) {
                seen.fill(false);
            }
        }
        mates
    }

    /// Gives `vertex` a free neighbour, or else one whose mate can be placed elsewhere.
    fn place(
        vertex: usize,
        neighbours: &[Vec<usize>],
        mates: &mut [Option<usize>],
        seen: &mut [bool],
    ) -> bool {
        let free = neighbours[vertex].iter().find(|&&next| mates[next].is_none());
        for &next in free.into_iter().chain(&neighbours[vertex]) {
            if !std::mem::replace(&mut seen[next], true)
                && mates[next].map_or(true, |mate| place(mate, neighbours, mates, seen))
            {
                mates[next] = Some(vertex);
                return true;
            }
        }
        false
    }
}
