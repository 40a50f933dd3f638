//! The interface without a terminal: events go in, and cells come out.

mod boards;
mod coaching;
mod friends;
mod improving;
mod keys;
mod looks;
mod menu;
mod monkey;
mod people;
mod pictures;
mod playing;
mod sentences;
mod snapshots;
mod study_board;
mod studying;

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tempfile::TempDir;

use super::app::App;
use super::context::Context;
use super::keymap::Input;
use super::look::ColourDepth;
use super::{Capabilities, Charset, Overrides, Preferences, StartScreen};
use crate::engine::{Game, Seat, Square};
use crate::play::Session;
use crate::store::Folders;
use crate::store::settings::Settings;

/// The first column beside a checkerboard, in the usual window.
const PANEL_AT_80: usize = 57;
/// The first column of a question's card there.
const CHOOSER_AT_80: usize = 41;
const HOT_SEAT: [Seat; 2] = [Seat::HUMAN; 2];
const FULL_TERMINAL: Capabilities =
    Capabilities { depth: ColourDepth::Full, charset: Charset::Unicode, may_show_images: false };

struct Driver {
    app: App,
    buffer: Buffer,
    focus: Option<Position>,
    /// Time stands still unless a test moves it.
    now: Instant,
    home: TempDir,
    /// Whether the terminal has said that it can.
    shows_images: bool,
}

impl Driver {
    fn in_home(home: TempDir, opening: StartScreen) -> Driver {
        let capabilities = FULL_TERMINAL;
        let folders = Folders::under(home.path());
        let mut preferences =
            Preferences::load(&folders, Overrides::default(), capabilities).unwrap();
        preferences.settings.animation = false;
        let cx = Context::new(preferences, folders, std::sync::Arc::new(|| {}));
        let now = cx.now;
        let mut driver = Driver {
            app: App::new(cx, opening),
            buffer: Buffer::empty(Rect::new(0, 0, 80, 24)),
            focus: None,
            now,
            home,
            shows_images: false,
        };
        driver.draw();
        driver
    }

    fn open(opening: StartScreen) -> Driver {
        Driver::in_home(tempfile::tempdir().unwrap(), opening)
    }

    fn playing(game: Game, seats: [Seat; 2]) -> Driver {
        Driver::open(StartScreen::Game(Box::new(Session::new(game, seats).with_seed(Some(1)))))
    }

    /// Lets the disk catch up first, so that no test depends on its speed.
    fn draw(&mut self) -> &mut Driver {
        self.app.resize(self.buffer.area);
        for _ in 0..2 {
            self.app.cx.services.workers.io_job(|| ()).wait(Duration::MAX);
            self.app.update(self.now);
        }
        self.buffer.reset();
        let look = &mut self.app.cx.preferences.look;
        look.has_sprites = self.shows_images && look.wants_sprites();
        self.app.overlay = self.app.draw(&mut self.buffer);
        self.focus = self.app.overlay.focus;
        self
    }

    /// As a second run of the program would find the same home.
    fn restart(self, opening: StartScreen) -> Driver {
        assert_eq!(self.app.finish(), [""; 0]);
        Driver::in_home(self.home, opening)
    }

    fn resize(&mut self, columns: u16, rows: u16) -> &mut Driver {
        self.buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        self.draw()
    }

    fn send(&mut self, event: Event) -> &mut Driver {
        self.app.handle(event, self.now);
        self.draw()
    }

    /// Letters stand for themselves; `⏎ ⇥ ⎋ ⌫ ← → ↑ ↓ ⇲` are Enter, Tab, Esc, Backspace, the arrows and End.
    /// `«text»` chooses a command from the list, `⟦text⟧` clicks that text, and `↩` goes back from a board.
    fn keys(&mut self, keys: &str) -> &mut Driver {
        use KeyCode::{Backspace, Char, Down, End, Enter, Esc, Left, Right, Tab, Up};
        let named = [
            ('⏎', Enter),
            ('⇥', Tab),
            ('⎋', Esc),
            ('⌫', Backspace),
            ('←', Left),
            ('→', Right),
            ('↑', Up),
            ('↓', Down),
            ('⇲', End),
        ];
        if let Some((before, rest)) = keys.split_once('⟦') {
            let (text, after) = rest.split_once('⟧').unwrap();
            return self.keys(before).click(text).keys(after);
        }
        for key in keys.replace('«', "?").replace('»', "⏎").replace('↩', "⎋⏎").chars() {
            self.send(Event::Key(
                named
                    .iter()
                    .find(|&&(sign, _)| sign == key)
                    .map_or(Char(key), |&(_, code)| code)
                    .into(),
            ));
        }
        self
    }

