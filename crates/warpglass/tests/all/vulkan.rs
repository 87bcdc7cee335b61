//! The SPIR-V binary itself runs on Vulkan, bound as its layout file says. `./dev test` installs Mesa's lavapipe.
//!
//! A file in `spirv/` has its launch on a line `; launch: JSON`, and on a line `; remarks: …` all that it has to have
//! emulated. The IR engine says what it computes. The browser's tests run the same files on WebGPU.

use crate::generator::generate;
use crate::judges::judge;
use crate::kernels::compare;
use crate::support::{data, entries, kernel_files, read, request, seeds};
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};
use vk_graph::Graph;
use vk_graph::driver::ash::vk::{BufferUsageFlags, PhysicalDeviceType};
use vk_graph::driver::buffer::Buffer;
use vk_graph::driver::compute::{ComputePipeline, ComputePipelineInfo};
use vk_graph::driver::device::Device;
use vk_graph::driver::instance::{Instance, InstanceInfo};
use vk_graph::driver::shader::Shader;
use vk_graph::driver::sync::AccessType;
use vk_graph::pool::hash::HashPool;
use warpglass::playground::Run;
use warpglass::{Engine, Request, RunResult, Target};

const EMULATIONS: [&str; 9] = [
    "aliased-buffer",
    "bound-variable",
    "chosen-array",
    "kept-function",
    "made-up-address",
    "narrow-store",
    "pooled-buffers",
    "relaxed-atomic",
    "reported-trap",
];

static LAVAPIPE: LazyLock<Device> = LazyLock::new(|| {
    let instance = Instance::create(InstanceInfo::default()).expect("Vulkan is installed");
    let mut devices = Instance::physical_devices(&instance).expect("`./dev test` has installed a driver").into_iter();
    let found = devices.find(|device| device.properties_v1_0.device_type == PhysicalDeviceType::CPU);
    found.expect("lavapipe is installed").try_into_device().unwrap()
});

/// By binding.
type Memory = BTreeMap<usize, Vec<u8>>;

