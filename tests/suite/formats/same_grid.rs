//! One grid, written in every form, reads back the same.

use std::io::Read;

use exactwalk::{Error, Fault};

use super::{
    readings::{Reading, joined, map, weights},
    writers::{GREY, Png, npy},
};

pub struct Grid {
    rows: usize,
    cols: usize,
    cells: Vec<u16>,
}

impl Grid {
    pub fn random(random: &mut fastrand::Rng, heaviest: u16) -> Grid {
        let (rows, cols) = (random.usize(1..7), random.usize(1..7));
        Grid { rows, cols, cells: (0..rows * cols).map(|_| random.u16(..=heaviest)).collect() }
    }

    fn text(&self, gap: &str, end: &str, spell: impl Fn(u16) -> String) -> String {
        let cell = |row, col| spell(self.cells[row * self.cols + col]);
        joined(self.rows, self.cols, gap, cell).replace('/', end)
    }

    fn table(&self, gap: &str) -> String {
        self.text(gap, "\n", |cell| cell.to_string())
    }

    fn art(&self, gap: &str, end: &str) -> String {
        self.text(gap, end, |cell| if cell == 0 { "." } else { "@" }.to_owned())
    }

    fn labelled(&self, gap: &str) -> String {
        let names: String = (0..self.cols).map(|col| format!("{gap}{col}")).collect();
        let table = self.table(gap);
        let rows = table.lines().enumerate().map(|(row, line)| format!("\n{row}{gap}{line}"));
        names + &rows.collect::<String>()
    }

    /// The forms that serve for weights, and with zeros and ones for maps too.
    pub fn shared_forms(&self) -> Vec<Vec<u8>> {
        let Grid { rows, cols, ref cells } = *self;
        let utf16 = format!("\u{FEFF}{}", self.table("\t"));
        let transposed = (0..rows * cols).map(|index| cells[index % rows * cols + index / rows]);
        let floats: Vec<u8> = transposed.flat_map(|cell| f32::from(cell).to_be_bytes()).collect();
        let wholes: Vec<u8> =
            cells.iter().flat_map(|&cell| i64::from(cell).to_le_bytes()).collect();
        let texts = [
            self.table(" "),
            self.table(","),
            self.text(";", "\r\n", |cell| format!("{cell}")),
            self.text(",", "\n\n", |cell| format!("\"{cell}\"")),
            self.text(" ", "\n", |cell| format!("{:.18e}", f64::from(cell))),
            format!("{rows} {cols}\n{}", self.table(" ")),
            format!("The survey of the north field\n{}", self.table(",")),
            self.labelled(","),
            self.labelled("\t"),
            self.labelled("  "),
            format!("[[{}]]", self.text(", ", "], [", |cell| cell.to_string())),
            format!("ncols {cols}\nnrows {rows}\n{}", self.table("\n")),
        ];
        let mut forms = texts.map(String::into_bytes).to_vec();
        forms.push(utf16.encode_utf16().flat_map(u16::to_le_bytes).collect());
        forms.push(npy("'>f4'", true, &format!("{rows}, {cols}"), &floats));
        forms.push(npy("'<i8'", false, &format!("{rows}, {cols}"), &wholes));
        forms
    }

    pub fn weight_forms(&self) -> Vec<Vec<u8>> {
        let Grid { rows, cols, ref cells } = *self;
        let samples: Vec<u8> = cells.iter().flat_map(|cell| cell.to_be_bytes()).collect();
        let png = Png { cols: cols as u32, depth: 16, colour_type: GREY, chunks: &[] };
        vec![
            self.text(";", ";\n", |cell| format!("{cell},0"))
                .into_bytes()
                .into_iter()
                .chain(*b";")
                .collect(),
            format!("P2\n{cols} {rows}\n60000\n{}", self.table(" ")).into_bytes(),
            [format!("P5 {cols} {rows} 60000\n").as_bytes(), &samples].concat(),
            png.with_rows(&samples.chunks(2 * cols).collect::<Vec<_>>()),
        ]
    }

