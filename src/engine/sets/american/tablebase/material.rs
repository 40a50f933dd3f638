//! Tablebase indexing: there is a table for each material, and each position has an index in it.

use std::fmt;

use crate::engine::board::bits;
use crate::engine::board::grid::SQUARES;
use crate::engine::sets::checkers::MoversView;

/// The squares that a man can stand on: all but his crowning row.
const MAN_SQUARES: usize = 28;
const CROWNING_ROW: u32 = 0xf000_0000;
/// The enemy's men start this many squares in, past their crowning row.
const ROW: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    pub men: u8,
    pub kings: u8,
    pub enemy_men: u8,
    pub enemy_kings: u8,
}

impl Material {
    /// `Material::number` is below this.
    pub const NUMBERS: usize = (MAX_PER_SIDE + 1).pow(4);

    /// `None` where no table could hold `view`: a side has no pieces or more than four, or a man
    /// stands on his crowning row.
    #[inline(always)]
    pub fn of(view: MoversView) -> Option<Material> {
        let count = |group: u32| group.count_ones() as u8;
        let material = Material {
            men: count(view.men),
            kings: count(view.kings),
            enemy_men: count(view.enemy_men),
            enemy_kings: count(view.enemy_kings),
        };
        let uncrowned = view.men & CROWNING_ROW | view.enemy_men & CROWNING_ROW.reverse_bits();
        (uncrowned == 0 && material.has_table()).then_some(material)
    }

    /// Every material with this many `pieces`. Each comes after those that a crowning leads to.
    pub fn all(pieces: u32) -> Vec<Material> {
        let digit = |number: usize, place| {
            (number / (MAX_PER_SIDE + 1).pow(place) % (MAX_PER_SIDE + 1)) as u8
        };
        let mut all: Vec<Material> = (0..Material::NUMBERS)
            .map(|number| Material {
                men: digit(number, 3),
                kings: digit(number, 2),
                enemy_men: digit(number, 1),
                enemy_kings: digit(number, 0),
            })
            .filter(|material| material.has_table() && material.pieces() == pieces)
            .collect();
        all.sort_by_key(|material| material.men + material.enemy_men);
        all
    }

    #[inline(always)]
    fn has_table(self) -> bool {
        let fits = |pieces: u8| (1..=MAX_PER_SIDE).contains(&pieces.into());
        fits(self.men + self.kings) && fits(self.enemy_men + self.enemy_kings)
    }

    #[inline(always)]
    pub fn counts(self) -> [u8; 4] {
        [self.men, self.kings, self.enemy_men, self.enemy_kings]
    }

    #[inline(always)]
    pub fn pieces(self) -> u32 {
        u32::from(self.men + self.kings + self.enemy_men + self.enemy_kings)
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.counts()
            .into_iter()
            .fold(0, |number, count| number * (MAX_PER_SIDE + 1) + usize::from(count))
    }

    /// The same material, with the other side to move.
    pub fn turned(self) -> Material {
        Material {
            men: self.enemy_men,
            kings: self.enemy_kings,
            enemy_men: self.men,
            enemy_kings: self.kings,
        }
    }

    /// The entries in this material's table. Those that put two pieces on one square are never
    /// read.
    pub fn entries(self) -> usize {
        placings_count(MAN_SQUARES, self.men)
            * placings_count(MAN_SQUARES, self.enemy_men)
            * self.entries_per_slice()
    }

    /// The entries that share one placing of the men, which are contiguous.
    #[inline(always)]
    pub fn entries_per_slice(self) -> usize {
        placings_count(SQUARES, self.kings) * placings_count(SQUARES, self.enemy_kings)
    }

    /// The index of `view`, which must have this material.
    #[inline(always)]
    pub fn index(self, view: MoversView) -> usize {
        let slice = rank(view.men) * placings_count(MAN_SQUARES, self.enemy_men)
            + rank(view.enemy_men >> ROW);
        slice * self.entries_per_slice() + self.index_in_slice(view)
    }

    #[inline(always)]
    pub fn index_in_slice(self, view: MoversView) -> usize {
        rank(view.enemy_kings) * placings_count(SQUARES, self.kings) + rank(view.kings)
    }

    /// Every placing of the men, with no kings yet.
    pub fn placings_of_men(self) -> impl Iterator<Item = MoversView> {
        let enemies = all_placings(MAN_SQUARES, self.enemy_men);
        all_placings(MAN_SQUARES, self.men).into_iter().flat_map(move |men| {
            let enemies = enemies.clone().into_iter().map(|enemy_men| enemy_men << ROW);
            enemies.filter(move |enemy_men| men & enemy_men == 0).map(move |enemy_men| MoversView {
                men,
                enemy_men,
                ..MoversView::default()
            })
        })
    }

    /// Every position that has this material.
    #[allow(dead_code, reason = "only the tests and the lab ask for it")]
    pub fn positions(self) -> impl Iterator<Item = MoversView> {
        let [own, enemy] = [self.kings, self.enemy_kings].map(|kings| all_placings(SQUARES, kings));
        let kings: Vec<(u32, u32)> =
            enemy.iter().flat_map(|&enemy| own.iter().map(move |&own| (own, enemy))).collect();
        self.placings_of_men()
            .flat_map(move |men| {
                let with_kings =
                    move |(kings, enemy_kings)| MoversView { kings, enemy_kings, ..men };
                kings.clone().into_iter().map(with_kings)
            })
            .filter(move |view| view.piece_count() == self.pieces())
    }
}

/// As in `kkm-km`, with the mover first.
impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = |kings: u8, men: u8| "k".repeat(kings.into()) + &"m".repeat(men.into());
        write!(f, "{}-{}", side(self.kings, self.men), side(self.enemy_kings, self.enemy_men))
    }
}

/// No table has more pieces than this on one side.
const MAX_PER_SIDE: usize = 4;

/// `CHOOSE[n][k]` is the number of ways to choose `k` squares from `n`.
const CHOOSE: [[usize; MAX_PER_SIDE + 1]; 33] = {
    let mut choose = [[1, 0, 0, 0, 0]; 33];
    let mut n = 1;
    while n <= 32 {
        let [_, one, two, three, four] = choose[n - 1];
        choose[n] = [1, one + 1, two + one, three + two, four + three];
        n += 1;
    }
    choose
};

#[inline(always)]
pub fn placings_count(squares: usize, pieces: u8) -> usize {
    CHOOSE[squares][usize::from(pieces)]
}

/// The combinatorial number system: the index of `mask` in `all_placings`.
#[inline(always)]
pub fn rank(mask: u32) -> usize {
    let mut rank = 0;
    for (lower, square) in bits(mask.into()).enumerate() {
        rank += CHOOSE[square as usize][lower + 1];
    }
    rank
}

/// Every placing of like `pieces` on the first `squares`, in the order of their masks.
pub fn all_placings(squares: usize, pieces: u8) -> Vec<u32> {
    let mut masks = Vec::with_capacity(placings_count(squares, pieces));
    add_placings(squares, pieces, 0, &mut masks);
    masks
}

fn add_placings(squares: usize, pieces: u8, placed: u32, masks: &mut Vec<u32>) {
    if pieces == 0 {
        return masks.push(placed);
    }
    for last in 0..squares {
        add_placings(last, pieces - 1, placed | 1 << last, masks);
    }
}
