//! Draws an exercise.

use super::state::{Hint, Practice, Stage};
use crate::play::course::Course;
use crate::tui::area::{below, row};
use crate::tui::board::Mark;
use crate::tui::canvas::{Canvas, Ink, Message, width};
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::layout::{Arrangement, Purpose, Scene};
use crate::tui::widgets::{self, move_list, scene};
use crate::words;

/// Below a row, the moves go beside the task from this width up.
const WIDTH_FOR_TWO_COLUMNS: u16 = 60;
const ROWS_FOR_SIDE: u16 = 9;

pub fn draw(practice: &Practice, canvas: &mut Canvas, cx: &Context) {
    let mut view = practice.board.view(&practice.game, practice.is_solving(), cx.now);
    match practice.stage {
        Stage::Solving(Some(Hint::Piece(right))) => view.mark([right.origin()], Mark::Hint),
        Stage::Solving(Some(Hint::Move(right))) => view.suggest(right),
        _ => {}
    }
    let is_lesson = matches!(practice.course, Course::Lesson { .. });
    view.needs_numbers |= is_lesson
        || matches!(practice.stage, Stage::Solving(Some(_)) | Stage::Failed { .. } | Stage::Solved);
    let scene = scene::draw(canvas, &view, Purpose::Exercise);
    let task = match &practice.course {
        Course::Lesson { lesson, step } => {
            let note = format!("step {} of {}", step + 1, lesson.steps.len());
            let fits = width(&lesson.title) <= scene.title.width;
            widgets::title(canvas, scene.title, if fits { &lesson.title } else { "Lesson" }, &note);
            lesson.steps[*step].text.clone()
        }
        Course::Puzzle { set, source, puzzle } => {
            let standing = words::practice::standing(set, &cx.progress);
            widgets::title(
                canvas,
                scene.title,
                &words::practice::puzzle_title(puzzle, *source),
                &standing,
            );
            words::practice::puzzle_task(puzzle)
        }
    };
    panel(practice, canvas, &scene, &task);
    scene::prompt(canvas, &scene, cx, &practice.board, &message(practice, cx));
}

fn panel(practice: &Practice, canvas: &mut Canvas, scene: &Scene, task: &str) {
    let game = &practice.game;
    let is_below = scene.arrangement == Arrangement::Below;
    let has_two_columns = is_below && scene.panel.width >= WIDTH_FOR_TWO_COLUMNS;
    let [mut about, beside] = scene.split_panel(scene.panel.height);
    if is_below && !has_two_columns {
        about = scene.panel;
    } else if about.height >= ROWS_FOR_SIDE {
        widgets::side_line(
            canvas,
            row(about, 0),
            game.kind(),
            game.start().side(),
            &words::practice::you_are(game.start()),
        );
        about = below(about, 2);
    }
    let under_task = below(canvas.paragraph(about, task, Ink::Accent), 1);
    let moves = if has_two_columns { beside } else { under_task };
    if moves.height >= 2 && game.ply() > 0 {
        let moves = canvas.heading(moves, "Moves");
        move_list::draw(canvas, moves, game, 0..game.ply());
    }
}

fn message(practice: &Practice, cx: &Context) -> Vec<Message> {
    let Practice { game, board, .. } = practice;
    let message = match (&practice.stage, &practice.course) {
        (&Stage::Solving(Some(Hint::Piece(right))), _) if !board.is_mid_move(game) => {
            Ink::Accent.says(words::coach::piece_hint(right))
        }
        (&Stage::Solving(Some(Hint::Move(right))), _) if !board.is_mid_move(game) => {
            Ink::Accent.says(words::practice::hint(right, practice.reason_for(right, cx).as_ref()))
        }
        (Stage::Solving(_), _) => return board.prompt(game),
        (Stage::Replying { .. }, _) => Ink::Good.says(words::practice::RIGHT),
        (Stage::Refuting(_), _) => Ink::Bad.says(words::practice::DOUBTFUL),
        (Stage::Failed { why, .. }, _) => {
            Ink::Bad.says(format!("{why} {} tries again.", Action::TryAgain.key_name()))
        }
        (Stage::Solved, Course::Lesson { lesson, step }) => {
            Ink::Good.says(&lesson.steps[*step].moral)
        }
        (Stage::Solved, Course::Puzzle { puzzle, .. }) => {
            let solved =
                Ink::Good.says(words::practice::solved(puzzle, game.played().first().copied()));
            let is_waiting = !cx.progress.is_solved(&puzzle.id);
            let note = is_waiting.then(|| Ink::Muted.says(words::practice::COMES_BACK));
            return [solved].into_iter().chain(note).collect();
        }
    };
    vec![message]
}
