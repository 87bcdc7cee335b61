//! The AMDGCN back end on the kernels of `tests/amdgcn`, and under more pressure than its registers bear.
//!
//! A file holds several modules, each of which starts with `; launch: JSON`. On both processors, with and without a cap
//! on registers, it has to assemble and to give what the IR engine gives. `; ARCH has: TEXT` and `; ARCH lacks: TEXT`
//! say what its code looks like at `-O2`, with `both` for either processor.

use crate::judges::assemble_amdgcn;
use crate::support::{data, entries, read, request};
use warpglass::playground::explore;
use warpglass::{Engine, Output, Request, Target};

pub const ARCHITECTURES: [&str; 2] = ["gfx90a", "gfx1100"];

fn for_arch(source: &str, launch: Option<&str>, level: &str, arch: &str, cap: Option<u32>) -> Request {
    let mut request = request(source, launch, &[level]);
    (request.arch, request.max_registers, request.remarks) = (Some(arch.to_owned()), cap, true);
    request
}

/// Compiles, assembles and runs.
pub fn check(source: &str, launch: &str, level: &str, arch: &str, cap: Option<u32>) -> Output {
    let what = format!("{} on {arch} at {level} within {cap:?}", source.split(['@', '(']).nth(1).unwrap());
    let (plain, request) = (request(source, Some(launch), &[]), for_arch(source, Some(launch), level, arch, cap));
    let output = warpglass::compile(&request, Target::Amdgcn).unwrap_or_else(|failure| panic!("{what}: {failure}"));
    assemble_amdgcn(&output.listing.text, arch, &what);
    let [wanted, got] = [(&plain, Engine::Ir), (&request, Engine::Amdgcn)]
        .map(|(request, engine)| warpglass::run(request, engine).unwrap_or_else(|failure| panic!("{what}: {failure}")));
    assert_eq!((wanted.findings, got.findings), (vec![], vec![]), "{what}");
    for (wanted, got) in wanted.buffers.iter().zip(&got.buffers) {
        let differing =
            wanted.elements().zip(got.elements()).enumerate().find(|(_, (a, b))| a.to_string() != b.to_string());
        assert_eq!(differing, None, "{what}: in {}, the IR engine's and ours", wanted.name);
    }
    assert!(cap.is_none_or(|cap| output.resources[0].vector_registers <= cap), "{what}");
    output
}

#[test]
fn kernels_run_and_look_as_their_files_say() {
    for text in entries(&data("amdgcn")).into_iter().map(read) {
        for (case, arch) in text.split("; launch: ").skip(1).flat_map(|case| ARCHITECTURES.map(|arch| (case, arch))) {
            let (launch, source) = case.split_once('\n').unwrap();
            check(source, launch, "O0", arch, Some(16));
            let code = check(source, launch, "O2", arch, None).listing.text;
            let rules = source.lines().filter_map(|line| line.strip_prefix("; ")?.split_once(' '));
            for (verb, text) in
                rules.filter(|rule| [arch, "both"].contains(&rule.0)).filter_map(|rule| rule.1.split_once(": "))
            {
                assert_eq!(code.contains(text), verb == "has", "{arch} {verb} `{text}`:\n{code}");
            }
        }
    }
}

