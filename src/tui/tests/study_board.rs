//! The study board.

use std::fs;
use std::path::PathBuf;

use crossterm::event::Event;

use super::studying::club_file;
use super::{Driver, HOT_SEAT};
use crate::engine::GameKind;
use crate::engine::tests::{american, start};
use crate::play::Session;
use crate::store::pdn_file::PdnFile;
use crate::tui::StartScreen;

const FIRST: &str = "[Black \"Ann\"]  [White \"Bo\"]\r\n11-15 23-19 8-11 22-17 4-8 1-0\r\n\r\n";
const SECOND: &str = "[Black \"Bo\"]  [White \"Cy\"]\r\n11-15 22-18 15x22 0-1\r\n\r\n";
const THIRD: &str = "[Black \"Cy\"]  [White \"Ann\"]\r\n9-13 22-18 1-1\r\n";

/// With the list on show.
fn with_file() -> (Driver, PathBuf) {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("games.pdn");
    fs::write(&path, [FIRST, SECOND, THIRD].concat()).unwrap();
    let mut driver = Driver::in_home(
        home,
        StartScreen::File(PdnFile::open("games.pdn".to_owned(), &path).unwrap()),
    );
    driver.shows("3 games\n");
    (driver, path)
}

impl Driver {
    fn saved_game(&mut self) -> String {
        let paths = self.draw().app.cx.services.game_store.paths();
        assert_eq!(paths.len(), 1);
        fs::read_to_string(&paths[0]).unwrap()
    }

    fn copied_moves(&mut self) -> String {
        let copied = self.keys("c⎋").app.cx.clipboard.take().unwrap();
        copied.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
    }
}

#[test]
fn a_move_by_typing_mouse_or_cursor_is_a_variation_and_the_arrows_go_on_as_before() {
    let (mut driver, _) = with_file();
    driver.keys("⏎→").keys("24-20⏎←").drag(22, 18).keys("→").shows("The end of the variation");
    driver.keys("⏎⏎").shows("Esc browse").keys("⎋").click("23-19").shows("Light played 23-19");
    assert_eq!(
        driver.copied_moves(),
        "1. 11-15 23-19 (1... 24-20) (1... 22-18 2. 15x22) 2. 8-11 22-17 3. 4-8 *"
    );
    driver.keys("↓↓«promote»↓↓x").shows("Deleted 1 move.").keys("!!;Hm⏎");
    assert_eq!(
        driver.copied_moves(),
        "1. 11-15? {Hm} 22-18 (1... 23-19 2. 8-11 22-17 3. 4-8) 2. 15x22 *"
    );
    driver
        .shows("unsaved")
        .keys(&"u".repeat(8))
        .lacks("unsaved")
        .keys("u")
        .shows("nothing to undo");
}

#[test]
fn a_file_is_written_only_on_request_and_leaving_asks() {
    let (mut driver, path) = with_file();
    let on_disk = || fs::read_to_string(&path).unwrap();
    driver.keys("↓⏎→;Mine⏎«tags»↓⏎⌫⌫Di⏎⎋");
    for key in ["↩", "q", "]", "["] {
        driver.keys(key).shows("are not saved").keys("⎋").shows("Bo v Di");
    }
    assert_eq!(on_disk(), [FIRST, SECOND, THIRD].concat());
    driver.keys("qs").shows("Change games.pdn?").keys("⎋").shows("Bo v Di");
    assert_eq!(on_disk(), [FIRST, SECOND, THIRD].concat());
    driver.keys("sy").shows("Saved in").lacks("unsaved");
    let saved = on_disk();
    assert!(
        saved.starts_with(FIRST) && saved.ends_with(THIRD) && saved.contains("11-15 {Mine}"),
        "{saved}"
    );

    driver
        .keys("!]↑⏎")
        .shows("Cy v Ann")
        .keys("]")
        .shows("the last game")
        .keys("[→")
        .shows("Mine")
        .lacks("11-15!");
    driver.keys("[↩").shows("▸ 1 Ann v Bo").shows("Bo v Di");
    assert_eq!(on_disk(), saved);
}

