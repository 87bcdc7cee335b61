//! The debugger, on each engine.

use crate::support::request;
use warpglass::playground::{Debugger, Move, Probe, Scene, Spot};
use warpglass::{Engine, Language, Request};

const ENGINES: [(Engine, u32); 3] = [(Engine::Ir, 32), (Engine::Ptx, 32), (Engine::Amdgcn, 64)];
const SOURCE: &str = "__global__ void k(const float *in, float *out) {
  __shared__ float tile[512];
  int t = threadIdx.x, i = blockIdx.x * 128 + t;
  tile[4 * t] = in[2 * i];
  __syncthreads();
  if (t % 4 == 1)
    out[i] = tile[4 * (127 - t)];
}";
const LAUNCH: &str = r#"{"grid": [3], "block": [128], "args": [
  {"name": "in", "type": "f32", "len": 768, "fill": "iota"}, {"name": "out", "type": "f32", "len": 384}]}"#;

fn in_cuda(source: &str, launch: Option<&str>) -> Request {
    let mut request = request(source, launch, &["O2"]);
    request.language = Language::Cuda;
    request
}

fn go(debugger: &mut Debugger<'_>, from: Spot, movement: Move) -> Scene {
    debugger.look(&Probe { from, movement, breakpoints: [vec![7], Vec::new()], ..Probe::default() }).unwrap()
}

fn next_access(debugger: &mut Debugger<'_>, from: Spot, words: &str) -> Scene {
    let scene = go(debugger, from, Move::NextAccess);
    assert_eq!(scene.note, None, "{words}");
    if scene.accesses[0].summary.contains(words) { scene } else { next_access(debugger, scene.spot, words) }
}

#[test]
fn a_chosen_warp_shows_its_lanes_values_memory_and_accesses() {
    let request = in_cuda(SOURCE, Some(LAUNCH));
    for (engine, width) in ENGINES {
        let (debugger, first) = (&mut Debugger::new(&request, engine), 256 + width);
        let load =
            next_access(debugger, Spot { block: 2, warp: 1, ..Spot::default() }, &format!("each of {width} lanes"));
        assert_eq!((load.line, load.threads[0], load.block_id), (4, [width, 0, 0], [2, 0, 0]), "{engine}");
        assert!(load.accesses[0].summary.ends_with(&format!("{} sectors touched, {} needed.", width / 4, width / 8)));
        assert_eq!(load.accesses[0].reaches[3].element, format!("in[{}]", 2 * (first + 3)));
        let loaded = &load.registers[0].values[3];
        assert!(loaded.is_changed && loaded.text == format!("{}.0", 2 * (first + 3)), "{engine}: {loaded:?}");

        let store = next_access(debugger, load.spot, "writes 4 bytes of shared");
        assert!(store.accesses[0].summary.contains(&format!("{} bank conflicts", 3 * width / 32)), "{engine}");
        let texts: Vec<_> = store.memory.cells[..5].iter().map(|cell| (&cell.0.text[..], cell.0.is_changed)).collect();
        let values = [2 * first, 2 * first + 2].map(|value| format!("{value}.0"));
        assert_eq!(texts, [(&values[0][..], true), ("?", false), ("?", false), ("?", false), (&values[1][..], true)]);

        let barrier = go(debugger, store.spot, Move::NextBarrier);
        assert_eq!((barrier.line, &barrier.note), (5, &None), "{engine}");
        assert!(barrier.code.lines().nth(barrier.code_line as usize - 1).unwrap().contains("bar"));
        let stop = go(debugger, barrier.spot, Move::NextBreakpoint);
        assert_eq!(stop.line, 7);
        let inside = next_access(debugger, stop.spot, "writes 4 bytes of global");
        assert_eq!(inside.masks.last(), Some(&(0x2222_2222_2222_2222 >> (64 - width))), "{engine}");
        assert!(go(debugger, inside.spot, Move::NextBarrier).note.is_some());
    }
}

