//! The one loop.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::home::{HOT_SEAT, Home, ScriptedPlayer, VS_COMPUTER, act, play, said};
use crate::engine::ai::Level;
use crate::engine::tests::{american, start};
use crate::engine::{GameKind, Seat, Side};
use crate::play::history::Summary;
use crate::play::{GameCommand, GameController, Session};

#[test]
fn undo_and_redo_go_to_the_persons_own_turn() {
    let home = Home::new();
    let mut controller = home.controller(start(GameKind::American), VS_COMPUTER);
    play(&mut controller, "11-15 22-18 15x22");
    let mut step = |step| (act(&mut controller, step).concat(), controller.game().ply());
    let steps = [
        GameCommand::Undo,
        GameCommand::Undo,
        GameCommand::Undo,
        GameCommand::Redo,
        GameCommand::Redo,
        GameCommand::Redo,
    ]
    .map(&mut step);
    assert_eq!(steps.clone().map(|(_, ply)| ply), [2, 0, 0, 2, 3, 3]);
    assert_eq!(
        [&*steps[2].0, &*steps[5].0],
        ["There is nothing to undo.", "There is nothing to redo."]
    );
    assert!(Summary::of(controller.session()).is_assisted);

    let mut controller =
        home.controller(start(GameKind::American), [VS_COMPUTER[1].clone(), Seat::HUMAN]);
    play(&mut controller, "11-15");
    assert_eq!(act(&mut controller, GameCommand::Undo), ["There is nothing to undo."]);
    assert_eq!(controller.game().ply(), 1);
}

#[test]
fn clocks_add_increments_stop_in_a_pause_and_lose_on_time() {
    let home = Home::new();
    let started = Instant::now();
    let at = |seconds| started + Duration::from_secs(seconds);
    let session = Session::new(start(GameKind::Simple), HOT_SEAT).with_clock("1+2".parse().ok());
    let mut controller = GameController::new(session, &home.services, at(0));
    for (text, seconds) in [("11-15", 100), ("22-18", 110)] {
        controller.act(
            GameCommand::Play(controller.game().position().read_move(text).unwrap()),
            at(seconds),
        );
    }
    controller.act(GameCommand::Pause, at(130));
    controller.act(GameCommand::Resume, at(1000));
    let clock = controller.session().clock().unwrap();
    assert_eq!(Side::BOTH.map(|side| clock.left(side, at(1000)).as_secs()), [40, 52]);
    controller.update(at(1039));
    assert_eq!(controller.game().outcome(), None);
    controller.update(at(1040));
    assert_eq!(
        said(&mut controller).last().unwrap(),
        "Game over. Light wins: Dark ran out of time."
    );

    // Looking back, however long, changes no result.
    controller.act(GameCommand::Undo, at(1050));
    controller.update(at(9000));
    assert_eq!(said(&mut controller), ["Undone."]);
    controller.act(GameCommand::Play(controller.game().legal_moves()[0]), at(9000));
    assert_eq!(controller.session().clock().unwrap().left(Side::First, at(9000)).as_secs(), 10);
}

#[test]
fn the_computer_takes_a_draw_only_when_it_should() {
    let home = Home::new();
    let answer = |position| {
        act(&mut home.controller(american(position), VS_COMPUTER), GameCommand::OfferDraw)
    };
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
    let mut controller = home.controller(start(GameKind::American), HOT_SEAT);
    act(&mut controller, GameCommand::OfferDraw);
    play(&mut controller, "11-15");
    assert_eq!(act(&mut controller, GameCommand::AgreeDraw), ["No draw is on offer now."]);
    act(&mut controller, GameCommand::OfferDraw);
    act(&mut controller, GameCommand::AgreeDraw);
    assert_eq!(controller.game().outcome().map(|outcome| outcome.winner), Some(None));
}

#[test]
fn only_masters_wins_are_announced_and_counted_from_after_its_move() {
    let home = Home::new();
    let after_its_move = |level, position| {
        let mut controller =
            home.controller(american(position), [Seat::Computer(level), Seat::HUMAN]);
        controller.await_program();
        said(&mut controller).split_off(1)
    };
    // Won in 61 plies, which is 31 moves before this one and 30 after it.
    assert_eq!(after_its_move(Level::MASTER, "B:WK1:B3,4"), ["Proved: Dark wins in 30 moves."]);
    assert_eq!(after_its_move(Level::MASTER, "B:WK14,K15:BK1"), [""; 0]);
    assert_eq!(after_its_move(Level::EXPERT, "B:WK32:BK23,K24"), [""; 0]);
}

#[test]
fn every_move_is_checked_whoever_makes_it() {
    let home = Home::new();
    let mut controller = home.controller(start(GameKind::American), VS_COMPUTER);
    let opening = controller.game().legal_moves()[0];
    play(&mut controller, "11-15");
    assert_eq!(act(&mut controller, GameCommand::Play(opening)), ["It is the computer's turn."]);
    controller.seat(Side::Second, Arc::new(ScriptedPlayer(opening)));
    controller.await_program();
    assert_eq!(said(&mut controller), ["Light tried 9-13. The piece on 9 is your opponent's."]);
    assert!(controller.is_paused() && !controller.await_program());
}
