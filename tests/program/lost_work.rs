//! Nothing that a person has written, played or earned is lost in silence.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::terminal::{Terminal, eventually};
use crate::{Home, PROGRAM, finish};

const FIRST: &str = "[Black \"Ann\"] [White \"Bo\"] 11-15 23-19 1-0\n\n";
const SECOND: &str = "[Black \"Bo\"] [White \"Cy\"] 11-15 22-18 0-1\n";
const ASKS_TO_SAVE: &str = "Change games.pdn?";
const NOBODY: u32 = 65534;

fn file_with(home: &Home, text: &str) -> PathBuf {
    let path = home.0.path().join("club/games.pdn");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn open(home: &Home, path: &Path) -> Terminal {
    Terminal::start(home, &format!("open {}", path.display()))
}

impl Terminal {
    fn paste(&mut self, text: &str) -> &mut Terminal {
        self.send(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// Adds `text` to the comment at the cursor.
    fn comment(&mut self, text: &str) -> &mut Terminal {
        self.send(";").shows("Comment:").paste(text).send("\r").shows("unsaved")
    }

    fn save(&mut self) -> &mut Terminal {
        self.send("s").shows(ASKS_TO_SAVE).send("y").shows("Saved in")
    }
}

#[test]
fn of_two_copies_that_save_together_each_keeps_its_comment_or_says_that_it_has_not() {
    let home = Home::new();
    // A long file takes long enough to write for the two saves to overlap.
    let path = file_with(&home, &format!("{FIRST}{SECOND}\n{{{}}}", "padding ".repeat(200_000)));
    let mut copies = [("", "Mine"), ("j", "Yours")].map(|(down, comment)| {
        let mut terminal = open(&home, &path);
        terminal.shows("2 games").send(down).send("\r").shows("to move").comment(comment);
        terminal.send("s").shows(ASKS_TO_SAVE);
        (terminal, comment)
    });
    for (terminal, _) in &mut copies {
        terminal.send("y");
    }
    let is_saved = copies.each_ref().map(|(terminal, _)| {
        assert!(eventually(|| ["Saved in", "Not saved"]
            .iter()
            .any(|end| terminal.text().contains(end))));
        terminal.text().contains("Saved in")
    });
    assert_eq!(is_saved, copies.each_ref().map(|(_, comment)| read(&path).contains(comment)));
    assert!(is_saved.contains(&true));
}

#[test]
fn only_the_first_save_into_a_file_asks_and_no_leaves_it_alone() {
    let home = Home::new();
    let path = file_with(&home, FIRST);
    let mut terminal = open(&home, &path);
    terminal.comment("One").send("s").shows(ASKS_TO_SAVE).send("n").shows("Esc more");
    assert_eq!(read(&path), FIRST);
    terminal.save().comment("Two").send("s").shows("Saved in");
    assert!(read(&path).contains("{OneTwo}"));
}

#[test]
fn a_comment_of_any_length_keeps_its_line_breaks_and_direction_marks() {
    let home = Home::new();
    let written = "One\n\n  two \u{200f}three";
    let path = file_with(&home, &format!("{{{written}}} 11-15 *"));
    let pasted = format!("{}\nend", "0123456789".repeat(1500));
    let mut terminal = open(&home, &path);
    terminal.send(";").shows("Comment:").paste(&pasted.replace('\n', "\r")).send("!");
    terminal.shows("end!").send("\r").shows("unsaved").save();
    assert!(read(&path).contains(&format!("{{{written}{pasted}!}}")));
}

#[test]
fn an_edited_tag_keeps_its_spaces_and_direction_marks() {
    let home = Home::new();
    let path = file_with(&home, "[Black \"A  \u{200f}B\"] 11-15 *");
    let mut terminal = open(&home, &path);
    terminal.command("tags").shows("Add a tag").send("\r").shows("Black: ").send("C").shows("BC");
    terminal.send("\r").shows("remove").send("\x1b").shows("unsaved").save();
    assert!(read(&path).contains("[Black \"A  \u{200f}BC\"]"), "{}", read(&path));
}

#[test]
fn an_edited_game_still_closes_with_its_result() {
    let home = Home::new();
    let path = file_with(&home, SECOND);
    open(&home, &path).comment("Note").save();
    assert!(read(&path).ends_with("22-18 0-1\n"), "{}", read(&path));
}

#[test]
fn a_saved_file_keeps_its_links_mode_and_owner_and_gains_no_neighbour() {
    for has_link in [false, true] {
        let home = Home::new();
        let path = file_with(&home, FIRST);
        let link = home.0.path().join("link.pdn");
        if has_link {
            fs::hard_link(&path, &link).unwrap();
        }
        fs::set_permissions(&path, Permissions::from_mode(0o660)).unwrap();
        // Only root may give a file away. For anyone else the owner is tested as it is.
        chown(&path, Some(NOBODY), Some(NOBODY)).ok();
        let about = || fs::metadata(&path).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let before = about();
        open(&home, &path).comment("Note").save();
        assert!(read(&path).contains("{Note}"));
        assert_eq!(about(), before);
        assert!(!has_link || read(&link) == read(&path));
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }
}

/// `match --pdn` is the one writer of people's files that needs no terminal.
fn play_match(home: &Home, path: &Path) -> Command {
    home.command(&format!("match triangle random random --games 2 --pdn {}", path.display()))
}

#[test]
fn another_users_file_is_changed_only_if_it_allows_that_and_stays_theirs() {
    let home = Home::new();
    let path = file_with(&home, "");
    if fs::metadata(&path).unwrap().uid() != 0 {
        return eprintln!("only root can act as two users");
    }
    let program = home.0.path().join("overleap-copy");
    // By another process, since a file that this one has open for writing cannot be run.
    assert!(Command::new("cp").arg(PROGRAM).arg(&program).status().unwrap().success());
    for folder in [home.0.path(), path.parent().unwrap()] {
        fs::set_permissions(folder, Permissions::from_mode(0o777)).unwrap();
    }
    for (mode, status) in [(0o644, 1), (0o666, 0)] {
        fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
        let mut as_nobody = Command::new(&program);
        as_nobody.args(play_match(&home, &path).get_args()).envs(home.variables());
        let output = as_nobody.uid(NOBODY).gid(NOBODY).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        assert_eq!((read(&path).is_empty(), fs::metadata(&path).unwrap().uid()), (status == 1, 0));
    }
}

#[test]
fn a_match_replaces_an_earlier_one_only_if_nobody_has_worked_on_it() {
    let home = Home::new();
    let path = file_with(&home, "");
    let status = || finish(play_match(&home, &path), "").status;
    assert_eq!([status(), status()], [0, 0]);
    let played = read(&path);
    for (old, new) in
        [(" *", " {Mine} *"), ("random", "Ann's"), ("[Round", "[Site \"Hull\"]\n[Round")]
    {
        let edited = played.replacen(old, new, 1);
        fs::write(&path, &edited).unwrap();
        assert_eq!((status(), read(&path)), (1, edited));
    }
}

#[test]
fn after_a_hang_up_every_unsaved_board_is_named_and_offered_until_it_is_opened() {
    let home = Home::new();
    let path = file_with(&home, &[FIRST, SECOND].concat());
    let mut terminal = open(&home, &path);
    terminal.shows("2 games").send("\r").shows("to move").comment("First board");
    terminal
        .send("/")
        .shows("2 of 2 games")
        .send("j")
        .send("\r")
        .shows("Bo v Cy  ")
        .shows("to move");
    terminal
        .command("tags")
        .shows("Add a tag")
        .send("\r")
        .shows("Black: ")
        .paste("half")
        .shows("Bohalf");
    terminal.signal("HUP").exit();
    let recovered = fs::read_dir(home.0.path().join("overleap/recovered")).unwrap();
    let recovered: Vec<PathBuf> = recovered.map(|entry| entry.unwrap().path()).collect();
    let texts: String = recovered.iter().map(|path| read(path)).collect();
    assert!(texts.contains("{First board}") && texts.contains("Bohalf"), "{texts}");
    for path in &recovered {
        assert!(eventually(|| terminal.output().contains(path.to_str().unwrap())));
    }

    Terminal::start(&home, "").shows("unsaved work").send("q").exit();
    let mut terminal = Terminal::start(&home, "");
    for _ in &recovered {
        terminal
            .shows("unsaved work")
            .click("Unsaved work", 0)
            .shows("This is a copy")
            .send("q")
            .shows("q quit");
    }
    assert!(!terminal.text().contains("recover"), "{}", terminal.text());
}

const RATED_GAME: &str = "play triangle --second 1 --plain --save";

fn results(home: &Home) -> PathBuf {
    home.0.path().join("overleap/results.tsv")
}

#[test]
fn a_result_that_cannot_be_kept_or_read_is_a_warning() {
    let home = Home::new();
    home.run(RATED_GAME, "@1\nresign\n");
    let whole = read(&results(&home));
    for (text, cause) in [("junk\n", "damaged"), (&whole.replace("lost", "lsot"), "line 2")] {
        fs::write(results(&home), text).unwrap();
        let said = home.run(RATED_GAME, "@1\nresign\n").out;
        assert!(said.contains("results.tsv") && said.contains(cause), "{said}");
        assert!(read(&results(&home)).starts_with(text));
        Terminal::start(&home, "").shows(cause);
    }
    fs::write(results(&home), &whole).unwrap();
    fs::set_permissions(results(&home), Permissions::from_mode(0o444)).unwrap();
    let mut terminal = Terminal::start(&home, "play triangle --second 1");
    terminal.send("@1\r").shows("Your move").command("resign").shows("Resign?").send("y");
    terminal.shows("Game over").shows("not rated");
}

#[test]
fn a_game_that_is_finished_in_two_copies_counts_once() {
    let home = Home::new();
    home.run(RATED_GAME, "@1\n");
    for mut terminal in [(); 2].map(|()| Terminal::start(&home, "resume")) {
        terminal
            .command("resign")
            .shows("Resign?")
            .send("y")
            .shows("Game over")
            .send("\x03")
            .exit();
    }
    assert_eq!(home.saved_games().len(), 2);
    assert_eq!(read(&results(&home)).lines().count(), 2);

    fs::remove_file(results(&home)).unwrap();
    Terminal::start(&home, "").click("My games", 0).shows("2 saved").shows("0     0    1    0");
    assert!(eventually(|| results(&home).exists()));
    assert_eq!(read(&results(&home)).lines().count(), 2);
}

#[test]
fn a_game_whose_file_is_read_only_goes_on_in_a_new_one() {
    let home = Home::new();
    home.run("play simple --second human --plain --save", "9-14\n");
    let first = home.saved_games().remove(0);
    fs::set_permissions(&first, Permissions::from_mode(0o444)).unwrap();
    assert!(home.run("resume --plain", "22-18\n").out.contains("goes on in a new"));
    assert!(!read(&first).contains("22-18"));
    assert!(home.saved_games().iter().any(|path| read(path).contains("9-14 22-18")));
}

#[test]
fn a_game_that_plain_mode_cannot_save_is_recovered() {
    let home = Home::new();
    fs::create_dir(home.0.path().join("overleap")).unwrap();
    fs::write(home.0.path().join("overleap/games"), "not a folder").unwrap();
    let said = home.run("play simple --second human --plain --save", "9-14\n22-18\n").err;
    let (_, path) = said.trim_end().split_once("are kept in ").expect(&said);
    assert!(read(Path::new(path)).contains("9-14 22-18"));
}

#[test]
fn help_in_a_second_copy_that_has_opened_the_file_leaves_the_game_unrated() {
    for move_between in ["", "1-2\r"] {
        let home = Home::new();
        home.run(RATED_GAME, "@1\n");
        let live = home.saved_games().remove(0);
        let mut playing = Terminal::start(&home, "resume");
        open(&home, &live).send("e").shows("Best").send("\x03").exit();
        assert!(read(&live).contains("[Assisted"));
        if !move_between.is_empty() {
            playing.send(move_between);
            assert!(eventually(|| home.saved_games().len() == 2));
        }
        playing.command("resign").shows("Resign?").send("y").shows("Game over").send("\x03").exit();
        assert!(!fs::read_to_string(results(&home)).unwrap_or_default().contains("lost"));

        fs::remove_file(results(&home)).ok();
        Terminal::start(&home, "").click("My games", 0).shows("2 saved").shows("0     0    1    1");
        assert!(eventually(|| results(&home).exists()));
        assert_eq!(read(&results(&home)).lines().count(), 1);
    }
}

#[test]
fn help_by_way_of_another_screen_marks_the_live_game() {
    for keys in [
        [("\x1b", "Commands"), ("edit\r", "Set up"), ("a", "Best")].as_slice(),
        &[("o", "Start"), ("\r", "hint")],
    ] {
        let home = Home::new();
        home.run(RATED_GAME, "@1\n");
        let live = home.saved_games().remove(0);
        let mut terminal = Terminal::start(&home, "resume");
        for (key, answer) in keys {
            assert!(!read(&live).contains("Assisted"));
            terminal.send(key).shows(answer);
        }
        assert!(eventually(|| read(&live).contains("[Assisted")), "{keys:?}");
    }
}
