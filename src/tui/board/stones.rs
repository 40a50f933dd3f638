//! Paints a row from the side: numbered stones in a river, and the pieces that leap along them.

use ratatui::layout::{Rect, Size};

use super::geometry::Geometry;
use super::pieces::Figure;
use super::view::{Arrow, BoardView, Mark, Motion, MovePath};
use super::{animation, arrows, scenery};
use crate::engine::sets::Tokens;
use crate::engine::{Side, Square};
use crate::tui::area::{left, row};
use crate::tui::canvas::{EIGHTHS, Layer, Picture, Point, width};
use crate::tui::drawing::{Mood, Sign, Subject};
use crate::tui::look::{Look, Rgb};
use crate::words;

/// The signs drawn on each side of a stone's number, most important first.
const SIDE_MARKS: [(Mark, [char; 2]); 5] = [
    (Mark::Cursor, ['[', ']']),
    (Mark::Ghost, [':', ':']),
    (Mark::Hint, ['»', '«']),
    (Mark::Best, ['»', '«']),
    (Mark::Moved, ['·', '·']),
];
/// The opacity of a previewed piece, and of the one left behind by a drag.
const PREVIEW: f32 = 0.3;
/// The opacity of a ghost. Above a half, it keeps its glyph.
const GHOST: f32 = 0.55;

struct Painter<'a> {
    picture: Picture,
    look: &'a Look,
    geometry: &'a Geometry,
    view: &'a BoardView,
}

pub fn paint(look: &Look, geometry: &Geometry, view: &BoardView) -> Picture {
    let squares = geometry.squares_area();
    let picture =
        scenery::paint(look, geometry.area, squares, squares.y + geometry.square.height - 1);
    let mut painter = Painter { picture, look, geometry, view };
    for (square, cells) in geometry.in_sight() {
        painter.stone(square, cells);
    }
    for side in Side::BOTH {
        painter.goal(side);
    }
    if let Some(move_path) = &view.move_path {
        painter.move_path(move_path);
    }
    for (square, _) in geometry.in_sight() {
        painter.contents(square);
    }
    for arrow in &view.arrows {
        painter.arrow(arrow);
    }
    painter.motion();
    if painter.has_sprites() {
        painter.expect_a_move();
    }
    painter.picture
}

impl<'a> Painter<'a> {
    fn piece_width(&self) -> u16 {
        if self.geometry.has_figures() { self.geometry.square.width - 1 } else { 1 }
    }

