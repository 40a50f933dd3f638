//! Choosing a lesson.

use crate::engine::GameKind;
use crate::engine::coach::lessons::{Lesson, lessons};
use crate::play::training::Course;
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Command, Input, commands};
use crate::tui::layout::Page;
use crate::tui::place::Place;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets;
use crate::tui::widgets::list::{List, Request};
use crate::words;

const LIST_WIDTH: u16 = 33;

pub struct Lessons {
    lessons: Vec<Lesson>,
    list: List,
}

impl Lessons {
    pub fn new(kind: GameKind, cx: &Context) -> Lessons {
        let lessons = lessons();
        let first = lessons.iter().position(|lesson| lesson.kind == kind);
        let first_undone = lessons
            .iter()
            .position(|lesson| lesson.kind == kind && !cx.progress.is_solved(&lesson.id));
        Lessons { lessons, list: List { selected: first_undone.or(first).unwrap_or(0) } }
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
        let (page, preview) = Page::with_preview(canvas.area(), LIST_WIDTH);
        let chosen = &self.lessons[self.list.selected];
        widgets::title(canvas, page.title, "Lessons", words::game(chosen.kind).title);
        let starts_game = |&index: &usize| self.lessons[index].kind != self.lessons[index - 1].kind;
        let breaks: Vec<usize> = (1..self.lessons.len()).filter(starts_game).collect();
        self.list.draw(canvas, page.body, self.lessons.len(), &breaks, |canvas, line, index| {
            let lesson = &self.lessons[index];
            canvas.text(line, &lesson.title, Ink::Text);
            if cx.progress.is_solved(&lesson.id) {
                canvas.text_right(line, "✓", Ink::Good);
            }
        });
        let starts = chosen.steps.iter().map(|step| step.exercise.start);
        if let Some(fullest) = starts.max_by_key(|start| start.squares().iter().flatten().count()) {
            widgets::preview(canvas, preview, &BoardView::of_problem(&fullest));
        }
        widgets::message(
            canvas,
            page.message,
            cx,
            &Ink::Muted.says(words::practice::ABOUT_LESSONS),
        );
    }
}
