//! Where one game gives way to the next with no tag or result between them: the numbers start
//! again, or each line is a game of its own. Only the rules can tell these from one long game.

use super::item::{Item, Kind, written_moves};
use super::lexer::Lexer;
use super::moves::MoveReader;
use crate::engine::sets::{GameKind, Position};

/// A shorter line could as well be a mistyped pair of moves.
const TELLING_PLIES: usize = 3;

pub struct Restart {
    pub offset: usize,
    /// The games so far have each taken one line, so the next is likely to.
    pub is_in_list: bool,
}

/// Follows one game's main line.
pub struct Watch {
    is_in_list: bool,
    /// After the lines so far. `None` once a move has been illegal.
    position: Option<Position>,
    /// Where each line so far starts, as long as each would do as a game by itself.
    openings: Option<Vec<usize>>,
    /// The end of the last line that had a move on it.
    followed_until: usize,
    has_had_number: bool,
}

impl Watch {
    pub fn new(is_in_list: bool) -> Watch {
        Watch {
            is_in_list,
            position: Some(Position::start(GameKind::STANDARD)),
            openings: Some(Vec::new()),
            followed_until: 0,
            has_had_number: false,
        }
    }

    /// Whether a later move is numbered as a first move, and could be one.
    pub fn numbers_restart(&mut self, text: &str, moved: &Item) -> Option<Restart> {
        let (number, offset) = number_before(text, moved.offset)?;
        let has_had_number = std::mem::replace(&mut self.has_had_number, true);
        let start = Position::start(GameKind::STANDARD);
        (number == 1 && has_had_number && play(start, std::slice::from_ref(moved)).is_some())
            .then_some(Restart { offset, is_in_list: false })
    }

    /// Whether the move at `offset` shows that lines are games, in a text that has no tags.
    pub fn line_restarts(&mut self, text: &str, offset: usize, is_apart: bool) -> Option<Restart> {
        if offset < self.followed_until {
            return None;
        }
        let line = text[offset..].lines().next().unwrap_or_default();
        let is_first = self.followed_until == 0;
        self.followed_until = offset + line.len();
        let items = items_of(line);
        let number = number_before(text, offset);
        let line_start = number.map_or(offset, |(_, start)| start);
        let is_long = written_moves(&items).count() >= TELLING_PLIES;
        let opens = (is_long || number.is_none())
            && play(Position::start(GameKind::STANDARD), &items).is_some();

        let was_sound = self.position.is_some();
        self.position = self.position.and_then(|position| play(position, &items));
        self.openings.take_if(|_| !opens);
        if let Some(starts) = &mut self.openings {
            starts.push(line_start);
        }
        let breaks_off = was_sound && self.position.is_none();
        match self.openings.as_deref() {
            Some(&[_, second, ..]) if self.is_in_list || breaks_off => {
                Some(Restart { offset: second, is_in_list: true })
            }
            _ if !is_first && breaks_off && opens && (is_long || is_apart) => {
                Some(Restart { offset: line_start, is_in_list: false })
            }
            _ => None,
        }
    }
}

/// The number in `12. ` just before `offset`, and where it starts.
fn number_before(text: &str, offset: usize) -> Option<(usize, usize)> {
    let with_digits = text[..offset].trim_end().strip_suffix('.')?;
    let before = with_digits.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let stands_alone = !before.ends_with(|letter: char| letter.is_alphabetic() || letter == '-');
    Some((with_digits[before.len()..].parse().ok().filter(|_| stands_alone)?, before.len()))
}

fn items_of(line: &str) -> Vec<Item<'_>> {
    const NESTING: usize = 10;
    let mut lexer = Lexer::new(line, 0, NESTING);
    let mut items = Vec::new();
    while !lexer.rest().is_empty() {
        match lexer.item() {
            Some(Item { kind: Kind::Fault(_) | Kind::Result(_), .. }) => break,
            item => items.extend(item),
        }
        lexer.skip_filler();
    }
    items
}

/// `None` unless all the moves are legal.
fn play(mut position: Position, items: &[Item]) -> Option<Position> {
    let mut reader = MoveReader::default();
    let mut joined_until = 0;
    for (index, written) in written_moves(items) {
        if index >= joined_until {
            let found = reader.read(&position, written, &items[index + 1..]).ok()?;
            joined_until = index + 1 + found.joined;
            position = position.after(found.legal)?;
        }
    }
    Some(position)
}
