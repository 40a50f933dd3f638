//! The program on a disk that is full, stuck or shared.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;

use portable_pty::CommandBuilder;

use crate::terminal::{Terminal, eventually, in_home};
use crate::{Home, PROGRAM};

#[test]
fn a_file_size_limit_is_a_warning() {
    let home = Home::new();
    let mut limited = CommandBuilder::new("sh");
    limited.args(["-c", "ulimit -f 0; exec \"$0\" play american --second human", PROGRAM]);
    let mut terminal = Terminal::spawn(in_home(limited, &home, &[]));
    terminal.send("11-15\r").shows("Not saved: File too");
    terminal.send("22-18\r").shows("played 22-18");
    assert!(terminal.send("\x03").exit().success());
    assert!(eventually(|| terminal.is_restored()));
}

const SAVE_A_GAME: &str = "play american --second human --plain --save";

#[test]
fn a_file_that_another_program_is_replacing_is_left_to_it() {
    let home = Home::new();
    home.run(SAVE_A_GAME, "11-15\n");
    let original = home.saved_games().remove(0);
    let before = fs::read_to_string(&original).unwrap();
    let held = File::open(&original).unwrap();
    held.lock().unwrap();
    let mut terminal = Terminal::start(&home, "resume");
    terminal.send("22-18\r15x22\r").shows("15x22").shows("The saved file has");
    assert!(terminal.send("\x03").exit().success());
    let fork = home.saved_games().into_iter().find(|path| *path != original).unwrap();
    assert!(fs::read_to_string(fork).unwrap().contains("2. 15x22"));
    assert_eq!(fs::read_to_string(&original).unwrap(), before);
}

#[test]
fn drafts_of_killed_saves_are_removed_and_nothing_else_is() {
    let home = Home::new();
    home.run(SAVE_A_GAME, "11-15\n");
    let folder = home.0.path().join("overleap");
    let dead =
        [".overleap-draft-Ab12Cd", "games/.overleap-draft-Ef34Gh"].map(|name| folder.join(name));
    let kept =
        ["games/.overleap-draft-Live00", "games/.draft-notes.txt"].map(|name| folder.join(name));
    for path in dead.iter().chain(&kept) {
        fs::write(path, "1. 11-").unwrap();
    }
    let in_use = File::open(&kept[0]).unwrap();
    in_use.lock().unwrap();
    home.run("resume --plain", "22-18\n");
    assert_eq!(dead.map(|path| path.exists()), [false; 2]);
    assert_eq!(kept.map(|path| path.exists()), [true; 2]);
}

#[test]
fn new_folders_are_private() {
    let home = Home::new();
    home.run(SAVE_A_GAME, "11-15\n");
    for folder in ["overleap", "overleap/games"] {
        let mode = fs::metadata(home.0.path().join(folder)).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o700, "{folder}");
    }
}
