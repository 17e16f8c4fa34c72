//! Pictures, as the bytes of a file.

use exactwalk::{Cell, Walk, pictures::Picture};
use wasm_bindgen::prelude::*;

use crate::{
    host::{Result, parsed},
    query::Query,
    splits::Weights,
};

/// What to make of a picture.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Form {
    Svg,
    Png,
    Title,
}

impl Form {
    fn of(self, picture: &Picture) -> Result<Vec<u8>> {
        Ok(match self {
            Form::Svg => picture.to_svg().into(),
            Form::Png => picture.to_png()?,
            Form::Title => picture.title().into(),
        })
    }
}

#[wasm_bindgen]
pub fn draw_board(form: Form, query: &Query) -> Result<Vec<u8>> {
    form.of(&Picture::of_board(&query.0)?)
}

#[wasm_bindgen]
pub fn draw_walks(form: Form, query: &Query, walks: Vec<String>) -> Result<Vec<u8>> {
    let walks = walks.iter().map(|walk| parsed("walk", walk)).collect::<Result<Vec<Walk>>>()?;
    form.of(&Picture::of_walks(&query.0, &walks)?)
}

/// `cells` holds a row and a column for each landing.
#[wasm_bindgen]
pub fn draw_landings(form: Form, query: &Query, cells: &[f64]) -> Result<Vec<u8>> {
    let cells = cells.as_chunks().0.iter().map(|&[row, col]| Cell::new(row as i64, col as i64));
    form.of(&Picture::of_landings(&query.0, cells)?)
}

#[wasm_bindgen]
pub fn draw_counts(form: Form, query: &Query) -> Result<Vec<u8>> {
    form.of(&Picture::of_counts(&query.0, &query.0.count_by_cell(None)?)?)
}

#[wasm_bindgen]
pub fn draw_weights(
    form: Form,
    weights: &Weights,
    question: Vec<String>,
    answer: Option<String>,
) -> Result<Vec<u8>> {
    let parts = answer.map(|answer| weights.restore(&question, &answer)).transpose()?;
    form.of(&Picture::of_file(&weights.file, parts))
}

#[wasm_bindgen]
pub fn draw_case(
    form: Form,
    problem: &str,
    input: &str,
    index: usize,
    output: Option<String>,
) -> Result<Option<Vec<u8>>> {
    let picture = Picture::of_case(parsed("problem", problem)?, input, index, output.as_deref())?;
    picture.map(|picture| form.of(&picture)).transpose()
}
