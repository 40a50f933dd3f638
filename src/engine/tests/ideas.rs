//! Each idea is named where it is there, and not in a near miss.

use std::sync::atomic::AtomicBool;

use super::{american, at, engine, start};
use crate::engine::ai::Budget;
use crate::engine::coach::ideas::{self, Fault, Idea, Motif, Reason};
use crate::engine::coach::{Analyst, analyse_with_empty_tt, hint};
use crate::engine::search::{Line, Value};
use crate::engine::{Game, GameKind};
use crate::words;

const WON: Value = Value::Win(41);
const BETTER: Value = Value::Estimate(90);

fn line(game: &Game, moves: &str, value: Value) -> Line {
    Line {
        moves: game.clone().with_written_moves(moves).unwrap().played(),
        value,
        losing_replies: 0,
    }
}

fn motif(kind: GameKind, position: &str, moves: &str, value: Value) -> Option<Motif> {
    let game = at(kind, position);
    ideas::find(game.position(), &line(&game, moves, value).moves, value)
        .map(|reason| reason.motif())
}

/// Each case is a position, its line, and then a near miss and its line.
#[track_caller]
fn check(kind: GameKind, value: Value, cases: &[(Motif, [&str; 4])]) {
    for &(wanted, [position, moves, near_miss, its_moves]) in cases {
        assert_eq!(motif(kind, position, moves, value), Some(wanted), "{position} {moves}");
        assert_ne!(
            motif(kind, near_miss, its_moves, value),
            Some(wanted),
            "{near_miss} {its_moves}"
        );
    }
}

#[test]
fn the_ideas_of_american_checkers() {
    check(
        GameKind::American,
        BETTER,
        &[
            // In the near miss, 25 is filled, so it is one for one.
            (
                Motif::Shot,
                [
                    "B:W22,23,28,32:B5,9,14,15",
                    "14-18 23x14 9x25",
                    "B:W22,23,25,28:B5,9,14,15",
                    "14-18 23x14 9x18",
                ],
            ),
            (Motif::Takes, ["B:W18,32:B1,14", "14x23", "B:W18,26,27,30,32:B1,14", "14x23 27x18"]),
            // In the near miss, the man on 10 has a friend behind him.
            (
                Motif::Fork,
                ["B:W9,10:BK17,19", "17-14 9-6 14x7", "B:W7,9,10:BK17,19", "17-14 7-2 14x5"],
            ),
            // In the near miss, with no man on 7, the victim could have got away.
            (
                Motif::Trap,
                ["B:W14,16,17:B1,7,8", "8-12 16-11 7x16", "B:W14,16,17:B1,8", "8-12 14-9 12x19"],
            ),
            (
                Motif::Squeeze,
                [
                    "B:W18,19,23:B2,6,11",
                    "6-10 18-14 10x17",
                    "B:W18,19,23,32:B2,6,11",
                    "6-10 18-14 10x17",
                ],
            ),
            // In the near miss, Light crowns first.
            (
                Motif::Breakthrough,
                ["B:W11,20:B3,21", "21-25 20-16 25-30", "B:W5,20:B3,21", "21-25 5-1 25-30"],
            ),
            (
                Motif::Trade,
                [
                    "B:WK10,K32:BK11,K23,K26",
                    "11-15 10x19 23x16",
                    "B:WK10,K29,K32:BK11,K23,K26",
                    "11-15 10x19 23x16",
                ],
            ),
        ],
    );
    check(
        GameKind::American,
        WON,
        &[(
            Motif::TheMove,
            [
                "B:WK29:BK10",
                "10-14 29-25 14-18 25-29 18-22 29-25 22x29",
                "B:WK29:BK14",
                "14-18 29-25 18-23 25-22",
            ],
        )],
    );
}

#[test]
fn the_ideas_of_simple_checkers() {
    check(
        GameKind::Simple,
        BETTER,
        &[
            // In the near miss, the man on 23 can still meet the runner.
            (Motif::Runner, ["B:W13,17:B6,10", "10-15 17-14", "B:W13,23:B6,10", "10-15 13-9"]),
            // In the near miss, the blocked man is let go at once.
            (
                Motif::Block,
                [
                    "B:W9,20:B8,16,22",
                    "8-11 9-6 22-25 6-2 25-29",
                    "B:W9,20:B8,16,22",
                    "8-11 9-6 16-19 6-2 22-25",
                ],
            ),
            (Motif::SpareSteps, ["B:W16,27:B3,4", "4-8 16-12", "B:W27,28:B4,23", "4-8 28-24"]),
        ],
    );
}

