//! Walking through a review's few moments: what was played, what follows, and a try at better.

use std::time::Instant;

use crate::engine::coach::hint::Advice;
use crate::engine::coach::ideas::Fault;
use crate::engine::coach::lessons::{Lesson, lesson_on};
use crate::engine::coach::review::Judged;
use crate::engine::coach::story::{Credit, Story};
use crate::engine::{Game, Move};
use crate::tui::board::{BoardControl, BoardView, Orientation, Response, Tone};
use crate::tui::canvas::{Ink, Message};
use crate::tui::context::Context;
use crate::tui::exercise::{Feedback, Judge, Judgement, Phase, Ruling};
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::remark::Remark;
use crate::tui::solver::{Solver, Tutor};
use crate::words::{self, PlayerNames};

/// Judges a second try by the review's own analysis, so that the two cannot disagree.
pub struct Retry {
    judged: Judged,
    names: PlayerNames,
}

impl Judge for Retry {
    fn judge(&self, before: Game, tried: Move, _: &Game, _: &Context) -> Judgement {
        let tried = Judged::new(&before, self.judged.analysis.clone(), tried);
        let feedback = tried.map(|tried| {
            if tried.verdict.is_some() || 2.0 * tried.cost() > self.judged.cost() {
                return Feedback::Wrong(Remark::on_wrong_try(
                    words::practice::WRONG,
                    &tried.explained(),
                    &self.names,
                ));
            }
            let advice = self.judged.advice.as_ref();
            let advice = advice.filter(|advice| advice.best.first() == tried.played.first());
            let why = advice.map(|advice| words::pointing::why(&self.names, advice));
            Feedback::Solved(Remark::new(Ink::Good.says(words::story::BETTER)).and(why))
        });
        Judgement::from(Ruling { feedback, reply: None })
    }
}

impl Tutor for Retry {
    fn advise(&self, _: &Game, _: &Context) -> Option<(Advice, Option<String>)> {
        let advice = self.judged.advice.clone()?;
        let why = words::pointing::why(&self.names, &advice);
        Some((advice, Some(why)))
    }

    fn names(&self) -> PlayerNames {
        self.names.clone()
    }
}

pub enum Page {
    /// The review is still being made.
    Waiting,
    Played,
    Follows,
    Trying(Box<Solver<Retry>>),
    /// What to practise, with the lesson that teaches it.
    Summary(Option<Lesson>),
}

/// What the study board has to do about an input.
pub enum Request {
    Nothing,
    Unhandled,
    /// Show the study board, at this ply of the main line.
    Board(usize),
    Leave,
    Lesson(Lesson),
}

pub struct Walkthrough {
    /// `None` while waiting, and for a single retry.
    pub story: Option<Story>,
    pub moments: Vec<Judged>,
    pub moment: usize,
    pub page: Page,
    pub names: PlayerNames,
    /// The game under review, with its cursor on the page's position.
    game: Game,
    end: usize,
    board: BoardControl,
    remark: Remark,
    /// The review was asked for from another screen, to which Esc goes back.
    is_from_elsewhere: bool,
}

impl Walkthrough {
    /// `game` has its cursor after the last move under review.
    pub fn waiting(
        game: Game,
        names: PlayerNames,
        orientation: Orientation,
        is_from_elsewhere: bool,
    ) -> Walkthrough {
        Walkthrough {
            story: None,
            moments: Vec::new(),
            moment: 0,
            page: Page::Waiting,
            names,
            board: BoardControl::new(&game, orientation),
            end: game.ply(),
            game,
            remark: Remark::new(Ink::Accent.says(words::story::LOOKING)),
            is_from_elsewhere,
        }
    }

    pub fn begin(&mut self, story: Story) {
        self.moments.clone_from(&story.moments);
        self.story = Some(story);
        self.open_moment(0);
    }

    /// Only the try, for one move.
    pub fn begin_retry(&mut self, judged: Judged) {
        self.moments = vec![judged];
        self.open_try();
    }

