use fastrand::Rng;
use presolved::dwarves::{self, Referee};
use presolved::text::{Error, Reader, Writer};

use super::damage::variants;
use super::{Tally, ruling};
use crate::oracle::judge::Ruling;
use crate::oracle::judge::dwarves::Test;
use crate::support::Folder;

fn referee(input: &mut Reader<'_>) -> Result<Referee, Error> {
    dwarves::Test::read(input).map(|test| Referee::new(test.points(), test.hats()))
}

fn hack(points: usize, random: &mut Rng) -> String {
    let hats: Vec<String> = (0..points).map(|_| random.u8(..2).to_string()).collect();
    format!("hack\n{points}\n{}\n", hats.join(" "))
}

/// The strategy's game. A test that has none gets a game of no points.
fn won_game(input: &str) -> String {
    let (mut input, mut printed) = (Reader::input(input.as_bytes(), "in"), Vec::new());
    let played = dwarves::Test::answer(&mut input, &mut Writer::new(&mut printed, "out"));
    played.map_or("0 0 1 1\n".into(), |()| String::from_utf8(printed).unwrap())
}

/// A game in a corner of the grid, where points repeat, lie on the line, or cannot be separated.
fn cramped_game(points: usize, random: &mut Rng) -> String {
    (0..points + 2).map(|_| format!("{} {}\n", random.u8(..4), random.u8(..4))).collect()
}

/// Holds every way to judge a game to the oracle. `test_of` gives a test of so many points.
fn agree_on(test_of: impl Fn(usize, &mut Rng) -> String) {
    let mut random = Rng::with_seed(3);
    let [mut live, mut replayed, mut recorded] = <[Tally; 3]>::default();
    for points in [0, 1, 2, 3, 4, 6].repeat(8) {
        let input = test_of(points, &mut random);
        let test = Test::parse(input.as_bytes());
        let record = hack(points, &mut random) + random.choice(["", "", "rejected\n"]).unwrap();
        let texts = [won_game(&input), cramped_game(points, &mut random), record];
        for output in texts.iter().flat_map(|text| variants(&input, text, &mut random)) {
            let mut replies = Vec::new();
            let played = ruling(&input, &output, |input, output| {
                referee(input)?.play(output, &mut Writer::new(&mut replies, "replies"))
            });
            let oracle = |judge: fn(&Test, &[u8], &[u8]) -> Ruling| {
                test.as_ref().map_or(Ruling::BadTest, |test| judge(test, &output, &replies))
            };
            live.agree(&input, &output, played, oracle(Test::judge_live));

            let by_referee =
                ruling(&input, &output, |input, output| referee(input)?.replay(output));
            for checked in [by_referee, ruling(&input, &output, dwarves::check)] {
                replayed.agree(&input, &output, checked, oracle(Test::judge));
            }

            let trusted = ruling(&input, &output, dwarves::check_record);
            recorded.agree(&input, &output, trusted, oracle(Test::judge_record));
        }
    }
    [live, replayed, recorded].iter().for_each(Tally::assert_plenty_of_each);
}

#[test]
fn the_checkers_agree_with_the_oracle_on_a_count() {
    agree_on(|points, _| format!("{points}\n"));
}

#[test]
fn the_checkers_agree_with_the_oracle_on_a_count_and_a_seed() {
    agree_on(|points, random| format!("{points} seed {}\n", random.u64(..9)));
}

#[test]
fn the_checkers_agree_with_the_oracle_on_a_hack() {
    agree_on(hack);
}

#[cfg(unix)]
#[test]
fn a_solution_that_prints_a_record_is_rejected() {
    let never_plays = "read n; echo hack; echo $n; yes 0 | head -n $n | xargs";
    for test in ["3", "3 seed 7", "hack 3 0 0 0"] {
        let folder = Folder::new().with("in", test).with("feedback/other", "");
        let folder = folder.with("solution.sh", never_plays);
        let judge = |arguments: &str| {
            folder.shell(&format!("echo 3 | sh solution.sh | presolved dwarves {arguments}"))
        };
        judge("check in -").says(1, "check it with `presolved dwarves check --protocol testlib`");
        judge("check --protocol kattis in ans feedback").says(43, "");
        judge("referee --protocol testlib in record").says(2, "the x of point 1");
        folder.run("dwarves check --protocol testlib in record", "").says(1, "referee rejected");
    }
}

#[test]
fn under_testlib_a_game_is_still_replayed() {
    let folder = Folder::new().with("in", "hack 2 0 1");
    let judge = |printed| folder.run("dwarves check --protocol testlib in -", printed);
    judge("0 0 4 0 2 0 2 1").says(0, "the line separates");
    judge("0 0 4 0 5 0 5 1").says(1, "on the same side");
}
