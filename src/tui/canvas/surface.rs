//! The canvas clips, adapts text to the terminal, and notes what a click would mean.
//!
//! It knows the ground of every cell, so text can be written over anything and still be read.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::blocks::Block;
use super::picture::{Letter, Picture};
use super::text::{Ink, width, wrap};
use crate::tui::area::{after, below, centred, left, row};
use crate::tui::keymap::Input;
use crate::tui::look::{Legibility, Look, Rgb};

/// What a frame leaves behind, besides its cells.
#[derive(Default)]
pub struct Overlay {
    /// Later ones lie on top. `None` covers those beneath.
    clicks: Vec<(Rect, Option<Input>)>,
    /// Where the terminal's own cursor goes, for screen readers to follow.
    pub focus: Option<Position>,
    /// Whether the cursor is visible there, for typing.
    pub is_caret: bool,
    /// Where the keys go, on a screen whose board leaves no row for their bar.
    pub keys: Option<Rect>,
}

impl Overlay {
    pub fn click(&self, at: Position) -> Option<Input> {
        self.clicks.iter().rfind(|(area, _)| area.contains(at))?.1.clone()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Colouring {
    ink: Rgb,
    ground: Rgb,
    need: Legibility,
    is_bold: bool,
}

impl Colouring {
    fn plain(ink: Rgb, ground: Rgb) -> Colouring {
        Colouring { ink, ground, need: Legibility::Ornament, is_bold: false }
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: &'a Look,
    /// Of each cell in the buffer.
    grounds: Vec<Rgb>,
    /// Finding a legible ink or a palette's nearest colour is slow, and a frame has few colours.
    styles: HashMap<Colouring, Style>,
    last_style: Option<(Colouring, Style)>,
    pub overlay: Overlay,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, look: &'a Look) -> Canvas<'a> {
        let mut canvas = Canvas {
            grounds: vec![look.theme.background; buffer.content.len()],
            buffer,
            look,
            styles: HashMap::new(),
            last_style: None,
            overlay: Overlay::default(),
        };
        canvas.clear(canvas.area());
        canvas
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    fn style(&mut self, colouring: Colouring) -> Style {
        if let Some((_, style)) = self.last_style.filter(|&(last, _)| last == colouring) {
            return style;
        }
        let Colouring { ink, ground, need, is_bold } = colouring;
        let look = self.look;
        let work_out = || {
            let style = look.style(look.legible(ink, ground, need), ground);
            if is_bold { look.emboldened(style) } else { style }
        };
        let style = *self.styles.entry(colouring).or_insert_with(work_out);
        self.last_style = Some((colouring, style));
        style
    }

    fn ground(&self, at: Position) -> Rgb {
        self.grounds[self.buffer.index_of(at.x, at.y)]
    }

    fn set(&mut self, at: Position, symbol: char, colouring: Colouring) {
        let style = self.style(colouring);
        let index = self.buffer.index_of(at.x, at.y);
        self.grounds[index] = colouring.ground;
        self.buffer.content[index].set_char(symbol).set_style(style);
    }

    pub fn fill(&mut self, area: Rect, ground: Rgb) {
        let area = area.intersection(self.area());
        let blank = Colouring::plain(self.look.theme.text, ground);
        for line in area.rows().filter(|line| !line.is_empty()) {
            // A wide letter just outside would hide the first cell.
            if let Some(before) = self.buffer.cell_mut((line.x.wrapping_sub(1), line.y))
                && width(before.symbol()) > 1
            {
                before.set_char(' ');
            }
            for at in line.positions() {
                self.set(at, ' ', blank);
            }
        }
    }

    /// Takes away the letters and shapes in `area`, and leaves each cell its ground.
    pub fn wipe(&mut self, area: Rect) {
        for at in area.intersection(self.area()).positions() {
            self.buffer[at].set_char(' ');
        }
    }

    pub fn clear(&mut self, area: Rect) {
        self.fill(area, self.look.theme.background);
    }

    /// One line, cut short with an ellipsis if need be. Returns the rest of the line.
    pub fn text(&mut self, area: Rect, text: &str, ink: Ink) -> Rect {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return area;
        }
        let charset = self.look.charset;
        let text = charset.adapt(text);
        let is_cut = width(&text) > area.width;
        let room = if is_cut { area.width - 1 } else { area.width };
        let (mut end, _) =
            self.buffer.set_stringn(area.x, area.y, &text, room.into(), Style::new());
        if is_cut {
            (end, _) = self.buffer.set_stringn(end, area.y, charset.adapt("…"), 1, Style::new());
        }
        let is_bold = ink.is_bold();
        let ink = ink.colour(&self.look.theme);
        for at in left(row(area, 0), end - area.x).positions() {
            let style = self.style(Colouring {
                ink,
                ground: self.ground(at),
                need: Legibility::Text,
                is_bold,
            });
            self.buffer[at].set_style(style);
        }
        after(area, end - area.x)
    }

    /// One line against the right edge. Returns what is left of it, less a space.
    pub fn text_right(&mut self, area: Rect, text: &str, ink: Ink) -> Rect {
        let gap = area.width.saturating_sub(width(text));
        self.text(after(area, gap), text, ink);
        left(area, gap.saturating_sub(1))
    }

    pub fn text_centred(&mut self, area: Rect, text: &str, ink: Ink) {
        self.text(centred(area, width(text)), text, ink);
    }

    /// The first of `texts` that fits, or else the last.
    pub fn first_that_fits(&mut self, area: Rect, texts: &[String], ink: Ink) {
        if let Some(text) = texts.iter().find(|text| width(text) <= area.width).or(texts.last()) {
            self.text(area, text, ink);
        }
    }

    /// Wrapped text. Returns the rows below it.
    pub fn paragraph(&mut self, area: Rect, text: &str, ink: Ink) -> Rect {
        if text.is_empty() || area.height == 0 {
            return area;
        }
        let mut lines = wrap(text, area.width);
        if lines.len() > usize::from(area.height) {
            // The last row takes all that is left, and so ends in an ellipsis.
            let rest = lines.split_off(usize::from(area.height) - 1).join(" ");
            lines.push(rest);
        }
        for (line, place) in lines.iter().zip(area.rows()) {
            self.text(place, line, ink);
        }
        below(area, lines.len() as u16)
    }

    /// Returns the rows below it.
    pub fn heading(&mut self, area: Rect, title: &str) -> Rect {
        self.text(row(area, 0), title, Ink::Muted);
        below(area, 1)
    }

    /// One letter that is only looked at, behind whatever is there.
    pub fn ornament(&mut self, at: Position, symbol: char, ink: Rgb) {
        if self.buffer.cell(at).is_some_and(|cell| cell.symbol() == " ") {
            let colouring = Colouring::plain(ink, self.ground(at));
            self.set(at, self.look.charset.stand_in(symbol), colouring);
        }
    }

    pub fn picture(&mut self, picture: &Picture) {
        let look = self.look;
        let area = self.area();
        for (at, cell) in picture.cells().filter(|&(at, _)| area.contains(at)) {
            let plain = |ground| Colouring::plain(look.theme.text, ground);
            if let Some(Letter { symbol, ink, need, is_bold }) = cell.letter {
                let ground = cell.pixels.commonest();
                self.set(
                    at,
                    look.charset.stand_in(symbol),
                    Colouring { ink, ground, need, is_bold },
                );
            } else if !look.has_blocks() {
                self.set(at, ' ', plain(cell.pixels.commonest()));
            } else {
                let Block { symbol, ink, ground } = cell.pixels.block(cell.backdrop);
                if symbol != ' ' && look.tells_apart(ink, ground) {
                    self.set(at, symbol, Colouring::plain(ink, ground));
                } else {
                    self.set(at, ' ', plain(ground));
                }
            }
        }
    }

    pub fn on_click(&mut self, area: Rect, input: Input) {
        self.overlay.clicks.push((area, Some(input)));
    }

    /// Hides what has been drawn in `area`, from the mouse too.
    pub fn cover(&mut self, area: Rect, ground: Rgb) {
        self.fill(area, ground);
        self.overlay.clicks.push((area, None));
    }

    pub fn focus(&mut self, at: Position) {
        if !self.overlay.is_caret {
            self.overlay.focus = Some(at);
        }
    }

    pub fn caret(&mut self, at: Position) {
        self.overlay.focus = Some(at);
        self.overlay.is_caret = true;
    }
}
