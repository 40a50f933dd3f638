//! Which puzzle comes next.

use std::collections::HashSet;

use jiff::civil::date;

use crate::engine::ai::Budget;
use crate::engine::coach::exercise::Answer;
use crate::engine::coach::review::review_all;
use crate::engine::tests::{after, american, engine};
use crate::engine::{Game, GameKind, Side};
use crate::play::course::{PuzzleSet, own_blunders};
use crate::store::progress::{Attempt, Progress};

/// Tries the next puzzle, and returns its id.
fn attempt(set: &PuzzleSet, progress: &mut Progress, is_solved: bool) -> String {
    let puzzle = set.next(progress).unwrap();
    progress.attempts.push(Attempt { id: puzzle.id.clone(), grade: puzzle.grade, is_solved });
    puzzle.id
}

#[test]
fn a_missed_puzzle_comes_back_until_it_is_solved() {
    let mut progress = Progress::default();
    let set = PuzzleSet::new(GameKind::Triangle, &progress);
    let results = [false, true, true, true, false, true, true, true, true, true, true, true, true];
    let ids = results.map(|is_solved| attempt(&set, &mut progress, is_solved));
    let returns: Vec<usize> = (0..ids.len()).filter(|&place| ids[place] == ids[0]).collect();
    assert_eq!(returns, [0, 4, 8]);
    assert_eq!(set.missed(&progress), []);
}

#[test]
fn ones_own_blunder_becomes_a_puzzle_once() {
    let game = after(american("B:WK19:BK28"), "28-24 19x28");
    let all = review_all(&game, Budget::Nodes(1000), &engine(), 1);
    let mut progress = Progress::default();
    assert_eq!(own_blunders(&all, Side::Second, &progress), []);
    progress.attempts = own_blunders(&all, Side::First, &progress);
    assert_eq!(own_blunders(&all, Side::First, &progress), []);

    let missed = PuzzleSet::new(GameKind::American, &progress).missed(&progress);
    let [puzzle] = &missed[..] else { panic!("{missed:?}") };
    let answer =
        |tried| puzzle.exercise.answer(&after(Game::new(puzzle.exercise.start), tried), &engine());
    assert_eq!([answer("28-32"), answer("28-24")], [Answer::Solved, Answer::Wrong]);
}

#[test]
fn each_day_has_its_own_puzzle_and_a_motif_filters_them() {
    let progress = Progress::default();
    let mut set = PuzzleSet::new(GameKind::American, &progress);
    let days = date(2027, 1, 1).series(jiff::Span::new().days(1)).take(set.size());
    assert_eq!(days.map(|day| set.of_the_day(day).id).collect::<HashSet<_>>().len(), set.size());
    for motif in set.motifs().into_iter().skip(1) {
        set.motif = motif;
        assert_eq!(set.next(&progress).unwrap().motif, motif);
    }
}
