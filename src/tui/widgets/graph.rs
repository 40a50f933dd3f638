//! Graphs: of levels and ratings, and of winning chances, which run from -1 to 1 for the first player.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::engine::ai::Level;
use crate::engine::sets::Tokens;
use crate::engine::{GameKind, Side};
use crate::tui::area::{above, after, below, bottom, left, row, top};
use crate::tui::board::Orientation;
use crate::tui::canvas::{Canvas, EIGHTHS, Ink, Picture, width};
use crate::tui::keymap::Input;
use crate::tui::look::{Look, Rgb};
use crate::words::{self, PlayerNames};

/// Each side's colour, such that both show on the page.
fn colours(look: &Look, kind: GameKind) -> [Rgb; 2] {
    const LEAST_CONTRAST: f32 = 1.7;
    let page = look.theme.background;
    if !look.has_colour() {
        return [Rgb::WHITE, page];
    }
    Side::BOTH.map(|side| {
        let tokens = kind.profile().tokens;
        let colour = look.theme.piece(tokens, side);
        let softened = look.shade(colour, page, if tokens == Tokens::Shapes { 0.25 } else { 0.08 });
        softened.adjusted_for(page, |colour| {
            look.shown(colour).contrast(look.shown(page)) >= LEAST_CONTRAST
        })
    })
}

fn share(chances: f32) -> f32 {
    (chances + 1.0) / 2.0
}

fn top_of(area: Rect) -> f32 {
    f32::from(area.y) * EIGHTHS
}

fn foot_of(area: Rect) -> f32 {
    f32::from(area.bottom()) * EIGHTHS
}

/// The evaluation bar. The near side's share grows from the bottom, or from the left.
pub fn bar(
    canvas: &mut Canvas,
    area: Rect,
    kind: GameKind,
    orientation: Orientation,
    chances: f32,
) {
    let near = orientation.near();
    let near_share = share(if near == Side::First { chances } else { -chances });
    let [near_colour, far_colour] =
        [near, !near].map(|side| colours(canvas.look, kind)[side.index()]);
    let mut picture = Picture::new(area, far_colour, canvas.look);
    if area.height > 1 {
        let level = foot_of(area) - near_share * f32::from(area.height) * EIGHTHS;
        picture.strip(area.x.into(), level..foot_of(area), near_colour);
    } else {
        picture.fill(left(area, (near_share * f32::from(area.width)).round() as u16), near_colour);
    }
    canvas.picture(&picture);
}

/// A stacked bar of the first player's wins, the draws and the second player's wins, with each
/// count where it fits. Without colour only the counts are shown.
pub fn results(canvas: &mut Canvas, line: Rect, kind: GameKind, counts: [usize; 3]) {
    let look = canvas.look;
    let total: usize = counts.iter().sum();
    if total == 0 {
        canvas.text(line, "unfinished", Ink::Muted);
        return;
    } else if !look.has_colour() {
        let [first, draws, second] = counts;
        let forms = [format!(" +{first} ={draws} -{second}"), format!("{first}/{draws}/{second}")];
        canvas.first_that_fits(line, &forms, Ink::Text);
        return;
    }
    let [first, second] = colours(look, kind);
    let (mut counted, mut start) = (0, 0);
    for (count, colour) in counts.into_iter().zip([first, first.blend(second, 0.5), second]) {
        counted += count;
        let end = ((counted * usize::from(line.width) + total / 2) / total) as u16;
        let part = after(left(line, end), start);
        canvas.fill(part, colour);
        if width(&count.to_string()) + 2 <= part.width {
            canvas.text_centred(part, &count.to_string(), Ink::Text);
        }
        start = end;
    }
}

