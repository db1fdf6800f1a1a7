//! The embedded table: its lookups beside three other layouts, its bytes, and its build script.

use std::fs;
use std::path::Path;
use std::process::Command;

use presolved::tables::Entry;

use crate::embedder;
use crate::measure::{PRESOLVED, Run, report, seconds};

const LOOKUPS: usize = 1_000_000;

/// Reads three numbers and prints what `ANSWER` makes of them.
const PROGRAM: &str = "fn main() {
    let rows: Vec<u64> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    println!(\"{}\", ANSWER);
}";

/// For each row, the column of its winning bite, or 0.
type Columns = [u8; 3];

/// The pairs of row lengths from 0 to 100, with the longer one first.
const PAIRS: usize = 101 * 102 / 2;

/// The flat table of the code exports. It has a winning column for each row and each pair of
/// lengths of the other two rows.
struct FlatTable([[u8; PAIRS]; 3]);

impl FlatTable {
    /// Reads the table out of the C export.
    fn exported() -> Self {
        let header = Run::new(PRESOLVED, "chomp export --format c").output();
        let (_, rest) = header.split_once(&format!("presolved_chomp_table[3][{PAIRS}]")).unwrap();
        let (data, _) = rest.split_once(';').unwrap();
        let numbers = data.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
        let bytes: Vec<u8> = numbers.map(|number| number.parse().unwrap()).collect();
        Self(bytes.as_chunks().0.try_into().unwrap())
    }

    /// The C export's `presolved_chomp_lookup`, with its check of the lengths.
    fn lookup(&self, [bottom, middle, top]: [u64; 3]) -> Option<Columns> {
        let in_row = |row: usize, length: u64, long: u64, short: u64| {
            let column = self.0[row][(long * (long + 1) / 2 + short) as usize];
            if u64::from(column) <= length { column } else { 0 }
        };
        ((1..=100).contains(&bottom) && middle <= bottom && top <= middle).then(|| {
            [
                in_row(0, bottom, middle, top),
                in_row(1, middle, bottom, top),
                in_row(2, top, bottom, middle),
            ]
        })
    }
}

pub fn run() {
    println!("The table");
    let positions = random_positions(LOOKUPS);
    let lookups = |lookup: &dyn Fn() -> u64| seconds(15, lookup) * 1e9 / LOOKUPS as f64;
    let bites = |rows: &[u64; 3]| {
        Entry::new(rows).unwrap().winning_bites().map(|it| it.column()).sum::<u64>()
    };
    let own = || positions.iter().map(bites).sum();
    report("every winning bite", format_args!("{:.1} ns", lookups(&own)));
    let plies = || positions.iter().map(|rows| Entry::new(rows).unwrap().plies()).sum();
    report("plies", format_args!("{:.1} ns", lookups(&plies)));

    let sum = |columns: &Columns| columns.iter().map(|&column| u64::from(column)).sum::<u64>();
    let array: Vec<Columns> = entries().map(columns).collect();
    let rank = |[p, q, r]: [u64; 3]| (p * (p + 1) * (p + 2) / 6 + q * (q + 1) / 2 + r - 1) as usize;
    let from_array = || positions.iter().map(|&rows| sum(&array[rank(rows)])).sum();
    assert_eq!(from_array(), own());
    report(
        "a plain array",
        format_args!("{:.1} ns, {} bytes", lookups(&from_array), size_of_val(&array[..])),
    );

    let flat = FlatTable::exported();
    for entry in entries() {
        assert_eq!(flat.lookup(three_lengths(entry)), Some(columns(entry)));
    }
    let from_flat = || positions.iter().map(|&rows| sum(&flat.lookup(rows).unwrap())).sum();
    assert_eq!(from_flat(), own());
    report(
        "the exports' flat table",
        format_args!("{:.1} ns, {} bytes", lookups(&from_flat), size_of_val(&flat)),
    );

    #[cfg(not(feature = "ptrhash"))]
    {
        let key = |[p, q, r]: [u64; 3]| (p << 16 | q << 8 | r) as u32;
        let keys: Vec<u32> = entries().map(|entry| key(three_lengths(entry))).collect();
        let hash = phf_generator::generate_hash(&keys);
        let entries = hash.map.iter().map(|&index| (keys[index], array[index])).collect::<Vec<_>>();
        let map = phf::Map { key: hash.key, disps: hash.disps.leak(), entries: entries.leak() };
        let from_map = || positions.iter().map(|&rows| sum(&map[&key(rows)])).sum();
        assert_eq!(from_map(), own());
        let bytes = size_of_val(map.disps) + size_of_val(map.entries);
        report(
            "a phf map of all positions",
            format_args!("{:.1} ns, {bytes} bytes", lookups(&from_map)),
        );
    }
    report_embedding();
}

