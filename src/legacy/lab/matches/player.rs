//! The players of a match: our own engine with any settings, a random mover, or a Hub engine.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::{Serialize, de::DeserializeOwned};

use crate::legacy::cli::hub::protocol::{self, Message};
use crate::legacy::engine::ai::eval::net::Net;
use crate::legacy::engine::ai::{Judgement, Memory, Request, choose_move};
use crate::legacy::engine::rules::mix;
use crate::legacy::engine::{Game, GameKind, Move};

pub enum Player {
    Random,
    Own(Request, Memory),
    Hub(HubEngine),
}

/// Sets the field `key` of a struct of whole numbers, if it has one.
fn set_field<T: Serialize + DeserializeOwned>(
    fields: &mut T,
    key: &str,
    value: &str,
) -> Result<bool> {
    let mut object = serde_json::to_value(&*fields)?;
    let Some(field) = object.get_mut(key) else { return Ok(false) };
    *field = value.parse::<i32>()?.into();
    *fields = serde_json::from_value(object)?;
    Ok(true)
}

fn configure(request: &mut Request, key: &str, value: &str) -> Result<()> {
    match key {
        "time" => request.time = Some(Duration::from_millis(value.parse()?)),
        "nodes" => (request.nodes, request.time) = (Some(value.parse()?), None),
        "threads" => request.threads = Some(value.parse()?),
        "book" => request.varies_opening = value.parse()?,
        "eval" if value == "classic" => request.judgement = Judgement::RulesOfThumb,
        "eval" => {
            let net =
                Net::from_bytes(&std::fs::read(value)?).context("that file is not a network")?;
            request.judgement = Judgement::Trial(Box::leak(net));
        }
        _ if set_field(&mut request.tuning, key, value)? => {}
        _ if request
            .handicap
            .as_mut()
            .map_or(Ok(false), |handicap| set_field(handicap, key, value))? => {}
        _ => bail!("there is no such option"),
    }
    Ok(())
}

impl Player {
    /// `random`, `hub:COMMAND`, or a level with options: `master,nodes=5000,reduction=0`.
    pub fn new(description: &str, kind: GameKind, time: Duration) -> Result<Player> {
        if description == "random" {
            return Ok(Player::Random);
        } else if let Some(command) = description.strip_prefix("hub:") {
            anyhow::ensure!(kind == GameKind::American, "Hub engines only play American checkers");
            return HubEngine::start(command, time)
                .map(Player::Hub)
                .with_context(|| format!("cannot start {command}"));
        }
        let mut parts = description.split(',');
        let mut request = Request::new(kind, parts.next().unwrap_or_default().parse()?, 0);
        (request.threads, request.varies_opening) = (Some(1), false);
        request.time = request.handicap.is_none().then_some(time);
        for option in parts {
            let (key, value) = option.split_once('=').context("an option is key=value")?;
            configure(&mut request, key, value).with_context(|| format!("bad option {option}"))?;
        }
        Ok(Player::Own(request, Memory::with_kilobytes(1)))
    }

    pub fn new_game(&mut self) -> Result<()> {
        match self {
            Player::Random => {}
            Player::Own(Request { nodes: Some(nodes), .. }, memory) => {
                *memory = Memory::with_kilobytes((*nodes as usize / 8).clamp(64, 32 * 1024))
            }
            Player::Own(_, memory) => *memory = Memory::default(),
            Player::Hub(engine) => drop(engine.ask("new-game\nping", "pong")?),
        }
        Ok(())
    }

    /// `None` if an outside engine gives no legal move.
    pub fn choose(&mut self, game: &Game, seed: u64) -> Result<Option<Move>> {
        Ok(match self {
            Player::Random => {
                let moves = game.legal_moves();
                Some(moves[(mix(seed ^ mix(game.ply() as u64)) % moves.len() as u64) as usize])
            }
            Player::Own(request, memory) => {
                choose_move(game, &Request { seed, ..*request }, memory, &AtomicBool::new(false))
                    .chosen
            }
            Player::Hub(engine) => engine.choose(game)?,
        })
    }
}

pub struct HubEngine {
    process: Child,
    output: BufReader<ChildStdout>,
    time: Duration,
}

impl HubEngine {
    fn start(command: &str, time: Duration) -> Result<HubEngine> {
        let mut words = command.split_whitespace();
        let mut process = Command::new(words.next().unwrap_or_default())
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(process.stdout.take().context("it has no output")?);
        let mut engine = HubEngine { process, output, time };
        engine.ask("hub", "wait")?;
        engine.ask(
            "set-param name=variant value=english\nset-param name=book value=false\ninit",
            "ready",
        )?;
        Ok(engine)
    }

    /// Sends `lines`, and returns the first line back that starts with `answer`.
    fn ask(&mut self, lines: &str, answer: &str) -> Result<String> {
        self.process
            .stdin
            .as_mut()
            .context("it has no input")?
            .write_all(format!("{lines}\n").as_bytes())?;
        let mut replies = (&mut self.output).lines().map_while(Result::ok);
        replies
            .find(|line| Message::read(line).command == answer)
            .with_context(|| format!("the engine ended without saying {answer}"))
    }

    fn choose(&mut self, game: &Game) -> Result<Option<Move>> {
        let moves: Vec<String> = game
            .positions()
            .iter()
            .zip(game.played())
            .map(|(before, &played)| protocol::write_move(before, played))
            .collect();
        let (start, seconds) = (protocol::write_position(game.start()), self.time.as_secs_f64());
        let answer = self.ask(
            &format!(
                "pos pos={start} moves=\"{}\"\nlevel move-time={seconds}\ngo think",
                moves.join(" ")
            ),
            "done",
        )?;
        Ok(Message::read(&answer)
            .get("move")
            .and_then(|text| protocol::read_move(game.position(), text).ok()))
    }
}

impl Drop for HubEngine {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
