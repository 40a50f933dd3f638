//! Pieces and marks as characters, for boards too small for pictures.

use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::view::{BoardView, Mark};
use crate::engine::sets::Tokens;
use crate::engine::{Shape, Square};
use crate::tui::area::{after, left};
use crate::tui::canvas::Canvas;
use crate::tui::look::{Look, Rgb};

/// Columns for a piece with two pairs of brackets.
const FULL_WIDTH: u16 = 5;

#[derive(Clone, Copy)]
struct Brackets {
    open: char,
    close: char,
    colour: Rgb,
}

/// What a piece is doing, most important first. These take the place of its own brackets.
const STATES: [(Mark, char, char); 2] = [(Mark::Picked, '>', '<'), (Mark::Stranded, '=', '=')];
/// What points at a square, most important first. These go outside.
const POINTERS: [(Mark, char, char); 4] = [
    (Mark::Cursor, '[', ']'),
    (Mark::Hint, '»', '«'),
    (Mark::MustJump, '!', '!'),
    (Mark::Moved, '·', '·'),
];

fn centre(look: &Look, view: &BoardView, square: Square) -> (char, Rgb) {
    let theme = &look.theme;
    let has = |mark| view.has(square, mark);
    match view.piece(square) {
        Some(piece) => (look.glyph(view.kind, piece), theme.piece(piece.side)),
        None if has(Mark::Target) || has(Mark::Hint) => ('◆', theme.marker),
        None if has(Mark::Captured) => ('×', theme.marker),
        None if has(Mark::Trail) => ('·', theme.marker),
        // With no shades to alternate, something has to show where a row's squares are.
        None if view.shape != Shape::Checkerboard && !look.has_shades() => ('_', theme.text),
        None => (' ', theme.text),
    }
}

/// A disc's edge, which also tells a king from a man.
fn rim(look: &Look, view: &BoardView, square: Square) -> Option<Brackets> {
    let piece = view.piece(square).filter(|_| view.kind.profile().tokens == Tokens::Discs)?;
    Some(if piece.is_king {
        Brackets { open: '{', close: '}', colour: look.theme.crown }
    } else {
        Brackets { open: '(', close: ')', colour: look.theme.piece(piece.side) }
    })
}

/// Up to five characters: the piece, brackets that say what it is, and brackets that mark it.
pub fn draw(canvas: &mut Canvas, line: Rect, view: &BoardView, square: Square, ground: Rgb) {
    let look = canvas.look;
    let first_of = |choices: &[(Mark, char, char)]| {
        let &(_, open, close) = choices.iter().find(|&&(mark, ..)| view.has(square, mark))?;
        Some(Brackets { open, close, colour: look.theme.marker })
    };
    let state = first_of(&STATES);
    let pointer = first_of(&POINTERS);
    let rim = rim(look, view, square);
    let [inner, outer] = if line.width >= FULL_WIDTH {
        [state.or(rim), pointer]
    } else if view.has(square, Mark::Picked) && !view.has(square, Mark::Cursor) {
        [state, None]
    } else {
        [pointer.or(state).or(rim), None]
    };

    let mut put = |column: u16, letter: char, colour| {
        let style = look.style(colour, ground).add_modifier(Modifier::BOLD);
        canvas.styled(left(after(line, column), 1), &letter.to_string(), style);
    };
    let middle = line.width / 2;
    let (letter, colour) = centre(look, view, square);
    put(middle, letter, colour);
    for (brackets, reach) in [(inner, 1), (outer, 2)] {
        if let Some(Brackets { open, close, colour }) = brackets {
            put(middle - reach, open, colour);
            put(middle + reach, close, colour);
        }
    }
}
