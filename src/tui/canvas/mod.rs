//! What screens draw on. The canvas clips, adapts text to the terminal, and records click regions.
//! It tracks each cell's background, so that text can be kept legible over anything.

mod blocks;
mod picture;
mod sprites;

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::area::{after, below, centred, left, row};
use super::keymap::Input;
use super::look::{Legibility, Look, Rgb, Theme};
use blocks::Block;
use picture::Letter;

pub use picture::{ASPECT, EIGHTHS, Picture, Point};
pub use sprites::{Layer, Sprite, Sprites};

/// The role of a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Text,
    Strong,
    Muted,
    Accent,
    Good,
    Bad,
    /// Bold, in a colour of its own.
    Bold(Rgb),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub text: String,
    pub ink: Ink,
}

impl Ink {
    pub fn colour(self, theme: &Theme) -> Rgb {
        match self {
            Ink::Text | Ink::Strong => theme.text,
            Ink::Muted => theme.muted,
            Ink::Accent => theme.accent,
            Ink::Good => theme.good,
            Ink::Bad => theme.bad,
            Ink::Bold(colour) => colour,
        }
    }

    pub fn is_bold(self) -> bool {
        matches!(self, Ink::Strong | Ink::Bold(_))
    }

    pub fn says(self, text: impl Into<String>) -> Message {
        Message { text: text.into(), ink: self }
    }
}

/// In terminal columns.
pub fn width(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

pub fn wrap(text: &str, columns: u16) -> Vec<String> {
    let options = textwrap::Options::new(usize::from(columns.max(1)))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text.replace('\t', " "), options).into_iter().map(String::from).collect()
}

/// Wraps each of `parts`, starting a new line for each.
pub fn wrap_all(parts: &[Message], columns: u16) -> Vec<Message> {
    let lines_of = |part: &Message| {
        let ink = part.ink;
        wrap(&part.text, columns).into_iter().map(move |line| ink.says(line))
    };
    parts.iter().filter(|part| !part.text.is_empty()).flat_map(lines_of).collect()
}

/// What drawing a frame produces besides its cells.
#[derive(Default)]
pub struct Overlay {
    /// Click regions. Later ones lie on top, and `None` blocks those beneath.
    clicks: Vec<(Rect, Option<Input>)>,
    /// Where the terminal's own cursor goes, for screen readers to follow.
    pub focus: Option<Position>,
    /// Whether the cursor is visible there, for typing.
    pub is_caret: bool,
    /// Where to list the keys, on a screen whose board leaves no row for the key bar.
    pub keys: Option<Rect>,
    pub sprites: Sprites,
}

