//! `generate SEED SIZE [FAMILY]` prints one SIZE x SIZE board, of a family that the seed picks if
//! none is named. Chances are in cells per 10,000.
//!
//! | Family | Walls |
//! |---|---|
//! | `random:CHANCE` | anywhere |
//! | `lattice:PERIOD:SLOPE:CHANCE` | on parallel lines, with defects that make long augmenting paths |
//! | `triangle`, `diamond` | outside that shape, so that segments differ widely in length |
//! | `gradient` | from few at the left to many at the right |
//! | `serpent`, `serpent-flipped` | around one corridor that winds through half the board |
//! | `rows:HEIGHT`, `columns:WIDTH` | a tenth of a board whose other side is SIZE |
//! | `boards:COUNT` | three tenths of each of that many boards |

use std::io::{self, BufWriter, Write};

/// SplitMix64, so that a seed gives the same bytes on every machine.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % bound
    }
}

fn main() -> io::Result<()> {
    let argument = |index| std::env::args().nth(index);
    let number = |index| argument(index).and_then(|word| word.parse::<u64>().ok());
    let (seed, size) = number(1).zip(number(2)).expect("usage: generate SEED SIZE [FAMILY]");
    let mut random = Random(seed);
    let family = argument(3).unwrap_or_else(|| match random.below(4) {
        0 => format!("lattice:{}:{}:500", 2 + random.below(6), 1 + random.below(3)),
        _ => format!("random:{}", random.below(5000)),
    });
    let mut parts = family.split(':');
    let name = parts.next().unwrap_or_default();
    let parameters: Vec<u64> = parts.map(|part| part.parse().expect("a number")).collect();
    let (boards, height, width) = match (name, &parameters[..]) {
        ("boards", &[count]) => (count, size, size),
        ("rows", &[height]) => (1, height, size),
        ("columns", &[width]) => (1, size, width),
        _ => (1, size, size),
    };

    let mut chance = |in_ten_thousand: u64| random.below(10_000) < in_ten_thousand;
    let mut is_wall = |row: u64, column: u64| match (name, &parameters[..]) {
        ("random", &[walls]) => chance(walls),
        ("lattice", &[period, slope, defects]) => {
            ((row + slope * column) % period == 0) ^ chance(defects)
        }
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
                output.write_all(if is_wall(row, column) { b"X" } else { b"." })?;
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
