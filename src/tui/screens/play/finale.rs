//! What follows the last move: the winner's moment, and then a card with what to do next.

use std::time::{Duration, Instant};

use ratatui::layout::{Margin, Rect, Size};

use super::Play;
use crate::engine::Outcome;
use crate::play::rating::is_unrated_for_help;
use crate::tui::area::{after, below, bottom, centred, left, middle, row, top};
use crate::tui::board::{self, BoardView, FRAME_TIME, Mark, Scale};
use crate::tui::canvas::{Canvas, Ink, Message, width, wrap_all};
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::layout::{Arrangement, Scene, gap_if};
use crate::tui::widgets;
use crate::tui::widgets::decoration::CONFETTI_TIME;
use crate::tui::widgets::list::cycled;
use crate::words;

/// Someone who is still pressing Enter for moves should not press a button with it.
const PAUSE_BEFORE_BUTTONS: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finale {
    Moment {
        started: Instant,
    },
    Card {
        button: usize,
        ignores_enter_until: Instant,
    },
    /// The card has been put away, for a look at the board.
    Board,
}

pub fn buttons() -> Vec<Command> {
    commands![Rematch "Rematch", Review "Review", Leave "Menu"]
}

impl Finale {
    pub fn card(now: Instant) -> Finale {
        Finale::Card { button: 0, ignores_enter_until: now + PAUSE_BEFORE_BUTTONS }
    }

    /// How far the moment has got, from 0 to 1.
    pub fn fraction(self, now: Instant) -> Option<f32> {
        let Finale::Moment { started } = self else { return None };
        Some(now.saturating_duration_since(started).div_duration_f32(CONFETTI_TIME).min(1.0))
    }

    pub fn update(&mut self, now: Instant) {
        if self.fraction(now) == Some(1.0) {
            *self = Finale::Card { button: 0, ignores_enter_until: now };
        }
    }

    pub fn next_update(self, now: Instant) -> Option<Instant> {
        self.fraction(now).map(|_| now + FRAME_TIME)
    }

    /// What is left for the screen to do: a button's command, or an `action` that is not for the card.
    pub fn handle(&mut self, action: Action, now: Instant) -> Option<Action> {
        let is_forwards = match action {
            Action::Left | Action::Up | Action::Previous => Some(false),
            Action::Right | Action::Down | Action::Next => Some(true),
            _ => None,
        };
        match (*self, action, is_forwards) {
            (Finale::Card { button, .. }, _, Some(is_forwards)) => {
                *self = Finale::Card {
                    button: cycled(button, buttons().len(), is_forwards),
                    ignores_enter_until: now,
                };
            }
            (Finale::Card { button, ignores_enter_until }, Action::Select, _)
                if now >= ignores_enter_until =>
            {
                return buttons()[button].action();
            }
            (_, Action::Select, _) | (Finale::Board, Action::Cancel, _) => {
                *self = Finale::card(now)
            }
            (_, Action::Cancel, _) => *self = Finale::Board,
            _ => return Some(action),
        }
        None
    }
}

/// Enough for the three buttons.
const NARROWEST_TEXT: u16 = 33;
const WIDEST_TEXT: u16 = 46;
/// From this size up, the card has padding and a larger portrait.
const LARGE_ROOM: Size = Size::new(70, 28);
/// A card's edge and its inner margins.
const EDGES: u16 = 3;
/// "Game over", and the buttons with a blank row on each side.
const OTHER_ROWS: u16 = 4;
/// With less room than this to spare, the card covers the whole board, and leaves no slivers of it.
const LEAST_SURROUND: Size = Size::new(8, 3);

fn lines(play: &Play, outcome: Outcome, accent: Ink, columns: u16) -> Vec<Message> {
    let player_names = play.player_names();
    let series = play.session().series();
    let draws = words::history::draws(series).map(|draws| format!(", {draws}")).unwrap_or_default();
    let room = columns.saturating_sub(width(&draws)).into();
    let score =
        words::history::named_score(&player_names, series, play.board.orientation.near(), room)
            + &draws;
    let parts = [
        accent.says(words::moves::proclamation(&player_names, outcome)),
        Ink::Text.says(words::moves::reason_in_full(&player_names, outcome)),
        Ink::Strong.says(score),
    ];
    wrap_all(&parts, columns)
}

