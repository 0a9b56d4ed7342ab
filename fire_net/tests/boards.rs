//! Both programs on boards, against a brute force and against certificates.

#[allow(dead_code)]
#[path = "../../testdata/fire_net/brute.rs"]
mod brute;
#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;
#[allow(dead_code)]
#[path = "../../testdata/harness/support/mod.rs"]
mod support;

// The solution's modules import each other from the crate root.
use solution::{board, console, graph, greedy::Greedy, matching_core, search::Search};
use std::collections::{HashMap, HashSet};
use std::process::Command;
use support::{answer, Random};

const MAIN: &str = env!("CARGO_BIN_EXE_fire_net");
const KUHN: &str = env!("CARGO_BIN_EXE_fire_net_kuhn");

type Board = Vec<Vec<u8>>;

fn board(height: usize, width: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Board {
    let mut cell = |row, column| if is_wall(row, column) { b'X' } else { b'.' };
    (0..height).map(|row| (0..width).map(|column| cell(row, column)).collect()).collect()
}

fn input(boards: &[Board]) -> String {
    let text = |board: &Board| {
        let (height, width) = (board.len(), board[0].len());
        let size = if height == width { height.to_string() } else { format!("{height} {width}") };
        format!("{size}\n{}\n", String::from_utf8(board.join(&b'\n')).unwrap())
    };
    boards.iter().map(text).collect()
}

fn counts(program: &str, boards: &[Board]) -> Vec<usize> {
    answer(program, input(boards)).lines().map(|line| line.parse().unwrap()).collect()
}

/// The counts under `--show`, each proved optimal from the printed board.
fn proved_counts(boards: &[Board]) -> Vec<usize> {
    let printed = support::output_of(Command::new(MAIN).arg("--show"), input(boards));
    let mut lines = printed.lines();
    let prove = |board: &Board| {
        let count = lines.next().unwrap().parse().unwrap();
        let picture: Vec<&str> = lines.by_ref().take(board.len()).collect();
        assert_eq!(picture.join("\n").replace('R', ".").into_bytes(), board.join(&b'\n'));
        assert_eq!(prove_best(&picture), count);
        count
    };
    let counts = boards.iter().map(prove).collect();
    assert_eq!(lines.next(), None);
    counts
}

/// Checks that no two rooks share a segment, and that as many segments cover every open cell, so
/// that no more could stand. A segment is named by its first cell.
fn prove_best(picture: &[&str]) -> usize {
    let (mut crossed, mut owner, mut with_rook) = (HashMap::new(), HashMap::new(), HashSet::new());
    let mut tops = vec![0; picture[0].len()];
    for (row, cells) in picture.iter().enumerate() {
        let mut first = 0;
        for (column, cell) in cells.bytes().enumerate() {
            let (across, down) = ((row, first), (tops[column], column));
            if cell == b'X' {
                (first, tops[column]) = (column + 1, row + 1);
                continue;
            }
            crossed.entry(across).or_insert_with(Vec::new).push(down);
            assert!(
                cell != b'R' || (with_rook.insert(across) && owner.insert(down, across).is_none())
            );
        }
    }
    let mut pending: Vec<_> = crossed.keys().filter(|across| !with_rook.contains(across)).collect();
    let (mut rows_in_cover, mut columns_in_cover) = (crossed.len(), HashSet::new());
    while let Some(across) = pending.pop() {
        rows_in_cover -= 1;
        pending.extend(
            crossed[across]
                .iter()
                .filter(|&down| columns_in_cover.insert(down))
                .flat_map(|down| owner.get(down)),
        );
    }
    assert_eq!(rows_in_cover + columns_in_cover.len(), owner.len(), "{picture:#?}");
    owner.len()
}

#[test]
fn all_66_066_boards_up_to_4x4() {
    let of_size = |size: usize| {
        (0..1 << (size * size)).map(move |walls| {
            board(size, size, |row, column| walls >> (row * size + column) & 1 == 1)
        })
    };
    let mut boards: Vec<Board> = (1..=4).flat_map(of_size).collect();
    assert_eq!(boards.len(), 66_066);
    let expected: Vec<usize> = boards.iter_mut().map(|board| brute::most_rooks(board, 0)).collect();
    assert!(counts(MAIN, &boards) == expected);
    assert!(proved_counts(&boards) == expected);
    assert!(counts(KUHN, &boards) == expected);
}

#[test]
fn boards_that_defeat_the_greedies() {
    assert_eq!(answer(MAIN, "2 .. .X 4 .X.. X..X ..X. .X.."), "2\n7\n");
}

/// Sizes near a multiple of 64 test the edges of chunks, and the choice to transpose a board.
fn boards_of_every_shape() -> Vec<Board> {
    let mut random = Random::new(1);
    let mut boards = Vec::new();
    for width in (1..=9).chain([16, 17, 32, 33, 63, 64, 65, 127, 128, 129, 200]) {
        for height in [1, 2, 3, 5, 8, 33, 40, 64, 65, 129] {
            for percent in [0, 1, 10, 30, 60, 100] {
                boards.push(board(height, width, |_, _| random.below(100) < percent));
            }
        }
    }
    boards
}

#[test]
fn random_boards_of_every_shape() {
    let boards = boards_of_every_shape();
    let proved = proved_counts(&boards);
    assert_eq!(counts(MAIN, &boards), proved);
    assert_eq!(counts(KUHN, &boards), proved);
}

fn stored(rows: &Board) -> board::Board {
    let mut stored = board::Board::default();
    stored.reset(rows.len(), rows[0].len());
    rows.iter().enumerate().for_each(|(row, cells)| stored.write(row, 0, cells));
    stored
}

fn assert_the_graph_solves(rows: &Board, mut board: board::Board) {
    let count = graph::most_rooks(&mut board, true);
    let picture = String::from_utf8(board.picture()).unwrap();
    assert_eq!(picture.trim_end().replace('R', ".").into_bytes(), rows.join(&b'\n'));
    assert_eq!(prove_best(&picture.lines().collect::<Vec<_>>()), count);
}

/// The program would build the graph for few of these boards. With a greedy start, matching the
/// leaves displaces some rooks.
#[test]
fn the_graph_solves_every_shape_with_and_without_a_start() {
    for (index, rows) in boards_of_every_shape().iter().step_by(5).enumerate() {
        let mut board = stored(rows);
        if index % 5 < 2 {
            Greedy::default().place_rooks(&mut board);
        }
        assert_the_graph_solves(rows, board);
    }
}

/// From 255 cells up, a segment's length is stored separately.
#[test]
fn the_graph_takes_long_segments() {
    for length in [254, 255, 256, 257, 600] {
        for rows in [board(3, length, |_, _| false), board(length, 64, |_, _| false)] {
            assert_the_graph_solves(&rows, stored(&rows));
        }
    }
}

fn needs_the_graph(rows: &Board) -> bool {
    let mut board = stored(rows);
    let unmatched = Greedy::default().place_rooks(&mut board).to_vec();
    !Search::default().finish(&mut board, &unmatched)
}

#[test]
fn thin_and_crowded_boards_need_no_graph() {
    let mut random = Random::new(3);
    for (height, width, percent) in
        [(20_000, 3, 10), (8, 20_000, 10), (300, 300, 40), (700, 700, 15)]
    {
        assert!(!needs_the_graph(&board(height, width, |_, _| random.below(100) < percent)));
    }
}

/// The many cheap searches of the top rows must not pay for the few long ones below them.
#[test]
fn the_searches_give_up_when_they_turn_slow() {
    let mut random = Random::new(4);
    let rows = board(3000, 200, |row, _| random.below(100) < if row < 2800 { 40 } else { 3 });
    assert!(needs_the_graph(&rows));
}

/// Their augmenting paths are too long for the searches on the board.
#[test]
fn lattices_with_defects() {
    let mut random = Random::new(2);
    let lattice = |(size, period, slope): (usize, usize, usize)| {
        board(size, size, |row, column| {
            ((row + slope * column) % period == 0) != (random.below(300) == 0)
        })
    };
    let boards =
        [(100, 5, 2), (100, 7, 1), (100, 8, 3), (300, 3, 1), (300, 5, 2), (300, 8, 3)].map(lattice);
    assert!(boards[4..].iter().all(needs_the_graph));
    let proved = proved_counts(&boards);
    assert_eq!(counts(MAIN, &boards), proved);
    assert_eq!(counts(KUHN, &boards), proved);
}
