//! Colours, and the nearest that a terminal can show.

use anstyle::{AnsiColor, RgbColor};
use ratatui::style::Color;

/// How much contrast something needs with its background. The ratios are WCAG's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Legibility {
    Text,
    /// A piece, or a mark that is known by its outline.
    Shape,
    Ornament,
}

impl Legibility {
    pub fn contrast(self) -> f32 {
        match self {
            Legibility::Text => 4.5,
            Legibility::Shape => 3.0,
            Legibility::Ornament => 1.0,
        }
    }
}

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

    /// Linear interpolation: `share` of the way towards `other`.
    pub fn blend(self, other: Rgb, share: f32) -> Rgb {
        Rgb(std::array::from_fn(|channel| {
            let own = f32::from(self.0[channel]) * (1.0 - share);
            (own + f32::from(other.0[channel]) * share).round() as u8
        }))
    }

    /// The squared Euclidean distance in RGB.
    pub fn distance(self, other: Rgb) -> u32 {
        self.0.iter().zip(other.0).map(|(own, other)| u32::from(own.abs_diff(other)).pow(2)).sum()
    }

    fn luminance(self) -> f32 {
        let linear = |part: f32| {
            if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) }
        };
        let [red, green, blue] = self.0.map(|channel| linear(f32::from(channel) / 255.0));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// The WCAG contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Rgb) -> f32 {
        let [one, other] = [self, other].map(|colour| colour.luminance() + 0.05);
        (one / other).max(other / one)
    }

    /// Whether black shows better on it than white.
    pub fn is_bright(self) -> bool {
        self.luminance() > 0.179
    }

    /// Black or white, whichever shows better on it.
    pub fn opposite(self) -> Rgb {
        if self.is_bright() { Rgb::BLACK } else { Rgb::WHITE }
    }

    /// This colour, darkened or lightened away from `background` just until it `is_enough`.
    pub fn adjusted_for(self, background: Rgb, is_enough: impl Fn(Rgb) -> bool) -> Rgb {
        const STEPS: u8 = 12;
        let pole = background.opposite();
        let mut blends =
            (0..STEPS).map(|step| self.blend(pole, f32::from(step) / f32::from(STEPS)));
        blends.find(|&blend| is_enough(blend)).unwrap_or(pole)
    }

    /// The RGB value of an entry in the 256-colour palette.
    pub fn of_index(index: u8) -> Rgb {
        let RgbColor(red, green, blue) =
            anstyle_lossy::xterm_to_rgb(index.into(), anstyle_lossy::palette::VGA);
        Rgb([red, green, blue])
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
