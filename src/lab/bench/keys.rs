//! How many keys it takes to choose a move with the cursor.

use std::collections::{HashSet, VecDeque};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::engine::board::Direction::{Down, Left, Right, Up};
use crate::engine::{Game, Move, pdn};
use crate::play::board_cursor::BoardCursor;
use crate::store::files;

/// The length of the shortest run of arrows and Enter that plays `wanted`.
fn fewest_keys(game: &Game, wanted: Move) -> Option<usize> {
    let mut waiting = VecDeque::from([(BoardCursor::new(game), 0)]);
    let mut seen = HashSet::new();
    while let Some((cursor, keys)) = waiting.pop_front() {
        if !seen.insert(cursor.clone()) {
            continue;
        }
        let mut pressed = cursor.clone();
        match pressed.press(game) {
            Ok(Some(played)) if played == wanted => return Some(keys + 1),
            Ok(None) => waiting.push_back((pressed, keys + 1)),
            _ => {}
        }
        for direction in [Left, Right, Up, Down] {
            let mut steered = cursor.clone();
            steered.steer(game, direction);
            waiting.push_back((steered, keys + 1));
        }
    }
    None
}

/// For each move of the game's main line, while the rules let play go on.
fn keys_of(recorded: &Game) -> Vec<usize> {
    let mut game = Game::new(*recorded.start());
    let mut counts = Vec::new();
    for played in recorded.main_moves() {
        let Some(keys) = fewest_keys(&game, played) else { break };
        counts.push(keys);
        game.play(played).expect("the cursor makes only legal moves");
    }
    counts
}

fn mean(counts: &[usize]) -> f64 {
    counts.iter().sum::<usize>() as f64 / counts.len() as f64
}

pub fn run(paths: &[PathBuf]) -> Result<()> {
    ensure!(!paths.is_empty(), "name some PDN files with --games");
    for path in paths {
        let text = files::read_text(path)?;
        let counts: Vec<usize> =
            pdn::read(&text).flat_map(|reading| keys_of(&reading.game)).collect();
        let Some(most) = counts.iter().max() else {
            println!("{}: no moves", path.display());
            continue;
        };
        println!(
            "{}: {:.2} keys a move, and {most} at most, over {} moves",
            path.display(),
            mean(&counts),
            counts.len()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::GameKind;
    use crate::engine::ai::Level;
    use crate::engine::tests::{american, played_out, start};

    #[test]
    fn keys_are_counted_from_where_the_cursor_starts() {
        let keys = |game: &Game, text| fewest_keys(game, game.position().read_move(text).unwrap());
        let opening = start(GameKind::American);
        assert_eq!(
            ["10-15", "10-14", "12-16"].map(|text| keys(&opening, text)),
            [2, 3, 4].map(Some)
        );
        assert_eq!(keys(&american("B:W14,23,32:B1,9"), "9x27"), Some(1));
    }

    #[test]
    fn a_move_of_either_checkers_takes_no_more_than_three_and_a_half_keys() {
        for kind in [GameKind::Simple, GameKind::American] {
            let games = (0..20).map(|seed| played_out(start(kind), [Level::CLUB; 2], seed));
            let counts: Vec<usize> = games.flat_map(|game| keys_of(&game)).collect();
            assert!(counts.len() > 1000 && mean(&counts) <= 3.5, "{kind}: {}", mean(&counts));
        }
    }
}
