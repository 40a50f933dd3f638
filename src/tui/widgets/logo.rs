//! The title.

use ratatui::layout::Rect;

use crate::tui::area::{below, row};
use crate::tui::canvas::{Canvas, Ink, Pixels};

const LETTERS: [&str; 5] = [
    " ###  #   # #### ####  #    ####  ###  #### ",
    "#   # #   # #    #   # #    #    #   # #   #",
    "#   # #   # ###  ####  #    ###  ##### #### ",
    "#   #  # #  #    #  #  #    #    #   # #    ",
    " ###    #   #### #   # #### #### #   # #    ",
];
/// "LEAP" starts here, in a colour of its own.
const SECOND_WORD: u16 = 23;

/// As large as fits `rows` of `area`. Returns the rows below it.
pub fn draw(canvas: &mut Canvas, area: Rect, rows: u16) -> Rect {
    let columns = LETTERS[0].len() as u16;
    let scale = (rows / 3).min(area.width / columns).min(2);
    if scale == 0 || !canvas.look.has_half_blocks() {
        canvas.text(row(area, 0), "O V E R L E A P", Ink::Strong);
        return below(area, 1);
    }
    let theme = canvas.look.theme;
    let inks = if canvas.look.has_shades() {
        [theme.accent, theme.bad]
    } else {
        [theme.second, theme.first]
    };
    let mut pixels = Pixels::new(columns * scale, 3 * scale, theme.background);
    for (line, y) in LETTERS.iter().zip(1..) {
        for (_, x) in line.bytes().zip(0..).filter(|&(byte, _)| byte == b'#') {
            pixels.fill(
                Rect::new(x * scale, y * scale, scale, scale),
                inks[usize::from(x >= SECOND_WORD)],
            );
        }
    }
    canvas.picture(area.as_position(), &pixels);
    below(area, 3 * scale)
}
