//! Messages that point to settings, which each front end names in its own way.

use std::{cell::RefCell, fmt};

use super::setting::Setting;

impl Setting {
    /// The hint to give it this `value`.
    pub(crate) fn to(self, value: impl ToString) -> Hint {
        Hint { setting: self, value: Some(value.to_string()) }
    }
}

/// A setting that a message points to, perhaps with a value. It displays as a flag for a shell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hint {
    setting: Setting,
    value: Option<String>,
}

impl Hint {
    /// The setting.
    pub fn setting(&self) -> Setting {
        self.setting
    }

    /// The value to give it, if the message suggests one.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |letter: char| letter.is_alphanumeric() || ",.-+_@".contains(letter);
        write!(out, "--{}", self.setting.name())?;
        match self.value() {
            None => Ok(()),
            Some(value) if !value.is_empty() && value.chars().all(is_plain) => {
                write!(out, " {value}")
            }
            Some(value) => write!(out, " '{}'", value.replace('\'', r"'\''")),
        }
    }
}

/// The text of an error or a note, with its [`Hint`]s kept apart. It displays them as flags.
///
/// ```
/// # use exactwalk::{Setting, formats::WeightsReader};
/// let message = WeightsReader::new().read("0,1\n5,7".as_bytes()).unwrap_err().message();
/// assert!(message.to_string().contains("(use --skip-rows 1)"));
/// assert!(message.hints().all(|hint| hint.setting() == Setting::SkipRows));
///
/// let python = message.worded(|hint| {
///     format!("{}={}", hint.setting().name().replace('-', "_"), hint.value().unwrap_or("..."))
/// });
/// assert!(python.contains("(use skip_rows=1)"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Message {
    /// Each hint, after the text that leads up to it.
    hinted: Vec<(String, Hint)>,
    end: String,
}

impl Message {
    /// Its hints, in the order that it gives them.
    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.hinted.iter().map(|(_, hint)| hint)
    }

    /// Its texts in order, each with the hint that follows it. Only the last has none.
    pub fn parts(&self) -> impl Iterator<Item = (&str, Option<&Hint>)> {
        let hinted = self.hinted.iter().map(|(text, hint)| (text.as_str(), Some(hint)));
        hinted.chain([(self.end.as_str(), None)])
    }

    /// Its text, with each hint as `word` puts it. Text quoted from the input is never touched.
    pub fn worded(&self, mut word: impl FnMut(&Hint) -> String) -> String {
        let parts = self.hinted.iter().map(|(text, hint)| format!("{text}{}", word(hint)));
        parts.collect::<String>() + &self.end
    }

    fn append(&mut self, other: &Message) {
        for (text, hint) in &other.hinted {
            self.hinted.push((std::mem::take(&mut self.end) + text, hint.clone()));
        }
        self.end += &other.end;
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.worded(Hint::to_string))
    }
}

impl From<String> for Message {
    fn from(end: String) -> Message {
        Message { hinted: Vec::new(), end }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Message {
        text.to_owned().into()
    }
}

impl From<Hint> for Message {
    fn from(hint: Hint) -> Message {
        Message { hinted: vec![(String::new(), hint)], end: String::new() }
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Message {
        Hint { setting, value: None }.into()
    }
}

/// `format!` for a [`Message`]. Each `{}` takes a setting, a hint, a string or another message, as
/// in `hinted!("line {line} needs {} or {}", Setting::Walls, Setting::SkipRows.to(line))`.
macro_rules! hinted {
    ($text:literal $(, $part:expr)* $(,)?) => {{
        let draft = $crate::limits::Draft::default();
        draft.write(format_args!($text $(, draft.slot($part))*));
        draft.finish()
    }};
}
pub(crate) use hinted;

/// The message that [`hinted!`] is writing. Text and slots reach it in the order of the format.
#[derive(Default)]
pub(crate) struct Draft(RefCell<Message>);

/// Appends its message to the draft when its turn to be displayed comes.
struct Slot<'a>(&'a Draft, Message);

impl Draft {
    pub(crate) fn slot(&self, part: impl Into<Message>) -> impl fmt::Display {
        Slot(self, part.into())
    }

    #[cold]
    pub(crate) fn write(mut self: &Draft, format: fmt::Arguments<'_>) {
        // Writing to memory cannot fail.
        let _ = fmt::write(&mut self, format);
    }

    pub(crate) fn finish(self) -> Message {
        self.0.into_inner()
    }
}

impl fmt::Write for &Draft {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().end += text;
        Ok(())
    }
}

impl fmt::Display for Slot<'_> {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.0.borrow_mut().append(&self.1);
        Ok(())
    }
}