    /// The move that the page is about.
    pub fn judged(&self) -> Option<&Judged> {
        self.moments.get(self.moment)
    }

    pub fn board(&self) -> &BoardControl {
        if let Page::Trying(solver) = &self.page { &solver.board } else { &self.board }
    }

    fn turn_to(&mut self, page: Page, ply: usize, remark: Remark) {
        self.game.go_to(ply);
        self.board = BoardControl::new(&self.game, self.board().orientation);
        (self.page, self.remark) = (page, remark);
    }

    /// After the last moment comes the summary.
    fn open_moment(&mut self, moment: usize) {
        self.moment = moment;
        let Some(judged) = self.judged() else { return self.open_summary() };
        let names = &self.names;
        let remark = Remark::new(Ink::Bad.says(words::pointing::what_was_played(names, judged)))
            .and([words::pointing::objection(names, judged)])
            .with_arrow(judged.played.first(), Tone::Bad)
            .with_safe_moves(&judged.before, names);
        self.turn_to(Page::Played, judged.ply, remark);
    }

    /// A refutation of several moves plays itself out.
    fn open_follows(&mut self, cx: &Context) {
        let Some(judged) = self.judged() else { return };
        let mut sentences = words::pointing::refutation(&self.names, judged);
        let remark = Remark::new(Ink::Bad.says(sentences.remove(0))).and(sentences);
        let remark = remark.with_refutation(judged, &self.names);
        let has_point =
            judged.fault.as_ref().is_some_and(|fault| !matches!(fault, Fault::Misses(_)));
        let script = remark.script.clone().filter(|script| has_point && script.moves.len() > 1);
        self.turn_to(Page::Follows, judged.ply + 1, remark);
        self.board.show_last_move(&self.game, cx);
        self.board.demonstrate_next(script);
    }

    fn open_try(&mut self) {
        let Some(judged) = self.judged().cloned() else { return };
        // A file's game may have run on past a draw that nobody claimed.
        let (game, ply) = (Game::recorded(judged.before), judged.ply);
        let retry = Retry { judged, names: self.names.clone() };
        let solver = Solver::new(game, retry, self.board().orientation, true);
        self.turn_to(Page::Trying(Box::new(solver)), ply, Remark::default());
    }

    /// It shows the best move that was found, or else the end of the game.
    fn open_summary(&mut self) {
        let Some(story) = &self.story else { return };
        let (kind, skill) = (self.game.kind(), story.skill());
        let advice = skill
            .map_or(words::story::NOTHING_TO_PRACTISE, |skill| words::story::advice(kind, skill));
        let mut remark = Remark::new(Ink::Accent.says(advice));
        let mut ply = self.end;
        if let Some(Credit::Found(found)) = story.comfort() {
            (remark, ply) = (remark.with_arrow(found.played.first(), Tone::Good), found.ply);
        }
        self.turn_to(Page::Summary(skill.and_then(|skill| lesson_on(kind, skill))), ply, remark);
    }

    /// Where the study board takes over: just after the page's move.
    fn on_board(&self) -> Request {
        Request::Board(self.judged().map_or(0, |judged| judged.ply + 1))
    }

    fn leave(&self) -> Request {
        if self.is_from_elsewhere { Request::Leave } else { self.on_board() }
    }

    fn go_on(&mut self, cx: &Context) -> Request {
        match &self.page {
            Page::Waiting => {}
            Page::Played => self.open_follows(cx),
            Page::Follows => self.open_try(),
            Page::Trying(_) if self.story.is_none() => return self.on_board(),
            Page::Trying(_) => self.open_moment(self.moment + 1),
            Page::Summary(lesson) => return lesson.clone().map_or(self.leave(), Request::Lesson),
        }
        Request::Nothing
    }

    fn go_back(&mut self) {
        match self.page {
            Page::Waiting => {}
            _ if self.story.is_none() => {}
            Page::Follows | Page::Trying(_) => self.open_moment(self.moment),
            Page::Played | Page::Summary(_) => self.open_moment(self.moment.saturating_sub(1)),
        }
    }

