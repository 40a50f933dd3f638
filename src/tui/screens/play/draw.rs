//! Draws the play screen: the board, the players, the moves, and what to do now.

use ratatui::layout::Rect;

use super::finale::{self, Finale};
use super::{Play, cards};
use crate::engine::Side;
use crate::engine::coach::assessment::{Assessment, chances};
use crate::engine::text::printable;
use crate::play::rating::is_unrated_for_help;
use crate::tui::area::{above, below, bottom, row, top};
use crate::tui::board::{BoardView, Motion};
use crate::tui::canvas::{Canvas, Ink, Message, width, wrap};
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::layout::{Arrangement, Scene, SceneKind, gap_if};
use crate::tui::widgets::{self, decoration, graph, moves, scene};
use crate::words;

/// Beside a checkerboard, the rules show only if they leave this many rows for the moves.
const ROWS_FOR_MOVES: u16 = 10;
/// The least height of the sky, above a row, in which the primer is drawn.
const ROWS_FOR_PRIMER: u16 = 5;
/// The most columns for a program's error, once its page has been closed.
const LONGEST_HEADLINE: usize = 60;

pub fn draw(play: &Play, canvas: &mut Canvas, cx: &Context) {
    let mut view = play.board.view(play.game(), play.awaits_move(), cx.now);
    if let Some(failure_pane) =
        play.failure_pane.as_ref().filter(|failure_pane| !failure_pane.is_put_away)
    {
        return failure_pane
            .draw(canvas, &BoardView::of_game(play.game()).oriented(play.board.orientation));
    }
    if let Some(remark) = play.coaching.remark() {
        remark.mark(&mut view);
    }
    let cheering = play.finale.and_then(|finale| finale.fraction(cx.now));
    if let Some((fraction, side)) = cheering.zip(view.winner) {
        view.motion = Some(Motion::Cheer { side, fraction });
    }
    let scene = scene::draw(canvas, &view, SceneKind::Play);
    let mut message = message(play, cx);
    let scene = scene::with_room_for(scene, cx, &play.board, &message);
    title(play, canvas, &scene, cx);
    cards::draw(play, canvas, &scene, cx);

    let is_primer_shown = match scene.arrangement {
        Arrangement::Below => sky(play, canvas, &scene, cx),
        Arrangement::Beside | Arrangement::Compact => panel(play, canvas, &scene, cx),
    };
    if let Some(log) = &play.log {
        log.draw(canvas, &scene, &play.controller, &play.player_names());
    }
    if play.primer.is_some()
        && !is_primer_shown
        && message.len() < 2
        && play.coaching.message().is_none()
    {
        let moves = words::game(view.kind).moves_in_a_line;
        let has_room = message.iter().all(|part| width(&part.text) <= scene.message.width);
        message.extend(has_room.then(|| Ink::Muted.says(moves)));
    }
    scene::prompt(canvas, &scene, cx, &play.board, &message);

    if let Some(fraction) = cheering {
        decoration::draw_confetti(canvas, scene.board.area, fraction);
    } else if let Some(Finale::Card { button, .. }) = play.finale {
        finale::draw(play, canvas, &scene, &view, button);
    }
}

/// Who stands better, if the person has asked to see that.
fn evaluation(play: &Play, cx: &Context) -> Option<(f32, Assessment)> {
    let value = play.evaluation.filter(|_| cx.people.playing().evaluation_bar)?;
    let kind = play.game().kind();
    Some((chances(kind, value), Assessment::of(kind, Side::First, value)))
}

fn title(play: &Play, canvas: &mut Canvas, scene: &Scene, cx: &Context) {
    let game = words::game(play.game().kind());
    let is_beside = scene.arrangement == Arrangement::Beside;
    let evaluation = evaluation(play, cx).filter(|_| !is_beside);
    let evaluation = evaluation
        .map(|(_, standing)| words::assessment::with_score(&play.player_names(), standing));
    let is_goal_in_primer = play.primer.is_some()
        && (has_sky_for_primer(play, scene)
            || (is_beside && has_panel_for_primer(play, scene.panel)));
    let note = evaluation.as_deref().unwrap_or(if is_goal_in_primer || play.is_over() {
        ""
    } else {
        game.goal
    });
    match play.controller.document().save_problem() {
        Some(problem) if !is_beside => {
            canvas.text(scene.title, &words::play::not_saved(problem), Ink::Bad);
        }
        // Where there is room for only one, the note matters more than the game's name.
        _ if !widgets::title(canvas, scene.title, game.title, note) && !is_beside => {
            canvas.clear(scene.title);
            canvas.text(scene.title, note, Ink::Text);
        }
        _ => {}
    }
}

fn has_sky_for_primer(play: &Play, scene: &Scene) -> bool {
    let sky = scene.board.sky();
    sky.height >= ROWS_FOR_PRIMER
        && width(words::game(play.game().kind()).moves_in_brief) <= sky.width
}

fn has_panel_for_primer(play: &Play, panel: Rect) -> bool {
    let game = words::game(play.game().kind());
    let rows: usize =
        [game.goal, game.moves_in_brief].iter().map(|text| wrap(text, panel.width).len()).sum();
    rows <= panel.height.into()
}

/// Draws the space above a row. Says whether there was room for the primer.
fn sky(play: &Play, canvas: &mut Canvas, scene: &Scene, cx: &Context) -> bool {
    let kind = play.game().kind();
    let sky = scene.board.sky();
    if let Some((chances, _)) = evaluation(play, cx) {
        graph::bar(canvas, row(sky, 0), kind, play.board.orientation, chances);
    }
    let game = words::game(kind);
    let lines = [Ink::Strong.says(game.goal), Ink::Text.says(game.moves_in_brief)];
    let has_room = has_sky_for_primer(play, scene);
    if play.primer.is_some() && has_room {
        let inside = top(below(sky, sky.height / 10), lines.len() as u16);
        canvas.wipe(inside);
        for (line, place) in lines.iter().zip(inside.rows()) {
            canvas.text_centred(place, &line.text, line.ink);
        }
    }
    has_room
}

