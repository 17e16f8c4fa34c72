//! What the targets for maps and weights share.

use exactwalk::{
    Error,
    formats::{MapReader, Separator, WeightsReader},
};

/// Reads `header` and then `data` as a map and as weights. The first two bytes of `data` choose the
/// settings, and `00` chooses none.
pub fn read(header: &str, data: &[u8], as_weights: bool) {
    let [layout, legend, text @ ..] = data else { return };
    let (map, weights) = readers(layout.wrapping_sub(b'0').into(), legend.wrapping_sub(b'0'));
    let file = [header.as_bytes(), text].concat();
    assert_plain(map.read(&file[..]).map(|map| {
        let marks = map.goals().iter().copied().chain(map.start().ok().flatten());
        let mut cells = marks.chain(map.clues().iter().map(|clue| clue.cell()));
        assert!(cells.all(|cell| map.board().is_open(cell)));
        map.messages().iter().map(ToString::to_string).collect()
    }));
    if as_weights {
        assert_plain(
            weights
                .read(&file[..])
                .map(|file| file.messages().iter().map(ToString::to_string).collect()),
        );
    }
}

/// Bytes in memory give a result or bad input, and neither may hold what would upset a terminal.
pub fn assert_plain(outcome: Result<String, Error>) {
    let said = match outcome {
        Ok(notes) => notes,
        Err(Error::Input(bad)) => bad.to_string(),
        Err(other) => panic!("{other:?}"),
    };
    assert!(!said.contains(char::is_control), "{said:?}");
}

fn readers(layout: usize, legend: u8) -> (MapReader, WeightsReader) {
    let (mut map, mut weights) = (MapReader::new(), WeightsReader::new());
    if let Some(rows) = (layout % 4).checked_sub(1) {
        (map, weights) = (map.skip_rows(rows), weights.skip_rows(rows));
    }
    if let Some(cols) = (layout / 4 % 4).checked_sub(1) {
        (map, weights) = (map.skip_cols(cols), weights.skip_cols(cols));
    }
    let separators =
        [Separator::None, Separator::Spaces, Separator::Char(','), Separator::Char('\t')];
    if let Some(&separator) = separators.get((layout / 16).wrapping_sub(1)) {
        (map, weights) = (map.separator(separator), weights.separator(separator));
    }
    match legend % 8 {
        0 => (map, weights),
        1 => (map.walls("#"), weights.decimals(0)),
        2 => (map.walls("1,5-9,sea"), weights.decimals(3)),
        3 => (map.floor(". x"), weights.decimals(100)),
        4 => (map.clues(), weights.nodata("-1")),
        5 => (map.nodata(""), weights.nodata("")),
        6 => (map.nodata("NA").start_mark("2").goal_mark("*"), weights.nodata("NA")),
        _ => (map.clues().walls("x"), weights.nodata("nan").decimals(1)),
    }
}
