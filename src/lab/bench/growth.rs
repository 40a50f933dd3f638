//! Costs that could grow faster than their input, in the real program: at a usual size, and at ten
//! times that.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::measure::{PtyProgram, median, memory_megabytes};
use crate::engine::{Game, GameKind, Name, Position, Seat, pdn};
use crate::play::Session;

const WINDOW: (u16, u16) = (80, 24);
const KEYS_TIMED: usize = 11;
const BACKSPACE: &str = "\x7f";

type Measure = fn(&str, &Path, usize) -> Result<String>;

pub fn run(program: &str, peers: &[String]) -> Result<()> {
    let measures: [(&str, Measure, usize); 3] = [
        ("plies, and a tenth as many edits", undo, 1_000),
        ("games among 100 names, a key in My games", my_games, 500),
        ("letters in a tag, a key", long_tag, 5_000),
    ];
    for (what, measure, usual) in measures {
        for size in [usual, 10 * usual] {
            println!("{size} {what}");
            for program in [program].into_iter().chain(peers.iter().map(String::as_str)) {
                let figure = measure(program, tempfile::tempdir()?.path(), size);
                println!("  {program}: {}", figure.unwrap_or_else(|error| error.to_string()));
            }
        }
    }
    Ok(())
}

fn open(program: &str, home: &Path, text: &str) -> Result<PtyProgram> {
    let file = home.join("game.pdn");
    fs::write(&file, text)?;
    let running = PtyProgram::start(&[program, "open", &file.display().to_string()], WINDOW, home)?;
    running.frame()?;
    Ok(running)
}

fn time_keys(running: &mut PtyProgram, key: &str, count: usize) -> Result<String> {
    let times: Vec<Duration> = (0..count).map(|_| running.press(key)).collect::<Result<_>>()?;
    Ok(format!("{:.1?}", median(times)))
}

fn undo(program: &str, home: &Path, plies: usize) -> Result<String> {
    let moves = "1-6 32-27 6-1 27-32 ".repeat(plies / 4);
    let mut running = open(program, home, &format!("[FEN \"B:WK32,29,30:BK1,3,4\"] {moves}*"))?;
    running.press(".")?;
    let time = time_keys(&mut running, "!", plies / 10)?;
    Ok(format!("{} at most, and {time} an edit", memory_megabytes(&running.id(), "VmHWM")))
}

fn my_games(program: &str, home: &Path, games: usize) -> Result<String> {
    const NAMES: usize = 100;
    const READING: Duration = Duration::from_secs(2);
    let folder = home.join("overleap/games");
    fs::create_dir_all(&folder)?;
    for number in 0..games {
        let first = number % NAMES;
        let second = (first + 1 + number / NAMES) % NAMES;
        let seats = [first, second].map(|name| Seat::Human(Name::new(&format!("Player {name}"))));
        let session = Session::new(Game::new(Position::start(GameKind::Simple)), seats);
        let mut game =
            session.record(Instant::now()).with_written_moves("11-15").expect("it is legal");
        game.tags.set("Result", "1-0");
        game.tags.set("Termination", "resignation");
        fs::write(folder.join(format!("{number}.pdn")), pdn::write(&game))?;
    }
    let mut running = PtyProgram::start(&[program], WINDOW, home)?;
    running.frame()?;
    running.send("kkkkk\r")?;
    while running.output.recv_timeout(READING).is_ok() {}
    time_keys(&mut running, "j", KEYS_TIMED)
}

fn long_tag(program: &str, home: &Path, letters: usize) -> Result<String> {
    let name = "0123456789".repeat(letters / 10);
    let mut running = open(program, home, &format!("[Black \"{name}\"] 11-15 *"))?;
    for keys in ["?", "tags\r"] {
        running.press(keys)?;
    }
    running.press("\r")?;
    time_keys(&mut running, BACKSPACE, KEYS_TIMED)
}
