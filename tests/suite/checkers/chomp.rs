use fastrand::Rng;
use presolved::chomp;

use super::damage::variants;
use super::{Tally, ruling};
use crate::oracle::chomp::facts;
use crate::oracle::judge::Ruling;
use crate::oracle::judge::chomp::Test;

/// Mostly small positions, in which a bite that is one off is often legal, or even right.
fn position(random: &mut Rng) -> [u64; 3] {
    let most = random.choice([1, 4, 9, 100]).unwrap();
    let mut rows = [(); 3].map(|()| random.u64(..=most));
    rows.sort_by(|one, other| other.cmp(one));
    rows
}

/// Any winning bite. Now and then it is a guess, since no damage turns `W 2 2` into `L` or back.
fn answer(rows: [u64; 3], random: &mut Rng) -> String {
    let bite = match rows {
        _ if random.u8(..12) == 0 => random.bool().then(|| (random.u64(..4), random.u64(..5))),
        [0, 0, 0] => None,
        _ => random.choice(&facts(rows).winning_bites).copied(),
    };
    bite.map_or("L".into(), |(column, row)| format!("W {column} {row}"))
}

/// An input and its answers. Some inputs miscount, or end with a bar that the format rules out.
fn case(random: &mut Rng) -> (String, String) {
    let (mut count, mut data_sets, mut answers) = (random.u64(..5), String::new(), String::new());
    for index in 1..=count {
        let label = if random.u8(..4) == 0 { random.u64(..) >> random.u8(..64) } else { index };
        let rows @ [p, q, r] = position(random);
        data_sets += &format!("{label} {p} {q} {r}\n");
        answers += &format!("{label} {}\n", answer(rows, random));
    }
    if let Some(flaw) = ["", "9 1 2 0\n", "9 101 100 0\n", "9 2 1\n"].get(random.usize(..30)) {
        (count, data_sets, answers) = (count + 1, data_sets + flaw, answers + "9 L\n");
    }
    (format!("{count}\n{data_sets}"), answers)
}

#[test]
fn the_checker_agrees_with_the_oracle() {
    let (mut random, mut tally) = (Rng::with_seed(1), Tally::default());
    for _ in 0..600 {
        let (input, answers) = case(&mut random);
        let test = Test::parse(input.as_bytes());
        for output in variants(&input, &answers, &mut random) {
            let expected = test.as_ref().map_or(Ruling::BadTest, |test| test.judge(&output));
            tally.agree(&input, &output, ruling(&input, &output, chomp::check), expected);
        }
    }
    tally.assert_plenty_of_each();
}
