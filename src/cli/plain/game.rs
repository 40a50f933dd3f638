//! One game in plain mode. It feeds the table, and says what the table reports.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::board;
use super::console::Console;
use crate::cli::output::{Explained, aside};
use crate::cli::tablebase;
use crate::engine::ai::Budget;
use crate::engine::coach::{Analyst, hint};
use crate::engine::{Game, Move, Side};
use crate::play::outside::Log;
use crate::play::{Act, Report, Room, Session, Table};
use crate::store::Folders;
use crate::words::programs::Explanation;
use crate::words::{self, Cast};

const COMMANDS: &str = "board, moves, undo, redo, hint, threat, resign, draw, save, help and quit";
const HINT_BUDGET: Budget = Budget::Time(Duration::from_millis(500));
/// How long a save is given before the next line is read, so that a failure is told in its place.
const BETWEEN_LINES: Duration = Duration::from_millis(100);
/// How long a save is given when it is asked for, or is the last.
const WHEN_IT_MATTERS: Duration = Duration::from_secs(5);

pub fn play(console: &mut Console, session: Session, folders: &Folders) -> Result<()> {
    let room = Room::without_waker(folders);
    let folders = folders.clone();
    room.workers.errand(move || folders.sweep());
    let table = Table::new(session, &room, Instant::now());
    let mut sitting =
        Sitting { console, table, room, is_under_way: false, is_turn_announced: false };
    let outcome = sitting.take_turns();
    // Even if nobody is listening any more, the game is saved.
    sitting.table.put_aside(Instant::now());
    sitting.table.await_saving(WHEN_IT_MATTERS);
    outcome?;
    sitting.tell_reports()?;
    if !sitting.table.is_saving_done() {
        sitting.console.say(format!("Warning: {}.", words::table::SILENT_DISK))?;
    }
    // The programs' last lines are only sure to have come once they have ended.
    let logs: Vec<Log> =
        Side::BOTH.into_iter().filter_map(|side| sitting.table.log(side).cloned()).collect();
    drop(sitting);
    for log in logs {
        aside(&log.take());
    }
    Ok(())
}

struct Sitting<'a> {
    console: &'a mut Console,
    table: Table,
    room: Rc<Room>,
    /// Its programs have started.
    is_under_way: bool,
    is_turn_announced: bool,
}

