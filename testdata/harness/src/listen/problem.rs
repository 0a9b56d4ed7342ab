//! A problem as the extension describes it, and as the shell wants it.

use crate::json::Json;
use crate::name::name_and_origin;
use std::path::Path;
use std::{fs, io};

pub struct Problem {
    pub origin: String,
    pub batch: String,
    pub batch_size: usize,
    name: String,
    title: String,
    /// Lines for settings.txt.
    settings: Vec<String>,
    /// Each file's name and text.
    samples: Vec<(String, String)>,
    /// What the user should know.
    summary: Vec<String>,
}

impl Problem {
    pub fn read(json: &Json) -> Result<Problem, String> {
        let text = |name| json.field(name).text().unwrap_or("");
        let title = json.field("name").text().ok_or("it has no name, so it is not a problem")?;
        let (name, origin) = name_and_origin(text("url"), text("group"), title);
        let batch = json.field("batch");
        let mut problem = Problem {
            origin,
            batch: batch.field("id").text().unwrap_or("").into(),
            batch_size: whole(batch.field("size")).unwrap_or(1) as usize,
            name,
            title: title.into(),
            settings: Vec::new(),
            samples: Vec::new(),
            summary: Vec::new(),
        };
        let is_interactive = *json.field("interactive") == Json::Bool(true);
        problem.take_samples(json.field("tests"), is_interactive)?;
        for (field, setting, unit) in
            [("timeLimit", "time-limit", "ms"), ("memoryLimit", "memory-limit", "MB")]
        {
            let limit = whole(json.field(field));
            problem.settings.extend(limit.map(|limit| format!("{setting} = {limit}")));
            problem
                .summary
                .push(limit.map_or(format!("no {setting}"), |it| format!("{it} {unit}")));
        }
        if is_interactive {
            problem.settings.push("interactor = interact".into());
        } else if json.field("input").field("type").text() == Some("regex") {
            // Meta Hacker Cup names files only so that a tool can find the download.
            problem.summary.push("stdin and stdout".into());
        } else {
            ["input", "output"].iter().for_each(|side| problem.take_file(side, json.field(side)));
        }
        Ok(problem)
    }

    fn take_samples(&mut self, tests: &Json, is_interactive: bool) -> Result<(), String> {
        let tests = match tests {
            Json::List(tests) => tests,
            _ => return Err("it has no list of tests".into()),
        };
        for (index, test) in tests.iter().enumerate() {
            let both = test.field("input").text().zip(test.field("output").text());
            let (input, output) = both.ok_or("a test lacks its input or its output")?;
            let (number, input, output) = (index + 1, as_lines(input), as_lines(output));
            if is_interactive {
                let dialogue = format!("From the judge:\n{input}\nFrom the solution:\n{output}");
                self.samples.push((format!("dialogue-{number}.txt"), dialogue));
            } else {
                self.samples.push((format!("sample-{number}.in"), input));
                self.samples.push((format!("sample-{number}.out"), output));
            }
        }
        self.summary.push(match tests.len() {
            _ if is_interactive => "interactive (it needs an interactor)".into(),
            0 => "no sample (--add stores one)".into(),
            1 => "1 sample".into(),
            count => format!("{count} samples"),
        });
        Ok(())
    }

    fn take_file(&mut self, side: &str, description: &Json) {
        let name = description.field("fileName").text().unwrap_or("");
        // It must come back from settings.txt as it went in, and name a file in one folder.
        let is_plain = !["", ".", ".."].contains(&name)
            && name.len() <= 255
            && name.trim() == name
            && !name.contains(|letter: char| letter.is_control() || "/\\#".contains(letter));
        match description.field("type").text() {
            None | Some("stdin" | "stdout") => {}
            Some("file") if is_plain => {
                self.settings.push(format!("{side}-file = {name}"));
                self.summary.push(format!("{side} in the file {name}"));
            }
            _ => self.summary.push(format!(
                "{side} in a file with no plain name, so std{} here",
                &side[..side.len() - 3]
            )),
        }
    }

    pub fn unpack(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder.join("files"))?;
        fs::write(folder.join("name"), &self.name)?;
        fs::write(folder.join("summary"), self.summary.join(", "))?;
        fs::write(folder.join("settings"), as_lines(&self.settings.join("\n")))?;
        fs::write(folder.join("files/origin.txt"), format!("{}\n{}\n", self.origin, self.title))?;
        self.samples
            .iter()
            .try_for_each(|(name, text)| fs::write(folder.join("files").join(name), text))
    }
}

/// Rounded up, if it is valid as a setting.
fn whole(number: &Json) -> Option<u32> {
    match *number {
        Json::Number(number) if number > 0.0 && number <= 999_999_999.0 => {
            Some(number.ceil() as u32)
        }
        _ => None,
    }
}

fn as_lines(text: &str) -> String {
    let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    text.replace("\r\n", "\n") + ending
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(fields: &str) -> Result<Problem, String> {
        Problem::read(&crate::json::parse(format!("{{\"name\":\"A\",{fields}}}").as_bytes())?)
    }

    #[test]
    fn limits_are_rounded_up_or_left_to_the_template() {
        let problem = read(r#""tests":[],"timeLimit":1500.5,"memoryLimit":0"#).unwrap();
        assert_eq!(problem.settings, ["time-limit = 1501"]);
        assert_eq!(problem.summary, ["no sample (--add stores one)", "1501 ms", "no memory-limit"]);
        assert!(read(r#""tests":[],"timeLimit":1e9,"memoryLimit":"1""#)
            .unwrap()
            .settings
            .is_empty());
    }

    #[test]
    fn a_files_name_gets_into_the_settings_only_if_it_stays_text() {
        let with = |name: &str| {
            read(&format!(r#""tests":[],"output":{{"type":"file","fileName":"{name}"}}"#))
        };
        assert_eq!(with("a $(b).out").unwrap().settings, ["output-file = a $(b).out"]);
        for name in ["", "..", "../a", "a#b", " a", "a\\ntime-limit = 1", &"a".repeat(256)] {
            let problem = with(name).unwrap();
            assert!(problem.settings.is_empty() && problem.summary[3].ends_with("so stdout here"));
        }
    }

    #[test]
    fn an_input_that_is_named_by_a_pattern_means_the_standard_streams() {
        let files =
            r#""input":{"type":"regex","pattern":"a.*"},"output":{"type":"file","fileName":"a"}"#;
        assert!(read(&format!(r#""tests":[],{files}"#)).unwrap().settings.is_empty());
    }

    #[test]
    fn samples_end_in_a_newline_and_a_dialogue_is_no_case() {
        let tests = r#""tests":[{"input":"1\r\n2","output":""}]"#;
        let samples = [("sample-1.in".into(), "1\n2\n".into()), ("sample-1.out".into(), "".into())];
        assert_eq!(read(tests).unwrap().samples, samples);
        let problem = read(&format!("{tests},\"interactive\":true")).unwrap();
        assert_eq!((problem.samples.len(), &*problem.samples[0].0), (1, "dialogue-1.txt"));
        assert!(read(r#""tests":[{"input":"1"}]"#).is_err() && read(r#""tests":1"#).is_err());
    }
}
