//! Outside programs on the play screen: what they print, what has gone wrong, and the keys for both.

use std::time::Duration;

use ratatui::layout::Rect;

use super::Play;
use crate::engine::Side;
use crate::engine::text::sanitized;
use crate::play::{GameCommand, GameController};
use crate::tui::area::{below, row};
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink, Message, wrap};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::layout::{Arrangement, Page, Scene};
use crate::tui::screen::Flow;
use crate::tui::widgets;
use crate::words::programs::Explanation;
use crate::words::{self, PlayerNames};

const PAGE: usize = 3;
/// With fewer rows than these in the panel, the pane covers what is above that too.
const ENOUGH_ROWS: u16 = 10;
/// With fewer rows than these for each program, the pane covers the board.
const FEWEST_ROWS: u16 = 3;
/// A program that has thought for this long may never answer.
const LONG_THOUGHT: Duration = Duration::from_secs(3);

impl Play {
    pub(super) fn has_log(&self) -> bool {
        !sides(&self.controller).is_empty()
    }

    /// `None` if `input` has nothing to do with a program's log or its failure.
    pub(super) fn handle_for_programs(&mut self, input: &Input, cx: &mut Context) -> Option<Flow> {
        let Input::Action(action) = *input else {
            return self.failure_pane.as_ref().map(|_| Flow::Stay);
        };
        if action == Action::Log && self.has_log() {
            self.toggle_log();
            cx.is_log_open = self.log.is_some();
            return Some(Flow::Stay);
        } else if self.log.as_mut().is_some_and(|log| log.handle(action, &self.controller)) {
            return Some(Flow::Stay);
        }
        let failure_pane = self.failure_pane.as_mut()?;
        let command = match (action, failure_pane.failed) {
            _ if failure_pane.handle(action) => return Some(Flow::Stay),
            (Action::Select | Action::Pause | Action::MoveNow, Some(side)) => {
                GameCommand::Retry(side)
            }
            (Action::Select | Action::Pause, None) => GameCommand::Resume,
            (Action::Resign, Some(side)) => GameCommand::Forfeit(side),
            _ => {
                // Hide the pane, so that it does not cover what the key does or asks.
                failure_pane.is_put_away |= action != Action::Help;
                return None;
            }
        };
        self.failure_pane = None;
        Some(self.act(command, cx))
    }

    fn toggle_log(&mut self) {
        let was_hidden = self
            .failure_pane
            .as_mut()
            .is_some_and(|failure_pane| !std::mem::replace(&mut failure_pane.is_put_away, true));
        self.log = (was_hidden || self.log.is_none()).then(LogPane::default);
    }

    /// How to stop an outside program, once it has thought for long.
    pub(super) fn way_to_stop(&self, cx: &Context) -> Option<String> {
        let side = self.game().side();
        let time = cx.now.saturating_duration_since(self.controller.thinking_since()?);
        (self.controller.log(side).is_some() && time >= LONG_THOUGHT).then(|| {
            words::programs::still_thinking(
                self.player_names().name(side),
                time,
                &Action::MoveNow.key_name(),
            )
        })
    }
}

#[derive(Default)]
pub struct LogPane {
    /// How many of the latest lines have been scrolled out of sight.
    hidden: usize,
}

/// The sides on which an outside program sits.
fn sides(controller: &GameController) -> Vec<Side> {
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

const WIDEST: u16 = 100;
/// The least height in which Triangle's board is drawn under the explanation.
const ROWS_FOR_A_ROW: u16 = 7;

/// A page that explains a program's errors, while the game is paused.
#[derive(Default)]
pub struct FailurePane {
    /// `None` if a program's board only differs from ours, so that play can go on.
    pub failed: Option<Side>,
    pub explanations: Vec<Explanation>,
    /// The page is hidden, for a look at the board or the log.
    pub is_put_away: bool,
    scroll: usize,
    /// The furthest that the page can scroll in the present window.
    furthest: usize,
}

/// A page whose body takes the message's rows too.
fn layout(window: Rect) -> Page {
    let page = Page::new(window, WIDEST);
    Page { body: page.body.union(page.message), ..page }
}

impl FailurePane {
    pub fn commands(&self) -> Vec<Command> {
        commands![
            Select "try again" if self.failed.is_some(),
            Select "go on" if self.failed.is_none(),
            Upright "scroll" if self.furthest > 0 && !self.is_put_away,
            Cancel "board" if !self.is_put_away,
            Cancel "why" if self.is_put_away,
            Log "debug log",
        ]
    }

    pub fn listed_commands(&self) -> Vec<Command> {
        commands![
            Resign "End the game" if self.failed.is_some(),
            Undo "Undo",
            Log "Debug log of the program",
        ]
    }

    /// Says whether `action` was for the page itself.
    pub fn handle(&mut self, action: Action) -> bool {
        match action {
            Action::Cancel => self.is_put_away = !self.is_put_away,
            Action::Up => self.scroll = self.scroll.saturating_sub(1),
            Action::Down => self.scroll += 1,
            _ => return false,
        }
        true
    }

    pub fn fit(&mut self, window: Rect) {
        let body = layout(window).body;
        self.furthest = self.lines(body.width).len().saturating_sub(body.height.into());
        self.scroll = self.scroll.min(self.furthest);
    }

    fn lines(&self, columns: u16) -> Vec<Message> {
        let mut parts = Vec::new();
        for Explanation { headline, details } in &self.explanations {
            parts.push(Ink::Bad.says(headline));
            parts.extend(details.iter().map(|line| Ink::Text.says(line)));
            parts.push(Ink::Text.says(""));
        }
        parts.pop();
        let wrapped = |Message { text, ink }: Message| {
            wrap(&sanitized(&text), columns).into_iter().map(move |line| ink.says(line))
        };
        parts.into_iter().flat_map(wrapped).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &BoardView) {
        let page = layout(canvas.area());
        let note = match (self.scroll < self.furthest, self.failed) {
            (true, _) => "↓ more",
            (false, Some(_)) => words::programs::ABOUT_RETRYING,
            (false, None) => "",
        };
        widgets::title(canvas, page.title, "The game is paused", note);
        canvas.focus(page.body.as_position());
        let lines = self.lines(page.body.width);
        for (line, place) in lines.iter().skip(self.scroll).zip(page.body.rows()) {
            canvas.text(place, &line.text, line.ink);
        }
        let under_text = below(page.body, lines.len() as u16 + 1);
        if view.shape.is_row() && under_text.height >= ROWS_FOR_A_ROW {
            widgets::preview(canvas, under_text, view);
        }
    }
}
