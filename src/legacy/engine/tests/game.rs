//! History: undo, redo, and the draws that depend on it.

use rand::seq::IndexedRandom;

use super::{after, american, at, random_play, rng, start};
use crate::legacy::engine::{Ending, Game, GameKind, Move, Outcome, Refusal, Side, openings};

#[test]
fn undo_and_redo_retrace_any_game() {
    let rng = &mut rng(3);
    for kind in GameKind::ALL.into_iter().cycle().take(150) {
        let finished = random_play(start(kind), 400, rng);
        let mut game = finished.clone();
        for earlier in finished.positions().iter().rev().skip(1) {
            assert!(game.undo());
            assert_eq!((game.position(), game.outcome()), (earlier, None));
        }
        assert!(!game.undo());
        while game.redo() {}
        assert_eq!(game, finished);
    }
}

#[test]
fn a_refused_move_changes_nothing_and_a_new_one_drops_the_redo() {
    let mut game = after(start(GameKind::American), "11-15 22-18");
    let reply = game.played()[1];
    game.undo();
    game.undo();
    let before = game.clone();
    assert_eq!(game.play(reply), Err(Refusal::NotYours(22)));
    assert_eq!(game, before);
    assert!(!after(game, "9-13").redo());
}

#[test]
fn the_third_occurrence_is_a_draw() {
    let cycle = "1-6 32-27 6-1 27-32";
    let twice = after(american("B:WK32:BK1"), cycle);
    assert_eq!(twice.outcome(), None);
    assert_eq!(
        after(twice, cycle).outcome(),
        Some(Outcome { winner: None, ending: Ending::Repetition })
    );
    let recorded = Game::recorded(*american("B:WK32:BK1").position());
    assert_eq!(after(recorded, &[cycle; 3].join(" ")).outcome(), None);

    let repeats =
        (0..200).map(|seed| random_play(at(GameKind::Triangle, "T:......"), 500, &mut rng(seed)));
    let drawn = repeats
        .into_iter()
        .find(|game| game.outcome().is_some_and(|outcome| outcome.winner.is_none()))
        .unwrap();
    assert_eq!(
        drawn.positions().iter().filter(|&position| position == drawn.position()).count(),
        3
    );
}

/// Wanders with kings, never repeating or offering a capture, until `plies` are played. Light's
/// kings in Dark's half stand guard, and the others keep out of it.
fn wander(mut game: Game, plies: usize, seed: u64) -> Option<Game> {
    let rng = &mut rng(seed);
    while game.ply() < plies {
        let is_calm = |&legal: &Move| {
            let next = game.position().after(legal).unwrap();
            let is_guard =
                game.side() == Side::Second && legal.origin().min(legal.destination()) < 16;
            !is_guard
                && !game.positions().contains(&next)
                && next.moves().iter().all(|reply| reply.captures() == 0)
        };
        game.play(*game.legal_moves().into_iter().filter(is_calm).collect::<Vec<_>>().choose(rng)?)
            .ok()?;
    }
    Some(game)
}

#[test]
fn eighty_quiet_plies_draw_unless_the_last_one_wins() {
    let game = (0..1000).find_map(|seed| wander(american("B:WK32,K31:BK1,K2"), 80, seed)).unwrap();
    assert_eq!(game.until(79).outcome(), None);
    assert_eq!(game.outcome(), Some(Outcome { winner: None, ending: Ending::NoProgress }));

    let penned = american("B:WK6,K9,K10,K14,K29,K31,K32:BK5");
    let blocked =
        after((0..1000).find_map(|seed| wander(penned.clone(), 79, seed)).unwrap(), "6-1");
    assert_eq!(blocked.quiet_plies(), 80);
    assert_eq!(
        blocked.outcome(),
        Some(Outcome { winner: Some(Side::Second), ending: Ending::NoMoves })
    );
}

#[test]
fn a_resignation_is_undone_and_redone_as_a_step_of_its_own() {
    let mut game = after(start(GameKind::Simple), "11-15");
    let resigned = Outcome { winner: Some(Side::First), ending: Ending::Resignation };
    game.declare(resigned);
    assert!(game.legal_moves().is_empty());
    assert!(game.undo());
    assert_eq!((game.ply(), game.outcome()), (1, None));
    assert!(game.redo());
    assert_eq!(game.outcome(), Some(resigned));
}

#[test]
fn the_openings_are_distinct_and_leave_out_lost_ones() {
    let openings = openings::playable();
    let positions: std::collections::HashSet<_> =
        openings.iter().map(|game| *game.position()).collect();
    assert!(
        positions.len() == openings.len()
            && openings.len() > 120
            && openings.iter().all(|game| game.ply() == 3)
    );
    assert!(positions.contains(after(start(GameKind::American), "11-15 23-19 8-11").position()));
    assert!(!positions.contains(after(start(GameKind::American), "9-14 22-17 14-18").position()));
}
