//! The rules of a query, as they bear on one cell.

/// What a path may do on a cell. On its start it may do neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Role {
    pub(super) passes: bool,
    pub(super) ends: bool,
}
