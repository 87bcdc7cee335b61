//! What an adapter can take, and whether a launch is within that.

use js_sys::{Object, Reflect};
use warpglass::playground::GpuJob;
use web_sys::GpuAdapter;

/// One thing that a launch needs: the name of its limit, how much of it, and what it counts.
type Need = (&'static str, u64, &'static str);

fn needs(job: &GpuJob) -> [Need; 10] {
    let [x, y, z] = job.block.map(u64::from);
    let largest_buffer = job.storage.iter().map(|buffer| buffer.size).max().unwrap_or(0) as u64;
    let longest_side = job.grid.into_iter().max().unwrap_or(0).into();
    [
        ("maxComputeInvocationsPerWorkgroup", x * y * z, "threads in a block"),
        ("maxComputeWorkgroupSizeX", x, "threads along a block's x axis"),
        ("maxComputeWorkgroupSizeY", y, "threads along a block's y axis"),
        ("maxComputeWorkgroupSizeZ", z, "threads along a block's z axis"),
        ("maxComputeWorkgroupsPerDimension", longest_side, "blocks along a side of the grid"),
        ("maxComputeWorkgroupStorageSize", job.workgroup_bytes.into(), "bytes of shared memory"),
        ("maxStorageBuffersPerShaderStage", job.storage.len() as u64, "storage buffers"),
        ("maxStorageBufferBindingSize", largest_buffer, "bytes in one buffer"),
        ("maxBufferSize", largest_buffer, "bytes in one buffer"),
        ("maxUniformBufferBindingSize", job.uniforms.len() as u64, "bytes of parameters"),
    ]
}

/// A device has only the limits that it asks for, so it asks for all that its adapter has of those that matter.
pub fn to_ask_for(adapter: &GpuAdapter, job: &GpuJob) -> Result<Object, String> {
    let (offered, asked) = (adapter.limits(), Object::new());
    for (name, needed, what) in needs(job) {
        let Some(most) = Reflect::get(&offered, &name.into()).ok().and_then(|value| value.as_f64()) else { continue };
        if needed as f64 > most {
            return Err(format!(
                "this launch needs {needed} {what}, but this device's WebGPU allows {most}; the simulator can run it"
            ));
        }
        let _ = Reflect::set(&asked, &name.into(), &most.into());
    }
    Ok(asked)
}
