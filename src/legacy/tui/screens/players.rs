//! Choosing who plays on from a position.

use super::play::Play;
use crate::legacy::engine::{Game, GameKind};
use crate::legacy::store::settings::{CLOCK, FIRST, SECOND};
use crate::legacy::tui::board::BoardView;
use crate::legacy::tui::canvas::{Canvas, Ink, below, top};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Command, Input, commands};
use crate::legacy::tui::layout::Page;
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets;
use crate::legacy::tui::widgets::list::{Choice, List};
use crate::legacy::tui::widgets::options::OptionRow;

pub const SEAT_ROWS: [OptionRow; 2] = [
    OptionRow::new(
        "▲ or Dark",
        FIRST,
        "Who moves first. Two humans share the keys; two computers play for you to watch.",
    ),
    OptionRow::new(
        "■ or Light",
        SECOND,
        "Who moves second. Two humans share the keys; two computers play for you to watch.",
    ),
];
pub const CLOCK_ROW: OptionRow =
    OptionRow::new("Clock", CLOCK, "Minutes each, plus seconds for every move.");
const ROWS: [OptionRow; 3] = [SEAT_ROWS[0], SEAT_ROWS[1], CLOCK_ROW];

pub struct Players {
    game: Game,
    /// "Start", then `ROWS`.
    list: List,
}

impl Players {
    pub fn new(game: Game) -> Players {
        Players { game, list: List::default() }
    }

    fn option(&self) -> Option<OptionRow> {
        Some(ROWS[self.list.selected.checked_sub(1)?])
    }
}

impl Screen for Players {
    fn commands(&self) -> Vec<Command> {
        commands![Up "choose", Left "change" if self.option().is_some(), Select "start" if self.option().is_none(), Cancel "back"]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match (self.list.handle(&input, 1 + ROWS.len()), self.option()) {
            (None, _) => return Flow::Unhandled,
            (Some(Choice::Chosen), None) => {
                return Flow::replace(Play::with_settings(self.game.clone(), cx));
            }
            (Some(choice @ (Choice::Chosen | Choice::Stepped(_))), Some(option)) => {
                option.step(cx, choice != Choice::Stepped(false))
            }
            _ => {}
        }
        Flow::Stay
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game.kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (page, kind) = (Page::new(canvas.area(), 76), self.game.kind());
        widgets::title(canvas, page.title, "Play on from here", kind.title(), Ink::Muted);
        self.list.draw(canvas, top(page.body, 5), 1 + ROWS.len(), &[1], |canvas, line, index| {
            match index {
                0 => {
                    canvas.text(
                        line,
                        &format!("Start, with {} to move", kind.side_name(self.game.side())),
                        Ink::Strong,
                    );
                }
                _ => ROWS[index - 1].draw(canvas, line, index, cx),
            }
        });
        widgets::preview(canvas, below(page.body, 6), &BoardView::of_game(&self.game));
        widgets::message(
            canvas,
            page.message,
            cx,
            (self.option().map_or("", |option| option.describe(cx)), Ink::Muted),
        );
    }
}
