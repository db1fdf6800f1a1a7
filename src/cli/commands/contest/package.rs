//! `presolved PUZZLE package`: a problem in Kattis's legacy format.
//!
//! The settings, the statement, the sample and the submissions come from `problems/`. The secret
//! tests and the validators are added here.

use std::fs::{self, File};
use std::io::{self, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use presolved::Contest;
use presolved::suite::{Case, Depth};
use presolved::text::{self, Reader, Writer};

use crate::cli::error::{Error, Result};
use crate::cli::os::signals::{self, Signals};
use crate::cli::os::streams;

static PROBLEMS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/problems");

/// Archives often lose a file's permissions. Running the program shows a wrong machine at once.
const BUILD_SCRIPT: &str = "#!/bin/sh\nset -e\nchmod +x presolved run\n./presolved --version\n";

#[derive(clap::Args)]
pub struct Args<C: Contest> {
    /// A new or empty folder. Its name is the problem's, so use only a to z and 0 to 9
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(skip)]
    puzzle: PhantomData<C>,
}

/// A file of the package, by its path inside it.
struct Part {
    path: PathBuf,
    contents: Vec<u8>,
    is_program: bool,
}

impl<C: Contest> Args<C> {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let name = streams::name(&self.folder);
        if fs::read_dir(&self.folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(Error::failed(format_args!(
                "{name} is not empty, and a package overwrites nothing"
            )));
        }
        let parts = parts::<C>()?;
        write_all_or_none(&self.folder, &parts)?;
        let tests =
            parts.iter().filter(|it| it.path.extension().is_some_and(|it| it == "in")).count();
        writeln!(output, "Wrote {name}, with {tests} tests.\n{}", where_it_runs())?;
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

fn parts<C: Contest>() -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    let mut folders = Vec::from_iter(PROBLEMS.get_dir(C::NAME));
    while let Some(folder) = folders.pop() {
        for entry in folder.entries() {
            let path = entry.path().iter().skip(1).collect();
            match entry {
                DirEntry::Dir(inner) => folders.push(inner),
                DirEntry::File(file) => {
                    parts.push(Part { path, contents: file.contents().into(), is_program: false })
                }
            }
        }
    }
    for part in parts.iter_mut().filter(|part| part.path == Path::new("problem.yaml")) {
        // Judges tell problems apart by this, and two setters' copies are two problems.
        part.contents.extend(format!("uuid: {}\n", uuid::Uuid::new_v4()).bytes());
    }

    let inputs =
        C::Case::suite(Depth::Stored, 0).into_iter().map(|case| format!("{case}\n").into_bytes());
    let secret: Vec<_> =
        inputs.filter(|input| parts.iter().all(|sample| sample.contents != *input)).collect();
    parts.extend((1..).zip(secret).map(|(number, contents): (u32, _)| Part {
        path: format!("data/secret/{number:03}.in").into(),
        contents,
        is_program: false,
    }));
    let inputs = parts.iter().filter(|part| part.path.extension().is_some_and(|it| it == "in"));
    let answers = inputs.map(|input| {
        let mut contents = Vec::new();
        // A dialogue has no answer to store.
        if !C::IS_INTERACTIVE {
            let mut input = Reader::input(&input.contents[..], "a test");
            C::default().answer(&mut input, &mut Writer::new(&mut contents, "its answer"))?;
        }
        Ok(Part { path: input.path.with_extension("ans"), contents, is_program: false })
    });
    parts.extend(answers.collect::<Result<Vec<_>>>()?);

    let program = std::env::current_exe().and_then(fs::read);
    let program =
        program.map_err(|cause| text::Error::reading("this program's own file", &cause))?;
    let judge = if C::IS_INTERACTIVE { "referee" } else { "check" };
    for (folder, arguments) in [
        ("input_validators", "validate --protocol kattis".to_owned()),
        ("output_validators", format!("{judge} --protocol kattis \"$@\"")),
    ] {
        let run =
            format!("#!/bin/sh\nexec \"$(dirname \"$0\")/presolved\" {} {arguments}\n", C::NAME);
        let files =
            [("build", BUILD_SCRIPT.as_bytes()), ("run", run.as_bytes()), ("presolved", &program)];
        parts.extend(files.map(|(name, contents)| Part {
            path: [folder, "presolved", name].iter().collect(),
            contents: contents.into(),
            is_program: true,
        }));
    }
    Ok(parts)
}

/// Makes only new files and folders, and removes them again on a failure or a signal.
fn write_all_or_none(folder: &Path, parts: &[Part]) -> Result {
    signals::survive_file_size_limit();
    let (signals, mut made) = (Signals::hold()?, Vec::new());
    let written = parts.iter().try_for_each(|part| {
        let path = folder.join(&part.path);
        let written = match signals.received() {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => write_new(&path, part, &mut made),
        };
        written.map_err(|cause| text::Error::writing(streams::name(&path), &cause))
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
    format!(
        "Its validators are copies of this program, and {needs}.\n\
         For any Linux judge, replace the two files named presolved with a static Linux build."
    )
}
