//! Every sentence of the coach is shown whole, or not at all, at every size.

use std::collections::{BTreeMap, HashSet};

use ratatui::layout::Rect;

use super::{Driver, HOT_SEAT};
use crate::engine::ai::{Budget, Level};
use crate::engine::coach::hint::Threat;
use crate::engine::coach::ideas;
use crate::engine::coach::review::{Judged, review_all};
use crate::engine::coach::story::Story;
use crate::engine::tests::{engine, played_out, start};
use crate::engine::{Game, GameKind, Position};
use crate::play::Session;
use crate::tui::StartScreen;
use crate::tui::canvas::{Ink, Message, width};
use crate::tui::layout::{MIN_SIZE, Scene, SceneKind};
use crate::tui::remark::Remark;
use crate::tui::widgets::scene::fit;
use crate::words::{self, PlayerNames};

/// All that can be said of one move: a hint, a threat, its fault, and its refutation's captions.
fn said_of(judged: &Judged, names: &PlayerNames) -> Vec<Vec<Message>> {
    let advice = judged.advice.as_ref().unwrap();
    let passed = judged.before.with_side(!judged.side());
    let threat = ideas::jump(&passed).map(Threat::Next);
    let mut remarks = vec![
        Remark::on_advice(advice, Some(words::pointing::why(names, advice)), names),
        Remark::on_threat(&judged.before, threat.as_ref(), names),
        Remark::on_wrong_try(words::practice::WRONG, judged, names),
        Remark::new(Ink::Bad.says(words::pointing::what_was_played(names, judged)))
            .and([words::pointing::objection(names, judged)]),
    ];
    let mut line = Game::recorded(judged.before);
    for played in advice.moves() {
        line.play(played).unwrap();
        let place = Ink::Accent.says(words::pointing::place_in_line(10, 10));
        let caption = words::pointing::caption(names, line.last_turn().unwrap());
        remarks
            .push(Remark::new(place).and([caption]).and(words::pointing::upshot(names, &line, 0)));
    }
    remarks.iter().map(Remark::message).collect()
}

/// The longest message of each wording, from a badly played game between the longest of names.
fn messages(kind: GameKind) -> Vec<Vec<Message>> {
    let game = played_out(start(kind), [Level::BEGINNER, Level::NOVICE], 3).first_plies(50);
    let seats = ["human:Wilhelmina Wordsworth", "human:Maximilian Montgomery"];
    let names =
        PlayerNames::of_cards(&Session::new(game.clone(), seats.map(|seat| seat.parse().unwrap())));
    let all = review_all(&game, Budget::Nodes(3_000), &engine(), 1);
    let skill = Story::of(&game, &all, None).skill().unwrap();
    let mut said = vec![vec![Ink::Accent.says(words::story::advice(kind, skill))]];
    said.extend(all.into_iter().flat_map(|judged| said_of(&judged.explained(), &names)));
    let mut by_wording = BTreeMap::new();
    for message in said {
        let spoken = message.iter().filter(|part| part.ink != Ink::Muted);
        let text = spoken.map(|part| part.text.replace(char::is_numeric, "")).collect::<String>();
        by_wording.insert(
            text.replace(names.name(game.side()), "").replace(names.name(!game.side()), ""),
            message,
        );
    }
    by_wording.into_values().collect()
}

#[test]
fn no_sentence_is_cut_or_has_notation_at_any_size() {
    let look = Driver::open(StartScreen::Menu).app.cx.preferences.look;
    for &kind in GameKind::ALL {
        let (messages, shape) = (messages(kind), Position::start(kind).shape());
        assert!(messages.len() > 20, "{kind}: {}", messages.len());
        for part in messages.iter().flatten() {
            let is_move =
                |word: &str| word.contains(char::is_numeric) && word.contains(['-', 'x', '@']);
            assert!(!part.text.split(' ').any(is_move), "{}", part.text);
        }
        let sizes = (MIN_SIZE.width..=200)
            .flat_map(|columns| (MIN_SIZE.height..=56).map(move |rows| (columns, rows)));
        let mut seen = HashSet::new();
        for ((columns, rows), scene_kind) in
            sizes.flat_map(|size| [(size, SceneKind::Play), (size, SceneKind::Exercise)])
        {
            let window = Rect::new(0, 0, columns, rows);
            let scene = Scene::new(window, shape, scene_kind, &look);
            let is_usual = columns >= 80 && rows >= 24;
            // More room than this changes nothing.
            let room =
                (scene.message.width.min(48), scene.message.height, scene.column.height.min(14));
            if !seen.insert((room, is_usual, scene_kind == SceneKind::Play)) {
                continue;
            }
            for parts in &messages {
                let (lines, area) = fit(&scene, parts);
                let shown =
                    lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
                let is_inside =
                    lines.len() <= area.height.into() && area.intersection(window) == area;
                assert!(
                    is_inside && lines.iter().all(|line| width(&line.text) <= area.width),
                    "{window}: {shown}"
                );
                let whole: Vec<&str> = parts
                    .iter()
                    .map(|part| part.text.as_str())
                    .filter(|text| shown.contains(text))
                    .collect();
                assert_eq!(shown, whole.join(" "), "{window}");
                for (place, part) in parts.iter().enumerate() {
                    let may_give_way = place > 0 && (part.ink == Ink::Muted || !is_usual);
                    assert!(may_give_way || shown.contains(&part.text), "{window}: {}", part.text);
                }
            }
        }
    }
}

#[test]
fn a_hint_leaves_the_primer_whole_or_takes_its_place() {
    let mut driver = Driver::playing(start(GameKind::Simple), HOT_SEAT);
    let mut times_shown = 0;
    for (keys, awaited) in [("", "Enter"), ("t", "no immediate"), ("i", "arrow"), ("w", "What if")]
    {
        driver.resize(80, 24).keys(keys).shows(awaited);
        for (columns, rows) in (16..42).flat_map(|rows| [(64, rows), (80, rows), (110, rows)]) {
            let text = driver.resize(columns, rows).text();
            assert_eq!(text.contains("forwards,"), text.contains("dead"), "{text}");
            times_shown += usize::from(text.contains("dead"));
        }
    }
    assert!(times_shown > 50);
}
