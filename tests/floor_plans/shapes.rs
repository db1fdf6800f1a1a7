//! Seeded mazes and grids of rooms, and frames and crosses. Each is a drawing.

use fastrand::Rng;

/// Which cells are present, row by row.
type Sheet = Vec<Vec<bool>>;

/// A maze of up to 150×150, with corridors 2 to 4 wide. Every other seed gives it 1 to 8 loops.
/// In one of four, each row and column of corridors has a width of its own.
pub fn seeded_maze(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let loops = if seed % 2 == 1 { random.usize(1..=8) } else { 0 };
    let width = random.usize(2..=4);
    let widths = if seed % 8 < 6 { width..=width } else { 2..=4 };
    let bands = [(); 2].map(|()| {
        let side = random.usize(20..=150);
        bands_within(side, || random.usize(widths.clone()))
    });
    maze_of(&bands, loops, &mut random)
}

/// A square maze with no loops, as large as fits in a side.
pub fn maze(side: usize, width: usize, seed: u64) -> String {
    maze_of(&[(); 2].map(|()| bands_within(side, || width)), 0, &mut Rng::with_seed(seed))
}

/// A grid of 2×2 to 16×16 rooms of side 4 to 12, with a door in every wall. The doors are one cell
/// wide, but in one grid of four some are two wide. In another of four, the rooms' areas differ.
/// Every other seed scatters the doors along the walls.
pub fn seeded_grid(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let (across, side) = (random.usize(2..=16), random.usize(4..=12));
    let down = if random.bool() { across } else { random.usize(2..=16) };
    let (usual, wide_share) = (random.usize(1..side - 1), random.f64());
    let mut sheet = grid_sheet([down, across], side, || {
        let width = if seed % 8 >= 6 && random.f64() < wide_share { 2 } else { 1 };
        (if seed % 2 == 1 { random.usize(..=side - width) } else { usual }, width)
    });
    if matches!(seed % 8, 4 | 5) {
        notch_rooms(&mut sheet, side, &mut random);
    }
    trim(&mut sheet, &mut random);
    draw(&sheet)
}

/// A square grid of rooms, with a door of one cell at the same place in every wall. It lacks as
/// many of the first cells as leaves a multiple of 3.
pub fn grid(rooms: usize, side: usize, door: usize) -> String {
    let drawing = draw(&grid_sheet([rooms; 2], side, || (door, 1)));
    drawing.replacen('#', ".", drawing.matches('#').count() % 3)
}

pub fn frame(side: usize, thickness: usize) -> String {
    let is_edge = |line: usize| line < thickness || line >= side - thickness;
    crossing_bands(side, is_edge)
}

pub fn cross(side: usize, thickness: usize) -> String {
    let first = (side - thickness) / 2;
    crossing_bands(side, |line| (first..first + thickness).contains(&line))
}

fn crossing_bands(side: usize, is_in_band: impl Fn(usize) -> bool) -> String {
    let row = |row| (0..side).map(|column| is_in_band(row) || is_in_band(column)).collect();
    draw(&(0..side).map(row).collect())
}

/// The lines of each row or column of corridors, with a wall of one cell between them.
type Bands = Vec<std::ops::Range<usize>>;

fn bands_within(side: usize, mut width: impl FnMut() -> usize) -> Bands {
    let mut start = 0;
    let bands = std::iter::repeat_with(|| {
        let band = start..start + width();
        start = band.end + 1;
        band
    });
    bands.take_while(|band| band.end <= side).collect()
}

/// Carves a maze depth first, and then opens some more walls.
fn maze_of([rows, columns]: &[Bands; 2], loops: usize, random: &mut Rng) -> String {
    let mut sheet = vec![vec![false; columns[columns.len() - 1].end]; rows[rows.len() - 1].end];
    let mut open = |one: (usize, usize), other: (usize, usize)| {
        let (first, last) = (one.min(other), one.max(other));
        for line in &mut sheet[rows[first.0].start..rows[last.0].end] {
            line[columns[first.1].start..columns[last.1].end].fill(true);
        }
    };
    let beside = |(row, column): (usize, usize)| {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let all = [(up, column), (row, left), (row, column + 1), (row + 1, column)];
        Vec::from_iter(all.into_iter().filter(|it| it.0 < rows.len() && it.1 < columns.len()))
    };
    let (mut path, mut is_seen) = (vec![(0, 0)], vec![vec![false; columns.len()]; rows.len()]);
    while let Some(&here) = path.last() {
        is_seen[here.0][here.1] = true;
        let mut unseen = beside(here);
        unseen.retain(|it| !is_seen[it.0][it.1]);
        if let Some(next) = random.choice(unseen) {
            open(here, next);
            path.push(next);
        } else {
            path.pop();
        }
    }
    for _ in 0..loops {
        let here = (random.usize(..rows.len()), random.usize(..columns.len()));
        open(here, random.choice(beside(here)).unwrap());
    }
    trim(&mut sheet, random);
    draw(&sheet)
}

/// `door` gives the next door's place along its wall, and its width.
fn grid_sheet(rooms: [usize; 2], side: usize, mut door: impl FnMut() -> (usize, usize)) -> Sheet {
    let [rows, columns] = rooms.map(|rooms| rooms * (side + 1) - 1);
    let is_floor = |line: usize| line % (side + 1) < side;
    let row = |row| (0..columns).map(|column| is_floor(row) && is_floor(column)).collect();
    let mut sheet: Sheet = (0..rows).map(row).collect();
    for top in (0..rows).step_by(side + 1) {
        for left in (0..columns).step_by(side + 1) {
            if left + side < columns {
                let (place, width) = door();
                sheet[top + place..][..width].iter_mut().for_each(|it| it[left + side] = true);
            }
            if top + side < rows {
                let (place, width) = door();
                sheet[top + side][left + place..][..width].fill(true);
            }
        }
    }
    sheet
}

/// Takes up to two corners off each room, but none that is on the rim or beside a door.
fn notch_rooms(sheet: &mut Sheet, side: usize, random: &mut Rng) {
    let (rows, columns) = (sheet.len(), sheet[0].len());
    // Where two walls cross.
    for row in (side..rows).step_by(side + 1) {
        for column in (side..columns).step_by(side + 1) {
            for (down, right) in [(row - 1, column - 1), (row + 1, column + 1)] {
                if !sheet[row][right] && !sheet[down][column] && random.bool() {
                    sheet[down][right] = false;
                }
            }
        }
    }
}

/// Takes corners off the rectangle until the area is a multiple of 3.
fn trim(sheet: &mut Sheet, random: &mut Rng) {
    let (bottom, right) = (sheet.len() - 1, sheet[0].len() - 1);
    let mut corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)];
    random.shuffle(&mut corners);
    let excess = sheet.iter().flatten().filter(|&&it| it).count() % 3;
    corners[..excess].iter().for_each(|&(row, column)| sheet[row][column] = false);
}

fn draw(sheet: &Sheet) -> String {
    let mark = |&is_present: &bool| if is_present { '#' } else { '.' };
    sheet.iter().flat_map(|row| row.iter().map(mark).chain(['\n'])).collect()
}
