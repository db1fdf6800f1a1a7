//! How much memory this process can take without being killed.

use std::fs;
use std::path::Path;

use sysinfo::System;

/// The least of what the machine has free, what its containers have, and the process's limits.
pub fn free() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    // 0 means that the system does not say.
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let container = free_in_groups(&membership, Path::new("/sys/fs/cgroup"));
    [machine, container, process_limit()].into_iter().flatten().min().unwrap_or(u64::MAX)
}

#[cfg(target_os = "linux")]
fn process_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
}

#[cfg(not(target_os = "linux"))]
fn process_limit() -> Option<u64> {
    None
}

/// The least that is free in any control group around the process. `sysinfo` looks only at the
/// outermost, and counts cached files as used, though the kernel drops those before it kills.
pub fn free_in_groups(membership: &str, root: &Path) -> Option<u64> {
    let hierarchies = membership.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, names) = match controllers {
            "" => (root.to_owned(), ["memory.max", "memory.current", ""]),
            "memory" => {
                (root.join("memory"), ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_"])
            }
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| free_in_group(&mount.join(group), names)).min()
    });
    hierarchies.min()
}

fn free_in_group(folder: &Path, [limit, usage, prefix]: [&str; 3]) -> Option<u64> {
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
    let number = |text: &str| text.trim().parse::<u64>().ok();
    let statistics = read("memory.stat");
    let cached =
        statistics.lines().filter_map(|line| match line.strip_prefix(prefix)?.split_once(' ')? {
            ("active_file" | "inactive_file", bytes) => number(bytes),
            _ => None,
        });
    let used = cached.fold(number(&read(usage))?, u64::saturating_sub);
    Some(number(&read(limit))?.saturating_sub(used))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn groups(files: &[(&str, &str)]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        root
    }

    #[test]
    fn the_tightest_enclosing_group_counts_and_cached_files_are_free() {
        let root = groups(&[
            ("a/memory.max", "1000\n"),
            ("a/memory.current", "900\n"),
            ("a/memory.stat", "anon 300\nactive_file 200\ninactive_file 400\n"),
            ("a/b/memory.max", "max\n"),
            ("a/b/memory.current", "10\n"),
        ]);
        assert_eq!(free_in_groups("0::/a/b\n", root.path()), Some(700));
        assert_eq!(free_in_groups("0::/\n", root.path()), None);
    }

    #[test]
    fn a_version_1_container_sees_its_group_at_the_mount() {
        let root = groups(&[
            ("memory/memory.limit_in_bytes", "500\n"),
            ("memory/memory.usage_in_bytes", "300\n"),
            ("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 100\n"),
        ]);
        assert_eq!(free_in_groups("5:cpu:/x\n4:memory:/docker/x\n", root.path()), Some(300));
    }
}