#[test]
fn the_ideas_of_triangle() {
    check(
        GameKind::Triangle,
        WON,
        &[
            // In the near miss, ■ had spare moves left, and only chose to step.
            (Motif::MustStep, ["T:TT...T.S.", "2-3 @9 3-4 8-7 6x8", "T:.T.S.....", "@1 4-3 2x4"]),
            (
                Motif::Support,
                ["T:.TTT.SSS.", "4-5 6x4 3x5 7-6 2-3 6x4 3x5", "T:...T.SSS.", "4-5 6x4 @1"],
            ),
            (
                Motif::Blockade,
                ["T:...TTS.SS", "@1 8-7 1-2 9-8 2-3 @9 @1", "T:...TTS.SS", "@1 8-7 1-2"],
            ),
            (Motif::Race, ["T:...T....", "4-5 @8 5-6 8-7 6x8", "T:...T....", "4-5 @8 5-6"]),
        ],
    );
}

#[test]
fn a_rescue_needs_a_threat_that_is_really_met() {
    let rescue = |position, moves| {
        let game = american(position);
        ideas::rescue(game.position(), &line(&game, moves, BETTER).moves)
            .map(|reason| words::coach::idea_clause(&reason))
    };
    assert_eq!(
        rescue("B:W18,23,30:B1,6,14", "6-9").as_deref(),
        Some("meets the threat to the man on 14")
    );
    assert_eq!(rescue("B:W18,23,30:B1,6,14", "1-5"), None);
    assert_eq!(rescue("B:W19,23,30:B1,6,14", "6-9"), None);
}

#[test]
fn a_gain_is_not_called_a_lead() {
    let two_down = american("B:W21,22,23,24:B1,2");
    let reason = Reason {
        idea: Idea::Gains(1),
        position: *two_down.position(),
        moves: line(&two_down, "1-5", BETTER).moves,
        targets: Vec::new(),
        spot: None,
    };
    assert_eq!(words::coach::idea_clause(&reason), "gains one man in the end");
}

#[test]
fn a_fault_is_only_what_the_best_move_avoids() {
    let said = |position, played, best| {
        let game = american(position);
        let played = line(&game, played, -BETTER);
        Fault::of(game.position(), &played, &line(&game, best, Value::Estimate(0)))
            .map(|fault| words::coach::fault_clause(&fault, &played.moves))
    };
    let threatened = "B:W18,23,30:B2,6,14";
    assert_eq!(
        said(threatened, "2-7 18x2", "6-9").as_deref(),
        Some("allows 18x9x2, which takes the men on 14 and 6")
    );
    assert_eq!(said("B:W18,23,30:B3,4,14", "3-7 18x9", "4-8 18x9"), None);

    let position = "W:W13,17,20,22,24,28,29,30,31,32:B2,4,5,6,7,8,10,11,15,19";
    let walk_in = "30-25 19-23 24-19 15x24 28x19 23-26 25-21 26-30";
    assert!(
        said(position, walk_in, "29-25 15-18 22x15")
            .unwrap()
            .starts_with("gives up the back row, and Dark crowns there")
    );
    assert_eq!(said(position, "30-25 8-12", "29-25 8-12"), None);
}

#[test]
fn hints_speak_plainly_and_invent_nothing() {
    for (game, expected) in [
        (
            american("B:W22,23,28,32:B5,9,14,15"),
            "14-18. It gives one man and takes two: 14-18 23x14 9x18x25.",
        ),
        (american("B:W18,30,31,32:B1,2,14"), "14x23. It is the only legal move."),
        (american("B:W5:BK6"), "6-1. It wins the game."),
        (american("B:WK19:BK28"), "28-32. Every other move loses."),
        (at(GameKind::Triangle, "T:..T.SS."), "@1. It is hard from here, but ■ may still slip."),
        (start(GameKind::American), "Play might go "),
    ] {
        let advice =
            hint::advise(game.position(), &analyse_with_empty_tt(&game, 50_000, &engine()))
                .unwrap();
        let said = words::coach::hint(game.position(), &advice);
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_threat_is_what_the_opponent_would_win() {
    let threat = |game: Game| {
        let analyst = Analyst {
            budget: Budget::Nodes(50_000),
            engine: &engine(),
            stop: &AtomicBool::new(false),
        };
        words::coach::threat(game.position(), hint::threat(&game, &analyst).as_ref())
    };
    assert_eq!(
        threat(american("W:W22,23,28,32:B5,9,14,15")),
        "Dark threatens 14-18, which gives one man and takes two: 14-18 23x14 9x18x25."
    );
    assert_eq!(threat(at(GameKind::Triangle, "T:.S...")), "■ threatens 2-1, which wins the game.");
    assert_eq!(threat(start(GameKind::American)), "Light has no immediate threat.");
    assert_eq!(
        threat(american("B:W15,23,25,26,27,28,29,30,31,32:B1,2,3,4,6,7,8,9,11,12,21")),
        "You must jump, and Light answers 11x18 with 23x14x5, which takes the men on 18 and 9."
    );
}
