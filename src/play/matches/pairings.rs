//! Who plays which game, and from where.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::engine::board::mix;
use crate::engine::{Game, Position, Side, openings};
use crate::play::players::Random;

/// The games between each two players.
pub const USUAL_GAMES: u32 = 20;
/// The length of a random opening, in a game that has no deck of openings.
const USUAL_RANDOM_PLIES: usize = 4;

/// One game that is to be played.
#[derive(Clone)]
pub struct Pairing {
    /// The number of its pair of games. The two games of a pair share an opening, with sides
    /// swapped.
    pub pair: usize,
    /// The entrants' places in the match's list, by side.
    pub entrants: [usize; 2],
    pub opening: Game,
    pub seed: u64,
}

/// Where the games of a match start.
pub enum Openings {
    /// Each of these games in turn.
    Dealt(Vec<Game>),
    /// Each of `starts` in turn, and then so many random plies.
    Random { starts: Vec<Position>, plies: usize },
}

impl Openings {
    /// Games from the usual start are varied, if the rule set says so. Any other start is played as it is.
    pub fn from(start: Game, seed: u64) -> Openings {
        let position = *start.position();
        if start.ply() > 0
            || position != Position::start(position.kind())
            || !position.kind().profile().varies_match_openings
        {
            return Openings::Dealt(vec![start]);
        }
        let mut dealt = openings::deck(position.kind());
        if dealt.is_empty() {
            return Openings::Random { starts: vec![position], plies: USUAL_RANDOM_PLIES };
        }
        dealt.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
        Openings::Dealt(dealt)
    }

    fn of_pair(&self, pair: usize, seed: u64) -> Game {
        match self {
            Openings::Dealt(games) => games[pair % games.len()].clone(),
            Openings::Random { starts, plies } => Random { seed: mix(seed) ^ pair as u64 }
                .open(Game::new(starts[pair % starts.len()]), *plies),
        }
    }
}

/// One opening, played from both sides.
pub fn pair_of_games(
    pair: usize,
    [one, other]: [usize; 2],
    openings: &Openings,
    seed: u64,
) -> [Pairing; 2] {
    let opening = openings.of_pair(pair, seed);
    Side::BOTH.map(|side| Pairing {
        pair,
        entrants: if side == Side::First { [one, other] } else { [other, one] },
        opening: opening.clone(),
        seed: mix(seed ^ mix((2 * pair + side.index()) as u64)),
    })
}

impl Pairing {
    /// `games` for each of `meetings`, with sides alternating. The meetings take turns, so that a
    /// match that is cut short is still fair.
    pub fn schedule<'a>(
        meetings: &'a [[usize; 2]],
        games: usize,
        openings: &'a Openings,
        seed: u64,
    ) -> impl Iterator<Item = Pairing> + Send + 'a {
        (0..games.div_ceil(2)).flat_map(move |pair| {
            let games_left = games - 2 * pair;
            meetings.iter().flat_map(move |&meeting| {
                pair_of_games(pair, meeting, openings, seed).into_iter().take(games_left)
            })
        })
    }
}
