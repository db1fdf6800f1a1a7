//! Reads the checker's input: the region that must be tiled.

use crate::text::{self, Place, Reader, value};
use crate::tromino::contest::judge::{LARGEST_ORDER, read_hole, square};
use crate::tromino::region::drawing::Source;
use crate::tromino::render::listing::MOST_LISTED_CELLS;
use crate::tromino::{Error, Region};

pub fn read(input: &mut Reader<'_>) -> text::Result<Region> {
    let source = Source::read(input, None)?;
    let holed = source.numbers().map(|mut numbers| read_holed(&mut numbers));
    let region = holed.unwrap_or_else(|| Ok(source.parse()?.cells))?;
    // No output could be right, so the test is at fault.
    match region.board().and_then(|board| board.obstacle()) {
        Some(obstacle) => Err(input.refuse(Error::Untileable(obstacle))),
        None => Ok(region),
    }
}

/// Reads M and one hole, or a size and any number of holes.
fn read_holed(input: &mut Reader<'_>) -> text::Result<Region> {
    input.skip_titles(|_| false)?;
    let word = input.word_or_size("M or a size")?;
    let is_size = word.contains(value::is_times);
    let size = match is_size {
        true => word.parse().map_err(|fault| input.refuse(fault))?,
        false => square(input.word_as_number(&"M", 0..=LARGEST_ORDER)?),
    };
    if size.area() > MOST_LISTED_CELLS {
        let limit = MOST_LISTED_CELLS;
        return Err(input.refuse(format_args!("{size} is past the limit of {limit} cells")));
    }
    let hole = if is_size { None } else { Some(read_hole(input, size)?) };
    let mut region = Region::new(size, hole).map_err(|error| input.refuse(error))?;
    while is_size && input.has_word(Place::AnyLine)? {
        let hole = read_hole(input, size)?;
        region = region.without([hole]).map_err(|error| input.refuse(error))?;
    }
    input.end(Place::AnyLine, "the hole")?;
    Ok(region)
}
