//! The tiles that the caller gives a weight or an arrow.

use super::{
    decimal::Decimal,
    glyphs::without_selectors,
    legend::{Legend, Sign, TileList},
    scale::parse_sum,
};
use crate::{
    grid::{Board, Cell, Move, Weights},
    limits::{Fault, Result, Setting, hinted},
    text::quoted,
};

const ARROWS: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];
/// So that a cell of weight 1 stays below 2^64.
const MOST_PLACES: u64 = 18;

/// What sets a tile apart from plain ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Feature {
    weight: Option<u64>,
    arrow: Option<Move>,
}

#[derive(Debug, Default)]
pub(super) struct Terrain {
    costs: Vec<(TileList, u64)>,
    arrows: Vec<(TileList, Move)>,
    /// The most decimal places in a cost.
    places: u32,
}

impl Terrain {
    pub(super) fn new(legend: &Legend) -> Result<Terrain> {
        let (costs, places) = legend.costs.as_deref().map(costs).transpose()?.unwrap_or_default();
        let arrows = legend.arrows.as_deref().map(arrows).transpose()?.unwrap_or_default();
        let walls = legend.walls.as_ref().map(|walls| TileList::new(Setting::Walls, walls));
        ensure_distinct(&costs, walls.as_ref())?;
        ensure_distinct(&arrows, walls.as_ref())?;
        Ok(Terrain { costs, arrows, places })
    }

    pub(super) fn has_names(&self) -> bool {
        self.costs.iter().any(|(tiles, _)| tiles.has_names())
            || self.arrows.iter().any(|(tiles, _)| tiles.has_names())
    }

    pub(super) fn feature(&self, sign: Sign<'_>) -> Option<Feature> {
        fn of<T: Copy>(lists: &[(TileList, T)], sign: Sign<'_>) -> Option<T> {
            lists.iter().find(|(tiles, _)| tiles.has(sign)).map(|&(_, value)| value)
        }
        let (weight, arrow) = (of(&self.costs, sign), of(&self.arrows, sign));
        (weight.is_some() || arrow.is_some()).then_some(Feature { weight, arrow })
    }

    /// `board`, which has `rows` and `cols`, with the weights and arrows of these open cells.
    pub(super) fn lay(
        &self,
        board: Board,
        [rows, cols]: [usize; 2],
        features: impl Iterator<Item = (Cell, Feature)> + Clone,
    ) -> Result<Board> {
        let arrows = features.clone().filter_map(|(cell, feature)| Some((cell, feature.arrow?)));
        let board = board.with_arrows(arrows)?;
        if self.costs.is_empty() {
            return Ok(board);
        }
        let (mut features, one) = (features.peekable(), 10u64.pow(self.places));
        let weights = Weights::from_fn(rows, cols, |row, col| {
            let cell = Cell::new(row as i64, col as i64);
            let own = features
                .next_if(|&(other, _)| other == cell)
                .and_then(|(_, feature)| feature.weight);
            own.unwrap_or(if board.is_open(cell) { one } else { 0 })
        })?;
        board.with_weights(weights, self.places)
    }
}

/// Reads a list such as `~=3,T=2`. Also gives the decimal places that its weights are scaled by.
fn costs(text: &str) -> Result<(Vec<(TileList, u64)>, u32)> {
    let pairs = text.split(',').map(|item| {
        item.rsplit_once('=').filter(|(tiles, _)| !tiles.is_empty()).ok_or_else(|| {
            Fault::Malformed
                .error(format!("{} is not a tile and its weight, as in ~=3,T=2.5", quoted(item)))
        })
    });
    let pairs = pairs.collect::<Result<Vec<_>>>()?;
    let numbers = pairs.iter().filter_map(|(_, weight)| Decimal::parse(weight.trim().as_bytes()));
    let places = numbers.map(Decimal::places).max().unwrap_or(0);
    if places > MOST_PLACES {
        return Err(Fault::OutOfRange
            .error(format!("a tile's weight has at most {MOST_PLACES} decimal places")));
    }
    let cost = |(tiles, weight)| {
        Ok((tile_list(Setting::TileCosts, tiles), parse_sum(weight, places as u32)?))
    };
    Ok((pairs.into_iter().map(cost).collect::<Result<_>>()?, places as u32))
}

/// Reads four characters, or four tiles with commas between.
fn arrows(text: &str) -> Result<Vec<(TileList, Move)>> {
    let text = without_selectors(text);
    let tiles = match text.chars().count() {
        4 if !text.contains(',') => Vec::from_iter(text.split_inclusive(|_| true)),
        _ => text.split(',').collect(),
    };
    if tiles.len() != ARROWS.len() || tiles.contains(&"") {
        return Err(Fault::Malformed
            .error("expected four tiles, for up, down, left and right, as in ^v<> or 5,6,7,8"));
    }
    Ok(tiles.into_iter().map(|tiles| tile_list(Setting::Arrows, tiles)).zip(ARROWS).collect())
}

/// A space is a tile only where it stands alone.
fn tile_list(setting: Setting, tiles: &str) -> TileList {
    TileList::new(setting, if tiles == " " { tiles } else { tiles.trim() })
}

fn ensure_distinct<T>(lists: &[(TileList, T)], walls: Option<&TileList>) -> Result<()> {
    for (place, (tiles, _)) in lists.iter().enumerate() {
        let mut others = lists[..place].iter().map(|(other, _)| other).chain(walls);
        if let Some(other) = others.find(|other| other.overlaps(tiles)) {
            let tile = quoted(&tiles.characters);
            return Err(Fault::Ambiguous.error(match other.setting {
                Setting::Walls => hinted!(
                    "{tile} is named by both {} and {}; name it once",
                    other.setting,
                    tiles.setting
                ),
                _ => hinted!("{} names the tile {tile} twice; name it once", tiles.setting),
            }));
        }
    }
    Ok(())
}
