//! What screens draw on. It clips, adapts text to the terminal, and notes what a click would mean.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::keymap::Input;
use super::look::{Depth, Look, Rgb};

/// The role of a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Text,
    Strong,
    Muted,
    Accent,
    Good,
    Bad,
}

/// A picture with two pixels to a cell, one above the other.
pub struct Pixels {
    pub width: u16,
    pub height: u16,
    colours: Vec<Rgb>,
}

impl Pixels {
    pub fn new(width: u16, rows: u16, colour: Rgb) -> Pixels {
        Pixels {
            width,
            height: 2 * rows,
            colours: vec![colour; usize::from(width) * usize::from(rows) * 2],
        }
    }

    /// `None` outside the picture.
    pub fn at(&mut self, x: u16, y: u16) -> Option<&mut Rgb> {
        self.colours
            .get_mut(usize::from(y) * usize::from(self.width) + usize::from(x))
            .filter(|_| x < self.width)
    }

    pub fn fill(&mut self, area: Rect, colour: Rgb) {
        for Position { x, y } in area.positions() {
            self.at(x, y).into_iter().for_each(|pixel| *pixel = colour);
        }
    }
}

/// What a frame leaves behind, besides its cells.
#[derive(Default)]
pub struct Overlay {
    /// Later ones lie on top.
    pub clicks: Vec<(Rect, Input)>,
    /// Where the terminal's own cursor goes, for screen readers to follow.
    pub focus: Option<Position>,
    /// Whether the cursor is visible there, for typing.
    pub is_caret: bool,
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: &'a Look,
    /// What text is drawn on.
    pub ground: Rgb,
    pub overlay: Overlay,
}

/// Row `index` of `area`; empty if there is none.
pub fn row(area: Rect, index: u16) -> Rect {
    Rect { height: 1, ..below(area, index) }.intersection(area)
}

/// `area` less its first `rows`.
pub fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// `area` less its first `columns`.
pub fn after(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// The first `rows` of `area`.
pub fn top(area: Rect, rows: u16) -> Rect {
    Rect { height: rows.min(area.height), ..area }
}

/// The first `columns` of `area`.
pub fn left(area: Rect, columns: u16) -> Rect {
    Rect { width: columns.min(area.width), ..area }
}

pub fn width(text: &str) -> u16 {
    text.width().min(u16::MAX.into()) as u16
}

pub fn wrap(text: &str, columns: u16) -> Vec<String> {
    let options = textwrap::Options::new(usize::from(columns.max(1)))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, look: &'a Look) -> Canvas<'a> {
        let mut canvas =
            Canvas { buffer, look, ground: look.theme.background, overlay: Overlay::default() };
        canvas.clear(canvas.area());
        canvas
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn clear(&mut self, area: Rect) {
        let style = self.style(Ink::Text);
        for position in area.intersection(self.area()).positions() {
            self.buffer[position].set_char(' ').set_style(style);
        }
    }

    /// Draws on the selection's colour within `area`, if `is_selected`.
    pub fn highlighted(&mut self, area: Rect, is_selected: bool, draw: impl FnOnce(&mut Self)) {
        let ground = self.ground;
        if is_selected {
            self.ground = self.look.theme.selection;
            self.clear(area);
        }
        draw(self);
        self.ground = ground;
    }

    fn style(&self, ink: Ink) -> Style {
        let theme = &self.look.theme;
        let colour = match ink {
            Ink::Text | Ink::Strong => theme.text,
            Ink::Muted => theme.muted,
            Ink::Accent => theme.accent,
            Ink::Good => theme.good,
            Ink::Bad => theme.bad,
        };
        let style = self.look.style(colour, self.ground);
        if ink == Ink::Strong { style.add_modifier(Modifier::BOLD) } else { style }
    }

    /// One line, cut short with an ellipsis if need be. Returns the rest of the line.
    pub fn styled(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return area;
        }
        let text = self.look.charset.adapt(text);
        let is_cut = width(&text) > area.width;
        let (mut end, _) = self.buffer.set_stringn(
            area.x,
            area.y,
            &text,
            usize::from(area.width - u16::from(is_cut)),
            style,
        );
        if is_cut {
            (end, _) = self.buffer.set_stringn(end, area.y, self.look.charset.adapt("…"), 1, style);
        }
        after(area, end - area.x)
    }

    pub fn text(&mut self, area: Rect, text: &str, ink: Ink) -> Rect {
        self.styled(area, text, self.style(ink))
    }

    /// One line against the right edge. Returns what is left of it, less a space.
    pub fn text_right(&mut self, area: Rect, text: &str, ink: Ink) -> Rect {
        let gap = area.width.saturating_sub(width(text));
        self.text(after(area, gap), text, ink);
        left(area, gap.saturating_sub(1))
    }

    /// Wrapped text. Returns the rows below it.
    pub fn paragraph(&mut self, area: Rect, text: &str, ink: Ink) -> Rect {
        let mut lines = if text.is_empty() { Vec::new() } else { wrap(text, area.width) };
        if area.height > 0 && lines.len() > usize::from(area.height) {
            // The last row takes all that is left, and so ends in an ellipsis.
            let rest = lines.split_off(usize::from(area.height) - 1).join(" ");
            lines.push(rest);
        }
        for (line, index) in lines.iter().zip(0..area.height) {
            self.text(row(area, index), line, ink);
        }
        below(area, lines.len().min(area.height.into()) as u16)
    }

    /// "Moves ──────". Returns the rows below it.
    pub fn heading(&mut self, area: Rect, title: &str) -> Rect {
        let rest = after(self.text(row(area, 0), title, Ink::Muted), 1);
        self.text(rest, &"─".repeat(rest.width.into()), Ink::Muted);
        below(area, 1)
    }

    pub fn picture(&mut self, at: Position, pixels: &Pixels) {
        let (look, columns) = (self.look, usize::from(pixels.width));
        for Position { x, y } in Rect::new(at.x, at.y, pixels.width, pixels.height / 2)
            .intersection(self.area())
            .positions()
        {
            let index = 2 * usize::from(y - at.y) * columns + usize::from(x - at.x);
            let (upper, lower) = (pixels.colours[index], pixels.colours[index + columns]);
            // Spaces and lower half blocks leave no seams between rows, as full blocks do.
            let symbol = if upper != lower && look.has_half_blocks() { '▄' } else { ' ' };
            let ink =
                if symbol == ' ' || look.depth == Depth::None { look.theme.text } else { lower };
            self.buffer[(x, y)].set_char(symbol).set_style(look.style(ink, upper));
        }
    }

    pub fn on_click(&mut self, area: Rect, input: Input) {
        self.overlay.clicks.push((area, input));
    }

    pub fn focus(&mut self, at: Position) {
        if !self.overlay.is_caret {
            self.overlay.focus = Some(at);
        }
    }

    pub fn caret(&mut self, at: Position) {
        (self.overlay.focus, self.overlay.is_caret) = (Some(at), true);
    }
}
