//! Names the likely cause of a failure, where there is evidence for one.

use std::path::Path;
use std::{fs, io};

use bytesize::ByteSize;

use super::submission::{RunOutput, Submission};
use crate::cli::os::streams;
use crate::cli::protocol::{Grade, Ruling};

const LIFT_THE_SANDBOX: &str =
    "If you trust it, and it needs your files, your variables or the network, add --no-sandbox.";

const COMPILED: [&str; 8] = ["c", "cc", "cpp", "cxx", "go", "kt", "pas", "rs"];
const INTERPRETERS: [(&str, &str); 4] =
    [("py", "python3"), ("sh", "sh"), ("js", "node"), ("java", "java")];

/// Appends hints about the likely cause to the ruling on a failed run, one line for each.
pub fn explain_failure(mut ruling: Ruling, run: &RunOutput, submission: &Submission<'_>) -> Ruling {
    if ruling.grade == Grade::Crash && run.has_overflowed_stack {
        let limit = super::process_tree::stack_limit();
        let size = limit.map(|it| format!(" of {}", ByteSize(it).display().iec()));
        return ruling.and(format_args!(
            "\nIt seems to have filled its stack{}, as endless recursion does.",
            size.unwrap_or_default()
        ));
    }
    let is_mostly_stack =
        run.stack_bytes.zip(run.peak_bytes).is_some_and(|(stack, all)| stack > all / 2);
    if ruling.grade == Grade::MemoryLimit && is_mostly_stack {
        return ruling.and("\nMost of that was its stack, as in endless recursion.");
    }
    if String::from_utf8_lossy(&run.stderr).contains("java.lang.StackOverflowError") {
        return ruling.and("\nIt filled Java's stack. Judges give it more, with `java -Xss64m`.");
    }
    let is_silent =
        matches!(ruling.grade, Grade::Wrong | Grade::Unreadable) && run.stdout.is_empty();
    if is_silent {
        ruling = ruling.and(
            "\nThe solution printed nothing. It may be reading or writing a file, and must use \
             standard input and output.",
        );
    }
    if (is_silent || ruling.grade == Grade::Crash) && submission.is_confined() {
        ruling = ruling.and(format_args!("\nThe solution was confined. {LIFT_THE_SANDBOX}"));
    }
    ruling
}

/// Advice on why the system would not start a solution's command, if the cause can be told.
pub fn explain_start(submission: &Submission<'_>, cause: &io::Error) -> Option<String> {
    let program = Path::new(&submission.command[0]);
    let name = streams::name(program);
    if !program.is_file() {
        let has_blank = program.to_string_lossy().contains(char::is_whitespace);
        return has_blank
            .then(|| "there is no shell, so give the command's words without quotes".into());
    }
    let extension = program.extension().unwrap_or_default();
    let interpreter = INTERPRETERS.iter().find(|(known, _)| extension == *known);
    let is_bare = program.parent().is_some_and(|folder| folder.as_os_str().is_empty());
    let is_script = fs::read(program).is_ok_and(|file| file.starts_with(b"#!"));
    Some(match (interpreter, cause.kind()) {
        _ if COMPILED.iter().any(|it| extension == *it) => {
            "it is source code, so compile it first, and give the program".into()
        }
        (_, io::ErrorKind::PermissionDenied)
            if is_executable(program) && submission.is_confined() =>
        {
            format!(
                "it may be a link, or have an interpreter, that is outside the sandbox. {LIFT_THE_SANDBOX}"
            )
        }
        (Some((_, interpreter)), _) => format!("try `-- {interpreter} {name}`"),
        (_, io::ErrorKind::NotFound) if is_bare => {
            format!("for the file in this folder, write ./{name}")
        }
        (_, io::ErrorKind::NotFound) if is_script => {
            "its #! line names no program, or ends in a carriage return".into()
        }
        (_, io::ErrorKind::PermissionDenied) => format!("it may need `chmod +x {name}`"),
        _ if is_foreign(cause) => {
            "it is no program for this machine, and a script must start with a #! line".into()
        }
        _ => return None,
    })
}

fn is_executable(#[cfg_attr(not(unix), expect(unused_variables))] program: &Path) -> bool {
    #[cfg(unix)]
    return rustix::fs::access(program, rustix::fs::Access::EXEC_OK).is_ok();
    #[cfg(not(unix))]
    return true;
}

/// Whether a program failed to start because the system does not know its file's format.
fn is_foreign(cause: &io::Error) -> bool {
    #[cfg(unix)]
    return rustix::io::Errno::from_io_error(cause) == Some(rustix::io::Errno::NOEXEC);
    // `ERROR_BAD_EXE_FORMAT`
    #[cfg(not(unix))]
    return cause.raw_os_error() == Some(193);
}
