//! What is said of the six-piece tablebase, which players know as the endgame tables.

use std::time::Duration;

use super::grammar::{Noun, listed};
use crate::engine::sets::tablebase::{Damage, Flaw};
use crate::play::tablebase::{
    BuildStatus, DISK_MEGABYTES, MEMORY_MEGABYTES, TablebaseStatus, Unusable,
};

const MINUTE: Noun = Noun { one: "minute", many: "minutes" };
const CORE: Noun = Noun { one: "core", many: "cores" };
/// More missing files than this are counted, and not named.
const MOST_NAMED: usize = 3;

pub const COMMAND: &str = "overleap tables --pieces 6";
pub const BUILT_IN: &str = "The endgame tables for up to five pieces are built in.";
pub const PURPOSE: &str = "In American checkers, master and the coach know the result of every ending \
    of up to five pieces. With these tables they know six pieces too. You can play without them.";
pub const READY: &str = "The six-piece tables are ready.";
pub const STOPPED: &str = "Stopped. Any finished tables are kept for the next build.";

fn roughly(time: Duration) -> String {
    match time.as_secs() {
        ..45 => "under a minute".to_owned(),
        seconds => format!("about {}", MINUTE.counted((seconds as usize + 30) / 60)),
    }
}

fn percent(progress: BuildStatus) -> u32 {
    (100.0 * progress.share) as u32
}

/// "40%, about 3 minutes left".
pub fn progress(progress: BuildStatus) -> String {
    format!("{}%, {} left", percent(progress), roughly(progress.time_left))
}

fn flaw(flaw: &Flaw) -> String {
    match flaw {
        Flaw::Missing => "is missing".to_owned(),
        Flaw::Unreadable(cause) => format!("cannot be read ({cause})"),
        Flaw::Damaged(Damage::Foreign) => "is not the table that its name says".to_owned(),
        Flaw::Damaged(Damage::CutShort) => "is cut short".to_owned(),
        Flaw::Damaged(Damage::Altered) => "is damaged".to_owned(),
    }
}

fn fault(unusable: &Unusable) -> String {
    format!("{} {}", name(unusable), flaw(&unusable.flaw))
}

fn name(unusable: &Unusable) -> String {
    unusable.file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// One line that names all the unusable files, if there are any.
pub fn unusable_files(unusable: &[Unusable]) -> Option<String> {
    let faults: Vec<String> = unusable.iter().map(fault).collect();
    let state = match unusable {
        [] => return None,
        [Unusable { flaw: Flaw::Missing, .. }] => "are unfinished",
        _ => "need mending",
    };
    Some(format!("The six-piece tables {state}: {}. Run: {COMMAND}", listed(&faults)))
}

/// How far the build has got, and what is wrong with any file.
pub fn standing(status: &TablebaseStatus) -> Vec<String> {
    if status.is_complete() {
        return vec![READY.to_owned()];
    } else if !status.is_begun() {
        return vec!["The six-piece tables have not been built.".to_owned()];
    }
    let (missing, faulty): (Vec<_>, Vec<_>) =
        status.unusable().into_iter().partition(|unusable| unusable.flaw == Flaw::Missing);
    let mut lines =
        vec![format!("The six-piece tables are {}% built.", percent(status.outlook(1)))];
    lines.extend(faulty.iter().map(|unusable| format!("{}.", fault(unusable))));
    let mut names: Vec<String> = missing.iter().take(MOST_NAMED).map(name).collect();
    if missing.len() > MOST_NAMED {
        names.push(format!("{} more", missing.len() - MOST_NAMED));
    }
    if !names.is_empty() {
        lines.push(format!("Missing: {}.", listed(&names)));
    }
    lines
}

pub fn cost(status: &TablebaseStatus, threads: usize) -> String {
    format!(
        "Building {} takes {} on {}, with up to {MEMORY_MEGABYTES} MB of memory. \
         All of them take {DISK_MEGABYTES} MB on disk.",
        if status.is_begun() { "the rest" } else { "them" },
        roughly(status.outlook(threads).time_left),
        CORE.spelled(threads),
    )
}
