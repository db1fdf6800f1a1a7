use std::collections::{BTreeSet, HashMap, HashSet};

/// A cell, as its row and its column.
pub type Cell = (u64, u64);

pub fn is_an_l(cells: [Cell; 3]) -> bool {
    let [a, b, c] = cells;
    let mut squared_distances = [(a, b), (a, c), (b, c)].map(|(one, other)| {
        let squared = |a: u64, b: u64| u128::from(a.abs_diff(b)).pow(2);
        squared(one.0, other.0).saturating_add(squared(one.1, other.1))
    });
    squared_distances.sort();
    squared_distances == [1, 1, 2]
}

pub fn is_tiling(
    rows: u64,
    columns: u64,
    hole: Option<Cell>,
    pieces: impl Iterator<Item = [Cell; 3]>,
) -> bool {
    let mut covers = vec![vec![0; columns as usize]; rows as usize];
    let mut cover = |(row, column): Cell| {
        let is_on_board = (1..=rows).contains(&row) && (1..=columns).contains(&column);
        is_on_board.then(|| covers[row as usize - 1][column as usize - 1] += 1).is_some()
    };
    let fits = hole.is_none_or(&mut cover) && { pieces }
        .all(|it| is_an_l(it) && it.into_iter().all(&mut cover));
    fits && covers.iter().flatten().all(|&count| count == 1)
}

/// The piece on a cell in the classic tiling, by quartering the board until a centre covers it.
pub fn classic_piece(top_left: Cell, side: u64, hole: Cell, cell: Cell) -> Vec<Cell> {
    let half = side / 2;
    let (row, column) = (top_left.0 + half, top_left.1 + half);
    let quarter = |cell: Cell| (cell.0 >= row, cell.1 >= column);
    let centre = [(row - 1, column - 1), (row - 1, column), (row, column - 1), (row, column)];
    let piece: Vec<Cell> = centre.into_iter().filter(|&it| quarter(it) != quarter(hole)).collect();
    if piece.contains(&cell) {
        return piece;
    }
    let lacks = piece.into_iter().find(|&it| quarter(it) == quarter(cell)).unwrap_or(hole);
    let (is_lower, is_right) = quarter(cell);
    let top = if is_lower { row } else { top_left.0 };
    let left = if is_right { column } else { top_left.1 };
    classic_piece((top, left), half, lacks, cell)
}

/// Tries every way to cover the first free cell.
pub fn can_be_tiled(rows: u64, columns: u64, hole: Option<Cell>) -> bool {
    fn search(free: u128, columns: i32, failed: &mut HashSet<u128>) -> bool {
        if free == 0 {
            return true;
        }
        if !failed.insert(free) {
            return false;
        }
        let first = free.trailing_zeros() as i32;
        let shapes = [[(0, 1), (1, 0)], [(0, 1), (1, 1)], [(1, 0), (1, 1)], [(1, -1), (1, 0)]];
        shapes.iter().any(|shape| {
            let left = shape.iter().try_fold(free & (free - 1), |left, &(down, right)| {
                let bit = 1_u128.checked_shl((first + down * columns + right) as u32)?;
                ((0..columns).contains(&(first % columns + right)) && left & bit != 0)
                    .then_some(left ^ bit)
            });
            left.is_some_and(|left| search(left, columns, failed))
        })
    }
    let hole = hole.map_or(0, |(row, column)| 1 << ((row - 1) * columns + column - 1));
    search(((1 << (rows * columns)) - 1) ^ hole, columns as i32, &mut HashSet::new())
}

/// The cells that a drawing marks.
pub fn drawn_cells(drawing: &str) -> BTreeSet<Cell> {
    let rows = (1..).zip(drawing.lines());
    let marks = rows.flat_map(|(row, line)| (1..).zip(line.chars()).map(move |it| (row, it)));
    marks.filter(|(_, (_, mark))| *mark == '#').map(|(row, (column, _))| (row, column)).collect()
}

/// Whether the pieces are Ls that cover each of the cells once, and nothing else.
pub fn covers_exactly(cells: &BTreeSet<Cell>, pieces: impl Iterator<Item = [Cell; 3]>) -> bool {
    let mut left = cells.clone();
    { pieces }.all(|it| is_an_l(it) && it.iter().all(|cell| left.remove(cell))) && left.is_empty()
}

