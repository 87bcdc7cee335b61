//! Any text gets an answer. Valid IR prints as text that reads back the same, and can be optimised and compiled.

#![no_main]

use warpglass::{Failure, Request, Target};

fn assert_sound<T>(outcome: Result<T, Failure>) {
    if let Err(failure) = outcome {
        assert!(failure.diagnostics.iter().all(|it| it.rule != "internal"), "{failure}");
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut request = Request::new(text);
    assert_sound(warpglass::compile(&request, [Target::Ptx, Target::Amdgcn, Target::Spirv][text.len() % 3]));
    let Ok(printed) = warpglass::optimize(&request) else { return };
    let again = warpglass::optimize(&Request::new(&printed.listing.text)).expect("printed IR is valid");
    assert_eq!(printed.listing.text, again.listing.text);
    request.passes = Some(vec!["O2".to_owned()]);
    assert_sound(warpglass::optimize(&request));
});
