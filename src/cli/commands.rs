//! The commands that print one answer and end: `moves`, `perft`, `best`, `completions` and `man`.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;
use serde::Serialize;

use super::args::{Best, Cli, Start};
use super::output::print_json;
use super::tablebase;
use crate::engine::Game;
use crate::engine::ai::{Budget, Choice, Style, choose_move};
use crate::engine::search::{TranspositionTable, Value};
use crate::play::seed_from;
use crate::words;

/// Touching fresh pages is slow, so a short search gets a small transposition table.
const KILOBYTES_A_MILLISECOND: usize = 32;

pub fn moves(start: &Start) -> Result<()> {
    for legal in start.position()?.moves() {
        writeln!(io::stdout(), "{legal}")?;
    }
    Ok(())
}

pub fn perft(start: &Start, depth: u8) -> Result<()> {
    let position = start.position()?;
    let started = Instant::now();
    let count = position.perft(depth.into());
    let seconds = started.elapsed().as_secs_f64();
    let millions_a_second = count as f64 / seconds.max(1e-9) / 1e6;
    writeln!(io::stdout(), "{count}")?;
    writeln!(io::stderr(), "{seconds:.3} s, {millions_a_second:.1} million a second")?;
    Ok(())
}

#[derive(Serialize)]
struct BestMove {
    r#move: Option<String>,
    outcome: Option<&'static str>,
    plies: Option<u16>,
    score: Option<i32>,
    depth: i32,
    nodes: u64,
}

impl BestMove {
    fn of(choice: &Choice) -> BestMove {
        let (outcome, score) = match choice.value {
            Value::Win(_) | Value::EventualWin(_) => (Some("win"), None),
            Value::Draw => (Some("draw"), None),
            Value::Loss(_) | Value::EventualLoss(_) => (Some("loss"), None),
            Value::Estimate(score) => (None, Some(score)),
        };
        BestMove {
            r#move: choice.chosen.map(|chosen| chosen.to_string()),
            outcome,
            plies: choice.value.plies(),
            score,
            depth: choice.depth,
            nodes: choice.nodes,
        }
    }
}

pub fn best(args: &Best) -> Result<()> {
    let game = Game::new(args.start.position()?);
    let style = Style::of(args.level, game.kind(), seed_from(args.seed))
        .with_threads(args.threads.map_or(1, usize::from));
    let (budget, kilobytes) = match args.time {
        Some(time @ ..1000) => (milliseconds(time), KILOBYTES_A_MILLISECOND * time as usize),
        Some(time) => (milliseconds(time), TranspositionTable::USUAL_KILOBYTES),
        None => (Budget::Usual, TranspositionTable::USUAL_KILOBYTES),
    };
    let engine = tablebase::users_engine().with_empty_tt(kilobytes);
    let choice = choose_move(&game, &style, budget, &engine, &AtomicBool::new(false));
    tablebase::warn_of_unusable(&engine);
    let out = &mut io::stdout();
    match choice.chosen {
        _ if args.json => print_json(out, &BestMove::of(&choice))?,
        Some(chosen) => writeln!(out, "{chosen}")?,
        None => writeln!(out, "no move. {}", words::moves::game_over(&game).unwrap_or_default())?,
    }
    Ok(())
}

fn milliseconds(time: u32) -> Budget {
    Budget::Time(Duration::from_millis(time.into()))
}

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "overleap", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page, with a section for each command.
pub fn manual_page() -> Result<()> {
    let out = &mut io::stdout();
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    render_usage(&page, out)?;

    writeln!(out, ".SH COMMANDS")?;
    for command in program.get_subcommands() {
        writeln!(out, ".SS {}", command.get_name())?;
        let mut text = Vec::new();
        render_usage(&Man::new(command.clone()), &mut text)?;
        // Each part is rendered as for a page of its own, so its preamble and heading are dropped.
        for line in String::from_utf8_lossy(&text).lines() {
            if line.starts_with(".SH") {
                writeln!(out, ".PP")?;
            } else if !line.starts_with(".ie") && !line.starts_with(".el") {
                writeln!(out, "{line}")?;
            }
        }
    }
    Ok(())
}

fn render_usage(page: &Man, out: &mut impl Write) -> io::Result<()> {
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)
}
