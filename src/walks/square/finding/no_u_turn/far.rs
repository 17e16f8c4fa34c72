//! The guide on open ground of any size.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    lengths::Lengths,
    squeeze::{OPEN_WATER, Squeeze},
};
use crate::{
    grid::{Cell, Rect},
    limits::{Meter, Result},
    walks::square::{
        finding::{
            guide::{Guide, Way},
            lanes::Lanes,
        },
        task::{Position, Task},
    },
};

/// Tables for a squeezed model of the ground. A walk fits just when it would in the model, with
/// the steps across the dropped bands taken off.
pub(super) struct FarGuide {
    tables: Vec<(Group, Lengths)>,
    lanes: Lanes,
}

/// Targets with no dropped band between them, so that a walk crosses the same ones to each.
struct Group {
    squeeze: Arc<Squeeze>,
    targets: Vec<Cell>,
}

impl Group {
    fn all(task: &Task, targets: &[Cell]) -> Vec<Group> {
        let squeeze = |cells: &[Cell]| Arc::new(Squeeze::around(cells, &task.board));
        if task.barred().is_empty() {
            return targets
                .iter()
                .map(|&target| Group { squeeze: squeeze(&[target]), targets: vec![target] })
                .collect();
        }
        let squeeze = squeeze(&[task.barred(), targets].concat());
        let mut by_shift: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
        for &target in targets {
            let model = squeeze.model_of(target);
            by_shift.entry(target.shifted(-model.row(), -model.col())).or_default().push(target);
        }
        by_shift.into_values().map(|targets| Group { squeeze: squeeze.clone(), targets }).collect()
    }

    fn table(&self, task: &Task, meter: &Meter) -> Result<Lengths> {
        let models = |cells: &[Cell]| {
            cells.iter().map(|&cell| self.squeeze.model_of(cell)).collect::<Vec<_>>()
        };
        let model = Task { goals: models(task.barred()), ..task.clone() };
        Lengths::new(&model, self.squeeze.model(), &models(&self.targets), Way::Homeward, meter)
    }

    /// The steps from `cell` to these targets that the model leaves out.
    fn dropped_steps(&self, cell: Cell) -> u64 {
        let target = self.targets[0];
        cell.distance(target) - self.squeeze.model_of(cell).distance(self.squeeze.model_of(target))
    }
}

impl FarGuide {
    /// The cells in all the tables that `new` would make.
    pub(super) fn area(task: &Task, targets: &[Cell]) -> f64 {
        Group::all(task, targets).iter().map(|group| group.squeeze.area()).sum()
    }

    pub(super) fn new(task: &Task, targets: &[Cell], meter: &Meter) -> Result<FarGuide> {
        meter.hold(FarGuide::area(task, targets) * Lengths::BYTES_A_CELL)?;
        let tables = Group::all(task, targets)
            .into_iter()
            .map(|group| group.table(task, meter).map(|table| (group, table)));
        let scenery = task
            .barred()
            .iter()
            .chain(targets)
            .map(|&cell| Rect::around(cell, OPEN_WATER as u64 + 1, &task.board));
        Ok(FarGuide {
            tables: tables.collect::<Result<_>>()?,
            lanes: Lanes::Between(scenery.collect()),
        })
    }
}

impl Guide for FarGuide {
    fn fits(&mut self, task: &Task, at: Position, meter: &Meter) -> Result<bool> {
        for (group, table) in &self.tables {
            if let Some(left) = (task.steps - at.taken).checked_sub(group.dropped_steps(at.cell))
                && table.can_finish(group.squeeze.model_of(at.cell), at.last, left, meter)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn distance(&mut self, cell: Cell, _: &Meter) -> Result<u64> {
        let distances = self.tables.iter().map(|(group, table)| {
            table
                .fewest_steps(group.squeeze.model_of(cell))
                .saturating_add(group.dropped_steps(cell))
        });
        Ok(distances.min().unwrap_or(u64::MAX))
    }

    fn steady_from(&self) -> u64 {
        self.tables.iter().map(|(_, table)| table.steady_from()).max().unwrap_or(0)
    }

    fn lanes(&self) -> &Lanes {
        &self.lanes
    }
}
