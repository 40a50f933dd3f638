//! The commands that a person sits at: each opens the full screen, or plain mode.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::args::{Display, Play, Start, usage_error};
use super::plain::Console;
use crate::legacy::engine::{Game, GameKind, pdn};
use crate::legacy::play::{Session, history};
use crate::legacy::store::Folders;
use crate::legacy::store::games::{Bookmark, Shelf};
use crate::legacy::store::settings::Settings;
use crate::legacy::tui::{self, Abilities, Charset, Opening, Overrides};

fn context(display: &Display) -> Result<tui::Context> {
    let overrides = Overrides { ascii: display.ascii, theme: display.theme.clone() };
    Folders::of_user().sweep();
    tui::Context::load(Folders::of_user(), overrides, Abilities::detect()).map_err(usage_error)
}

fn full_screen(opening: Opening, display: Display) -> Result<()> {
    let context = context(&display)?;
    let is_capable = std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal() && is_capable,
        "the full-screen game needs a terminal; add --plain to play line by line"
    );
    tui::run(context, opening)
}

fn console(display: &Display) -> Result<Console<io::StdinLock<'static>, io::Stdout>> {
    let context = context(display)?;
    Ok(Console::new(
        io::stdin().lock(),
        io::stdout(),
        context.look.charset == Charset::Ascii,
        context.shelf,
    ))
}

/// Piped games are saved only on request.
fn plainly(mut session: Session) -> Session {
    if !io::stdin().is_terminal() {
        session.set_saved(false);
    }
    session
}

pub fn menu(display: Display) -> Result<()> {
    if !display.plain {
        return full_screen(Opening::Menu, display);
    }
    let mut console = console(&display)?;
    let Some(kind) = console.choose_game()? else { return Ok(()) };
    let Settings { first, second, .. } = Settings::default();
    console.play(plainly(Session::new(
        Game::new(Start::of(kind).position()?),
        [first, second],
        None,
        None,
    )))
}

pub fn play(args: &Play, display: Display) -> Result<()> {
    if args.random_opening && args.start.game != GameKind::American {
        return Err(usage_error("--random-opening is only for american-checkers"));
    }
    let game = Session::opening(args.start.position()?, args.random_opening, args.seed);
    let mut session = Session::new(game, [args.first, args.second], args.seed, args.clock);
    if display.plain {
        session = plainly(session);
    }
    if args.save {
        session.set_saved(true);
    }
    start(session, display)
}

fn start(session: Session, display: Display) -> Result<()> {
    if display.plain {
        console(&display)?.play(session)
    } else {
        full_screen(Opening::Game(Box::new(session)), display)
    }
}

pub fn resume(display: Display) -> Result<()> {
    let shelf = Shelf::new(&Folders::of_user());
    // The game that was last played deserves a word if it can no longer be opened.
    if let Bookmark::Game(path) = shelf.bookmark()
        && path.exists()
        && let Err(error) = Session::load(&path)
    {
        super::complain("warning", &format!("{error:#}"));
    }
    let session = history::latest_unfinished(&shelf, true)
        .context("there is no unfinished game; start one with `overleap play`")?;
    start(session, display)
}

pub fn open(file: &Path, display: Display) -> Result<()> {
    let text = super::files::read(file)?;
    ensure!(pdn::read(&text).next().is_some(), super::files::no_game(file));
    if !display.plain {
        return full_screen(Opening::File { name: file.display().to_string(), text }, display);
    }
    let mut console = console(&display)?;
    console.browse(&text)?.map_or(Ok(()), |session| console.play(plainly(session)))
}
