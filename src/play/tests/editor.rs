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
use crate::play::editor::{EditError, GameEditor};
use crate::play::{OwnGame, Services, Session};
use crate::store::Folders;
use crate::words;

fn open(text: &str) -> GameEditor {
    GameEditor::new(pdn::read(text).next().unwrap().game, None)
}

fn play(editor: &mut GameEditor, moves: &str) {
    for written in moves.split(' ') {
        let legal = editor.game().position().read_move(written).unwrap();
        editor.play(&[legal]).unwrap();
    }
}

fn body(editor: &GameEditor) -> String {
    pdn::write(editor.game()).split_once("\n\n").unwrap().1.trim().to_owned()
}

#[test]
fn a_move_anywhere_is_a_variation_which_can_be_promoted_and_deleted() {
    let mut editor = open("11-15 23-19 8-11 1-0");
    play(&mut editor, "11-15 22-18 15x22");
    assert_eq!(body(&editor), "1. 11-15 23-19 (1... 22-18 2. 15x22) 2. 8-11 *");
    editor.promote().unwrap();
    assert_eq!(body(&editor), "1. 11-15 22-18 (1... 23-19 2. 8-11) 2. 15x22 *");
    assert_eq!(editor.promote(), Err(EditError::NotInVariation));
    editor.walk(|game| game.go_to(2));
    editor.delete().unwrap();
    assert_eq!(body(&editor), "1. 11-15 23-19 2. 8-11 *");
    assert!(!editor.has_new_work() && editor.can_undo());
}

#[test]
fn moves_past_the_end_of_a_finished_game_share_one_variation_and_leave_no_stump() {
    let mut editor = open("11-15 23-19 1-0");
    for next in ["8-11", "9-14", "8-11"] {
        editor.walk(|game| game.go_to_main(2));
        play(&mut editor, next);
    }
    assert_eq!(body(&editor), "1. 11-15 23-19 (1... 23-19 2. 8-11 (2. 9-14)) *");
    editor.delete().unwrap();
    editor.walk(Game::forward);
    editor.delete().unwrap();
    assert_eq!((body(&editor).as_str(), editor.game().ply()), ("1. 11-15 23-19 *", 2));

    let mut problem = open("[Result \"0-1\"] [FEN \"W:W18:B1\"]");
    play(&mut problem, "18-14 1-5");
    assert_eq!(body(&problem), "1. 18-14 1-5 *");
}

#[test]
fn comments_signs_and_tags_are_written_and_checked() {
    let mut editor = open("11-15 $14 {A\n\nfirst} {Two\nlines} 1-0");
    editor.walk(Game::forward);
    editor.comment("Two lines");
    assert!(!editor.can_undo());
    editor.comment("One");
    editor.cycle_sign().unwrap();
    editor.cycle_sign().unwrap();
    assert_eq!(body(&editor), "1. 11-15? $14 {A\n\nfirst} {One} *");

    editor.set_tag("result", "0-2").unwrap();
    editor.set_tag("Site", "Hull").unwrap();
    assert_eq!(
        ["Result", "Site"].map(|name| editor.game().tags.get(name)),
        [Some("0-1"), Some("Hull")]
    );
    assert_eq!(editor.set_tag("Result", "won"), Err(EditError::BadResult));
    assert_eq!(editor.set_tag("TimeControl", "1.5"), Err(EditError::BadTimeControl));
    assert_eq!(editor.set_tag("My note", "x"), Err(EditError::BadTagName));
    assert_eq!(editor.set_tag("fen", "x"), Err(EditError::FixedTag("fen".to_owned())));
}

#[test]
fn a_review_is_written_as_the_grammar_has_it_with_no_parentheses_in_its_comments() {
    for (kind, seed) in [(GameKind::American, 1), (GameKind::American, 2), (GameKind::Simple, 3)] {
        let game = played_out(start(kind), [Level::BEGINNER, Level::NOVICE], seed);
        let session = Session::new(game, [Seat::HUMAN; 2]).with_clock("0.51+0.5".parse().ok());
        let mut record = session.record(Instant::now());
        let all = review_all(&record, Budget::Nodes(2_000), &engine());
        words::review::annotate(&mut record, &all);
        let written = pdn::write(&record);
        assert_eq!(first_breach(&written), None, "{written}");
        let comments: Vec<&str> =
            written.split('{').skip(1).filter_map(|rest| rest.split('}').next()).collect();
        assert!(comments.len() > 2 && !comments.concat().contains(['(', ')']), "{written}");
        assert!(written.contains("[OverleapTimeControl \"30.6+0.5\"]"), "{written}");
    }
}