#[test]
fn work_that_has_no_file_is_saved_as_a_new_one_or_rescued() {
    let mut driver = Driver::open(StartScreen::Menu);
    let path = driver.home.path().join("line.pdn");
    driver.keys("a⏎⎋↩s").keys(&"⌫".repeat(30)).send(Event::Paste(path.display().to_string()));
    driver.keys("⏎").shows("Saved in").keys("@9⏎s").shows("Saved in");
    assert!(fs::read_to_string(&path).unwrap().contains("1. @1 @9 *"));

    driver.keys(";Half typ");
    let last_word = driver.app.finish().remove(0);
    let rescued = fs::read_to_string(last_word.split_once("kept in ").unwrap().1).unwrap();
    assert!(rescued.contains("@9 {Half typ}"), "{rescued}");
}

#[test]
fn work_on_ones_own_game_is_saved_as_it_happens_and_play_goes_on_with_it() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.keys("11-15⏎23-19⏎a,22-18⏎;Sharper⏎");
    assert!(driver.saved_game().contains("23-19 (1... 22-18 {Sharper}) *"));
    driver
        .keys("«promote»")
        .shows("stay as they were played")
        .keys("↑x")
        .shows("stay as they were played");
    driver.keys("↩").shows("Your move").keys("8-11⏎");
    assert!(driver.saved_game().contains("23-19 (1... 22-18 {Sharper}) 2. 8-11 *"));

    driver
        .keys("q⟦My games⟧")
        .shows("1 saved")
        .keys("«replay»→!«tags»⏎")
        .keys(&"⌫".repeat(5))
        .keys("Ann⏎");
    let saved = driver.saved_game();
    assert!(saved.contains("11-15!") && saved.contains("[Black \"Ann\"]"), "{saved}");
    assert_eq!(
        Session::load(&driver.app.cx.services.game_store.paths()[0]).unwrap().game().ply(),
        3
    );
}

#[test]
fn the_engine_counts_as_help_in_a_saved_game_that_is_not_over() {
    let mut driver = Driver::playing(start(GameKind::Triangle), HOT_SEAT);
    driver.keys("⏎q⟦My games⟧").shows("1 saved").keys("«replay»→");
    assert!(!driver.saved_game().contains("Assisted"));
    assert!(driver.keys("e").saved_game().contains("Assisted"));
}

#[test]
fn the_evaluation_counts_as_help_while_the_game_is_paused() {
    let mut driver = Driver::playing(start(GameKind::Triangle), HOT_SEAT);
    assert!(!driver.keys("⏎p").saved_game().contains("Assisted"));
    assert!(driver.keys("eep").saved_game().contains("Assisted"));
}

#[test]
fn a_game_that_is_being_played_cannot_be_opened_a_second_time() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver
        .keys("11-15⏎«edit»a/")
        .shows("1 of 1 game")
        .keys("⏎")
        .shows("You came here from that game");
}

#[test]
fn a_review_that_ends_does_not_take_away_a_comment_that_can_be_redone() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.keys("11-15⏎23-19⏎8-11⏎22-17⏎").keys("va;Mine⎋");
    while driver.pass(0).has("analysing") {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    let saved = driver.keys("r").saved_game();
    assert!(saved.contains("{Mine}") && saved.contains("[%review"), "{saved}");
}

