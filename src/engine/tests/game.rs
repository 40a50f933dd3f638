//! The tree and its cursor, and the draws that depend on history.

use rand::seq::IndexedRandom;

use super::{after, american, at, random_play, rng, start};
use crate::engine::{
    Game, GameKind, Move, Outcome, Position, Refusal, Side, Termination, openings, pdn,
};

fn positions(game: &Game) -> Vec<Position> {
    (0..=game.ply()).map(|ply| game.node_at(ply).position).collect()
}

fn movetext(game: &Game) -> String {
    pdn::write(game).split_once("\n\n").unwrap().1.trim().to_owned()
}

fn read(text: &str) -> Game {
    pdn::read(text).next().unwrap().game
}

#[test]
fn undo_and_redo_retrace_any_game() {
    let rng = &mut rng(3);
    for &kind in GameKind::ALL.iter().cycle().take(150) {
        let finished = random_play(start(kind), 400, rng);
        let mut game = finished.clone();
        for earlier in positions(&finished).iter().rev().skip(1) {
            assert!(game.undo());
            assert_eq!((game.position(), game.outcome()), (earlier, None));
        }
        assert!(!game.undo());
        while game.redo() {}
        assert_eq!(game, finished);
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = after(start(GameKind::American), "11-15 22-18");
    let reply = game.played()[1];
    game.go_to(0);
    let before = game.clone();
    assert_eq!(game.play(reply), Err(Refusal::NotYours(reply.origin())));
    assert_eq!(game, before);
}

#[test]
fn a_new_move_makes_the_old_line_a_variation_and_an_old_one_finds_its_notes() {
    let mut game = after(read("11-15 {a} 22-18! {b} (23-19) 15x22"), "11-15 24-20");
    assert!(!game.redo());
    assert_eq!(movetext(&game), "1. 11-15 {a} 24-20 (1... 22-18! {b} 2. 15x22) (1... 23-19) *");
    game.undo();
    assert_eq!(
        movetext(&after(game, "22-18")),
        "1. 11-15 {a} 22-18! {b} (1... 24-20) (1... 23-19) 2. 15x22 *"
    );
}

#[test]
fn exploring_never_changes_what_was_played() {
    let mut game = read("11-15 22-18 1-0");
    for (ply, text) in [(2, "15x22"), (0, "9-13")] {
        game.go_to(ply);
        game.explore(game.position().read_move(text).unwrap()).unwrap();
    }
    assert_eq!(movetext(&game), "1. 11-15 (1. 9-13) 22-18 (1... 22-18 2. 15x22) *");
}

#[test]
fn playing_on_in_a_variation_makes_it_the_main_line() {
    let mut game = read("11-15 22-18 (23-19 8-11)");
    game.forward();
    game.choose(1);
    game.forward();
    assert_eq!(movetext(&game.into_play()), "1. 11-15 23-19 (1... 22-18) 2. 8-11 *");
}

#[test]
fn the_third_occurrence_is_a_draw() {
    let cycle = "1-6 32-27 6-1 27-32";
    let twice = after(american("B:WK32:BK1"), cycle);
    assert_eq!(twice.outcome(), None);
    assert_eq!(after(twice, cycle).outcome(), Some(Outcome::draw(Termination::Repetition)));
}

#[test]
fn repetitions_are_counted_along_the_line_whatever_else_was_tried() {
    let mut draws = 0;
    for seed in 0..300 {
        let rng = &mut rng(seed);
        let mut game = at(GameKind::Triangle, "T:......");
        for round in 0..20 {
            game = random_play(game, 15, rng);
            let occurrences =
                positions(&game).iter().filter(|&earlier| earlier == game.position()).count();
            let is_drawn = game.outcome() == Some(Outcome::draw(Termination::Repetition));
            assert_eq!(is_drawn, occurrences == 3, "seed {seed}");
            draws += usize::from(is_drawn);
            game.go_to(game.ply().saturating_sub(1 + round % 7));
        }
    }
    assert!(draws > 10, "only {draws} draws");
}

#[test]
fn a_recorded_game_goes_on_past_a_draw_and_can_be_played_on() {
    let mut game = read(&format!("[FEN \"B:WK32:BK1\"] {}", "1-6 32-27 6-1 27-32 ".repeat(3)));
    game.go_to_end();
    assert_eq!((game.ply(), game.outcome()), (12, None));
    let game = after(game.into_play(), "1-6 32-27 6-1 27-32");
    assert_eq!(game.outcome(), None);
    assert_eq!(
        after(game, "1-6 32-27 6-1 27-32").outcome(),
        Some(Outcome::draw(Termination::Repetition))
    );
}

/// Wanders with kings, never repeating or offering a capture, until `plies` are played. Light's
/// kings in Dark's half stand guard, and the others keep out of it.
fn wander(mut game: Game, plies: usize, seed: u64) -> Option<Game> {
    let rng = &mut rng(seed);
    while game.ply() < plies {
        let is_calm = |legal: &Move| {
            let next = game.position().after(*legal).unwrap();
            let is_guard =
                game.side() == Side::Second && legal.origin().min(legal.destination()).index() < 16;
            !is_guard && !positions(&game).contains(&next) && next.compelled().is_empty()
        };
        let calm: Vec<Move> = game.legal_moves().into_iter().filter(is_calm).collect();
        game.play(*calm.choose(rng)?).unwrap();
    }
    Some(game)
}

#[test]
fn eighty_quiet_plies_draw_unless_the_last_one_wins() {
    let mut game =
        (0..1000).find_map(|seed| wander(american("B:WK32,K31:BK1,K2"), 80, seed)).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::draw(Termination::NoProgress)));
    game.back();
    assert_eq!(game.outcome(), None);

    let penned = american("B:WK6,K9,K10,K14,K29,K31,K32:BK5");
    let blocked =
        after((0..1000).find_map(|seed| wander(penned.clone(), 79, seed)).unwrap(), "6-1");
    assert_eq!(blocked.outcome(), Some(Outcome::win(Side::Second, Termination::NoMoves)));
}

