//! Mines puzzles from the mistakes in self-play.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use indicatif::ProgressBar;

use super::matches::Arena;
use crate::engine::ai::{Engine, analyse, final_value};
use crate::engine::coach::analyse_with_empty_tt;
use crate::engine::coach::puzzles::{GRADES, Puzzle};
use crate::engine::search::{
    Analysis, Limits, Line, Score, Search, SearchOptions, TranspositionTable, Value,
};
use crate::engine::sets::Evaluation;
use crate::engine::{Game, GameKind, Move, Position};

/// The nodes of each search in turn. Each weeds out candidates for the next, and the last decides.
const SEARCHES: [u64; 3] = [2_000, 50_000, 1_500_000];
const MOST_PLIES: usize = 13;
/// A proved win this near needs no more playing out.
const PLAIN_WIN_PLIES: u16 = 9;
const PLAYERS: [&str; 3] = ["casual", "11", "7"];

const WIDTHS: [usize; 7] = [9, 10, 11, 12, 13, 14, 15];

/// What is mined for one game.
struct Recipe {
    kind: GameKind,
    count: usize,
    /// The score that the right move must have.
    wins_from: Score,
    /// The score that no other move may reach.
    others_below: Score,
    /// Where captured pieces cannot come back, winning one for good ends a puzzle.
    material_decides: bool,
    /// With fewer legal moves at the start, a guess is as good as a thought.
    fewest_choices: usize,
}

const RECIPES: [Recipe; 3] = [
    Recipe {
        kind: GameKind::Triangle,
        count: 75,
        wins_from: 103,
        others_below: 33,
        material_decides: false,
        fewest_choices: 3,
    },
    Recipe {
        kind: GameKind::Simple,
        count: 75,
        wins_from: 69,
        others_below: 22,
        material_decides: true,
        fewest_choices: 4,
    },
    Recipe {
        kind: GameKind::American,
        count: 300,
        wins_from: 103,
        others_below: 33,
        material_decides: true,
        fewest_choices: 4,
    },
];

impl Recipe {
    fn offers_choice(&self, position: &Position) -> bool {
        position.moves().len() >= self.fewest_choices
    }

    fn only_winning_line<'a>(&self, analysis: &'a Analysis) -> Option<&'a Line> {
        let (best, others) = analysis.lines.split_first()?;
        let is_alone = others.iter().all(|line| line.value.score() < self.others_below);
        (best.value.score() >= self.wins_from && is_alone).then_some(best)
    }

    /// The game from `start` to the point of the puzzle: a win, or material won for good.
    fn solve(&self, start: Position, nodes: u64, engine: &Engine) -> Option<Game> {
        let solver = start.side();
        let lead = |position: &Position| {
            position.count(solver) as isize - position.count(!solver) as isize
        };
        let mut game = Game::new(start);
        let mut last_value = Value::Draw;
        while game.ply() < MOST_PLIES {
            let is_forced = game.ply() > 0 && game.legal_moves().len() == 1;
            let analysis =
                analyse_with_empty_tt(&game, if is_forced { nodes / 10 } else { nodes }, engine);
            let Some(line) = self.only_winning_line(&analysis) else {
                game.back();
                return matches!(last_value, Value::Win(..=PLAIN_WIN_PLIES)).then_some(game);
            };
            game.play(line.first()).ok()?;
            last_value = line.value;
            let is_calm = line.reply().is_none_or(|reply| reply.captures() == 0);
            let has_won_material = is_calm && lead(game.position()) > lead(&start).max(0);
            if game.outcome().is_some() || (self.material_decides && has_won_material) {
                return Some(game);
            }
            game.play(line.reply()?).ok()?;
        }
        None
    }

    /// The solution, if every search finds one that `is_wanted`.
    fn confirm(
        &self,
        start: Position,
        engine: &Engine,
        is_wanted: impl Fn(&Game) -> bool,
    ) -> Option<Game> {
        let mut solution = None;
        for nodes in SEARCHES {
            solution = Some(self.solve(start, nodes, engine).filter(&is_wanted)?);
        }
        solution
    }

    /// The solution on a line of `assets/puzzles.tsv`, if that is of this game.
    fn read(&self, line: &str) -> Option<Game> {
        let [kind, _, position, solution, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let start =
            Position::parse(self.kind, position).ok().filter(|_| kind.parse() == Ok(self.kind))?;
        Game::new(start).with_written_moves(solution).ok()
    }

    /// This game's lines of `assets/puzzles.tsv`, shared evenly among the grades. Those of `known`
    /// that still qualify stay, so that people keep their progress.
    fn mine(&self, known: &str, arena: &Arena) -> Result<String> {
        let bar = ProgressBar::new(self.count as u64);
        let mut ends = HashSet::new();
        let mut found: Vec<(Game, String)> = Vec::new();
        for solution in known.lines().filter_map(|line| self.read(line)) {
            if let Some(sequel) =
                sequel(&solution, arena.engine()).filter(|_| self.offers_choice(solution.start()))
            {
                ends.insert(*solution.position());
                found.push((solution, sequel));
                bar.inc(1);
            }
        }
        let mut seed = 0;
        while found.len() < self.count {
            let start = Position::start_at_width(self.kind, WIDTHS[seed % WIDTHS.len()])
                .expect("the widths are valid");
            let game = arena.self_play(start, PLAYERS[seed % PLAYERS.len()], 4, seed as u64)?;
            // One-move puzzles are the commonest by far, and are only wanted for the first grade.
            let has_room_for_short =
                found.iter().filter(|(known, _)| known.ply() == 1).count() < self.count / 10;
            let is_wanted = |solution: &Game| solution.ply() > 1 || has_room_for_short;
            // Only one puzzle from each game, or they would be near copies of each other.
            let choices = game
                .line()
                .map(|node| node.position)
                .filter(|position| self.offers_choice(position));
            let mut solutions =
                choices.filter_map(|position| self.confirm(position, arena.engine(), is_wanted));
            if let Some(solution) = solutions.find(|solution| ends.insert(*solution.position()))
                && let Some(sequel) = sequel(&solution, arena.engine())
            {
                found.push((solution, sequel));
                bar.inc(1);
            }
            seed += 1;
        }
        found.sort_by_cached_key(|(solution, _)| difficulty(solution, arena.engine()));
        let mut lines = String::new();
        for (place, (solution, sequel)) in found.iter().enumerate() {
            let grade = 1 + place * usize::from(GRADES) / self.count;
            lines += &format!(
                "{}\t{grade}\t{}\t{}\t{sequel}\n",
                self.kind,
                solution.start(),
                Move::list(&solution.played())
            );
        }
        Ok(lines)
    }
}

