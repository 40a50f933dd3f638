//! Choosing a lesson, or a kind of puzzle.

use super::practice::{Course, Practice};
use crate::legacy::engine::GameKind;
use crate::legacy::engine::coach::lessons::{Lesson, lessons};
use crate::legacy::engine::coach::puzzles::GRADES;
use crate::legacy::play::training::PuzzleSet;
use crate::legacy::store::files::cause_first;
use crate::legacy::store::progress::Progress;
use crate::legacy::tui::canvas::{Canvas, Ink, after};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Command, Input, commands};
use crate::legacy::tui::layout::Page;
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets;
use crate::legacy::tui::widgets::list::{Choice, List};
use crate::legacy::tui::widgets::options::draw_stepper;

/// Without a readable file, practice goes on unrecorded.
fn progress(cx: &mut Context) -> Progress {
    Progress::load(&cx.folders).map_err(|error| cx.warn(cause_first(&error))).unwrap_or_default()
}

pub struct Lessons {
    lessons: Vec<Lesson>,
    progress: Progress,
    list: List,
}

impl Lessons {
    pub fn new(cx: &mut Context) -> Lessons {
        let (lessons, progress) = (lessons(), progress(cx));
        let selected =
            lessons.iter().position(|lesson| !progress.is_solved(&lesson.id)).unwrap_or(0);
        Lessons { lessons, progress, list: List { selected } }
    }
}

impl Screen for Lessons {
    fn commands(&self) -> Vec<Command> {
        commands![Up "choose", Select "start", Cancel "back"]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match self.list.handle(&input, self.lessons.len()) {
            Some(Choice::Chosen) => Flow::push(Practice::new(
                Course::Lesson(self.lessons[self.list.selected].clone(), 0),
                progress(cx),
            )),
            Some(_) => Flow::Stay,
            None => Flow::Unhandled,
        }
    }

    fn set_visible(&mut self, _: bool, cx: &mut Context) {
        self.progress = progress(cx);
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), 64);
        widgets::title(canvas, page.title, "Lessons", "", Ink::Muted);
        self.list.draw(canvas, page.body, self.lessons.len(), &[], |canvas, line, index| {
            let lesson = &self.lessons[index];
            canvas.text(
                line,
                if self.progress.is_solved(&lesson.id) { "✓" } else { "" },
                Ink::Good,
            );
            let rest = after(canvas.text(after(line, 2), &lesson.title, Ink::Text), 2);
            if line.width >= 52 {
                canvas.text_right(rest, lesson.kind.title(), Ink::Muted);
            }
        });
        widgets::message(
            canvas,
            page.message,
            cx,
            ("Each is a few positions, played on the real board.", Ink::Muted),
        );
    }
}

pub struct Puzzles {
    sets: [PuzzleSet; 3],
    progress: Progress,
    list: List,
}

impl Puzzles {
    pub fn new(kind: GameKind, cx: &mut Context) -> Puzzles {
        let progress = progress(cx);
        Puzzles {
            sets: GameKind::ALL.map(|kind| PuzzleSet::new(kind, &progress)),
            progress,
            list: List { selected: kind as usize },
        }
    }
}

impl Screen for Puzzles {
    fn commands(&self) -> Vec<Command> {
        commands![Up "choose", Left "grade", Select "start", Cancel "back"]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let choice = self.list.handle(&input, self.sets.len());
        let set = &mut self.sets[self.list.selected];
        match choice {
            Some(Choice::Chosen) => {
                let Some(puzzle) = set.next(&self.progress) else { return Flow::Stay };
                return Flow::push(Practice::new(
                    Course::Puzzle(set.clone(), puzzle),
                    progress(cx),
                ));
            }
            Some(Choice::Stepped(forwards)) => {
                set.grade = (set.grade + if forwards { 0 } else { GRADES - 2 }) % GRADES + 1
            }
            Some(Choice::Moved) => {}
            None => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn set_visible(&mut self, is_visible: bool, cx: &mut Context) {
        if is_visible {
            self.progress = progress(cx);
            self.sets.iter_mut().for_each(|set| set.fit_grade(&self.progress));
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), 64);
        widgets::title(canvas, page.title, "Puzzles", "", Ink::Muted);
        self.list.draw(canvas, page.body, self.sets.len(), &[], |canvas, line, index| {
            let set = &self.sets[index];
            let line = if line.width >= 52 {
                canvas.text_right(line, &set.standing(&self.progress), Ink::Muted)
            } else {
                line
            };
            draw_stepper(canvas, line, index, set.kind.title(), &format!("grade {}", set.grade));
        });
        widgets::message(
            canvas,
            page.message,
            cx,
            ("One move wins at every step. The grade follows how you do.", Ink::Muted),
        );
    }
}