#[derive(Clone, Debug)]
enum Deed {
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

fn deeds() -> impl Strategy<Value = Vec<Deed>> {
    let names = select(&["Event", "site", "Result", "Seed", "BlackSeat", "Termination"][..]);
    let deed = prop_oneof![
        4 => any::<Index>().prop_map(Deed::GoTo),
        6 => any::<Index>().prop_map(Deed::Play),
        2 => Just(Deed::Promote),
        2 => Just(Deed::Delete),
        1 => select(AWKWARD).prop_map(Deed::Comment),
        1 => Just(Deed::Mark),
        1 => (names, select([AWKWARD, &["club", "time", "7"]].concat())).prop_map(|(name, value)| Deed::Tag(name, value)),
        1 => Just(Deed::Undo),
        1 => Just(Deed::Redo),
    ];
    vec(deed, 0..40)
}

/// An objection is a fair answer to any of them.
fn commit(editor: &mut GameEditor, deed: &Deed) {
    let moves = editor.game().legal_moves();
    let steps: Vec<_> = editor.game().outline().into_iter().flat_map(|row| row.steps).collect();
    match deed {
        Deed::GoTo(_) if steps.is_empty() => {}
        Deed::GoTo(step) => assert!(editor.walk(|game| game.go_to_node(*step.get(&steps)))),
        Deed::Play(_) if moves.is_empty() => {}
        Deed::Play(choice) => editor.play(&[*choice.get(&moves)]).unwrap(),
        Deed::Promote => drop(editor.promote()),
        Deed::Delete => drop(editor.delete()),
        Deed::Comment(text) => editor.comment(text),
        Deed::Mark => drop(editor.cycle_sign()),
        Deed::Tag(name, value) => drop(editor.set_tag(name, value)),
        Deed::Undo => drop(editor.undo()),
        Deed::Redo => drop(editor.redo()),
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
    let Session { game, seats, .. } = Session::new(game, [Seat::HUMAN; 2]);
    let mut game = Game::clone(&game);
    if is_resigned {
        game.declare(Outcome::win(!game.side(), Termination::Resignation));
    }
    Session { has_begun: true, ..Session::of(game, seats) }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_edits_read_back_and_can_all_be_undone(file in file(), deeds in deeds()) {
        let mut editor = open(&file.text);
        let original = pdn::write(editor.game());
        deeds.iter().for_each(|deed| commit(&mut editor, deed));
        let edited = pdn::write(editor.game());
        let again = pdn::read(&edited).next().unwrap();
        prop_assert_eq!((again.error, pdn::write(&again.game)), (None, edited.clone()));
        prop_assert_eq!(editor.has_new_work(), edited != original);

        let undone = std::iter::from_fn(|| editor.undo().ok()).count();
        prop_assert_eq!(pdn::write(editor.game()), original);
        (0..undone).for_each(|_| editor.redo().unwrap());
        prop_assert_eq!(pdn::write(editor.game()), edited);
    }

    #[test]
    fn any_edits_to_a_game_of_checkers_keep_to_the_grammar(deeds in deeds()) {
        let mut editor = open("[event \"x\"] 11-15 23-19* 8-11 (9-14) 2-0");
        deeds.iter().for_each(|deed| commit(&mut editor, deed));
        let written = pdn::write(editor.game());
        let is_known = editor.game().tags.get("Result") != Some("?");
        prop_assert_eq!(first_breach(&written).filter(|_| is_known), None, "{}", written);
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn no_edit_changes_what_was_played_in_ones_own_game(
        (kind, plies, undone, is_resigned) in (select(GameKind::ALL), 0..8usize, 0..3usize, any::<bool>()),
        deeds in deeds(),
    ) {
        let home = tempfile::tempdir().unwrap();
        let services = Services::without_waker(&Folders::under(home.path()));
        let session = own_session(kind, plies, undone, is_resigned);
        let facts = |session: &Session| -> (Vec<Move>, _, _) {
            (session.game.played(), session.game.outcome(), session.seats.clone())
        };
        let mut own = OwnGame::new(session.clone());
        let mut editor = own.editor();
        deeds.iter().for_each(|deed| commit(&mut editor, deed));
        own.keep(&editor, &services, Instant::now());
        services.workers.io_job(|| ()).wait(Duration::MAX);

        let loaded = Session::load(&services.game_store.paths()[0]).unwrap();
        prop_assert_eq!(facts(&loaded), facts(&session));
        prop_assert_eq!(body(&OwnGame::new(loaded).editor()), body(&editor));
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
        let mut own = OwnGame::new(before.clone());
        let mut editor = own.editor();
        editor.set_tag("Annotator", "Ann").unwrap();
        own.keep(&editor, &services, now);
        services.workers.io_job(|| ()).wait(Duration::MAX);

        let mut after = Session::load(&path).unwrap().record(now);
        assert_eq!(after.tags.take("Annotator").as_deref(), Some("Ann"));
        assert_eq!(pdn::write(&after), pdn::write(&before.record(now)));
    }
}
