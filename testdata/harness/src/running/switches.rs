//! The flags that turn a checked build's checks off, as shell/compile.sh lists them.

#[derive(Clone, Default)]
pub struct Switches {
    /// The variable that takes the flags, such as CXXFLAGS.
    pub variable: String,
    pub all_off: String,
    pub each: Vec<Switch>,
}

#[derive(Clone)]
pub struct Switch {
    pub flag: String,
    /// What its check says when it stops a program.
    pub words: String,
}

impl Switches {
    /// For the first check whose words are in the program's stderr.
    pub fn how_to_turn_off(&self, errors: &str) -> Option<String> {
        let switch = self.each.iter().find(|switch| errors.contains(&switch.words))?;
        Some(format!("to turn it off, {}", self.how_to_add(&switch.flag)))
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
