//! What the page is shown: changes, graphs, counts, resources, symbols and help.

use crate::generator::generate;
use crate::support::{data, entries, kernel_files, read, request, seeds};
use std::collections::{BTreeSet, HashSet};
use warpglass::playground::{Change, Exploration, Form, Question, answer, help, symbol_at};
use warpglass::{Language, Request, Target};

const TWO: &str = "define ptx_kernel void @k(ptr %p, i32 %n) #0 {
  %1 = add i32 %n, 1
  %2 = mul i32 %n, 3
  %3 = mul i32 %n, 3
  %4 = udiv i32 %2, 8
  store i32 %4, ptr %p, !nontemporal !0
  store volatile i32 %3, ptr %p
  ret void
}
define void @other() {
  ret void
}
attributes #0 = { nounwind }
!0 = !{i32 1}";

fn ask(source: &str, passes: &[&str], question: Question) -> Exploration {
    let mut request = request(source, None, passes);
    request.origins = true;
    answer(&request, &question, &mut |_, _| {}).unwrap()
}

fn changed_lines(exploration: &Exploration) -> Vec<String> {
    let lines = exploration.ir.text.lines().zip(&exploration.changes).filter(|line| *line.1 != Change::Kept);
    lines.map(|(text, &change)| format!("{}{}", if change == Change::Added { '+' } else { '-' }, text.trim())).collect()
}

#[test]
fn renumbering_is_no_change_but_another_operand_is() {
    let changes = |stage, baseline| {
        changed_lines(&ask(
            TWO,
            &["dce", "early-cse"],
            Question { stage: Some(stage), form: Form::Changes(baseline), ..Question::default() },
        ))
    };
    assert_eq!(changes(1, None), ["-%1 = add i32 %n, 1"]);
    assert_eq!(
        changes(2, None),
        ["-%2 = mul i32 %n, 3", "-store volatile i32 %2, ptr %p", "+store volatile i32 %1, ptr %p"]
    );
    assert_eq!(changes(0, Some(1)), ["+%1 = add i32 %n, 1"]);
    assert_eq!(changes(2, Some(2)), [""; 0]);
}

#[test]
fn a_function_is_shown_alone_and_without_its_metadata() {
    let look = |function: &str| {
        ask(TWO, &[], Question { function: Some(function.into()), folds: true, ..Question::default() })
    };
    let (kernel, other) = (look("k"), look("other"));
    assert_eq!(
        (&other.ir.text[..], &other.ir.origins[..2]),
        ("define void @other() {\n  ret void\n}\n", &[10, 11][..])
    );
    assert!(kernel.ir.text.ends_with("ret void\n}\n") && !kernel.ir.text.contains(['!', '#']), "{}", kernel.ir.text);
    assert_eq!(kernel.functions, ["k", "other"]);
}

#[test]
fn each_stage_is_counted_and_searched() {
    let question = Question { function: Some("k".into()), counts: true, search: "udiv".into(), ..Question::default() };
    let tallies = ask(TWO, &["dce", "instcombine"], question).tallies;
    assert_eq!(tallies[..3].iter().map(|it| (it.instructions, it.matches)).collect::<Vec<_>>()[..2], [(7, 1), (6, 1)]);
    assert_eq!(tallies[2].matches, 0);
}

#[test]
fn blocks_have_cells_of_their_own_and_keep_them_from_stage_to_stage() {
    for source in seeds(3).map(|seed| generate(seed).source).chain([read(data("kernels/matmul_tiled/cuda.raw.ll"))]) {
        let (mut earlier, stages) = (
            Vec::new(),
            ask(&source, &["O2"], Question { target: Target::Amdgcn, ..Question::default() }).stages.len(),
        );
        for stage in (0..=stages).filter(|stage| stage % 5 == 0 || *stage == stages) {
            let question = Question {
                target: Target::Amdgcn,
                stage: Some(stage),
                form: Form::Graph(earlier.clone()),
                ..Question::default()
            };
            let nodes = ask(&source, &["O2"], question).graph.unwrap().nodes;
            assert!(
                !nodes.is_empty() && nodes.iter().map(|node| node.cell).collect::<HashSet<_>>().len() == nodes.len()
            );
            assert!(earlier.iter().all(|(key, cell)| nodes.iter().all(|node| node.key != *key || node.cell == *cell)));
            let goes_down = |(from, node): (usize, &warpglass::playground::Node)| {
                node.successors.iter().all(|&to| to <= from || nodes[to].cell.row > node.cell.row)
            };
            assert!(stage > 0 || nodes.iter().enumerate().all(goes_down));
            earlier = nodes.into_iter().map(|node| (node.key, node.cell)).collect();
        }
    }
}

#[test]
fn the_graph_knows_loops_and_divergence_in_ir_and_in_machine_code() {
    let source = read(data("kernels/grid_stride/cuda.O2.ll"));
    for stage in [0, usize::MAX] {
        let question = Question {
            target: Target::Amdgcn,
            stage: Some(stage),
            form: Form::Graph(Vec::new()),
            ..Question::default()
        };
        let nodes = ask(&source, &[], question).graph.unwrap().nodes;
        assert!(
            nodes[0].diverges
                && nodes[0].loop_depth == 0
                && nodes.iter().any(|node| node.is_header && node.loop_depth == 1),
            "{nodes:#?}"
        );
    }
}

