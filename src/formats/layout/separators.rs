//! Works out what separates a table's cells.

use super::{cases::TwoWays, outline::Empties};
use crate::{
    formats::{
        decimal::{Decimal, with_point},
        intake::Intake,
        lines::Line,
        options::Separator,
        sink::Sink,
        table::fields::Splitter,
    },
    limits::Result,
};

/// In the order that breaks a tie: `1;2,5` has a decimal comma, and `1\t\t2` an empty cell.
const MARKS: [char; 3] = [';', '\t', ','];
/// The start of a line says enough.
const BYTES_LOOKED_AT: usize = 1 << 10;

/// The separator that `text` starts by declaring, as Excel's `sep=;` does.
pub(crate) fn declared_separator(text: &[u8]) -> Option<char> {
    let rest = text.strip_prefix(b"sep=").or(text.strip_prefix(b"\"sep="))?;
    let is_alone = matches!(rest.get(1), None | Some(b'\r' | b'\n' | b'"'));
    let is_mark = |mark: &char| *mark == '\t' || mark.is_ascii_punctuation() && *mark != '"';
    Some(char::from(*rest.first()?)).filter(|mark| is_alone && is_mark(mark))
}

/// The separator under which the most lines of `sample` are rows.
pub(super) fn choose(
    sample: &[Line<Vec<u8>>],
    skip_cols: usize,
    empties: Empties,
    intake: &Intake<impl Sink>,
) -> Result<Separator> {
    let last = sample.last().map_or(&[][..], |line| &line.text);
    let is_indent = |mark| {
        mark == '\t'
            && empties == Empties::Missing
            && sample.iter().all(|line| line.text[0] == b'\t')
    };
    let marks = MARKS.into_iter().filter(|&mark| !is_indent(mark));
    let mut best = marks.clone().find(|&mark| last.trim_ascii().contains(&(mark as u8)));
    let mut most_rows = 0;
    for mark in marks.map(Some).chain([None]) {
        let mut splitter = Splitter::new(mark.map_or(Separator::Spaces, Separator::Char));
        let is_row = |line: &&Line<Vec<u8>>| is_row(&line.text, &mut splitter, skip_cols, intake);
        // The first line may be a size, which is often spaced whatever the rows have.
        let rows = sample.iter().skip(usize::from(sample.len() > 1)).filter(is_row).count();
        if rows > most_rows {
            (best, most_rows) = (mark, rows);
        }
    }
    if best.is_none() {
        let mut splitter = Splitter::new(Separator::Spaces);
        let is_row = |line: &&Line<Vec<u8>>| is_row(&line.text, &mut splitter, skip_cols, intake);
        ensure_no_spaced_thousands(sample.iter().filter(is_row))?;
    }
    Ok(best.map_or(Separator::Spaces, Separator::Char))
}

/// Fails if `rows` also make a table between their tabs alone, with spaces that mark thousands.
fn ensure_no_spaced_thousands<'a>(rows: impl Iterator<Item = &'a Line<Vec<u8>>>) -> Result<()> {
    let mut splitter = Splitter::new(Separator::Char('\t'));
    let (mut width, mut doubt) = (None, None);
    // A size above the rows need not have a tab.
    for row in rows.skip_while(|row| !row.text.trim_ascii().contains(&b'\t')) {
        let (mut column, mut cells, mut are_numbers) = (0, 0, true);
        splitter.split(&row.text, |text| {
            column += 1;
            cells += usize::from(!text.is_empty());
            if text.contains(&b' ') {
                are_numbers &= is_spaced_thousands(text);
                doubt.get_or_insert_with(|| TwoWays::SpaceInNumber(text).at(row.number, column));
            }
        });
        if !are_numbers || *width.get_or_insert(cells) != cells {
            return Ok(());
        }
    }
    doubt.map_or(Ok(()), Err)
}

/// Whether `text` is like `1 200` or `12 345 678.5`.
fn is_spaced_thousands(text: &[u8]) -> bool {
    let whole = text.split(|&byte| byte == b'.').next().unwrap_or(text);
    let mut groups = whole.split(|&byte| byte == b' ');
    whole.iter().all(|&byte| byte == b' ' || byte.is_ascii_digit())
        && !text[whole.len()..].contains(&b' ')
        && matches!(groups.next(), Some(first @ [b'1'..=b'9', ..]) if first.len() <= 3)
        && groups.all(|group| group.len() == 3)
}

/// Whether `line` has two or more fields, and all but its labels are cells or empty.
fn is_row(
    line: &[u8],
    splitter: &mut Splitter,
    skip_cols: usize,
    intake: &Intake<impl Sink>,
) -> bool {
    let allows_comma = splitter.separator() != Separator::Spaces;
    let mut verdicts = Vec::new();
    splitter.split(&line[..line.len().min(BYTES_LOOKED_AT)], |text| {
        let is_label = verdicts.len() < skip_cols
            || (verdicts.is_empty() && text.iter().any(|&byte| byte >= b'A'));
        let number = with_point(text).filter(|_| allows_comma);
        let is_number = Decimal::parse(number.as_deref().unwrap_or(text)).is_some();
        verdicts.push(is_label || is_number || text.is_empty() || intake.knows(text));
    });
    if line.len() > BYTES_LOOKED_AT {
        verdicts.pop();
    }
    verdicts.len() >= 2 && !verdicts.contains(&false)
}