/// A divergent loop that carries `vectors` pairs and words for each thread, and `scalars` uniform words.
fn crowded(vectors: usize, scalars: usize, attributes: &str) -> String {
    let (mut phis, mut steps, mut sums, mut total) = (String::new(), String::new(), String::new(), "0".to_owned());
    for (name, count, start) in [("v", vectors, "%id"), ("s", scalars, "%seed")] {
        for index in 0..count {
            let (other, is_wide) = ((index + 4) % (count / 4 * 4), index % 4 == 0);
            let (ty, start) = if is_wide { ("i64", format!("{start}.wide")) } else { ("i32", start.to_owned()) };
            let other = if other % 4 == index % 4 { other } else { index };
            phis += &format!("%{name}{index} = phi {ty} [ {start}, %entry ], [ %{name}{index}.next, %loop ]\n");
            steps += &format!("%{name}{index}.scaled = mul {ty} %{name}{other}, {}\n", 2 * index + 3);
            steps += &format!("%{name}{index}.next = xor {ty} %{name}{index}.scaled, %{name}{index}\n");
            let word = if is_wide {
                format!("trunc i64 %{name}{index}.next to i32")
            } else {
                format!("add i32 %{name}{index}.next, 0")
            };
            if name == "v" || index < 4 {
                sums += &format!(
                    "%{name}{index}.word = {word}\n%{name}{index}.sum = add i32 %{name}{index}.word, {total}\n"
                );
                total = format!("%{name}{index}.sum");
            }
        }
    }
    format!(
        "define amdgpu_kernel void @crowded(ptr addrspace(1) %out, i32 %seed) {attributes} {{
        entry:
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %id.wide = zext i32 %id to i64
          %seed.wide = zext i32 %seed to i64
          %rounds = and i32 %id, 3
          br label %loop
        loop:
          %round = phi i32 [ 0, %entry ], [ %next, %loop ]
          {phis}{steps}%next = add i32 %round, 1
          %again = icmp ult i32 %round, %rounds
          br i1 %again, label %loop, label %done
        done:
          {sums}%at = getelementptr i32, ptr addrspace(1) %out, i32 %id
          store i32 {total}, ptr addrspace(1) %at
          ret void
        }}"
    )
}

const CROWD: &str = r#"{"block": [96], "args": [{"type": "i32", "len": 96}, {"type": "i32", "value": 12345}]}"#;

#[test]
fn more_values_than_registers_are_spilled() {
    for arch in ARCHITECTURES {
        // The second needs more slots than an instruction's offset reaches.
        for (vectors, scalars) in [(300, 160), (1100, 4)] {
            let output = check(&crowded(vectors, scalars, ""), CROWD, "O0", arch, None);
            let used = &output.resources[0];
            assert!(
                used.vector_spills > 0 && used.scratch_bytes > 0 && (used.scalar_spills > 0) == (scalars > 100),
                "{used:?}"
            );
            assert!(used.pressure.iter().any(|line| line.vector as usize > vectors), "{used:?}");
            assert_eq!(used.limited_by.as_deref(), Some("vector registers"));
            assert!(output.remarks.iter().any(|remark| remark.id == "spilled"));
        }
    }
}

#[test]
fn a_cap_trades_spills_for_occupancy() {
    for arch in ARCHITECTURES {
        let used =
            |attributes: &str, cap| check(&crowded(80, 40, attributes), CROWD, "O2", arch, cap).resources.remove(0);
        let (free, capped) = (used("", None), used("", Some(32)));
        assert!(free.vector_spills == 0 && free.waves < free.most_waves, "{free:?}");
        assert!(
            capped.vector_spills > 0 && capped.waves == capped.most_waves && capped.limited_by.is_none(),
            "{capped:?}"
        );
        let by_attributes = used(r#""amdgpu-num-vgpr"="40" "amdgpu-num-sgpr"="32""#, None);
        assert!(by_attributes.vector_registers <= 40 && by_attributes.scalar_spills > 0, "{by_attributes:?}");
        assert!(used(r#""amdgpu-waves-per-eu"="16""#, None).limited_by.is_none());
    }
}

#[test]
fn too_many_scalars_for_the_cap_are_an_error_at_a_line() {
    let request = for_arch(&crowded(4, 600, ""), None, "O0", "gfx1100", Some(16));
    let refusal = warpglass::compile(&request, Target::Amdgcn).unwrap_err().diagnostics.remove(0);
    assert!(refusal.rule == "too-large" && refusal.location.line > 8, "{refusal:?}");
}

#[test]
fn each_machine_stage_can_be_looked_at() {
    let source = read(data("kernels/saxpy/hip.O2.ll"));
    let look = |stage| {
        explore(&for_arch(&source, None, "O2", "gfx90a", None), Target::Amdgcn, Some(stage), &mut |_| {}).unwrap()
    };
    let stages =
        look(0).stages.into_iter().zip(1..).filter(|entry| entry.0.is_machine && entry.0.changed == Some(true));
    let transcript: String =
        stages.map(|(stage, done)| format!("; after {}\n{}", stage.name, look(done).ir.text)).collect();
    insta::with_settings!({snapshot_path => "../cases", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("machine-stages", transcript);
    });
}
