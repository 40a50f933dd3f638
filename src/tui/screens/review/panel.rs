//! Draws the review.

use ratatui::layout::Rect;

use super::state::{Mode, Review};
use crate::engine::Side;
use crate::engine::coach::assessment::{chances, for_first};
use crate::engine::coach::ideas::{self, Fault};
use crate::engine::coach::review::{Judged, Verdict};
use crate::tui::area::{above, below, bottom};
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink, Message, width};
use crate::tui::context::Context;
use crate::tui::layout::{Arrangement, Purpose, Scene, gap_if};
use crate::tui::widgets::graph::{self, Point};
use crate::tui::widgets::move_list::{self, Listed};
use crate::tui::widgets::{self, lines, scene};
use crate::words::{self, Cast};

const TALLEST_OVERVIEW: u16 = 14;
const ROOM_FOR_TALLY: u16 = 6;
const ROOM_FOR_BETTER_MOVE: u16 = 44;
/// From this height up, the parts of the panel have headings, and the engine's lines are shown.
const TALL_PANEL: u16 = 22;
const LINES_SHOWN: u16 = 3;

pub fn draw(review: &Review, canvas: &mut Canvas, cx: &Context) {
    let scene = scene::draw(canvas, &view(review, cx), Purpose::Study);
    let subject = format!("Review: {}", words::files::pairing(&review.game));
    let is_narrow = scene.title.height > 1
        && Side::BOTH.iter().all(|&side| review.game.tags.player(side).is_some());
    let names = Side::BOTH.map(|side| words::files::player(&review.game, side));
    let pairing =
        words::players::side_by_side([&names[0], &names[1]], " v ", scene.title.width.into());
    let done = if is_narrow { pairing } else { words::game(review.game.kind()).title.to_owned() };
    let progress = progress(review).unwrap_or(done);
    let has_room = width(&subject) + width(&progress) + 2 <= scene.title.width;
    widgets::title(canvas, scene.title, if has_room { &subject } else { "Review" }, &progress);
    let has_gauge = matches!(review.mode, Mode::Browsing) && scene.gauge.right() < scene.column.x;
    if let Some(judged) = review.current().filter(|_| has_gauge) {
        graph::bar(
            canvas,
            scene.gauge,
            review.game.kind(),
            review.board.facing,
            first_players_chances(judged),
        );
    }

    let height = scene.panel.height;
    let is_tall = height >= TALL_PANEL;
    let [overview_area, mut rest] =
        scene.split_panel((height / 3 + 3).min(TALLEST_OVERVIEW).min(height / 2 + 1));
    overview(review, canvas, overview_area, overview_area.height > ROOM_FOR_TALLY + 1);
    if scene.arrangement != Arrangement::Below {
        rest = below(rest, gap_if(height >= 12));
    }
    if is_tall {
        // They would give the answer away to someone who is looking for it.
        if let Some(judged) =
            review.current().filter(|_| matches!(review.mode, Mode::Browsing | Mode::Line(_)))
        {
            let area =
                canvas.heading(bottom(rest, LINES_SHOWN + 1), &words::review::choices(judged));
            lines::draw(canvas, area, &judged.analysis.lines, |_| None);
        }
        rest = canvas.heading(above(rest, LINES_SHOWN + 2), "Moves");
    }
    moves(review, canvas, rest);
    scene::prompt(canvas, &scene, cx, &review.board, &message(review, &scene));
}

fn view(review: &Review, cx: &Context) -> BoardView {
    let mut view =
        review.board.view(review.shown(), matches!(review.mode, Mode::Retrying(_)), cx.now);
    if let (Mode::Browsing, Some(judged), None) = (&review.mode, review.current(), view.motion) {
        view.badge =
            judged.verdict.map(|verdict| (judged.played.first().destination(), verdict.sign()));
        view.needs_numbers = judged.verdict.is_some();
        if let Some(answer) = judged.fault.as_ref().and_then(Fault::answer) {
            view.explain(answer);
        }
    } else if let (Mode::Line(trial), Some(judged), None) =
        (&review.mode, review.current(), view.motion)
    {
        view.needs_numbers = true;
        let reason = ideas::find(&judged.before, &judged.best.moves, judged.best.value);
        if let Some(reason) = reason.filter(|_| trial.ply() == review.game.ply()) {
            view.aim(&reason);
        }
    }
    view
}

