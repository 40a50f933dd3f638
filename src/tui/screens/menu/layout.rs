//! Where the parts of the menu go.

use ratatui::layout::Rect;

use crate::engine::GameKind;
use crate::tui::area::{above, after, below, bottom, centred, left, middle, top};
use crate::tui::board::Scale;
use crate::tui::layout::{gap_if, split_window};
use crate::tui::widgets::logo;

/// The ways to play, a gap, and "Continue".
const LIST_ROWS: u16 = 7;
const NOTE_ROWS: u16 = 2;
/// Round a card's picture: a margin above, and a gap, a title and a motto below.
const CARD_TRIM_ROWS: u16 = 5;
/// The rows of a square in a card's picture, largest first. An odd number has a middle one for a glyph.
const SQUARE_ROWS: [u16; 5] = [9, 7, 5, 3, 2];
const LINKS_WIDTH: u16 = 24;
const NARROWEST_LIST: u16 = 38;
const WIDEST_LISTS: u16 = 84;

pub struct Layout {
    /// One row, or a multiple of the logo's.
    pub title: Rect,
    /// A card for each game, or else one row for them all.
    pub games: Rect,
    pub card_width: Option<u16>,
    pub list: Rect,
    /// Empty if they have to go at the end of the list.
    pub links: Rect,
    pub note: Rect,
}

impl Layout {
    pub fn new(window: Rect, can_draw_logo: bool) -> Layout {
        let [screen, _] = split_window(window);
        let logo_scale = if can_draw_logo {
            gap_if(screen.height >= 32) + gap_if(screen.height >= 48)
        } else {
            0
        };
        let title_rows = (logo_scale * logo::ROWS).max(1);
        let gap = gap_if(screen.height >= 21) + gap_if(screen.height >= 40);
        let under_title = gap_if(logo_scale > 0) * gap;
        let other_rows =
            title_rows + under_title + LIST_ROWS + NOTE_ROWS + gap + gap_if(screen.height >= 23);

        let count = GameKind::ALL.len() as u16;
        let card_width = |rows: u16| 3 * Scale::square(rows).width + 2 + 2 * gap_if(rows > 3);
        let row_width = |rows: u16| count * (card_width(rows) + 2) - 2;
        let card_rows = |rows: u16| 2 * rows + CARD_TRIM_ROWS;
        let fits = |&rows: &u16| {
            row_width(rows) <= screen.width && card_rows(rows) + other_rows <= screen.height
        };
        let square_rows = SQUARE_ROWS.into_iter().find(fits);

        let games_rows = square_rows.map_or(1, card_rows);
        let width = square_rows.map_or(WIDEST_LISTS, row_width);
        let has_links_beside = width.min(screen.width) >= NARROWEST_LIST + LINKS_WIDTH;
        let height = if has_links_beside { other_rows + games_rows + gap } else { screen.height };
        let area = middle(centred(screen, width), height);
        let games = top(below(area, title_rows + under_title), games_rows);
        let lists =
            centred(above(below(area, games.bottom() - area.y + gap), NOTE_ROWS), WIDEST_LISTS);
        let list_width = if has_links_beside { lists.width - LINKS_WIDTH } else { lists.width };
        Layout {
            title: top(area, title_rows),
            games,
            card_width: square_rows.map(card_width),
            list: left(lists, list_width),
            links: after(lists, list_width + 2),
            note: Rect { x: lists.x, width: lists.width, ..bottom(area, NOTE_ROWS) },
        }
    }
}

/// The part of a card that its picture takes, and the two rows for its words.
pub fn card_parts(card: Rect) -> [Rect; 2] {
    let square = Scale::square((card.height - CARD_TRIM_ROWS) / 2);
    let picture = centred(top(below(card, 1), 2 * square.height), 3 * square.width);
    [picture, top(bottom(card, 3), 2)]
}
