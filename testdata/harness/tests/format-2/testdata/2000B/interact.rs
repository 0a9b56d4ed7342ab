fn main() {
    let input = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    print!("{input}");
    let sum: i64 = input.split_whitespace().skip(1).map(|it| it.parse::<i64>().unwrap()).sum();
    let mut reply = String::new();
    std::io::stdin().read_line(&mut reply).unwrap();
    std::process::exit(i32::from(reply.trim() != sum.to_string()));
}
