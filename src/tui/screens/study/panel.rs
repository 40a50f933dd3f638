//! The parts beside the study board, and how they share its rows.

use ratatui::layout::Rect;

use super::panes::{BestLines, PlayedHere, Review};
use super::{Mode, Study, message};
use crate::engine::coach::assessment::{chances, for_first};
use crate::engine::coach::review::Judged;
use crate::engine::coach::verdict::Verdict;
use crate::engine::game::NodeId;
use crate::engine::{Position, Side};
use crate::tui::area::{above, after, below, bottom, left, row, top};
use crate::tui::canvas::{Canvas, Ink, width, wrap_all};
use crate::tui::keymap::{Action, Input};
use crate::tui::layout::{Arrangement, Scene, gap_if};
use crate::tui::widgets::graph::{self, LOWEST_HISTORY, Plies, Point};
use crate::tui::widgets::list::window;
use crate::tui::widgets::{self, moves};
use crate::words;

/// From this height up, the parts have gaps between them, and all have headings.
const TALL: u16 = 20;
const FEWEST_MOVES: u16 = 2;
const FEWEST_MOVES_IF_TALL: u16 = 8;
/// A list's rows, with its heading.
const SHORT_LIST: u16 = 4;
const LONGEST_LIST: u16 = 9;
const TALLEST_GRAPH: u16 = 13;
const ROOM_FOR_TALLY: u16 = 9;

/// The area of each part, which is empty if it is not shown.
struct Parts {
    notes: Rect,
    graph: Rect,
    moves: Rect,
    best_lines: Rect,
    played_here: Rect,
    is_tall: bool,
}

/// Hands out the rows of a column.
struct Rows {
    spare: u16,
    gap: u16,
}

impl Rows {
    /// As near to `wanted` as there are, or none if that is fewer than `least`.
    fn take(&mut self, least: u16, wanted: u16) -> u16 {
        let rows = Some(wanted.min(self.spare)).filter(|&rows| rows >= least).unwrap_or(0);
        self.spare = self.spare.saturating_sub(self.with_gap(rows));
        rows
    }

    fn with_gap(&self, rows: u16) -> u16 {
        if rows == 0 { 0 } else { rows + self.gap }
    }
}

/// The rows for a list and its heading. One that has the column to itself may fill it.
fn rows_for_list(study: &Study, entries: usize, height: u16) -> u16 {
    let switched_on =
        [study.review.is_some(), study.best_lines.is_some(), study.played_here.is_some()];
    let most = match switched_on.iter().filter(|&&is_on| is_on).count() {
        1 if message::notes(study).is_empty() => height,
        1 => height * 2 / 3,
        2 => height / 4,
        _ => height / 6,
    };
    most.clamp(SHORT_LIST, LONGEST_LIST).min(entries.max(1) as u16 + 1)
}

/// What the person has switched on comes first, then what is written, and then the graph. Below a
/// row the moves have a column of their own, and elsewhere they have what is left.
fn lay_out(study: &Study, scene: &Scene) -> Parts {
    let is_below = scene.arrangement == Arrangement::Below;
    let [column, beside] = scene.split_panel(scene.panel.height);
    let is_tall = column.height >= if is_below { TALL * 2 / 3 } else { TALL };
    let kept_for_moves = match (is_below, is_tall) {
        (true, _) => 0,
        (false, true) => FEWEST_MOVES_IF_TALL,
        (false, false) => FEWEST_MOVES,
    };
    let mut rows =
        Rows { spare: column.height.saturating_sub(kept_for_moves), gap: gap_if(is_tall) };
    let list = |entries| rows_for_list(study, entries, column.height);
    let best_lines =
        study.best_lines.as_ref().map_or(0, |_| list(study.game().legal_moves().len()));
    let played_here =
        study.played_here.as_ref().map_or(0, |played| list(played.continuations.len()));
    let graph = study.review.as_ref().map_or(0, |_| {
        if is_below {
            TALLEST_GRAPH
        } else {
            (column.height / 3).clamp(LOWEST_HISTORY + 2, TALLEST_GRAPH)
        }
    });

    let best_lines = rows.take(2, best_lines);
    let played_here = rows.take(2, played_here);
    let notes = rows.take(1, wrap_all(&message::notes(study), column.width).len() as u16);
    let graph = rows.take(LOWEST_HISTORY, graph);
    let others: u16 =
        [notes, graph, best_lines, played_here].map(|part| rows.with_gap(part)).iter().sum();
    let moves = if is_below { 0 } else { column.height.saturating_sub(others) };

    let mut rest = column;
    let [notes, graph, moves, best_lines, played_here] =
        [notes, graph, moves, best_lines, played_here].map(|height| {
            let part = top(rest, height);
            rest = below(rest, rows.with_gap(height));
            part
        });
    Parts {
        notes,
        graph,
        moves: if is_below { beside } else { moves },
        best_lines,
        played_here,
        is_tall,
    }
}

/// The scroll of the notes after so many `pages` more. A page is the lines that show at once.
pub fn scrolled(study: &Study, scene: &Scene, pages: isize) -> usize {
    let area = lay_out(study, scene).notes;
    let (lines, rows) =
        (wrap_all(&message::notes(study), area.width).len(), usize::from(area.height));
    let page = rows.saturating_sub(1).max(1).cast_signed();
    study.scroll.saturating_add_signed(pages * page).min(lines.saturating_sub(rows))
}

