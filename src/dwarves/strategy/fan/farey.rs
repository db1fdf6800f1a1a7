//! Counts the reduced fractions up to a bound whose denominator is at most some order n, in about
//! √n steps.
//!
//! Every fraction a/b with b ≤ n is a reduced fraction with b ≤ n/d whose two terms are multiplied
//! by d, for exactly one d. By Möbius inversion, the number of reduced fractions is Σ μ(d) ·
//! all(n/d). Here all(m) counts every fraction with b ≤ m, reduced or not, and so counts the
//! lattice points under a line. n/d takes only about 2√n different values. The sum of μ over a run
//! of d with the same n/d is the difference of two values of the Mertens function.

use std::iter;

/// The positive reduced fractions whose denominator is at most some order.
#[derive(Clone, Debug)]
pub struct Farey {
    /// Each value of order/d, with the sum of μ(d) over the d that give it, if that is not 0.
    terms: Vec<(u64, i64)>,
}

impl Farey {
    pub fn new(order: u32) -> Self {
        let mertens = Mertens::new(order);
        let terms = quotients(order, 1)
            .map(|(first, last)| {
                (u64::from(order / first), mertens.at(last) - mertens.at(first - 1))
            })
            .filter(|&(_, weight)| weight != 0);
        Self { terms: terms.collect() }
    }

    /// How many of the fractions are at most `numerator / denominator`. That bound times the order
    /// must stay under 2^32, so that the counts do not overflow.
    pub fn count_up_to(&self, numerator: u64, denominator: u64) -> u64 {
        let terms = self.terms.iter().map(|&(order, weight)| {
            i128::from(weight) * i128::from(floor_sum(order + 1, numerator, 0, denominator))
        });
        terms.sum::<i128>() as u64
    }
}

/// The runs of d from `start` to `n` on which n/d is constant, each as its first and last d.
fn quotients(n: u32, start: u32) -> impl Iterator<Item = (u32, u32)> {
    let run = move |first: u32| (first <= n).then(|| (first, n / (n / first)));
    iter::successors(run(start), move |&(_, last)| run(last + 1))
}

/// The sum of ⌊(slope·i + offset) / divisor⌋ over i below `count`. Like Euclid's algorithm, it
/// takes out the whole parts, then swaps the axes and counts the same points again.
fn floor_sum(mut count: u64, mut slope: u64, mut offset: u64, mut divisor: u64) -> u64 {
    let mut sum = 0;
    while count > 0 {
        sum += count * (count - 1) / 2 * (slope / divisor) + count * (offset / divisor);
        let height = slope % divisor * count + offset % divisor;
        (count, slope, offset, divisor) =
            (height / divisor, divisor, height % divisor, slope % divisor);
    }
    sum
}

/// The Mertens function M(m), which is the sum of μ up to m, for every m of the form ⌊n/d⌋.
struct Mertens {
    n: u32,
    /// M(m) at index m, for m up to about n^(2/3).
    small: Vec<i32>,
    /// M(m) at index n/m, for the larger m.
    large: Vec<i64>,
}

impl Mertens {
    fn new(n: u32) -> Self {
        let sieved = 1 << (2 * n.max(1).ilog2() / 3 + 1);
        let large = vec![0; n as usize / sieved + 1];
        let mut mertens = Self { n, small: small_sums(sieved), large };
        for divisor in (1..mertens.large.len()).rev() {
            // The sum of M(m/d) over every d from 1 to m is 1.
            let m = n / divisor as u32;
            let rest = quotients(m, 2)
                .map(|(first, last)| i64::from(last - first + 1) * mertens.at(m / first));
            mertens.large[divisor] = 1 - rest.sum::<i64>();
        }
        mertens
    }

    fn at(&self, m: u32) -> i64 {
        match self.small.get(m as usize) {
            Some(&sum) => sum.into(),
            None => self.large[(self.n / m) as usize],
        }
    }
}

/// M(m) for each m below `limit`. The sieve uses the fact that μ sums to 0 over the divisors of any
/// number but 1.
fn small_sums(limit: usize) -> Vec<i32> {
    let mut values = vec![0; limit];
    values[1] = 1;
    for m in 1..limit {
        let moebius = values[m];
        if moebius != 0 {
            values.iter_mut().step_by(m).skip(2).for_each(|multiple| *multiple -= moebius);
        }
        values[m] += values[m - 1];
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_match_a_listing() {
        let coprime =
            |a: u64, b: u64| (2..=a.min(b)).all(|d| !a.is_multiple_of(d) || !b.is_multiple_of(d));
        for order in (0..40).chain([97, 128, 300]) {
            let farey = Farey::new(order);
            for (top, bottom) in [(0, 1), (1, 1), (1, 2), (3, 7), (13, 8), (1, 50)] {
                let listed = (1..=u64::from(order))
                    .flat_map(|b| (1..=b * top / bottom).filter(move |&a| coprime(a, b)));
                assert_eq!(farey.count_up_to(top, bottom), listed.count() as u64);
            }
        }
    }

    #[test]
    fn full_size_sums_match_their_published_values() {
        // OEIS A084237 and A064018.
        assert_eq!(Mertens::new(1_000_000_000).at(1_000_000_000), -222);
        assert_eq!(Farey::new(1_000_000_000).count_up_to(1, 1), 303_963_551_173_008_414);
    }
}
