use crate::Home;

fn answers(script: &str) -> Vec<String> {
    Home::new().run("hub", script).out.lines().map(str::to_owned).collect()
}

#[test]
fn the_handshake_and_a_move() {
    let lines = answers(
        "hub\nset-param name=variant value=english\ninit\nping\nnew-game\npos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww moves=\"11-15 22-18\"\nlevel move-time=0.01\ngo think\n",
    );
    assert!(lines[0].starts_with("id name=Overleap version="));
    let [wait, ready, pong, info, done] = &lines[lines.len() - 5..] else { panic!() };
    assert_eq!([wait, ready, pong, done], ["wait", "ready", "pong", "done move=15x22x18"]);
    assert!(
        info.starts_with("info depth=") && info.split(' ').skip(1).all(|item| item.contains('='))
    );
}

#[test]
fn positions_are_turned_and_captures_list_what_they_take() {
    // Dark on 6 and 1; Light on 9, 17 and 32.
    let position = "pos pos=Wbeeeeeeeeeeeeeebeeeeeeebeeweeeew";
    assert_eq!(
        answers(&format!("{position}\nlevel depth=3\ngo think\n"))[1],
        "done move=6x22x9x17"
    );
    assert!(
        answers(&format!("{position} moves=\"06x22x17x09\"\nlevel nodes=100\ngo think\n"))[1]
            .starts_with("done move=32-")
    );
}

#[test]
fn stop_ends_an_endless_search_and_a_bad_position_gets_no_move() {
    assert!(answers("level infinite\ngo think\nstop\n")[1].starts_with("done move="));
    let lines = answers("pos moves=\"11-19\"\ngo think\nset-param name=threads value=0\n");
    assert!(
        lines[0].starts_with("error message=\"illegal move 11-19")
            && lines[2] == "done"
            && lines[3].contains("threads")
    );
}
