//! The reference for --stress. Make it plainly right, however slow, and by another method than the
//! solution's.

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let mut words = input.split_whitespace();
    let mut number = || words.next().unwrap().parse::<i128>().unwrap();

    let count = number();
    println!("{}", (0..count).map(|_| number()).sum::<i128>());
}
