//! Printing counts against the time limit.

use std::{
    io::Read,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use crate::support::program::PROGRAM;

/// The end of what `line` prints to a reader that sleeps until the time limit is well past.
fn read_late(line: &str) -> String {
    let mut command = Command::new(PROGRAM);
    command.args(line.split(' ')).args(["--time-limit", "1"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut pipe, mut text) = (child.stdout.take().unwrap(), String::new());
    pipe.read_exact(&mut [0]).unwrap();
    thread::sleep(Duration::from_millis(1500));
    pipe.read_to_string(&mut text).unwrap();
    assert!(child.wait().unwrap().code() == Some(3) && text.len() < 1 << 20, "{line}");
    text
}

#[test]
fn many_lines_end_with_a_whole_one() {
    let cells = read_late("walk --to 0,0 --steps 1e8 --cells");
    assert!(cells.ends_with(",0\n"));
}

#[test]
fn a_long_line_is_cut_short_and_marked() {
    assert!(read_late("walk --steps 1e8").ends_with("DDD...\n"));
    assert!(
        read_late("walk --size 2000x2000 --steps 1 --rule self-avoiding --grid").ends_with("...\n")
    );
    let json = read_late("walk --steps 1e8 --json");
    assert!(
        json.lines().last().unwrap().starts_with(r#"{"status":"undecided","reason":"time-limit""#)
    );
}
