fn main() {
    let number = |index| std::env::args().nth(index).unwrap().parse::<usize>().unwrap();
    let words = std::fs::read_to_string("testdata/words.txt").unwrap();
    let words = words.lines().cycle().skip(number(1) % 3).take(number(2));
    println!("{}\n{}", number(2), words.collect::<Vec<_>>().join(" "));
}
