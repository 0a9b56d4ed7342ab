//! Wrong: it puts a rook on each cell, in reading order, that no rook sees yet.

#[path = "../boards.rs"]
mod boards;

fn main() -> std::io::Result<()> {
    boards::answer_each(|board| {
        let mut rooks = 0;
        for row in 0..board.len() {
            for column in 0..board[row].len() {
                if boards::is_safe(board, row, column) {
                    board[row][column] = b'R';
                    rooks += 1;
                }
            }
        }
        rooks
    })
}
