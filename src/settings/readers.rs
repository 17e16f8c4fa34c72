//! The settings of the readers of maps and weights.

use super::values::{not_taken, switch, value_of, whole};
use crate::{
    formats::{MapReader, WeightsReader},
    grid::ClueKind,
    limits::{Result, Setting},
};

impl MapReader {
    /// As [`Query::set`](crate::Query::set). Several values for no data stand one to a line.
    ///
    /// # Errors
    /// The setting must be one of a map's, and the text one of its values.
    ///
    /// ```
    /// # use exactwalk::{Setting, formats::MapReader};
    /// let map = MapReader::new().set(Setting::Walls, "7")?.read("3,7".as_bytes())?;
    /// assert!(!map.board().is_open((0, 1)));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn set(self, setting: Setting, text: &str) -> Result<MapReader> {
        value_of(setting, || {
            Ok(match setting {
                Setting::Walls => self.walls(text),
                Setting::Floor => self.floor(text),
                Setting::TileCosts => self.tile_costs(text).with_sound_terrain()?,
                Setting::Arrows => self.arrows(text).with_sound_terrain()?,
                Setting::StartMark => self.start_mark(text),
                Setting::GoalMark => self.goal_mark(text),
                Setting::NoMarks if switch(text)? => self.no_marks(),
                Setting::NoMarks => self,
                Setting::Moves => self.moves(text.parse()?),
                Setting::Clues => text.parse::<ClueKind>().map(|_| self.clues())?,
                Setting::Nodata => text.split('\n').fold(self, Self::nodata),
                Setting::Layer => self.layer(text),
                Setting::SkipRows => self.skip_rows(whole(text)?),
                Setting::SkipCols => self.skip_cols(whole(text)?),
                Setting::Separator => self.separator(text.parse()?),
                _ => return Err(not_taken()),
            })
        })
    }
}

impl WeightsReader {
    /// As [`MapReader::set`].
    ///
    /// # Errors
    /// The setting must be one of a grid of weights, and the text one of its values.
    pub fn set(self, setting: Setting, text: &str) -> Result<WeightsReader> {
        value_of(setting, || {
            Ok(match setting {
                Setting::Decimals => self.decimals(whole(text)?),
                Setting::Nodata => text.split('\n').fold(self, Self::nodata),
                Setting::Layer => self.layer(text),
                Setting::SkipRows => self.skip_rows(whole(text)?),
                Setting::SkipCols => self.skip_cols(whole(text)?),
                Setting::Separator => self.separator(text.parse()?),
                _ => return Err(not_taken()),
            })
        })
    }
}
