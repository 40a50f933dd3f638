//! Colours, and the nearest that a terminal can show.

use ratatui::style::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

const BASIC: [(Color, Rgb); 16] = [
    (Color::Black, Rgb([0, 0, 0])),
    (Color::Red, Rgb([128, 0, 0])),
    (Color::Green, Rgb([0, 128, 0])),
    (Color::Yellow, Rgb([128, 128, 0])),
    (Color::Blue, Rgb([0, 0, 128])),
    (Color::Magenta, Rgb([128, 0, 128])),
    (Color::Cyan, Rgb([0, 128, 128])),
    (Color::Gray, Rgb([192, 192, 192])),
    (Color::DarkGray, Rgb([128, 128, 128])),
    (Color::LightRed, Rgb([255, 0, 0])),
    (Color::LightGreen, Rgb([0, 255, 0])),
    (Color::LightYellow, Rgb([255, 255, 0])),
    (Color::LightBlue, Rgb([0, 0, 255])),
    (Color::LightMagenta, Rgb([255, 0, 255])),
    (Color::LightCyan, Rgb([0, 255, 255])),
    (Color::White, Rgb([255, 255, 255])),
];

impl Rgb {
    pub const WHITE: Rgb = Rgb([255; 3]);
    pub const BLACK: Rgb = Rgb([0; 3]);

    /// Reads `#rrggbb`.
    pub fn from_hex(text: &str) -> Option<Rgb> {
        let digits = text.strip_prefix('#').filter(|digits| {
            digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        })?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Rgb([red, green, blue]))
    }

    /// `share` of the way towards `other`.
    pub fn blend(self, other: Rgb, share: f32) -> Rgb {
        Rgb(std::array::from_fn(|channel| {
            (f32::from(self.0[channel]) * (1.0 - share) + f32::from(other.0[channel]) * share + 0.5)
                as u8
        }))
    }

    fn distance(self, other: Rgb) -> u32 {
        self.0.iter().zip(other.0).map(|(own, other)| u32::from(own.abs_diff(other)).pow(2)).sum()
    }

    pub fn nearest_basic(self) -> Color {
        BASIC
            .iter()
            .min_by_key(|&&(_, shade)| self.distance(shade))
            .map_or(Color::Reset, |&(colour, _)| colour)
    }

    /// The nearest of the 256-colour palette's cube and greys, and how it looks.
    pub fn nearest_in_palette(self) -> (u8, Rgb) {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        let steps =
            self.0.map(|channel| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 });
        let cube = (
            16 + 36 * steps[0] + 6 * steps[1] + steps[2],
            Rgb(steps.map(|step| LEVELS[usize::from(step)])),
        );
        let step =
            ((self.0.map(u16::from).iter().sum::<u16>() / 3).saturating_sub(3) / 10).min(23) as u8;
        let grey = (232 + step, Rgb([8 + 10 * step; 3]));
        if self.distance(cube.1) <= self.distance(grey.1) { cube } else { grey }
    }

    /// The WCAG contrast ratio, from 1 to 21.
    #[cfg(test)]
    pub fn contrast(self, other: Rgb) -> f32 {
        let luminance = |colour: Rgb| {
            let linear = |part: f32| {
                if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) }
            };
            let [red, green, blue] = colour.0.map(|channel| linear(f32::from(channel) / 255.0));
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        (luminance(self) / luminance(other)).max(luminance(other) / luminance(self))
    }
}
