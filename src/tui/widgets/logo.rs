//! The program's name in large letters.

use ratatui::layout::Rect;

use crate::tui::area::{centred, top};
use crate::tui::canvas::{Canvas, EIGHTHS, Picture};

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
pub const ROWS: u16 = 3;

/// Draws the logo in the middle of `area`, at the largest scale that fits its height. It needs
/// block characters.
pub fn draw(canvas: &mut Canvas, area: Rect) {
    let scale = area.height / ROWS;
    let area = centred(top(area, scale * ROWS), LETTERS[0].len() as u16 * scale);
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