/// Draws the panel beside a checkerboard. Says whether there was room for the primer.
fn panel(play: &Play, canvas: &mut Canvas, scene: &Scene, cx: &Context) -> bool {
    let position = play.game().position();
    let game = words::game(position.kind());
    let is_beside = scene.arrangement == Arrangement::Beside;
    let mut area = scene.panel;
    if let Some(problem) = play.controller.document().save_problem().filter(|_| is_beside) {
        area = canvas.paragraph(area, &words::play::not_saved(problem), Ink::Bad);
    }
    if let Some((chances, assessment)) = evaluation(play, cx) {
        let gauge = if is_beside { scene.gauge } else { row(area, 0) };
        graph::bar(canvas, gauge, position.kind(), play.board.orientation, chances);
        let text = words::assessment::in_full(&play.player_names(), assessment);
        area =
            if is_beside { canvas.whole_paragraph(area, &text, Ink::Text) } else { below(area, 1) };
    }
    if scene.cards[0].height < 3 && position.steps_left(Side::First).is_some() {
        let near = play.board.orientation.near();
        for side in [!near, near] {
            let line = widgets::chip(canvas, row(area, 0), position.kind(), side);
            cards::steps(canvas, line, position, side);
            area = below(area, 1);
        }
    }

    if let Some(rest) = foot_note(canvas, area, game.goal, game.rules, ROWS_FOR_MOVES) {
        moves(play, canvas, rest);
        return true;
    }
    let has_room = has_panel_for_primer(play, area);
    if play.primer.is_some() && has_room {
        area = canvas.paragraph(area, game.goal, Ink::Accent);
        area = below(canvas.paragraph(area, game.moves_in_brief, Ink::Muted), 1);
    }
    moves(play, canvas, area);
    has_room
}

/// `heading` and `paragraphs` at the foot of `area`, if they leave `kept` rows above. Returns the rows above.
fn foot_note(
    canvas: &mut Canvas,
    area: Rect,
    heading: &str,
    paragraphs: &[&str],
    kept: u16,
) -> Option<Rect> {
    let lines: Vec<String> = paragraphs.iter().flat_map(|text| wrap(text, area.width)).collect();
    let rows = lines.len() as u16 + 1;
    if area.height < rows + 1 + kept {
        return None;
    }
    let note = bottom(area, rows);
    canvas.text(row(note, 0), heading, Ink::Strong);
    for (line, place) in lines.iter().zip(below(note, 1).rows()) {
        canvas.text(place, line, Ink::Muted);
    }
    Some(above(area, rows + 1 + gap_if(area.height > rows + kept + 4)))
}

fn moves(play: &Play, canvas: &mut Canvas, area: Rect) {
    let opening = play.names.of(play.game()).filter(|_| area.height > 2);
    let area = opening.map_or(area, |name| canvas.heading(area, name));
    moves::draw_list(canvas, area, play.game(), 0..usize::MAX);
}

fn why_unrated(cx: &Context) -> Message {
    let has_bar = cx.people.playing().evaluation_bar;
    Ink::Text.says(if has_bar { words::play::BAR_UNRATES } else { words::play::HELP_UNRATES })
}

/// The message after the game: the rating while the result card shows, and otherwise the result.
fn last_word(play: &Play, cx: &Context) -> Vec<Message> {
    let outcome = play.game().outcome().filter(|_| play.finale.is_some());
    match (outcome, play.finale) {
        (_, Some(Finale::Card { .. })) if is_unrated_for_help(play.session()) => {
            vec![why_unrated(cx)]
        }
        (_, Some(Finale::Card { .. })) => play.rating_note.iter().cloned().collect(),
        (Some(outcome), Some(Finale::Moment { .. } | Finale::Board)) => vec![
            Ink::Strong.says(words::moves::proclamation(&play.player_names(), outcome)),
            Ink::Text.says(words::moves::reason_in_full(&play.player_names(), outcome)),
        ],
        _ => Vec::new(),
    }
}

fn message(play: &Play, cx: &Context) -> Vec<Message> {
    let game = play.game();
    if let Some(first) =
        play.failure_pane.as_ref().and_then(|failure_pane| failure_pane.explanations.first())
    {
        return vec![
            Ink::Bad.says(words::players::shortened(&printable(&first.headline), LONGEST_HEADLINE)),
        ];
    } else if play.is_over() {
        return last_word(play, cx);
    } else if let Some(way_to_stop) = play.way_to_stop(cx) {
        return vec![Ink::Accent.says(way_to_stop)];
    } else if play.controller.is_paused() {
        return vec![
            Ink::Accent.says(format!("Paused. Press {} to go on.", Action::Pause.key_name())),
        ];
    }
    let prompt = if play.awaits_move() { play.board.prompt(game) } else { Vec::new() };
    let said = match play.coaching.message() {
        _ if play.board.is_mid_move(game) => return prompt,
        Some(advice) => [advice, play.board.draw_warning(game).into_iter().collect()].concat(),
        None => {
            play.announcement.iter().map(|proved| Ink::Accent.says(proved)).chain(prompt).collect()
        }
    };
    let unrated = play.first_helped_at.map(|_| why_unrated(cx));
    said.into_iter().chain(unrated).collect()
}
