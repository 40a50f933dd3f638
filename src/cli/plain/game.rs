//! One game in plain mode. It gives the controller commands, and says what comes of them.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::Console;
use crate::cli::output::{Explained, print_to_stderr, warn};
use crate::cli::{plain, tablebase};
use crate::engine::coach::{Analyst, hint};
use crate::engine::{Game, Move, Side};
use crate::play::outside::Log;
use crate::play::{GameCommand, GameController, GameEvent, Services, Session};
use crate::store::Folders;
use crate::words::programs::Explanation;
use crate::words::{self, PlayerNames};

const COMMANDS: &str = "board, moves, undo, redo, hint, threat, resign, draw, save, help and quit";
/// How long a save is given before the next line is read, so that a failure is told in its place.
const AUTOSAVE_TIMEOUT: Duration = Duration::from_millis(100);
/// How long a save is given when it is asked for, or is the last.
const FINAL_SAVE_TIMEOUT: Duration = Duration::from_secs(5);

pub fn play(console: &mut Console, session: Session, folders: &Folders) -> Result<()> {
    let services = Services::without_waker(folders);
    services.sweep();
    let controller = GameController::new(session, &services, Instant::now());
    let mut plain_game =
        PlainGame { console, controller, services, is_under_way: false, is_turn_announced: false };
    let outcome = plain_game.take_turns();
    // Even if nobody is listening any more, the game is saved.
    plain_game.controller.suspend(Instant::now());
    plain_game.controller.await_saving(FINAL_SAVE_TIMEOUT);
    let outcome = outcome.and_then(|()| plain_game.tell_events());
    let is_disk_silent = plain_game.controller.document().is_writing();
    if !is_disk_silent {
        plain_game.close_document();
    }
    outcome?;
    if is_disk_silent {
        plain_game.console.say(format!("Warning: {}.", words::play::SILENT_DISK))?;
    }
    // The programs' last lines are only sure to have come once they have ended.
    let logs: Vec<Log> = Side::BOTH
        .into_iter()
        .filter_map(|side| plain_game.controller.log(side).cloned())
        .collect();
    drop(plain_game);
    for log in logs {
        print_to_stderr(&log.take());
    }
    Ok(())
}

struct PlainGame<'a> {
    console: &'a mut Console,
    controller: GameController,
    services: Rc<Services>,
    /// The seated programs have started.
    is_under_way: bool,
    is_turn_announced: bool,
}

