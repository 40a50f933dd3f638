//! `people.toml`, which two running copies may both change.

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::{People, Person, is_same};
use crate::engine::text::{decode, printable};
use crate::engine::{GameKind, Name, Position};
use crate::store::forms::Stored;
use crate::store::{Folders, disk, files};

const FILE: &str = "people.toml";
const FORMAT: i64 = 1;

#[derive(Serialize, Deserialize)]
struct Contents {
    format: i64,
    #[serde(with = "Stored", default)]
    playing: Option<Name>,
    #[serde(with = "Stored", default)]
    heir: Option<Name>,
    #[serde(default)]
    person: Vec<Person>,
}

fn read(text: &str) -> Result<People> {
    let bad = |line, message: &str| anyhow!("{FILE} line {line}: {}", printable(message));
    let document = files::parse_toml(text).map_err(|error| bad(error.line, &error.message))?;
    ensure!(
        document.get("format").and_then(|format| format.as_integer()) == Some(FORMAT),
        "{FILE} is damaged or from a newer Overleap"
    );
    let Contents { playing, heir, person: all, .. } = toml_edit::de::from_str(text)
        .map_err(|error| bad(files::line_of(text, error.span()), error.message()))?;
    let (row, widths) = GameKind::with_widths();
    for terms in all.iter().flat_map(|person| person.terms.values()) {
        let fits = Position::start_at_width(row, terms.width).is_ok();
        ensure!(fits, "{FILE}: a width is 1 to {}, not {}", widths.most, terms.width);
    }
    let mut people = People { all, playing: 0, heir };
    people.switch_to(playing.as_ref());
    Ok(people)
}

fn write(people: People) -> Result<Vec<u8>> {
    let playing = people.playing().name.clone();
    let contents = Contents { format: FORMAT, playing, heir: people.heir, person: people.all };
    Ok(toml_edit::ser::to_string_pretty(&contents)?.into_bytes())
}

/// `None` if there is no file yet.
pub fn load(folders: &Folders) -> Result<Option<People>> {
    let Ok(path) = folders.data(FILE) else { return Ok(None) };
    let text = files::read_if_present(&path)?.filter(|text| !text.trim().is_empty());
    text.as_deref().map(read).transpose()
}

/// Writes what differs between `old` and `new`, and keeps what another copy has changed. A damaged
/// or newer file is left as it is.
pub fn save(folders: &Folders, old: &People, new: &People) -> Result<()> {
    disk::update(folders, &folders.data(FILE)?, |existing| {
        let Some(text) = existing.map(decode).filter(|text| !text.trim().is_empty()) else {
            return write(new.clone());
        };
        let mut merged = read(&text)?;
        for person in new.all.iter().filter(|person| !old.all.contains(person)) {
            let first_name = person.names().next().flatten();
            match merged.place_of(first_name) {
                Some(place) => merged.all[place].merge(&old.person(first_name), person),
                None => merged.all.push(person.clone()),
            }
        }
        if !is_same(old.playing().name.as_ref(), new.playing().name.as_ref()) {
            merged.switch_to(new.playing().name.as_ref());
        }
        write(merged)
    })
}
