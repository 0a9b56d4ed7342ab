//! What to call a problem.
//!
//! The name is the judge's own ID if the site is a known one, or else the title. If the title has too
//! few ASCII letters, the name is made of the judge's name and the numbers in the address.
//!
//! ```text
//! codeforces.com/contest/954/problem/G    G. Castle Defense    954G
//! oj.example/p/17                         Two Sum              two_sum
//! oj.example/contest/52/problem/1         1.                   oj_52_1
//! ```

/// The shell adds a number to a name that is taken, and a name has at most 64 letters.
const LONGEST: usize = 48;

/// A shorter name, such as `a` or `1`, would not tell problems apart.
const SHORTEST: usize = 3;

/// The name when nothing else gives one.
const FALLBACK: &str = "problem";

/// A site, the pattern of a problem's path there, and the judge's name. In a pattern, `*` matches any
/// part of the path, and `+` matches a part of the problem's ID. The same judge and ID always mean
/// the same problem, whichever path leads to it.
const KNOWN_SITES: [(&str, &str, &str); 16] = [
    ("atcoder.jp", "contests/*/tasks/+", "atcoder"),
    ("codeforces.com", "contest/+/problem/+", "codeforces"),
    ("codeforces.com", "problemset/problem/+/+", "codeforces"),
    ("codeforces.com", "gym/+/problem/+", "codeforces"),
    ("codeforces.com", "problemset/gymProblem/+/+", "codeforces"),
    ("codeforces.com", "group/*/contest/+/problem/+", "codeforces"),
    ("luogu.com.cn", "problem/+", "luogu"),
    ("kattis.com", "problems/+", "kattis"),
    ("kattis.com", "contests/*/problems/+", "kattis"),
    ("judge.yosupo.jp", "problem/+", "library-checker"),
    ("acmicpc.net", "problem/+", "baekjoon"),
    ("loj.ac", "p/+", "libreoj"),
    ("cses.fi", "problemset/task/+", "cses"),
    ("dmoj.ca", "problem/+", "dmoj"),
    ("codechef.com", "problems/+", "codechef"),
    ("codechef.com", "*/problems/+", "codechef"),
];

pub struct Identity {
    /// The name for the problem's folder.
    pub name: String,
    /// A line that tells this problem from every other.
    pub origin: String,
}

pub fn identify(url: &str, group: &str, title: &str) -> Identity {
    let corrected_url = with_real_index(url, title);
    if let Some((judge, id)) = judge_and_id(corrected_url.as_deref().unwrap_or(url)) {
        let origin = format!("{judge} {id}");
        let is_short_number = id.len() < SHORTEST && !has_letter(&id);
        let name = if is_short_number { to_name(&origin) } else { to_name(&id) };
        return Identity { name, origin };
    }

    let words = if has_letter(title) && to_name(title).len() >= SHORTEST {
        title.to_string()
    } else {
        let number = problem_number(url).unwrap_or_else(|| title.into());
        format!("{} {number}", judge_name(url, group))
    };
    // The address is not enough, as some sites have one address for a whole contest.
    let origin = format!("{url:?} {group:?} {title:?}");
    Identity { name: to_name(&words.to_ascii_lowercase()), origin }
}

/// To Codeforces, problem 0 is the first of the contest. For such an address, this puts in the real
/// index, with which the title starts.
fn with_real_index(url: &str, title: &str) -> Option<String> {
    if !url.contains("codeforces.com/") {
        return None;
    }
    let before_index = without_query(url).trim_end_matches('/').strip_suffix("/0")?;
    let (index, _) = title.split_once(". ")?;
    Some(format!("{before_index}/{index}"))
}

/// Drops all from the first `?` or `#`.
fn without_query(url: &str) -> &str {
    let end = url.find(['?', '#']).unwrap_or(url.len());
    &url[..end]
}

/// `None` unless the address is that of a problem on a known site.
fn judge_and_id(url: &str) -> Option<(&'static str, String)> {
    let (_scheme, address) = url.split_once("://")?;
    let (host, path) = without_query(address).split_once('/')?;
    for (site, pattern, judge) in KNOWN_SITES {
        if host == site || host.ends_with(&format!(".{site}")) {
            if let Some(id) = id_in_path(path, pattern) {
                return Some((judge, id));
            }
        }
    }
    None
}

/// The parts of the path that match a `+`, joined. `None` if the path does not fit the pattern.
fn id_in_path(path: &str, pattern: &str) -> Option<String> {
    let mut parts = path.trim_end_matches('/').split('/');
    let mut id = String::new();
    for wanted in pattern.split('/') {
        let part = parts.next()?;
        if wanted == "+" {
            id += part;
        } else if wanted != "*" && wanted != part {
            return None;
        }
    }

    let is_path_longer = parts.next().is_some();
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
    if is_path_longer || !is_plain {
        return None;
    }
    Some(id)
}

