//! The play screen's keys.

use std::time::Instant;

use super::finale::Finale;
use super::{Play, draw};
use crate::engine::GameKind;
use crate::play::{Document, GameCommand, GameEvent};
use crate::tui::board::{Response, Script};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::route::{Route, StudyStart};
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::game_actions;
use crate::words;

impl Play {
    fn ask_for_rematch(&self, cx: &Context) -> Flow {
        if self.has_unsaved_work() {
            Flow::Ask("This game is not saved. Start another?".to_owned(), Action::Rematch)
        } else if self.session().has_begun() && !self.is_over() {
            Flow::Ask("Start a new game, with sides swapped?".to_owned(), Action::Rematch)
        } else {
            self.start_rematch(cx)
        }
    }

    fn start_rematch(&self, cx: &Context) -> Flow {
        let rating = self.rating(cx).filter(|_| self.session().is_suited);
        Flow::replace(Route::play(
            self.session().rematch(rating.map(|rating| rating.suited_level())),
        ))
    }

    /// Hands the game to the study board. It comes back through `reclaim`.
    fn study(&mut self, start: StudyStart, cx: &mut Context) -> Flow {
        self.hide(cx);
        let route = |document| Route::study(document, self.board.orientation, start);
        self.controller.take_document().map(route).map_or(Flow::Stay, Flow::open)
    }

    fn tell_to_wait(&mut self, cx: &mut Context) -> Flow {
        if self.controller.is_paused() {
            cx.tell(format!("The game is paused. Press {} to go on.", Action::Pause.key_name()));
        } else {
            cx.tell(words::play::event(&self.player_names(), &GameEvent::NotYourTurn));
            self.is_told_to_wait = true;
        }
        Flow::Stay
    }

    /// Whether a hint is on show, with the cursor still where it put it.
    fn is_on_hint(&self) -> bool {
        self.coaching.is_hint_shown() && self.board.is_aimed()
    }

    /// The line that the coach could play out.
    fn script(&self) -> Option<&Script> {
        self.coaching.remark()?.script.as_ref().filter(|_| self.awaits_move())
    }

    /// The keys that only make sense while the game goes on.
    fn handle_in_play(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let has_person = !self.session().is_watched();
        let command = match *input {
            Input::Action(Action::Pause | Action::Select) if self.controller.is_paused() => {
                GameCommand::Resume
            }
            Input::Action(Action::Pause) => GameCommand::Pause,
            Input::Action(Action::MoveNow) => GameCommand::MoveNow,
            Input::Action(action @ (Action::Watch | Action::Hint))
                if (action == Action::Watch && self.script().is_some()) || self.is_on_hint() =>
            {
                self.board.demonstrate(self.script().cloned(), cx);
                return Flow::Stay;
            }
            Input::Action(Action::Hint) if self.awaits_move() => {
                // Until the hint comes, an early Enter must not make some other move.
                self.board.park(self.controller.game());
                self.coaching.hint();
                GameCommand::TakeHelp
            }
            Input::Action(Action::Threat) if self.awaits_move() => {
                self.board.reset(self.controller.game());
                self.coaching.toggle_threat();
                GameCommand::TakeHelp
            }
            Input::Action(Action::Resign) if has_person => {
                let side = self.session().acting_side();
                return Flow::Ask(
                    words::play::ask_to_resign(&self.player_names(), side),
                    Action::Resign,
                );
            }
            Input::Confirmed(Action::Resign) => GameCommand::Resign,
            Input::Action(Action::OfferDraw) if has_person => GameCommand::OfferDraw,
            Input::Confirmed(Action::OfferDraw) => GameCommand::AgreeDraw,
            Input::Action(Action::Select | Action::Hint | Action::Threat)
            | Input::Square(_)
            | Input::Letter(_) => return self.tell_to_wait(cx),
            _ => return self.handle_any_time(input, cx),
        };
        self.act(command, cx)
    }

    fn handle_at_end(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let finale = self.finale.get_or_insert(Finale::card(cx.now));
        let action = match *input {
            Input::Action(action) => finale.handle(action, cx.now),
            // A click on the board puts the card away, and brings it back.
            Input::Square(_) => finale.handle(Action::Cancel, cx.now),
            _ => return self.handle_any_time(input, cx),
        };
        match action {
            Some(Action::Leave) => Flow::Menu,
            Some(action) => self.handle_any_time(&Input::Action(action), cx),
            None => Flow::Stay,
        }
    }

    fn handle_any_time(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match *input {
            Input::Action(Action::Undo) => self.act(GameCommand::Undo, cx),
            Input::Action(Action::Redo) => self.act(GameCommand::Redo, cx),
            Input::Action(Action::Save) => self.act(GameCommand::Save, cx),
            Input::Action(Action::Rematch) => self.ask_for_rematch(cx),
            Input::Confirmed(Action::Rematch) => self.start_rematch(cx),
            Input::Action(Action::Evaluation) => {
                cx.people.playing_mut().evaluation_bar ^= true;
                Flow::Stay
            }
            // A game is only left on purpose.
            Input::Action(Action::Cancel) => Flow::Stay,
            Input::Action(Action::Review) if self.game().turns().next().is_none() => {
                Flow::warn(words::review::NO_MOVES, cx)
            }
            Input::Action(Action::Review) => self.study(StudyStart::Review, cx),
            Input::Action(Action::Analyse) => self.study(StudyStart::Analyse, cx),
            _ => game_actions::handle(input, self.board.orientation, || {
                self.session().record(cx.now)
            }),
        }
    }
}