fn dispatch(binary: &[u8], entry_point: &str, [x, y, z]: [u32; 3], memory: &mut Memory) {
    let shader = Shader::new_compute(binary).entry_name(entry_point);
    let pipeline = ComputePipeline::create(&LAVAPIPE, ComputePipelineInfo::default(), shader).unwrap();
    let (mut graph, usage) = (Graph::default(), BufferUsageFlags::UNIFORM_BUFFER | BufferUsageFlags::STORAGE_BUFFER);
    let upload = |bytes: &Vec<u8>| Arc::new(Buffer::create_from_slice(&LAVAPIPE, usage, bytes).unwrap());
    let buffers: Vec<_> = memory.values().map(upload).collect();
    let nodes: Vec<_> = buffers.iter().map(|buffer| graph.bind_resource(buffer)).collect();
    let mut command = graph.begin_cmd().bind_pipeline(&pipeline);
    for (&binding, node) in memory.keys().zip(nodes) {
        command = command.shader_resource_access(binding as u32, node, AccessType::General);
    }
    command.record_cmd(move |command| _ = command.dispatch(x, y, z));
    graph.finalize().queue_submit(&mut HashPool::new(&LAVAPIPE), 0, 0).unwrap().wait().unwrap();
    memory.values_mut().zip(buffers).for_each(|(bytes, buffer)| *bytes = buffer.mapped_slice().to_vec());
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn grid_of(launch: &Value) -> [u32; 3] {
    let sizes = launch["grid"].as_array().cloned().unwrap_or(vec![launch["grid"].clone()]);
    [0, 1, 2].map(|axis| sizes.get(axis).and_then(Value::as_u64).unwrap_or(1) as u32)
}

/// At least the bytes of an argument that is passed by value.
fn bytes_of(argument: &Value) -> Vec<u8> {
    let text = argument["value"].as_str().map_or(argument["value"].to_string(), str::to_owned);
    match (argument["bytes"].as_array(), argument["type"].as_str().unwrap()) {
        (Some(bytes), _) => bytes.iter().map(|byte| number(byte) as u8).collect(),
        (_, "f16") => half::f16::from_f64(text.parse().unwrap()).to_le_bytes().into(),
        (_, "f32") => text.parse::<f32>().unwrap().to_le_bytes().into(),
        (_, "f64") => text.parse::<f64>().unwrap().to_le_bytes().into(),
        _ => text.parse::<i128>().unwrap().to_le_bytes().into(),
    }
}

/// Gives the binding, and the byte of it that `bytes` start at.
fn place(memory: &mut Memory, entry: &Value, bytes: &[u8]) -> (usize, usize) {
    let buffer = memory.entry(number(&entry["binding"])).or_default();
    let start = buffer.len();
    buffer.extend(bytes);
    buffer.resize(buffer.len().next_multiple_of(4), 0);
    if entry["kind"] == "pooled" {
        memory.get_mut(&0).unwrap()[number(&entry["start_at"])..][..4].copy_from_slice(&(start as u32).to_le_bytes());
    }
    (number(&entry["binding"]), start)
}

/// The buffers, and the line of a trap if one was reached.
pub fn run(request: &Request) -> (RunResult, Option<u32>) {
    let (output, untouched) =
        (warpglass::compile(request, Target::Spirv).unwrap(), Run::new(request, Engine::Ir).unwrap().finish().unwrap());
    let [layout, launch]: [Value; 2] =
        [&output.layout, &request.launch].map(|json| serde_json::from_str(json.as_ref().unwrap()).unwrap());
    let (kernel, mut result, mut places) = (&layout["kernels"][0], untouched, Vec::new());
    let list = |key: &str| kernel[key].as_array().unwrap();
    // What the layout leaves open is filled with ones.
    let mut memory = Memory::from([(0, vec![0xff; number(&kernel["uniform_bytes"])])]);
    memory.retain(|_, uniforms| !uniforms.is_empty());
    let mut buffers = result.buffers.iter_mut();
    for (entry, argument) in list("parameters").iter().zip(launch["args"].as_array().unwrap()) {
        let buffer = argument.get("len").or(argument.get("data")).and_then(|_| buffers.next());
        match (entry["kind"].as_str().unwrap(), buffer) {
            ("unused", _) => {}
            (_, Some(buffer)) => places.push((place(&mut memory, entry, &buffer.bytes), buffer)),
            _ => {
                let (offset, size) = (number(&entry["offset"]), number(&entry["size"]));
                memory.get_mut(&0).unwrap()[offset..][..size].copy_from_slice(&bytes_of(argument)[..size]);
            }
        }
    }
    for entry in list("variables") {
        let mut bytes = STANDARD.decode(entry["contents"].as_str().unwrap()).unwrap();
        bytes.resize(number(&entry["size"]), 0);
        place(&mut memory, entry, &bytes);
    }
    let trap = Some(&kernel["trap"]).filter(|trap| !trap.is_null()).map(|trap| place(&mut memory, trap, &[0; 4]).0);
    assert!(memory.range(1..).count() <= 8);
    dispatch(&output.binary.unwrap(), kernel["entry_point"].as_str().unwrap(), grid_of(&launch), &mut memory);
    for ((binding, start), buffer) in places {
        buffer.bytes = memory[&binding][start..][..buffer.bytes.len()].to_vec();
    }
    let reached = trap.and_then(|binding| u32::from_le_bytes(memory[&binding][..].try_into().unwrap()).checked_sub(1));
    (result, reached.map(|index| number(&kernel["trap"]["lines"][index as usize]) as u32))
}

#[test]
fn kernels_give_the_expected_buffers() {
    for file in kernel_files().into_iter().filter(|file| file.ends_with("cuda.raw.ll") || file.ends_with("hip.O2.ll")) {
        let (result, trap) = run(&request(&read(&file), Some(&read(file.with_file_name("launch.json"))), &["O2"]));
        assert_eq!(trap, None, "{}", file.display());
        compare(&file, "Vulkan", result);
    }
}

pub fn agrees_with_the_ir_engine(name: &str, source: &str, launch: &str, level: &str) {
    let wanted = warpglass::run(&request(source, Some(launch), &[]), Engine::Ir).unwrap();
    let (got, trap) = run(&request(source, Some(launch), &[level]));
    let findings: Vec<_> = wanted.findings.iter().map(|finding| (&finding.kind[..], finding.line)).collect();
    assert_eq!(Vec::from_iter(trap.map(|line| ("trap", line))), findings, "{name} at {level}");
    assert!(trap.is_some() || got.buffers == wanted.buffers, "{name} at {level} gives {}", got.to_json());
}

#[test]
fn generated_kernels_agree_with_the_ir_engine() {
    for seed in seeds(20) {
        let (kernel, level) = (generate(seed), if seed.is_multiple_of(4) { "O0" } else { "O2" });
        agrees_with_the_ir_engine(&format!("seed {seed}"), &kernel.source, &kernel.launch, level);
    }
}

#[test]
fn what_is_emulated_is_valid_and_right_and_has_a_remark() {
    let folder = tempfile::tempdir().unwrap();
    for file in entries(&data("spirv")) {
        let (source, name) = (read(&file), file.display().to_string());
        let [launch, remarks] =
            ["; launch: ", "; remarks: "].map(|key| source.lines().find_map(|line| line.strip_prefix(key)).unwrap());
        for level in ["O0", "O2"] {
            let mut request = request(&source, Some(launch), &[level]);
            request.remarks = true;
            let output =
                warpglass::compile(&request, Target::Spirv).unwrap_or_else(|failure| panic!("{name}: {failure}"));
            let made: BTreeSet<_> =
                output.remarks.iter().map(|it| &it.id[..]).filter(|id| EMULATIONS.contains(id)).collect();
            assert_eq!(made, remarks.split(' ').filter(|&id| id != "none").collect(), "{name} at {level}");
            std::fs::write(folder.path().join("out.spv"), output.binary.unwrap()).unwrap();
            judge(folder.path(), "spirv-val --target-env vulkan1.1 out.spv", &name);
            agrees_with_the_ir_engine(&name, &source, launch, level);
        }
    }
}
