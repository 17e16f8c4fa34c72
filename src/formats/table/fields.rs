//! Cuts a line of a table into fields.

use std::io::{Cursor, SeekFrom};

use crate::formats::{lines::words, options::Separator};

/// A field without its quotes and the white space around it.
#[inline]
fn bare(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner.trim_ascii(),
        bare => bare,
    }
}

pub(crate) struct Splitter {
    separator: Separator,
    /// For lines with quotes. It is kept, since building one costs as much as a long row.
    quoted: Option<csv::Reader<Cursor<Vec<u8>>>>,
    record: csv::ByteRecord,
}

impl Splitter {
    pub(crate) fn new(separator: Separator) -> Splitter {
        Splitter { separator, quoted: None, record: csv::ByteRecord::new() }
    }

    pub(crate) fn separator(&self) -> Separator {
        self.separator
    }

    /// Shows `visit` each field of `line` in turn.
    #[inline]
    pub(crate) fn split(&mut self, line: &[u8], mut visit: impl FnMut(&[u8])) {
        let _ = self.try_split(line, |field| {
            visit(field);
            Ok::<(), ()>(())
        });
    }

    /// Shows `visit` each field of `line` in turn, until it fails.
    #[inline]
    pub(crate) fn try_split<E>(
        &mut self,
        line: &[u8],
        mut visit: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let has_quotes = memchr::memchr(b'"', line).is_some();
        match self.separator {
            Separator::None => {
                let characters = line.trim_ascii().chunk_by(|_, next| next & 0xC0 == 0x80);
                characters.map(bare).filter(|cell| !cell.is_empty()).try_for_each(visit)
            }
            Separator::Spaces if has_quotes => {
                let mut fields = self.unquote(line, b' ').iter().filter(|text| !text.is_empty());
                fields.try_for_each(|text| visit(bare(text)))
            }
            Separator::Char(mark) if has_quotes => {
                self.unquote(line, mark as u8).iter().map(bare).try_for_each(visit)
            }
            Separator::Spaces => words(line).map(bare).try_for_each(visit),
            Separator::Char(mark) => {
                line.split(|&byte| byte == mark as u8).map(bare).try_for_each(visit)
            }
        }
    }

    fn unquote(&mut self, line: &[u8], delimiter: u8) -> &csv::ByteRecord {
        let reader = self.quoted.get_or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true);
            builder.from_reader(Cursor::default())
        });
        let text = reader.get_mut().get_mut();
        text.clear();
        text.extend(line.iter().map(|&byte| match (delimiter, byte) {
            (b' ', b'\t') => b' ',
            _ => byte,
        }));
        // Neither call can fail: the bytes are in memory, and a record may have any length.
        let _ = reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        let _ = reader.read_byte_record(&mut self.record);
        &self.record
    }
}
