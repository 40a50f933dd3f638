//! What the study board does with each input, in each of its modes.

use std::time::Instant;

use super::tag_sheet::TagSheet;
use super::walkthrough::Request;
use super::{Mode, Study, draw, message};
use crate::engine::coach::rehearsal::Rehearsal;
use crate::engine::game::GameResult;
use crate::engine::{Game, GameKind, Position};
use crate::play::Document;
use crate::play::catalogue::Query;
use crate::play::course::Course;
use crate::play::document::{EditError, GameEditor};
use crate::tui::board::Response;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing};
use crate::tui::route::Route;
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::game_actions;
use crate::tui::widgets::TextField;
use crate::tui::widgets::list::cycled;
use crate::words;

impl Study {
    /// A click on a square, or a digit, starts a move whatever the arrows are doing.
    fn handle_on_board(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let starts_move =
            matches!(input, Input::Letter(_) | Input::Square(_)) || input.is_end_of_click();
        let is_for_board = self.awaits_move() || (starts_move && self.trial().is_none());
        let game =
            if let Mode::Trying(trial) = &self.mode { &trial.game } else { self.document.game() };
        let response = if is_for_board {
            self.board.handle(input, game, cx)
        } else {
            self.board.watch(input, cx)
        };
        match response {
            Response::Handled => {}
            Response::Move(legal) => self.play(legal, cx),
            Response::NotForTheBoard if self.trial().is_some() => {
                return self.handle_in_trial(input, cx);
            }
            Response::NotForTheBoard => return self.handle_off_board(input, cx),
        }
        Flow::Stay
    }