/// Tries every way to cover the first cell.
pub fn count_tilings(cells: &BTreeSet<Cell>) -> u128 {
    fn count(cells: &[Cell], known: &mut HashMap<Vec<Cell>, u128>) -> u128 {
        let [first, rest @ ..] = cells else { return 1 };
        if let Some(&ways) = known.get(cells) {
            return ways;
        }
        let near = |cell: &&Cell| cell.0 <= first.0 + 1 && cell.1.abs_diff(first.1) <= 1;
        let near: Vec<Cell> = rest.iter().filter(near).copied().collect();
        let mut ways = 0;
        for (index, &one) in near.iter().enumerate() {
            for &other in near[..index].iter().filter(|&&other| is_an_l([*first, one, other])) {
                let left = rest.iter().copied().filter(|&cell| cell != one && cell != other);
                ways += count(&left.collect::<Vec<_>>(), known);
            }
        }
        known.insert(cells.to_vec(), ways);
        ways
    }
    count(&Vec::from_iter(cells.iter().copied()), &mut HashMap::new())
}

/// Whether pieces on `open` cells can cover all the `needed` ones. It takes those in order, and
/// keeps every set of other cells that can be covered by then. `None` if the sets pass `most`.
pub fn can_cover(needed: &[Cell], open: &BTreeSet<Cell>, most: usize) -> Option<bool> {
    let (mut sets, mut left) = (HashSet::from([Vec::new()]), open.clone());
    for &cell in needed {
        left.remove(&cell);
        let around = (0..9).map(|it| (cell.0 + it / 3 - 1, cell.1 + it % 3 - 1));
        let near: Vec<Cell> = around.filter(|it| left.contains(it)).collect();
        let pairs = near.iter().flat_map(|&one| near.iter().map(move |&other| [one, other]));
        let pairs: Vec<_> = pairs.filter(|&[a, b]| a < b && is_an_l([cell, a, b])).collect();
        let mut next = HashSet::new();
        for mut covered in sets {
            if let Ok(place) = covered.binary_search(&cell) {
                covered.remove(place);
                next.insert(covered);
                continue;
            }
            for pair in pairs.iter().filter(|pair| !pair.iter().any(|it| covered.contains(it))) {
                let mut more = [&covered[..], pair].concat();
                more.sort_unstable();
                next.insert(more);
            }
        }
        if next.len() > most {
            return None;
        }
        sets = next;
    }
    Some(!sets.is_empty())
}

/// The same for all the cells, by columns or else by rows.
pub fn has_tiling(cells: &BTreeSet<Cell>, most: usize) -> Option<bool> {
    let by_rows = Vec::from_iter(cells.iter().copied());
    let mut by_columns = by_rows.clone();
    by_columns.sort_by_key(|&(row, column)| (column, row));
    can_cover(&by_columns, cells, most).or_else(|| can_cover(&by_rows, cells, most))
}

/// Orders connected cells so that [`can_cover`] keeps few sets in a maze: each branch is finished,
/// from its far end inwards, before the junction that it leads off.
pub fn branch_by_branch(cells: &BTreeSet<Cell>) -> Vec<Cell> {
    let beside = |(r, c): Cell| [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)];
    let mut unseen = cells.clone();
    let (mut nearest_first, mut visited) = (Vec::from_iter(unseen.pop_first()), 0);
    while let Some(&cell) = nearest_first.get(visited) {
        nearest_first.extend(beside(cell).into_iter().filter(|it| unseen.remove(it)));
        visited += 1;
    }
    // From the farthest cell back, each cell merges the branches that it touches, longest first.
    let (mut branches, mut branch_of) = (Vec::<Vec<Cell>>::new(), HashMap::<Cell, usize>::new());
    for &cell in nearest_first.iter().rev() {
        let mut touched =
            Vec::from_iter(beside(cell).iter().filter_map(|it| branch_of.get(it)).copied());
        touched.push(branches.len());
        branches.push(vec![cell]);
        touched.sort_by_key(|&it| (usize::MAX - branches[it].len(), it));
        touched.dedup();
        branch_of.insert(cell, touched[0]);
        for &other in &touched[1..] {
            let joined = std::mem::take(&mut branches[other]);
            branch_of.extend(joined.iter().map(|&it| (it, touched[0])));
            branches[touched[0]].extend(joined);
        }
    }
    branches.concat()
}
