//! Choosing an adapter, and fitting the search inside its limits.

use wgpu::{AdapterInfo, DeviceType, Limits};

use super::assigned;
use super::shader::{BINDINGS, GROUP, GROUP_BYTES};
use crate::Error;

/// The smallest stack that is worth having: it holds some thousands of nodes.
pub(super) const LEAST_BYTES: u64 = 1 << 20;

pub(super) fn describe(info: &AdapterInfo) -> String {
    let driver = format!("{} {}", info.driver, info.driver_info);
    match driver.trim() {
        "" => format!("{}, {:?}", info.name, info.backend),
        driver => format!("{}, {driver}, {:?}", info.name, info.backend),
    }
}

/// Drops the GPUs that a scheduler has kept for other jobs. Software drivers stay.
fn keep_assigned(adapters: &mut Vec<wgpu::Adapter>) -> Result<(), Error> {
    const NVIDIA: u32 = 0x10de;
    let Ok(list) = std::env::var("CUDA_VISIBLE_DEVICES") else {
        return Ok(());
    };
    // Slurm sets it for the GPUs of any maker, but beside NVIDIA's it counts those alone.
    let infos: Vec<AdapterInfo> = adapters.iter().map(wgpu::Adapter::get_info).collect();
    let has_nvidia = infos.iter().any(|info| info.vendor == NVIDIA);
    let is_counted = |info: &AdapterInfo| match has_nvidia {
        true => info.vendor == NVIDIA,
        false => info.device_type != DeviceType::Cpu,
    };
    let counted = infos.iter().filter(|info| is_counted(info));
    let mut addresses: Vec<&str> = counted.map(|info| &*info.device_pci_bus_id).collect();
    addresses.sort_unstable();
    // One GPU may be listed for several graphics interfaces.
    addresses.dedup_by(|a, b| a == b && !a.is_empty());
    let order = std::env::var("CUDA_DEVICE_ORDER").unwrap_or_default();
    let allowed = assigned::allowed(&addresses, &list, &order).map_err(Error::Gpu)?;
    adapters.retain(|adapter| {
        let info = adapter.get_info();
        let place = addresses.binary_search(&&*info.device_pci_bus_id);
        !is_counted(&info) || place.is_ok_and(|place| allowed[place])
    });
    Ok(())
}

pub(super) fn choose(wanted: Option<&str>) -> Result<wgpu::Adapter, Error> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    keep_assigned(&mut adapters)?;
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

/// The size to try for each stack, or the first limit that is too low for the kernel.
pub(super) fn stack_bytes(kind: DeviceType, limits: &Limits) -> Result<u64, String> {
    let buffer = (limits.max_buffer_size).min(limits.max_storage_buffer_binding_size);
    let threads =
        (limits.max_compute_invocations_per_workgroup).min(limits.max_compute_workgroup_size_x);
    let groups = limits.max_compute_workgroups_per_dimension;
    let bindings = limits.max_storage_buffers_per_shader_stage.into();
    let memory = limits.max_compute_workgroup_storage_size.into();
    let require = |needed: u32, allowed: u64, what| match allowed >= needed.into() {
        true => Ok(()),
        false => Err(format!(
            "it allows {allowed} {what}, and the search needs {needed}"
        )),
    };
    require(GROUP, threads.into(), "threads in a workgroup")?;
    require(1, groups.into(), "workgroups in a dispatch")?;
    require(
        BINDINGS.len() as u32,
        bindings,
        "storage buffers in a shader",
    )?;
    require(GROUP_BYTES, memory, "bytes of workgroup memory")?;
    require(LEAST_BYTES as u32, buffer, "bytes in a buffer")?;
    let mebibytes: u64 = match kind {
        DeviceType::DiscreteGpu => 384,
        DeviceType::Cpu => 16,
        _ => 96,
    };
    Ok(buffer.min(mebibytes << 20))
}
