//! The marks on a checkerboard's squares, as sprites.

use ratatui::layout::Size;

use super::view::{BoardView, Mark};
use crate::engine::Square;
use crate::tui::canvas::{Layer, Picture, Point};
use crate::tui::drawing::{Drawing, Sign, Subject};
use crate::tui::look::{Rgb, Theme};

/// A square shows the first mark that it has from each group, since they take the same place.
const ON_EMPTY_SQUARES: &[Mark] = &[Mark::Target, Mark::Best, Mark::Captured, Mark::Trail];
const GROUPS: [&[Mark]; 5] = [
    &[Mark::Ghost, Mark::Picked],
    &[Mark::Hint, Mark::Best, Mark::Moved],
    &[Mark::MustJump, Mark::Stranded],
    &[Mark::Threatened],
    &[Mark::Cursor],
];

fn sign(theme: &Theme, mark: Mark, is_on_piece: bool) -> (Sign, Rgb) {
    match mark {
        Mark::Cursor => (Sign::Corners, theme.marker),
        Mark::Picked => (Sign::Ring, theme.accent),
        Mark::Ghost => (Sign::DottedRing, theme.marker),
        Mark::Target => (Sign::Diamond, theme.marker),
        Mark::Best if !is_on_piece => (Sign::OpenDiamond, theme.marker),
        Mark::Hint | Mark::Best => (Sign::Chevrons, theme.marker),
        Mark::Moved => (Sign::SideDots, theme.marker),
        Mark::MustJump => (Sign::Warning, theme.accent),
        Mark::Stranded => (Sign::Bars, theme.muted),
        Mark::Threatened => (Sign::Cross, theme.bad_arrow),
        Mark::Captured => (Sign::SmallCross, theme.number),
        Mark::Trail => (Sign::Dot, theme.number),
    }
}

pub fn drawing(theme: &Theme, room: Size, mark: Mark, is_on_piece: bool) -> Drawing {
    let (sign, colour) = sign(theme, mark, is_on_piece);
    Subject::Sign(sign).drawn(room, colour)
}

pub fn paint(
    picture: &mut Picture,
    theme: &Theme,
    view: &BoardView,
    square: Square,
    middle: Point,
    room: Size,
) {
    let is_on_piece = view.piece(square).is_some();
    let first = |group: &[Mark]| group.iter().copied().find(|&mark| view.has(square, mark));
    if let Some(mark) = first(ON_EMPTY_SQUARES).filter(|_| !is_on_piece && !view.has_arrow(square))
    {
        picture.sprite(middle, Layer::Ground, drawing(theme, room, mark, false));
    }
    for mark in GROUPS.into_iter().filter_map(first) {
        picture.sprite(middle, Layer::Mark, drawing(theme, room, mark, true));
    }
}
