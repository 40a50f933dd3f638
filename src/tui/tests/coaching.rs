//! The coach on the screen: arrows, lines played out, the review's walk-through, and exercises.

use std::collections::{HashSet, VecDeque};

use ratatui::layout::Position;

use super::{Driver, HOT_SEAT};
use crate::engine::coach::exercise::{Answer, Task};
use crate::engine::coach::lessons::{LessonStep, lessons};
use crate::engine::coach::puzzles::puzzles;
use crate::engine::tests::{after, american, at, engine, start};
use crate::engine::{GameKind, Seat};
use crate::play::course::{Course, PuzzleSet, PuzzleSource};
use crate::store::pdn_file::PdnFile;
use crate::store::settings::{Characters, Colours, Numbers, Pieces, Settings};
use crate::tui::StartScreen;
use crate::tui::route::Route;
use crate::tui::screen::Flow;
use crate::words;

const SHOT: &str = "B:W22,23,28,32:B5,9,14,15";

impl Driver {
    fn practise(&mut self, course: Course) -> &mut Driver {
        self.app.follow(Flow::open(Route::Practice(course)));
        self.draw()
    }

    fn lesson(id: &str, step: usize) -> Driver {
        let lesson = lessons().into_iter().find(|lesson| lesson.id == id).unwrap();
        let mut driver = Driver::open(StartScreen::Menu);
        driver.practise(Course::Lesson { lesson, step });
        driver
    }
}

#[test]
fn a_hint_is_an_arrow_that_enter_follows_however_many_hops_it_has() {
    let mut driver = Driver::playing(american(SHOT), HOT_SEAT);
    driver.keys("i").shows("Step along the arrow. It gives one man to take two.").lacks("14-18");
    assert!(driver.on(18).contains('↖') && driver.on(23).contains('×'), "{}", driver.text());
    driver.keys("⏎").shows("played 14-18").lacks("arrow");

    // Here the chain could stop after its first hop, and by the cursor takes three presses.
    Driver::playing(at(GameKind::Simple, "B:W14,23,29:B1,9"), HOT_SEAT)
        .keys("i")
        .shows("Jump along the arrow. It wins two men.")
        .keys("⏎")
        .shows("played 9x18x27");
    Driver::playing(at(GameKind::Triangle, "T:..T.S.."), HOT_SEAT)
        .keys("i")
        .shows("Place a new ▲ at the arrow.")
        .keys("⏎")
        .shows("placed a piece on 1");
}

#[test]
fn enter_does_not_play_the_hint_once_the_cursor_has_left_it() {
    let mut driver = Driver::playing(american(SHOT), HOT_SEAT);
    driver.keys("i").shows("arrow").keys("←⏎").lacks("played").keys("i").shows("arrow");
    driver.keys("⏎").shows("played 14-18");
}

#[test]
fn an_arrow_has_a_shape_in_every_display_mode_at_every_size() {
    let modes: [fn(&mut Settings); 6] = [
        |_| {},
        |settings| settings.pieces = Pieces::Glyphs,
        |settings| settings.colours = Colours::Basic,
        |settings| settings.colours = Colours::None,
        |settings| settings.characters = Characters::Narrow,
        |settings| settings.characters = Characters::Ascii,
    ];
    let cases = [
        (american(SHOT), "i", 18, "↖^"),
        (american("W:W22,23,28,32:B5,9,14,15"), "t", 18, "↖^"),
        (at(GameKind::Triangle, "T:..TS..S.."), "i", 5, "→>"),
        (at(GameKind::Triangle, "T:..TS..S.."), "t", 2, "←<"),
    ];
    for (game, key, landing, heads) in cases {
        let mut driver = Driver::playing(game, HOT_SEAT);
        driver.keys(key).shows("w watch");
        for (mode, (columns, rows)) in modes
            .iter()
            .flat_map(|mode| [(40, 12), (64, 18), (80, 24), (160, 50)].map(|size| (mode, size)))
        {
            driver.set(|settings| *settings = Settings::default()).set(mode).resize(columns, rows);
            let mut cells = driver.cells_of(landing).into_iter();
            assert!(
                cells.any(|at| heads.contains(driver.buffer[at].symbol())),
                "{}",
                driver.text()
            );
        }
    }
}

