//! The canvas clips, adapts text to the terminal, and notes what a click would mean.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use super::pixels::Pixels;
use super::text::{Ink, width, wrap};
use crate::tui::area::{after, below, left, row};
use crate::tui::keymap::Input;
use crate::tui::look::{Depth, Look, Rgb};

/// What a frame leaves behind, besides its cells.
#[derive(Default)]
pub struct Overlay {
    /// Later ones lie on top.
    clicks: Vec<(Rect, Input)>,
    /// Where the terminal's own cursor goes, for screen readers to follow.
    pub focus: Option<Position>,
    /// Whether the cursor is visible there, for typing.
    pub is_caret: bool,
}

impl Overlay {
    pub fn click(&self, at: Position) -> Option<Input> {
        self.clicks.iter().rfind(|(area, _)| area.contains(at)).map(|(_, input)| input.clone())
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: &'a Look,
    /// What text is drawn on.
    ground: Rgb,
    pub overlay: Overlay,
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
        let charset = self.look.charset;
        let text = charset.adapt(text);
        let is_cut = width(&text) > area.width;
        let room = if is_cut { area.width - 1 } else { area.width };
        let (mut end, _) = self.buffer.set_stringn(area.x, area.y, &text, room.into(), style);
        if is_cut {
            (end, _) = self.buffer.set_stringn(end, area.y, charset.adapt("…"), 1, style);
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

    /// "Moves ──────". Returns the rows below it.
    pub fn heading(&mut self, area: Rect, title: &str) -> Rect {
        let rest = after(self.text(row(area, 0), title, Ink::Muted), 1);
        self.text(rest, &"─".repeat(rest.width.into()), Ink::Muted);
        below(area, 1)
    }

    pub fn picture(&mut self, at: Position, pixels: &Pixels) {
        let look = self.look;
        let cells = Rect::new(at.x, at.y, pixels.area().width, pixels.area().height / 2);
        // Finding a palette's nearest colour is slow, and a picture has few of them.
        let mut styles = HashMap::new();
        for cell in cells.intersection(self.area()).positions() {
            let (x, y) = (cell.x - at.x, 2 * (cell.y - at.y));
            let upper = pixels.get(Position::new(x, y));
            let lower = pixels.get(Position::new(x, y + 1));
            // Spaces and lower half blocks leave no seams between rows, as full blocks do.
            let is_split = upper != lower && look.has_half_blocks();
            let ink = if is_split && look.depth != Depth::None { lower } else { look.theme.text };
            let style = *styles.entry((ink, upper)).or_insert_with(|| look.style(ink, upper));
            self.buffer[cell].set_char(if is_split { '▄' } else { ' ' }).set_style(style);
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
        self.overlay.focus = Some(at);
        self.overlay.is_caret = true;
    }
}