#[test]
fn a_resignation_is_a_step_of_its_own_and_ends_the_main_line() {
    let mut game = after(start(GameKind::Simple), "11-15 22-18");
    game.undo();
    let resigned = Outcome::win(Side::First, Termination::Resignation);
    game.declare(resigned);
    assert_eq!(game.legal_moves(), []);
    assert_eq!(movetext(&game), "1. 11-15 (1. 11-15 22-18) *");
    assert!(game.undo());
    assert_eq!((game.ply(), game.outcome()), (1, None));
    assert!(game.redo());
    assert_eq!(game.outcome(), Some(resigned));
    assert!(!game.redo());
}

#[test]
fn the_openings_are_distinct_and_leave_out_lost_ones() {
    let openings = openings::deck(GameKind::American);
    let positions: std::collections::HashSet<_> =
        openings.iter().map(|game| *game.position()).collect();
    assert_eq!((positions.len(), openings.len()), (156, 156));
    assert!(openings.iter().all(|game| game.ply() == 3));
    assert!(positions.contains(after(start(GameKind::American), "11-15 23-19 8-11").position()));
    assert!(!positions.contains(after(start(GameKind::American), "9-14 22-17 14-18").position()));
}

#[test]
fn an_opening_is_named_by_its_position_however_it_is_reached() {
    let names = openings::OpeningNames::default();
    let name = |kind, moves| names.of(&after(start(kind), moves));
    assert_eq!(
        name(GameKind::American, "11-15 22-17 8-11 23-19 4-8 17-13"),
        Some("Old Fourteenth")
    );
    assert_eq!(name(GameKind::American, "10-15 23-19"), Some("Kelso"));
    assert_eq!(name(GameKind::American, "10-15 21-17 9-13"), Some("Tyne"));
    assert_eq!([name(GameKind::American, "11-15"), name(GameKind::Simple, "10-15")], [None; 2]);
}
