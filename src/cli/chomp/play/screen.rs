//! Runs the full-screen game, and gives the terminal back on every way out.

use std::io;
use std::panic;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

use super::game::{Game, Player};
use super::layout::Layout;
use super::state::State;
use super::view;
use crate::cli::output::takes_colour;
use crate::cli::signals::Signals;
use crate::cli::{Error, Result};

/// How soon a signal is noticed.
const TICK: Duration = Duration::from_millis(100);

/// Plays until the person quits. Gives the result, if the game reached one.
pub fn run(game: Game, first: Option<Player>) -> Result<Option<&'static str>> {
    let signals = Signals::hold()?;
    let earlier_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore();
        earlier_hook(panic);
    }));
    let mut state = State::new(game, first);
    let played = play(&mut state, &signals);
    restore();
    played.map_err(|cause| Error::failed(format_args!("cannot use the terminal: {cause}")))?;
    Ok(state.game.result())
}

fn play(state: &mut State, signals: &Signals) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    let mut terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
    let has_colour = takes_colour(&io::stdout());
    let mut layout = Layout::default();
    loop {
        terminal.draw(|frame| layout = view::draw(frame, state, has_colour))?;
        while !signals.received() && !event::poll(TICK)? {}
        if signals.received() {
            return Ok(());
        }
        match event::read()? {
            Event::Key(key) if key.is_press() && state.press(key).is_break() => return Ok(()),
            Event::Mouse(mouse) => state.mouse(mouse, &layout),
            _ => {}
        }
    }
}

/// Each step is tried whatever became of the other.
fn restore() {
    _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    _ = terminal::disable_raw_mode();
}
