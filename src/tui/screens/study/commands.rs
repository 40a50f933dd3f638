//! What the study board offers just now, most useful first.

use super::panes::BestLines;
use super::{Mode, Study, message};
use crate::tui::keymap::{Action, Command, commands};
use crate::tui::screens::game_actions;

impl Study {
    pub(super) fn offered(&self) -> Vec<Command> {
        if let Some(commands) = self.board.demonstration_commands() {
            return commands;
        }
        let is_mid_move = self.board.is_mid_move(self.shown());
        let board = if self.awaits_move() { self.board.commands(self.shown()) } else { Vec::new() };
        let own = match &self.mode {
            Mode::Commenting(_) => commands![Select "done", Cancel "cancel"],
            Mode::Naming(_) => commands![Select "save", Cancel "cancel"],
            Mode::Leaving(_) => {
                commands![Save "save", Discard "discard", Cancel "stay", SaveAs "save as"]
            }
            Mode::Tagging(sheet) => sheet.commands(&self.document),
            Mode::Choosing(_) => {
                commands![Select "games", Upright "choose", Sideways "step", Cancel "back", PlayedHere "hide"]
            }
            Mode::Walking(walkthrough) => walkthrough.commands(),
            _ if is_mid_move => Vec::new(),
            Mode::Trying(trial) => commands![
                Undo "undo" if !trial.moves().is_empty(),
                Watch "watch" if self.can_watch(),
                Cancel "stop",
                KeepLine "keep" if !trial.moves().is_empty(),
                NextGame "next game" if self.listing.is_some(),
                PreviousGame "last game" if self.listing.is_some(),
                Flip "flip",
            ],
            Mode::Moving => [self.while_moving(), self.at_any_time()].concat(),
            Mode::Browsing => [self.while_browsing(), self.at_any_time()].concat(),
        };
        [board, own].concat()
    }

    fn can_watch(&self) -> bool {
        message::remark(self).is_some_and(|remark| remark.script.is_some())
    }

    fn can_go_deeper(&self) -> bool {
        self.best_lines.as_ref().is_some_and(BestLines::can_go_deeper)
    }

    fn while_moving(&self) -> Vec<Command> {
        commands![
            Cancel "browse",
            GoDeeper "deeper" if self.can_go_deeper(),
            BestMove "best" if self.best_lines.is_some(),
            Undo "undo" if self.document.can_undo(),
            StepBack "back",
            StepOn "on",
        ]
    }

    fn while_browsing(&self) -> Vec<Command> {
        let is_on_mistake = self.mistake().is_some();
        let is_in_variation = self.game().variation_start().is_some();
        let is_problem = self.game().ply() == 0 && self.game().start().is_set_up();
        commands![
            Autoplay "pause" if self.replay_due.is_some(),
            Cancel "stop" if self.is_reviewing(),
            Sideways "step",
            Save "save" if self.document.has_unsaved_edits(),
            TryIt "try it" if is_problem,
            NextMistake "mistake" if self.review.is_some() || !self.marked_plies().is_empty(),
            Retry "retry" if is_on_mistake,
            Watch "watch" if self.can_watch(),
            BestMove "better" if is_on_mistake,
            StartMove "move" if !is_on_mistake && self.game().outcome().is_none(),
            Promote "promote" if is_in_variation,
            Delete "delete" if is_in_variation,
            GoDeeper "deeper" if self.can_go_deeper(),
        ]
    }

    fn at_any_time(&self) -> Vec<Command> {
        commands![
            Comment "comment",
            BestLines "engine",
            Review "review" if self.review.is_none(),
            Rehearse "practise" if self.game().ply() == 0 && self.game().next().is_some(),
            NextGame "next game" if self.listing.is_some() && self.catalogue.lock().count(true) > 1,
            Undo "undo" if self.document.can_undo() && !matches!(self.mode, Mode::Moving),
            Mark "mark",
            Cancel "back" if matches!(self.mode, Mode::Browsing) && !self.is_reviewing(),
            Autoplay "replay" if self.replay_due.is_none(),
            PlayedHere "played here",
            Tags "tags",
            PlayOn "play on",
        ]
    }

    /// For the help, and so that each key has its meaning even where the bar has no room for it.
    pub(super) fn every_command(&self) -> Vec<Command> {
        if !matches!(self.mode, Mode::Browsing | Mode::Moving | Mode::Choosing(_)) {
            return self.offered();
        }
        let is_browsing = !self.awaits_move();
        let own = commands![
            Sideways "step" if is_browsing,
            Upright "row of moves" if is_browsing,
            Retry "try again" if is_browsing && self.mistake().is_some(),
            StartMove "make a move" if is_browsing && self.mistake().is_none(),
            NextMistake "next mistake" if is_browsing,
            PreviousMistake "last mistake" if is_browsing,
            AllWays "cursor" if !is_browsing,
            Select "pick or play" if !is_browsing,
            StepBack "step back",
            StepOn "step on",
            Autoplay "replay",
            PageDown "more comment",
            Comment "comment",
            Mark "mark ! or ?",
            Promote "promote",
            Delete "delete line",
            Tags "edit tags",
            Undo "undo",
            Redo "redo",
            BestLines "engine",
            GoDeeper "look deeper",
            BestMove "best move",
            Review "review",
            Watch "what follows",
            TryIt "try it",
            Rehearse "practise it",
            PlayedHere "played here",
            Search "find games",
            NextGame "next game",
            PreviousGame "last game",
            Save "save",
            SaveAs "save as",
        ];
        let mut all = [own, game_actions::commands()].concat();
        all.retain(|command| command.trigger != Action::Analyse.into());
        all
    }
}
