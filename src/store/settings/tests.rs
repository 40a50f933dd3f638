use std::fs;

use tempfile::TempDir;

use super::file::SettingsFile;
use super::rows::{SETTINGS, text_of};
use super::{Setting, Settings};
use crate::engine::ai::Level;
use crate::engine::{Name, Seat, Side};
use crate::store::Folders;
use crate::store::progress::{Attempt, Progress};
use crate::words;

fn home_with(settings: &str) -> (TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("config")).unwrap();
    fs::write(home.path().join("config/settings.toml"), settings).unwrap();
    let folders = Folders::under(home.path());
    (home, folders)
}

fn themes() -> Vec<String> {
    vec!["walnut".to_owned(), "paper".to_owned()]
}

fn load(folders: &Folders) -> (SettingsFile, Settings, Vec<String>) {
    let file = SettingsFile::new(folders, themes());
    let (settings, problems) = file.load();
    (file, settings, problems.iter().map(words::files::settings_problem).collect())
}

fn on_disk(folders: &Folders) -> String {
    fs::read_to_string(folders.config("settings.toml").unwrap()).unwrap()
}

#[test]
fn every_field_has_a_row() {
    let fields = toml_edit::ser::to_document(&Settings::default()).unwrap();
    let fields: Vec<&str> = fields.iter().map(|(key, _)| key).collect();
    assert_eq!(fields, SETTINGS.iter().map(Setting::key).collect::<Vec<_>>());
}

#[test]
fn every_value_of_every_setting_survives_saving() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    for setting in SETTINGS {
        let options: Vec<String> = setting.options(&themes()).iter().map(text_of).collect();
        let mut seen = Vec::new();
        for _ in &options {
            let (file, old, _) = load(&folders);
            let mut new = old.clone();
            setting.step(&mut new, true, &themes());
            file.save(&old, &new).unwrap();
            let (_, loaded, problems) = load(&folders);
            seen.push(text_of(&setting.get(&loaded)));
            assert_eq!((loaded, problems), (new, Vec::new()));
        }
        assert!(options.iter().all(|option| seen.contains(option)), "{seen:?}");
    }
}

#[test]
fn a_bad_value_costs_only_itself() {
    let (_home, folders) = home_with(
        "[look]\npieces = \"wood\"\nmouse = false\n[menu]\nfirst = \"bot:\"\nwidth = \"13\"\n",
    );
    let (_, settings, problems) = load(&folders);
    assert_eq!(settings, Settings { mouse: false, width: 13, ..Settings::default() });
    assert_eq!(
        problems,
        [
            "settings.toml line 2: pieces cannot be \"wood\"; choose pictures, glyphs or draughts",
            "settings.toml line 5: first cannot be \"bot:\"; put a command after the colon"
        ]
    );
}

#[test]
fn odd_names_survive_saving_and_each_person_is_remembered_once() {
    let (_home, folders) = home_with("");
    let (file, old, _) = load(&folders);
    let mut new = old.clone();
    for text in ["ann", "\"] # \\ ''' 界", "true", "Ann"] {
        new.remember(&Name::new(text).unwrap());
        new.set_name(Side::First, Name::new(text));
    }
    file.save(&old, &new).unwrap();
    assert_eq!((new.names.len(), load(&folders).1), (3, new));
}

#[test]
fn the_level_outlasts_a_game_between_friends() {
    let mut settings = Settings {
        first: Seat::Computer(Level::CLUB),
        second: Seat::HUMAN,
        suits_you: false,
        ..Settings::default()
    };
    settings.set_opponent(Level::EXPERT);
    assert_eq!(
        (settings.first.clone(), settings.second.clone()),
        (Seat::Computer(Level::EXPERT), Seat::HUMAN)
    );
    settings.seat_friends();
    settings.seat_computer();
    assert_eq!(
        (settings.first.clone(), settings.second.clone()),
        (Seat::HUMAN, Seat::Computer(Level::EXPERT))
    );
}

#[test]
fn saving_keeps_comments_unknown_keys_and_edits_made_meanwhile() {
    let (_home, folders) = home_with("# mine\nfuture = 1\n[look]\ntheme = \"walnut\" # for now\n");
    let (file, settings, _) = load(&folders);
    fs::write(folders.config("settings.toml").unwrap(), on_disk(&folders) + "mouse = false\n")
        .unwrap();
    file.save(&settings, &Settings { theme: "paper".to_owned(), ..settings.clone() }).unwrap();
    assert_eq!(
        on_disk(&folders),
        "# mine\nfuture = 1\n[look]\ntheme = \"paper\" # for now\nmouse = false\n"
    );
}

