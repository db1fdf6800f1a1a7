//! Divides a connected set of cells into rooms, and the passages between them.
//!
//! Imagine a square of a given side that slides around inside the set. A *room* is the area that
//! the square can cover from one starting position, with any dead ends that lead off that area. A
//! *passage* is a door or corridor that is too narrow for the square. A *zone* is a room or a
//! passage.
//!
//! No two rooms share a side, so every piece that lies in two zones covers a cell of a passage.
//! That is the only property of the division that proofs of impossibility rely on.

use std::collections::BTreeSet;

use super::cover::MOST_CELLS;
use crate::memory::{filled, zeroed};
use crate::tromino::Error;
use crate::tromino::region::elimination::Room;
use crate::tromino::region::mask::{Index, Mask};

/// The sides of the squares to try, for passages up to one, two and three cells wide.
pub const SIDES: [u64; 3] = [2, 3, 4];

/// Rooms are numbered from 1, and passages after them.
pub type Zone = u32;
const OUTSIDE: Zone = 0;
/// A temporary label for a cell that the sliding square reaches from two different rooms.
const CONTESTED: Zone = Zone::MAX;

pub struct Zones {
    /// The zone of each cell, by the cell's index in the mask.
    zones: Vec<Zone>,
    areas: Vec<u32>,
    last_room: Zone,
    /// The cells of all the passages.
    pub passages: BTreeSet<Index>,
}

impl Zones {
    /// Divides a mask using a square of this side. Returns `None` if there are no rooms or no
    /// passages, or if the passages have more cells than the SAT solver's limit.
    pub fn new(mask: &Mask, side: u64) -> Result<Option<Self>, Error> {
        let (mut zones, last_room) = label_rooms(mask, side)?;
        let is_room = |zone: Zone| zone != OUTSIDE && zone != CONTESTED;
        let narrow = Mask::new(mask.size(), |cell| {
            let index = mask.index(cell);
            let is_other_room = |next: Index| is_room(zones[next]) && zones[next] != zones[index];
            mask.has(index)
                && (!is_room(zones[index]) || mask.beside(index).into_iter().any(is_other_room))
        })?;
        let (mut passages, mut last_zone) = (BTreeSet::new(), last_room);
        for part in narrow.parts()?.iter() {
            let cells = part.iter().map(|&it| it as Index);
            let beside = cells.clone().flat_map(|index| mask.beside(index));
            let mut rooms =
                beside.filter(|&it| mask.has(it) && !narrow.has(it)).map(|it| zones[it]);
            let Some(mut zone) = rooms.next() else { return Ok(None) };
            if rooms.any(|room| room != zone) {
                if passages.len() + part.len() > MOST_CELLS {
                    return Ok(None);
                }
                passages.extend(cells.clone());
                last_zone += 1;
                zone = last_zone;
            }
            cells.for_each(|index| zones[index] = zone);
        }
        let mut areas = filled(last_zone as usize + 1, 0)?;
        mask.indices().for_each(|index| areas[zones[index] as usize] += 1);
        Ok((!passages.is_empty()).then_some(Self { zones, areas, last_room, passages }))
    }

    pub fn at(&self, index: Index) -> Zone {
        self.zones[index]
    }

    /// The room that a cell is in, unless it is in a passage.
    pub fn room_at(&self, index: Index) -> Option<Room> {
        let zone = self.at(index);
        (!self.is_passage(zone)).then(|| Room { number: zone, area: self.area(zone) })
    }

    pub fn area(&self, zone: Zone) -> u32 {
        self.areas[zone as usize]
    }

    pub fn is_passage(&self, zone: Zone) -> bool {
        zone > self.last_room
    }
}

/// Labels each cell that the sliding square can cover with the number of its room. Returns the
/// labels and the highest room number.
fn label_rooms(mask: &Mask, side: u64) -> Result<(Vec<Zone>, Zone), Error> {
    let origins = Mask::new(mask.size(), |origin| mask.has_square(origin, side))?;
    let (mut zones, mut room) = (zeroed(mask.span())?, OUTSIDE);
    for part in origins.parts()?.iter() {
        room += 1;
        for index in part.iter().flat_map(|&origin| mask.square(mask.cell(origin as Index), side)) {
            let is_own = zones[index] == OUTSIDE || zones[index] == room;
            zones[index] = if is_own { room } else { CONTESTED };
        }
    }
    Ok((zones, room))
}
