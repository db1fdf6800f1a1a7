//! `presolved PUZZLE package`: a problem in Kattis's legacy format, which DOMjudge also takes.

mod contents;
mod statement;

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use presolved::text::{self, Writer};

use crate::cli::error::{Error, Result};
use crate::cli::os::signals::{self, Signals};
use crate::cli::os::streams;
use crate::cli::puzzle::{Max, Puzzle};
use contents::Part;

#[derive(clap::Args)]
#[command(mut_arg("max", |max| max.help(Max::<C>::help(C::LARGEST_PACKAGE.0))))]
pub struct Args<C: Puzzle> {
    /// A new or empty folder. Its name is the problem's, so use only a to z and 0 to 9
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    max: Max<C>,
    /// The seed of the secret tests [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl<C: Puzzle> Args<C> {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let name = streams::name(&self.folder);
        if fs::read_dir(&self.folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(Error::failed(format_args!(
                "{name} is not empty, and a package overwrites nothing"
            )));
        }
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let parts = contents::parts(self.max.contest(), seed)?;
        write_all_or_none(&self.folder, &parts)?;
        let tests = parts.iter().filter(|part| part.is_input()).count();
        writeln!(output, "Wrote {name}, with {tests} tests.")?;
        writeln!(output, "Keep this secret, since it gives the same tests again: --seed {seed}")?;
        writeln!(output, "{}", where_it_runs())?;
        let whole = fs::canonicalize(&self.folder).unwrap_or_default();
        let short_name = whole.file_name().unwrap_or_default().as_encoded_bytes();
        if !short_name.iter().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit()) {
            writeln!(
                output,
                "Rename the folder before you use it: Kattis takes only a to z and 0 to 9."
            )?;
        }
        Ok(())
    }
}

/// Writes the package without overwriting anything. On a failure or a signal, it removes every file
/// and folder that it has made.
fn write_all_or_none(folder: &Path, parts: &[Part]) -> Result {
    signals::survive_file_size_limit();
    let (signals, mut made) = (Signals::hold()?, Vec::new());
    let written = parts.iter().try_for_each(|part| {
        let path = folder.join(&part.path);
        let written = match signals.received() {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => write_new(&path, part, &mut made),
        };
        written.map_err(|cause| text::Error::writing(streams::name(&path), cause))
    });
    if written.is_err() {
        made.iter()
            .rev()
            .for_each(|path| _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path)));
    }
    Ok(written?)
}

fn write_new(path: &Path, part: &Part, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let missing =
        path.ancestors().skip(1).take_while(|it| !it.as_os_str().is_empty() && !it.is_dir());
    for folder in missing.collect::<Vec<_>>().into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.into());
    }
    let mut options = File::options();
    if part.is_program {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    }
    let mut file = options.write(true).create_new(true).open(path)?;
    made.push(path.into());
    file.write_all(&part.contents)
}

fn where_it_runs() -> String {
    use std::env::consts::{ARCH, OS};
    let needs = match OS {
        "linux" if cfg!(target_feature = "crt-static") => {
            return format!("Its validators run on any {ARCH} Linux judge.");
        }
        "linux" => format!(
            "run on a Linux judge only if it is {ARCH}, with a C library as new as this machine's"
        ),
        _ => format!("cannot run on a Linux judge, because they were built for {OS}"),
    };
    let permissions = match OS {
        "windows" => {
            "\nWindows cannot mark a script as executable, so then run this in the folder, on Linux:\n  \
             chmod +x */presolved/build"
        }
        _ => "",
    };
    format!(
        "Its validators are copies of this program, and {needs}.\n\
         For any Linux judge, replace the two files named presolved with a static Linux build.\
         {permissions}"
    )
}
