//! Saved Chomp tables.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};

use presolved::chomp::{
    Analyst, Bite, Error, Outcome, Position, SavedTable, Solution, Solver, Source, TableFault,
    TableFile, Values,
};

use super::{Plain, analyst, bite, portable, position};

fn save(solution: &Solution, output: impl io::Write) -> io::Result<()> {
    solution.save(output)
}

fn open(file: impl Read + Seek + Send + 'static) -> Result<TableFile, Error> {
    TableFile::open(file)
}

/// The tables of 4×7, without values and with them.
fn tables() -> [Vec<u8>; 2] {
    let methods: [fn(&mut Solver<'static>, &Position) -> Result<Solution, Error>; 2] =
        [Solver::solve, Solver::solve_with_values];
    methods.map(|solve| {
        let mut bytes = Vec::new();
        save(&solve(&mut Solver::new(1 << 30), &position("4x7")).unwrap(), &mut bytes).unwrap();
        bytes
    })
}

#[test]
fn traits() {
    implements!(SavedTable<'_> => Plain + Copy);
    implements!(TableFile => Debug + Send + Unpin);
    implements!(Values => Plain + Copy + Eq + Hash);
    implements!(TableFault => Plain + Copy + Eq + Display);
}

fn _signatures<'a>(_: &'a ()) {
    let _: fn(&'a [u8]) -> Result<SavedTable<'a>, Error> = SavedTable::new;
    let _: fn(&SavedTable<'a>, &[u64]) -> Result<Outcome, Error> = SavedTable::outcome;
    let _: fn(&SavedTable<'a>, &[u64]) -> Result<Option<Values>, Error> = SavedTable::values;
    let _: fn(&SavedTable<'a>, &[u64]) -> Result<Option<Bite>, Error> = SavedTable::best_bite;
    let _: fn(Analyst<'a>, TableFile) -> Analyst<'a> = Analyst::with_table;
}

#[test]
fn lookups_in_bytes() {
    fn winning_bites(
        table: &SavedTable<'_>,
        lengths: &[u64],
    ) -> Result<impl Iterator<Item = Result<Bite, Error>>, Error> {
        table.winning_bites(lengths).map(portable)
    }
    let bytes = tables();
    let [plain, valued] = bytes.each_ref().map(|bytes| SavedTable::new(bytes).unwrap());
    for table in [plain, valued] {
        assert_eq!(table.outcome(&[4, 1, 1, 1]), Ok(Outcome::Loss));
        assert_eq!(winning_bites(&table, &[7; 4]).unwrap().collect::<Vec<_>>(), [Ok(bite(4, 3))]);
        assert_eq!(winning_bites(&table, &[4; 7]).unwrap().collect::<Vec<_>>(), [Ok(bite(3, 4))]);
        assert_eq!(table.outcome(&[5; 5]), Err(Error::OutsideSavedTable));
        assert_eq!(table.outcome(&[0]), Err(Error::GameOver));
    }
    assert_eq!((plain.values(&[7; 4]), plain.best_bite(&[7; 4])), (Ok(None), Ok(None)));
    let Values { plies, grundy, .. } = valued.values(&[7; 4]).unwrap().unwrap();
    assert_eq!((plies, grundy, valued.best_bite(&[7; 4])), (17_u64, 19_u64, Ok(Some(bite(4, 3)))));
}

#[test]
fn lookups_in_a_file() {
    let answers = tables().map(|bytes| {
        let mut analyst = analyst().with_table(open(Cursor::new(bytes)).unwrap());
        let analysis = analyst.analyse(position("4x7").into()).unwrap();
        assert_eq!((analysis.source, analysis.winning_bites), (Source::File, vec![bite(4, 3)]));
        analysis.plies
    });
    assert_eq!(answers, [None, Some(17)]);
}

#[test]
fn faults() {
    struct Forbidden;
    impl Read for Forbidden {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(ErrorKind::PermissionDenied.into())
        }
    }
    impl Seek for Forbidden {
        fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
            Err(ErrorKind::PermissionDenied.into())
        }
    }
    let unreadable = TableFault::Unreadable(ErrorKind::PermissionDenied);
    assert_eq!(open(Forbidden).unwrap_err(), Error::from(unreadable));
    assert!(TableFault::Version(200_u64).to_string().contains("200"));

    let [bytes, _] = tables();
    let with = |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    for (bytes, fault) in [
        (with(0, b'?'), TableFault::Foreign),
        (bytes[..bytes.len() - 1].to_vec(), TableFault::Truncated),
        (with(100, !bytes[100]), TableFault::Damaged),
    ] {
        assert_eq!(SavedTable::new(&bytes).unwrap_err(), Error::SavedTable(fault));
    }
}