    fn handle_off_board(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match *input {
            Input::Action(action) => return self.act(action, cx),
            Input::Node(node) => self.go_to_node(node),
            Input::Row(ply) => self.go(|game| game.go_to_main(ply + 1)),
            Input::Move(legal) => self.play(legal, cx),
            Input::GamesWith(played) => {
                return self
                    .game()
                    .position()
                    .after(played)
                    .map_or(Flow::Stay, |next| self.list_games(next));
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn handle_in_trial(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match (input, &mut self.mode) {
            (Input::Action(Action::Undo), Mode::Trying(trial)) => {
                trial.take_back();
                self.reset_for_position();
            }
            (Input::Action(Action::Watch), _) => self.demonstrate(cx),
            (Input::Action(Action::Cancel), _) => self.end_trial(false, cx),
            (Input::Action(Action::KeepLine), _) => self.end_trial(true, cx),
            (
                &Input::Action(action @ (Action::Leave | Action::NextGame | Action::PreviousGame)),
                _,
            ) => {
                self.end_trial(false, cx);
                return self.leave(action, cx);
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn demonstrate(&mut self, cx: &Context) {
        self.board.demonstrate(message::remark(self).and_then(|remark| remark.script), cx);
    }

    fn follow(&mut self, request: Request, input: &Input, cx: &mut Context) -> Flow {
        match request {
            Request::Nothing => {}
            Request::Unhandled if *input == Input::Action(Action::Leave) => {
                return self.leave(Action::Leave, cx);
            }
            Request::Unhandled => return Flow::Unhandled,
            Request::Leave => return self.leave(Action::Cancel, cx),
            Request::Lesson(lesson) => {
                return Flow::open(Route::Practice(Course::Lesson { lesson, step: 0 }));
            }
            Request::Board(ply) => {
                if let Mode::Walking(walkthrough) =
                    std::mem::replace(&mut self.mode, Mode::Browsing)
                {
                    self.board.orientation = walkthrough.board().orientation;
                }
                self.go(|game| game.go_to_main(ply));
            }
        }
        Flow::Stay
    }

    /// The near side is practised from the cursor on, or from the start if nothing follows.
    fn rehearse(&mut self, cx: &mut Context) -> Flow {
        if self.game().next().is_none() {
            self.go(|game| game.go_to_main(0));
        }
        match Rehearsal::new(self.game(), self.board.orientation.near()) {
            Some(rehearsal) => Flow::open(Route::Practice(Course::Rehearsal(rehearsal))),
            None => Flow::warn(words::practice::NOTHING_TO_REHEARSE, cx),
        }
    }

    /// The arrows go through the moves that other games have.
    fn handle_choice(&mut self, place: usize, input: &Input, cx: &mut Context) -> Flow {
        let ways = self.played_here.as_ref().map_or(&[][..], |played| &played.continuations);
        let (count, chosen) = (ways.len(), ways.get(place).map(|way| way.played));
        match (input, chosen) {
            (&Input::Action(arrow @ (Action::Up | Action::Down)), _) => {
                self.mode = Mode::Choosing(cycled(place, count.max(1), arrow == Action::Down));
            }
            (Input::Action(Action::Select), Some(played)) => {
                return self.handle_off_board(&Input::GamesWith(played), cx);
            }
            (Input::Action(Action::Right), Some(played)) => {
                self.play(played, cx);
                self.mode = Mode::Choosing(0);
            }
            (Input::Action(Action::Left), _) => {
                self.go(Game::back_and_deselect);
                self.mode = Mode::Choosing(0);
            }
            (Input::Action(Action::Cancel | Action::Select), _) => self.mode = Mode::Browsing,
            (Input::Action(Action::PlayedHere), _) => {
                (self.mode, self.played_here) = (Mode::Browsing, None)
            }
            _ => {
                self.mode = Mode::Browsing;
                return self.handle_on_board(input, cx);
            }
        }
        Flow::Stay
    }

    fn handle_comment(&mut self, mut field: TextField, input: &Input, cx: &mut Context) {
        match input {
            Input::Action(Action::Select) => {
                self.document.edit(|editor| editor.comment(field.text()))
            }
            Input::Action(Action::Cancel) => {
                let comment = |editor: &mut GameEditor| editor.comment(field.text());
                if self.document.edit(|editor| editor.set_aside(comment)) {
                    cx.tell(words::study::dropped(&Action::Redo.key_name()));
                }
            }
            _ => {
                field.handle(input);
                self.mode = Mode::Commenting(field);
            }
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Flow {
        match action {
            _ if self.navigate(action, cx) || self.annotate(action, cx) => {}
            Action::Cancel if matches!(self.mode, Mode::Moving) => self.mode = Mode::Browsing,
            Action::Cancel
                if let Some(review) = self.review.as_mut().filter(|review| review.is_running()) =>
            {
                review.stop()
            }
            Action::Cancel | Action::Leave | Action::NextGame | Action::PreviousGame => {
                return self.leave(action, cx);
            }
            Action::StartMove => self.start_moving(),
            Action::Retry => self.start_retry(),
            Action::TryIt => self.start_trial(cx),
            Action::Rehearse => return self.rehearse(cx),
            Action::Watch if self.can_watch() => self.demonstrate(cx),
            Action::BestMove => self.play_best(cx),
            Action::Evaluation => self.toggle_best_lines(cx),
            Action::Analyse => return Flow::Unhandled,
            Action::More if let Some(lines) = &mut self.best_lines => lines.go_deeper(),
            Action::Review => self.start_review(false, cx),
            Action::Pause => self.start_replay(cx),
            Action::PlayedHere => {
                self.played_here.get_or_insert_default();
                self.mode = Mode::Choosing(0);
            }
            Action::Search => return self.list_games(*self.game().position()),
            Action::Save => {
                self.leaving = None;
                return self.save(cx);
            }
            Action::SaveAs => self.ask_for_file_name(),
            _ => {
                let record = || self.document.record(cx.now);
                return game_actions::handle(
                    &Input::Action(action),
                    self.board.orientation,
                    record,
                );
            }
        }
        Flow::Stay
    }

    /// False if `action` is not about the cursor.
    fn navigate(&mut self, action: Action, cx: &mut Context) -> bool {
        match action {
            Action::Left | Action::StepBack => self.go(Game::back_and_deselect),
            Action::Right | Action::StepOn => self.step_forwards(cx),
            Action::Up | Action::Down => self.step_row(action == Action::Down),
            Action::First => self.go(|game| game.go_to_main(0)),
            Action::Last => self.go(Game::go_to_end),
            Action::NextMistake => self.jump_to_mistake(true, cx),
            Action::PreviousMistake => self.jump_to_mistake(false, cx),
            Action::PageUp => self.scroll = draw::scrolled(self, -1, cx),
            Action::PageDown => self.scroll = draw::scrolled(self, 1, cx),
            _ => return false,
        }
        true
    }

    /// False if `action` does not change the game.
    fn annotate(&mut self, action: Action, cx: &mut Context) -> bool {
        match action {
            Action::Comment => {
                let text = self.game().current().notes.own_text();
                self.mode = Mode::Commenting(TextField::verbatim(text));
            }
            Action::Tags => self.mode = Mode::Tagging(TagSheet::default()),
            Action::Mark => self.edit(|editor| editor.cycle_sign(), cx),
            Action::Promote => self.prune(|editor| editor.promote(), cx),
            Action::Delete => self.prune(|editor| editor.delete(), cx),
            Action::Undo => self.edit(|editor| editor.undo(), cx),
            Action::Redo => self.edit(|editor| editor.redo(), cx),
            _ => return false,
        }
        true
    }

    /// Says what has gone, and if the result may no longer be true.
    fn prune(&mut self, change: fn(&mut GameEditor) -> Result<(), EditError>, cx: &mut Context) {
        let steps = |game: &Game| game.outline().iter().map(|row| row.steps.len()).sum::<usize>();
        let (before, last) = (steps(self.game()), self.game().main_steps().last());
        self.edit(change, cx);
        let game = self.game();
        let has_result = game
            .tags
            .known(GameResult::TAG)
            .and_then(GameResult::read)
            .is_some_and(|result| result != GameResult::Open);
        let deleted = Some(before - steps(game)).filter(|&count| count > 0);
        let mut news = Vec::from_iter(
            deleted.map(|count| words::study::deleted(count, &Action::Undo.key_name())),
        );
        if has_result && game.main_steps().last() != last {
            news.push(words::study::DOUBTFUL_RESULT.to_owned());
        }
        if !news.is_empty() {
            cx.tell(news.join(" "));
        }
    }

    fn list_games(&self, position: Position) -> Flow {
        Flow::open(Route::Browser(self.catalogue.clone(), Query::reaching(position)))
    }
}

impl Screen for Study {
    fn commands(&self) -> Vec<Command> {
        self.offered()
    }

    fn listed_commands(&self) -> Vec<Command> {
        self.every_command()
    }

    fn opens_commands(&self) -> Action {
        match &self.mode {
            _ if self.replay_due.is_some() => Action::Commands,
            Mode::Walking(walkthrough) => walkthrough.opens_commands(),
            Mode::Tagging(sheet) if !sheet.is_typing() => Action::Right,
            Mode::Browsing | Mode::Choosing(_) | Mode::Trying(_) => {
                self.board.opens_commands(self.shown())
            }
            _ => Action::Commands,
        }
    }

    fn typing(&self) -> Typing {
        match &self.mode {
            Mode::Commenting(_) | Mode::Naming(_) => Typing::Text,
            Mode::Tagging(sheet) if sheet.is_typing() => Typing::Text,
            Mode::Tagging(_) => Typing::Nothing,
            Mode::Walking(walkthrough) => walkthrough.board().typing(),
            Mode::Browsing | Mode::Moving | Mode::Choosing(_) | Mode::Trying(_) => {
                self.board.typing()
            }
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        // Any key stops a replay, and does nothing else.
        if self.replay_due.take_if(|_| !input.is_end_of_click()).is_some() {
            return Flow::Stay;
        }
        if let Input::Confirmed(answer) = input {
            return self.take_answer(answer, cx);
        }
        match &mut self.mode {
            Mode::Browsing | Mode::Moving | Mode::Trying(_) => {
                return self.handle_on_board(&input, cx);
            }
            Mode::Walking(walkthrough) => {
                let request = walkthrough.handle(&input, cx);
                return self.follow(request, &input, cx);
            }
            _ if input.is_end_of_click() => {}
            &mut Mode::Choosing(place) => return self.handle_choice(place, &input, cx),
            Mode::Commenting(field) => {
                let field = std::mem::take(field);
                self.mode = Mode::Browsing;
                self.handle_comment(field, &input, cx);
            }
            Mode::Naming(field) => {
                let field = std::mem::take(field);
                self.mode = Mode::Browsing;
                self.handle_file_name(field, &input, cx);
            }
            Mode::Tagging(sheet) => match input {
                _ if sheet.handle(&input, &mut self.document, cx) => {}
                Input::Action(Action::Cancel) => self.mode = Mode::Browsing,
                Input::Action(action @ (Action::Undo | Action::Redo | Action::Leave)) => {
                    return self.act(action, cx);
                }
                _ => return Flow::Unhandled,
            },
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.poll(cx);
        if self.scroll > 0 {
            self.scroll = draw::scrolled(self, 0, cx);
        }
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        let reply = match &self.mode {
            Mode::Trying(trial) => trial.next_update(cx.now),
            Mode::Walking(walkthrough) => walkthrough.next_update(cx.now),
            _ => None,
        };
        [self.board.next_update(cx.now), self.replay_due, reply].into_iter().flatten().min()
    }

    fn hide(&mut self, _: &mut Context) {
        self.replay_due = None;
        if let Some(best_lines) = &mut self.best_lines {
            best_lines.pause();
        }
    }

    fn close(mut self: Box<Self>, _: &mut Context) -> Option<Document> {
        // What is half typed is work too.
        match &self.mode {
            Mode::Commenting(field) => self.document.edit(|editor| editor.comment(field.text())),
            Mode::Tagging(sheet) => sheet.keep_typing(&mut self.document),
            _ => {}
        }
        self.write_review();
        if self.listing.is_some() {
            let mut catalogue = self.catalogue.lock();
            catalogue.last_opened = catalogue.on_boards.pop();
        }
        Some(self.document)
    }

    fn document_mut(&mut self) -> Option<&mut Document> {
        Some(&mut self.document)
    }

    fn has_unsaved_work(&self) -> bool {
        self.document.has_unsaved_edits()
    }

    fn ask_before_menu(&mut self, cx: &mut Context) -> Flow {
        self.leave(Action::Leave, cx)
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game().kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        draw::draw(self, canvas, cx);
    }
}
