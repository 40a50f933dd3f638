//! Runs a match at the command line: it shows progress, keeps the games, and stops at Ctrl-C.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::cli::output::{Explained, Interrupted, flag_for_ctrl_c, print_json};
use crate::engine::game::Comment;
use crate::engine::text::printable;
use crate::engine::{Side, pdn};
use crate::play::matches::referee::EVENT;
use crate::play::matches::{Match, MatchScore, Pairing, Played};
use crate::store::files;
use crate::words;

#[derive(Serialize)]
struct GameLine<'a> {
    game: usize,
    first: &'a str,
    second: &'a str,
    winner: Option<&'static str>,
    plies: usize,
    forfeit: Option<String>,
}

pub struct Recorder {
    pub games: Vec<Played>,
    /// Each game goes to standard output as it ends.
    pub prints_json: bool,
    pdn: Option<(PathBuf, File)>,
    /// Of the first entrant, for the bar.
    leaders_score: MatchScore,
    bar: ProgressBar,
    stop: Arc<AtomicBool>,
}

impl Recorder {
    /// Fails if an entrant cannot start, and then leaves `pdn` alone.
    pub fn new(contest: &Match, expected_games: usize, pdn: Option<&Path>) -> Result<Recorder> {
        let stop = flag_for_ctrl_c()?;
        match contest.check(&stop) {
            Err(_) if stop.load(Relaxed) => return Err(Interrupted.into()),
            Err((name, failure)) => {
                return Err(
                    Explained(words::programs::failure(name, &failure, &contest.start)).into()
                );
            }
            Ok(()) => {}
        }
        let style =
            ProgressStyle::with_template("{bar:24} {pos}/{len} games, {eta} left  {wide_msg}")?;
        let bar = ProgressBar::new(expected_games as u64).with_style(style);
        Ok(Recorder {
            games: Vec::new(),
            prints_json: false,
            pdn: pdn.map(create).transpose()?,
            leaders_score: MatchScore::default(),
            bar,
            stop,
        })
    }

    pub fn is_interrupted(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn play(
        &mut self,
        contest: &Match,
        pairings: impl Iterator<Item = Pairing> + Send,
    ) -> Result<()> {
        let stop = self.stop.clone();
        self.bar.tick();
        let outcome = contest.run(pairings, &stop, |played| self.record(contest, played));
        self.bar.suspend(|| outcome)
    }

    /// Takes the bar off the screen, to make room for the standing.
    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }

    /// An error if the match was cut short, so that scripts can tell.
    pub fn outcome(&self) -> Result<()> {
        if self.is_interrupted() { Err(Interrupted.into()) } else { Ok(()) }
    }

    fn record(&mut self, contest: &Match, played: Played) -> Result<()> {
        let number = self.games.len() + 1;
        if self.prints_json {
            let [first, second] = played.entrants.map(|entrant| contest.name(entrant));
            let winner =
                played.winner().map(|side| if side == Side::First { "first" } else { "second" });
            let line = GameLine {
                game: number,
                first,
                second,
                winner,
                plies: played.game.ply(),
                forfeit: words::matches::forfeit(&played),
            };
            self.bar.suspend(|| print_json(&mut io::stdout(), &line))?;
        }
        if let Some((path, file)) = &mut self.pdn {
            writeln!(file, "{}", as_pdn(&played, number)).with_context(|| cannot_write(path))?;
        }
        self.leaders_score.count(0, &played);
        let MatchScore { won, drawn, lost, .. } = self.leaders_score;
        self.bar.set_message(format!("{}: +{won} ={drawn} -{lost}", printable(contest.name(0))));
        self.bar.inc(1);
        self.games.push(played);
        Ok(())
    }
}

/// It replaces an earlier match's games, but nothing else.
fn create(path: &Path) -> Result<(PathBuf, File)> {
    let old = if path.is_file() { files::read_text(path)? } else { String::new() };
    let is_ours = |reading: pdn::Reading| reading.game.tags.get("Event") == Some(EVENT);
    ensure!(
        old.trim().is_empty() || (old.contains(EVENT) && pdn::read(&old).all(is_ours)),
        "{} holds something other than a match; give another name",
        path.display()
    );
    Ok((path.to_owned(), File::create(path).with_context(|| cannot_write(path))?))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn as_pdn(played: &Played, number: usize) -> String {
    let mut game = played.game.clone();
    game.tags.add("Round", number.to_string());
    if let Some(cause) = words::matches::forfeit(played) {
        game.tags.add("Termination", "forfeit");
        // Some readers take a bracket for the end of a variation, even in a comment.
        let cause = printable(&cause).replace(['(', '{'], "<").replace([')', '}'], ">");
        game.notes_mut().after.push(Comment::inline(format!("Forfeit by {cause}")));
    }
    pdn::write(&game)
}
