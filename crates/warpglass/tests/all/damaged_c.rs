//! Whatever the C, there is an answer, and any IR that comes of it is valid.

use crate::damaged::{STACK_BYTES, is_sound};
use crate::support::{data, entries, read, request, seeds, source_request};
use warpglass::Language;

/// Words, numbers and single other characters, with the spaces after them.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    let (bytes, mut start) = (text.as_bytes(), 0);
    let ends = (1..=bytes.len()).filter(|&at| {
        bytes.get(at).is_none_or(|&next| !(next.is_ascii_whitespace() || is_word(next) && is_word(bytes[at - 1])))
    });
    ends.map(|end| &text[std::mem::replace(&mut start, end)..end]).collect()
}

/// Most changes keep the brackets paired, and so get past the first look at the tokens.
fn damage(text: &str, random: &mut fastrand::Rng) -> String {
    let mut all = pieces(text);
    let donors = all.clone();
    for _ in 0..random.u32(1..4) {
        let (at, donor) = (random.usize(..all.len()), donors[random.usize(..donors.len())]);
        let is_word = |piece: &str| piece.starts_with(|it: char| it.is_alphanumeric());
        match random.u32(..10) {
            _ if [all[at], donor].iter().any(|it| it.contains(['(', ')', '[', ']', '{', '}']))
                && random.u32(..20) > 0 => {}
            0 => all[at] = "",
            1 => all.insert(at, donor),
            2 => {
                all[at] = [
                    "0 ",
                    "-1 ",
                    "4294967296 ",
                    "void ",
                    "auto ",
                    "{} ",
                    "() ",
                    "[] ",
                    "1.5 ",
                    "\"é\" ",
                    "static ",
                    "const ",
                ][random.usize(..12)]
            }
            _ if is_word(all[at]) == is_word(donor) => all[at] = donor,
            _ => {}
        }
    }
    all.concat()
}

#[test]
fn damaged_c_gets_an_answer() {
    let files = ["c/native", "c/programs", "c/target"].map(|folder| entries(&data(folder))).concat();
    for seed in seeds(1500) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut request = source_request(&files[random.usize(..files.len())], None, &[]);
        request.source = damage(&request.source, &mut random);
        let outcome = std::panic::catch_unwind(|| is_sound(warpglass::optimize(&request)));
        assert!(
            outcome.unwrap_or(false),
            "seed {seed}: {:?}\n{}",
            warpglass::optimize(&request).err().map(|it| it.to_string()),
            request.source
        );
    }
}

/// The rule of the first error, or `ok`.
fn outcome_on_a_small_stack(source: String) -> String {
    let mut request = request(&source, None, &[]);
    request.language = Language::Cuda;
    let compile =
        move || warpglass::optimize(&request).map_or_else(|it| it.diagnostics[0].rule.clone(), |_| "ok".into());
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(compile).unwrap().join().unwrap()
}

fn kernel(body: &str) -> String {
    format!("__device__ int f(int);\n__global__ void k(int *p, int x) {{\n{body}\n}}")
}

#[test]
fn deep_nesting_is_refused() {
    let forms = [
        ("x = ", "(", "x", ")"),
        ("x = ", "-", " x", ""),
        ("x = ", "f(", "x", ")"),
        ("x = ", "min(1, ", "x", ")"),
        ("x = ", "p[", "x", "]"),
        ("x = ", "(int)", "x", ""),
        ("x = ", "sizeof(int[", "1", "])"),
        ("x = ", "x ? 1 : ", "x", ""),
        ("x = ", "x || x && x | x ^ x & x == x < x << x + x * (", "x", ")"),
        ("", "x = ", "x", ""),
        ("", "{", "", "}"),
        ("", "if (x) ", "", ""),
        ("", "for (;;) ", "", ""),
        ("int ", "(", "y", ")"),
        ("int ", "*", "y", ""),
        ("int y", "[1]", "", ""),
        ("int y = ", "{", "1", "}"),
        ("", "struct { ", "int y;", "} y;"),
        ("#define F(a) a\nx = ", "F(", "x", ")"),
    ];
    for (start, open, middle, close) in forms {
        let source = kernel(&format!("{start}{}{middle}{};", open.repeat(5000), close.repeat(5000)));
        assert_eq!(outcome_on_a_small_stack(source), "too-large", "{open}");
    }
    let regions = format!(
        "int main() {{\n{};}}\n__global__ void k() {{}}",
        "#pragma omp parallel for\nfor (int i = 0; i < 2; i++)\n".repeat(500)
    );
    assert_eq!(outcome_on_a_small_stack(regions), "ok");
}

#[test]
fn long_chains_need_no_stack() {
    let chains = [
        ("x = x", " + x"),
        ("x = x", " && x"),
        ("x = x", ", x++"),
        ("if (x) x++", "; else if (x) x++"),
        ("x++", "; if (x) x++"),
    ];
    for (first, link) in chains {
        assert_eq!(outcome_on_a_small_stack(kernel(&format!("{first}{};", link.repeat(10_000)))), "ok", "{link}");
    }
}

#[test]
fn endless_expansion_is_refused() {
    let doubling: String = (1..60).map(|it| format!("#define M{it} M{0} M{0}\n", it - 1)).collect();
    let sources = [
        doubling + &kernel("M59"),
        "template <int N> __device__ int g() { return g<N + 1>(); }\n".to_owned() + &kernel("x = g<0>();"),
        "constexpr int g(int n) { return n ? g(n - 1) + g(n - 1) : 1; }\n".to_owned() + &kernel("int y[g(25)];"),
    ];
    sources.into_iter().for_each(|source| assert_eq!(outcome_on_a_small_stack(source), "too-large"));
}

#[test]
fn text_as_people_bring_it_compiles_the_same() {
    let file = data("c/native/openmp-loops.c");
    let clean = read(&file);
    let ir = |source: &str| {
        let mut request = source_request(&file, None, &[]);
        request.source = source.to_owned();
        warpglass::optimize(&request).unwrap_or_else(|failure| panic!("{failure}")).listing.text
    };
    let variants = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace("  ", "\u{a0}\t"),
        format!("Here's the code:\n```c\n{clean}```\nIt doesn't work."),
        clean.trim_end().to_owned(),
    ];
    variants.iter().for_each(|variant| assert_eq!(ir(variant), ir(&clean)));
}
