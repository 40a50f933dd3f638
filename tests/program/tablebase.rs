//! `overleap tables`, and what the other commands make of the tablebase.

use std::fs;

use crate::{Home, json_lines, run};

fn best(home: &Home, position: &str) -> (serde_json::Value, String) {
    let output = home.run(&format!("best american --position {position} --time 20 --json"), "");
    assert_eq!(output.status, 0);
    (json_lines(&output.out).remove(0), output.err)
}

#[test]
fn best_gives_the_outcome_of_five_pieces_however_short_the_time() {
    let home = Home::new();
    for (position, outcome) in [
        ("B:WK1,K32:BK14,K15,K18", "win"),
        ("W:WK1,K32:BK14,K15,K18", "loss"),
        ("B:WK1,K2,K3:BK30,K31,K32", ""),
    ] {
        let (answer, warnings) = best(&home, position);
        assert_eq!((answer["outcome"].as_str().unwrap_or_default(), &*warnings), (outcome, ""));
        assert_eq!(answer["score"].is_null(), !outcome.is_empty());
    }
}

#[test]
fn nothing_is_built_unasked() {
    let home = Home::new();
    let told = home.run("tables", "");
    assert_eq!(told.status, 0);
    for part in ["have not been built", "MB of memory", "overleap tables --pieces 6"] {
        assert!(told.out.contains(part), "{}", told.out);
    }
    assert!(home.run("tables --pieces 5", "").out.contains("built in"));
    assert!(!home.0.path().join("overleap").exists());
    assert_eq!(run("tables --pieces 7").status, 2);
}

#[test]
fn a_damaged_table_is_named_by_whatever_needs_it() {
    let home = Home::new();
    let folder = home.0.path().join("overleap/tables");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("kkk-kkk.table"), "OLFATES1").unwrap();
    let (answer, warnings) = best(&home, "B:WK1,K2,K3:BK30,K31,K32");
    assert!(answer["outcome"].is_null());
    assert!(warnings.contains("kkk-kkk.table is cut short"), "{warnings}");
    let checked = home.run("tables", "");
    assert!(checked.out.contains("kkk-kkk.table is cut short"), "{}", checked.out);
    assert!(checked.err.contains("overleap tables --pieces 6"), "{}", checked.err);
    assert_eq!(checked.status, 1);
}

#[test]
fn a_folder_that_cannot_be_made_is_found_before_any_work() {
    let home = Home::new();
    fs::write(home.0.path().join("overleap"), "").unwrap();
    let output = home.run("tables --pieces 6", "");
    assert_eq!(output.status, 1);
    assert!(output.err.contains("cannot write in"), "{}", output.err);
}
