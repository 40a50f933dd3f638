//! Lessons, puzzles, and practising a file's lines.

use std::collections::HashSet;

use strum::IntoEnumIterator;

use super::{after, american, engine};
use crate::engine::ai::Budget;
use crate::engine::coach::analyse_with_empty_tt;
use crate::engine::coach::exercise::{Answer, Exercise, Task};
use crate::engine::coach::lessons::{lesson_on, lessons};
use crate::engine::coach::puzzles::{GRADES, Goal, fitting_grade, puzzles};
use crate::engine::coach::rehearsal::Rehearsal;
use crate::engine::coach::review::review_all;
use crate::engine::coach::story::Skill;
use crate::engine::{Game, GameKind, Move, Position, Side, pdn};

/// Plays the right move at every step, and returns the finished attempt.
fn play_through(exercise: &Exercise) -> Game {
    let mut attempt = exercise.attempt();
    while !exercise.is_complete(&attempt) {
        attempt.play(exercise.solution(&attempt, &engine()).unwrap()).unwrap();
        match exercise.answer(&attempt, &engine()) {
            Answer::Reply(reply) => attempt.play(reply).unwrap(),
            Answer::Solved => return attempt,
            Answer::Wrong => panic!("the solution fails in {}", exercise.start),
        }
    }
    attempt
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
        let all = review_all(&game, Budget::Nodes(30_000), &engine(), 1);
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
        assert_eq!(puzzles.iter().find(|puzzle| puzzle.motif.is_none()), None);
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

#[test]
fn a_puzzles_goal_is_how_its_solution_ends() {
    for puzzle in [GameKind::Triangle, GameKind::Simple].into_iter().flat_map(puzzles) {
        let end = play_through(&puzzle.exercise);
        let lead = |position: &Position| {
            let solver = end.start().side();
            position.count(solver) as isize - position.count(!solver) as isize
        };
        let (Goal::Win { moves } | Goal::Gain { moves, .. } | Goal::Lead { moves }) = puzzle.goal()
        else {
            panic!("{}", puzzle.id)
        };
        assert_eq!(2 * moves - 1, end.ply());
        assert_eq!(matches!(puzzle.goal(), Goal::Win { .. }), end.outcome().is_some());
        if let Goal::Gain { pieces, .. } = puzzle.goal() {
            assert_eq!(lead(end.position()) - lead(end.start()), pieces as isize);
        }
    }
}

#[test]
fn every_skill_of_a_game_has_its_lesson() {
    let lacking =
        |kind| Skill::iter().filter(|&skill| lesson_on(kind, skill).is_none()).collect::<Vec<_>>();
    assert_eq!(lacking(GameKind::Triangle), [Skill::Tactics, Skill::Kings, Skill::Clock]);
    assert_eq!(lacking(GameKind::Simple), [Skill::Support, Skill::Kings, Skill::Clock]);
    assert_eq!(lacking(GameKind::American), [Skill::Support, Skill::Clock]);
}

/// The lines that a learner who always takes the hint is led through.
fn rehearsed(text: &str, learner: Side) -> Vec<String> {
    let mut game = pdn::read(text).next().unwrap().game;
    game.go_to_main(0);
    let mut lines = Vec::new();
    let mut rehearsal = Rehearsal::new(&game, learner);
    while let Some(current) = rehearsal {
        let played = play_through(&current.exercise()).played();
        lines.push(Move::list(&played));
        rehearsal = current.after(&played);
    }
    lines
}

#[test]
fn a_tree_is_practised_against_each_of_the_other_sides_moves() {
    let tree = "11-15 (9-14 22-18 5-9) 23-19 (22-18 15x22 25x18) 8-11 (9-14) *";
    assert_eq!(rehearsed(tree, Side::First), ["11-15 23-19 8-11", "11-15 22-18 15x22 25x18"]);
    assert_eq!(
        rehearsed(tree, Side::Second),
        ["11-15 23-19 8-11", "11-15 23-19 9-14", "9-14 22-18 5-9"]
    );
    assert_eq!(rehearsed("11-15 *", Side::Second), [""; 0]);
}

#[test]
fn lines_that_are_left_to_play_cannot_be_dodged_by_another_first_move() {
    let mut game = pdn::read("11-15 (9-13) 22-18 (23-19 8-11) 15x22 *").next().unwrap().game;
    game.go_to_end();
    let played = game.played();
    game.go_to_main(0);
    let rest = Rehearsal::new(&game, Side::First).unwrap().after(&played).unwrap();
    let dodge = after(rest.exercise().attempt(), "9-13");
    assert_eq!(rest.exercise().answer(&dodge, &engine()), Answer::Wrong);
    assert!(rest.has_done(&dodge.played()));
}

#[test]
fn a_move_that_the_file_marks_as_a_fault_is_faced_but_not_asked_for() {
    let game = "11-15 22-17?? (23-19) 8-11 *";
    assert_eq!(rehearsed(game, Side::Second), ["11-15 23-19"]);
    assert_eq!(rehearsed(game, Side::First), ["11-15 22-17 8-11", "11-15 23-19"]);
}
