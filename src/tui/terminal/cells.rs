//! Writes the cells that differ between two frames.
//!
//! ratatui's backend repeats both colours whenever one changes, which doubles the bytes of a moving
//! piece. It also writes the sixteen basic colours in codes that need a 256-colour terminal.

use std::fmt::{self, Write};

use anstyle::{Ansi256Color, RgbColor};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};

const RESET: &str = "\x1b[m";
const MODIFIERS: [(Modifier, &str); 2] =
    [(Modifier::BOLD, "\x1b[1m"), (Modifier::REVERSED, "\x1b[7m")];

/// `None` for the terminal's own colour.
fn colour(colour: Color) -> Option<anstyle::Color> {
    match colour {
        Color::Rgb(red, green, blue) => Some(RgbColor(red, green, blue).into()),
        Color::Indexed(index) => {
            Some(Ansi256Color(index).into_ansi().map_or(index.into(), Into::into))
        }
        _ => None,
    }
}

/// Both counted from 0.
pub fn move_to(column: u16, row: u16) -> String {
    format!("\x1b[{};{}H", row + 1, column + 1)
}

pub fn write_changes(out: &mut String, shown: &Buffer, next: &Buffer) -> fmt::Result {
    let (mut ink, mut background, mut modifier) = (None, None, Modifier::empty());
    let mut cursor = None;
    for (x, y, cell) in shown.diff(next) {
        if cursor.replace((x + 1, y)) != Some((x, y)) {
            *out += &move_to(x, y);
        }
        let (wanted_ink, wanted_background) = (colour(cell.fg), colour(cell.bg));
        let loses_colour = wanted_ink.is_none() && ink.is_some()
            || wanted_background.is_none() && background.is_some();
        if loses_colour || !cell.modifier.contains(modifier) {
            *out += RESET;
            (ink, background, modifier) = (None, None, Modifier::empty());
        }
        let added = cell.modifier - std::mem::replace(&mut modifier, cell.modifier);
        out.extend(
            MODIFIERS.iter().filter(|&&(one, _)| added.contains(one)).map(|&(_, code)| code),
        );
        if let Some(wanted) = wanted_ink.filter(|_| wanted_ink != ink && cell.symbol() != " ") {
            write!(out, "{}", ink.insert(wanted).render_fg())?;
        }
        if let Some(wanted) = wanted_background.filter(|_| wanted_background != background) {
            write!(out, "{}", background.insert(wanted).render_bg())?;
        }
        *out += cell.symbol();
    }
    out.write_str(RESET)
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use ratatui::layout::Rect;

    use super::*;
    use crate::engine::tests::rng;

    #[test]
    fn a_terminal_shows_each_frame_as_it_was_drawn() {
        let colours = [
            (Color::Reset, vt100::Color::Default),
            (Color::Indexed(3), vt100::Color::Idx(3)),
            (Color::Indexed(12), vt100::Color::Idx(12)),
            (Color::Indexed(200), vt100::Color::Idx(200)),
            (Color::Rgb(1, 2, 3), vt100::Color::Rgb(1, 2, 3)),
        ];
        let seen_as = |own| colours.iter().find(|(colour, _)| *colour == own).unwrap().1;
        let modifiers = [Modifier::empty(), Modifier::BOLD, Modifier::BOLD | Modifier::REVERSED];
        let (rng, area) = (&mut rng(1), Rect::new(0, 0, 6, 3));
        let (mut terminal, mut shown) = (vt100::Parser::new(3, 6, 0), Buffer::empty(area));
        for _ in 0..200 {
            let mut next = shown.clone();
            for cell in next.content.iter_mut().step_by(*[1, 2, 5].choose(rng).unwrap()) {
                cell.set_char(*[' ', 'a', '▄'].choose(rng).unwrap());
                [cell.fg, cell.bg] = [(); 2].map(|()| colours.choose(rng).unwrap().0);
                cell.modifier = *modifiers.choose(rng).unwrap();
            }
            let mut written = String::new();
            write_changes(&mut written, &shown, &next).unwrap();
            assert!(!written.contains("5;3m") && !written.contains("5;12m"), "{written:?}");
            terminal.process(written.as_bytes());
            for at in area.positions() {
                let (cell, seen) = (&next[at], terminal.screen().cell(at.y, at.x).unwrap());
                assert_eq!(seen.contents().trim(), cell.symbol().trim());
                assert_eq!(seen.bgcolor(), seen_as(cell.bg));
                assert!(cell.symbol() == " " || seen.fgcolor() == seen_as(cell.fg));
                let modifiers = MODIFIERS.map(|(modifier, _)| cell.modifier.contains(modifier));
                assert_eq!([seen.bold(), seen.inverse()], modifiers);
            }
            shown = next;
        }
    }
}
