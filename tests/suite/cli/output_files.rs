//! Output files are complete or untouched, and a bad path costs no work.

use std::fs;

use crate::support::program::run_in;

#[test]
fn a_bad_path_fails_before_the_input_is_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("folder.svg")).unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    for command in [
        "split no-such-input --labels",
        "split no-such-input --draw",
        "reach --steps 1 --draw",
        "judge stress division no-such-input.py --save",
    ] {
        for path in ["missing/a.svg", "folder.svg", "file/a.svg", "new.svg/", "-"] {
            let words = Vec::from_iter(command.split(' ').chain([path]));
            let ran = run_in(folder.path(), &words, "");
            assert!(!ran.gives(2, "").says(path).stderr.contains("no-such-input"), "{ran:?}");
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_signal_during_a_write_leaves_the_old_file_and_no_draft() {
    use std::{
        os::unix::process::ExitStatusExt,
        process::{Command, Stdio},
    };

    use rustix::process::{Pid, Signal, kill_process};

    use crate::support::program::PROGRAM;

    let (inputs, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (grid, labels) = (inputs.path().join("grid"), folder.path().join("labels"));
    fs::write(&grid, ("1 ".repeat(2000) + "\n").repeat(2000)).unwrap();
    let entries = || fs::read_dir(&folder).unwrap().count();
    for signal in [Signal::INT, Signal::TERM] {
        // The program may finish before the signal is sent, and is then run again.
        let interrupted = (0..50).find(|_| {
            fs::write(&labels, "old").unwrap();
            let mut split = Command::new(PROGRAM);
            split.arg("split").arg(&grid).arg("--labels").arg(&labels);
            let mut child = split.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            while child.try_wait().unwrap().is_none() {
                if entries() > 1 {
                    kill_process(Pid::from_child(&child), signal).unwrap();
                    break;
                }
            }
            let (status, len) = (child.wait().unwrap(), fs::metadata(&labels).unwrap().len());
            assert!(entries() == 1 && [3, 8_000_000].contains(&len));
            len == 3 && status.signal() == Some(signal.as_raw())
        });
        assert!(interrupted.is_some());
    }
}
