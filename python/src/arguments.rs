//! Python's values as the library's. A wrong type is a `TypeError`, and a wrong value a `ValueError`.

use std::{str::FromStr, time::Duration};

use exactwalk::{Cell, Clue, Count, Error, Jump, Limits, Setting};
use pyo3::{
    exceptions::{PyOverflowError, PyTypeError, PyValueError},
    prelude::*,
    sync::PyOnceLock,
    types::{PyBytes, PyDict, PyRange, PyString, PyTuple},
};

use crate::errors::{about, setting_of};

const A_CELL: &str = "a cell (row, col) of two ints";

/// A value, with the keyword that errors name it by.
#[derive(Clone, Copy)]
pub struct Argument<'a, 'py>(pub &'a str, pub &'a Bound<'py, PyAny>);

impl<'a, 'py> Argument<'a, 'py> {
    /// What `read` makes of the value, unless that is `None`.
    pub fn optional<T>(self, read: impl FnOnce(Self) -> PyResult<T>) -> PyResult<Option<T>> {
        if self.1.is_none() { Ok(None) } else { read(self).map(Some) }
    }

    pub fn text(self) -> PyResult<&'a str> {
        self.1.cast::<PyString>().map_err(|_| self.not("a str"))?.to_str()
    }

    pub fn parsed<T: FromStr<Err = Error>>(self) -> PyResult<T> {
        self.text()?.parse().map_err(about(self.0))
    }

    pub fn whole(self) -> PyResult<u64> {
        self.1.extract().map_err(|error| self.refusal(error, "an int", "from 0 to 2**64 - 1"))
    }

    pub fn signed(self) -> PyResult<i64> {
        self.1.extract().map_err(|error| self.refusal(error, "an int", "within 10**18 of 0"))
    }

    /// A number of things to hold or to skip. So many as it is cut down to are past every limit.
    pub fn size(self) -> PyResult<usize> {
        Ok(self.whole()?.try_into().unwrap_or(usize::MAX))
    }

    /// A whole number of any size.
    pub fn count(self) -> PyResult<Count> {
        let index = self.1.py().import("operator")?.call_method1("index", (self.1,));
        let number = index.map_err(|_| self.not("an int"))?;
        if number.lt(0)? {
            return Err(self.must_be("0 or more"));
        }
        let bits: usize = number.call_method0("bit_length")?.extract()?;
        let bytes = number.call_method1("to_bytes", (bits.div_ceil(8), "little"))?;
        Ok(Count::from_le_bytes(bytes.cast::<PyBytes>()?.as_bytes()))
    }

    pub fn cell(self) -> PyResult<Cell> {
        let (row, col) = self.pair().ok_or_else(|| self.not(A_CELL))?;
        let number = |part: Bound<'py, PyAny>| {
            part.extract().map_err(|error| self.refusal(error, A_CELL, "within 10**18 of 0"))
        };
        Ok(Cell::new(number(row)?, number(col)?))
    }

    pub fn clue(self) -> PyResult<Clue> {
        let (cell, number) = self.pair().ok_or_else(|| self.not("a cell and its number"))?;
        Ok(Clue::new(Argument(self.0, &cell).cell()?, Argument(self.0, &number).whole()?))
    }

    /// The value as the library takes `setting`, or `None` for a list with nothing in it.
    fn written(self, setting: Setting) -> PyResult<Option<String>> {
        let lines = match setting {
            Setting::From | Setting::To => self.areas()?,
            Setting::Via => self.waypoints()?,
            Setting::Moves => vec![self.moves()?],
            Setting::Steps | Setting::Turns | Setting::Straight => vec![self.span()?],
            Setting::Cost | Setting::Sum => vec![self.total()?],
            Setting::FirstArrival | Setting::NoMarks => vec![self.1.is_truthy()?.to_string()],
            Setting::Margin
            | Setting::Gap
            | Setting::SkipRows
            | Setting::SkipCols
            | Setting::Decimals
            | Setting::Band
            | Setting::Parts => {
                vec![self.whole()?.to_string()]
            }
            Setting::Nodata => self.each(|word| word.text().map(str::to_owned))?,
            _ => vec![self.text()?.to_owned()],
        };
        Ok((!lines.is_empty()).then(|| lines.join("\n")))
    }

    /// Text as it stands, or else what `write` makes of the value.
    fn text_or<T: ToString>(self, write: impl FnOnce() -> PyResult<T>) -> PyResult<String> {
        Ok(if self.is_text() { self.text()?.to_owned() } else { write()?.to_string() })
    }

    /// A cell, a word, or some of those.
    fn areas(self) -> PyResult<Vec<String>> {
        let areas = self.one_or_more(|area| area.text_or(|| area.cell()))?;
        if areas.is_empty() { Err(self.must_be("one cell or more")) } else { Ok(areas) }
    }

    /// A cell, a cell with its step, or some of those.
    fn waypoints(self) -> PyResult<Vec<String>> {
        self.one_or_more(|waypoint| match waypoint.pair() {
            Some((cell, step)) if cell.is_instance_of::<PyTuple>() => {
                let cell = Argument(self.0, &cell).cell()?;
                Ok(format!("{cell}@{}", Argument("a waypoint's step", &step).whole()?))
            }
            _ => waypoint.text_or(|| waypoint.cell()),
        })
    }

    /// A name, or some moves, each as text or as its change of row and column.
    fn moves(self) -> PyResult<String> {
        let jump = |by: Cell| Jump::new(by.row(), by.col()).map_err(about(self.0));
        Ok(self.one_or_more(|step| step.text_or(|| step.cell().and_then(jump)))?.join(","))
    }

    /// A span, or one number with decimal places.
    fn total(self) -> PyResult<String> {
        let is_fraction = self.1.hasattr("__float__")? && !self.1.hasattr("__index__")?;
        if is_fraction { Ok(self.1.str()?.to_string()) } else { self.span() }
    }

    fn span(self) -> PyResult<String> {
        const A_SPAN: &str = "an int, a range, or a str such as \"10..16\"";
        const WITHIN: &str = "from 0 to 10**18";
        if !self.1.is_instance_of::<PyRange>() {
            return self.text_or(|| match self.1.extract::<u64>() {
                // To the library this one would mean "no top".
                Ok(u64::MAX) => Err(self.must_be(WITHIN)),
                number => number.map_err(|error| self.refusal(error, A_SPAN, WITHIN)),
            });
        }
        if !self.1.is_truthy()? || self.1.getattr("step")?.ne(1)? {
            return Err(self.must_be("a range that is not empty, and whose step is 1"));
        }
        let end = |place: isize| Argument(self.0, &self.1.get_item(place)?).whole();
        Ok(format!("{}..{}", end(0)?, end(-1)?))
    }

    /// Seconds, of which 0 and `None` mean no limit.
    pub fn seconds(self) -> PyResult<Option<Duration>> {
        let seconds: Option<f64> =
            self.1.extract().map_err(|error| self.refusal(error, "a number", "a float"))?;
        match seconds {
            None | Some(0.0) => Ok(None),
            Some(seconds) if seconds > 0.0 => Ok(Duration::try_from_secs_f64(seconds).ok()),
            Some(_) => Err(self.must_be("a number of seconds, 0 or more")),
        }
    }

    fn bytes(self) -> PyResult<u64> {
        if !self.is_text() {
            return self.whole();
        }
        let size = parse_size::parse_size(self.text()?);
        size.map_err(|_| self.must_be("a size, such as \"500MB\" or \"8GiB\""))
    }

    /// What `read` makes of each item of a tuple.
    pub fn each<T>(self, read: impl Fn(Argument<'_, 'py>) -> PyResult<T>) -> PyResult<Vec<T>> {
        let items = self.1.cast::<PyTuple>().map_err(|_| self.not("a list"))?;
        let read = |item| self.1.py().check_signals().and_then(|()| read(Argument(self.0, &item)));
        items.iter().map(read).collect()
    }

    /// Any item that is a tuple ends in a number, and a tuple of items does not.
    fn one_or_more<T>(self, read: impl Fn(Argument<'_, 'py>) -> PyResult<T>) -> PyResult<Vec<T>> {
        let is_item = |last: Bound<'py, PyAny>| {
            last.is_instance_of::<PyTuple>() || last.is_instance_of::<PyString>()
        };
        match self.1.cast::<PyTuple>() {
            Ok(items) if items.iter().next_back().is_none_or(is_item) => self.each(read),
            _ => Ok(vec![read(self)?]),
        }
    }

    fn is_text(self) -> bool {
        self.1.is_instance_of::<PyString>()
    }

    fn pair(self) -> Option<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let pair = self.1.cast::<PyTuple>().ok().filter(|pair| pair.len() == 2)?;
        pair.get_item(0).ok().zip(pair.get_item(1).ok())
    }

    fn must_be(self, what: &str) -> PyErr {
        PyValueError::new_err(format!("{} must be {what}", self.0))
    }

    fn not(self, what: &str) -> PyErr {
        let shown = (|| {
            let reprlib = self.1.py().import("reprlib")?;
            reprlib.call_method1("repr", (self.1,))?.extract::<String>()
        })();
        let shown = shown.unwrap_or_else(|_| "this".to_owned());
        PyTypeError::new_err(format!("{} takes {what}, not {shown}", self.0))
    }

    /// Rewords the `error` of a conversion to a number.
    fn refusal(self, error: PyErr, kind: &str, range: &str) -> PyErr {
        match self.1.py() {
            py if error.is_instance_of::<PyOverflowError>(py) => self.must_be(range),
            py if error.is_instance_of::<PyTypeError>(py) => self.not(kind),
            _ => error,
        }
    }
}