    pub fn commands(&self) -> Vec<Command> {
        if let Some(commands) = self.board().demonstration_commands() {
            return commands;
        }
        let own = match &self.page {
            Page::Waiting => Vec::new(),
            Page::Played => commands![Continue "go on", Left "back" if self.moment > 0],
            Page::Follows => commands![
                Continue "try again",
                Watch "watch" if self.remark.script.is_some(),
                Left "back",
            ],
            Page::Trying(solver) if solver.phase() == Phase::Solved => commands![Continue "go on"],
            Page::Trying(solver) if solver.board.is_mid_move(solver.game()) => {
                return solver.commands();
            }
            Page::Trying(solver) => [solver.commands(), commands![Skip "skip"]].concat(),
            Page::Summary(lesson) => commands![
                Continue "lesson" if lesson.is_some(),
                Continue "done" if lesson.is_none(),
                Left "back" if !self.moments.is_empty(),
            ],
        };
        [own, commands![Analyse "analyse"]].concat()
    }

    pub fn listed_commands(&self) -> Vec<Command> {
        let own = match &self.page {
            Page::Trying(solver) => {
                [solver.listed_commands(), commands![Skip "Skip this one"]].concat()
            }
            _ => commands![Watch "Watch what follows" if self.remark.script.is_some()],
        };
        let rest = commands![
            Next "Next moment" if self.moment < self.moments.len() && self.story.is_some(),
            Analyse "Analyse on the study board",
            Flip "Flip the board",
        ];
        [commands![Cancel "Leave the review"], own, rest].concat()
    }

    pub fn opens_commands(&self) -> Action {
        let game = if let Page::Trying(solver) = &self.page { solver.game() } else { &self.game };
        self.board().opens_commands(game)
    }

    pub fn handle(&mut self, input: &Input, cx: &mut Context) -> Request {
        let is_handled = match &mut self.page {
            Page::Trying(solver) => solver.handle(input, cx),
            _ => matches!(self.board.watch(input, cx), Response::Handled),
        };
        match *input {
            _ if is_handled => {}
            Input::Action(Action::Right) if matches!(self.page, Page::Summary(_)) => {}
            Input::Action(Action::Continue | Action::Skip | Action::Right) => {
                return self.go_on(cx);
            }
            Input::Action(Action::Next) if self.story.is_some() => {
                self.open_moment((self.moment + 1).min(self.moments.len()))
            }
            Input::Action(Action::Left) => self.go_back(),
            Input::Action(Action::Watch) if self.remark.script.is_some() => {
                self.board.demonstrate(self.remark.script.clone(), cx)
            }
            Input::Action(Action::Select | Action::Up | Action::Down | Action::Next) => {}
            Input::Action(Action::Cancel) => return self.leave(),
            Input::Action(Action::Analyse) => return self.on_board(),
            Input::Row(ply) => return Request::Board(ply + 1),
            _ => return Request::Unhandled,
        }
        Request::Nothing
    }

    pub fn update(&mut self, cx: &mut Context) {
        match &mut self.page {
            Page::Trying(solver) => solver.update(cx),
            _ => self.board.update(cx),
        }
    }

    pub fn next_update(&self, now: Instant) -> Option<Instant> {
        match &self.page {
            Page::Trying(solver) => solver.next_update(now),
            _ => self.board.next_update(now),
        }
    }

    pub fn view(&self, now: Instant) -> BoardView {
        if let Page::Trying(solver) = &self.page {
            return solver.view(now);
        }
        let mut view = self.board.view(&self.game, false, now);
        self.remark.mark(&mut view);
        view
    }

    pub fn message(&self) -> Vec<Message> {
        match &self.page {
            Page::Trying(solver) if solver.phase() == Phase::Solving && !solver.has_hint() => {
                [vec![Ink::Accent.says(words::story::TRY_AGAIN)], solver.message()].concat()
            }
            Page::Trying(solver) => solver.message(),
            _ => self.remark.message(),
        }
    }
}
