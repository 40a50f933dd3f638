//! Draws the study board.

use ratatui::layout::Rect;

use super::{Mode, Study, message, panel, walkthrough_draw};
use crate::engine::Side;
use crate::engine::coach::assessment::{chances, for_first};
use crate::play::catalogue::GameRef;
use crate::tui::area::{after, below, row};
use crate::tui::board::{BoardView, Mark};
use crate::tui::canvas::{Canvas, Ink, Message, width};
use crate::tui::context::Context;
use crate::tui::layout::{Arrangement, Scene, SceneKind};
use crate::tui::widgets::{self, TextField, graph, scene};
use crate::words;

/// Below this height the panel takes any row that the message can spare.
const ROOMY_PANEL: u16 = 16;
const ROOM_FOR_ABOUT: u16 = 10;
const ROWS_FOR_TYPING: u16 = 7;

pub fn draw(study: &Study, canvas: &mut Canvas, cx: &Context) {
    match (&study.mode, &study.review) {
        (Mode::Tagging(sheet), _) => return sheet.draw(canvas, &study.document, cx),
        (Mode::Walking(walkthrough), Some(review)) => {
            return walkthrough_draw::draw(walkthrough, review, canvas, cx);
        }
        _ => {}
    }
    let headline = message::headline(study);
    let scene = scene::draw(canvas, &view(study, cx), SceneKind::Study);
    let scene = fitted(scene, study, &headline, cx);
    title(study, canvas, scene.title);
    gauge(study, canvas, &scene);
    panel::draw(study, canvas, &scene);
    match &study.mode {
        Mode::Commenting(field) => type_in(canvas, &scene, "Comment:", field),
        Mode::Naming(field) if cx.notice.is_none() => type_in(canvas, &scene, "Save as:", field),
        _ => scene::prompt(canvas, &scene, cx, &study.board, &headline),
    }
}

pub fn scrolled(study: &Study, pages: isize, cx: &Context) -> usize {
    let shape = study.game().position().shape();
    let scene = Scene::new(cx.window, shape, SceneKind::Study, &cx.preferences.look);
    panel::scrolled(study, &fitted(scene, study, &message::headline(study), cx), pages)
}

/// The message takes the rows that it needs, and the panel has the rest.
fn fitted(mut scene: Scene, study: &Study, headline: &[Message], cx: &Context) -> Scene {
    let is_typing = matches!(study.mode, Mode::Commenting(_) | Mode::Naming(_));
    let (message, panel) = (scene.message, scene.panel);
    let room = message.union(panel);
    let rows = match scene.arrangement {
        Arrangement::Beside if is_typing => ROWS_FOR_TYPING,
        Arrangement::Beside if panel.height < ROOMY_PANEL => 2,
        _ => return scene::with_room_for(scene, cx, &study.board, headline),
    };
    scene.message.height = rows.min(room.height);
    let gap = panel.y.saturating_sub(message.bottom());
    scene.panel =
        Rect { x: panel.x, width: panel.width, ..below(room, scene.message.height + gap) };
    scene::with_room_for(scene, cx, &study.board, if is_typing { &[] } else { headline })
}

fn type_in(canvas: &mut Canvas, scene: &Scene, label: &str, field: &TextField) {
    let area = if scene.arrangement == Arrangement::Beside {
        let accent = canvas.look.theme.accent;
        widgets::card(canvas, scene.message, Some(accent))
    } else {
        scene.message
    };
    canvas.text(row(area, 0), label, Ink::Accent);
    let room = if area.height > 3 { below(area, 1) } else { after(area, width(label) + 1) };
    field.draw_wrapped(canvas, room);
}

fn view(study: &Study, cx: &Context) -> BoardView {
    let game = study.shown();
    let mut view = study.board.view(game, study.awaits_move(), cx.now);
    // What is said beside the board speaks of squares by their numbers.
    view.needs_numbers |= study.review.is_some()
        || study.best_lines.is_some()
        || study.trial().is_some()
        || !message::notes(study).is_empty();
    if view.is_busy || study.board.is_mid_move(game) {
        return view;
    }
    let remark = message::remark(study);
    remark.iter().for_each(|remark| remark.mark(&mut view));
    if study.trial().is_some() {
        return view;
    }
    let mistake = study.mistake();
    let sign = mistake.and_then(|judged| judged.verdict).map(|verdict| verdict.sign());
    view.badge = game.current().played().map(|played| played.destination()).zip(sign);
    let best = study.best_lines.as_ref().and_then(|lines| lines.analysis.best());
    if let Some(best) = best.filter(|_| remark.is_none()) {
        view.mark(best.first().squares().iter().copied(), Mark::Best);
    }
    view
}

/// Who played, and then the opening and the occasion. What is going on comes before those.
fn title(study: &Study, canvas: &mut Canvas, area: Rect) {
    let game = study.game();
    let has_players = Side::BOTH.iter().any(|&side| game.tags.player(side).is_some());
    let occasion = words::files::occasion(game);
    let room = usize::from(if area.height > 1 { area.width } else { area.width * 2 / 3 });
    let [first, second] = Side::BOTH.map(|side| words::study::player(game, side));
    let pairing = match study.document.session() {
        Some(_) => study.player_names().pairing(room),
        None => words::players::side_by_side([&first, &second], " v ", room),
    };

    let number = match study.listing {
        Some((_, GameRef::InFile(place))) if study.catalogue.lock().count(false) > 1 => {
            format!("{}. ", place + 1)
        }
        _ => String::new(),
    };
    let mut about: Vec<String> = study.names.of(game).map(str::to_owned).into_iter().collect();
    about.extend(has_players.then(|| occasion.clone()));
    about.extend(words::study::result(game));
    let review = study.review.as_ref().filter(|review| review.story.is_none());
    let progress = review.map(|review| {
        words::review::progress(review.judged().count(), review.moves, review.is_running())
    });
    let status = progress.or(study.document.has_unsaved_edits().then(|| "unsaved".to_owned()));

    let mut first = row(area, 0);
    let mut second = row(area, 1);
    if let Some(status) = status {
        let line = if area.height > 1 { &mut second } else { &mut first };
        *line = canvas.text_right(*line, &status, Ink::Accent);
    }
    let rest = canvas.text(first, if has_players { &pairing } else { &occasion }, Ink::Strong);
    let line = if area.height > 1 { second } else { after(rest, 2) };
    let shorter_and_shorter: Vec<String> = (about.len().min(1)..=about.len())
        .rev()
        .map(|count| number.clone() + &about[..count].join(" · "))
        .collect();
    if line.width >= ROOM_FOR_ABOUT {
        canvas.first_that_fits(line, &shorter_and_shorter, Ink::Muted);
    }
}

fn gauge(study: &Study, canvas: &mut Canvas, scene: &Scene) {
    let game = study.game();
    let best = study.best_lines.as_ref().and_then(|lines| lines.analysis.best());
    let by_review =
        || study.judged().map(|judged| for_first(judged.before.side(), judged.played.value));
    let value = best.map(|best| for_first(game.side(), best.value)).or_else(by_review);
    let has_room = !scene.gauge.is_empty() && scene.gauge.right() < scene.column.x;
    if let Some(value) = value.filter(|_| has_room && study.trial().is_none()) {
        graph::bar(
            canvas,
            scene.gauge,
            game.kind(),
            study.board.orientation,
            chances(game.kind(), value),
        );
    }
}
