//! Walks, which JavaScript holds as their text.

use exactwalk::{Cell, Walk};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host::{Failure, MOST_LETTERS, Result, parsed};

/// A longer walk crosses as compact text.
const MOST_PLAIN_STEPS: u64 = 1 << 12;

pub fn walk_json(query: &exactwalk::Query, walk: Walk) -> Value {
    let start = query.start_of(&walk).unwrap_or_default().to_string();
    let cost = query.cost_of(&walk).map(|cost| cost.to_string());
    let (steps, walk) = (walk.steps(), walk.with_start(None));
    let is_plain = steps <= MOST_PLAIN_STEPS;
    let moves = if is_plain { walk.to_string() } else { walk.compact().to_string() };
    json!({ "start": start, "steps": steps.to_string(), "moves": moves, "isPlain": is_plain, "cost": cost })
}

fn ensure_room(count: u64, of: &str) -> Result<()> {
    if count <= MOST_LETTERS {
        return Ok(());
    }
    let message = format!("{count} {of} are past the limit of 2^27 spelt out; use compact()");
    Err(Failure::about("walk", &message.into()))
}

#[wasm_bindgen]
pub fn spelt(moves: &str) -> Result<String> {
    let walk: Walk = parsed("walk", moves)?;
    ensure_room(walk.spelt_len(), "letters")?;
    Ok(walk.to_string())
}

#[wasm_bindgen]
pub fn compact(moves: &str) -> Result<String> {
    Ok(parsed::<Walk>("walk", moves)?.compact().to_string())
}

#[wasm_bindgen]
pub fn end(start: &str, moves: &str) -> Result<String> {
    Ok(parsed::<Walk>("walk", moves)?.end(parsed::<Cell>("start", start)?).to_string())
}

/// A row and a column for the start, and for each of the first `steps` steps.
#[wasm_bindgen]
pub fn cells(start: &str, moves: &str, steps: u64) -> Result<Vec<i32>> {
    let walk: Walk = parsed("walk", moves)?;
    ensure_room(steps, "steps")?;
    let cells = walk.cells(parsed::<Cell>("start", start)?).take(steps as usize + 1);
    // Room that grew by doubling would pass the most that one allocation may have.
    let mut numbers = Vec::with_capacity(2 * (steps as usize + 1));
    for number in cells.flat_map(|cell| [cell.row(), cell.col()]) {
        let too_far = |_| Failure::about("walk", &"its cells do not fit an Int32Array".into());
        numbers.push(number.try_into().map_err(too_far)?);
    }
    Ok(numbers)
}
