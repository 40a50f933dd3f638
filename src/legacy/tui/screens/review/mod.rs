//! The review of a game: a graph of chances, the mistakes, the better lines, and second tries.

mod draw;

use std::time::Instant;

use crate::legacy::engine::coach::hint;
use crate::legacy::engine::coach::review::{self, Judged, SHOWN_PLIES, TIME_A_POSITION, Verdict};
use crate::legacy::engine::coach::{Analyst, Effort};
use crate::legacy::engine::pdn::Record;
use crate::legacy::engine::{Game, GameKind, Move, Side};
use crate::legacy::play::job::Job;
use crate::legacy::tui::board::{BoardControl, Response};
use crate::legacy::tui::canvas::{Canvas, Ink};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};
use crate::legacy::tui::screen::{Flow, Screen};

enum Mode {
    /// The board shows the position before the selected move.
    Browsing,
    /// Stepping through the better line.
    Line(Vec<Move>),
    Retrying,
    /// A second try has been judged.
    Retried(String, Ink),
}

pub struct Review {
    game: Game,
    /// By ply, as they come in.
    judged: Vec<Option<Judged>>,
    job: Option<Job<(usize, Judged)>>,
    ply: usize,
    mode: Mode,
    /// What is on the board.
    shown: Game,
    board: BoardControl,
}

impl Review {
    pub fn open(game: Game, near: Side, cx: &mut Context) -> Flow {
        if game.ply() == 0 {
            cx.tell("There are no moves to review.");
            return Flow::Stay;
        }
        let (studied, memory) = (game.clone(), cx.memory());
        let job = Job::spawn(&cx.wake, move |stop, report| {
            let analyst = Analyst { effort: Effort::Time(TIME_A_POSITION), memory: &memory, stop };
            review::review(&studied, &analyst, &mut |ply, judged| report((ply, judged)));
        });
        let shown = game.until(0);
        let board = BoardControl::new(&shown, near);
        Flow::push(Review {
            judged: vec![None; game.ply()],
            job: Some(job),
            game,
            ply: 0,
            mode: Mode::Browsing,
            shown,
            board,
        })
    }

    fn current(&self) -> Option<&Judged> {
        self.judged.get(self.ply)?.as_ref()
    }

    fn verdict(&self, ply: usize) -> Option<Verdict> {
        self.judged.get(ply)?.as_ref()?.verdict
    }

    fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(Job::is_running)
    }

    fn go_to(&mut self, ply: usize, mode: Mode) {
        self.ply = ply.min(self.game.ply());
        (self.shown, self.mode) = (self.game.until(self.ply), mode);
        self.board.reset(&self.shown);
    }

    fn jump_to_fault(&mut self, forwards: bool, cx: &mut Context) {
        let count = self.game.ply() + 1;
        let mut plies =
            (1..=count).map(|step| (self.ply + if forwards { step } else { count - step }) % count);
        match plies.find(|&ply| self.verdict(ply).is_some()) {
            Some(ply) => self.go_to(ply, Mode::Browsing),
            None => cx.tell(if self.is_running() {
                "No mistakes found so far."
            } else {
                "No mistakes were found."
            }),
        }
    }

    fn play_on_board(&mut self, legal: Move, cx: &Context) {
        if self.shown.play(legal).is_ok() {
            self.board.show_last_move(&self.shown, cx);
        }
    }

    fn judge_retry(&mut self, tried: Move, cx: &Context) {
        let (kind, before) = (self.game.kind(), *self.shown.position());
        let Some((judged, line)) =
            self.current().and_then(|judged| Some((judged, judged.analysis.line(tried)?)))
        else {
            return;
        };
        self.mode = match Verdict::of(kind, &judged.best, line) {
            None if line.value == judged.best.value => {
                Mode::Retried(format!("Right: {tried} is the best move."), Ink::Good)
            }
            None => Mode::Retried(
                format!("Right: {tried} is as good as {}.", judged.best.first()),
                Ink::Good,
            ),
            Some(_) => Mode::Retried(
                format!("Not {tried}: {}.", hint::refutation(&before, line)),
                Ink::Bad,
            ),
        };
        self.play_on_board(tried, cx);
    }

    fn show_better_line(&mut self, cx: &mut Context) {
        let Some(judged) = self.current() else {
            return cx.tell("There is no analysis of this position.");
        };
        let line: Vec<Move> = judged.best.moves.iter().copied().take(SHOWN_PLIES).collect();
        self.go_to(self.ply, Mode::Line(line.clone()));
        self.play_on_board(line[0], cx);
    }

    /// In the better line, left and right step through it.
    fn step(&mut self, forwards: bool, cx: &Context) {
        let depth = self.shown.ply() - self.ply;
        match (&self.mode, forwards) {
            (Mode::Line(line), true) => {
                line.get(depth).copied().into_iter().for_each(|next| self.play_on_board(next, cx))
            }
            (Mode::Line(_), false) if depth > 1 => {
                self.shown.undo();
                self.board.reset(&self.shown);
            }
            (Mode::Line(_), false) => self.go_to(self.ply, Mode::Browsing),
            (_, true) => self.go_to(self.ply + 1, Mode::Browsing),
            (_, false) => self.go_to(self.ply.saturating_sub(1), Mode::Browsing),
        }
    }

    fn annotated(&self) -> Record {
        let mut record = Record::of(&self.game);
        let judged: Option<Vec<Judged>> = self.judged.iter().cloned().collect();
        review::annotate(&mut record, &judged.unwrap_or_default());
        record
    }
}