#[test]
fn a_review_finds_the_blunder_shows_the_better_line_and_judges_a_retry() {
    let mut driver = Driver::playing(american("W:WK23:BK28"), HOT_SEAT);
    driver.keys("23-19⏎28-24⏎19x28⏎").shows("Game over").keys("v").shows("cost most");
    let reviewed = driver.saved_game();
    driver.keys("a").shows("Player 1 played 28-24, a blunder.").shows("It allows 19x28");
    assert!(driver.on(28).contains('↖'), "{}", driver.text());
    driver.keys("b").shows("Best for Player 1: 28-32");
    driver
        .keys("↑⏎28-24⏎")
        .shows("Not that one. Then Player 2 jumps, here. That wins the game.")
        .keys("u28-32⏎")
        .shows("Yes, that is better.");
    assert_eq!(driver.keys("⏎").shows("28-32 was better").saved_game(), reviewed);

    driver
        .keys("q⟦My games⟧")
        .shows("1 saved")
        .keys("⏎⇥")
        .shows("Blunder. It allows")
        .lacks("%review");
}

#[test]
fn a_review_alone_is_no_work_to_ask_about() {
    let (mut driver, _) = with_file();
    driver.keys("↓↓⏎v").shows("Neither side").keys("↩↩").shows("3 games");
}

#[test]
fn a_problem_is_tried_with_its_solution_hidden_and_the_computer_defending() {
    let problem = "[FEN \"B:W22,23,28,32:B5,9,14,15\"] {Give one.} 14-18 23x14 9x25 *";
    let mut driver =
        Driver::open(StartScreen::File(PdnFile::of_text("problem", problem.to_owned())));
    driver.shows("have a go").keys("g").shows("You play Dark").lacks("14-18");
    driver.keys("14-18⏎").shows("Right: 14-18").shows("23x14").keys("u9-13⏎").shows("Not 9-13");
    driver.keys("↩").lacks("9-13").lacks("unsaved").keys("g9-13⏎").shows("Not 9-13").keys("«keep»");
    assert!(driver.copied_moves().contains("14-18 (1. 9-13 "));
}

#[test]
fn the_engine_scores_the_moves_of_both_sides_and_goes_deeper_only_on_request() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.keys("a").lacks("deeper").shows("+ deeper");
    for legal in start(GameKind::American).legal_moves() {
        driver.shows(&format!("{legal} "));
    }
    driver.keys("«how»⎋").shows("+ deeper").keys("+").lacks("deeper");
    driver.keys("11-15⏎").shows("24-20 ").keys("e").lacks("24-20").keys("⎋↩").shows("Your move");
    Driver::playing(start(GameKind::Triangle), HOT_SEAT)
        .keys("a")
        .shows("exact")
        .pass(0)
        .lacks("deeper");
}

#[test]
fn a_verdict_of_two_lines_leaves_every_move_on_the_screen() {
    let game = american("B:W21,22,23,24,25,26,27,28,29,30,31:B1,2,3,4,5,6,7,8,9,10,11,12");
    let mut driver = Driver::playing(game.clone(), HOT_SEAT);
    driver.keys("a").shows("Player 1 is ").shows("(+");
    for legal in game.legal_moves() {
        driver.shows(&format!("{legal} "));
    }
}

#[test]
fn a_tag_that_is_half_typed_outlives_esc_and_the_end_of_the_program() {
    let (mut driver, _) = with_file();
    driver.keys("⏎«tags»⏎ie⎋").lacks("Annie").keys("r").shows("Annie").keys("↓↓↓↓↓⏎⌫");
    let last_word = driver.app.finish().remove(0);
    let rescued = fs::read_to_string(last_word.split_once("kept in ").unwrap().1).unwrap();
    assert!(rescued.contains("[Black \"Annie\"]") && rescued.contains("{Result: 1-}"), "{rescued}");
}

#[test]
fn edits_to_a_live_game_can_be_undone_on_a_later_visit_unless_play_has_gone_on() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.keys("11-15⏎a!;Hm⏎↩").shows("Your move").keys("au");
    assert!(driver.saved_game().contains("11-15! *"));
    driver.keys("↩23-19⏎au").shows("nothing to undo");
}