#[test]
fn one_key_plays_a_line_out_with_ghosts_and_puts_the_board_back() {
    let mut driver = Driver::playing(american(SHOT), HOT_SEAT);
    let before = driver.keys("i").shows("w watch").text();
    driver.keys("w").shows("What if, 1 of 3: You step up, ready to jump back.");
    assert_eq!(driver.on(18), ":●:");
    driver.pass(1500).shows("Player 2 must jump, taking one man.");
    driver.keys("⏎").shows("You must jump, taking two men. You have won one man in all.");
    assert_eq!(driver.on(25), ":●:");
    driver.keys("←").shows("2 of 3").pass(1500).pass(3000);
    assert_eq!(driver.text(), before);
    assert!(driver.app.next_update().is_none());
    assert_eq!(driver.keys("i").shows("1 of 3").keys("⎋").text(), before);
}

#[test]
fn simple_checkers_ticks_and_counts_the_safe_moves_in_hints_and_lessons() {
    let mut hinted = Driver::playing(at(GameKind::Simple, "B:W22,23,31:B1,4,10,14,15"), HOT_SEAT);
    hinted.lacks("✓").keys("i").shows("✓ Safe moves: 3 for you, 2 for Player 2.");
    let ticks = |driver: &Driver| {
        let is_tick = |at: &Position| driver.buffer[*at].symbol() == "✓";
        (1..=32).filter(|&number| driver.cells_of(number).iter().any(is_tick)).collect::<Vec<_>>()
    };
    assert_eq!(ticks(&hinted), [5, 6, 8]);
    assert_eq!(ticks(Driver::lesson("simple-rules", 0).shows("7 for you")), [13, 14, 15, 16]);
    assert_eq!(
        ticks(Driver::lesson("simple-safe-moves", 0).shows("1 for you, 2 for Light")),
        [0; 0]
    );
    Driver::playing(american(SHOT), HOT_SEAT).keys("i").shows("arrow").lacks("Safe moves");
}

#[test]
fn a_review_walks_through_its_moment_by_name_and_ends_with_a_lesson() {
    let game = after(start(GameKind::Simple), "11-15 23-19 15-18 22x15");
    let mut driver = Driver::playing(game, ["human:Mia".parse().unwrap(), "club".parse().unwrap()]);
    driver
        .keys("«resign»yv")
        .shows("Move 2: Mia stepped along the arrow.")
        .shows("This move cost most.");
    driver
        .shows("↑ Mia leads")
        .shows("↓ Computer leads")
        .shows("for Mia")
        .shows("where it can be jumped");
    assert!(driver.on(15).contains('●') && driver.on(18).contains('↗'), "{}", driver.text());
    driver.keys("⏎").shows("Then Computer jumps, here. Mia loses one man.");
    assert!(driver.on(18).contains('×'));
    driver.keys("⏎").shows("Now find a better move.").keys("⏎⏎⏎").shows("Now find a better move.");
    driver.keys("15-18⏎").shows("Not that one. Then Computer jumps, here.").keys("⏎");
    driver.keys("i").shows("Try the marked man.").keys("i").shows("along the arrow").keys("⏎");
    driver
        .shows("Yes, that is better.")
        .keys("⏎")
        .shows("before each move, ask what can be jumped.");
    driver
        .keys("⏎")
        .shows("Keep a safe move")
        .keys("↩")
        .shows("Practise this")
        .keys("←")
        .shows("moment 1");
    driver
        .keys("a")
        .shows("Mia v Level 12")
        .shows("Mia played 15-18, a")
        .keys("⏎")
        .shows("Now find");
    driver.keys("↩").shows("Mia v Level 12").keys("↩").shows("Game over");
}

fn reviewing(text: &str) -> Driver {
    let mut driver = Driver::open(StartScreen::File(PdnFile::of_text("game.pdn", text.to_owned())));
    driver.keys("v").shows("moment 1");
    driver
}

