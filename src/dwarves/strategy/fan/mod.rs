//! A binary search over the direction of the final line, once its pivot is fixed. The pivot is the
//! point where the line meets y = 0. The candidates are the primitive directions, whose two
//! coordinates are coprime, that lead from the pivot to a grid point. A fan is the range of
//! directions that is still possible, between a left edge and a right edge.
//!
//! Each step names a grid point in a middle direction, near the median of the fan, and that point's
//! colour says which half of the fan to keep. A direction's rank is its number, counted from the
//! left.
//!
//! Invariant: with k points still to be named, at least 2^(k+1) − 1 directions lie strictly between
//! the two edges. The exact rank of each middle direction is computed, so the invariant never rests
//! on an estimate.

mod farey;

use super::{points_within, top_edge_points};
use crate::dwarves::{Grid, Point};
use farey::Farey;

/// How many points the search can name on this grid, wherever its pivot is.
pub fn guarantee(grid: Grid) -> u32 {
    points_within(fewest_directions(grid))
}

/// A fan for `points` more points, or `None` if a simpler binary search along the grid's top edge
/// can name that many.
pub fn start_if_needed(grid: Grid, pivot: Point, points: u32) -> Option<Fan> {
    (points > top_edge_points(grid)).then(|| Fan::new(grid, pivot, points))
}

/// A lower bound on the number of directions, for any pivot. `docs/dwarves-strategy.md` derives it.
fn fewest_directions(grid: Grid) -> u64 {
    let side = u128::from(grid.side());
    // 0.6079 is less than 6/π², and log₂ rounded up is more than the natural logarithm, so both
    // approximations keep the result a lower bound.
    let error = 2 * u128::from(side.ilog2() + 1) + 4;
    ((side + 1) * (side * 6079 / 10_000).saturating_sub(error)) as u64
}

/// The fixed-point number that stands for 1 in a `share`. A share says how far to go from one
/// direction towards another: 0 is the first direction, and `WHOLE` is the second.
const WHOLE: i128 = 1 << 20;

/// A step from the pivot. `up` is never negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Direction {
    across: i128,
    up: i128,
}

const WEST: Direction = Direction { across: -1, up: 0 };
const NORTH: Direction = Direction { across: 0, up: 1 };
const EAST: Direction = Direction { across: 1, up: 0 };

impl Direction {
    /// Positive when `self` lies to the left of `other`.
    fn left_of(self, other: Self) -> i128 {
        other.across * self.up - other.up * self.across
    }

    fn plus(self, times: i128, other: Self) -> Self {
        Self { across: self.across + times * other.across, up: self.up + times * other.up }
    }
}

/// A primitive direction and its rank, which is its number when the directions are counted from the
/// left, starting at 1.
#[derive(Clone, Copy, Debug)]
struct Ranked {
    direction: Direction,
    rank: u64,
}

#[derive(Clone, Debug)]
pub struct Fan {
    directions: Box<Directions>,
    left: Ranked,
    middle: Ranked,
    right: Ranked,
}

impl Fan {
    /// A fan for `points` more points, which the number of directions must allow.
    fn new(grid: Grid, pivot: Point, points: u32) -> Self {
        let directions = Box::new(Directions::new(grid, pivot));
        let left = Ranked { direction: WEST, rank: 0 };
        let right = Ranked { direction: EAST, rank: directions.total + 1 };
        Self { middle: directions.middle(left, right, points), directions, left, right }
    }

    pub fn pivot(&self) -> Point {
        Point { x: self.directions.west as u32, y: 0 }
    }

    /// The grid point nearest to the pivot in the middle direction.
    pub fn middle(&self) -> Point {
        self.first_point(self.middle)
    }

    /// The point nearest to the pivot along the left edge, and the same along the right edge.
    pub fn edges(&self) -> [Point; 2] {
        [self.left, self.right].map(|edge| self.first_point(edge))
    }

    /// The number of directions strictly between the edges.
    pub fn choices(&self) -> u64 {
        self.right.rank - self.left.rank - 1
    }

    fn first_point(&self, ranked: Ranked) -> Point {
        let Direction { across, up } = ranked.direction;
        Point { x: (self.directions.west + across) as u32, y: up as u32 }
    }

