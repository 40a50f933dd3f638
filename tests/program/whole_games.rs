use std::fs;

use crate::terminal::{Terminal, eventually};
use crate::{Home, json_lines};

fn home_without_animation() -> Home {
    let home = Home::new();
    fs::create_dir(home.0.path().join("overleap")).unwrap();
    fs::write(home.0.path().join("overleap/settings.toml"), "[look]\nanimation = false\n").unwrap();
    home
}

#[test]
fn enter_alone_plays_every_game_to_its_end() {
    for (game, second) in ["triangle", "simple", "american"]
        .into_iter()
        .flat_map(|game| [(game, "human"), (game, "casual")])
    {
        let home = home_without_animation();
        let mut terminal =
            Terminal::start(&home, &format!("play {game} --second {second} --seed 3"));
        assert!(
            eventually(|| terminal.send("\r").text().contains("Game over")),
            "{}",
            terminal.text()
        );
        terminal.send("\r\rf").shows("Game over").send("qq");
        assert!(terminal.exit().success() && eventually(|| terminal.is_restored()));
        let saved = fs::read_to_string(&home.saved_games()[0]).unwrap();
        assert!(
            !saved.contains("[Result \"*\"]") && home.run("check -", &saved).status == 0,
            "{saved}"
        );
    }
}

#[test]
fn kill_9_loses_at_most_the_move_being_written() {
    for plies in 1..=8 {
        let home = home_without_animation();
        let mut terminal = Terminal::start(&home, "play simple --second human");
        let moves = ["9-13", "24-20", "10-14", "28-24", "6-9", "32-28", "1-6", "23-19"];
        terminal.send(&(moves[..plies].join("\r") + "\r"));
        terminal.shows(&format!("played {}", moves[plies - 1])).signal("KILL").exit();
        let saved = |path| {
            json_lines(&home.run("check - --json", &fs::read_to_string(path).unwrap()).out)[0]["plies"].as_u64().unwrap()
        };
        let kept = home.saved_games().first().map_or(0, saved) as usize;
        assert!(kept + 1 >= plies, "{kept} of {plies}");
        if kept > 0 {
            Terminal::start(&home, "resume").shows(&format!("played {}", moves[kept - 1]));
        }
    }
}
