//! The first screen. Enter starts a game.

use std::time::Duration;

use ratatui::layout::Rect;

use super::editor::Editor;
use super::file_picker::FilePicker;
use super::games::MyGames;
use super::learn::{Lessons, Puzzles};
use super::paste;
use super::play::Play;
use super::players::{CLOCK_ROW, SEAT_ROWS};
use super::settings::SettingsScreen;
use crate::legacy::engine::{Game, GameKind, Position, Shape};
use crate::legacy::play::Session;
use crate::legacy::play::history::{self, Summary};
use crate::legacy::play::job::Job;
use crate::legacy::store::settings::{RANDOM_OPENING, WIDTH};
use crate::legacy::tui::board::BoardView;
use crate::legacy::tui::canvas::{Canvas, Ink, after, below, left, top, width};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};
use crate::legacy::tui::layout::{centred, usable};
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets::list::{Choice, List};
use crate::legacy::tui::widgets::options::{LABEL_WIDTH, OptionRow};
use crate::legacy::tui::widgets::{self, logo};

/// Long enough for the bookmark to be read, so that "Continue" is there in the first frame.
const PATIENCE: Duration = Duration::from_millis(5);
const WIDTH_ROW: OptionRow =
    OptionRow::new("Triangle width", WIDTH, "The number of squares. Master is perfect up to 20.");
const OPENING_ROW: OptionRow =
    OptionRow::new("Random opening", RANDOM_OPENING, "Start American checkers three plies in.");

#[derive(Clone, Copy)]
enum Item {
    Continue,
    Game(GameKind),
    Option(OptionRow),
    Link(&'static str, &'static str, fn(&Menu, &mut Context) -> Flow),
}

const LINKS: [Item; 6] = [
    Item::Link("Lessons", "Learn each game in two minutes.", |_, cx| Flow::push(Lessons::new(cx))),
    Item::Link("Puzzles", "Find the one winning move.", |menu, cx| {
        Flow::push(Puzzles::new(menu.kind, cx))
    }),
    Item::Link("My games", "Resume, replay or export your games, and see your tally.", |_, _| {
        Flow::push(MyGames::default())
    }),
    Item::Link("Open a file", "Browse and replay the games in a PDN file.", |_, _| {
        Flow::push(FilePicker::new())
    }),
    Item::Link(
        "Set up a position",
        "Play or analyse from anywhere. You can paste a position too.",
        |menu, cx| Flow::push(Editor::new(&menu.start(cx))),
    ),
    Item::Link("Settings", "Theme, pieces, animation and more.", |_, _| {
        Flow::push(SettingsScreen::default())
    }),
];

pub struct Menu {
    list: List,
    /// The game in the preview.
    kind: GameKind,
    unfinished: Option<Session>,
    search: Option<Job<Option<Session>>>,
}

impl Menu {
    pub fn new(cx: &Context) -> Menu {
        Menu {
            list: List { selected: cx.settings.game as usize },
            kind: cx.settings.game,
            unfinished: None,
            search: None,
        }
    }

    fn items(&self) -> Vec<Item> {
        let options =
            [SEAT_ROWS[0], SEAT_ROWS[1], WIDTH_ROW, CLOCK_ROW, OPENING_ROW].map(Item::Option);
        let resume = self.unfinished.as_ref().map(|_| Item::Continue);
        resume
            .into_iter()
            .chain(GameKind::ALL.map(Item::Game))
            .chain(options)
            .chain(LINKS)
            .collect()
    }

    fn start(&self, cx: &Context) -> Position {
        Position::start_at_width(self.kind, cx.settings.width)
            .expect("the settings hold a valid width")
    }

    /// Keeps the selection on its item as "Continue" comes and goes above it.
    fn set_unfinished(&mut self, found: Option<Session>) {
        let shift = isize::from(found.is_some()) - isize::from(self.unfinished.is_some());
        self.list.selected = self.list.selected.saturating_add_signed(shift);
        self.unfinished = found;
    }

    fn choose(&mut self, item: Item, cx: &mut Context) -> Flow {
        match item {
            Item::Continue => {
                match self.unfinished.as_ref().and_then(Session::path).map(Session::load) {
                    Some(Ok(session)) => return Flow::push(Play::new(session)),
                    failure => failure
                        .and_then(Result::err)
                        .into_iter()
                        .for_each(|error| cx.warn(format!("{error:#}"))),
                }
            }
            Item::Game(kind) => {
                cx.settings.game = kind;
                let game = Session::opening(self.start(cx), cx.settings.random_opening, None);
                return Flow::push(Play::with_settings(game, cx));
            }
            Item::Option(option) => option.step(cx, true),
            Item::Link(_, _, open) => return open(self, cx),
        }
        Flow::Stay
    }

    fn note(&self, item: Item, cx: &Context) -> String {
        match (item, self.unfinished.as_ref().map(Summary::of)) {
            (Item::Continue, Some(summary)) => {
                format!("{}, {}", summary.kind.title(), summary.result)
            }
            (Item::Continue, None) => String::new(),
            (Item::Game(kind), _) => kind.tagline().to_owned(),
            (Item::Option(option), _) => option.describe(cx).to_owned(),
            (Item::Link(_, description, _), _) => description.to_owned(),
        }
    }

