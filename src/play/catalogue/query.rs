//! What a person is looking for.

use super::entry::{Entry, Key, folded};
use crate::engine::game::GameResult;
use crate::engine::text::DASHES;
use crate::engine::{GameKind, Position, pdn};

/// No board has more squares, so `1946-47` is text.
const HIGHEST_SQUARE: usize = 64;

/// A game has to fit all of it.
#[derive(Clone, Default)]
pub struct Query {
    words: Vec<String>,
    result: Option<GameResult>,
    /// As they were typed, since what they mean depends on where each game starts.
    first_moves: Vec<String>,
    pub position: Option<Position>,
    /// One's own games are looked through, as well as the file's.
    pub includes_mine: bool,
}

fn is_move(word: &str) -> bool {
    let is_square = |part: &str| part.parse().is_ok_and(|number: usize| number <= HIGHEST_SQUARE);
    match word.strip_prefix('@') {
        Some(placed) => is_square(placed),
        None => word.contains(['-', 'x']) && word.split(['-', 'x']).all(is_square),
    }
}

/// `1.11-15` without its number. What is left of `1.` or `1...` is nothing.
fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_dots = rest.trim_start_matches('.');
    let is_numbered =
        after_dots.len() < rest.len() && (after_dots.is_empty() || is_move(after_dots));
    if is_numbered { after_dots } else { word }
}

fn typed_position(text: &str) -> Option<Position> {
    let of_kind = |kind| pdn::given_position(text, kind).ok().map(|(position, _)| position);
    let kinds = [GameKind::STANDARD].into_iter().chain(GameKind::ALL.iter().copied());
    kinds.filter(|_| text.contains(':')).find_map(of_kind)
}

impl Query {
    pub fn all_mine() -> Query {
        Query { includes_mine: true, ..Query::default() }
    }

    /// Every game that reaches `position`.
    pub fn reaching(position: Position) -> Query {
        Query { position: Some(position), ..Query::all_mine() }
    }

    /// This one, narrowed by `text`: a position, or else any mix of words, first moves and a result.
    pub fn with_text(&self, text: &str) -> Query {
        let mut query = self.clone();
        if let Some(position) = typed_position(text) {
            return Query { position: Some(position), ..query };
        }
        for word in folded(&text.replace(DASHES, "-")).split([' ', ',', '\t']) {
            let plain = without_move_number(word);
            let result = GameResult::read(plain)
                .or(matches!(plain, "draw" | "drawn" | "1/2").then_some(GameResult::Drawn));
            if result.is_some() {
                query.result = result;
            } else if is_move(plain) {
                query.first_moves.push(plain.to_owned());
            } else if !plain.is_empty() {
                query.words.push(word.to_owned());
            }
        }
        query
    }

    /// A test of one game after another.
    pub fn matcher(&self) -> impl FnMut(&Entry) -> bool {
        let wanted = self.position.as_ref().map(Key::of);
        // Nearly all of a file's games have the same start.
        let mut opening: Option<(Position, Option<Vec<Key>>)> = None;
        let mut opens_so = move |entry: &Entry| {
            let Some([start, _]) = entry.ends else { return false };
            opening.take_if(|(known, _)| *known != start);
            let (_, trail) = opening.get_or_insert_with(|| (start, self.trail_from(start)));
            trail.as_ref().is_some_and(|trail| entry.trail[1..].starts_with(trail))
        };
        move |entry| {
            self.result.is_none_or(|result| result == entry.result)
                && self.words.iter().all(|word| entry.searchable.contains(word))
                && (self.first_moves.is_empty() || opens_so(entry))
                && wanted.is_none_or(|key| entry.ply_of(key).is_some())
        }
    }

    /// Where the moves lead, unless they are illegal from there.
    fn trail_from(&self, mut position: Position) -> Option<Vec<Key>> {
        let play = |written: &String| {
            position = position.after(position.read_move(written).ok()?)?;
            Some(Key::of(&position))
        };
        self.first_moves.iter().map(play).collect()
    }
}
