//! Makes the people out of an earlier release's `settings.toml`, which had a list of names and one
//! set of choices for everyone and every game.

use anyhow::{Result, anyhow};
use toml_edit::Table;

use super::{People, Terms};
use crate::engine::ai::Level;
use crate::engine::{GameKind, Name, Position, Seat};
use crate::store::forms::Stored;
use crate::store::settings::file::{FILE, item_of, written};
use crate::store::settings::read_flag;
use crate::store::{Folders, files};

/// What the data folder tells of who has played.
#[derive(Default)]
pub struct Traces {
    /// Whoever last played the computer, if that game has a name. One that was started from the
    /// command line has none, whoever played it.
    pub last_player: Option<Name>,
    pub rated: Vec<Option<Name>>,
}

struct OldSettings<'a> {
    document: &'a Table,
    text: &'a str,
}

impl OldSettings<'_> {
    /// `None` for a key that is missing, or whose value was bad and so not in force.
    fn get<T>(&self, section: &str, key: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let item = item_of(self.document, section, key).filter(|item| !item.is_array())?;
        read(written(item, self.text).trim())
    }

    fn menu<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        self.get("menu", key, |text| text.parse().ok())
    }

    fn name(&self, key: &str) -> Option<Name> {
        self.get("people", key, Name::new)
    }

    fn known_names(&self) -> Vec<Name> {
        let list = item_of(self.document, "people", "names").and_then(|item| item.as_array());
        list.into_iter().flatten().filter_map(|name| Name::new(name.as_str()?)).collect()
    }

    fn seats(&self) -> [Seat; 2] {
        let second = self.menu("second").unwrap_or(Seat::Computer(Level::USUAL));
        [self.menu("first").unwrap_or(Seat::HUMAN), second]
    }

    /// The seats and clock are for whoever last used them, and the level is for whoever plays the
    /// computer. They were all chosen for one game, so only that game gets them.
    fn terms(&self, has_seats: bool, has_level: bool) -> Terms {
        let mut terms = Terms::default();
        let fits =
            |&width: &usize| Position::start_at_width(GameKind::with_widths().0, width).is_ok();
        terms.width = self.menu("width").filter(fits).unwrap_or(terms.width);
        terms.random_opening = self.get("menu", "random_opening", read_flag).unwrap_or(false);
        let seats = self.seats();
        if has_seats {
            terms.set_seats(
                seats.clone().map(|seat| if seat.is_human() { Seat::HUMAN } else { seat }),
            );
            terms.keep_side();
            let clock = self.get("menu", "clock", |text| Stored::from_form(text.to_owned()));
            terms.set_clock(clock.flatten());
        }
        if has_level {
            let seated = terms.side_against_computer().and(seats.iter().find_map(Seat::level));
            terms.level = seated.or(self.menu("level")).unwrap_or(Level::USUAL);
            // Before there were ratings, every file had the usual level unless another was chosen.
            let was_never_chosen = terms.level == Level::USUAL;
            terms.suits_you = self.get("menu", "suits_you", read_flag).unwrap_or(was_never_chosen);
        }
        terms
    }

    fn people(&self, Traces { last_player, rated }: Traces) -> People {
        let [first, second] = self.seats();
        let are_friends = first.is_human() && second.is_human();
        let seated = first.name().or(second.name()).filter(|_| !are_friends);
        let own = self.name("own_name").or(seated.cloned());
        let [host, friend] = [("first_name", &first), ("second_name", &second)]
            .map(|(key, seat)| self.name(key).or(seat.name().filter(|_| are_friends).cloned()));
        let playing = host.clone().filter(|_| are_friends).or(own.clone());
        let heir = last_player.or(own.clone());

        let mut people = People { all: Vec::new(), playing: 0, heir: heir.clone() };
        let game = self.menu("game").unwrap_or_default();
        for name in [&own, &playing] {
            people.switch_to(name.as_ref());
            people.playing_mut().game = game;
            for &kind in GameKind::ALL {
                let is =
                    |who: &Option<Name>| kind == game && people.playing().answers_to(who.as_ref());
                let terms = self.terms(is(&playing), is(&own));
                if terms != Terms::default() {
                    *people.playing_mut().terms_mut(kind) = terms;
                }
            }
        }
        people.playing_mut().evaluation_bar =
            self.get("look", "evaluation_bar", read_flag).unwrap_or(false);
        let place = people.enlist(host.as_ref().or(playing.as_ref()));
        people.all[place].friend.clone_from(&friend);
        let others = friend.into_iter().chain(self.known_names()).map(Some);
        for name in [heir].into_iter().chain(others).chain(rated) {
            people.enlist(name.as_ref());
        }
        people
    }
}

impl People {
    /// It fails while the settings cannot be read at all, so that it can be tried again.
    pub fn from_earlier_release(folders: &Folders, traces: Traces) -> Result<People> {
        let path = folders.config(FILE).unwrap_or_default();
        let text = files::read_if_present(&path)?.unwrap_or_default();
        let document = files::parse_toml(&text)
            .map_err(|error| anyhow!("first mend line {} of {FILE}", error.line))?;
        Ok(OldSettings { document: &document, text: &text }.people(traces))
    }
}
