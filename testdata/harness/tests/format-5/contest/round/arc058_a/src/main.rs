fn main() {
    let line = std::io::stdin().lines().nth(1).unwrap().unwrap();
    println!("{}", line.split(' ').map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}
