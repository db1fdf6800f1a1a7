//! How much memory this process can take without being killed.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use sysinfo::System;

/// A version 1 control group (cgroup) with no limit reports a number just under 2^63. Any limit
/// from this one up is taken to mean that.
const NO_LIMIT: u64 = 1 << 62;

/// The bytes of memory that this process can still take. It is the least of what the machine has
/// free, what the process's containers have free, and what its own resource limits leave. It is
/// `u64::MAX` if the system reports none of these.
#[must_use]
pub fn free_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    let unused = system.total_memory().saturating_sub(system.used_memory());
    let machine = free_in_machine(std::env::consts::OS, system.available_memory(), unused);
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let container = free_in_groups(&membership, Path::new("/sys/fs/cgroup"));
    [machine, container, process_limit()].into_iter().flatten().min().unwrap_or(u64::MAX)
}

/// The machine's free bytes. On macOS, `sysinfo` counts other programs' active pages as available,
/// so there we take `unused`, the total less what is used. What `sysinfo` counts as used there is
/// what cannot be dropped: programs' own pages, wired pages and compressed ones.
fn free_in_machine(os: &str, available: u64, unused: u64) -> Option<u64> {
    // 0 means that the system does not say.
    (available > 0).then_some(if os == "macos" { unused } else { available })
}

#[cfg(target_os = "linux")]
fn process_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    use super::status::Status;
    let left = |(resource, field)| {
        Some(
            getrlimit(resource)
                .current?
                .saturating_sub(Status::of("self").bytes(field).unwrap_or(0)),
        )
    };
    [(Resource::As, "VmSize"), (Resource::Data, "VmData")].into_iter().filter_map(left).min()
}

#[cfg(not(target_os = "linux"))]
fn process_limit() -> Option<u64> {
    None
}

/// The fewest bytes that are free in any control group that contains the process. `membership` is
/// the text of `/proc/self/cgroup`, and `root` is where the groups are mounted.
///
/// `sysinfo` reads these files too, but it misses `hierarchical_memory_limit`. It also counts
/// cached files as used, though the kernel drops those before it kills a process.
fn free_in_groups(membership: &str, root: &Path) -> Option<u64> {
    let hierarchies = membership.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mounts, free_in_group): (_, fn(&Path) -> _) = match controllers {
            "" => (["", ""], free_in_version_2),
            _ if controllers.split(',').any(|controller| controller == "memory") => {
                (["memory", controllers], free_in_version_1)
            }
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        let folders = groups.flat_map(|group| mounts.map(|mount| root.join(mount).join(group)));
        let folders: BTreeSet<_> = folders.collect();
        folders.iter().filter_map(|folder| free_in_group(folder)).min()
    });
    hierarchies.min()
}

fn free_in_version_1(group: &Path) -> Option<u64> {
    let statistics = Statistics::of(group);
    // Only this shows the limit of a parent that is outside the container's mount.
    let inherited = statistics.get("hierarchical_memory_limit");
    let limits = [read_number(group, "memory.limit_in_bytes"), inherited];
    let limit = limits.into_iter().flatten().min().filter(|&limit| limit < NO_LIMIT)?;
    let cached = statistics.sum(["total_active_file", "total_inactive_file"]);
    Some(limit.saturating_sub(read_number(group, "memory.usage_in_bytes")?.saturating_sub(cached)))
}

fn free_in_version_2(group: &Path) -> Option<u64> {
    let limit = read_number(group, "memory.max")?;
    let cached = Statistics::of(group).sum(["active_file", "inactive_file"]);
    Some(limit.saturating_sub(read_number(group, "memory.current")?.saturating_sub(cached)))
}

fn read_number(group: &Path, file: &str) -> Option<u64> {
    fs::read_to_string(group.join(file)).ok()?.trim().parse().ok()
}

/// A group's `memory.stat`, which has a name and a number on each line.
struct Statistics(String);

impl Statistics {
    fn of(group: &Path) -> Self {
        Self(fs::read_to_string(group.join("memory.stat")).unwrap_or_default())
    }

    fn get(&self, name: &str) -> Option<u64> {
        self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
    }

    fn sum(&self, names: [&str; 2]) -> u64 {
        names.into_iter().filter_map(|name| self.get(name)).fold(0, u64::saturating_add)
    }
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
    fn on_macos_other_programs_pages_are_not_free() {
        assert_eq!(free_in_machine("macos", 900, 200), Some(200));
        assert_eq!(free_in_machine("macos", 900, 0), Some(0));
        assert_eq!(free_in_machine("macos", 0, 1000), None);
        assert_eq!(free_in_machine("linux", 900, 200), Some(900));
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
        for shared in ["4:cpu,memory:/x", "4:memory,pids:/x"] {
            assert_eq!(free_in_groups(shared, root.path()), Some(300));
        }
        assert_eq!(free_in_groups("4:name=memory:/x", root.path()), None);
    }

    #[test]
    fn a_version_1_parent_outside_the_mount_limits_the_group() {
        const UNLIMITED: u64 = 9_223_372_036_854_771_712;
        for (own, inherited, free) in
            [(UNLIMITED, 500, Some(300)), (900, 500, Some(300)), (UNLIMITED, UNLIMITED, None)]
        {
            let statistics =
                format!("hierarchical_memory_limit {inherited}\ntotal_active_file 100\n");
            let root = groups(&[
                ("memory/memory.limit_in_bytes", &format!("{own}\n")),
                ("memory/memory.usage_in_bytes", "300\n"),
                ("memory/memory.stat", &statistics),
            ]);
            assert_eq!(free_in_groups("4:memory:/pod/container", root.path()), free);
        }
    }

    #[test]
    fn controllers_that_share_a_hierarchy_may_be_mounted_under_all_their_names() {
        let root = groups(&[
            ("cpu,memory/x/memory.limit_in_bytes", "500\n"),
            ("cpu,memory/x/memory.usage_in_bytes", "100\n"),
        ]);
        assert_eq!(free_in_groups("4:cpu,memory:/x", root.path()), Some(400));
    }
}
