//! The order in which people count: `2` before `10`.

/// A key that sorts runs of digits by value, however long they are.
pub fn key(name: &[u8]) -> Vec<usize> {
    let (mut key, mut rest) = (Vec::new(), name);
    while let Some(&first) = rest.first() {
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits == 0 {
            key.push(usize::from(first));
        } else {
            let zeros = rest.iter().take_while(|&&byte| byte == b'0').count();
            key.extend([usize::from(b'0'), digits - zeros]);
            key.extend(rest[zeros..digits].iter().map(|&digit| usize::from(digit)));
        }
        rest = &rest[digits.max(1)..];
    }
    key
}