#[test]
fn a_refutation_counts_what_the_faulty_move_took_and_a_move_has_its_number_in_the_list() {
    reviewing(r#"[Variant "simple-checkers"] [FEN "B:W18,27,29-32:B1-4,14,15"] 14x23 27x18x11 *"#)
        .keys("⏎w")
        .shows("Light has won one man in all.");
    reviewing(r#"[FEN "W:W22,30,31,32:B1,2,3,11"] 32-28 11-15 31-27 15-18 22x15 *"#)
        .shows("Move 3:")
        .keys("a")
        .shows(" 3 15-18");
}

#[test]
fn a_move_can_be_tried_again_in_a_game_that_ran_past_a_repetition() {
    let cycles = "28-32 15-18 32-28 18-15 ".repeat(2);
    let mut driver = reviewing(&format!(
        r#"[FEN "B:WK15:BK28"] {cycles} 28-24 15-18 24-20 18-15 20-16 15-19 16-12 19-15 *"#
    ));
    while !driver.has("Now find") {
        driver.keys("⏎");
    }
    driver.lacks("Game over").keys("i").shows("arrow").keys("⏎").shows("Yes, that is better.");
}

#[test]
fn the_bar_gives_the_longest_defence_where_the_hint_keeps_a_man() {
    Driver::playing(at(GameKind::Simple, "B:W13,7,15,14:B24,23,5"), HOT_SEAT)
        .keys("e")
        .shows("Player 2 wins within 5 moves. Player 1 will run out of moves first.");
}

#[test]
fn a_person_without_a_name_is_you_all_through_a_review() {
    let game = after(at(GameKind::Triangle, "T:....T.S.."), "5-6 7x5");
    let mut driver = Driver::playing(game, [Seat::HUMAN, "novice".parse().unwrap()]);
    driver.keys("«resign»yv").shows("you stepped along the arrow.");
    driver.keys("⏎").shows("Then Computer jumps, here.").keys("a").shows("You v Level 6, Novice");
    driver.shows("You played 5-6").lacks("Human").lacks("▲ played");
}

#[test]
fn enter_alone_makes_no_move_where_there_is_a_choice() {
    let mut driver = Driver::open(StartScreen::Menu);
    let steps = lessons().into_iter().flat_map(|lesson| {
        (0..lesson.steps.len()).map(move |step| Course::Lesson { lesson: lesson.clone(), step })
    });
    let puzzles = GameKind::ALL.iter().flat_map(|&kind| {
        let set = PuzzleSet::new(kind, &driver.app.cx.progress);
        let course = move |puzzle| Course::Puzzle {
            set: set.clone(),
            source: PuzzleSource::Graded,
            puzzle: Box::new(puzzle),
        };
        puzzles(kind).into_iter().step_by(15).map(course)
    });
    for course in steps.chain(puzzles).collect::<Vec<_>>() {
        let exercise = course.exercise();
        if exercise.task != Task::AnyMove && exercise.start.moves().len() > 1 {
            let asked = driver.practise(course).shows(words::moves::CHOOSE).text();
            assert_eq!(driver.keys("⏎⏎").text(), asked);
            driver.keys("→").lacks(words::moves::CHOOSE).shows("Enter ").keys("↩");
        }
    }
}

/// The keys of a winning way through `step` that ignores its caution, where heeding it wins too.
fn needless_risk(step: &LessonStep) -> Option<String> {
    let caution = step.caution.filter(|_| step.exercise.task == Task::Win)?;
    let mut waiting = VecDeque::from([(step.exercise.attempt(), String::new())]);
    let mut seen = HashSet::new();
    while let Some((game, keys)) = waiting.pop_front() {
        let (mut warned, mut can_heed) = (None, false);
        for legal in game.legal_moves() {
            let (mut next, keys) =
                (after(game.clone(), &legal.to_string()), format!("{keys}{legal}⏎"));
            let Answer::Reply(reply) = step.exercise.answer(&next, &engine()) else { continue };
            next.play(reply).unwrap();
            if caution.is_ignored_by(game.position(), legal) {
                warned = Some(keys.clone());
            } else {
                can_heed = true;
            }
            waiting.extend(seen.insert(*next.position()).then_some((next, keys)));
        }
        if warned.is_some() && can_heed {
            return warned;
        }
    }
    None
}

#[test]
fn a_move_that_a_lesson_warns_against_gets_a_word_whether_or_not_it_wins() {
    let mut driver = Driver::lesson("triangle-blockade", 1);
    driver.keys("5x7⏎").shows("It was better not to jump.").shows("Then ■ jumps, here.");
    driver.keys("⏎@1⏎").shows("Enter steps").lacks("That was");
    let mut still_winning = 0;
    for lesson in lessons() {
        for (place, keys) in lesson.steps.iter().map(needless_risk).enumerate() {
            let Some(keys) = keys else { continue };
            let (earlier, last) = keys.split_at(keys.len() - '⏎'.len_utf8());
            let mut paused = Driver::lesson(&lesson.id, place);
            paused.keys(earlier).set(|settings| settings.animation = true).keys(last);
            paused.shows("can still win.").lacks("Right.").pass(2000).shows("can still win.");
            still_winning += 1;
        }
    }
    assert!(still_winning > 0);
    Driver::lesson("triangle-rules", 4).keys("@1⏎").lacks("Not that").keys("4x6⏎").shows("done!");
    Driver::lesson("simple-runners", 0).keys("6-9⏎").shows("Not that one. Then Light jumps, here.");
    Driver::lesson("triangle-gap", 0).keys("3-4⏎").shows("That was a step into a jump.").shows("←");
}

#[test]
fn a_puzzle_says_which_side_you_are_at_every_size() {
    for (columns, rows) in [(40, 12), (80, 24), (200, 56)] {
        for game in ["", "→"] {
            let mut driver = Driver::open(StartScreen::Menu);
            driver
                .keys(game)
                .click("Solve puzzles")
                .keys("⏎")
                .resize(columns, rows)
                .shows("You are");
        }
    }
}

#[test]
fn a_file_is_practised_from_either_side_and_answers_with_each_of_its_lines() {
    let text = "11-15 23-19 (22-18 15x22) 8-11 *".to_owned();
    let mut driver = Driver::open(StartScreen::File(PdnFile::of_text("tree.pdn", text)));
    driver
        .keys("«practise»")
        .shows("You are Dark")
        .keys("9-13⏎")
        .shows("The file has another move here.");
    driver
        .keys("⏎11-15⏎")
        .shows("23-19")
        .keys("8-11⏎")
        .shows("There is more.")
        .keys("⏎")
        .shows("line 2");
    driver.keys("11-15⏎").shows("22-18").keys("⏎").shows("That was the last line.").keys("⏎");
    driver
        .keys("f«practise»")
        .shows("You are Light")
        .shows("11-15")
        .keys("22-18⏎")
        .shows("last line");
}

#[test]
fn a_typed_move_that_would_draw_says_so_before_enter() {
    let game = after(american("B:WK32:BK1"), "1-6 32-27 6-1 27-32 1-6 32-27 6-1");
    let mut driver = Driver::playing(game, HOT_SEAT);
    driver.keys("27-31").lacks("draws").keys("⌫2").shows("That draws by repetition.");
    driver.keys("⏎").shows("It's a draw.");
}

#[test]
fn a_square_number_never_touches_a_piece() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.set(|settings| settings.numbers = Numbers::Always);
    for rows in [17, 24, 33, 40, 49, 56, 65] {
        driver.resize(rows * 3 + 12, rows);
        let right = driver.cells_of(29).last().unwrap().x;
        for line in
            driver.text().lines().skip(usize::from(driver.cells_of(29)[0].y)).take(rows.into())
        {
            let cells: Vec<char> = line.chars().take(right.into()).collect();
            let is_touch = |pair: &[char]| {
                pair.iter().any(char::is_ascii_digit)
                    && pair.iter().any(|cell| ('▀'..='▟').contains(cell))
            };
            assert!(!cells.windows(2).any(is_touch), "{}", driver.text());
        }
    }
}
