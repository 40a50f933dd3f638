//! Text to read and scroll: the help, and whatever has been copied.

use ratatui::layout::Rect;

use crate::engine::text::{sanitized, without_controls};
use crate::engine::{Position, Side};
use crate::tui::area::{after, left};
use crate::tui::canvas::{Canvas, Ink, width, wrap};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, EVERYWHERE, Input, Typing, commands};
use crate::tui::layout::Page;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets;
use crate::words;

const WIDEST: u16 = 104;
/// The columns for one key with its label, and the fewest for the key's name.
const KEY_COLUMN: u16 = 25;
const KEY_WIDTH: u16 = 10;
const PAGE: usize = 8;
const MARKS: [(&str, &str); 8] = [
    ("◆", "can go here"),
    ("×", "taken"),
    ("· ·", "last move"),
    ("!", "must jump"),
    ("» «", "look here"),
    ("dotted", "what if"),
    ("✓", "safe move"),
    ("=", "stuck"),
];

struct Key {
    name: &'static str,
    label: &'static str,
}

enum Block {
    Heading(&'static str),
    Text(String),
    Keys(Vec<Key>),
}

enum WrappedLine<'a> {
    Heading(&'a str),
    Text(String),
    Keys(&'a [Key]),
}

pub struct Pager {
    title: &'static str,
    blocks: Vec<Block>,
    /// The text is to be selected with the mouse, so it has no margins and the mouse is not
    /// captured.
    is_for_selecting: bool,
    scroll: usize,
    /// Depends on the window's size, so each update works it out again.
    max_scroll: usize,
}

impl Pager {
    /// The rules of the game on `screen`, the keys that work everywhere, and the board's marks.
    pub fn help(screen: &dyn Screen) -> Pager {
        let mut blocks = Vec::new();
        let game = screen.kind().map(words::game);
        if let Some(game) = game {
            blocks.push(Block::Heading(game.title));
            blocks.extend(game.rules.iter().map(|&rule| Block::Text(rule.to_owned())));
        }
        let keys = EVERYWHERE.map(|(name, label)| Key { name, label });
        let about = Block::Text(words::commands::ABOUT_KEYS.to_owned());
        blocks.extend([Block::Heading("Keys"), about, Block::Keys(keys.into())]);
        if let Some(game) = game
            && matches!(screen.typing(), Typing::StartOfMove | Typing::RestOfMove)
        {
            let other_ways =
                format!("Or click the squares, or type a move such as {}.", game.example_moves);
            blocks.push(Block::Text(other_ways));
            let marks = MARKS.map(|(name, label)| Key { name, label });
            blocks.extend([Block::Heading("Marks"), Block::Keys(marks.into())]);
            if screen
                .kind()
                .is_some_and(|kind| Position::start(kind).steps_left(Side::First).is_some())
            {
                blocks.push(Block::Text(words::moves::ABOUT_STEPS.to_owned()));
            }
        }
        Pager { title: "Help", blocks, is_for_selecting: false, scroll: 0, max_scroll: 0 }
    }

    /// Not every terminal lets a program set the clipboard, so the text is shown as well.
    pub fn copied(text: &str, cx: &mut Context) -> Pager {
        let blocks = text.lines().map(|line| Block::Text(sanitized(line))).collect();
        cx.clipboard = Some(without_controls(text));
        cx.tell("Sent to the clipboard. If your terminal doesn't allow that, select it here with the mouse.");
        Pager { title: "Copied", blocks, is_for_selecting: true, scroll: 0, max_scroll: 0 }
    }

    /// The text also takes the message's rows, unless there is a notice.
    fn body(&self, window: Rect, cx: &Context) -> Rect {
        let page = Page::new(window, WIDEST);
        let body = if cx.notice.is_some() { page.body } else { page.body.union(page.message) };
        if self.is_for_selecting { Rect { x: window.x, width: window.width, ..body } } else { body }
    }

    fn lines(&self, columns: u16) -> Vec<WrappedLine<'_>> {
        let keys_per_line = usize::from(columns / KEY_COLUMN).max(1);
        let mut lines = Vec::new();
        for block in &self.blocks {
            match block {
                Block::Heading(title) => {
                    lines.extend((!lines.is_empty()).then(|| WrappedLine::Text(String::new())));
                    lines.push(WrappedLine::Heading(title));
                }
                Block::Text(text) => {
                    lines.extend(wrap(text, columns).into_iter().map(WrappedLine::Text))
                }
                Block::Keys(keys) => {
                    lines.extend(keys.chunks(keys_per_line).map(WrappedLine::Keys))
                }
            }
        }
        lines
    }
}

fn draw_line(canvas: &mut Canvas, area: Rect, line: &WrappedLine) {
    match line {
        WrappedLine::Heading(title) => {
            canvas.text(area, title, Ink::Bold(canvas.look.theme.accent));
        }
        WrappedLine::Text(text) => {
            canvas.text(area, text, Ink::Text);
        }
        WrappedLine::Keys(keys) => {
            for (key, column) in keys.iter().zip(0..) {
                let cell = left(after(area, column * KEY_COLUMN), KEY_COLUMN);
                canvas.text(cell, key.name, Ink::Strong);
                let indent = KEY_WIDTH.max(width(key.name) + 1);
                canvas.text(after(cell, indent), key.label, Ink::Muted);
            }
        }
    }
}

impl Screen for Pager {
    fn commands(&self) -> Vec<Command> {
        commands![Upright "scroll" if self.max_scroll > 0, Close "close"]
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Flow {
        self.scroll = match input {
            Input::Action(Action::Up) => self.scroll.saturating_sub(1),
            Input::Action(Action::Down) => self.scroll + 1,
            Input::Action(Action::PageUp) => self.scroll.saturating_sub(PAGE),
            Input::Action(Action::PageDown) => self.scroll + PAGE,
            Input::Action(Action::Close | Action::Help) => return Flow::Close,
            _ => return Flow::Unhandled,
        };
        Flow::Stay
    }

    fn wants_mouse(&self) -> bool {
        !self.is_for_selecting
    }

    fn update(&mut self, cx: &mut Context) {
        let body = self.body(cx.window, cx);
        self.max_scroll = self.lines(body.width).len().saturating_sub(body.height.into());
        self.scroll = self.scroll.min(self.max_scroll);
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), WIDEST);
        let body = self.body(canvas.area(), cx);
        let more = if self.scroll < self.max_scroll { "↓ more" } else { "" };
        widgets::title(canvas, page.title, self.title, more);
        canvas.focus(body.as_position());
        for (line, area) in self.lines(body.width).iter().skip(self.scroll).zip(body.rows()) {
            draw_line(canvas, area, line);
        }
        if let Some(notice) = &cx.notice {
            widgets::message(canvas, page.message, cx, notice);
        }
    }
}
