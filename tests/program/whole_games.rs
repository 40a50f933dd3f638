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
            eventually(|| terminal.press("\r").text().contains("Game over")),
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
        let plies_in = |path| {
            let checked = home.run("check - --json", &fs::read_to_string(path).unwrap());
            json_lines(&checked.out)[0]["plies"].as_u64().unwrap() as usize
        };
        let saved_plies = || home.saved_games().into_iter().map(plies_in).sum::<usize>();
        // Keys never wait for the disk, so a burst of them can get ahead of it.
        for earlier in &moves[..plies - 1] {
            terminal.send(&format!("{earlier}\r"));
        }
        assert!(eventually(|| saved_plies() == plies - 1));
        let last = moves[plies - 1];
        terminal.send(&format!("{last}\r")).shows(&format!("played {last}")).signal("KILL").exit();
        let kept = saved_plies();
        assert!(kept + 1 >= plies, "{kept} of {plies}");
        if kept > 0 {
            Terminal::start(&home, "resume").shows(&format!("played {}", moves[kept - 1]));
        }
    }
}

#[test]
fn play_without_an_opponent_gives_the_menus_unless_it_is_seeded_or_plain() {
    let home = Home::new();
    let mut menu = Terminal::start(&home, "");
    menu.send("\t\r").shows("Name:").send("Ann\r").shows("‹ Ann ›").send("--").shows("Level 4");
    menu.send("q").exit();
    Terminal::start(&home, "play triangle").shows("▲ Ann").shows("■ Level 4");
    Terminal::start(&home, "play simple").shows("○ Level 6, Novice");
    Terminal::start(&home, "play triangle --seed 1").shows("■ Level 9, Casual");
    let piped = home.run("play triangle --plain", "");
    assert!(piped.out.contains("Human plays ▲. Computer (Level 9, Casual) plays"), "{}", piped.out);
}
