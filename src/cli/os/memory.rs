//! The `--memory-limit` flag, and the messages for a board that needs too much memory.

use bytesize::ByteSize;
use presolved::internal::memory::round_up_bytes;

use crate::cli::error::Error;

/// The smallest number of bytes that may be given without a unit. Judges state limits in megabytes
/// or kilobytes, as in 256 or 262144, and no program runs in so few bytes. So a smaller number has
/// most likely lost its unit.
const LEAST_WITHOUT_UNIT: u64 = bytesize::MB;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Args {
    /// Refuse a board that needs more memory than this, as in 500MB or 2GiB [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    memory_limit: Option<u64>,
}

/// Parses a size such as `500MB` into bytes. A large number may leave out its unit.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    let size =
        text.parse::<ByteSize>().ok().filter(|_| text.starts_with(|it: char| it.is_ascii_digit()));
    let bytes = size.ok_or("expected a size, as in 500MB or 2GiB")?.as_u64();
    let has_unit = text.contains(char::is_alphabetic);
    if !has_unit && (1..LEAST_WITHOUT_UNIT).contains(&bytes) {
        return Err(format!("a number this small needs its unit, as in {text}MB or {text}kB"));
    }
    Ok(bytes)
}

#[derive(Clone, Copy)]
pub struct Limit {
    pub bytes: u64,
    is_from_flag: bool,
}

impl Args {
    pub fn limit(&self) -> Limit {
        let free = presolved::free_memory();
        let lower = self.memory_limit.filter(|&limit| limit < free);
        Limit { bytes: lower.unwrap_or(free), is_from_flag: lower.is_some() }
    }
}

impl Limit {
    /// The error for a board that needs `needed` bytes, which is more than this limit.
    pub fn exceeded(self, needed: u64) -> Error {
        let source =
            if self.is_from_flag { "--memory-limit allows" } else { "the memory that is free is" };
        shortage(needed, format_args!("{source} {}", ByteSize(self.bytes).display().si()))
    }
}

/// The error for memory that the limit allows, but the system did not give.
pub fn refused(needed: u64) -> Error {
    shortage(needed, format_args!("the system refused it"))
}

/// The message says "at least", because far past the limit the library stops counting and gives
/// only a lower bound.
fn shortage(needed: u64, cause: std::fmt::Arguments<'_>) -> Error {
    let bound = if needed == u64::MAX { "more than" } else { "at least" };
    let needed = ByteSize(round_up_bytes(needed)).display().si();
    Error::failed(format_args!("this board needs {bound} {needed} of memory, and {cause}"))
}
