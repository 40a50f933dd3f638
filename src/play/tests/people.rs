//! What the release before there were people has stored is carried over.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use super::home::Home;
use crate::engine::{GameKind, Name};
use crate::play::people;
use crate::store::progress::{self, Progress};

/// Mum played level 17 from the menu, and Ben played from the command line.
fn released_home(games: [&str; 2]) -> Home {
    let home = Home::new();
    let fixtures =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/shared-progress");
    let files = [("config", "settings.toml"), ("data", "progress.tsv"), ("data", "results.tsv")];
    for ((folder, name), age) in
        files.into_iter().chain(games.map(|name| ("data/games", name))).zip((1..6).rev())
    {
        let path = home.folder.path().join(folder).join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::copy(fixtures.join(name), &path).unwrap();
        let written = SystemTime::now() - Duration::from_secs(60 * age);
        File::options().write(true).open(path).unwrap().set_modified(written).unwrap();
    }
    home
}

fn progress_of(name: &str, home: &Home) -> Vec<String> {
    let folders = &home.services.folders;
    let (people, entries) = (people::load(folders).unwrap(), progress::load(folders).unwrap());
    let own = Progress::of(
        people.find_listed(Name::new(name).as_ref()).unwrap(),
        &entries,
        people.heir.as_ref(),
    );
    own.attempts.into_iter().map(|attempt| attempt.id).collect()
}

#[test]
fn shared_progress_goes_for_good_to_whoever_last_played_the_computer() {
    const PUZZLE: &str = "triangle/S:T..TS...S.S";
    let home = released_home(["mum.pdn", "ben.pdn"]);
    assert_eq!(progress_of("Ben", &home), [PUZZLE, "played/triangle"]);
    assert_eq!(progress_of("Mum", &home), ["played/american-checkers"]);
    assert_eq!(progress_of("Ann", &home), [""; 0]);
    fs::remove_file(home.folder.path().join("data/games/ben.pdn")).unwrap();
    assert_eq!(progress_of("Ben", &home), [PUZZLE, "played/triangle"]);
    assert_eq!(progress_of("Mum", &released_home(["ben.pdn", "mum.pdn"]))[0], PUZZLE);
}

#[test]
fn a_last_game_with_no_name_leaves_the_progress_to_the_name_in_the_settings() {
    let home = released_home(["mum.pdn", "ben.pdn"]);
    let unnamed = include_str!("../../../tests/fixtures/format-1/triangle.pdn");
    fs::write(home.folder.path().join("data/games/unnamed.pdn"), unnamed).unwrap();
    assert_eq!(progress_of("Mum", &home).len(), 2);
}

#[test]
fn each_person_gets_the_level_that_the_menu_would_give_them() {
    let home = released_home(["mum.pdn", "ben.pdn"]);
    let folders = &home.services.folders;
    let people = people::load(folders).unwrap();
    let level = |name, kind| {
        let (level, is_suited) =
            people::usual_level(Name::new(name).as_ref(), kind, &people, folders);
        (level.number(), is_suited)
    };
    assert_eq!(people.playing().name, Name::new("Mum"));
    assert_eq!(level("Mum", GameKind::American), (17, false));
    assert_eq!(
        [level("Mum", GameKind::Triangle), level("Ben", GameKind::Triangle)],
        [(6, true), (3, true)]
    );
}

#[test]
fn the_first_format_of_progress_goes_to_the_person_without_a_name() {
    let home = Home::new();
    let file = home.services.folders.data("progress.tsv").unwrap();
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, include_str!("../../../tests/fixtures/format-1/progress.tsv")).unwrap();
    let ids = progress_of("", &home);
    assert_eq!((ids.len(), ids[0].as_str()), (3, "two-kings"));
}

#[test]
fn nothing_is_carried_over_until_the_settings_can_be_read() {
    let home = released_home(["mum.pdn", "ben.pdn"]);
    let settings = home.services.folders.config("settings.toml").unwrap();
    let text = fs::read_to_string(&settings).unwrap();
    fs::write(&settings, format!("{text}oops")).unwrap();
    assert!(people::load(&home.services.folders).is_err());
    fs::write(&settings, text).unwrap();
    assert_eq!(people::load(&home.services.folders).unwrap().listed().len(), 3);
}
