//! The grid of weights behind `exactwalk.split`. Its sums are in units of its last decimal place.

use std::{path::PathBuf, sync::Arc};

use exactwalk::{
    Answer, Error, Fault,
    formats::{Export, Separator, WeightsFile, WeightsReader},
    pictures::Picture,
    splits::{Border, Closest, Split, SplitQuery},
};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    arguments::{Argument, limits, settings},
    errors::{about, exception, worded},
    picture::Scene,
    reading::reading,
    results::{Found, Reason, grid},
    work::{linear, observe, watched},
};

type Any<'py> = Bound<'py, PyAny>;

#[pyclass(frozen, module = "exactwalk._native")]
pub struct Weights(pub Arc<WeightsFile>);

/// A border, the sums north-east and south-west of it, and the gap.
#[derive(IntoPyObject)]
struct Sums(String, u64, u64, u64);

impl From<&Split> for Sums {
    fn from(split: &Split) -> Sums {
        Sums(split.border().to_string(), split.north_east(), split.south_west(), split.gap())
    }
}

impl Weights {
    fn query(&self, target: Option<&str>) -> PyResult<SplitQuery<'_>> {
        let target =
            target.map(|text| self.0.parse_sum(text)).transpose().map_err(about("target"))?;
        Ok(target.into_iter().fold(SplitQuery::new(self.0.weights()), SplitQuery::target))
    }
}

#[pymethods]
impl Weights {
    /// `options` holds just the keywords that were given.
    #[new]
    fn new(chunks: &Any<'_>, options: &Bound<'_, PyDict>) -> PyResult<Weights> {
        let mut reader = WeightsReader::new();
        for (setting, text) in settings(options)? {
            reader = reader.set(setting, &text).map_err(exception)?;
        }
        reading(chunks, move |input| Ok(Weights(Arc::new(reader.read(input)?))))
    }

    fn notes(&self) -> Vec<String> {
        self.0.messages().iter().map(worded).collect()
    }

    fn total(&self) -> u64 {
        self.0.weights().total()
    }

    fn rounding_note(&self) -> Option<String> {
        self.0.rounding_note().as_ref().map(worded)
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let weights = self.0.weights();
        let weight = |row, col| weights.get(row, col).unwrap_or(0).to_ne_bytes();
        grid(py, "uint64", (weights.rows(), weights.cols()), weight)
    }

    fn exact(
        &self,
        target: Option<&str>,
        places: u32,
        time: &Any<'_>,
        memory: &Any<'_>,
    ) -> PyResult<Found<Sums>> {
        let query = self.query(target)?.limits(limits(time, memory)?.observer(observe));
        Ok(match watched(time.py(), || query.exact())? {
            Answer::Found(split) => Found::Yes((&split).into()),
            Answer::Impossible(why) => Found::No((why.word(), why.in_decimals(places).to_string())),
        })
    }

    /// The best border, and the limit that stopped the proof if one did.
    fn closest(
        &self,
        target: Option<&str>,
        time: &Any<'_>,
        memory: &Any<'_>,
    ) -> PyResult<(Sums, Option<Reason>)> {
        let query = self.query(target)?.limits(limits(time, memory)?.observer(observe));
        Ok(match &watched(time.py(), || query.closest())? {
            Closest::Proven(split) => (split.into(), None),
            Closest::Unproven(split, why) => {
                (split.into(), Some((why.word(), worded(&why.message()))))
            }
        })
    }

    fn measure(&self, target: Option<&str>, border: &Any<'_>) -> PyResult<Found<Sums>> {
        let (py, query, border) =
            (border.py(), self.query(target)?, Argument("check", border).parsed()?);
        Ok(match py.detach(|| query.measure(&border)) {
            Ok(split) => Found::Yes((&split).into()),
            Err(why) => Found::No(("wrong-shape", why.to_string())),
        })
    }

    /// The bytes of the file that `path` names.
    fn export(
        &self,
        py: Python<'_>,
        border: String,
        target: Option<&str>,
        path: PathBuf,
    ) -> PyResult<Vec<u8>> {
        let (file, query) = (Arc::clone(&self.0), self.query(target)?);
        let split = watched(py, || query.measure(&border.parse()?))?;
        linear(py, split.border().rows() * split.border().cols(), move || {
            let mut bytes = Vec::new();
            file.export(&split, Export::for_path(path)?, &mut bytes).map(|()| bytes)
        })
    }

    fn scene(&self, border: String, places: u32) -> Scene {
        let file = Arc::clone(&self.0);
        Scene::new(move |render| {
            let split = SplitQuery::new(file.weights()).measure(&border.parse()?)?;
            render(Picture::of_weights(file.weights(), Some(&split), places))
        })
    }
}

/// How a small `table` reads two ways, if it does, without the keywords that would settle it.
#[pyfunction]
pub fn ambiguity(table: &[u8]) -> Option<String> {
    match WeightsReader::new().separator(Separator::Char(',')).read(table) {
        Err(Error::Input(bad)) if bad.fault() == Fault::Ambiguous => {
            Some(bad.message().worded(|_| String::new()))
        }
        _ => None,
    }
}

/// A bool array that is true north-east of `border`.
#[pyfunction]
pub fn labels<'py>(py: Python<'py>, border: &str) -> PyResult<Any<'py>> {
    let border: Border = py.detach(|| border.parse()).map_err(exception)?;
    grid(py, "bool", (border.rows(), border.cols()), |row, col| {
        [border.is_north_east(row, col).into()]
    })
}
