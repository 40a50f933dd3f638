//! Draws a card for each player, and the score between them.

use ratatui::layout::Rect;

use super::Play;
use crate::engine::sets::Tokens;
use crate::engine::{Piece, Position, Side};
use crate::tui::area::{after, middle, row};
use crate::tui::canvas::{Canvas, EIGHTHS, Ink, Picture, width};
use crate::tui::context::Context;
use crate::tui::layout::{Arrangement, Scene};
use crate::tui::widgets::{self, PORTRAIT_ROWS};
use crate::words;

/// A clock with less than this turns red.
const FEW_SECONDS: u64 = 10;

pub fn draw(play: &Play, canvas: &mut Canvas, scene: &Scene, cx: &Context) {
    let near = play.board.orientation.near();
    for (side, area) in [near, !near].into_iter().zip(scene.cards) {
        card(play, canvas, area, side, cx);
    }
    score(play, canvas, scene, near);
}

/// The score of the series, once a game of it has ended.
fn score(play: &Play, canvas: &mut Canvas, scene: &Scene, near: Side) {
    let session = play.session();
    let series = session.series();
    if series.games() == 0 {
        return;
    }
    let score = words::history::score(series, near);
    let number = words::history::game_number(session.game_number());
    if scene.arrangement == Arrangement::Below {
        canvas.text_centred(row(scene.score, 0), &score, Ink::Strong);
        canvas.text_centred(row(scene.score, 1), &number, Ink::Muted);
        return;
    }
    let [near_glyph, far_glyph] =
        [near, !near].map(|side| canvas.look.glyph(Tokens::Discs, Piece::man(side)));
    let named = words::history::named_score(&play.player_names(), series, near, usize::MAX);
    let text = if width(&named) <= scene.score.width {
        named
    } else {
        format!("{near_glyph} {score} {far_glyph}")
    };
    widgets::title(canvas, scene.score, &text, &number);
}

/// A name and a clock, then what the player is doing, then how the player stands.
fn card(play: &Play, canvas: &mut Canvas, area: Rect, side: Side, cx: &Context) {
    let game = play.game();
    let kind = game.kind();
    let theme = canvas.look.theme;
    let is_to_move = game.side() == side && game.outcome().is_none();
    let mut inside = widgets::card(canvas, area, is_to_move.then_some(theme.accent));
    inside = widgets::portrait(canvas, inside, kind, side);
    if area.height > PORTRAIT_ROWS {
        inside = middle(inside, area.height - 2);
    }

    let mut line = widgets::chip(canvas, row(inside, 0), kind, side);
    if let Some(clock) = play.session().clock() {
        let left = clock.left(side, cx.now);
        let usual = if is_to_move { Ink::Strong } else { Ink::Muted };
        let ink = if left.as_secs() < FEW_SECONDS { Ink::Bad } else { usual };
        line = canvas.text_right(line, &words::players::clock_face(left), ink);
    }
    let name_ink = match kind.profile().tokens {
        Tokens::Shapes => Ink::Bold(theme.piece(Tokens::Shapes, side)),
        Tokens::Discs => Ink::Strong,
    };
    let labels = play.player_names().labels(side);
    canvas.first_that_fits(line, &labels, name_ink);

    let own_turns = || game.turns().filter(|turn| turn.before.side() == side);
    if is_to_move {
        canvas.text(row(inside, 1), &activity(play, cx), Ink::Accent);
    } else if play.finale.is_some()
        && game.outcome().is_some_and(|outcome| outcome.winner == Some(side))
    {
        canvas.text(row(inside, 1), "the winner", Ink::Accent);
    } else if let Some(turn) = game.last_turn().filter(|turn| turn.before.side() == side) {
        canvas.first_that_fits(row(inside, 1), &words::moves::last_move_texts(turn), Ink::Muted);
    } else if own_turns().next().is_none() && game.outcome().is_none() {
        canvas.text(row(inside, 1), "moves next", Ink::Muted);
    }
    let wins = words::history::wins(play.session().series().wins(side));
    if play.session().series().games() > 0
        && play.session().clock().is_none()
        && width(&labels[0]) + width(&wins) < line.width
    {
        canvas.text_right(line, &wins, Ink::Muted);
    }
    let taken: usize = own_turns().map(|turn| turn.played.captures()).sum();
    if game.position().steps_left(side).is_some() {
        steps(canvas, row(inside, 2), game.position(), side);
    } else if taken > 0 {
        let rest = after(canvas.text(row(inside, 2), &words::moves::took(taken), Ink::Muted), 1);
        let prisoner = canvas.look.glyph(kind.profile().tokens, Piece::man(!side));
        canvas.text(rest, &prisoner.to_string().repeat(taken.min(rest.width.into())), Ink::Muted);
    }
}

fn activity(play: &Play, cx: &Context) -> String {
    if let Some((steps, _)) = play.spinner(cx.now) {
        format!("thinking{}", ".".repeat(1 + steps as usize % 3))
    } else if play.controller.is_paused() {
        "paused".to_owned()
    } else {
        "Your move".to_owned()
    }
}

/// In a race of spare moves: the steps that a side has left, in words and then as a bar.
pub fn steps(canvas: &mut Canvas, line: Rect, position: &Position, side: Side) {
    const NARROWEST_BAR: u16 = 5;
    let Some(steps) = position.steps_left(side) else { return };
    if position.side() == side && position.outcome().is_some() {
        canvas.text(line, "no move left", Ink::Text);
        return;
    }
    let is_own = |&square: &_| position.piece(square).is_some_and(|piece| piece.side == side);
    let stuck = position.stranded().into_iter().filter(is_own).count();
    let texts = words::moves::steps_left(steps, stuck);
    canvas.first_that_fits(line, &texts, Ink::Text);

    let bar = after(line, width(&words::moves::steps_left(10, stuck)[0]) + 1);
    let look = canvas.look;
    if bar.width < NARROWEST_BAR || !look.has_blocks() || line.is_empty() {
        return;
    }
    let at_start = Position::start(position.kind()).steps_left(side).unwrap_or(steps);
    let length = (steps * usize::from(bar.width)).div_ceil(at_start.max(steps).max(1));
    let is_ahead = Some(steps) > position.steps_left(!side);
    let mut picture = Picture::new(bar, look.theme.panel, look);
    let foot = f32::from(bar.bottom()) * EIGHTHS;
    for (x, column) in (bar.x..bar.right()).zip(0..) {
        let full = if is_ahead { look.theme.good } else { look.theme.muted };
        picture.strip(
            x.into(),
            foot - 4.0..foot,
            if column < length { full } else { look.theme.faint },
        );
    }
    canvas.picture(&picture);
}
