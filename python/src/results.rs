//! The library's results as Python's values, in bulk.

use std::io::{self, BufWriter, Write};

use exactwalk::{Cell, Error, Limits};
use pyo3::{
    prelude::*,
    types::{PyByteArray, PyBytes, PyInt},
};

use crate::work::{cancel, watched};

/// What one result takes in a Rust list and then in a Python one, besides what it points to.
const BYTES_AN_ITEM: usize = 400;
const CHUNK: usize = 1 << 23;

pub type Pair = (i64, i64);
/// The stable word for why there is no answer, and the sentence.
pub type Reason = (&'static str, String);

/// A result, or the reason that Python makes an `Impossible` of.
#[derive(IntoPyObject)]
pub enum Found<T> {
    Yes(T),
    No(Reason),
}

pub fn pair(cell: Cell) -> Pair {
    (cell.row(), cell.col())
}

/// The int with these digits in base 256, least first.
pub fn int<'py>(py: Python<'py>, digits: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    py.get_type::<PyInt>().call_method1("from_bytes", (PyBytes::new(py, digits), "little"))
}

/// All `items`, unless they pass the memory limit together.
pub fn collected<T>(
    items: impl Iterator<Item = Result<T, Error>>,
    limits: &Limits,
    heap_bytes: impl Fn(&T) -> usize,
) -> Result<Vec<T>, Error> {
    let (mut all, mut bytes) = (Vec::with_capacity(64), 0);
    for item in items {
        let item = item?;
        bytes += (BYTES_AN_ITEM + heap_bytes(&item)) as u64;
        limits.check_memory(bytes)?;
        all.push(item);
    }
    Ok(all)
}

/// All that `write` writes. It is handed over a chunk at a time, with a look for signals at each.
pub fn written<'py>(
    py: Python<'py>,
    about_bytes: u64,
    write: impl FnOnce(&mut BufWriter<Appender>) -> Result<(), Error> + Send,
) -> PyResult<Bound<'py, PyByteArray>> {
    let bytes = PyByteArray::new(py, &[]);
    let appender = Appender(bytes.clone().unbind());
    let mut out = BufWriter::with_capacity(about_bytes.min(CHUNK as u64) as usize, appender);
    let outcome = watched(py, || write(&mut out));
    // Dropping the writer would flush it, even after a failure.
    let (appender, rest) = out.into_parts();
    outcome.and_then(|()| appender.append(py, &rest.unwrap_or_default()))?;
    Ok(bytes)
}

pub struct Appender(Py<PyByteArray>);

impl Appender {
    fn append(&self, py: Python<'_>, chunk: &[u8]) -> PyResult<()> {
        py.check_signals()?;
        self.0.call_method1(py, "extend", (PyBytes::new(py, chunk),)).map(drop)
    }
}

impl Write for Appender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK)];
        match Python::try_attach(|py| self.append(py, chunk).map_err(cancel)) {
            Some(Ok(())) => Ok(chunk.len()),
            _ => Err(io::Error::other("the work was cancelled")),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The NumPy array of this `dtype` and shape over `bytes`, without a copy.
pub fn array<'py>(
    bytes: Bound<'py, PyByteArray>,
    dtype: &str,
    shape: (u64, u64),
) -> PyResult<Bound<'py, PyAny>> {
    let numpy = bytes.py().import("numpy")?;
    numpy.call_method1("frombuffer", (bytes, dtype))?.call_method1("reshape", (shape,))
}

/// The array whose cells are `cell(row, col)`, each as its bytes in this machine's order.
pub fn grid<'py, const N: usize>(
    py: Python<'py>,
    dtype: &str,
    (rows, cols): (usize, usize),
    cell: impl Fn(usize, usize) -> [u8; N] + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let bytes = written(py, (rows * cols * N) as u64, move |out| {
        for row in 0..rows {
            (0..cols).try_for_each(|col| out.write_all(&cell(row, col)))?;
        }
        Ok(())
    })?;
    array(bytes, dtype, (rows as u64, cols as u64))
}
