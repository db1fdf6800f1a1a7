//! Runs the full-screen game, and restores the terminal however the game ends, even by a panic or a
//! signal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{panic, thread};

use anstream::{AutoStream, ColorChoice};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

use super::layout::Layout;
use super::state::State;
use super::view;
use crate::cli::error::{Error, Result};
use crate::cli::os::signals::Signals;

/// How often the wait for an event checks whether a signal has come.
const TICK: Duration = Duration::from_millis(100);

/// Plays until the person quits.
pub fn run(state: &mut State) -> Result {
    let signals = Signals::hold()?;
    let earlier_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore();
        earlier_hook(panic);
    }));
    let played = play(state, &signals);
    restore();
    played.map_err(|cause| Error::failed(format_args!("cannot use the terminal: {cause}")))
}

fn play(state: &mut State, signals: &Signals) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    let mut terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
    let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let (events, mut layout) = (read_events()?, Layout::default());
    loop {
        terminal.draw(|frame| layout = view::draw(frame, state, has_colour))?;
        match next_event(&events, signals)? {
            None => return Ok(()),
            Some(Event::Key(key)) if key.is_press() && state.press(key).is_break() => return Ok(()),
            Some(Event::Mouse(mouse)) => state.mouse(mouse, &layout),
            Some(_) => {}
        }
    }
}

/// Reads on a thread of its own, because a read from a terminal that has closed never returns.
fn read_events() -> io::Result<Receiver<io::Result<Event>>> {
    let (sender, events) = mpsc::sync_channel(0);
    thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    Ok(events)
}

/// Waits for an event, or gives `None` on a signal to stop.
fn next_event(
    events: &Receiver<io::Result<Event>>,
    signals: &Signals,
) -> io::Result<Option<Event>> {
    while !signals.received() {
        match events.recv_timeout(TICK) {
            Ok(event) => return event.map(Some),
            Err(_) if io::stdin().is_terminal() => {}
            Err(_) => return Err(io::Error::other("it has closed")),
        }
    }
    Ok(None)
}

/// Puts the terminal back in its normal mode. The second step is tried even if the first fails.
fn restore() {
    _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    _ = terminal::disable_raw_mode();
}
