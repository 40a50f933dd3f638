//! The menu's keys, and its drawing.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::items::{Item, Link, breaks, items};
use crate::engine::{Game, GameKind, Position, Shape};
use crate::play::Session;
use crate::play::history::{self, Summary};
use crate::play::workers::Job;
use crate::store::progress::Progress;
use crate::store::settings::Setting;
use crate::tui::area::{after, below, centred, left};
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::context::{A_MOMENT, Context};
use crate::tui::keymap::{Command, Input, commands};
use crate::tui::layout::{gap_if, split_window};
use crate::tui::place::Place;
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::paste::{self, Pasted};
use crate::tui::widgets::list::{List, Request};
use crate::tui::widgets::options::{self, LABEL_WIDTH};
use crate::tui::widgets::{self, logo};
use crate::words;

/// With room for a note beside each game.
const LIST_WIDTH: u16 = 54;
/// The smallest checkerboard.
const PREVIEW_WIDTH: u16 = 24;

pub struct Menu {
    list: List,
    /// The game in the preview.
    kind: GameKind,
    unfinished: Option<Session>,
    search: Option<Job<Option<Session>>>,
}

impl Menu {
    pub fn new(cx: &Context) -> Menu {
        let kind = cx.settings().game;
        let selected = items(false).iter().position(|&item| item == Item::Game(kind)).unwrap_or(0);
        Menu { list: List { selected }, kind, unfinished: None, search: None }
    }

    fn items(&self) -> Vec<Item> {
        items(self.unfinished.is_some())
    }

    fn selected(&self) -> Item {
        self.items()[self.list.selected]
    }

    fn start(&self, cx: &Context) -> Position {
        Position::start_at_width(self.kind, cx.settings().width)
            .expect("the settings hold a valid width")
    }

    /// Keeps the selection on its item as "Continue" comes and goes above it.
    fn set_unfinished(&mut self, found: Option<Session>) {
        let selected = self.selected();
        self.unfinished = found;
        self.list.selected = self.items().iter().position(|&item| item == selected).unwrap_or(0);
    }

    fn choose(&mut self, item: Item, cx: &mut Context) -> Flow {
        match item {
            Item::Continue => self.resume(cx),
            Item::Game(kind) => {
                cx.preferences.settings.game = kind;
                let settings = cx.settings();
                let game = if settings.random_opening {
                    Session::deal_opening(self.start(cx), None)
                } else {
                    Game::new(self.start(cx))
                };
                let session = Session::new(game, [settings.first, settings.second]);
                Flow::open(Place::Play(session.with_clock(settings.clock)))
            }
            Item::Option(setting) => {
                cx.preferences.step(setting, true);
                Flow::Stay
            }
            Item::Link(link) => self.follow(link, cx),
        }
    }

    /// Reads the game afresh, since another program may have played on in it.
    fn resume(&self, cx: &Context) -> Flow {
        let Some(path) = self.unfinished.as_ref().and_then(Session::path) else {
            return Flow::Stay;
        };
        let path = path.to_owned();
        Flow::load(cx, move || {
            Session::load(&path)
                .map(Place::Play)
                .map_err(|error| words::files::brief_load_error(&error))
        })
    }

    fn follow(&self, link: Link, cx: &Context) -> Flow {
        let folders = cx.folders.clone();
        let kind = self.kind;
        match link {
            Link::Lessons => Flow::load(cx, move || Ok(Place::Lessons(Progress::load(&folders)))),
            Link::Puzzles => {
                Flow::load(cx, move || Ok(Place::Puzzles(kind, Progress::load(&folders))))
            }
            Link::MyGames => Flow::open(Place::MyGames),
            Link::OpenFile => Flow::open(Place::FilePicker),
            Link::SetUp => Flow::open(Place::Editor(self.start(cx))),
            Link::Settings => Flow::open(Place::Settings),
        }
    }

    fn note(&self, item: Item, cx: &Context) -> String {
        match item {
            Item::Continue => {
                self.summary().map(|summary| words::history::brief(&summary)).unwrap_or_default()
            }
            Item::Game(kind) => words::game(kind).tagline.to_owned(),
            Item::Option(setting) => options::description(setting, cx).to_owned(),
            Item::Link(link) => link.description().to_owned(),
        }
    }

    fn summary(&self) -> Option<Summary> {
        self.unfinished.as_ref().map(Summary::of)
    }

    /// For the foot of the screen, which says more where the list has room for the note.
    fn longer_note(&self, list_width: u16, cx: &Context) -> String {
        match (self.selected(), self.summary()) {
            (Item::Game(kind), _) if list_width >= LIST_WIDTH => words::game(kind).goal.to_owned(),
            (Item::Continue, Some(summary)) => {
                format!(
                    "{}: {}",
                    words::history::brief(&summary),
                    words::history::pairing(&summary)
                )
            }
            (item, _) => self.note(item, cx),
        }
    }

    fn draw_item(&self, canvas: &mut Canvas, line: Rect, index: usize, item: Item, cx: &Context) {
        let label = match item {
            Item::Option(setting) => return options::draw(canvas, line, index, setting, cx),
            Item::Link(link) => {
                canvas.text(line, link.label(), Ink::Text);
                return;
            }
            Item::Continue => "Continue",
            Item::Game(kind) => words::game(kind).title,
        };
        canvas.text(line, label, Ink::Strong);
        let widest_note = GameKind::ALL.iter().map(|&kind| width(words::game(kind).tagline)).max();
        if line.width >= LABEL_WIDTH + widest_note.unwrap_or(0) {
            canvas.text(after(line, LABEL_WIDTH), &self.note(item, cx), Ink::Muted);
        }
    }

