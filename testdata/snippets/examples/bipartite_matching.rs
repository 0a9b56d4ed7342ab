//! Library Checker's bipartitematching, tuned for speed. It reads `L R M` and then M edges, and
//! prints the size of a maximum matching and its pairs. On an easy graph most of the time goes to
//! input and output, so it parses and prints the numbers by hand. To submit it, replace the first
//! `use` line with the output of `./run_tests.sh --snippet matching`.

use snippets::matching;
use std::io::{self, BufRead, BufWriter, Read, Write};

/// The size of a pipe's buffer on Linux.
const BUFFER_BYTES: usize = 1 << 16;

fn main() -> io::Result<()> {
    let mut input = Numbers { text: Vec::new(), at: 0 };
    let (left, right, count) = (input.read(), input.read(), input.read());
    let edges = (0..count).map(|_| (input.read(), input.read()));

    let found = matching::from_edges(left, right, edges);

    let mut output = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    writeln!(output, "{}", found.size())?;
    for (from, to) in found.pairs() {
        let mut line = *b"                 \n";
        let space = put_digits(to, &mut line[..17]) - 1;
        let start = put_digits(from, &mut line[..space]);
        output.write_all(&line[start..])?;
    }
    output.flush()
}

/// Writes the digits at the end of `text`, faster than `write!`, and returns where they start.
fn put_digits(mut number: usize, text: &mut [u8]) -> usize {
    let mut start = text.len();
    while start == text.len() || number > 0 {
        start -= 1;
        (text[start], number) = (b'0' + (number % 10) as u8, number / 10);
    }
    start
}

/// Reads numbers of up to eight digits. It loads each as one `u64`, and parses the digits together.
struct Numbers {
    text: Vec<u8>,
    at: usize,
}

impl Numbers {
    #[inline(always)]
    fn read(&mut self) -> usize {
        loop {
            if self.at + 8 > self.text.len() {
                self.refill();
            }
            let mut bytes = [0; 8];
            bytes.copy_from_slice(&self.text[self.at..self.at + 8]);
            let word = u64::from_le_bytes(bytes) ^ 0x3030_3030_3030_3030;
            let digits = (word & 0xf0f0_f0f0_f0f0_f0f0).trailing_zeros() / 8;
            self.at += digits as usize + 1;
            if digits > 0 {
                // Combine neighbouring digits into groups of two, then four, then eight.
                let ones = word << (64 - 8 * digits);
                let twos = (10 * ones + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
                let fours = (100 * twos + (twos >> 16)) & 0x0000_ffff_0000_ffff;
                return (10_000 * (fours & 0xffff) + (fours >> 32)) as usize;
            }
        }
    }

    /// Reads whole lines, and pads them with spaces so that eight bytes can be loaded anywhere.
    #[cold]
    fn refill(&mut self) {
        self.text.clear();
        self.at = 0;
        io::stdin().take(BUFFER_BYTES as u64).read_to_end(&mut self.text).unwrap();
        io::stdin().lock().read_until(b'\n', &mut self.text).unwrap();
        assert!(!self.text.is_empty(), "the input ends early");
        self.text.extend_from_slice(&[b' '; 7]);
    }
}
