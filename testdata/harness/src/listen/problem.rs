//! A problem as the extension describes it, and as the shell wants it.
//!
//! The extension sends JSON. The shell has no reader for that, so it gets a folder of plain files:
//!
//! ```text
//! name        the name for the problem's folder
//! summary     one line for the user, such as "2 samples, 1000 ms, 256 MB"
//! settings    lines for settings.txt
//! files/      origin.txt and the samples, for the problem's data folder
//! ```

use crate::json::Json;
use crate::name::{identify, Identity};
use std::path::Path;
use std::{fs, io};

/// A number in settings.txt has at most nine digits.
const LARGEST_SETTING: f64 = 999_999_999.0;

/// The most bytes that file systems allow in a file's name.
const LONGEST_FILE_NAME: usize = 255;

pub struct Problem {
    pub origin: String,
    pub batch: String,
    pub batch_size: usize,
    name: String,
    title: String,
    /// Lines for settings.txt.
    settings: Vec<String>,
    samples: Vec<SampleFile>,
    /// What the user should know.
    summary: Vec<String>,
}

struct SampleFile {
    name: String,
    text: String,
}

impl Problem {
    pub fn read(json: &Json) -> Result<Problem, String> {
        let title = json.field("name").text().ok_or("it has no name, so it is not a problem")?;
        let url = json.field("url").text().unwrap_or("");
        let group = json.field("group").text().unwrap_or("");
        let Identity { name, origin } = identify(url, group, title);
        let batch = json.field("batch");
        let mut problem = Problem {
            origin,
            batch: batch.field("id").text().unwrap_or("").into(),
            batch_size: whole_number(batch.field("size")).unwrap_or(1) as usize,
            name,
            title: title.into(),
            settings: Vec::new(),
            samples: Vec::new(),
            summary: Vec::new(),
        };

        let is_interactive = *json.field("interactive") == Json::Bool(true);
        problem.take_samples(json.field("tests"), is_interactive)?;
        problem.take_limit(json.field("timeLimit"), "time-limit", "ms");
        problem.take_limit(json.field("memoryLimit"), "memory-limit", "MB");

        if is_interactive {
            problem.settings.push("interactor = interact".into());
        } else if json.field("input").field("type").text() == Some("regex") {
            // Meta Hacker Cup names files only so that a tool can find the download.
            problem.summary.push("stdin and stdout".into());
        } else {
            problem.take_file(json.field("input"), "input", "stdin");
            problem.take_file(json.field("output"), "output", "stdout");
        }
        Ok(problem)
    }

