//! The lines of `chomp ask --batch`: each is read as it was meant, or refused.

use fastrand::Rng;
use presolved::chomp::{Analyst, Solver};
use presolved::internal::chomp::Batch;
use presolved::text::Reader;

use crate::support::{run, saved_as_people_do};

fn read(file: impl AsRef<[u8]>) -> Result<Vec<Vec<u64>>, String> {
    let answers =
        Batch::new(Analyst::new(Solver::new(1 << 20)), Reader::input(file.as_ref(), "in"));
    answers
        .map(|it| it.map(|it| it.rows.lengths().collect()).map_err(|it| it.to_string()))
        .collect()
}

#[test]
fn a_header_selects_the_rows() {
    for table in [
        "id,bottom,middle,top\n101,5,4,2\n",
        "TOP;Middle;note;bottom\n2;4;\"a; \"\"b\"\"\nc\";5\n",
        ",p,q,r\n0,5,4,2\n",
        "id bottom middle top\n101  5 4 2\n",
        "Round two,,\nrow 1,row 2,row 3,,\n\"5\",\"4\",\"2\",,\n",
        "row_3\trow_1\trow_2\trow_4\tnote\n2\t5\t4\t\n",
        "note,p,q,r\n\"two\nlines\",5,4,2\n",
        "p, q, r, note\n5, 4, 2, \"a, b\"\n",
        "p,q,r\n5.0,4.0,2.0\n",
        "[\n  [5, 4, 2]\n]\n",
        "sep=;\nbottom;middle;top\n;;\n5;4;2\n",
    ] {
        assert_eq!(read(table), Ok(vec![vec![5, 4, 2]]), "{table}");
    }
}

#[test]
fn pandas_writes_a_column_with_an_empty_cell_as_floats() {
    assert_eq!(read("row_1,row_2,row_3\n5,4,2.0\n5,4,\n"), Ok(vec![vec![5, 4, 2], vec![5, 4]]));
}

#[test]
fn a_quote_that_is_never_closed_is_refused_in_a_long_file() {
    let file = format!("p,q,r,note\n5,4,2,\"oops\n{}", "5,4,2,fine\n".repeat(500_000));
    assert_eq!(read(file), Err("in:2: a quote is never closed".into()));
}

#[test]
fn the_csv_export_is_read_back() {
    for board in ["3x9", "4x5", "1x3"] {
        let export =
            |format| run(&format!("chomp export --board {board} --format {format}"), "").ok();
        let positions = export("json");
        let positions = positions.lines().filter(|line| line.starts_with("{\"position\""));
        let expected = Vec::from_iter(positions.map(|line| line.trim_end_matches(',')));
        assert!(run("chomp ask --batch -", export("csv")).ok().lines().eq(expected), "{board}");
    }
}

#[test]
fn no_line_that_may_be_data_is_skipped() {
    let names = "bottom,middle,top or p,q,r or row_1,row_2";
    for (file, line, words) in [
        ("Case 1: 5 4 2\nCase 2: 3 2 0\n4 2 2\n", 1, "found \"Case 1: 5 4 2\""),
        ("Test 1\n5 4 2\n", 1, "found \"Test 1\""),
        ("n/a,4,2\n5,4,2\n", 1, names),
        ("null,null,null\n5,4,2\n", 1, names),
        ("rows,columns\n7,3\n", 1, names),
        ("rows columns\n7 3\n", 2, names),
        ("bottom,middle,tpo\n5,4,2\n", 1, names),
        ("p,q,r,s\n5,4,2,1\n", 1, names),
        ("p,q,r,bottom,middle,top\n5,4,2,5,4,2\n", 1, names),
        ("row_1,row_2,rwo_3\n5,4,2\n", 1, names),
        ("row_1,row_3\n5,2\n", 1, names),
        ("bottom,middle,top\nNA\n5,4,2\n", 2, "do not match the header's"),
        ("id,bottom,middle,top\n5,4,2\n", 2, "do not match the header's"),
        ("bottom,middle,top\n1,000,4,2\n", 2, "do not match the header's"),
        ("bottom,middle,top\n\"1,000\",4,2\n", 2, "thousands separator"),
        ("bottom,middle,top\nn/a,4,2\n", 2, "found \"n/a\""),
        ("bottom,middle,top\n5,,2\n", 2, "expected a row's length"),
        ("p,q,r,note\n5,4,2,\"open\n3,2,0,\n", 2, "a quote is never closed"),
        ("p\tq\tr\tnote\n6\t4\t2\t\"\n7\t4\t2\t\"\n8\t4\t2\teasy\n", 2, "swallow"),
        ("p,q,r,note\n5,4,2,\"oops\n6,4,2,fine\n8,4,2,a 5\" bar\n9,4,2,x\n", 2, "swallow"),
        ("p,note,q,r\n6,\",4,2\n7,\",4,2\n", 2, "swallow"),
        ("Case no  Long row  Mid row  Short row\n101 5 4 2\n", 2, names),
        ("    a  b  c\n17  5  4  2\n", 2, names),
        ("[\n  [\n    5,\n    4\n  ],\n  [\n    9\n  ]\n]\n", 3, "a piece of a longer list"),
        ("[[5 4\n  2]]\n", 1, "a piece of a longer list"),
        ("p,q,r,\"note\nNA\n5,4,2,a\"\n", 2, "do not match the header's"),
        ("p,q,r\n5.5,4,2\n", 2, "found \"5.5\""),
        ("p,q,r\n5.000,4,2\n", 2, "found \"5.000\""),
        ("hello\n", 1, "expected a position below the title"),
    ] {
        let ran =
            run("chomp ask --batch -", file).says(2, words).says(2, &format!("stdin:{line}: "));
        assert_eq!(ran.out, "", "{file}");
    }
    for title in ["None of these are solved", "Positions,,", "\"Sample Input\""] {
        let ran = run("chomp ask --batch -", format!("{title}\n5,4,2\n"));
        assert_eq!(ran.says(0, "skipped the title").out.lines().count(), 1);
    }
}