/// The last two fields of a puzzle's line: how play goes on, and the plies to a proved win. `None`
/// unless the whole line shows an idea.
fn sequel(solution: &Game, engine: &Engine) -> Option<String> {
    const NODES: u64 = 200_000;
    const LONGEST: usize = 16;
    let line = analyse_with_empty_tt(solution, NODES, engine).best().cloned();
    let rest: Vec<Move> = line.iter().flat_map(|line| &line.moves).copied().take(LONGEST).collect();
    let plies = match line.map(|line| line.value).or(final_value(solution))? {
        Value::Loss(plies) => (solution.ply() + usize::from(plies)).to_string(),
        _ => String::new(),
    };
    let sequel = format!("{}\t{plies}", Move::list(&rest));
    let whole = format!(
        "{}\t1\t{}\t{}\t{sequel}",
        solution.kind(),
        solution.start(),
        Move::list(&solution.played())
    );
    Puzzle::read(&whole)?.motif.map(|_| sequel)
}

/// A score that grows with the solution's length, the choices along it, and the depth that its
/// first move takes to see.
fn difficulty(solution: &Game, engine: &Engine) -> usize {
    const DEEPEST: i32 = 10;
    let puzzle = Game::new(*solution.start());
    let sees_it = |&depth: &i32| {
        let search = Search {
            limits: Limits { depth, ..Limits::NONE },
            options: SearchOptions::PLAIN,
            tt: &TranspositionTable::with_kilobytes(256),
            stop: &AtomicBool::new(false),
        };
        let analysis =
            analyse(&puzzle, &search, Evaluation::Handcrafted, &engine.eval_data, &mut |_| {});
        analysis.best().is_some_and(|best| best.first() == solution.played()[0])
    };
    let depth = (1..=DEEPEST).rev().take_while(sees_it).last().unwrap_or(DEEPEST + 1) as usize;
    let wrong_moves: usize =
        solution.turns().step_by(2).map(|turn| turn.before.moves().len() - 1).sum();
    4 * solution.ply() + 4 * depth + wrong_moves
}

/// The contents of `assets/puzzles.tsv`.
pub fn generate(known: &str) -> Result<String> {
    let arena = Arena::new();
    RECIPES.iter().map(|recipe| recipe.mine(known, &arena)).collect()
}
