//! The programs that the benchmarks run: exactwalk's own, and the peers in `bench/peers`.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
};

use crate::data::scratch_file;

const PEERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peers");

/// What a peer prints on its one line: the seconds that its work took, then its answer.
pub struct PeerRun {
    pub seconds: f64,
    pub answer: String,
}

impl PeerRun {
    /// Runs a peer that times itself.
    pub fn of(peer: &mut Command) -> PeerRun {
        let text = output_of(peer);
        let (seconds, answer) = text.trim_end().split_once(' ').unwrap();
        PeerRun { seconds: seconds.parse().unwrap(), answer: answer.to_owned() }
    }
}

/// The program that `EXACTWALK` names, or else the release build, brought up to date on first use.
pub fn program() -> &'static Path {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        if let Some(program) = env::var_os("EXACTWALK") {
            return program.into();
        }
        output_of(Command::new(env!("CARGO")).args(["build", "--release", "-p", "exactwalk"]));
        Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release").join("exactwalk")
    });
    &PROGRAM
}

/// Compiles `bench/peers/NAME.cpp`, and gives the program's path.
pub fn cpp(name: &str) -> PathBuf {
    let (source, program) = (format!("{PEERS}/{name}.cpp"), scratch_file(name));
    output_of(Command::new("c++").args(["-O2", "-std=c++17", &source, "-o"]).arg(&program));
    program
}

/// Runs the peer in `bench/peers/SCRIPT.py` that the first argument names, if `EXACTWALK_PYTHON`
/// names an interpreter.
pub fn python(script: &str, arguments: &[&str]) -> Option<PeerRun> {
    let mut python = Command::new(env::var_os("EXACTWALK_PYTHON")?);
    Some(PeerRun::of(python.arg(format!("{PEERS}/{script}.py")).args(arguments)))
}

/// The peak resident bytes of one run of the program, as GNU time reports them.
pub fn peak_bytes(arguments: &[&str]) -> f64 {
    let report = scratch_file("peak");
    let mut time = Command::new("time");
    time.args(["--format=%M", "--output"]).arg(&report).arg(program()).args(arguments);
    assert!(
        time.stdout(Stdio::null()).output().expect("GNU time must be installed").status.success()
    );
    fs::read_to_string(report).unwrap().trim().parse::<f64>().unwrap() * 1024.0
}

fn output_of(command: &mut Command) -> String {
    match command.stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => String::from_utf8(output.stdout).unwrap(),
        outcome => panic!("{command:?} failed: {outcome:?}"),
    }
}
