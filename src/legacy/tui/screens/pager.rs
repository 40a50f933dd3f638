//! Text to read and scroll: the help, and whatever has been copied.

use std::cell::Cell;

use crate::legacy::tui::canvas::{Canvas, Ink, after, below, left, row, wrap};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};
use crate::legacy::tui::layout::Page;
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets;

/// The room for one key and what it does.
const KEY_COLUMN: u16 = 26;

enum Block {
    Heading(String),
    Text(String),
    Keys(Vec<(&'static str, &'static str)>),
}

enum Line<'a> {
    Heading(&'a str),
    Text(String),
    Keys(&'a [(&'static str, &'static str)]),
}

pub struct Pager {
    title: &'static str,
    blocks: Vec<Block>,
    scroll: usize,
    /// Only drawing knows how the text wraps.
    furthest: Cell<usize>,
}

/// The rules of the game on `screen`, and every key that works there.
pub fn help(screen: &dyn Screen) -> Pager {
    let mut blocks = Vec::new();
    if let Some(kind) = screen.kind() {
        blocks.push(Block::Heading(kind.title().to_owned()));
        blocks.extend(kind.rules().iter().map(|&rule| Block::Text(rule.to_owned())));
    }
    let mut keys: Vec<_> = screen
        .all_commands()
        .iter()
        .map(|command| (command.action.key_name(), command.label))
        .collect();
    keys.extend([
        ("hjkl", "as arrows"),
        ("Space", "as Enter"),
        ("q", "menu, then quit"),
        ("Ctrl-C", "quit"),
    ]);
    blocks.extend([Block::Heading("Keys".to_owned()), Block::Keys(keys)]);
    if let Some(kind) = screen.kind().filter(|_| screen.takes('1')) {
        blocks.push(Block::Text(format!(
            "Or click the squares, or type a move such as {}.",
            kind.example_move()
        )));
    }
    Pager { title: "Help", blocks, scroll: 0, furthest: Cell::new(0) }
}

/// Not every terminal lets a program set the clipboard, so the text is shown as well.
pub fn copy(text: String, cx: &mut Context) -> Flow {
    let blocks = text.lines().map(|line| Block::Text(line.to_owned())).collect();
    cx.clipboard = Some(text);
    cx.tell("Sent to the clipboard. If your terminal doesn't allow that, hold Shift and select it here.");
    Flow::push(Pager { title: "Copied", blocks, scroll: 0, furthest: Cell::new(0) })
}

impl Pager {
    fn lines(&self, columns: u16) -> Vec<Line<'_>> {
        let lines = self.blocks.iter().flat_map(|block| match block {
            Block::Heading(title) => vec![Line::Heading(title)],
            Block::Text(text) => wrap(text, columns).into_iter().map(Line::Text).collect(),
            Block::Keys(keys) => {
                keys.chunks(usize::from(columns / KEY_COLUMN).max(1)).map(Line::Keys).collect()
            }
        });
        lines.collect()
    }
}

impl Screen for Pager {
    fn commands(&self) -> Vec<Command> {
        commands![Up "scroll" if self.furthest.get() > 0, Cancel "close"]
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Flow {
        let change = match input {
            Input::Action(Action::Up) => -1,
            Input::Action(Action::Down) => 1,
            Input::Action(Action::PageUp) => -8,
            Input::Action(Action::PageDown) => 8,
            Input::Action(Action::Select | Action::Help) => return Flow::Close,
            _ => return Flow::Unhandled,
        };
        self.scroll = self.scroll.min(self.furthest.get()).saturating_add_signed(change);
        Flow::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), 104);
        let body =
            if cx.notice.is_some() { page.body } else { below(page.title.union(page.message), 1) };
        let lines = self.lines(body.width);
        self.furthest.set(lines.len().saturating_sub(body.height.into()));
        let scroll = self.scroll.min(self.furthest.get());
        widgets::title(
            canvas,
            page.title,
            self.title,
            if scroll < self.furthest.get() { "↓ more" } else { "" },
            Ink::Muted,
        );
        canvas.focus(body.as_position());
        for (line, index) in lines[scroll..].iter().zip(0..body.height) {
            let area = row(body, index);
            match line {
                Line::Heading(title) => {
                    canvas.heading(area, title);
                }
                Line::Text(text) => {
                    canvas.text(area, text, Ink::Text);
                }
                Line::Keys(keys) => {
                    for (&(key, label), column) in keys.iter().zip(0..) {
                        let cell = left(after(area, column * KEY_COLUMN), KEY_COLUMN);
                        canvas.text(cell, key, Ink::Accent);
                        canvas.text(
                            after(cell, 7.max(crate::legacy::tui::canvas::width(key) + 1)),
                            label,
                            Ink::Text,
                        );
                    }
                }
            }
        }
        if cx.notice.is_some() {
            widgets::message(canvas, page.message, cx, ("", Ink::Muted));
        }
    }
}
