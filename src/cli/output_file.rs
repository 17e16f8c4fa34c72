//! Files that are written whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Write},
    path::{self, Path, PathBuf},
};

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::cli::{
    exit::{InFile, Outcome},
    files::is_stdin,
    signals::Deferral,
};

/// The parser for a flag that names an output file. A bad path then fails before any work.
pub fn parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| ensure_writable(&path).map(|()| path))
}

/// Fails if [`write`] would for the path alone. Leaves no trace.
fn ensure_writable(path: &Path) -> io::Result<()> {
    if let Some(file) = replaceable(path)? {
        tempfile::tempfile_in(folder_of(&file)).map_err(about_the_folder)?;
    }
    Ok(())
}

/// Writes beside `path`, and moves the result there only if all went well.
///
/// Ctrl-C acts at the next write, so long work belongs before this call.
pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Outcome<()>) -> Outcome<()> {
    write_or_fail(path, contents).in_file(path)
}

fn write_or_fail(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Outcome<()>) -> Outcome<()> {
    let fill = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        contents(&mut out)?;
        Ok(out.flush()?)
    };
    let Some(path) = replaceable(path)? else { return fill(&mut File::create(path)?) };
    // This outlives the draft, so a signal acts only once that is gone.
    let deferral = Deferral::start()?;
    let draft = tempfile::Builder::new()
        .prefix(".exactwalk")
        .make_in(folder_of(&path), |draft| File::create_new(draft))
        .map_err(about_the_folder)?;
    fill(&mut Interruptible { file: draft.as_file(), deferral: &deferral })?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(&path).map_err(|error| error.error)?;
    Ok(())
}

/// The full path of the file to replace, past any link; `None` for a pipe or a device.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    if is_stdin(path) {
        let message = "standard output holds only the answer, so give a file's name instead of -";
        return Err(io::Error::other(message));
    }
    if path.is_dir() || path.to_string_lossy().ends_with(path::is_separator) {
        return Err(io::Error::other("this names a folder; give a file's name"));
    }
    match fs::metadata(path) {
        Ok(old) => old.is_file().then(|| fs::canonicalize(path)).transpose(),
        Err(error) if error.kind() == ErrorKind::NotFound => path::absolute(path).map(Some),
        Err(error) => Err(error),
    }
}

fn folder_of(full_path: &Path) -> &Path {
    full_path.parent().unwrap_or(full_path)
}

/// The error itself names the draft, which would only confuse.
fn about_the_folder(error: io::Error) -> io::Error {
    io::Error::other(match error.kind() {
        ErrorKind::NotFound => "there is no such folder".to_owned(),
        kind => format!("cannot write in its folder: {kind}"),
    })
}

struct Interruptible<'a> {
    file: &'a File,
    deferral: &'a Deferral,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.deferral.is_interrupted() {
            return Err(io::Error::other("interrupted"));
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Writes `text` as [`write()`] does.
pub fn save(path: &Path, text: &str) -> Outcome<()> {
    write(path, |out| Ok(out.write_all(text.as_bytes())?))
}
