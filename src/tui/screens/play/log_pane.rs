//! What the programs at the table have printed, beside the board.

use ratatui::layout::Rect;

use crate::engine::Side;
use crate::play::GameController;
use crate::tui::area::{below, row};
use crate::tui::canvas::{Canvas, Ink, wrap};
use crate::tui::keymap::Action;
use crate::tui::layout::{Arrangement, Scene};
use crate::tui::widgets;
use crate::words::PlayerNames;

const PAGE: usize = 3;
/// With fewer rows than these in the panel, the pane covers what is above that too.
const ENOUGH_ROWS: u16 = 10;
/// With fewer rows than these for each program, the pane covers the board.
const FEWEST_ROWS: u16 = 3;

#[derive(Default)]
pub struct LogPane {
    /// How many of the latest lines have been scrolled out of sight.
    hidden: usize,
}

/// The sides on which an outside program sits.
pub fn sides(controller: &GameController) -> Vec<Side> {
    Side::BOTH.into_iter().filter(|&side| controller.log(side).is_some()).collect()
}

fn lines(controller: &GameController, side: Side) -> Vec<String> {
    controller.log(side).map(|log| log.lines()).unwrap_or_default()
}

impl LogPane {
    /// Says whether `action` was for the pane.
    pub fn handle(&mut self, action: Action, controller: &GameController) -> bool {
        let longest =
            Side::BOTH.map(|side| lines(controller, side).len()).into_iter().max().unwrap_or(0);
        match action {
            Action::PageUp => self.hidden = (self.hidden + PAGE).min(longest.saturating_sub(1)),
            Action::PageDown => self.hidden = self.hidden.saturating_sub(PAGE),
            _ => return false,
        }
        true
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        scene: &Scene,
        controller: &GameController,
        player_names: &PlayerNames,
    ) {
        let sides = sides(controller);
        let count = sides.len().max(1) as u16;
        let is_across = scene.arrangement == Arrangement::Below;
        let mut room = if is_across { scene.board.sky() } else { scene.panel };
        if scene.arrangement == Arrangement::Beside && room.height < ENOUGH_ROWS {
            room =
                Rect { y: scene.column.y, height: room.bottom() - scene.column.y, ..scene.column };
        }
        if room.height < FEWEST_ROWS * if is_across { 1 } else { count } {
            room = scene.board.area;
        }
        for (side, place) in sides.into_iter().zip(0..) {
            let area = if is_across {
                Rect { x: room.x + place * (room.width / count), width: room.width / count, ..room }
            } else {
                Rect {
                    y: room.y + place * (room.height / count),
                    height: room.height / count,
                    ..room
                }
            };
            self.draw_log(canvas, area, player_names.name(side), &lines(controller, side));
        }
    }

    fn draw_log(&self, canvas: &mut Canvas, area: Rect, name: &str, lines: &[String]) {
        let inside = widgets::card(canvas, area, Some(canvas.look.theme.faint));
        let note = if self.hidden > 0 { "↓ more" } else { "log" };
        widgets::title(canvas, row(inside, 0), name, note);
        let body = below(inside, 1);
        if lines.is_empty() {
            canvas.paragraph(body, "It has printed nothing yet.", Ink::Muted);
        }
        let earlier = &lines[..lines.len().saturating_sub(self.hidden)];
        let backwards =
            earlier.iter().rev().flat_map(|line| wrap(line, body.width).into_iter().rev());
        let shown: Vec<String> = backwards.take(body.height.into()).collect();
        for (line, place) in shown.iter().rev().zip(body.rows()) {
            canvas.text(place, line, Ink::Text);
        }
    }
}
