//! Names the likely cause of a failure, where there is evidence for one.

use std::path::Path;
use std::{fs, io};

use bytesize::ByteSize;

use super::sandbox::Sandbox;
use super::submission::{RunOutput, Submission};
use crate::cli::os::streams;
use crate::cli::protocol::{Grade, Ruling};

/// What programs print when the sandbox refuses them something.
const DENIALS: [&str; 5] =
    ["Permission denied", "Operation not permitted", "EACCES", "EPERM", "AccessDenied"];

/// What a C or C++ program imports if it opens files. It gets no message when that fails.
const FILE_IMPORTS: [&str; 6] =
    ["fopen\0", "fopen64\0", "freopen\0", "basic_ifstream", "basic_ofstream", "basic_fstream"];

const COMPILED: [&str; 8] = ["c", "cc", "cpp", "cxx", "go", "kt", "pas", "rs"];
const INTERPRETERS: [(&str, &str); 4] =
    [("py", "python3"), ("sh", "sh"), ("js", "node"), ("java", "java")];

/// Adds to the ruling on a failed run, a line for each hint.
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
    if mentions(&run.stderr, &["java.lang.StackOverflowError"]) {
        return ruling.and("\nIt filled Java's stack. Judges give it more, with `java -Xss64m`.");
    }
    let may_use_files = match ruling.grade {
        Grade::Wrong | Grade::Unreadable => run.stdout.is_empty(),
        Grade::Crash => {
            run.stderr.is_empty()
                && fs::read(submission.program).is_ok_and(|file| mentions(&file, &FILE_IMPORTS))
        }
        Grade::Accepted | Grade::TimeLimit | Grade::MemoryLimit => false,
    };
    if may_use_files && run.stdout.is_empty() {
        ruling = ruling.and(
            "\nThe solution printed nothing. It may be reading or writing a file, and must use \
             standard input and output.",
        );
    }
    let may_be_denied = may_use_files || mentions(&run.stderr, &DENIALS);
    if may_be_denied && submission.is_confined && Sandbox::shortfall().is_none() {
        ruling = ruling.and(
            "\nThe sandbox may have refused it a write outside $TMPDIR, or the network. If you trust \
             the command, as for `cargo run`, add --no-sandbox.",
        );
    }
    ruling
}

fn mentions(bytes: &[u8], words: &[&str]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    words.iter().any(|word| text.contains(word))
}

/// The mistake in a command that the system would not start.
pub fn explain_start(program: &Path, cause: &io::Error) -> Option<String> {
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

/// Whether the system did not know a file's format.
fn is_foreign(cause: &io::Error) -> bool {
    #[cfg(unix)]
    return rustix::io::Errno::from_io_error(cause) == Some(rustix::io::Errno::NOEXEC);
    // `ERROR_BAD_EXE_FORMAT`
    #[cfg(not(unix))]
    return cause.raw_os_error() == Some(193);
}
