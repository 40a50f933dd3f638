//! How things are drawn, given the settings and what the terminal can do.

mod capabilities;
mod colour;
mod theme;

use ratatui::style::{Color, Modifier, Style};

use crate::engine::Piece;
use crate::engine::sets::Tokens;
use crate::store::settings::{Characters, Colours, Numbers, Pieces, Settings};

pub use capabilities::{Capabilities, Charset, ColourDepth};
pub use colour::{Legibility, Rgb};
pub use theme::{Theme, Themes};

/// The settings and the terminal's capabilities, combined.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub theme: Theme,
    pub depth: ColourDepth,
    pub charset: Charset,
    pub pieces: Pieces,
    pub numbers: Numbers,
    /// Whether pictures have sprites in place of blocks. The terminal decides it for each frame.
    pub has_sprites: bool,
}

impl Look {
    pub fn new(settings: &Settings, theme: Theme, capabilities: Capabilities) -> Look {
        let depth = match settings.colours {
            Colours::Auto => capabilities.depth,
            Colours::Full => ColourDepth::Full,
            Colours::Palette => ColourDepth::Palette,
            Colours::Basic => ColourDepth::Basic,
            Colours::None => ColourDepth::None,
        };
        let charset = match settings.characters {
            Characters::Auto => capabilities.charset,
            Characters::Unicode => Charset::Unicode,
            Characters::Narrow => Charset::Narrow,
            Characters::Ascii => Charset::Ascii,
        };
        let theme = match depth {
            ColourDepth::Full | ColourDepth::Palette => theme,
            ColourDepth::Basic => Theme::basic(),
            ColourDepth::None => Theme::colourless(),
        };
        let Settings { pieces, numbers, .. } = *settings;
        Look { theme, depth, charset, pieces, numbers, has_sprites: false }
    }

    pub fn has_colour(&self) -> bool {
        self.depth != ColourDepth::None
    }

    pub fn has_blocks(&self) -> bool {
        self.charset == Charset::Unicode
    }

    /// Whether there are enough colours for blending.
    pub fn has_shades(&self) -> bool {
        matches!(self.depth, ColourDepth::Full | ColourDepth::Palette)
    }

    /// Whether pieces are more than their glyphs, where there is room.
    pub fn has_figures(&self) -> bool {
        matches!(self.pieces, Pieces::Pictures | Pieces::Blocks)
    }

    /// Whether checkers are round, on a square of this many rows.
    pub fn has_discs(&self, rows: u16) -> bool {
        self.has_sprites
            || (rows > 1 && self.has_figures() && self.has_blocks() && self.has_colour())
    }

    pub fn wants_sprites(&self) -> bool {
        self.pieces == Pieces::Pictures && self.has_blocks() && self.has_shades()
    }

    /// `share` of the way from one colour to another; or, without shades, the nearer of the two.
    pub fn shade(&self, from: Rgb, to: Rgb, share: f32) -> Rgb {
        from.blend(to, if self.has_shades() { share } else { share.round() })
    }

    /// How `colour` will look on this terminal.
    pub fn shown(&self, colour: Rgb) -> Rgb {
        match self.colour(colour) {
            Color::Indexed(index) => Rgb::of_index(index),
            _ => colour,
        }
    }

    pub fn tells_apart(&self, one: Rgb, other: Rgb) -> bool {
        one != other && (self.has_colour() || one.is_bright() != other.is_bright())
    }

    /// `ink`, darkened or lightened if need be to have enough contrast with `background`.
    pub fn legible(&self, ink: Rgb, background: Rgb, legibility: Legibility) -> Rgb {
        if !self.has_colour() || legibility == Legibility::Ornament {
            return ink;
        }
        let shown_background = self.shown(background);
        let is_legible = |ink| self.shown(ink).contrast(shown_background) >= legibility.contrast();
        // Theme inks are chosen for the page, so on the accent colour they become the page's
        // colour.
        let ink = if background == self.theme.accent && !is_legible(ink) {
            self.theme.background
        } else {
            ink
        };
        ink.adjusted_for(shown_background, is_legible)
    }

    fn colour(&self, colour: Rgb) -> Color {
        match self.depth {
            ColourDepth::Full => colour.exact(),
            ColourDepth::Palette => Color::Indexed(colour.nearest_in_palette()),
            ColourDepth::Basic => Color::Indexed(colour.nearest_basic()),
            ColourDepth::None => Color::Reset,
        }
    }

    /// Sets both colours or neither, so that text shows whatever the terminal's own colours are.
    pub fn style(&self, ink: Rgb, background: Rgb) -> Style {
        let mut style = Style::reset().fg(self.colour(ink)).bg(self.colour(background));
        if self.depth == ColourDepth::None && background.is_bright() {
            style = style.add_modifier(Modifier::REVERSED);
        }
        if self.depth == ColourDepth::None && ink == self.theme.accent {
            style = style.add_modifier(Modifier::BOLD);
        }
        style
    }

    /// Many terminals turn the eight dim colours bright when they are bold, and so black to grey.
    pub fn emboldened(&self, style: Style) -> Style {
        match style.fg {
            Some(Color::Indexed(..8)) => style,
            _ => style.add_modifier(Modifier::BOLD),
        }
    }

    pub fn glyph(&self, tokens: Tokens, piece: Piece) -> char {
        let (men, kings) = match (tokens, self.pieces) {
            (Tokens::Shapes, _) => (['▲', '■'], ['▲', '■']),
            (Tokens::Discs, Pieces::Draughts) => (['⛂', '⛀'], ['⛃', '⛁']),
            (Tokens::Discs, _) => (['●', '○'], ['♛', '♕']),
        };
        let glyphs = if piece.is_king { kings } else { men };
        glyphs[piece.side.index()]
    }
}
