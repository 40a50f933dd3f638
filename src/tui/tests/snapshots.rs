//! Every screen, with its styles. `INSTA_UPDATE=always cargo test` accepts a change.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use super::studying::club_file;
use super::{Driver, HOT_SEAT};
use crate::engine::GameKind;
use crate::engine::tests::{after, american, at, start};
use crate::store::Folders;
use crate::tui::StartScreen;

/// One screen, in a state that neither the engine's weights nor the time can change.
pub(super) struct Sample {
    /// The type that implements `Screen`.
    screen: &'static str,
    /// The name of its snapshot.
    pub name: &'static str,
    pub driver: Driver,
}

fn sample(
    screen: &'static str,
    name: &'static str,
    mut driver: Driver,
    prepare: impl FnOnce(&mut Driver) -> &mut Driver,
) -> Sample {
    prepare(&mut driver);
    Sample { screen, name, driver }
}

/// The menu, in a home that holds these saved games, oldest first.
fn menu_with_saved(games: &[&str]) -> Driver {
    let home = tempfile::tempdir().unwrap();
    let folder = Folders::under(home.path()).games().unwrap();
    fs::create_dir_all(&folder).unwrap();
    for (place, text) in games.iter().enumerate() {
        fs::write(folder.join(format!("{place}.pdn")), text).unwrap();
    }
    Driver::in_home(home, StartScreen::Menu)
}

/// The title gives the folder's temporary path if it fits, so the path is made too long for that.
fn open_tablebase(driver: &mut Driver) -> &mut Driver {
    driver.app.cx.folders = Folders::under(&driver.home.path().join("long".repeat(16)));
    driver.click("Settings").click("Endgame tables").shows("have not been built")
}

