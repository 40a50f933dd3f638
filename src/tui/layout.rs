//! Where things go, as pure functions of the window's size.

use ratatui::layout::{Margin, Rect, Size};

use super::area::{above, after, below, bottom, centred, left, middle, right, row, top};
use super::board::{Geometry, Scale};
use super::look::Look;
use crate::engine::Shape;

pub const MIN_SIZE: Size = Size::new(40, 12);
/// From this width up there is room for margins, and for every key in the bar.
pub const WIDE_WINDOW: u16 = 64;

/// A gap of one row or column if `fits`, and otherwise none.
pub fn gap_if(fits: bool) -> u16 {
    fits.into()
}

/// The area that a screen may draw on, and the key bar's row.
pub fn split_window(window: Rect) -> [Rect; 2] {
    let margin = Margin::new(2 * gap_if(window.width >= WIDE_WINDOW), 0);
    [above(window, 1).inner(margin), bottom(window, 1)]
}

const MESSAGE_ROWS: u16 = 2;
const WIDEST_WITH_ROW: u16 = 120;
/// A list with no preview beside it can be this much wider.
const EXTRA_LIST_WIDTH: u16 = 7;
const GAP_BEFORE_PREVIEW: u16 = 3;
/// The smallest checkerboard.
const NARROWEST_PREVIEW: u16 = 24;

/// The layout of a screen that has no board to play on.
pub struct Page {
    pub title: Rect,
    pub body: Rect,
    pub message: Rect,
}

impl Page {
    pub fn new(window: Rect, widest: u16) -> Page {
        let [screen, _] = split_window(window);
        let gap = gap_if(screen.height >= 18);
        let margin = gap_if(screen.height >= 30) + gap_if(screen.height >= 45);
        let page = below(centred(screen, widest), margin);
        Page {
            title: row(page, 0),
            body: above(below(page, 1 + gap), MESSAGE_ROWS + gap_if(screen.height >= 21)),
            message: bottom(page, MESSAGE_ROWS),
        }
    }

    /// Like `with_preview`, but a row's preview goes under the list, whose size is `list`.
    pub fn with_board(window: Rect, shape: Shape, list: Size) -> (Page, Rect) {
        if !shape.is_row() {
            return Page::with_preview(window, list.width);
        }
        let page = Page::new(window, WIDEST_WITH_ROW);
        let preview = below(page.body, list.height + 1);
        (Page { body: left(page.body, list.width + EXTRA_LIST_WIDTH), ..page }, preview)
    }

    /// A page whose body is a list, and the area for a board beside it. In a narrow window that
    /// area is empty.
    pub fn with_preview(window: Rect, list_width: u16) -> (Page, Rect) {
        // A checkerboard is a little over twice as many columns as rows.
        let mut page = Page::new(window, list_width + GAP_BEFORE_PREVIEW + 2 * window.height);
        let preview = after(page.body, list_width + GAP_BEFORE_PREVIEW);
        if preview.width < NARROWEST_PREVIEW {
            return (page, Rect::default());
        }
        page.body = left(page.body, list_width);
        (page, preview)
    }
}

