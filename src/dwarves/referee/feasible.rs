//! The set of lines that still separate the black points from the white, and an exact measure of
//! the size of that set.
//!
//! After one of the grid's eight symmetries, any separating line has the form `x + t·y = c`, with t
//! from 0 to 1, and with the black points where `x + t·y > c`. A coloured point allows only a
//! half-plane of the pairs (t, c), so for each symmetry the separating lines form a convex polygon.
//! The measure is the total area of the eight polygons. The two possible colours of a new point
//! divide that area between them, so one of the colours leaves at most half.

use std::cmp::Ordering;

use num_bigint::BigInt;

use crate::dwarves::{Colour, Grid, Point};

/// Homogeneous coordinates of a vertex or a half-plane. The vertex (t, c) is (t·w, c·w, w) with w >
/// 0. A half-plane holds the vertices whose dot product with it is positive. The coordinates of
/// half-planes stay under 2^31, and those of vertices under 2^63.
type Triple = [i128; 3];

#[derive(Clone, Debug)]
pub struct FeasibleLines {
    side: u32,
    /// For each symmetry, the polygon's edges as half-planes, in anticlockwise order. The list is
    /// empty if the polygon has no area.
    polygons: [Vec<Triple>; 8],
}

impl FeasibleLines {
    /// Every line that meets the grid.
    pub fn new(grid: Grid) -> Self {
        let side = i128::from(grid.side());
        let edges = vec![[0, 1, 0], [-1, 0, 1], [side, -1, side], [1, 0, 0]];
        Self { side: grid.side(), polygons: std::array::from_fn(|_| edges.clone()) }
    }

    /// The lines of this set that also have this point on its colour's side.
    pub fn with(&self, point: Point, colour: Colour) -> Self {
        let sign = if colour == Colour::Black { 1 } else { -1 };
        let polygons = std::array::from_fn(|symmetry| {
            let mirror = |value: u32, bit: usize| {
                i128::from(if symmetry & bit == 0 { value } else { self.side.abs_diff(value) })
            };
            let (x, y) = (mirror(point.x, 1), mirror(point.y, 2));
            let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
            clip(&self.polygons[symmetry], [sign * y, -sign, sign * x])
        });
        Self { polygons, ..*self }
    }

    pub fn is_empty(&self) -> bool {
        self.polygons.iter().all(Vec::is_empty)
    }

    pub fn compare_area(&self, other: &Self) -> Ordering {
        let (own, own_divisor) = self.double_area();
        let (others, others_divisor) = other.double_area();
        (own * others_divisor).cmp(&(others * own_divisor))
    }

    /// Twice the total area, by the shoelace formula, as a numerator and a positive denominator.
    fn double_area(&self) -> (BigInt, BigInt) {
        let (mut sum, mut divisor) = (BigInt::ZERO, BigInt::from(1));
        for polygon in &self.polygons {
            let vertices = vertices(polygon);
            for (from, to) in with_next(&vertices) {
                let weight = from[2] * to[2];
                sum = sum * weight + &divisor * (from[0] * to[1] - to[0] * from[1]);
                divisor *= weight;
            }
        }
        (sum, divisor)
    }
}

fn with_next(ring: &[Triple]) -> impl Iterator<Item = (&Triple, &Triple)> {
    ring.iter().zip(ring.iter().cycle().skip(1))
}

/// The vertex at the end of each edge.
fn vertices(edges: &[Triple]) -> Vec<Triple> {
    let meet = |(a, b): (&Triple, &Triple)| {
        [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
    };
    with_next(edges).map(meet).collect()
}

/// The part of a polygon that is inside the half-plane `cut`. An edge stays if one of its ends is
/// strictly inside. The cut becomes a new edge, after the edge on which the outline leaves the
/// half-plane.
fn clip(edges: &[Triple], cut: Triple) -> Vec<Triple> {
    let depth = |vertex: &Triple| vertex[0] * cut[0] + vertex[1] * cut[1] + vertex[2] * cut[2];
    let depths: Vec<i128> = vertices(edges).iter().map(depth).collect();
    if depths.iter().all(|&depth| depth >= 0) {
        return edges.to_vec();
    }
    let mut clipped = Vec::new();
    for (index, &edge) in edges.iter().enumerate() {
        let start_inside = depths[(index + edges.len() - 1) % edges.len()] > 0;
        let end_inside = depths[index] > 0;
        if start_inside || end_inside {
            clipped.push(edge);
        }
        if start_inside && !end_inside {
            clipped.push(cut);
        }
    }
    clipped
}
