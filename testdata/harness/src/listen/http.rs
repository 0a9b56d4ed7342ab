//! As much of HTTP as one POST from a browser extension needs.
//!
//! ```text
//! POST / HTTP/1.1                the head: a request line, and then fields
//! Origin: moz-extension://1234
//! Content-Length: 12
//!                                an empty line ends the head
//! {"name":"A"}                   the body
//! ```

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};

/// These keep a request from using up the memory. A problem's samples are far smaller.
const LARGEST_HEAD: u64 = 64 << 10;
const LARGEST_BODY: u64 = 64 << 20;

/// How much of a refused request is read and dropped. It may have been refused for its size.
const MOST_DRAINED: u64 = 4 * LARGEST_BODY;

/// `None` for a connection that closes without a word, as a browser's spare connections do.
pub fn read_body(request: impl Read, mut reply: impl Write) -> Result<Option<Vec<u8>>, String> {
    let mut request = BufReader::new(request);
    if request.fill_buf().unwrap_or_default().is_empty() {
        return Ok(None);
    }

    let head = Head::read(&mut request).ok_or("it is not HTTP, or it is cut short")?;
    // Any page can post to localhost, but the browser then says where the request is from.
    if !head.values("origin").into_iter().all(is_extension) {
        return Err("it comes from a web page, not from the extension".into());
    }
    if !head.request_line.starts_with("post ") {
        return Err("it is not a POST".into());
    }
    let length = head.body_length()?;

    // A client that sends `Expect` waits for permission to send the body.
    if !head.values("expect").is_empty() {
        let _ = reply.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
    }
    let mut body = Vec::new();
    match request.take(length).read_to_end(&mut body) {
        Ok(count) if count as u64 == length => Ok(Some(body)),
        _ => Err("it is cut short".into()),
    }
}

/// Whether the origin has a scheme such as `chrome-extension` or `moz-extension`.
fn is_extension(origin: &str) -> bool {
    origin.split_once("://").map_or(false, |(scheme, _)| scheme.ends_with("-extension"))
}

/// All of its text is in lower case.
struct Head {
    request_line: String,
    fields: Vec<String>,
}

impl Head {
    fn read(request: &mut impl BufRead) -> Option<Head> {
        let mut request = request.take(LARGEST_HEAD);
        let request_line = read_line(&mut request)?;
        if request_line.is_empty() {
            return None;
        }
        let mut fields = Vec::new();
        loop {
            let line = read_line(&mut request)?;
            if line.is_empty() {
                return Some(Head { request_line, fields });
            }
            fields.push(line);
        }
    }

    /// The value of each field that has this name.
    fn values(&self, wanted: &str) -> Vec<&str> {
        let mut values = Vec::new();
        for field in &self.fields {
            if let Some((name, value)) = field.split_once(':') {
                if name.trim() == wanted {
                    values.push(value.trim());
                }
            }
        }
        values
    }

    fn body_length(&self) -> Result<u64, String> {
        let stated = self.values("content-length").first().copied().unwrap_or("");
        // The wide type lets a huge length be refused as too large, and not as missing.
        match stated.parse::<u128>() {
            Ok(length) if length <= LARGEST_BODY.into() => Ok(length as u64),
            Ok(_) => Err(format!("it is over {} MB", LARGEST_BODY >> 20)),
            Err(_) => Err("it has no Content-Length".into()),
        }
    }
}

/// The next line, trimmed and in lower case, or `None` if it has no end.
fn read_line(request: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    request.read_until(b'\n', &mut line).ok()?;
    if !line.ends_with(b"\n") {
        return None;
    }
    Some(String::from_utf8_lossy(&line).trim().to_ascii_lowercase())
}

pub fn respond(mut stream: &TcpStream, status: &str) {
    let response = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    let _ = stream.write_all(response.as_bytes());
    let _ = stream.shutdown(Shutdown::Write);
}

/// Closing with a request half read would reset the connection, and lose the response.
pub fn drain(stream: &TcpStream) {
    let _ = io::copy(&mut stream.take(MOST_DRAINED), &mut io::sink());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn post(fields: &str) -> Result<Option<Vec<u8>>, String> {
        read_body(format!("POST / HTTP/1.1\r\n{fields}\r\n\r\n{{}}..").as_bytes(), io::sink())
    }

    #[test]
    fn an_extension_or_a_program_is_heard_and_a_page_is_not() {
        for origin in ["", "\r\nOrigin: chrome-extension://a", "\r\norigin:moz-extension://b"] {
            assert_eq!(post(&format!("Content-Length: 2{origin}")), Ok(Some("{}".into())));
        }
        for origin in
            ["https://a.example", "HTTP://localhost", "null", "https://a-extension://b", ""]
        {
            let refusal = post(&format!("Content-Length: 2\r\nORIGIN: {origin}")).unwrap_err();
            assert!(refusal.contains("web page"), "{origin}");
        }
    }

    #[test]
    fn a_broken_request_has_its_cause() {
        assert_eq!(post("Content-Length: 67108865"), Err("it is over 64 MB".into()));
        assert_eq!(post("Content-Length: 99999999999999999999"), Err("it is over 64 MB".into()));
        assert_eq!(post("Content-Length: 67108864"), Err("it is cut short".into()));
        assert_eq!(post("Content-Length: -1"), Err("it has no Content-Length".into()));
        assert!(post(&"x".repeat(70_000)).unwrap_err().contains("not HTTP"));
        assert!(post(&format!("{}\r\nContent-Length: 2", "x".repeat(60_000))).is_ok());
        let get = "GET / HTTP/1.1\n\n".as_bytes();
        assert_eq!(read_body(get, io::sink()), Err("it is not a POST".into()));
        assert_eq!(read_body(io::empty(), io::sink()), Ok(None));
    }

    #[test]
    fn a_head_needs_a_request_line_and_an_end() {
        for request in ["\r\nPOST / HTTP/1.1\r\n\r\n", "POST / HTTP/1.1\r\nContent-Length: 0\r\n"] {
            let refusal = read_body(request.as_bytes(), io::sink()).unwrap_err();
            assert!(refusal.contains("not HTTP"), "{request:?}");
        }
    }

    #[test]
    fn only_a_client_that_asks_is_told_to_continue() {
        for (field, wanted) in
            [("", ""), ("Expect: 100-continue\r\n", "HTTP/1.1 100 Continue\r\n\r\n")]
        {
            let request = format!("POST / HTTP/1.1\r\n{field}Content-Length: 2\r\n\r\n{{}}");
            let mut reply = Vec::new();
            read_body(request.as_bytes(), &mut reply).unwrap();
            assert_eq!(reply, wanted.as_bytes());
        }
    }
}
