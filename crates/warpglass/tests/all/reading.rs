//! Reading what people bring: one error for one typo, fixes that work, and text that went through other programs.

use crate::generator::generate;
use crate::support::{data, read, request, seeds};
use warpglass::{Engine, Request, Target};

fn saxpy() -> String {
    read(data("kernels/saxpy/cuda.raw.ll"))
}

fn printed(source: &str) -> String {
    warpglass::optimize(&Request::new(source)).unwrap_or_else(|failure| panic!("{failure}")).listing.text
}

fn errors(source: &str) -> Vec<warpglass::Diagnostic> {
    warpglass::verify(&Request::new(source)).unwrap_err().diagnostics
}

#[test]
fn what_is_printed_reads_back_the_same() {
    for source in seeds(100).map(|seed| generate(seed).source).chain([read(data("syntax.ll"))]) {
        let once = printed(&source);
        assert_eq!(printed(&once), once);
    }
}

const TYPOS: [(&str, &str); 10] = [
    ("%n.addr = alloca", "%n.addr = aloca"),
    ("%i = alloca i32", "%i = alloca i3x"),
    ("%mul = mul i32", "%mul mul i32"),
    ("icmp slt", "icmp less"),
    ("label %if.then,", "label %if.then"),
    ("if.then:", "if.then"),
    ("%arrayidx = getelementptr inbounds float,", "%arrayidx = getelementptr inbounds float"),
    ("define linkonce_odr", "defne linkonce_odr"),
    ("!0 = !{", "!0 = !("),
    ("attributes #1 = {", "attributes #1 {"),
];

#[test]
fn one_typo_gives_one_error() {
    for (right, wrong) in TYPOS {
        let source = saxpy().replacen(right, wrong, 1);
        let line = source[..saxpy().find(right).unwrap()].lines().count() as u32;
        let found = errors(&source);
        assert!(found.len() == 1 && found[0].location.line.abs_diff(line) <= 1, "{wrong}: {found:#?}");
    }
}

#[test]
fn a_damaged_name_gives_one_error() {
    let source = "define i32 @f(i32 %x) {\n  %1 = add i32 %x, 1\n  %12 = add i32 %1, 1\n  %y = call i32 @f(i32 %12)\n  ret i32 %y\n}";
    for (right, wrong, rule) in
        [("%12 =", "%1 =", "numbering"), ("%y =", "=", "syntax"), ("(i32 %12)", "(%12)", "syntax")]
    {
        assert_eq!(rules(&source.replacen(right, wrong, 1)), [rule], "{wrong}");
    }
}

#[test]
fn several_typos_give_several() {
    let source = TYPOS.into_iter().fold(saxpy(), |source, (right, wrong)| source.replacen(right, wrong, 1));
    assert_eq!(errors(&source).len(), TYPOS.len(), "{:#?}", errors(&source));
}

const UNDOMINATED: &str = "define i32 @late() {\n  %x = add i32 %y, 1\n  %y = add i32 1, 1\n  ret i32 %x\n}\n";

fn rules(source: &str) -> Vec<String> {
    errors(source).into_iter().map(|error| error.rule).collect()
}

#[test]
fn a_typo_does_not_hide_what_the_verifier_finds_elsewhere() {
    for (right, wrong) in TYPOS {
        let found = rules(&(saxpy().replacen(right, wrong, 1) + UNDOMINATED));
        assert!(found.len() == 2 && found[1] == "dominance", "{wrong}: {found:?}");
    }
    assert_eq!(rules(&format!("{UNDOMINATED}@g = globl i8 0")), ["dominance", "syntax"]);
    assert_eq!(rules(&UNDOMINATED.replace("add i32 1, 1", "fadd i32 1, 1")), ["dominance", "binop-types"]);
}

#[test]
fn the_verifier_does_not_repeat_what_a_typo_lost() {
    let source = read(data("syntax.ll"));
    let losses = [
        ("%pair = type {", "%pair = typ {"),
        ("<{ i8, [2 x half] }>\n", "<{ i8, [2 half] }>\n"),
        ("define internal ptr @resolver() comdat($group)", "define internal ptr @resolver() comdat($group"),
        ("!2 = !{i32 2,", "!2 = !{i32 2"),
        ("declare void @llvm.assume(i1)", "declare void @llvm.assume(i1) gc"),
        ("far:", "far"),
    ];
    for (right, wrong) in losses {
        assert_eq!(rules(&source.replacen(right, wrong, 1)), ["syntax"], "{wrong}");
    }
    assert_eq!(rules("declare void @f() optnone #0\nattributes #0 = { noinline, }"), ["syntax"]);
}

