//! Chomp against the computer.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use presolved::chomp::{
    Analyst, Bite, Ending, Error, Game, Hint, Level, Outcome, Player, Position, Review, Turn,
    Undone,
};
use presolved::text::{self, Reader, Writer};

use super::{Plain, analyst, bite, input, position, written};

fn game(board: &str) -> Game<'static> {
    Game::new(position(board), analyst()).unwrap()
}

#[test]
fn traits() {
    implements!(Game<'_> => Debug + Unpin);
    implements!(Player => Plain + Copy + Eq + Hash);
    implements!(Level => Plain + Copy + Eq + Hash + Default);
    implements!(Turn => Plain + Clone + Eq + Display);
    implements!(Hint, Undone, Ending, Review => Plain + Copy + Eq + Display);
    assert_eq!([Player::You, Player::Computer].map(|it| it as u8), [0, 1]);
    assert_eq!([Level::Easy, Level::Medium, Level::Perfect].map(|it| it as u8), [0, 1, 2]);
    assert_eq!(Level::default(), Level::Perfect);
}

fn _signatures<'a>(_: &'a ()) {
    let _: fn(Position, Analyst<'a>) -> Result<Game<'a>, Error> = Game::new;
    let _: fn(&mut Game<'a>, Level, u64) = Game::set_level;
    let _: for<'b> fn(&'b mut Game<'a>) -> &'b mut Analyst<'a> = Game::analyst;
    let _: fn(&mut Game<'a>, Player) -> Result<(), Error> = Game::start;
    let _: fn(&mut Game<'a>, Player, &[Bite]) -> Result<(), Error> = Game::resume;
    let _: for<'b> fn(&'b Game<'a>) -> &'b Position = Game::board;
    let _: for<'b> fn(&'b Game<'a>) -> &'b Position = Game::position;
    let _: for<'b> fn(&'b Game<'a>) -> &'b [Turn] = Game::turns;
    let _: fn(&mut Game<'a>, Bite) -> Result<(), Error> = Game::bite;
    let _: fn(&mut Game<'a>) -> Undone = Game::undo;
    let _: fn(&mut Game<'a>) -> Result<Option<Hint>, Error> = Game::hint;
    let _: fn(&Game<'a>) -> Option<Ending> = Game::ending;
    let _: for<'b> fn(&'b Game<'a>) -> Option<&'b Turn> = Game::last_reply;
    let _: fn(&mut Game<'a>) -> Result<Option<Review>, Error> = Game::review;
    let _: fn(&mut Game<'a>, &mut Reader<'_>, &mut Writer<'_>) -> Result<(), text::Error> =
        Game::converse;
}

#[test]
fn a_won_game() {
    let mut game = game("2x2");
    assert_eq!((game.undo(), game.ending(), game.last_reply()), (Undone(None), None, None));
    let hint = game.hint().unwrap().unwrap();
    assert_eq!((hint.bite, hint.outcome, hint.plies), (bite(2, 2), Outcome::Win, Some(3_u64)));
    assert_eq!(hint.to_string(), "Hint: column 2, row 2 wins; bites to the end: 3.");
    assert_eq!(game.bite(bite(3, 1)), Err(Error::NoSuchSquare { column: 3, row: 1 }));

    game.bite(hint.bite).unwrap();
    assert_eq!((game.board(), game.position()), (&position("2x2"), &position("2")));
    let reply = game.last_reply().unwrap().clone();
    assert_eq!((game.turns().len(), &game.turns()[1]), (2, &reply));
    assert_eq!(reply.to_string(), "The computer bites column 1, row 2.");
    let Turn { player, bite: bitten, before, .. } = reply;
    assert_eq!((player, bitten, before), (Player::Computer, bite(1, 2), position("2 1")));

    let undone = game.undo();
    assert_eq!(undone, Undone(Some(bite(2, 2))));
    assert_eq!(undone.to_string(), "You take back column 2, row 2.");
    game.resume(Player::You, &[bite(2, 2), bite(2, 1), bite(1, 2)]).unwrap();
    let ending = game.ending().unwrap();
    let winner = match ending.winner {
        Player::You => "you",
        Player::Computer => "computer",
    };
    assert_eq!((winner, game.hint(), game.review()), ("you", Ok(None), Ok(None)));
    assert_eq!(ending.to_string(), "The computer is left with the poisoned square. You win!");
    assert_eq!(game.analyst().analyse(position("2 1").into()).unwrap().grundy, Some(0));
}

#[test]
fn lost_games() {
    let mut game = game("2x2");
    let reviews = [Player::You, Player::Computer].map(|first| {
        game.start(first).unwrap();
        game.bite(bite(1, 2)).unwrap();
        match game.review().unwrap().unwrap() {
            Review::Mistake { turn, bite, winning_bite, .. } => Some((turn, bite, winning_bite)),
            Review::NoChance => None,
        }
    });
    assert_eq!(reviews, [Some((0_usize, bite(1, 2), bite(2, 2))), None]);
}

#[test]
fn a_seed_gives_the_same_game() {
    let mut game = game("3x20");
    let games = [Level::Easy, Level::Medium, Level::Perfect].map(|level| {
        game.set_level(level, 7);
        game.start(Player::Computer).unwrap();
        while let Some(hint) = game.hint().unwrap() {
            game.bite(hint.bite).unwrap();
        }
        let replies = game.turns().iter().step_by(2).take(6);
        replies
            .map(|turn| format!("{},{} ", turn.bite.column(), turn.bite.row()))
            .collect::<String>()
    });
    assert_eq!(games, ["17,3 2,2 1,3 1,2 ", "12,2 2,2 1,3 1,2 ", "12,2 20,1 19,1 18,1 17,1 16,1 "]);
}

#[test]
fn a_dialogue() {
    let printed = written(|out| game("1x2").converse(&mut input("2 1\n"), out));
    assert_eq!(
        printed,
        "The bar is 2. Your bite, as `column row`?\n\
         You bite column 2, row 1.\n\
         The computer is left with the poisoned square. You win!\n"
    );
}
