//! The course's lessons work, and a lesson from anyone else can do no harm.

use crate::support::{entries, read, seeds};
use std::path::Path;
use warpglass::permalink::State;
use warpglass::playground::{Lesson, Part, draft_lesson, judge, language_of, read_lesson};
use warpglass::{Request, Target};

fn course() -> Vec<(String, String)> {
    let files = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../static/lessons"));
    let lessons = files.iter().filter(|file| file.extension().is_some_and(|it| it == "md"));
    lessons.map(|file| (file.file_stem().unwrap().to_string_lossy().into_owned(), read(file))).collect()
}

fn state(json: &str) -> State {
    State::from_json(json.as_bytes()).unwrap()
}

fn misses(text: &str, answer: &str) -> Vec<String> {
    judge(text, answer).unwrap().into_iter().filter_map(|outcome| outcome.miss).collect()
}

#[test]
fn each_start_fails_and_each_solution_passes() {
    let mut report = String::new();
    for (name, text) in course() {
        let lesson = read_lesson(&text).unwrap();
        let missed = misses(&text, &state(&lesson.start().unwrap().state).source);
        assert!(!missed.is_empty(), "{name}");
        assert_eq!(misses(&text, &lesson.solution.unwrap()), [""; 0], "{name}");
        report += &format!("{name}: {}\n  {}\n", lesson.title, missed.join("\n  "));
    }
    insta::assert_snapshot!(report);
}

#[test]
fn each_demonstration_compiles_and_the_menu_lists_each_lesson() {
    let index = read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../static/lessons/index.txt"));
    assert_eq!(index.lines().count(), course().len());
    for (name, text) in course() {
        let Lesson { title, parts, .. } = read_lesson(&text).unwrap();
        assert!(index.contains(&format!("{name}: {title}\n")));
        for part in parts {
            let Part::Demo(demo) = part else { continue };
            let (State { source, passes, launch, target, .. }, what) = (state(&demo.state), (&name, &demo.label));
            let mut request = Request::new(source);
            (request.language, request.launch) = (language_of(&request.source), launch);
            request.passes = Some(passes.as_deref().unwrap_or("O2").split(',').map(str::to_owned).collect());
            let outcome = match demo.run {
                Some(engine) => warpglass::run(&request, engine).map(|it| it.findings.len()),
                None if target == Target::Ptx => warpglass::optimize(&request).map(|_| 0),
                None => warpglass::compile(&request, target).map(|_| 0),
            };
            assert_eq!(outcome.map(|count| count > 0), Ok(demo.label.contains("races")), "{what:?}");
        }
    }
}

#[test]
fn prose_has_no_markup_of_its_authors() {
    let text = "# <i>T</i>\n\n<script>alert(1)</script>\n\na <img src=x onerror=alert(1)> ![b](https://example.org/c.png) \
                [d](javascript:alert(1)) [e](https://example.org/\"onclick=\"x \"t\\\"itle\") <f@example.org> [g](#v1.0.)\n\n\
                ```\"><x\n<b>\n```\n\n| h |\n|:-:|\n| *i* |\n\n> ```source\n> j\n> ```\n";
    let Lesson { title, parts, .. } = read_lesson(text).unwrap();
    let [Part::Prose(html)] = &parts[..] else { panic!("{parts:?}") };
    insta::assert_snapshot!(format!("{title}\n{html}"));
}

#[test]
fn a_faulty_lesson_is_told_its_line() {
    let complaint = |text: &str| read_lesson(text).unwrap_err().to_string();
    assert!(complaint("a\n\n```show\nmode: film\n```").contains("line 3 of the lesson: `mode` cannot be `film`"));
    assert!(
        complaint("```start\n```\n```check\nspeed < 3\n```").contains("line 3 of the lesson: `speed < 3` is no check")
    );
    assert!(complaint("```start\n```\n```check\nsame results\n```").contains("needs a `solution`"));
    assert!(complaint(&"```show\n```\n".repeat(100)).contains("up to 32 buttons"));
    assert!(read_lesson(&">".repeat(200_000)).is_ok_and(|it| format!("{it:?}").len() < 2000));
}

#[test]
fn a_draft_holds_any_source_and_can_ask_for_a_finding() {
    let mut page = State::default();
    page.source = "// ```\n__global__ void k(int *p) { *p = threadIdx.x; }\n".to_owned();
    page.launch = Some(r#"{"block": [64], "args": [{"name": "p", "type": "i32", "len": 1}]}"#.to_owned());
    let draft = draft_lesson(&page);
    assert_eq!(read_lesson(&draft).unwrap().solution.as_ref(), Some(&page.source));
    let wants_race = draft.replace("same results", "finds race");
    assert_eq!(misses(&wants_race, &page.source), [""; 0]);
    assert_eq!(misses(&wants_race, "__global__ void k(int *p) {}"), ["it has no such finding"]);
    assert!(misses(&draft, &page.source)[0].contains("race"));
}

#[test]
fn damaged_lessons_never_panic() {
    let all = course();
    for seed in seeds(2000) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text: Vec<char> = all[random.usize(..all.len())].1.chars().collect();
        for _ in 0..random.usize(1..20) {
            let (at, from) = (random.usize(..text.len()), random.usize(..text.len()));
            let piece = text[from..text.len().min(from + random.usize(..40))].to_vec();
            text.splice(at..text.len().min(at + random.usize(..10)), piece);
        }
        let parts = read_lesson(&String::from_iter(text)).map(|lesson| lesson.parts).unwrap_or_default();
        assert!(parts.iter().all(|part| !matches!(part, Part::Prose(html) if html.contains("<script"))), "seed {seed}");
    }
}
