//! The reader of regions.

use std::io::{self, Read};

use presolved::text::Reader;
use presolved::tromino::Region;

use crate::support::utf16;

const CLEAN: &str = "..##\n####\n....\n###.\n";

fn read(source: impl Read) -> Result<String, String> {
    let region = Region::read(&mut Reader::input(source, "in"));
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
        ("##\n#x", 2, "found 'x' in column 2"),
        ("x##\n###", 1, "found 'x' in column 1"),
        ("\n\n#,#", 3, "found ',' in column 2"),
        ("##\n#\t#", 2, "found '\\t' in column 2"),
        ("\t##\n##", 1, "found '\\t' in column 1"),
        ("##\x1b", 1, "found '\\u{1b}' in column 3"),
        ("2 3\n###\n###", 1, "found '2' in column 1"),
        ("", 1, "found the end of the input"),
        ("  ", 1, "found the end of the input"),
    ] {
        let refusal = read(text.as_bytes()).unwrap_err();
        assert!(
            refusal.starts_with(&format!("in:{line}: ")) && refusal.ends_with(words),
            "{refusal}"
        );
    }
}

#[test]
fn a_drawing_is_refused_as_soon_as_it_passes_the_limit() {
    let wide = "#".repeat(4096);
    let tall = |rows: usize| format!("{wide}{}#", "\n".repeat(rows - 1));
    assert_eq!(tall(4096).parse::<Region>().unwrap().size().to_string(), "4096x4096");
    let endless = read(tall(4097).as_bytes().chain(io::repeat(b'#'))).unwrap_err();
    assert!(endless.starts_with("in:4097: 4097x4096 is past the limit of 16777216 cells"));
    assert!(read(io::repeat(b'.')).unwrap_err().starts_with("in:1: 1x16777217 is past"));
}
