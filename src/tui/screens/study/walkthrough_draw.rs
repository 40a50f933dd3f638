//! Draws the walk-through of a review.

use super::panel;
use super::panes::Review;
use super::walkthrough::{Page, Walkthrough};
use crate::tui::area::{below, bottom};
use crate::tui::canvas::{Canvas, Ink, Message};
use crate::tui::context::Context;
use crate::tui::layout::{Arrangement, SceneKind};
use crate::tui::widgets::{self, graph, scene};
use crate::words;
use crate::words::ideas::Naming;

const TALLEST_GRAPH: u16 = 12;
/// Below a row, the graph goes beside the story from this width up.
const WIDTH_FOR_TWO_COLUMNS: u16 = 60;

/// What is told beside the board, most important first: at the start, and at the end.
fn story(walkthrough: &Walkthrough) -> Vec<Message> {
    let (Some(story), names) = (&walkthrough.story, &walkthrough.names) else { return Vec::new() };
    let plot = words::story::plot(names, story).map(|plot| Ink::Text.says(plot));
    match walkthrough.page {
        Page::Played if walkthrough.moment == 0 => {
            plot.into_iter().chain([Ink::Text.says(words::story::moments(story))]).collect()
        }
        Page::Summary(_) => {
            let credit =
                story.comfort().map(|own| words::story::credit(names, own, Naming::ByMark));
            credit.map(|credit| Ink::Good.says(credit)).into_iter().chain(plot).collect()
        }
        _ => Vec::new(),
    }
}

pub fn draw(walkthrough: &Walkthrough, review: &Review, canvas: &mut Canvas, cx: &Context) {
    let (board, message) = (walkthrough.board(), walkthrough.message());
    let scene = scene::draw(canvas, &walkthrough.view(cx.now), SceneKind::Exercise);
    let scene = scene::with_room_for(scene, cx, board, &message);
    let note = match walkthrough.page {
        Page::Waiting => words::review::progress(review.judged().count(), review.moves, true),
        Page::Summary(_) => "the end".to_owned(),
        _ => format!("moment {} of {}", walkthrough.moment + 1, walkthrough.moments.len()),
    };
    widgets::title(canvas, scene.title, "Review", &note);

    let has_two_columns =
        scene.arrangement == Arrangement::Below && scene.panel.width >= WIDTH_FOR_TWO_COLUMNS;
    let [left, right] = scene.split_panel(0);
    let mut rest = if has_two_columns { left } else { scene.panel };
    let room = rest.height;
    for Message { text, ink } in story(walkthrough) {
        rest = canvas.whole_paragraph(rest, &text, ink);
    }
    let area = if has_two_columns { right } else { below(rest, u16::from(rest.height < room)) };
    let current = walkthrough.judged().map(|judged| judged.ply);
    let plies = graph::Plies { points: panel::points(review), current };
    graph::history(
        canvas,
        bottom(area, TALLEST_GRAPH),
        &walkthrough.names,
        board.orientation,
        &plies,
    );
    scene::prompt(canvas, &scene, cx, board, &message);
}