    fn draw_preview(&self, canvas: &mut Canvas, body: Rect, list_width: u16, cx: &Context) {
        const SQUARE_WIDTH: u16 = 5;
        let position = match (&self.unfinished, self.selected()) {
            (Some(session), Item::Continue) => *session.game().position(),
            _ => sample(self.start(cx)),
        };
        let gap = (body.width - list_width).saturating_sub(PREVIEW_WIDTH).min(3);
        let mut room = after(body, list_width + gap);
        // A row needs width, which there is beside the short lines at the foot of the list.
        let items = self.items();
        let breaks @ [_, links] = breaks(&items);
        if let Shape::Row(squares) = position.shape()
            && room.width < SQUARE_WIDTH * squares as u16 + 2
            && usize::from(body.height) >= items.len() + breaks.len()
        {
            room = below(after(body, LABEL_WIDTH + 2), (links + breaks.len()) as u16);
        }
        widgets::preview(canvas, room, &BoardView::of_position(&position));
    }
}

/// An empty row says little, so it is shown a few moves in.
fn sample(start: Position) -> Position {
    const PLIES: usize = 6;
    let mut position = start;
    if let Shape::Row(5..) = start.shape() {
        for _ in 0..PLIES {
            position = position.after(position.moves()[0]).expect("a listed move is legal");
        }
    }
    position
}

/// Draws the logo. Returns the room for the list and the preview, and for the note.
fn lay_out(canvas: &mut Canvas) -> [Rect; 2] {
    let [screen, _] = split_window(canvas.area());
    let preview_width = 2 * screen.height.saturating_sub(6).max(10);
    let area = centred(screen, LIST_WIDTH + 8 + preview_width);
    let area = below(area, area.height.saturating_sub(30) / 8);
    let logo_rows = if area.height >= 32 { 6 } else { area.height.saturating_sub(19) };
    let rest = logo::draw(canvas, area, logo_rows);
    let gap = gap_if(rest.height >= 18) + gap_if(rest.height >= 26);
    let note_rows = if area.width < 60 { 2 } else { 1 };
    let [_, body, note] = Layout::vertical([Length(gap), Fill(1), Length(note_rows)]).areas(rest);
    [body, note]
}

impl Screen for Menu {
    fn commands(&self) -> Vec<Command> {
        match self.selected() {
            Item::Continue | Item::Game(_) => commands![Upright "choose", Select "play"],
            Item::Option(_) => commands![Upright "choose", Sideways "change"],
            Item::Link(_) => commands![Upright "choose", Select "open"],
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        if let Input::Paste(text) = &input {
            return match paste::read(text, self.kind) {
                Ok(Pasted::Position(position)) => Flow::open(Place::Editor(position)),
                Ok(Pasted::Games(place)) => Flow::Open(place),
                Err(problem) => Flow::warn(problem, cx),
            };
        }
        let Some(request) = self.list.handle(&input, self.items().len()) else {
            return Flow::Unhandled;
        };
        let item = self.selected();
        match item {
            Item::Game(kind) => self.kind = kind,
            Item::Option(Setting::Width) => (self.kind, _) = GameKind::with_widths(),
            _ => {}
        }
        match (request, item) {
            (Request::Chosen, _) => return self.choose(item, cx),
            (Request::Stepped { is_forwards }, Item::Option(setting)) => {
                cx.preferences.step(setting, is_forwards);
            }
            _ => {}
        }
        Flow::Stay
    }

    fn show(&mut self, cx: &mut Context) {
        let shelf = cx.room.shelf.clone();
        let mut search = cx.room.workers.stream_after_errands(move |stop, report| {
            report(history::latest_unfinished(&shelf, stop))
        });
        search.wait(A_MOMENT);
        let was_on_game = matches!(self.selected(), Item::Game(_));
        self.set_unfinished(cx.answer(&mut search).flatten());
        if self.unfinished.is_some() && was_on_game {
            self.list.selected = 0;
        }
        self.search = Some(search);
    }

    fn hide(&mut self, _: &mut Context) {
        self.search = None;
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(found) = self.search.as_mut().and_then(|search| cx.answer(search)) {
            self.set_unfinished(found);
        }
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.kind)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        const ROOM_FOR_PREVIEW: u16 = 58;
        let [body, note] = lay_out(canvas);
        let list_width = if body.width >= LIST_WIDTH + PREVIEW_WIDTH {
            LIST_WIDTH
        } else if body.width >= ROOM_FOR_PREVIEW {
            body.width - PREVIEW_WIDTH - 1
        } else {
            body.width
        };
        let items = self.items();
        self.list.draw(
            canvas,
            left(body, list_width),
            items.len(),
            &breaks(&items),
            |canvas, line, index| {
                self.draw_item(canvas, line, index, items[index], cx);
            },
        );
        self.draw_preview(canvas, body, list_width, cx);
        widgets::message(canvas, note, cx, &Ink::Muted.says(self.longer_note(list_width, cx)));
    }
}
