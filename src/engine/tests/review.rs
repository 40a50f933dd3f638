//! A review's verdicts, its story, and its notes in a game.

use super::{after, american, at, engine, played_out, start};
use crate::engine::ai::{Budget, Level};
use crate::engine::coach::review::{Judged, USUAL_BUDGET, Verdict, review_all};
use crate::engine::game::Comment;
use crate::engine::{Game, GameKind, Outcome, Side, Termination, pdn};
use crate::words::{self, PlayerNames};

fn judged(game: &Game) -> Vec<Judged> {
    review_all(game, Budget::Nodes(30_000), &engine())
}

fn verdicts(game: Game, moves: &str) -> Vec<Option<Verdict>> {
    judged(&after(game, moves)).iter().map(|one| one.verdict).collect()
}

fn story(game: &Game) -> String {
    words::review::story(
        &judged(game),
        game.result(),
        &PlayerNames::of_sides(game.kind()),
        &Side::BOTH,
    )
    .join(" ")
}

fn read(text: &str) -> Game {
    let mut game = pdn::read(text).next().unwrap().game;
    game.go_to_end();
    game
}

fn annotated(text: &str) -> String {
    let mut game = read(text);
    let all = judged(&game);
    words::review::annotate(&mut game, &all);
    pdn::write(&game)
}

#[test]
fn a_review_blames_the_losing_move_and_never_a_forced_one() {
    let opening = || start(GameKind::American);
    assert_eq!(verdicts(opening(), "11-15 22-18 15x22 25x18 10-15 18x11 8x15")[..3], [None; 3]);
    assert_eq!(verdicts(opening(), "11-16 22-18 16-19 24x15 10x19 23x16 12x19")[3..], [None; 4]);
    assert_eq!(
        verdicts(opening(), "9-14 22-18 10-15 18x9 5x14 25-22 14-17 21x14")[6],
        Some(Verdict::Blunder)
    );
    // By proof: a slower win is no fault, and a lost draw is a blunder.
    assert_eq!(verdicts(american("B:WK32:BK15,K19"), "15-10"), [None]);
    assert_eq!(verdicts(american("B:WK19:BK28"), "28-24 19x28"), [Some(Verdict::Blunder), None]);
}

#[test]
fn no_first_move_of_checkers_is_marked() {
    for opening in [start(GameKind::American), start(GameKind::Simple)] {
        for first in opening.legal_moves() {
            let game = after(opening.clone(), &first.to_string());
            assert_eq!(review_all(&game, USUAL_BUDGET, &engine())[0].verdict, None, "{first}");
        }
    }
}

#[test]
fn the_opening_of_simple_checkers_is_marked_only_for_a_man_given_away() {
    let opening = || start(GameKind::Simple);
    assert_eq!(verdicts(opening(), "9-13 24-20 12-16 21-17"), [None; 4]);
    assert!(verdicts(opening(), "11-15 23-19 15-18")[2].is_some());
}

#[test]
fn a_review_repeats() {
    let game = after(start(GameKind::American), "9-14 22-18 10-15 18x9 5x14 25-22 14-17 21x14");
    let used = engine();
    let once = review_all(&game, Budget::Nodes(30_000), &used);
    assert_eq!(once, review_all(&game, Budget::Nodes(30_000), &used));
}

#[test]
fn a_row_too_wide_to_solve_is_marked_only_by_proof() {
    let wide = |row: &str| at(GameKind::Triangle, &format!("T:{row:.>24}"));
    assert_eq!(verdicts(wide("T.S........."), "13-14 15x13"), [None; 2]);
    assert!(story(&after(wide(""), "@1 @24")).starts_with("This board is too wide to solve"));
}

#[test]
fn the_story_names_the_deciding_moment_and_what_went_well() {
    let shot = story(&after(
        american("W:W16,20,21,22,26,27,30,31:B2,3,5,7,9,11,14,15"),
        "26-23 14-18 23x14 9x25",
    ));
    assert!(shot.starts_with("The game turned on Light's 26-23 at move 1. It allows 14-18, which gives one man and takes two"), "{shot}");
    assert!(
        shot.contains("Dark found 14-18 at move 1, which gives one man and takes two."),
        "{shot}"
    );

    let hopeless =
        story(&played_out(at(GameKind::Triangle, "T:....."), [Level::MASTER, Level::CLUB], 0));
    assert!(hopeless.starts_with("■ could not have saved this game"), "{hopeless}");

    let mut resigned = after(start(GameKind::American), "11-15 23-19");
    assert!(story(&resigned).starts_with("Neither side made a serious mistake."));
    resigned.declare(Outcome::win(Side::Second, Termination::Resignation));
    assert!(story(&resigned).starts_with("Dark was not yet beaten on the board."));
}

#[test]
fn reviewing_again_replaces_the_notes_and_leaves_a_persons() {
    for notes in ["", "! {Bold.}", "?? (28-32 {Safe.})"] {
        let plain = format!("[FEN \"B:WK19:BK28\"] 28-24{notes} 19x28");
        let once = annotated(&plain);
        assert!(
            once.replace('\n', " ").contains("It allows 19x28, which wins the game."),
            "{once}"
        );
        assert_eq!(annotated(&once), once);

        let mut bare = read(&once);
        bare.remove_signed_notes();
        assert_eq!(pdn::write(&bare), pdn::write(&read(&plain)));
    }
}

#[test]
fn a_note_that_a_person_has_changed_is_theirs() {
    let once = annotated("[FEN \"B:WK19:BK28\"] 28-24 19x28");
    for (old, new) in [
        ("{Blunder.", "{My worst blunder."),
        ("{Better:", "{Far better:"),
        ("(1. 28-32", "(1. 28-32!"),
    ] {
        assert!(once.contains(old), "{once}");
        let mut game = read(&once.replace(old, new));
        game.remove_signed_notes();
        assert!(pdn::write(&game).contains(new));
    }
    assert_eq!(Comment::inline("Blunder. [%review 12ab ??]").without_signature(), "Blunder.");
}

#[test]
fn going_back_to_a_position_once_is_no_fault() {
    let ahead = american("B:WK32,28,20:BK1,K2,K3,4,5");
    assert_eq!(verdicts(ahead, "1-6 32-27 6-1 27-32 1-6"), [None; 5]);
}

#[test]
fn an_unfinished_game_is_not_told_as_lost_and_a_lost_one_earns_no_praise() {
    let begun = story(&after(start(GameKind::Triangle), "@1 @9 1-2 9-8"));
    assert!(begun.starts_with("▲ can force a win"), "{begun}");
    let hopeless = story(&played_out(start(GameKind::Triangle), [Level::MASTER, Level::CLUB], 0));
    assert!(!hopeless.contains("■ chose well"), "{hopeless}");
}
