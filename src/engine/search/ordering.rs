//! Move ordering by the history heuristic.

/// `Searchable::history_index` is below this.
const HISTORY_SIZE: usize = 288;
const MAX_HISTORY: i32 = 8192;

/// The history indices of the last two moves.
#[derive(Clone, Copy, Default)]
pub struct RecentMoves {
    opponents: usize,
    own: usize,
}

impl RecentMoves {
    /// The last two moves as the other side sees them, after the move with this `index`.
    #[inline(always)]
    pub fn then(self, index: usize) -> RecentMoves {
        RecentMoves { opponents: index, own: self.opponents }
    }
}

/// How often each move has caused a beta cut-off: by itself, in answer to the opponent's last move
/// (countermove history), and after one's own last move (follow-up history).
pub struct History {
    by_move: [i16; HISTORY_SIZE],
    countermove: Vec<[i16; HISTORY_SIZE]>,
    follow_up: Vec<[i16; HISTORY_SIZE]>,
}

impl History {
    pub fn new() -> History {
        History {
            by_move: [0; HISTORY_SIZE],
            countermove: vec![[0; HISTORY_SIZE]; HISTORY_SIZE],
            follow_up: vec![[0; HISTORY_SIZE]; HISTORY_SIZE],
        }
    }

    #[inline(always)]
    pub fn move_score(&self, recent: RecentMoves, index: usize) -> i32 {
        i32::from(self.by_move[index])
            + i32::from(self.countermove[recent.opponents][index])
            + i32::from(self.follow_up[recent.own][index])
    }

    /// History gravity: the nearer a score is to `±MAX_HISTORY`, the less a bonus moves it.
    #[inline(always)]
    pub fn update(&mut self, recent: RecentMoves, index: usize, bonus: i32) {
        let scores = [
            &mut self.by_move[index],
            &mut self.countermove[recent.opponents][index],
            &mut self.follow_up[recent.own][index],
        ];
        for score in scores {
            *score += (bonus - i32::from(*score) * bonus.abs() / MAX_HISTORY) as i16;
        }
    }
}

/// A move's ordering score and its index in the move list, in one word that sorts by the score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScoredMove(i32);

impl ScoredMove {
    #[inline(always)]
    pub fn new(move_score: i32, index: usize) -> ScoredMove {
        ScoredMove(move_score << 8 | index as i32)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & 0xff) as usize
    }
}

/// One step of a selection sort: swaps the best untried move to `tried`, and returns its index.
#[inline(always)]
pub fn pick_best(queue: &mut [ScoredMove], tried: usize) -> usize {
    let mut best = tried;
    for place in tried + 1..queue.len() {
        if queue[place] > queue[best] {
            best = place;
        }
    }
    queue.swap(tried, best);
    queue[tried].index()
}