/// `None` once every move is judged.
fn progress(review: &Review) -> Option<String> {
    let done = review.judged.iter().flatten().count();
    let steps = review.game.line().skip(1).take(review.judged.len());
    let total = steps.filter(|node| node.played().is_some()).count();
    (review.is_running() || done < total)
        .then(|| words::review::progress(done, total, review.is_running()))
}

fn first_players_chances(judged: &Judged) -> f32 {
    chances(judged.before.kind(), for_first(judged.before.side(), judged.played.value))
}

fn ink(verdict: Verdict) -> Ink {
    if verdict == Verdict::Inaccuracy { Ink::Accent } else { Ink::Bad }
}

/// The graph, and each side's faults.
fn overview(review: &Review, canvas: &mut Canvas, mut area: Rect, has_heading: bool) {
    if has_heading {
        area = canvas.heading(area, "Winning chances");
    }
    let tally_rows = if area.height >= ROOM_FOR_TALLY { 2 } else { 0 };
    let point = |judged: &Option<Judged>| Point {
        chances: judged.as_ref().map(first_players_chances),
        sign: judged
            .as_ref()
            .and_then(|judged| judged.verdict)
            .map(|verdict| (verdict.sign(), ink(verdict))),
    };
    let points: Vec<Point> = review.judged.iter().map(point).collect();
    graph::history(canvas, above(area, tally_rows), review.game.kind(), &points, review.selected());
    for (side, line) in Side::BOTH.into_iter().zip(bottom(area, tally_rows).rows()) {
        tally(review, canvas, line, side);
    }
}

/// In words if they fit, and otherwise by their signs.
fn tally(review: &Review, canvas: &mut Canvas, line: Rect, side: Side) {
    let rest = widgets::chip(canvas, line, review.game.kind(), side);
    let own = review.judged.iter().flatten().filter(|judged| judged.before.side() == side);
    let verdicts: Vec<Verdict> = own.filter_map(|judged| judged.verdict).collect();
    canvas.first_that_fits(rest, &words::review::tally(&verdicts), Ink::Text);
}

fn moves(review: &Review, canvas: &mut Canvas, area: Rect) {
    let mut listed = Vec::new();
    for (node, judged) in review.game.line().skip(1).zip(&review.judged) {
        listed.push(match judged {
            Some(Judged { verdict: Some(verdict), .. }) => {
                Listed::signed(node, verdict.sign(), ink(*verdict))
            }
            Some(_) => Listed::plain(node, Ink::Text),
            None => Listed::plain(node, Ink::Muted),
        });
    }
    move_list::draw(canvas, area, &review.game, &listed, 0, review.selected());
}

fn message(review: &Review, scene: &Scene) -> Vec<Message> {
    let game = &review.game;
    if let Some((moment, credits)) = review.story.split_first().filter(|_| game.ply() == 0) {
        return [Ink::Strong.says(moment)]
            .into_iter()
            .chain(credits.iter().map(|credit| Ink::Good.says(credit)))
            .collect();
    }
    let Some(judged) = review.current() else {
        return vec![Ink::Text.says(match game.last_turn() {
            Some(turn) => words::moves::played(turn),
            None if game.ply() == 0 => words::review::THE_START.to_owned(),
            None => words::moves::set_up(game.position()),
        })];
    };
    match &review.mode {
        Mode::Retried(_, verdict) => vec![verdict.clone()],
        Mode::Retrying(before) if review.board.is_mid_move(before) => review.board.prompt(before),
        Mode::Retrying(_) => vec![Ink::Accent.says(words::review::try_again(judged))],
        Mode::Line(_) => vec![Ink::Good.says(words::review::better_line(judged))],
        Mode::Browsing => {
            let [deed, upshot] = words::review::judgement(judged);
            let upshot = game
                .outcome()
                .map(|outcome| words::moves::outcome(&Cast::of_tags(game), outcome))
                .filter(|_| judged.verdict.is_none())
                .unwrap_or(upshot);
            let mut parts =
                vec![judged.verdict.map_or(Ink::Strong, ink).says(deed), Ink::Text.says(upshot)];
            if judged.verdict.is_some()
                && scene.message.width >= ROOM_FOR_BETTER_MOVE
                && scene.message.height > 2
            {
                parts.push(Ink::Good.says(words::review::better_move(judged)));
            }
            parts
        }
    }
}