pub fn draw(study: &Study, canvas: &mut Canvas, scene: &Scene) {
    if let Some(trial) = study.trial() {
        let area = canvas.heading(scene.panel, "Your try");
        return moves::draw_list(canvas, area, &trial.game, trial.start..trial.game.ply());
    }
    let parts = lay_out(study, scene);
    notes(study, canvas, parts.notes);
    if let Some(review) = &study.review {
        overview(study, review, canvas, parts.graph);
    }
    let area = if parts.is_tall { canvas.heading(parts.moves, "Moves") } else { parts.moves };
    let sign_of = |step: NodeId| study.review.as_ref()?.of_step(step)?.verdict.map(Verdict::sign);
    moves::draw_tree(canvas, area, study.game(), &sign_of);
    if let Some(lines) = &study.best_lines {
        best_lines(study.game().position(), lines, canvas, parts.best_lines);
    }
    if let Some(played) = &study.played_here {
        played_here(study, played, canvas, parts.played_here);
    }
}

fn notes(study: &Study, canvas: &mut Canvas, area: Rect) {
    let lines = wrap_all(&message::notes(study), area.width);
    let lines = &lines[study.scroll.min(lines.len())..];
    let is_cut = lines.len() > area.height.into() && area.height > 1;
    let room = above(area, is_cut.into());
    for (line, place) in lines.iter().zip(room.rows()) {
        canvas.text(place, &line.text, line.ink);
    }
    if is_cut {
        let more = format!("{} for more", Action::PageDown.key_name());
        canvas.text_right(bottom(area, 1), &more, Ink::Muted);
        canvas.on_click(bottom(area, 1), Input::Action(Action::PageDown));
    }
}

/// Each ply of a review, for the graph.
pub fn points(review: &Review) -> Vec<Point> {
    let point = |judged: Option<&Judged>| Point {
        chances: judged
            .map(|own| chances(own.before.kind(), for_first(own.side(), own.played.value))),
        sign: judged
            .and_then(|judged| judged.verdict)
            .map(|verdict| (verdict.sign(), message::ink(verdict))),
    };
    review.plies.iter().map(|(_, judged)| point(judged.as_ref())).collect()
}

/// The graph, and each side's faults.
fn overview(study: &Study, review: &Review, canvas: &mut Canvas, area: Rect) {
    let kind = study.game().kind();
    let tally_rows = if area.height >= ROOM_FOR_TALLY { 2 } else { 0 };
    let plies = Plies { points: points(review), current: study.game().main_ply().checked_sub(1) };
    let (names, orientation) = (study.player_names(), study.board.orientation);
    graph::history(canvas, above(area, tally_rows), &names, orientation, &plies);
    for (side, line) in Side::BOTH.into_iter().zip(bottom(area, tally_rows).rows()) {
        let rest = widgets::chip(canvas, line, kind, side);
        let own = review.judged().filter(|judged| judged.before.side() == side);
        let verdicts: Vec<Verdict> = own.filter_map(|judged| judged.verdict).collect();
        canvas.first_that_fits(rest, &words::review::tally(&verdicts), Ink::Text);
    }
}

/// Draws a heading, with a note on the right if there is room. Returns the rows below it.
fn heading(canvas: &mut Canvas, area: Rect, title: &str, note: &str) -> Rect {
    if width(title) + 1 + width(note) <= area.width {
        canvas.text_right(row(area, 0), note, Ink::Muted);
    }
    canvas.heading(area, title)
}

fn best_lines(position: &Position, lines: &BestLines, canvas: &mut Canvas, area: Rect) {
    let depth = words::study::depth(&lines.analysis, lines.is_settled());
    let title = if area.width >= 2 * width("Best lines") + 2 { "Best lines" } else { "Best" };
    let area = heading(canvas, area, title, &depth);
    moves::draw_best_lines(canvas, area, position, &lines.analysis.lines);
}

fn played_here(study: &Study, played: &PlayedHere, canvas: &mut Canvas, area: Rect) {
    const MOVE_WIDTH: u16 = 6;
    let has_file = study.catalogue.lock().file.is_some();
    let area =
        heading(canvas, area, "Played here", words::study::sources(has_file, played.is_reading));
    if played.continuations.is_empty() && !played.is_reading {
        canvas.text(row(area, 0), words::study::NEVER_PLAYED, Ink::Text);
    }
    let count_width = played.continuations.first().map_or(0, |most| width(&most.games.to_string()));
    let chosen = if let Mode::Choosing(place) = study.mode { Some(place) } else { None };
    let shown = window(played.continuations.len(), chosen.unwrap_or(0), area.height);
    for (place, line) in shown.zip(area.rows()) {
        let way = &played.continuations[place];
        canvas.on_click(line, Input::GamesWith(way.played));
        let text = moves::move_text(way.played, "", MOVE_WIDTH - 1);
        moves::draw_step(canvas, left(line, MOVE_WIDTH), &text, Ink::Text, chosen == Some(place));
        let rest = after(line, MOVE_WIDTH);
        canvas.text_right(left(rest, count_width), &way.games.to_string(), Ink::Muted);
        let [first, second] = way.wins;
        graph::results(
            canvas,
            after(rest, count_width + 1),
            study.game().kind(),
            [first, way.draws, second],
        );
    }
}
