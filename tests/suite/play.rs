//! The game: `chomp play` over live pipes, and its levels and review through the library.

use std::io::Write;

use presolved::chomp::{Analyst, Bite, Solver};
use presolved::internal::chomp::{Game, Level, Player, Review};

use crate::oracle::chomp::{Losing, Square, after, bites, facts, facts_within, trimmed};
use crate::support::{numbers, run, start};
use crate::table::square;

/// Plays a game in which the computer starts. Gives the number of bites and the last line.
fn play(rows: &[u64], mut choose: impl FnMut(&[u64]) -> Square) -> (u32, String) {
    let position: String = rows.iter().map(|length| format!(" {length}")).collect();
    let (mut child, lines) = start(&format!("chomp play --first computer{position}"));
    let (mut plies, mut last) = (0, String::new());
    for line in lines {
        plies += u32::from(line.starts_with("You bite") || line.starts_with("The computer bites"));
        if let Some((bar, _)) = line.strip_prefix("The bar is ").and_then(|it| it.split_once('.')) {
            let (column, row) = choose(&numbers(bar));
            writeln!(child.stdin.as_ref().unwrap(), "{column} {row}").unwrap();
        }
        last = line;
    }
    assert!(child.wait().unwrap().success());
    (plies, last)
}

fn padded(rows: &[u64]) -> [u64; 3] {
    [0, 1, 2].map(|row| rows.get(row).copied().unwrap_or(0))
}

fn left(rows: &[u64], bite: Square) -> &'static crate::oracle::chomp::Facts {
    facts(after(padded(rows), bite))
}

#[test]
fn the_computer_wins_within_the_promised_plies() {
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..40 {
        let mut rows = [0; 3].map(|_| random.u64(1..=100));
        rows.sort_by(|a, b| b.cmp(a));
        if facts(rows).loses {
            continue;
        }
        let (plies, last) =
            play(&rows, |bar| random.choice(bites(bar).collect::<Vec<_>>()).unwrap());
        assert!(plies <= facts(rows).plies && last.ends_with("The computer wins."));
        let (plies, last) =
            play(&rows, |bar| bites(bar).max_by_key(|&bite| left(bar, bite).plies).unwrap());
        assert!(plies == facts(rows).plies && last.ends_with("The computer wins."));
    }
}

#[test]
fn the_computer_defends_as_long_as_it_can() {
    for rows in [[1, 0, 0], [5, 5, 3], [50, 50, 35]] {
        let quickest = |bar: &[u64]| {
            facts(padded(bar)).winning_bites.iter().copied().min_by_key(|&it| left(bar, it).plies)
        };
        let (plies, last) = play(&rows, |bar| quickest(bar).unwrap());
        assert!(plies == facts(rows).plies && last.ends_with("You win!"));
    }
}

#[test]
fn the_computer_plays_perfectly_past_the_table() {
    let mut random = fastrand::Rng::with_seed(12);
    for board in [&[7; 6][..], &[5; 9], &[120; 3], &[2; 130]] {
        let nibble =
            |bar: &[u64]| bites(bar).max_by_key(|it| it.0 + it.1 + random.u64(..3)).unwrap();
        assert!(play(board, nibble).1.ends_with("The computer wins."));
    }
    let (losing, oracle) = ([5, 1, 1, 1, 1], Losing::within(&[5, 1, 1, 1, 1]));
    let perfect = |bar: &[u64]| oracle.winning_bites(&[bar, &vec![0; 5 - bar.len()]].concat())[0];
    assert!(play(&losing, perfect).1.ends_with("You win!"));
}

#[test]
fn an_illegal_bite_is_explained_and_asked_for_again() {
    let ran = run("chomp play 2x2", "1 1\n3 1\n2\nbig bite\n2 2 2\nUNDO\nhint\n2 1\nundo\n");
    let prompt = "The bar is 2 2. Your bite, as `column row`?\n";
    assert_eq!(
        ran.err,
        "stdin:1: column 1, row 1 is the poisoned square\n\
         stdin:2: the bar has no square at column 3, row 1\n\
         stdin:3: expected the bite's row, found the end of the line\n\
         stdin:4: expected a column, or hint, undo or quit, found \"big\"\n\
         stdin:5: expected the end of the line after one move, found \"2\"\n"
    );
    let expected = format!(
        "{}There is no bite of yours to take back.\n{prompt}\
         Hint: column 2, row 2 wins; bites to the end: 3.\n{prompt}\
         You bite column 2, row 1.\nThe computer bites column 1, row 2.\n\
         Your bite 1, column 2, row 1, threw it away: column 2, row 2 would have won.\n\
         You are left with the poisoned square. The computer wins.\n",
        prompt.repeat(6)
    );
    assert_eq!((ran.code, ran.out), (0, expected));
}

#[test]
fn undo_takes_back_both_bites() {
    let played = run("chomp play 3x5", "5 3\nundo\n").ok();
    let ending = "You take back column 5, row 3.\nThe bar is 5 5 5. Your bite, as `column row`?\nThe game is left unfinished.\n";
    assert!(played.ends_with(ending), "{played}");
    run("chomp play", vec![0; 1 << 20]).says(2, "in at most 1024 bytes");
}

#[test]
fn past_the_table_the_computer_hurries_and_stalls_too() {
    let all = facts_within(&[6; 5]);
    for rows in [vec![6; 5], vec![6, 4, 3, 3, 2], vec![5, 1, 1, 1, 1], vec![4, 4, 2, 2, 1]] {
        let best = |bar: &[u64]| {
            let left = |bite| &all[&trimmed(&after(bar.to_vec(), bite))];
            let merit =
                |it: &crate::oracle::chomp::Facts| if it.loses { 100 - it.plies } else { it.plies };
            bites(bar).max_by_key(|&bite| merit(left(bite))).unwrap()
        };
        assert_eq!(play(&rows, best).0, all[&rows].plies);
    }
}

