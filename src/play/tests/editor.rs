//! Editing a game's tree.

use std::time::{Duration, Instant};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::engine::ai::{Budget, Level};
use crate::engine::coach::review::review_all;
use crate::engine::tests::grammar::first_breach;
use crate::engine::tests::strategies::{AWKWARD, config, file};
use crate::engine::tests::{after, engine, played_out, start};
use crate::engine::{Game, GameKind, Move, Outcome, Seat, Termination, pdn};
use crate::play::document::EditError;
use crate::play::{Document, SaveEvent, Services, Session};
use crate::store::Folders;
use crate::words;

fn open(text: &str) -> Document {
    Document::of_record(pdn::read(text).next().unwrap().game, None)
}

fn play(document: &mut Document, moves: &str) {
    for written in moves.split(' ') {
        let legal = document.game().position().read_move(written).unwrap();
        document.edit(|editor| editor.play(&[legal])).unwrap();
    }
}

fn body(document: &Document) -> String {
    pdn::write(document.game()).split_once("\n\n").unwrap().1.trim().to_owned()
}

#[test]
fn a_move_anywhere_is_a_variation_which_can_be_promoted_and_deleted() {
    let mut document = open("11-15 23-19 8-11 1-0");
    play(&mut document, "11-15 22-18 15x22");
    assert_eq!(body(&document), "1. 11-15 23-19 (1... 22-18 2. 15x22) 2. 8-11 *");
    document.edit(|editor| editor.promote()).unwrap();
    assert_eq!(body(&document), "1. 11-15 22-18 (1... 23-19 2. 8-11) 2. 15x22 *");
    assert_eq!(document.edit(|editor| editor.promote()), Err(EditError::NotInVariation));
    document.walk(|game| game.go_to(2));
    document.edit(|editor| editor.delete()).unwrap();
    assert_eq!(body(&document), "1. 11-15 23-19 2. 8-11 *");
    assert!(!document.has_unsaved_edits() && document.can_undo());
}

#[test]
fn moves_past_the_end_of_a_finished_game_share_one_variation_and_leave_no_stump() {
    let mut document = open("11-15 23-19 1-0");
    for next in ["8-11", "9-14", "8-11"] {
        document.walk(|game| game.go_to_main(2));
        play(&mut document, next);
    }
    assert_eq!(body(&document), "1. 11-15 23-19 (1... 23-19 2. 8-11 (2. 9-14)) *");
    document.edit(|editor| editor.delete()).unwrap();
    document.walk(Game::forward);
    document.edit(|editor| editor.delete()).unwrap();
    assert_eq!((body(&document).as_str(), document.game().ply()), ("1. 11-15 23-19 *", 2));

    let mut problem = open("[Result \"0-1\"] [FEN \"W:W18:B1\"]");
    play(&mut problem, "18-14 1-5");
    assert_eq!(body(&problem), "1. 18-14 1-5 *");
}

#[test]
fn comments_signs_and_tags_are_written_and_checked() {
    let mut document = open("11-15 $14 {A\n\nfirst} {Two\nlines} 1-0");
    document.walk(Game::forward);
    document.edit(|editor| editor.comment("Two\nlines"));
    assert!(!document.can_undo());
    document.edit(|editor| editor.comment("One"));
    document.edit(|editor| editor.cycle_sign()).unwrap();
    document.edit(|editor| editor.cycle_sign()).unwrap();
    assert_eq!(body(&document), "1. 11-15? $14 {A\n\nfirst} {One} *");

    document.edit(|editor| editor.set_tag("result", "0-2")).unwrap();
    document.edit(|editor| editor.set_tag("Site", "Hull")).unwrap();
    assert_eq!(
        ["Result", "Site"].map(|name| document.game().tags.get(name)),
        [Some("0-1"), Some("Hull")]
    );
    assert_eq!(document.edit(|editor| editor.set_tag("Result", "won")), Err(EditError::BadResult));
    assert_eq!(
        document.edit(|editor| editor.set_tag("TimeControl", "1.5")),
        Err(EditError::BadTimeControl)
    );
    assert_eq!(document.edit(|editor| editor.set_tag("My note", "x")), Err(EditError::BadTagName));
    assert_eq!(
        document.edit(|editor| editor.set_tag("fen", "x")),
        Err(EditError::FixedTag("fen".to_owned()))
    );
}

