//! How each language is read, compiled and run.

use std::{ffi::OsString, fs, io, path::Path};

use super::{Entry, Submission};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Python,
    Cpp,
    Java,
    JavaScript,
}

/// Two commands. A function's `run` lacks its last words: a file for the result, then the arguments.
pub(super) struct Recipe {
    pub(super) compile: Vec<OsString>,
    pub(super) run: Vec<OsString>,
}

macro_rules! words {
    ($($word:expr),*) => { vec![$(OsString::from($word)),*] };
}

impl Language {
    pub(super) fn of(path: &Path) -> Option<Language> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "py" => Some(Language::Python),
            "cpp" | "cc" | "cxx" => Some(Language::Cpp),
            "java" => Some(Language::Java),
            "js" => Some(Language::JavaScript),
            _ => None,
        }
    }

    pub(super) fn is_typed(self) -> bool {
        matches!(self, Language::Cpp | Language::Java)
    }

    /// The opening and the closing mark of each kind of comment and quotation.
    pub(super) fn comments_and_quotes(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Language::Python => {
                &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")]
            }
            _ => &[("//", "\n"), ("/*", "*/"), ("`", "`"), ("\"", "\""), ("'", "'")],
        }
    }
}

impl Submission {
    /// Writes the source into `folder`, with a driver if it is a function.
    pub(super) fn lay_out(&self, folder: &Path) -> io::Result<Recipe> {
        let write = |name: &str, text: &str| {
            let path = folder.join(name);
            fs::write(&path, text).map(|()| path)
        };
        let (stem, entry) = (&self.stem, self.entry.as_ref());
        Ok(match self.language {
            Language::Python => {
                let source = write(&format!("{stem}.py"), &self.source)?;
                let driver = write("exactwalk_driver.py", include_str!("drivers/driver.py"))?;
                // Isolation keeps a solution named like a standard module from hiding it.
                let compile = words!["python3", "-I", "-m", "py_compile", &source];
                let run = match entry {
                    Some(entry) => words!["python3", "-u", driver, source, entry.callee("")],
                    None => words!["python3", source],
                };
                Recipe { compile, run }
            }
            Language::JavaScript => {
                let source = write(&format!("{stem}.js"), &self.source)?;
                let driver = write("exactwalk_driver.js", include_str!("drivers/driver.js"))?;
                let compile = words!["node", "--check", &source];
                let run = match entry {
                    Some(entry) => words!["node", driver, source, entry.callee("new ")],
                    None => words!["node", source],
                };
                Recipe { compile, run }
            }
            Language::Cpp => {
                let text = self.source.clone() + &entry.map(Entry::cpp_call).unwrap_or_default();
                let (source, program) = (write(&format!("{stem}.cpp"), &text)?, folder.join("run"));
                let mut compile =
                    words!["g++", "-std=gnu++20", "-O2", "-w", "-pipe", source, "-o", &program];
                if entry.is_some() {
                    // The driver comes first, out of reach of the solution's macros.
                    let driver = write("exactwalk_driver.hpp", include_str!("drivers/driver.hpp"))?;
                    compile.extend(words!["-include", driver]);
                }
                Recipe { compile, run: words![program] }
            }
            Language::Java => {
                let outline = self.outline();
                let name = outline.java_public_class().unwrap_or(stem);
                let source = write(&format!("{name}.java"), &self.source)?;
                let driver =
                    write("ExactwalkDriver.java", include_str!("drivers/ExactwalkDriver.java"))?;
                let compile =
                    words!["javac", "-encoding", "UTF-8", "-nowarn", "-d", folder, source, driver];
                let mut run = words!["java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", folder];
                run.extend(match (entry, outline.pair("void", "main")) {
                    (Some(entry), _) => {
                        words!["ExactwalkDriver", outline.java_class(entry.place), entry.name]
                    }
                    (None, Some(main)) => words![outline.java_class(main)],
                    (None, None) => {
                        return Err(io::Error::other("the file has no main method to run"));
                    }
                });
                Recipe { compile, run }
            }
        })
    }
}

impl Entry {
    /// The definition that the C++ driver lacks.
    fn cpp_call(&self) -> String {
        let callee = match self.class {
            Some(class) => format!("(new {class}())->{}", self.name),
            None => self.name.to_owned(),
        };
        let arguments = (0..self.count).map(|place| format!("exactwalk_numbers[{place}]"));
        let arguments = Vec::from_iter(arguments).join(", ");
        format!("\n\nvoid exactwalk_call() {{ exactwalk_return({callee}({arguments})); }}\n")
    }

    /// An expression for the function, in a language that puts `new` before a constructor.
    fn callee(&self, new: &str) -> String {
        match self.class {
            Some(class) => format!("{new}{class}().{}", self.name),
            None => self.name.to_owned(),
        }
    }
}
