//! Passes over what the sites print around their examples: headings, numbering, results and prose.

use super::scanner::{Scanner, is_gap, parse};
use crate::{
    limits::{Fault, Result},
    text::quoted,
};

const MOST_TITLES: usize = 16;
/// The words that TopCoder and Eolymp put before a result.
const BEFORE_A_RESULT: [&str; 3] = ["returns", "answer", "output"];

/// Passes over any titles above the first number. A heading that has all the `names` of a case's
/// numbers must have them in their order.
pub(super) fn skip_titles(input: &mut Scanner, names: &[&str]) -> Result<()> {
    let mut first = None;
    for _ in 0..MOST_TITLES {
        if !input.has_more()? {
            break;
        }
        let (place, has_corner) = (input.place(), input.follows_a_comma());
        let line = Line::next_in(input)?;
        if !line.is_title() {
            return Ok(());
        }
        let named = Vec::from_iter(line.words().filter(|word| names.contains(word)));
        if names.iter().all(|name| named.contains(name)) && !named.starts_with(names) {
            let message = format!("the columns must be in the order {}", names.join(" "));
            return Err(Fault::Ambiguous.error(message).at(place));
        }
        if has_corner {
            let message = "this heading has an empty corner, so the rows seem to begin with labels; remove that column";
            return Err(Fault::Ambiguous.error(message).at(place));
        }
        let text = quoted(line.0.trim());
        first.get_or_insert_with(|| {
            Fault::Malformed.error(format!("expected numbers, found {text}")).at(place)
        });
        input.add_note(format!("skipped line {} as a title: {text}", place.line()));
        input.skip_line()?;
    }
    if input.has_more()? { Ok(()) } else { first.map_or(Ok(()), Err) }
}

/// What stands between cases.
#[derive(Default)]
pub(super) struct Interludes {
    /// Whether a case has had a number such as `0)` before it.
    is_numbered: bool,
    has_results: bool,
}

impl Interludes {
    /// Moves to the next case, which has so many `numbers`, and tells whether there is one.
    pub(super) fn next_case(&mut self, input: &mut Scanner, numbers: usize) -> Result<bool> {
        let mut follows_a_result = false;
        while input.has_more()? {
            let word = input.peek_word()?;
            let (is_plain, numbering) = (begins_like_a_number(word), numbering_in(word));
            if follows_a_result || !is_plain {
                let line = Line::next_in(input)?;
                // Under a numbered example, a few numbers alone on a line are part of a picture.
                let fewest = if self.is_numbered && numbering == 0 { numbers - 1 } else { 0 };
                let is_skipped = match follows_a_result {
                    true => !line.is_mostly_numbers() || line.numbers() < fewest,
                    false => line.is_result(),
                };
                if is_skipped {
                    if !std::mem::replace(&mut self.has_results, true) {
                        let number = input.place().line();
                        let text = quoted(line.0.trim().replace('"', ""));
                        input.add_note(format!("skipped the given result on line {number}, {text}, and any later results and prose"));
                    }
                    follows_a_result = true;
                    input.skip_line()?;
                    continue;
                }
            }
            if numbering > 0 {
                self.is_numbered = true;
                input.skip(numbering);
                input.has_more()?;
            }
            return Ok(true);
        }
        Ok(false)
    }
}

/// The rest of a line.
pub(super) struct Line(String);

impl Line {
    pub(super) fn next_in(input: &mut Scanner) -> Result<Line> {
        Ok(Line(String::from_utf8_lossy(input.peek_line()?).into_owned()))
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        let parts = |letter: char| letter.is_whitespace() || letter.try_into().is_ok_and(is_gap);
        self.0.split(parts).filter(|word| !word.is_empty())
    }

    /// An example's own number counts too.
    fn numbers(&self) -> usize {
        let numbers = self.words().filter(|word| parse(word.as_bytes()).is_ok()).count();
        numbers + usize::from(numbering_in(self.0.as_bytes()) > 0)
    }

    /// Whether it is a case, though perhaps a mistyped one.
    fn is_mostly_numbers(&self) -> bool {
        2 * self.numbers() > self.words().count()
    }

    /// A line with no digit at all may be the rule under a heading.
    fn is_title(&self) -> bool {
        let has_digits = self.0.bytes().any(|byte| byte.is_ascii_digit());
        !(has_digits && begins_like_a_number(self.0.as_bytes()) || self.is_mostly_numbers())
    }

    fn is_result(&self) -> bool {
        let first = self.words().next().unwrap_or_default().to_ascii_lowercase();
        let is_answer = first == "impossible" || first.chars().all(|it| "udlrse".contains(it));
        let is_announced = BEFORE_A_RESULT.iter().any(|word| first.starts_with(word));
        // "Answer 1" has a number of its own. Any more may be another case.
        (is_answer || is_announced) && self.numbers() <= usize::from(is_announced)
    }
}

fn begins_like_a_number(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9' | b'+' | b'-' | b'.', ..])
}

/// The length of the example's number, such as `12)`, that `text` begins with; or 0.
fn numbering_in(text: &[u8]) -> usize {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits > 0 && text.get(digits) == Some(&b')') { digits + 1 } else { 0 }
}
