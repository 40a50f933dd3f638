//! Draws the card at the end: who won and why, the series, and what to do next.

use ratatui::layout::{Margin, Rect};

use super::finale::buttons;
use super::state::Play;
use crate::engine::Outcome;
use crate::tui::area::{after, below, bottom, centred, left, middle, row, top};
use crate::tui::board::{self, BoardView, Mark, Scale};
use crate::tui::canvas::{Canvas, Ink, Message, width, wrap_all};
use crate::tui::keymap::Input;
use crate::tui::layout::{Arrangement, Scene, gap_if};
use crate::tui::widgets;
use crate::words;

/// Enough for the three buttons.
const NARROWEST_TEXT: u16 = 33;
const WIDEST_TEXT: u16 = 46;

fn lines(play: &Play, outcome: Outcome, accent: Ink, columns: u16) -> Vec<Message> {
    let cast = play.cast();
    let series = play.session().series();
    let mut score = words::history::named_score(&cast, series, play.board.facing.near());
    if let Some(draws) = words::history::draws(series) {
        score = format!("{score}, {draws}");
    }
    let parts = [
        accent.says(words::moves::proclamation(&cast, outcome)),
        Ink::Text.says(words::moves::reason_in_full(&cast, outcome)),
        Ink::Strong.says(score),
    ];
    wrap_all(&parts, columns)
}

/// In a row's sky. On a checkerboard, where it hides the least of how the game ended.
fn place(scene: &Scene, view: &BoardView, room: Rect, width: u16, height: u16) -> Rect {
    let column = centred(room, width);
    if scene.arrangement != Arrangement::Beside {
        let sky = top(column, scene.board.squares_area().y.saturating_sub(room.y));
        return if sky.height >= height { middle(sky, height) } else { top(column, height) };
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
    let is_large = room.height >= 28 && room.width >= 70;
    let padding = Margin::new(gap_if(is_large), gap_if(is_large));
    let portrait = Scale::square(if is_large { 5 } else { 3 });
    let winner = outcome.winner.filter(|_| room.width >= NARROWEST_TEXT + portrait.width + 9);
    let indent = if winner.is_some() { portrait.width + 2 } else { 0 };
    let trim = indent + 3 + 2 * padding.horizontal;

    let accent = canvas.look.theme.accent;
    let lines = lines(
        play,
        outcome,
        Ink::Bold(accent),
        room.width.saturating_sub(trim + 2).clamp(NARROWEST_TEXT, WIDEST_TEXT),
    );
    let columns = lines.iter().map(|line| width(&line.text)).fold(NARROWEST_TEXT, u16::max);
    let rows = lines.len() as u16 + 4 + 2 * padding.vertical;
    // Slivers of the board round the card would only be litter.
    let is_snug = room.width < columns + trim + 8 && room.height < rows + 3;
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
    canvas.text_right(row(text, 0), words::moves::GAME_OVER, Ink::Muted);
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
