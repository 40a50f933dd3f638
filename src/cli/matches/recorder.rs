//! Runs a match at the command line: it shows progress, keeps the games, and stops at Ctrl-C.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::cli::output::{Explained, Interrupted, flag_for_ctrl_c, print_json, warn};
use crate::engine::game::Comment;
use crate::engine::text::printable;
use crate::engine::{Side, pdn};
use crate::play::matches::{Match, MatchScore, Pairing, PlayedGame};
use crate::store::Folders;
use crate::store::match_file::MatchFile;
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
    pub games: Vec<PlayedGame>,
    /// Each game goes to standard output as it ends.
    pub prints_json: bool,
    pdn: Option<MatchFile>,
    /// The first entrant's score, for the bar.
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
            pdn: pdn.map(|path| MatchFile::create(&Folders::of_user(), path)).transpose()?,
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

    fn record(&mut self, contest: &Match, played: PlayedGame) -> Result<()> {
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
