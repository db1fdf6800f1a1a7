//! Saved tables: what they answer, and what becomes of damaged ones.

use std::fs;
use std::io::{self, Cursor, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use presolved::chomp::{
    Analyst, Error, Outcome, SavedTable, Solver, Source, TableFault, TableFile,
};

use super::{analyst, position, random_rows, solver, square};
use crate::oracle::chomp::{after, facts_within, transposed, trimmed};
use crate::support::Folder;

/// Tables in version 1 of the format. They are never made again.
const LOSING_V1: &[u8] = include_bytes!("../../saved/v1-7x9.chomp");
const VALUES_V1: &[u8] = include_bytes!("../../saved/v1-values.chomp");
const VALUES_V1_BOARD: [u64; 5] = [9, 7, 7, 4, 2];

fn save(board: &[u64], with_values: bool) -> Vec<u8> {
    let solve = if with_values { Solver::solve_with_values } else { Solver::solve };
    let mut bytes = Vec::new();
    solve(&mut solver(), &position(board)).unwrap().save(&mut bytes).unwrap();
    bytes
}

/// With no memory, it cannot solve.
fn reader(file: impl Read + Seek + Send + 'static) -> Result<Analyst<'static>, Error> {
    Ok(Analyst::new(Solver::new(0)).with_table(TableFile::open(file)?))
}

fn assert_answers(bytes: &[u8], board: &[u64], with_values: bool) {
    let (table, mut file) =
        (SavedTable::new(bytes).unwrap(), reader(Cursor::new(bytes.to_vec())).unwrap());
    for all in [facts_within(board), facts_within(&transposed(board))] {
        for (rows, facts) in &all {
            assert_eq!(table.outcome(rows) == Ok(Outcome::Loss), facts.loses, "{rows:?}");
            let bites: Vec<_> = table.winning_bites(rows).unwrap().map(Result::unwrap).collect();
            assert!(bites.iter().copied().map(square).eq(facts.winning_bites.clone()), "{rows:?}");
            assert_eq!(file.analyse(position(rows).into()).unwrap().winning_bites, bites);

            let values = table.values(rows).unwrap().map(|it| (it.plies, it.grundy));
            assert_eq!(values, with_values.then_some((facts.plies.into(), facts.grundy.into())));
            let left = table.best_bite(rows).unwrap().map(|bite| after(rows.clone(), square(bite)));
            let plies = left.map(|left| all[&trimmed(&left)].plies + 1);
            assert_eq!(plies, (with_values && facts.plies > 0).then_some(facts.plies));
        }
    }
}

#[test]
fn a_table_answers_every_position_in_either_orientation() {
    let mut random = fastrand::Rng::with_seed(22);
    let mut boards =
        vec![vec![1], vec![9], vec![20; 2], vec![25; 3], vec![90, 3, 2, 2], vec![4; 9]];
    boards.extend((3..9).map(|rows| random_rows(&mut random, rows, 11)));
    for board in boards {
        for with_values in [false, true] {
            assert_answers(&save(&board, with_values), &board, with_values);
        }
    }
}

#[test]
fn tables_of_version_1_still_open() {
    assert_answers(LOSING_V1, &[9; 7], false);
    assert_answers(VALUES_V1, &VALUES_V1_BOARD, true);
}

#[test]
fn a_board_gives_the_same_bytes_on_every_machine_and_thread_count() {
    assert!(save(&[9; 7], false) == LOSING_V1 && save(&VALUES_V1_BOARD, true) == VALUES_V1);
    let folder = Folder::new();
    for board in ["13x13", "3x1500"] {
        let saved = [1, 2, 5].map(|threads| {
            folder.run(&format!("chomp solve {board} --save t --threads {threads}"), "").ok();
            fs::read(folder.path("t")).unwrap()
        });
        assert!(saved[0] == saved[1] && saved[0] == saved[2]);
    }
}

/// The checksums are those of the files that 0.3.0 saved, for each method and width of values.
#[test]
fn a_board_gives_the_same_bytes_in_every_release() {
    for (board, with_values, checksum) in [
        (&[300; 3][..], false, 0xe134_2891),
        (&[80; 4], false, 0x4389_de63),
        (&[11; 10], false, 0x8ee8_0160),
        (&[30, 20, 9, 4, 4, 1], false, 0x70bb_2f21),
        (&[140; 2], true, 0x6e44_e06d),
        (&[6; 5], true, 0x77f0_0bf5),
        (&[9, 7, 4, 4, 1], true, 0x1379_01de),
    ] {
        for board in [board.to_vec(), transposed(board)] {
            assert_eq!(crc32fast::hash(&save(&board, with_values)), checksum, "{board:?}");
        }
    }
}

#[test]
fn a_large_table_is_compact_and_is_read_only_in_part() {
    struct Counted(Cursor<Vec<u8>>, Arc<AtomicUsize>);
    impl Read for Counted {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.1.fetch_add(buffer.len(), Relaxed);
            self.0.read(buffer)
        }
    }
    impl Seek for Counted {
        fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }

    let (bytes, read) = (save(&[16; 16], false), Arc::default());
    assert!(bytes.len() * 8 < 3_317_972 * 10, "{}", bytes.len());
    let mut file = reader(Counted(Cursor::new(bytes), Arc::clone(&read))).unwrap();
    let analysis = file.analyse("16x14".parse().unwrap()).unwrap();
    assert_eq!((analysis.winning_bites.len(), analysis.source), (2, Source::File));
    assert!(read.load(Relaxed) < 200_000);

    let mut random = fastrand::Rng::with_seed(23);
    for rows in 4..=16 {
        let bar = position(&random_rows(&mut random, rows, 16));
        let expected = solver().winning_bites(&bar).unwrap();
        assert_eq!(file.analyse(bar.into()).unwrap().winning_bites, expected);
    }
}

#[test]
fn positions_that_do_not_fit_are_told_apart() {
    let table = SavedTable::new(VALUES_V1).unwrap();
    assert_eq!(table.outcome(&[9, 8]), Err(Error::OutsideSavedTable));
    assert_eq!(table.outcome(&[u64::MAX]), Err(Error::OutsideSavedTable));
    assert_eq!(table.outcome(&[0]), Err(Error::GameOver));
    assert!(matches!(table.outcome(&[2, 3]), Err(Error::Overhang { .. })));
    assert_eq!(table.outcome(&[2, 1, 0, 0, 0, 0, 0]), Ok(Outcome::Loss));
}

#[test]
fn damage_never_gives_a_wrong_answer() {
    let (bytes, mut random) = (save(&[11; 9], false), fastrand::Rng::with_seed(24));
    let bars: Vec<_> = (0..8).map(|_| position(&random_rows(&mut random, 9, 11))).collect();
    let answers = |bytes: Vec<u8>| -> Result<Vec<_>, Error> {
        let mut file = reader(Cursor::new(bytes))?;
        bars.iter().map(|bar| file.analyse(bar.clone().into())).collect()
    };
    let expected = answers(bytes.clone()).unwrap();
    let mut damaged: Vec<Vec<u8>> = Vec::new();
    for at in (0..64).chain((0..bytes.len()).step_by(13)) {
        damaged.extend([bytes[..at].to_vec(), bytes.clone()]);
        damaged.last_mut().unwrap()[at] ^= 1 << random.u8(..8);
    }
    let page = |bytes: &[u8], number: usize| bytes[1024 * number..][..1024].to_vec();
    for stranger in [page(&bytes, 2), page(&save(&[12; 9], false), 1), vec![0; 1024]] {
        damaged.push([&bytes[..1024], &stranger, &bytes[2048..]].concat());
    }
    damaged.push([&bytes[..], &[0]].concat());
    for bytes in damaged {
        assert!(matches!(SavedTable::new(&bytes), Err(Error::SavedTable(_))));
        match answers(bytes) {
            Ok(answers) => assert_eq!(answers, expected),
            Err(error) => assert!(matches!(error, Error::SavedTable(_))),
        }
    }
}

#[test]
fn a_later_version_is_named() {
    let mut page = save(&[3, 3], false);
    page[8] = 2;
    let checksum = crc32fast::hash(&page[..1016]).to_le_bytes();
    page[1016..].copy_from_slice(&[checksum; 2].concat());
    assert_eq!(SavedTable::new(&page).err(), Some(Error::SavedTable(TableFault::Version(2))));
}

#[test]
fn a_failed_read_keeps_its_cause() {
    struct Forbidden;
    impl Read for Forbidden {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::PermissionDenied.into())
        }
    }
    impl Seek for Forbidden {
        fn seek(&mut self, _: io::SeekFrom) -> io::Result<u64> {
            Ok(1024)
        }
    }

    let unreadable = TableFault::Unreadable(io::ErrorKind::PermissionDenied);
    assert_eq!(TableFile::open(Forbidden).err(), Some(Error::SavedTable(unreadable)));
}

