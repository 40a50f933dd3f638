//! Nothing that a person wrote is changed or removed.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::strategies::{AWKWARD, File, WrittenStep, config, file, position};
use crate::engine::game::Node;
use crate::engine::text::{decode, is_terminal_control};
use crate::engine::{Game, Outcome, Position, Termination, pdn};
use crate::words;

impl File {
    /// Panics unless `written` holds all that this file did.
    pub fn assert_is_all_in(&self, written: &str) {
        let readings: Vec<_> = pdn::read(written).collect();
        let [pdn::Reading { game, error: None, .. }] = &readings[..] else {
            panic!("unreadable:\n{written}")
        };

        let mut tags: Vec<_> =
            game.tags.iter().map(|tag| (tag.name.clone(), tag.value.clone())).collect();
        for tag in &self.tags {
            assert!(take_one(&mut tags, tag), "no tag {tag:?} in\n{written}");
        }
        let mut comments: Vec<_> =
            game.heading.iter().chain(&game.afterword).map(|note| note.text.clone()).collect();
        let mut steps = Vec::new();
        walk(game, game.root(), &mut Vec::new(), &mut |path, node| {
            comments.extend(node.notes.comments().map(|comment| comment.text.clone()));
            steps.push((path.to_vec(), node.clone()));
        });
        for comment in &self.comments {
            assert!(take_one(&mut comments, comment), "no comment {comment:?} in\n{written}");
        }
        // Those with the most comments choose first, since their nodes would do for the others too.
        let mut wanted: Vec<_> = self.steps.iter().collect();
        wanted.sort_by_key(|step| std::cmp::Reverse(step.comments.len()));
        for step in wanted {
            let place =
                steps.iter().position(|(path, node)| *path == step.path && step.is_in(node));
            steps.remove(place.unwrap_or_else(|| panic!("no {step:?} in\n{written}")));
        }
    }
}

impl WrittenStep {
    fn is_in(&self, Node { notes, .. }: &Node) -> bool {
        let glyphs: Vec<&str> = notes.glyphs.iter().map(|glyph| glyph.0.as_str()).collect();
        let comments: Vec<String> =
            notes.after.iter().map(|comment| comment.text.clone()).collect();
        glyphs == self.glyphs && comments.starts_with(&self.comments)
    }
}

fn take_one<T: PartialEq>(items: &mut Vec<T>, wanted: &T) -> bool {
    items.iter().position(|item| item == wanted).map(|place| items.remove(place)).is_some()
}

fn walk(
    game: &Game,
    node: &Node,
    path: &mut Vec<Position>,
    visit: &mut impl FnMut(&[Position], &Node),
) {
    path.push(node.position);
    visit(path, node);
    for &child in &node.children {
        walk(game, game.node(child), path, visit);
    }
    path.pop();
}

#[derive(Clone, Debug)]
enum Deed {
    Undo,
    Redo,
    GoTo(usize),
    Choose(usize),
    LeaveVariation,
    Play(Index),
    Explore(Index),
    Resign,
    PlayOn,
}

fn deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        3 => Just(Deed::Undo),
        3 => Just(Deed::Redo),
        2 => (0..12usize).prop_map(Deed::GoTo),
        2 => (0..3usize).prop_map(Deed::Choose),
        1 => Just(Deed::LeaveVariation),
        3 => any::<Index>().prop_map(Deed::Play),
        3 => any::<Index>().prop_map(Deed::Explore),
        1 => Just(Deed::Resign),
        1 => Just(Deed::PlayOn),
    ]
}

fn commit(mut game: Game, deed: &Deed) -> Game {
    let moves = game.legal_moves();
    match deed {
        Deed::Undo => drop(game.undo()),
        Deed::Redo => drop(game.redo()),
        Deed::GoTo(ply) => game.go_to(*ply),
        Deed::Choose(way) => game.choose(*way),
        Deed::LeaveVariation => game.go_to_main(game.main_ply()),
        Deed::Play(_) | Deed::Explore(_) if moves.is_empty() => {}
        Deed::Play(choice) => game.play(*choice.get(&moves)).unwrap(),
        Deed::Explore(choice) => game.explore(*choice.get(&moves)).unwrap(),
        Deed::Resign => game.declare(Outcome::win(!game.side(), Termination::Resignation)),
        Deed::PlayOn => return game.into_play(),
    }
    game
}

