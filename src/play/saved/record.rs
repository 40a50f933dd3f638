//! From a session to the game that its file holds.

use std::sync::Arc;
use std::time::Instant;

use super::fields::{self, FORMAT, FORMAT_TAG};
use crate::engine::game::GameResult;
use crate::engine::{Game, Side, TimeControl, pdn};
use crate::play::session::Session;
use crate::store::games::Version;

impl Session {
    /// The whole game with our tags in it, to save, to copy or to look through.
    pub fn record(&self, now: Instant) -> Game {
        let mut game = Game::clone(&self.game);
        let plies_played = self.finish.map_or(game.ply(), |finish| finish.ply);
        let has_more = game.line().nth(plies_played + 1).is_some();
        let outcome = self.finish.map(|finish| finish.outcome);
        let clock = self.clock.as_ref();

        let tags = &mut game.tags;
        tags.add_first(GameResult::TAG, GameResult::of(outcome).notation());
        tags.add_first(FORMAT_TAG, FORMAT.to_string());
        match clock.map(|clock| clock.control) {
            Some(control) if !control.is_in_whole_seconds() => {
                fields::TIME_CONTROL.put_spare(tags, control.in_seconds());
            }
            control => fields::TIME_CONTROL.put(tags, control.map(TimeControl::in_seconds)),
        }
        for side in Side::BOTH {
            let seconds_left =
                clock.map(|clock| format!("{:.3}", clock.left(side, now).as_secs_f64()));
            fields::seat(side).put(tags, Some(self.seat(side)));
            fields::time_left(side).put(tags, seconds_left);
        }
        fields::TERMINATION
            .put(tags, outcome.and_then(|outcome| fields::termination(outcome.termination)));
        fields::SEED.put(tags, self.seed);
        fields::ASSISTED.put(tags, self.is_assisted.then_some(fields::YES));
        fields::SUITED.put(tags, self.is_suited.then_some(fields::YES));
        fields::GIVEN_PLIES.put(tags, (self.given_plies > 0).then_some(self.given_plies));
        fields::PLIES_PLAYED.put(tags, has_more.then_some(plies_played));
        fields::PLAYED_ON.put(tags, self.played_on.as_ref());
        fields::SERIES_SCORE.put(tags, Some(self.earlier_games).filter(|score| score.games() > 0));
        fields::SIDES_SWAPPED.put(tags, (self.player_one == Side::Second).then_some(fields::YES));
        game.into_record()
    }

    pub(in crate::play) fn version(&self, now: Instant) -> Version {
        Version {
            text: pdn::write(&self.record(now)),
            label: self.game.kind().profile().name,
            is_finished: self.finish.is_some(),
        }
    }

    /// The day that play began.
    pub fn date(&self) -> Option<&str> {
        self.played_on.as_deref().or(self.game.tags.get("Date"))
    }

    /// A finished game that is played on is still one game. Its result is kept as an earlier one.
    pub(in crate::play) fn reopen(&mut self) {
        if let Some(finish) = self.finish.take() {
            let result = GameResult::of(Some(finish.outcome));
            fields::keep_earlier_result(&mut Arc::make_mut(&mut self.game).tags, result.notation());
            self.is_assisted = true;
        }
    }
}