/// Where the card goes: above a row; or on a checkerboard, where it hides the fewest pieces.
fn place(scene: &Scene, view: &BoardView, room: Rect, width: u16, height: u16) -> Rect {
    let column = centred(room, width);
    if scene.arrangement != Arrangement::Beside {
        let sky = top(column, scene.board.squares_area().y.saturating_sub(room.y));
        return if sky.height > height {
            middle(below(sky, 1), height)
        } else {
            top(column, height)
        };
    }
    let board = scene.board.showing(view.is_flipped(), view.focus);
    let hidden = |card: &Rect| {
        let weight = |square| {
            usize::from(view.piece(square).is_some())
                + 3 * usize::from(view.has(square, Mark::Moved))
        };
        let covered = board.in_sight().filter(|(_, cells)| cells.intersects(*card));
        let off_centre = card.y.abs_diff(middle(column, height).y);
        (covered.map(|(square, _)| weight(square)).sum::<usize>(), off_centre)
    };
    let places =
        (1..column.height.saturating_sub(height)).map(|rows| top(below(column, rows), height));
    places.min_by_key(hidden).unwrap_or(top(column, height))
}

pub fn draw(play: &Play, canvas: &mut Canvas, scene: &Scene, view: &BoardView, chosen: usize) {
    let Some(outcome) = play.game().outcome() else { return };
    let room = match scene.arrangement {
        Arrangement::Compact => {
            Rect { height: scene.board.area.height, y: scene.board.area.y, ..scene.column }
        }
        Arrangement::Beside => scene.board.area,
        Arrangement::Below => scene.board.area.union(scene.cards[0]),
    };
    let is_large = room.height >= LARGE_ROOM.height && room.width >= LARGE_ROOM.width;
    let padding = Margin::new(gap_if(is_large), gap_if(is_large));
    let portrait = Scale::square(if is_large { 5 } else { 3 });
    let winner = outcome
        .winner
        .filter(|_| room.width >= NARROWEST_TEXT + portrait.width + LEAST_SURROUND.width);
    let indent = if winner.is_some() { portrait.width + 2 } else { 0 };
    let trim = indent + EDGES + 2 * padding.horizontal;

    let accent = canvas.look.theme.accent;
    let lines = lines(
        play,
        outcome,
        Ink::Bold(accent),
        room.width.saturating_sub(trim + 2).clamp(NARROWEST_TEXT, WIDEST_TEXT),
    );
    let columns = lines.iter().map(|line| width(&line.text)).fold(NARROWEST_TEXT, u16::max);
    let rows = lines.len() as u16 + OTHER_ROWS + 2 * padding.vertical;
    let is_snug = room.width < columns + trim + LEAST_SURROUND.width
        && room.height < rows + LEAST_SURROUND.height;
    let area = if is_snug { room } else { place(scene, view, room, columns + trim, rows) };
    let inside = widgets::card(canvas, area, Some(accent)).inner(padding);
    if let Some(side) = winner {
        board::portrait(
            canvas,
            middle(left(inside, portrait.width), portrait.height),
            view.kind,
            side,
        );
    }
    let text = after(inside, indent);
    let rest = canvas.text(row(text, 0), words::moves::GAME_OVER, Ink::Muted);
    if is_unrated_for_help(play.session()) {
        canvas.text_right(rest, words::play::UNRATED, Ink::Muted);
    }
    canvas.focus(row(text, 1).as_position());
    for (line, place) in lines.iter().zip(below(text, 1).rows()) {
        canvas.text(place, &line.text, line.ink);
    }
    draw_buttons(canvas, row(bottom(text, if area.height < rows { 1 } else { 2 }), 0), chosen);
}

fn draw_buttons(canvas: &mut Canvas, mut line: Rect, chosen: usize) {
    let theme = canvas.look.theme;
    for (place, button) in buttons().iter().enumerate() {
        let area = left(line, width(button.label) + 4);
        let is_chosen = place == chosen;
        canvas.fill(area, if is_chosen { theme.accent } else { theme.faint });
        canvas.text(
            area,
            &format!("{} {}", if is_chosen { '▸' } else { ' ' }, button.label),
            Ink::Strong,
        );
        if let Some(action) = button.action() {
            canvas.on_click(area, Input::Action(action));
        }
        line = after(line, area.width + 1);
    }
}
