//! The reader of saved tables. Few inputs would pass its checksums, so each is also taken as a
//! list of changes to a real table, which is then sealed again.

#![no_main]

use std::io::Cursor;

use presolved::chomp::{Analyst, Position, SavedTable, Solver, TableFile};

const TABLES: [&[u8]; 2] = [
    include_bytes!("../../tests/saved/v1-7x9.chomp"),
    include_bytes!("../../tests/saved/v1-values.chomp"),
];
const POSITIONS: [&[u64]; 5] =
    [&[9; 7], &[9, 7, 7, 4, 2], &[5, 5, 4, 4, 3, 3, 3, 1, 1], &[4, 1, 1, 1], &[u64::MAX, 2, 2]];
const PAGE_BYTES: usize = 1024;
const SEAL_BYTES: usize = 8;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ask(bytes);
    for table in TABLES {
        let mut changed = table.to_vec();
        for &[low, high, byte] in bytes.as_chunks().0 {
            changed[usize::from(u16::from_le_bytes([low, high])) % table.len()] = byte;
        }
        seal(&mut changed);
        ask(&changed);
    }
});

fn seal(table: &mut [u8]) {
    let mut first = None;
    for (page, number) in table.chunks_mut(PAGE_BYTES).zip(0..) {
        let (words, seal) = page.split_at_mut(PAGE_BYTES - SEAL_BYTES);
        let mut hasher = crc32fast::Hasher::new_with_initial(number);
        hasher.update(words);
        let checksum = hasher.finalize();
        seal.copy_from_slice(
            [checksum, *first.get_or_insert(checksum)].map(u32::to_le_bytes).as_flattened(),
        );
    }
}

/// Neither reader may panic, and they must agree.
fn ask(bytes: &[u8]) {
    let file = TableFile::open(Cursor::new(bytes.to_vec()));
    let Ok(table) = SavedTable::new(bytes) else { return };
    let mut analyst = Analyst::new(Solver::new(0)).with_table(file.unwrap());
    for lengths in POSITIONS {
        _ = (table.outcome(lengths), table.values(lengths), table.best_bite(lengths));
        let bites = table.winning_bites(lengths).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let analysis = analyst.analyse(Position::new(lengths).unwrap().into());
        if let (Ok(bites), Ok(analysis)) = (bites, analysis) {
            assert_eq!(bites, analysis.winning_bites);
            _ = analysis.to_string();
        }
    }
}
