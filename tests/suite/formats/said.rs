//! What readers say beside their result, and the files that other programs wrote.

use std::{
    fs,
    path::{Path, PathBuf},
};

use exactwalk::{
    Message,
    formats::{MapReader, WeightsReader},
};

/// A file that `samples/write.py` made, or one of those made by hand in `samples/small`.
pub fn sample(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap()
}

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/formats/samples").join(name)
}

/// The messages as they display, one to a line.
pub fn lines(messages: &[Message]) -> String {
    Vec::from_iter(messages.iter().map(Message::to_string)).join("\n")
}

pub trait Noting {
    fn noted(&self, file: impl AsRef<[u8]>) -> String;

    /// Asserts that the notes hold each of the `|`-separated `parts`.
    #[track_caller]
    fn notes(&self, file: impl AsRef<[u8]>, parts: &str) {
        let notes = self.noted(file);
        assert!(parts.split('|').all(|part| notes.contains(part)), "{notes}");
    }
}

impl Noting for MapReader {
    fn noted(&self, file: impl AsRef<[u8]>) -> String {
        lines(self.read(file.as_ref()).unwrap().messages())
    }
}

impl Noting for WeightsReader {
    fn noted(&self, file: impl AsRef<[u8]>) -> String {
        lines(self.read(file.as_ref()).unwrap().messages())
    }
}