#[test]
fn going_back_gives_the_very_same_scenes() {
    let request = in_cuda(SOURCE, Some(LAUNCH));
    for (engine, _) in ENGINES {
        let mut debugger = Debugger::new(&request, engine);
        let mut look = |from, movement| {
            debugger.look(&Probe { from, movement, object: Some((1, 128)), ..Probe::default() }).unwrap()
        };
        let mut scenes = vec![look(Spot { block: 1, ..Spot::default() }, Move::Stay)];
        while scenes.len() < scenes[0].steps as usize {
            scenes.push(look(scenes[scenes.len() - 1].spot, Move::Step));
        }
        for pair in scenes.windows(2).rev() {
            assert!(look(pair[1].spot, Move::Back) == pair[0], "{engine}: {:?}", pair[0].spot);
        }
    }
}

#[test]
fn a_finding_leads_to_its_moment_in_any_launch() {
    let source = "__global__ void k(int *p, int n, int step) {
      int i = blockIdx.x * 64 + threadIdx.x;
      if (i < n) p[i / step] = i;
    }
    int main() { int *p; cudaMalloc(&p, 4 * 200); k<<<4, 64>>>(p, 200, 1); k<<<4, 64>>>(p, LAST); }";
    for (arguments, kind, block) in [("201, 1", "out-of-bounds", 3), ("256, 128", "race", 0)] {
        let request = in_cuda(&source.replace("LAST", arguments), None);
        for (engine, _) in ENGINES {
            let finding = warpglass::run(&request, engine).unwrap().findings.remove(0);
            let scene = go(&mut Debugger::new(&request, engine), Spot::default(), Move::Finding(kind.to_owned(), 3));
            assert_eq!((scene.spot.launch, scene.spot.block, scene.line), (1, block, 3), "{engine}");
            assert_eq!(scene.findings, [format!("{kind}: {}", finding.message)]);
            assert_eq!(scene.accesses[0].reaches.iter().any(|it| !it.is_good), kind != "race");
        }
    }
}

#[test]
fn what_cannot_be_stepped_through_says_why() {
    let complaint = |request: &Request, from| {
        Debugger::new(request, Engine::Ir).look(&Probe { from, ..Probe::default() }).unwrap_err().to_string()
    };
    assert!(complaint(&in_cuda("int main() {}", None), Spot::default()).contains("launches no kernel"));
    assert!(
        complaint(&in_cuda(SOURCE, Some(LAUNCH)), Spot { launch: 1, ..Spot::default() })
            .contains("the last is number 1")
    );
    let traps = in_cuda(&SOURCE.replace("__syncthreads()", "__trap()"), Some(LAUNCH));
    assert!(complaint(&traps, Spot { block: 2, ..Spot::default() }).contains("ends before this warp starts"));
    let beyond = Spot { block: u32::MAX, warp: u32::MAX, step: u32::MAX, launch: 0 };
    let scene = go(&mut Debugger::new(&in_cuda(SOURCE, Some(LAUNCH)), Engine::Ptx), beyond, Move::Stay);
    assert_eq!(scene.spot, Spot { block: 2, warp: 3, step: scene.steps - 1, launch: 0 });
}

#[test]
fn pasted_assembly_is_its_own_code() {
    for (target, language) in [(warpglass::Target::Ptx, Language::Ptx), (warpglass::Target::Amdgcn, Language::Amdgcn)] {
        let mut request =
            request(&warpglass::compile(&in_cuda(SOURCE, None), target).unwrap().listing.text, Some(LAUNCH), &[]);
        request.language = language;
        let scene = go(&mut Debugger::new(&request, Engine::Ir), Spot::default(), Move::NextBarrier);
        assert!(
            scene.line == scene.code_line
                && request.source.lines().nth(scene.line as usize - 1).unwrap().contains("bar")
        );
    }
}
