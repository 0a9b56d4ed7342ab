//! `generate SEED SIZE` prints one input. Take every choice from `random`, and --stress will try
//! the hard cases and shrink a failing one.

#[path = "../../snippets/random.rs"]
pub mod random;

fn main() {
    let argument = |index| std::env::args().nth(index).expect("SEED SIZE");
    let mut random = random::Random::new(argument(1).parse().unwrap());
    let size: usize = argument(2).parse().unwrap();

    // Also: value(low, high), distinct(len, low, high), pick(&items), permutation(len),
    // string(len, "abc"), intervals(count, len), tree(nodes), graph(nodes, edges),
    // connected_graph(nodes, edges) and split(total, parts).
    let numbers = random.array(size, -1_000_000_000, 1_000_000_000);
    println!("{size}");
    println!("{}", random::join(numbers));
}
