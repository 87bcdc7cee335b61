//! Running a launch on WebGPU. Each run has a device of its own, so that nothing that goes wrong outlasts it.

mod limits;

use js_sys::{JsNullable, Reflect, Uint8Array};
use std::cell::RefCell;
use std::collections::BTreeMap;
use warpglass::RunResult;
use warpglass::playground::GpuJob;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::gpu_buffer_usage::{COPY_DST, COPY_SRC, MAP_READ, QUERY_RESOLVE, STORAGE, UNIFORM};
use web_sys::*;

const TIMESTAMPS: &str = "timestamp-query";
/// In the order that they are pushed. A lack of memory makes later calls invalid, so it is asked about first.
const ERROR_SCOPES: [GpuErrorFilter; 3] =
    [GpuErrorFilter::Validation, GpuErrorFilter::Internal, GpuErrorFilter::OutOfMemory];

pub async fn adapter() -> Option<GpuAdapter> {
    let gpu = Some(gloo::utils::window().navigator().gpu()).filter(|gpu| !gpu.is_undefined())?;
    JsFuture::from(gpu.request_adapter()).await.ok()?.into_option()
}

/// The first line of a browser's message says what is wrong, and the others which calls led to it.
fn describe(error: &JsValue) -> String {
    let message = Reflect::get(error, &"message".into()).ok().and_then(|message| message.as_string());
    let message = message.unwrap_or_else(|| format!("{error:?}"));
    format!("WebGPU could not run this: {}", message.trim().lines().next().unwrap_or_default().trim_end_matches('.'))
}

/// Is destroyed when its run ends, or is stopped. It keeps a pipeline for each shader, since a host program repeats its launches.
pub struct Device(GpuDevice, GpuAdapter, RefCell<BTreeMap<String, GpuComputePipeline>>);

impl Drop for Device {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

async fn open(job: &GpuJob) -> Result<Device, String> {
    let (adapter, descriptor) = (adapter().await.ok_or("this browser has no WebGPU")?, GpuDeviceDescriptor::new());
    descriptor.set_required_limits(limits::to_ask_for(&adapter, job)?.unchecked_ref());
    if adapter.features().has(TIMESTAMPS) {
        descriptor.set_required_features(&[TIMESTAMPS.into()]);
    }
    let device = JsFuture::from(adapter.request_device_with_descriptor(&descriptor)).await;
    Ok(Device(device.map_err(|error| describe(&error))?, adapter, RefCell::default()))
}

/// `kept` holds the run's device from its first job on.
pub async fn run(kept: &mut Option<Device>, job: GpuJob) -> Result<RunResult, String> {
    let device = match kept.take() {
        Some(device) => limits::to_ask_for(&device.1, &job).map(|_| device)?,
        None => open(&job).await?,
    };
    let (lost, error) = match device.run(job).await {
        Ok(result) => {
            *kept = Some(device);
            return Ok(result);
        }
        Err(error) => (device.0.lost(), error),
    };
    // Now the device is lost in any case, and the reason tells whether it was so before.
    drop(device);
    match JsFuture::from(lost).await.map(|info| info.reason()) {
        Ok(GpuDeviceLostReason::Destroyed) => Err(describe(&error)),
        _ => Err("the GPU device was lost, as happens when a kernel runs too long or the driver restarts; \
                  the next run asks for a new one"
            .to_owned()),
    }
}

impl Device {
    fn buffer(&self, size: usize, usage: u32) -> Result<GpuBuffer, JsValue> {
        self.0.create_buffer(&GpuBufferDescriptor::new(size as u32, usage))
    }

    fn upload(&self, bytes: &[u8], usage: u32) -> Result<GpuBuffer, JsValue> {
        let buffer = self.buffer(bytes.len(), usage | COPY_DST)?;
        self.0.queue().write_buffer_with_u32_and_u8_slice(&buffer, 0, bytes)?;
        Ok(buffer)
    }

    fn readable_copy(&self, encoder: &GpuCommandEncoder, buffer: &GpuBuffer) -> Result<GpuBuffer, JsValue> {
        let copy = self.buffer(buffer.size() as usize, MAP_READ | COPY_DST)?;
        encoder.copy_buffer_to_buffer_with_u32_and_u32_and_u32(buffer, 0, &copy, 0, buffer.size() as u32)?;
        Ok(copy)
    }