#[test]
fn resources_are_given_for_each_target() {
    let look = |target| {
        ask(
            &read(data("kernels/reduce_tree/cuda.O2.ll")),
            &[],
            Question { target, resources: true, ..Question::default() },
        )
    };
    let [ptx, amdgcn, spirv] = [Target::Ptx, Target::Amdgcn, Target::Spirv].map(look);
    assert!([&ptx, &amdgcn, &spirv].iter().all(|it| it.usage[0].rows[1].1.starts_with("512 bytes")));
    assert!(
        ptx.usage[0].rows[0].1.contains(" b32, ")
            && ptx.usage[0].rows[0].1.contains("virtual")
            && ptx.pressure.is_empty()
    );
    assert!(
        amdgcn.pressure.len() == amdgcn.output.unwrap().text.lines().count()
            && amdgcn.pressure.iter().any(|&live| live > 1)
    );
}

#[test]
fn a_name_has_a_type_a_definition_and_uses() {
    let describe = |request: &Request, line, column| {
        let symbol = symbol_at(request, line, column).unwrap();
        (
            symbol.ty.unwrap(),
            symbol.definition.map(|it| (it.line, it.column)).unwrap(),
            symbol.uses.iter().map(|it| it.line).collect::<Vec<_>>(),
        )
    };
    let ir = Request::new(TWO);
    assert_eq!(describe(&ir, 5, 18), ("i32".into(), (3, 3), vec![5]));
    assert_eq!(describe(&ir, 6, 22), ("ptr".into(), (1, 31), vec![6, 7]));
    assert_eq!(describe(&ir, 10, 14), ("void ()".into(), (10, 13), vec![]));
    assert_eq!(symbol_at(&ir, 2, 9), None);
    let mut c = Request::new(
        "int twice(long x) {\n  { float x = 1; x++; }\n  return x + twice(x);\n}\nint broken(void) { return missing; }",
    );
    c.language = Language::C;
    assert_eq!(describe(&c, 2, 18), ("float".into(), (2, 11), vec![2]));
    assert_eq!(describe(&c, 1, 16), ("long".into(), (1, 16), vec![3, 3]));
    assert_eq!(describe(&c, 3, 15), ("int(long)".into(), (1, 5), vec![3]));
}

fn opcodes(target: Target, text: &str) -> Vec<&str> {
    let instructions = text.lines().filter_map(|line| {
        line.strip_prefix('\t')?.split([' ', '\t', ';']).find(|word| !word.starts_with(['@', '{']) && !word.is_empty())
    });
    match target {
        Target::Spirv => text.split_whitespace().filter(|word| word.starts_with("Op")).collect(),
        _ => instructions.filter(|word| word.starts_with(char::is_alphabetic)).collect(),
    }
}

#[test]
fn all_that_we_emit_has_help() {
    let mut unknown = BTreeSet::new();
    let mut check = |language: &str, words: Vec<&str>| {
        let words: BTreeSet<_> = words.into_iter().collect();
        assert!(!words.is_empty());
        unknown.extend(
            words.into_iter().filter(|word| help(language, word).is_none()).map(|word| format!("{language} {word}")),
        );
    };
    let special = ["targets", "amdgcn", "spirv"].into_iter().flat_map(|folder| entries(&data(folder)));
    let files = kernel_files()
        .into_iter()
        .filter(|file| file.ends_with("hip.O2.ll"))
        .chain(special)
        .filter(|file| file.extension().is_some_and(|it| it == "ll"));
    for source in files.map(read).chain(seeds(5).map(|seed| generate(seed).source)) {
        for (target, arch) in
            [(Target::Ptx, None), (Target::Amdgcn, None), (Target::Amdgcn, Some("gfx1100")), (Target::Spirv, None)]
        {
            let mut request = Request::new(&source);
            request.arch = arch.map(str::to_owned);
            let Ok(output) = warpglass::compile(&request, target) else { continue };
            check(&target.to_string(), opcodes(target, &output.listing.text));
        }
        let declared =
            source.lines().filter(|line| line.starts_with("declare")).flat_map(|line| line.split([' ', '(']));
        check(
            "ll",
            declared
                .filter(|word| word.starts_with("@llvm.nvvm") || word.starts_with("@llvm.amdgcn"))
                .chain(["call"])
                .collect(),
        );
    }
    // What no test happens to make still stands in the compiler's tables.
    let source = |path: &str| read(data("../..").join(path));
    let quoted = |text: &str, fronts: &[&str]| {
        text.split('"')
            .skip(1)
            .step_by(2)
            .filter(|word| fronts.iter().any(|it| word.starts_with(it) && word != it))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let intrinsics = quoted(&(source("ir/src/intrinsic.rs") + &source("ir/src/maths.rs")), &["llvm.", "gpu."]);
    let intrinsics: Vec<_> =
        intrinsics.iter().filter(|it| !it.ends_with('.') && *it != "llvm.unknown").map(|it| format!("@{it}")).collect();
    check("ll", intrinsics.iter().map(String::as_str).collect());
    check(
        "amdgcn",
        quoted(&source("amdgcn/src/isa.rs"), &["s_", "v_", "ds_", "buffer_"]).iter().map(String::as_str).collect(),
    );
    let every_instruction = warpglass::optimize(&Request::new(read(data("syntax.ll")))).unwrap().listing.text;
    check(
        "ll",
        every_instruction
            .lines()
            .filter_map(|line| {
                line.strip_prefix("  %")?.split_once(" = ")?.1.split(' ').find(|word| !word.ends_with("tail"))
            })
            .collect(),
    );
    assert_eq!(unknown, BTreeSet::new());
}
