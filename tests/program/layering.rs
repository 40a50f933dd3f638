//! Imports run one way.

use std::fs;
use std::path::Path;

/// Every line of the code under `path`, tests aside.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|name| name == "tests") => String::new(),
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn lower_layers_know_nothing_of_higher_ones() {
    let above_rules = "engine::ai engine::game engine::pdn engine::coach Position:: Game::";
    let layers = [
        (
            "engine",
            "crate::tui crate::cli crate::play crate::store crate::lab crate::api ratatui crossterm std::fs std::io println!",
        ),
        ("engine/rules.rs", "super:: crate::"),
        ("engine/triangle", above_rules),
        ("engine/checkers", above_rules),
        ("engine/game.rs", "ai:: pdn:: coach::"),
        ("engine/ai", "pdn:: coach::"),
        ("engine/pdn", "coach::"),
        ("store", "crate::tui crate::cli crate::play ratatui crossterm"),
        ("play", "crate::tui crate::cli ratatui crossterm"),
        ("tui", "crate::cli"),
    ];
    for (layer, forbidden) in layers {
        let code = source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/legacy").join(layer));
        let found: Vec<&str> = forbidden.split(' ').filter(|name| code.contains(name)).collect();
        assert!(!code.is_empty() && found.is_empty(), "{layer} uses {found:?}");
    }
}
