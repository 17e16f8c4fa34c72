//! Runs someone's program once, in bounded time and memory, and leaves nothing of it behind.

use std::{
    ffi::OsString,
    io::{self, Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel},
    thread,
    time::{Duration, Instant},
};

use crate::limits::Result;

const LONGEST_NAP: Duration = Duration::from_millis(10);
/// How long to wait for pipes that something outside the process group may hold open.
const GRACE: Duration = Duration::from_millis(500);
/// The bytes kept of a stream that is only shown.
pub(super) const KEPT_END: usize = 1 << 11;

pub(super) enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub(super) struct Ran {
    pub(super) end: End,
    pub(super) output: Vec<u8>,
    /// The last of what it wrote to standard error.
    pub(super) errors: Vec<u8>,
    pub(super) left_input_unread: bool,
}

pub(super) struct RunLimits {
    pub(super) time: Duration,
    pub(super) output: Output,
    /// The bytes to keep of the end of standard error.
    pub(super) errors: usize,
}

/// What becomes of standard output.
#[derive(Clone, Copy)]
pub(super) enum Output {
    /// It is kept whole, and the program is stopped past so many bytes.
    UpTo(usize),
    /// Its end is kept, however much there is.
    End,
}

/// `keep_going` is asked every few milliseconds, and its error ends the run.
pub(super) fn run(
    command: &[OsString],
    input: &str,
    bounds: &RunLimits,
    keep_going: impl Fn() -> Result<()>,
) -> Result<Ran> {
    // Keeping a reading end shows afterwards what the program left unread.
    let (mut unread, mut feed) = io::pipe()?;
    let mut group = ProcessGroup::spawn(command, unread.try_clone()?.into())?;
    let text = input.to_owned();
    thread::spawn(move || feed.write_all(text.as_bytes()));
    let mut streams = Streams::of(&mut group.0, bounds);
    let (started, mut nap) = (Instant::now(), Duration::from_micros(50));
    let status = loop {
        streams.take_next(nap);
        nap = LONGEST_NAP.min(nap + nap / 4);
        let status = group.0.try_wait()?;
        if status.is_some() || started.elapsed() > bounds.time || streams.is_flooded() {
            break status;
        }
        keep_going()?;
    };
    drop(group);
    let killed = Instant::now();
    while streams.is_open && killed.elapsed() < GRACE && !streams.is_flooded() {
        streams.take_next(LONGEST_NAP);
    }
    let end =
        if streams.is_flooded() { End::Flooded } else { status.map_or(End::TimedOut, End::Exited) };
    let left_input_unread = io::copy(&mut unread, &mut io::sink())? == input.len() as u64;
    Ok(Ran { end, output: streams.output, errors: streams.errors, left_input_unread })
}

/// A program and, on Unix, all that it starts. Dropping it kills them.
struct ProcessGroup(Child);

impl ProcessGroup {
    fn spawn(words: &[OsString], stdin: Stdio) -> io::Result<ProcessGroup> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(ProcessGroup).map_err(|error| {
            let hint = match error.kind() {
                io::ErrorKind::NotFound => "; no shell is used, so give each word apart, and ./ before a program in this folder",
                _ => "",
            };
            io::Error::new(error.kind(), format!("cannot run {:?}: {error}{hint}", words[0]))
        })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

enum Piece {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// What a program has written so far.
struct Streams<'a> {
    bounds: &'a RunLimits,
    pieces: Receiver<Piece>,
    is_open: bool,
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl<'a> Streams<'a> {
    fn of(child: &mut Child, bounds: &'a RunLimits) -> Self {
        let (sender, pieces) = sync_channel(4);
        if let (Some(output), Some(errors)) = (child.stdout.take(), child.stderr.take()) {
            forward(output, Piece::Output, sender.clone());
            forward(errors, Piece::Errors, sender);
        }
        Streams { bounds, pieces, is_open: true, output: Vec::new(), errors: Vec::new() }
    }

    fn is_flooded(&self) -> bool {
        matches!(self.bounds.output, Output::UpTo(most) if self.output.len() > most)
    }

    fn take_next(&mut self, patience: Duration) {
        match self.pieces.recv_timeout(patience) {
            Ok(Piece::Output(bytes)) => match self.bounds.output {
                Output::UpTo(_) => self.output.extend(bytes),
                Output::End => keep_end(&mut self.output, bytes, KEPT_END),
            },
            Ok(Piece::Errors(bytes)) => keep_end(&mut self.errors, bytes, self.bounds.errors),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) if self.is_open => self.is_open = false,
            Err(RecvTimeoutError::Disconnected) => thread::sleep(patience.min(LONGEST_NAP / 10)),
        }
    }
}

fn keep_end(kept: &mut Vec<u8>, new: Vec<u8>, most: usize) {
    kept.extend(new);
    kept.drain(..kept.len().saturating_sub(most));
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    piece: fn(Vec<u8>) -> Piece,
    sender: SyncSender<Piece>,
) {
    thread::spawn(move || {
        let mut buffer = [0; 1 << 14];
        while let Ok(read @ 1..) = pipe.read(&mut buffer)
            && sender.send(piece(buffer[..read].to_vec())).is_ok()
        {}
    });
}
