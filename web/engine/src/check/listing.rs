//! A few numbered lines of a text of any size.

use serde::Serialize;
use tsify::Tsify;

/// The lines that are shown on each side of a faulty one.
const CONTEXT_LINES: usize = 2;
/// The words that are shown before a faulty one.
const CONTEXT_WORDS: usize = 12;
const LONGEST_LINE: usize = 300;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    lines: Vec<ListedLine>,
    /// The number of the line at fault.
    faulty: Option<usize>,
    /// An earlier line that may be the wrong one instead.
    suspect: Option<usize>,
    has_more: bool,
    /// Whether the fault is that no more lines follow.
    ends_early: bool,
}

/// A line in three parts, of which the middle one is a faulty word or empty.
#[derive(Serialize, Tsify)]
pub struct ListedLine {
    number: usize,
    parts: [String; 3],
}

impl Listing {
    pub fn start(text: &str, count: usize) -> Self {
        Self::new(text, 0, count, |_, line| plain(line))
    }

    pub fn early_end(text: &str) -> Self {
        let text = text.trim_end();
        let skipped = lines(text).count().saturating_sub(CONTEXT_LINES);
        Self { ends_early: true, ..Self::new(text, skipped, CONTEXT_LINES, |_, line| plain(line)) }
    }

    /// Lists the lines around line `faulty`. If `word` is given, every line is cut to the words
    /// around that one. Lines and words count from 1.
    pub fn around(text: &str, faulty: usize, word: Option<usize>) -> Self {
        let show = |number, line: &str| match word {
            Some(word) => around_word(line, word, number == faulty),
            None => plain(line),
        };
        let skipped = faulty.saturating_sub(CONTEXT_LINES + 1);
        Self { faulty: Some(faulty), ..Self::new(text, skipped, 2 * CONTEXT_LINES + 1, show) }
    }

    /// Shows an earlier line too, which may be the wrong one instead.
    pub fn suspect(&mut self, text: &str, number: usize) {
        self.suspect = Some(number);
        if self.lines.first().is_some_and(|first| first.number > number) {
            let line = lines(text).nth(number - 1).unwrap_or_default();
            self.lines.insert(0, ListedLine { number, parts: plain(line) });
        }
    }

    fn new(
        text: &str,
        skipped: usize,
        count: usize,
        show: impl Fn(usize, &str) -> [String; 3],
    ) -> Self {
        let mut rest = (1..).zip(lines(text)).skip(skipped);
        let shown = rest.by_ref().take(count);
        let lines = shown.map(|(number, line)| ListedLine { number, parts: show(number, line) });
        let lines = lines.collect();
        Self {
            lines,
            faulty: None,
            suspect: None,
            has_more: rest.next().is_some(),
            ends_early: false,
        }
    }
}

/// Splits a text into lines. Like the library's `Reader`, it treats a lone carriage return as a
/// line end.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn plain(line: &str) -> [String; 3] {
    [shortened(line), String::new(), String::new()]
}

fn around_word(line: &str, word: usize, is_faulty: bool) -> [String; 3] {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (before, rest) = words.split_at((word - 1).min(words.len()));
    let (left_out, before) = before.split_at(before.len().saturating_sub(CONTEXT_WORDS));
    let (marked, after) = rest.split_at(usize::from(is_faulty).min(rest.len()));
    let ellipsis = (!left_out.is_empty()).then_some(&"…");
    let before: String = ellipsis.into_iter().chain(before).flat_map(|&it| [it, " "]).collect();
    let after = if marked.is_empty() { after.join(" ") } else { format!(" {}", after.join(" ")) };
    [before, marked.concat(), after].map(|part| shortened(&part))
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
