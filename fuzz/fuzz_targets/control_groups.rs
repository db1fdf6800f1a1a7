//! The kernel's files that give a container's free memory.

#![no_main]

use presolved_fuzz::cli::chomp::memory::free_in_groups;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (root, mut parts) = (tempfile::tempdir().unwrap(), text.split('|'));
    let membership = parts.next().unwrap_or_default();
    for (name, contents) in ["memory.max", "memory.current", "memory.stat"].iter().zip(parts) {
        std::fs::write(root.path().join(name), contents).unwrap();
    }
    free_in_groups(membership, root.path());
});
