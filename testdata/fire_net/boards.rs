//! What the reference and the wrong solutions share: a reader with no checks, and lines of sight.

use std::io::{self, BufWriter, Read, Write};

/// Prints the result of `solve` for each board, where `.` is open and anything else is a wall.
pub fn answer_each(solve: fn(&mut [Vec<u8>]) -> usize) -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut output = BufWriter::new(io::stdout().lock());
    let mut words = input.split_whitespace().peekable();
    while let Some(height) =
        words.next().and_then(|word| word.parse().ok()).filter(|&height| height > 0)
    {
        words.next_if(|width| width.parse::<usize>().is_ok());
        let mut board: Vec<Vec<u8>> = words.by_ref().take(height).map(Vec::from).collect();
        writeln!(output, "{}", solve(&mut board))?;
    }
    output.flush()
}

/// The other cells in line with this one, as far as a wall. `R` is an open cell with a rook.
pub fn in_sight(
    board: &[Vec<u8>],
    row: usize,
    column: usize,
) -> impl Iterator<Item = (usize, usize)> + '_ {
    [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().flat_map(move |(down, right)| {
        let ray = (1..).map(move |step| {
            ((row as isize + down * step) as usize, (column as isize + right * step) as usize)
        });
        ray.take_while(|&(row, column)| {
            matches!(board.get(row).and_then(|cells| cells.get(column)), Some(b'.' | b'R'))
        })
    })
}

/// Whether a rook may go here.
pub fn is_safe(board: &[Vec<u8>], row: usize, column: usize) -> bool {
    board[row][column] == b'.'
        && in_sight(board, row, column).all(|(row, column)| board[row][column] != b'R')
}
