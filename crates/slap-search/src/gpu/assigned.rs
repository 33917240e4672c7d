//! Keeping to the GPUs that a scheduler has assigned.
//!
//! Slurm names them in `CUDA_VISIBLE_DEVICES`, which Vulkan ignores. If it also hides the others, every
//! GPU in sight is ours. If not, its numbers tell which are only where they follow the PCI addresses.

/// Which of the GPUs at these PCI `addresses`, in ascending order, the list `assigned` allows.
/// An address that is not known is empty.
pub(super) fn allowed(
    addresses: &[&str],
    assigned: &str,
    order: &str,
) -> Result<Vec<bool>, String> {
    let entries = || assigned.split(',').map(str::trim);
    // CUDA reads the list up to the first entry that names no GPU.
    let numbers: Vec<usize> = entries().map_while(|entry| entry.parse().ok()).collect();
    let named = entries().take_while(|entry| entry.starts_with("GPU-"));
    let is_ours: Vec<bool> = (0..addresses.len()).map(|i| numbers.contains(&i)).collect();
    let is_ordered = order == "PCI_BUS_ID" && !addresses.contains(&"");
    if !is_ours.contains(&false) || named.count() >= addresses.len() {
        Ok(vec![true; addresses.len()])
    } else if is_ordered && is_ours.contains(&true) && numbers.iter().all(|&i| i < is_ours.len()) {
        Ok(is_ours)
    } else {
        Err(format!(
            "CUDA_VISIBLE_DEVICES is `{assigned}`, which does not show which GPU of the {} in sight is \
             this job's: ask for all of the node's GPUs or, if it numbers them as nvidia-smi does, set \
             CUDA_DEVICE_ORDER=PCI_BUS_ID",
            addresses.len()
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::allowed;

    #[test]
    fn a_gpu_is_allowed_only_if_it_is_known_to_be_assigned() {
        let two = ["0000:1a:00.0", "0000:88:00.0"];
        for (addresses, assigned, order, expected) in [
            (&two[..1], "0", "", Some(vec![true])),
            (&two[..1], "GPU-8932f937", "", Some(vec![true])),
            (&two, "1,0", "", Some(vec![true, true])),
            (&two, "1", "PCI_BUS_ID", Some(vec![false, true])),
            (&[], "0", "", Some(vec![])),
            (&two, "1", "", None),
            (&two, "0,2", "PCI_BUS_ID", None),
            (&two, "GPU-8932f937", "PCI_BUS_ID", None),
            (&["", two[1]], "1", "PCI_BUS_ID", None),
            (&two[..1], "1", "", None),
            (&two[..1], "", "PCI_BUS_ID", None),
            (&two[..1], "-1,0", "", None),
            (&two[..1], "NoDevFiles", "", None),
        ] {
            assert_eq!(
                allowed(addresses, assigned, order).ok(),
                expected,
                "{assigned}"
            );
        }
    }
}
