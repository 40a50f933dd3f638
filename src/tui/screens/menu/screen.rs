//! The menu's keys.

use super::draw;
use super::items::{Item, links};
use super::state::Menu;
use crate::engine::GameKind;
use crate::play::history;
use crate::tui::board::Orientation;
use crate::tui::canvas::Canvas;
use crate::tui::context::{Context, DISK_GRACE};
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::route::{Company, Route};
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::paste::{self, Pasted};
use crate::tui::widgets::list::{Request, neighbour};

impl Menu {
    /// Goes round at the ends.
    fn step_game(&mut self, is_forwards: bool, cx: &Context) {
        self.turn_to(neighbour(GameKind::ALL, self.kind, is_forwards), cx);
    }

    fn step_level(&mut self, is_stronger: bool, cx: &mut Context) {
        let suited = cx.suited_level(self.kind);
        cx.preferences.settings.step_opponent(is_stronger, suited);
        self.select(Item::Computer);
    }

    fn open_pasted(&self, text: &str, cx: &mut Context) -> Flow {
        match paste::read(text, self.kind) {
            Ok(Pasted::Position(position)) => {
                Flow::open(Route::Setup(position, Orientation::USUAL))
            }
            Ok(Pasted::Games(place)) => Flow::Open(place),
            Err(problem) => Flow::warn(problem, cx),
        }
    }
}

impl Screen for Menu {
    fn commands(&self) -> Vec<Command> {
        let item = self.selected();
        let starts_game = matches!(item, Item::Computer | Item::Friend | Item::Continue);
        commands![
            Select "play" if starts_game,
            Select "open" if !starts_game,
            Sideways "game",
            Upright "choose",
            Stronger "harder" if item == Item::Computer,
            Gentler "easier" if item == Item::Computer,
            Names "names" if item == Item::Friend,
            OwnName "who plays" if item == Item::Computer,
        ]
    }

    fn all_commands(&self) -> Vec<Command> {
        let own = commands![Sideways "game", Upright "choose", Select "go", Stronger "harder", Gentler "easier", OwnName "who plays", Names "two names"];
        [own, links()].concat()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match input {
            Input::Paste(text) => return self.open_pasted(&text, cx),
            Input::Game(kind) if kind == self.kind => {
                if !matches!(self.selected(), Item::Computer | Item::Friend) {
                    self.select_play(cx);
                }
                return self.choose(self.selected(), cx);
            }
            Input::Game(kind) => self.turn_to(kind, cx),
            Input::Action(action @ (Action::Stronger | Action::Gentler)) => {
                self.step_level(action == Action::Stronger, cx);
            }
            Input::Action(Action::OwnName) => {
                self.select(Item::Computer);
                return Flow::open(Route::Names(self.kind, Company::Alone));
            }
            Input::Action(Action::Names) => {
                self.select(Item::Friend);
                return Flow::open(Route::Names(self.kind, Company::Friends));
            }
            _ => match (self.list.handle(&input, self.items().len()), input) {
                (Some(Request::Chosen), _) => return self.choose(self.selected(), cx),
                (Some(Request::Stepped { is_forwards }), _) => self.step_game(is_forwards, cx),
                (Some(Request::Moved), _) => {}
                (None, Input::Action(action)) => return self.choose(Item::Link(action), cx),
                (None, _) => return Flow::Unhandled,
            },
        }
        Flow::Stay
    }

    fn show(&mut self, cx: &mut Context) {
        let game_store = cx.services.game_store.clone();
        let mut search = cx.services.workers.stream_after_io(move |stop, report| {
            report(history::latest_unfinished(&game_store, stop))
        });
        search.wait(DISK_GRACE);
        let found = cx.answer(&mut search).flatten();
        // Only news takes the selection: a game that is seen for the first time, or has moved on.
        let state = |session: &Option<_>| session.as_ref().map(history::Summary::of);
        let has_changed = found.is_some() && state(&found) != state(&self.unfinished);
        self.set_unfinished(found, cx);
        if has_changed {
            self.select(Item::Continue);
        }
        self.search = Some(search);
    }

    fn hide(&mut self, _: &mut Context) {
        self.search = None;
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(found) = self.search.as_mut().and_then(|search| cx.answer(search)) {
            self.set_unfinished(found, cx);
        }
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.kind)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        draw::menu(self, canvas, cx);
    }
}