/// The positions in one of the forms that the manual lists.
fn written(positions: &[Vec<u64>], random: &mut Rng) -> String {
    let separator = random.choice([" ", "  ", "\t", ",", ", ", ";", "\u{a0}"]).unwrap();
    let quote = random.choice(["", "", "\""]).unwrap();
    let line = |cells: Vec<String>| {
        Vec::from_iter(cells.iter().map(|cell| format!("{quote}{cell}{quote}"))).join(separator)
    };
    let lengths = |rows: &Vec<u64>| Vec::from_iter(rows.iter().map(u64::to_string));
    if random.bool() {
        let (open, close) = random.choice([("", ""), ("  ", ""), ("(", ")"), ("[", "],")]).unwrap();
        return positions
            .iter()
            .map(|rows| format!("{open}{}{close}\n", line(lengths(rows))))
            .collect();
    }
    let names = [["bottom", "middle", "top"], ["P", "Q", "R"], ["row_1", "Row_2", "ROW_3"]];
    let (names, mut order) = (random.choice(names).unwrap(), [0, 1, 2, 3]);
    random.shuffle(&mut order);
    let in_order = |cells: Vec<String>, other: String| {
        line(order.map(|column| cells.get(column).unwrap_or(&other).clone()).into()) + "\n"
    };
    let rows = positions.iter().map(|rows| in_order(lengths(rows), random.u64(..999).to_string()));
    in_order(names.map(String::from).into(), "id".into()) + &String::from_iter(rows)
}

#[test]
fn every_form_gives_the_clean_result_and_a_stray_line_or_mark_gives_no_other() {
    let mut random = Rng::with_seed(40);
    for _ in 0..3_000 {
        let position = |_| {
            let mut rows = vec![random.u64(1..=100), random.u64(..=100), random.u64(..=100)];
            rows.sort_by(|a, b| b.cmp(a));
            rows
        };
        let positions = Vec::from_iter((0..3).map(position));
        let text = written(&positions, &mut random);
        assert_eq!(read(saved_as_people_do(&text, &mut random)).as_ref(), Ok(&positions), "{text}");

        let lines = ["Positions\n", "Case 1: 5 4 2\n", "a,b,c\n", "total 12\n", "---\n", "# 3 2\n"];
        let marks = ["#", "?", "-", ".", "e", "(", "]", "|", "'", "\"", "\u{200b}"];
        let is_line = random.bool();
        let stray = random.choice(if is_line { &lines[..] } else { &marks }).unwrap();
        let starts = (0..=text.len()).filter(|&at| text.is_char_boundary(at));
        let starts = starts.filter(|&at| !is_line || at == 0 || text[..at].ends_with('\n'));
        let mut damaged = text.clone();
        damaged.insert_str(random.choice(Vec::from_iter(starts)).unwrap(), stray);
        // A dot in 40 makes 4.0, which is another number and no stray mark.
        if damaged.contains(".0") {
            continue;
        }
        assert!(read(&damaged).is_err() || read(&damaged) == Ok(positions), "{damaged}");
    }
}
