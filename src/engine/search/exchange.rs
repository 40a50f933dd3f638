//! What the captures on the board come to, in pieces.

use super::searchable::Searchable;

/// Exchange evaluation: the pieces that the mover takes, less those that he loses, if both sides
/// capture for as long as they have to or gain by it.
pub fn exchange<P: Searchable>(position: &P) -> i32 {
    if !position.can_capture() {
        return 0;
    }
    let mut best = if P::CAPTURES_ARE_FORCED { i32::MIN } else { 0 };
    position.each_move(|legal| {
        if P::captures(legal) > 0 {
            best = best.max(P::captures(legal) as i32 - exchange(&position.after(legal)));
        }
    });
    best
}
