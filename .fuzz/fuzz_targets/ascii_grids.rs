//! ESRI's and GRASS's grids.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    exactwalk_fuzz::read("ncols 2\n", data, true);
    exactwalk_fuzz::read("north: 2\ncols: 2\n", data, true);
});
