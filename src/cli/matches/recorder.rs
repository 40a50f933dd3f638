//! Runs a match at the command line: it shows progress, keeps the games, and stops at Ctrl-C.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use indicatif::ProgressBar;
use serde::Serialize;

use crate::cli::output::{
    Explained, Interrupted, flag_for_ctrl_c, print_json, print_to_stderr, progress_bar, warn,
};
use crate::engine::game::Comment;
use crate::engine::text::printable;
use crate::engine::{Side, pdn};
use crate::play::matches::{Match, MatchScore, Pairing, PlayedGame};
use crate::store::Folders;
use crate::store::match_file::MatchFile;
use crate::words;
use crate::words::programs::Explanation;

/// So many of the last lines that a program printed in a game are kept for the report.
const LINES_KEPT: usize = 6;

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
    pub games: Vec<PlayedGame>,
    /// The entrants as they were typed, if each game is to go to standard output as it ends.
    pub json_names: Option<Vec<String>>,
    pub prints_logs: bool,
    pdn: Option<MatchFile>,
    /// The first entrant's score, for the bar.
    leaders_score: MatchScore,
    bar: ProgressBar,
    stop: Arc<AtomicBool>,
}

impl Recorder {
    pub fn new() -> Result<Recorder> {
        Ok(Recorder {
            games: Vec::new(),
            json_names: None,
            prints_logs: false,
            pdn: None,
            leaders_score: MatchScore::default(),
            bar: ProgressBar::hidden(),
            stop: flag_for_ctrl_c()?,
        })
    }

    /// The place of each entrant that cannot start, and why.
    pub fn non_starters(&self, contest: &Match) -> Result<Vec<(usize, Explanation)>> {
        let failures = contest.non_starters(&self.stop);
        self.outcome()?;
        let explained = |(place, failure)| {
            (place, words::programs::failure(contest.name(place), &failure, &contest.start))
        };
        Ok(failures.into_iter().map(explained).collect())
    }

    /// Fails unless every entrant can start.
    pub fn admit(&self, contest: &Match) -> Result<()> {
        let first = self.non_starters(contest)?.into_iter().next();
        first.map_or(Ok(()), |(_, explanation)| Err(Explained(explanation).into()))
    }

    pub fn begin(&mut self, expected_games: usize, pdn: Option<&Path>) -> Result<()> {
        self.pdn = pdn.map(|path| MatchFile::create(&Folders::of_user(), path)).transpose()?;
        self.bar = progress_bar(expected_games, "games")?;
        Ok(())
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
        let outcome = contest.run(pairings, &stop, |played| self.record(contest, played));
        let saved = self.pdn.as_mut().map_or(Ok(None), MatchFile::flush);
        self.tell_of_fork(saved?);
        outcome
    }

    /// Takes the bar off the screen, to make room for the standing.
    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }

    /// An error if the match was cut short, so that scripts can tell.
    pub fn outcome(&self) -> Result<()> {
        if self.is_interrupted() { Err(Interrupted.into()) } else { Ok(()) }
    }

    fn record(&mut self, contest: &Match, mut played: PlayedGame) -> Result<()> {
        let number = self.games.len() + 1;
        for (lines, entrant) in played.printed.iter_mut().zip(played.entrants) {
            if self.prints_logs && !lines.is_empty() {
                let shown =
                    words::matches::printed(contest.name(entrant), number, &std::mem::take(lines));
                self.bar.suspend(|| print_to_stderr(&shown));
            }
            lines.drain(..lines.len().saturating_sub(LINES_KEPT));
        }
        if let Some(names) = &self.json_names {
            let [first, second] = played.entrants.map(|entrant| names[entrant].as_str());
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
        if let Some(file) = &mut self.pdn {
            let fork = file.add(&as_pdn(&played, number))?;
            self.tell_of_fork(fork);
        }
        self.leaders_score.count(0, &played);
        let MatchScore { won, drawn, lost, .. } = self.leaders_score;
        self.bar.set_message(format!("{}: +{won} ={drawn} -{lost}", printable(contest.name(0))));
        self.bar.inc(1);
        self.games.push(played);
        Ok(())
    }

    fn tell_of_fork(&self, fork: Option<PathBuf>) {
        if let Some(path) = fork {
            let text =
                format!("the file has been changed, so the match goes on in {}", path.display());
            self.bar.suspend(|| warn(&text));
        }
    }
}

fn as_pdn(played: &PlayedGame, number: usize) -> String {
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
