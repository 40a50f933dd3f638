//! The bounds that settle a race in simple checkers.

use std::collections::HashMap;

use rand::seq::IndexedRandom;

use super::rng;
use crate::engine::board::Rules;
use crate::engine::search::{Searchable, Value};
use crate::engine::sets::RuleSet;
use crate::engine::sets::simple::Simple;

/// The value of `position` by memoised minimax.
fn solved(position: Simple, known: &mut HashMap<Simple, Value>) -> Value {
    if let Some(&value) = known.get(&position) {
        return value;
    }
    let values = position.moves().into_iter().map(|legal| solved(position.after(legal), known));
    let value = values.map(Value::one_ply_earlier).max_by_key(|value| value.score());
    *known.entry(position).or_insert(value.unwrap_or(Value::Loss(0)))
}

#[test]
fn a_race_bound_has_the_true_result_and_no_shorter_a_distance() {
    const SOLVED_FROM: usize = 14;
    let (mut settled, mut longest) = (0, 0);
    for seed in 0..40 {
        let rng = &mut rng(seed);
        let mut line = vec![Simple::START];
        while let Some(&legal) = line[line.len() - 1].moves().choose(rng) {
            line.push(line[line.len() - 1].after(legal));
        }
        let steps = |position: &Simple| {
            position.steps_left(position.side()).unwrap()
                + position.steps_left(!position.side()).unwrap()
        };
        let mut known = HashMap::new();
        if let Some(&start) = line.iter().find(|position| steps(position) <= 2 * SOLVED_FROM) {
            solved(start, &mut known);
        }
        for (position, &truth) in &known {
            let Some(bound) = position.race_bound() else { continue };
            let is_sound = match (bound, truth) {
                (Value::Win(most), Value::Win(plies)) | (Value::Loss(most), Value::Loss(plies)) => {
                    plies <= most
                }
                _ => false,
            };
            assert!(is_sound, "{position}: {bound:?}, but {truth:?}");
            settled += 1;
            longest = longest.max(truth.plies().unwrap());
        }
    }
    assert!(
        settled > 10_000 && longest > 12,
        "{settled} were settled, up to {longest} plies ahead"
    );
}

#[test]
fn men_count_only_once_no_enemy_can_meet_them_and_they_stop_each_other() {
    let verdict = |text| Simple::parse(text).unwrap().race_bound();
    assert_eq!(verdict("B:W9:B13"), Some(Value::Win(5)));
    assert_eq!(verdict("B:W5:B25"), Some(Value::Loss(2)));
    assert_eq!(verdict("B:W9:B1"), None);
    assert_eq!(verdict("B:W9:B17,29,30,31"), None);
    assert_eq!(verdict("B:W9:B21,29,30"), Some(Value::Loss(4)));
}
