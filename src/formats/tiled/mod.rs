//! The maps of the Tiled editor. Only one tile layer is read, so no tileset file is needed.

mod element;
mod export;
mod layers;
mod level;
mod objects;

pub use self::export::TiledLevel;
use self::{element::Element, level::Level};
use super::{
    intake::Intake,
    sink::{Shape, Sink},
    tiles::Tiles,
};
use crate::{
    grid::{Cell, Moves},
    limits::{Fault, Result, Setting, hinted},
};

/// Gives `intake` the tiles of the layer that is wanted, or of the only one.
pub(super) fn read(text: &str, intake: &mut Intake<impl Sink>) -> Result<Shape> {
    Ok(Level::read(&Element::parse(text)?, intake)?.shape)
}

/// The same for a map, which also has marks, and moves of its own.
pub(super) fn read_map(text: &str, intake: &mut Intake<Tiles>) -> Result<Shape> {
    let map = Element::parse(text)?;
    if map.text("orientation") == "staggered" && intake.sink.moves.is_none() {
        return Err(Fault::Ambiguous.error(hinted!(
            "the map is staggered, so cells that are neighbours in its table do not share a side in \
             Tiled; make it isometric, or give {} to walk the table as it is",
            Setting::Moves.to("four")
        )));
    }
    let level = Level::read(&map, intake)?;
    objects::mark(&map, &level, intake)?;
    if let Some((axis, parity)) = map.stagger().filter(|_| intake.sink.moves.is_none()) {
        let all = [[Moves::HEX_EVEN_R, Moves::HEX_ODD_R], [Moves::HEX_EVEN_Q, Moves::HEX_ODD_Q]];
        let moves = all[axis][((parity - level.corner[axis]) & 1) as usize].clone();
        intake.notes.add(format!("the map is hexagonal, so its own moves are {moves}"));
        intake.sink.moves = Some(moves);
    }
    intake.sink.north_west = Cell::new(level.padding[0], level.padding[1]);
    Ok(level.shape)
}
