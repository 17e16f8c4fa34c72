//! A source file, as a contest's site takes it.

mod language;
mod outline;

use std::{
    ffi::OsString,
    fmt,
    fs::File,
    io::{self, Read},
    path::{MAIN_SEPARATOR, Path, PathBuf},
    time::Duration,
};

use tempfile::TempDir;

use super::{
    process::{self, End, Output, Ran, RunLimits},
    report::printable,
};
use crate::{
    limits::{Error, Fault, Result},
    problems::Problem,
    text::decoded,
};
use language::{Entry, Language, Recipe};

/// What Programmers calls the function of every problem.
const FUNCTION: &str = "solution";
const LONGEST_SOURCE: u64 = 16 << 20;
const KEPT_DIAGNOSTICS: usize = 1 << 24;
const SHOWN_DIAGNOSTICS: usize = 20;
const UNCALLED: &str = "its function could not be called, so nothing was judged. Declare it as the site does, or give a whole program as a command";

/// A `.py`, `.c`, `.cpp`, `.java` or `.js` file with a function as the problem's site takes it, or
/// else a whole program. It displays as what was found in it.
///
/// ```no_run
/// # use exactwalk::judge::{Stress, Submission};
/// let submission = Submission::read("maze-escape".parse()?, "Solution.java")?;
/// println!("judging {submission}");
/// println!("{:?}", Stress::of_submission(submission).run()?);
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Submission {
    pub(super) problem: Problem,
    language: Language,
    /// The file's name without its ending.
    stem: String,
    source: String,
    entry: Option<Entry>,
}

/// A compiled submission, in a folder that is removed with it.
pub(super) struct Built {
    folder: TempDir,
    language: Language,
    pub(super) command: Vec<OsString>,
    /// For a function, the file that its driver writes the result to.
    pub(super) result: Option<PathBuf>,
}

impl Submission {
    /// Reads the file, and looks for the function. Nothing is run yet.
    ///
    /// # Errors
    /// The file has another ending, cannot be read, or is past 16 MiB.
    pub fn read(problem: Problem, path: impl AsRef<Path>) -> Result<Submission> {
        let path = path.as_ref();
        let language = Language::of(path).ok_or_else(|| {
            Fault::Malformed.error(
                "the name must end in .py, .c, .cpp, .java or .js; give any other solution as a command",
            )
        })?;
        let mut bytes = Vec::new();
        if decoded(File::open(path)?).take(LONGEST_SOURCE + 1).read_to_end(&mut bytes)? as u64
            > LONGEST_SOURCE
        {
            return Err(Fault::OutOfRange.error("the file is past the limit of 16 MiB"));
        }
        // Comments in a legacy encoding would stop some compilers.
        let source = String::from_utf8_lossy(&bytes).into_owned();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let submission = Submission { problem, language, stem, source, entry: None };
        Ok(Submission { entry: submission.find_entry(), ..submission })
    }

    fn find_entry(&self) -> Option<Entry> {
        let (signature, outline) =
            (self.problem.0.signature()?, self.language.outline(&self.source));
        let count = signature.arguments;
        let find = |class, name| {
            let place = outline.function(name, count, self.language.is_typed())?;
            Some(Entry { class, name, count, place })
        };
        let method = signature.method.filter(|method| {
            outline.pair("class", method.class).or(outline.pair("struct", method.class)).is_some()
        });
        method
            .and_then(|method| find(Some(method.class), method.name))
            .or_else(|| find(None, FUNCTION))
    }

    /// Compiles it, or for a script checks its syntax.
    pub(super) fn build(&self, keep_going: impl Fn() -> Result<()>) -> Result<Built> {
        let folder = tempfile::Builder::new().prefix("exactwalk").tempdir()?;
        let Recipe { compile, run } =
            self.language.lay_out(folder.path(), &self.stem, &self.source, self.entry.as_ref())?;
        let result = self.entry.as_ref().map(|_| folder.path().join("result"));
        let built = Built { folder, language: self.language, command: run, result };
        let bounds =
            RunLimits { time: Duration::MAX, output: Output::End, errors: KEPT_DIAGNOSTICS };
        let ran = match process::run(&compile, "", &bounds, keep_going) {
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                let message =
                    format!("this needs {}, which is not on the PATH", compile[0].display());
                return Err(io::Error::new(error.kind(), message).into());
            }
            ran => ran?,
        };
        if matches!(ran.end, End::Exited(status) if status.success()) {
            return Ok(built);
        }
        Err(built.refusal("it does not compile", &ran))
    }
}

impl fmt::Display for Submission {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.entry, self.problem.0.signature()) {
            (Some(Entry { class: Some(class), name, .. }), _) => {
                write!(out, "the method {class}.{name}")
            }
            (Some(Entry { name, .. }), _) => write!(out, "the function {name}"),
            (None, None) => out.write_str("a whole program"),
            (None, Some(signature)) => {
                out.write_str("a whole program, as it has no ")?;
                match signature.method {
                    Some(method) => write!(out, "method {}.{}", method.class, method.name)?,
                    None => write!(out, "function {FUNCTION}")?,
                }
                write!(out, " from {} numbers to a string", signature.arguments)
            }
        }
    }
}

impl Built {
    /// Messages with the source's name in place of the path of its copy.
    pub(super) fn without_folder(&self, messages: &[u8]) -> String {
        let folder = format!("{}{MAIN_SEPARATOR}", self.folder.path().display());
        String::from_utf8_lossy(messages).replace(&folder, "")
    }

    /// What the function returned, up to `most` bytes, if it did. The `file` is removed for the next run.
    ///
    /// A driver makes the file before any of the solution runs, and removes it if it cannot make the
    /// call. At the end it writes `=` and the result.
    pub(super) fn take_result(
        &self,
        file: &Path,
        ran: &Ran,
        most: usize,
    ) -> Result<Option<String>> {
        if !file.try_exists()? {
            // In C and C++ the compiler has checked the call, and constructors run before the driver.
            let is_checked = matches!(self.language, Language::C | Language::Cpp);
            return match ran.end {
                End::Exited(_) if !is_checked => Err(self.refusal(UNCALLED, ran)),
                _ => Ok(None),
            };
        }
        let mut bytes = Vec::new();
        File::open(file)?.take(most as u64).read_to_end(&mut bytes)?;
        std::fs::remove_file(file)?;
        Ok(bytes.strip_prefix(b"=").map(|text| String::from_utf8_lossy(text).into_owned()))
    }

    fn refusal(&self, what: &str, ran: &Ran) -> Error {
        let diagnostics = self.without_folder(&ran.errors).replace('\t', " ");
        let lines = Vec::from_iter(diagnostics.lines().take(SHOWN_DIAGNOSTICS).map(printable));
        Fault::Malformed.error(format!("{what}:\n{}", lines.join("\n").trim_end()))
    }
}
