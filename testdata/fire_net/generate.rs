//! `generate SEED SIZE [FAMILY]` prints one SIZE x SIZE board, of a family that the seed picks if
//! none is named. Chances are in cells per 10,000.
//!
//! | Family | Walls |
//! |---|---|
//! | `random:CHANCE` | anywhere |
//! | `lattice:PERIOD:SLOPE:CHANCE` | on parallel lines, with defects that make long augmenting paths |
//! | `slant:HEIGHT:SLOPE:PERIOD` | where `SLOPE * row + column` is 1 modulo PERIOD; the width is SIZE |
//! | `product:PERIOD` | where `row * column` is 1 modulo PERIOD, which leaves some lines open |
//! | `stripes:ROWS:WIDTH` | anywhere in the first ROWS rows, and below them between vertical stripes |
//! | `triangle`, `diamond` | outside that shape, so that segments differ widely in length |
//! | `gradient` | from few at the left to many at the right |
//! | `serpent`, `serpent-flipped` | around one corridor that winds through half the board |
//! | `rows:HEIGHT[:CHANCE]`, `columns:WIDTH[:CHANCE]` | on a board whose other side is SIZE |
//! | `boards:COUNT[:CHANCE]` | on each of that many boards |
//!
//! A CHANCE that is left out is 1,000 for one board, and 3,000 for many.

#[allow(dead_code)]
#[path = "../snippets/random.rs"]
mod random;

use random::Random;
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let argument = |index| std::env::args().nth(index);
    let number = |index| argument(index).and_then(|word| word.parse::<u64>().ok());
    let (seed, size) = number(1).zip(number(2)).expect("usage: generate SEED SIZE [FAMILY]");
    // --stress shrinks the draws of the first `Random`, so shrinking turns open cells into walls.
    let (mut cells, mut random) = (Random::new(seed), Random::new(seed));
    let family = argument(3).unwrap_or_else(|| match random.below(4) {
        0 => format!("lattice:{}:{}:500", 2 + random.below(6), 1 + random.below(3)),
        _ => format!("random:{}", random.below(5000)),
    });
    let mut parts = family.split(':');
    let name = parts.next().unwrap_or_default();
    let parameters: Vec<u64> = parts.map(|part| part.parse().expect("a number")).collect();
    let (boards, height, width) = match (name, &parameters[..]) {
        ("boards", &[count, ..]) => (count, size, size),
        ("rows" | "slant", &[height, ..]) => (1, height, size),
        ("columns", &[width, ..]) => (1, size, width),
        _ => (1, size, size),
    };

    let mut chance = |in_ten_thousand: u64| (random.below(10_000) as u64) < in_ten_thousand;
    let mut is_wall = |row: u64, column: u64| match (name, &parameters[..]) {
        ("random", &[walls]) | ("rows" | "columns" | "boards", &[_, walls]) => chance(walls),
        ("lattice", &[period, slope, defects]) => {
            ((row + slope * column) % period == 0) ^ chance(defects)
        }
        ("slant", &[_, slope, period]) => (slope * row + column) % period == 1,
        ("product", &[period]) => row * column % period == 1,
        ("stripes", &[rows, _]) if row < rows => chance(1000),
        ("stripes", &[_, width]) => column % (width + 1) == width,
        ("triangle", []) => row + column >= size,
        ("diamond", []) => {
            chance(500) || row.abs_diff(size / 2) + column.abs_diff(size / 2) > size / 2
        }
        ("gradient", []) => chance(200 + 4000 * column / size),
        ("serpent", []) => !is_in_serpent(row, column, size),
        ("serpent-flipped", []) => !is_in_serpent(size - 1 - row, column, size),
        ("rows" | "columns", [_]) => chance(1000),
        ("boards", [_]) => chance(3000),
        _ => panic!("there is no family {family}"),
    };
    let mut output = BufWriter::new(io::stdout().lock());
    for _ in 0..boards {
        match height == width {
            true => writeln!(output, "{size}")?,
            false => writeln!(output, "{height} {width}")?,
        }
        for row in 0..height {
            for column in 0..width {
                let open = cells.adopt(u64::from(!is_wall(row, column)), 1);
                output.write_all(if open == 1 { b"." } else { b"X" })?;
            }
            writeln!(output)?;
        }
    }
    writeln!(output, "0")?;
    output.flush()
}

/// Staircases run along the antidiagonals, with a wall between each two. U-turns join them, at the
/// top edge and the left edge in turn.
fn is_in_serpent(row: u64, column: u64, size: u64) -> bool {
    for (depth, along, first_turn) in [(row, column, 2), (column, row, 5)] {
        let past_turn = (along + 6 - first_turn) % 6;
        let has_turn = along >= first_turn && along - past_turn + 8 < size;
        match (depth, past_turn) {
            (0, 0) | (1, 1) if has_turn => return true,
            (1, 3) if has_turn => return false,
            _ => {}
        }
    }
    row > 0 && column > 0 && row + column + 3 < size && (row + column) % 3 != 1
}