impl Screen for Play {
    fn commands(&self) -> Vec<Command> {
        if let Some(failure_pane) = &self.failure_pane {
            return failure_pane.commands();
        } else if let Some(commands) = self.board.demonstration_commands() {
            return commands;
        } else if self.is_over() {
            return commands![
                Rematch "rematch",
                Review "review",
                Cancel "board" if matches!(self.finale, Some(Finale::Card { .. })),
                Select "result" if self.finale == Some(Finale::Board),
                Log "debug log" if self.has_log(),
                Undo "undo",
            ];
        }
        let is_watched = self.session().is_watched();
        let is_paused = self.controller.is_paused();
        let is_free = !self.board.is_mid_move(self.game());
        let own = commands![
            Pause "resume" if is_paused,
            Pause "pause" if is_watched && !is_paused,
            MoveNow "move now" if !self.session().is_persons_turn(),
            Log "debug log" if self.has_log() && is_free,
            Watch "watch" if is_free && self.script().is_some(),
            Redo "redo" if is_free && self.game().next().is_some(),
            Hint "hint" if self.awaits_move() && self.typing() != Typing::RestOfMove,
            Undo "undo" if self.typing() != Typing::RestOfMove,
            Save "save" if is_watched,
        ];
        if self.awaits_move() { [self.board.commands(self.game()), own].concat() } else { own }
    }

    fn listed_commands(&self) -> Vec<Command> {
        if let Some(failure_pane) = &self.failure_pane {
            return failure_pane.listed_commands();
        }
        let (is_on, is_paused) = (!self.is_over(), self.controller.is_paused());
        let is_played = is_on && !self.session().is_watched();
        let own = commands![
            Hint "Hint" if is_played,
            Threat "Show the threat" if is_played,
            Watch "Watch what follows" if self.script().is_some(),
            Undo "Undo",
            Redo "Redo" if self.game().next().is_some(),
            Pause "Pause" if is_on && !is_paused,
            Pause "Resume" if is_on && is_paused,
            MoveNow "Make the computer move now" if is_on && !self.session().is_persons_turn(),
            Resign "Resign" if is_played,
            OfferDraw "Offer a draw" if is_played && self.game().kind().profile().draws.by_agreement,
            Rematch "New game, sides swapped",
            Review "Review the game",
            Evaluation "Evaluation bar on or off",
            Save "Save now",
            Log "Debug log of the program" if self.has_log(),
        ];
        [own, game_actions::commands()].concat()
    }

    fn opens_commands(&self) -> Action {
        let has_card = self.is_over() && self.finale != Some(Finale::Board);
        match &self.failure_pane {
            Some(_) => Action::Right,
            None if has_card => Action::Commands,
            None => self.board.opens_commands(self.game()),
        }
    }

    fn typing(&self) -> Typing {
        self.board.typing()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        if !input.is_end_of_click() {
            self.is_told_to_wait = false;
        }
        // The person has been told that the game is not saved, and is leaving it all the same.
        if matches!(input, Input::Confirmed(Action::Leave | Action::Rematch))
            && self.has_unsaved_work()
            && let Some(document) = self.document_mut()
        {
            document.set_discarded(true);
            if input == Input::Confirmed(Action::Leave) {
                return Flow::Unhandled;
            }
        }
        if let Some(flow) = self.handle_for_programs(&input, cx) {
            return flow;
        }
        let has_card = matches!(self.finale, Some(Finale::Card { .. } | Finale::Board));
        if self.is_over() && !has_card && !input.is_end_of_click() {
            // Any key goes straight to the card, and one that the card would take does only that.
            self.finale = Some(Finale::card(cx.now));
            if matches!(input, Input::Square(_) | Input::Action(Action::Cancel)) {
                self.board.watch(&input, cx);
                return Flow::Stay;
            }
        }
        let response = if self.awaits_move() {
            self.board.handle(&input, self.controller.game(), cx)
        } else {
            self.board.watch(&input, cx)
        };
        match response {
            Response::Handled => Flow::Stay,
            Response::Move(legal) => self.act(GameCommand::Play(legal), cx),
            Response::NotForTheBoard if self.is_over() => self.handle_at_end(&input, cx),
            Response::NotForTheBoard => self.handle_in_play(&input, cx),
        }
    }

    fn update(&mut self, cx: &mut Context) {
        self.poll(cx);
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        let spinner = self.spinner(cx.now).map(|(_, next_step)| next_step);
        let finale = self.finale.and_then(|finale| finale.next_update(cx.now));
        [finale, self.board.next_update(cx.now), self.controller.next_update(cx.now), spinner]
            .into_iter()
            .flatten()
            .min()
    }

    fn show(&mut self, cx: &mut Context) {
        if std::mem::take(&mut self.resumes_when_shown) {
            self.act(GameCommand::Resume, cx);
        }
    }

    fn hide(&mut self, cx: &mut Context) {
        if self.document_mut().is_some() {
            self.resumes_when_shown |= !self.controller.is_paused();
            self.controller.suspend(cx.now);
        }
    }

    fn close(mut self: Box<Self>, _: &mut Context) -> Option<Document> {
        self.controller.take_document()
    }

    fn reclaim(&mut self, document: Document) -> Option<Document> {
        if self.document_mut().is_some() {
            return Some(document);
        }
        self.controller.return_document(document);
        None
    }

    fn document_mut(&mut self) -> Option<&mut Document> {
        self.controller.document_mut()
    }

    fn has_unsaved_work(&self) -> bool {
        self.controller.document().has_unsaved_moves()
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game().kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        draw::draw(self, canvas, cx);
    }
}
