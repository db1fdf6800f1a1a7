//! What the full-screen game shows, and how keys and the mouse change it.

use std::ops::ControlFlow;

use presolved::chomp::{Bite, Game, Player};
use ratatui::crossterm::event::{
    KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::layout::{Layout, Square};

/// The columns that Page Up and Page Down move.
const LEAP: u64 = 10;

pub struct State {
    pub game: Game<'static>,
    /// Whether the person is being asked who starts.
    pub is_choosing: bool,
    /// Always on a square of the bar.
    pub cursor: Square,
    pub message: String,
}

impl State {
    pub fn new(game: Game<'static>, first: Option<Player>) -> Self {
        let cursor = Square { column: 1, row: 1 };
        let mut state = Self { game, is_choosing: true, cursor, message: String::new() };
        if let Some(first) = first {
            state.start(first);
        }
        state
    }

    pub fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        let Square { column, row } = self.cursor;
        let code = match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                KeyCode::Esc
            }
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        match code {
            KeyCode::Esc | KeyCode::Char('q') => return ControlFlow::Break(()),
            KeyCode::Enter | KeyCode::Char('y') if self.is_choosing => self.start(Player::You),
            KeyCode::Char('c') if self.is_choosing => self.start(Player::Computer),
            _ if self.is_choosing => {}
            KeyCode::Left => self.point_at(column - 1, row),
            KeyCode::Right => self.point_at(column.saturating_add(1), row),
            KeyCode::Up => self.point_at(column, row + 1),
            KeyCode::Down => self.point_at(column, row - 1),
            KeyCode::PageUp => self.point_at(column.saturating_sub(LEAP), row),
            KeyCode::PageDown => self.point_at(column.saturating_add(LEAP), row),
            KeyCode::Home => self.point_at(1, row),
            KeyCode::End => self.point_at(u64::MAX, row),
            KeyCode::Enter | KeyCode::Char(' ') => self.bite(self.cursor),
            KeyCode::Char('h') => match self.game.hint() {
                Ok(Some(hint)) => {
                    self.message = hint.to_string();
                    self.point_at(hint.bite.column(), hint.bite.row());
                }
                Ok(None) => {}
                Err(failure) => self.message = failure.to_string(),
            },
            KeyCode::Char('u') => self.message = self.game.undo().to_string(),
            KeyCode::Char('n') => {
                self.start(Player::You);
                self.is_choosing = true;
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    pub fn mouse(&mut self, event: MouseEvent, layout: &Layout) {
        let Some(square) = layout.square_at(Position::new(event.column, event.row)) else { return };
        match event.kind {
            MouseEventKind::Down(MouseButton::Left) if self.is_choosing => self.start(Player::You),
            MouseEventKind::Down(MouseButton::Left) => self.bite(square),
            MouseEventKind::Moved if self.game.position().has_square(square.column, square.row) => {
                self.cursor = square
            }
            _ => {}
        }
    }

    fn start(&mut self, first: Player) {
        self.is_choosing = false;
        let started = self.game.start(first);
        self.cursor = Square { column: u64::MAX, row: u64::MAX };
        self.await_bite();
        if let Err(failure) = started {
            self.message = failure.to_string();
        }
    }

    fn bite(&mut self, square: Square) {
        if self.game.ending().is_some() {
            return;
        }
        match Bite::new(square.column, square.row).and_then(|bite| self.game.bite(bite)) {
            Ok(()) => self.await_bite(),
            Err(illegal) => self.message = format!("Not there: {illegal}."),
        }
    }

    fn await_bite(&mut self) {
        self.message = self.game.last_reply().map(ToString::to_string).unwrap_or_default();
        self.point_at(self.cursor.column, self.cursor.row);
    }

    /// Moves the cursor to the nearest square of the bar.
    fn point_at(&mut self, column: u64, row: u64) {
        let lengths = self.game.position().lengths();
        let row = row.clamp(1, lengths.len() as u64);
        self.cursor = Square { column: column.clamp(1, lengths[row as usize - 1]), row };
    }
}
