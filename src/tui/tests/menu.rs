//! The menu, and the terms of a new game.

use crossterm::event::Event;

use super::Driver;
use crate::engine::GameKind;
use crate::tui::StartScreen;

#[test]
fn the_menu_asks_which_game_and_with_whom_and_remembers_both() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver
        .keys("++++++")
        .shows("‹ Level 12, Club ›")
        .keys("↓→⏎")
        .shows("Simple checkers")
        .shows("Player 2");
    let mut again = driver.restart(StartScreen::Menu);
    again
        .shows("‹ Simple checkers ›")
        .shows("▸ Play a friend")
        .keys("←↑⏎")
        .shows("■ Level 12, Club");
}

#[test]
fn turning_to_another_game_leaves_the_unfinished_one_alone() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.keys("⏎⏎q").shows("▸ Continue").keys("←").shows("▸ Play the computer");
    driver.keys("⏎").shows("American checkers").shows("Your move");
}

#[test]
fn each_game_is_offered_only_its_own_options() {
    let options = ["Width", "Random opening", "Turn the board"];
    for (keys, wanted) in
        [("", [true, false, false]), ("→", [false, false, true]), ("←", [false, true, true])]
    {
        let mut driver = Driver::open(StartScreen::Menu);
        driver
            .keys(keys)
            .click("More ways")
            .lacks("Turn the board")
            .lacks("your friend")
            .keys("↓↓←");
        assert_eq!(options.map(|option| driver.shows("your friend").has(option)), wanted);
    }
}

#[test]
fn the_width_comes_with_what_is_known_of_it() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver
        .click("More ways")
        .keys("↓↓↓↓")
        .shows("▲ can force a win on odd widths, and best play draws on even ones.");
    driver.keys("←←←←←←").shows("On 3, ■ can force a win.").keys("←←←").shows("64 is unsolved.");
    driver.keys("⎋").shows("width 64");
}

#[test]
fn everything_can_be_reached_in_the_smallest_window() {
    let places = [
        "Enter places",
        "Enter places",
        "Player 2",
        "Lessons",
        "Puzzles",
        "Start",
        "0 saved",
        "My progress",
        "Open a file",
        "Theme",
        "Who is playing?",
    ];
    for (downs, place) in places.into_iter().enumerate() {
        Driver::open(StartScreen::Menu)
            .resize(40, 12)
            .keys(&"↓".repeat(downs))
            .keys("⏎")
            .shows(place);
    }
}

#[test]
fn a_game_is_explained_the_first_time_and_not_again() {
    for (size, explanation) in [((80, 24), "Place a new piece"), ((40, 12), "Place, step, or jump")]
    {
        let mut driver = Driver::open(StartScreen::Menu);
        driver
            .resize(size.0, size.1)
            .keys("↓↓⏎")
            .shows("Get one of your pieces")
            .shows(explanation);
        driver.keys("⏎⏎⏎").shows(explanation).keys("⏎⏎⏎⏎⏎").lacks(explanation);
        let mut again = driver.restart(StartScreen::Menu);
        again.resize(size.0, size.1).keys("→←⏎").shows("Enter places").lacks(explanation);
        again.keys("q→⏎").shows("Step diagonally");
    }
}

#[test]
fn the_settings_offer_the_tables_with_their_cost_and_a_build_can_be_stopped() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver
        .click("Settings")
        .click("Endgame tables")
        .shows("have not been built")
        .shows("MB on disk");
    driver.resize(40, 12).shows("MB on disk").shows("Esc back").resize(80, 24);
    assert!(!driver.app.cx.folders.tables().unwrap().exists());
    driver.keys("⏎").shows("Building: 0%").keys("⎋").shows("Stopped").shows("Enter build");
    driver.keys("⎋").shows("Turn the board");
}

#[test]
fn no_label_of_the_menu_is_cut_whatever_has_been_chosen() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.keys("⇥⏎Wilhelmina Wood⏎⇥↓⏎Maximilian Moss⏎");
    for _ in GameKind::ALL {
        driver.keys("---⟦More ways⟧⟦Swap sides⟧⟦Clock⟧←←↑←⎋").shows("clock 30+20");
        for _ in 0..11 {
            driver.keys("↓").lacks("…").shows("Maximilian Moss");
        }
        driver.keys("→");
    }
}

#[test]
fn a_file_or_a_folder_may_be_dropped_on_the_terminal() {
    let home = tempfile::tempdir().unwrap();
    let (folder, file) =
        (home.path().join("My Games"), home.path().join("My Games").join("a b.pdn"));
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(&file, "{Dropped in} 11-15").unwrap();
    let dropped = |path: &std::path::Path| {
        let path = path.display().to_string();
        Event::Paste(if cfg!(windows) {
            format!("\"{path}\"")
        } else {
            path.replace(' ', "\\ ") + " "
        })
    };
    Driver::open(StartScreen::Menu).send(dropped(&file)).shows("Dropped in");
    let mut driver = Driver::open(StartScreen::Menu);
    driver.keys("↓↓↓↓↓↓↓↓⏎⏎").shows("Open a PDN file").send(dropped(&folder));
    driver.keys("⏎").shows("a b.pdn").keys("⏎").shows("Dropped in");
}
