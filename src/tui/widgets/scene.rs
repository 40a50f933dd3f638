//! What every screen with a board draws: the board, and a message.

use ratatui::layout::Rect;

use super::text_field::TextField;
use super::{card, card_inside};
use crate::tui::area::{after, below, centred, middle, top};
use crate::tui::board::{self, BoardControl, BoardView};
use crate::tui::canvas::{Canvas, Ink, Message, width, wrap_all};
use crate::tui::context::Context;
use crate::tui::layout::{Arrangement, Scene, SceneKind, gap_if};

/// A message leaves this many rows for what is under it, if it can do so by dropping its notes.
const ROWS_FOR_PANEL: u16 = 3;

/// Lays out a screen around `view`, and draws the board.
pub fn draw(canvas: &mut Canvas, view: &BoardView, kind: SceneKind) -> Scene {
    let scene = Scene::new(canvas.area(), view.shape, kind, canvas.look);
    board::draw(canvas, &scene.board, view);
    canvas.overlay.keys = scene.keys;
    scene
}

fn is_on_card(scene: &Scene) -> bool {
    scene.arrangement == Arrangement::Beside && scene.kind != SceneKind::Play
}

/// Whether a long message grows down over the panel, rather than up.
fn grows_down(scene: &Scene) -> bool {
    scene.kind != SceneKind::Play && scene.arrangement != Arrangement::Compact
}

/// The lines of a message, and where they go. No sentence is cut: where they would cover more than
/// the panel, they are run together, and then the muted ones give way, and then the last.
pub fn fit(scene: &Scene, parts: &[Message]) -> (Vec<Message>, Rect) {
    let Scene { message, column, .. } = *scene;
    let columns = if is_on_card(scene) { card_inside(message).width } else { message.width };
    let most =
        if grows_down(scene) { column.bottom() - message.y } else { message.bottom() - column.y };
    let free = match scene.arrangement {
        _ if grows_down(scene) => most.saturating_sub(ROWS_FOR_PANEL).max(message.height),
        Arrangement::Beside => message.bottom().saturating_sub(scene.score.y),
        _ => message.height,
    };
    let run_together = |parts: &[Message]| {
        let texts: Vec<&str> = parts.iter().map(|part| part.text.as_str()).collect();
        wrap_all(
            Vec::from_iter(parts.first().map(|first| first.ink.says(texts.join(" ")))).as_slice(),
            columns,
        )
    };
    let mut kept = parts.to_vec();
    let lines = loop {
        let (apart, together) = (wrap_all(&kept, columns), run_together(&kept));
        let muted = kept.iter().rposition(|part| part.ink == Ink::Muted).filter(|&place| place > 0);
        match muted {
            _ if apart.len() <= free.into() => break apart,
            Some(place) => drop(kept.remove(place)),
            None if together.len() <= most.into() || kept.len() == 1 => break together,
            None => drop(kept.pop()),
        }
    };
    let height = (lines.len() as u16).clamp(message.height, most.max(message.height));
    let y = if grows_down(scene) { message.y } else { message.bottom() - height };
    (lines, Rect { y, height, ..message })
}

/// The latest notice, or what the board has to say, or else `usual`.
fn current(cx: &Context, control: &BoardControl, usual: &[Message]) -> Vec<Message> {
    let notice = cx.notice.clone().map(|notice| vec![notice]);
    notice.or_else(|| control.own_message()).unwrap_or_else(|| usual.to_vec())
}

/// `scene`, with a panel that leaves the message all the rows that it needs.
pub fn with_room_for(
    mut scene: Scene,
    cx: &Context,
    control: &BoardControl,
    usual: &[Message],
) -> Scene {
    let (_, area) = fit(&scene, &current(cx, control, usual));
    scene.panel = if grows_down(&scene) {
        below(scene.panel, area.height - scene.message.height)
    } else {
        top(scene.panel, covered(&scene, area).y.saturating_sub(scene.panel.y))
    };
    scene
}

/// What a message in `area` hides. One that has grown beside a board keeps a blank row above it.
fn covered(scene: &Scene, area: Rect) -> Rect {
    let has_grown = area.y < scene.message.y && area.y > scene.column.y;
    let gap = gap_if(has_grown && scene.arrangement == Arrangement::Beside);
    Rect { y: area.y - gap, height: area.height + gap, ..scene.column }
}

/// Draws the latest notice, or else `usual`.
pub fn say(canvas: &mut Canvas, scene: &Scene, cx: &Context, usual: &[Message]) {
    let parts = if cx.notice.is_some() { cx.notice.as_slice() } else { usual };
    let (lines, mut area) = fit(scene, parts);
    if is_on_card(scene) {
        let theme = &canvas.look.theme;
        let edge = match parts.first().map(|part| part.ink) {
            Some(ink @ (Ink::Good | Ink::Bad | Ink::Accent)) => ink.colour(theme),
            _ => theme.faint,
        };
        area = middle(card(canvas, area, Some(edge)), lines.len() as u16);
    } else {
        canvas.cover(covered(scene, area), canvas.look.theme.background);
    }
    let is_centred = (scene.arrangement, scene.kind) == (Arrangement::Below, SceneKind::Play);
    for (line, place) in lines.iter().zip(area.rows()) {
        let place = if is_centred { centred(place, width(&line.text)) } else { place };
        canvas.text(place, &line.text, line.ink);
    }
}

/// Draws a text field in the message's place.
pub fn ask(canvas: &mut Canvas, scene: &Scene, label: &str, field: &TextField) {
    let area = if is_on_card(scene) {
        let accent = canvas.look.theme.accent;
        middle(card(canvas, scene.message, Some(accent)), 1)
    } else if scene.arrangement == Arrangement::Below && scene.kind == SceneKind::Play {
        after(top(scene.message, 1), scene.message.width / 3)
    } else {
        scene.message
    };
    field.draw(canvas, area, label);
}

/// Like `say`, but what the board has to say comes first, such as the move that is being typed.
pub fn prompt(
    canvas: &mut Canvas,
    scene: &Scene,
    cx: &Context,
    control: &BoardControl,
    usual: &[Message],
) {
    match control.typed() {
        Some(typed) if cx.notice.is_none() && control.own_message().is_none() => {
            ask(canvas, scene, "Move: ", &TextField::new(typed))
        }
        _ => say(canvas, scene, cx, &current(cx, control, usual)),
    }
}
