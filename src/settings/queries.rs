//! The settings of a query, and how a map's marks stand in for those that are left out.

use super::values::{each, not_taken, switch, totals, value_of, whole};
use crate::{
    formats::MapFile,
    grid::{Area, Board, Cell, Clue, Moves},
    limits::{Fault, Message, Result, Setting},
    numbers::Span,
    walks::{Length, Query, Waypoint},
};

/// A board, and what its map says about walks. It is made from a [`MapFile`] or a bare [`Board`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MarkedBoard {
    /// The board.
    pub board: Board,
    /// The start mark, if there is one, or why there is no telling it.
    pub start: Result<Option<Cell>, Message>,
    /// The goal marks.
    pub goals: Vec<Cell>,
    /// A puzzle's numbers.
    pub clues: Vec<Clue>,
    /// Its own moves, if it has any, as a hexagonal map does.
    pub moves: Option<Moves>,
}

impl From<&Board> for MarkedBoard {
    fn from(board: &Board) -> MarkedBoard {
        let (goals, clues, moves) = Default::default();
        MarkedBoard { board: board.clone(), start: Ok(None), goals, clues, moves }
    }
}

impl From<&MapFile> for MarkedBoard {
    fn from(map: &MapFile) -> MarkedBoard {
        MarkedBoard {
            board: map.board().clone(),
            start: map.start().map_err(|error| error.message()),
            goals: map.goals().to_vec(),
            clues: map.clues().to_vec(),
            moves: map.moves(),
        }
    }
}

impl Query {
    /// The walks on `map` under `settings`, each as [`Query::set`] takes it.
    ///
    /// Its marks and its own moves stand in for what the settings leave out. [`Setting::Clues`] makes
    /// it a [puzzle](Query::clues), which the other settings may then change.
    ///
    /// # Errors
    /// Each setting must be sound. A map with two start marks needs [`Setting::From`].
    ///
    /// ```
    /// # use exactwalk::{Query, Setting, formats::MapFile};
    /// let map: MapFile = "S.#\n..G".parse()?;
    /// let query = Query::on_map(&map, &[(Setting::Steps, "3")])?;
    /// assert_eq!(query.walk()?.found().unwrap().to_string(), "DRR");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn on_map(
        map: impl Into<MarkedBoard>,
        settings: &[(Setting, impl AsRef<str>)],
    ) -> Result<Query> {
        let MarkedBoard { board, start, goals, clues, moves } = map.into();
        let given = |wanted| settings.iter().find(|(setting, _)| *setting == wanted);
        let mut query = Query::on(&board).goals(goals).moves(moves.unwrap_or_default());
        if let Some((setting, kind)) = given(Setting::Clues) {
            query = query.clues(value_of(*setting, || kind.as_ref().parse())?, &clues)?;
        } else if given(Setting::From).is_none() {
            let start = start.map_err(|why| Fault::Ambiguous.error(why))?;
            query = query.starts([start.unwrap_or_default()]);
        }
        let mut others = settings.iter().filter(|(setting, _)| *setting != Setting::Clues);
        others.try_fold(query, |query, (setting, text)| query.set(*setting, text.as_ref()))
    }

    /// Does what the method of that name does, with a value as the program's flag takes it.
    ///
    /// Several starts, goals or waypoints stand one to a line. A switch is `true` or `false`.
    /// A cost or a sum is in the units of the board's file, so it may have decimal places.
    ///
    /// # Errors
    /// The setting must be one of a query's, and the text one of its values.
    /// [`BadInput::setting`](crate::BadInput::setting) then names it.
    ///
    /// ```
    /// # use exactwalk::{Board, Query, Setting};
    /// let query = Query::on(&Board::plane()).set(Setting::Steps, "..2")?;
    /// assert_eq!(query.set(Setting::To, "0,1\n1,1")?.count()?, 3.into());
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn set(self, setting: Setting, text: &str) -> Result<Query> {
        let places = self.board().decimals();
        value_of(setting, || {
            Ok(match setting {
                Setting::From => self.starts(each::<Area>(text)?),
                Setting::To => self.goals(each::<Area>(text)?),
                Setting::Via => each::<Waypoint>(text)?.into_iter().fold(self, Query::via),
                Setting::Steps => self.steps(text.parse::<Length>()?),
                Setting::Rule => self.rule(text.parse()?),
                Setting::Moves => self.moves(text.parse()?),
                Setting::Turns => self.turns(text.parse::<Span>()?),
                Setting::Straight => self.straight(text.parse::<Span>()?),
                Setting::Margin => self.margin(whole(text)?),
                Setting::Gap => self.gap(whole(text)?),
                Setting::Cost => self.cost(totals(text, places)?),
                Setting::Sum => self.sum(totals(text, places)?),
                Setting::FirstArrival => self.first_arrival(switch(text)?),
                Setting::Order => self.order(text.parse()?),
                _ => return Err(not_taken()),
            })
        })
    }
}
