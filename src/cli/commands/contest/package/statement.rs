//! Turns a statement into HTML. It knows only the LaTeX that the statements in `problems/` use.

use std::borrow::Cow;

use presolved::internal::text::escape_xml;

/// The LaTeX commands that take an argument. Each entry has the command with its opening brace, the
/// HTML that replaces it, and the HTML that replaces its closing brace.
const GROUPS: [(&str, &str, &str); 4] = [
    (r"\problemname{", "<h1>", "</h1>"),
    (r"\section*{", "<h2>", "</h2>"),
    (r"\emph{", "<em>", "</em>"),
    (r"\texttt{", "<code>", "</code>"),
];

const SYMBOLS: [(&str, &str); 8] = [
    (r"\le", "≤"),
    (r"\ge", "≥"),
    (r"\times", "×"),
    (r"\,", "\u{202f}"),
    (r"\bigskip", ""),
    (r"\noindent", ""),
    ("``", "“"),
    ("''", "”"),
];

/// A whole page, with the samples and their titles below the statement.
pub fn html<'a>(latex: &str, samples: impl Iterator<Item = (&'a str, Cow<'a, str>)>) -> String {
    let mut page = String::from("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n");
    for block in latex.split("\n\n").map(convert) {
        if let Some(name) = block.strip_prefix("<h1>").and_then(|it| it.strip_suffix("</h1>")) {
            page += &format!("<title>{name}</title>\n");
        }
        page += &if block.starts_with("<h") { block + "\n" } else { format!("<p>{block}</p>\n") };
    }
    page.extend(
        samples
            .map(|(title, text)| format!("<h2>{title}</h2>\n<pre>{}</pre>\n", escape_xml(&text))),
    );
    page + "</html>\n"
}

fn convert(block: &str) -> String {
    let text = SYMBOLS.iter().fold(escape_xml(block), |text, (from, to)| text.replace(from, to));
    let (mut html, mut closings, mut is_math) = (String::new(), Vec::new(), false);
    let mut rest = text.trim().chars();
    loop {
        let group = GROUPS.iter().find_map(|it| Some((rest.as_str().strip_prefix(it.0)?, it)));
        if let Some((inside, (_, opening, closing))) = group {
            (html, rest) = (html + opening, inside.chars());
            closings.push(closing);
            continue;
        }
        match rest.next() {
            None => return html,
            Some('}') => html.extend(closings.pop().copied()),
            Some('$') => is_math = !is_math,
            Some('^') => html.extend(rest.next().map(|it| format!("<sup>{it}</sup>"))),
            Some('_') => html.extend(rest.next().map(|it| format!("<sub>{it}</sub>"))),
            Some(letter) if is_math && letter.is_ascii_alphabetic() => {
                html += &format!("<var>{letter}</var>")
            }
            Some(character) => html.push(character),
        }
    }
}
