//! The event loop. Keys, signals and jobs feed one channel, so an idle program just blocks.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use anyhow::{Context as _, Result};

use super::app::App;
use super::context::Context;
use super::preferences::Preferences;
use super::route::StartScreen;
use super::terminal::{Incoming, KeyReader, SignalWatch, Terminal};
use crate::store::Folders;

/// Runs the interface until it quits. Once the terminal is restored, `complain` is given any
/// failure to save.
pub fn run(
    preferences: Preferences,
    folders: Folders,
    start_screen: StartScreen,
    complain: impl Fn(&str),
) -> Result<()> {
    let (sender, inbox) = mpsc::channel();
    let waker = sender.clone();
    let wake = Arc::new(move || drop(waker.send(Incoming::Wake)));
    let cx = Context::new(preferences, folders, wake);
    // Signals are caught first, so that none can end the program with the terminal taken over.
    let signals = SignalWatch::start(&sender)?;
    let may_show_images = cx.preferences.capabilities.may_show_images;
    let mut terminal =
        Terminal::open(may_show_images).context("cannot take over the terminal; try --plain")?;
    let keys = KeyReader::start(sender, terminal.has_asked.clone())?;
    let mut app = App::new(cx, start_screen);
    app.cx.services.sweep();

    // Unsaved work is kept even after a panic.
    let exit = catch_unwind(AssertUnwindSafe(|| event_loop(&mut app, &mut terminal, &inbox)));
    drop(terminal);
    app.cx.now = Instant::now();
    for problem in app.finish() {
        complain(&problem);
    }
    drop(keys);
    drop(signals);
    match exit.unwrap_or_else(|panic| resume_unwind(panic))? {
        #[cfg(unix)]
        Incoming::Kill(signal) => Ok(signal_hook::low_level::emulate_default_handler(signal)?),
        _ => Ok(()),
    }
}

/// Returns the message that ended the loop.
fn event_loop(
    app: &mut App,
    terminal: &mut Terminal,
    inbox: &Receiver<Incoming>,
) -> Result<Incoming> {
    let mut has_drawn = false;
    while !app.is_finished {
        let waiting = inbox.try_recv().ok();
        // A frame would be out of date at once if a job's report or a key is waiting.
        let is_overtaken = match &waiting {
            Some(Incoming::Event(event)) => event.is_key() && has_drawn,
            waiting => matches!(waiting, Some(Incoming::Wake)),
        };
        // A failure to draw means that the terminal has closed, so there is nowhere to report it.
        if !is_overtaken && draw(app, terminal).is_err() {
            break;
        }
        has_drawn |= !is_overtaken;
        let incoming = waiting.unwrap_or_else(|| next_incoming(app, terminal, inbox));
        match incoming {
            Incoming::Repaint => terminal.repaint(),
            Incoming::Answer(answer) => terminal.hear(&answer),
            Incoming::Event(event) => app.handle(event, Instant::now()),
            Incoming::Wake => app.update(Instant::now()),
            #[cfg(unix)]
            Incoming::Suspend(scope) => {
                app.cx.now = Instant::now();
                app.hide();
                // Let pending saves finish, since a stopped process may never be continued.
                app.cx.services.workers.io_job(|| ()).wait(super::context::DISK_GRACE);
                terminal.suspend(scope)?;
                app.cx.now = Instant::now();
                app.show();
                app.update(Instant::now());
            }
            #[cfg(unix)]
            Incoming::Resume => terminal.take_over()?,
            exit => return Ok(exit),
        }
    }
    Ok(Incoming::Quit)
}

fn next_incoming(app: &App, terminal: &mut Terminal, inbox: &Receiver<Incoming>) -> Incoming {
    while app.next_update().is_none_or(|due| due > Instant::now()) && terminal.send_ahead() {
        if let Ok(incoming) = inbox.try_recv() {
            return incoming;
        }
    }
    match app.next_update() {
        Some(due) => inbox
            .recv_timeout(due.saturating_duration_since(Instant::now()))
            .unwrap_or(Incoming::Wake),
        None => inbox.recv().unwrap_or(Incoming::Quit),
    }
}

fn draw(app: &mut App, terminal: &mut Terminal) -> std::io::Result<()> {
    let look = &mut app.cx.preferences.look;
    look.has_sprites = terminal.offer_sprites(look.wants_sprites());
    terminal.set_mouse(app.wants_mouse())?;
    if let Some(text) = app.cx.clipboard.take() {
        terminal.copy(text);
    }
    app.overlay = terminal.draw(|buffer| {
        app.resize(buffer.area);
        app.draw(buffer)
    })?;
    Ok(())
}
