//! Compact text, which must read back as it is printed.

#![no_main]

use exactwalk::Walk;

libfuzzer_sys::fuzz_target!(|text: &str| {
    exactwalk_fuzz::assert_plain(text.parse::<Walk>().map(|walk| {
        let again: Walk = walk.compact().to_string().parse().unwrap();
        assert_eq!((again.steps(), again.end((0, 0))), (walk.steps(), walk.end((0, 0))));
        assert!(again.moves().take(1000).eq(walk.moves().take(1000)));
        String::new()
    }));
});
