//! What both modules send to JavaScript: errors, messages and progress.

use std::{ops::ControlFlow, str::FromStr, time::Duration};

use exactwalk::{Error, Hint, Limits, Message, Setting, Undecided};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../lib/host.js")]
extern "C" {
    fn failure(json: &str) -> JsValue;
    fn progress(fraction: Option<f64>) -> bool;
}

/// JavaScript engines hold strings of about twice this length, and arrays of this many cells.
pub const MOST_LETTERS: u64 = 1 << 27;

/// An error, on its way to being thrown.
pub struct Failure(Value);

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    /// Bad input for the option `name`.
    pub fn about(name: &str, message: &Message) -> Failure {
        Failure(json!({ "about": name, "parts": parts(message) }))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match &error {
            Error::Undecided(why) => Failure(undecided(why)),
            Error::Input(bad) => {
                let about = bad.setting().map(Setting::name);
                Failure(json!({ "about": about, "parts": parts(&bad.message()) }))
            }
            _ => Failure(json!({ "parts": parts(&error.message()) })),
        }
    }
}

impl From<Failure> for JsValue {
    fn from(error: Failure) -> JsValue {
        failure(&error.0.to_string())
    }
}

pub fn undecided(why: &Undecided) -> Value {
    json!({ "reason": why.word(), "parts": parts(&why.message()) })
}

/// A message's texts and hints in turn.
pub fn parts(message: &Message) -> Vec<Value> {
    let hinted = |hint: &Hint| json!({ "flag": hint.setting().name(), "value": hint.value() });
    let parts = message.parts().flat_map(|(text, hint)| [Some(json!(text)), hint.map(hinted)]);
    parts.flatten().collect()
}

/// The value of the option `name`.
pub fn parsed<T: FromStr<Err = Error>>(name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|error: Error| Failure::about(name, &error.message()))
}

/// Limits that report their progress. A time of 0 seconds is no limit.
pub fn limits(seconds: f64, bytes: f64) -> Limits {
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
    Limits::default().time(time).memory(bytes as u64).observer(|done| {
        if progress(done.fraction()) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}

/// The settings in a list of flags and values in turn.
pub fn settings(list: &[String]) -> Result<Vec<(Setting, &str)>> {
    let pairs = list.as_chunks().0.iter().map(|[flag, value]| match Setting::named(flag) {
        Some(setting) => Ok((setting, value.as_str())),
        None => Err(Failure::about(flag, &"there is no such option".into())),
    });
    pairs.collect()
}
