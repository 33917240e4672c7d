//! A device, through which every call that can fail or block is made.
//!
//! The first failure is final: nothing that the device says afterwards is believed.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

use card_core::Control;
use wgpu::{Buffer, BufferUsages as Usage, DeviceType};

use super::adapter;
use crate::{Error, Event, Options};

/// How long a device may be silent. No submission is meant to take a tenth of a second.
const HUNG: Duration = Duration::from_secs(120);
/// How often a wait looks for a request to stop.
const GLANCE: Duration = Duration::from_millis(500);

pub(crate) struct Device {
    pub name: String,
    pub(super) device: wgpu::Device,
    queue: wgpu::Queue,
    /// The size to try for each stack.
    pub(super) stack_bytes: u64,
    pub(super) patience: Duration,
    failure: Arc<OnceLock<String>>,
    serial: AtomicI32,
    /// Holds the serial number of the latest read.
    seal: Buffer,
    #[cfg(test)]
    pub(super) faults: super::testing::Injector,
    #[cfg(test)]
    pub(super) totals: super::testing::Totals,
}

fn buffer(device: &wgpu::Device, size: u64, usage: Usage) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    })
}

impl Device {
    pub fn open(wanted: Option<&str>, options: &Options) -> Result<Self, Error> {
        let adapter = adapter::choose(wanted)?;
        let info = adapter.get_info();
        options.tell(&Event::Adapter {
            name: adapter::describe(&info),
            software: info.device_type == DeviceType::Cpu,
        });
        Self::within(&adapter, adapter.limits())
    }

    pub(super) fn within(adapter: &wgpu::Adapter, limits: wgpu::Limits) -> Result<Self, Error> {
        let info = adapter.get_info();
        let name = adapter::describe(&info);
        let refuse = |cause| Error::Gpu(format!("cannot use {name}: {cause}"));
        let stack_bytes = adapter::stack_bytes(info.device_type, &limits).map_err(refuse)?;
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: limits,
            ..Default::default()
        });
        let (device, queue) =
            pollster::block_on(request).map_err(|error| refuse(error.to_string()))?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            drop(on_error.set(error.to_string()))
        }));
        device.set_device_lost_callback(move |_, why| {
            drop(on_loss.set(match why.trim() {
                "" => "the device was lost".to_owned(),
                why => format!("the device was lost ({why})"),
            }))
        });
        Ok(Self {
            name,
            seal: buffer(&device, 4, Usage::COPY_SRC | Usage::COPY_DST),
            device,
            queue,
            stack_bytes,
            patience: HUNG,
            failure,
            serial: AtomicI32::new(1),
            #[cfg(test)]
            faults: Default::default(),
            #[cfg(test)]
            totals: Default::default(),
        })
    }

    /// Marks the device as failed. An earlier cause is the one that is told.
    pub(super) fn failed(&self, cause: impl Display) -> Error {
        let cause = self.failure.get_or_init(|| cause.to_string());
        Error::Gpu(format!("the GPU failed: {}", cause.trim()))
    }

    pub(super) fn require_working(&self) -> Result<(), Error> {
        self.failure
            .get()
            .map_or(Ok(()), |cause| Err(self.failed(cause)))
    }

    /// A number that has not been given before, by which stale words are told from fresh ones. wgpu
    /// does not report a submission that Metal has dropped.
    pub(super) fn serial(&self) -> i32 {
        self.serial.fetch_add(1, Ordering::Relaxed)
    }

    /// A buffer for a shader, unless memory is short.
    pub(super) fn storage(&self, bytes: u64) -> Option<Buffer> {
        self.allocate(bytes, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST)
    }

    /// A buffer through which [`read`](Self::read) can bring this many bytes, unless memory is short.
    pub(super) fn staging(&self, bytes: u64) -> Option<Buffer> {
        self.allocate(4 + bytes, Usage::MAP_READ | Usage::COPY_DST)
    }

    fn allocate(&self, bytes: u64, usage: Usage) -> Option<Buffer> {
        #[cfg(test)]
        self.faults.allocate(bytes)?;
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let buffer = buffer(&self.device, bytes, usage);
        pollster::block_on(scope.pop()).is_none().then_some(buffer)
    }

    /// Writes words at a word's offset, as part of the next submission.
    pub(super) fn write(&self, buffer: &Buffer, at: u64, words: &[i32]) {
        #[cfg(test)]
        if self.faults.drops() {
            return;
        }
        self.queue
            .write_buffer(buffer, 4 * at, bytemuck::cast_slice(words));
    }

    pub(super) fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        #[cfg(test)]
        if !self.faults.submit(&self.device) {
            return;
        }
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Waits for all submitted work, and reads the first `count` words of `source` through `staging`.
    pub(super) fn read(
        &self,
        source: &Buffer,
        staging: &Buffer,
        count: usize,
        control: &Control,
    ) -> Result<Vec<i32>, Error> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let (bytes, serial) = (4 * count as u64, self.serial());
        self.write(&self.seal, 0, &[serial]);
        self.submit(|encoder| {
            encoder.copy_buffer_to_buffer(source, 0, staging, 4, bytes);
            encoder.copy_buffer_to_buffer(&self.seal, 0, staging, 0, 4);
        });
        self.require_working()?;
        let (sender, mapped) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, ..4 + bytes, move |result| {
            drop(sender.send(result))
        });
        self.wait(&mapped, control)?
            .map_err(|error| self.failed(error))?;
        let view = staging
            .get_mapped_range(..4 + bytes)
            .map_err(|error| self.failed(error))?;
        let sealed: &[i32] = bytemuck::cast_slice(&view);
        let words = (sealed[0] == serial).then(|| sealed[1..].to_vec());
        drop(view);
        staging.unmap();
        self.require_working()?;
        words.ok_or_else(|| self.failed("a submission was dropped"))
    }

    /// Waits for a callback, unless the device fails, or is silent for too long or past a stop.
    fn wait<T>(&self, callback: &mpsc::Receiver<T>, control: &Control) -> Result<T, Error> {
        let started = Instant::now();
        loop {
            self.poll();
            self.require_working()?;
            if let Ok(answer) = callback.try_recv() {
                return Ok(answer);
            }
            if started.elapsed() >= self.patience || control.stopped().is_some() {
                let seconds = started.elapsed().as_secs();
                return Err(self.failed(format_args!("it gave no answer for {seconds} s")));
            }
        }
    }

    fn poll(&self) {
        #[cfg(test)]
        if self.faults.hangs() {
            return;
        }
        let wait = wgpu::PollType::Wait {
            submission_index: None,
            timeout: Some(GLANCE),
        };
        // wgpu panics if the device is lost during a wait, which is how a watchdog is felt.
        let poll = || {
            #[cfg(test)]
            self.faults.wait();
            self.device.poll(wait)
        };
        match catch_unwind(AssertUnwindSafe(poll)) {
            Ok(Ok(_) | Err(wgpu::PollError::Timeout)) => {}
            Ok(Err(error)) => drop(self.failed(error)),
            Err(_) => drop(self.failed("the device was lost")),
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // wgpu drops a queue by waiting for it with no time limit, and aborts if the wait fails.
        if self.failure.get().is_some() {
            std::mem::forget((self.queue.clone(), self.device.clone()));
        }
    }
}
