//! Solving and judging the contest problems.

use exactwalk::{
    judge::{self, Ruling},
    problems::Problem,
};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::host::{MOST_LETTERS, Result, parsed};

#[wasm_bindgen]
pub fn solve(problem: &str, input: &str) -> Result<String> {
    let mut output = Vec::new();
    let problem: Problem = parsed("problem", problem)?;
    let solved = problem.solve_within(MOST_LETTERS, input.as_bytes(), &mut output)?;
    let output = String::from_utf8_lossy(&output);
    Ok(json!({ "answers": Vec::from_iter(output.lines()), "notes": solved.notes() }).to_string())
}

#[wasm_bindgen]
pub fn judge(problem: &str, input: &str, output: &str) -> Result<String> {
    let ruling = judge::check(parsed("problem", problem)?, input.as_bytes(), output.as_bytes())?;
    let (status, message) = match ruling {
        Ruling::Accepted => ("accepted", String::new()),
        Ruling::Malformed(reason) => ("malformed", reason),
        Ruling::Wrong(reason) => ("wrong", reason),
        other => ("wrong", other.to_string()),
    };
    Ok(json!({ "status": status, "message": message }).to_string())
}
