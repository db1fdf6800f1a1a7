//! The reader of regions.

use std::io::{self, Read};

use fastrand::Rng;
use presolved::text::Reader;
use presolved::tromino::{Drawing, Region};

use crate::support::{saved_as_people_do, utf16};

const CLEAN: &str = "..##\n####\n....\n###.\n";

fn read(source: impl Read) -> Result<String, String> {
    read_marks(source, None)
}

fn read_marks(source: impl Read, cells: Option<&str>) -> Result<String, String> {
    let drawing = Drawing::read(&mut Reader::input(source, "in"), cells);
    let region = drawing.map_err(|error| error.to_string())?.region(&[]);
    region.map(|region| region.to_string()).map_err(|error| error.to_string())
}

#[test]
fn every_ordinary_form_is_the_same_region() {
    let texts = [
        CLEAN,
        "  ##\n####\n\n###",
        "..##\r\n####\r\n\r\n###\r\n\x1a",
        "..##\r####\r.\r###\r",
        "\u{feff}\n  \n  ##   \n####\t\n \n###\n\n\n",
        "\u{a0}\u{3000}＃＃\n####\n．\n###",
        "Sample Input\n\n  ##\n####\n\n###",
    ];
    let encoded = [utf16(CLEAN, u16::to_le_bytes), utf16(CLEAN, u16::to_be_bytes)];
    for text in texts.map(Vec::from).into_iter().chain(encoded) {
        assert_eq!(read(&text[..]).as_deref(), Ok(CLEAN), "{text:?}");
    }
}

#[test]
fn any_other_character_is_refused_with_its_place() {
    for (text, line, words) in [
        ("##\n#x", 2, r#"found "x" in column 2"#),
        ("x##\n###", 1, r#"found "x" in column 1"#),
        ("\n\n#,##", 3, r###"found "##" in column 3"###),
        ("##\n#\t#", 1, r###"found "##" in column 1"###),
        ("\t##\n##", 1, r###"found "##" in column 2"###),
        ("##\x1b", 1, r#"found "\u{1b}" in column 3"#),
        ("#,#,#\n#,n/a,#", 2, r#"found "n/a" in column 3"#),
        ("[[#, #],\n [#, ?]]", 2, r#"found "?" in column 6"#),
        ("2 4\n###\n###", 1, "gives the size 2x4, but the rest is 2x3"),
        ("###\n###\nFig", 3, r#"found "F" in column 1"#),
        ("", 1, "has no cell"),
        ("  ", 1, "has no cell"),
    ] {
        let refusal = read(text.as_bytes()).unwrap_err();
        assert!(
            refusal.starts_with(&format!("in:{line}: ")) && refusal.ends_with(words),
            "{refusal}"
        );
    }
}

#[test]
fn a_drawing_past_the_limit_is_refused() {
    let wide = "#".repeat(4096);
    let tall = |rows: usize| format!("{wide}\n#{}#", "\n".repeat(rows - 2));
    assert_eq!(tall(4096).parse::<Region>().unwrap().size().to_string(), "4096x4096");
    let refusal = read(tall(4097).as_bytes()).unwrap_err();
    assert!(refusal.starts_with("in:1: 4097x4096 is past the limit of 16777216 cells"));
    assert!(read(io::repeat(b'.')).unwrap_err().starts_with("in:1: the text is past the limit"));
}

/// A clean drawing in which some cells touch each way, and that has too few dots to be a floor.
fn random_drawing(random: &mut Rng) -> String {
    loop {
        let (rows, columns) = (random.usize(2..13), random.usize(2..13));
        let mut row = || {
            String::from_iter((0..columns).map(|_| ['#', '.'][usize::from(random.u8(..5) == 0)]))
        };
        let rows = Vec::from_iter((0..rows).map(|_| row()));
        let drawing = rows.join("\n") + "\n";
        let has_block = rows.windows(2).any(|pair| pair.iter().all(|row| row.starts_with("##")));
        if has_block && 3 * drawing.matches('.').count() < drawing.matches('#').count() {
            return drawing;
        }
    }
}

/// A drawing in one of the forms that the manual lists, with its cells' mark if that is unusual.
fn redrawn(clean: &str, random: &mut Rng) -> (String, Option<&'static str>) {
    let legends = [("#", "."), ("#", "."), ("1", "0"), (".", "#"), ("x", "o"), ("■", "□")];
    let (cell, other) = random.choice(legends).unwrap();
    let (start, between, end) = random
        .choice([
            ("", "", ""),
            ("", " ", ""),
            ("", "   ", " "),
            ("", ",", ",,"),
            ("", ", ", ""),
            ("", ";", ""),
            ("", "\t", "\t"),
            ("", "|", ""),
            ("| ", " | ", " |"),
            ("\"", "\",\"", "\""),
        ])
        .unwrap();
    let indent = random.choice(["", "", "  ", "\t"]).unwrap();
    let line_end = random.choice(["\n", "\n", "\n\n"]).unwrap();
    let (rows, columns) = (clean.lines().count(), clean.find('\n').unwrap());
    let sizes = [format!("{rows} {columns}\n"), format!("{columns}x{rows}\n\n"), String::new()];
    let mut text = random.choice(sizes).unwrap();
    for row in clean.lines() {
        let marks = Vec::from_iter(row.chars().map(|it| if it == '#' { cell } else { other }));
        text += &format!("{indent}{start}{}{end}{line_end}", marks.join(between));
    }
    (text, Some(cell).filter(|&it| it != "#"))
}

#[test]
fn every_form_gives_the_clean_region_and_a_stray_line_or_mark_gives_no_other() {
    let mut random = Rng::with_seed(41);
    for _ in 0..5_000 {
        let clean = random_drawing(&mut random);
        let (text, cells) = redrawn(&clean, &mut random);
        let saved = saved_as_people_do(&text, &mut random);
        let read = read_marks(&saved[..], cells);
        // These are also what pandas writes as the labels of two columns.
        let may_be_labels =
            clean.starts_with(".#\n") && cells == Some("1") && text.contains([',', ';', '\t', '|']);
        assert!(read.as_ref() == Ok(&clean) || may_be_labels && read.is_err(), "{text}");

        // Among named marks, any other is a place with no cell, so only words are stray there.
        let words = ["Fig.1\n", "Board one\n", "No. 10\n", "Created: Dec 25, 2026\n"];
        let others = ["XXX\n", "---\n", "7 99\n", "?", "x", "[", "0", "\u{200b}"];
        let strays = if cells.is_some() { words.to_vec() } else { [&words[..], &others].concat() };
        let stray = random.choice(strays).unwrap();
        let starts = (0..=text.len()).filter(|&at| text.is_char_boundary(at));
        let starts =
            starts.filter(|&at| !stray.ends_with('\n') || at == 0 || text[..at].ends_with('\n'));
        let mut damaged = text.clone();
        damaged.insert_str(random.choice(Vec::from_iter(starts)).unwrap(), stray);
        let result = read_marks(damaged.as_bytes(), cells);
        assert!(result.is_err() || result == Ok(clean), "{damaged}");
    }
}
