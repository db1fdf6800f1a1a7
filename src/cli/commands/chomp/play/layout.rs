//! Where the squares of the chocolate bar go on the screen.
//!
//! Squares get the largest size at which the whole bar fits. If the bar is too long even at the
//! smallest size, it is cut into panels, one under another. If those do not fit either, the bar is
//! shown a page at a time, and the page follows the cursor.

use std::ops::RangeInclusive;

use presolved::Size;
use ratatui::layout::{Position, Rect};

/// A square's width and height in characters, with the gap after it, largest first.
const SQUARE_SIZES: [(u16, u16); 3] = [(6, 3), (4, 2), (2, 1)];
/// The lines under each panel, which are its ruler of column numbers and a blank line.
const PANEL_FOOT: u16 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Square {
    pub column: u64,
    pub row: u64,
}

#[derive(Default)]
pub struct Layout {
    pub square_width: u16,
    square_height: u16,
    pub panels: Vec<Panel>,
}

pub struct Panel {
    pub columns: RangeInclusive<u64>,
    pub rows: RangeInclusive<u64>,
    /// Where the panel's ruler of column numbers starts, under its bottom left square.
    pub ruler: Position,
}

impl Layout {
    pub fn new(board: Size, cursor: Square, area: Rect) -> Self {
        // Row numbers go on the left, and a ruler's last number may overhang on the right.
        let gutter = board.rows().ilog10() as u16 + 3;
        let width = area.width.saturating_sub(gutter + 2);
        let capacity = |(square_width, square_height): (u16, u16)| {
            let rows = area.height.saturating_sub(PANEL_FOOT) / square_height;
            (u64::from(width / square_width), u64::from(rows))
        };
        let fits = |&size: &(u16, u16)| {
            capacity(size).0 >= board.columns() && capacity(size).1 >= board.rows()
        };
        let size = SQUARE_SIZES.into_iter().find(fits).unwrap_or(SQUARE_SIZES[2]);
        let (columns, rows) =
            (capacity(size).0.min(board.columns()), capacity(size).1.min(board.rows()));
        if columns == 0 || rows == 0 {
            return Self::default();
        }
        // A panel's width is rounded down to a multiple of 5, so that every panel's ruler has its
        // numbers in the same places.
        let columns =
            if columns < board.columns() && columns > 5 { columns / 5 * 5 } else { columns };
        let panel_height = rows as u16 * size.1 + PANEL_FOOT;
        let panel_count = area.height / panel_height;
        let page_start = |place: u64, page: u64| (place - 1) / page * page;
        let (left, below) = (
            page_start(cursor.column, columns * u64::from(panel_count)),
            page_start(cursor.row, rows),
        );
        let panels = (0..panel_count).map_while(|index| {
            let before =
                left.checked_add(u64::from(index) * columns).filter(|&it| it < board.columns())?;
            Some(Panel {
                columns: before + 1..=board.columns().min(before.saturating_add(columns)),
                rows: below + 1..=board.rows().min(below + rows),
                ruler: Position::new(
                    area.x + gutter,
                    area.y + (index + 1) * panel_height - PANEL_FOOT,
                ),
            })
        });
        Self { square_width: size.0, square_height: size.1, panels: panels.collect() }
    }

    /// Every square on the page, with its rectangle on the screen. The rectangle includes the gap
    /// between squares.
    pub fn squares(&self) -> impl Iterator<Item = (Square, Rect)> {
        self.panels.iter().flat_map(move |panel| {
            (1..).zip(panel.rows.clone()).flat_map(move |(up, row)| {
                (0..).zip(panel.columns.clone()).map(move |(across, column)| {
                    let x = panel.ruler.x + across * self.square_width;
                    let y = panel.ruler.y - up * self.square_height;
                    (Square { column, row }, Rect::new(x, y, self.square_width, self.square_height))
                })
            })
        })
    }

    pub fn square_at(&self, point: Position) -> Option<Square> {
        self.squares().find(|(_, place)| place.contains(point)).map(|(square, _)| square)
    }
}