impl Sitting<'_> {
    fn take_turns(&mut self) -> Result<()> {
        self.table.await_starting();
        self.tell_reports()?;
        self.is_under_way = true;
        self.introduce()?;
        loop {
            while self.table.await_program() {
                self.tell_reports()?;
            }
            if self.table.session().is_watched() {
                return Ok(());
            }
            if !self.console.has_line_ready() {
                self.table.await_saving(BETWEEN_LINES);
                self.tell_reports()?;
            }
            if !self.is_turn_announced && self.table.session().is_persons_turn() {
                self.console.say(words::table::turn(self.table.session(), Instant::now()))?;
                self.is_turn_announced = true;
            }
            tablebase::warn_of_unusable(&self.room.engine);
            let Some(line) = self.console.ask()? else { return Ok(()) };
            let was_going_on = self.table.game().outcome().is_none();
            self.table.update(Instant::now());
            let has_flag_fallen = was_going_on && self.table.game().outcome().is_some();
            self.tell_reports()?;
            if !has_flag_fallen {
                self.obey(&line)?;
            }
        }
    }

    fn introduce(&mut self) -> Result<()> {
        let game = self.table.game();
        self.console.say(words::table::introduction(self.table.session()))?;
        self.console.say(format!(
            "Type a move such as {}, or help.",
            words::game(game.kind()).example_moves
        ))?;
        board::show(self.console, game.position())?;
        if let Some(outcome) = game.outcome() {
            self.console
                .say(words::moves::outcome(&Cast::of_names(self.table.session()), outcome))?;
        }
        Ok(())
    }

    fn act(&mut self, act: Act) -> Result<()> {
        self.table.act(act, Instant::now());
        if act == Act::Save {
            self.table.await_saving(WHEN_IT_MATTERS);
        }
        self.tell_reports()
    }

    fn tell_reports(&mut self) -> Result<()> {
        let cast = Cast::of_names(self.table.session());
        self.pass_on_logs();
        for report in self.table.reports() {
            let text = words::table::report(&cast, &report);
            match report {
                Report::Moved { .. } | Report::Undone | Report::Redone => {
                    self.is_turn_announced = false;
                    self.console.say(text)?;
                }
                Report::Rated(_) => {}
                Report::DrawAccepted(_) => self.act(Act::AgreeDraw)?,
                Report::DrawOffered(asked) => {
                    self.console.say(format!("{text} Type yes or no."))?;
                    if self.console.hears_yes()? {
                        self.act(Act::AgreeDraw)?;
                    } else {
                        let declined = Report::DrawDeclined(asked);
                        self.console.say(words::table::report(&cast, &declined))?;
                    }
                }
                Report::Failed(side, failure) => {
                    let position = self.table.game().position();
                    self.deal_with(
                        side,
                        words::programs::failure(cast.name(side), &failure, position),
                    )?;
                }
                Report::Drifted(side, drift) => {
                    self.explain(&words::programs::drift(cast.name(side), &drift))?
                }
                _ => self.console.say(text)?,
            }
        }
        Ok(())
    }

    /// What programs print goes to standard error, so that it cannot pass for part of the game.
    fn pass_on_logs(&self) {
        for log in Side::BOTH.into_iter().filter_map(|side| self.table.log(side)) {
            aside(&log.take());
        }
    }

    fn explain(&mut self, explanation: &Explanation) -> Result<()> {
        self.console.say(&explanation.headline)?;
        explanation.details.iter().try_for_each(|line| self.console.quote(line))
    }

    /// A game that is left at a failure stays unfinished, and the status says so.
    fn deal_with(&mut self, failed: Side, explanation: Explanation) -> Result<()> {
        if !self.is_under_way {
            bail!(Explained(explanation));
        }
        self.explain(&explanation)?;
        loop {
            self.console.say("Type retry to start it afresh, end to end the game, or quit.")?;
            match self.console.ask()?.as_deref() {
                Some("retry" | "r") => return self.act(Act::Retry(failed)),
                Some("end" | "e") => return self.act(Act::Forfeit(failed)),
                Some(_) => {}
                None => bail!("the game is unfinished: {}", explanation.headline),
            }
        }
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let game = self.table.game();
        match line {
            "board" => board::show(self.console, game.position()),
            "help" | "?" => self.help(),
            "undo" => self.act(Act::Undo),
            "redo" => self.act(Act::Redo),
            "save" => self.act(Act::Save),
            _ if game.outcome().is_some() => {
                self.console.say("The game is over. Type undo, board or quit.")
            }
            "moves" => self.console.say(format!("Moves: {}", Move::list(&game.legal_moves()))),
            "hint" => self.consult(|game, analyst| {
                let advice = hint::advise(game.position(), &analyst.analyse(game))?;
                Some(words::coach::hint(game.position(), &advice))
            }),
            "threat" => self.consult(|game, analyst| {
                Some(words::coach::threat(game.position(), hint::threat(game, analyst).as_ref()))
            }),
            "resign" => self.act(Act::Resign),
            "draw" => self.act(Act::OfferDraw),
            _ => match game.position().read_move(line) {
                Ok(legal) => self.act(Act::Play(legal)),
                Err(refusal) => self.console.say(format!("{}.", words::moves::refusal(&refusal))),
            },
        }
    }

    fn help(&mut self) -> Result<()> {
        let game = words::game(self.table.game().kind());
        for rule in game.rules {
            self.console.say(rule)?;
        }
        self.console.say(format!(
            "Type a move such as {}. The commands are {COMMANDS}.",
            game.example_moves
        ))
    }

    fn consult(&mut self, advise: fn(&Game, &Analyst) -> Option<String>) -> Result<()> {
        let analyst = Analyst {
            budget: HINT_BUDGET,
            engine: &self.room.engine,
            stop: &AtomicBool::new(false),
        };
        let advice = advise(self.table.game(), &analyst).context("the computer found no move")?;
        self.console.say(advice)?;
        self.act(Act::TakeHelp)
    }
}
