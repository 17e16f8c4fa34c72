//! Cuts a line of a table into fields.

use std::io::{Cursor, SeekFrom};

use crate::formats::{decimal::plain_whole, lines::words, options::Separator};

/// One field, without its quotes and the white space around it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'a> {
    pub(crate) text: &'a [u8],
    /// Its value, if it is digits alone.
    pub(crate) whole: Option<u64>,
}

impl Field<'_> {
    #[inline]
    fn new(text: &[u8]) -> Field<'_> {
        let text = match text.trim_ascii() {
            [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner.trim_ascii(),
            bare => bare,
        };
        Field { text, whole: plain_whole(text) }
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
    pub(crate) fn split(&mut self, line: &[u8], mut visit: impl FnMut(Field<'_>)) {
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
        mut visit: impl FnMut(Field<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let has_quotes = memchr::memchr(b'"', line).is_some();
        match self.separator {
            Separator::None => {
                let characters = line.trim_ascii().chunk_by(|_, next| next & 0xC0 == 0x80);
                characters.map(Field::new).filter(|cell| !cell.text.is_empty()).try_for_each(visit)
            }
            Separator::Spaces if has_quotes => {
                let mut fields = self.unquote(line, b' ').iter().filter(|text| !text.is_empty());
                fields.try_for_each(|text| visit(Field::new(text)))
            }
            Separator::Char(mark) if has_quotes => {
                self.unquote(line, mark as u8).iter().map(Field::new).try_for_each(visit)
            }
            Separator::Spaces => words(line).map(Field::new).try_for_each(visit),
            Separator::Char(mark) => {
                line.split(|&byte| byte == mark as u8).map(Field::new).try_for_each(visit)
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
