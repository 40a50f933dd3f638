//! A family at one keyboard: nothing of one person's shows up in another's.

use std::fs;

use super::{Driver, HOT_SEAT, StartScreen};
use crate::engine::GameKind;
use crate::engine::tests::{american, start};
use crate::play::Session;
use crate::store::Folders;

const FIRST_LESSON: &str = "⟦Learn the game⟧⏎>>>>@1⏎4x6⏎q";

/// Ann and Ben, with Ann playing.
fn family() -> Driver {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.shows("‹ No name yet ›").keys("⇥⏎Ann⏎").shows("‹ Ann ›");
    driver.keys("↑⏎↓Ben⏎").shows("‹ Ben ›").keys("⇥").shows("‹ Ann ›");
    driver
}

#[test]
fn the_menu_shows_who_is_playing_at_every_size_and_a_key_or_two_changes_that() {
    let mut driver = family();
    for (columns, rows) in [(40, 12), (64, 18), (80, 24), (120, 36), (200, 56)] {
        driver.resize(columns, rows).shows("‹ Ann ›").keys("⇥").shows("‹ Ben ›");
        driver.keys("↑→").shows("‹ Ann ›").keys("↓");
    }
    driver.keys("⇥⏎").shows("▲ Ben");
    driver.restart(StartScreen::Menu).shows("‹ Ben ›");
}

#[test]
fn lessons_puzzles_games_ratings_and_choices_are_each_persons_own() {
    let mut driver = family();
    driver.keys(FIRST_LESSON).shows("1 of 6 lessons");
    driver.keys("⟦Solve puzzles⟧⏎>↩").shows("1 waiting").keys("⎋⟦Play the computer⟧⏎");
    driver.shows("piece on 9").keys("«resign»yq→+++⏎⏎⏎").shows("Your move").keys("q");
    let is_anns = |driver: &mut Driver| {
        driver.shows("‹ Ann ›").shows("‹ Simple checkers ›").shows("▸ Continue").shows("Level 9");
        driver.keys("←").shows("1 of 6 lessons").shows("Level 3").click("Solve puzzles");
        driver
            .shows("1 waiting")
            .keys("⎋⟦My games⟧")
            .shows("Ann's games")
            .shows("2 saved")
            .keys("⎋");
    };
    let is_bens = |driver: &mut Driver| {
        driver.shows("‹ Ben ›").shows("‹ Triangle ›").shows("Level 6").shows(" 6 lessons");
        driver.lacks("1 of").lacks("Continue").keys("→").shows("Level 6").keys("←⟦Solve puzzles⟧");
        driver
            .shows("0 waiting")
            .keys("⎋⟦My progress⟧")
            .shows("to get a rating")
            .keys("⎋⟦My games⟧");
        driver.shows("0 saved").keys("«everyone»").shows("2 saved").keys("⎋⟦Play the computer⟧");
        driver.shows("Place a new piece").keys("q");
    };
    for _ in 0..2 {
        is_bens(driver.keys("⇥"));
        is_anns(driver.keys("⇥"));
        driver = driver.restart(StartScreen::Menu);
    }
}

#[test]
fn level_side_and_clock_are_kept_for_each_game_and_friends_have_their_own_clock() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.keys("←+++++++++++⟦More ways⟧⟦Clock⟧⟦Swap sides⟧⎋").shows("Level 17");
    driver.shows("clock 1+1, as Light").keys("⟦Play a friend⟧").shows("Player 2").lacks("1:00");
    driver.keys("q→").lacks("1+1").shows("Level 6").keys("⟦Play the computer⟧").shows("▲ You");
    driver.lacks("1:00");
    let mut driver = driver.restart(StartScreen::Menu);
    driver.keys("←⟦Play the computer⟧").shows("● Level 17").shows("○ You").shows("1:00");
}

#[test]
fn one_persons_evaluation_bar_is_no_help_to_another() {
    let mut driver = family();
    driver.keys("⏎e").shows("unrated").keys("q⇥⏎").shows("▲ Ben").lacks("unrated").lacks("wins in");
    driver.restart(StartScreen::Menu).keys("⇥⏎").shows("Ann wins in");
}

#[test]
fn looking_through_the_seats_changes_neither_level_nor_side() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.keys("--⟦More ways⟧⟦Swap sides⟧⎋⟦Play a friend⟧q⟦More ways⟧↓↓→").shows("‹ Level 4 ›");
    driver.keys("→→←←←⎋").shows("‹ Level 4 ›").shows("as ■");
    driver.keys("⟦More ways⟧↓→↓→↓→↓←").shows("‹ Level 5 ›").shows("‹ Level 4 ›");
}