#[test]
fn use_list_orders_last_until_a_pass_changes_something() {
    let source = read(data("syntax.ll"));
    let orders =
        |text: &str| text.lines().filter(|line| line.contains("uselistorder")).map(str::to_owned).collect::<Vec<_>>();
    assert_eq!((orders(&source).len(), orders(&printed(&source))), (3, orders(&source)));
    let optimized = warpglass::optimize(&request(&source, None, &["O2"])).unwrap();
    assert_eq!(orders(&optimized.listing.text), [""; 0]);
    // We print the directive last, so it has to cover the use that follows it here.
    let early = "@g = global [2 x ptr] [ptr @g, ptr @g]\nuselistorder ptr @g, { 1, 0 }\n@h = global ptr @g";
    assert_eq!(orders(&printed(early)), ["uselistorder ptr @g, { 0, 2, 1 }"]);
}

#[test]
fn later_spellings_print_as_llvm_22_has_them() {
    let pairs = [
        (
            "@g = global fp128 f0x3FFF0000000000000000000000000001",
            "@g = global fp128 0xL00000000000000013FFF000000000000",
        ),
        (
            "declare void @f() denormal_fpenv(float: preservesign|ieee)",
            "declare void @f() \"denormal-fp-math-f32\"=\"preserve-sign,ieee\"",
        ),
        (
            "declare void @f() memory(target_mem: read)",
            "declare void @f() memory(target_mem0: read, target_mem1: read)",
        ),
    ];
    for (later, ours) in pairs {
        assert_eq!(printed(later), printed(ours));
    }
}

#[test]
fn a_suggested_fix_mends_the_fault() {
    let misspelt = [
        ("alloca", "aloca"),
        ("label %if.then", "label %if.them"),
        ("ptr %n.addr", "ptr %n.adr"),
        ("define", "defin"),
        ("if.then:", "if.then"),
        ("ptx_kernel", "ptx_kernal"),
        ("load float", "load flaot"),
    ];
    let others = [
        "define void @f() {\n  %x = call float @sinf(float 1.0)\n  ret void\n}",
        "define i32 @f(i1 %c) {\na:\n  br i1 %c, label %b, label %d\nb:\n  br label %d\nd:\n  %x = phi i32 [ 1, %a ]\n  ret i32 %x\n}",
        "@\"é\" = global float 0.1",
        "@g = global double 1",
        "!0 = !DIBasicType(nmae: \"int\")",
        "!0 = !DIBasicTyp(name: \"int\")",
        "!0 = !DIBasicType(encoding: DW_ATE_singed)",
        "define void @f() {\n  %x = call float @llvm.sqtr.f32(float 1.0)\n  ret void\n}",
        "%pair = type { i8, i8 }\n@g = external global %piar",
    ];
    for mut source in
        misspelt.map(|(right, wrong)| saxpy().replacen(right, wrong, 1)).into_iter().chain(others.map(str::to_owned))
    {
        let fix = errors(&source).remove(0).fix.unwrap_or_else(|| panic!("no fix for {source}"));
        source.replace_range(fix.location.bytes_in(&source), &fix.replacement);
        printed(&source);
    }
}

#[test]
fn messy_text_reads_like_clean_text() {
    let (source, clean) = (saxpy(), printed(&saxpy()));
    let bundle = format!(
        "; __CLANG_OFFLOAD_BUNDLE____START__ host-x86_64\ndefine void @main() {{\n  ret void\n}}\n; __CLANG_OFFLOAD_BUNDLE____END__ host-x86_64\n\
         ; __CLANG_OFFLOAD_BUNDLE____START__ hip-amdgcn\n{source}\n; __CLANG_OFFLOAD_BUNDLE____END__ hip-amdgcn\n"
    );
    assert_eq!(warpglass::verify(&Request::new(&bundle)).unwrap()[0].rule, "offload-bundle");
    let fenced = format!("Here it is:\n\n```llvm\n{source}```\nEnjoy!");
    for messy in
        [source.replace("  ", "\t"), source.replace("  ", "\u{a0}\u{a0}"), source.trim_end().to_owned(), fenced, bundle]
    {
        assert_eq!(printed(&messy), clean);
    }
    assert_eq!(printed("@größe = global i8 0"), printed("@\"gr\\C3\\B6\\C3\\9Fe\" = global i8 0"));
    assert_eq!(
        printed("@g = global [2 x float] [float f0x3F800000, float -inf]"),
        printed("@g = global [2 x float] [float 1.0, float 0xFFF0000000000000]")
    );
}

