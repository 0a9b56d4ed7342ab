//! Natural sort order: `2` before `10`.
//!
//! Of two numbers with no leading zeros, the shorter is the smaller. So in a name's key, each number
//! loses its leading zeros and gets its length in front: `a9` has (1) 9, and `a010` has (2) 1 0.

/// A key that sorts runs of digits by value, however long they are.
pub fn key(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    let mut rest = name.as_bytes();
    while let Some(&first) = rest.first() {
        if !first.is_ascii_digit() {
            key.push(first);
            rest = &rest[1..];
            continue;
        }
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let zeros = rest.iter().take_while(|&&byte| byte == b'0').count();
        let number = &rest[zeros..digits];

        // Against a letter or a punctuation mark, a number sorts as any digit does.
        key.push(b'0');
        // No file's name is longer than 255 bytes.
        key.push(number.len() as u8);
        key.extend_from_slice(number);
        rest = &rest[digits..];
    }
    key
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_sort_by_value_wherever_they_stand() {
        let order = ["0", "2", "03", "10", "a", "a/9/b", "a/10/a", "a1-2", "a1-11", "a02", "b"];
        for pair in order.windows(2) {
            assert!(super::key(pair[0]) < super::key(pair[1]), "{pair:?}");
        }
    }
}
