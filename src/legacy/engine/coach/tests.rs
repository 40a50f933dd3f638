use std::sync::atomic::AtomicBool;

use rand::seq::IndexedRandom;

use super::chances::assessment;
use super::exercise::{Exercise, Progress, Task};
use super::lessons::lessons;
use super::puzzles::{GRADES, fitting_grade, only_winning_line, puzzles};
use super::review::{Verdict, annotate, review_record};
use super::{Analyst, Effort, hint, study_afresh};
use crate::legacy::engine::ai::{Memory, Value};
use crate::legacy::engine::pdn::{self, Record};
use crate::legacy::engine::tests::{after, american, at, rng, start};
use crate::legacy::engine::{Game, GameKind, Side};

fn with_analyst<T>(work: impl FnOnce(&Analyst) -> T) -> T {
    work(&Analyst {
        effort: Effort::Nodes(50_000),
        memory: &Memory::with_kilobytes(1024),
        stop: &AtomicBool::new(false),
    })
}

#[test]
fn hints_give_the_engines_own_reason() {
    let cases = [
        (american("B:W22,23,28,32:B5,9,14,15"), "14-18", "gives one man and takes two"),
        (american("B:W18,30,31,32:B1,2,14"), "14x23", "the only legal move"),
        (american("B:W5:BK6"), "6-1", "wins the game"),
        (american("B:WK19:BK28"), "28-32", "the only move that doesn't lose"),
        (
            start(GameKind::Triangle).with_written_moves("@1 @9 1-2 9-8").unwrap(),
            "",
            "wins in 19 moves",
        ),
    ];
    for (game, best, reason) in cases {
        let advice = hint::advise(game.position(), &study_afresh(&game, 50_000)).unwrap();
        assert!(
            advice.best.to_string().starts_with(best) && advice.reason.contains(reason),
            "{}: {advice:?}",
            game.position()
        );
    }
}

#[test]
fn a_threat_is_what_the_opponent_would_win() {
    let threat = |game: Game| {
        hint::threat_in_words(&game, with_analyst(|analyst| hint::threat(&game, analyst)).as_ref())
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
    assert_eq!(assessment(GameKind::Triangle, Side::First, Value::Win(23)), "▲ wins in 12 moves");
    assert_eq!(assessment(GameKind::American, Side::First, Value::Loss(2)), "Light wins in 1 move");
    assert_eq!(assessment(GameKind::Simple, Side::Second, Value::Draw), "drawn with best play");
}

fn verdicts(game: &Game) -> Vec<Option<Verdict>> {
    with_analyst(|analyst| review_record(&Record::of(game), analyst))
        .iter()
        .map(|judged| judged.verdict)
        .collect()
}

#[test]
fn a_review_blames_the_losing_move_and_never_a_forced_one() {
    assert_eq!(
        verdicts(&after(start(GameKind::American), "11-15 22-18 15x22 25x18 10-15 18x11 8x15"))
            [..3],
        [None; 3]
    );
    let gift =
        verdicts(&after(start(GameKind::American), "11-16 22-18 16-19 24x15 10x19 23x16 12x19"));
    assert!(gift[3..].iter().all(Option::is_none));
    assert_eq!(
        verdicts(&after(start(GameKind::American), "9-14 22-18 10-15 18x9 5x14 25-22 14-17 21x14"))
            [6],
        Some(Verdict::Blunder)
    );
    // By proof: a slower win is no fault, and a lost draw is a blunder.
    assert_eq!(verdicts(&after(american("B:WK32:BK15,K19"), "15-10")), [None]);
    assert_eq!(
        verdicts(&after(american("B:WK19:BK28"), "28-24 19x28")),
        [Some(Verdict::Blunder), None]
    );
}

#[test]
fn an_annotated_game_carries_the_better_line() {
    let mut record = Record::of(&after(american("B:WK19:BK28"), "28-24 19x28"));
    let judged = with_analyst(|analyst| review_record(&record, analyst));
    annotate(&mut record, &judged);
    let text = record.to_string();
    assert!(
        text.contains(
            "1. 28-24?? {Blunder: Light wins in 1 move.} (1. 28-32 {drawn with best play}"
        ),
        "{text}"
    );
    assert_eq!(pdn::read(&text).next().unwrap().record.main, record.main);
}

/// Plays the right move at every step, and returns the finished attempt.
fn play_through(exercise: &Exercise) -> Game {
    let mut attempt = Game::new(exercise.start);
    loop {
        attempt.play(exercise.solution(&attempt).unwrap()).unwrap();
        match exercise.progress(&attempt) {
            Progress::Reply(reply) => attempt.play(reply).unwrap(),
            Progress::Solved => return attempt,
            Progress::Wrong => panic!("the solution fails in {}", exercise.start),
        }
    }
}

#[test]
fn every_lesson_can_be_played_through() {
    let lessons = lessons();
    assert!(GameKind::ALL.iter().all(|&kind| lessons.iter().any(|lesson| lesson.kind == kind)));
    for step in lessons.iter().flat_map(|lesson| &lesson.steps) {
        let attempt = play_through(&step.exercise);
        assert!(
            step.exercise.task != Task::Win
                || attempt.outcome().unwrap().winner == Some(attempt.start().side())
        );
    }
    let first_position = &lessons.last().unwrap().steps[0].exercise;
    assert_eq!(play_through(first_position).ply(), 61);
    assert_eq!(
        first_position.progress(&after(Game::new(first_position.start), "19-24")),
        Progress::Wrong
    );
}

#[test]
fn every_puzzle_replays_and_starts_with_a_choice() {
    for (kind, least) in GameKind::ALL.into_iter().zip([60, 60, 300]) {
        let puzzles = puzzles(kind);
        assert!(
            puzzles
                .iter()
                .map(|puzzle| puzzle.id())
                .collect::<std::collections::HashSet<_>>()
                .len()
                >= least,
            "{kind}"
        );
        assert!((1..=GRADES).all(|grade| {
            puzzles.iter().filter(|puzzle| puzzle.grade == grade).count() >= least / 5
        }));
        for puzzle in &puzzles {
            let (exercise, right) = (&puzzle.exercise, play_through(&puzzle.exercise).played()[0]);
            let wrong = exercise
                .start
                .moves()
                .into_iter()
                .find(|&legal| legal != right)
                .expect("a second legal move");
            assert_eq!(
                exercise.progress(&Game::new(exercise.start).with_moves([wrong]).unwrap()),
                Progress::Wrong
            );
        }
    }
}

#[test]
fn sampled_puzzles_have_one_winning_move_at_every_step() {
    for kind in GameKind::ALL {
        for puzzle in puzzles(kind).choose_multiple(&mut rng(9), 6) {
            let solution = play_through(&puzzle.exercise);
            for ply in (0..solution.ply()).step_by(2) {
                let analysis = study_afresh(&solution.until(ply), 400_000);
                let found = only_winning_line(&analysis, (50, 45)).map(|line| line.first());
                assert_eq!(found, Some(solution.played()[ply]), "{}", puzzle.id());
            }
        }
    }
}

#[test]
fn the_grade_follows_results() {
    assert_eq!(fitting_grade([]), 1);
    assert_eq!(fitting_grade([(1, true); 3]), 2);
    assert_eq!(fitting_grade([(1, true), (1, false), (1, true), (1, true)]), 1);
    assert_eq!(fitting_grade([(4, false); 2]), 3);
    assert_eq!(fitting_grade([(5, true); 9]), 5);
}
