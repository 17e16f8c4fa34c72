//! How each language is read, compiled and run.

use std::{ffi::OsString, fs, io, path::Path};

use super::{Entry, Submission};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Python,
    C,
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
            "c" => Some(Language::C),
            "cpp" | "cc" | "cxx" => Some(Language::Cpp),
            "java" => Some(Language::Java),
            "js" | "mjs" | "cjs" => Some(Language::JavaScript),
            _ => None,
        }
    }

    pub(super) fn is_typed(self) -> bool {
        matches!(self, Language::C | Language::Cpp | Language::Java)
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
        let (stem, entry, outline) = (&self.stem, self.entry.as_ref(), self.outline());
        let class = entry.and_then(|it| it.class.or(outline.classes_around(it.place).pop()));
        Ok(match self.language {
            Language::Python => {
                let source = write(&format!("{stem}.py"), &self.source)?;
                let driver = write("exactwalk_driver.py", include_str!("drivers/driver.py"))?;
                // Isolation keeps a solution named like a standard module from hiding it.
                let compile = words!["python3", "-I", "-m", "py_compile", &source];
                let run = match entry {
                    Some(entry) => words![
                        "python3",
                        "-u",
                        driver,
                        source,
                        entry.class.unwrap_or(""),
                        entry.name
                    ],
                    None => words!["python3", source],
                };
                Recipe { compile, run }
            }
            Language::JavaScript => {
                let source = write(&format!("{stem}.js"), &self.source)?;
                let driver = write("exactwalk_driver.cjs", include_str!("drivers/driver.js"))?;
                let compile = words!["node", "--check", &source];
                let run = match entry {
                    Some(entry) => words!["node", driver, source, class.unwrap_or(""), entry.name],
                    None => words!["node", source],
                };
                Recipe { compile, run }
            }
            Language::C | Language::Cpp => {
                let (compiler, standard, ending) = match self.language {
                    Language::C => ("gcc", "-std=gnu17", "c"),
                    _ => ("g++", "-std=gnu++20", "cpp"),
                };
                let call = entry.map(|entry| entry.c_call(class)).unwrap_or_default();
                let source = write(&format!("{stem}.{ending}"), &(self.source.clone() + &call))?;
                let program = folder.join("run");
                let mut compile =
                    words![compiler, standard, "-O2", "-w", "-pipe", source, "-lm", "-o", &program];
                if entry.is_some() {
                    // The driver comes first, out of reach of the solution's macros.
                    let driver = write("exactwalk_driver.h", include_str!("drivers/driver.h"))?;
                    compile.extend(words!["-include", driver]);
                }
                Recipe { compile, run: words![program] }
            }
            Language::Java => {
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
    /// The definition that the driver for C and C++ lacks.
    fn c_call(&self, class: Option<&str>) -> String {
        let callee = match class {
            Some(class) => format!("(new {class}())->{}", self.name),
            None => self.name.to_owned(),
        };
        let arguments = (0..self.count).map(|place| format!("exactwalk_numbers[{place}]"));
        let arguments = Vec::from_iter(arguments).join(", ");
        format!("\n\nvoid exactwalk_call() {{ exactwalk_return({callee}({arguments})); }}\n")
    }
}
