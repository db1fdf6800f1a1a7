//! Chomp's judge format, its checker and `chomp::export`.

use std::fmt::Display;

use presolved::Verdict;
use presolved::chomp::{self, Analysis, Error, Fault, RightAnswers, Source, export};
use presolved::tables::Entry;
use presolved::text::{self, Kind, Reader, Writer};

use super::{Plain, bite, fault, input, output, portable, written};

#[test]
fn answers() {
    let answer: fn(&mut Reader<'_>, &mut Writer<'_>) -> Result<(), text::Error> = chomp::answer;
    let printed = written(|out| answer(&mut input("3\n1 3 3 3\n2 3 2 0\n3 97 64 35\n"), out));
    assert_eq!(printed, "1 W 2 2\n2 L\n3 W 51 1\n");
}

#[test]
fn checks() {
    implements!(RightAnswers, Fault => Plain + Copy + Eq + Display);
    let check: fn(
        &mut Reader<'_>,
        &mut Reader<'_>,
    ) -> Result<Verdict<RightAnswers, Fault>, text::Error> = chomp::check;
    let judge = |test, answers| check(&mut input(test), &mut output(answers));
    assert_eq!(
        judge("2\n1 3 2 1\n2 3 2 0\n", "1 W 1 3\n2 L\n"),
        Ok(Verdict::Accepted(RightAnswers(2_u64)))
    );
    assert_eq!(RightAnswers(2).to_string(), "2 of 2 answers are right");
    assert_eq!(judge("1\n1 3 5 0\n", "1 L\n").unwrap_err().kind(), Kind::Malformed);

    let [position, left] = [[3, 3, 3], [3, 3, 2]].map(|lengths| Entry::new(&lengths).unwrap());
    for (answer, expected) in [
        ("2 W 2 2\n", Fault::Label { expected: 1_u64, found: 2_u64 }),
        ("1 L\n", Fault::MissedWin { position, bite: bite(2, 2) }),
        ("1 W 1 1\n", Fault::Illegal { position, cause: Error::Poisoned }),
        ("1 W 3 3\n", Fault::Refuted { position, bite: bite(3, 3), left, reply: bite(2, 2) }),
    ] {
        assert_eq!(fault(judge("1\n1 3 3 3\n", answer).unwrap()), (1, expected));
    }
    assert_eq!(fault(judge("1\n1 0 0 0\n", "1 W 2 1\n").unwrap()), (1, Fault::EmptyBar));
}

#[test]
fn exported_analyses() {
    fn analyses() -> impl Iterator<Item = Analysis> + 'static {
        portable(export::analyses())
    }
    let first = analyses().take(3).map(|it| (it.rows.lengths().collect(), it.plies, it.source));
    assert_eq!(
        first.collect::<Vec<(Vec<u64>, _, _)>>(),
        [
            (vec![1, 0, 0], Some(0), Source::Table),
            (vec![1, 1, 0], Some(1), Source::Table),
            (vec![1, 1, 1], Some(1), Source::Table),
        ]
    );
}

#[test]
fn exports() {
    let writers: [fn(&mut Writer<'_>) -> Result<(), text::Error>; 4] =
        [export::write_csv, export::write_c, export::write_python, export::write_javascript];
    let [csv, c, python, javascript] = writers.map(written);
    let hash =
        csv.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!((csv.len(), hash), (5_243_207, 901_131_730));
    for (code, names) in [
        (&c, "#define PRESOLVED_CHOMP_COLUMNS 100"),
        (&c, "int presolved_chomp_lookup(int bottom, int middle, int top, int columns[3])"),
        (&python, "\nCOLUMNS = 100\n"),
        (&python, "\ndef lookup(bottom: int, middle: int, top: int) -> tuple[int, int, int]:"),
        (&javascript, "\nexport const COLUMNS = 100;"),
        (&javascript, "\nexport function lookup(bottom, middle, top)"),
    ] {
        assert!(code.contains(names), "{names}");
    }
}