    fn mouse(&mut self, kind: fn(MouseButton) -> MouseEventKind, at: Position) -> &mut Driver {
        let kind = kind(MouseButton::Left);
        self.send(Event::Mouse(MouseEvent {
            kind,
            column: at.x,
            row: at.y,
            modifiers: KeyModifiers::NONE,
        }))
    }

    fn click_at(&mut self, at: Position) -> &mut Driver {
        self.mouse(MouseEventKind::Down, at).mouse(MouseEventKind::Up, at)
    }

    fn drag(&mut self, from: usize, to: usize) -> &mut Driver {
        let [from, to] = [from, to].map(|number| self.square(number));
        self.mouse(MouseEventKind::Down, from)
            .mouse(MouseEventKind::Drag, to)
            .mouse(MouseEventKind::Up, to)
    }

    /// The cells on which a click means this square.
    fn cells_of(&self, number: usize) -> Vec<Position> {
        let wanted = Square::numbered(number).map(Input::Square);
        self.buffer.area.positions().filter(|&at| self.app.overlay.click(at) == wanted).collect()
    }

    /// The middle of `cells_of`.
    fn square(&self, number: usize) -> Position {
        let cells = self.cells_of(number);
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        Position::new(first.x.midpoint(last.x), first.y.midpoint(last.y))
    }

    /// The letter in the middle of a checkerboard's square, with one on each side.
    fn on(&self, number: usize) -> String {
        let Position { x, y } = self.square(number);
        (x - 1..=x + 1).map(|x| self.buffer[(x, y)].symbol()).collect()
    }

    fn set(&mut self, change: impl FnOnce(&mut Settings)) -> &mut Driver {
        change(&mut self.app.cx.preferences.settings);
        self.app.cx.preferences.refresh_look();
        self.draw()
    }

    fn find(&self, text: &str) -> Position {
        let in_line = |(y, line): (usize, &str)| {
            Some(Position::new(line[..line.find(text)?].chars().count() as u16, y as u16))
        };
        self.text()
            .lines()
            .enumerate()
            .find_map(in_line)
            .unwrap_or_else(|| panic!("no {text:?} in\n{}", self.text()))
    }

    fn click(&mut self, text: &str) -> &mut Driver {
        self.click_at(self.find(text))
    }

    fn pass(&mut self, milliseconds: u64) -> &mut Driver {
        self.now += Duration::from_millis(milliseconds);
        self.app.update(self.now);
        self.draw()
    }

    fn text(&self) -> String {
        let line = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
        };
        self.buffer.content.chunks(self.buffer.area.width.max(1).into()).map(line).collect()
    }

    /// Whether `text` is on show, on one line or wrapped within the panel, a card or the whole window.
    fn has(&self, text: &str) -> bool {
        let screen = self.text();
        let from = |column: usize| {
            let lines = screen.lines().map(|line| line.chars().skip(column).collect::<String>());
            lines.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
        };
        screen.contains(text)
            || [0, CHOOSER_AT_80, PANEL_AT_80].into_iter().any(|column| from(column).contains(text))
    }

    /// Waits for `text`, which a job may have to supply.
    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Driver {
        let started = Instant::now();
        while !self.has(text) {
            assert!(started.elapsed() < Duration::from_secs(30), "no {text:?} in\n{}", self.text());
            std::thread::sleep(Duration::from_millis(2));
            self.pass(0);
        }
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Driver {
        assert!(!self.has(text), "{text:?} in\n{}", self.text());
        self
    }
}
