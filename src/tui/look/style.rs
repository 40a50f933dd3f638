//! The settings and the terminal's abilities, combined.

use ratatui::style::{Color, Modifier, Style};

use super::abilities::{Abilities, Depth};
use super::charset::Charset;
use super::colour::Rgb;
use super::theme::Theme;
use crate::engine::sets::Tokens;
use crate::engine::{GameKind, Piece};
use crate::store::settings::{Characters, Colours, Numbers, Pieces, Settings};

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub theme: Theme,
    pub depth: Depth,
    pub charset: Charset,
    pub pieces: Pieces,
    pub shows_numbers: bool,
}

impl Look {
    pub fn new(settings: &Settings, theme: Theme, abilities: Abilities) -> Look {
        let depth = match settings.colours {
            Colours::Auto => abilities.depth,
            Colours::Full => Depth::Full,
            Colours::Palette => Depth::Palette,
            Colours::Basic => Depth::Basic,
            Colours::None => Depth::None,
        };
        let charset = match settings.characters {
            Characters::Auto => abilities.charset,
            Characters::Unicode => Charset::Unicode,
            Characters::Narrow => Charset::Narrow,
            Characters::Ascii => Charset::Ascii,
        };
        let theme = match depth {
            Depth::Full | Depth::Palette => theme,
            Depth::Basic => Theme::basic(),
            Depth::None => Theme::colourless(),
        };
        Look {
            theme,
            depth,
            charset,
            pieces: settings.pieces,
            shows_numbers: settings.numbers != Numbers::WhenNeeded,
        }
    }

    pub fn has_half_blocks(&self) -> bool {
        self.charset == Charset::Unicode
    }

    /// Whether there are colours enough to shade with.
    pub fn has_shades(&self) -> bool {
        matches!(self.depth, Depth::Full | Depth::Palette)
    }

    pub fn has_pictures(&self) -> bool {
        self.pieces == Pieces::Pictures && self.has_half_blocks() && self.has_shades()
    }

    fn colour(&self, colour: Rgb) -> Color {
        match self.depth {
            Depth::Full => colour.exact(),
            Depth::Palette => Color::Indexed(colour.nearest_in_palette()),
            Depth::Basic => Color::Indexed(colour.nearest_basic()),
            Depth::None => Color::Reset,
        }
    }

    /// Always both colours or neither, so that text shows on any terminal's own background.
    pub fn style(&self, ink: Rgb, ground: Rgb) -> Style {
        let mut style = Style::reset().fg(self.colour(ink)).bg(self.colour(ground));
        if self.depth == Depth::None && ground == Rgb::WHITE {
            style = style.add_modifier(Modifier::REVERSED);
        }
        if self.depth == Depth::None && ink == self.theme.accent {
            style = style.add_modifier(Modifier::BOLD);
        }
        style
    }

    pub fn glyph(&self, kind: GameKind, piece: Piece) -> char {
        let (men, kings) = match (kind.profile().tokens, self.pieces) {
            (Tokens::Shapes, _) => (['▲', '■'], ['▲', '■']),
            (Tokens::Discs, Pieces::Draughts) => (['⛂', '⛀'], ['⛃', '⛁']),
            (Tokens::Discs, _) => (['●', '○'], ['♚', '♔']),
        };
        let glyphs = if piece.is_king { kings } else { men };
        glyphs[piece.side.index()]
    }
}