#[test]
fn a_review_is_written_as_the_grammar_has_it_with_no_parentheses_in_its_comments() {
    for (kind, seed) in [(GameKind::American, 1), (GameKind::American, 2), (GameKind::Simple, 3)] {
        let game = played_out(start(kind), [Level::BEGINNER, Level::NOVICE], seed);
        let session = Session::new(game, [Seat::HUMAN; 2]).with_clock("0.51+0.5".parse().ok());
        let mut record = session.record(Instant::now());
        let all = review_all(&record, Budget::Nodes(2_000), &engine(), 1);
        words::review::annotate(&mut record, &all, &words::PlayerNames::of_cards(&session));
        let written = pdn::write(&record);
        assert_eq!(first_breach(&written), None, "{written}");
        let comments: Vec<&str> =
            written.split('{').skip(1).filter_map(|rest| rest.split('}').next()).collect();
        assert!(comments.len() > 2 && !comments.concat().contains(['(', ')']), "{written}");
        assert!(written.contains("[OverleapTimeControl \"30.6+0.5\"]"), "{written}");
    }
}

#[derive(Clone, Debug)]
enum Edit {
    GoTo(Index),
    Play(Index),
    Promote,
    Delete,
    Comment(&'static str),
    Mark,
    Tag(&'static str, &'static str),
    Undo,
    Redo,
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let names = select(&["Event", "site", "Result", "Seed", "BlackSeat", "Termination"][..]);
    let edit = prop_oneof![
        4 => any::<Index>().prop_map(Edit::GoTo),
        6 => any::<Index>().prop_map(Edit::Play),
        2 => Just(Edit::Promote),
        2 => Just(Edit::Delete),
        1 => select(AWKWARD).prop_map(Edit::Comment),
        1 => Just(Edit::Mark),
        1 => (names, select([AWKWARD, &["club", "time", "7"]].concat())).prop_map(|(name, value)| Edit::Tag(name, value)),
        1 => Just(Edit::Undo),
        1 => Just(Edit::Redo),
    ];
    vec(edit, 0..40)
}

/// Any of them may fairly be refused.
fn apply(document: &mut Document, edit: &Edit) {
    let moves = document.game().legal_moves();
    let steps: Vec<_> = document.game().outline().into_iter().flat_map(|row| row.steps).collect();
    match edit {
        Edit::GoTo(_) if steps.is_empty() => {}
        Edit::GoTo(step) => assert!(document.walk(|game| game.go_to_node(*step.get(&steps)))),
        Edit::Play(_) if moves.is_empty() => {}
        Edit::Play(choice) => document.edit(|editor| editor.play(&[*choice.get(&moves)])).unwrap(),
        Edit::Promote => drop(document.edit(|editor| editor.promote())),
        Edit::Delete => drop(document.edit(|editor| editor.delete())),
        Edit::Comment(text) => document.edit(|editor| editor.comment(text)),
        Edit::Mark => drop(document.edit(|editor| editor.cycle_sign())),
        Edit::Tag(name, value) => drop(document.edit(|editor| editor.set_tag(name, value))),
        Edit::Undo => drop(document.edit(|editor| editor.undo())),
        Edit::Redo => drop(document.edit(|editor| editor.redo())),
    }
}

/// A game of ours that is going on, has had moves undone, or has been resigned.
fn own_session(kind: GameKind, plies: usize, undone: usize, is_resigned: bool) -> Session {
    let mut game = start(kind);
    while game.ply() < plies
        && let Some(&legal) = game.legal_moves().first()
    {
        game = after(game, &legal.to_string());
    }
    game.go_to(game.ply().saturating_sub(undone));
    let mut game = Game::clone(Session::new(game, [Seat::HUMAN; 2]).game());
    if is_resigned {
        game.declare(Outcome::win(!game.side(), Termination::Resignation));
    }
    let mut session = Session::bare(game, [Seat::HUMAN; 2]);
    session.has_begun = true;
    session
}

fn studied(session: &Session) -> Document {
    let mut document = Document::of_session(session.clone());
    document.begin_study();
    document
}

fn save(document: &mut Document, services: &Services) {
    assert!(document.save(services, Instant::now()).is_ok());
    assert!(matches!(document.await_writes(Duration::MAX)[..], [SaveEvent::Saved(_)]));
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_edits_read_back_and_can_all_be_undone(file in file(), edits in edits()) {
        let mut document = open(&file.text);
        let original = pdn::write(document.game());
        edits.iter().for_each(|edit| apply(&mut document, edit));
        let edited = pdn::write(document.game());
        let again = pdn::read(&edited).next().unwrap();
        prop_assert_eq!((again.error, pdn::write(&again.game)), (None, edited.clone()));
        prop_assert_eq!(document.has_unsaved_edits(), edited != original);

        let undone = std::iter::from_fn(|| document.edit(|editor| editor.undo()).ok()).count();
        prop_assert_eq!(pdn::write(document.game()), original);
        (0..undone).for_each(|_| document.edit(|editor| editor.redo()).unwrap());
        prop_assert_eq!(pdn::write(document.game()), edited);
    }

    #[test]
    fn any_edits_to_a_game_of_checkers_keep_to_the_grammar(edits in edits()) {
        let mut document = open("[event \"x\"] 11-15 23-19* 8-11 (9-14) 2-0");
        edits.iter().for_each(|edit| apply(&mut document, edit));
        let written = pdn::write(document.game());
        let is_known = document.game().tags.get("Result") != Some("?");
        prop_assert_eq!(first_breach(&written).filter(|_| is_known), None, "{}", written);
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn no_edit_changes_what_was_played_in_ones_own_game(
        (kind, plies, undone, is_resigned) in (select(GameKind::ALL), 0..8usize, 0..3usize, any::<bool>()),
        edits in edits(),
    ) {
        let home = tempfile::tempdir().unwrap();
        let services = Services::without_waker(&Folders::under(home.path()));
        let session = own_session(kind, plies, undone, is_resigned);
        let facts = |session: &Session| -> (Vec<Move>, _, _) {
            (session.game.played(), session.game.outcome(), session.seats.clone())
        };
        let mut document = studied(&session);
        edits.iter().for_each(|edit| apply(&mut document, edit));
        save(&mut document, &services);

        let loaded = Session::load(&services.game_store.paths()[0]).unwrap();
        prop_assert_eq!(facts(&loaded), facts(&session));
        prop_assert_eq!(body(&studied(&loaded)), body(&document));
document.end_study();
prop_assert_eq!(facts(document.session().unwrap()), facts(&session));
prop_assert_eq!(document.game().tags.get("Result"), None);
    }
}

#[test]
fn a_game_of_the_first_format_keeps_all_its_terms_when_it_is_studied() {
    let fixtures = [
        include_str!("../../../tests/fixtures/format-1/american-checkers.pdn"),
        include_str!("../../../tests/fixtures/format-1/simple-checkers.pdn"),
        include_str!("../../../tests/fixtures/format-1/triangle.pdn"),
    ];
    for text in fixtures {
        let home = tempfile::tempdir().unwrap();
        let services = Services::without_waker(&Folders::under(home.path()));
        let path = home.path().join("game.pdn");
        std::fs::write(&path, text).unwrap();
        let (before, now) = (Session::load(&path).unwrap(), Instant::now());
        let mut document = studied(&before);
        document.edit(|editor| editor.set_tag("Annotator", "Ann")).unwrap();
        save(&mut document, &services);

        let mut after = Session::load(&path).unwrap().record(now);
        assert_eq!(after.tags.take("Annotator").as_deref(), Some("Ann"));
        let may_be_rated = before.person_vs_computer().is_some() && before.finish.is_none();
        assert_eq!(after.tags.take("OverleapGameId").is_some(), may_be_rated);
        assert_eq!(pdn::write(&after), pdn::write(&before.record(now)));
    }
}
