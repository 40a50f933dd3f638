use std::fs;

use tempfile::TempDir;

use super::{NameTaken, People, Traces, file};
use crate::engine::ai::Level;
use crate::engine::{GameKind, Name, Seat, Side};
use crate::store::Folders;
use crate::store::progress::{self, Attempt, Entry, Progress};

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn home_with(files: &[(&str, &str)]) -> (TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = home.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let folders = Folders::under(home.path());
    (home, folders)
}

fn migrated(settings: &str) -> People {
    let (_home, folders) = home_with(&[("config/settings.toml", settings)]);
    People::from_earlier_release(&folders, Traces::default()).unwrap()
}

fn listed(people: &People) -> Vec<String> {
    let names = people.listed().into_iter().map(|person| person.name.clone());
    names.map(|name| name.map(|name| name.to_string()).unwrap_or_default()).collect()
}

/// The playing person's seats, clock and width in `kind`, if level 6 suits them.
fn terms(people: &People, kind: GameKind) -> String {
    let terms = people.playing().terms(kind);
    let ([first, second], clock) = (terms.seats(Level::NOVICE), terms.clock());
    format!(
        "{first} {second} {} {}",
        clock.map_or("-".to_owned(), |own| own.to_string()),
        terms.width
    )
}

#[test]
fn the_first_formats_choices_go_to_the_game_that_they_were_made_for() {
    let people = migrated(include_str!("../../../tests/fixtures/format-1/settings.toml"));
    assert_eq!(people.playing().game, GameKind::American);
    assert_eq!(terms(&people, GameKind::American), "expert human 5+3 13");
    assert_eq!(terms(&people, GameKind::Triangle), "human novice - 13");
    assert!(people.playing().terms(GameKind::American).random_opening);
    assert!(people.playing().evaluation_bar);
    assert_eq!(migrated(""), People::default());
}

#[test]
fn a_level_from_before_there_were_ratings_is_kept_however_it_was_typed() {
    let seats = |settings| terms(&migrated(settings), GameKind::Triangle);
    assert_eq!(seats("[menu]\nsecond = \"casual\"\n"), "human novice - 9");
    assert_eq!(
        seats("\u{feff}[menu]\r\nsecond = \"Club\"\r\nwidth = \"11\"\r\n"),
        "human club - 11"
    );
    assert_eq!(seats("suits_you = \"on\"\nsecond = 13\nwidth = 99\n"), "human novice - 9");
}

#[test]
fn two_friends_and_their_clock_are_carried_over_and_so_is_the_level_of_the_one_who_plays_alone() {
    let mut people = migrated(
        "[menu]\nsecond = \"human\"\nclock = \"3+2\"\nlevel = \"club\"\nsuits_you = false\n\
         [people]\nown_name = \"Mum\"\nfirst_name = \"Ann\"\nsecond_name = \"Ben\"\nnames = [\"ben\", \"Cy\"]\n",
    );
    assert_eq!(listed(&people), ["Mum", "Ann", "Ben", "Cy"]);
    assert_eq!((&people.playing().name, people.friend()), (&Some(name("Ann")), Some(&name("Ben"))));
    assert_eq!(terms(&people, GameKind::Triangle), "human human 3+2 9");
    people.playing_mut().terms_mut(GameKind::Triangle).seat_computer();
    assert_eq!(terms(&people, GameKind::Triangle), "human novice - 9");
    people.switch_to(Some(&name("Mum")));
    assert_eq!(terms(&people, GameKind::Triangle), "human club - 9");
}

#[test]
fn the_first_format_of_people_and_progress_by_person_opens_whole() {
    let (_home, folders) = home_with(&[
        ("data/people.toml", include_str!("../../../tests/fixtures/people/people.toml")),
        ("data/progress.tsv", include_str!("../../../tests/fixtures/people/progress.tsv")),
    ]);
    let people = file::load(&folders).unwrap().unwrap();
    assert_eq!(listed(&people), ["Annie", "Ben"]);
    assert!(people.playing().evaluation_bar);
    assert_eq!((people.playing().game, people.friend()), (GameKind::Simple, Some(&name("Ben"))));
    assert_eq!(terms(&people, GameKind::Simple), "club human 5+3 9");
    assert_eq!(terms(&people, GameKind::Triangle), "human human 1+1 11");
    let entries = progress::load(&folders).unwrap();
    let ids = |who| {
        let own =
            Progress::of(people.find(Some(&name(who))).unwrap(), &entries, people.heir.as_ref());
        own.attempts.into_iter().map(|attempt| attempt.id).collect::<Vec<_>>()
    };
    assert_eq!(ids("Annie"), ["triangle-rules", "triangle-gap", "simple-rules"]);
    assert_eq!(ids("Ben"), ["two-kings", "played/triangle"]);
    assert_eq!(ids("Cy"), ["triangle/T:T.T..S."]);
}