#[test]
fn a_friend_is_one_of_the_same_people_or_a_guest() {
    let mut driver = family();
    driver.click("Play a friend").shows("Who plays against Ann?").shows("▸ Ben").keys("⏎");
    driver.shows("▲ Ann").shows("■ Ben").keys("q").shows("with Ben").keys("⏎↓↓Cy⏎").shows("■ Cy");
    driver.keys("q⏎").shows("▸ Cy").keys("↓⏎").shows("■ Player 2").keys("q⇥⇥").shows("‹ Cy ›");
}

#[test]
fn a_blunder_comes_back_only_to_whoever_made_it() {
    let seats = ["human:Ann", "human:Ben"].map(|seat| seat.parse().unwrap());
    let mut driver = Driver::playing(american("B:WK19:BK28"), seats);
    driver.keys("28-24⏎19x28⏎v").shows("cost most").keys("q").shows("‹ Ann ›");
    driver.keys("←⟦Solve puzzles⟧").shows("1 waiting").keys("⎋⇥").shows("‹ Ben ›");
    driver.keys("←⟦Solve puzzles⟧").shows("0 waiting");
}

#[test]
fn a_renamed_person_keeps_everything_and_a_removed_ones_games_stay() {
    let mut driver = family();
    driver.keys(FIRST_LESSON).keys("⟦Play the computer⟧⏎").shows("piece on 9").keys("«resign»yn");
    driver.shows("piece on 1").keys("q⟦Playing⟧→↓⏎⌫⌫⌫ben⏎").shows("Someone has that name");
    driver.keys("⌫⌫⌫Annie⏎↓↓Ann⏎").shows("Annie had that name before.").keys("⎋⎋");
    let mut driver = driver.restart(StartScreen::Menu);
    driver.shows("‹ Annie ›").shows("1 of 6 lessons").shows("Level 3").shows("▸ Continue");
    driver.click("My games").shows("2 saved").shows("Annie v Level 6").keys("⎋");

    driver.keys("⟦Playing⟧x").shows("Remove Annie?").keys("y").lacks("Annie").keys("x");
    driver.shows("Add another person first.").keys("⎋").shows("‹ Ben ›").lacks("Continue");
    driver.keys("⟦My games⟧«everyone»").shows("2 saved").keys("⎋⟦Playing⟧↓annie⏎");
    driver.shows("‹ annie ›").shows("1 of 6 lessons").shows("▸ Continue");
}

#[test]
fn a_newcomer_who_takes_a_name_keeps_what_was_done_without_one() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.keys(FIRST_LESSON).keys("⇥↓Ben⏎").shows("‹ Ben ›").lacks("1 of 6").keys("⇥");
    driver.shows("‹ No name yet ›").keys("⟦Playing⟧⏎Ann⏎").shows("‹ Ann ›").shows("1 of 6 lessons");

    let mut unused = Driver::open(StartScreen::Menu);
    unused.keys("⇥↓Ben⏎⟦Playing⟧").lacks("No name");

    let mut begun = Driver::playing(start(GameKind::Triangle), HOT_SEAT);
    begun.keys("⏎q⇥↓Ben⏎").lacks("Continue").keys("⇥").shows("▸ Continue");
    begun.keys("⟦Playing⟧xy").lacks("No name").keys("↓⏎⏎").shows("No name").shows("▸ Continue");
}

#[test]
fn a_name_from_the_command_line_joins_the_people() {
    let seats = ["human:Cy", "club"].map(|seat| seat.parse().unwrap());
    let game = StartScreen::Game(Box::new(Session::new(start(GameKind::Triangle), seats)));
    family().restart(game).keys("q").shows("‹ Cy ›").keys("⇥").shows("‹ Ann ›");
}

#[test]
fn a_damaged_file_of_people_is_reported_and_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let file = Folders::under(home.path()).data("people.toml").unwrap();
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    let text = "format = 1\n[[person]]\ngame = \"chess\"\n";
    fs::write(&file, text).unwrap();
    let mut driver = Driver::in_home(home, StartScreen::Menu);
    driver.shows("people.toml line 3").keys("+").shows("Level 7").shows("are not kept");
    assert_eq!(fs::read_to_string(file).unwrap(), text);
}