#[test]
fn a_bad_file_is_reported_by_line_and_never_overwritten() {
    let cases = [
        ("[menu]\n\nwidth = 99\n", "settings.toml line 3: width cannot be \"99\"; choose 1 to 64"),
        (
            "[look]\ntheme = \"teak\"\n",
            "settings.toml line 2: theme cannot be \"teak\"; choose walnut or paper",
        ),
        (
            "[look]\nmouse = [1]\n",
            "settings.toml line 2: mouse cannot be \"[1]\"; choose true or false",
        ),
        ("[people]\nnames = [1]\n", "settings.toml line 2: names cannot be \"[1]\"; give a list"),
        ("own_name = [1]\n", "settings.toml line 1: own_name cannot be \"[1]\"; choose one name"),
        ("\nlook = 3\n", "settings.toml line 2: look must be a table, [look]"),
        ("format = 2\n", "settings.toml line 1: this is not format 1"),
        ("[look]\ntheme = \n", "settings.toml line 2: "),
    ];
    for (text, problem) in cases {
        let (_home, folders) = home_with(text);
        let (file, settings, problems) = load(&folders);
        assert!(
            settings == Settings::default()
                && problems.len() == 1
                && problems[0].starts_with(problem),
            "{problems:?}"
        );
        assert!(file.save(&settings, &Settings { animation: false, ..settings.clone() }).is_err());
        assert_eq!(on_disk(&folders), text);
    }
}

#[test]
fn settings_read_as_editors_save_them() {
    let (_home, folders) = home_with(
        "\u{feff}animation = \"off\"\r\n[look]\r\ntheme = \"Paper\"\r\ncolours = 256\r\n",
    );
    let (_, settings, problems) = load(&folders);
    assert_eq!(
        (settings.animation, settings.theme.as_str(), problems),
        (false, "paper", Vec::new())
    );
}

#[test]
fn the_first_formats_of_settings_and_progress_still_open() {
    let (home, folders) = home_with(include_str!("../../../tests/fixtures/format-1/settings.toml"));
    let (_, settings, problems) = load(&folders);
    let first_ones = SETTINGS.iter().filter(|setting| setting.key() != "turn_board").take(14);
    let values: Vec<String> = first_ones.map(|setting| text_of(&setting.get(&settings))).collect();
    assert_eq!(
        values.join(" "),
        "paper glyphs narrow 256 false false false true american-checkers expert human 13 5+3 true"
    );
    assert!(problems.is_empty());
    assert_eq!(settings.opponent(Level::NOVICE), Level::EXPERT);

    fs::create_dir(home.path().join("data")).unwrap();
    fs::write(
        folders.data("progress.tsv").unwrap(),
        include_str!("../../../tests/fixtures/format-1/progress.tsv"),
    )
    .unwrap();
    let progress = Progress::load(&folders).unwrap();
    assert!(
        progress.attempts.len() == 3
            && progress.is_solved("two-kings")
            && !progress.is_solved("triangle/T:T.T..S.")
    );
}

#[test]
fn progress_from_two_programs_adds_up_and_a_newer_file_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    let attempt = |id: &str| Attempt { id: id.to_owned(), grade: 2, is_solved: true };
    for id in ["a", "b"] {
        attempt(id).record(&folders).unwrap();
    }
    assert_eq!(Progress::load(&folders).unwrap().attempts, [attempt("a"), attempt("b")]);

    let path = folders.data("progress.tsv").unwrap();
    fs::write(&path, "overleap progress 2\n").unwrap();
    assert!(attempt("c").record(&folders).is_err());
    assert_eq!(fs::read_to_string(path).unwrap(), "overleap progress 2\n");
}

#[test]
fn a_level_from_before_there_were_ratings_is_kept() {
    let (_home, folders) = home_with("[menu]\nsecond = \"casual\"\n");
    assert!(load(&folders).1.suits_you);
    let (_home, folders) = home_with("[menu]\nsecond = \"club\"\n");
    let (file, old, _) = load(&folders);
    assert_eq!(old.opponent(Level::NOVICE), Level::CLUB);
    file.save(&old, &Settings { suits_you: true, ..old.clone() }).unwrap();
    assert_eq!(file.load().0.opponent(Level::NOVICE), Level::NOVICE);
}