#[test]
fn a_replay_runs_by_itself_until_its_end_or_a_key() {
    let (mut driver, _) = with_file();
    driver
        .keys("⏎p")
        .shows("played 11-15")
        .pass(1200)
        .shows("played 23-19")
        .keys("p")
        .pass(5000)
        .shows("played 23-19");
    driver.keys("p").pass(1200).pass(1200).shows("The end: 1-0").shows("Old Fourteenth");
    assert_eq!(driver.app.next_update(), None);
}

#[test]
fn played_here_counts_the_file_and_my_games_and_leads_to_them() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.keys("11-15⏎24-20⏎");
    let file = PdnFile::of_text("games", [FIRST, SECOND, THIRD].concat());
    let mut driver = driver.restart(StartScreen::File(file));
    driver
        .shows("3 games")
        .keys("⏎→«played»e")
        .shows("depth")
        .keys("e«played»")
        .shows("24-20 1 unfinished")
        .shows("22-18 1")
        .shows("23-19 1");
    driver
        .click("22-18 1")
        .shows("1 of 4 games")
        .keys("⏎")
        .shows("Bo v Cy")
        .shows("Light played 22-18");
    driver
        .keys("↩⎋«played»↓↓⏎")
        .shows("1 of 4 games")
        .shows("mine")
        .keys("⎋↩/")
        .shows("3 of 4 games")
        .shows("mine Human v Human")
        .keys("⏎")
        .shows("You came here from that game");
}

#[test]
fn the_opening_is_named_during_play() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.resize(120, 36).keys("10-15⏎").shows("Kelso").keys("21-17⏎9-13⏎").shows("Tyne");
}

#[test]
fn every_word_of_a_long_comment_can_be_read_however_little_room_it_has() {
    let words: Vec<String> = (100..160).map(|number| format!("w{number}")).collect();
    for (keys, (columns, rows)) in [("", (40, 12)), ("e", (80, 24))] {
        let text = format!("{{{}}} 11-15", words.join(" "));
        let mut driver = Driver::open(StartScreen::File(PdnFile::of_text("long", text)));
        let mut seen = driver.resize(columns, rows).keys(keys).lacks("w159").text();
        while driver.has("PgDn for more") {
            seen += &driver.click("PgDn for more").text();
        }
        assert_eq!(words.iter().find(|&word| !seen.contains(word)), None);
    }
}

#[test]
fn with_no_mistake_to_go_to_the_board_stays_where_it_is() {
    let (mut driver, _) = with_file();
    driver.keys("⏎→→⇥").shows("No move is marked").keys("←").shows("played 11-15");
}

#[test]
fn a_search_of_the_list_holds_for_the_next_game() {
    let (mut driver, _) = with_file();
    driver.keys("/ann⏎").shows("Ann v Bo").keys("]").shows("Cy v Ann");
    Driver::open(club_file()).shows("3 games").keys("/").shows("first moves");
}

#[test]
fn the_next_game_is_a_key_away_in_my_games_too() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.keys("10-15⏎ny9-13⏎q⟦My games⟧").shows("2 saved").keys("«replay»→").shows("played 9-13");
    while driver.resize(160, 44).keys("]").has("still being read") {}
    driver.shows("Player 1 v Player 2").keys("→").shows("played 10-15");
}

#[test]
fn no_slip_of_the_finger_loses_work() {
    let (mut driver, path) = with_file();
    driver.keys("⏎→;Long thought⎋").lacks("Long thought").keys("r").shows("Long thought");
    driver
        .keys("px")
        .shows("played 23-19")
        .lacks("Deleted")
        .keys("x")
        .shows("Deleted 4 moves")
        .shows("its result is among");
    driver.keys("«save as»").keys(&"⌫".repeat(30)).send(Event::Paste(path.display().to_string()));
    driver.keys("⏎").shows("exists already").keys("2⏎").shows("Saved in");
    assert!(path.with_extension("pdn2").exists());
    driver.keys("!/q").shows("are not saved").keys("↑⏎").shows("OVERLEAP");
    assert_eq!(driver.app.finish(), [""; 0]);
}
