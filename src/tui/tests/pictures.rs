//! How the pieces look: in blocks, and as sprites.

use std::collections::HashSet;

use ratatui::layout::{Position, Size};

use super::snapshots::{Sample, every_screen};
use super::{Driver, HOT_SEAT};
use crate::engine::tests::{american, at};
use crate::engine::{GameKind, Side};
use crate::tui::canvas::{ASPECT, EIGHTHS, Layer, Sprite};
use crate::tui::drawing::{Mood, Sign, Subject};

/// How many eighths of a cell's left and right half a block character inks.
fn inked(symbol: &str) -> [u16; 2] {
    match symbol {
        "▌" => [8, 0],
        "▐" => [0, 8],
        "▖" | "▘" => [4, 0],
        "▗" | "▝" => [0, 4],
        "▙" | "▛" => [8, 4],
        "▟" | "▜" => [4, 8],
        _ => ["▁▂▃▄▅▆▇".find(symbol).map_or(0, |at| at as u16 / 3 + 1); 2],
    }
}

#[test]
fn a_man_in_blocks_is_as_tall_as_he_is_wide_and_has_no_teeth() {
    let mut driver = Driver::playing(american("B:W19:B1"), HOT_SEAT);
    let theme = driver.app.cx.preferences.look.theme;
    let board = [theme.dark_square, theme.light_square].map(|colour| colour.exact());
    for rows in 2..=10 {
        let cells = driver.resize(250, 8 * rows + 2).cells_of(19);
        let mut heights = vec![0; 2 * usize::from(2 * rows + 1)];
        for at in &cells {
            let cell = &driver.buffer[*at];
            for (half, ink) in inked(cell.symbol()).into_iter().enumerate() {
                let share = |colour, eighths| if board.contains(&colour) { 0 } else { eighths };
                heights[2 * usize::from(at.x - cells[0].x) + half] +=
                    share(cell.fg, ink) + share(cell.bg, 8 - ink);
            }
        }
        heights.retain(|&height| height > 0);
        let (left, right) = heights.split_at(heights.len() / 2);
        assert!(left.is_sorted() && left.iter().eq(right.iter().rev()), "{rows}: {heights:?}");
        let roundness = f32::from(right[0]) / (right.len() as f32 * ASPECT);
        assert!((0.95..1.06).contains(&roundness), "{rows}: {heights:?}");
        assert!(right[0] - right[1] <= 2 && 3 * left[0] < 2 * right[0], "{rows}: {heights:?}");
    }
}

impl Driver {
    fn with_images(mut self) -> Driver {
        self.shows_images = true;
        self.draw();
        self
    }

    fn sprites(&self) -> Vec<Sprite> {
        self.app.overlay.sprites.iter().map(|(sprite, _)| sprite).collect()
    }

    /// The subjects of the sprites on a square.
    fn drawn_on(&self, number: usize) -> Vec<Subject> {
        let cells = self.cells_of(number);
        let is_there = |sprite: &Sprite| {
            cells.contains(&Position::new(
                sprite.anchor.x as u16,
                (sprite.anchor.y / EIGHTHS) as u16,
            ))
        };
        self.sprites().into_iter().filter(is_there).map(|sprite| sprite.drawing.subject).collect()
    }
}

#[test]
fn on_every_screen_each_sprite_can_be_drawn_and_none_may_cover_a_word() {
    let mut drawings = HashSet::new();
    for Sample { name, driver, .. } in every_screen() {
        let mut driver = driver.with_images();
        for (columns, rows, keys) in [(40, 12, ""), (120, 36, ""), (80, 24, ""), (80, 24, "?")] {
            driver.resize(columns, rows).keys(keys);
            for (sprite, parts_of) in driver.app.overlay.sprites.iter() {
                drawings.insert(sprite.drawing);
                // Figures have the labels of their goals in the picture, but never reach them.
                let cells =
                    parts_of(driver.buffer.area).into_iter().flat_map(|part| part.positions());
                let text: String = cells.map(|at| driver.buffer[at].symbol()).collect();
                let words = text.replace("wins", "").replace("here", "").replace("on", "");
                assert!(!words.contains(char::is_alphabetic), "{name} at {columns}: {text}");
            }
        }
    }
    assert!(drawings.len() > 30);
    for (drawing, cell) in drawings.iter().zip([Size::new(5, 9), Size::new(9, 22)].iter().cycle()) {
        let image = drawing.render(*cell).unwrap();
        assert!(image.pixels.chunks(4).any(|pixel| pixel[3] > 0), "{drawing:?}");
    }
}