/// One ply of a game.
#[derive(Clone, Copy)]
pub struct Point {
    /// `None` until the ply has been analysed.
    pub chances: Option<f32>,
    /// The verdict's sign, if the move is a fault.
    pub sign: Option<(&'static str, Ink)>,
}

/// The plies that one of `columns` stands for: at least one.
fn plies_in(column: u16, columns: u16, plies: usize) -> Range<usize> {
    let boundary = |column: u16| usize::from(column) * plies / usize::from(columns);
    boundary(column)..boundary(column + 1).max(boundary(column) + 1)
}

/// A game's plies, and the one that is on the board.
pub struct Plies {
    pub points: Vec<Point>,
    pub current: Option<usize>,
}

/// The fewest rows for `history`: two for the bars, two for their labels, and one for the signs.
pub const LOWEST_HISTORY: u16 = 5;

/// Who was ahead through a game: bars rise from the middle for the near side, and hang from it for
/// the other. The last row marks the faults and the current ply. A click sends its ply as `Input::Row`.
pub fn history(
    canvas: &mut Canvas,
    area: Rect,
    names: &PlayerNames,
    orientation: Orientation,
    Plies { points, current }: &Plies,
) {
    /// A lead of a man has to show, in a row or two.
    const CONTRAST: f32 = 0.6;
    if area.height < LOWEST_HISTORY || points.is_empty() {
        return;
    }
    let (look, near) = (canvas.look, orientation.near());
    let plot = top(below(area, 1), (area.height - 3) / 2 * 2);
    let area = top(area, plot.height + 3);
    for (side, line, arrow) in [(near, 0, '↑'), (!near, plot.height + 1, '↓')] {
        let texts = [words::review::ahead(names, side), names.name(side).to_owned()];
        let rest = after(canvas.text(row(area, line), &arrow.to_string(), Ink::Muted), 1);
        canvas.first_that_fits(rest, &texts, Ink::Muted);
    }
    let level = top_of(plot).midpoint(foot_of(plot));
    let mut picture = Picture::new(plot, look.theme.panel, look);
    let mut last_plies = 0..0;
    let mut cursor = None;
    let mut signs = Vec::new();
    for (cells, column) in area.columns().zip(0..) {
        let plies = plies_in(column, area.width, points.len());
        let is_first_column = plies != last_plies;
        let under = after(bottom(area, 1), column);
        if is_first_column {
            let marked = points[plies.clone()].iter().filter_map(|point| point.sign);
            signs.extend(marked.map(|sign| (under, sign)));
        }
        if is_first_column && current.is_some_and(|ply| plies.contains(&ply)) {
            cursor = Some(under);
            if look.has_colour() {
                picture.fill(cells, look.shade(look.theme.panel, look.theme.accent, 0.6));
            }
        }
        if let Some(chances) = points[plies.end - 1].chances {
            let lead = if near == Side::First { chances } else { -chances };
            let height = (lead.abs().powf(CONTRAST) * (level - top_of(plot))).max(1.0);
            let (bar, colour) = if lead < 0.0 {
                (level..level + height, look.theme.bad)
            } else {
                (level - height..level, look.theme.good)
            };
            picture.strip(cells.x.into(), bar, if look.has_colour() { colour } else { Rgb::WHITE });
        }
        canvas.on_click(cells, Input::Row(plies.start));
        last_plies = plies;
    }
    canvas.picture(&picture);
    // Where signs are too close, the graver is shown. In colour the cursor has its column already.
    signs.sort_by_key(|&(_, (_, ink))| ink != Ink::Bad);
    let arrow = cursor.map(|under| (under, ("↑", Ink::Accent)));
    signs.splice(if look.has_colour() { signs.len()..signs.len() } else { 0..0 }, arrow);
    let mut taken: Vec<Rect> = Vec::new();
    for (under, (sign, ink)) in signs {
        let cells = left(under, width(sign) + 1);
        if width(sign) <= under.width && !taken.iter().any(|other| other.intersects(cells)) {
            canvas.text(cells, sign, ink);
            taken.push(cells);
        }
    }
}

/// The levels as stairs, numbered. A tick marks each that is `beaten`, and an arrow the `suited` one.
pub fn ladder(canvas: &mut Canvas, area: Rect, suited: Level, beaten: &[Level]) {
    let (look, count) = (canvas.look, u16::from(Level::MASTER.number()));
    let (stride, plot) = (area.width / count, above(area, 2));
    let mut picture = Picture::new(plot, look.theme.background, look);
    for (level, place) in Level::all().zip(0..) {
        let step = left(after(area, place * stride), stride);
        let (colour, mark) = match (level == suited, beaten.contains(&level)) {
            (true, _) => (look.theme.accent, Ink::Accent.says("↑")),
            (_, true) => (look.theme.good, Ink::Good.says("✓")),
            _ => (look.theme.faint, Ink::Text.says("")),
        };
        let height = f32::from((place + 1) * plot.height) / f32::from(count) * EIGHTHS;
        for x in step.x..step.right() - u16::from(stride > 2) {
            let colour = if look.has_colour() { colour } else { Rgb::WHITE };
            picture.strip(x.into(), foot_of(plot) - height.max(1.0)..foot_of(plot), colour);
        }
        canvas.text(bottom(step, 1), &mark.text, mark.ink);
        let number = level.number();
        if stride > 2 || number == 1 || number % 5 == 0 {
            canvas.text(
                after(row(bottom(area, 2), 0), place * stride),
                &number.to_string(),
                Ink::Muted,
            );
        }
    }
    canvas.picture(&picture);
}

/// A bar that is filled for `part` of `whole`.
pub fn meter(canvas: &mut Canvas, line: Rect, part: usize, whole: usize) {
    let look = canvas.look;
    if look.has_blocks() && look.has_colour() && !line.is_empty() {
        let full = (part * usize::from(line.width)).div_ceil(whole.max(1));
        let mut picture = Picture::new(line, look.theme.background, look);
        for (x, column) in (line.x..line.right()).zip(0..) {
            let colour = if column < full { look.theme.good } else { look.theme.faint };
            picture.strip(x.into(), foot_of(line) - EIGHTHS / 2.0..foot_of(line), colour);
        }
        canvas.picture(&picture);
    }
}

/// A column chart of as many of the latest `values` as fit, with the ends of its scale.
pub fn columns(canvas: &mut Canvas, area: Rect, values: &[f64]) {
    const SCALE_WIDTH: u16 = 5;
    const WIDEST_COLUMN: usize = 4;
    const ROUNDING: f64 = 100.0;
    let plot = after(area, SCALE_WIDTH);
    let values = &values[values.len().saturating_sub(plot.width.into())..];
    if plot.is_empty() || values.is_empty() {
        return;
    }
    let high = (values.iter().copied().fold(f64::MIN, f64::max) / ROUNDING).ceil() * ROUNDING;
    let low = (values.iter().copied().fold(f64::MAX, f64::min) / ROUNDING - 1.0).floor() * ROUNDING;
    canvas.text(bottom(area, 1), &format!("{low:4.0}"), Ink::Muted);
    canvas.text(top(area, 1), &format!("{high:4.0}"), Ink::Muted);

    let look = canvas.look;
    let mut picture = Picture::new(plot, look.theme.panel, look);
    let stride = (usize::from(plot.width) / values.len()).min(WIDEST_COLUMN);
    for (place, value) in values.iter().enumerate() {
        let level = foot_of(plot)
            - ((value - low) / (high - low)) as f32 * f32::from(plot.height) * EIGHTHS;
        let colour = if place + 1 < values.len() { look.theme.muted } else { look.theme.accent };
        let colour = if look.has_colour() { colour } else { Rgb::WHITE };
        for column in 0..stride - usize::from(stride > 2) {
            picture.strip(
                i32::from(plot.x) + (place * stride + column) as i32,
                level..foot_of(plot),
                colour,
            );
        }
    }
    canvas.picture(&picture);
}
