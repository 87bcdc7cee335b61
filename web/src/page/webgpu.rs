//! Running a launch on WebGPU.

use js_sys::{Object, Reflect, Uint8Array};
use warpglass::RunResult;
use warpglass::playground::GpuJob;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::gpu_buffer_usage::{COPY_DST, COPY_SRC, MAP_READ, STORAGE, UNIFORM};
use web_sys::*;

/// A device has only the limits that it asks for, so it asks for all that its adapter has of these.
const LIMITS: [&str; 8] = [
    "maxBufferSize",
    "maxStorageBufferBindingSize",
    "maxStorageBuffersPerShaderStage",
    "maxComputeWorkgroupStorageSize",
    "maxComputeInvocationsPerWorkgroup",
    "maxComputeWorkgroupSizeX",
    "maxComputeWorkgroupSizeY",
    "maxComputeWorkgroupSizeZ",
];

pub async fn adapter() -> Option<GpuAdapter> {
    let gpu = Some(gloo::utils::window().navigator().gpu()).filter(|gpu| !gpu.is_undefined())?;
    JsFuture::from(gpu.request_adapter()).await.ok()?.into_option()
}

fn describe(error: JsValue) -> String {
    let message = Reflect::get(&error, &"message".into()).ok().and_then(|message| message.as_string());
    format!("WebGPU could not run this: {}", message.unwrap_or_else(|| format!("{error:?}")).trim())
}

pub async fn run(adapter: GpuAdapter, job: GpuJob) -> Result<RunResult, String> {
    let (limits, descriptor) = (Object::new(), GpuDeviceDescriptor::new());
    for name in LIMITS.map(JsValue::from_str) {
        Reflect::get(&adapter.limits(), &name)
            .and_then(|value| Reflect::set(&limits, &name, &value))
            .map_err(describe)?;
    }
    descriptor.set_required_limits(limits.unchecked_ref());
    let device = JsFuture::from(adapter.request_device_with_descriptor(&descriptor)).await.map_err(describe)?;
    let result = run_on(&device, job).await;
    device.destroy();
    result.map_err(describe)
}

/// Buffers are whole words, and never empty.
fn upload(device: &GpuDevice, bytes: &[u8], usage: u32) -> Result<GpuBuffer, JsValue> {
    let mut padded = bytes.to_vec();
    padded.resize(bytes.len().next_multiple_of(4).max(4), 0);
    let buffer = device.create_buffer(&GpuBufferDescriptor::new(padded.len() as u32, usage | COPY_DST))?;
    device.queue().write_buffer_with_u32_and_u8_slice(&buffer, 0, &padded)?;
    Ok(buffer)
}

async fn run_on(device: &GpuDevice, job: GpuJob) -> Result<RunResult, JsValue> {
    let GpuJob { wgsl, grid: [x, y, z], uniforms, storage, mut result } = job;
    let scopes = [GpuErrorFilter::Internal, GpuErrorFilter::OutOfMemory, GpuErrorFilter::Validation];
    scopes.into_iter().for_each(|filter| device.push_error_scope(filter));
    let stage = GpuProgrammableStage::new(&device.create_shader_module(&GpuShaderModuleDescriptor::new(&wgsl)));
    let pipeline = device.create_compute_pipeline(&GpuComputePipelineDescriptor::new_with_gpu_auto_layout_mode(
        GpuAutoLayoutMode::Auto,
        &stage,
    ));

    let (mut entries, mut written) = (Vec::new(), Vec::new());
    if !uniforms.is_empty() {
        entries.push(GpuBindGroupEntry::new_with_gpu_buffer(0, &upload(device, &uniforms, UNIFORM)?));
    }
    for binding in storage {
        let buffer = upload(device, &result.buffers[binding.buffer].bytes, STORAGE | COPY_SRC)?;
        entries.push(GpuBindGroupEntry::new_with_gpu_buffer(binding.binding, &buffer));
        if !binding.read_only {
            let copy = device.create_buffer(&GpuBufferDescriptor::new(buffer.size() as u32, MAP_READ | COPY_DST))?;
            written.push((binding.buffer, buffer, copy));
        }
    }
    let encoder = device.create_command_encoder();
    let pass = encoder.begin_compute_pass();
    pass.set_pipeline(&pipeline);
    if !entries.is_empty() {
        pass.set_bind_group(
            0,
            Some(&device.create_bind_group(&GpuBindGroupDescriptor::new(&entries, &pipeline.get_bind_group_layout(0)))),
        );
    }
    pass.dispatch_workgroups_with_workgroup_count_y_and_workgroup_count_z(x, y, z);
    pass.end();
    for (_, buffer, copy) in &written {
        encoder.copy_buffer_to_buffer_with_u32_and_u32_and_u32(buffer, 0, copy, 0, buffer.size() as u32)?;
    }
    device.queue().submit(&[encoder.finish()]);

    for _ in scopes {
        if let Some(error) = JsFuture::from(device.pop_error_scope()).await?.into_option() {
            return Err(error.into());
        }
    }
    for (index, _, copy) in written {
        JsFuture::from(copy.map_async(gpu_map_mode::READ)).await?;
        let bytes = &mut result.buffers[index].bytes;
        Uint8Array::new(&copy.get_mapped_range()?.into()).subarray(0, bytes.len() as u32).copy_to(bytes);
    }
    Ok(result)
}
