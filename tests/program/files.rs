use std::fs;
use std::path::Path;

use crate::{Home, json_lines, run};

#[test]
fn check_reports_every_game_and_fails_if_any_does() {
    let output = run("check tests/fixtures/club.pdn --json");
    let lines: Vec<&str> = output.out.lines().collect();
    assert_eq!((output.status, lines.len()), (1, 3));
    assert!(
        lines[1].contains(r#""plies":2,"#)
            && lines[1].contains(r#""error":"line 13: ply 3, 9-13: You must jump with 15""#)
    );
    assert_eq!(
        lines[2],
        r#"{"game":3,"plies":0,"position":"W:WK19,K23:B12,K28","error":null,"warnings":[]}"#
    );
    let piped = Home::new().run("check -", "[Black \"a\x1b[2J\"] 11-15");
    assert!(piped.status == 0 && piped.out.contains("1 plies") && !piped.out.contains('\x1b'));
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let home = Home::new();
    let path = home.0.path().join("huge.pdn");
    fs::File::create(&path).unwrap().set_len(257 << 20).unwrap();
    let output = home.command("check").arg(path).output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("limit of 256 MB")
    );
}

#[test]
fn review_judges_each_ply_and_its_pdn_reads_back() {
    let home = Home::new();
    let game = "[FEN \"W:WK23:BK28\"] 23-19 28-24 {Oops.} 19x28";
    let json = home.run("review - --json", game).out;
    assert_eq!(
        json.lines().nth(1),
        Some(r#"{"ply":2,"move":"28-24","best":"28-32","verdict":"blunder"}"#)
    );
    assert_eq!(
        json.lines().nth(2),
        Some(r#"{"ply":3,"move":"19x28","best":"19x28","verdict":null}"#)
    );
    let annotated = home.run("review - --time 10", game).out;
    assert!(annotated.contains("28-24?? {Oops.}") && annotated.contains("Blunder."), "{annotated}");
    assert_eq!(home.run("check - --json", &annotated).out, home.run("check - --json", game).out);
}

/// These are other people's files, so they are not in the project. `.ci/run` asks for this test
/// when `OVERLEAP_PUBLIC_PDN` names a folder of them with an `expected.tsv`.
#[test]
#[ignore = "needs OVERLEAP_PUBLIC_PDN"]
fn public_files_read_as_expected() {
    let folder = std::env::var("OVERLEAP_PUBLIC_PDN").unwrap();
    let expected = fs::read_to_string(Path::new(&folder).join("expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> =
        expected.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let output = Home::new()
            .command("check --json")
            .arg(Path::new(&folder).join(rows[0][0]))
            .output()
            .unwrap();
        let games = json_lines(&String::from_utf8(output.stdout).unwrap());
        assert_eq!(games.len(), rows.len(), "{}", rows[0][0]);
        for (game, row) in games.iter().zip(rows) {
            assert_eq!(game["plies"].to_string(), row[2], "{row:?}");
            match row[3].strip_prefix("ERROR ") {
                Some(place) => assert!(
                    game["error"].as_str().unwrap().replace(',', "").contains(place),
                    "{row:?}"
                ),
                None => assert!(game["error"].is_null() && game["position"] == row[3], "{row:?}"),
            }
        }
    }
}

#[test]
fn review_keeps_right_to_left_marks_but_prints_no_escape_code() {
    let printed = Home::new().run("review - --time 0", "11-15 {שלום\u{200f} \x1b[2J}").out;
    assert!(printed.contains("{שלום\u{200f} \u{fffd}[2J}"), "{printed}");
}

#[test]
fn every_command_says_once_that_another_programs_file_is_not_pdn() {
    let shop = crate::workshop::Workshop::new();
    shop.write("game.rcf", "<description>\nIt starts 10-15.\n<moves>\n10-15;\n21-17;");
    for command in ["check", "review", "open --plain"] {
        let output = shop.run(&format!("{command} game.rcf"), "");
        assert_eq!((output.status, &*output.out, output.err.lines().count()), (1, "", 1));
        assert!(output.err.contains("game.rcf is not PDN"), "{}", output.err);
    }
}
