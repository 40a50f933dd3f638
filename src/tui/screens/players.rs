//! Choosing who plays on from a position.

use crate::engine::{Game, GameKind};
use crate::play::Session;
use crate::store::settings::Setting;
use crate::tui::area::{below, top};
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Command, Input, commands};
use crate::tui::layout::Page;
use crate::tui::place::Place;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::{List, Request};
use crate::tui::widgets::{self, options};
use crate::words;

/// `None` starts the game.
const ROWS: [Option<Setting>; 4] =
    [None, Some(Setting::First), Some(Setting::Second), Some(Setting::Clock)];
/// With a blank line after the first row.
const LIST_ROWS: u16 = ROWS.len() as u16 + 1;

pub struct Players {
    game: Game,
    list: List,
}

impl Players {
    pub fn new(game: Game) -> Players {
        Players { game, list: List::default() }
    }

    fn setting(&self) -> Option<Setting> {
        ROWS[self.list.selected]
    }
}

impl Screen for Players {
    fn commands(&self) -> Vec<Command> {
        match self.setting() {
            Some(_) => commands![Upright "choose", Sideways "change", Cancel "back"],
            None => commands![Upright "choose", Select "start", Cancel "back"],
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let Some(request) = self.list.handle(&input, ROWS.len()) else { return Flow::Unhandled };
        match (self.setting(), request.direction()) {
            (Some(setting), Some(is_forwards)) => cx.preferences.step(setting, is_forwards),
            (None, _) if request == Request::Chosen => {
                let settings = cx.settings();
                let session = Session::new(self.game.clone(), [settings.first, settings.second]);
                return Flow::replace(Place::Play(session.with_clock(settings.clock)));
            }
            _ => {}
        }
        Flow::Stay
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game.kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), 76);
        widgets::title(
            canvas,
            page.title,
            "Play on from here",
            words::game(self.game.kind()).title,
        );
        self.list.draw(
            canvas,
            top(page.body, LIST_ROWS),
            ROWS.len(),
            &[1],
            |canvas, line, index| {
                if let Some(setting) = ROWS[index] {
                    options::draw(canvas, line, index, setting, cx);
                } else {
                    let start =
                        format!("Start, with {}", words::moves::to_move(self.game.position()));
                    canvas.text(line, &start, Ink::Strong);
                }
            },
        );
        widgets::preview(canvas, below(page.body, LIST_ROWS + 1), &BoardView::of_game(&self.game));
        let note = self.setting().map_or("", |setting| options::description(setting, cx));
        widgets::message(canvas, page.message, cx, &Ink::Muted.says(note));
    }
}
