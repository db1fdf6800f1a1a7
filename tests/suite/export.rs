//! Each export, read back by a standard tool and compared with the library on every position.

use presolved::chomp::{Analysis, Analyst, Bite, Outcome, Position, Rows, Solver};
use presolved::tables::Entry;
use serde_json::{Value, json};

use crate::oracle::chomp::positions_within;
use crate::support::run;
use crate::table::entries;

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
    type Row = ([u64; 3], String, [Option<u64>; 3], [Option<u64>; 2], u64, u64);
    let text = run("chomp export --format csv", "").ok();
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = "bottom middle top outcome winning_column_row_1 winning_column_row_2 winning_column_row_3 best_column best_row plies grundy";
    assert!(reader.headers().unwrap().iter().eq(header.split(' ')));
    let expected = entries().map(|it| {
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
    let expected = entries().map(|it| {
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
    let expected: String = entries().map(line).collect();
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

const BOARDS: [&str; 5] = ["4x7", "9 7 7 4 1", "4 4 3 3 3 2 1", "1", "104 6 3"];

/// What the analyst says of each position in a board, one by one.
fn analyses(board: &str) -> Vec<Analysis> {
    let board: Position = board.parse().unwrap();
    let mut analyst = Analyst::new(Solver::new(1 << 30)).with_values();
    analyst.analyse(board.clone().into()).unwrap();
    let positions = positions_within(board.lengths()).into_iter();
    positions.map(|rows| analyst.analyse(Rows::new(&rows).unwrap()).unwrap()).collect()
}

#[test]
fn a_boards_csv_and_json_hold_what_the_analyst_says() {
    for board in BOARDS {
        let expected = analyses(board);
        let text = run(&format!("chomp export --format json --board {board}"), "").ok();
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["positions"], json!(expected));
        let text = run(&format!("chomp export --board {board} --format csv"), "").ok();
        let records = csv::Reader::from_reader(text.as_bytes()).into_records();
        let records =
            records.map(|it| Vec::from_iter(it.unwrap().iter().map(|it| it.parse().ok())));
        let fields = expected.iter().map(|it| {
            let rows = 1..=it.rows.lengths().count() as u64;
            let wins = rows.map(|row| it.winning_bites.iter().find(|bite| bite.row() == row));
            let best = [Bite::column, Bite::row].map(|part| it.best_bite.map(part));
            let bites = wins.map(|bite| bite.map(|it| it.column())).chain(best);
            Vec::from_iter(
                it.rows.lengths().map(Some).chain([None]).chain(bites).chain([it.plies, it.grundy]),
            )
        });
        assert!(records.eq(fields), "{board}");
    }
}

#[test]
#[cfg(unix)]
fn a_c_header_has_every_winning_bite_and_the_best() {
    const PROGRAM: &str = r#"
        #include "chomp.h"
        #include <stdio.h>
        int main(void) {
            int rows[PRESOLVED_CHOMP_ROWS], each, count;
            presolved_chomp_bite bites[PRESOLVED_CHOMP_ROWS], best;
            for (;;) {
                for (each = 0; each < PRESOLVED_CHOMP_ROWS; each++)
                    if (scanf("%d", rows + each) != 1) return 0;
                count = presolved_chomp_winning_bites(rows, bites);
                for (each = 0; each < count; each++) printf("%d,%d ", bites[each].column, bites[each].row);
                count = presolved_chomp_best_bite(rows, &best);
                if (count > 0) printf("%d,%d ", best.column, best.row);
                printf("%d\n", count);
            }
        }
    "#;
    let boards = BOARDS.map(|board| (format!("--board {board}"), analyses(board)));
    for (flag, analyses) in boards.into_iter().chain([(String::new(), analyses("3x100"))]) {
        let (mut input, mut expected) = (String::new(), String::new());
        for it in &analyses {
            input.extend(it.rows.lengths().map(|length| format!("{length} ")));
            let bites = it.winning_bites.iter().chain(&it.best_bite);
            expected.extend(bites.map(|bite| format!("{},{} ", bite.column(), bite.row())));
            expected += if it.best_bite.is_some() { "1\n" } else { "0\n" };
        }
        input += &"0 ".repeat(analyses[0].rows.lengths().count());
        input += &"105 ".repeat(analyses[0].rows.lengths().count());
        let folder = crate::support::Folder::new().with("main.c", PROGRAM).with("in", input);
        let script = format!(
            "presolved chomp export --format c {flag} > chomp.h
             cc -std=c99 -O2 -Wall -Wextra -Wpedantic -Wconversion -Werror main.c && ./a.out < in"
        );
        assert!(folder.shell(&script).ok() == expected + "-1\n-1\n", "{flag}");
    }
}

#[test]
fn code_is_refused_for_a_large_board() {
    for board in ["12x12", "3x1000000000000", "1000x2", "1x1999999"] {
        let ran = run(&format!("chomp export --format python --board {board}"), "");
        assert_eq!(ran.says(2, "at most 1000 squares and 2000000 positions").out, "");
    }
}

#[test]
#[cfg(unix)]
fn two_boards_headers_clash_unless_their_prefixes_differ() {
    const PROGRAM: &str = r#"
        #include "table.h"
        #include "other.h"
        #include <stdio.h>
        int main(void) {
            const int three[PRESOLVED_CHOMP_ROWS] = {7, 7, 7}, four[BAR_ROWS] = {7, 7, 7, 7};
            presolved_chomp_bite low;
            bar_bite high;
            presolved_chomp_best_bite(three, &low);
            bar_best_bite(four, &high);
            printf("%d,%d %d,%d\n", low.column, low.row, high.column, high.row);
        }
    "#;
    let folder = crate::support::Folder::new().with("main.c", PROGRAM);
    let compile = |table: &str, other: &str| {
        let export = "presolved chomp export --format c";
        folder.shell(&format!(
            "{export} {table} > table.h; {export} {other} > other.h; cc main.c && ./a.out"
        ))
    };
    assert_eq!(compile("", "--board 4x7 --prefix bar").ok(), "5,3 4,3\n");
    assert!(!folder.read("other.h").to_lowercase().contains("presolved_chomp"));
    for (table, other) in [("", "--board 4x7"), ("--board 4x7", ""), ("--board 4x6", "--board 4x7")]
    {
        compile(table, other).says(1, "Another board's header has the same names");
    }
    run("chomp export --format c --prefix 4x7", "").says(2, "expected a letter");
    run("chomp export --format python --prefix bar", "").says(2, "only for --format c");
}
