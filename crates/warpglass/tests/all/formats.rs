//! What users store opens in every later release. The samples in `formats/` are never regenerated.

use crate::support::{data, read, request};
use warpglass::permalink::{LinkError, State, decode, encode};
use warpglass::playground::{initial_buffers, judge};
use warpglass::{Engine, Target};

fn sample_state() -> State {
    let mut state = State::default();
    (state.source, state.launch) =
        ("; näme <b>\ndefine void @f() {\n  ret void\n}\n".into(), Some(r#"{"grid": [2]}"#.into()));
    (state.passes, state.target, state.stage, state.shows_run) =
        (Some("mem2reg,dce".into()), Target::Amdgcn, Some(1), true);
    state
}

#[test]
fn version_1_links_and_saved_work_open_whole() {
    assert_eq!(decode(&read(data("formats/link-v1.txt"))), Ok(sample_state()));
    assert_eq!(State::from_json(read(data("formats/saved-v1.json")).as_bytes()), Ok(sample_state()));
}

#[test]
fn a_version_1_view_opens_whole() {
    let expected = serde_json::json!({"mode": "graph", "function": "k", "baseline": 0, "search": "e", "hides_unchanged": true, "counts": true, "folds": true, "overlay": "loops", "camera": [120, -8, 125], "remarks": ["missed"], "resources": true, "newer_arch": true, "second": {"target": "amdgcn", "newer_arch": true, "passes": "O0"}, "widths": [200, 350]});
    let state = decode(&read(data("formats/link-v1-view.txt"))).unwrap();
    let view = serde_json::to_value(&state.view).unwrap();
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(view[key], *value));
    assert_eq!(decode(&encode(&state).unwrap()), Ok(state));
}

#[test]
fn a_version_1_lesson_opens_whole_and_is_judged_the_same() {
    let state = decode(&read(data("formats/link-v1-lesson.txt"))).unwrap();
    let expected: serde_json::Value = serde_json::from_str(&read(data("formats/link-v1-lesson.view.json"))).unwrap();
    let view = serde_json::to_value(&state.view).unwrap();
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(view[key], *value));
    assert_eq!(initial_buffers(&request("", state.launch.as_deref(), &[]))[0].bytes, [76, 255]);
    let passed = |value: u32| {
        let answer = format!("__global__ void k(int *p) {{ *p = {value}; }}");
        Vec::from_iter(judge(state.view.lesson.as_ref().unwrap(), &answer).unwrap().iter().map(|it| it.miss.is_none()))
    };
    assert_eq!([passed(7), passed(8)], [[true; 5], [true, false, false, true, true]]);
}

#[test]
fn a_version_1_launch_gives_the_same_numbers() {
    let request = request(&read(data("formats/launch-v1.ll")), Some(&read(data("formats/launch-v1.json"))), &[]);
    let result: serde_json::Value =
        serde_json::from_str(&warpglass::run(&request, Engine::Ir).unwrap().to_json()).unwrap();
    assert_eq!(
        result["buffers"],
        serde_json::from_str::<serde_json::Value>(&read(data("formats/launch-v1.buffers.json"))).unwrap()
    );
}

#[test]
fn a_link_that_is_cut_anywhere_says_so() {
    let link = encode(&sample_state()).unwrap();
    assert_eq!(decode(&format!("#{link}).")), Ok(sample_state()));
    (1..link.len()).for_each(|end| assert_eq!(decode(&link[..end]), Err(LinkError::CutOff), "{end}"));
}

#[test]
fn a_link_with_a_changed_character_never_opens_as_something_else() {
    let link = encode(&sample_state()).unwrap();
    for at in link.rfind('.').unwrap() + 1..link.len() {
        for wrong in ["A", "é", "%"].into_iter().filter(|&wrong| wrong != &link[at..=at]) {
            let outcome = decode(&format!("{}{wrong}{}", &link[..at], &link[at + 1..]));
            assert!(outcome == Err(LinkError::Damaged) || outcome == Ok(sample_state()), "{at}: {outcome:?}");
        }
    }
}

#[test]
fn newer_and_oversized_links_are_told_apart() {
    assert_eq!(decode("v2.anything at all"), Err(LinkError::Newer(2)));
    assert_eq!(decode(&read(data("formats/link-oversized.txt"))), Err(LinkError::TooLarge));
    let mut state = State::default();
    state.source = " ".repeat(5 << 20);
    assert_eq!(encode(&state), Err(LinkError::TooLarge));
}