    /// The layout is spelled out, since an automatic one lacks the bindings that the shader never uses.
    fn bind(
        &self,
        pass: &GpuComputePassEncoder,
        wgsl: &str,
        buffers: &[(u32, GpuBufferBindingType, GpuBuffer)],
    ) -> Result<(), JsValue> {
        let (mut slots, mut entries) = (Vec::new(), Vec::new());
        for &(binding, kind, ref buffer) in buffers {
            let (slot, layout) =
                (GpuBindGroupLayoutEntry::new(binding, gpu_shader_stage::COMPUTE), GpuBufferBindingLayout::new());
            layout.set_type(kind);
            slot.set_buffer(&layout);
            slots.push(slot);
            entries.push(GpuBindGroupEntry::new_with_gpu_buffer(binding, buffer));
        }
        let mut pipelines = self.2.borrow_mut();
        if !pipelines.contains_key(wgsl) {
            let group = self.0.create_bind_group_layout(&GpuBindGroupLayoutDescriptor::new(&slots))?;
            let layout = self.0.create_pipeline_layout(&GpuPipelineLayoutDescriptor::new(&[JsNullable::wrap(group)]));
            let stage = GpuProgrammableStage::new(&self.0.create_shader_module(&GpuShaderModuleDescriptor::new(wgsl)));
            pipelines.insert(
                wgsl.to_owned(),
                self.0.create_compute_pipeline(&GpuComputePipelineDescriptor::new(&layout, &stage)),
            );
        }
        let group = pipelines[wgsl].get_bind_group_layout(0);
        pass.set_pipeline(&pipelines[wgsl]);
        pass.set_bind_group(0, Some(&self.0.create_bind_group(&GpuBindGroupDescriptor::new(&entries, &group))));
        Ok(())
    }

    /// Records a pass. Where the device has a clock, this gives a buffer for the pass's start and end, in nanoseconds.
    fn timed_pass(
        &self,
        encoder: &GpuCommandEncoder,
        record: impl FnOnce(&GpuComputePassEncoder) -> Result<(), JsValue>,
    ) -> Result<Option<GpuBuffer>, JsValue> {
        let create = || self.0.create_query_set(&GpuQuerySetDescriptor::new(2, GpuQueryType::Timestamp));
        let (queries, descriptor) =
            (self.0.features().has(TIMESTAMPS).then(create).transpose()?, GpuComputePassDescriptor::new());
        if let Some(writes) = queries.as_ref().map(GpuComputePassTimestampWrites::new) {
            writes.set_beginning_of_pass_write_index(0);
            writes.set_end_of_pass_write_index(1);
            descriptor.set_timestamp_writes(&writes);
        }
        let pass = encoder.begin_compute_pass_with_descriptor(&descriptor);
        record(&pass)?;
        pass.end();
        let Some(queries) = queries else { return Ok(None) };
        let times = self.buffer(16, QUERY_RESOLVE | COPY_SRC)?;
        encoder.resolve_query_set_with_u32(&queries, 0, 2, &times, 0);
        self.readable_copy(encoder, &times).map(Some)
    }

    async fn run(&self, job: GpuJob) -> Result<RunResult, JsValue> {
        let GpuJob { wgsl, grid: [x, y, z], uniforms, storage, mut result, .. } = job;
        ERROR_SCOPES.into_iter().for_each(|filter| self.0.push_error_scope(filter));
        let (mut buffers, mut written) = (Vec::new(), Vec::new());
        if !uniforms.is_empty() {
            buffers.push((0, GpuBufferBindingType::Uniform, self.upload(&uniforms, UNIFORM)?));
        }
        for place in &storage {
            let buffer = self.upload(&place.contents(&result), STORAGE | COPY_SRC)?;
            let kind =
                if place.read_only { GpuBufferBindingType::ReadOnlyStorage } else { GpuBufferBindingType::Storage };
            written.extend((!place.read_only).then(|| (place, buffer.clone())));
            buffers.push((place.binding, kind, buffer));
        }
        let encoder = self.0.create_command_encoder();
        let times = self.timed_pass(&encoder, |pass| {
            self.bind(pass, &wgsl, &buffers)?;
            pass.dispatch_workgroups_with_workgroup_count_y_and_workgroup_count_z(x, y, z);
            Ok(())
        })?;
        written
            .iter_mut()
            .try_for_each(|(_, buffer)| self.readable_copy(&encoder, buffer).map(|copy| *buffer = copy))?;
        self.0.queue().submit(&[encoder.finish()]);

        for _ in ERROR_SCOPES {
            if let Some(error) = JsFuture::from(self.0.pop_error_scope()).await?.into_option() {
                return Err(error.into());
            }
        }
        for (place, copy) in written {
            place.report(&download(&copy).await?, &mut result);
            copy.destroy();
        }
        buffers.iter().for_each(|entry| entry.2.destroy());
        if let Some(times) = times
            && let &[start, end] = download(&times).await?.as_chunks().0
        {
            // A GPU's clock may be reset between the two.
            let nanoseconds = u64::from_le_bytes(end).checked_sub(u64::from_le_bytes(start));
            result.gpu_milliseconds = nanoseconds.map(|nanoseconds| nanoseconds as f64 / 1e6);
        }
        Ok(result)
    }
}

async fn download(buffer: &GpuBuffer) -> Result<Vec<u8>, JsValue> {
    JsFuture::from(buffer.map_async(gpu_map_mode::READ)).await?;
    Ok(Uint8Array::new(&buffer.get_mapped_range()?.into()).to_vec())
}
