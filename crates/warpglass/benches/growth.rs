//! How a compile's time and memory grow with its input.

mod support;

use std::process::Command;
use support::{WARPGLASS, cost};

const BASE: usize = 2000;
const RUNS: usize = 3;

/// A module whose size is in step with `count`, in one of the shapes that tempt a compiler to be quadratic.
fn shaped(shape: &str, count: usize) -> String {
    let kernel = |name: usize, body: String| {
        format!("define ptx_kernel void @k{name}(ptr %p, i32 %v0) {{\n{body}ret void\n}}\n")
    };
    let step = |i: usize| format!("%v{} = mul i32 %v{i}, %v0\nstore volatile i32 %v{i}, ptr %p\n", i + 1);
    let branch = |i: usize| {
        format!("%c{i} = icmp ult i32 %v0, {i}\nbr i1 %c{i}, label %t{i}, label %j{i}\nt{i}:\n")
            + &format!("store i32 {i}, ptr %p\nbr label %j{i}\nj{i}:\n")
    };
    let counted = |i: usize| {
        format!("br label %b{i}\nb{i}:\nbr label %h{i}\nh{i}:\n%i{i} = phi i32 [0, %b{i}], [%n{i}, %l{i}]\n")
            + &format!(
                "%c{i} = icmp slt i32 %i{i}, {}\nbr i1 %c{i}, label %l{i}, label %e{i}\nl{i}:\n",
                ["3", "%v0"][i % 2]
            )
            + &format!(
                "%a{i} = getelementptr i32, ptr %p, i32 %i{i}\n%x{i} = load i32, ptr %p\nstore i32 %x{i}, ptr %a{i}\n"
            )
            + &format!("%n{i} = add nsw i32 %i{i}, 1\nbr label %h{i}\ne{i}:\n")
    };
    let each = |text: &str| (0..count).map(|i| text.replace('#', &i.to_string())).collect::<String>();
    match shape {
        "one huge switch" => kernel(
            0,
            format!("switch i32 %v0, label %j [\n{}]\n", each("i32 #, label %c#\n"))
                + &each("c#:\n%a# = getelementptr i32, ptr %p, i32 #\nbr label %j\n")
                + &format!("j:\n%a = phi ptr {}[%p, %0]\nstore i32 1, ptr %a\n", each("[%a#, %c#], ")),
        ),
        "a chain of loops" => kernel(0, (0..count / 4).map(counted).collect()),
        "many functions" => (0..count).map(|name| kernel(name, step(0))).collect(),
        "one huge block" => kernel(0, (0..count).map(step).collect()),
        _ => kernel(0, (0..count).map(branch).collect()),
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [source, out] = ["shaped.ll", "out"].map(|name| folder.path().join(name));
    println!("growth from {BASE} parts to ten times as many");
    for shape in ["many functions", "one huge block", "a chain of branches", "a chain of loops", "one huge switch"] {
        for target in ["ptx", "amdgcn", "spirv"] {
            let [small, large] = [BASE, BASE * 10].map(|count| {
                std::fs::write(&source, shaped(shape, count)).unwrap();
                cost(
                    RUNS,
                    Command::new(WARPGLASS).arg("compile").arg(&source).args(["--target", target, "-o"]).arg(&out),
                )
            });
            let (time, memory) = (large.0 / small.0, large.1 / small.1);
            println!("  {shape:20} {target:7} time {time:5.1}x, memory {memory:4.1}x");
        }
    }
}
