//! Pictures that own what they show.

use std::sync::Arc;

use exactwalk::{Error, pictures::Picture};
use pyo3::prelude::*;

use crate::work::aside;

type Bytes = Result<Vec<u8>, Error>;
type Render<'a> = &'a dyn Fn(Picture) -> Bytes;

#[derive(Clone, Copy)]
pub enum Form {
    Svg,
    Png,
    Text { cols: usize, lines: usize, colour: bool },
}

/// A picture that is made only when it is asked for in some form.
#[pyclass(frozen, module = "exactwalk._native")]
pub struct Scene(Arc<dyn Fn(Form) -> Bytes + Send + Sync>);

impl Scene {
    /// `draw` makes the picture and hands it to its argument. It must not call Python.
    pub fn new(draw: impl Fn(Render) -> Bytes + Send + Sync + 'static) -> Scene {
        Scene::in_forms(move |form| {
            draw(&|picture| match form {
                Form::Svg => Ok(picture.to_svg().into()),
                Form::Png => picture.to_png(),
                Form::Text { cols, lines, colour: true } => {
                    Ok(picture.to_coloured_text(cols, lines).into())
                }
                Form::Text { cols, lines, colour: false } => {
                    Ok(picture.to_text(cols, lines).into())
                }
            })
        })
    }

    /// The same, where `draw` makes each form itself.
    pub fn in_forms(draw: impl Fn(Form) -> Bytes + Send + Sync + 'static) -> Scene {
        Scene(Arc::new(draw))
    }

    fn rendered(&self, py: Python<'_>, form: Form) -> PyResult<Vec<u8>> {
        let draw = Arc::clone(&self.0);
        aside(py, move |_| draw(form), || Ok(()))
    }
}

#[pymethods]
impl Scene {
    fn svg(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.rendered(py, Form::Svg)
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.rendered(py, Form::Png)
    }

    fn text(&self, py: Python<'_>, cols: usize, lines: usize, colour: bool) -> PyResult<Vec<u8>> {
        self.rendered(py, Form::Text { cols, lines, colour })
    }
}
