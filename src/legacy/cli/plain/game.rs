//! One game in plain mode.

use std::io::{BufRead, Write};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Console;
use crate::legacy::engine::ai::{Memory, choose_move};
use crate::legacy::engine::coach::{Analyst, Effort, chances, hint};
use crate::legacy::engine::{Move, Side};
use crate::legacy::play::{Session, clock, words};
use crate::legacy::store::files::cause_first;

const COMMANDS: &str = "board, moves, undo, redo, hint, threat, resign, draw, save, help and quit";
const HINT_TIME: Duration = Duration::from_millis(500);

impl<I: BufRead, O: Write> Console<I, O> {
    pub fn play(&mut self, mut session: Session) -> Result<()> {
        let kind = session.game().kind();
        let [first, second] = Side::BOTH
            .map(|side| format!("{} plays {}", session.seat(side).title(), kind.side_name(side)));
        self.say(format!("{}. {first}. {second}. {}", kind.title(), kind.goal()))?;
        self.say(format!("Type a move such as {}, or help.", kind.example_move()))?;
        self.show_board(session.game().position())?;
        let (memory, stop) = (&Memory::default(), &AtomicBool::new(false));
        let analyst = Analyst { effort: Effort::Time(HINT_TIME), memory, stop };
        session.set_paused(false, Instant::now());

        let (mut announced, mut has_warned) = (None, false);
        loop {
            if let Err(error) = session.save(&self.shelf, Instant::now())
                && !std::mem::replace(&mut has_warned, true)
            {
                self.say(format!(
                    "Warning: this game is not being saved: {}.",
                    cause_first(&error)
                ))?;
            }
            if let Some(request) = session.request(Instant::now()) {
                let choice = choose_move(session.game(), &request, memory, stop);
                self.make(&mut session, choice.chosen.context("the computer found no move")?)?;
                if choice.value.plies().is_some()
                    && session.game().outcome().is_none()
                    && request.handicap.is_none()
                {
                    self.say(format!(
                        "Proved: {}.",
                        chances::assessment(kind, !session.game().side(), choice.value)
                    ))?;
                }
                continue;
            }
            if announced.as_ref() != Some(session.game()) {
                announced = Some(session.game().clone());
                self.announce(&session)?;
            }
            let line = if session.is_watched() { None } else { self.ask()? };
            let Some(line) = line else { break };
            if !session.check_flag(Instant::now()) {
                self.obey(&mut session, &line, &analyst)?;
            }
        }
        session.set_paused(true, Instant::now());
        session.save(&self.shelf, Instant::now()).ok();
        Ok(())
    }

    fn announce(&mut self, session: &Session) -> Result<()> {
        let game = session.game();
        if let Some(ending) = words::ending(game) {
            return self.say(ending);
        }
        let must_jump = game.kind().jumps_are_compulsory()
            && game.legal_moves().iter().any(|legal| legal.captures() > 0);
        let time = session.clock().map(|clock| {
            format!(" {} left.", clock::face(clock.left(game.side(), Instant::now())))
        });
        let duty = if must_jump { " You must jump." } else { "" };
        self.say(format!(
            "{} to move.{duty}{}",
            game.kind().side_name(game.side()),
            time.unwrap_or_default()
        ))
    }

    fn make(&mut self, session: &mut Session, legal: Move) -> Result<()> {
        let before = *session.game().position();
        match session.play(legal, Instant::now()) {
            Ok(()) => self.say(words::sentence(&before, legal)),
            Err(refusal) => self.say(format!("{refusal}.")),
        }
    }

    fn obey(&mut self, session: &mut Session, line: &str, analyst: &Analyst) -> Result<()> {
        let (game, now) = (session.game().clone(), Instant::now());
        let kind = game.kind();
        match line {
            "board" => self.show_board(game.position()),
            "help" | "?" => {
                kind.rules().iter().try_for_each(|rule| self.say(rule))?;
                self.say(format!(
                    "Type a move such as {}. The commands are {COMMANDS}.",
                    kind.example_move()
                ))
            }
            "undo" => {
                self.say(if session.undo(now) { "Undone." } else { "There is nothing to undo." })
            }
            "redo" => {
                self.say(if session.redo(now) { "Redone." } else { "There is nothing to redo." })
            }
            "save" => {
                session.set_saved(true);
                match (session.save(&self.shelf, now), session.path()) {
                    (Err(error), _) => self.say(format!("Not saved: {}.", cause_first(&error))),
                    (Ok(()), Some(path)) => self.say(format!("Saved as {}", path.display())),
                    (Ok(()), None) => self.say("The game will be saved from its first move."),
                }
            }
            _ if game.outcome().is_some() => {
                self.say("The game is over. Type undo, board or quit.")
            }
            "moves" => self.say(format!("Moves: {}", hint::written(&game.legal_moves()))),
            "hint" => {
                session.note_assistance();
                let advice = hint::advise(game.position(), &analyst.study(&game))
                    .context("the computer found no move")?;
                self.say(format!("Hint: {}, {}.", advice.best, advice.reason))
            }
            "threat" => {
                session.note_assistance();
                self.say(hint::threat_in_words(&game, hint::threat(&game, analyst).as_ref()))
            }
            "resign" => {
                session.resign(now);
                Ok(())
            }
            "draw" => self.offer_draw(session),
            _ => match game.position().read_move(line) {
                Ok(legal) => self.make(session, legal),
                Err(refusal) => self.say(format!("{refusal}.")),
            },
        }
    }

    fn offer_draw(&mut self, session: &mut Session) -> Result<()> {
        let (kind, other) = (session.game().kind(), !session.acting_side());
        if !kind.allows_agreed_draws() {
            return self.say(format!("{} has no agreed draws.", kind.title()));
        }
        let is_accepted = if session.duel().is_some() {
            session.computer_accepts_draw()
        } else {
            self.say(format!("Does {} accept a draw? Type yes or no.", kind.side_name(other)))?;
            self.ask()?.is_some_and(|answer| answer == "yes" || answer == "y")
        };
        if is_accepted {
            session.agree_draw(Instant::now());
            return Ok(());
        }
        self.say(format!("{} declines the draw.", kind.side_name(other)))
    }
}
