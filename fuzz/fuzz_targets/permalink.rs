//! Any fragment or saved work gets an answer, and what opens can be shared again without loss.

#![no_main]

use warpglass::permalink::{State, decode, encode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for state in [decode(&String::from_utf8_lossy(bytes)), State::from_json(bytes)].into_iter().flatten() {
        assert_eq!(encode(&state).and_then(|link| decode(&link)), Ok(state));
    }
});
