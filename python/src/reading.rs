//! Python's files and arrays, as a stream of bytes for the library's readers.

use std::{
    io::{self, Cursor, Read},
    sync::mpsc::{self, Receiver, Sender},
};

use exactwalk::Error;
use pyo3::{prelude::*, pybacked::PyBackedBytes};

use crate::work::{Event, aside};

/// Runs `work` on the bytes that the iterable `chunks` yields. Only a few chunks are held at a time.
pub fn reading<T: Send + 'static>(
    chunks: &Bound<'_, PyAny>,
    work: impl FnOnce(Feed) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (py, mut chunks) = (chunks.py(), chunks.try_iter()?);
    let (give, given) = mpsc::channel();
    let work = |ask: Sender<Event>| {
        let _ = ask.send(Event::Request);
        work(Feed { chunk: None, has_ended: false, ask, given })
    };
    aside(py, work, || {
        let chunk = chunks.next().map(|chunk| PyResult::Ok(chunk?.extract()?)).transpose()?;
        // The work may have ended already, with an error of its own.
        let _ = give.send(chunk);
        Ok(())
    })
}

/// It asks one chunk ahead, so Python makes the next while this one is read.
pub struct Feed {
    chunk: Option<Cursor<PyBackedBytes>>,
    has_ended: bool,
    ask: Sender<Event>,
    given: Receiver<Option<PyBackedBytes>>,
}

impl Read for Feed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let filled = self.chunk.as_mut().map_or(Ok(0), |chunk| chunk.read(buffer))?;
            if filled > 0 || buffer.is_empty() || self.has_ended {
                return Ok(filled);
            }
            self.chunk = self.given.recv().map_err(io::Error::other)?.map(Cursor::new);
            self.has_ended = self.chunk.is_none();
            if !self.has_ended {
                self.ask.send(Event::Request).map_err(|_| io::Error::other("nobody waits"))?;
            }
        }
    }
}
