//! `overleap hub`.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::Home;

fn answers(script: &str) -> Vec<String> {
    Home::new().run("hub", script).out.lines().map(str::to_owned).collect()
}

#[test]
fn the_handshake_and_a_move() {
    let lines = answers(
        "hub\nset-param name=variant value=english\ninit\nping\nnew-game\npos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww moves=\"11-15 22-18\"\nlevel move-time=0.01\ngo think\n",
    );
    assert!(lines[0].starts_with("id name=Overleap version="));
    let [wait, ready, pong, info, done] = &lines[lines.len() - 5..] else { panic!() };
    assert_eq!([wait, ready, pong, done], ["wait", "ready", "pong", "done move=15x22x18"]);
    assert!(
        info.starts_with("info depth=") && info.split(' ').skip(1).all(|item| item.contains('='))
    );
}

#[test]
fn positions_are_turned_and_captures_list_what_they_take() {
    // Dark on 6 and 1; Light on 9, 17 and 32.
    let position = "pos pos=Wbeeeeeeeeeeeeeebeeeeeeebeeweeeew";
    assert_eq!(
        answers(&format!("{position}\nlevel depth=3\ngo think\n"))[1],
        "done move=6x22x9x17"
    );
    assert!(
        answers(&format!("{position} moves=\"06x22x17x09\"\nlevel nodes=100\ngo think\n"))[1]
            .starts_with("done move=32-")
    );
}

#[test]
fn level_lines_add_up_until_a_search_and_unknown_commands_are_ignored() {
    let deepest = |input: &str| {
        let lines = answers(&format!("set-param name=book value=false\n{input}\ngo analyze\n"));
        assert!(!lines.concat().contains("error"), "{lines:?}");
        let depth =
            |line: &String| line.split_once(" depth=")?.1.split(' ').next()?.parse::<u32>().ok();
        lines.iter().rev().find_map(depth).unwrap()
    };
    assert_eq!(deepest("level depth=3\nlevel nodes=100000000\nwibble a=1"), 3);
    assert_eq!(deepest("level depth=3\nlevel depth=4"), 4);
    assert!(deepest("level depth=1\ngo analyze\nlevel nodes=2000") > 1);
}

#[test]
fn stop_ends_an_endless_search_and_a_bad_position_gets_no_move() {
    assert!(answers("level infinite\ngo think\nstop\n")[1].starts_with("done move="));
    let lines = answers("pos moves=\"11-19\"\ngo think\nset-param name=threads value=0\n");
    assert!(
        lines[0].starts_with("error message=\"illegal move 11-19")
            && lines[2] == "done"
            && lines[3].contains("threads")
    );
}

#[test]
fn a_proved_result_is_a_hundred_less_its_plies() {
    // Dark on 14 takes Light's last man, on 18.
    let won = answers("pos pos=Weeeeeeeeeeeeeebeeeweeeeeeeeeeeee\nlevel depth=4\ngo think\n");
    assert!(won[0].contains(" score=99.99 "), "{won:?}");
    // Dark's last man, on 4, has to step to 8, where Light's on 11 takes him.
    let lost = answers("pos pos=Weeeeeeeeeeeeeeeeebeeebeeeeeeweee\nlevel depth=4\ngo think\n");
    assert!(lost[0].contains(" score=-99.98 "), "{lost:?}");
}

#[test]
fn every_search_is_answered_at_stop_at_quit_and_at_the_end_of_input() {
    for ending in ["stop\nping\n", "quit\n", ""] {
        let lines = answers(&format!(
            "level move-time=100000\ngo think\ngo think\ngo ponder\nping\n{ending}"
        ));
        assert_eq!(lines[0], "pong");
        assert_eq!(
            lines.iter().filter(|line| line.starts_with("done move=")).count(),
            3,
            "{lines:?}"
        );
    }
}

#[test]
fn analysis_tells_of_each_depth_with_its_line() {
    let lines = answers("level depth=6\ngo analyze\n");
    for depth in 1..=6 {
        let told = lines.iter().find(|line| line.starts_with(&format!("info depth={depth} ")));
        assert!(
            told.is_some_and(|line| line.contains(" pv=\"") && line.ends_with('"')),
            "{lines:?}"
        );
    }
    let [.., last, done] = &lines[..] else { panic!() };
    assert!(last.contains(&format!("pv=\"{} ", done.strip_prefix("done move=").unwrap())));
}

#[test]
fn a_ponder_hit_starts_the_clock() {
    for (seconds, is_done_by_itself) in [("100000", false), ("0.01", true)] {
        let home = Home::new();
        let mut engine = home.command("hub").spawn().unwrap();
        let mut input = engine.stdin.take().unwrap();
        let output = BufReader::new(engine.stdout.take().unwrap());
        let (sender, done) = mpsc::channel();
        thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .filter(|line| line.starts_with("done"))
                .try_for_each(|line| sender.send(line))
        });
        let a_while = Duration::from_millis(300);
        writeln!(input, "level move-time={seconds}\ngo ponder").unwrap();
        assert!(done.recv_timeout(a_while).is_err());
        writeln!(input, "ponder-hit").unwrap();
        let timeout = if is_done_by_itself { Duration::from_secs(30) } else { a_while };
        assert_eq!(done.recv_timeout(timeout).is_ok(), is_done_by_itself);
        writeln!(input, "quit").unwrap();
        assert!(engine.wait().unwrap().success());
    }
}