#[test]
fn every_piece_keeps_its_glyph_and_every_mark_has_its_own_sign() {
    let mut driver = Driver::playing(american("W:WK3,22,32:B1,K12,17,18"), HOT_SEAT).with_images();
    let has =
        |driver: &Driver, number, sign| driver.drawn_on(number).contains(&Subject::Sign(sign));
    assert!(has(&driver, 22, Sign::Ring) && has(&driver, 13, Sign::Diamond));
    assert!(has(driver.keys("←"), 15, Sign::Corners) && has(&driver, 18, Sign::Cross));
    driver.keys("⏎");
    let forced = Driver::playing(american("B:W14,16:B9,12"), HOT_SEAT).with_images();
    assert!(has(&forced, 9, Sign::Warning) && has(&forced, 12, Sign::Warning));
    for (columns, rows) in [(40, 12), (64, 17), (80, 24), (120, 36), (200, 56)] {
        driver.resize(columns, rows);
        for (number, sign) in [(15, Sign::SideDots), (18, Sign::SmallCross), (22, Sign::Dot)] {
            assert!(has(&driver, number, sign), "{sign:?} at {columns}");
        }
        assert_eq!([1, 3, 12, 32].map(|number| driver.on(number)), [" ● ", " ♕ ", " ♛ ", " ○ "]);
        assert_eq!(driver.drawn_on(32), [Subject::Man(Side::Second)]);
    }
}

#[test]
fn a_face_looks_at_the_enemy_takes_fright_and_rejoices() {
    let faces = |driver: &Driver| -> Vec<(Mood, i8)> {
        let face = |sprite: Sprite| match sprite.drawing.subject {
            Subject::Figure { mood, gaze, .. } if mood != Mood::Ghost => Some((mood, gaze)),
            _ => None,
        };
        driver.sprites().into_iter().filter_map(face).collect()
    };
    let row = |text| Driver::playing(at(GameKind::Triangle, text), HOT_SEAT).with_images();
    let mut apart = row("T:T..S..S..");
    assert_eq!(faces(&apart), [(Mood::Calm, 1), (Mood::Calm, -1), (Mood::Calm, -1)]);
    assert_eq!(faces(apart.keys("«flip»")), [(Mood::Calm, -1), (Mood::Calm, 1), (Mood::Calm, 1)]);
    let touching = faces(&row("T:...TSS..."));
    assert_eq!(touching, [(Mood::Alarmed, 1), (Mood::Calm, -1), (Mood::Calm, -1)]);
    let won = faces(row("S:.TS......").keys("3x1⏎"));
    assert_eq!(won[0], (Mood::Happy, 0));
}

#[test]
fn a_move_needs_no_drawing_that_was_not_expected_and_slides_between_columns() {
    let games =
        [(american("B:W27,32,29:B24"), "24x31⏎"), (at(GameKind::Triangle, "T:..TS...S."), "3x5⏎")];
    for (game, keys) in games {
        let mut driver = Driver::playing(game, HOT_SEAT).with_images();
        driver.set(|settings| settings.animation = true);
        let mut known: HashSet<_> = driver.app.overlay.sprites.expected.iter().copied().collect();
        known.extend(driver.sprites().iter().map(|sprite| sprite.drawing));
        let mut places = HashSet::new();
        driver.keys(keys);
        while driver.sprites().iter().any(|sprite| sprite.layer == Layer::Air) {
            for sprite in driver.sprites() {
                assert!(known.contains(&sprite.drawing), "{sprite:?}");
                places.insert((sprite.anchor.across().fract() * 10.0) as u8);
            }
            driver.pass(20);
        }
        assert!(places.len() > 4, "{places:?}");
    }
}
