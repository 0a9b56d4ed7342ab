fn main() {
    let read = |index| std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap();
    std::process::exit((read(1).lines().next() != read(2).lines().next()).into());
}
