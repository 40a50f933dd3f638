//! The tags in which a session is kept.

use std::time::Duration;

use super::Series;
use crate::engine::game::{GameResult, Tags};
use crate::engine::text::excerpt;
use crate::engine::{Seat, Side, Termination, TimeControl};

pub const FORMAT: u32 = 2;
pub const FORMAT_TAG: &str = "OverleapFormat";
/// Only in format 1: the moves that could be redone.
pub const UNDONE_TAG: &str = "Undone";
const EARLIER_RESULT_TAG: &str = "EarlierResult";

/// One of our tags. If a person has a tag of the same name, such as `Termination`, theirs stays, and
/// ours is written under the spare name `OverleapTermination`.
pub struct Field<T> {
    pub name: &'static str,
    read: fn(&str) -> Option<T>,
}

/// A tag with one of our spare names, and a value that we would never write.
#[derive(Debug)]
pub struct BadField {
    pub name: String,
    pub value: String,
}

impl<T> Field<T> {
    fn spare_name(&self) -> String {
        format!("Overleap{}", self.name)
    }

    /// Takes ours out of `tags`. One whose value we could not have written stays, as a person's.
    pub fn take(&self, tags: &mut Tags) -> Result<Option<T>, BadField> {
        let name = self.spare_name();
        match tags.take(&name) {
            Some(value) if value.is_empty() => Ok(None),
            Some(value) => match (self.read)(&value) {
                Some(read) => Ok(Some(read)),
                None => Err(BadField { name, value: excerpt(&value) }),
            },
            None => {
                let value = tags.take_if(self.name, |value| (self.read)(value).is_some());
                Ok(value.as_deref().and_then(self.read))
            }
        }
    }

    /// Whether a tag of the usual name has a value that we could have written.
    fn seems_ours(&self, tags: &Tags) -> bool {
        tags.iter().any(|tag| tag.is_named(self.name) && (self.read)(&tag.value).is_some())
    }

    /// Whether `take` would find one.
    pub fn is_in(&self, tags: &Tags) -> bool {
        match tags.get(&self.spare_name()) {
            Some(value) => !value.is_empty(),
            None => self.seems_ours(tags),
        }
    }

    /// Removes only the tag with the spare name. It is for a field that this game has no value for.
    pub fn take_spare(&self, tags: &mut Tags) {
        tags.take(&self.spare_name());
    }

    /// For a value that the standard would not allow under the usual name.
    pub fn put_spare(&self, tags: &mut Tags, value: impl ToString) {
        tags.add(self.spare_name(), value.to_string());
    }

    pub fn put(&self, tags: &mut Tags, value: Option<impl ToString>) {
        match (tags.get(self.name), value) {
            (None, None) => {}
            (None, Some(value)) => tags.add(self.name, value.to_string()),
            (Some(_), Some(value)) => tags.add(self.spare_name(), value.to_string()),
            // The person's tag could be mistaken for ours, so an empty spare says "we have none".
            (Some(_), None) if self.seems_ours(tags) => tags.add(self.spare_name(), ""),
            (Some(_), None) => {}
        }
    }
}

fn parsed<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.trim().parse().ok()
}

/// `007` is not how we write a number, so it is a person's.
fn number<T: std::str::FromStr + ToString>(text: &str) -> Option<T> {
    parsed(text).filter(|number: &T| number.to_string() == text.trim())
}

pub const SEED: Field<u64> = Field { name: "Seed", read: number };
pub const GIVEN_PLIES: Field<usize> = Field { name: "GivenPlies", read: number };
/// Where the cursor is on the main line, unless it is at the end.
pub const PLIES_PLAYED: Field<usize> = Field { name: "PliesPlayed", read: number };
pub const PLAYED_ON: Field<String> = Field { name: "PlayedOn", read: read_date };
/// The score of the series before this game.
pub const SERIES_SCORE: Field<Series> = Field { name: "SeriesScore", read: number };
/// The players have swapped sides since the first game of their series.
pub const SIDES_SWAPPED: Field<()> = Field { name: "SidesSwapped", read: read_yes };
/// The computer's level follows the person's rating.
pub const SUITED: Field<()> = Field { name: "Suited", read: read_yes };
pub const ASSISTED: Field<()> = Field { name: "Assisted", read: read_yes };
pub const TIME_CONTROL: Field<TimeControl> =
    Field { name: "TimeControl", read: |text| TimeControl::from_seconds(text).ok() };
pub const TERMINATION: Field<Termination> = Field { name: "Termination", read: read_termination };

/// Other programs have a `GameId`, so ours always has the prefix.
pub const GAME_ID: Field<String> = Field { name: "OverleapGameId", read: read_id };

pub const YES: &str = "yes";
pub const DATE_FORM: &str = "%Y.%m.%d";

pub fn seat(side: Side) -> Field<Seat> {
    match side {
        Side::First => Field { name: "BlackSeat", read: Seat::read_saved },
        Side::Second => Field { name: "WhiteSeat", read: Seat::read_saved },
    }
}

pub fn time_left(side: Side) -> Field<Duration> {
    match side {
        Side::First => Field { name: "BlackClock", read: read_seconds },
        Side::Second => Field { name: "WhiteClock", read: read_seconds },
    }
}

fn read_id(text: &str) -> Option<String> {
    u64::from_str_radix(text, 16).is_ok().then(|| text.to_owned())
}

fn read_yes(text: &str) -> Option<()> {
    (text == YES).then_some(())
}

fn read_date(text: &str) -> Option<String> {
    jiff::civil::Date::strptime(DATE_FORM, text).is_ok().then(|| text.to_owned())
}

fn read_seconds(text: &str) -> Option<Duration> {
    parsed(text).filter(|seconds| (0.0..1e9).contains(seconds)).map(Duration::from_secs_f64)
}

/// The terminations that the board does not show.
const TERMINATIONS: [(Termination, &str); 4] = [
    (Termination::Resignation, "resignation"),
    (Termination::Forfeit, "forfeit"),
    (Termination::Time, "time"),
    (Termination::Agreement, "agreement"),
];

fn read_termination(text: &str) -> Option<Termination> {
    TERMINATIONS.iter().find(|&&(_, word)| word == text).map(|&(termination, _)| termination)
}

pub fn termination(termination: Termination) -> Option<&'static str> {
    TERMINATIONS.iter().find(|&&(known, _)| known == termination).map(|&(_, word)| word)
}

/// Keeps a result that playing on has overtaken.
pub fn keep_earlier_result(tags: &mut Tags, result: &str) {
    let is_known = tags.iter().any(|tag| tag.is_named(EARLIER_RESULT_TAG) && tag.value == result);
    if !is_known && GameResult::read(result) != Some(GameResult::Open) {
        tags.add(EARLIER_RESULT_TAG, result);
    }
}
