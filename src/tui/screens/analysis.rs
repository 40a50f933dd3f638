//! Free analysis: move both sides, and see every legal move scored as the search deepens.

use std::time::{Duration, Instant};

use super::study;
use crate::engine::ai::Budget;
use crate::engine::coach::assessment::{chances, for_first};
use crate::engine::search::{Analysis, Line, Value};
use crate::engine::{Game, GameKind, Move};
use crate::play::workers::Job;
use crate::tui::area::{below, right, row};
use crate::tui::board::{BoardControl, Facing, Mark, Response};
use crate::tui::canvas::{Canvas, Ink, Message};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::layout::{Purpose, gap_if};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::{self, graph, lines, scene};
use crate::words;

/// The search settles after this long, so that a window left open does not use the processor.
const FIRST_EFFORT: Duration = Duration::from_secs(2);
/// Each request to go deeper takes this many times as long as the last.
const DEEPER: u32 = 4;
const ROOM_FOR_TITLE: u16 = 46;

enum Search {
    Due,
    Running(Job<Analysis>),
    Settled,
}

pub struct FreeAnalysis {
    game: Game,
    board: BoardControl,
    search: Search,
    /// Of the latest search in this position.
    effort: Duration,
    analysis: Analysis,
}

impl FreeAnalysis {
    pub fn new(game: Game, facing: Facing) -> FreeAnalysis {
        let board = BoardControl::new(&game, facing);
        FreeAnalysis {
            board,
            game,
            search: Search::Due,
            effort: FIRST_EFFORT,
            analysis: Analysis::default(),
        }
    }

    fn restart(&mut self) {
        self.board.reset(&self.game);
        self.search = Search::Due;
        self.effort = FIRST_EFFORT;
        self.analysis = Analysis::default();
    }

    /// Nothing is left to find once every move is proved.
    fn can_go_deeper(&self) -> bool {
        let is_open = |line: &Line| matches!(line.value, Value::Estimate(_));
        matches!(self.search, Search::Settled) && self.analysis.lines.iter().any(is_open)
    }

    fn make(&mut self, legal: Move, cx: &mut Context) {
        match self.game.explore(legal) {
            Ok(()) => {
                self.restart();
                self.board.show_last_move(&self.game, cx);
            }
            Err(refusal) => cx.warn(words::moves::refusal(&refusal)),
        }
    }

    fn make_listed(&mut self, place: usize, cx: &mut Context) {
        if let Some(line) = self.analysis.lines.get(place) {
            self.make(line.first(), cx);
        }
    }

    fn step(&mut self, step: fn(&mut Game) -> bool) {
        let has_moved = step(&mut self.game);
        if has_moved {
            self.restart();
        }
    }

    /// Who stands better, and what Enter will do.
    fn message(&self) -> Vec<Message> {
        if let Some(ending) = words::moves::ending(&self.game) {
            return vec![Ink::Text.says(ending)];
        }
        let verdict = self.analysis.best().map(|best| {
            Ink::Strong.says(words::grammar::sentence(&words::coach::value_in(
                self.game.position(),
                best.value,
            )))
        });
        let intent = self.board.prompt(&self.game).pop();
        verdict.into_iter().chain(intent).collect()
    }
}

impl Screen for FreeAnalysis {
    fn commands(&self) -> Vec<Command> {
        let own = commands![
            GoDeeper "deeper" if self.can_go_deeper(),
            Undo "undo",
            BestMove "best move",
            Cancel "back" if !self.board.is_mid_move(&self.game),
            Redo "redo",
        ];
        let mut commands = [self.board.commands(&self.game), own, study::commands()].concat();
        commands.retain(|command| command.trigger != Action::Analyse.into());
        commands
    }

    fn typing(&self) -> Typing {
        self.board.typing()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match self.board.handle(&input, &self.game, cx) {
            Response::Handled => {}
            Response::Move(legal) => self.make(legal, cx),
            Response::NotForTheBoard => match input {
                Input::Action(Action::GoDeeper) if self.can_go_deeper() => {
                    self.effort = self.effort.saturating_mul(DEEPER);
                    self.search = Search::Due;
                }
                Input::Action(Action::Analyse) => {}
                Input::Action(Action::BestMove) => self.make_listed(0, cx),
                Input::Row(place) => self.make_listed(place, cx),
                Input::Action(Action::Undo) => self.step(Game::undo),
                Input::Action(Action::Redo) => self.step(Game::redo),
                _ => return study::handle(&input, self.board.facing, || self.game.clone()),
            },
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
        if let Search::Due = self.search {
            let game = self.game.clone();
            self.search =
                Search::Running(cx.consult(Budget::Time(self.effort), move |analyst, report| {
                    let last = analyst.study_aloud(&game, &mut |analysis| report(analysis.clone()));
                    report(last);
                }));
        }
        if let Search::Running(job) = &mut self.search {
            // A search that starts again has nothing new to say until it is as deep as the last.
            if let Some(latest) = cx
                .answer(job)
                .filter(|latest| latest.depth == 0 || latest.depth >= self.analysis.depth)
            {
                self.analysis = latest;
            }
            if !job.is_running() {
                self.search = Search::Settled;
            }
        }
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        self.board.next_update(cx.now)
    }

    fn hide(&mut self, _: &mut Context) {
        if let Search::Running(_) = self.search {
            self.search = Search::Due;
        }
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game.kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let game = &self.game;
        let best = self.analysis.best();
        let mut view = self.board.view(game, true, cx.now);
        if let Some(best) = best.filter(|_| !self.board.is_mid_move(&self.game)) {
            view.mark(best.first().squares().iter().copied(), Mark::Best);
        }
        let scene = scene::draw(canvas, &view, Purpose::Study);
        let depth = match (best, self.analysis.depth, &self.search) {
            (None, ..) => String::new(),
            (_, 0, _) => "exact".to_owned(),
            (_, depth, Search::Settled) => format!("settled at depth {depth}"),
            (_, depth, _) => format!("depth {depth}..."),
        };
        let to_move = words::moves::to_move(game.position());
        let title = if scene.title.width >= ROOM_FOR_TITLE {
            format!("Analysis: {to_move}")
        } else {
            to_move
        };
        widgets::title(canvas, scene.title, &title, &depth);

        let mut panel = scene.panel;
        if let Some(best) = best {
            let mut gauge = scene.gauge;
            if gauge.is_empty() {
                let near = self.board.facing.near();
                gauge = widgets::chip(canvas, row(panel, 0), game.kind(), near);
                widgets::chip(canvas, right(gauge, 1), game.kind(), !near);
                gauge.width = gauge.width.saturating_sub(2);
                panel = below(panel, 1 + gap_if(panel.height >= 12));
            }
            let chances = chances(game.kind(), for_first(game.side(), best.value));
            graph::bar(canvas, gauge, game.kind(), self.board.facing, chances);
        }
        lines::draw(canvas, panel, &self.analysis.lines, |place| Some(Input::Row(place)));
        scene::prompt(canvas, &scene, cx, &self.board, &self.message());
    }
}
