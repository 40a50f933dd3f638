use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::history::{self, Summary};
use super::job::{Job, Waker};
use super::picks::Picks;
use super::{Session, words};
use crate::legacy::engine::ai::Level;
use crate::legacy::engine::tests::{american, at, start};
use crate::legacy::engine::{Ending, Game, GameKind, Refusal, Seat, Side};
use crate::legacy::store::Folders;
use crate::legacy::store::games::Shelf;

const DUEL: [Seat; 2] = [Seat::Human, Seat::Computer(Level::Casual)];

fn shelf() -> (TempDir, Shelf) {
    let home = tempfile::tempdir().unwrap();
    let shelf = Shelf::new(&Folders::under(home.path()));
    (home, shelf)
}

fn play(session: &mut Session, moves: &str, now: Instant) {
    moves.split_whitespace().for_each(|text| {
        session.play(session.game().position().read_move(text).unwrap(), now).unwrap()
    });
}

fn session(seats: [Seat; 2], moves: &str) -> Session {
    let mut session = Session::new(start(GameKind::American), seats, None, None);
    play(&mut session, moves, Instant::now());
    session
}

fn saved(mut session: Session, shelf: &Shelf) -> Session {
    session.save(shelf, Instant::now()).unwrap();
    session
}

/// Picks each square in turn, and returns the last answer.
fn pick(game: &Game, numbers: &[u8]) -> Result<Option<String>, Refusal> {
    let mut picks = Picks::default();
    let answers: Vec<_> = numbers.iter().map(|number| picks.pick(game, number - 1)).collect();
    answers.last().unwrap().clone().map(|legal| legal.map(|legal| legal.to_string()))
}

#[test]
fn picks_narrow_the_legal_moves() {
    let done = |text: &str| Ok(Some(text.to_owned()));
    let (chain, optional) =
        (american("B:W14,23,32:B1,9"), at(GameKind::Simple, "B:W14,23,32:B1,9"));
    assert_eq!(pick(&chain, &[9, 18]), Ok(None));
    assert_eq!(pick(&chain, &[9, 18, 27]), done("9x18x27"));
    assert_eq!(pick(&chain, &[9, 27]), done("9x18x27"));
    assert_eq!(pick(&chain, &[9, 18, 18]), Err(Refusal::MustContinue(18)));
    assert_eq!(pick(&chain, &[1]), Err(Refusal::MustJump(vec![9])));
    assert_eq!(pick(&optional, &[9, 18, 18]), done("9x18"));
    assert_eq!(pick(&optional, &[9, 1, 5]), done("1-5"));
    assert!(matches!(
        pick(&american("B:W14,15,22,23,32:B10"), &[10, 26]),
        Err(Refusal::Ambiguous(_))
    ));
    assert_eq!(
        pick(&american("B:W14,15,22,23:BK10"), &[10, 19, 26, 17, 10]),
        done("10x19x26x17x10")
    );
    assert_eq!(pick(&start(GameKind::Triangle), &[1]), done("@1"));
}

#[test]
fn undo_and_redo_go_to_the_persons_own_turn() {
    let (now, mut duel) = (Instant::now(), session(DUEL, "11-15 22-18 15x22"));
    let mut plies = |step: fn(&mut Session, Instant) -> bool| {
        std::iter::from_fn(|| step(&mut duel, now).then(|| duel.game().ply())).collect::<Vec<_>>()
    };
    assert_eq!(plies(Session::undo), [2, 0]);
    assert_eq!(plies(Session::redo), [2, 3]);
    assert!(duel.is_assisted());
    assert!(!session([DUEL[1], DUEL[0]], "11-15").undo(now));
}

#[test]
fn clocks_add_increments_stop_in_a_pause_and_lose_on_time() {
    let start_time = Instant::now();
    let at = |seconds| start_time + Duration::from_secs(seconds);
    let mut game = Session::new(start(GameKind::Simple), DUEL, None, "1+2".parse().ok());
    play(&mut game, "11-15", at(100));
    assert!(game.request(at(100)).unwrap().time.is_some_and(|time| time < Duration::from_secs(4)));
    play(&mut game, "22-18", at(110));
    game.set_paused(true, at(130));
    game.set_paused(false, at(1000));
    assert_eq!(
        Side::BOTH.map(|side| game.clock().unwrap().left(side, at(1000)).as_secs()),
        [40, 52]
    );
    assert!(!game.check_flag(at(1039)) && game.check_flag(at(1040)));
    assert_eq!(words::ending(game.game()).unwrap(), "Game over. Light wins: Dark ran out of time.");
    assert!(game.undo(at(1050)) && !game.check_flag(at(1051)));
}

#[test]
fn the_computer_takes_a_draw_only_when_it_should() {
    let accepts =
        |position| Session::new(american(position), DUEL, None, None).computer_accepts_draw();
    assert!(accepts("B:WK32:BK1") && accepts("B:W29,30:B1,2,3,4,5"));
    assert!(!accepts("B:W21-32:B1-12") && !accepts("B:W25-32:B1,2,3"));
}

