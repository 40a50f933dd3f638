//! My progress, a game at a time: the levels, the rating, lessons and puzzles, and what to do next.

use ratatui::layout::Rect;

use crate::engine::GameKind;
use crate::engine::coach::lessons::{Lesson, lessons};
use crate::engine::coach::puzzles::GRADES;
use crate::play::course::{Course, PuzzleSet, PuzzleSource};
use crate::play::history::PlayerResult;
use crate::tui::area::{above, after, below, bottom, left, row, top};
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::{Context, DISK_GRACE};
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::layout::{Page, gap_if};
use crate::tui::route::Route;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::{self, neighbour};
use crate::tui::widgets::{self, graph};
use crate::words;

const WIDTH_FOR_TWO_COLUMNS: u16 = 72;
const GAP: u16 = 4;
/// With its heading.
const LOWEST_CHART: u16 = 6;
const LOWEST_PREVIEW: u16 = 9;
const GRADE_WIDTH: u16 = 9;

pub struct MyProgress {
    /// Those of the game on show.
    lessons: Vec<Lesson>,
    puzzles: PuzzleSet,
}

impl MyProgress {
    pub fn new(kind: GameKind, cx: &mut Context) -> MyProgress {
        cx.await_progress(DISK_GRACE);
        let lessons = lessons().into_iter().filter(|lesson| lesson.kind == kind).collect();
        MyProgress { lessons, puzzles: PuzzleSet::new(kind, &cx.progress) }
    }

    fn next_lesson(&self, cx: &Context) -> Option<usize> {
        self.lessons.iter().position(|lesson| !cx.progress.is_solved(&lesson.id))
    }

    fn next_step(&self, cx: &Context) -> Option<Course> {
        match self.next_lesson(cx) {
            Some(next) => Some(Course::Lesson { lesson: self.lessons[next].clone(), step: 0 }),
            None => Course::of_puzzles(self.puzzles.clone(), PuzzleSource::Graded, &cx.progress),
        }
    }

    fn headings(&self, cx: &Context) -> [String; 2] {
        let done = self.lessons.iter().filter(|lesson| cx.progress.is_solved(&lesson.id)).count();
        [
            format!("Lessons: {done} of {} done", self.lessons.len()),
            format!("Puzzles: {}", words::practice::standing(&self.puzzles, &cx.progress)),
        ]
    }

    /// `headings` go under the rating, where the lessons and puzzles have no column of their own.
    fn draw_games(&self, canvas: &mut Canvas, area: Rect, headings: &[String], cx: &Context) {
        let rating = cx.rating(self.puzzles.kind);
        let mut rest = canvas.paragraph(area, &words::history::suited(&rating), Ink::Strong);
        for text in [words::history::rating(&rating)].iter().chain(headings) {
            rest = canvas.whole_paragraph(rest, text, Ink::Text);
        }
        rest = below(rest, 1);
        if !rating.history.is_empty() && rest.height > 2 * LOWEST_CHART {
            let chart = bottom(rest, rest.height / 2);
            let plot = canvas.heading(chart, "Rating, game by game");
            graph::columns(canvas, plot, &rating.history);
            rest = above(rest, chart.height + 1);
        }
        if rest.height >= LOWEST_CHART {
            let wins = rating.games.iter().filter(|&&(_, result)| result == PlayerResult::Won);
            let beaten: Vec<_> = wins.map(|&(level, _)| level).collect();
            let stairs = canvas.heading(rest, "Levels: ↑ yours, ✓ beaten");
            graph::ladder(canvas, stairs, rating.suited_level(), &beaten);
        }
    }

    fn draw_practice(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let [lessons, puzzles] = self.headings(cx);
        let list = top(above(area, u16::from(GRADES) + 2), self.lessons.len() as u16 + 1);
        canvas.text(list, &lessons, Ink::Strong);
        let next = self.next_lesson(cx);
        let shown = list::window(self.lessons.len(), next.unwrap_or(0), below(list, 1).height);
        for (index, line) in shown.zip(below(list, 1).rows()) {
            let Lesson { id, title, .. } = &self.lessons[index];
            let (mark, ink) = match cx.progress.is_solved(id) {
                true => ("✓", Ink::Good),
                false if next == Some(index) => ("▸", Ink::Accent),
                false => ("·", Ink::Muted),
            };
            canvas.text(line, &format!("{mark} {title}"), ink);
        }

        let rest = below(area, list.height + 1);
        canvas.text(rest, &puzzles, Ink::Strong);
        for grade in 1..=GRADES {
            let (solved, all) = self.puzzles.solved_at(grade, &cx.progress);
            let ink = if grade == self.puzzles.grade { Ink::Accent } else { Ink::Muted };
            let line =
                canvas.text_right(row(rest, grade.into()), &format!("{solved:2} of {all}"), ink);
            canvas.text(line, &format!("Grade {grade}"), ink);
            graph::meter(canvas, after(line, GRADE_WIDTH), solved, all);
        }

        let preview = below(rest, u16::from(GRADES) + 2);
        if let Some(course) = self.next_step(cx).filter(|_| preview.height >= LOWEST_PREVIEW) {
            let board = canvas.heading(preview, "Next");
            widgets::preview(canvas, board, &BoardView::of_problem(&course.exercise().start));
        }
    }
}

impl Screen for MyProgress {
    fn commands(&self) -> Vec<Command> {
        commands![Select "practise", Sideways "game", Cancel "back"]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let kind = match input {
            Input::Action(arrow @ (Action::Left | Action::Right)) => {
                neighbour(GameKind::ALL, self.puzzles.kind, arrow == Action::Right)
            }
            Input::Game(kind) => kind,
            Input::Action(Action::Select) => {
                return self.next_step(cx).map(Route::Practice).map_or(Flow::Stay, Flow::open);
            }
            _ => return Flow::Unhandled,
        };
        *self = MyProgress::new(kind, cx);
        Flow::Stay
    }

    fn show(&mut self, cx: &mut Context) {
        self.puzzles.fit_grade(&cx.progress);
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.puzzles.kind)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), u16::MAX);
        widgets::title(
            canvas,
            page.title,
            &words::people::whose("progress", cx.people.playing()),
            "",
        );
        widgets::game_tabs(canvas, row(page.body, 0), self.puzzles.kind);
        canvas.focus(page.body.as_position());
        let body = below(page.body, 1 + gap_if(page.body.height >= 12));
        if body.width >= WIDTH_FOR_TWO_COLUMNS && body.height > 2 * u16::from(GRADES) {
            let games = left(body, body.width * 11 / 20);
            self.draw_games(canvas, games, &[], cx);
            self.draw_practice(canvas, after(body, games.width + GAP), cx);
        } else {
            self.draw_games(canvas, body, &self.headings(cx), cx);
        }
        let lesson = self.next_lesson(cx).map(|next| self.lessons[next].title.as_str());
        let next = words::practice::next_step(lesson, &Action::Select.key_name());
        widgets::message(canvas, page.message, cx, &Ink::Accent.says(next));
    }
}