impl PlainGame<'_> {
    fn take_turns(&mut self) -> Result<()> {
        self.controller.await_starting();
        self.tell_events()?;
        self.is_under_way = true;
        self.introduce()?;
        loop {
            while self.controller.await_program() {
                self.tell_events()?;
            }
            if self.controller.session().is_watched() {
                return Ok(());
            }
            if !self.console.has_line_ready() {
                self.controller.await_saving(AUTOSAVE_TIMEOUT);
                self.tell_events()?;
            }
            if !self.is_turn_announced && self.controller.session().is_persons_turn() {
                self.console.say(words::play::turn(self.controller.session(), Instant::now()))?;
                self.is_turn_announced = true;
            }
            tablebase::warn_of_unusable(&self.services.engine);
            let Some(line) = self.console.ask()? else { return Ok(()) };
            let was_going_on = self.controller.game().outcome().is_none();
            self.controller.update(Instant::now());
            let has_flag_fallen = was_going_on && self.controller.game().outcome().is_some();
            self.tell_events()?;
            if !has_flag_fallen {
                self.handle_line(&line)?;
            }
        }
    }

    /// Says where the game is kept instead, if it could not be saved.
    fn close_document(&mut self) {
        let Some(document) = self.controller.take_document() else { return };
        let mut closing = document.close(&self.services, Instant::now());
        closing.wait(FINAL_SAVE_TIMEOUT);
        for event in closing.latest().ok().flatten().unwrap_or_default() {
            warn(&words::play::save_event(&event));
        }
    }

    fn introduce(&mut self) -> Result<()> {
        let game = self.controller.game();
        self.console.say(words::play::introduction(self.controller.session()))?;
        self.console.say(format!(
            "Type a move such as {}, or help.",
            words::game(game.kind()).example_moves
        ))?;
        plain::show(self.console, game.position())?;
        if let Some(outcome) = game.outcome() {
            self.console.say(words::moves::outcome(
                &PlayerNames::of_names(self.controller.session()),
                outcome,
            ))?;
        }
        Ok(())
    }

    fn act(&mut self, command: GameCommand) -> Result<()> {
        self.controller.act(command, Instant::now());
        if command == GameCommand::Save {
            self.controller.await_saving(FINAL_SAVE_TIMEOUT);
        }
        self.tell_events()
    }

    fn tell_events(&mut self) -> Result<()> {
        let player_names = PlayerNames::of_names(self.controller.session());
        self.pass_on_logs();
        for event in self.controller.events() {
            let text = words::play::event(&player_names, &event);
            match event {
                GameEvent::Moved { .. } | GameEvent::Undone | GameEvent::Redone => {
                    self.is_turn_announced = false;
                    self.console.say(text)?;
                }
                GameEvent::Rated(_) => {}
                GameEvent::DrawAccepted(_) => self.act(GameCommand::AgreeDraw)?,
                GameEvent::DrawOffered(asked) => {
                    self.console.say(format!("{text} Type yes or no."))?;
                    if self.console.hears_yes()? {
                        self.act(GameCommand::AgreeDraw)?;
                    } else {
                        let declined = GameEvent::DrawDeclined(asked);
                        self.console.say(words::play::event(&player_names, &declined))?;
                    }
                }
                GameEvent::Failed(side, failure) => {
                    let position = self.controller.game().position();
                    self.handle_failure(
                        side,
                        words::programs::failure(player_names.name(side), &failure, position),
                    )?;
                }
                GameEvent::BoardMismatch(side, mismatch) => {
                    self.explain(&words::programs::mismatch(player_names.name(side), &mismatch))?
                }
                _ => self.console.say(text)?,
            }
        }
        Ok(())
    }

    /// What programs print goes to standard error, so that it cannot pass for part of the game.
    fn pass_on_logs(&self) {
        for log in Side::BOTH.into_iter().filter_map(|side| self.controller.log(side)) {
            print_to_stderr(&log.take());
        }
    }

    fn explain(&mut self, explanation: &Explanation) -> Result<()> {
        self.console.say(&explanation.headline)?;
        explanation.details.iter().try_for_each(|line| self.console.quote(line))
    }

    /// A game that is left at a failure stays unfinished, and the status says so.
    fn handle_failure(&mut self, failed: Side, explanation: Explanation) -> Result<()> {
        if !self.is_under_way {
            bail!(Explained(explanation));
        }
        self.explain(&explanation)?;
        loop {
            self.console.say("Type retry to start it afresh, end to end the game, or quit.")?;
            match self.console.ask()?.as_deref() {
                Some("retry" | "r") => return self.act(GameCommand::Retry(failed)),
                Some("end" | "e") => return self.act(GameCommand::Forfeit(failed)),
                Some(_) => {}
                None => bail!("the game is unfinished: {}", explanation.headline),
            }
        }
    }

    fn handle_line(&mut self, line: &str) -> Result<()> {
        let game = self.controller.game();
        match line {
            "board" => plain::show(self.console, game.position()),
            "help" | "?" => self.help(),
            "undo" => self.act(GameCommand::Undo),
            "redo" => self.act(GameCommand::Redo),
            "save" => self.act(GameCommand::Save),
            _ if game.outcome().is_some() => {
                self.console.say("The game is over. Type undo, board or quit.")
            }
            "moves" => self.console.say(format!("Moves: {}", Move::list(&game.legal_moves()))),
            "hint" => self.run_analyst(|game, analyst, names| {
                Some(words::coach::hint(names, &hint::advise(game, analyst)?))
            }),
            "threat" => self.run_analyst(|game, analyst, names| {
                let threat = hint::threat(game, analyst);
                Some(words::coach::threat(names, game.position(), threat.as_ref()))
            }),
            "resign" => self.act(GameCommand::Resign),
            "draw" => self.act(GameCommand::OfferDraw),
            _ => match game.position().read_move(line) {
                Ok(legal) => self.act(GameCommand::Play(legal)),
                Err(refusal) => self.console.say(format!("{}.", words::moves::refusal(&refusal))),
            },
        }
    }

    fn help(&mut self) -> Result<()> {
        let game = words::game(self.controller.game().kind());
        for rule in game.rules {
            self.console.say(rule)?;
        }
        self.console.say(format!(
            "Type a move such as {}. The commands are {COMMANDS}.",
            game.example_moves
        ))
    }

    fn run_analyst(
        &mut self,
        advise: fn(&Game, &Analyst, &PlayerNames) -> Option<String>,
    ) -> Result<()> {
        let names = PlayerNames::of_names(self.controller.session());
        let analyst = Analyst {
            budget: hint::BUDGET,
            engine: &self.services.engine,
            stop: &AtomicBool::new(false),
        };
        let advice = advise(self.controller.game(), &analyst, &names)
            .context("the computer found no move")?;
        self.console.say(advice)?;
        self.act(GameCommand::TakeHelp)
    }
}
