//! Draws the full-screen game. Each kind of square has its own glyph, so colour is optional.

use presolved::internal::chomp::Level;
use presolved::internal::text::ruler;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;

use super::layout::{Layout, Square};
use super::state::State;

const HEAD_LINES: u16 = 2;
const FOOT_LINES: u16 = 4;

/// Draws a frame, and returns its layout, which is needed to find the square under the mouse.
pub fn draw(frame: &mut Frame<'_>, state: &State, has_colour: bool) -> Layout {
    let screen = frame.area();
    let mut put = |x: u16, y: u16, text: &str, style: Style| {
        let style = if has_colour { style } else { Style { fg: None, ..style } };
        let place = Rect::new(x, y, text.chars().count().try_into().unwrap_or(u16::MAX), 1);
        frame.render_widget(Line::styled(text, style), place.intersection(screen));
    };
    let (plain, bold, dim) = (Style::new(), Style::new().bold(), Style::new().dim());
    let size = state.game.board().size();
    put(1, 0, &format!("Chomp {size}: whoever is left with the poisoned square, X, loses"), bold);

    let height = screen.height.saturating_sub(HEAD_LINES + FOOT_LINES);
    let layout = Layout::new(size, state.cursor, Rect::new(0, HEAD_LINES, screen.width, height));
    for panel in &layout.panels {
        put(
            panel.ruler.x,
            panel.ruler.y,
            &ruler(panel.columns.clone(), layout.square_width as u8),
            dim,
        );
    }
    for (square, place) in layout.squares() {
        let ([large, small], colour) = look(state, square);
        let (glyph, gap) = if place.height == 1 { (small, 0) } else { (large, 1) };
        let text = glyph.repeat(usize::from(place.width - 1 - gap));
        (place.top() + gap..place.bottom()).for_each(|y| put(place.x, y, &text, plain.fg(colour)));
        if layout.panels.iter().any(|panel| *panel.columns.start() == square.column) {
            let width = usize::from(place.x - 1);
            put(0, place.bottom() - 1, &format!("{:>width$}", square.row), dim);
        }
    }
    if layout.panels.is_empty() {
        put(1, 1, "The terminal is too small for the bar.", plain);
    }

    let foot = screen.height.saturating_sub(FOOT_LINES);
    let [message, status, note, keys] = footer(state);
    put(1, foot, &message, plain);
    put(1, foot + 1, &status, bold);
    put(1, foot + 2, &note, plain);
    put(1, foot + 3, &keys, dim);
    layout
}

/// A square's glyphs, for large and for small squares, and its colour.
fn look(state: &State, square: Square) -> ([&'static str; 2], Color) {
    let (game, cursor) = (&state.game, state.cursor);
    let is_previewed =
        !state.is_choosing && square.column >= cursor.column && square.row >= cursor.row;
    if square == (Square { column: 1, row: 1 }) {
        (["X", "X"], Color::Red)
    } else if !game.position().has_square(square.column, square.row) {
        let was_just_bitten =
            game.last_reply().is_some_and(|turn| turn.before.has_square(square.column, square.row));
        (if was_just_bitten { ["·", "·"] } else { [" ", " "] }, Color::Magenta)
    } else if is_previewed && square == cursor {
        (["▓", "@"], Color::Green)
    } else if is_previewed {
        (["░", "□"], Color::Cyan)
    } else {
        (["█", "■"], Color::Yellow)
    }
}

fn footer(state: &State) -> [String; 4] {
    if state.is_choosing {
        return ["", "Who bites first?", &opponent(state), "y you   c the computer   q quit"]
            .map(String::from);
    }
    if let Some(ending) = state.game.ending() {
        let review = state.review.map(|review| review.to_string()).unwrap_or_default();
        return [&state.message, &ending.to_string(), &review, "u undo   n new game   q quit"]
            .map(String::from);
    }
    let Square { column, row } = state.cursor;
    let above = &state.game.position().lengths()[row as usize - 1..];
    let eaten: u128 =
        above.iter().map(|length| u128::from(length.saturating_sub(column - 1))).sum();
    let status = match (column, row) {
        _ if !state.typing.is_empty() => format!("Your bite: {}_", state.typing),
        (1, 1) => "Your bite: the cursor is on the poisoned square.".into(),
        _ if eaten == 1 => format!("Your bite: column {column}, row {row} takes 1 square."),
        _ => format!("Your bite: column {column}, row {row} takes {eaten} squares."),
    };
    let keys = match state.typing.is_empty() {
        true => "arrows/mouse/digits aim  Enter/click bite  h hint  u undo  n new game  q quit",
        false => "type the column, a space and the row   Enter bite   Esc cancel",
    };
    [state.message.clone(), status, opponent(state), keys.into()]
}

/// The line that describes the computer's level. It shows the seed, so that the same game can be
/// played again.
fn opponent(state: &State) -> String {
    match state.level {
        Level::Perfect => String::new(),
        level => format!("Level: {level:?}, with --seed {}", state.seed),
    }
}
