//! The values that have no type of their own to read them.

use std::str::FromStr;

use crate::{
    limits::{Error, Fault, Result, Setting},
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
