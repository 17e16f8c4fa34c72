//! Text art and drawings with thin walls.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| exactwalk_fuzz::read("", data, false));
