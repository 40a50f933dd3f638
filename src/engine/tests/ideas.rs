//! Each idea is named where it is there, and not in a near miss.

use std::sync::atomic::AtomicBool;

use super::{after, american, at, engine, start};
use crate::engine::ai::Budget;
use crate::engine::coach::ideas::{self, Claim, Idea, Motif, Reason};
use crate::engine::coach::review::Judged;
use crate::engine::coach::{Analyst, hint};
use crate::engine::search::{Analysis, Line, Value};
use crate::engine::{Game, GameKind};
use crate::words::ideas::Naming;
use crate::words::{self, PlayerNames};

const WON: Value = Value::Win(41);
const BETTER: Value = Value::Estimate(300);

fn line(game: &Game, moves: &str, value: Value) -> Line {
    Line {
        moves: game.clone().with_written_moves(moves).unwrap().played(),
        value,
        losing_replies: 0,
    }
}

fn motif(kind: GameKind, position: &str, moves: &str, value: Value) -> Option<Motif> {
    let game = at(kind, position);
    ideas::motif(game.position(), &line(&game, moves, value).moves, value)
}

fn names(game: &Game) -> PlayerNames {
    PlayerNames::of_sides(game.kind())
}

/// What is said of the first of `moves`, once that has been tested against every defence.
fn clause(game: &Game, moves: &str, value: Value) -> Option<String> {
    let reason = ideas::find(game.position(), &line(game, moves, value).moves, value)?;
    Some(words::ideas::clause(&reason, &names(game), Naming::BySquare))
}

