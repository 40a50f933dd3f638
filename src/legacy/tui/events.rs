//! The event loop. Keys, signals and jobs feed one channel, so an idle program just blocks.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use anyhow::{Context as _, Result};
use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind,
};

use super::Opening;
use super::app::App;
use super::context::Context;
use super::terminal::Terminal;

pub enum Message {
    Terminal(Event),
    /// A job has news.
    Wake,
    Quit,
    /// `by_key` stops the whole job, as the terminal itself would have.
    #[cfg(unix)]
    Suspend {
        by_key: bool,
    },
    #[cfg(unix)]
    Resume,
    /// A signal to end.
    #[cfg(unix)]
    Kill(i32),
}

pub fn run(mut cx: Context, opening: Opening) -> Result<()> {
    let (sender, inbox) = mpsc::channel();
    let waker = sender.clone();
    cx.wake = Arc::new(move || drop(waker.send(Message::Wake)));
    #[cfg(unix)]
    super::signals::watch(&sender)?;
    let mut terminal = Terminal::open().context("cannot take over the terminal; try --plain")?;
    thread::spawn(move || read_input(&sender));
    let mut app = App::new(cx, opening);

    let ended = loop {
        // A failure to draw means that the terminal has gone, and nobody is left to tell.
        if terminal.draw(&mut app).is_err() || app.save() && terminal.draw(&mut app).is_err() {
            break Message::Quit;
        }
        let message = match app.next_update() {
            Some(due) => inbox
                .recv_timeout(due.saturating_duration_since(Instant::now()))
                .unwrap_or(Message::Wake),
            None => inbox.recv().unwrap_or(Message::Quit),
        };
        app.cx.now = Instant::now();
        match message {
            Message::Terminal(event) => app.handle(event, Instant::now()),
            Message::Wake => app.update(Instant::now()),
            #[cfg(unix)]
            Message::Suspend { by_key } => {
                app.set_visible(false);
                super::terminal::restore();
                super::signals::stop(by_key);
                terminal.take_over()?;
                app.cx.now = Instant::now();
                app.set_visible(true);
            }
            #[cfg(unix)]
            Message::Resume => terminal.take_over()?,
            ending => break ending,
        }
        if app.is_finished {
            break Message::Quit;
        }
    };
    drop(terminal);
    app.set_visible(false);
    app.save();
    match ended {
        #[cfg(unix)]
        Message::Kill(signal) => Ok(signal_hook::low_level::emulate_default_handler(signal)?),
        _ => Ok(()),
    }
}

fn read_input(sender: &Sender<Message>) {
    loop {
        let message = match event::read() {
            Ok(Event::Key(KeyEvent {
                code,
                modifiers: KeyModifiers::CONTROL,
                kind: KeyEventKind::Press,
                ..
            })) if code == KeyCode::Char('c') => Message::Quit,
            #[cfg(unix)]
            Ok(Event::Key(KeyEvent {
                code: KeyCode::Char('z'),
                modifiers: KeyModifiers::CONTROL,
                ..
            })) => Message::Suspend { by_key: true },
            Ok(Event::Mouse(mouse))
                if matches!(
                    mouse.kind,
                    MouseEventKind::Moved | MouseEventKind::Drag(_) | MouseEventKind::Up(_)
                ) =>
            {
                continue;
            }
            Ok(event) => Message::Terminal(event),
            Err(_) => Message::Quit,
        };
        let is_last = matches!(message, Message::Quit);
        if sender.send(message).is_err() || is_last {
            return;
        }
    }
}