    /// Makes the middle direction the left edge if `is_left`, and otherwise the right edge. Then
    /// picks a new middle, with room for `points` more points.
    pub fn halve(&mut self, is_left: bool, points: u32) {
        *(if is_left { &mut self.left } else { &mut self.right }) = self.middle;
        self.middle = self.directions.middle(self.left, self.right, points);
    }
}

/// The primitive directions that stay on the grid. Those that point at one side of the grid
/// correspond to reduced fractions: the step along that side, over the step towards it. The
/// denominator is at most the distance from the pivot to that side.
#[derive(Clone, Debug)]
struct Directions {
    /// The distances from the pivot to the grid's west, north and east sides.
    west: i128,
    north: i128,
    east: i128,
    /// Counts the fractions of the west, north and east sides, in that order.
    fractions: [Farey; 3],
    /// Adding this to a count of the north side's fractions gives a rank.
    north_shift: i128,
    total: u64,
}

impl Directions {
    fn new(grid: Grid, pivot: Point) -> Self {
        let distances = [pivot.x, grid.side(), grid.side() - pivot.x];
        let [west, north, east] = distances.map(i128::from);
        let fractions = distances.map(Farey::new);
        let mut this = Self { west, north, east, fractions, north_shift: 0, total: 0 };
        this.north_shift = this.count(0, north, west) - this.count(1, north - west, north);
        let to_corner = this.north_shift + this.count(1, north + east, north);
        // The direction to the north-east corner is counted for both the north and the east side,
        // so 1 is subtracted.
        let past_corner = if east == 0 { 0 } else { this.count(2, north, east) - 1 };
        this.total = (to_corner + past_corner) as u64;
        this
    }

    fn count(&self, side: usize, numerator: i128, denominator: i128) -> i128 {
        self.fractions[side].count_up_to(numerator as u64, denominator as u64).into()
    }

    fn ranked(&self, direction: Direction) -> Ranked {
        let Direction { across, up } = direction;
        let rank = if up * self.west <= -across * self.north {
            self.count(0, up, -across)
        } else if up * self.east >= across * self.north {
            // A direction to the north side has the fraction `across / up`, which is above -1 but
            // may be negative. `Farey` counts only positive fractions, so we count up to `across /
            // up + 1`, which is `(across + up) / up`. `north_shift` allows for that.
            self.north_shift + self.count(1, across + up, up)
        } else {
            i128::from(self.total) + 1 - self.count(2, up, across)
        };
        Ranked { direction, rank: rank as u64 }
    }

    /// A direction that leaves room for `points - 1` more points on each side of it. The exact
    /// median would do, but finding it takes more rank computations. So the search stops near the
    /// median, and uses up some of the directions that the invariant does not need.
    fn middle(&self, mut left: Ranked, mut right: Ranked, points: u32) -> Ranked {
        let median = left.rank.midpoint(right.rank);
        let spare = median - left.rank - (1 << points);
        let mut guesses = 0;
        loop {
            // Interpolation is nearly always enough. After a few guesses, every other guess is a
            // plain bisection, which bounds the worst case.
            let share = match guesses > 3 && guesses % 2 == 0 {
                true => WHOLE / 2,
                false => {
                    i128::from(median - left.rank) * WHOLE / i128::from(right.rank - left.rank)
                }
            };
            let guess = self.ranked(self.aim(left.direction, right.direction, share));
            if guess.rank.abs_diff(median) <= spare / 16 {
                return guess;
            }
            *(if guess.rank < median { &mut left } else { &mut right }) = guess;
            guesses += 1;
        }
    }

    /// A direction strictly between `left` and `right`. It aims at a corner of the grid if one lies
    /// between them. Otherwise both point at the same side of the grid, along which ranks grow
    /// nearly evenly, and it aims `share` of the way from one to the other along that side.
    fn aim(&self, left: Direction, right: Direction, share: i128) -> Direction {
        let [north_west, north_east] =
            [-self.west, self.east].map(|across| Direction { across, up: self.north });
        let corner = [north_west, north_east]
            .into_iter()
            .find(|&corner| left.left_of(corner) > 0 && corner.left_of(right) > 0);
        let is_north = north_west.left_of(right) > 0 && left.left_of(north_east) > 0;
        let reach = |step: Direction| if is_north { step.up } else { step.across.abs() };
        let share = share.clamp(1, WHOLE - 1);
        let ray = Direction { across: 0, up: 0 }
            .plus((WHOLE - share) * reach(right), left)
            .plus(share * reach(left), right);
        let [before, after] = self.neighbours(corner.unwrap_or(ray));
        if before == left { after } else { before }
    }

