//! Reviews: their verdicts, their stories, and the notes that they write.

use super::{after, american, at, engine, played_out, start};
use crate::engine::ai::{Budget, Level};
use crate::engine::coach::assessment::Assessment;
use crate::engine::coach::review::{Judged, USUAL_BUDGET, review_all};
use crate::engine::coach::story::{Plot, Skill, Story};
use crate::engine::coach::verdict::Verdict;
use crate::engine::game::Comment;
use crate::engine::search::Value;
use crate::engine::{Game, GameKind, Outcome, Side, Termination, pdn};
use crate::words::{self, PlayerNames};

#[test]
fn proved_results_read_as_such() {
    let said = |kind, mover, value| {
        words::assessment::in_full(&PlayerNames::of_sides(kind), Assessment::of(kind, mover, value))
    };
    assert_eq!(said(GameKind::Triangle, Side::First, Value::Win(23)), "▲ wins in 12 moves.");
    assert_eq!(said(GameKind::American, Side::First, Value::Loss(2)), "Light wins in 1 move.");
    assert_eq!(said(GameKind::American, Side::Second, Value::Draw), "It is drawn with best play.");
    assert_eq!(
        said(GameKind::Simple, Side::First, Value::Loss(8)),
        "Light wins within 4 moves. Dark will run out of moves first."
    );
}

const QUICK_REVIEW: Budget = Budget::Nodes(12_000);

fn judged(game: &Game) -> Vec<Judged> {
    review_all(game, QUICK_REVIEW, &engine(), 1)
}

fn verdicts(game: Game, moves: &str) -> Vec<Option<Verdict>> {
    judged(&after(game, moves)).iter().map(|one| one.verdict).collect()
}

fn story(game: &Game) -> String {
    let story = Story::of(game, &judged(game), None);
    words::story::written(&PlayerNames::of_sides(game.kind()), &story).join(" ")
}

fn read(text: &str) -> Game {
    let mut game = pdn::read(text).next().unwrap().game;
    game.go_to_end();
    game
}

fn annotated(text: &str) -> String {
    let mut game = read(text);
    let all = judged(&game);
    let names = PlayerNames::of_tags(&game);
    words::review::annotate(&mut game, &all, &names);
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
            assert_eq!(verdicts(opening.clone(), &first.to_string()), [None], "{first}");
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
fn a_rout_is_traced_to_the_move_that_began_it() {
    let moves = "9-14 24-20 12-16 27-24 8-12 22-18 5-9 24-19 4-8 26-22 1-5 22-17 9-13 25-22 5-9 28-24 11-15 20x11x4";
    let game = after(start(GameKind::Simple), moves);
    let story = Story::of(&game, &review_all(&game, USUAL_BUDGET, &engine(), 2), None);
    let first = &story.moments[0];
    assert_eq!((story.plot, first.played.first().to_string()), (Plot::Turned(8), "4-8".to_owned()));
    assert!(first.verdict >= Some(Verdict::Mistake) && first.fault.is_some(), "{first:?}");
    // The only safe move is no fault, though the engine would sooner give two men away.
    assert!(story.moments.iter().all(|moment| moment.played.first().to_string() != "9-13"));
}

#[test]
fn a_side_that_never_had_a_move_is_not_said_to_have_given_up() {
    assert!(story(&read("[FEN \"B:W18:B14\"] 14x23 1-0")).starts_with("Dark had a forced win"));
}

#[test]
fn a_files_players_are_named_so_that_a_sentence_reads() {
    for (tags, whose) in [
        ("[Black \"Human\"] [White \"Human\"]", "Human, Dark's"),
        ("[Black \"You\"]", "your"),
        ("[Black \"4\"]", "Level 4's"),
    ] {
        let written = annotated(&format!("{tags} [FEN \"B:WK19:BK28\"] 28-24 19x28"));
        assert!(written.contains(&format!("turned on {whose} 28-24")), "{written}");
    }
}

#[test]
fn a_man_given_away_is_marked_however_the_game_stands() {
    for position in ["B:W21-32:B1-3,5-7,14", "B:W22,26,30-32:B1-9,12,14"] {
        assert!(verdicts(at(GameKind::Simple, position), "14-18")[0].is_some(), "{position}");
    }
}

#[test]
fn every_lost_game_names_its_costliest_moves_or_the_clock() {
    for (kind, seed) in GameKind::ALL.iter().flat_map(|&kind| [(kind, 1), (kind, 2)]) {
        let mut levels = [Level::BEGINNER, Level::CLUB];
        levels.rotate_left(seed % 2);
        let game = played_out(start(kind), levels, seed as u64);
        let loser = !game.outcome().unwrap().winner.unwrap();
        let story = Story::of(&game, &judged(&game), None);
        assert!((1..=3).contains(&story.moments.len()), "{}", pdn::write(&game));
        assert!(
            story.moments.iter().all(|moment| moment.side() == loser) && story.skill().is_some()
        );
    }
    let mut flagged = after(start(GameKind::Simple), "11-15 22-17");
    flagged.declare(Outcome::win(Side::Second, Termination::Time));
    for game in [flagged, read("[Termination \"time forfeit\"] 11-15 22-17 0-1")] {
        assert!(story(&game).starts_with("Dark ran out of time."));
        assert_eq!(Story::of(&game, &judged(&game), None).skill(), Some(Skill::Clock));
    }
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads() {
    let game = played_out(start(GameKind::Simple), [Level::NOVICE; 2], 0).first_plies(21);
    let used = engine();
    let once = review_all(&game, QUICK_REVIEW, &used, 1);
    assert_eq!(once.iter().map(|judged| judged.ply).collect::<Vec<_>>(), Vec::from_iter(0..21));
    for threads in [1, 2, 7] {
        assert_eq!(once, review_all(&game, QUICK_REVIEW, &used, threads));
    }
}

#[test]
fn a_name_with_brackets_in_it_leaves_a_review_that_can_be_replaced() {
    let once = annotated("[Black \"A} (b) {c\"] [FEN \"B:WK19:BK28\"] 28-24 19x28");
    assert!(once.contains("turned on A"), "{once}");
    assert_eq!(annotated(&once), once);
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
    assert!(shot.starts_with("The game turned on Light's 26-23 at move 1. It allows 14-18, which gives one man to take two"), "{shot}");
    assert!(
        shot.contains("Dark found 14-18 at move 1, which gives one man to take two."),
        "{shot}"
    );

    let hopeless =
        story(&played_out(at(GameKind::Triangle, "T:....."), [Level::MASTER, Level::CLUB], 0));
    assert!(hopeless.starts_with("▲ had a forced win all along."), "{hopeless}");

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
        ("{Better.", "{Far better."),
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
    assert!(begun.starts_with("▲ had a forced win all along"), "{begun}");
    let hopeless = story(&played_out(start(GameKind::Triangle), [Level::MASTER, Level::CLUB], 0));
    assert!(!hopeless.contains("■ chose well"), "{hopeless}");
}
