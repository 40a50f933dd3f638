use std::fs;

use tempfile::TempDir;

use super::file::SettingsFile;
use super::rows::{SETTINGS, text_of};
use super::{Setting, Settings};
use crate::store::Folders;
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
    let (_home, folders) =
        home_with("[look]\npieces = \"wood\"\nmouse = false\n[menu]\nprograms = 3\n");
    let (_, settings, problems) = load(&folders);
    assert_eq!(settings, Settings { mouse: false, ..Settings::default() });
    assert_eq!(
        problems,
        [
            "settings.toml line 2: pieces cannot be \"wood\"; choose pictures, blocks, glyphs or draughts",
            "settings.toml line 5: programs cannot be \"3\"; give a list, such as [\"game.py\", \"bot:./mine\"]"
        ]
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
        (
            "[look]\ntheme = \"teak\"\n",
            "settings.toml line 2: theme cannot be \"teak\"; choose walnut or paper",
        ),
        (
            "[look]\nmouse = [1]\n",
            "settings.toml line 2: mouse cannot be \"[1]\"; choose true or false",
        ),
        ("\nprograms = [1]\n", "settings.toml line 2: programs cannot be \"[1]\"; give a list"),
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
fn the_first_format_still_opens() {
    let (_home, folders) =
        home_with(include_str!("../../../tests/fixtures/format-1/settings.toml"));
    let (_, settings, problems) = load(&folders);
    let values: Vec<String> =
        SETTINGS.iter().take(7).map(|row| text_of(&row.get(&settings))).collect();
    assert_eq!(values.join(" "), "paper glyphs narrow 256 false false false");
    assert!(problems.is_empty());
}
