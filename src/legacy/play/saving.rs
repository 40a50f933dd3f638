//! A session as a PDN file, and back.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Session;
use super::clock::Clock;
use crate::legacy::engine::coach::hint::written;
use crate::legacy::engine::pdn::{self, Play, Record, result_text};
use crate::legacy::engine::{Ending, Game, Outcome, Seat, Side, TimeControl};
use crate::legacy::store::games::{SaveFile, Shelf, Version};

const FORMAT: u32 = 1;
const FORMAT_TAG: &str = "OverleapFormat";
const SIDE_TAGS: [&str; 2] = ["Black", "White"];
const TERMINATIONS: [(Ending, &str); 3] = [
    (Ending::Resignation, "resignation"),
    (Ending::Time, "time"),
    (Ending::Agreement, "agreement"),
];

#[derive(Clone, Debug)]
pub struct Saving {
    /// Keeps whatever tags and comments the file has gained.
    record: Record,
    file: Option<SaveFile>,
    is_wanted: bool,
    /// The file lags behind the game.
    pub is_due: bool,
}

impl Saving {
    pub fn new(game: &Game, seats: [Seat; 2]) -> Saving {
        Saving {
            record: Record::of(game),
            file: None,
            is_wanted: seats.contains(&Seat::Human),
            is_due: false,
        }
    }
}

impl Session {
    /// Games that a person plays are saved unless this says otherwise.
    pub fn set_saved(&mut self, is_wanted: bool) {
        self.saving.is_wanted = is_wanted;
    }

    /// Whether leaving now would lose moves.
    pub fn has_unsaved_moves(&self) -> bool {
        self.saving.is_due && self.has_begun() && !self.is_looking_back()
    }

    fn is_finished_on_disk(&self) -> bool {
        self.saving.file.is_some() && self.saving.record.tag("Result") != Some("*")
    }

    /// Whether a finished game has only been stepped through, with nothing played in its place.
    fn is_looking_back(&self) -> bool {
        let (saved, outcome) = (&self.saving.record, self.game.outcome());
        let is_same_end = outcome.is_none() || saved.tag("Result") == Some(result_text(outcome));
        self.is_finished_on_disk() && is_same_end && saved.main.moves() == self.game.all_moves()
    }

    pub fn path(&self) -> Option<&Path> {
        self.saving.file.as_ref().map(|file| file.path.as_path())
    }

    /// Brings the file up to date, if there is anything to save. After a failure it is still due.
    pub fn save(&mut self, shelf: &Shelf, now: Instant) -> Result<()> {
        let is_blank = !self.has_begun() && self.saving.file.is_none();
        if !self.saving.is_wanted || !self.saving.is_due || is_blank || self.is_looking_back() {
            return Ok(());
        }
        let record = self.record(now);
        let is_finished = self.game.outcome().is_some();
        // A finished game is never written over: another way of playing it is another game.
        let earlier = self.saving.file.as_ref().filter(|_| !self.is_finished_on_disk());
        let file = shelf.save(
            earlier,
            Version { text: record.to_string(), label: self.game.kind().name(), is_finished },
        )?;
        self.saving = Saving { record, file: Some(file), is_wanted: true, is_due: false };
        Ok(())
    }

    pub fn date(&self) -> Option<&str> {
        self.saving.record.tag("Date")
    }

    pub fn record(&self, now: Instant) -> Record {
        let mut record = self.saving.record.clone();
        record.follow(&self.game);
        let mut fill = |name, value: &dyn Fn() -> String| {
            if record.tag(name).is_none() {
                record.set_tag(name, Some(value()));
            }
        };
        fill("Event", &|| "Overleap game".to_owned());
        fill("Date", &|| jiff::Zoned::now().strftime("%Y.%m.%d").to_string());
        Side::BOTH
            .into_iter()
            .for_each(|side| fill(SIDE_TAGS[side.index()], &|| self.seat(side).title()));

        record.set_tag(FORMAT_TAG, Some(FORMAT.to_string()));
        let clock = self.clock.as_ref();
        let control = |clock: &Clock| {
            format!(
                "{}+{}",
                clock.control.base.as_secs_f64(),
                clock.control.increment.as_secs_f64()
            )
        };
        record.set_tag("TimeControl", clock.map(control));
        for (side, name) in Side::BOTH.into_iter().zip(SIDE_TAGS) {
            record.set_tag(&format!("{name}Seat"), Some(self.seat(side).to_string()));
            record.set_tag(
                &format!("{name}Clock"),
                clock.map(|clock| format!("{:.3}", clock.left(side, now).as_secs_f64())),
            );
        }
        let ending = self.game.outcome().map(|outcome| outcome.ending);
        let termination = TERMINATIONS.iter().find(|&&(known, _)| Some(known) == ending);
        record.set_tag("Termination", termination.map(|&(_, word)| word.to_owned()));
        record.set_tag("Seed", self.seed.map(|seed| seed.to_string()));
        record.set_tag("Assisted", self.is_assisted.then(|| "yes".to_owned()));
        record.set_tag("GivenPlies", (self.given_plies > 0).then(|| self.given_plies.to_string()));
        record.set_tag(
            "Undone",
            Some(written(&self.game.all_moves()[self.game.ply()..]))
                .filter(|moves| !moves.is_empty()),
        );
        record
    }

