//! Checks a Python file's rules against ours, after telling from its functions which exercise it is.

mod checkers;
mod examiner;
mod findings;
mod row;

use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::host::{CHOOSE_MOVE, CutShort, Host, LOAD_TIMEOUT};
use crate::engine::GameKind;
use crate::play::failure::Failure;
use crate::play::outside::{Log, Wait};
use crate::store::files;
use examiner::Examiner;

pub use findings::{Breach, Example, Fault, Finding, MoveKind, Obstacle, Status, Tally, Wanted};

#[derive(Clone, Copy)]
pub struct Exercise {
    pub kind: GameKind,
    /// What the exercise has its file called.
    pub file_name: &'static str,
    pub functions: &'static [&'static str],
    /// Whether a file may do without a `choose_move`.
    is_choosing_optional: bool,
    check_all: fn(&mut Examiner),
}

impl Exercise {
    pub fn all() -> [Exercise; 2] {
        [
            Exercise {
                kind: GameKind::with_widths().0,
                file_name: "game.py",
                functions: row::FUNCTIONS,
                is_choosing_optional: false,
                check_all: row::check_all,
            },
            Exercise {
                kind: checkers::kind(),
                file_name: "checkers.py",
                functions: checkers::FUNCTIONS,
                is_choosing_optional: true,
                check_all: checkers::check_all,
            },
        ]
    }

    /// The one that a file has the greatest share of. Either may have a `choose_move` and a helper
    /// called `create_board`, so those tell nothing. The first that does tell counts for most, since
    /// the later ones are natural names for helpers.
    fn of_functions(has: impl Fn(&str) -> bool) -> Option<Exercise> {
        let share = |exercise: &Exercise| {
            let mut telling = exercise.functions.to_vec();
            telling.retain(|&name| name != CHOOSE_MOVE && name != "create_board");
            let found = telling.iter().filter(|name| has(name)).count();
            100 * found / telling.len() + 50 * usize::from(has(telling[0]))
        };
        Exercise::all().into_iter().filter(|exercise| share(exercise) > 0).max_by_key(share)
    }

    /// For a file that cannot be checked: by its text, or else by its name.
    fn guessed(path: &Path) -> Option<Exercise> {
        let text = files::read_text(path).unwrap_or_default();
        let is_named = |exercise: &Exercise| {
            path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(exercise.file_name))
        };
        Exercise::of_functions(|name| text.contains(&format!("def {name}(")))
            .or(Exercise::all().into_iter().find(is_named))
    }

    pub fn required(self) -> Vec<&'static str> {
        let is_required = |&name: &&str| name != CHOOSE_MOVE || !self.is_choosing_optional;
        self.functions.iter().copied().filter(is_required).collect()
    }
}

pub enum Unverifiable {
    Failed(Failure),
    /// The file has no function that tells of an exercise.
    NoExercise,
}

pub struct Verification {
    pub exercise: Option<Exercise>,
    /// For each of the exercise's functions in its order, less an optional one that is left out.
    pub findings: Vec<Finding>,
    pub problem: Option<Unverifiable>,
    pub cut_short: Option<CutShort>,
}

impl Verification {
    pub fn is_right(&self) -> bool {
        self.problem.is_none() && self.findings.iter().all(|found| found.status() == Status::Agrees)
    }

    pub fn status_of(&self, function: &str) -> Option<Status> {
        self.findings.iter().find(|found| found.function == function).map(Finding::status)
    }

    /// `defined` has the file's functions, if it could be loaded.
    fn refused(path: &str, problem: Unverifiable, defined: Option<&[String]>) -> Verification {
        let exercise = Exercise::guessed(Path::new(path));
        let finding = |function| Finding {
            function,
            is_missing: defined.is_some_and(|defined| !defined.iter().any(|name| name == function)),
            obstacle: Some(Obstacle::File),
            ..Finding::default()
        };
        let findings = exercise.into_iter().flat_map(Exercise::required).map(finding).collect();
        Verification { exercise, findings, problem: Some(problem), cut_short: None }
    }
}

/// The same for `move_piece` and `movePiece`.
fn bare(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

/// The function among `others` that is spelt most like `wanted`, if any is near.
fn lookalike<'a>(wanted: &str, others: impl Iterator<Item = &'a String>) -> Option<String> {
    const NEAR: f64 = 0.6;
    let likeness =
        |name: &&String| strsim::normalized_damerau_levenshtein(&bare(name), &bare(wanted));
    others
        .filter(|name| likeness(name) >= NEAR || bare(name).ends_with(&bare(wanted)))
        .max_by(|one, other| likeness(one).total_cmp(&likeness(other)))
        .cloned()
}

pub fn verify(path: &str) -> Verification {
    let stop = AtomicBool::new(false);
    let host = match Host::load(path, &Log::default(), Wait::at_most(LOAD_TIMEOUT, &stop)) {
        Ok(host) => host,
        Err(failure) => return Verification::refused(path, Unverifiable::Failed(failure), None),
    };
    let (defined, cut_short) = (host.functions.clone(), host.cut_short.clone());
    let Some(exercise) =
        Exercise::of_functions(|name| defined.iter().any(|own| bare(own) == bare(name)))
    else {
        let refused = Verification::refused(path, Unverifiable::NoExercise, Some(&defined));
        return Verification { cut_short, ..refused };
    };
    let mut examiner = Examiner::new(path, host, exercise.functions, &stop);
    (exercise.check_all)(&mut examiner);
    let mut findings = examiner.findings(exercise.functions);
    findings.retain(|found| !found.is_missing || exercise.required().contains(&found.function));
    for found in findings.iter_mut().filter(|found| found.is_missing) {
        let others = defined.iter().filter(|name| !exercise.functions.contains(&name.as_str()));
        found.lookalike = lookalike(found.function, others);
    }
    Verification { exercise: Some(exercise), findings, problem: None, cut_short }
}
