//! Numbers as they are typed in flags.

use std::time::Duration;

use exactwalk::{Board, Span};

/// A whole number, which may be typed as `1e18` or `10^18`.
pub fn whole(text: &str) -> Result<u64, String> {
    let value = text.parse().ok().and_then(Span::exact);
    value.ok_or_else(|| {
        "expected a whole number, 0 or more and below 2^64, such as 25 or 10^18".to_owned()
    })
}

pub fn open_box(text: &str) -> Result<Board, String> {
    let (rows, cols) =
        text.split_once(['x', 'X', '×']).ok_or("a size is ROWSxCOLS, such as 3x4")?;
    Board::open(whole(rows.trim())?, whole(cols.trim())?).map_err(|error| error.to_string())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
    let seconds =
        seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    seconds.ok_or_else(|| "expected a number of seconds, 0 or more, such as 2.5".to_owned())
}

pub fn bytes(text: &str) -> Result<u64, String> {
    parse_size::parse_size(text).map_err(|_| "expected a size, such as 500MB or 8GiB".to_owned())
}
