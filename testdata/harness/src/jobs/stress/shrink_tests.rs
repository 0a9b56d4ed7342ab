use super::*;
use crate::random;

/// An input is a list of lists.
type Input = Vec<Vec<i64>>;
type Generator = fn(i64, &mut dyn FnMut(i64, i64) -> i64) -> Input;

struct Model {
    generator: Generator,
    is_failing: fn(&Input) -> bool,
    input: Input,
    smallest: Input,
    attempts: usize,
}

impl Model {
    fn make(&mut self, size: u64, draw: &mut dyn FnMut(u64) -> u64) -> Choices {
        let mut made = Choices { size, ..Choices::default() };
        self.input = (self.generator)(size as i64, &mut |low, high| {
            let bound = (high - low) as u64;
            made.bounds.push(bound);
            made.draws.push(draw(bound).min(bound));
            low + made.draws[made.draws.len() - 1] as i64
        });
        Choices { bytes: format!("{:?}", self.input).len() as u64, ..made }
    }
}

impl Replayer for Model {
    fn generate(&mut self, size: u64, draws: &[u64]) -> Result<Option<Choices>> {
        self.attempts += 1;
        let mut rest = draws.iter().copied();
        let made = self.make(size, &mut |_| rest.next().unwrap_or(0));
        Ok(Some(made).filter(|made| made.draws.len() <= draws.len()))
    }

    fn fails(&mut self, _: &Choices) -> Result<bool> {
        let is_failing = (self.is_failing)(&self.input);
        if is_failing {
            self.smallest = self.input.clone();
        }
        Ok(is_failing)
    }

    /// About as many as a generator in Rust gets through in the time that a run gives it.
    fn has_time(&self) -> bool {
        self.attempts < 2000
    }
}

/// What the first failures of twenty seeds shrink to.
fn shrunk(size: u64, generator: Generator, is_failing: fn(&Input) -> bool) -> Vec<Input> {
    let from_seed = |seed| {
        let mut random = random::Random::new(seed);
        let mut model =
            Model { generator, is_failing, input: vec![], smallest: vec![], attempts: 0 };
        loop {
            let start = model.make(size, &mut |bound| random.below(bound as usize + 1) as u64);
            if model.fails(&start).unwrap() {
                shrink(&mut model, start).unwrap();
                return model.smallest;
            }
        }
    };
    (0..20).map(from_seed).collect()
}

fn has_three_equal(input: &Input) -> bool {
    input
        .iter()
        .any(|list| list.iter().any(|one| list.iter().filter(|&other| other == one).count() >= 3))
}

const TEMPLATE: Generator =
    |size, draw| vec![(0..size).map(|_| draw(-10 * size, 10 * size)).collect()];

#[test]
fn three_equal_numbers_are_all_that_is_left() {
    assert_eq!(shrunk(40, TEMPLATE, has_three_equal), vec![[[0, 0, 0]]; 20]);
}

#[test]
fn a_number_keeps_its_value_while_its_range_narrows() {
    assert_eq!(shrunk(30, TEMPLATE, |input| input[0].contains(&7)), vec![[[7]]; 20]);
}

#[test]
fn innocent_tests_shrink_to_nothing_much() {
    let thirty: Generator =
        |size, draw| (0..30).map(|_| (0..draw(1, size)).map(|_| draw(1, 100)).collect()).collect();
    for input in shrunk(80, thirty, has_three_equal) {
        assert_eq!(input.concat(), [1; 32]);
    }
    // Here a length and an item have one range, so only their places tell them apart.
    let alike: Generator =
        |size, draw| (0..30).map(|_| (0..draw(1, size)).map(|_| draw(1, size)).collect()).collect();
    for input in shrunk(8, alike, has_three_equal) {
        assert_eq!(input.concat(), [1; 32]);
    }
    let counted: Generator = |size, draw| {
        (0..draw(1, 30)).map(|_| (0..draw(1, size)).map(|_| draw(1, 100)).collect()).collect()
    };
    assert_eq!(shrunk(20, counted, has_three_equal), vec![[[1, 1, 1]]; 20]);
}

#[test]
fn items_of_two_draws_are_deleted_together() {
    let pairs: Generator = |size, draw| (0..size).map(|_| vec![draw(1, 9), draw(11, 19)]).collect();
    let shrunk =
        shrunk(25, pairs, |input| input.contains(&vec![3, 14]) && input.contains(&vec![8, 12]));
    assert!(shrunk.iter().all(|input| input.len() == 2), "{shrunk:?}");
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let grid: Generator =
        |size, draw| (0..size).map(|_| (0..size).map(|_| draw(0, 9)).collect()).collect();
    let has_tower = |grid: &Input| {
        grid.windows(3).any(|rows| (0..grid.len()).any(|at| rows.iter().all(|row| row[at] == 9)))
    };
    for grid in shrunk(12, grid, has_tower) {
        assert_eq!((grid.len(), grid.concat().iter().sum::<i64>()), (3, 27));
    }
}

#[test]
fn a_draw_falls_to_the_least_that_fails() {
    let one: Generator = |_, draw| vec![vec![draw(0, 1_000_000_000)]];
    assert_eq!(shrunk(1, one, |input| input[0][0] > 46_340), vec![[[46_341]]; 20]);
}
