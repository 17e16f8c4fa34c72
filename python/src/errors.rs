//! The library's errors as exceptions, with keywords where the program would name flags.

use exactwalk::{Error, Hint, Message, Setting};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    import_exception,
    prelude::*,
};

import_exception!(exactwalk._answers, Undecided);

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Undecided(why) => Undecided::new_err((why.word(), worded(&why.message()))),
        Error::Io(error) => error.into(),
        Error::Input(bad) => match bad.setting() {
            Some(setting) => about(&keyword_of(setting))(bad.into()),
            None => PyValueError::new_err(worded(&bad.message())),
        },
        other => PyValueError::new_err(worded(&other.message())),
    }
}

/// The exception for a bad value of `keyword`.
pub fn about(keyword: &str) -> impl FnOnce(Error) -> PyErr {
    move |error| PyValueError::new_err(format!("{keyword}: {}", worded(&error.message())))
}

pub fn worded(message: &Message) -> String {
    message.worded(as_code)
}

/// The settings whose keywords are not their names.
const RENAMED: [(Setting, &str); 2] = [(Setting::From, "start"), (Setting::To, "goal")];

fn keyword_of(setting: Setting) -> String {
    let renamed = RENAMED.iter().find(|(renamed, _)| *renamed == setting);
    renamed.map_or(setting.name(), |(_, keyword)| keyword).replace('-', "_")
}

pub fn setting_of(keyword: &str) -> PyResult<Setting> {
    let renamed = RENAMED.iter().find(|(_, renamed)| *renamed == keyword);
    (renamed.map(|(setting, _)| *setting))
        .or_else(|| Setting::named(&keyword.replace('_', "-")))
        .ok_or_else(|| PyTypeError::new_err(format!("there is no keyword `{keyword}`")))
}

fn as_code(hint: &Hint) -> String {
    let name = match hint.setting() {
        Setting::Compact => return "Walk.compact()".to_owned(),
        Setting::Longest => return "longest=True".to_owned(),
        other => keyword_of(other),
    };
    let is_number = |value: &str| match hint.setting() {
        Setting::SkipRows | Setting::SkipCols | Setting::Decimals => true,
        Setting::Steps | Setting::Turns | Setting::Straight | Setting::Tolerance => {
            value.parse::<u64>().is_ok()
        }
        _ => false,
    };
    match hint.value() {
        None => format!("`{name}`"),
        Some(value) if is_number(value) => format!("{name}={value}"),
        Some(value) => format!("{name}={value:?}"),
    }
}
