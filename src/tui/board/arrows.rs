//! Paints the coach's arrows: as sprites, in blocks on a checkerboard with discs, or in letters.

use super::geometry::Geometry;
use super::view::{Arrow, BoardView, Tone};
use crate::engine::Square;
use crate::tui::canvas::{EIGHTHS, Layer, Picture, Point};
use crate::tui::drawing::{Subject, Tip};
use crate::tui::look::{Look, Rgb};

pub fn colour(look: &Look, tone: Tone) -> Rgb {
    if tone == Tone::Good { look.theme.good_arrow } else { look.theme.bad_arrow }
}

/// One hop of an arrow across a checkerboard.
struct Diagonal {
    from: Point,
    to: Point,
    /// 1 or -1 each.
    right: i32,
    down: f32,
}

impl Diagonal {
    fn new(geometry: &Geometry, from: Square, to: Square) -> Option<Diagonal> {
        let [from, to] = [geometry.cells(from)?, geometry.cells(to)?].map(Point::middle_of);
        Some(Diagonal { from, to, right: (to.x - from.x).signum(), down: (to.y - from.y).signum() })
    }

    fn columns(&self) -> i32 {
        (self.to.x - self.from.x).abs()
    }

    /// Where the line is, so many columns on.
    fn at(&self, columns: i32) -> Point {
        self.from.towards(self.to, columns as f32 / self.columns() as f32)
    }

    fn head(&self) -> char {
        match (self.right > 0, self.down > 0.0) {
            (false, false) => '↖',
            (true, false) => '↗',
            (false, true) => '↙',
            (true, true) => '↘',
        }
    }

    fn shaft(&self) -> char {
        if (self.right > 0) == (self.down > 0.0) { '\\' } else { '/' }
    }
}

/// It has no head where a piece has landed. Unless it is a sprite, it would hide the pieces that it
/// crosses, and so goes under them.
pub fn on_checkerboard(
    picture: &mut Picture,
    look: &Look,
    geometry: &Geometry,
    view: &BoardView,
    arrow: &Arrow,
) {
    let (colour, rows) = (colour(look, arrow.tone), geometry.square.height);
    let hops = arrow.played.squares().windows(2);
    let hops: Vec<Diagonal> =
        hops.filter_map(|hop| Diagonal::new(geometry, hop[0], hop[1])).collect();
    let Some(last) = hops.last() else { return };
    let has_head = view.piece(arrow.played.destination()).is_none();
    if look.has_sprites {
        for (number, hop) in (1..).zip(&hops) {
            let subject = Subject::Arrow {
                across: (hop.to.x - hop.from.x) as i16,
                down: ((hop.to.y - hop.from.y) / EIGHTHS) as i16,
                is_first: number == 1 && view.piece(arrow.played.origin()).is_some(),
                tip: match (number == hops.len(), has_head) {
                    (false, _) => Tip::Joint,
                    (true, true) => Tip::Head,
                    (true, false) => Tip::Piece,
                },
            };
            let layer = if has_head { Layer::Arrow } else { Layer::Ground };
            picture.sprite(hop.from, layer, subject.drawn(geometry.square, colour));
        }
        return;
    } else if look.has_discs(rows) {
        // Block characters cannot show a slanting band that is less than a row thick.
        let half = (f32::from(rows) * EIGHTHS / 6.0).max(EIGHTHS / 2.0);
        for at in hops.iter().flat_map(|hop| (0..=hop.columns()).map(|columns| hop.at(columns))) {
            picture.strip(at.x, at.y - half..at.y + half, colour);
        }
        if has_head {
            block_head(picture, last, geometry, colour);
        }
    } else {
        for hop in &hops {
            let crossed = ((hop.to.y - hop.from.y).abs() / EIGHTHS).round();
            for share in (1..=crossed as u16).map(|row| f32::from(row) / crossed) {
                picture.stamp(hop.from.towards(hop.to, share), hop.shaft(), colour);
            }
            picture.stamp(
                hop.to.moved(-hop.right, 0.0),
                if rows == 1 { hop.shaft() } else { ' ' },
                colour,
            );
        }
    }
    if has_head {
        picture.stamp(last.to, last.head(), colour);
    }
}

/// A right angle that points along the diagonal, so that its two sides follow the cells' edges.
fn block_head(picture: &mut Picture, hop: &Diagonal, geometry: &Geometry, colour: Rgb) {
    let (columns, rows) = (i32::from(geometry.square.width), geometry.square.height);
    let ahead = f32::from(rows.div_ceil(3));
    let tip = hop.to.moved(hop.right * (columns / 3), hop.down * ahead * EIGHTHS);
    let length = columns * 2 / 3;
    let height = f32::from(rows) * EIGHTHS * 2.0 / 3.0;
    for back in 0..length {
        let far = tip.y - hop.down * height * (1.0 - back as f32 / length as f32);
        picture.strip(tip.x - hop.right * back, far.min(tip.y)..far.max(tip.y), colour);
    }
}

/// A bracket over the pieces of a row, from `start` down on to `landing`, each of which is the place
/// just above a piece's head. With `is_tall` it has a row more to use.
pub fn over_row(picture: &mut Picture, start: Point, landing: Point, is_tall: bool, colour: Rgb) {
    let up = if is_tall { -EIGHTHS } else { 0.0 };
    let [left, right] = [start.x.min(landing.x), start.x.max(landing.x)];
    for x in left..=right {
        let symbol = match (x == left, x == right) {
            (true, true) => '┃',
            (true, false) => '┏',
            (false, true) => '┓',
            (false, false) => '━',
        };
        picture.stamp(Point::new(x, landing.y + up), symbol, colour);
    }
    if is_tall {
        picture.stamp(start, '┃', colour);
    }
    picture.stamp(landing.moved(0, up + EIGHTHS), '▼', colour);
}
