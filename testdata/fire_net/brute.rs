//! A reference that uses no segments or matchings: it tries every placement.

mod boards;

fn main() -> std::io::Result<()> {
    boards::answer_each(|board| most_rooks(board, 0))
}

/// The most rooks that can be added from the cell with this index on.
pub fn most_rooks(board: &mut [Vec<u8>], first: usize) -> usize {
    let (width, mut most) = (board[0].len(), 0);
    for cell in first..board.len() * width {
        let (row, column) = (cell / width, cell % width);
        if boards::is_safe(board, row, column) {
            board[row][column] = b'R';
            most = most.max(1 + most_rooks(board, cell + 1));
            board[row][column] = b'.';
        }
    }
    most
}
