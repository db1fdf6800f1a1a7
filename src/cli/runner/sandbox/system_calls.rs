//! A seccomp filter that denies the dangerous system calls that Landlock has no rules for.

use std::collections::BTreeMap;
use std::env::consts::ARCH;

use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, Ne};
use seccompiler::{BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule};

/// The calls that change a file's mode, owner, times or extended attributes.
const METADATA_CALLS: [libc::c_long; 11] = [
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];

/// `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`, which `libc` does not name for
/// every architecture. Calls this new have the same number on all of them.
const NEWER_METADATA_CALLS: [libc::c_long; 4] = [452, 463, 466, 469];

#[cfg(target_arch = "x86_64")]
const OLDER_METADATA_CALLS: [libc::c_long; 6] = [
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_METADATA_CALLS: [libc::c_long; 0] = [];

/// The `ioctl` requests with which `chattr` changes a file's attributes: `FS_IOC_SETFLAGS`,
/// `FS_IOC_SETVERSION` and `FS_IOC_FSSETXATTR`.
const ATTRIBUTE_REQUESTS: [u64; 3] = [0x4008_6602, 0x4008_7602, 0x401c_5820];

pub fn filter() -> Result<BpfProgram, seccompiler::Error> {
    // Only Unix sockets are allowed. Landlock's TCP rules are not enough, because a socket of
    // another protocol, such as multipath TCP, still reaches a TCP listener.
    let is_not_local = SeccompCondition::new(0, Dword, Ne, libc::AF_UNIX as u64)?;
    // A change to another process's limits can kill it.
    let sets_anothers_limit =
        vec![SeccompCondition::new(0, Dword, Ne, 0)?, SeccompCondition::new(2, Qword, Ne, 0)?];
    let is_request =
        |request| SeccompRule::new(vec![SeccompCondition::new(1, Dword, Eq, request)?]);
    let mut denied = BTreeMap::from([
        (libc::SYS_socket as _, vec![SeccompRule::new(vec![is_not_local])?]),
        // io_uring can open a socket without the `socket` system call.
        (libc::SYS_io_uring_setup as _, Vec::new()),
        (libc::SYS_prlimit64 as _, vec![SeccompRule::new(sets_anothers_limit)?]),
        (
            libc::SYS_ioctl as _,
            ATTRIBUTE_REQUESTS.map(is_request).into_iter().collect::<Result<_, _>>()?,
        ),
    ]);
    let metadata = METADATA_CALLS.iter().chain(&NEWER_METADATA_CALLS).chain(&OLDER_METADATA_CALLS);
    denied.extend(metadata.map(|&call| (call as _, Vec::new())));
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    Ok(SeccompFilter::new(denied, SeccompAction::Allow, refusal, ARCH.try_into()?)?.try_into()?)
}
