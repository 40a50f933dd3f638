//! Decoration: the logo, and the confetti for a win.

use std::time::Duration;

use ratatui::layout::{Position, Rect};

use crate::engine::board::mix;
use crate::tui::area::{centred, top};
use crate::tui::canvas::{Canvas, EIGHTHS, Picture};
use crate::tui::look::Rgb;

const LETTERS: [&str; 5] = [
    " ###  #   # #### ####  #    ####  ###  #### ",
    "#   # #   # #    #   # #    #    #   # #   #",
    "#   # #   # ###  ####  #    ###  ##### #### ",
    "#   #  # #  #    #  #  #    #    #   # #    ",
    " ###    #   #### #   # #### #### #   # #    ",
];
/// "LEAP" starts here, in a colour of its own.
const SECOND_WORD: u16 = 23;
/// The logo's height at its smallest scale.
pub const LOGO_ROWS: u16 = 3;

/// Draws the logo in the middle of `area`, at the largest scale that fits its height. It needs
/// block characters.
pub fn draw_logo(canvas: &mut Canvas, area: Rect) {
    let scale = area.height / LOGO_ROWS;
    let area = centred(top(area, scale * LOGO_ROWS), LETTERS[0].len() as u16 * scale);
    let theme = &canvas.look.theme;
    let mut picture = Picture::new(area, theme.background, canvas.look);
    let dot_height = f32::from(scale) * EIGHTHS / 2.0;
    for (line, dots_down) in LETTERS.iter().zip(1u8..) {
        let top = f32::from(area.y) * EIGHTHS + f32::from(dots_down) * dot_height;
        for column in 0..area.width {
            let dot = column / scale;
            if line.as_bytes()[usize::from(dot)] == b'#' {
                let colour = if dot < SECOND_WORD { theme.text } else { theme.accent };
                picture.strip((area.x + column).into(), top..top + dot_height, colour);
            }
        }
    }
    canvas.picture(&picture);
}

const CELLS_PER_PARTICLE: u32 = 11;
const SHAPES: [char; 6] = ['*', '•', '◆', '+', '▲', '■'];
const COLOURS: [Rgb; 6] = [
    Rgb([255, 200, 40]),
    Rgb([255, 85, 85]),
    Rgb([40, 190, 255]),
    Rgb([60, 210, 110]),
    Rgb([255, 110, 220]),
    Rgb([255, 150, 50]),
];

pub const CONFETTI_TIME: Duration = Duration::from_millis(2200);

/// `fraction` runs from 0, when it is thrown, to 1, when the last particle has fallen.
pub fn draw_confetti(canvas: &mut Canvas, area: Rect, fraction: f32) {
    for particle in 0..u64::from(area.area() / CELLS_PER_PARTICLE) {
        let [spread, power, delay, variant, ..] = mix(particle + 1).to_le_bytes();
        let [spread, power, delay] = [spread, power, delay].map(|byte| f32::from(byte) / 255.0);
        let age = (fraction - 0.3 * delay) / 0.7;
        if !(0.0..1.0).contains(&age) {
            continue;
        }
        // Up quickly, and down slowly.
        let rise = age.sqrt();
        let height = 4.0 * rise * (1.0 - rise) * (0.35 + 0.75 * power);
        let travel =
            (1.0 - (1.0 - age).powi(3)) * spread + 0.015 * (age * 14.0 + power * 9.0).sin();
        let across = if particle % 2 == 0 { travel } else { 1.0 - travel };
        if (0.0..1.0).contains(&across) && height < 1.0 {
            let x = area.x + (across * f32::from(area.width)) as u16;
            let y = area.bottom() - 1 - (height * f32::from(area.height)) as u16;
            let variant = usize::from(variant);
            canvas.ornament(Position::new(x, y), SHAPES[variant % 6], COLOURS[variant / 6 % 6]);
        }
    }
}
