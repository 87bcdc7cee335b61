//! `gpu-offload` changes no result, launches what it should, and says why.

use crate::judges::judge;
use crate::nest_generator::{Nest, generate_nest};
use crate::support::{data, read, request, seeds};
use serde_json::json;
use warpglass::playground::explore;
use warpglass::{Engine, Language, Request, RunResult, Target};

const PASS: &str = "gpu-offload";
const ENGINES: [Engine; 3] = [Engine::Ir, Engine::Ptx, Engine::Amdgcn];

fn in_c(source: &str, launch: Option<&str>, passes: &[&str]) -> Request {
    let mut request = request(source, launch, passes);
    (request.language, request.remarks) = (Language::C, true);
    request
}

fn run(request: &Request, engine: Engine, what: &str) -> RunResult {
    let result = warpglass::run(request, engine).unwrap_or_else(|failure| panic!("{what}: {failure}"));
    assert_eq!(result.findings, [], "{what}");
    result
}

/// A function of `shapes.c`.
struct Shape {
    name: String,
    launch: String,
    lines: std::ops::Range<u32>,
    /// The launches, and then the remarks.
    wanted: Vec<String>,
}

fn shapes(source: &str) -> Vec<Shape> {
    let lines: Vec<_> = source.lines().collect();
    let shape = |at: usize| {
        let wanted = lines[at].strip_prefix("// launches: ")?.split(" | ").map(str::to_owned).collect();
        let (name, parameters) = lines[at + 1].strip_prefix("void ")?.split_once(')')?.0.split_once('(')?;
        let (mut sizes, mut random) = ([37, 19, 5].into_iter(), fastrand::Rng::with_seed(at as u64));
        let argument = |parameter: &str| {
            let types = [("char", "u8"), ("float", "f32"), ("long", "i64")];
            let ty = types.iter().find(|it| parameter.contains(it.0)).map_or("i32", |it| it.1);
            match parameter.contains(['*', '[']) {
                true => json!({"type": ty, "data": Vec::from_iter((0..4096).map(|_| random.u8(..10)))}),
                false => json!({"type": ty, "value": sizes.next()}),
            }
        };
        let launch =
            json!({"function": name, "args": Vec::from_iter(parameters.split(", ").map(argument))}).to_string();
        let end = (at..lines.len()).find(|&it| lines[it].is_empty()).unwrap_or(lines.len());
        Some(Shape { name: name.to_owned(), launch, lines: at as u32..end as u32 + 1, wanted })
    };
    (0..lines.len()).filter_map(shape).collect()
}

#[test]
fn nests_of_many_shapes_launch_and_explain_what_their_file_says() {
    let (source, folder) = (read(data("loops/shapes.c")), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("shapes.c"), &source).unwrap();
    let by_clang = "clang shapes.c --target=x86_64-pc-linux-gnu -O1 -g -fno-unroll-loops -S -emit-llvm -o -";
    let inputs = [in_c(&source, None, &[PASS]), request(&judge(folder.path(), by_clang, "shapes.c"), None, &[PASS])];
    let outputs = inputs.map(|input| warpglass::optimize(&input).unwrap());
    let plain = warpglass::optimize(&in_c(&source, None, &[])).unwrap().listing.text;
    for output in &outputs {
        std::fs::write(folder.path().join("out.ll"), &output.listing.text).unwrap();
        judge(folder.path(), "llvm-as out.ll -o out.bc", "shapes.c");
        warpglass::compile(&request(&output.listing.text, None, &["O0"]), Target::Wgsl).unwrap();
    }
    for (Shape { name, launch, lines, wanted }, engines) in shapes(&source).into_iter().zip(0..) {
        let expected = run(&request(&plain, Some(&launch), &[]), Engine::Ir, &name);
        for (output, engine) in outputs.iter().zip(ENGINES.into_iter().cycle().skip(engines)) {
            let result = run(&request(&output.listing.text, Some(&launch), &[]), engine, &name);
            assert!(result.buffers == expected.buffers, "{name} on {engine}");
            assert!(
                wanted[0].parse().map_or(result.launches > 0, |count: u32| result.launches == count),
                "{name}: {}",
                result.launches
            );
        }
        let remarks: Vec<_> = outputs[0].remarks.iter().filter(|remark| lines.contains(&remark.line)).collect();
        for (id, words) in wanted[1..].iter().filter_map(|remark| remark.split_once(": ")) {
            assert!(
                remarks.iter().any(|it| it.id == id && it.message.contains(words)),
                "{name}: {words}: {remarks:#?}"
            );
        }
    }
}

