//! The inputs of the benchmarks: real files, and generated stand-ins.

use std::{env, fs, path::PathBuf};

use exactwalk::Board;

/// The file at `path` in the folder that `EXACTWALK_DATA` names, if that is set.
pub fn data_file(path: &str) -> Option<PathBuf> {
    env::var_os("EXACTWALK_DATA").map(|folder| PathBuf::from(folder).join(path))
}

/// The Moving AI map of this name, if `EXACTWALK_DATA` is set.
pub fn data_map(name: &str) -> Option<Board> {
    let text = fs::read_to_string(data_file(&format!("maps/{name}.map"))?).unwrap();
    let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
    Some(Board::from_fn(rows.len(), rows[0].len(), |row, col| rows[row][col] == b'.').unwrap())
}

/// A stand-in for a real map: open ground with square blocks that leave the edges free.
pub fn generated_map(side: usize) -> Board {
    let block = (side / 32).max(1);
    let random = &mut fastrand::Rng::with_seed(side as u64);
    let across = side.div_ceil(block);
    let built: Vec<bool> = (0..across * across).map(|_| random.u8(..100) < 20).collect();
    let on_edge = |place: usize| place < block || place + block >= side;
    Board::from_fn(side, side, |row, col| {
        on_edge(row) || on_edge(col) || !built[row / block * across + col / block]
    })
    .unwrap()
}

/// A path for a file that a benchmark makes.
pub fn scratch_file(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)
}
