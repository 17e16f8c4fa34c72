//! Judging other people's solutions to the [`problems`](crate::problems).
//!
//! ```
//! use exactwalk::judge::{self, Ruling};
//!
//! let problem = "go-there-exactly".parse()?;
//! for test in judge::generate(problem, 1)? {
//!     judge::validate(problem, test.input().as_bytes())?;
//!     let ruling = judge::check(problem, test.input().as_bytes(), test.answer().as_bytes())?;
//!     assert_eq!(ruling, Ruling::Accepted);
//! }
//! # Ok::<(), exactwalk::Error>(())
//! ```

mod checker;
#[cfg(feature = "stress")]
mod process;
#[cfg(feature = "stress")]
mod report;
#[cfg(feature = "stress")]
mod runner;
#[cfg(feature = "stress")]
mod stress;
#[cfg(feature = "stress")]
mod submission;
mod test_set;

#[cfg(feature = "stress")]
pub use crate::problems::arguments::Arguments;
pub use crate::problems::ruling::Ruling;
pub use checker::{check, check_with_jury, check_with_notes, validate};
#[cfg(feature = "stress")]
pub use report::{Failure, Flaw, Trial};
#[cfg(feature = "stress")]
pub use stress::Stress;
#[cfg(feature = "stress")]
pub use submission::Submission;
pub use test_set::{Test, generate};