impl Screen for Review {
    fn commands(&self) -> Vec<Command> {
        let own = match self.mode {
            Mode::Retrying => {
                return [
                    self.board.commands(),
                    commands![Better "show me", Cancel "give up" if !self.board.is_mid_move()],
                ]
                .concat();
            }
            Mode::Line(_) => commands![Left "step", Cancel "back to the game", Next "next mistake"],
            Mode::Retried(..) => {
                commands![Next "next mistake", Select "try again", Better "better line", Cancel "back"]
            }
            Mode::Browsing if self.is_running() => {
                commands![Cancel "stop", Left "step", Next "next mistake", Better "better line", Select "retry"]
            }
            Mode::Browsing => {
                commands![Left "step", Next "next mistake", Better "better line", Select "retry", Cancel "back"]
            }
        };
        [own, super::study_commands()].concat()
    }

    fn takes(&self, letter: char) -> bool {
        matches!(self.mode, Mode::Retrying) && self.board.takes(letter)
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let is_retrying = matches!(self.mode, Mode::Retrying);
        match (
            if is_retrying {
                self.board.handle(&input, &self.shown, cx)
            } else {
                self.board.watch(&input)
            },
            &input,
        ) {
            (Response::Handled, _) => {}
            (Response::Move(tried), _) => self.judge_retry(tried, cx),
            (_, &Input::Row(ply)) => self.go_to(ply, Mode::Browsing),
            (_, &Input::Action(action)) => match action {
                Action::Left | Action::Up => self.step(false, cx),
                Action::Right | Action::Down => self.step(true, cx),
                Action::First => self.go_to(0, Mode::Browsing),
                Action::Last => self.go_to(usize::MAX, Mode::Browsing),
                Action::Next | Action::Previous => self.jump_to_fault(action == Action::Next, cx),
                Action::Better => self.show_better_line(cx),
                Action::Select if self.current().is_some() => self.go_to(self.ply, Mode::Retrying),
                Action::Cancel if !matches!(self.mode, Mode::Browsing) => {
                    self.go_to(self.ply, Mode::Browsing)
                }
                Action::Cancel if self.is_running() => self.job = None,
                _ => return super::study(&input, &self.shown, || self.annotated(), cx),
            },
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
        for (ply, judged) in
            self.job.as_mut().map(|job| cx.reports(job.collect())).unwrap_or_default()
        {
            self.judged[ply] = Some(judged);
        }
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        self.board.next_update(cx.now)
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game.kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        draw::draw(self, canvas, cx);
    }
}
