//! The commands that print one answer, and the exit statuses of all.

use crate::{Home, json_lines, run};

#[test]
fn moves_and_perft_print_only_their_answer() {
    assert_eq!(run("moves Simple --position B:W14,23,32:B9").out, "9-13\n9x18\n9x18x27\n");
    assert_eq!(run("moves AMERICAN-CHECKERS --position B:W5:B").out, "");
    assert_eq!(run("moves triangle --position T:.TS..").out, "@1\n2x4\n");
    let perft = run("perft triangle 16 --width 12");
    assert!(perft.out == "3902\n" && perft.err.contains("a second"));
}

#[test]
fn best_reports_what_is_proved() {
    let cases = [
        (
            "triangle",
            r#"{"move":"@1","outcome":"win","plies":41,"score":null,"depth":0,"nodes":0}"#,
        ),
        (
            "triangle --width 14",
            r#"{"move":"@1","outcome":"draw","plies":null,"score":null,"depth":0,"nodes":0}"#,
        ),
        (
            "american --position W:WK29:BK25",
            r#"{"move":"29x22","outcome":"win","plies":1,"score":null,"depth":0,"nodes":0}"#,
        ),
        (
            "american --position B:W5:B",
            r#"{"move":null,"outcome":"loss","plies":0,"score":null,"depth":0,"nodes":0}"#,
        ),
    ];
    for (args, answer) in cases {
        assert_eq!(run(&format!("best {args} --json")).out.trim(), answer);
    }
    let estimate = &json_lines(&run("best american --time 30 --threads 2 --json").out)[0];
    assert!(
        estimate["outcome"].is_null()
            && estimate["score"].as_i64().unwrap().abs() < 50
            && estimate["nodes"].as_u64() > Some(0)
    );
    assert!(run("best american --position B:W5:B").out.starts_with("no move"));
}

#[test]
fn a_seed_repeats_the_move() {
    // Too wide to solve, so `master` searches all its nodes, and Triangle's are the cheapest.
    let wide = "triangle --position T:.T.T.T......T....S....S..S.S.S.";
    for (game, level) in [("simple", "novice"), (wide, "master")] {
        let args = format!("best {game} --level {level} --seed 7 --json");
        assert_eq!(run(&args).out, run(&args).out);
    }
}

#[test]
fn bad_input_gets_its_cause_and_the_right_status() {
    let cases = [
        ("moves checkers", 2, "simple-checkers or american-checkers"),
        ("moves chess", 2, "the games are"),
        ("moves triangle --width 65", 2, "1..=64"),
        ("moves american --width 9", 2, "only for triangle"),
        ("moves triangle --width 4 --position T:...", 2, "has 3 squares"),
        ("best american --level god", 2, "the levels are"),
        ("play american --first cat", 2, "a player is human"),
        ("play american --clock soon", 2, "as in 5+3"),
        ("play american --theme teak", 2, "there is no theme"),
        ("moves triangle --position T:S.T", 1, "never pass"),
        ("perft simple 1 --position B:WK5:B1", 1, "king on 5"),
        ("", 1, "--plain"),
        ("play triangle", 1, "--plain"),
        ("resume", 1, "no unfinished game"),
        ("check missing.pdn", 1, "cannot read missing.pdn"),
        ("check LICENSE", 1, "holds no game"),
        ("review tests/fixtures/club.pdn --game 9", 1, "choose 1 to 3"),
    ];
    for (args, status, cause) in cases {
        let output = run(args);
        assert!(
            output.status == status && output.err.contains(cause) && output.out.is_empty(),
            "{args}: {} {}",
            output.status,
            output.err
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in [
        "moves american",
        "completions bash",
        "man",
        "best triangle --json",
        "check tests/fixtures/club.pdn --json",
        "play triangle --plain",
    ] {
        let (home, (reader, writer)) = (Home::new(), std::io::pipe().unwrap());
        drop(reader);
        let output = home.command(args).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8(output.stderr).unwrap()),
            (Some(0), String::new()),
            "{args}"
        );
    }
}

#[test]
fn completions_and_the_manual_cover_the_commands() {
    assert!(run("completions zsh").out.contains("--random-opening"));
    let manual = run("man").out;
    assert!(
        manual.contains(".TH overleap")
            && manual.contains(".SS perft")
            && manual.contains("position")
    );
}

#[test]
fn a_handicapped_level_claims_no_proof() {
    let command = "best american --position B:WK7,K14:BK21 --level novice --seed 1187 --json";
    assert!(Home::new().run(command, "").out.contains(r#""outcome":null"#));
}