#[test]
fn a_solution_answers_in_either_orientation() {
    let solution = solver().solve(&position(&[4; 7])).unwrap();
    for bar in [position(&[4; 7]), position(&[7; 4])] {
        let expected = analyst().analyse(bar.clone().into()).unwrap().winning_bites;
        assert_eq!(solution.winning_bites(&bar), Some(expected));
    }
    assert_eq!(solution.winning_bites(&position(&[5; 5])), None);
}

#[test]
fn the_commands_save_and_use_a_table() {
    let folder = Folder::new();
    assert_eq!(folder.run("chomp solve 8x10 --save plain", "").ok(), "");
    folder.run("chomp solve 8x10 --save full --values", "").ok();
    for (arguments, ending) in [
        ("10x8 --table plain", r#""plies":null,"grundy":null,"source":"file"}"#),
        ("10x8 --table full", r#""plies":45,"grundy":51,"source":"file"}"#),
        ("10x8 --table full --values", r#""plies":45,"grundy":51,"source":"file"}"#),
        ("10x8 --table plain --values", r#""plies":45,"grundy":51,"source":"solver"}"#),
        // A table comes before a theorem.
        ("4 1 1 1 --table full", r#""plies":6,"grundy":0,"source":"file"}"#),
        ("3x3 --table plain", r#""plies":5,"grundy":5,"source":"table"}"#),
        ("5x40 --table full", r#""plies":129,"grundy":131,"source":"solver"}"#),
    ] {
        folder.run(&format!("chomp ask --json {arguments}"), "").says(0, ending);
    }
    folder
        .run("chomp play 8x10 --table plain --first computer --memory-limit 0", "")
        .says(0, "The computer bites column 9, row 4.");
}

#[test]
fn the_commands_name_a_bad_table_and_its_fault() {
    let mut spoilt = LOSING_V1.to_vec();
    spoilt[1100] ^= 1;
    let folder = Folder::new()
        .with("empty", "")
        .with("text", "3 1\n".repeat(600))
        .with("short", &LOSING_V1[..1500])
        .with("spoilt", spoilt);
    for (name, words) in [
        ("empty", "empty: this is not a saved Chomp table"),
        ("text", "text: this is not a saved Chomp table"),
        ("short", "short: the table is cut short"),
        ("spoilt", "spoilt: the table is damaged"),
        ("absent", "cannot read absent"),
        (".", "cannot read"),
    ] {
        for command in ["ask 7x9", "play 7x9 --first computer"] {
            assert_eq!(
                folder.run(&format!("chomp {command} --table {name}"), "").says(2, words).out,
                ""
            );
        }
    }
    folder.run("chomp play 7x9 --table spoilt", "9 7\n").says(2, "the table is damaged");
}

#[test]
fn a_save_is_whole_or_absent_and_its_path_is_checked_first() {
    let folder = Folder::new().with("old", "kept");
    folder.run("chomp solve 30x30 --save nowhere/new", "").says(2, "cannot write nowhere/new");
    folder.run("chomp solve 30x30 --save old", "").says(2, "of memory");
    #[cfg(unix)]
    for name in ["old", "new"] {
        folder
            .shell(&format!("ulimit -f 8; presolved chomp solve 12x12 --save {name}"))
            .says(2, "cannot write");
    }
    assert_eq!(
        (folder.read("old"), fs::read_dir(folder.path("")).unwrap().count()),
        ("kept".into(), 1)
    );
}
