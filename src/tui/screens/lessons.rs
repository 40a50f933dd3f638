//! Choosing a lesson.

use ratatui::layout::Size;

use crate::engine::GameKind;
use crate::engine::coach::lessons::{Lesson, lessons};
use crate::play::course::Course;
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Command, Input, commands};
use crate::tui::layout::Page;
use crate::tui::route::Route;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets;
use crate::tui::widgets::list::{List, Request, neighbour};
use crate::words;

const LIST_WIDTH: u16 = 33;

pub struct Lessons {
    kind: GameKind,
    lessons: Vec<Lesson>,
    list: List,
}

impl Lessons {
    pub fn new(kind: GameKind, cx: &Context) -> Lessons {
        let lessons: Vec<Lesson> =
            lessons().into_iter().filter(|lesson| lesson.kind == kind).collect();
        let first_undone = lessons.iter().position(|lesson| !cx.progress.is_solved(&lesson.id));
        Lessons { kind, lessons, list: List { selected: first_undone.unwrap_or(0) } }
    }
}

impl Screen for Lessons {
    fn commands(&self) -> Vec<Command> {
        commands![Upright "choose", Select "start", Sideways "game", Cancel "back"]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match self.list.handle(&input, self.lessons.len()) {
            Some(Request::Chosen) => {
                let lesson = self.lessons[self.list.selected].clone();
                return Flow::open(Route::Practice(Course::Lesson { lesson, step: 0 }));
            }
            Some(Request::Stepped { is_forwards }) => {
                *self = Lessons::new(neighbour(GameKind::ALL, self.kind, is_forwards), cx)
            }
            Some(Request::Moved) => {}
            None => return Flow::Unhandled,
        }
        Flow::Stay
    }

    /// Back from a lesson, it selects the next that is still to be done.
    fn show(&mut self, cx: &mut Context) {
        let is_undone = |&index: &usize| !cx.progress.is_solved(&self.lessons[index].id);
        let next = (self.list.selected..self.lessons.len()).find(is_undone);
        self.list.selected = next.unwrap_or(self.list.selected);
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let starts = self.lessons[self.list.selected].steps.iter().map(|step| step.exercise.start);
        let fullest = starts
            .max_by_key(|start| start.squares().iter().flatten().count())
            .expect("a lesson has steps");
        let list = Size::new(LIST_WIDTH, self.lessons.len() as u16);
        let (page, preview) = Page::with_board(canvas.area(), fullest.shape(), list);
        widgets::title(canvas, page.title, "Lessons", words::game(self.kind).title);
        self.list.draw(canvas, page.body, self.lessons.len(), &[], |canvas, line, index| {
            let lesson = &self.lessons[index];
            canvas.text(line, &lesson.title, Ink::Text);
            if cx.progress.is_solved(&lesson.id) {
                canvas.text_right(line, "✓", Ink::Good);
            }
        });
        widgets::preview(canvas, preview, &BoardView::of_problem(&fullest));
        let about = Ink::Muted.says(words::practice::ABOUT_LESSONS);
        widgets::message(canvas, page.message, cx, &about);
    }
}
