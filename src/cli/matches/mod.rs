//! `overleap match`: from its arguments to its games and its report.

pub mod recorder;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, bail};

use super::args::{MatchArgs, usage_error};
use super::tablebase;
use crate::engine::ai::Level;
use crate::engine::text::sanitized;
use crate::engine::{Game, Program, Seat};
use crate::play::fresh_seed;
use crate::play::matches::{Accuracy, Entrant, LevelSearch, Match, MatchScore, Openings, Pairing};
use crate::play::players::PlayerSetup;
use crate::words;
use recorder::Recorder;

/// A match that is ready to be played.
struct Plan<'a> {
    args: &'a MatchArgs,
    contest: Match,
    openings: Openings,
    seed: u64,
}

pub fn run(args: &MatchArgs) -> Result<()> {
    let plan = Plan::new(args)?;
    let players = args.players.len();
    let meetings: Vec<[usize; 2]> =
        (0..players).flat_map(|one| (one + 1..players).map(move |other| [one, other])).collect();
    let rounds = if players == 1 { LevelSearch::most_rounds() } else { meetings.len() };
    let mut recorder = Recorder::new(&plan.contest, rounds * plan.games(), args.pdn.as_deref())?;
    recorder.prints_json = args.json;

    let mut lines = if players == 1 {
        plan.climb_ladder(&mut recorder)?
    } else {
        plan.play(&meetings, &mut recorder)?;
        words::matches::ranking(&plan.contest, &recorder.games)
    };
    lines.extend(words::matches::times(&plan.contest, &recorder.games));
    lines.extend(words::matches::faults(&plan.contest, &recorder.games));
    recorder.finish();
    tablebase::warn_of_unusable(&plan.contest.setup.engine);
    let out: &mut dyn Write = if args.json { &mut io::stderr() } else { &mut io::stdout() };
    writeln!(
        out,
        "{}\n",
        words::matches::heading(&plan.contest, &recorder.games, recorder.is_interrupted())
    )?;
    for line in lines.iter().filter(|_| !recorder.games.is_empty()) {
        writeln!(out, "{}", sanitized(line))?;
    }
    recorder.outcome()
}

impl Plan<'_> {
    fn new(args: &MatchArgs) -> Result<Plan<'_>> {
        let start = Game::new(args.start.position()?);
        if let Some(refusal) = words::matches::nothing_to_play(&start) {
            bail!(refusal);
        }
        let mut seats = args.players.clone();
        if seats.len() == 1 {
            seats.extend(Level::all().map(|level| (level.to_string(), Seat::Computer(level))));
        }
        let entrants: Option<Vec<_>> =
            seats.into_iter().map(|(typed, seat)| Some((typed, Entrant::of(&seat)?))).collect();
        let entrants = entrants.ok_or_else(|| usage_error(words::matches::NO_PEOPLE))?;
        let time = args.time.map(|time| Duration::from_millis(time.into()));
        let engine = tablebase::users_engine();
        let setup = PlayerSetup::for_match(start.kind(), time, args.seed.is_some(), &engine);
        let mut contest = Match::with_setup(*start.position(), entrants, setup);
        contest.jobs = args.jobs.map_or_else(crate::play::cores, usize::from);
        let seed = args.seed.unwrap_or_else(fresh_seed);
        Ok(Plan { args, contest, openings: Openings::from(start, seed), seed })
    }

    fn games(&self) -> usize {
        self.args.games as usize
    }

    fn play(&self, meetings: &[[usize; 2]], recorder: &mut Recorder) -> Result<()> {
        recorder.play(
            &self.contest,
            Pairing::schedule(meetings, self.games(), &self.openings, self.seed),
        )
    }

    /// Finds a lone player's level. That player is entrant 0, and level N is entrant N.
    fn climb_ladder(&self, recorder: &mut Recorder) -> Result<Vec<String>> {
        let mut ladder = LevelSearch::default();
        while let Some(level) = ladder.next_level().filter(|_| !recorder.is_interrupted()) {
            let rung = usize::from(level.number());
            let earlier = recorder.games.len();
            self.play(&[[0, rung]], recorder)?;
            if recorder.games.len() > earlier {
                ladder.scores.insert(level, MatchScore::of(0, &recorder.games[earlier..]));
            }
        }
        let mut accuracy = Accuracy::default();
        for (played, number) in recorder.games.iter().zip(1..) {
            if let Some(side) = played.side_of(0) {
                accuracy.judge(played, side, number, &self.contest.setup.engine.eval_data);
            }
        }

        let rows: Vec<_> = ladder
            .scores
            .iter()
            .map(|(level, score)| (words::players::step(*level), score.clone()))
            .collect();
        let mut lines = words::matches::table("Against", &rows);
        lines.push(String::new());
        let placing = ladder.placing().filter(|_| !recorder.is_interrupted());
        lines.extend(placing.map(|placing| words::matches::placing(self.contest.name(0), placing)));
        lines.extend(words::matches::repetition(&recorder.games));
        let is_python =
            matches!(self.contest.entrants[0].1.seat, Seat::Program(Program::Python(_)));
        lines.extend(words::matches::accuracy(&accuracy, is_python));
        Ok(lines)
    }
}