impl Overlay {
    pub fn click(&self, at: Position) -> Option<Input> {
        self.clicks.iter().rfind(|(area, _)| area.contains(at))?.1.clone()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CellStyle {
    ink: Rgb,
    background: Rgb,
    legibility: Legibility,
    is_bold: bool,
}

impl CellStyle {
    fn plain(ink: Rgb, background: Rgb) -> CellStyle {
        CellStyle { ink, background, legibility: Legibility::Ornament, is_bold: false }
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: &'a Look,
    /// Indexed like the buffer's cells.
    backgrounds: Vec<Rgb>,
    /// A cache: finding a legible ink or the nearest palette colour is slow, and a frame has few
    /// styles.
    styles: HashMap<CellStyle, Style>,
    last_style: Option<(CellStyle, Style)>,
    pub overlay: Overlay,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, look: &'a Look) -> Canvas<'a> {
        let mut canvas = Canvas {
            backgrounds: vec![look.theme.background; buffer.content.len()],
            overlay: Overlay { sprites: Sprites::new(buffer.area), ..Overlay::default() },
            buffer,
            look,
            styles: HashMap::new(),
            last_style: None,
        };
        canvas.clear(canvas.area());
        canvas
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    fn style(&mut self, cell_style: CellStyle) -> Style {
        if let Some((_, style)) = self.last_style.filter(|&(last, _)| last == cell_style) {
            return style;
        }
        let CellStyle { ink, background, legibility, is_bold } = cell_style;
        let look = self.look;
        let work_out = || {
            let style = look.style(look.legible(ink, background, legibility), background);
            if is_bold { look.emboldened(style) } else { style }
        };
        let style = *self.styles.entry(cell_style).or_insert_with(work_out);
        self.last_style = Some((cell_style, style));
        style
    }

    fn background(&self, at: Position) -> Rgb {
        self.backgrounds[self.buffer.index_of(at.x, at.y)]
    }

    fn set(&mut self, at: Position, symbol: char, cell_style: CellStyle) {
        self.overlay.sprites.hide(at);
        self.set_under_sprites(at, symbol, cell_style);
    }

    fn set_under_sprites(&mut self, at: Position, symbol: char, cell_style: CellStyle) {
        let style = self.style(cell_style);
        let index = self.buffer.index_of(at.x, at.y);
        self.backgrounds[index] = cell_style.background;
        self.buffer.content[index].set_char(symbol).set_style(style);
    }

    pub fn fill(&mut self, area: Rect, background: Rgb) {
        let area = area.intersection(self.area());
        let blank = CellStyle::plain(self.look.theme.text, background);
        for line in area.rows().filter(|line| !line.is_empty()) {
            // A double-width character just to the left would hide the first cell.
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

    /// Blanks the characters in `area`, and keeps each cell's background.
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
        let max_width = if is_cut { area.width - 1 } else { area.width };
        let (mut end, _) =
            self.buffer.set_stringn(area.x, area.y, &text, max_width.into(), Style::new());
        if is_cut {
            (end, _) = self.buffer.set_stringn(end, area.y, charset.adapt("…"), 1, Style::new());
        }
        let is_bold = ink.is_bold();
        let ink = ink.colour(&self.look.theme);
        for at in left(row(area, 0), end - area.x).positions() {
            let style = self.style(CellStyle {
                ink,
                background: self.background(at),
                legibility: Legibility::Text,
                is_bold,
            });
            self.buffer[at].set_style(style);
            self.overlay.sprites.hide(at);
        }
        after(area, end - area.x)
    }

    /// One right-aligned line. Returns the area to its left, less a space.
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

    /// Like `paragraph`, but text that does not fit is left out whole.
    pub fn whole_paragraph(&mut self, area: Rect, text: &str, ink: Ink) -> Rect {
        let fits = wrap(text, area.width).len() <= area.height.into();
        if fits { self.paragraph(area, text, ink) } else { area }
    }

    /// Returns the rows below it.
    pub fn heading(&mut self, area: Rect, title: &str) -> Rect {
        self.text(row(area, 0), title, Ink::Muted);
        below(area, 1)
    }

    /// A decorative character, drawn only if the cell is blank.
    pub fn ornament(&mut self, at: Position, symbol: char, ink: Rgb) {
        if self.buffer.cell(at).is_some_and(|cell| cell.symbol() == " ") {
            let cell_style = CellStyle::plain(ink, self.background(at));
            self.set_under_sprites(at, self.look.charset.stand_in(symbol), cell_style);
        }
    }

    pub fn picture(&mut self, picture: &Picture) {
        let look = self.look;
        let area = self.area();
        for (at, cell) in picture.cells().filter(|&(at, _)| area.contains(at)) {
            let plain = |background| CellStyle::plain(look.theme.text, background);
            if let Some(Letter { symbol, ink, legibility, is_bold }) = cell.letter {
                let background = cell.pixels.commonest();
                self.set(
                    at,
                    look.charset.stand_in(symbol),
                    CellStyle { ink, background, legibility, is_bold },
                );
            } else if !look.has_blocks() {
                self.set(at, ' ', plain(cell.pixels.commonest()));
            } else {
                let Block { symbol, ink, background } = picture.block(at, cell);
                if symbol != ' ' && look.tells_apart(ink, background) {
                    self.set(at, symbol, CellStyle::plain(ink, background));
                } else {
                    self.set(at, ' ', plain(background));
                }
            }
        }
        let shown = picture.cells().filter(|&(at, cell)| area.contains(at) && !cell.hides_sprites);
        self.overlay.sprites.add(&picture.sprites, shown.map(|(at, _)| at));
        self.overlay.sprites.expected.extend(&picture.expected);
    }

    pub fn on_click(&mut self, area: Rect, input: Input) {
        self.overlay.clicks.push((area, Some(input)));
    }

    /// Paints over `area`, and blocks the click regions in it.
    pub fn cover(&mut self, area: Rect, background: Rgb) {
        self.fill(area, background);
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