    fn figure(&self, side: Side, mood: Mood) -> Figure<'a> {
        Figure { look: self.look, side, width: self.piece_width(), mood, gaze: 0 }
    }

    fn has_sprites(&self) -> bool {
        self.look.has_sprites && self.geometry.has_figures()
    }

    /// The way to the nearest enemy, or else to the goal: -1 for left, and 1 for right.
    fn gaze(&self, square: Square, side: Side) -> i8 {
        let view = self.view;
        let is_enemy = |&other: &Square| view.piece(other).is_some_and(|piece| piece.side != side);
        let enemy = view.shape.squares().filter(is_enemy).min_by_key(|&at| at.distance(square));
        if (enemy.unwrap_or(self.far_end(side)) > square) != view.is_flipped() { 1 } else { -1 }
    }

    fn expect_a_move(&mut self) {
        for side in Side::BOTH {
            let [calm, alarmed, jumped, happy] =
                [Mood::Calm, Mood::Alarmed, Mood::Threatened, Mood::Happy]
                    .map(|mood| self.figure(side, mood));
            let glances = [-1, 1].map(|gaze| [Figure { gaze, ..calm }, Figure { gaze, ..alarmed }]);
            let expected = &mut self.picture.expected;
            expected.extend(glances.as_flattened().iter().map(|figure| figure.drawing()));
            expected.extend(jumped.drawing().fades().chain([happy.drawing()]));
        }
    }

    fn colour(&self, side: Side) -> Rgb {
        self.look.theme.piece(Tokens::Shapes, side)
    }

    /// The middle of a stone's top.
    fn foot(&self, square: Square) -> Option<Point> {
        let cells = self.geometry.cells(square)?;
        Some(Point::middle_of(row(cells, cells.height - 1)).moved(0, -EIGHTHS / 2.0))
    }

    /// The stone on which `side` wins.
    fn far_end(&self, side: Side) -> Square {
        if side == Side::First { self.view.shape.last() } else { Square::FIRST }
    }

    fn stone(&mut self, square: Square, cells: Rect) {
        let (theme, view) = (&self.look.theme, self.view);
        let has = |mark| view.has(square, mark);
        let stone = left(row(cells, cells.height - 1), cells.width - 1);
        let goal_of = Side::BOTH.into_iter().find(|&side| self.far_end(side) == square);
        let colour = match goal_of {
            _ if has(Mark::Cursor) => theme.accent,
            _ if has(Mark::Hint) && self.look.has_colour() => theme.good,
            Some(side) if self.look.has_shades() => {
                self.look.shade(theme.water, self.colour(side), 0.38)
            }
            _ => theme.stone,
        };
        self.picture.fill(stone, colour);
        let middle = Point::middle_of(stone);
        let half_width = i32::from(stone.width / 2);
        if self.geometry.has_figures() && self.look.has_blocks() && self.look.has_shades() {
            let under = middle.y + EIGHTHS / 2.0;
            let wet = theme.stone.blend(theme.water, 0.6);
            self.picture.slab(
                middle.x,
                half_width - 1,
                under..under + 2.0 + f32::from(stone.width / 8),
                wet,
            );
        }

        if !self.look.has_colour() && !has(Mark::Cursor) && stone.width > 3 {
            self.picture.label(
                middle.moved(-half_width, 0.0),
                &"-".repeat(stone.width.into()),
                colour,
            );
        }
        let number = square.to_string();
        let ink = if has(Mark::Cursor) { theme.background } else { Rgb::WHITE };
        let start = if self.geometry.has_figures() {
            middle
        } else {
            middle.moved(2 - number.len() as i32, 0.0)
        };
        self.picture.label(start, &number, ink);
        let Some(&(_, [open, close])) = SIDE_MARKS.iter().find(|&&(mark, _)| has(mark)) else {
            return;
        };
        if self.geometry.has_figures() {
            let gap = i32::from(half_width > 2);
            self.picture.stamp(middle.moved(-1 - gap, 0.0), open, ink);
            self.picture.stamp(middle.moved(number.len() as i32 + gap, 0.0), close, ink);
        } else {
            self.picture.flank(Point::middle_of(row(cells, 0)), 1, [open, close], theme.accent);
        }
    }

    /// Labels the end at which `side` wins, and plants a flag there if one fits.
    fn goal(&mut self, side: Side) {
        let area = self.geometry.area;
        let squares = self.geometry.squares_area();
        let is_on_right = (side == Side::First) != self.view.is_flipped();
        let is_straight = squares.height == self.geometry.square.height;
        let colour = self.colour(side);
        let label = words::moves::wins_on(self.view.kind, side, self.far_end(side), is_straight);
        let length = width(&label);
        let span = squares.width.saturating_sub(1).max(2 * length + 2);
        let below_water = squares.bottom()
            + u16::from(self.geometry.has_figures() && area.bottom() > squares.bottom() + 1);
        if span <= area.width {
            let x = area.x + (area.width - span) / 2 + if is_on_right { span - length } else { 0 };
            self.picture.write(Point::in_cell(x, below_water), &label, colour);
        }

        let margin = squares.x - area.x;
        if is_straight && margin >= 3 && self.piece_width() >= 5 && self.look.has_blocks() {
            let outwards = if is_on_right { 1 } else { -1 };
            let Some(foot) = self.foot(self.far_end(side)) else { return };
            self.flag(
                foot.moved(outwards * i32::from(self.piece_width() / 2 + 1), 0.0),
                outwards,
                colour,
            );
        }
    }

    /// A pennant on a pole that stands in the water, flying `outwards`.
    fn flag(&mut self, foot: Point, outwards: i32, colour: Rgb) {
        let theme = &self.look.theme;
        let rows = self.geometry.square.height;
        if self.has_sprites() {
            let flag = Subject::Flag { outwards: outwards as i8, pole: theme.muted };
            let room = Size::new(rows / 4 + 3, rows + 2);
            return self.picture.sprite(
                foot.moved(0, EIGHTHS),
                Layer::Ground,
                flag.drawn(room, colour),
            );
        }
        let length = i32::from(rows / 4 + 2);
        let rows_above_middle = rows / 8 + 1;
        let middle = foot.y - f32::from(rows + 1 - rows_above_middle) * EIGHTHS;
        for out in 1..=length {
            let half =
                f32::from(rows_above_middle) * EIGHTHS * (1.0 - out as f32 / (length as f32 + 0.8));
            self.picture.strip(foot.x + outwards * out, middle - half..middle + half, colour);
        }
        let pole = if outwards > 0 { '▕' } else { '▏' };
        for rows_up in 0..=rows + 1 {
            self.picture.ornament(
                foot.moved(0, (0.5 - f32::from(rows_up)) * EIGHTHS),
                pole,
                theme.muted,
            );
        }
    }

    /// From a piece's foot to the row above its head.
    fn overhead(&self) -> f32 {
        (0.5 - f32::from(self.geometry.square.height)) * EIGHTHS
    }

    /// The height of the sky above the pieces.
    fn headroom(&self) -> f32 {
        f32::from(self.geometry.sky().height) * EIGHTHS
    }

    /// How high a piece's foot goes between two stones.
    fn leap_height(&self, from: Square, to: Square) -> f32 {
        let piece = self.figure(Side::First, Mood::Calm).height();
        let wanted =
            if self.view.shape.between(from, to).is_some() { 1.3 * piece } else { 0.5 * piece };
        wanted.min(self.headroom())
    }

    /// Where a piece's foot is during a hop. Between two bands of a wrapped row it teleports.
    fn in_flight(&self, from: Square, to: Square, fraction: f32) -> Option<Point> {
        match (self.foot(from), self.foot(to)) {
            (Some(start), Some(end)) if start.y == end.y => {
                let lift = animation::parabola(fraction) * self.leap_height(from, to);
                Some(start.towards(end, fraction).moved(0, -lift))
            }
            (start, _) if fraction < 0.5 => start,
            (_, end) => end,
        }
    }

    /// Previews a move: a ghost where the piece would land, and a dotted arc to it.
    fn move_path(&mut self, MovePath { side, squares }: &MovePath) {
        let (from, to) = (squares[0], squares[squares.len() - 1]);
        let Some(landing) = self.foot(to) else { return };
        let figure = self.figure(*side, Mood::Ghost);
        let accent = self.look.theme.accent;
        if !self.geometry.has_figures() {
            self.picture.stamp(landing.moved(0, -EIGHTHS / 2.0), '◆', accent);
            return;
        }
        self.picture.faded(PREVIEW, |picture| figure.paint(picture, landing, Layer::Piece));
        if self.view.has_arrow(to) {
            return;
        }
        if self.has_sprites() {
            let diamond = Subject::Sign(Sign::Diamond).drawn(figure.room(), self.colour(*side));
            self.picture.sprite(landing.moved(0, -0.4 * figure.height()), Layer::Mark, diamond);
            return self.leap(from, to, true, accent);
        }
        self.picture.stamp(landing.moved(0, -EIGHTHS / 2.0), '◆', self.colour(*side));
        let overhead = self.overhead();
        if let Some(start) = self.foot(from).filter(|start| start.y == landing.y) {
            let dots = from.distance(to) as u16 * self.geometry.square.width / 2;
            let rise = 0.75 * self.leap_height(from, to).min(self.headroom() - EIGHTHS);
            for fraction in (0..dots).map(|dot| f32::from(dot) / f32::from(dots)) {
                let dot = start
                    .towards(landing, fraction)
                    .moved(0, overhead - animation::parabola(fraction) * rise);
                self.picture.sign(dot, '·', accent);
            }
        }
        self.picture.stamp(landing.moved(0, overhead), '↓', accent);
    }

    /// An arrow that arches from one piece's head to where another's would be.
    fn leap(&mut self, from: Square, to: Square, is_dotted: bool, colour: Rgb) {
        let Some(landing) = self.foot(to) else { return };
        let start = self.foot(from).filter(|start| start.y == landing.y).unwrap_or(landing);
        let figure = self.figure(Side::First, Mood::Calm);
        let rise = (0.75 * self.leap_height(from, to)).min(self.headroom() - 2.0) as u16;
        let leap = Subject::Leap { across: (landing.x - start.x) as i16, rise, is_dotted };
        let above = start.moved(0, -f32::from(figure.room().height) * EIGHTHS + 2.0);
        self.picture.sprite(above, Layer::Arrow, leap.drawn(figure.room(), colour));
    }

    /// A bracket in the sky, where there is some, and a sign on the empty stone where the move ends.
    fn arrow(&mut self, Arrow { played, tone }: &Arrow) -> Option<()> {
        let colour = arrows::colour(self.look, *tone);
        let (start, landing) = (self.foot(played.origin())?, self.foot(played.destination())?);
        let sky = self.geometry.sky().height;
        if self.has_sprites() && start.y == landing.y && sky > 0 {
            self.leap(played.origin(), played.destination(), false, colour);
            return Some(());
        } else if self.geometry.has_figures() && start.y == landing.y && sky > 0 {
            let [start, landing] = [start, landing].map(|foot| foot.moved(0, self.overhead()));
            arrows::over_row(&mut self.picture, start, landing, sky > 1, colour);
        }
        let is_rightwards = (played.origin() < played.destination()) != self.view.is_flipped();
        let sign = match (played.is_placement(), is_rightwards) {
            (true, _) => '↓',
            (false, true) => '→',
            (false, false) => '←',
        };
        if self.view.piece(played.destination()).is_none() {
            self.picture.stamp(landing.moved(0, -EIGHTHS / 2.0), sign, colour);
        }
        Some(())
    }

    fn contents(&mut self, square: Square) {
        let view = self.view;
        let Some(mut foot) = self.foot(square) else { return };
        let Some(piece) = view.piece(square) else {
            let sign = [(Mark::Captured, '×'), (Mark::Trail, '·')]
                .into_iter()
                .find(|&(mark, _)| view.has(square, mark) && !view.has(square, Mark::Target));
            if let Some((_, sign)) = sign {
                self.picture.stamp(foot.moved(0, -EIGHTHS / 2.0), sign, self.look.theme.accent);
            }
            return;
        };
        let mut opacity = view.opacity(square);
        let mood = if view.has(square, Mark::Threatened) || opacity < 1.0 {
            Mood::Threatened
        } else if view.has(square, Mark::Ghost) {
            Mood::Ghost
        } else if let Some(winner) = view.winner {
            if winner == piece.side { Mood::Happy } else { Mood::Sad }
        } else if view.exposed.contains(&square) {
            Mood::Alarmed
        } else {
            Mood::Calm
        };
        let figure =
            Figure { gaze: self.gaze(square, piece.side), ..self.figure(piece.side, mood) };
        let mut layer = Layer::Piece;
        // A piece that is taken topples into the river.
        foot.y += (1.0 - opacity).powi(2) * figure.height();
        if let Some(Motion::Cheer { side, fraction }) = view.motion
            && side == piece.side
        {
            foot.y -= animation::cheer(square, fraction) * self.leap_height(square, square);
            layer = Layer::Air;
        }
        if view.dragged.is_some_and(|(from, _)| from == square) {
            opacity = PREVIEW;
        } else if view.has(square, Mark::Ghost) {
            opacity = opacity.min(GHOST);
        }
        self.picture.faded(opacity, |picture| figure.paint(picture, foot, layer));
        if let Some((_, sign)) = view.badge.filter(|&(on, _)| on == square) {
            self.picture.write(foot.moved(0, self.overhead()), sign, self.look.theme.bad);
        }
    }

    fn motion(&mut self) -> Option<()> {
        let view = self.view;
        let (side, foot) = match (view.dragged, view.motion) {
            (Some((from, over)), _) => {
                let mouse = Point::in_cell(over.x, over.y);
                (view.piece(from)?.side, mouse.moved(0, EIGHTHS / 2.0))
            }
            (_, Some(Motion::Hop { piece, from, to, fraction })) => {
                (piece.side, self.in_flight(from, to, fraction)?)
            }
            (_, Some(Motion::Arrival { piece, at, fraction })) => {
                let foot = self.foot(at)?;
                let drop = foot.y - f32::from(self.geometry.area.y) * EIGHTHS;
                (piece.side, foot.moved(0, -animation::bounce(fraction) * drop))
            }
            _ => return None,
        };
        self.figure(side, Mood::Happy).paint(&mut self.picture, foot, Layer::Air);
        Some(())
    }
}
