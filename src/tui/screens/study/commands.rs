//! What the study board offers just now, most useful first.

use super::panes::BestLines;
use super::tag_sheet::TagSheet;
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
            Mode::Tagging(sheet) => sheet.commands(),
            Mode::Choosing(_) => commands![Select "games", Upright "choose", Sideways "step"],
            Mode::Walking(walkthrough) => walkthrough.commands(),
            _ if is_mid_move => Vec::new(),
            Mode::Trying(trial) => commands![
                Undo "undo" if !trial.moves().is_empty(),
                Watch "watch" if self.can_watch(),
            ],
            Mode::Moving => [self.while_moving(), self.at_any_time()].concat(),
            Mode::Browsing => [self.while_browsing(), self.at_any_time()].concat(),
        };
        [board, own].concat()
    }

    pub(super) fn can_watch(&self) -> bool {
        message::remark(self).is_some_and(|remark| remark.script.is_some())
    }

    fn can_go_deeper(&self) -> bool {
        self.best_lines.as_ref().is_some_and(BestLines::can_go_deeper)
    }

    fn while_moving(&self) -> Vec<Command> {
        commands![
            Cancel "browse",
            More "deeper" if self.can_go_deeper(),
            BestMove "best" if self.best_lines.is_some(),
            Undo "undo" if self.document.can_undo(),
        ]
    }

    fn while_browsing(&self) -> Vec<Command> {
        let is_on_mistake = self.mistake().is_some();
        let is_problem = self.game().ply() == 0 && self.game().start().is_set_up();
        commands![
            Pause "pause" if self.replay_due.is_some(),
            Sideways "step",
            Save "save" if self.document.has_unsaved_edits(),
            TryIt "have a go" if is_problem,
            Retry "retry" if is_on_mistake,
            NextMistake "mistake" if self.review.is_some() || !self.marked_plies().is_empty(),
            Watch "watch" if self.can_watch(),
            BestMove "better" if is_on_mistake,
            StartMove "move" if !is_on_mistake && self.game().outcome().is_none(),
            More "deeper" if self.can_go_deeper(),
        ]
    }

    fn at_any_time(&self) -> Vec<Command> {
        commands![
            Review "review" if self.review.is_none() && self.game().main_moves().next().is_some(),
            Evaluation "evaluation",
        ]
    }

    pub(super) fn every_command(&self) -> Vec<Command> {
        let has_others = self.listing.is_some();
        let others = commands![NextGame "Next game" if has_others, PreviousGame "Previous game" if has_others];
        let own = match &self.mode {
            Mode::Commenting(_) | Mode::Naming(_) => return Vec::new(),
            Mode::Tagging(_) => return TagSheet::listed_commands(&self.document),
            Mode::Walking(walkthrough) => return walkthrough.listed_commands(),
            Mode::Trying(trial) => {
                let own = commands![
                    Cancel "Stop trying",
                    Undo "Undo" if !trial.moves().is_empty(),
                    Watch "Watch what follows" if self.can_watch(),
                    KeepLine "Keep it as a variation" if !trial.moves().is_empty(),
                    Flip "Flip the board",
                ];
                return [own, others].concat();
            }
            Mode::Browsing | Mode::Moving | Mode::Choosing(_) => commands![
                Cancel "Back" if !self.is_reviewing(),
                Cancel "Stop the review" if self.is_reviewing(),
                Review "Review the game",
                NextMistake "Next mistake" if !self.awaits_move(),
                PreviousMistake "Previous mistake" if !self.awaits_move(),
                Watch "Watch what follows" if self.can_watch(),
                Evaluation "Evaluation on or off",
                More "Look deeper" if self.can_go_deeper(),
                BestMove "Play the best move" if self.best_lines.is_some() || self.mistake().is_some(),
                TryIt "Have a go at this position",
                Rehearse "Practise the game's moves",
                Pause "Replay by itself",
                StepBack "Step back",
                StepOn "Step on",
                Comment "Write a comment",
                PageDown "Scroll the comment down",
                PageUp "Scroll the comment up",
                Mark "Mark the move good or bad",
                Promote "Promote this variation",
                Delete "Delete from here on",
                Tags "Edit the tags",
                Undo "Undo",
                Redo "Redo",
                Save "Save",
                SaveAs "Save as a new file",
                PlayedHere "Moves played here",
                Search "Find games with this position",
            ],
        };
        let mut all = [own, others, game_actions::commands()].concat();
        all.retain(|command| command.trigger != Action::Analyse.into());
        all
    }
}