/// The keywords whose values are not `None`, as the library takes them.
pub fn settings(keywords: &Bound<'_, PyDict>) -> PyResult<Vec<(Setting, String)>> {
    let mut settings = Vec::new();
    for (keyword, value) in keywords.copy()?.iter().filter(|(_, value)| !value.is_none()) {
        let value = Argument(keyword.extract()?, &value);
        let setting = setting_of(value.0)?;
        settings.extend(value.written(setting)?.map(|text| (setting, text)));
    }
    Ok(settings)
}

/// The limits, with no observer yet.
pub fn limits(time: &Bound<'_, PyAny>, memory: &Bound<'_, PyAny>) -> PyResult<Limits> {
    // Rust ends the process if an allocation fails, so the limit must come first.
    let bytes = Argument("memory_limit", memory).bytes()?.min(physical_memory(memory.py()));
    Ok(Limits::default().time(Argument("time_limit", time).seconds()?).memory(bytes))
}

fn physical_memory(py: Python<'_>) -> u64 {
    static BYTES: PyOnceLock<u64> = PyOnceLock::new();
    let sysconf = |name| py.import("os")?.call_method1("sysconf", (name,))?.extract::<u64>();
    let bytes = || PyResult::Ok(sysconf("SC_PHYS_PAGES")? * sysconf("SC_PAGE_SIZE")?);
    // Windows has no `sysconf`.
    *BYTES.get_or_init(py, || bytes().unwrap_or(u64::MAX))
}
