//! Notes that a review adds to a game. Each is signed, so that the next review can take it out
//! again, and can tell if a person has changed it since. Such a one is the person's, and stays.

use super::node::{Node, NodeId};
use super::notes::{Comment, Glyph, Notes};
use super::tree::Game;
use crate::engine::board::{Move, mix};

/// A command in a comment, as PDN has them: `[%review 3fa2 ??]`.
const OPENING: &str = "[%review ";

/// Of `text` however it is wrapped, and of the moves that it heads.
fn seal(text: &str, moves: &[Move]) -> String {
    let letters = text.chars().filter(|letter| !letter.is_whitespace());
    let hash = letters
        .chain(Move::list(moves).chars())
        .fold(0, |hash, letter| mix(hash ^ u64::from(letter)));
    format!("{:04x}", hash as u16)
}

impl Comment {
    /// `glyph` is one that was added with it.
    fn signed(text: &str, glyph: Option<&Glyph>, moves: &[Move]) -> Comment {
        // CheckerBoard ends a variation at the first `)`, even inside a comment.
        let text = &text.replace(" (", ", ").replace(['(', ')'], "");
        let glyph = glyph.map(|glyph| format!(" {}", glyph.0)).unwrap_or_default();
        Comment::inline(format!("{text} {OPENING}{}{glyph}]", seal(text, moves)))
    }

    /// The text, and what stands between the signature's brackets.
    fn split_signature(&self) -> Option<(&str, &str)> {
        let (text, signature) = self.text.trim_end().strip_suffix(']')?.rsplit_once(OPENING)?;
        Some((text.trim_end(), signature))
    }

    /// As it is for a person to read.
    pub fn without_signature(&self) -> &str {
        self.split_signature().map_or(&self.text, |(text, _)| text)
    }

    pub fn is_signed(&self) -> bool {
        self.split_signature().is_some()
    }

    fn is_as_signed(&self, moves: &[Move]) -> bool {
        self.split_signature().is_some_and(|(text, signature)| {
            signature.split_whitespace().next() == Some(&seal(text, moves))
        })
    }

    fn signed_glyph(&self) -> Option<Glyph> {
        Some(Glyph(self.split_signature()?.1.split_whitespace().nth(1)?.to_owned()))
    }
}

impl Notes {
    fn remove_glyph_of(&mut self, comment: &Comment) {
        if let Some(place) =
            self.glyphs.iter().rposition(|glyph| Some(glyph) == comment.signed_glyph().as_ref())
        {
            self.glyphs.remove(place);
        }
    }
}

impl Game {
    /// Adds a comment at the cursor.
    pub fn add_signed_comment(&mut self, text: &str) {
        self.notes_mut().after.push(Comment::signed(text, None, &[]));
    }

    /// Marks the move at the cursor with `glyph`, and gives `line` in its place, headed by `text`.
    pub fn add_signed_alternative(&mut self, glyph: Glyph, line: &[Move], text: &str) {
        let glyphs = &mut self.notes_mut().glyphs;
        let is_marked = glyphs.iter().any(|known| known.sign() == glyph.sign());
        // Only a number may stand behind another glyph.
        let added =
            if glyphs.is_empty() { Some(glyph) } else { glyph.as_number().filter(|_| !is_marked) };
        glyphs.extend(added.clone());
        let written = self.add_variation(|game| {
            game.branch(line[0])?;
            game.notes_mut().after.push(Comment::signed(text, added.as_ref(), line));
            line[1..].iter().try_for_each(|&better| game.branch(better))
        });
        written.expect("the engine's lines are legal");
    }

    /// Takes out all that is still as it was signed, along the line that the cursor is on.
    pub fn remove_signed_notes(&mut self) {
        let mut here = self.path[0];
        loop {
            self.node_mut(here).notes.after.retain(|comment| !comment.is_as_signed(&[]));
            let node = self.node(here);
            let Some(&next) = node.children.get(node.chosen) else { return };
            for way in node.children.clone().into_iter().skip(1).filter(|&way| way != next) {
                self.remove_if_signed(here, way, next);
            }
            here = next;
        }
    }

    /// `way` and `played` are both ways on from `fork`.
    fn remove_if_signed(&mut self, fork: NodeId, way: NodeId, played: NodeId) {
        let line: Vec<&Node> = self.line_from(self.node(way)).collect();
        let moves: Vec<Move> = line.iter().filter_map(|node| node.played()).collect();
        let Some(comment) =
            line[0].notes.after.first().filter(|comment| comment.is_as_signed(&moves)).cloned()
        else {
            return;
        };
        let is_bare = line[0].notes == Notes { after: vec![comment.clone()], ..Notes::default() }
            && line[1..].iter().all(|node| node.notes == Notes::default())
            && line.iter().all(|node| node.children.len() <= 1);
        if is_bare {
            self.node_mut(played).notes.remove_glyph_of(&comment);
            let fork = self.node_mut(fork);
            fork.children.retain(|&other| other != way);
            fork.chosen = fork.children.iter().take_while(|&&other| other != played).count();
        }
    }
}
