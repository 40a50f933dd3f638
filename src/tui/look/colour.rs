//! Colours, and the nearest that a terminal can show.

use anstyle::{AnsiColor, RgbColor};
use ratatui::style::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const WHITE: Rgb = Rgb([255; 3]);
    pub const BLACK: Rgb = Rgb([0; 3]);

    /// Reads `#rrggbb`.
    pub fn from_hex(text: &str) -> Option<Rgb> {
        let digits = text.strip_prefix('#')?;
        if digits.len() != 6 || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return None;
        }
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Rgb([red, green, blue]))
    }

    /// `share` of the way towards `other`.
    pub fn blend(self, other: Rgb, share: f32) -> Rgb {
        Rgb(std::array::from_fn(|channel| {
            let own = f32::from(self.0[channel]) * (1.0 - share);
            (own + f32::from(other.0[channel]) * share).round() as u8
        }))
    }

    pub fn exact(self) -> Color {
        let [red, green, blue] = self.0;
        Color::Rgb(red, green, blue)
    }

    fn for_anstyle(self) -> RgbColor {
        let [red, green, blue] = self.0;
        RgbColor(red, green, blue)
    }

    /// The nearest of the 256-colour palette's cube and greys.
    pub fn nearest_in_palette(self) -> u8 {
        anstyle_lossy::rgb_to_xterm(self.for_anstyle()).index()
    }

    /// The nearest of the sixteen basic colours, taken to look as on a VGA screen.
    pub fn nearest_basic(self) -> u8 {
        let basic: AnsiColor =
            anstyle_lossy::rgb_to_ansi(self.for_anstyle(), anstyle_lossy::palette::VGA);
        anstyle::Ansi256Color::from_ansi(basic).index()
    }
}
