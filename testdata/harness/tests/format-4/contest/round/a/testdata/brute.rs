fn main() {
    println!("{}", std::io::stdin().lines().next().unwrap().unwrap());
}
