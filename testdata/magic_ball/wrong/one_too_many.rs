//! Wrong: it stops at the first ball that does not fit, and counts that ball too.

use std::io::Read;

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input is text");
    for word in input.split_whitespace() {
        let mut pillars: Vec<Vec<u32>> = vec![Vec::new(); word.parse().expect("n")];
        let mut ball = 1;
        loop {
            let accepts_ball = |top: &u32| f64::from(top + ball).sqrt().fract() == 0.0;
            match pillars.iter_mut().find(|pillar| pillar.last().map_or(true, accepts_ball)) {
                Some(pillar) => pillar.push(ball),
                None => break,
            }
            ball += 1;
        }
        println!("{ball}");
        for pillar in pillars {
            println!("{}", pillar.iter().map(u32::to_string).collect::<Vec<_>>().join(" "));
        }
    }
}
