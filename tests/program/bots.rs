//! Programs that speak lines of JSON, and that may do anything at all.

use std::io::{BufRead, BufReader, Read};
use std::process::Command;

use crate::json_lines;
use crate::terminal::{Terminal, command, eventually};
use crate::workshop::{TRIANGLE, Workshop, assert_has};

/// A line of shell that answers with the first legal move.
const ANSWER: &str = r#"legal=${turn#*\"legal\":[\"}; echo "${legal%%\"*}""#;

fn write_bot(shop: &Workshop, each_turn: &str) {
    shop.write("bot.sh", &format!("while read -r turn; do\n{each_turn}\ndone\n"));
}

fn on_screen(shop: &Workshop, args: &[&str]) -> Terminal {
    let mut builder = command(&shop.0, "", &[]);
    builder.args(args);
    builder.cwd(shop.folder());
    Terminal::spawn(builder)
}

fn is_running(id: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", id.trim()]).output().unwrap().stdout;
    !matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

/// The process ids that a script has written to the file `ids`, once there are `count`.
fn ids(shop: &Workshop, count: usize) -> Vec<String> {
    let read = || std::fs::read_to_string(shop.folder().join("ids")).unwrap_or_default();
    assert!(eventually(|| read().split_whitespace().count() >= count));
    read().split_whitespace().map(str::to_owned).collect()
}

#[test]
fn each_turn_is_one_complete_line() {
    let shop = Workshop::new();
    write_bot(&shop, &format!("printf '%s\\n' \"$turn\" >&2; {ANSWER}"));
    let output = shop.run("play triangle --width 5 --second 'bot:sh bot.sh' --plain", "@1\n1-2\n");
    let turn = r#"{"game":"triangle","position":"S:.T..S","legal":["5-4"],"start":"T:.....","moves":["@1","@5","1-2"],"time_ms":1000}"#;
    assert_eq!(output.err.lines().nth(1), Some(turn));
    assert_has(&output.out, &["sh bot.sh moves from 5 to 4 (5-4)."]);
}

#[test]
fn a_program_that_misbehaves_loses_a_game_and_leaves_nothing_running() {
    let cases = [
        ("echo 9-9", "illegal move: answered \"9-9\""),
        ("echo bye >&2; exit 7", "exit: exited with status 7"),
        ("sleep 600", "time: gave no answer"),
        ("yes >&2", "time: gave no answer"),
        ("yes ''", "time: gave no answer"),
        ("tr -d '\\n' </dev/zero", "illegal move: wrote 1048576 bytes"),
    ];
    let check = |each_turn: &str, cause: &str| {
        let time = if cause.starts_with("time") { 1 } else { 60_000 };
        let shop = Workshop::new();
        write_bot(&shop, &format!("sleep 600 &\necho $$ $! >>ids\n{each_turn}"));
        let args = format!(
            "match triangle 'bot:sh bot.sh' random --games 2 --jobs 2 --time {time} --json"
        );
        let output = shop.run(&args, "");
        let games = json_lines(&output.out);
        assert_eq!((output.status, games.len()), (0, 2));
        assert!(
            games.iter().all(|game| game["forfeit"].as_str().unwrap().starts_with(cause)),
            "{games:?}"
        );
        assert!(eventually(|| !ids(&shop, 4).iter().any(|id| is_running(id))), "{each_turn}");
    };
    // Most of each case is a wait, so they run together.
    std::thread::scope(|scope| {
        for (each_turn, cause) in cases {
            scope.spawn(move || check(each_turn, cause));
        }
    });
}

#[test]
fn starting_up_is_not_counted_as_thinking() {
    let shop = Workshop::new();
    shop.write("bot.sh", &format!("sleep 1.2\nwhile read -r turn; do {ANSWER}; done"));
    let output = shop.run("match triangle 'bot:sh bot.sh' random --games 1 --time 1 --json", "");
    assert!(json_lines(&output.out)[0]["forfeit"].is_null(), "{}", output.out);
}

#[test]
fn nothing_is_left_running_however_the_game_ends() {
    for signal in ["TERM", "HUP", "KILL"] {
        let shop = Workshop::new();
        write_bot(&shop, "trap '' HUP TERM\nsleep 600 &\necho $$ $! >ids\nwait");
        let mut terminal = on_screen(&shop, &["play", "triangle", "--first", "bot:sh bot.sh"]);
        let ids = ids(&shop, 2);
        assert!(ids.iter().all(|id| is_running(id)));
        terminal.signal(signal).exit();
        assert!(eventually(|| !ids.iter().any(|id| is_running(id))), "{signal}");
    }
}

#[test]
fn ctrl_c_prints_the_standing_so_far() {
    let shop = Workshop::new();
    let mut child =
        shop.command("match simple novice random --games 1000000 --json").spawn().unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    let mut lines = String::new();
    out.read_line(&mut lines).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    out.read_to_string(&mut lines).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        &[&format!("stopped after {} game", json_lines(&lines).len()), "95% interval"],
    );
}

