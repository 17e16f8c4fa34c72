//! The values that have no type of their own to read them.

use std::str::FromStr;

use crate::{
    formats::parse_sum,
    limits::{Error, Fault, Result, Setting},
    numbers::Span,
    text::quoted,
};

/// What `read` makes of a value of `setting`, which its error then names.
pub(super) fn value_of<T>(setting: Setting, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().map_err(|error| error.about(setting))
}

/// The error for a setting of something else.
pub(super) fn not_taken() -> Error {
    Fault::Malformed.error("there is no such option")
}

pub(super) fn each<T: FromStr<Err = Error>>(lines: &str) -> Result<Vec<T>> {
    lines.split('\n').map(str::parse).collect()
}

/// A range of sums as a file writes them, in units of the last of its decimal `places`.
pub(super) fn totals(text: &str, places: u32) -> Result<Span> {
    let end = |text: &str| match crate::numbers::whole(text.trim()) {
        _ if text.trim().is_empty() => Ok(String::new()),
        Some(number) => parse_sum(&number.to_string(), places).map(|sum| sum.to_string()),
        None => parse_sum(text, places).map(|sum| sum.to_string()),
    };
    let ends = text.splitn(2, "..").map(end).collect::<Result<Vec<_>>>()?;
    ends.join("..").parse().map_err(|error| match places {
        0 => error,
        _ => Fault::Malformed.error("expected a number, or a range with its lower end first"),
    })
}

pub(super) fn switch(text: &str) -> Result<bool> {
    text.parse().map_err(|_| Fault::Malformed.error("expected true or false"))
}

pub(super) fn whole<T: FromStr>(text: &str) -> Result<T> {
    text.trim().parse().map_err(|_| {
        let text = quoted(text);
        Fault::Malformed
            .error(format!("expected a whole number, 0 or more and in range, not {text}"))
    })
}
