//! The one loop.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::sitting::{DUEL, HOT_SEAT, Home, Puppet, act, play, said};
use crate::engine::ai::Level;
use crate::engine::tests::{american, start};
use crate::engine::{GameKind, Side, Who};
use crate::play::history::Summary;
use crate::play::{Act, Session, Table};

#[test]
fn undo_and_redo_go_to_the_persons_own_turn() {
    let home = Home::new();
    let mut table = home.table(start(GameKind::American), DUEL);
    play(&mut table, "11-15 22-18 15x22");
    let mut step = |step| (act(&mut table, step).concat(), table.game().ply());
    let steps = [Act::Undo, Act::Undo, Act::Undo, Act::Redo, Act::Redo, Act::Redo].map(&mut step);
    assert_eq!(steps.clone().map(|(_, ply)| ply), [2, 0, 0, 2, 3, 3]);
    assert_eq!(
        [&*steps[2].0, &*steps[5].0],
        ["There is nothing to undo.", "There is nothing to redo."]
    );
    assert!(Summary::of(table.session()).is_assisted);

    let mut table = home.table(start(GameKind::American), [DUEL[1], DUEL[0]]);
    play(&mut table, "11-15");
    assert_eq!(act(&mut table, Act::Undo), ["There is nothing to undo."]);
    assert_eq!(table.game().ply(), 1);
}

#[test]
fn clocks_add_increments_stop_in_a_pause_and_lose_on_time() {
    let home = Home::new();
    let started = Instant::now();
    let at = |seconds| started + Duration::from_secs(seconds);
    let session = Session::new(start(GameKind::Simple), HOT_SEAT).with_clock("1+2".parse().ok());
    let mut table = Table::new(session, &home.room, at(0));
    for (text, seconds) in [("11-15", 100), ("22-18", 110)] {
        table.act(Act::Play(table.game().position().read_move(text).unwrap()), at(seconds));
    }
    table.act(Act::Pause, at(130));
    table.act(Act::Resume, at(1000));
    let clock = table.session().clock().unwrap();
    assert_eq!(Side::BOTH.map(|side| clock.left(side, at(1000)).as_secs()), [40, 52]);
    table.update(at(1039));
    assert_eq!(table.game().outcome(), None);
    table.update(at(1040));
    assert_eq!(said(&mut table).last().unwrap(), "Game over. Light wins: Dark ran out of time.");

    // Looking back, however long, changes no result.
    table.act(Act::Undo, at(1050));
    table.update(at(9000));
    assert_eq!(said(&mut table), ["Undone."]);
    table.act(Act::Play(table.game().legal_moves()[0]), at(9000));
    assert_eq!(table.session().clock().unwrap().left(Side::First, at(9000)).as_secs(), 10);
}

#[test]
fn the_computer_takes_a_draw_only_when_it_should() {
    let home = Home::new();
    let answer = |position| act(&mut home.table(american(position), DUEL), Act::OfferDraw);
    for willing in ["B:WK32:BK1", "B:W29,30:B1,2,3,4,5"] {
        assert_eq!(answer(willing), ["Light accepts the draw."]);
    }
    for unwilling in ["B:W21-32:B1-12", "B:W25-32:B1,2,3"] {
        assert_eq!(answer(unwilling), ["Light declines the draw."]);
    }
}

#[test]
fn a_draw_needs_an_offer_that_still_stands() {
    let home = Home::new();
    let mut table = home.table(start(GameKind::American), HOT_SEAT);
    act(&mut table, Act::OfferDraw);
    play(&mut table, "11-15");
    assert_eq!(act(&mut table, Act::AgreeDraw), ["No draw is on offer now."]);
    act(&mut table, Act::OfferDraw);
    act(&mut table, Act::AgreeDraw);
    assert_eq!(table.game().outcome().map(|outcome| outcome.winner), Some(None));
}

#[test]
fn only_masters_wins_are_announced_and_counted_from_after_its_move() {
    let home = Home::new();
    let after_its_move = |level, position| {
        let mut table = home.table(american(position), [Who::Computer(level), Who::Human]);
        table.await_program();
        said(&mut table).split_off(1)
    };
    // Won in 61 plies, which is 31 moves before this one and 30 after it.
    assert_eq!(after_its_move(Level::MASTER, "B:WK1:B3,4"), ["Proved: Dark wins in 30 moves."]);
    assert_eq!(after_its_move(Level::MASTER, "B:WK14,K15:BK1"), [""; 0]);
    assert_eq!(after_its_move(Level::EXPERT, "B:WK32:BK23,K24"), [""; 0]);
}

#[test]
fn every_move_is_checked_whoever_makes_it() {
    let home = Home::new();
    let mut table = home.table(start(GameKind::American), DUEL);
    let opening = table.game().legal_moves()[0];
    play(&mut table, "11-15");
    assert_eq!(act(&mut table, Act::Play(opening)), ["It is the computer's turn."]);
    table.seat(Side::Second, Arc::new(Puppet(opening)));
    table.await_program();
    assert_eq!(said(&mut table), ["Light tried 9-13. The piece on 9 is your opponent's."]);
    assert!(table.is_paused() && !table.await_program());
}
