//! Draws the review.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::state::{Mode, Review};
use crate::engine::Side;
use crate::engine::coach::assessment::{chances, for_first};
use crate::engine::coach::review::{Judged, Verdict};
use crate::tui::area::{after, left, row};
use crate::tui::board::{BoardView, Mark};
use crate::tui::canvas::{Canvas, Ink, Message, width};
use crate::tui::context::Context;
use crate::tui::widgets;
use crate::tui::widgets::graph::{self, Point};
use crate::tui::widgets::move_list::{self, Listed};
use crate::words;

const TALLEST_OVERVIEW: u16 = 14;
const TALLY_ROWS: u16 = 3;
const ROOM_FOR_TALLY: u16 = 7;
const ROOM_FOR_NAMES: u16 = 30;

pub fn draw(review: &Review, canvas: &mut Canvas, cx: &Context) {
    let scene = widgets::scene(canvas, &view(review, cx));
    widgets::title(canvas, scene.title, "Review", &progress(review));

    let height = scene.panel.height;
    let [overview, moves_area] =
        scene.split_panel((height / 3 + 4).min(TALLEST_OVERVIEW).min(height / 2 + 1));
    let tally_rows = if overview.height >= ROOM_FOR_TALLY { TALLY_ROWS } else { 0 };
    let [graph_area, tally_area] = Layout::vertical([Fill(1), Length(tally_rows)]).areas(overview);
    let points: Vec<Point> = review.judged.iter().map(|judged| point(judged.as_ref())).collect();
    graph::history(canvas, graph_area, &points, review.game.ply());
    tally(review, canvas, tally_area);
    moves(review, canvas, moves_area);
    widgets::board_message(canvas, scene.message, cx, &review.board, &message(review));
}

/// While browsing, the move about to be played is drawn as a pick and its targets.
fn view(review: &Review, cx: &Context) -> BoardView {
    let mut view = review.board.view(review.shown(), matches!(review.mode, Mode::Retrying), cx.now);
    if let (Mode::Browsing, Some(next)) = (&review.mode, review.selected_move()) {
        view.mark(next.squares()[1..].iter().copied().chain([next.destination()]), Mark::Target);
        view.mark([next.origin()], Mark::Picked);
        view.focus = next.origin();
    }
    view
}

fn progress(review: &Review) -> String {
    let done = review.judged.iter().flatten().count();
    let steps = review.game.line().skip(1).take(review.judged.len());
    let total = steps.filter(|node| node.played().is_some()).count();
    if review.is_running() || done < total {
        words::review::progress(done, total, review.is_running())
    } else {
        words::game(review.game.kind()).title.to_owned()
    }
}

fn point(judged: Option<&Judged>) -> Point {
    let first_players = |judged: &Judged| {
        chances(judged.before.kind(), for_first(judged.before.side(), judged.played.value))
    };
    Point {
        chances: judged.map(first_players),
        is_fault: judged.is_some_and(|judged| judged.verdict.is_some()),
    }
}

/// A column for each verdict, under its name if that fits and otherwise under its sign.
fn tally(review: &Review, canvas: &mut Canvas, area: Rect) {
    let is_wide = area.width >= ROOM_FOR_NAMES;
    let (indent, gap) = if is_wide { (4, 1) } else { (3, 2) };
    for (side, place) in Side::BOTH.into_iter().zip(1..) {
        widgets::chip(canvas, row(area, place), review.game.kind(), side);
    }
    let mut rest = after(area, indent);
    for &verdict in Verdict::ALL {
        let name = if is_wide { words::review::verdict(verdict) } else { verdict.sign() };
        let column = left(rest, width(name).max(2));
        canvas.text_right(row(column, 0), name, Ink::Muted);
        for (side, place) in Side::BOTH.into_iter().zip(1..) {
            let is_counted =
                |judged: &&Judged| judged.before.side() == side && judged.verdict == Some(verdict);
            let count = review.judged.iter().flatten().filter(is_counted).count();
            canvas.text_right(row(column, place), &count.to_string(), Ink::Text);
        }
        rest = after(rest, column.width + gap);
    }
}

fn moves(review: &Review, canvas: &mut Canvas, mut area: Rect) {
    let mut listed = Vec::new();
    for (node, judged) in review.game.line().skip(1).zip(&review.judged) {
        listed.push(match judged {
            Some(Judged { verdict: Some(verdict), .. }) => {
                Listed::signed(node, verdict.sign(), Ink::Bad)
            }
            Some(_) => Listed::plain(node, Ink::Text),
            None => Listed::plain(node, Ink::Muted),
        });
    }
    if area.height > 4 {
        area = canvas.heading(area, "Moves");
    }
    move_list::draw(canvas, area, &review.game, &listed, 0, Some(review.game.ply()));
}

fn message(review: &Review) -> Message {
    let game = &review.game;
    if game.ply() == review.judged.len() {
        return Ink::Text
            .says(words::moves::ending(game).unwrap_or(words::review::THE_END.to_owned()));
    }
    let Some(judged) = review.current() else {
        return Ink::Muted.says(match review.selected_move() {
            Some(played) => words::review::unjudged(game.position(), played),
            None => {
                game.next().map(|next| words::moves::set_up(&next.position)).unwrap_or_default()
            }
        });
    };
    match &review.mode {
        Mode::Retried(_, verdict) => verdict.clone(),
        Mode::Retrying => Ink::Accent
            .says(review.board.prompt(game).unwrap_or_else(|| words::review::try_again(judged))),
        Mode::Line(_) => Ink::Good.says(words::review::better_line(judged)),
        Mode::Browsing if judged.verdict.is_some() => {
            Ink::Bad.says(words::review::judgement(judged))
        }
        Mode::Browsing => Ink::Text.says(words::review::judgement(judged)),
    }
}
