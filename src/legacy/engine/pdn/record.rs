//! A game with its tags, comments and variations.

use crate::legacy::engine::{Game, Move, Outcome, Position, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Play {
    Move(Move),
    /// `/FEN "..."/`: the game goes on from another position.
    SetUp(Position),
}

impl Play {
    /// The position after this, which must be legal in `before`.
    pub fn after(self, before: &Position) -> Position {
        match self {
            Play::Move(legal) => before.after(legal).expect("a record holds only legal moves"),
            Play::SetUp(position) => position,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub play: Play,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub glyphs: Vec<u8>,
    pub comment: String,
    /// What could have been played instead.
    pub variations: Vec<Sequence>,
}

/// The glyphs from 1 up that have a sign of their own.
pub const GLYPH_SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

impl Entry {
    pub fn new(play: Play) -> Entry {
        Entry { play, glyphs: Vec::new(), comment: String::new(), variations: Vec::new() }
    }

    /// The sign of its first glyph, if that has one.
    pub fn sign(&self) -> &'static str {
        self.glyphs
            .first()
            .and_then(|&glyph| GLYPH_SIGNS.get(usize::from(glyph).checked_sub(1)?))
            .unwrap_or(&"")
    }
}

/// The main line, or a variation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sequence {
    /// The comment before the first move.
    pub preface: String,
    pub entries: Vec<Entry>,
}

impl Sequence {
    pub fn of(moves: &[Move]) -> Sequence {
        Sequence {
            preface: String::new(),
            entries: moves.iter().map(|&legal| Entry::new(Play::Move(legal))).collect(),
        }
    }

    pub fn moves(&self) -> Vec<Move> {
        self.entries
            .iter()
            .filter_map(|entry| if let Play::Move(legal) = entry.play { Some(legal) } else { None })
            .collect()
    }

    /// Adds to the comment on the latest move. Braces would end it in a file, so they go.
    pub fn remark(&mut self, text: &str) {
        let comment = self.entries.last_mut().map_or(&mut self.preface, |entry| &mut entry.comment);
        let text = crate::legacy::engine::text::printable(text).replace('{', "(").replace('}', ")");
        if !comment.is_empty() && !text.is_empty() {
            comment.push(' ');
        }
        comment.push_str(&text);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// All but those that give the game and its start.
    pub tags: Vec<(String, String)>,
    pub start: Position,
    pub main: Sequence,
}

/// `1-0` means that the first mover won.
pub fn result_text(outcome: Option<Outcome>) -> &'static str {
    match outcome.map(|outcome| outcome.winner) {
        None => "*",
        Some(None) => "1/2-1/2",
        Some(Some(Side::First)) => "1-0",
        Some(Some(Side::Second)) => "0-1",
    }
}

impl Record {
    pub fn of(game: &Game) -> Record {
        let mut record =
            Record { tags: Vec::new(), start: *game.start(), main: Sequence::default() };
        record.follow(game);
        record
    }

    /// Takes on the moves and result of `game`, keeping the notes on the moves that they share.
    pub fn follow(&mut self, game: &Game) {
        let entries = &mut self.main.entries;
        let shared = entries
            .iter()
            .zip(game.played())
            .take_while(|&(entry, &legal)| entry.play == Play::Move(legal))
            .count();
        entries.truncate(shared);
        entries.extend(Sequence::of(&game.played()[shared..]).entries);
        self.set_tag("Result", Some(result_text(game.outcome()).to_owned()));
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }

    /// `None` removes the tag.
    pub fn set_tag(&mut self, name: &str, value: Option<String>) {
        match (self.tags.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)), value) {
            (Some(place), Some(value)) => self.tags[place].1 = value,
            (Some(place), None) => drop(self.tags.remove(place)),
            (None, Some(value)) => self.tags.push((name.to_owned(), value)),
            (None, None) => {}
        }
    }

    pub fn player(&self, side: Side) -> &str {
        let names = [["Black", "P1"], ["White", "P2"]][side.index()];
        names
            .into_iter()
            .filter_map(|name| self.tag(name))
            .find(|name| !name.is_empty())
            .unwrap_or("?")
    }

    /// "Wyllie v Hay, Alwick 1842, 1/2-1/2", less whatever is unknown.
    pub fn headline(&self) -> String {
        let players = format!("{} v {}", self.player(Side::First), self.player(Side::Second));
        let parts = [Some(players.as_str()), self.tag("Event"), self.tag("Result")];
        let known: Vec<&str> = parts
            .into_iter()
            .flatten()
            .filter(|part| !["", "?", "*", "? v ?"].contains(part))
            .collect();
        if known.is_empty() { "Untitled".to_owned() } else { known.join(", ") }
    }

    pub fn plies(&self) -> usize {
        self.main.entries.iter().filter(|entry| matches!(entry.play, Play::Move(_))).count()
    }

    /// The game that `plays` make from this record's start; after a set-up, from the last one.
    pub fn game_of(&self, plays: impl IntoIterator<Item = Play>) -> Game {
        plays.into_iter().fold(Game::recorded(self.start), |game, play| match play {
            Play::Move(legal) => game.with_moves([legal]).expect("a record holds only legal moves"),
            Play::SetUp(position) => Game::recorded(position),
        })
    }

    pub fn last_position(&self) -> Position {
        self.main.entries.iter().fold(self.start, |position, entry| entry.play.after(&position))
    }
}
