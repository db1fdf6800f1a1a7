//! Each export, read back by a standard tool and compared with the library on every position.

use presolved::chomp::{Bite, Outcome};
use presolved::tables::{self, Entry};
use serde_json::{Value, json};

use crate::support::run;

fn lengths(entry: Entry) -> [u64; 3] {
    [0, 1, 2].map(|row| entry.lengths().nth(row).unwrap_or(0))
}

fn outcome(entry: Entry) -> &'static str {
    if entry.outcome() == Outcome::Win { "win" } else { "loss" }
}

fn columns(entry: Entry) -> [Option<u64>; 3] {
    [1, 2, 3].map(|row| entry.winning_bites().find(|bite| bite.row() == row).map(Bite::column))
}

#[test]
fn the_csv_holds_every_fact() {
    type Row = ([u64; 3], String, [Option<u64>; 3], [Option<u64>; 2], u32, u32);
    let text = run("chomp export --format csv", "").ok();
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = "bottom middle top outcome winning_column_row_1 winning_column_row_2 winning_column_row_3 best_column best_row plies grundy";
    assert!(reader.headers().unwrap().iter().eq(header.split(' ')));
    let expected = tables::entries().map(|it| {
        let best = [Bite::column, Bite::row].map(|part| it.best_bite().map(part));
        (lengths(it), outcome(it).to_owned(), columns(it), best, it.plies(), it.grundy())
    });
    assert!(
        reader
            .records()
            .map(|record| record.unwrap().deserialize::<Row>(None).unwrap())
            .eq(expected)
    );
}

#[test]
fn the_json_holds_every_fact() {
    let export: Value = serde_json::from_str(&run("chomp export --format json", "").ok()).unwrap();
    assert_eq!([&export["format_version"], &export["rows"], &export["columns"]], [1, 3, 100]);
    let bite = |bite: Bite| json!({"column": bite.column(), "row": bite.row()});
    let expected = tables::entries().map(|it| {
        json!({
            "position": lengths(it),
            "outcome": outcome(it),
            "winning_moves": it.winning_bites().map(bite).collect::<Vec<_>>(),
            "best_move": it.best_bite().map(bite),
            "plies": it.plies(),
            "grundy": it.grundy(),
            "source": "table",
        })
    });
    assert!(export["positions"].as_array().unwrap().iter().cloned().eq(expected));
}

#[test]
#[cfg(unix)]
fn the_c_header_compiles_cleanly_and_holds_every_winning_bite() {
    const PROGRAM: &str = r#"
        #include "chomp.h"
        #include "chomp.h"
        #include <stdio.h>
        int main(void) {
            int p, q, r, c[3];
            for (p = -1; p <= 102; p++) for (q = -1; q <= 102; q++) for (r = -1; r <= 102; r++) {
                int count = presolved_chomp_lookup(p, q, r, c);
                if (count != -1) printf("%d %d %d: %d %d %d %d\n", p, q, r, count, c[0], c[1], c[2]);
            }
            return sizeof presolved_chomp_table > 40 * 1024;
        }
    "#;
    let line = |entry: Entry| {
        let ([p, q, r], [a, b, c]) = (lengths(entry), columns(entry).map(|it| it.unwrap_or(0)));
        format!("{p} {q} {r}: {} {a} {b} {c}\n", entry.winning_bites().count())
    };
    let expected: String = tables::entries().map(line).collect();
    let folder = crate::support::Folder::new().with("main.c", PROGRAM);
    folder.shell("presolved chomp export --format c > chomp.h").ok();
    // Rust needs only a C compiler. CI installs the other, so that there it is never skipped.
    let has_cpp = std::env::var_os("CI").is_some() || folder.shell("command -v c++").code == 0;
    for compiler in ["cc -std=c99"].into_iter().chain(has_cpp.then_some("c++ -x c++ -std=c++11")) {
        let script =
            format!("{compiler} -Wall -Wextra -Wpedantic -Wconversion -Werror main.c && ./a.out");
        assert!(folder.shell(&script).ok() == expected);
    }
}