fn with_analyst<T>(nodes: u64, work: impl FnOnce(&Analyst) -> T) -> T {
    work(&Analyst {
        budget: Budget::Nodes(nodes),
        engine: &engine(),
        stop: &AtomicBool::new(false),
    })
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
fn every_sound_move_of_triangle_is_told_by_what_stands_on_the_board() {
    for (position, moves, said) in [
        ("T:TT...T.S.", "2-3", "leaves ■ to run out of waiting moves first"),
        ("T:.T.S.....", "@1", "backs up the front piece"),
        ("T:...T.S...", "@1", "brings up help for the front piece"),
        ("T:..TT...S.", "@1", "waits, so the front piece can stay put"),
        ("T:...TT.S..", "5-6", "is ready to answer a jump with a jump"),
        ("T:...TTS.SS", "@1", "keeps ■ walled in, to run out of moves first"),
        ("T:...T....", "4-5 @8 5-6 8-7 6x8", "runs for the far end, and wins"),
        ("T:...T....", "4-5 @8 @1", "takes ground, for more room to wait behind"),
        ("T:..TS.S...", "3x5", "takes one piece, though ■ can jump back"),
        ("T:..TS..S..", "3x5", "takes one piece"),
    ] {
        let game = at(GameKind::Triangle, position);
        assert_eq!(clause(&game, moves, WON).as_deref(), Some(said), "{position}");
    }
    assert_eq!(clause(&at(GameKind::Triangle, "T:..T.S.."), "3-4", WON), None);
}

#[test]
fn a_gain_along_one_line_is_not_claimed_if_another_defence_keeps_the_man() {
    let game = after(start(GameKind::Simple), "10-14 22-18");
    let taken_back = "6-10 26-22 10-15 24-19 15x24 22-17";
    let said = clause(&game, taken_back, BETTER).unwrap_or_default();
    assert!(!said.contains("wins"), "{said}");

    // Light need not take the bait in simple checkers, as he must in American.
    let (position, shot) = ("B:W22,23,28,32:B5,9,14,15", "14-18 23x14 9x25");
    assert_eq!(clause(&american(position), shot, BETTER).unwrap(), "gives one man to take two");
    let simple = at(GameKind::Simple, position);
    assert_eq!(
        ideas::motif(simple.position(), &line(&simple, shot, BETTER).moves, BETTER),
        Some(Motif::Gains)
    );
    assert_eq!(clause(&simple, shot, BETTER), None);

    assert_eq!(clause(&american("B:W18,32:B1,14"), "14x23", BETTER).unwrap(), "wins the man on 18");
    assert_eq!(
        clause(&american("B:W18,26,27,30,32:B1,14"), "14x23 27x18", BETTER).unwrap(),
        "takes one man, though Light can jump back"
    );
}

#[test]
fn a_man_is_not_called_won_by_a_side_that_is_about_to_lose_more() {
    let game = american("B:W18,32:B1,14");
    let said = |value| clause(&game, "14x23", value).unwrap();
    assert_eq!(said(BETTER), "wins the man on 18");
    assert_eq!(said(Value::Estimate(-200)), "takes one man");
}

#[test]
fn a_king_is_promised_only_if_no_defence_stops_him() {
    let promise = |position, moves| clause(&american(position), moves, BETTER);
    assert_eq!(promise("B:W11,20:B3,21", "21-25 20-16 25-30").unwrap(), "gets through to a king");
    let (guarded, let_in) = ("B:W20,30:B3,17", "17-21 30-26 21-25 20-16 25-30");
    assert_eq!(motif(GameKind::American, guarded, let_in, BETTER), Some(Motif::Breakthrough));
    assert_eq!(promise(guarded, let_in), None);
}

#[test]
fn a_rescue_needs_a_threat_that_is_really_met() {
    let rescue = |position, moves| clause(&american(position), moves, Value::Estimate(0));
    assert_eq!(
        rescue("B:W18,23,30:B1,6,14", "6-9").as_deref(),
        Some("deals with the threat to the man on 14")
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
        claim: Claim::Nets(1),
    };
    let said = words::ideas::clause(&reason, &names(&two_down), Naming::BySquare);
    assert_eq!(said, "wins one man a few moves on");
}

#[test]
fn a_fault_is_only_what_the_best_move_avoids() {
    let said = |position, played, best| {
        let game = american(position);
        let lines = vec![line(&game, best, Value::Estimate(0)), line(&game, played, -BETTER)];
        let played = lines[1].first();
        let judged =
            Judged::new(&game, Analysis { lines, depth: 1, nodes: 0 }, played)?.explained();
        judged.fault.is_some().then(|| words::coach::why_wrong(&names(&game), &judged))
    };
    let threatened = "B:W18,23,30:B2,6,14";
    assert_eq!(
        said(threatened, "2-7 18x2", "6-9").as_deref(),
        Some("It allows 18x9x2, which wins the men on 14 and 6.")
    );
    assert_eq!(said("B:W18,23,30:B3,4,14", "3-7 18x9", "4-8 18x9"), None);

    let position = "W:W13,17,20,22,24,28,29,30,31,32:B2,4,5,6,7,8,10,11,15,19";
    let walk_in = "30-25 19-23 24-19 15x24 28x19 23-26 25-21 26-30";
    assert!(
        said(position, walk_in, "29-25 15-18 22x15")
            .unwrap()
            .starts_with("It opens the back row, and Dark can crown")
    );
    assert_eq!(said(position, "30-25 8-12", "29-25 8-12"), None);
}

#[test]
fn a_refutation_counts_the_men_as_they_leave_the_board() {
    let judged = |position, best, played| {
        let game = at(GameKind::Simple, position);
        let lines = vec![line(&game, best, BETTER), line(&game, played, -BETTER)];
        let played = lines[1].first();
        Judged::new(&game, Analysis { lines, depth: 1, nodes: 0 }, played).unwrap()
    };
    let names = PlayerNames::of_sides(GameKind::Simple);
    let unexplained = judged("B:W23,27,32:B2,3,7,14", "7-10", "14-18 23x14");
    let objection = words::pointing::objection(&names, &unexplained);
    assert_eq!(objection, "It lands where it can be jumped.");

    let two_for_one = judged("B:W23,27,32:B1,2,3,4,10,14", "4-8", "14-18 23x14x7 2x11").explained();
    assert_eq!(
        words::pointing::refutation(&names, &two_for_one),
        ["Then Light jumps twice, here.", "Dark loses one man in the end."]
    );
}

#[test]
fn hints_speak_plainly_and_invent_nothing() {
    for (game, expected) in [
        (
            american("B:W22,23,28,32:B5,9,14,15"),
            "14-18. It gives one man to take two: 14-18 23x14 9x18x25.",
        ),
        (american("B:W18,30,31,32:B1,2,14"), "14x23. It is the only legal move."),
        (american("B:W5:BK6"), "6-1. It wins the game."),
        (american("B:WK19:BK28"), "28-32. Every other move loses."),
        (american("B:WK14,K15:BK1"), "It is hard from here, but Light may slip."),
        (start(GameKind::Simple), "Safe moves: 7 for Dark, 7 for Light."),
        (start(GameKind::American), "Play might go "),
    ] {
        let advice = with_analyst(50_000, |analyst| hint::advise(&game, analyst)).unwrap();
        let said = words::coach::hint(&names(&game), &advice);
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_position_gets_the_same_hint_whatever_was_searched_before() {
    let game = after(start(GameKind::Simple), "10-14 22-18");
    let budget = hint::BUDGET;
    let analyst = Analyst { budget, engine: &engine(), stop: &AtomicBool::new(false) };
    let first = hint::advise(&game, &analyst);
    analyst.analyse(&game);
    assert_eq!(hint::advise(&game, &analyst), first);
}

#[test]
fn a_threat_is_what_the_opponent_would_win() {
    let threat = |game: Game| {
        let threat = with_analyst(50_000, |analyst| hint::threat(&game, analyst));
        words::coach::threat(&names(&game), game.position(), threat.as_ref())
    };
    assert_eq!(
        threat(american("W:W22,23,28,32:B5,9,14,15")),
        "Dark threatens 14-18, which gives one man to take two: 14-18 23x14 9x18x25."
    );
    assert_eq!(threat(at(GameKind::Triangle, "T:.S...")), "■ threatens 2-1, which wins the game.");
    assert_eq!(
        threat(at(GameKind::Simple, "B:W7,25,9,14:B20,10,6")),
        "Light threatens 9x2, which takes one man."
    );
    assert_eq!(threat(start(GameKind::American)), "Light has no immediate threat.");
    assert_eq!(
        threat(american("B:W15,23,25,26,27,28,29,30,31,32:B1,2,3,4,6,7,8,9,11,12,21")),
        "You must jump, and Light answers 11x18 with 23x14x5, which wins one man."
    );
}
