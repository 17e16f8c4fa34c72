//! What the tests share.

pub mod layers;
pub mod oracle;
pub mod program;
pub mod uniformity;
pub mod work;
