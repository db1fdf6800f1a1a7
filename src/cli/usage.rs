//! Parses the command line, and explains common mistakes in it.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use clap::{Parser, Subcommand};
use presolved::chomp::Rows;
use presolved::{Size, text};

use super::error::{DONE, ExitCode, Result, say};
use super::os::streams::{self, STDOUT};
use super::protocol;

/// Why there is no command to run: a request for help, or a mistake.
pub struct Usage {
    error: Option<clap::Error>,
    cause: Option<String>,
}

pub fn parse<C: Parser>(arguments: &[OsString]) -> std::result::Result<C, Usage> {
    if let Some(cause) = mistaken_for_file::<C>(arguments) {
        return Err(Usage { error: None, cause: Some(cause) });
    }
    C::try_parse_from(arguments).or_else(|error| {
        C::try_parse_from(rejoined(arguments)).map_err(|_| {
            match mistaken_for_size(&error, arguments) {
                Some(cause) => Usage { error: None, cause: Some(cause) },
                None => without_dashes(error, arguments),
            }
        })
    })
}

/// The input file, if the arguments after the puzzle's name are just one existing file, or `-` if
/// there are none. Anything else gives `None`, and is left to clap.
pub fn lone_file<S: Subcommand>(words: &[OsString]) -> Option<PathBuf> {
    let is_file = |word: &&str| {
        let is_command = word.starts_with('-') || *word == "help" || S::has_subcommand(word);
        !is_command && Path::new(word).exists()
    };
    match words {
        [] => Some("-".into()),
        [word] => word.to_str().filter(is_file).map(PathBuf::from),
        _ => None,
    }
}

impl Usage {
    /// Shows the help or the mistake.
    pub fn report(self, arguments: &[OsString]) -> Result<ExitCode> {
        let printed = self.error.as_ref().map_or(Ok(()), clap::Error::print);
        if let Some(cause) = &self.cause {
            say(format_args!("presolved: {cause}"));
        }
        if self.error.is_none_or(|error| error.use_stderr()) {
            return Ok(protocol::usage_exit_code(arguments));
        }
        let printed = printed.and_then(|()| io::stdout().flush());
        Ok(printed.map(|()| DONE).map_err(|cause| text::Error::writing(STDOUT, cause))?)
    }
}

impl From<clap::Error> for Usage {
    fn from(error: clap::Error) -> Self {
        Self { error: Some(error), cause: None }
    }
}

/// Rejoins a size or a cell that the shell split into several arguments, as in `3 x 7` or
/// `--hole 2, 5`.
fn rejoined(arguments: &[OsString]) -> Vec<OsString> {
    let mut joined: Vec<OsString> = Vec::new();
    let mut rest = arguments.iter();
    for argument in rest.by_ref() {
        let is_split = |last: &&mut OsString| {
            let (last, next) = (last.to_string_lossy(), argument.to_string_lossy());
            let is_size = |text: String| text.parse::<Size>().is_ok();
            let is_sign = is_size(format!("1{next}1")) && !next.contains(char::is_numeric);
            !is_size(last.to_string())
                && is_size(format!("{last} {next}{}", if is_sign { "1" } else { "" }))
                || last.ends_with(',') && next.starts_with(char::is_numeric)
        };
        match joined.last_mut().filter(is_split) {
            Some(last) => last.extend([OsStr::new(" "), argument]),
            None => joined.push(argument.clone()),
        }
        if argument == "--" {
            break;
        }
    }
    joined.extend(rest.cloned());
    joined
}

/// After a puzzle's name, any word that is not a command is taken as a file. If there is no such
/// file, this suggests what may have been meant, such as a command with a similar spelling.
fn mistaken_for_file<C: Parser>(arguments: &[OsString]) -> Option<String> {
    let [_, puzzle, rest @ ..] = arguments else { return None };
    let (puzzle, word) = (puzzle.to_str()?, rest.first()?.to_str()?);
    let is_absent = Path::new(word).try_exists().is_ok_and(|exists| !exists);
    if !matches!(puzzle, "chomp" | "tromino") || word.starts_with('-') || !is_absent {
        return None;
    }
    let root = C::command();
    let commands = root.find_subcommand(puzzle)?.get_subcommands().map(clap::Command::get_name);
    let distance = |command: &str| strsim::damerau_levenshtein(command, &word.to_lowercase());
    let nearest = commands.chain(["help"]).min_by_key(|command| distance(command))?;
    let words: Vec<_> = rest.iter().map(|it| streams::name(Path::new(it)).to_string()).collect();
    let values: Vec<_> = words.iter().take_while(|it| !it.starts_with('-')).cloned().collect();
    let meant = match puzzle {
        _ if nearest == word => return None,
        "chomp" if values.join(" ").parse::<Rows>().is_ok() => {
            [&["ask".into()], &words[..]].concat()
        }
        "tromino" if values.join(" ").parse::<Size>().is_ok() => {
            [&["tile".into()], &words[..]].concat()
        }
        _ if distance(nearest) <= nearest.len().div_ceil(3) => {
            [&[nearest.into()], &words[1..]].concat()
        }
        _ if values.len() > 1 => vec!["--help".into()],
        _ => return None,
    };
    Some(format!(
        "there is no command or file named {}; try `presolved {puzzle} {}`",
        words[0],
        meant.join(" ")
    ))
}

/// Explains a drawing's file that was given where a board's size belongs.
fn mistaken_for_size(error: &clap::Error, arguments: &[OsString]) -> Option<String> {
    let [_, puzzle, command, ..] = arguments else { return None };
    let takes_drawing = puzzle == "tromino" && (command == "tile" || command == "count");
    let is_size = takes_drawing && error.get(ContextKind::InvalidArg)?.to_string() == "[SIZE]";
    let path = PathBuf::from(error.get(ContextKind::InvalidValue)?.to_string());
    let has_extension = path
        .extension()
        .is_some_and(|it| it.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
    // The other arguments are not repeated, so no whole command is offered.
    (is_size && (has_extension || path.is_file() || streams::is_stdin(&path))).then(|| {
        format!(
            "{} is not a size; to read a drawing, put `--region` before it",
            streams::name(&path)
        )
    })
}

/// Explains a solution that was given with no `--` before it.
fn without_dashes(error: clap::Error, arguments: &[OsString]) -> Usage {
    let runs_solution = arguments.get(2).is_some_and(|word| word == "referee" || word == "test");
    let is_settled =
        |word: &OsString| word == "--" || word.to_string_lossy().starts_with("--protocol");
    if !runs_solution || arguments.iter().any(is_settled) {
        return error.into();
    }
    let [puzzle, command] = [1, 2].map(|index| streams::name(Path::new(&arguments[index])));
    let cause = format!(
        "the solution comes after `--`, as in `presolved {puzzle} {command} -- ./solution`"
    );
    match error.kind() {
        ErrorKind::MissingRequiredArgument if arguments[2] == "referee" => {
            Usage { error: None, cause: Some(cause + "; a test's file needs --protocol") }
        }
        ErrorKind::MissingRequiredArgument
        | ErrorKind::UnknownArgument
        | ErrorKind::InvalidValue => Usage { error: Some(error), cause: Some(cause) },
        _ => error.into(),
    }
}
