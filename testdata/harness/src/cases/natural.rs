//! Natural sort order: `2` before `10`.

/// A key that sorts runs of digits by value, however long they are.
pub fn key(name: &str) -> Vec<u8> {
    let (mut key, mut rest) = (Vec::new(), name.as_bytes());
    while let Some(&first) = rest.first() {
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits == 0 {
            key.push(first);
        } else {
            let zeros = rest.iter().take_while(|&&byte| byte == b'0').count();
            // No file's name is longer than 255 bytes.
            key.extend_from_slice(&[b'0', (digits - zeros) as u8]);
            key.extend_from_slice(&rest[zeros..digits]);
        }
        rest = &rest[digits.max(1)..];
    }
    key
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_sort_by_value_wherever_they_stand() {
        let order = ["0", "2", "03", "10", "a", "a/9/b", "a/10/a", "a1-2", "a1-11", "a02", "b"];
        assert!(order.windows(2).all(|pair| super::key(pair[0]) < super::key(pair[1])));
    }
}
