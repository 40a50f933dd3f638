//! How things are drawn, given the settings and what the terminal can do.

mod charset;
mod colour;
mod theme;

pub use charset::Charset;
pub use colour::Rgb;
use ratatui::style::{Color, Modifier, Style};
pub use theme::{Theme, Themes};

use crate::legacy::engine::{GameKind, Piece};
use crate::legacy::store::settings::{Characters, Colours, Pieces, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Full,
    Palette,
    Basic,
    None,
}

/// What the environment says that the terminal can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Abilities {
    pub depth: Depth,
    pub charset: Charset,
}

impl Abilities {
    pub fn detect() -> Abilities {
        Abilities::from_variables(|name| std::env::var(name).ok())
    }

    pub fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Abilities {
        let value = |name: &str| variable(name).unwrap_or_default().to_lowercase();
        let (term, is_windows) = (value("TERM"), cfg!(windows));
        let depth = match () {
            () if !value("NO_COLOR").is_empty()
                || term.starts_with("vt1")
                || term.starts_with("vt2") =>
            {
                Depth::None
            }
            () if ["truecolor", "24bit"].contains(&&*value("COLORTERM"))
                || term.ends_with("-direct") =>
            {
                Depth::Full
            }
            () if term.contains("256")
                || ["kitty", "alacritty", "foot", "ghostty"]
                    .iter()
                    .any(|name| term.contains(name)) =>
            {
                Depth::Palette
            }
            () if is_windows => Depth::Full,
            () => Depth::Basic,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .map(value)
            .find(|locale| !locale.is_empty())
            .unwrap_or_default();
        let charset = match () {
            () if term == "linux"
                || !(is_windows || locale.contains("utf-8") || locale.contains("utf8")) =>
            {
                Charset::Ascii
            }
            () if ["ja", "ko", "zh"]
                .contains(&locale.split(['_', '.']).next().unwrap_or_default()) =>
            {
                Charset::Narrow
            }
            () => Charset::Unicode,
        };
        Abilities { depth, charset }
    }
}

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
            Depth::Basic => Theme::basic(),
            Depth::None => Theme::colourless(),
            _ => theme,
        };
        Look { theme, depth, charset, pieces: settings.pieces, shows_numbers: settings.numbers }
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

    /// Always both colours or neither, so that text shows on any terminal's own background.
    pub fn style(&self, ink: Rgb, ground: Rgb) -> Style {
        let colour = |colour: Rgb| match self.depth {
            Depth::Full => Color::Rgb(colour.0[0], colour.0[1], colour.0[2]),
            Depth::Palette => Color::Indexed(colour.nearest_in_palette().0),
            Depth::Basic => colour.nearest_basic(),
            Depth::None => Color::Reset,
        };
        let mut style = Style::reset().fg(colour(ink)).bg(colour(ground));
        if self.depth == Depth::None && ground == Rgb::WHITE {
            style = style.add_modifier(Modifier::REVERSED);
        }
        if self.depth == Depth::None && ink == self.theme.accent {
            style = style.add_modifier(Modifier::BOLD);
        }
        style
    }

    pub fn glyph(&self, kind: GameKind, piece: Piece) -> char {
        let glyphs = match (kind, self.pieces) {
            (GameKind::Triangle, _) => [['▲', '▲'], ['■', '■']],
            (_, Pieces::Draughts) => [['⛂', '⛃'], ['⛀', '⛁']],
            _ => [['●', '♚'], ['○', '♔']],
        };
        glyphs[piece.side.index()][usize::from(piece.king)]
    }
}
