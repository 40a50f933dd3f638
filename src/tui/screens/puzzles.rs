//! Choosing a game and a grade of puzzles.

use crate::engine::GameKind;
use crate::play::training::{Course, PuzzleSet};
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Command, Input, commands};
use crate::tui::layout::Page;
use crate::tui::place::Place;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets;
use crate::tui::widgets::list::{List, Request};
use crate::tui::widgets::options::draw_stepper;
use crate::words;

const LIST_WIDTH: u16 = 33;

pub struct Puzzles {
    sets: Vec<PuzzleSet>,
    list: List,
}

impl Puzzles {
    pub fn new(kind: GameKind, cx: &Context) -> Puzzles {
        let sets: Vec<PuzzleSet> =
            GameKind::ALL.iter().map(|&kind| PuzzleSet::new(kind, &cx.progress)).collect();
        let selected = sets.iter().position(|set| set.kind == kind).unwrap_or(0);
        Puzzles { sets, list: List { selected } }
    }
}

impl Screen for Puzzles {
    fn commands(&self) -> Vec<Command> {
        commands![Upright "choose", Sideways "grade", Select "start", Cancel "back"]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let Some(request) = self.list.handle(&input, self.sets.len()) else {
            return Flow::Unhandled;
        };
        let set = &mut self.sets[self.list.selected];
        match request {
            Request::Chosen => {
                if let Some(puzzle) = set.next(&cx.progress) {
                    return Flow::open(Place::Practice(Course::Puzzle {
                        set: set.clone(),
                        puzzle,
                    }));
                }
            }
            Request::Stepped { is_forwards } => set.step_grade(is_forwards),
            Request::Moved => {}
        }
        Flow::Stay
    }

    fn show(&mut self, cx: &mut Context) {
        for set in &mut self.sets {
            set.fit_grade(&cx.progress);
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (page, preview) = Page::with_preview(canvas.area(), LIST_WIDTH);
        let chosen = &self.sets[self.list.selected];
        widgets::title(
            canvas,
            page.title,
            "Puzzles",
            &words::practice::standing(chosen, &cx.progress),
        );
        self.list.draw(canvas, page.body, self.sets.len(), &[], |canvas, line, index| {
            let set = &self.sets[index];
            draw_stepper(
                canvas,
                line,
                index,
                words::game(set.kind).title,
                &format!("grade {}", set.grade),
            );
        });
        if let Some(puzzle) = chosen.next(&cx.progress) {
            widgets::preview(canvas, preview, &BoardView::of_problem(&puzzle.exercise.start));
        }
        widgets::message(
            canvas,
            page.message,
            cx,
            &Ink::Muted.says(words::practice::ABOUT_PUZZLES),
        );
    }
}
