//! What the page draws under a verdict.

use presolved::chomp;
use presolved::dwarves::{self, Grid, Referee};
use presolved::internal::dwarves::RefereeRecord;
use presolved::internal::tromino::Excerpt;
use presolved::tromino::Cell;
use serde::Serialize;
use tsify::Tsify;

use crate::chomp::Bar;
use crate::dwarves::Field;
use crate::page::Place;
use crate::tromino::{Floor, Tile};

#[derive(Serialize, Tsify)]
#[serde(tag = "puzzle", rename_all = "lowercase")]
pub enum Evidence {
    Chomp {
        /// The position that was answered wrongly, as the explorer takes it.
        position: String,
        bar: Bar,
        /// The contestant's bite, if it can be played.
        bite: Option<Place>,
        /// The reply that beats that bite, or else the win that was missed.
        winner: Option<Place>,
    },
    Tromino {
        floor: Floor,
        /// The two pieces of an overlap, the earlier one first.
        overlap: Option<[Vec<Place>; 2]>,
        /// The cell to open on.
        focus: Option<Place>,
    },
    Dwarves {
        field: Field,
    },
}

impl Evidence {
    pub fn of_bar(fault: chomp::Fault) -> Option<Self> {
        let whole = fault.position()?;
        let (left, bite, winner) = match fault {
            chomp::Fault::Refuted { bite, reply, .. } => {
                (whole.after(bite).ok()?, Some(bite), Some(reply))
            }
            chomp::Fault::MissedWin { bite, .. } => (whole.clone(), None, Some(bite)),
            _ => (whole.clone(), None, None),
        };
        Some(Self::Chomp {
            position: whole.to_string(),
            bar: Bar::new(&whole, &left),
            bite: bite.map(Place::from),
            winner: winner.map(Place::from),
        })
    }

    pub fn of_tiling(excerpt: Excerpt) -> Self {
        let Excerpt { rows, columns, pieces, holes, faulty, overlapped, focus, .. } = excerpt;
        let places = |cells: &[Cell]| cells.iter().copied().map(Place::from).collect();
        let overlap = overlapped.map(|earlier| [places(&earlier.cells()), places(&faulty)]);
        let shown = faulty.into_iter();
        let shown = shown.filter(|it| rows.contains(&it.row()) && columns.contains(&it.column()));
        let floor = Floor {
            rows: [*rows.start(), *rows.end()],
            columns: [*columns.start(), *columns.end()],
            holes: holes.into_iter().map(Place::from).collect(),
            tiles: pieces
                .into_iter()
                .map(|(piece, colour)| Tile::new(piece, colour, None))
                .collect(),
            marked: shown.map(Place::from).collect(),
        };
        Self::Tromino { floor, overlap, focus: focus.map(Place::from) }
    }

    pub fn of_game(referee: &Referee, fault: Option<dwarves::Fault>) -> Option<Self> {
        let mut field = Field::new(Grid::CONTEST, referee.game(), referee.line());
        if let Some(dwarves::Fault::Rule(error)) = fault {
            field.mark_named(error);
        }
        (!referee.game().named().is_empty()).then_some(Self::Dwarves { field })
    }
}
