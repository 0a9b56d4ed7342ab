//! What to call a problem.

/// The shell adds a number to a name that is taken, and a name has at most 64 letters.
const LONGEST: usize = 48;

/// A shorter name, such as `a` or `1`, would not tell problems apart.
const SHORTEST: usize = 3;

/// A site, a path on it, and a label. `*` is any part of the path, and `+` is a part of the name.
/// A site's paths that share a label lead to the same problems.
const USUAL: [(&str, &str, &str); 16] = [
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

/// The name, and a line that tells this problem from every other.
pub fn name_and_origin(url: &str, group: &str, title: &str) -> (String, String) {
    // To Codeforces, problem 0 is the first of the contest. Its title starts with its real index.
    let index = title.split_once(". ").filter(|_| url.contains("codeforces.com/"));
    let path =
        url.split(['?', '#']).next().and_then(|it| it.trim_end_matches('/').strip_suffix("/0"));
    let real_url = path.zip(index).map(|(path, (index, _))| format!("{path}/{index}"));
    if let Some((site, id)) = from_url(real_url.as_deref().unwrap_or(url)) {
        let is_bare = id.len() < SHORTEST && !has_letter(&id);
        let origin = format!("{site} {id}");
        return (plain(if is_bare { &origin } else { &id }), origin);
    }
    let name = match has_letter(title) && plain(title).len() >= SHORTEST {
        true => title.into(),
        false => format!("{} {}", judge_name(url, group), number(url).unwrap_or(title.into())),
    };
    // Some sites have one address for a whole contest.
    (plain(&name.to_ascii_lowercase()), format!("{url:?} {group:?} {title:?}"))
}

fn has_letter(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_alphabetic())
}

/// The extension's group is `JUDGE` or `JUDGE - CONTEST`.
fn judge_name<'a>(url: &'a str, group: &'a str) -> &'a str {
    let host = url.split('/').nth(2).unwrap_or("").trim_start_matches("www.");
    let names = [group.split(" - ").next(), host.split('.').next()];
    names.into_iter().flatten().find(|name| has_letter(name)).unwrap_or("problem")
}

/// The last two parts of the address that look like the number of a contest or a problem.
fn number(url: &str) -> Option<String> {
    let parts = url.splitn(4, '/').nth(3)?.split(['/', '?', '&', '=', '#', '.']);
    let is_number = |part: &&str| {
        let has_digit = part.contains(|letter: char| letter.is_ascii_digit());
        let is_index = part.len() == 1 && part.bytes().all(|byte| byte.is_ascii_uppercase());
        (has_digit || is_index) && !part.contains('%')
    };
    let numbers: Vec<&str> = parts.filter(is_number).collect();
    (!numbers.is_empty()).then(|| numbers[numbers.len().saturating_sub(2)..].join(" "))
}

fn from_url(url: &str) -> Option<(&'static str, String)> {
    let (host, path) = url.split_once("://")?.1.split(['?', '#']).next()?.split_once('/')?;
    let parts: Vec<&str> = path.trim_end_matches('/').split('/').collect();
    USUAL.iter().find_map(|&(site, pattern, label)| {
        let pattern: Vec<&str> = pattern.split('/').collect();
        let pairs = || pattern.iter().zip(&parts);
        let id: String = pairs().filter(|pair| *pair.0 == "+").map(|pair| *pair.1).collect();
        let fits = format!(".{host}").ends_with(&format!(".{site}"))
            && pattern.len() == parts.len()
            && pairs().all(|(&wanted, &part)| wanted == part || wanted == "*" || wanted == "+")
            && !id.is_empty()
            && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
        fits.then_some((label, id))
    })
}

/// The text's ASCII words, joined.
fn plain(text: &str) -> String {
    let words =
        text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let mut name = words.collect::<Vec<_>>().join("_");
    name.truncate(LONGEST);
    if name.is_empty() { "problem" } else { name.trim_end_matches('_') }.into()
}

#[cfg(test)]
mod tests {
    use super::name_and_origin;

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
            assert_eq!(name_and_origin(url, "", title).0, name);
        }
        assert_eq!(name_and_origin("https://a.example/p/9", "HDOJ - Round 2", "").0, "hdoj_9");
    }

    #[test]
    fn a_problem_has_one_origin_and_shares_it_with_no_other() {
        let origin = |url: &str, title| name_and_origin(&format!("https://{url}"), "", title).1;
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
