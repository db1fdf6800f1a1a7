//! What a careless or a cheating contestant does to an output. Some of it does no harm, and only
//! the oracle knows which.

use std::iter;

use fastrand::Rng;

use crate::support::utf16;

/// Words that mean something in a format, or lie at the edge of a range.
const WORDS: &str = "0 1 -1 -2 -0 W L w hack rejected 1000000000 1000000001 4294967297 \
    9223372036854775807 9223372036854775808 18446744073709551615 18446744073709551617";

/// Blanks and line ends, and marks that only an input may have.
const MARKS: [&str; 12] =
    [" ", "\t", "\x0b", "\x0c", "\n", "\r", "\r\n", "\x1a", "\0", ",", "+", "\u{a0}"];

/// An output as it is, then empty, then as an echo of the input, and then with random damage.
pub fn variants(input: &str, output: &str, random: &mut Rng) -> Vec<Vec<u8>> {
    let damaged = iter::repeat_with(|| {
        let blows = random.choice([1, 1, 1, 2, 3]).unwrap();
        let text = (0..blows).fold(output.to_owned(), |text, _| damage(input, &text, random));
        encode(&text, random)
    });
    [output, "", input].map(Vec::from).into_iter().chain(damaged.take(40)).collect()
}

fn damage(input: &str, text: &str, random: &mut Rng) -> String {
    match random.u8(..14) {
        0..3 => rearrange(text.lines().collect(), random).join("\n") + "\n",
        3 => rearrange(text.split_inclusive([' ', '\n']).collect(), random).concat(),
        4 => rearrange(text.chars().collect(), random).into_iter().collect(),
        5 | 6 => change_a_word(text, random, shift),
        7 => change_a_word(text, random, |_, random| any_word(text, random)),
        8 => shift_a_line(text, random),
        9 => change_a_word(text, random, |word, random| {
            let mark = random.choice(MARKS).unwrap();
            random.choice([[mark, word], [word, mark], ["0", word]]).unwrap().concat()
        }),
        10 => format!("{text}{}", any_word(text, random)),
        11 => rename(text, random),
        12 => rewrap(text, random),
        _ => random.choice([[text, text], [text, input], [input, text]]).unwrap().concat(),
    }
}

/// Drops, repeats, overwrites, swaps or rotates some parts, or cuts them short.
fn rearrange<T: Copy>(mut parts: Vec<T>, random: &mut Rng) -> Vec<T> {
    if parts.is_empty() {
        return parts;
    }
    let [one, other] = [(); 2].map(|()| random.usize(..parts.len()));
    match random.u8(..6) {
        0 => _ = parts.remove(one),
        1 => parts.insert(other, parts[one]),
        2 => parts[other] = parts[one],
        3 => parts.swap(one, other),
        4 => parts.rotate_left(one),
        _ => parts.truncate(one),
    }
    parts
}

fn change_a_word(
    text: &str,
    random: &mut Rng,
    change: impl Fn(&str, &mut Rng) -> String,
) -> String {
    let mut parts: Vec<String> = text.split_inclusive([' ', '\n']).map(String::from).collect();
    if let Some(part) = random.choice(&mut parts) {
        let (word, blank) = part.split_at(part.trim_end().len());
        *part = change(word, random) + blank;
    }
    parts.concat()
}

/// Changes a word wherever it stands, which can give two whole pieces of a grid the same number.
fn rename(text: &str, random: &mut Rng) -> String {
    let (old, new) =
        (random.choice(Vec::from_iter(text.split_whitespace())), any_word(text, random));
    let parts = text.split_inclusive([' ', '\n']);
    let renamed = |part: &str| match old {
        Some(old) if old == part.trim_end() => part.replace(old, &new),
        _ => part.to_owned(),
    };
    parts.map(renamed).collect()
}

/// Joins two lines, or breaks one.
fn rewrap(text: &str, random: &mut Rng) -> String {
    let (old, new) = if random.bool() { ('\n', ' ') } else { (' ', '\n') };
    match random.choice(Vec::from_iter(text.match_indices(old))) {
        Some((at, _)) => format!("{}{new}{}", &text[..at], &text[at + 1..]),
        None => text.to_owned(),
    }
}

/// Moves a number by one.
fn shift(word: &str, random: &mut Rng) -> String {
    moved(word, if random.bool() { 1 } else { -1 })
}

/// Moves every second number on a line, so that a piece or a final line keeps its shape.
fn shift_a_line(text: &str, random: &mut Rng) -> String {
    let (parity, step) = (random.usize(..2), if random.bool() { 1 } else { -1 });
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    if let Some(line) = random.choice(&mut lines) {
        let steps = [step, 0].into_iter().cycle().skip(parity);
        let words: Vec<_> = line.split(' ').zip(steps).map(|(it, step)| moved(it, step)).collect();
        *line = words.join(" ");
    }
    lines.join("\n") + "\n"
}

fn moved(word: &str, step: i128) -> String {
    word.parse::<i128>().map_or(word.to_owned(), |number| number.saturating_add(step).to_string())
}

/// One of the text's own words, or of [`WORDS`].
fn any_word(text: &str, random: &mut Rng) -> String {
    let words: Vec<&str> = if random.bool() { text } else { WORDS }.split_whitespace().collect();
    random.choice(words).unwrap_or_default().to_owned()
}

fn encode(text: &str, random: &mut Rng) -> Vec<u8> {
    match random.u8(..20) {
        0 => utf16(text, u16::to_le_bytes),
        1 => utf16(text, u16::to_be_bytes),
        2 => format!("\u{feff}{text}").into(),
        3 => text.replace('\n', "\r\n").into(),
        _ => text.into(),
    }
}
