//! Draws the review.

use ratatui::layout::Rect;

use super::{Mode, Review};
use crate::legacy::engine::Side;
use crate::legacy::engine::coach::chances::{assessment, chances, for_first};
use crate::legacy::engine::coach::hint::{self, written};
use crate::legacy::engine::coach::review::Verdict;
use crate::legacy::play::words;
use crate::legacy::tui::board::{BoardView, Mark};
use crate::legacy::tui::canvas::{Canvas, Ink, after, below, left, row, top, width};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::screens::first_ply;
use crate::legacy::tui::widgets;
use crate::legacy::tui::widgets::graph::{self, Point};
use crate::legacy::tui::widgets::move_list::{self, Listed};

pub fn draw(review: &Review, canvas: &mut Canvas, cx: &Context) {
    let (game, kind) = (&review.game, review.game.kind());
    let scene = widgets::scene(canvas, &view(review, cx));
    let done = review.judged.iter().flatten().count();
    let progress = match () {
        () if review.is_running() => format!("analysing: {done} of {} moves", game.ply()),
        () if done < game.ply() => format!("stopped at {done} of {} moves", game.ply()),
        () => kind.title().to_owned(),
    };
    widgets::title(canvas, scene.title, "Review", &progress, Ink::Muted);

    let (overview, moves) =
        scene.split_panel((scene.panel.height / 3 + 4).min(14).min(scene.panel.height / 2 + 1));
    let tally_rows = if overview.height >= 7 { 3 } else { 0 };
    let point = |ply: usize| Point {
        chances: review.judged[ply].as_ref().map(|judged| {
            chances(kind, for_first(game.positions()[ply].side(), judged.played.value))
        }),
        is_fault: review.verdict(ply).is_some(),
    };
    let graph_area = top(overview, overview.height - tally_rows);
    graph::history(canvas, graph_area, &(0..game.ply()).map(point).collect::<Vec<_>>(), review.ply);
    tally(review, canvas, below(overview, graph_area.height));

    let listed = |(ply, &played)| match review.verdict(ply) {
        Some(verdict) => {
            Listed { played: Some(played), sign: verdict.sign().to_owned(), ink: Ink::Bad }
        }
        None => {
            Listed::plain(played, if review.judged[ply].is_some() { Ink::Text } else { Ink::Muted })
        }
    };
    let listed: Vec<Listed> = game.played().iter().enumerate().map(listed).collect();
    let moves = if moves.height > 4 { canvas.heading(moves, "Moves") } else { moves };
    move_list::draw(canvas, moves, &listed, first_ply(game.start()), Some(review.ply));

    let (text, ink) = message(review);
    widgets::board_message(canvas, scene.message, cx, &review.board, (&text, ink));
}

/// While browsing, the move about to be played is drawn as a pick and its targets.
fn view(review: &Review, cx: &Context) -> BoardView {
    let mut view = review.board.view(&review.shown, matches!(review.mode, Mode::Retrying), cx.now);
    if let Some(next) =
        review.game.played().get(review.ply).filter(|_| matches!(review.mode, Mode::Browsing))
    {
        view.mark(next.squares()[1..].iter().copied().chain([next.destination()]), Mark::Target);
        view.mark([next.origin()], Mark::Picked);
        view.focus = next.origin();
    }
    view
}

/// A column for each verdict, under its name if that fits and otherwise under its sign.
fn tally(review: &Review, canvas: &mut Canvas, area: Rect) {
    let (kind, is_wide) = (review.game.kind(), area.width >= 30);
    for (side, place) in Side::BOTH.into_iter().zip(1..) {
        widgets::chip(canvas, row(area, place), kind, side);
    }
    let mut rest = after(area, if is_wide { 4 } else { 3 });
    for verdict in Verdict::ALL {
        let name = if is_wide { verdict.name() } else { verdict.sign() };
        let column = left(rest, width(name).max(2));
        canvas.text_right(row(column, 0), name, Ink::Muted);
        for (side, place) in Side::BOTH.into_iter().zip(1..) {
            let is_counted = |&ply: &usize| {
                review.game.positions()[ply].side() == side && review.verdict(ply) == Some(verdict)
            };
            canvas.text_right(
                row(column, place),
                &(0..review.game.ply()).filter(is_counted).count().to_string(),
                Ink::Text,
            );
        }
        rest = after(rest, column.width + 2 - u16::from(is_wide));
    }
}

fn message(review: &Review) -> (String, Ink) {
    let before = &review.game.positions()[review.ply];
    let (kind, mover) = (before.kind(), before.kind().side_name(before.side()));
    let Some(played) = review.game.played().get(review.ply) else {
        return (
            words::ending(&review.game).unwrap_or_else(|| "The end of the game.".to_owned()),
            Ink::Text,
        );
    };
    let Some(judged) = review.current() else {
        return (format!("{mover} plays {played} here."), Ink::Muted);
    };
    match (&review.mode, judged.verdict) {
        (Mode::Retried(text, ink), _) => (text.clone(), *ink),
        (Mode::Retrying, _) => (
            review
                .board
                .prompt(&review.shown)
                .unwrap_or_else(|| format!("{mover} played {played}. Find the best move.")),
            Ink::Accent,
        ),
        (Mode::Line(line), _) => {
            let reason = hint::advise(before, &judged.analysis)
                .filter(|advice| advice.best == line[0])
                .map(|advice| advice.reason);
            (
                format!(
                    "Best for {mover}: {}; {}.",
                    written(line),
                    reason.unwrap_or_else(|| assessment(kind, before.side(), judged.best.value))
                ),
                Ink::Good,
            )
        }
        (Mode::Browsing, Some(verdict)) => {
            let article = if verdict == Verdict::Inaccuracy { "an" } else { "a" };
            (
                format!(
                    "{mover}'s {played} is {article} {}{}: {}.",
                    verdict.name(),
                    judged.missed_chance(kind),
                    hint::refutation(before, &judged.played)
                ),
                Ink::Bad,
            )
        }
        (Mode::Browsing, None) => {
            let note = if judged.analysis.lines.len() == 1 { ", which was forced" } else { "" };
            (
                format!(
                    "{mover} plays {played} here{note}: {}.",
                    assessment(kind, before.side(), judged.played.value)
                ),
                Ink::Text,
            )
        }
    }
}
