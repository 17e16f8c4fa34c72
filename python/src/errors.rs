//! The library's errors as exceptions, with keywords where the program would name flags.

use exactwalk::{Error, Hint, Message, Setting};
use pyo3::{exceptions::PyValueError, import_exception, prelude::*};

import_exception!(exactwalk._answers, Undecided);

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Undecided(why) => Undecided::new_err((why.word(), worded(&why.message()))),
        Error::Io(error) => error.into(),
        other => PyValueError::new_err(worded(&other.message())),
    }
}

/// The exception for a bad value of `keyword`.
pub fn about(keyword: &str) -> impl FnOnce(Error) -> PyErr {
    move |error| PyValueError::new_err(format!("{keyword}: {}", worded(&error.message())))
}

pub fn worded(message: &Message) -> String {
    message.worded(keyword)
}

fn keyword(hint: &Hint) -> String {
    let name = match hint.setting() {
        Setting::Compact => return "Walk.compact()".to_owned(),
        Setting::Longest => return "longest=True".to_owned(),
        Setting::From => "start".to_owned(),
        Setting::To => "goal".to_owned(),
        other => other.name().replace('-', "_"),
    };
    let is_number = |value: &str| match hint.setting() {
        Setting::SkipRows | Setting::SkipCols | Setting::Decimals => true,
        Setting::Steps | Setting::Turns | Setting::Straight => value.parse::<u64>().is_ok(),
        _ => false,
    };
    match hint.value() {
        None => format!("`{name}`"),
        Some(value) if is_number(value) => format!("{name}={value}"),
        Some(value) => format!("{name}={value:?}"),
    }
}