    /// The last primitive direction that is on a ray or left of it, and the next direction after
    /// that. It descends the Stern–Brocot tree, and takes each run of steps to the same side at
    /// once.
    fn neighbours(&self, ray: Direction) -> [Direction; 2] {
        let [mut before, mut after] = if ray.across < 0 { [WEST, NORTH] } else { [NORTH, EAST] };
        loop {
            let closing =
                self.steps_on_grid(before, after).min(before.left_of(ray) / ray.left_of(after));
            before = before.plus(closing, after);
            let short_of_ray = (ray.left_of(after) - 1).checked_div(before.left_of(ray));
            let opening = self.steps_on_grid(after, before).min(short_of_ray.unwrap_or(i128::MAX));
            after = after.plus(opening, before);
            if closing == 0 && opening == 0 {
                return [before, after];
            }
        }
    }

    /// How often `step` can be added to `start`, in one quadrant, without leaving the grid.
    fn steps_on_grid(&self, start: Direction, step: Direction) -> i128 {
        let room = if start.across + step.across < 0 { self.west } else { self.east };
        let steps = |room: i128, start: i128, step: i128| match room - start.abs() {
            ..0 => 0,
            left => left.checked_div(step.abs()).unwrap_or(i128::MAX),
        };
        steps(room, start.across, step.across).min(steps(self.north, start.up, step.up))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(side: i128, pivot: i128) -> Vec<Direction> {
        let coprime = |a: i128, b: i128| (2..=b).all(|d| a % d != 0 || b % d != 0);
        let mut all: Vec<_> = (-pivot..=side - pivot)
            .flat_map(|across| (1..=side).map(move |up| Direction { across, up }))
            .filter(|it| coprime(it.across, it.up))
            .collect();
        all.sort_by(|a, b| (a.across * b.up).cmp(&(b.across * a.up)));
        all
    }

    fn small_fans() -> impl Iterator<Item = (Grid, Point)> {
        (1..=24).chain([61]).flat_map(|side| {
            (1..=side).step_by(2).map(move |x| (Grid::new(side).unwrap(), Point { x, y: 0 }))
        })
    }

    #[test]
    fn ranks_match_a_sorted_listing() {
        for (grid, pivot) in small_fans() {
            let directions = Directions::new(grid, pivot);
            let listed = listed(grid.side().into(), pivot.x.into());
            assert_eq!(directions.total, listed.len() as u64);
            assert!(fewest_directions(grid) <= directions.total);
            for (rank, direction) in (1..).zip(listed) {
                assert_eq!(directions.ranked(direction).rank, rank);
            }
        }
    }

    #[test]
    fn every_colouring_works_up_to_the_exact_count() {
        fn explore(fan: &Fan, points: u32) {
            assert!(fan.left.direction.left_of(fan.middle.direction) > 0);
            assert!(fan.middle.direction.left_of(fan.right.direction) > 0);
            assert!(i128::from(fan.middle().x.max(fan.middle().y)) <= fan.directions.north);
            for is_left in [false, true].into_iter().filter(|_| points > 0) {
                let mut next = fan.clone();
                next.halve(is_left, points - 1);
                explore(&next, points - 1);
            }
        }
        for (grid, pivot) in small_fans() {
            let points = points_within(Directions::new(grid, pivot).total);
            explore(&Fan::new(grid, pivot, points), points);
        }
    }

    #[test]
    fn the_bound_holds_at_full_size() {
        assert!(fewest_directions(Grid::CONTEST) >= (1 << 59) - 1);
        for x in [1, 333_333_333, (1 << 29) - 1] {
            let total = Directions::new(Grid::CONTEST, Point { x, y: 0 }).total;
            assert!(total >= fewest_directions(Grid::CONTEST));
        }
    }
}
