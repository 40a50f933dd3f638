//! Choosing a lesson.

use crate::engine::coach::lessons::{Lesson, lessons};
use crate::play::training::Course;
use crate::tui::area::after;
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Command, Input, commands};
use crate::tui::layout::Page;
use crate::tui::place::Place;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets;
use crate::tui::widgets::list::{List, Request};
use crate::words;

const ROOM_FOR_GAMES: u16 = 52;

pub struct Lessons {
    lessons: Vec<Lesson>,
    list: List,
}

impl Lessons {
    pub fn new(cx: &Context) -> Lessons {
        let lessons = lessons();
        let first_undone = lessons.iter().position(|lesson| !cx.progress.is_solved(&lesson.id));
        Lessons { lessons, list: List { selected: first_undone.unwrap_or(0) } }
    }
}

impl Screen for Lessons {
    fn commands(&self) -> Vec<Command> {
        commands![Upright "choose", Select "start", Cancel "back"]
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Flow {
        match self.list.handle(&input, self.lessons.len()) {
            Some(Request::Chosen) => {
                let lesson = self.lessons[self.list.selected].clone();
                Flow::open(Place::Practice(Course::Lesson { lesson, step: 0 }))
            }
            Some(_) => Flow::Stay,
            None => Flow::Unhandled,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), 64);
        widgets::title(canvas, page.title, "Lessons", "");
        self.list.draw(canvas, page.body, self.lessons.len(), &[], |canvas, line, index| {
            let lesson = &self.lessons[index];
            if cx.progress.is_solved(&lesson.id) {
                canvas.text(line, "✓", Ink::Good);
            }
            let rest = after(canvas.text(after(line, 2), &lesson.title, Ink::Text), 2);
            if line.width >= ROOM_FOR_GAMES {
                canvas.text_right(rest, words::game(lesson.kind).title, Ink::Muted);
            }
        });
        widgets::message(
            canvas,
            page.message,
            cx,
            &Ink::Muted.says(words::practice::ABOUT_LESSONS),
        );
    }
}
