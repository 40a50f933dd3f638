//! The engine at work on the position on the board.

use std::time::Duration;

use crate::engine::Game;
use crate::engine::ai::Budget;
use crate::engine::search::{Analysis, Line, Value};
use crate::play::workers::Job;
use crate::tui::context::Context;

/// The search settles after this long, so that a window left open does not use the processor.
const FIRST_EFFORT: Duration = Duration::from_secs(2);
/// Each request to go deeper takes this many times as long as the last.
const DEEPER: u32 = 4;

enum Search {
    Due,
    Running(Job<Analysis>),
    Settled,
}

pub struct BestLines {
    search: Search,
    /// Of the latest search in this position.
    effort: Duration,
    pub analysis: Analysis,
}

impl Default for BestLines {
    fn default() -> BestLines {
        BestLines { search: Search::Due, effort: FIRST_EFFORT, analysis: Analysis::default() }
    }
}

impl BestLines {
    pub fn is_settled(&self) -> bool {
        matches!(self.search, Search::Settled)
    }

    /// Nothing is left to find once every move is proved.
    pub fn can_go_deeper(&self) -> bool {
        let is_open = |line: &Line| matches!(line.value, Value::Estimate(_));
        self.is_settled() && self.analysis.lines.iter().any(is_open)
    }

    pub fn go_deeper(&mut self) {
        if self.can_go_deeper() {
            self.effort = self.effort.saturating_mul(DEEPER);
            self.search = Search::Due;
        }
    }

    /// Until the next `update`.
    pub fn pause(&mut self) {
        if let Search::Running(_) = self.search {
            self.search = Search::Due;
        }
    }

    pub fn update(&mut self, game: &Game, cx: &mut Context) {
        if let Search::Due = self.search {
            let game = game.clone();
            self.search = Search::Running(cx.run_analyst(
                Budget::Time(self.effort),
                move |analyst, report| {
                    let last =
                        analyst.analyse_reporting(&game, &mut |analysis| report(analysis.clone()));
                    report(last);
                },
            ));
        }
        if let Search::Running(job) = &mut self.search {
            // A search that starts again has nothing new to say until it is as deep as the last.
            let is_news =
                |latest: &Analysis| latest.depth == 0 || latest.depth >= self.analysis.depth;
            if let Some(latest) = cx.answer(job).filter(is_news) {
                self.analysis = latest;
            }
            if !job.is_running() {
                self.search = Search::Settled;
            }
        }
    }
}