/// The judge's name from the extension's group, which is `JUDGE` or `JUDGE - CONTEST`, or else from
/// the host.
fn judge_name<'a>(url: &'a str, group: &'a str) -> &'a str {
    let from_group = group.split(" - ").next().unwrap_or("");
    if has_letter(from_group) {
        return from_group;
    }
    // The host follows the second slash, as in https://HOST/PATH.
    let host = url.split('/').nth(2).unwrap_or("");
    let from_host = host.trim_start_matches("www.").split('.').next().unwrap_or("");
    if has_letter(from_host) {
        return from_host;
    }
    FALLBACK
}

/// The last two parts of the address that look like the number of a contest or a problem.
fn problem_number(url: &str) -> Option<String> {
    // The path follows the third slash, as in https://HOST/PATH.
    let path = url.splitn(4, '/').nth(3)?;
    let parts = path.split(['/', '?', '&', '=', '#', '.']);
    let numbers: Vec<&str> = parts.filter(|part| looks_like_number(part)).collect();
    match numbers[..] {
        [] => None,
        [problem] => Some(problem.into()),
        [.., contest, problem] => Some(format!("{contest} {problem}")),
    }
}

/// An index such as `C` counts. The digits of an encoded letter, as in `%E9`, do not.
fn looks_like_number(part: &str) -> bool {
    let has_digit = part.contains(|letter: char| letter.is_ascii_digit());
    let is_index = matches!(part.as_bytes(), [b'A'..=b'Z']);
    (has_digit || is_index) && !part.contains('%')
}

fn has_letter(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_alphabetic())
}

/// The text's ASCII words, joined by underscores.
fn to_name(text: &str) -> String {
    let pieces = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
    if words.is_empty() {
        return FALLBACK.into();
    }
    let mut name = words.join("_");
    name.truncate(LONGEST);
    name.trim_end_matches('_').into()
}

#[cfg(test)]
mod tests {
    use super::identify;

    #[test]
    fn a_usual_address_gives_the_name_and_any_other_the_title() {
        for (url, title, name) in [
            ("https://atcoder.jp/contests/abc305/tasks/abc305_a?lang=en", "A", "abc305_a"),
            ("http://m1.codeforces.com/contest/954/problem/G/", "G", "954G"),
            ("https://codeforces.com/contest/1850/problem/0", "A. To My Critics", "1850A"),
            ("https://codeforces.com/gym/7/problem/0/?locale=ru", "A1. Mr. B", "7A1"),
            ("https://www.luogu.com.cn/problem/P2765#top", "", "P2765"),
            ("https://notluogu.com.cn/problem/P2765", "A. Two  Sum!", "a_two_sum"),
            ("https://codeforces.com/contest/954/problem/G/x", "G", "codeforces_954_g"),
            ("https://codeforces.com/contest/954/submit/G", "G. Go", "g_go"),
            ("https://loj.ac/p/$(x)", "../../$(xyz)\n", "xyz"),
            ("https://loj.ac/p/..", "", "libreoj"),
            ("", "\u{9b54}\u{672f}\u{7403}", "problem"),
            ("https://a.example/problem/B7/", "\u{7403}", "a_b7"),
            ("https://loj.ac/p/1", "A + B", "libreoj_1"),
            ("https://cses.fi/problemset/task/1145", "Increasing", "1145"),
            ("https://www.oj.example/contest/52/problem/1", "1. \u{7403}", "oj_52_1"),
            ("https://oj.example/problem.php?cid=1002&pid=C", "\u{7403}", "oj_1002_c"),
            ("https://oj.example/p/17/%E9%80%BC", "\u{7403}", "oj_17"),
            ("https://oj.example/p/%E9%80%BC", "7 \u{7403}", "oj_7"),
            ("", &"abc ".repeat(40), &"abc_".repeat(12)[..47]),
        ] {
            assert_eq!(identify(url, "", title).name, name);
        }
        assert_eq!(identify("https://a.example/p/9", "HDOJ - Round 2", "").name, "hdoj_9");
    }

    #[test]
    fn a_problem_has_one_origin_and_shares_it_with_no_other() {
        let origin = |url: &str, title| identify(&format!("https://{url}"), "", title).origin;
        assert_eq!(
            origin("codeforces.com/contest/954/problem/G", "G. Castle"),
            origin("codeforces.com/problemset/problem/954/G?locale=ru", "G.")
        );
        assert_ne!(origin("loj.ac/p/1000", ""), origin("acmicpc.net/problem/1000", ""));
        assert_ne!(
            origin("a.example/contest", "\u{4e00}"),
            origin("a.example/contest", "\u{4e8c}")
        );
    }
}