pub(super) fn every_screen() -> Vec<Sample> {
    let menu = || Driver::open(StartScreen::Menu);
    let club = || Driver::open(club_file());
    let playing = |game| Driver::playing(game, HOT_SEAT);
    let lost_ending = || {
        let mut driver = playing(american("W:WK23:BK28"));
        driver.keys("23-19⏎28-24⏎19x28⏎");
        driver
    };
    let triangle = |moves| playing(after(start(GameKind::Triangle), moves));
    let wide_row = at(GameKind::Triangle, &format!("T:T.T{}S.S", ".".repeat(58)));
    let simple = at(GameKind::Simple, "B:W2,14,23,32:B9,30");
    let middle_game = after(american("W:WK4,21,22,23,26,28,30,32:B1,5,6,10,12,18,K29"), "23x14x7");
    let saved_games = menu_with_saved(&[
        include_str!("../../../tests/fixtures/format-1/simple-checkers.pdn"),
        include_str!("../../../tests/fixtures/format-2/series.pdn"),
        include_str!("../../../tests/fixtures/format-2/triangle.pdn"),
    ]);
    let game_with_bot = menu_with_saved(&[r#"[Variant "triangle"] [OverleapFormat "2"]
        [BlackSeat "human"] [WhiteSeat "bot:./no-such-bot --fast"] 1. @1 @9 *"#]);
    vec![
        sample("Menu", "menu", menu(), |driver| driver),
        sample("Play", "triangle", triangle("@1 @9 1-2 9-8 2-3 8-7 @1 7-6 3-4 6-5"), |driver| {
            driver.keys("→")
        }),
        sample("Play", "wide_triangle", playing(wide_row), |driver| driver),
        sample("Play", "simple", playing(simple), |driver| driver.keys("⏎")),
        sample("Play", "american", playing(middle_game), |driver| driver.keys("⏎")),
        sample("Play", "game_over", lost_ending(), |driver| driver),
        sample("Pager", "help", playing(start(GameKind::American)), |driver| driver.keys("«how»")),
        sample("Play", "commands", playing(start(GameKind::Simple)), |driver| driver.keys("⎋↓")),
        sample("Play", "question", triangle("@1"), |driver| driver.keys("«resign»")),
        sample("Study", "walkthrough", lost_ending(), |driver| {
            driver.keys("v").shows("cost most").keys("⏎")
        }),
        sample("Study", "review", lost_ending(), |driver| {
            driver.keys("v").shows("cost most").keys("a")
        }),
        sample("Play", "hint", triangle("@1 @9 1-2 9-8"), |driver| driver.keys("i").shows("arrow")),
        sample("Study", "analysis", triangle("@1 @9 1-2 9-8"), |driver| {
            driver.keys("a").shows("exact")
        }),
        sample("Browser", "browser", club(), |driver| driver.shows("3 games\n")),
        sample("Study", "viewer", club(), |driver| driver.shows("3 games").keys("⏎→")),
        sample("NewGame", "play_on", club(), |driver| driver.shows("3 games").keys("⏎o")),
        sample("SetupScreen", "editor", menu(), |driver| {
            driver.keys("«set up»«the game»«the game»")
        }),
        sample("NewGame", "new_game", menu(), |driver| driver.click("More ways").keys("↓↓↓↓")),
        sample("PeopleScreen", "people", menu(), |driver| driver.keys("⇥⏎Ann⏎⇥↓Be")),
        sample("SettingsScreen", "settings", menu(), |driver| driver.click("Settings")),
        sample("Lessons", "lessons", menu(), |driver| driver.click("Learn the game")),
        sample("Practice", "lesson", menu(), |driver| {
            driver.click("Learn the game").keys("←").click("First Position")
        }),
        sample("MyProgress", "progress", menu(), |driver| {
            driver
                .keys("⏎⏎")
                .shows("placed a piece on 9")
                .keys("«resign»yq⟦My progress⟧")
                .shows("1 lost")
        }),
        sample("Puzzles", "puzzles", menu(), |driver| driver.click("Solve puzzles")),
        sample("MyGames", "my_games", saved_games, |driver| {
            driver.click("My games").shows("3 saved\n")
        }),
        sample("Permission", "permission", game_with_bot, |driver| {
            driver.click("My games").shows("1 saved").keys("⏎").shows("Start this program?")
        }),
        sample("FilePicker", "file_picker", menu(), |driver| {
            driver.keys("«open»tests/fixtures/cl").shows("club.pdn")
        }),
        sample("TablebaseScreen", "tablebase", menu(), open_tablebase),
    ]
}

/// The types that implement `Screen` in the source files under `path`.
fn screens_in(path: &Path) -> BTreeSet<String> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.flat_map(|entry| screens_in(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let names = text.lines().filter_map(|line| line.strip_prefix("impl Screen for "));
    names.map(|name| name.trim_end_matches([' ', '{']).to_owned()).collect()
}

/// The text, then a letter for each cell's style, then what the letters stand for.
fn with_styles(driver: &Driver) -> String {
    let letters = || ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('À'..='ÿ');
    let mut picture = driver.text();
    let mut styles = Vec::new();
    for row in driver.buffer.content.chunks(driver.buffer.area.width.into()) {
        for cell in row {
            let style = format!("{} on {} {:?}", cell.fg, cell.bg, cell.modifier);
            if !styles.contains(&style) {
                styles.push(style.clone());
            }
            let index = styles.iter().position(|known| *known == style).unwrap();
            picture.push(letters().nth(index).unwrap());
        }
        picture.push('\n');
    }
    for (style, letter) in styles.iter().zip(letters()) {
        writeln!(picture, "{letter}: {style}").unwrap();
    }
    picture
}

#[test]
fn every_screen_has_a_snapshot_and_looks_as_approved() {
    let samples = every_screen();
    let sampled: BTreeSet<String> = samples.iter().map(|sample| sample.screen.to_owned()).collect();
    assert_eq!(sampled, screens_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tui")));
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        for Sample { name, mut driver, .. } in samples {
            // The settings screen gives its file's path, which differs from run to run.
            driver.app.cx.folders = Folders::default();
            let usual = with_styles(driver.draw());
            insta::assert_snapshot!(name, format!("{usual}\n{}", driver.resize(40, 12).text()));
        }
    });
}
