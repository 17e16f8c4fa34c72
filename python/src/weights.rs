//! The grid of weights behind `exactwalk.split`. Its sums are in units of its last decimal place.

use std::{io::Write, path::PathBuf, sync::Arc};

use exactwalk::{
    Answer, Error, Fault, SplitRequest,
    formats::{Export, Separator, WeightsFile, WeightsReader},
    pictures::Picture,
    splits::{Closest, Parts, Split},
};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    arguments::{Argument, limits, settings},
    errors::{exception, worded},
    picture::Scene,
    reading::reading,
    results::{Found, Reason, array, grid, written},
    work::{linear, observe, watched},
};

type Any<'py> = Bound<'py, PyAny>;

#[pyclass(frozen, module = "exactwalk._native")]
pub struct Weights(pub Arc<WeightsFile>);

/// A border or the CSV of parts, their sums, the gap, and what stopped the search if anything did.
#[derive(IntoPyObject)]
struct Sums(String, Vec<u64>, u64, Option<Reason>);

impl Sums {
    fn of_border(split: &Split) -> Sums {
        Sums(split.border().to_string(), split.sums().into(), split.gap(), None)
    }

    fn of_parts(parts: &Parts) -> Sums {
        Sums(parts.to_string(), parts.sums().into(), parts.gap(), None)
    }

    fn of_best<T>(closest: Closest<T>, sums: fn(&T) -> Sums) -> Sums {
        let Closest::Unproven(best, why) = &closest else { return sums(closest.split()) };
        Sums { 3: Some((why.word(), worded(&why.message()))), ..sums(best) }
    }
}

type Question<'py> = Bound<'py, PyDict>;

impl Weights {
    fn request(&self, question: &Question<'_>) -> PyResult<SplitRequest<'_>> {
        self.0.request(&settings(question)?).map_err(exception)
    }

    fn parts(&self, question: &Question<'_>, text: &str) -> PyResult<Parts> {
        let request = self.request(question)?;
        watched(question.py(), || request.restore(text))
    }
}

#[pymethods]
impl Weights {
    /// `options` holds just the keywords that were given.
    #[new]
    #[pyo3(signature = (chunks, options, path=None))]
    fn new(
        chunks: &Any<'_>,
        options: &Bound<'_, PyDict>,
        path: Option<PathBuf>,
    ) -> PyResult<Weights> {
        let mut reader = path.into_iter().fold(WeightsReader::new(), WeightsReader::path);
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

    fn solve(
        &self,
        question: &Question<'_>,
        closest: bool,
        time: &Any<'_>,
        memory: &Any<'_>,
    ) -> PyResult<Found<Sums>> {
        let SplitRequest { query, parts, .. } = self.request(question)?;
        let query = query.limits(limits(time, memory)?.observer(observe));
        let answer = watched(time.py(), || {
            Ok(match (parts, closest) {
                (None, false) => query.exact()?.map(|split| Sums::of_border(&split)),
                (None, true) => Answer::Found(Sums::of_best(query.closest()?, Sums::of_border)),
                (Some(count), false) => query.parts(count)?.map(|parts| Sums::of_parts(&parts)),
                (Some(count), true) => {
                    Answer::Found(Sums::of_best(query.closest_parts(count)?, Sums::of_parts))
                }
            })
        })?;
        Ok(match answer {
            Answer::Found(sums) => Found::Yes(sums),
            Answer::Impossible(why) => Found::No((why.word(), why.in_decimals(self.0.decimals()))),
        })
    }

    /// The border's sums, and whether the gap is within the tolerance.
    fn measure(&self, question: &Question<'_>, border: &Any<'_>) -> PyResult<Found<(Sums, bool)>> {
        let (query, parsed) = (self.request(question)?.query, Argument("check", border).parsed()?);
        Ok(match border.py().detach(|| query.measure(&parsed)) {
            Ok(split) => Found::Yes((Sums::of_border(&split), query.accepts(&split))),
            Err(why) => Found::No(("wrong-shape", why.to_string())),
        })
    }

    fn labels<'py>(&self, question: &Question<'py>, text: &str) -> PyResult<Any<'py>> {
        let parts = self.parts(question, text)?;
        let [rows, cols] = parts.shape().map(|side| side as u64);
        let bytes = written(question.py(), 2 * rows * cols, |out| {
            Ok(parts.labels().try_for_each(|label| out.write_all(&label.to_ne_bytes()))?)
        })?;
        array(bytes, "uint16", (rows, cols))
    }

    /// The bytes of the file that `path` names.
    fn export(&self, question: &Question<'_>, text: &str, path: PathBuf) -> PyResult<Vec<u8>> {
        let (file, parts) = (Arc::clone(&self.0), self.parts(question, text)?);
        linear(question.py(), parts.shape().iter().product(), move || {
            let mut bytes = Vec::new();
            file.export(parts, Export::for_path(path)?, &mut bytes).map(|()| bytes)
        })
    }

    /// Weights from a pickle are whole numbers, so they need their `places`.
    fn scene(&self, question: &Question<'_>, text: &str, places: u32) -> PyResult<Scene> {
        let (file, parts) = (Arc::clone(&self.0), self.parts(question, text)?);
        Ok(Scene::new(move |render| match places == file.decimals() {
            true => render(Picture::of_file(&file, Some(parts.clone()))),
            false => render(Picture::of_parts(file.weights(), parts.clone(), places)),
        }))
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
