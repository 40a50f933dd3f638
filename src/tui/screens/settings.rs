//! The settings, beside a board that shows each change at once.

use crate::engine::{Game, GameKind, Position};
use crate::store::settings::Setting;
use crate::store::settings_file;
use crate::tui::area::{after, left};
use crate::tui::board::{BoardView, Mark};
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Command, Input, commands};
use crate::tui::layout::Page;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::List;
use crate::tui::widgets::{self, options};

const LIST_WIDTH: u16 = 35;
const ROWS: [Setting; 8] = [
    Setting::Theme,
    Setting::Pieces,
    Setting::Characters,
    Setting::Colours,
    Setting::Animation,
    Setting::Numbers,
    Setting::Mouse,
    Setting::EvaluationBar,
];

#[derive(Default)]
pub struct SettingsScreen {
    list: List,
}

/// A board that has one of everything.
fn sample() -> Option<BoardView> {
    let start =
        Position::parse(GameKind::STANDARD, "W:WK4,21,22,26,28,30,32:B1,5,6,10,12,14,K29").ok()?;
    let game = Game::new(start).with_written_moves("28-24").ok()?;
    let picked = game.position().read_move("10-15").ok()?;
    let mut view = BoardView::of_game(&game);
    view.mark([picked.origin()], Mark::Picked);
    view.mark([picked.destination()], Mark::Target);
    view.mark([picked.destination()], Mark::Cursor);
    Some(view)
}

impl Screen for SettingsScreen {
    fn commands(&self) -> Vec<Command> {
        commands![Upright "choose", Sideways "change", Cancel "back"]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let Some(request) = self.list.handle(&input, ROWS.len()) else { return Flow::Unhandled };
        if let Some(is_forwards) = request.direction() {
            cx.preferences.step(ROWS[self.list.selected], is_forwards);
        }
        Flow::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), LIST_WIDTH + 2 * canvas.area().height);
        let path = cx.folders.config(settings_file::FILE).unwrap_or_default();
        widgets::title(canvas, page.title, "Settings", &path.display().to_string());
        self.list.draw(
            canvas,
            left(page.body, LIST_WIDTH),
            ROWS.len(),
            &[],
            |canvas, line, index| {
                options::draw(canvas, line, index, ROWS[index], cx);
            },
        );
        if let Some(view) = sample() {
            widgets::preview(canvas, after(page.body, LIST_WIDTH + 1), &view);
        }
        let note = options::description(ROWS[self.list.selected], cx);
        widgets::message(canvas, page.message, cx, &Ink::Muted.says(note));
    }
}