fn damaged(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    const SCRAPS: &[&str] = &[
        "/FEN ",
        "/",
        "@",
        "x",
        "-",
        "K",
        ":",
        "$",
        "?",
        "a1",
        "h8",
        "0",
        "99999999999999999999",
        "½",
        "[FEN \"",
        "[",
        "\u{a0}",
    ];
    let wound = (any::<Index>(), 0..4usize, select([AWKWARD, SCRAPS].concat()));
    (text, vec(wound, 1..6)).prop_map(|(text, wounds)| {
        let mut bytes = text.into_bytes();
        for (at, length, scrap) in wounds {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), scrap.bytes());
        }
        decode(&bytes)
    })
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn any_tree_after_any_walk_and_any_moves_writes_all_that_was_read(file in file(), deeds in vec(deed(), 0..40)) {
        let game = pdn::read(&file.text).next().unwrap().game;
        file.assert_is_all_in(&pdn::write(&deeds.iter().fold(game, commit)));
    }

    #[test]
    fn what_is_written_reads_back_and_is_written_the_same(file in file()) {
        let written = pdn::write(&pdn::read(&file.text).next().unwrap().game);
        prop_assert_eq!(&pdn::write(&pdn::read(&written).next().unwrap().game), &written);
        prop_assert_eq!(&pdn::write(&pdn::read_single(&written).unwrap().game), &written);
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn damaged_text_never_panics_or_leaks_control_characters(text in damaged(file().prop_map(|file| file.text))) {
        pdn::read_single(&text).ok();
        for reading in pdn::read(&text) {
            let said: String = reading.error.iter().chain(&reading.warnings).map(words::files::problem).collect();
            prop_assert!(!(said + &words::files::headline(&reading.game)).chars().any(is_terminal_control));
            if reading.is_playable {
                let written = pdn::write(&reading.game);
                let again = pdn::read(&written).next().unwrap();
                prop_assert!(again.game.main_moves().eq(reading.game.main_moves()), "{}", written);
                prop_assert_eq!(again.error, None, "{}", written);
            }
        }
    }

    #[test]
    fn damaged_positions_and_moves_are_read_rightly_or_refused(
        (position, text, typed) in position().prop_flat_map(|position| {
            let first_move = position.moves().first().map(ToString::to_string).unwrap_or_default();
            (Just(position), damaged(Just(position.to_string())), damaged(Just(first_move)))
        })
    ) {
        match Position::parse(position.kind(), &text) {
            Ok(read) => prop_assert_eq!(Position::parse(position.kind(), &read.to_string()), Ok(read)),
            Err(error) => prop_assert!(!words::position_error(&error).chars().any(is_terminal_control)),
        }
        match position.read_move(&typed) {
            Ok(legal) => prop_assert!(position.moves().contains(&legal)),
            Err(refusal) => prop_assert!(!words::moves::refusal(&refusal).chars().any(is_terminal_control)),
        }
    }
}

#[test]
fn a_lost_note_fails_the_property() {
    let file = File { comments: vec!["mine".to_owned()], ..File::default() };
    file.assert_is_all_in("11-15 {mine} *");
    assert!(std::panic::catch_unwind(|| file.assert_is_all_in("11-15 {Mine} *")).is_err());
}

