//! Choosing an adapter, and hearing of its failures.

use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use wgpu::{AdapterInfo, DeviceType};

use crate::{Error, Event, Options};

/// No submission is meant to take a tenth of a second.
const HUNG: Duration = Duration::from_secs(120);

pub(crate) struct Device {
    name: String,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The size of each stack.
    pub(super) stack_bytes: u64,
    /// The first error that the driver reported.
    failure: Arc<OnceLock<String>>,
}

fn describe(info: &AdapterInfo) -> String {
    let driver = format!("{} {}", info.driver, info.driver_info);
    match driver.trim() {
        "" => format!("{}, {:?}", info.name, info.backend),
        driver => format!("{}, {driver}, {:?}", info.name, info.backend),
    }
}

fn choose(wanted: Option<&str>) -> Result<wgpu::Adapter, Error> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::Cpu => 3,
        _ => 2,
    });
    if adapters.is_empty() {
        return Err(Error::Gpu("no GPU adapter was found: install a Vulkan, Metal or DX12 driver, or use the CPU back end".to_owned()));
    }
    let names: Vec<String> = adapters
        .iter()
        .map(|adapter| describe(&adapter.get_info()))
        .collect();
    let wanted = wanted.unwrap_or("0");
    let by_number = wanted.parse().ok().filter(|&number| number < names.len());
    // A short number is never taken as part of a name: it would match nearly any version.
    let is_number = wanted.len() <= 2 && wanted.parse::<u8>().is_ok();
    let by_name = names
        .iter()
        .position(|name| !is_number && name.to_lowercase().contains(&wanted.to_lowercase()));
    let Some(chosen) = by_number.or(by_name) else {
        let list: String = names
            .iter()
            .enumerate()
            .map(|(number, name)| format!("\n  {number}: {name}"))
            .collect();
        return Err(Error::Gpu(format!(
            "no GPU adapter matches `{wanted}`. There are:{list}"
        )));
    };
    Ok(adapters.swap_remove(chosen))
}

impl Device {
    pub fn open(adapter: Option<&str>, options: &Options) -> Result<Self, Error> {
        let adapter = choose(adapter)?;
        let (info, limits) = (adapter.get_info(), adapter.limits());
        let name = describe(&info);
        let software = info.device_type == DeviceType::Cpu;
        options.tell(&Event::Adapter {
            name: name.clone(),
            software,
        });
        let mebibytes: u64 = match info.device_type {
            DeviceType::DiscreteGpu => 384,
            DeviceType::Cpu => 16,
            _ => 96,
        };
        let stack_bytes = (mebibytes << 20)
            .min(limits.max_buffer_size)
            .min(limits.max_storage_buffer_binding_size);
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: limits,
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(request)
            .map_err(|error| Error::Gpu(format!("cannot open {name}: {error}")))?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            drop(on_error.set(error.to_string()))
        }));
        device.set_device_lost_callback(move |_, why| {
            drop(on_loss.set(format!("the device was lost. {why}")))
        });
        Ok(Self {
            name,
            device,
            queue,
            stack_bytes,
            failure,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn failed(&self, cause: impl std::fmt::Display) -> Error {
        let cause = self
            .failure
            .get()
            .cloned()
            .unwrap_or_else(|| cause.to_string());
        Error::Gpu(format!(
            "the GPU failed, and its unfinished units are kept for another run: {}",
            cause.trim()
        ))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.failure
            .get()
            .map_or(Ok(()), |cause| Err(self.failed(cause)))
    }

    /// Waits for all submitted work, and reads the first `count` words of `source` through `staging`.
    pub(super) fn read(
        &self,
        source: &wgpu::Buffer,
        staging: &wgpu::Buffer,
        count: usize,
    ) -> Result<Vec<i32>, Error> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let bytes = 4 * count as u64;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(source, 0, staging, 0, bytes);
        self.queue.submit([encoder.finish()]);
        self.check()?;
        let (sender, mapped) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, ..bytes, move |result| {
            drop(sender.send(result))
        });
        let wait = wgpu::PollType::Wait {
            submission_index: None,
            timeout: Some(HUNG),
        };
        self.device.poll(wait).map_err(|error| self.failed(error))?;
        let result = mapped
            .recv_timeout(HUNG)
            .map_err(|error| self.failed(error))?;
        result.map_err(|error| self.failed(error))?;
        let view = staging
            .get_mapped_range(..bytes)
            .map_err(|error| self.failed(error))?;
        let words = bytemuck::cast_slice(&view).to_vec();
        drop(view);
        staging.unmap();
        self.check().map(|()| words)
    }
}
