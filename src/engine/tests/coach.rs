//! Lessons, puzzles and reviews.

use std::collections::HashSet;

use super::{after, american, engine};
use crate::engine::ai::Budget;
use crate::engine::coach::analyse_with_empty_tt;
use crate::engine::coach::assessment::Assessment;
use crate::engine::coach::exercise::{Answer, Exercise, Task};
use crate::engine::coach::lessons::lessons;
use crate::engine::coach::puzzles::{GRADES, fitting_grade, puzzles};
use crate::engine::coach::review::review_all;
use crate::engine::search::Value;
use crate::engine::{Game, GameKind, Move, Side};
use crate::words;

#[test]
fn proved_results_read_as_such() {
    let said =
        |kind, mover, value| words::coach::assessment(kind, Assessment::of(kind, mover, value));
    assert_eq!(said(GameKind::Triangle, Side::First, Value::Win(23)), "▲ wins in 12 moves");
    assert_eq!(said(GameKind::American, Side::First, Value::Loss(2)), "Light wins in 1 move");
    assert_eq!(said(GameKind::Simple, Side::Second, Value::Draw), "drawn with best play");
}

/// Plays the right move at every step, and returns the finished attempt.
fn play_through(exercise: &Exercise) -> Game {
    let mut attempt = Game::new(exercise.start);
    loop {
        attempt.play(exercise.solution(&attempt, &engine()).unwrap()).unwrap();
        match exercise.answer(&attempt, &engine()) {
            Answer::Reply(reply) => attempt.play(reply).unwrap(),
            Answer::Solved => return attempt,
            Answer::Wrong => panic!("the solution fails in {}", exercise.start),
        }
    }
}

#[test]
fn every_lesson_that_says_win_can_be_won() {
    let lessons = lessons();
    assert!(GameKind::ALL.iter().all(|&kind| lessons.iter().any(|lesson| lesson.kind == kind)));
    for step in lessons
        .iter()
        .flat_map(|lesson| &lesson.steps)
        .filter(|step| step.exercise.task == Task::Win)
    {
        let attempt = play_through(&step.exercise);
        assert_eq!(attempt.outcome().unwrap().winner, Some(attempt.start().side()));
    }
    let first_position = &lessons.last().unwrap().steps[0].exercise;
    assert_eq!(play_through(first_position).ply(), 61);
    let slip = after(Game::new(first_position.start), "19-24");
    assert_eq!(first_position.answer(&slip, &engine()), Answer::Wrong);
}

#[test]
fn each_game_has_a_course_and_no_lesson_teaches_a_fault() {
    let lessons = lessons();
    let count = |kind| lessons.iter().filter(|lesson| lesson.kind == kind).count();
    assert!(
        count(GameKind::Triangle) >= 5
            && count(GameKind::Simple) >= 5
            && count(GameKind::American) >= 12
    );
    // The lessons on the rules only show how the pieces move.
    for step in lessons
        .iter()
        .filter(|lesson| !lesson.id.ends_with("-rules"))
        .flat_map(|lesson| &lesson.steps)
    {
        let Task::Line(line) = &step.exercise.task else { continue };
        let game = after(Game::new(step.exercise.start), &Move::list(line));
        let all = review_all(&game, Budget::Nodes(30_000), &engine());
        assert!(all.iter().step_by(2).all(|judged| judged.verdict.is_none()), "{}", step.text);
    }
}

#[test]
fn a_line_is_answered_move_by_move() {
    let shot = american("B:W22,23,28,32:B5,9,14,15");
    let exercise = Exercise::of_line(*shot.start(), "14-18 23x14 9x25").unwrap();
    let answer = |moves| exercise.answer(&after(shot.clone(), moves), &engine());
    assert!(matches!(answer("14-18"), Answer::Reply(reply) if reply.to_string() == "23x14"));
    assert_eq!(answer("14-18 23x14 9x25"), Answer::Solved);
    assert_eq!(answer("9-13"), Answer::Wrong);
}

/// Whether the search, which knows nothing of the puzzle, finds `right` winning and no other move.
/// Only what a short search doubts gets a long one.
fn is_the_only_win(game: &Game, right: Move) -> bool {
    [50_000, 1_500_000].into_iter().any(|nodes| {
        let analysis = analyse_with_empty_tt(game, nodes, &engine());
        analysis.lines.iter().all(|line| (line.value.score() >= 50) == (line.first() == right))
    })
}

fn is_sound(exercise: &Exercise) -> bool {
    let Task::Line(line) = &exercise.task else { return false };
    let mut game = Game::new(exercise.start);
    for (ply, &played) in line.iter().enumerate() {
        if ply % 2 == 0 && !is_the_only_win(&game, played) {
            return false;
        }
        game.play(played).unwrap();
    }
    exercise.start.moves().len() >= 3 && line.len() % 2 == 1
}

fn check_puzzles(kind: GameKind, count: usize) {
    let puzzles = puzzles(kind);
    assert_eq!(puzzles.iter().map(|puzzle| &puzzle.id).collect::<HashSet<_>>().len(), count);
    for grade in 1..=GRADES {
        assert_eq!(puzzles.iter().filter(|puzzle| puzzle.grade == grade).count(), count / 5);
    }
    let unsound =
        puzzles.iter().filter(|puzzle| !is_sound(&puzzle.exercise) || puzzle.reason.is_none());
    assert_eq!(unsound.map(|puzzle| &puzzle.id).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_triangle_puzzle_has_one_winning_move_at_every_step() {
    check_puzzles(GameKind::Triangle, 75);
}

#[test]
fn every_simple_puzzle_has_one_winning_move_at_every_step() {
    check_puzzles(GameKind::Simple, 75);
}

#[test]
fn every_american_puzzle_has_one_winning_move_at_every_step() {
    check_puzzles(GameKind::American, 300);
}

#[test]
fn a_puzzle_with_a_wrong_solution_or_a_second_one_is_found_out() {
    let puzzle = |position, line| Exercise::of_line(*american(position).start(), line).unwrap();
    assert!(!is_sound(&puzzle("B:W22,23,28,32:B5,9,14,15", "9-13")));
    assert!(!is_sound(&puzzle("B:WK32:BK15,K19", "15-10")));
}

#[test]
fn the_grade_follows_results() {
    assert_eq!(fitting_grade([]), 1);
    assert_eq!(fitting_grade([(1, true); 3]), 2);
    assert_eq!(fitting_grade([(1, true), (1, false), (1, true), (1, true)]), 1);
    assert_eq!(fitting_grade([(4, false); 2]), 3);
    assert_eq!(fitting_grade([(5, true); 9]), 5);
}