/// Includes the gap between the board and the panel.
const NARROWEST_PANEL: u16 = 24;
/// The panel shrinks to this before the board drops to its smallest size.
const SQUEEZED_PANEL: u16 = 20;
/// A card's edge, and a space.
const INDENT: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SceneKind {
    /// Each player has a card.
    Play,
    /// There is more to read, so a row of stones gets less height.
    Study,
    /// Like `Study`, with only a few lines to read.
    Exercise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrangement {
    /// A checkerboard, and a column with everything else.
    Beside,
    /// The smallest checkerboard and a panel, over a message.
    Compact,
    /// A row, over everything else.
    Below,
}

/// The layout of a screen with a board, which gets all the space that it can use.
pub struct Scene {
    pub kind: SceneKind,
    pub arrangement: Arrangement,
    pub board: Geometry,
    /// If it has two rows, the second is for the title's note.
    pub title: Rect,
    pub message: Rect,
    /// The area that a long message may grow into.
    pub column: Rect,
    pub panel: Rect,
    /// In play: the near player's card and the far player's.
    pub cards: [Rect; 2],
    /// In play: the score of the series.
    pub score: Rect,
    /// The evaluation bar: upright beside a large checkerboard, and otherwise empty.
    pub gauge: Rect,
    /// Where to list the keys. `None` if the key bar has its usual row.
    pub keys: Option<Rect>,
}

impl Scene {
    pub fn new(window: Rect, shape: Shape, kind: SceneKind, look: &Look) -> Scene {
        if let Shape::Row(stones) = shape {
            return Scene::below(window, stones, kind, look);
        }
        let beside = |panel: u16| {
            Scale::within(Size::new(window.width.saturating_sub(panel), window.height), look)
        };
        let usual = beside(NARROWEST_PANEL).filter(|scale| scale.rows > 1);
        match usual.or(beside(SQUEEZED_PANEL)).filter(|scale| scale.rows > 1) {
            Some(scale) => Scene::beside(window, scale, kind),
            None => Scene::compact(window, kind),
        }
    }

    fn around(board: Geometry, kind: SceneKind, arrangement: Arrangement) -> Scene {
        let none = Rect::default();
        Scene {
            kind,
            arrangement,
            board,
            title: none,
            message: none,
            column: none,
            panel: none,
            cards: [none; 2],
            score: none,
            gauge: none,
            keys: None,
        }
    }

    fn beside(window: Rect, scale: Scale, kind: SceneKind) -> Scene {
        let size = scale.board();
        // Rows that the board cannot use go to the key bar, then the title, and then a frame.
        let spare_rows = window.height - size.height;
        let spare_columns = window.width - size.width;
        let has_bar = spare_rows >= 1;
        let has_title_row = spare_rows >= 2;
        let is_wide = spare_columns >= NARROWEST_PANEL + 8;
        let frame = gap_if((spare_rows >= 4 || scale.is_staggered) && is_wide);
        let gap = if is_wide { 3 + frame + gap_if(spare_columns >= 60) } else { 1 };
        let widest_panel = match kind {
            SceneKind::Play => 30 + 3 * scale.rows,
            SceneKind::Study | SceneKind::Exercise => 30 + 7 * scale.rows,
        };

        let body = above(below(window, gap_if(has_title_row)), gap_if(has_bar));
        let body = centred(
            body.inner(Margin::new(2 * gap_if(is_wide), 0)),
            size.width + gap + widest_panel,
        );
        let squares = middle(left(body, size.width), size.height);
        let mut scene = Scene::around(
            Geometry::checkerboard(scale, squares, frame > 0),
            kind,
            Arrangement::Beside,
        );
        let squares = scene.board.squares_area();
        let mut column = after(middle(body, squares.height.max(24)), size.width + gap);
        scene.gauge = Rect { x: squares.right() + frame + gap_if(is_wide), width: 1, ..squares };
        if has_title_row {
            scene.title = row(Rect { y: column.y.saturating_sub(2), ..body }, 0);
        }
        if kind == SceneKind::Play {
            let card_rows = match column.height {
                ..22 => 2,
                22..31 => 3,
                _ => 5,
            };
            scene.cards = [bottom(column, card_rows), top(column, card_rows)];
            column = column.inner(Margin::new(0, card_rows + gap_if(card_rows > 2)));
        }
        scene.column = column;
        scene.divide_column(has_title_row, has_bar);
        scene
    }

    fn divide_column(&mut self, has_title_row: bool, has_bar: bool) {
        let gap = gap_if(self.column.height >= 16);
        let mut rest = after(self.column, INDENT);
        rest.width -= gap_if(rest.width > 20);
        if !has_bar {
            let key_rows = 3 + gap_if(self.kind != SceneKind::Play && rest.height >= 24);
            self.keys = Some(bottom(rest, key_rows));
            rest = above(rest, key_rows + gap);
            self.column = above(self.column, key_rows + gap);
        }
        if !has_title_row {
            let rows = 1 + gap_if(self.kind != SceneKind::Play);
            self.title = top(rest, rows);
            rest = below(rest, rows);
        }
        match self.kind {
            SceneKind::Play => {
                self.score = top(rest, 1);
                self.message = bottom(rest, 3);
                self.panel = above(below(rest, 1 + gap_if(rest.height >= 18)), 3 + gap);
            }
            SceneKind::Study | SceneKind::Exercise => {
                let rows = if rest.height >= 16 { 5 } else { 4 };
                self.message = Rect { y: rest.y, height: rows, ..self.column };
                self.panel = below(rest, rows + gap);
            }
        }
    }

    fn compact(window: Rect, kind: SceneKind) -> Scene {
        let [screen, _] = split_window(window);
        let scale = Scale { rows: 1, is_staggered: false };
        let size = scale.board();
        let body = below(screen, 1);
        let beside = top(body, size.height.max(body.height.saturating_sub(3)));
        let squares = left(top(body, size.height), size.width);
        let mut scene = Scene::around(
            Geometry::checkerboard(scale, squares, false),
            kind,
            Arrangement::Compact,
        );
        scene.title = row(screen, 0);
        scene.column = screen;
        scene.message = below(body, beside.height);
        scene.panel = after(beside, size.width + 1);
        if kind == SceneKind::Play {
            let panel = after(beside, size.width);
            scene.cards = [bottom(panel, 2), top(panel, 2)];
            let between = scene.panel.inner(Margin::new(0, 2));
            scene.score = top(between, 1);
            scene.panel = below(between, 1);
        }
        scene
    }

    fn below(window: Rect, stones: usize, kind: SceneKind, look: &Look) -> Scene {
        const MESSAGE_ROWS: u16 = 2;
        // The most that a title, a message and a panel need.
        const STUDY_ROWS: u16 = 22;
        const EXERCISE_ROWS: u16 = 8;
        let [screen, _] = split_window(window);
        let gap = gap_if(screen.height >= 20);
        let card_rows = if screen.height >= 32 { 4 } else { 2 };
        let river_rows = match kind {
            SceneKind::Play => screen.height.saturating_sub(1 + card_rows + MESSAGE_ROWS + 2 * gap),
            SceneKind::Study => {
                (screen.height * 9 / 20).max(screen.height.saturating_sub(STUDY_ROWS)).max(4)
            }
            SceneKind::Exercise => screen.height.saturating_sub(EXERCISE_ROWS + 2 * gap).max(4),
        };
        let river_area =
            Rect { x: window.x, width: window.width, ..top(below(screen, 1), river_rows) };
        let mut scene =
            Scene::around(Geometry::row(stones, river_area, look), kind, Arrangement::Below);
        let width = scene.board.squares_area().width.saturating_sub(1).clamp(72, 120);
        scene.title = row(screen, 0);
        scene.column = centred(below(screen, 1), width);
        let rest = below(scene.column, river_rows + gap);
        match kind {
            SceneKind::Play => {
                let cards = top(rest, card_rows);
                let score_width = if cards.width >= 60 { cards.width / 4 } else { 8 };
                let card_width = (cards.width - score_width) / 2;
                scene.cards = [left(cards, card_width), right(cards, card_width)];
                scene.score = middle(centred(cards, cards.width - 2 * card_width), 2);
                scene.message = bottom(rest, MESSAGE_ROWS);
            }
            SceneKind::Study | SceneKind::Exercise => {
                scene.message = top(rest, MESSAGE_ROWS);
                scene.panel = above(below(rest, MESSAGE_ROWS + gap), gap_if(rest.height >= 16));
            }
        }
        scene
    }

    /// The panel in two parts: the first `rows` and the rest, or side by side below a row.
    pub fn split_panel(&self, rows: u16) -> [Rect; 2] {
        let panel = self.panel;
        if self.arrangement != Arrangement::Below {
            return [top(panel, rows), below(panel, rows)];
        }
        let gap = if panel.width > 60 { 3 } else { 1 };
        let first = panel.width * 11 / 20;
        [left(panel, first.saturating_sub(gap)), after(panel, first)]
    }
}