    /// Opens a saved game. A damaged or newer file is an error, and is never written to.
    pub fn load(path: &Path) -> Result<Session> {
        let file = SaveFile::open(path)?;
        let mut session = Session::read(file.text())
            .with_context(|| format!("cannot open {}", path.display()))?;
        session.saving.file = Some(file);
        Ok(session)
    }

    fn read(text: &str) -> Result<Session> {
        let mut readings = pdn::read(text);
        let reading = readings.next().context("it is damaged: it holds no game")?;
        let record = reading.record;
        match tag::<u32>(&record, FORMAT_TAG)? {
            None => bail!("it is not a game saved by Overleap; try `overleap open`"),
            Some(format) if format > FORMAT => {
                bail!("it is in format {format}, from a newer Overleap")
            }
            Some(_) => {}
        }
        if let Some(error) = reading.error {
            bail!("it is damaged: {error}");
        }
        // Every save ends with this, so a file without it was cut short.
        ensure!(text.trim_end().ends_with('*'), "it is damaged: its end is missing");
        ensure!(readings.next().is_none(), "it holds more than one game; try `overleap open`");

        let seat = |name: &str| {
            tag(&record, &format!("{name}Seat"))?
                .with_context(|| format!("it is damaged: the {name}Seat tag is missing"))
        };
        let mut session = Session::new(
            replay(&record)?,
            [seat(SIDE_TAGS[0])?, seat(SIDE_TAGS[1])?],
            tag(&record, "Seed")?,
            None,
        );
        session.clock = clock(&record)?;
        session.is_assisted = record.tag("Assisted").is_some();
        session.given_plies = tag(&record, "GivenPlies")?.unwrap_or(0);
        session.saving = Saving { record, file: None, is_wanted: true, is_due: false };
        Ok(session)
    }
}

fn tag<T: std::str::FromStr>(record: &Record, name: &str) -> Result<Option<T>> {
    record
        .tag(name)
        .map(|value| {
            value.parse().map_err(|_| anyhow!("it is damaged: {name} cannot be \"{value}\""))
        })
        .transpose()
}

fn clock(record: &Record) -> Result<Option<Clock>> {
    let Some(control) = record.tag("TimeControl") else { return Ok(None) };
    let control = TimeControl::read(control, 1.0)
        .map_err(|_| anyhow!("it is damaged: TimeControl cannot be \"{control}\""))?;
    let left = |name: &str| -> Result<Duration> {
        let seconds = tag::<f64>(record, &format!("{name}Clock"))?
            .filter(|seconds| (0.0..1e9).contains(seconds));
        seconds
            .map(Duration::from_secs_f64)
            .with_context(|| format!("it is damaged: the {name}Clock tag holds no time"))
    };
    Ok(Some(Clock::resumed(control, [left(SIDE_TAGS[0])?, left(SIDE_TAGS[1])?])))
}

fn replay(record: &Record) -> Result<Game> {
    let mut game = Game::new(record.start);
    for entry in &record.main.entries {
        let Play::Move(legal) = entry.play else {
            bail!("it is damaged: it sets up a position in mid-game")
        };
        game.play(legal).map_err(|refusal| anyhow!("it is damaged: {legal}: {refusal}"))?;
    }
    let ply = game.ply();
    let undone = record.tag("Undone").unwrap_or_default();
    game = game
        .with_written_moves(undone)
        .map_err(|refusal| anyhow!("it is damaged: its Undone tag: {refusal}"))?;
    while game.ply() > ply && game.undo() {}

    let result = record.tag("Result").unwrap_or("*");
    if let Some(&(ending, _)) =
        TERMINATIONS.iter().find(|&&(_, word)| record.tag("Termination") == Some(word))
    {
        let outcomes =
            [None, Some(Side::First), Some(Side::Second)].map(|winner| Outcome { winner, ending });
        outcomes
            .into_iter()
            .filter(|&outcome| result_text(Some(outcome)) == result)
            .for_each(|outcome| game.declare(outcome));
    }
    ensure!(
        result_text(game.outcome()) == result,
        "it is damaged: its moves do not lead to its result, {result}"
    );
    Ok(game)
}