#[test]
fn boards_that_a_theorem_covers_need_no_memory() {
    run("chomp play 2x1000000000000 --first computer --memory-limit 0", "5 2\n")
        .says(0, "You bite column 5, row 2.\nThe computer bites column 6, row 1.\n");
}

fn game(level: Level, seed: u64) -> Game<'static> {
    let mut game = Game::new("4x7".parse().unwrap(), Analyst::new(Solver::new(1 << 30))).unwrap();
    game.set_level(level, seed);
    game.start(Player::Computer).unwrap();
    game
}

#[test]
fn the_easier_the_level_the_more_games_a_good_player_wins() {
    let wins = [Level::Easy, Level::Medium, Level::Perfect].map(|level| {
        let is_won = |&seed: &u64| {
            let mut game = game(level, seed);
            while let Some(hint) = game.hint().unwrap() {
                game.bite(hint.bite).unwrap();
            }
            game.ending().unwrap().winner == Player::You
        };
        (0..100).filter(is_won).count()
    });
    assert!(wins[0] > 90 && (50..wins[0]).contains(&wins[1]) && wins[2] == 0, "{wins:?}");
}

#[test]
fn a_seeded_game_is_the_same_everywhere_and_after_an_undo() {
    let replies = |seed: u64, moves: &str| {
        let played = run(&format!("chomp play 6x9 --level easy --seed {seed}"), moves).out;
        let replies = played.lines().filter_map(|line| line.strip_prefix("The computer bites "));
        replies.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(replies(2, "9 6\n8 1\n"), "column 3, row 6. column 5, row 4.");
    assert_eq!(replies(3, "9 6\nundo\n9 6\n"), "column 8, row 3. column 8, row 3.");
}

/// The page's links hold a level and a seed, so these replies must never change.
#[test]
fn each_level_replies_to_a_seed_as_in_every_release() {
    for (level, expected) in [
        (Level::Easy, &[(17, 3), (2, 2), (1, 3), (1, 2)][..]),
        (Level::Medium, &[(12, 2), (2, 2), (1, 3), (1, 2)]),
        (Level::Perfect, &[(12, 2), (20, 1), (19, 1), (18, 1), (17, 1), (16, 1)]),
    ] {
        let mut game = Game::new("3x20".parse().unwrap(), Analyst::new(Solver::new(0))).unwrap();
        game.set_level(level, 7);
        game.start(Player::Computer).unwrap();
        while let Some(hint) = game.hint().unwrap() {
            game.bite(hint.bite).unwrap();
        }
        let replies = game.turns().iter().step_by(2).take(6).map(|turn| square(turn.bite));
        assert_eq!(replies.collect::<Vec<_>>(), expected, "{level:?}");
    }
    // Through a pipe, the seed is 0.
    run("chomp play 3x30 --level easy", "30 1\n").says(0, "The computer bites column 8, row 2.");
}

#[test]
fn a_game_that_could_not_be_won_says_so() {
    run("chomp play 2x2 --first computer", "hint\n1 2\n")
        .says(0, "Hint: no bite wins. The longest defence is column 1, row 2.\n")
        .says(0, "No bite of yours could have won this game.\n");
}

#[test]
fn a_game_is_resumed_from_its_bites_or_left_as_it_was() {
    let mut played = game(Level::Medium, 4);
    let hint = played.hint().unwrap().unwrap();
    played.bite(hint.bite).unwrap();
    let bites: Vec<Bite> = played.turns().iter().map(|turn| turn.bite).collect();
    for given in [2, 3] {
        let mut resumed = game(Level::Medium, 4);
        resumed.resume(Player::Computer, &bites[..given]).unwrap();
        assert!(resumed.resume(Player::You, &[bites[0]; 2]).is_err());
        assert_eq!((resumed.turns(), resumed.position()), (played.turns(), played.position()));
    }
}

#[test]
fn the_review_names_the_last_bite_that_could_have_won() {
    let (all, mut random) = (facts_within(&[7; 4]), fastrand::Rng::with_seed(13));
    let (mut mistakes, mut hopeless) = (0, 0);
    for seed in 0..100 {
        let mut game = game(Level::Medium, seed);
        while let Some(bite) = random.choice(game.position().bites().collect::<Vec<Bite>>()) {
            assert_eq!(game.review(), Ok(None));
            game.bite(bite).unwrap();
        }
        let review = game.review().unwrap();
        let chances = |turn: usize| &all[game.turns()[turn].before.lengths()].winning_bites;
        let last_chance = (1..game.turns().len()).step_by(2).rfind(|&it| !chances(it).is_empty());
        match review {
            None => assert_eq!(game.ending().unwrap().winner, Player::You),
            Some(Review::NoChance) => {
                assert_eq!(last_chance, None);
                hopeless += 1;
            }
            Some(Review::Mistake { turn, bite, winning_bite, .. }) => {
                assert_eq!((Some(turn), bite), (last_chance, game.turns()[turn].bite));
                let wins = |bite: Bite| chances(turn).contains(&(bite.column(), bite.row()));
                assert!(wins(winning_bite) && !wins(bite));
                mistakes += 1;
            }
        }
    }
    assert!(mistakes > 10 && hopeless > 10);
}
