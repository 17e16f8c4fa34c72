//! Runs the built program.

use std::{
    io::Write,
    path::Path,
    process::{Command, Stdio},
    thread,
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_exactwalk");

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the words of `line`, with `stdin` as input.
pub fn run(line: &str, stdin: impl AsRef<[u8]>) -> Ran {
    run_in(Path::new("."), &line.split_whitespace().collect::<Vec<_>>(), stdin)
}

pub fn run_in(folder: &Path, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    let mut command = Command::new(PROGRAM);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.current_dir(folder).args(arguments).spawn().unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), stdin.as_ref().to_vec());
    // The program may print before it has read all, or never read.
    thread::spawn(move || pipe.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

impl Ran {
    /// Fails unless the exit code and standard output are just these.
    #[track_caller]
    pub fn gives(&self, code: i32, stdout: &str) -> &Ran {
        assert_eq!(
            (self.code, self.stdout.as_str()),
            (code, stdout),
            "standard error: {}",
            self.stderr
        );
        self
    }

    /// Fails unless standard error holds `words`.
    #[track_caller]
    pub fn says(&self, words: &str) -> &Ran {
        assert!(self.stderr.contains(words), "no {words:?} in {self:?}");
        self
    }
}
