fn main() {
    let text = std::fs::read_to_string("input.txt").unwrap();
    let numbers: Vec<f64> = text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
    let mean = numbers.iter().sum::<f64>() / numbers.len() as f64;
    std::fs::write("output.txt", format!("MEAN\n{:.9}\n", mean)).unwrap();
}
