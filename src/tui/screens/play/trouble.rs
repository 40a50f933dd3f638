//! The page that says what has gone wrong with a program, while its game waits.

use ratatui::layout::Rect;

use crate::engine::Side;
use crate::engine::text::sanitized;
use crate::tui::area::below;
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink, Message, wrap};
use crate::tui::keymap::{Action, Command, commands};
use crate::tui::layout::Page;
use crate::tui::widgets;
use crate::words;
use crate::words::programs::Explanation;

const WIDEST: u16 = 100;
/// A row with fewer than these to itself is not worth drawing.
const ROWS_FOR_A_ROW: u16 = 7;

#[derive(Default)]
pub struct Trouble {
    /// `None` if a program's board has only drifted, so that play can go on.
    pub failed: Option<Side>,
    pub explanations: Vec<Explanation>,
    /// For a look at the board, or at the log.
    pub is_put_away: bool,
    scroll: usize,
    /// In the window as it is now.
    furthest: usize,
}

/// Its body has the message's rows too.
fn layout(window: Rect) -> Page {
    let page = Page::new(window, WIDEST);
    Page { body: page.body.union(page.message), ..page }
}

impl Trouble {
    pub fn commands(&self) -> Vec<Command> {
        commands![
            Select "try again" if self.failed.is_some(),
            Select "go on" if self.failed.is_none(),
            Resign "end the game" if self.failed.is_some(),
            Upright "scroll" if self.furthest > 0 && !self.is_put_away,
            Cancel "board" if !self.is_put_away,
            Cancel "why" if self.is_put_away,
            Log "log",
        ]
    }

    /// Says whether `action` was for the page itself.
    pub fn handle(&mut self, action: Action) -> bool {
        match action {
            Action::Cancel => self.is_put_away = !self.is_put_away,
            Action::Up => self.scroll = self.scroll.saturating_sub(1),
            Action::Down => self.scroll += 1,
            _ => return false,
        }
        true
    }

    pub fn fit(&mut self, window: Rect) {
        let body = layout(window).body;
        self.furthest = self.lines(body.width).len().saturating_sub(body.height.into());
        self.scroll = self.scroll.min(self.furthest);
    }

    fn lines(&self, columns: u16) -> Vec<Message> {
        let mut parts = Vec::new();
        for Explanation { headline, details } in &self.explanations {
            parts.push(Ink::Bad.says(headline));
            parts.extend(details.iter().map(|line| Ink::Text.says(line)));
            parts.push(Ink::Text.says(""));
        }
        parts.pop();
        let wrapped = |Message { text, ink }: Message| {
            wrap(&sanitized(&text), columns).into_iter().map(move |line| ink.says(line))
        };
        parts.into_iter().flat_map(wrapped).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &BoardView) {
        let page = layout(canvas.area());
        let note = match (self.scroll < self.furthest, self.failed) {
            (true, _) => "↓ more",
            (false, Some(_)) => words::programs::ABOUT_RETRYING,
            (false, None) => "",
        };
        widgets::title(canvas, page.title, "The game is paused", note);
        canvas.focus(page.body.as_position());
        let lines = self.lines(page.body.width);
        for (line, place) in lines.iter().skip(self.scroll).zip(page.body.rows()) {
            canvas.text(place, &line.text, line.ink);
        }
        let under_text = below(page.body, lines.len() as u16 + 1);
        if view.shape.is_row() && under_text.height >= ROWS_FOR_A_ROW {
            widgets::preview(canvas, under_text, view);
        }
    }
}
