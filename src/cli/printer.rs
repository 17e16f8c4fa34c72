//! Standard output, as plain lines or as JSON.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, LineWriter, Write},
    time::Instant,
};

use exactwalk::Cell;
use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::cli::exit::{Exit, Failure, Outcome, note};

/// Within one line, the clock is read once for so many bytes.
const BYTES_BETWEEN_CHECKS: usize = 1 << 16;

/// Standard output: by lines for a person, and by blocks for a pipe.
pub fn stdout() -> Box<dyn Write> {
    let out = io::stdout().lock();
    if out.is_terminal() {
        Box::new(LineWriter::new(out))
    } else {
        Box::new(BufWriter::with_capacity(1 << 15, out))
    }
}

/// Writes all of a command's answer to standard output.
pub fn print(text: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = stdout();
    text(&mut out)?;
    out.flush()?;
    Ok(Exit::ANSWER)
}

#[derive(Clone, Copy)]
pub enum Status {
    Found,
    Impossible,
    Undecided,
    Ok,
    Wrong,
}

/// One line of JSON. All but `cell` and `start` are strings, since numbers can pass 2^53.
pub struct Record<'a> {
    status: Status,
    cell: Option<Cell>,
    start: Option<Cell>,
    sums: Option<Vec<String>>,
    fields: Vec<(&'static str, Text<'a>)>,
}

struct Text<'a>(Box<dyn Display + 'a>);

impl<'a> Record<'a> {
    pub fn new(status: Status) -> Self {
        Record { status, cell: None, start: None, sums: None, fields: Vec::new() }
    }

    pub fn with(mut self, key: &'static str, value: impl Display + 'a) -> Self {
        self.fields.push((key, Text(Box::new(value))));
        self
    }

    pub fn with_sums(self, sums: &[impl ToString]) -> Self {
        Record { sums: Some(sums.iter().map(ToString::to_string).collect()), ..self }
    }

    pub fn at(self, cell: Cell) -> Self {
        Record { cell: Some(cell), ..self }
    }

    pub fn starting(self, start: Option<Cell>) -> Self {
        Record { start, ..self }
    }

    /// Adds the stable word for a reason, and the sentence.
    pub fn because(self, word: &'static str, message: impl Display + 'a) -> Self {
        self.with("reason", word).with("message", message)
    }
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let status = match self.status {
            Status::Found => "found",
            Status::Impossible => "impossible",
            Status::Undecided => "undecided",
            Status::Ok => "ok",
            Status::Wrong => "wrong",
        };
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("status", status)?;
        for (key, cell) in [("cell", self.cell), ("start", self.start)] {
            cell.map_or(Ok(()), |cell| object.serialize_entry(key, &[cell.row(), cell.col()]))?;
        }
        self.fields.iter().try_for_each(|(key, text)| object.serialize_entry(key, text))?;
        self.sums.iter().try_for_each(|sums| object.serialize_entry("sums", sums))?;
        object.end()
    }
}

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // This streams, so a long walk is never held as text.
        serializer.collect_str(&self.0)
    }
}

/// One line of output, which fails if it is long and the deadline passes.
struct TimedLine<'a> {
    out: &'a mut dyn Write,
    deadline: Option<Instant>,
    unchecked: usize,
}

impl Write for TimedLine<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.unchecked >= BYTES_BETWEEN_CHECKS {
            self.unchecked = 0;
            if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        self.unchecked += bytes.len();
        self.out.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub struct Printer {
    out: Box<dyn Write>,
    json: bool,
    /// A long line is cut short at this time.
    pub deadline: Option<Instant>,
    /// For standard error, once the answer is out.
    postscript: String,
}

impl Printer {
    /// Runs `command`, reports any limit that stops it, and sends on all that it printed.
    pub fn run(json: bool, command: impl FnOnce(&mut Printer) -> Outcome) -> Outcome {
        let mut printer =
            Printer { out: stdout(), json, deadline: None, postscript: String::new() };
        let outcome = command(&mut printer);
        if let Err(Failure::Undecided(why)) = &outcome
            && json
        {
            printer
                .line("", || Record::new(Status::Undecided).because(why.word(), why.message()))?;
        }
        printer.flush()?;
        // As with any note, the answer matters more than a closed standard error.
        let _ = anstream::stderr().write_all(printer.postscript.as_bytes());
        outcome
    }

    /// Prints `plain`, or under `--json` the record.
    pub fn line<'a>(
        &mut self,
        plain: impl Display,
        record: impl FnOnce() -> Record<'a>,
    ) -> Outcome<()> {
        let mut line = TimedLine { out: &mut *self.out, deadline: self.deadline, unchecked: 0 };
        let written = match self.json {
            true => serde_json::to_writer(&mut line, &record()).map_err(io::Error::from),
            false => write!(line, "{plain}"),
        };
        if written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::TimedOut) {
            // What was printed must not pass for an answer.
            self.out.write_all(b"...\n")?;
        }
        written?;
        Ok(self.out.write_all(b"\n")?)
    }

    /// Sets one block of plain lines off from the next.
    pub fn empty_line(&mut self) -> Outcome<()> {
        Ok(self.out.write_all(if self.json { b"" } else { b"\n" })?)
    }

    /// Prints `IMPOSSIBLE`, with the reason on standard error.
    pub fn impossible(&mut self, word: &'static str, message: impl Display) -> Outcome {
        self.line("IMPOSSIBLE", || Record::new(Status::Impossible).because(word, &message))?;
        self.flush()?;
        note(message);
        Ok(Exit::NO)
    }

    pub fn add_postscript(&mut self, text: String) {
        self.postscript = text;
    }

    pub fn flush(&mut self) -> Outcome<()> {
        Ok(self.out.flush()?)
    }
}
