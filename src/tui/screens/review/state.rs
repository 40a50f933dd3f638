//! What a review holds, and how it is moved through.

use crate::engine::coach::ideas::Fault;
use crate::engine::coach::review::{self, Judged, USUAL_BUDGET, Verdict};
use crate::engine::{Game, Move, Side};
use crate::play::Session;
use crate::play::training::own_blunders;
use crate::play::workers::Job;
use crate::tui::board::{BoardControl, Facing};
use crate::tui::canvas::{Ink, Message};
use crate::tui::context::Context;
use crate::words::{self, Cast};

/// Lines and tries are played on a copy, so that they do not end up in the game.
pub enum Mode {
    /// The board shows the selected move, played.
    Browsing,
    /// Stepping through the better line.
    Line(Box<Game>),
    /// Looking for a better move, in the position before the selected one.
    Retrying(Box<Game>),
    /// A second try has been judged.
    Retried(Box<Game>, Message),
}

pub struct Review {
    /// Its cursor is after the selected move.
    pub(super) game: Game,
    /// For each ply under review, as they come in.
    pub(super) judged: Vec<Option<Judged>>,
    pub(super) job: Option<Job<Judged>>,
    /// Empty until every move is judged.
    pub(super) story: Vec<String>,
    pub(super) mode: Mode,
    pub(super) board: BoardControl,
}

impl Review {
    pub fn new(mut game: Game, facing: Facing, cx: &Context) -> Review {
        let studied = game.clone();
        let brain = cx.room.brain.clone();
        let job = cx.room.workers.stream(move |stop, report| {
            review::review(studied, USUAL_BUDGET, &brain, stop, report)
        });
        let judged = vec![None; game.ply()];
        game.go_to(0);
        let board = BoardControl::new(&game, facing);
        Review { game, judged, job: Some(job), story: Vec::new(), mode: Mode::Browsing, board }
    }

    pub(super) fn collect(&mut self, cx: &mut Context) {
        let Some(job) = &mut self.job else { return };
        for judged in cx.reports(job) {
            let ply = judged.ply;
            self.judged[ply] = Some(judged);
        }
        let steps = self.game.line().skip(1);
        let is_whole = steps
            .zip(&self.judged)
            .all(|(node, judged)| judged.is_some() || node.played().is_none());
        if is_whole && self.story.is_empty() {
            self.conclude(cx);
        }
    }

    /// Tells the story, sets the players' own blunders as puzzles, and hands the review on to be kept.
    fn conclude(&mut self, cx: &mut Context) {
        let all = self.all();
        let people = Session::people_in(&self.game);
        let sides = if people.is_empty() { &Side::BOTH[..] } else { &people };
        self.story =
            words::story::story(&all, self.game.result(), &Cast::of_sides(self.game.kind()), sides);
        for attempt in own_blunders(&all, &people, &cx.progress) {
            cx.record_quietly(attempt);
        }
        cx.finished_review = Some(all);
    }

    /// Those that have been judged so far, in order.
    fn all(&self) -> Vec<Judged> {
        self.judged.iter().flatten().cloned().collect()
    }

    /// What is on the board.
    pub(super) fn shown(&self) -> &Game {
        match &self.mode {
            Mode::Line(trial) | Mode::Retrying(trial) | Mode::Retried(trial, _) => trial,
            Mode::Browsing => &self.game,
        }
    }

    /// The ply that the selected move was played at. `None` at the start.
    pub(super) fn selected(&self) -> Option<usize> {
        self.game.ply().checked_sub(1)
    }

    pub(super) fn current(&self) -> Option<&Judged> {
        self.judged.get(self.selected()?)?.as_ref()
    }

    pub(super) fn verdict(&self, ply: usize) -> Option<Verdict> {
        self.judged.get(ply)?.as_ref()?.verdict
    }

    pub(super) fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(Job::is_running)
    }

    pub(super) fn go_to(&mut self, ply: usize) {
        self.game.go_to(ply.min(self.judged.len()));
        self.set_mode(Mode::Browsing);
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.board = BoardControl::new(self.shown(), self.board.facing);
    }

    pub(super) fn retry(&mut self) {
        self.set_mode(Mode::Retrying(self.before_selected()));
    }

    fn before_selected(&self) -> Box<Game> {
        let mut before = Box::new(self.game.clone());
        before.back();
        before
    }

    /// Goes round at the ends.
    pub(super) fn jump_to_fault(&mut self, is_forwards: bool, cx: &mut Context) {
        let here = self.game.ply();
        let faults: Vec<usize> =
            (1..=self.judged.len()).filter(|&ply| self.verdict(ply - 1).is_some()).collect();
        let next = if is_forwards {
            faults.iter().find(|&&ply| ply > here).or(faults.first())
        } else {
            faults.iter().rfind(|&&ply| ply < here).or(faults.last())
        };
        match next {
            Some(&ply) => self.go_to(ply),
            None if self.story.is_empty() => cx.tell(words::review::NO_MISTAKES_YET),
            None => self.go_to(0),
        }
    }

    /// A copy of the game with `moves` in place of the selected one, and the cursor after the first of them.
    fn trial(&self, moves: &[Move]) -> Box<Game> {
        let mut trial = self.before_selected();
        for &legal in moves {
            trial.branch(legal).expect("the engine's lines are legal");
        }
        trial.go_to(self.game.ply());
        trial
    }

    pub(super) fn judge_retry(&mut self, tried: Move, cx: &Context) {
        let Some(judged) = self.current() else { return };
        let Some(line) = judged.analysis.line(tried) else { return };
        let message = match Verdict::of(self.game.kind(), &judged.best, line) {
            None => Ink::Good.says(words::review::right_try(judged, line)),
            Some(_) => Ink::Bad.says(words::coach::wrong_try(
                &judged.before,
                line,
                Fault::of(&judged.before, line, &judged.best).as_ref(),
            )),
        };
        let trial = self.trial(&[tried]);
        self.board.show_last_move(&trial, cx);
        self.mode = Mode::Retried(trial, message);
    }

    pub(super) fn show_better_line(&mut self, cx: &mut Context) {
        let Some(judged) = self.current() else { return cx.tell(words::review::NOT_ANALYSED) };
        let trial = self.trial(judged.better_line());
        self.board.show_last_move(&trial, cx);
        self.mode = Mode::Line(trial);
    }

    pub(super) fn step_forwards(&mut self, cx: &Context) {
        match &mut self.mode {
            Mode::Line(trial) => {
                if trial.forward() {
                    self.board.show_last_move(trial, cx);
                }
            }
            _ if self.game.ply() < self.judged.len() => {
                self.go_to(self.game.ply() + 1);
                self.board.show_last_move(&self.game, cx);
            }
            _ => self.set_mode(Mode::Browsing),
        }
    }

    pub(super) fn step_back(&mut self) {
        match &mut self.mode {
            Mode::Line(trial) if trial.ply() > self.game.ply() => {
                trial.back();
                self.board.reset(trial);
            }
            Mode::Line(_) => self.set_mode(Mode::Browsing),
            _ => self.go_to(self.game.ply().saturating_sub(1)),
        }
    }

    /// The whole game, with the verdicts so far added to its own notes.
    pub(super) fn annotated(&self) -> Game {
        let mut game = self.game.clone();
        words::review::annotate(&mut game, &self.all());
        game
    }
}
