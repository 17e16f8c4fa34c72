//! What both modules send to JavaScript: errors, messages and progress.

use std::{ops::ControlFlow, str::FromStr, time::Duration};

use exactwalk::{Error, Limits, Message, Undecided};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../lib/host.js")]
extern "C" {
    fn failure(json: &str) -> JsValue;
    fn progress(fraction: Option<f64>) -> bool;
}

/// An error, on its way to being thrown.
pub struct Failure(Value);

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    /// Bad input for the option `name`.
    pub fn about(name: &str, message: &Message) -> Failure {
        Failure(json!({ "about": name, "parts": parts(message) }))
    }

    pub fn unknown(name: &str) -> Failure {
        Failure::about(name, &"there is no such option".into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match &error {
            Error::Undecided(why) => Failure(undecided(why)),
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
    // The mark is longer than any run of it that the message quotes.
    let plain = message.worded(|_| String::new());
    let mark = format!("\u{1}{}", "\0".repeat(plain.matches('\0').count() + 1));
    let mut hints = message.hints();
    let mut parts = Vec::new();
    for text in message.worded(|_| mark.clone()).split(&mark) {
        parts.push(json!(text));
        parts.extend(
            hints
                .next()
                .map(|hint| json!({ "flag": hint.setting().name(), "value": hint.value() })),
        );
    }
    parts
}

/// The value of the option `name`.
pub fn parsed<T: FromStr<Err = Error>>(name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|error: Error| Failure::about(name, &error.message()))
}

/// The value of the option `name`, which must be a whole number that fits `T`.
#[cfg(feature = "extras")]
pub fn whole<T: FromStr>(name: &str, text: &str) -> Result<T> {
    let message = || format!("expected a whole number, 0 or more and in range, not {text:?}");
    text.trim().parse().map_err(|_| Failure::about(name, &message().into()))
}

/// Limits that report their progress. A time of 0 seconds is no limit.
pub fn limits(seconds: f64, bytes: f64) -> Limits {
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
    Limits::default().time(time).memory(bytes as u64).observer(|done| {
        if progress(done.fraction()) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}

/// The options in a list of names and values in turn.
#[cfg(feature = "extras")]
pub fn options(settings: &[String]) -> impl Iterator<Item = (&str, &str)> {
    settings.as_chunks().0.iter().map(|[name, value]| (name.as_str(), value.as_str()))
}