    fn draw_item(&self, canvas: &mut Canvas, line: Rect, index: usize, item: Item, cx: &Context) {
        let label = match item {
            Item::Option(option) => return option.draw(canvas, line, index, cx),
            Item::Link(label, ..) => {
                canvas.text(line, label, Ink::Text);
                return;
            }
            Item::Continue => "Continue",
            Item::Game(kind) => kind.title(),
        };
        canvas.text(line, label, Ink::Strong);
        if line.width >= LABEL_WIDTH + width(GameKind::American.tagline()) {
            canvas.text(after(line, LABEL_WIDTH), &self.note(item, cx), Ink::Muted);
        }
    }
}

/// An empty row says little, so it is shown a few moves in.
fn sample(start: Position) -> Game {
    let mut game = Game::new(start);
    if let Shape::Row(5..) = start.shape() {
        for _ in 0..6 {
            game.play(game.legal_moves()[0]).expect("a listed move is legal");
        }
    }
    game
}

impl Screen for Menu {
    fn commands(&self) -> Vec<Command> {
        let is_option = matches!(self.items()[self.list.selected], Item::Option(_));
        let is_link = matches!(self.items()[self.list.selected], Item::Link(..));
        commands![Up "choose", Left "change" if is_option, Select "open" if is_link, Select "play" if !is_option && !is_link]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let items = self.items();
        let choice = self.list.handle(&input, items.len());
        let item = items[self.list.selected];
        match item {
            Item::Game(kind) => self.kind = kind,
            Item::Option(option) if option.field.key == WIDTH.key => self.kind = GameKind::Triangle,
            _ => {}
        }
        match (choice, input, item) {
            (Some(Choice::Chosen), _, _) => return self.choose(item, cx),
            (Some(Choice::Stepped(forwards)), _, Item::Option(option)) => option.step(cx, forwards),
            (Some(_), _, _) => {}
            (None, Input::Action(Action::Menu), _) => return Flow::Quit,
            (None, Input::Paste(text), _) => {
                return paste::open(&text, self.kind, cx, |position| {
                    Flow::push(Editor::new(&position))
                });
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn set_visible(&mut self, is_visible: bool, cx: &mut Context) {
        self.search = None;
        if !is_visible {
            return;
        }
        let (shelf, was_on_game) =
            (cx.shelf.clone(), matches!(self.items()[self.list.selected], Item::Game(_)));
        let mut search = Job::spawn(&cx.wake, move |_, report| {
            report(history::latest_unfinished(&shelf, false))
        });
        // With a bookmark the answer is one small file away, and worth any wait.
        let patience = if cx.shelf.has_bookmark() { 50 * PATIENCE } else { PATIENCE };
        self.set_unfinished(cx.reports(search.collect_within(patience)).pop().flatten());
        if self.unfinished.is_some() && was_on_game {
            self.list.selected = 0;
        }
        self.search = Some(search);
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(found) =
            self.search.as_mut().and_then(|search| cx.reports(search.collect()).pop())
        {
            self.set_unfinished(found);
        }
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.kind)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        const LIST_WIDTH: u16 = 54;
        let (items, area) = (self.items(), usable(canvas.area()));
        let area = centred(area, LIST_WIDTH + 8 + 2 * area.height.saturating_sub(6).max(10));
        let area = below(area, area.height.saturating_sub(30) / 8);
        let rest = logo::draw(
            canvas,
            area,
            if area.height >= 32 { 6 } else { area.height.saturating_sub(19) },
        );
        let rest = below(rest, u16::from(rest.height >= 18) + u16::from(rest.height >= 26));
        let body = top(rest, rest.height.saturating_sub(1 + u16::from(area.width < 60)));

        let list_width = if area.width >= LIST_WIDTH + 24 {
            LIST_WIDTH
        } else if area.width >= 58 {
            area.width - 25
        } else {
            area.width
        };
        let games_end = items.len() - LINKS.len() - 5;
        let breaks = [games_end, games_end + 5];
        self.list.draw(
            canvas,
            left(body, list_width),
            items.len(),
            &breaks,
            |canvas, line, index| self.draw_item(canvas, line, index, items[index], cx),
        );

        let item = items[self.list.selected];
        let fresh = sample(self.start(cx));
        let shown = self
            .unfinished
            .as_ref()
            .filter(|_| matches!(item, Item::Continue))
            .map_or(&fresh, Session::game);
        let mut room =
            after(body, list_width + (area.width - list_width).saturating_sub(24).min(3));
        // A row needs width, which there is beside the short lines at the foot of the list.
        if let Shape::Row(squares) = shown.position().shape()
            && room.width < 5 * u16::from(squares) + 2
            && usize::from(body.height) >= items.len() + breaks.len()
        {
            room = below(after(body, LABEL_WIDTH + 2), (breaks[1] + breaks.len()) as u16);
        }
        widgets::preview(canvas, room, &BoardView::of_position(shown.position()));
        let note = match item {
            Item::Game(kind) if list_width >= LIST_WIDTH => kind.goal().to_owned(),
            Item::Continue if let Some(session) = &self.unfinished => {
                let summary = Summary::of(session);
                format!("{}, {}: {}", summary.kind.title(), summary.result, summary.players)
            }
            _ => self.note(item, cx),
        };
        widgets::message(canvas, below(rest, body.height), cx, (&note, Ink::Muted));
    }
}
