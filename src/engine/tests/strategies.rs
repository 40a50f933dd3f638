//! Random positions and files for the property tests. They are seeded, and they shrink.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::engine::{GameKind, Piece, Position, Side};

/// `usual`, or as many runs as `OVERLEAP_FUZZ_RUNS` says.
pub fn runs(usual: u32) -> u32 {
    std::env::var("OVERLEAP_FUZZ_RUNS").map_or(usual, |runs| runs.parse().unwrap())
}

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases: runs(cases),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn side() -> impl Strategy<Value = Side> {
    select(&Side::BOTH[..])
}

fn row() -> impl Strategy<Value = Vec<Option<Piece>>> {
    let occupied =
        (0.1..0.9).prop_flat_map(|density| vec(proptest::bool::weighted(density), 1..=64));
    (occupied, any::<Index>()).prop_map(|(occupied, border)| {
        let border = border.index(occupied.len() + 1);
        let owner = |square| if square < border { Side::First } else { Side::Second };
        occupied
            .iter()
            .enumerate()
            .map(|(square, is)| is.then(|| Piece::man(owner(square))))
            .collect()
    })
}

fn checkerboard(has_kings: bool, most_a_side: usize) -> impl Strategy<Value = Vec<Option<Piece>>> {
    let king_chances = if has_kings { vec![0.0, 0.2, 0.9] } else { vec![0.0] };
    let sides = select(king_chances).prop_flat_map(move |chance| {
        let kings = move || vec(proptest::bool::weighted(chance), 0..=most_a_side);
        [kings(), kings()]
    });
    let in_order = sides.prop_map(|sides| {
        let mut squares = Vec::new();
        for (side, kings) in Side::BOTH.into_iter().zip(sides) {
            squares.extend(kings.into_iter().map(|is_king| Some(Piece { side, is_king })));
        }
        squares.resize(32, None);
        squares
    });
    in_order.prop_shuffle()
}

/// Any valid position of `kind`, crowded or sparse, whether or not play could reach it.
pub fn position_of(kind: GameKind, most_a_side: usize) -> impl Strategy<Value = Position> {
    let squares = match kind.profile().widths {
        Some(_) => row().boxed(),
        None => checkerboard(kind.profile().has_kings, most_a_side).boxed(),
    };
    (side(), squares)
        .prop_map(move |(side, squares)| Position::from_squares(kind, side, &squares).unwrap())
}

pub fn position() -> impl Strategy<Value = Position> {
    select(GameKind::ALL).prop_flat_map(|kind| position_of(kind, 12))
}

pub const AWKWARD: &[&str] = &[
    "a",
    "é",
    " ",
    "  ",
    "\t",
    "\"",
    "\\",
    "{",
    "}",
    "(",
    ")",
    "[Event \"x\"]",
    "]",
    "%",
    "\n",
    "\n\n",
    "\x1b[2J",
    "11-15",
    "1-0",
    "*",
    "\u{202e}",
    "\u{9b}",
    "'",
    "”",
    "1984.",
    "xxxxxxxxxxxxxxxxxxxxxxxxx",
];

fn text_without(unfit: &'static str) -> impl Strategy<Value = String> {
    let fit: Vec<&str> =
        AWKWARD.iter().copied().filter(|scrap| !scrap.contains(|c| unfit.contains(c))).collect();
    vec(select(fit), 0..8).prop_map(|scraps| scraps.concat())
}

/// A note as it stands in a file, and the text in it that must survive.
#[derive(Clone, Debug)]
pub struct Note {
    written: String,
    text: String,
}

fn note() -> impl Strategy<Value = Note> {
    let braced = text_without("}[").prop_map(|text| Note { written: format!("{{{text}}}"), text });
    let line = text_without("\n").prop_map(|text| Note { written: format!("\n%{text}\n"), text });
    let prose = select(&["Lees has this in 1893, and 2 more", "50% say no :}"][..]);
    let bracketed =
        prose.prop_map(|text| Note { written: format!("({text})"), text: text.to_owned() });
    prop_oneof![3 => braced, 2 => line, 1 => bracketed]
}