fn report_embedding() {
    let build =
        |name: &str, answer: &str| embedder::build(name, &PROGRAM.replace("ANSWER", answer), &[]);
    let bytes = |folder: &Path| fs::metadata(embedder::program(folder)).unwrap().len();
    let bare = build("bare", "rows.iter().sum::<u64>()");
    let bites = "it.winning_bites().map(|bite| bite.column() + bite.row()).sum::<u64>()";
    let everything = format!("{bites} + it.plies() + it.grundy()");
    for (name, answer) in [("winning-bites", bites), ("everything", &everything)] {
        let folder =
            build(name, &format!("presolved::tables::Entry::new(&rows).map_or(0, |it| {answer})"));
        report(
            format_args!("added to a stripped program, for {name}"),
            format_args!("{} bytes", bytes(&folder) - bytes(&bare)),
        );
    }

    // Cargo builds an embedder's build scripts unoptimised, even for release.
    let scripts =
        fs::read_dir(bare.join("target/release/build")).unwrap().map(|it| it.unwrap().path());
    let mut scripts = scripts
        .filter(|folder| folder.file_name().unwrap().to_str().unwrap().starts_with("presolved-"));
    let script = scripts
        .find_map(|folder| Some(folder.join("build-script-build")).filter(|it| it.exists()))
        .unwrap();
    let out_dir = tempfile::tempdir().unwrap();
    let run = || {
        assert!(
            Command::new(&script).env("OUT_DIR", out_dir.path()).output().unwrap().status.success()
        )
    };
    report("build.rs, unoptimised", format_args!("{:.2} s", seconds(7, run)));

    #[cfg(not(feature = "ptrhash"))]
    report("the data for winning bites", format_args!("{} bytes", generated::winning_bite_bytes()));
}

#[cfg(not(feature = "ptrhash"))]
#[expect(dead_code, reason = "only the winning bites are weighed")]
mod generated {
    type Face = [u8; 64];

    struct Defence {
        plies: u8,
        row: u8,
        length: u8,
    }

    include!(concat!(env!("OUT_DIR"), "/table.rs"));

    pub fn winning_bite_bytes() -> usize {
        size_of_val(&CUBES)
            + size_of_val(CUBES.disps)
            + size_of_val(CUBES.entries)
            + size_of_val(&FACES)
    }
}

/// Seeded, and uniform over the non-empty positions.
pub fn random_positions(count: usize) -> Vec<[u64; 3]> {
    let all: Vec<Entry> = entries().collect();
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| three_lengths(all[random.usize(..all.len())])).collect()
}

/// Every position of 3×100, in lexicographic order.
fn entries() -> impl Iterator<Item = Entry> {
    let pairs = |bottom| (0..=bottom).flat_map(|middle| (0..=middle).map(move |top| (middle, top)));
    (1..=100).flat_map(move |bottom| {
        pairs(bottom).map(move |(middle, top)| Entry::new(&[bottom, middle, top]).unwrap())
    })
}

fn three_lengths(entry: Entry) -> [u64; 3] {
    [0, 1, 2].map(|row| entry.lengths().nth(row).unwrap_or(0))
}

fn columns(entry: Entry) -> Columns {
    [1, 2, 3].map(|row| {
        entry.winning_bites().find(|it| it.row() == row).map_or(0, |it| it.column() as u8)
    })
}