/// Every other nest has first been through the passes that rotate loops and move loads.
#[test]
fn generated_nests_give_the_same_buffers() {
    let (all, mut offloaded) = (seeds(60), 0);
    for seed in all.clone() {
        let (Nest { source, launch, pass }, what) = (generate_nest(seed), format!("seed {seed}"));
        let earlier = ["sroa", "instcombine", "simplifycfg", "loop-rotate", "licm", "indvars", "gvn"];
        let passes = [&earlier[..seed as usize / 3 % 2 * earlier.len()], &[&pass]].concat();
        let expected = run(&in_c(&source, Some(&launch), &[]), Engine::Ir, &what);
        let result = run(&in_c(&source, Some(&launch), &passes), ENGINES[seed as usize % 3], &what);
        assert!(result.buffers == expected.buffers, "{what}:\n{source}");
        offloaded += u64::from(result.launches > 0);
    }
    println!("{offloaded} of {} nests launched kernels", all.end);
    assert!(offloaded > all.end / 3);
}

const GEMM: &str = "void gemm(int n, float c[n][n], float a[n][n], float b[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * b[k][j];
}";

fn gemm(size: usize, options: &str) -> RunResult {
    let matrix = json!({"type": "f32", "data": Vec::from_iter((0..size * size).map(|it| it % 7))});
    let launch = json!({"function": "gemm", "args": [{"type": "i32", "value": size}, matrix, matrix, matrix]});
    run(&in_c(GEMM, Some(&launch.to_string()), &[&format!("{PASS}<{options}>")]), Engine::Ir, options)
}

#[test]
fn shared_tiles_cut_the_sectors_of_a_matrix_product_eightfold() {
    let [plain, held, tiled] = ["no-shared;no-registers", "no-shared", ""].map(|options| gemm(128, options));
    let sectors = [&plain, &held, &tiled].map(|result| result.stats.sectors_touched);
    println!("sectors with no promotion, with registers, and with shared memory too: {sectors:?}");
    assert!(plain.buffers == tiled.buffers && held.buffers == tiled.buffers);
    assert!(sectors[0] > sectors[1] && sectors[1] >= 8 * sectors[2]);
    assert_eq!(tiled.stats.bank_conflicts, 0);
}

#[test]
fn options_set_the_tile_and_the_least_work() {
    assert_eq!(gemm(12, "tile=8x2").stats.threads, 16 * 12);
    assert_eq!([8, 12].map(|size| gemm(size, "min-work=5000").launches), [0, 1]);
    for wrong in ["tile=7", "tile=1024x1024", "depth=0", "min-work=", "fast"] {
        assert!(warpglass::optimize(&in_c(GEMM, None, &[&format!("{PASS}<{wrong}>")])).is_err(), "{wrong}");
    }
}

#[test]
fn each_arrow_of_a_picture_leads_to_a_later_launch_or_down_one_thread() {
    let mut arrows = 0;
    for seed in seeds(60).take(300) {
        let explored =
            explore(&in_c(&generate_nest(seed).source, None, &[PASS]), Target::Ptx, None, &mut |_| {}).unwrap();
        let reorders = explored.remarks.iter().any(|remark| remark.1.id == "reduced");
        for nest in explored.nests.iter().filter(|nest| !nest.after.is_empty() && !reorders) {
            let launch = |row: u32| nest.launches.partition_point(|&start| start <= row);
            for [[from_thread, from], [to_thread, to]] in nest.arrows.iter().map(|ends| ends.map(|end| nest.after[end]))
            {
                assert!(launch(from) < launch(to) || from < to && from_thread == to_thread, "seed {seed}");
                arrows += 1;
            }
        }
    }
    assert!(arrows > 100);
}
