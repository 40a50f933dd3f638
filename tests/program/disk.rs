//! The program on a disk that is full, stuck or shared.

use portable_pty::CommandBuilder;

use crate::terminal::{Terminal, eventually, in_home};
use crate::{Home, PROGRAM};

#[test]
fn a_file_size_limit_is_a_warning() {
    let home = Home::new();
    let mut limited = CommandBuilder::new("sh");
    limited.args(["-c", "ulimit -f 0; exec \"$0\" play american --second human", PROGRAM]);
    let mut terminal = Terminal::spawn(in_home(limited, &home, &[]));
    terminal.send("11-15\r").shows("Not saved: File too large");
    terminal.send("22-18\r").shows("Light played 22-18");
    assert!(terminal.send("\x03").exit().success());
    assert!(eventually(|| terminal.is_restored()));
}
