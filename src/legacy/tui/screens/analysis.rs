//! Free analysis: move both sides, and see every legal move scored as the search deepens.

use std::time::Instant;

use crate::legacy::engine::ai::Analysis;
use crate::legacy::engine::coach::chances::{assessment, brief, chances, for_first};
use crate::legacy::engine::coach::hint::written;
use crate::legacy::engine::coach::{Analyst, Effort};
use crate::legacy::engine::pdn::Record;
use crate::legacy::engine::text::capitalised;
use crate::legacy::engine::{Game, GameKind, Move};
use crate::legacy::play::job::Job;
use crate::legacy::play::words;
use crate::legacy::tui::board::{BoardControl, Response};
use crate::legacy::tui::canvas::{Canvas, Ink, after, below, left, row};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets::{self, graph};

/// Some minutes of work, after which a forgotten window stops using the processor.
const MOST_NODES: u64 = 1_000_000_000;

pub struct FreeAnalysis {
    game: Game,
    board: BoardControl,
    job: Option<Job<Analysis>>,
    analysis: Analysis,
}

impl FreeAnalysis {
    pub fn new(game: &Game) -> FreeAnalysis {
        let game = game.until(game.ply());
        FreeAnalysis {
            board: BoardControl::new(&game, game.side()),
            game,
            job: None,
            analysis: Analysis::default(),
        }
    }

    fn restart(&mut self) {
        self.board.reset(&self.game);
        (self.job, self.analysis) = (None, Analysis::default());
    }

    fn make(&mut self, legal: Move, cx: &mut Context) {
        if self.game.play(legal).map_err(|refusal| cx.warn(refusal)).is_ok() {
            self.restart();
            self.board.show_last_move(&self.game, cx);
        }
    }
}

impl Screen for FreeAnalysis {
    fn commands(&self) -> Vec<Command> {
        let own = commands![Undo "undo", Better "best move", Cancel "back" if !self.board.is_mid_move(), Redo "redo"];
        let study =
            super::study_commands().into_iter().filter(|command| command.action != Action::Analyse);
        self.board.commands().into_iter().chain(own).chain(study).collect()
    }

    fn takes(&self, letter: char) -> bool {
        self.board.takes(letter)
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match (self.board.handle(&input, &self.game, cx), &input) {
            (Response::Handled, _) | (_, Input::Action(Action::Analyse)) => {}
            (Response::Move(legal), _) => self.make(legal, cx),
            (_, Input::Action(Action::Better) | Input::Row(_)) => {
                let place = if let Input::Row(place) = input { place } else { 0 };
                self.analysis
                    .lines
                    .get(place)
                    .map(|line| line.first())
                    .into_iter()
                    .for_each(|legal| self.make(legal, cx));
            }
            (_, &Input::Action(action @ (Action::Undo | Action::Redo))) => {
                if if action == Action::Undo { self.game.undo() } else { self.game.redo() } {
                    self.restart();
                }
            }
            _ => return super::study(&input, &self.game, || Record::of(&self.game), cx),
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
        let job = self.job.get_or_insert_with(|| {
            let (game, memory) = (self.game.clone(), cx.memory());
            Job::spawn(&cx.wake, move |stop, report| {
                let analyst = Analyst { effort: Effort::Nodes(MOST_NODES), memory: &memory, stop };
                let last = analyst.study_aloud(&game, &mut |analysis| report(analysis.clone()));
                report(last);
            })
        });
        if let Some(latest) = cx.reports(job.collect()).pop() {
            self.analysis = latest;
        }
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        self.board.next_update(cx.now)
    }

    fn set_visible(&mut self, _: bool, _: &mut Context) {
        self.job = None;
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game.kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (game, kind, best) = (&self.game, self.game.kind(), self.analysis.best());
        let mut view = self.board.view(game, true, cx.now);
        best.filter(|_| !self.board.is_mid_move())
            .into_iter()
            .for_each(|best| view.suggest(best.first()));
        let scene = widgets::scene(canvas, &view);
        let depth = match (self.analysis.depth, best) {
            (_, None) => String::new(),
            (0, _) => "exact".to_owned(),
            (depth, _) => format!("depth {depth}"),
        };
        widgets::title(
            canvas,
            scene.title,
            &format!("Analysis: {} to move", kind.side_name(game.side())),
            &depth,
            Ink::Muted,
        );

        let mut panel = scene.panel;
        if let Some(best) = best {
            graph::bar(canvas, row(panel, 0), chances(kind, for_first(game.side(), best.value)));
            panel = below(panel, 1 + u16::from(panel.height >= 12));
        }
        let move_width = self
            .analysis
            .lines
            .iter()
            .map(|line| line.first().to_string().len() as u16 + 1)
            .max()
            .unwrap_or(0)
            .min(panel.width / 2);
        for (line, place) in self.analysis.lines.iter().zip(0..panel.height) {
            let area = row(panel, place);
            canvas.on_click(area, Input::Row(place.into()));
            canvas.text(
                left(area, move_width),
                &line.first().to_string(),
                if place == 0 { Ink::Strong } else { Ink::Text },
            );
            canvas.text_right(left(after(area, move_width), 7), &brief(line.value), Ink::Accent);
            canvas.text(after(area, move_width + 9), &written(&line.moves[1..]), Ink::Muted);
        }
        let verdict = best
            .map(|best| format!("{}.", capitalised(&assessment(kind, game.side(), best.value))));
        let prompt = self.board.prompt(game).filter(|_| self.board.is_mid_move());
        let text = words::ending(game).or(prompt).or(verdict).unwrap_or_default();
        widgets::board_message(canvas, scene.message, cx, &self.board, (&text, Ink::Text));
    }
}
