use std::io::Read;
use std::thread;
use std::time::Duration;

use crate::Home;
use crate::terminal::{Terminal, command, eventually};

#[test]
fn every_exit_restores_the_terminal_even_while_the_computer_thinks() {
    for exit in ["qq", "\x03", "TERM", "INT", "HUP"] {
        let home = Home::new();
        let mut terminal =
            Terminal::start(&home, "play american --first master --second human --clock 600");
        assert!(!terminal.shows("thinking").is_restored());
        let is_signal = exit.starts_with(char::is_uppercase);
        let status = if is_signal { terminal.signal(exit) } else { terminal.send(exit) }.exit();
        assert!(eventually(|| terminal.is_restored()) && status.success() != is_signal, "{exit:?}");
    }
}

#[test]
fn a_closed_terminal_ends_it_with_or_without_a_hangup_signal() {
    for is_controlling in [true, false] {
        let home = Home::new();
        let pair =
            portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
        let mut program = command(&home, "play triangle", &[]);
        program.set_controlling_tty(is_controlling);
        let mut child = pair.slave.spawn_command(program).unwrap();
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
        drop(pair);
        let has_ended = eventually(|| child.try_wait().unwrap().is_some());
        child.kill().ok();
        assert!(has_ended);
    }
}

#[test]
fn ctrl_z_suspends_with_the_clock_stopped_and_continuing_redraws() {
    let home = Home::new();
    let mut terminal = Terminal::start(&home, "play american --second human --clock 0.03");
    terminal.send("11-15\r\x1a");
    assert!(eventually(|| terminal.is_stopped() && terminal.is_restored()));
    // Longer than the 1.8 seconds on the clock.
    thread::sleep(Duration::from_secs(2));
    assert!(
        !terminal.signal("CONT").shows("played 11-15").shows("0:02").text().contains("Game over")
    );
    assert!(!terminal.is_restored());
}

#[test]
fn idle_it_writes_nothing() {
    let home = Home::new();
    let mut terminal = Terminal::start(&home, "play american");
    terminal.send("\r").shows("Enter steps");
    thread::sleep(Duration::from_millis(300));
    let before = terminal.output();
    terminal.send("\x1b[<35;10;10M");
    thread::sleep(Duration::from_millis(700));
    assert_eq!(terminal.output(), before);
}

#[test]
fn it_follows_the_window_the_mouse_and_not_a_paste() {
    let home = Home::new();
    let mut terminal = Terminal::start(&home, "");
    terminal
        .resize(30, 10)
        .shows("Needs 40x12")
        .resize(80, 24)
        .click("American checkers", 0)
        .shows("‹ American")
        .click("American checkers", 0)
        .shows("Capture or block");
    terminal
        .send("\x1b[200~qq\x1b[201~")
        .shows("To open a pasted")
        .click("●", 1)
        .click("◆", 0)
        .shows("Your move")
        .shows("played");
    terminal.resize(200, 56);
    assert!(eventually(|| terminal.text().contains("Men step one square")));
    terminal.send("c").shows("Copied");
    assert!(terminal.output().contains("\x1b]52;c;") && !terminal.has_mouse());
    assert!(terminal.send("\x1b").shows("Your move").has_mouse());
}

#[test]
fn keys_that_arrive_together_are_keys_however_many_there_are() {
    let home = Home::new();
    let mut terminal = Terminal::start(&home, "play american --second human");
    terminal.send("11-15\r23-19\ru").shows("played 11-15").shows("r redo");
    terminal.send(&("f".repeat(3000) + "ru22-18\r")).shows("played 22-18");
    terminal.send("?resign\ry").shows("resigned");
}

#[test]
fn ctrl_l_repaints_and_a_resize_does_so_even_after_an_unknown_key() {
    let home = Home::new();
    let mut terminal = Terminal::start(&home, "play american --second human");
    terminal.seen.lock().unwrap().parser.process(b"\x1b[2J");
    assert!(eventually(|| terminal.send("\x0c").output().matches("Player 2").count() > 1));
    terminal.send("\x1b[E");
    thread::sleep(Duration::from_millis(100));
    terminal.resize(30, 10).shows("Needs 40x12");
}

#[test]
fn every_frame_is_synchronized() {
    let home = Home::new();
    let mut terminal = Terminal::start(&home, "play american --second human");
    let output = terminal.send("11-15\r").shows("played 11-15").output();
    let frames: Vec<&str> = output.split("\x1b[?2026l").collect();
    for frame in &frames[..frames.len() - 1] {
        let (before, _) = frame.split_once("\x1b[?2026h").unwrap();
        assert!(!before.contains(['H', 'J', ' ']), "{before:?}");
    }
    assert!(frames.len() > 2);
}

#[test]
fn colours_and_characters_follow_the_terminal() {
    let output = |flags: &str, variables: &[(&str, &str)]| {
        let home = Home::new();
        Terminal::spawn(command(&home, &format!("play american {flags}"), variables))
            .send("\r")
            .shows("Enter steps")
            .output()
    };
    let codes = |text: &str| ["48;2;", "48;5;", "47m"].map(|code| text.contains(code));
    assert_eq!(codes(&output("", &[("COLORTERM", "truecolor")]))[..2], [true, false]);
    assert_eq!(codes(&output("", &[]))[..2], [false, true]);
    assert_eq!(codes(&output("", &[("TERM", "xterm")])), [false, false, true]);
    let colourless = output("", &[("NO_COLOR", "1")]);
    assert!(codes(&colourless) == [false; 3] && colourless.contains("\x1b[7m"));
    assert!(output("--ascii", &[]).is_ascii() && output("", &[("LC_ALL", "C")]).is_ascii());
    assert!(!output("", &[("LC_ALL", "ja_JP.UTF-8")]).contains(['●', '▄']));
}
