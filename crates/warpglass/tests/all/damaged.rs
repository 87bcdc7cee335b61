//! Whatever the input, there is an answer: no panic, no internal error, no overflow of a small stack.

use crate::generator::generate;
use crate::support::{data, kernel_files, read, request, seeds};
use warpglass::playground::suggest_launch;
use warpglass::{Engine, Failure, Request, Target};

const TARGETS: [Target; 3] = [Target::Ptx, Target::Amdgcn, Target::Wgsl];
/// As much as wasm has.
pub const STACK_BYTES: usize = 1 << 20;

/// Swaps, drops or cuts words and lines. Much of what comes out is still valid, and gets as far as the back ends.
fn damage(text: &str, random: &mut fastrand::Rng) -> String {
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    for _ in 0..random.u32(1..3) {
        let (at, other) = (random.usize(..lines.len()), random.usize(..lines.len()));
        let (mut words, donors): (Vec<_>, Vec<_>) = (lines[at].split(' ').collect(), text.split_whitespace().collect());
        let word = random.usize(..words.len());
        let alike: Vec<_> = donors.iter().filter(|donor| donor.chars().next() == words[word].chars().next()).collect();
        match random.u32(..8) {
            0 => words.clear(),
            1 => words = lines[other].split(' ').collect(),
            2 => words.truncate(word),
            3 => {
                words[word] =
                    ["undef", "poison,", "0,", "-1", "null,", "4294967296", "i1", "i7", "\"", "é"][random.usize(..10)]
            }
            _ => words[word] = random.choice(alike).unwrap_or(&donors[0]),
        }
        lines[at] = words.join(" ");
    }
    lines.join("\n")
}

pub fn is_sound<T>(outcome: Result<T, Failure>) -> bool {
    outcome.err().is_none_or(|failure| failure.diagnostics.iter().all(|it| it.rule != "internal"))
}

#[test]
fn damaged_ir_gets_an_answer() {
    let texts: Vec<_> =
        kernel_files().into_iter().chain(std::iter::repeat_n(data("syntax.ll"), 20)).map(read).collect();
    for seed in seeds(1500) {
        let mut random = fastrand::Rng::with_seed(seed);
        let text = if seed % 3 == 0 { generate(seed).source } else { texts[random.usize(..texts.len())].clone() };
        let request = request(&damage(&text, &mut random), None, &[["O0", "O2"][random.usize(..2)]]);
        let all_sound = std::panic::catch_unwind(|| {
            warpglass::verify(&request).is_err()
                || (is_sound(warpglass::optimize(&request))
                    && TARGETS.into_iter().all(|target| is_sound(warpglass::compile(&request, target)))
                    && (seed % 8 != 0 || is_sound(suggest_launch(&request))))
        });
        assert!(all_sound.unwrap_or(false), "seed {seed}:\n{}", request.source);
    }
}

/// The reader has a shortcut for repeated instructions, and a space at a line's end keeps it from taking that.
#[test]
fn a_repeated_instruction_reads_like_a_new_one() {
    let outcome = |text: &str| {
        let faults = |failure: Failure| failure.diagnostics.into_iter().map(|it| (it.location.line, it.message));
        let output = warpglass::optimize(&Request::new(text));
        output.map(|it| it.listing.text).map_err(|failure| faults(failure).collect::<Vec<_>>())
    };
    let texts: Vec<_> = kernel_files().into_iter().map(read).collect();
    let tricky = read(data("repeats.ll"));
    assert!(outcome(&tricky).is_ok());
    for seed in seeds(600) {
        let mut random = fastrand::Rng::with_seed(seed);
        let text = if seed % 2 == 0 { &tricky } else { &texts[random.usize(..texts.len())] };
        let text = if seed < 2 { text.clone() } else { damage(text, &mut random) };
        // A string that has lost its end would take the spaces in.
        if text.lines().all(|line| line.matches('"').count() % 2 == 0) {
            let spaced = text.replace('\n', " \n").replace(", !dbg", ",  !dbg");
            assert_eq!(outcome(&text), outcome(&spaced), "seed {seed}:\n{text}");
        }
    }
}

#[test]
fn a_damaged_launch_gets_an_answer() {
    let [source, launch] = ["ll", "json"].map(|extension| read(data("formats/launch-v1").with_extension(extension)));
    for seed in seeds(300) {
        let launch = damage(&launch, &mut fastrand::Rng::with_seed(seed));
        assert!(is_sound(warpglass::run(&request(&source, Some(&launch), &[]), Engine::Ir)), "seed {seed}");
    }
}

fn kernel(body: &str) -> String {
    format!("define ptx_kernel void @k(ptr %p, i32 %v0) {{\nentry:\n{body}\n}}")
}

/// For each target, the rule of the error, or `ok`.
fn outcomes_on_a_small_stack(source: String) -> [String; 3] {
    let compile = move || {
        TARGETS.map(|target| {
            warpglass::compile(&Request::new(&source), target)
                .map_or_else(|it| it.diagnostics[0].rule.clone(), |_| "ok".into())
        })
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(compile).unwrap().join().unwrap()
}

fn nested_selections(depth: usize) -> String {
    let open = (0..depth).map(|it| format!("store volatile i32 {it}, ptr %p\n%c{it} = icmp ne i32 %v0, {it}\nbr i1 %c{it}, label %in{it}, label %out\nin{it}:\n"));
    kernel(&(open.collect::<String>() + "br label %out\nout:\nret void"))
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |open: &str, middle: &str, close: &str| open.repeat(100_000) + middle + &close.repeat(100_000);
    for source in [
        format!("@g = external global {}", deep("[1 x ", "i8", "]")),
        format!("@g = global i64 {}", deep("add (i64 1, i64 ", "1", ")")),
        format!("!0 = {}", deep("!{", "", "}")),
        format!("declare void @f({})", deep("void (", "i8", ")*")),
    ] {
        assert_eq!(outcomes_on_a_small_stack(source), ["too-large"; 3]);
    }
    assert_eq!(outcomes_on_a_small_stack(nested_selections(50)), ["ok"; 3]);
    assert_eq!(outcomes_on_a_small_stack(nested_selections(115))[..2], ["ok"; 2]);
    assert_eq!(outcomes_on_a_small_stack(nested_selections(5000)), ["ok", "too-large", "too-large"]);
}

#[test]
fn long_chains_need_no_stack() {
    let steps = (0..5000).map(|it| format!("%v{} = mul i32 %v{it}, %v{it}\nbr label %b{it}\nb{it}:\n", it + 1));
    assert_eq!(
        outcomes_on_a_small_stack(kernel(&(steps.collect::<String>() + "store i32 %v5000, ptr %p\nret void"))),
        ["ok"; 3]
    );
}

#[test]
fn exponential_inlining_is_refused() {
    let level = |it: usize| {
        format!(
            "define void @f{}(ptr %p) {{\ncall void @f{it}(ptr %p)\ncall void @f{it}(ptr %p)\nret void\n}}\n",
            it + 1
        )
    };
    let source = (0..60).map(level).collect::<String>()
        + "define void @f0(ptr %p) {\nstore i32 1, ptr %p\nret void\n}\n"
        + &kernel("call void @f60(ptr %p)\nret void");
    let failure = warpglass::compile(&request(&source, None, &[]), Target::Ptx).unwrap_err();
    assert!(failure.to_string().contains("a million instructions"), "{failure}");
}
