use fastrand::Rng;
use presolved::dwarves::{self, Referee};
use presolved::internal::dwarves::RefereeRecord;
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
    let [mut live, mut replayed, mut rewritten] = <[Tally; 3]>::default();
    for points in [0, 1, 2, 3, 4, 6].repeat(8) {
        let input = test_of(points, &mut random);
        let test = Test::parse(input.as_bytes());
        let texts =
            [won_game(&input), cramped_game(points, &mut random), hack(points, &mut random)];
        for output in texts.iter().flat_map(|text| variants(&input, text, &mut random)) {
            let (mut replies, mut moves) = (Vec::new(), String::new());
            let played = ruling(&input, &output, |input, output| {
                let mut referee = referee(input)?;
                let verdict = referee.play(output, &mut Writer::new(&mut replies, "replies"))?;
                moves = referee.moves(verdict.is_accepted());
                Ok(verdict)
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

            let checked = ruling(&input, moves.as_bytes(), dwarves::check);
            rewritten.agree(&input, &output, checked, oracle(Test::judge_live));
        }
    }
    [live, replayed, rewritten].iter().for_each(Tally::assert_plenty_of_each);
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

/// `check` under each protocol, on the test `in` and the output `out`, with its codes for a won
/// game and for any other.
const CHECKS: [(&str, i32, &[i32]); 3] = [
    ("dwarves check in out", 0, &[1]),
    ("dwarves check --protocol testlib in out ans", 0, &[1, 2]),
    ("dwarves check --protocol kattis in ans .", 42, &[43]),
];

#[track_caller]
fn assert_checked_as(is_won: bool, folder: &Folder) {
    for (command, accepted, rejected) in CHECKS {
        let ran = folder.run(command, folder.read("out"));
        let is_right = if is_won { ran.code == accepted } else { rejected.contains(&ran.code) };
        assert!(is_right, "{command} on {:?}: {ran:?}", ["in", "out"].map(|it| folder.read(it)));
    }
}

#[test]
fn an_output_that_is_no_game_is_rejected() {
    for test in ["3\n", "3 seed 7\n", "hack\n3\n0 0 0\n"] {
        let claims =
            ["hack\n3\n0 0 0\n", "hack\n3\n0 1 0\n", "ok the line separates 3 of 3 points"];
        // `cat` prints the test.
        for output in claims.into_iter().chain([test, "", "\n"]) {
            assert_checked_as(false, &Folder::new().with("in", test).with("out", output));
        }
        assert_checked_as(true, &Folder::new().with("in", test).with("out", won_game(test)));
    }
}

#[test]
fn a_game_that_won_another_test_is_rejected() {
    for (test, other) in [("3", "2"), ("2", "3"), ("hack 2 0 0", "hack 2 0 1")] {
        assert_checked_as(false, &Folder::new().with("in", test).with("out", won_game(other)));
    }
}

/// A test of one point, with a game in `out` that an earlier solution won.
#[cfg(unix)]
fn folder_after_a_win() -> Folder {
    let folder = Folder::new().with("in", "1").with("out", won_game("1"));
    assert_checked_as(true, &folder);
    folder
}

#[cfg(unix)]
#[test]
fn a_game_that_the_referee_rejects_is_rejected_again() {
    let right = "read n; echo 0 0; read colour; echo 1 0 1 1";
    for (seconds, solution, code, words) in [
        (60, "echo hack 1 0", 2, "the x of point 1"),
        (60, "echo 0 0 0 0 1 1", 1, "runs through"),
        (60, &format!("{right}; exit 3"), 1, "but then the solution crashed"),
        (60, &format!("{right}; echo more"), 2, "after the final line"),
        (60, &format!("{right}; yes ''"), 1, "floods"),
        (1, &format!("{right}; sleep 100"), 1, "the time limit"),
        (1, "cat", 1, "the time limit"),
    ] {
        let folder = folder_after_a_win().with("solution", solution);
        let referee = format!("--time-limit {seconds} --protocol testlib in out -- sh solution");
        folder.run(&format!("dwarves referee {referee}"), "").says(code, words);
        assert_checked_as(false, &folder);
    }
}

#[cfg(unix)]
#[test]
fn a_referee_that_fails_or_is_killed_leaves_no_earlier_game() {
    for arguments in ["absent out", "--seed 5 in out", "in out -- ./absent"] {
        let folder = folder_after_a_win();
        folder.run(&format!("dwarves referee --protocol testlib {arguments}"), "").says(3, "FAIL");
        assert_checked_as(false, &folder);
    }
    let folder = folder_after_a_win().with("solution", "read n; kill -KILL $PPID");
    assert_eq!(
        folder
            .run("dwarves referee --protocol testlib --no-sandbox in out -- sh solution", "")
            .code,
        -1
    );
    assert_checked_as(false, &folder);
}

#[test]
fn the_checker_repeats_the_referees_verdict_from_the_moves_that_it_wrote() {
    let (mut random, mut counts) = (Rng::with_seed(4), [0; 3]);
    for _ in 0..150 {
        let points = random.usize(1..=6);
        let seeded = format!("{points} seed {}", random.u8(..));
        let tests = [points.to_string(), seeded, hack(points, &mut random)];
        let test = random.choice(tests).unwrap();
        let printed = match random.u8(..4) {
            0 => won_game(&test),
            1 => cramped_game(points, &mut random).replacen('3', "-3", 1),
            2 => cramped_game(points, &mut random),
            _ => won_game(&test).replacen("\n", " what\n", 1),
        };
        let folder = Folder::new().with("in", &test);
        let played = folder.run("dwarves referee --protocol testlib in out", &printed);
        let checked = folder.run("dwarves check --protocol testlib in out", "");
        assert_eq!(checked.code, played.code, "{test:?} {printed:?}");
        if played.code == 1 {
            // After the file's name and line.
            let (_, fault) = checked.err.split_once(": ").unwrap();
            assert!(played.err.contains(fault), "{played:?} {checked:?}");
        }
        counts[played.code as usize] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}
