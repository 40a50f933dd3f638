//! The settings, beside a board that shows each change at once.

use crate::engine::{Game, GameKind, Position};
use crate::play::tablebase::TablebaseStatus;
use crate::store::files::cause_first;
use crate::store::settings::{Setting, file};
use crate::tui::area::below;
use crate::tui::board::{BoardControl, BoardView, Orientation};
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Command, Input, commands};
use crate::tui::layout::Page;
use crate::tui::route::Route;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets;
use crate::tui::widgets::list::{List, draw_setting};

const LIST_WIDTH: u16 = 33;
const TABLEBASE_NOTE: &str = "Let master and the coach know the American endings of six pieces.";

pub struct SettingsScreen {
    /// The list has one more row after these, which opens the tablebase's screen.
    rows: Vec<&'static Setting>,
    list: List,
}

impl Default for SettingsScreen {
    fn default() -> SettingsScreen {
        SettingsScreen { rows: Setting::of_look(), list: List::default() }
    }
}

/// A checkerboard with men, kings and a last move.
fn sample_board(cx: &Context) -> Option<BoardView> {
    let start =
        Position::parse(GameKind::STANDARD, "W:WK4,21,22,23,28,30,32:B1,5,6,11,12,14,K29").ok()?;
    let game = Game::new(start).with_written_moves("22-18").ok()?;
    Some(BoardControl::new(&game, Orientation::USUAL).view(&game, true, cx.now))
}

fn sample_row() -> Option<BoardView> {
    let (kind, _) = GameKind::with_widths();
    Some(BoardView::of_position(&Position::parse(kind, "T:.T.S.").ok()?))
}

impl Screen for SettingsScreen {
    fn commands(&self) -> Vec<Command> {
        let is_on_tablebase = self.list.selected == self.rows.len();
        commands![Upright "choose", Sideways "change" if !is_on_tablebase, Select "open" if is_on_tablebase, Cancel "back"]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let Some(request) = self.list.handle(&input, self.rows.len() + 1) else {
            return Flow::Unhandled;
        };
        match (self.rows.get(self.list.selected), request.direction()) {
            (Some(setting), Some(is_forwards)) => cx.preferences.step(setting, is_forwards),
            (None, Some(true)) => {
                let folders = cx.folders.clone();
                return Flow::load(cx, move || {
                    TablebaseStatus::of(&folders)
                        .map(Route::Tablebase)
                        .map_err(|error| cause_first(&error))
                });
            }
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        const LEAST_PREVIEW_ROWS: u16 = 6;
        let (page, preview) = Page::with_preview(canvas.area(), LIST_WIDTH);
        let path = cx.folders.config(file::FILE).unwrap_or_default();
        widgets::title(canvas, page.title, "Settings", &path.display().to_string());
        let draw_row = |canvas: &mut Canvas, line, index| match self.rows.get(index) {
            Some(&setting) => draw_setting(canvas, line, index, setting, cx),
            None => drop(canvas.text(line, "Endgame tables…", Ink::Text)),
        };
        self.list.draw(canvas, page.body, self.rows.len() + 1, &[], draw_row);
        let under_list = below(page.body, self.rows.len() as u16 + 2);
        for (area, view) in [(preview, sample_board(cx)), (under_list, sample_row())] {
            if let Some(view) = view.filter(|_| area.height >= LEAST_PREVIEW_ROWS) {
                widgets::preview(canvas, area, &view);
            }
        }
        let note = match self.rows.get(self.list.selected) {
            Some(row) if row.key() == "theme" && !canvas.look.has_shades() => {
                "Themes need 256 colours or more, so none is in use."
            }
            Some(row) => row.note,
            None => TABLEBASE_NOTE,
        };
        widgets::message(canvas, page.message, cx, &Ink::Muted.says(note));
    }
}
