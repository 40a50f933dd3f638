//! `overleap lab pictures`: the README's film and stills, taken of the real program as it is
//! played.

mod camera;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::bench::measure::PtyProgram;
use camera::{Camera, Image, write_film, write_still};

const FRAME_TIME: Duration = Duration::from_millis(40);
/// For the first frame to be drawn.
const START_TIME: Duration = Duration::from_millis(400);
const ENTER: &str = "\r";
const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
const NOTHING: &str = "";
/// Someone who has played before is shown the moves, and not the primer.
const PROGRESS: &str =
    "overleap progress 1\nsolved\t0\tplayed/american-checkers\nsolved\t0\tplayed/simple-checkers\n";

struct Take {
    size: (u16, u16),
    arguments: &'static str,
    /// Each key, and then how many milliseconds to wait.
    keys: &'static [(&'static str, u64)],
    /// What the screen has to show at the end, or else the game has not gone as planned.
    ends_with: &'static str,
}

const FILM: [Take; 3] = [
    Take {
        size: (80, 24),
        arguments: "",
        keys: &[(NOTHING, 900), (RIGHT, 500), (RIGHT, 500), (RIGHT, 600)],
        ends_with: "‹ Triangle ›",
    },
    Take {
        size: (80, 24),
        arguments: "play triangle --position T:T.TS..S.. --first human:Ann --second human:Ben",
        keys: &[
            (NOTHING, 1100),
            (ENTER, 1000),
            (ENTER, 800),
            (ENTER, 900),
            (ENTER, 700),
            (LEFT, 400),
            (ENTER, 700),
            (ENTER, 600),
            (RIGHT, 700),
            (ENTER, 4400),
        ],
        ends_with: "Ann wins!",
    },
    Take {
        size: (80, 24),
        arguments: "play american --position B:W18,21,22,24,27,28,29,30:B1,2,3,5,7,8,12,14 --seed 1",
        keys: &[(NOTHING, 1300), (ENTER, 2200), (ENTER, 1500)],
        ends_with: "took 2",
    },
];

const STILLS: [(&str, Take); 3] = [
    (
        "simple.png",
        Take {
            size: (80, 24),
            arguments: "play simple --seed 2 --clock 5+3",
            keys: &[
                ("11-15\r", 900),
                ("8-11\r", 900),
                ("9-14\r", 900),
                ("4-8\r", 900),
                (ENTER, 200),
            ],
            ends_with: "steps left",
        },
    ),
    (
        "triangle.png",
        Take {
            size: (120, 36),
            arguments: "play triangle --position T:TT.TS..SS --theme paper",
            keys: &[(NOTHING, 100)],
            ends_with: "jumps over",
        },
    ),
    (
        "review.png",
        Take {
            size: (120, 36),
            arguments: "play simple --first club --second novice --seed 4",
            keys: &[(NOTHING, 60_000), ("v", 8000), ("\t", 500), (ENTER, 12_000)],
            ends_with: "try again",
        },
    ),
];

/// Plays `take`, and shows the screen to `watch` once for each frame's time.
fn play(take: &Take, mut watch: impl FnMut(&vt100::Screen)) -> Result<vt100::Screen> {
    let home = tempfile::tempdir()?;
    std::fs::create_dir(home.path().join("overleap"))?;
    std::fs::write(home.path().join("overleap/progress.tsv"), PROGRESS)?;
    let program = std::env::current_exe()?.display().to_string();
    let command: Vec<&str> =
        [program.as_str()].into_iter().chain(take.arguments.split_whitespace()).collect();
    let mut running = PtyProgram::start(&command, take.size, home.path())?;
    let mut terminal = vt100::Parser::new(take.size.1, take.size.0, 0);
    let mut shutter = Instant::now() + START_TIME;
    std::thread::sleep(START_TIME);
    for &(key, wait) in take.keys {
        running.send(key)?;
        for _ in 0..wait / FRAME_TIME.as_millis() as u64 {
            shutter += FRAME_TIME;
            std::thread::sleep(shutter.saturating_duration_since(Instant::now()));
            // A frame that is on its way is waited for, so that none is caught half drawn.
            while let Ok((_, bytes)) = running.output.recv_timeout(Duration::from_millis(2)) {
                terminal.process(&bytes);
            }
            watch(terminal.screen());
        }
    }
    let text = terminal.screen().contents();
    ensure!(
        text.contains(take.ends_with),
        "`{}` did not show {:?}:\n{text}",
        take.arguments,
        take.ends_with
    );
    Ok(terminal.screen().clone())
}

pub fn make(folder: &Path) -> Result<()> {
    let mut camera = Camera::new()?;
    let mut images: Vec<Image> = Vec::new();
    for take in &FILM {
        play(take, |screen| images.push(camera.shoot(screen)))?;
    }
    write_film(&folder.join("play.gif"), &images, FRAME_TIME)?;
    for (name, take) in &STILLS {
        write_still(&folder.join(name), &camera.shoot(&play(take, |_| {})?))?;
    }
    Ok(())
}
