//! A reference that uses no formula. It counts the balls by simulating the well-known greedy, then
//! arranges them as the official tests do, by a rule that looks at one ball at a time.

use std::io::{self, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut output = BufWriter::new(io::stdout().lock());
    for word in input.split_whitespace() {
        answer(word.parse().expect("n"), &mut output)?;
    }
    output.flush()
}

pub fn answer(pillars: usize, output: &mut impl Write) -> io::Result<()> {
    let balls = most_balls(pillars);
    // From the largest ball down, put each on the largest smaller ball that is still free.
    let (mut above, mut bottoms) = (vec![0; balls + 1], Vec::new());
    for ball in (1..=balls).rev() {
        match possible_below(ball).find(|&lower| above[lower] == 0) {
            Some(lower) => above[lower] = ball,
            None => bottoms.push(ball),
        }
    }
    writeln!(output, "{balls}")?;
    for mut ball in bottoms.into_iter().rev() {
        while above[ball] != 0 {
            write!(output, "{ball} ")?;
            ball = above[ball];
        }
        writeln!(output, "{ball}")?;
    }
    Ok(())
}

/// Puts each ball on any pillar that accepts it, or else on an empty pillar.
fn most_balls(mut empty_pillars: usize) -> usize {
    let mut is_top = vec![false];
    loop {
        let ball = is_top.len();
        match possible_below(ball).find(|&lower| is_top[lower]) {
            Some(lower) => is_top[lower] = false,
            None if empty_pillars == 0 => return ball - 1,
            None => empty_pillars -= 1,
        }
        is_top.push(true);
    }
}

/// The smaller balls that make a square with `ball`, largest first.
fn possible_below(ball: usize) -> impl Iterator<Item = usize> {
    let largest_root = ((2 * ball - 1) as f64).sqrt() as usize;
    let squares = (1..=largest_root).rev().map(|root| root * root);
    squares.take_while(move |&square| square > ball).map(move |square| square - ball)
}