    fn take_samples(&mut self, tests: &Json, is_interactive: bool) -> Result<(), String> {
        let tests = match tests {
            Json::List(tests) => tests,
            _ => return Err("it has no list of tests".into()),
        };
        for (index, test) in tests.iter().enumerate() {
            let number = index + 1;
            let incomplete = "a test lacks its input or its output";
            let input = as_lines(test.field("input").text().ok_or(incomplete)?);
            let output = as_lines(test.field("output").text().ok_or(incomplete)?);
            if is_interactive {
                let text = format!("From the judge:\n{input}\nFrom the solution:\n{output}");
                self.samples.push(SampleFile { name: format!("dialogue-{number}.txt"), text });
            } else {
                self.samples.push(SampleFile { name: format!("sample-{number}.in"), text: input });
                self.samples
                    .push(SampleFile { name: format!("sample-{number}.out"), text: output });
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

    fn take_limit(&mut self, limit: &Json, setting: &str, unit: &str) {
        match whole_number(limit) {
            Some(limit) => {
                self.settings.push(format!("{setting} = {limit}"));
                self.summary.push(format!("{limit} {unit}"));
            }
            None => self.summary.push(format!("no {setting}")),
        }
    }

    /// Some judges want a file in place of a standard stream. `side` is `input` or `output`.
    fn take_file(&mut self, description: &Json, side: &str, stream: &str) {
        let name = description.field("fileName").text().unwrap_or("");
        match description.field("type").text() {
            None | Some("stdin" | "stdout") => {}
            Some("file") if is_plain_file_name(name) => {
                self.settings.push(format!("{side}-file = {name}"));
                self.summary.push(format!("{side} in the file {name}"));
            }
            _ => {
                self.summary.push(format!("{side} in a file with no plain name, so {stream} here"))
            }
        }
    }

    pub fn unpack(&self, folder: &Path) -> io::Result<()> {
        let files = folder.join("files");
        fs::create_dir_all(&files)?;
        fs::write(folder.join("name"), &self.name)?;
        fs::write(folder.join("summary"), self.summary.join(", "))?;
        fs::write(folder.join("settings"), as_lines(&self.settings.join("\n")))?;
        fs::write(files.join("origin.txt"), format!("{}\n{}\n", self.origin, self.title))?;
        for sample in &self.samples {
            fs::write(files.join(&sample.name), &sample.text)?;
        }
        Ok(())
    }
}

/// The name must be that of a file in one folder, and come back from settings.txt as it went in.
fn is_plain_file_name(name: &str) -> bool {
    let is_one_file = !matches!(name, "" | "." | "..") && !name.contains(['/', '\\']);
    let survives_settings =
        name.trim() == name && !name.contains('#') && !name.contains(char::is_control);
    is_one_file && survives_settings && name.len() <= LONGEST_FILE_NAME
}

/// The number, rounded up, if it is valid as a setting.
fn whole_number(json: &Json) -> Option<u32> {
    match *json {
        Json::Number(number) if number > 0.0 && number <= LARGEST_SETTING => {
            Some(number.ceil() as u32)
        }
        _ => None,
    }
}

/// The text with an LF at the end of every line.
fn as_lines(text: &str) -> String {
    let mut lines = text.replace("\r\n", "\n");
    if !lines.is_empty() && !lines.ends_with('\n') {
        lines.push('\n');
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(fields: &str) -> Result<Problem, String> {
        let text = format!(r#"{{"name":"A",{fields}}}"#);
        Problem::read(&crate::json::parse(text.as_bytes())?)
    }

    #[test]
    fn limits_are_rounded_up_or_left_to_the_template() {
        let problem = read(r#""tests":[],"timeLimit":1500.5,"memoryLimit":0"#).unwrap();
        assert_eq!(problem.settings, ["time-limit = 1501"]);
        assert_eq!(problem.summary, ["no sample (--add stores one)", "1501 ms", "no memory-limit"]);

        let problem = read(r#""tests":[],"timeLimit":1e9,"memoryLimit":"1""#).unwrap();
        assert!(problem.settings.is_empty());
    }

    #[test]
    fn a_files_name_gets_into_the_settings_only_if_it_stays_text() {
        let with = |name: &str| {
            read(&format!(r#""tests":[],"output":{{"type":"file","fileName":"{name}"}}"#))
        };
        assert_eq!(with("a $(b).out").unwrap().settings, ["output-file = a $(b).out"]);
        for name in ["", "..", "../a", "a#b", " a", "a\\ntime-limit = 1", &"a".repeat(256)] {
            let problem = with(name).unwrap();
            assert!(problem.settings.is_empty());
            assert!(problem.summary[3].ends_with("so stdout here"));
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
        let samples = read(tests).unwrap().samples;
        let files: Vec<_> = samples.iter().map(|file| (&*file.name, &*file.text)).collect();
        assert_eq!(files, [("sample-1.in", "1\n2\n"), ("sample-1.out", "")]);

        let samples = read(&format!(r#"{tests},"interactive":true"#)).unwrap().samples;
        assert_eq!(samples.len(), 1);
        assert_eq!(samples[0].name, "dialogue-1.txt");

        assert!(read(r#""tests":[{"input":"1"}]"#).is_err());
        assert!(read(r#""tests":1"#).is_err());
    }
}
