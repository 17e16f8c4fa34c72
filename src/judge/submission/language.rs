//! How each language is read, compiled and run.

use std::{ffi::OsString, fs, io, path::Path};

use super::outline::Outline;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Python,
    C,
    Cpp,
    Java,
    JavaScript,
}

/// The function to call.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) class: Option<&'static str>,
    pub(super) name: &'static str,
    /// The number of its arguments.
    pub(super) count: usize,
    /// Where its name is in the outline.
    pub(super) place: usize,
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

    pub(super) fn outline(self, source: &str) -> Outline<'_> {
        let comments_and_quotes: &[_] = match self {
            Language::Python => {
                &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")]
            }
            _ => &[("//", "\n"), ("/*", "*/"), ("`", "`"), ("\"", "\""), ("'", "'")],
        };
        Outline::of(source, comments_and_quotes)
    }

    /// Writes the `code` into `folder`, with a driver if it is a function.
    pub(super) fn lay_out(
        self,
        folder: &Path,
        stem: &str,
        code: &str,
        entry: Option<&Entry>,
    ) -> io::Result<Recipe> {
        let write = |name: &str, text: &str| {
            let path = folder.join(name);
            fs::write(&path, text).map(|()| path)
        };
        let outline = self.outline(code);
        let class = entry.and_then(|it| it.class.or(outline.classes_around(it.place).pop()));
        Ok(match self {
            Language::Python => {
                let source = write(&format!("{stem}.py"), code)?;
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
                let source = write(&format!("{stem}.js"), code)?;
                let driver = write("exactwalk_driver.cjs", include_str!("drivers/driver.js"))?;
                let compile = words!["node", "--check", &source];
                let run = match entry {
                    Some(entry) => words!["node", driver, source, class.unwrap_or(""), entry.name],
                    None => words!["node", source],
                };
                Recipe { compile, run }
            }
            Language::C | Language::Cpp => {
                let (compiler, standard, ending) = match self {
                    Language::C => ("gcc", "-std=gnu17", "c"),
                    _ => ("g++", "-std=gnu++20", "cpp"),
                };
                let call = entry.map(|entry| entry.c_call(class)).unwrap_or_default();
                let source = write(&format!("{stem}.{ending}"), &(code.to_owned() + &call))?;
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
                let source = write(&format!("{name}.java"), code)?;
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
