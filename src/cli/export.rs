//! `walk --export`.

use std::path::{Path, PathBuf};

use clap::Args;
use exactwalk::{Query, Walk};

use crate::cli::{
    exit::{Failure, InFile, Outcome, note},
    output_file,
    query::QueryArgs,
};

#[derive(Args)]
pub struct ExportArgs {
    /// Write the Tiled map to FILE, which may be the map itself, with the walks as an object layer "exactwalk"
    #[arg(long, value_name = "FILE", requires = "map", value_parser = output_file::parser())]
    export: Option<PathBuf>,
}

impl ExportArgs {
    pub fn is_wanted(&self) -> bool {
        self.export.is_some()
    }

    /// Fails before any search, unless the map is Tiled's and the file's name fits its format.
    pub fn ensure_possible(&self, args: &QueryArgs) -> Outcome<()> {
        let Some(path) = &self.export else { return Ok(()) };
        let own = args.level()?.extension();
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ending == own || ending == if own == "tmj" { "json" } else { "xml" } {
            return Ok(());
        }
        let message = format!("a level keeps its own format, so the name must end in .{own}");
        Err(Failure::BadInput(message).in_file(path))
    }

    pub fn write(&self, args: &QueryArgs, query: &Query, walks: &[Walk]) -> Outcome<()> {
        let Some(path) = &self.export else { return Ok(()) };
        let text = args.level()?.with_walks(query, walks).in_file(path)?;
        output_file::save(path, &text)?;
        let folder = |file: &Path| Some(file.canonicalize().ok()?.parent()?.to_owned());
        let names_files =
            ["source=", "\"source\"", "\"image\""].iter().any(|key| text.contains(key));
        if names_files
            && args.map.as_deref().and_then(folder).is_some_and(|own| Some(own) != folder(path))
        {
            note("note: the level is now in another folder, where Tiled may not find its tilesets");
        }
        Ok(())
    }
}
