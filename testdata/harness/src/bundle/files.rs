//! Finds the files that `mod` and `include!` name, by rustc's rules.

use crate::items::Item;
use crate::origins::line_numbers;
use crate::tokens::{string_value, tokenize, Origin, Token, Tokens};
use crate::Outcome;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Files nest this deep only if one includes itself.
const MAX_DEPTH: usize = 50;
const INCLUDES: [&str; 3] = ["include", "include_str", "include_bytes"];

/// The file that some code is in, and the folders in which the files that it names are found.
#[derive(Clone)]
pub struct Place {
    file: Rc<Path>,
    edition: Rc<str>,
    /// For `mod x;`.
    modules: PathBuf,
    /// For `#[path]`.
    paths: PathBuf,
    depth: usize,
}

impl Place {
    pub fn new(file: &Path, edition: &str) -> Place {
        let folder = file.with_file_name("");
        let (file, edition) = (file.into(), edition.into());
        Place { file, edition, modules: folder.clone(), paths: folder, depth: 0 }
    }

    fn enter(&self, file: PathBuf) -> Place {
        Place { depth: self.depth + 1, ..Place::new(&file, &self.edition) }
    }

    pub fn read(&self) -> Outcome<Vec<Token>> {
        if self.depth > MAX_DEPTH {
            let file = self.file.display();
            return Err(format!("{file} includes itself; remove that `mod` or `include!`"));
        }
        let text = fs::read_to_string(&self.file)
            .map_err(|error| format!("cannot read {}: {error}", self.file.display()))?;
        // rustc ignores a byte-order mark and a `#!` line, and reads CRLF as LF even in a string.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let is_script = text.starts_with("#!") && !tokenize(&text).has(2, "[");
        let code = text.trim_start_matches(|c| is_script && c != '\n');
        let mut tokens = tokenize(&format!("{}\n", code.trim_end()));
        for (line, token) in line_numbers(&tokens).into_iter().zip(&mut tokens) {
            let (file, edition) = (self.file.clone(), self.edition.clone());
            token.origin = Some(Origin { file, line, edition });
        }
        Ok(tokens)
    }

    /// The contents of a `mod` item, from between its braces or from its file.
    pub fn module(&self, item: &Item) -> Outcome<(Vec<Token>, Place)> {
        let (name, brace) = (item.module_name(), item.keyword() + 2);
        let error =
            |cause: &str| item.tokens[item.keyword()].error(&format!("`mod {name}` {cause}"));
        if item.attributes("cfg_attr").iter().any(|cfg_attr| cfg_attr.inside.has_word("path")) {
            return Err(error(
                "has its path in a cfg_attr, which cannot be followed; \
                 write one `mod` with a `cfg` for each path",
            ));
        }
        let path = item.attribute("path").and_then(|inside| string_value(inside.at(2)));
        let path = path.map(|path| self.paths.join(path));
        let folder = self.modules.join(name.trim_start_matches("r#"));
        if item.tokens.at(brace) == "{" {
            let mut tokens = item.tokens[brace + 1..].to_vec();
            let closer = tokens.last_mut().filter(|last| last.text == "}");
            closer.ok_or_else(|| error("is not closed; add its `}`"))?.text.clear();
            let paths = path.unwrap_or(folder);
            return Ok((tokens, Place { modules: paths.clone(), paths, ..self.clone() }));
        }
        let place = match path.or_else(|| Some(folder.join("mod.rs")).filter(|file| file.is_file()))
        {
            Some(file) => self.enter(file),
            None => Place { modules: folder.clone(), ..self.enter(folder.with_extension("rs")) },
        };
        let mut tokens = place.read().or_else(|cause| match item.attribute("cfg") {
            // The condition may be false on the judge.
            Some(_) => Ok(tokenize("compile_error!(\"its file was not found\");\n")),
            None => Err(error(&format!("is not found: {cause}"))),
        })?;
        tokens[0].before.insert(0, '\n');
        Ok((tokens, place))
    }

    /// The file that a macro's argument names: a string, or a `concat!` of strings and the folder
    /// of the package.
    pub fn included(&self, argument: &[Token], package: &Path) -> Option<Place> {
        let mut path = String::new();
        for (index, token) in argument.iter().enumerate() {
            match &*token.text {
                "env" if argument.at(index + 3) != "\"CARGO_MANIFEST_DIR\"" => return None,
                "concat" | "env" | "!" | "(" | ")" | "," => {}
                "\"CARGO_MANIFEST_DIR\"" => path += package.to_str()?,
                literal => path += &string_value(literal)?,
            }
        }
        Some(self.enter(self.file.with_file_name("").join(path)))
    }

    /// Replaces each `include!`, `include_str!` and `include_bytes!` by its file, as an expression.
    pub fn with_includes(&self, tokens: &[Token], package: &Path) -> Outcome<Vec<Token>> {
        let (mut result, mut index) = (Vec::new(), 0);
        while index < tokens.len() {
            let name = index + 2 * usize::from(tokens.has(index, "std ::"));
            let is_include = INCLUDES.contains(&tokens.at(name)) && tokens.at(name + 1) == "!";
            let place =
                is_include.then(|| self.included(tokens.inside(name + 2), package)).flatten();
            if let Some((Ok(bytes), place)) = place.map(|place| (fs::read(&place.file), place)) {
                let text = match tokens.at(name) {
                    "include_str" => format!("{:?}", String::from_utf8_lossy(&bytes)),
                    "include_bytes" => format!("b\"{}\"", bytes.escape_ascii()),
                    _ => format!("({})", place.with_includes(&place.read()?, package)?.source()),
                };
                result.extend(tokenize(&format!("{}{text}", tokens[index].before)));
                result.pop();
                index = tokens.after(name + 2);
            } else {
                result.push(tokens[index].clone());
                index += 1;
            }
        }
        Ok(result)
    }
}

/// An unmatched bracket would match one from another file, and rustc would blame that file.
pub fn check_brackets(tokens: &[Token]) -> Outcome<()> {
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        index = tokens.after(index);
        if index > tokens.len() || matches!(&*token.text, ")" | "]" | "}") {
            let advice = "check the brackets and quotes near it";
            return Err(
                token.error(&format!("this `{}` has no matching bracket; {advice}", token.text))
            );
        }
    }
    Ok(())
}

/// Refuses code that needs the user's files or environment, which a judge does not have.
pub fn check_self_contained(tokens: &[Token]) -> Outcome<()> {
    for (index, token) in tokens.iter().enumerate() {
        let (name, is_call) = (&*token.text, tokens.at(index + 1) == "!");
        let asks_cargo = name == "option_env" && tokens.at(index + 3).starts_with("\"CARGO");
        let cause = if name == "mod" && tokens.at(index + 2) == ";" {
            "is in a function or a macro; move it to the top level of a module"
        } else if is_call && INCLUDES.contains(&name) {
            "names no file that can be found, or is in a macro; check the path, \
             and use it outside any macro"
        } else if is_call && (name == "env" || asks_cargo) {
            "needs a variable that a judge does not set; write its value instead"
        } else {
            continue;
        };
        let rest = &tokens[index + 1..tokens.after(index + 2).min(tokens.len())];
        return Err(token.error(&format!("`{name}{}` {cause}", rest.source())));
    }
    Ok(())
}
