//! What every screen with a board draws: the board, and a message.

use ratatui::layout::Rect;

use super::card;
use super::text_field::TextField;
use crate::tui::area::{after, centred, middle, top};
use crate::tui::board::{self, BoardControl, BoardView};
use crate::tui::canvas::{Canvas, Ink, Message, width, wrap_all};
use crate::tui::context::Context;
use crate::tui::layout::{Arrangement, Scene, SceneKind, gap_if};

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

/// Draws the latest notice, or else `usual`. A long message grows over the panel.
pub fn say(canvas: &mut Canvas, scene: &Scene, cx: &Context, usual: &[Message]) {
    let parts = if cx.notice.is_some() { cx.notice.as_slice() } else { usual };
    if is_on_card(scene) {
        return say_on_card(canvas, scene, parts);
    }
    let mut area = scene.message;
    let is_centred = (scene.arrangement, scene.kind) == (Arrangement::Below, SceneKind::Play);
    let mut lines = wrap_all(parts, area.width);
    if let [first, _, ..] = parts
        && lines.len() > area.height.into()
    {
        let texts: Vec<&str> = parts.iter().map(|part| part.text.as_str()).collect();
        lines = wrap_all(&[first.ink.says(texts.join(" "))], area.width);
    }
    let extra = (lines.len() as u16).saturating_sub(area.height).min(area.y - scene.column.y);
    area = Rect { y: area.y - extra, height: area.height + extra, ..area };
    // A message that has grown keeps a blank row above it.
    let gap =
        gap_if(extra > 0 && scene.arrangement == Arrangement::Beside && area.y > scene.column.y);
    canvas.cover(
        Rect { y: area.y - gap, height: area.height + gap, ..scene.column },
        canvas.look.theme.background,
    );
    for (line, place) in lines.iter().zip(area.rows()) {
        let place = if is_centred { centred(place, width(&line.text)) } else { place };
        canvas.text(place, &line.text, line.ink);
    }
}

fn say_on_card(canvas: &mut Canvas, scene: &Scene, parts: &[Message]) {
    let theme = &canvas.look.theme;
    let edge = match parts.first().map(|part| part.ink) {
        Some(ink @ (Ink::Good | Ink::Bad | Ink::Accent)) => ink.colour(theme),
        _ => theme.faint,
    };
    let columns = card(canvas, scene.message, None).width;
    let lines = wrap_all(parts, columns);
    let height = scene.message.height.max(lines.len() as u16);
    let inside =
        card(canvas, Rect { height, ..scene.message }.intersection(scene.column), Some(edge));
    for (line, place) in lines.iter().zip(middle(inside, lines.len() as u16).rows()) {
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

/// Like `say`, but shows the move being typed if there is one.
pub fn prompt(
    canvas: &mut Canvas,
    scene: &Scene,
    cx: &Context,
    control: &BoardControl,
    usual: &[Message],
) {
    match control.typed() {
        Some(typed) if cx.notice.is_none() => ask(canvas, scene, "Move: ", &TextField::new(typed)),
        _ => say(canvas, scene, cx, usual),
    }
}
