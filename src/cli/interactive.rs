//! The commands that a person sits at: each opens the full screen, or plain mode.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};

use super::args::{Display, PlayArgs, only_for, usage_error};
use super::files;
use super::output::warn;
use super::plain::{self, Console};
use crate::engine::ai::Level;
use crate::engine::{Game, Position, Seat, pdn};
use crate::play::people::{self, usual_level, with_player_named};
use crate::play::players::with_absolute_path;
use crate::play::{Session, history};
use crate::store::Folders;
use crate::store::files::cause_first;
use crate::store::games::{Bookmark, GameStore};
use crate::store::people::People;
use crate::tui::{self, Capabilities, Charset, Overrides, Preferences, StartScreen};
use crate::words;

fn preferences(display: &Display) -> Result<Preferences> {
    let overrides = Overrides { ascii: display.ascii, theme: display.theme.clone() };
    Preferences::load(&Folders::of_user(), overrides, Capabilities::detect()).map_err(usage_error)
}

fn full_screen(start_screen: StartScreen, display: &Display) -> Result<()> {
    let preferences = preferences(display)?;
    let is_capable = std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal() && is_capable,
        "the full-screen game needs a terminal; add --plain to play line by line"
    );
    tui::run(preferences, Folders::of_user(), start_screen, warn)
}

fn console(display: &Display) -> Result<Console> {
    let preferences = preferences(display)?;
    if let Some(warning) = &preferences.warning {
        warn(warning);
    }
    if io::stdin().is_terminal() {
        for path in GameStore::new(&Folders::of_user()).unopened_recovered() {
            warn(&words::study::mention_recovered(&path));
        }
    }
    Ok(Console::new(preferences.look.charset == Charset::Ascii))
}

/// The people, if one of them is at the keyboard.
fn people_present(display: &Display) -> People {
    match io::stdin().is_terminal().then(|| people::load(&Folders::of_user())) {
        Some(Ok(people)) => return people,
        // The full screen says this itself.
        Some(Err(error)) if display.plain => warn(&words::people::not_read(&cause_first(&error))),
        _ => {}
    }
    People::default()
}

/// A new game that is piped in is saved only on request.
fn play_plainly(console: &mut Console, session: Session) -> Result<()> {
    let Some(session) = ask_permission(console, session)? else { return Ok(()) };
    let session = if io::stdin().is_terminal() { session } else { session.with_autosave(false) };
    plain::play(console, session, &Folders::of_user())
}

pub fn start(session: Session, display: &Display) -> Result<()> {
    if display.plain {
        play_plainly(&mut console(display)?, session)
    } else {
        full_screen(StartScreen::Game(Box::new(session)), display)
    }
}

pub fn menu(display: &Display) -> Result<()> {
    if !display.plain {
        return full_screen(StartScreen::Menu, display);
    }
    let mut console = console(display)?;
    let Some(kind) = plain::choose_game(&mut console)? else { return Ok(()) };
    let seats =
        with_player_named([Seat::HUMAN, Seat::Computer(Level::USUAL)], &people_present(display));
    play_plainly(&mut console, Session::new(Game::new(Position::start(kind)), seats))
}

pub fn play(args: &PlayArgs, display: &Display) -> Result<()> {
    if args.random_opening {
        only_for("--random-opening", args.start.game, |profile| profile.openings.is_some())?;
    }
    let position = args.start.position()?;
    let game = if args.random_opening {
        Session::deal_opening(position, args.seed)
    } else {
        Game::new(position)
    };
    let people = people_present(display);
    let second = args.second.clone().unwrap_or(Seat::Computer(Level::USUAL));
    let mut seats = with_player_named(
        [with_absolute_path(&args.first)?, with_absolute_path(&second)?],
        &people,
    );
    let mut is_suited = false;
    if args.second.is_none() && args.first.is_human() && args.seed.is_none() && !display.plain {
        let level;
        (level, is_suited) =
            usual_level(seats[0].name(), game.kind(), &people, &Folders::of_user());
        seats[1] = Seat::Computer(level);
    }
    let session =
        Session::new(game, seats).with_seed(args.seed).with_clock(args.clock).suited(is_suited);
    start(if args.save { session.with_autosave(true) } else { session }, display)
}

pub fn resume(may_run_programs: bool, display: &Display) -> Result<()> {
    let game_store = GameStore::new(&Folders::of_user());
    // The game that was last played deserves a word if it can no longer be opened.
    if let Bookmark::Game(path) = game_store.bookmark()
        && path.exists()
        && let Err(error) = Session::load(&path)
    {
        warn(&words::files::load_error(&error));
    }
    let session = history::search_for_unfinished(&game_store, &AtomicBool::new(false))
        .context("there is no unfinished game; start one with `overleap play`")?;
    let session = if may_run_programs { session.permitted() } else { session };
    ensure_person_to_ask(&session)?;
    start(session, display)
}

pub fn open(file: &Path, display: &Display) -> Result<()> {
    let opened = files::open(file)?;
    ensure!(pdn::read(&opened.text).next().is_some(), files::no_game(file, &opened.text));
    if !display.plain {
        return full_screen(StartScreen::File(opened), display);
    }
    GameStore::new(&Folders::of_user()).note_opened(file);
    let mut console = console(display)?;
    match plain::browse(&mut console, opened)? {
        Some(session) => play_plainly(&mut console, session),
        None => Ok(()),
    }
}

/// Refuses a saved game that names a program, unless there is a person to ask.
pub fn ensure_person_to_ask(session: &Session) -> Result<()> {
    let commands: Vec<String> =
        session.programs_to_permit().into_iter().map(words::programs::command).collect();
    if !commands.is_empty() && !io::stdin().is_terminal() {
        bail!(
            "this game would start a program ({}), and only a person may allow that; run overleap resume in a terminal, or add --run-programs",
            commands.join("; ")
        );
    }
    Ok(())
}

/// `None` if the person says no.
pub fn ask_permission(console: &mut Console, session: Session) -> Result<Option<Session>> {
    let programs = session.programs_to_permit();
    if programs.is_empty() {
        return Ok(Some(session));
    }
    console.say(words::programs::NEEDS_PERMISSION)?;
    for program in programs {
        console.quote(&format!("  {}", words::programs::command(program)))?;
    }
    console.say("Start it? Type yes or no.")?;
    Ok(console.hears_yes()?.then(|| session.permitted()))
}
