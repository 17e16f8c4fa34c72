//! The WebAssembly behind the JavaScript package, whose typed API is in `web/src`.
//!
//! Settings come in as the text that the command line takes. Answers go out as JSON, or in bulk as
//! typed arrays, and a number that can pass 2^53 is a string.

mod host;
mod query;

#[cfg(feature = "walks")]
mod verbs;
#[cfg(feature = "walks")]
mod walk;

#[cfg(feature = "extras")]
mod contests;
#[cfg(feature = "extras")]
mod maps;
#[cfg(feature = "extras")]
mod pictures;
#[cfg(feature = "extras")]
mod puzzles;
#[cfg(feature = "extras")]
mod splits;
