//! What the menu holds, and where each of its items leads.

use super::items::{Item, items};
use crate::engine::coach::lessons::{Lesson, lessons};
use crate::engine::{Game, GameKind};
use crate::play::Session;
use crate::play::workers::Job;
use crate::store::progress::Progress;
use crate::tui::board::Orientation;
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::route::Route;
use crate::tui::screen::Flow;
use crate::tui::screens::launch;
use crate::tui::widgets::list::List;
use crate::words;

pub struct Menu {
    pub(super) kind: GameKind,
    pub(super) list: List,
    pub(super) lessons: Vec<Lesson>,
    pub(super) unfinished: Option<Session>,
    pub(super) search: Option<Job<Option<Session>>>,
}

impl Menu {
    pub fn new(cx: &Context) -> Menu {
        let kind = cx.settings().game;
        let mut menu = Menu {
            kind,
            list: List::default(),
            lessons: lessons(),
            unfinished: None,
            search: None,
        };
        menu.select_play(cx);
        menu
    }

    pub(super) fn items(&self) -> Vec<Item> {
        items(self.unfinished.is_some())
    }

    pub(super) fn selected(&self) -> Item {
        self.items()[self.list.selected]
    }

    pub(super) fn select(&mut self, wanted: Item) {
        self.list.selected = self.items().iter().position(|&item| item == wanted).unwrap_or(0);
    }

    /// With whoever was played last.
    pub(super) fn select_play(&mut self, cx: &Context) {
        self.select(if cx.settings().has_two_people() { Item::Friend } else { Item::Computer });
    }

    /// Keeps the selection on its item as "Continue" comes and goes.
    pub(super) fn set_unfinished(&mut self, found: Option<Session>, cx: &Context) {
        let selected = self.selected();
        self.unfinished = found;
        if self.items().contains(&selected) {
            self.select(selected);
        } else {
            self.select_play(cx);
        }
    }

    /// Someone who turns to another game wants to play that one.
    pub(super) fn turn_to(&mut self, kind: GameKind, cx: &Context) {
        self.kind = kind;
        if self.selected() == Item::Continue {
            self.select_play(cx);
        }
    }

    pub(super) fn choose(&mut self, item: Item, cx: &mut Context) -> Flow {
        let kind = self.kind;
        let folders = cx.folders.clone();
        let start = launch::start(kind, cx.settings());
        Flow::open(match item {
            Item::Computer => {
                cx.preferences.settings.seat_computer();
                launch::fresh(kind, cx)
            }
            Item::Friend => {
                cx.preferences.settings.seat_friends();
                launch::fresh(kind, cx)
            }
            Item::Lessons => {
                return Flow::load(cx, move || Ok(Route::Lessons(kind, Progress::load(&folders))));
            }
            Item::Puzzles => {
                return Flow::load(cx, move || Ok(Route::Puzzles(kind, Progress::load(&folders))));
            }
            Item::MoreWays => Route::NewGame(kind),
            Item::Continue => return self.resume(cx),
            Item::Link(Action::MyGames) => Route::MyGames,
            Item::Link(Action::MyProgress) => Route::MyProgress(kind),
            Item::Link(Action::OpenFile) => Route::FilePicker,
            Item::Link(Action::Analyse) => Route::analyse(Game::new(start), Orientation::USUAL),
            Item::Link(Action::SetUp) => Route::Setup(start, Orientation::USUAL),
            Item::Link(Action::Settings) => Route::Settings,
            Item::Link(_) => return Flow::Unhandled,
        })
    }

    /// Reads the game afresh, since another program may have played on in it.
    fn resume(&self, cx: &Context) -> Flow {
        let Some(path) = self.unfinished.as_ref().and_then(Session::path) else {
            return Flow::Stay;
        };
        let path = path.to_owned();
        Flow::load(cx, move || {
            Session::load(&path)
                .map(Route::play)
                .map_err(|error| words::files::brief_load_error(&error))
        })
    }
}
