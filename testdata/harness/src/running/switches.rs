//! The flags that turn a checked build's checks off, as shell/compile.sh lists them.

#[derive(Clone, Default)]
pub struct Switches {
    /// The variable that takes the flags, such as CXXFLAGS.
    pub variable: String,
    pub all_off: String,
    /// What a check says when it stops a program, and the flag that turns that check off.
    pub each: Vec<(String, String)>,
}

impl Switches {
    /// For the first check whose words are in the program's stderr.
    pub fn how_to_turn_off(&self, errors: &str) -> Option<String> {
        let (_, flag) = self.each.iter().find(|(words, _)| errors.contains(words))?;
        Some(format!("to turn it off, {}", self.how_to_add(flag)))
    }

    /// `None` for a language whose description names no such flags.
    pub fn how_to_turn_all_off(&self) -> Option<String> {
        if self.all_off.is_empty() {
            return None;
        }
        Some(format!("to turn the checks off, {}", self.how_to_add(&self.all_off)))
    }

    fn how_to_add(&self, flags: &str) -> String {
        format!("add {flags} to {}, in settings.txt or the environment", self.variable)
    }
}