#[derive(Clone, Debug)]
struct Step {
    choice: Index,
    glyphs: Vec<&'static str>,
    notes: Vec<Note>,
    variations: Vec<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    opening_notes: Vec<Note>,
    steps: Vec<Step>,
}

fn line(depth: u32) -> BoxedStrategy<Line> {
    let variations = match depth {
        0 => Just(Vec::new()).boxed(),
        _ => prop_oneof![4 => Just(Vec::new()), 1 => vec(line(depth - 1), 1..3)].boxed(),
    };
    let glyphs = vec(select(&["!", "?!", "!!!", "$1", "$14", "$300"][..]), 0..3);
    let step = (any::<Index>(), glyphs, vec(note(), 0..2), variations)
        .prop_map(|(choice, glyphs, notes, variations)| Step { choice, glyphs, notes, variations });
    (vec(note(), 0..2), vec(step, 1..4 + 3 * depth as usize))
        .prop_map(|(opening_notes, steps)| Line { opening_notes, steps })
        .boxed()
}

/// One game as a person might write it. None of the product's code has a hand in the text.
#[derive(Clone, Debug, Default)]
pub struct File {
    pub text: String,
    pub tags: Vec<(String, String)>,
    /// The text of every comment.
    pub comments: Vec<String>,
    pub steps: Vec<WrittenStep>,
}

#[derive(Clone, Debug)]
pub struct WrittenStep {
    /// The positions from the start to it.
    pub path: Vec<Position>,
    pub glyphs: Vec<&'static str>,
    /// The comments that follow it.
    pub comments: Vec<String>,
}

impl File {
    fn add_notes(&mut self, notes: &[Note]) {
        for note in notes {
            self.text += &format!(" {} ", note.written);
            self.comments.push(note.text.clone());
        }
    }

    fn add_line(&mut self, line: &Line, mut path: Vec<Position>) {
        self.add_notes(&line.opening_notes);
        for step in &line.steps {
            let before = path.clone();
            let position = path[path.len() - 1];
            let moves = position.moves();
            if moves.is_empty() {
                let fresh = Position::start(position.kind());
                self.text += &format!(" /FEN \"{fresh}\"/");
                path.push(fresh);
            } else {
                let legal = step.choice.get(&moves);
                self.text += &format!(" {legal}");
                path.push(position.after(*legal).unwrap());
            }
            self.text += &step.glyphs.join(" ");
            self.steps.push(WrittenStep {
                path: path.clone(),
                glyphs: step.glyphs.clone(),
                comments: step.notes.iter().map(|note| note.text.clone()).collect(),
            });
            self.add_notes(&step.notes);
            for variation in &step.variations {
                self.text += " (";
                self.add_line(variation, before.clone());
                self.text += ")";
            }
        }
    }
}

pub fn file() -> impl Strategy<Value = File> {
    let start = prop_oneof![select(GameKind::ALL).prop_map(Position::start), position()];
    // Among them are names that saved games use, with values that could be taken for their own.
    const NAMES: &[&str] = &[
        "Site",
        "My-Note",
        "Black Elo",
        "Année",
        "Black",
        "Termination",
        "Seed",
        "TimeControl",
        "BlackClock",
        "WhiteSeat",
        "Assisted",
        "Undone",
        "PliesPlayed",
        "Date",
    ];
    const VALUES: &[&str] = &["adjourned", "resignation", "3", "300+3", "club", "yes"];
    let value = prop_oneof![text_without("\n"), select(VALUES).prop_map(str::to_owned)];
    let tags = vec((select(NAMES), value), 0..6);
    let margin = || {
        vec(
            note().prop_filter("a margin's parentheses are text", |note| {
                !note.written.starts_with('(')
            }),
            0..3,
        )
    };
    (start, margin(), tags, line(2), margin()).prop_map(
        |(start, heading, tags, line, afterword)| {
            let mut file = File::default();
            file.add_notes(&heading);
            file.text += &format!("\n[Variant \"{}\"]\n[FEN \"{start}\"]\n", start.kind());
            for (name, value) in tags {
                file.text +=
                    &format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""));
                file.tags.push((name.to_owned(), value));
            }
            file.add_line(&line, vec![start]);
            file.text += " *";
            file.add_notes(&afterword);
            file
        },
    )
}
