//! The three contest problems, as plain functions and as whole programs.
//!
//! ```
//! use exactwalk::problems::{Problem, maze_escape};
//!
//! assert_eq!(maze_escape(3, 4, 2, 3, 3, 1, 5)?.found().unwrap().to_string(), "dllrl");
//!
//! let mut output = Vec::new();
//! "division".parse::<Problem>()?.solve("1\n2\n1 0\n0 0\n".as_bytes(), &mut output)?;
//! assert_eq!(output, b"IMPOSSIBLE\n");
//! # Ok::<(), exactwalk::Error>(())
//! ```

mod answers;
pub(crate) mod arguments;
pub(crate) mod contest;
mod division;
mod examples;
mod go_there_exactly;
mod maze_escape;
mod numbers;
mod problem;
pub(crate) mod ruling;
mod scanner;
pub(crate) mod whole_files;

pub use division::division;
pub use go_there_exactly::go_there_exactly;
pub use maze_escape::maze_escape;
pub use problem::Problem;
pub use whole_files::Solved;