#[test]
fn a_messy_launch_reads_like_a_clean_one() {
    let launch = read(data("kernels/saxpy/launch.json"));
    let run = |launch: &str| warpglass::run(&request(&saxpy(), Some(launch), &[]), Engine::Ir);
    let messy = format!("\u{feff}```json\r\n{}```\r\n", launch.replace(':', ":\u{a0}").replace('\n', "\r\n"));
    assert_eq!(run(&messy).unwrap(), run(&launch).unwrap());
    assert!(run(&launch.replacen('"', "“", 1)).unwrap_err().to_string().contains("curly quote"));
}

#[test]
fn accidents_of_pasting_are_named() {
    let numbered: String = saxpy().lines().zip(1..).map(|(line, number)| format!("{number:3}  {line}\n")).collect();
    let accidents = [
        (numbered, "numbers"),
        (saxpy().replace('"', "”"), "curly"),
        ("BC\u{fffd}\u{fffd}5".into(), "bitcode"),
        ("#include <stdio.h>".into(), "CUDA"),
    ];
    for (source, cause) in accidents {
        let found = errors(&source);
        assert!(found.len() == 1 && found[0].message.contains(cause) && found[0].help.is_some(), "{found:#?}");
    }
}

#[test]
fn filtered_ir_compiles_with_warnings_but_does_not_verify() {
    let source = read(data("kernels/histogram/cuda.O2.g.ll"));
    let is_kept = |line: &&str| !["!", "attributes", "declare", "$"].iter().any(|front| line.starts_with(front));
    let filtered = source.lines().filter(is_kept).collect::<Vec<_>>().join("\n");
    assert_eq!(errors(&filtered)[0].rule, "undefined-name");
    let [whole, partial] =
        [source, filtered].map(|source| warpglass::compile(&request(&source, None, &[]), Target::Ptx).unwrap());
    assert_eq!(partial.listing.text, whole.listing.text);
    assert_eq!(
        partial.diagnostics.iter().map(|it| &it.rule[..]).collect::<Vec<_>>(),
        ["filtered-attributes", "filtered-metadata"]
    );
}

#[test]
fn only_what_a_viewer_or_a_later_llvm_explains_is_let_through() {
    let first_rule = |rest: &str| {
        let source = format!("define ptx_kernel void @k() {{\n  ret void\n}}\n{rest}");
        let outcome = warpglass::compile(&request(&source, None, &[]), Target::Ptx);
        let first = outcome.map_or_else(|failure| failure.diagnostics, |output| output.diagnostics).remove(0);
        format!("{} {}", first.severity, first.rule)
    };
    let calling =
        |name: &str| format!("define internal void @helper() {{\n  call spir_func void @{name}()\n  ret void\n}}\n");
    assert_eq!(first_rule(&calling("puts")), "warning filtered-declaration");
    assert_eq!(first_rule(&calling("hepler")), "error undefined-name");
    assert_eq!(first_rule(&(calling("puts") + "declare void @other()")), "error undefined-name");
    assert_eq!(first_rule("!0 = !DIBasicType(flavour: 1)"), "warning dbg-node");
    assert_eq!(first_rule("!0 = !DIBasicType(sise: 1)"), "error dbg-node");
}

#[test]
fn a_huge_variable_is_only_a_type_until_it_runs() {
    let source = "@huge = global [4000000000 x i8] zeroinitializer\ndefine ptx_kernel void @k() {\n  store i8 1, ptr @huge\n  ret void\n}";
    assert!(printed(source).contains("[4000000000 x i8]"));
    assert_eq!(
        warpglass::run(&request(source, Some("{}"), &[]), Engine::Ir).unwrap_err().diagnostics[0].rule,
        "too-large"
    );
    assert_eq!(errors(&" ".repeat((16 << 20) + 1))[0].rule, "too-large");
}
