//! Tables, JSON rows and printed arrays.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| exactwalk_fuzz::read("", data, true));
