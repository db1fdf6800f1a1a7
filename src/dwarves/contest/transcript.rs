//! Writes what the strategy would print on a test.

use super::judge::answer;
use crate::dwarves::{Game, Grid, Step, Strategy, Test};
use crate::text::{self, Reader, Writer};

impl Test {
    /// Reads a test, and writes all that the strategy prints against its hats.
    ///
    /// ```
    /// use presolved::dwarves::Test;
    /// use presolved::text::{Reader, Writer};
    ///
    /// let (mut input, mut printed) = (Reader::input("hack 2 0 1".as_bytes(), "in"), Vec::new());
    /// Test::answer(&mut input, &mut Writer::new(&mut printed, "out"))?;
    /// assert_eq!(printed, b"0 0\n268435456 0\n1 0 1 1000000000\n");
    /// # Ok::<(), presolved::text::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the input breaks its format or has more points than the strategy guarantees, or a read
    /// or a write fails.
    pub fn answer(input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result<(), text::Error> {
        let test = Self::read(input)?;
        let (hats, mut game) = (test.hats(), Game::new());
        let mut strategy =
            Strategy::new(Grid::CONTEST, test.points() as u32).map_err(|it| input.refuse(it))?;
        let mut replies = test.points().to_string();
        while let Step::Name(point) = strategy.step() {
            let colour = hats.pick(&game, point);
            game.name(point, colour).map_err(|it| input.refuse(it))?;
            strategy.observe(colour);
            replies += &format!(" {colour}");
        }
        answer(&mut Reader::input(replies.as_bytes(), "replies"), output)
    }
}