#[test]
fn text_in_odd_places_is_kept() {
    let cases = [
        ("Games 1-10 of 2024\n[Event \"a\"] 11-15 *", "% Games 1-10 of 2024\n[Event"),
        ("[Event \"a\"] {between} [Site \"b\"] 11-15 *", "{between} 1. 11-15"),
        ("11-15 played in 1984 by 2 men :) 1... 22-18", "{played in 1984 by 2 men :)} 22-18"),
        ("1. 11-15 1984 22-18 0.35 2. 15x22 1.5 *", "{1984} 22-18 {0.35} 2. 15x22 {1.5} *"),
        ("1 11-15 22-18 2 15x22 25x18 3. *", "1. 11-15 22-18 2. 15x22 25x18 *"),
        ("11-15 a *good* move 22-18 *", "{a *good* move} 22-18 *"),
        ("[Annotator “Tom [ed.] Smith”] 11-15", "[Annotator \"Tom [ed.] Smith\"]"),
        ("[Note \"see \"Lees\" [p. 4] too\"] 11-15", "\\\" [p. 4] too\"]"),
        ("[Event \"a] [Site \"b\"] 11-15", "[Site \"b\"]"),
        ("[FEN \"?:W21:B1\"] 1-5", "[FEN \"B:W21:B1\"]\n[OriginalFEN \"?:W21:B1\"]"),
        ("[FEN \"\"] 11-15", "[FEN \"\"]"),
        ("Try 9-13 first\n[Event \"a\"] 11-15 *", "% Try 9-13 first\n[Event"),
        ("[Event \"a\"] 11-15 *\nSee also 9-13 here", "*\n{See also 9-13 here}"),
        ("11-15 (9-13) {or} (9-14) {Back:} 22-18", "(1. 9-13) ({or} 1. 9-14) {Back:} 22-18"),
        ("11-15 (9-13) {or} (9-15) {last}", "11-15 {or} {9-15} {last} (1. 9-13)"),
        ("11-15 (9-13) {last}", "11-15 {last} (1. 9-13)"),
        ("11-15 as in 1984 22-18", "{as in 1984} 22-18"),
        ("11-15 as in game 12. {next}", "{as in game 12.} {next}"),
        ("11-15 (9-13 22-18 0-1)", "22-18 {0-1})"),
        ("[Result \"1-0\"] 11-15 0-1", "*\n{0-1}"),
        ("11-15 22-18 2. 9-13 {oops} 25-22 *", "22-18\n%9-13 {oops} 25-22 *\n"),
        (
            "[FEN \"b:w21-32:b1-12\"] [GameType \"21,B,8,8,N1,0\"] 11-15",
            "N1,0\"]\n[FEN \"b:w21-32:b1-12\"]",
        ),
        ("11-15 (11-15 {the same} 23-19)", "(1. 11-15 {the same} 23-19)"),
    ];
    for (text, kept) in cases {
        let written = pdn::write(&pdn::read(text).next().unwrap().game);
        assert!(written.contains(kept), "no {kept:?} in\n{written}");
    }
}

#[test]
fn a_note_between_games_goes_with_the_one_that_it_touches() {
    let text =
        "[Event \"a\"] 11-15 *\n{after a}\n\n{about b}\n% more\n[Event \"b\"] 9-13 *\n\n{after b}";
    let written: Vec<String> = pdn::read(text).map(|reading| pdn::write(&reading.game)).collect();
    let [a, b] = &written[..] else { panic!("{written:?}") };
    assert!(a.ends_with("*\n{after a}\n"), "{a}");
    assert!(
        b.starts_with("{about b}\n% more\n[Event \"b\"]") && b.ends_with("*\n{after b}\n"),
        "{b}"
    );
}

#[test]
fn a_resignation_that_is_taken_back_leaves_no_trace() {
    let mut game = pdn::read("11-15 23-19 {b} 8-11 {c}").next().unwrap().game;
    let before = pdn::write(&game);
    game.go_to(2);
    game.declare(Outcome::win(!game.side(), Termination::Resignation));
    assert!(pdn::write(&game).contains("23-19 {b} (1... 23-19 2. 8-11 {c}) *"));
    game.undo();
    assert_eq!(pdn::write(&game.with_written_moves("8-11").unwrap()), before);
}
