//! Checks a Python file's rules against ours, after telling from its functions which game it is
//! for.

mod checkers;
mod row;
mod verifier;

use std::sync::atomic::AtomicBool;

use super::host::{CHOOSE_MOVE, Host, LOAD_TIMEOUT};
use crate::engine::GameKind;
use crate::play::failure::Failure;
use crate::play::outside::{Log, Wait};
use verifier::Verifier;

pub use verifier::{Difference, Finding, Observed};

pub struct Verification {
    pub kind: GameKind,
    /// For each of the exercise's functions, in its order.
    pub findings: Vec<(&'static str, Finding)>,
    /// Some boards were not tried, since the file's own functions could not make them.
    pub has_skipped_boards: bool,
}

impl Verification {
    /// The functions that the file has, but that could not be called at all.
    pub fn unchecked(&self) -> Vec<&'static str> {
        let unchecked =
            self.findings.iter().filter(|(_, finding)| matches!(finding, Finding::Agrees(0)));
        unchecked.map(|&(function, _)| function).collect()
    }

    pub fn differences(&self) -> impl Iterator<Item = (&'static str, &Difference)> {
        self.findings.iter().filter_map(|(function, finding)| match finding {
            Finding::Differs(difference) => Some((*function, &**difference)),
            _ => None,
        })
    }
}

type Check = fn(&mut Verifier);

pub enum Unverifiable {
    Failed(Failure),
    /// The file has no function of any exercise. These are the functions of each.
    NoExercise(Vec<(GameKind, &'static [&'static str])>),
}

pub fn verify(path: &str) -> Result<Verification, Unverifiable> {
    let stop = AtomicBool::new(false);
    let host = Host::load(path, &Log::default(), Wait::at_most(LOAD_TIMEOUT, &stop))
        .map_err(Unverifiable::Failed)?;
    // Both exercises have a `choose_move`, so that tells nothing.
    let defined_count = |functions: &[&str]| {
        functions.iter().filter(|&&name| name != CHOOSE_MOVE && host.has(name)).count()
    };
    let exercises: [(GameKind, &[&str], Check); 2] = [
        (checkers::kind(), checkers::FUNCTIONS, checkers::check_all),
        (GameKind::with_widths().0, row::FUNCTIONS, row::check_all),
    ];
    let likeliest = exercises
        .into_iter()
        .filter(|(_, functions, _)| defined_count(functions) > 0)
        .max_by_key(|(_, functions, _)| defined_count(functions));
    let Some((kind, functions, check_all)) = likeliest else {
        return Err(Unverifiable::NoExercise(
            exercises.iter().rev().map(|&(kind, functions, _)| (kind, functions)).collect(),
        ));
    };
    let mut verifier = Verifier::new(host, functions, &stop);
    check_all(&mut verifier);
    Ok(Verification {
        kind,
        has_skipped_boards: verifier.has_skipped_boards,
        findings: verifier.findings(),
    })
}
