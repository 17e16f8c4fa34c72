//! TIFF files as GDAL writes them.

use exactwalk::{Error, Weights};

use super::{
    readings::{Reading, joined, map, weights},
    said::sample,
};

const WHOLE: [&str; 7] =
    ["u8", "u64-lzw-tiles", "f16", "four-bits", "white-is-zero", "palette", "point"];
const HOLED: [&str; 8] = [
    "u8-packbits",
    "u16-lzw-big-endian",
    "i16-deflate-tiles",
    "i32-zstd-bigtiff",
    "f32-deflate-tiles",
    "f64-nan",
    "sparse",
    "cog",
];

/// The grid of `samples/write.py`, with `None` in its hole.
pub fn cell(row: usize, col: usize, has_hole: bool) -> Option<usize> {
    (!has_hole || row < 15 || col < 16).then_some((7 * row + 3 * col) % 13)
}

#[test]
fn every_type_layout_and_compression_gives_the_same_grid() {
    for (names, has_hole) in [(&WHOLE[..], false), (&HOLED, true)] {
        let as_weights =
            joined(19, 21, " ", |row, col| cell(row, col, has_hole).unwrap_or(0).to_string());
        let tile = |row, col| if let Some(..10) = cell(row, col, has_hole) { "." } else { "#" };
        for name in names {
            let file = sample(&format!("{name}.tif"));
            assert_eq!(
                weights().reading(&file).map_err(|error| error.to_string()),
                Ok(as_weights.clone()),
                "{name}"
            );
            map()
                .walls("10-12")
                .reads(&file, &joined(19, 21, "", |row, col| tile(row, col).to_owned()));
        }
    }
}

#[test]
fn what_is_not_read_is_named() {
    weights().refuses(sample("two-bands.tif"), "2 bands");
    weights().refuses(sample("masked.tif"), "mask");
    weights().refuses(sample("lerc.tif"), "compression, number 34887");
    weights().skip_rows(1).refuses(sample("u8.tif"), "--skip-rows");
    map().refuses(sample("u8.tif"), "cell 0,1|\"3\"|--walls");
}

#[test]
fn the_size_is_checked_from_the_header() {
    let mut file = sample("u8.tif");
    // The first two entries of the directory give the width and the height.
    let mut claim = |cols: u32| {
        file[12] = 4;
        file[18..22].copy_from_slice(&cols.to_le_bytes());
        file.clone()
    };
    weights().refuses(claim(1 << 24), "2^28");
    weights().refuses(claim(1 << 23), "cut short");
}

#[test]
fn damage_is_bad_input() {
    let mut random = fastrand::Rng::with_seed(9);
    for name in [&WHOLE[..], &HOLED, &["scaled-sparse", "from-south-east"]].concat() {
        let sound = sample(&format!("{name}.tif"));
        weights().refuses(&sound[..sound.len() / 2], "TIFF");
        for _ in 0..300 {
            let mut file = sound.clone();
            file[random.usize(..sound.len())] = random.u8(..);
            assert!(matches!(weights().read(&file[..]), Ok(_) | Err(Error::Input(_))), "{name}");
        }
    }
}

/// It is large enough to be unpacked in several batches, beside the reading of earlier ones.
#[test]
fn a_large_raster_keeps_its_order() {
    let read = weights().read(&sample("large.tif")[..]).unwrap().into_weights();
    let expected = Weights::from_fn(1500, 1100, |row, col| (row / 100 * 11 + col / 100) as u64);
    assert!(read == expected.unwrap());
}
