//! Wrong, though it passes the official tests: it tries the cells that see the fewest others first.

#[path = "../boards.rs"]
mod boards;

fn main() -> std::io::Result<()> {
    boards::answer_each(|board| {
        let width = board[0].len();
        let mut cells: Vec<_> =
            (0..board.len() * width).map(|cell| (cell / width, cell % width)).collect();
        cells.sort_by_cached_key(|&(row, column)| boards::in_sight(board, row, column).count());
        let mut rooks = 0;
        for (row, column) in cells {
            if boards::is_safe(board, row, column) {
                board[row][column] = b'R';
                rooks += 1;
            }
        }
        rooks
    })
}
