//! A case as a function takes it.

#![cfg_attr(not(feature = "stress"), allow(dead_code, reason = "only stress tests call functions"))]

/// One case, as the arguments of the problem's own function in [`problems`](crate::problems).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arguments<'a> {
    /// The numbers of a walk problem, in the site's order.
    Numbers(&'a [i64]),
    /// The rows of a grid, north first.
    Grid(&'a [&'a [u8]]),
}

/// How a site calls a solution that is a function of whole numbers.
#[derive(Clone, Copy)]
pub(crate) struct Signature {
    pub(crate) arguments: usize,
    /// `None` if the site names every function alike.
    pub(crate) method: Option<Method>,
}

#[derive(Clone, Copy)]
pub(crate) struct Method {
    pub(crate) class: &'static str,
    pub(crate) name: &'static str,
}
