//! Finds the files that `mod` and `include!` name, by rustc's rules.
//!
//! | In the file | This code | Names |
//! |---|---|---|
//! | `main.rs` | `mod a;` | `a/mod.rs` or `a.rs` |
//! | `a.rs` | `mod b;` | `a/b/mod.rs` or `a/b.rs` |
//! | `a.rs` | `#[path = "c.rs"] mod b;` | `c.rs` |
//! | `a.rs` | `mod b { #[path = "c.rs"] mod d; }` | `a/b/c.rs` |
//! | `a.rs` | `mod b { include!("c.rs"); }` | `c.rs` |

use crate::items::Item;
use crate::origins::line_numbers;
use crate::tokens::{string_value, tokenize, tokenize_fragment, Origin, Token, Tokens};
use crate::Outcome;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Files nest this deep only if one of them includes itself.
const MAX_DEPTH: usize = 50;
const BYTE_ORDER_MARK: char = '\u{feff}';
/// The variable in which Cargo gives the package's folder, as a string literal.
const PACKAGE_FOLDER: &str = "\"CARGO_MANIFEST_DIR\"";

pub const INCLUDE_MACROS: [&str; 3] = ["include", "include_str", "include_bytes"];

/// The file that some code is in, and the folders in which that code looks for other files.
#[derive(Clone)]
pub struct Place {
    file: Rc<Path>,
    edition: Rc<str>,
    /// Where `mod x;` looks.
    module_folder: PathBuf,
    /// Where `#[path]` starts from.
    path_folder: PathBuf,
    /// How many files lead from the crate's root to this file.
    depth: usize,
}

/// The contents of a module.
pub struct Body {
    pub tokens: Vec<Token>,
    pub place: Place,
}

impl Place {
    pub fn new(file: &Path, edition: &str) -> Place {
        Place {
            file: file.into(),
            edition: edition.into(),
            module_folder: folder_of(file),
            path_folder: folder_of(file),
            depth: 0,
        }
    }

    fn enter(&self, file: &Path) -> Place {
        Place { depth: self.depth + 1, ..Place::new(file, &self.edition) }
    }

    /// The tokens of the whole file, each with its origin.
    pub fn read(&self) -> Outcome<Vec<Token>> {
        let name = self.file.display();
        if self.depth > MAX_DEPTH {
            return Err(format!("{name} includes itself; remove that `mod` or `include!`"));
        }
        let text = fs::read_to_string(&self.file)
            .map_err(|error| format!("cannot read {name}: {error}"))?;

        let mut tokens = tokenize(&as_rustc_reads(&text));
        let lines = line_numbers(&tokens);
        for (token, line) in tokens.iter_mut().zip(lines) {
            token.origin =
                Some(Origin { file: self.file.clone(), line, edition: self.edition.clone() });
        }
        Ok(tokens)
    }

    /// The contents of a `mod` item, from between its braces or from its file.
    pub fn module_body(&self, item: &Item) -> Outcome<Body> {
        if item.attributes("cfg_attr").iter().any(|cfg_attr| cfg_attr.inside.has_word("path")) {
            let cause = "has its path in a cfg_attr, which cannot be followed; \
                         write one `mod` with a `cfg` for each path";
            return Err(module_error(item, cause));
        }
        let after_name = item.keyword() + 2;
        if item.tokens.at(after_name) == "{" {
            self.inline_body(item, after_name)
        } else {
            self.body_from_file(item)
        }
    }

    fn inline_body(&self, item: &Item, brace: usize) -> Outcome<Body> {
        let mut tokens = item.tokens[brace + 1..].to_vec();
        match tokens.last_mut() {
            // The token stays, as it holds the comments at the end of the module.
            Some(last) if last.text == "}" => last.text.clear(),
            _ => return Err(module_error(item, "is not closed; add its `}`")),
        }

        let folder = self.explicit_path(item).unwrap_or_else(|| self.usual_folder(item));
        let place = Place { module_folder: folder.clone(), path_folder: folder, ..self.clone() };
        Ok(Body { tokens, place })
    }

    fn body_from_file(&self, item: &Item) -> Outcome<Body> {
        let place = self.enter_module_file(item);
        let mut tokens = match place.read() {
            Ok(tokens) => tokens,
            // The condition may be false on the judge, and then no file is needed.
            Err(_) if item.has_attribute("cfg") => {
                tokenize("compile_error!(\"its file was not found\");\n")
            }
            Err(cause) => return Err(module_error(item, &format!("is not found: {cause}"))),
        };
        tokens[0].before.insert(0, '\n');
        Ok(Body { tokens, place })
    }

