//! The settings, beside a board that shows each change at once.

use crate::legacy::engine::{Game, GameKind, Position};
use crate::legacy::store::settings::{
    ANIMATION, CHARACTERS, COLOURS, EVALUATION_BAR, MOUSE, NUMBERS, PIECES, THEME,
};
use crate::legacy::tui::board::{BoardView, Mark};
use crate::legacy::tui::canvas::{Canvas, Ink, after, left};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Command, Input, commands};
use crate::legacy::tui::layout::Page;
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets;
use crate::legacy::tui::widgets::list::{Choice, List};
use crate::legacy::tui::widgets::options::OptionRow;

const ROWS: [OptionRow; 8] = [
    OptionRow::new("Theme", THEME, "Add your own in the themes folder beside settings.toml."),
    OptionRow::new(
        "Pieces",
        PIECES,
        "Pictures need a large window. Some fonts lack the draughts symbols.",
    ),
    OptionRow::new(
        "Characters",
        CHARACTERS,
        "Choose narrow if the rows don't line up, as in CJK terminals.",
    ),
    OptionRow::new("Colours", COLOURS, "Auto follows what the terminal says that it can do."),
    OptionRow::new("Animation", ANIMATION, "Show each move hop by hop."),
    OptionRow::new("Square numbers", NUMBERS, "For typing moves, and for reading the move list."),
    OptionRow::new("Mouse", MOUSE, "Turn it off to select text in the usual way."),
    OptionRow::new("Evaluation bar", EVALUATION_BAR, "Show who is ahead during play."),
];

#[derive(Default)]
pub struct SettingsScreen {
    list: List,
}

/// A position that has one of everything.
fn sample() -> Option<BoardView> {
    let start =
        Position::parse(GameKind::American, "W:WK4,21,22,26,28,30,32:B1,5,6,10,12,14,K29").ok()?;
    let mut view = BoardView::of_game(&Game::new(start).with_written_moves("28-24").ok()?);
    view.mark([9], Mark::Picked);
    view.mark([14], Mark::Target);
    view.mark([14], Mark::Cursor);
    Some(view)
}

impl Screen for SettingsScreen {
    fn commands(&self) -> Vec<Command> {
        commands![Up "choose", Left "change", Cancel "back"]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match self.list.handle(&input, ROWS.len()) {
            None => return Flow::Unhandled,
            Some(Choice::Moved) => {}
            Some(choice) => ROWS[self.list.selected].step(cx, choice != Choice::Stepped(false)),
        }
        Flow::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        const LIST_WIDTH: u16 = 35;
        let page = Page::new(canvas.area(), LIST_WIDTH + 2 * canvas.area().height);
        let path = cx
            .folders
            .config("settings.toml")
            .map(|path| path.display().to_string())
            .unwrap_or_default();
        widgets::title(canvas, page.title, "Settings", &path, Ink::Muted);
        self.list.draw(
            canvas,
            left(page.body, LIST_WIDTH),
            ROWS.len(),
            &[],
            |canvas, line, index| ROWS[index].draw(canvas, line, index, cx),
        );
        sample()
            .into_iter()
            .for_each(|view| widgets::preview(canvas, after(page.body, LIST_WIDTH + 1), &view));
        widgets::message(
            canvas,
            page.message,
            cx,
            (ROWS[self.list.selected].description, Ink::Muted),
        );
    }
}
