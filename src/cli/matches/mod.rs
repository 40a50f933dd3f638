//! `overleap match`: from its arguments to its games and its report.

pub mod recorder;

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::args::{MatchArgs, usage_error};
use super::output::{print_labelled, print_report, print_to_stderr};
use super::tablebase;
use crate::engine::ai::Level;
use crate::engine::{Game, Seat};
use crate::play::fresh_seed;
use crate::play::matches::{
    Accuracy, Entrant, LevelSearch, Match, MatchScore, Openings, Pairing, PlayedGame, Standing,
    worst_moves,
};
use crate::play::players::PlayerSetup;
use crate::store::Folders;
use crate::store::spreadsheet::{Spreadsheet, as_text};
use crate::words;
use recorder::Recorder;

const HEADINGS: [&str; 9] =
    ["rank", "name", "player", "games", "won", "drawn", "lost", "score", "forfeits"];

/// A match that is ready to be played.
struct Plan<'a> {
    args: &'a MatchArgs,
    contest: Match,
    /// Each entrant as it was typed.
    typed: Vec<String>,
    openings: Openings,
    seed: u64,
}

pub fn run(args: &MatchArgs) -> Result<()> {
    let (mut plan, folders) = (Plan::new(args)?, Folders::of_user());
    let reserve = |path| Spreadsheet::reserve(&folders, path, &HEADINGS);
    let sheet = args.csv.as_deref().map(reserve).transpose()?;
    let mut recorder = Recorder::new()?;
    let left_out = plan.admit(&recorder)?;
    let players = args.players.len() - left_out.len();
    let meetings: Vec<[usize; 2]> =
        (0..players).flat_map(|one| (one + 1..players).map(move |other| [one, other])).collect();
    let rounds = if players == 1 { LevelSearch::most_rounds() } else { meetings.len() };
    recorder.begin(rounds * plan.games(), args.pdn.as_deref())?;
    recorder.json_names = args.json.then(|| plan.typed.clone());
    recorder.prints_logs = args.log;

    let (contest, engine) = (&plan.contest, &plan.contest.setup.engine);
    let mut lines = if players == 1 {
        plan.climb_ladder(&mut recorder)?
    } else {
        plan.play(&meetings, &mut recorder)?;
        words::matches::ranking(contest, &recorder.games, crate::tui::columns())
    };
    let games = &recorder.games;
    lines.extend(words::matches::times(contest, games));
    lines.extend(words::matches::faults(contest, games));
    // These are for an author, and would bury the table of a whole class.
    let is_for_authors = args.players.len() <= 2 && !recorder.is_interrupted();
    for place in (0..players).filter(|&place| is_for_authors && contest.program(place).is_some()) {
        lines.extend(words::matches::worst_moves(
            contest,
            place,
            &worst_moves(place, games, engine),
        ));
    }
    lines.extend(words::matches::printing(contest, games, is_for_authors));
    recorder.finish();
    tablebase::warn_of_unusable(engine);
    if let Some(sheet) = sheet {
        sheet.write(&folders, &plan.standings(games))?;
    }
    let heading = words::matches::heading(contest, games, recorder.is_interrupted());
    lines.retain(|_| !games.is_empty());
    print_report(&[vec![heading, String::new()], lines].concat(), args.json)?;
    recorder.outcome()?;
    ensure!(left_out.is_empty(), words::matches::left_out(&left_out));
    Ok(())
}

impl Plan<'_> {
    fn new(args: &MatchArgs) -> Result<Plan<'_>> {
        let start = Game::new(args.start.position()?);
        if let Some(refusal) = words::matches::nothing_to_play(&start) {
            bail!(refusal);
        }
        let mut seats = args.players.clone();
        let mut names = words::players::entrants(&seats);
        if seats.len() == 1 {
            seats.extend(Level::all().map(|level| (level.to_string(), Seat::Computer(level))));
            names.extend(Level::all().map(|level| level.to_string()));
        }
        let entrants: Option<Vec<_>> = names
            .into_iter()
            .zip(&seats)
            .map(|(name, (_, seat))| Some((name, Entrant::of(seat)?)))
            .collect();
        let typed = seats.into_iter().map(|(typed, _)| typed).collect();
        let entrants = entrants.ok_or_else(|| usage_error(words::matches::NO_PEOPLE))?;
        let time = args.time.map(|time| Duration::from_millis(time.into()));
        let engine = tablebase::users_engine();
        let setup = PlayerSetup::for_match(start.kind(), time, args.seed.is_some(), &engine);
        let mut contest = Match::with_setup(*start.position(), entrants, setup);
        contest.jobs = args.jobs.map_or_else(crate::play::cores, usize::from);
        let seed = args.seed.unwrap_or_else(fresh_seed);
        Ok(Plan { args, contest, typed, openings: Openings::from(start, seed), seed })
    }

    /// Of three or more players, those that cannot start are left out. Returns their names.
    fn admit(&mut self, recorder: &Recorder) -> Result<Vec<String>> {
        if self.args.players.len() <= 2 {
            return recorder.admit(&self.contest).map(|()| Vec::new());
        }
        let mut left_out = Vec::new();
        for (place, explanation) in recorder.non_starters(&self.contest)? {
            print_labelled("left out", &explanation.headline);
            print_to_stderr(&explanation.details);
            self.typed.remove(place - left_out.len());
            left_out.push(self.contest.entrants.remove(place - left_out.len()).0);
        }
        ensure!(self.typed.len() >= 2, "fewer than two players can start");
        Ok(left_out)
    }

    fn standings(&self, games: &[PlayedGame]) -> Vec<Vec<String>> {
        let row = |Standing { rank, entrant, score }: Standing| {
            let forfeits =
                games.iter().filter(|played| played.forfeiter() == Some(entrant)).count();
            let names = [self.contest.name(entrant), &self.typed[entrant]].map(as_text);
            let counts =
                [score.games(), score.won, score.drawn, score.lost].map(|count| count.to_string());
            let last = [format!("{:.3}", score.share()), forfeits.to_string()];
            [&[rank.to_string()][..], &names, &counts, &last].concat()
        };
        // A lone player's opponents are only the ladder.
        let played =
            Standing::all(self.typed.len().min(self.args.players.len()), games).into_iter();
        [HEADINGS.map(str::to_owned).to_vec()].into_iter().chain(played.map(row)).collect()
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
        lines.extend(words::matches::accuracy(&accuracy, self.contest.program(0)));
        Ok(lines)
    }
}
