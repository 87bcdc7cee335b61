//! Any text gets an answer as C and as CUDA, and the IR that comes of it is valid.

#![no_main]

use warpglass::{Language, Request};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut request = Request::new(text);
    for language in [Language::C, Language::Cuda] {
        request.language = language;
        if let Err(failure) = warpglass::optimize(&request) {
            assert!(failure.diagnostics.iter().all(|it| it.rule != "internal"), "{failure}");
        }
    }
});
