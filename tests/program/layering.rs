//! The layers of `docs/architecture.md`, checked against the source's text.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use those after it.
const LAYERS: [&str; 8] = ["lab", "api", "cli", "tui", "words", "play", "store", "engine"];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The files under `src` whose code has one of `words`. Tests and comments are left out.
fn files_with(words: &[&str]) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let has_word = |path: &PathBuf| {
        let text = fs::read_to_string(path).unwrap_or_default();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        lines.any(|line| words.iter().any(|word| line.contains(word)))
    };
    let name =
        |path: PathBuf| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
    files_in(&root)
        .into_iter()
        .filter(has_word)
        .map(name)
        .filter(|name| !name.contains("tests"))
        .collect()
}

fn assert_only_in(allowed: &[&str], words: &[&str]) {
    let mut files = files_with(words);
    assert!(!files.is_empty(), "no file has any of {words:?}");
    files.retain(|file| !allowed.iter().any(|start| file.starts_with(start)));
    assert!(files.is_empty(), "{words:?} in {files:?}");
}

#[test]
fn a_layer_uses_only_those_below_it() {
    for above in 1..LAYERS.len() {
        let paths: Vec<String> =
            LAYERS[..above].iter().map(|layer| format!("crate::{layer}")).collect();
        assert_only_in(&LAYERS[..above], &paths.iter().map(String::as_str).collect::<Vec<_>>());
    }
    // A group at the crate's root would hide a layer's name from the check above.
    assert_eq!(files_with(&["use crate::{"]), [""; 0]);
}

#[test]
fn a_folder_of_the_engine_uses_only_those_below_it() {
    let folders = ["coach", "ai", "pdn", "game", "sets", "search", "board"];
    for (place, folder) in folders.iter().enumerate() {
        let users = files_with(&[&format!("crate::engine::{folder}")]);
        for below in &folders[place + 1..] {
            let user = users.iter().find(|file| file.starts_with(&format!("engine/{below}/")));
            assert_eq!(user, None, "it uses {folder}");
        }
    }
}

#[test]
fn only_the_store_writes_files() {
    let readers_of_folders = ["tui/look/theme", "tui/screens/file_picker"];
    // Windows flushes a pipe only as a `File`.
    let allowed = [&["store", "lab", "play/outside/system"][..], &readers_of_folders].concat();
    assert_only_in(&allowed, &["std::fs"]);
    assert_only_in(&["store/disk", "lab"], &["fs::write", "File::options", "File::create_new"]);
}

#[test]
fn the_terminal_and_its_keys_stay_in_the_front_end() {
    assert_only_in(&["tui"], &["ratatui::", "crossterm::"]);
    assert_only_in(&["tui/keymap"], &["KeyCode"]);
}

#[test]
fn only_the_rule_sets_and_their_words_name_a_game() {
    let allowed = ["engine/sets", "words/games", "api", "lab"];
    assert_only_in(&allowed, &["GameKind::Triangle", "GameKind::Simple", "GameKind::American"]);
    assert_only_in(&allowed, &["Position::Triangle", "Position::Simple", "Position::American"]);
}
