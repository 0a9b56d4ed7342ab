//! The reference for --stress. Make it plainly right, however slow, and by another method than the
//! solution's.

use std::io::Read;

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input is text");
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i128>().expect("a number"));

    let count = numbers.next().expect("n");
    let mut sum = 0;
    for _ in 0..count {
        sum += numbers.next().expect("n numbers");
    }
    println!("{sum}");
}