    fn enter_module_file(&self, item: &Item) -> Place {
        if let Some(file) = self.explicit_path(item) {
            return self.enter(&file);
        }
        let folder = self.usual_folder(item);
        let mod_rs = folder.join("mod.rs");
        if mod_rs.is_file() {
            return self.enter(&mod_rs);
        }
        let beside_folder = self.enter(&folder.with_extension("rs"));
        Place { module_folder: folder, ..beside_folder }
    }

    /// The file or folder that a module's `#[path = "..."]` gives.
    fn explicit_path(&self, item: &Item) -> Option<PathBuf> {
        let literal = item.attribute("path")?.at(2);
        Some(self.path_folder.join(string_value(literal)?))
    }

    /// The folder that has a module's name.
    fn usual_folder(&self, item: &Item) -> PathBuf {
        self.module_folder.join(item.module_name().trim_start_matches("r#"))
    }

    /// The file that the argument of an `include!` names. The argument is a string, or a `concat!`
    /// of strings and the folder of the package.
    pub fn included(&self, argument: &[Token], package_folder: &Path) -> Option<Place> {
        let mut path = String::new();
        for (index, token) in argument.iter().enumerate() {
            match token.text.as_str() {
                // env ! ( "VARIABLE"
                "env" if argument.at(index + 3) != PACKAGE_FOLDER => return None,
                "concat" | "env" | "!" | "(" | ")" | "," => {}
                PACKAGE_FOLDER => path += package_folder.to_str()?,
                literal => path += &string_value(literal)?,
            }
        }
        Some(self.enter(&folder_of(&self.file).join(path)))
    }

    /// Replaces each `include!`, `include_str!` and `include_bytes!` by its file, as an expression.
    pub fn expand_includes(&self, tokens: &[Token], package_folder: &Path) -> Outcome<Vec<Token>> {
        let mut result = Vec::new();
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let name = if tokens.has(index, "std ::") { index + 2 } else { index };
            if let Some(expression) = self.included_expression(tokens, name, package_folder)? {
                result.extend(tokenize_fragment(&format!("{}{expression}", token.before)));
                index = tokens.after(name + 2);
            } else {
                result.push(token.clone());
                index += 1;
            }
        }
        Ok(result)
    }

    /// The code that stands for a call whose macro's name is at the index `name`. `None` if the
    /// call includes no file that can be read: that is an error only if the bundle keeps the call.
    fn included_expression(
        &self,
        tokens: &[Token],
        name: usize,
        package_folder: &Path,
    ) -> Outcome<Option<String>> {
        if tokens.at(name + 1) != "!" || !INCLUDE_MACROS.contains(&tokens.at(name)) {
            return Ok(None);
        }
        let place = match self.included(tokens.inside(name + 2), package_folder) {
            Some(place) => place,
            None => return Ok(None),
        };
        let bytes = match fs::read(&place.file) {
            Ok(bytes) => bytes,
            Err(_) => return Ok(None),
        };

        let expression = match tokens.at(name) {
            "include_str" => format!("{:?}", String::from_utf8_lossy(&bytes)),
            "include_bytes" => format!("b\"{}\"", bytes.escape_ascii()),
            _ => {
                let code = place.expand_includes(&place.read()?, package_folder)?;
                format!("({})", code.source())
            }
        };
        Ok(Some(expression))
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.with_file_name("")
}

/// rustc ignores a byte-order mark and a `#!` line, and reads CRLF as LF even in a string.
fn as_rustc_reads(text: &str) -> String {
    let text = text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n");

    let mut code = text.as_str();
    let has_shebang = code.starts_with("#!") && !tokenize(code).has(2, "[");
    if has_shebang {
        // The line break stays, so that the lines keep their numbers.
        code = code.trim_start_matches(|character| character != '\n');
    }

    // A comment on the last line must end before the bundle goes on.
    format!("{}\n", code.trim_end())
}

fn module_error(item: &Item, cause: &str) -> String {
    let name = item.module_name();
    item.tokens[item.keyword()].error(&format!("`mod {name}` {cause}"))
}