    pub fn map_forms(&self) -> Vec<Vec<u8>> {
        let Grid { rows, cols, ref cells } = *self;
        let pixels: Vec<u8> = cells.iter().map(|&cell| if cell == 0 { 200 } else { 30 }).collect();
        let png = Png { cols: cols as u32, depth: 8, colour_type: GREY, chunks: &[] };
        let texts = [
            self.table(""),
            self.art("", "\n"),
            self.art(" ", "\r\n"),
            self.art(",", "\n"),
            format!("The cellar\n{rows} {cols}\n{}", self.art("", "\n")),
            format!("[\"{}\"]", self.art("", "\", \"")),
            format!("type octile\nheight {rows}\nwidth {cols}\nmap\n{}", self.art("", "\n")),
        ];
        let image = png.with_rows(&pixels.chunks(cols).collect::<Vec<_>>());
        texts.map(String::into_bytes).into_iter().chain([image]).collect()
    }

    /// Whether a form may rightly be called ambiguous: the contract's own cases, and no others.
    fn may_read_two_ways(&self, file: &[u8]) -> bool {
        let first: Vec<usize> = self.cells[..self.cols].iter().map(|&cell| cell.into()).collect();
        let is_size = first == [self.rows - 1, 2] || (first == [1] && self.rows == 2);
        let is_pandas = self.cols > 1 && first.into_iter().eq(0..self.cols);
        let has_size = file.starts_with(format!("{} 2\n", self.rows).as_bytes());
        is_size || is_pandas || has_size || file.starts_with(b"@ @") && !file.contains(&b'.')
    }

    fn assert_read_from(&self, reader: &impl Reading, file: &[u8], expected: &str) {
        match reader.reading(file) {
            Err(Error::Input(bad))
                if bad.fault() == Fault::Ambiguous && self.may_read_two_ways(file) => {}
            _ => reader.reads(file, expected),
        }
    }
}

#[test]
fn weights_read_back_the_same() {
    let mut random = fastrand::Rng::with_seed(3);
    for heaviest in [1, 2, 5, 255, 60_000].repeat(150) {
        let grid = Grid::random(&mut random, heaviest);
        for file in [grid.shared_forms(), grid.weight_forms()].concat() {
            grid.assert_read_from(&weights(), &file, &grid.table(" ").replace('\n', "/"));
        }
    }
}

#[test]
fn maps_read_back_the_same() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..600 {
        let grid = Grid::random(&mut random, 1);
        for file in [grid.shared_forms(), grid.map_forms()].concat() {
            grid.assert_read_from(&map(), &file, &grid.art("", "/").replace('@', "#"));
        }
    }
}

/// Only a file that pandas could have written is read without its first cell.
#[test]
fn a_lost_cell_is_never_passed_over() {
    let mut random = fastrand::Rng::with_seed(7);
    for heaviest in [1, 1, 1, 1000].repeat(2000) {
        let grid = Grid::random(&mut random, heaviest);
        let table = grid.table(",");
        let mut rows: Vec<Vec<_>> = table.lines().map(|line| line.split(',').collect()).collect();
        let (row, col) = (random.usize(..grid.rows.min(2)), random.usize(..grid.cols));
        rows[row][col] = random.choice(["", "NaN", "x"]).unwrap();
        let file = rows.iter().map(|row| row.join(",")).collect::<Vec<_>>().join("\n");
        let is_pandas = [",0\n0,", ",0,1\n0,"].iter().any(|start| file.starts_with(start));
        if grid.rows > 1 && grid.cols > 1 && !is_pandas {
            assert!(weights().reading(file.as_bytes()).is_err(), "{file:?}");
            assert!(map().reading(file.as_bytes()).is_err(), "{file:?}");
        }
    }
}

#[test]
fn a_stream_may_come_a_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.by_ref().take(1).read(buffer)
        }
    }
    let grid = Grid { rows: 40, cols: 50, cells: (100..2100).collect() };
    for file in [grid.shared_forms(), grid.weight_forms()].concat() {
        let whole = weights().read(&file[..]).unwrap();
        let trickled = weights().read(Trickle(&file)).unwrap();
        assert_eq!((trickled.weights(), trickled.messages()), (whole.weights(), whole.messages()));
    }
}