#[test]
fn odd_names_survive_saving() {
    let (_home, folders) = home_with(&[]);
    let mut people = People::default();
    for text in ["\"] # \\ ''' 界", "true", "human:x.py"] {
        people.add(&name(text)).unwrap();
        people.switch_to(Some(&name(text)));
        let entry =
            Entry { by: Some(Some(name(text))), attempt: Attempt::of_playing(GameKind::Simple) };
        entry.record(&folders).unwrap();
        assert_eq!(progress::load(&folders).unwrap().pop(), Some(entry));
    }
    people.playing_mut().terms_mut(GameKind::Simple).seat(Side::First, Seat::Random);
    file::save(&folders, &People::default(), &people).unwrap();
    assert_eq!(file::load(&folders).unwrap(), Some(people));
}

#[test]
fn two_running_copies_keep_each_others_people_and_a_newer_file_is_left_alone() {
    let (_home, folders) = home_with(&[]);
    let old = People::default();
    let [mut one, mut other] = [old.clone(), old.clone()];
    one.rename(None, &name("Ann")).unwrap();
    other.add(&name("Ben")).unwrap();
    for new in [&one, &other] {
        file::save(&folders, &old, new).unwrap();
    }
    assert_eq!(listed(&file::load(&folders).unwrap().unwrap()), ["Ann", "Ben"]);

    for (file, newer) in
        [("people.toml", "format = 2\n"), ("progress.tsv", "overleap progress 2\n")]
    {
        fs::write(folders.data(file).unwrap(), newer).unwrap();
    }
    let entry = Entry { by: Some(None), attempt: Attempt::of_playing(GameKind::Simple) };
    assert!(file::save(&folders, &old, &one).is_err() && entry.record(&folders).is_err());
    assert_eq!(fs::read_to_string(folders.data("people.toml").unwrap()).unwrap(), "format = 2\n");
    assert_eq!(
        fs::read_to_string(folders.data("progress.tsv").unwrap()).unwrap(),
        "overleap progress 2\n"
    );
}

#[test]
fn going_back_to_an_earlier_name_keeps_what_was_done_under_the_later_one() {
    let (mut people, [ann, annie]) = (People::default(), ["Ann", "Annie"].map(name));
    for (old, new) in [(None, &ann), (Some(&ann), &annie), (Some(&annie), &ann)] {
        people.rename(old, new).unwrap();
    }
    assert_eq!(people.add(&annie), Err(NameTaken(Some(ann.clone()))));
    assert!([None, Some(&ann), Some(&annie)].iter().all(|&name| people.playing().answers_to(name)));
}

#[test]
fn a_second_copy_undoes_no_change_to_the_same_person() {
    let (_home, folders) = home_with(&[]);
    let mut old = People::default();
    old.rename(None, &name("Ann")).unwrap();
    file::save(&folders, &old, &old).unwrap();
    let [mut one, mut other, mut third] = [old.clone(), old.clone(), old.clone()];
    one.rename(Some(&name("Ann")), &name("Zoe")).unwrap();
    one.playing_mut().terms_mut(GameKind::Simple).step_level(true, Level::NOVICE);
    other.playing_mut().terms_mut(GameKind::Triangle).step_level(false, Level::NOVICE);
    third.rename(Some(&name("Ann")), &name("Nan")).unwrap();
    file::save(&folders, &old, &one).unwrap();
    file::save(&folders, &old, &other).unwrap();
    let merged = file::load(&folders).unwrap().unwrap();
    assert_eq!(listed(&merged), ["Zoe"]);
    assert_eq!(
        [GameKind::Simple, GameKind::Triangle].map(|kind| terms(&merged, kind)),
        ["human 7 - 9", "human 5 - 9"]
    );
    file::save(&folders, &old, &third).unwrap();
    let merged = file::load(&folders).unwrap().unwrap();
    assert!(listed(&merged) == ["Nan"] && merged.playing().answers_to(Some(&name("Zoe"))));
}
