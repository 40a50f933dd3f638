//! Lessons, puzzles and reviews.

use std::collections::HashSet;

use super::{after, american, at, engine, played_out, start};
use crate::engine::ai::{Budget, Level};
use crate::engine::coach::analyse_with_empty_tt;
use crate::engine::coach::assessment::Assessment;
use crate::engine::coach::exercise::{Answer, Exercise, Task, lessons};
use crate::engine::coach::puzzles::{GRADES, fitting_grade, puzzles};
use crate::engine::coach::review::{Judged, Verdict, review_all};
use crate::engine::game::Comment;
use crate::engine::search::Value;
use crate::engine::{Game, GameKind, Move, Outcome, Side, Termination, pdn};
use crate::words::{self, PlayerNames};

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
fn each_game_has_a_course() {
    let lessons = lessons();
    let count = |kind| lessons.iter().filter(|lesson| lesson.kind == kind).count();
    assert!(
        count(GameKind::Triangle) >= 5
            && count(GameKind::Simple) >= 5
            && count(GameKind::American) >= 12
    );
}

#[test]
#[ignore = "proves an asset again"]
fn asset_proof_no_lesson_teaches_a_fault() {
    let lessons = lessons();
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

/// Whether one search, which knows nothing of the puzzle, finds `right` winning and no other move.
fn is_the_only_win(game: &Game, right: Move) -> bool {
    let analysis = analyse_with_empty_tt(game, 300_000, &engine());
    analysis.lines.iter().all(|line| (line.value.score() >= 50) == (line.first() == right))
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
    let fewest_choices = if exercise.start.kind() == GameKind::Triangle { 3 } else { 4 };
    exercise.start.moves().len() >= fewest_choices && line.len() % 2 == 1
}

#[test]
fn the_puzzles_are_distinct_evenly_graded_and_explained() {
    for (kind, count) in
        [(GameKind::Triangle, 75), (GameKind::Simple, 75), (GameKind::American, 300)]
    {
        let puzzles = puzzles(kind);
        assert_eq!(puzzles.iter().map(|puzzle| &puzzle.id).collect::<HashSet<_>>().len(), count);
        for grade in 1..=GRADES {
            assert_eq!(puzzles.iter().filter(|puzzle| puzzle.grade == grade).count(), count / 5);
        }
        assert_eq!(puzzles.iter().find(|puzzle| puzzle.reason.is_none()), None);
    }
}

fn check_puzzles(kind: GameKind) {
    let unsound = puzzles(kind).into_iter().filter(|puzzle| !is_sound(&puzzle.exercise));
    assert_eq!(unsound.map(|puzzle| puzzle.id).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_triangle_puzzle_has_one_winning_move_at_every_step() {
    check_puzzles(GameKind::Triangle);
}

#[test]
#[ignore = "proves an asset again"]
fn asset_proof_every_simple_puzzle_has_one_winning_move_at_every_step() {
    check_puzzles(GameKind::Simple);
}

#[test]
#[ignore = "proves an asset again"]
fn asset_proof_every_american_puzzle_has_one_winning_move_at_every_step() {
    check_puzzles(GameKind::American);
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

const QUICK_REVIEW: Budget = Budget::Nodes(12_000);

fn judged(game: &Game) -> Vec<Judged> {
    review_all(game, QUICK_REVIEW, &engine())
}

fn verdicts(game: Game, moves: &str) -> Vec<Option<Verdict>> {
    judged(&after(game, moves)).iter().map(|one| one.verdict).collect()
}

fn story(game: &Game) -> String {
    words::review::story(
        &judged(game),
        game.result(),
        &PlayerNames::of_sides(game.kind()),
        &Side::BOTH,
    )
    .join(" ")
}

fn read(text: &str) -> Game {
    let mut game = pdn::read(text).next().unwrap().game;
    game.go_to_end();
    game
}

fn annotated(text: &str) -> String {
    let mut game = read(text);
    let all = judged(&game);
    words::review::annotate(&mut game, &all);
    pdn::write(&game)
}

#[test]
fn a_review_blames_the_losing_move_and_never_a_forced_one() {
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
fn no_first_move_of_checkers_is_marked() {
    let mut spared = 0;
    for opening in [start(GameKind::American), start(GameKind::Simple)] {
        for first in opening.legal_moves() {
            let judged = judged(&after(opening.clone(), &first.to_string())).remove(0);
            assert_eq!(judged.verdict, None, "{first}");
            spared +=
                usize::from(Verdict::of(opening.kind(), &judged.best, &judged.played).is_some());
        }
    }
    assert!(spared > 0, "no first move looks bad, so the book is not being tested");
}

#[test]
fn the_opening_of_simple_checkers_is_marked_only_for_a_man_given_away() {
    let opening = || start(GameKind::Simple);
    assert_eq!(verdicts(opening(), "9-13 24-20 12-16 21-17"), [None; 4]);
    assert!(verdicts(opening(), "11-15 23-19 15-18")[2].is_some());
}

#[test]
fn a_review_repeats() {
    let game = after(start(GameKind::American), "9-14 22-18 10-15 18x9 5x14 25-22 14-17 21x14");
    let used = engine();
    let once = review_all(&game, QUICK_REVIEW, &used);
    assert_eq!(once, review_all(&game, QUICK_REVIEW, &used));
}

#[test]
fn a_row_too_wide_to_solve_is_marked_only_by_proof() {
    let wide = |row: &str| at(GameKind::Triangle, &format!("T:{row:.>24}"));
    assert_eq!(verdicts(wide("T.S........."), "13-14 15x13"), [None; 2]);
    assert!(story(&after(wide(""), "@1 @24")).starts_with("This board is too wide to solve"));
}

#[test]
fn the_story_names_the_deciding_moment_and_what_went_well() {
    let shot = story(&after(
        american("W:W16,20,21,22,26,27,30,31:B2,3,5,7,9,11,14,15"),
        "26-23 14-18 23x14 9x25",
    ));
    assert!(shot.starts_with("The game turned on Light's 26-23 at move 1. It allows 14-18, which gives one man and takes two"), "{shot}");
    assert!(
        shot.contains("Dark found 14-18 at move 1, which gives one man and takes two."),
        "{shot}"
    );

    let hopeless =
        story(&played_out(at(GameKind::Triangle, "T:....."), [Level::MASTER, Level::CLUB], 0));
    assert!(hopeless.starts_with("■ could not have saved this game"), "{hopeless}");

    let mut resigned = after(start(GameKind::American), "11-15 23-19");
    assert!(story(&resigned).starts_with("Neither side made a serious mistake."));
    resigned.declare(Outcome::win(Side::Second, Termination::Resignation));
    assert!(story(&resigned).starts_with("Dark was not yet beaten on the board."));
}

#[test]
fn reviewing_again_replaces_the_notes_and_leaves_a_persons() {
    for notes in ["", "! {Bold.}", "?? (28-32 {Safe.})"] {
        let plain = format!("[FEN \"B:WK19:BK28\"] 28-24{notes} 19x28");
        let once = annotated(&plain);
        assert!(
            once.replace('\n', " ").contains("It allows 19x28, which wins the game."),
            "{once}"
        );
        assert_eq!(annotated(&once), once);

        let mut bare = read(&once);
        bare.remove_signed_notes();
        assert_eq!(pdn::write(&bare), pdn::write(&read(&plain)));
    }
}

#[test]
fn a_note_that_a_person_has_changed_is_theirs() {
    let once = annotated("[FEN \"B:WK19:BK28\"] 28-24 19x28");
    for (old, new) in [
        ("{Blunder.", "{My worst blunder."),
        ("{Better:", "{Far better:"),
        ("(1. 28-32", "(1. 28-32!"),
    ] {
        assert!(once.contains(old), "{once}");
        let mut game = read(&once.replace(old, new));
        game.remove_signed_notes();
        assert!(pdn::write(&game).contains(new));
    }
    assert_eq!(Comment::inline("Blunder. [%review 12ab ??]").without_signature(), "Blunder.");
}

#[test]
fn going_back_to_a_position_once_is_no_fault() {
    let ahead = american("B:WK32,28,20:BK1,K2,K3,4,5");
    assert_eq!(verdicts(ahead, "1-6 32-27 6-1 27-32 1-6"), [None; 5]);
}

#[test]
fn an_unfinished_game_is_not_told_as_lost_and_a_lost_one_earns_no_praise() {
    let begun = story(&after(start(GameKind::Triangle), "@1 @9 1-2 9-8"));
    assert!(begun.starts_with("▲ can force a win"), "{begun}");
    let hopeless = story(&played_out(start(GameKind::Triangle), [Level::MASTER, Level::CLUB], 0));
    assert!(!hopeless.contains("■ chose well"), "{hopeless}");
}
