//! The library's `Game`, and players of one's own.

use overleap::{Bot, Game, Level, Match, Move, Outcome, Player, Rules, Side, triangle};

const EVERY_GAME: [Rules; 3] = [Rules::Triangle, Rules::SimpleCheckers, Rules::AmericanCheckers];

fn perft(game: &mut Game, depth: u32) -> usize {
    if depth == 0 {
        return 1;
    }
    let mut count = 0;
    for legal in game.legal_moves() {
        game.play(legal).unwrap();
        count += perft(game, depth - 1);
        assert!(game.undo());
    }
    count
}

#[test]
fn a_search_can_play_and_undo_and_leaves_no_trace() {
    let mut game = Game::new(Rules::AmericanCheckers);
    assert_eq!(perft(&mut game, 5), 7361);
    assert!(!game.undo());
    assert_eq!(game.to_pdn(), Game::new(Rules::AmericanCheckers).to_pdn());
}

#[test]
fn a_whole_game_goes_out_as_pdn_and_comes_back() {
    for rules in EVERY_GAME {
        let mut game = Game::new(rules);
        while let Some(chosen) = game.computer_move(Level::NOVICE, None, Some(7)) {
            assert_eq!(game.computer_move(Level::NOVICE, None, Some(7)), Some(chosen));
            game.play(chosen).unwrap();
        }
        let mut read = Game::from_pdn(&game.to_pdn()).unwrap();
        assert!(game.outcome().is_some() && game.legal_moves().is_empty());
        assert_eq!(
            (read.rules(), read.moves(), read.outcome()),
            (rules, game.moves(), game.outcome())
        );
        assert!(read.undo() && read.to_pdn().contains("[Result \"*\"]"));
    }
}

#[test]
fn a_resigned_game_keeps_its_result_and_its_notes() {
    let mut game =
        Game::from_pdn("[Result \"0-1\"]\r\n1. 11-15 {Usual.} 23-19 (22-18) 0-1").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Win(Side::Second)));
    assert!(
        ["[Result \"0-1\"]", "{Usual.}", "22-18"].iter().all(|kept| game.to_pdn().contains(kept))
    );
    assert!(game.undo() && game.outcome().is_none() && game.moves().len() == 2);
    assert!(game.undo() && game.to_pdn().ends_with("{Usual.} *\n"), "{}", game.to_pdn());
}

#[test]
fn errors_name_their_cause_and_change_nothing() {
    let mut game = Game::new(Rules::Triangle);
    let foreign = Game::new(Rules::SimpleCheckers).parse_move("11-15").unwrap();
    let errors = [
        game.play(foreign).unwrap_err(),
        game.parse_move("@2").unwrap_err(),
        Game::from_position(Rules::SimpleCheckers, "B:WK1:B2").unwrap_err(),
        Game::from_pdn("1. 11-15 15-19").unwrap_err(),
        Match::new(game.clone()).play(&Player::human(), &Player::human()).unwrap_err(),
    ];
    for (error, cause) in
        errors.iter().zip(["no square 11", "own end", "king on 1", "15-19", "person"])
    {
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(game.moves(), []);
    assert_eq!("■▲".parse::<triangle::Board>(), Err(triangle::Error::OutOfOrder));
    assert_eq!("▲x".parse::<triangle::Board>(), Err(triangle::Error::Char('x')));
    assert_eq!("".parse::<triangle::Board>(), Err(triangle::Error::Width(0)));
}

/// It plays its first move again and again.
struct Parrot(Option<Move>);

impl Bot for Parrot {
    fn choose_move(&mut self, game: &Game) -> Move {
        *self.0.get_or_insert(game.legal_moves()[0])
    }
}

#[test]
fn an_illegal_move_or_a_panic_costs_a_bot_one_game() {
    let boxed: Box<dyn Bot> = Box::new(Parrot(None));
    let panicky = |_: &Game| -> Move { panic!("no idea") };
    for (bot, cause) in [
        (Player::bot("parrot", boxed), "illegal move: tried @1"),
        (Player::bot("panicky", panicky), "no idea"),
    ] {
        let standing = Match::new(Game::new(Rules::Triangle))
            .games(2)
            .play(&bot, &"random".parse().unwrap())
            .unwrap();
        assert_eq!((standing.lost, standing.forfeits.len()), (2, 2));
        assert!(
            standing.forfeits[1].cause.contains(cause)
                && standing.to_string().contains("forfeited 2 games, by"),
            "{standing}"
        );
    }
}