#[test]
fn only_a_person_starts_what_a_saved_game_names() {
    let shop = Workshop::new();
    let mark = shop.folder().join("started");
    shop.write("bot.sh", &format!("touch started\nwhile read -r turn; do {ANSWER}; done"));
    shop.run("play triangle --second 'bot:sh bot.sh' --plain --save", "@1\n");
    std::fs::remove_file(&mark).unwrap();
    let saved = shop.0.saved_games().remove(0).display().to_string();

    let refused = shop.run("resume --plain", "yes\n1-2\n");
    assert_eq!(refused.status, 1);
    assert_has(&refused.err, &["(sh bot.sh)", "in a terminal, or add --run-programs"]);
    for args in [
        format!("open '{saved}' --plain"),
        format!("check '{saved}'"),
        format!("review '{saved}' --time 0"),
    ] {
        assert_eq!(shop.run(&args, "next\nplay\n@9\n").status, 0);
    }
    let mut terminal = on_screen(&shop, &[]);
    terminal.shows("▸ Continue").send("\r").shows("Start this program?").shows("sh bot.sh");
    terminal.send("\r").shows("▸ Continue");
    assert!(!mark.exists());

    terminal
        .send("\r")
        .shows("Start this program?")
        .send("y")
        .shows("Your move")
        .send("1-2\r")
        .shows("stepped from 9 to 8");
    assert!(mark.exists());
}

#[test]
fn on_the_screen_a_file_is_logged_mended_retried_and_reloaded() {
    let Some(shop) = Workshop::with_python() else { return };
    shop.write(
        "game.py",
        "def choose_move(board, player):\n    print('\\x1b[2Jmusing')\n    return board[99]",
    );
    let mut terminal = on_screen(&shop, &["play", "triangle", "--second", "game.py"]);
    terminal
        .send("@1\r")
        .shows("game.py raised IndexError in choose_move(board, '■').")
        .shows("line 3, in choose_move");
    terminal.send("d").shows("  musing");
    shop.write("game.py", TRIANGLE);
    terminal.send("\r").shows("placed a piece on 9");

    shop.write("game.py", "def choose_move(board, player):\n    while True: pass");
    terminal.send("n").shows("sides swapped?").send("y").shows("Press m to stop it.");
    terminal
        .send("m")
        .shows("game.py was stopped before it answered.")
        .command("end the game")
        .shows("game.py gave no legal move.");
}

#[test]
fn the_menu_seats_a_program_and_remembers_it() {
    let shop = Workshop::new();
    write_bot(&shop, ANSWER);
    let open_picker = || {
        let mut terminal = on_screen(&shop, &[]);
        terminal.click("More ways to play", 0).click("Your own program", 0).shows("Seat a program");
        terminal
    };
    let mut terminal = open_picker();
    terminal
        .send("bot:sh bot.sh")
        .shows("Program: bot:sh bot.sh")
        .send("\r")
        .shows("‹ sh bot.sh ›");
    terminal.send("\r").shows("Your move").send("@1\r").shows("placed a piece on 9");
    terminal.send("\x03").exit();
    open_picker().shows("▸ bot:sh bot.sh");
}

/// The Python and shell examples of docs/bots.md. Its Rust examples run as documentation tests.
#[test]
fn the_guides_examples_play() {
    let Some(shop) = Workshop::with_python() else { return };
    let guide = include_str!("../../docs/bots.md");
    let blocks = |language: &str| {
        guide
            .split(&format!("```{language}\n"))
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
            .collect::<Vec<_>>()
    };
    let (files, commands): (Vec<&str>, Vec<&str>) = [blocks("python"), blocks("sh")]
        .concat()
        .into_iter()
        .partition(|block| block.starts_with("# "));
    for file in &files {
        shop.write(&file.lines().next().unwrap()[2..], file);
    }
    let commands: Vec<&str> = commands.iter().flat_map(|block| block.lines()).collect();
    assert!(files.len() >= 2 && commands.len() >= 4);
    let class = ["ada", "ben", "cy"].map(|name| format!("class/{name}/game.py"));
    class.iter().for_each(|file| drop(shop.write(file, crate::workshop::TRIANGLE)));
    for line in commands {
        let args =
            line.strip_prefix("overleap ").unwrap().replace("class/*/game.py", &class.join(" "));
        let extra = match args.split(' ').next() {
            Some("play") => "--plain",
            Some("match") if !args.contains("--games") => "--games 2 --jobs 1",
            _ => "",
        };
        let output = shop.run(&format!("{args} {extra}"), "@1\n11-15\n");
        assert!(
            output.status == 0 && !output.out.contains("forfeit"),
            "{line}\n{}{}",
            output.out,
            output.err
        );
    }
}
