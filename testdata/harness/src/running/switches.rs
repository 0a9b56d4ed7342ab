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

impl Switch {
    /// As opposed to indexes and pointers.
    pub fn is_about_numbers(&self) -> bool {
        self.flag.contains("overflow") || self.flag.contains("shift")
    }
}

impl Switches {
    /// The first check whose words are in the program's stderr.
    pub fn of_check_in(&self, errors: &str) -> Option<&Switch> {
        self.each.iter().find(|switch| errors.contains(&switch.words))
    }

    pub fn how_to_turn_off(&self, switch: &Switch) -> String {
        format!("to turn this check off, {}", self.how_to_add(&switch.flag))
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
