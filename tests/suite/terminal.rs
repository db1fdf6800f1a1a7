//! What only happens on a terminal, through a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::support::PRESOLVED;

const LEAVE_FULL_SCREEN: &str = "\x1b[?1049l";

struct Terminal {
    keyboard: File,
    child: Child,
    shown: Vec<u8>,
}

impl Terminal {
    fn run(arguments: &str, no_colour: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = openpt(flags).unwrap();
        unlockpt(&keyboard).unwrap();
        tcsetwinsize(&keyboard, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let end = || ioctl_tiocgptpeer(&keyboard, flags).unwrap();
        // `setsid` makes this terminal the program's own, in place of the one that runs the tests.
        // Tests that run in the background ignore interrupts, and the program would inherit that.
        let mut command = Command::new("setsid");
        command
            .args(["--ctty", "env", "--default-signal", PRESOLVED])
            .args(arguments.split(' '))
            .env("TERM", "xterm")
            .env("NO_COLOR", no_colour);
        let child = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        Self { keyboard: keyboard.into(), child, shown: Vec::new() }
    }

    /// Reads until some text has been shown, and gives all that has.
    #[track_caller]
    fn wait_for(&mut self, text: &str) -> String {
        loop {
            let shown = String::from_utf8_lossy(&self.shown).into_owned();
            if shown.contains(text) {
                return shown;
            }
            let mut buffer = [0; 4096];
            let count = self.keyboard.read(&mut buffer).unwrap_or(0);
            assert!(count > 0, "no {text:?} in {shown:?}");
            self.shown.extend(&buffer[..count]);
        }
    }

    fn type_in(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn is_cooked(&self) -> bool {
        tcgetattr(&self.keyboard)
            .unwrap()
            .local_modes
            .contains(LocalModes::ICANON | LocalModes::ECHO)
    }
}

#[test]
fn a_person_is_told_what_to_type_and_need_not_close_the_input() {
    for (command, typed, answer) in [
        ("chomp", "1\n1 3 3 3\n", "1 W 2 2"),
        ("tromino", "1\n2 2\n", "1 1 1 2 2 1"),
        ("dwarves", "1\nblack\n", "0 0"),
    ] {
        let mut terminal = Terminal::run(command, "");
        terminal.wait_for("Type ");
        terminal.type_in(typed);
        terminal.wait_for(answer);
        assert!(terminal.child.wait().unwrap().success());
    }
}

#[test]
fn colour_is_used_unless_declined() {
    for (no_colour, has_colour) in [("", true), ("1", false)] {
        let mut terminal = Terminal::run("chomp ask 3x3", no_colour);
        assert_eq!(terminal.wait_for("Grundy").contains('\x1b'), has_colour);
        assert!(terminal.child.wait().unwrap().success());
    }
}

#[test]
fn a_tiling_is_drawn_if_it_fits() {
    for (no_colour, has_colour) in [("", true), ("1", false)] {
        let mut terminal = Terminal::run("tromino tile 3x18", no_colour);
        assert_eq!(terminal.wait_for("┘\r\n").contains('\x1b'), has_colour);
        assert!(terminal.child.wait().unwrap().success());
    }
    for arguments in ["tromino tile 2x21", "tromino tile 2x3 --format cells"] {
        let mut terminal = Terminal::run(arguments, "");
        assert!(terminal.wait_for("\n").starts_with("1 1 "));
        assert!(terminal.child.wait().unwrap().success());
    }
}

#[test]
fn the_game_is_played_by_keys_and_by_mouse() {
    let click_on_2_2 = "\x1b[<0;11;4M";
    // A losing bite and its undoing; then the winning one, and the hint's.
    for keys in ["y\x1b[D\ru\x1b[A\x1b[C\rh\rq".to_owned(), format!("y{click_on_2_2}h\rq")] {
        let mut terminal = Terminal::run("chomp play 2x2", "");
        terminal.wait_for("first?");
        terminal.type_in(&keys);
        terminal.wait_for("The computer is left with the poisoned square. You win!\r\n");
        assert!(terminal.child.wait().unwrap().success());
    }
}

#[test]
fn a_square_can_be_typed_and_a_lost_game_is_reviewed() {
    // The same bite: plainly; after a correction; after a cancelled one; after two that are refused.
    for keys in ["1 2\r", "13\x7f, 1\x7f2 \r", "5 3\x1b[C1 2\r", "5\r99 1\r1 2\r"] {
        let mut terminal = Terminal::run("chomp play 3x12 --first you", "");
        terminal.wait_for("quit");
        terminal.type_in(&format!("{keys}q"));
        terminal.wait_for(
            "Your bite 1, column 1, row 2, threw it away: column 9, row 3 would have won.\r\n\
             You are left with the poisoned square. The computer wins.\r\n",
        );
        assert!(terminal.child.wait().unwrap().success());
    }
}

#[test]
fn the_terminal_is_restored_on_every_way_out() {
    let keys = ["q", "\x03", "\x1b"].map(Ok);
    for way_out in keys.into_iter().chain([Signal::TERM, Signal::INT, Signal::HUP].map(Err)) {
        let mut terminal = Terminal::run("chomp play 3x100 --first computer", "");
        terminal.wait_for("quit");
        assert!(!terminal.is_cooked());
        match way_out {
            Ok(key) => terminal.type_in(key),
            Err(signal) => kill_process(Pid::from_child(&terminal.child), signal).unwrap(),
        }
        assert!(terminal.wait_for(LEAVE_FULL_SCREEN).contains("\x1b[?1000l"));
        assert_eq!(terminal.child.wait().unwrap().success(), way_out.is_ok());
        assert!(terminal.is_cooked());
    }
}

#[test]
fn the_game_ends_when_its_terminal_goes_away() {
    let mut terminal = Terminal::run("chomp play", "");
    terminal.wait_for("first?");
    drop(terminal.keyboard);
    assert!(!terminal.child.wait().unwrap().success());
}
