//! Moving AI maps.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| exactwalk_fuzz::read("type octile\n", data, false));
