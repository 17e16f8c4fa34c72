//! `--show` and `--draw`.

use std::{io, path::PathBuf, time::Duration};

use anstream::{AutoStream, ColorChoice};
use clap::{Args, builder::TypedValueParser};
use exactwalk::{Walk, pictures::Picture};

use crate::cli::{exit::Outcome, output_file, printer::Printer, query::Job};

/// Lines left for the command above the picture, its answer and the next prompt.
const SPARE_LINES: usize = 3;
/// Each picture takes about this long for a byte of a stored walk.
const NANOSECONDS_A_BYTE: u64 = 25;

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureArgs {
    /// Show a picture on standard error, fitted to the terminal
    #[arg(long)]
    show: bool,

    /// Write a picture to FILE, whose name ends in .svg or .png
    #[arg(long, value_name = "FILE", value_parser = Target::parser())]
    draw: Option<Target>,
}

/// The file that a picture goes to.
#[derive(Clone, PartialEq)]
pub enum Target {
    Svg(PathBuf),
    Png(PathBuf),
}

impl Target {
    pub fn parser() -> impl TypedValueParser<Value = Target> {
        output_file::parser().try_map(|path: PathBuf| {
            match path.extension().map(|ending| ending.to_ascii_lowercase()) {
                Some(ending) if ending == "svg" => Ok(Target::Svg(path)),
                Some(ending) if ending == "png" => Ok(Target::Png(path)),
                _ => Err("the name must end in .svg or .png"),
            }
        })
    }

    /// Makes only the form that the name asks for.
    pub fn write(
        &self,
        svg: impl FnOnce() -> String,
        png: impl FnOnce() -> Result<Vec<u8>, exactwalk::Error>,
    ) -> Outcome<()> {
        let (path, bytes) = match self {
            Target::Svg(path) => (path, svg().into_bytes()),
            Target::Png(path) => (path, png()?),
        };
        output_file::write(path, |out| Ok(out.write_all(&bytes)?))
    }
}

impl PictureArgs {
    pub fn is_wanted(&self) -> bool {
        self.show || self.draw.is_some()
    }

    pub fn is_drawn(&self) -> bool {
        self.draw.is_some()
    }

    /// Fails unless there is time for the pictures of `walk`, which cannot be stopped on the way.
    pub fn ensure_time_for(&self, walk: &Walk, job: &Job) -> Outcome<()> {
        match u64::from(self.show) + u64::from(self.draw.is_some()) {
            0 => Ok(()),
            pictures => job.ensure_time_for(Duration::from_nanos(
                pictures * walk.heap_bytes() as u64 * NANOSECONDS_A_BYTE,
            )),
        }
    }

    /// Writes the picture, and has `printer` show it after the answer. Makes it only if it is wanted.
    pub fn present<'a>(
        &self,
        printer: &mut Printer,
        picture: impl FnOnce() -> Result<Picture<'a>, exactwalk::Error>,
    ) -> Outcome<()> {
        if !self.is_wanted() {
            return Ok(());
        }
        let picture = picture()?;
        if self.show {
            printer.add_postscript(fitted(&picture));
        }
        self.draw
            .iter()
            .try_for_each(|target| target.write(|| picture.to_svg(), || picture.to_png()))
    }
}

fn fitted(picture: &Picture) -> String {
    let terminal = terminal_size::terminal_size_of(io::stderr());
    let set = |name| std::env::var(name).ok()?.parse().ok();
    let columns =
        terminal.map(|(width, _)| width.0.into()).or_else(|| set("COLUMNS")).unwrap_or(80);
    let lines = terminal
        .map(|(_, height)| height.0.into())
        .or_else(|| set("LINES"))
        .unwrap_or(40usize)
        .saturating_sub(SPARE_LINES);
    match AutoStream::choice(&io::stderr()) {
        ColorChoice::Never => picture.to_text(columns, lines),
        _ => picture.to_coloured_text(columns, lines),
    }
}