#[test]
fn the_first_format_of_saved_games_still_opens() {
    let open = |name: &str| {
        Session::load(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join(format!("tests/fixtures/format-1/{name}.pdn")),
        )
        .unwrap()
    };
    let triangle = open("triangle");
    assert_eq!(
        (triangle.game().position().to_string(), triangle.game().all_moves().len()),
        ("T:.T...S.".to_owned(), 6)
    );
    assert_eq!(
        (triangle.duel(), triangle.seed, triangle.is_assisted()),
        (Some((Side::First, Level::Master)), Some(5), true)
    );
    let simple = open("simple-checkers");
    assert_eq!(
        (simple.seats, simple.game().ply(), simple.game().outcome().unwrap().ending),
        ([Seat::Human; 2], 3, Ending::Resignation)
    );
    let american = open("american-checkers");
    assert_eq!(
        (american.game().played()[0].to_string(), american.game().ply()),
        ("10x19x26".to_owned(), 2)
    );
    let clock = american.clock().unwrap();
    assert_eq!(
        (clock.control.to_string(), clock.left(Side::Second, Instant::now()).as_secs()),
        ("5+3".to_owned(), 302)
    );
}

#[test]
fn resuming_continues_the_file_and_forks_only_on_a_conflict() {
    let (_home, shelf) = shelf();
    let path = saved(session(DUEL, "11-15"), &shelf).path().unwrap().to_owned();
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("11-15", "11-15 {mine}")).unwrap();
    let mut copies = [(); 2].map(|()| history::latest_unfinished(&shelf, false).unwrap());
    for (copy, reply) in copies.iter_mut().zip(["22-18", "24-20"]) {
        play(copy, reply, Instant::now());
        copy.save(&shelf, Instant::now()).unwrap();
    }
    assert_eq!((copies[0].path(), shelf.paths().len()), (Some(&*path), 2));
    for copy in &copies {
        assert_eq!(Session::load(copy.path().unwrap()).unwrap().game(), copy.game());
    }
    assert!(fs::read_to_string(&path).unwrap().contains("{mine}"));
}

#[test]
fn a_finished_game_outlives_undo_and_another_try() {
    let ((_home, shelf), now) = (shelf(), Instant::now());
    let mut game = session(DUEL, "11-15 22-18");
    game.resign(now);
    game.save(&shelf, now).unwrap();
    let (path, finished) =
        (game.path().unwrap().to_owned(), fs::read_to_string(game.path().unwrap()).unwrap());
    while game.undo(now) {}
    game.save(&shelf, now).unwrap();
    assert!(shelf.paths().len() == 1 && !game.has_unsaved_moves());
    play(&mut game, "9-13", now);
    game.save(&shelf, now).unwrap();
    assert_eq!((shelf.paths().len(), fs::read_to_string(path).unwrap()), (2, finished));
    assert_eq!(history::latest_unfinished(&shelf, false).unwrap().game(), game.game());
}

#[test]
fn racing_programs_never_overwrite_each_other() {
    let (_home, shelf) = shelf();
    let original = saved(session(DUEL, "11-15"), &shelf);
    let replies = original.game().legal_moves();
    std::thread::scope(|scope| {
        for &reply in &replies {
            let (mut copy, shelf) = (original.clone(), &shelf);
            scope.spawn(move || copy.play(reply, Instant::now()).map(|()| saved(copy, shelf)));
        }
    });
    let mut found: Vec<_> =
        shelf.paths().iter().map(|path| Session::load(path).unwrap().game().played()[1]).collect();
    found.sort();
    assert_eq!(found, replies);
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_passed_over() {
    let (_home, shelf) = shelf();
    let older = saved(session(DUEL, "9-13"), &shelf);
    let path = saved(session(DUEL, "11-15 22-18"), &shelf).path().unwrap().to_owned();
    let whole = fs::read_to_string(&path).unwrap();
    let cases = [
        (whole.replace("Format \"1\"", "Format \"2\""), "newer Overleap"),
        (whole.replace("22-18", "22-19"), "ply 2, 22-19"),
        (whole.replace("22-18 *", ""), "its end is missing"),
        (whole.replace("\"casual\"", "\"cat\""), "WhiteSeat"),
        (String::new(), "holds no game"),
    ];
    for (text, cause) in cases {
        fs::write(&path, &text).unwrap();
        assert!(format!("{:#}", Session::load(&path).unwrap_err()).contains(cause), "{cause}");
        assert_eq!(history::latest_unfinished(&shelf, false).unwrap().path(), older.path());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn watched_games_are_saved_only_on_request() {
    let (_home, shelf) = shelf();
    let mut watched = saved(session([DUEL[1]; 2], "11-15"), &shelf);
    assert!(shelf.paths().is_empty());
    watched.set_saved(true);
    assert_eq!(saved(watched, &shelf).path(), Some(&*shelf.paths()[0]));
}

#[test]
fn a_run_of_results_is_tallied_and_suggests_a_level() {
    for (position, last, suggested, games) in [
        ("B:W18:B14", "14x23", Level::Club, [3, 0, 0]),
        ("W:W18:B14", "18x9", Level::Novice, [0, 0, 3]),
    ] {
        let (_home, shelf) = shelf();
        let mut summaries = Vec::new();
        for _ in 0..history::RUN {
            assert_eq!(history::suggestion(&shelf, GameKind::American, Level::Casual), None);
            let mut game = Session::new(american(position), DUEL, None, None);
            play(&mut game, last, Instant::now());
            summaries.push(Summary::of(&saved(game, &shelf)));
        }
        assert_eq!(history::suggestion(&shelf, GameKind::American, Level::Casual), Some(suggested));
        assert_eq!(history::tally(&summaries)[&(GameKind::American, Level::Casual)].games, games);
    }
}

#[test]
fn a_job_that_dies_is_reported() {
    let wake: Waker = Arc::new(|| {});
    let mut job: Job<()> = Job::spawn(&wake, |_, _| panic!("out of ideas"));
    assert!(job.collect_within(Duration::from_secs(60)).unwrap_err().contains("out of ideas"));
    assert!(!job.is_running());
}
