//! Pictures that own what they show.

use std::sync::Arc;

use exactwalk::{Error, pictures::Picture};
use pyo3::prelude::*;

use crate::work::aside;

type Render<'a> = &'a dyn Fn(Picture) -> Result<Vec<u8>, Error>;
type Draw = dyn Fn(Render) -> Result<Vec<u8>, Error> + Send + Sync;

/// A picture that is made only when it is asked for in some form.
#[pyclass(frozen, module = "exactwalk._native")]
pub struct Scene(Arc<Draw>);

impl Scene {
    /// `draw` makes the picture and hands it to its argument. It must not call Python.
    pub fn new(draw: impl Fn(Render) -> Result<Vec<u8>, Error> + Send + Sync + 'static) -> Scene {
        Scene(Arc::new(draw))
    }

    fn rendered(
        &self,
        py: Python<'_>,
        render: impl Fn(Picture) -> Result<Vec<u8>, Error> + Send + 'static,
    ) -> PyResult<Vec<u8>> {
        let draw = Arc::clone(&self.0);
        aside(py, move |_| draw(&render), || Ok(()))
    }
}

#[pymethods]
impl Scene {
    fn svg(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.rendered(py, |picture| Ok(picture.to_svg().into_bytes()))
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.rendered(py, |picture| picture.to_png())
    }

    fn text(&self, py: Python<'_>, cols: usize, lines: usize, colour: bool) -> PyResult<Vec<u8>> {
        self.rendered(py, move |picture| match colour {
            true => Ok(picture.to_coloured_text(cols, lines).into_bytes()),
            false => Ok(picture.to_text(cols, lines).into_bytes()),
        })
    }
}
