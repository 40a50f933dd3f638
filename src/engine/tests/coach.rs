//! Hints, reviews, lessons and puzzles.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use super::{after, american, at, brain, start};
use crate::engine::ai::Budget;
use crate::engine::coach::assessment::Assessment;
use crate::engine::coach::exercise::{Answer, Exercise, Task};
use crate::engine::coach::lessons::lessons;
use crate::engine::coach::puzzles::{GRADES, fitting_grade, puzzles};
use crate::engine::coach::review::{Judged, Verdict, review};
use crate::engine::coach::{Analyst, hint, study_afresh};
use crate::engine::search::Value;
use crate::engine::{Game, GameKind, Move, Side, pdn};
use crate::words;

fn with_analyst<T>(work: impl FnOnce(&Analyst) -> T) -> T {
    work(&Analyst { budget: Budget::Nodes(50_000), brain: &brain(), stop: &AtomicBool::new(false) })
}

#[test]
fn hints_give_the_engines_own_reason() {
    let cases = [
        (
            american("B:W22,23,28,32:B5,9,14,15"),
            "14-18, gives one man and takes two, and wins in 28 moves",
        ),
        (american("B:W18,30,31,32:B1,2,14"), "14x23, the only legal move"),
        (american("B:W5:BK6"), "6-1, wins the game"),
        (american("B:WK19:BK28"), "28-32, the only move that doesn't lose"),
        (after(start(GameKind::Triangle), "@1 @9 1-2 9-8"), "@1, wins in 19 moves"),
    ];
    for (game, expected) in cases {
        let advice = hint::advise(game.position(), &study_afresh(&game, 50_000, &brain())).unwrap();
        assert_eq!(words::coach::hint(game.kind(), &advice), format!("Hint: {expected}."));
    }
}

#[test]
fn a_threat_is_what_the_opponent_would_win() {
    let threat = |game: Game| {
        words::coach::threat(
            game.position(),
            with_analyst(|analyst| hint::threat(&game, analyst)).as_ref(),
        )
    };
    assert_eq!(
        threat(american("W:W22,23,28,32:B5,9,14,15")),
        "Dark threatens 14-18, which gives one man and takes two."
    );
    assert_eq!(threat(at(GameKind::Triangle, "T:.S...")), "■ threatens 2-1, which wins the game.");
    assert_eq!(threat(start(GameKind::American)), "Light has no immediate threat.");
}

#[test]
fn proved_results_read_as_such() {
    let said =
        |kind, mover, value| words::coach::assessment(kind, Assessment::of(kind, mover, value));
    assert_eq!(said(GameKind::Triangle, Side::First, Value::Win(23)), "▲ wins in 12 moves");
    assert_eq!(said(GameKind::American, Side::First, Value::Loss(2)), "Light wins in 1 move");
    assert_eq!(said(GameKind::Simple, Side::Second, Value::Draw), "drawn with best play");
}

fn judged(game: &Game) -> Vec<Judged> {
    let mut all = Vec::new();
    with_analyst(|analyst| review(game.clone(), analyst, &mut |_, judged| all.insert(0, judged)));
    all
}

#[test]
fn a_review_blames_the_losing_move_and_never_a_forced_one() {
    let verdicts = |game, moves| -> Vec<_> {
        judged(&after(game, moves)).iter().map(|one| one.verdict).collect()
    };
    let opening = || start(GameKind::American);
    assert_eq!(verdicts(opening(), "11-15 22-18 15x22 25x18 10-15 18x11 8x15")[..3], [None; 3]);
    assert_eq!(verdicts(opening(), "11-16 22-18 16-19 24x15 10x19 23x16 12x19")[3..], [None; 4]);
    assert_eq!(
        verdicts(opening(), "9-14 22-18 10-15 18x9 5x14 25-22 14-17 21x14")[6],
        Some(Verdict::Blunder)
    );
    // By proof: a slower win is no fault, and a lost draw is a blunder.
    assert_eq!(verdicts(american("B:WK32:BK15,K19"), "15-10"), [None]);
    assert_eq!(verdicts(american("B:WK19:BK28"), "28-24 19x28"), [Some(Verdict::Blunder), None]);
}

#[test]
fn a_verdict_is_added_to_a_persons_notes_with_the_better_line() {
    for (notes, annotated) in [
        ("", "28-24?? {Blunder: Light wins in 1 move.} (1. 28-32 {drawn with best play}"),
        (
            "! {Bold.}",
            "28-24! $4 {Bold.} (1. 28-32 {drawn with best play. The move played: Blunder: Light",
        ),
    ] {
        let mut game =
            pdn::read(&format!("[FEN \"B:WK19:BK28\"] 28-24{notes}")).next().unwrap().game;
        game.go_to_end();
        let judged = judged(&game).remove(0);
        words::review::annotate(&mut game, &judged);
        let text = pdn::write(&game).replace('\n', " ");
        assert!(text.contains(annotated), "{text}");
        words::review::annotate(&mut game, &judged);
        assert_eq!(pdn::write(&game).replace('\n', " "), text, "a second review adds nothing");
    }
}

/// Plays the right move at every step, and returns the finished attempt.
fn play_through(exercise: &Exercise) -> Game {
    let mut attempt = Game::new(exercise.start);
    loop {
        attempt.play(exercise.solution(&attempt, &brain()).unwrap()).unwrap();
        match exercise.answer(&attempt, &brain()) {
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
    assert_eq!(first_position.answer(&slip, &brain()), Answer::Wrong);
}

#[test]
fn a_line_is_answered_move_by_move() {
    let shot = american("B:W22,23,28,32:B5,9,14,15");
    let exercise = Exercise::of_line(*shot.start(), "14-18 23x14 9x25").unwrap();
    let answer = |moves| exercise.answer(&after(shot.clone(), moves), &brain());
    assert!(matches!(answer("14-18"), Answer::Reply(reply) if reply.to_string() == "23x14"));
    assert_eq!(answer("14-18 23x14 9x25"), Answer::Solved);
    assert_eq!(answer("9-13"), Answer::Wrong);
}

/// Whether the search, which knows nothing of the puzzle, finds `right` winning and no other move.
/// Only what a short search doubts gets a long one.
fn is_the_only_win(game: &Game, right: Move) -> bool {
    [50_000, 1_500_000].into_iter().any(|nodes| {
        let analysis = study_afresh(game, nodes, &brain());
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
    exercise.start.moves().len() > 1 && line.len() % 2 == 1
}

fn check_puzzles(kind: GameKind, count: usize) {
    let puzzles = puzzles(kind);
    assert_eq!(puzzles.iter().map(|puzzle| puzzle.id()).collect::<HashSet<_>>().len(), count);
    for grade in 1..=GRADES {
        assert_eq!(puzzles.iter().filter(|puzzle| puzzle.grade == grade).count(), count / 5);
    }
    let unsound = puzzles.iter().filter(|puzzle| !is_sound(&puzzle.exercise));
    assert_eq!(unsound.map(|puzzle| puzzle.id()).collect::<Vec<_>>(), [""; 0]);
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
