//! Draws the play screen: the board, the players, the moves, and how it ended.

use ratatui::layout::{Margin, Rect};

use super::Play;
use crate::legacy::engine::coach::chances::{assessment, chances};
use crate::legacy::engine::text::capitalised;
use crate::legacy::engine::{Outcome, Seat, Shape, Side};
use crate::legacy::play::history::RUN;
use crate::legacy::play::{clock, words};
use crate::legacy::tui::canvas::{Canvas, Ink, after, below, row, top, width, wrap};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::screens::first_ply;
use crate::legacy::tui::widgets::move_list::{self, Listed};
use crate::legacy::tui::widgets::{self, graph};

pub fn draw(play: &Play, canvas: &mut Canvas, cx: &Context) {
    let (game, kind) = (play.game(), play.game().kind());
    let mut view = play.board.view(game, play.is_at_the_keys(), cx.now);
    play.coaching.mark(game, &mut view);
    let scene = widgets::scene(canvas, &view);
    match &play.save_problem {
        Some(problem) => widgets::title(canvas, scene.title, kind.title(), problem, Ink::Bad),
        None => widgets::title(canvas, scene.title, kind.title(), kind.goal(), Ink::Text),
    }

    let panel = scene.panel;
    let (gap, card_rows) = (u16::from(panel.height >= 12), if panel.height >= 24 { 3 } else { 2 });
    let rest = if scene.is_panel_below {
        let (cards, rest) = scene.split_panel(0);
        let spacing = 2 + u16::from(cards.height >= 7);
        Side::BOTH.into_iter().zip(0..).for_each(|(side, place)| {
            card(play, canvas, top(below(cards, place * spacing), 2), side, cx)
        });
        let spare = evaluation(play, canvas, below(cards, 2 * spacing), cx);
        rules(play, canvas, spare, 0);
        rest
    } else {
        let near = if play.board.is_flipped() { Side::First } else { Side::Second };
        let panel = panel.inner(Margin::new(0, gap));
        card(play, canvas, top(panel, card_rows), !near, cx);
        card(play, canvas, below(panel, panel.height.saturating_sub(card_rows)), near, cx);
        let middle = evaluation(play, canvas, panel.inner(Margin::new(0, card_rows + gap)), cx);
        rules(play, canvas, middle, 11)
    };
    let outcome = game.outcome().filter(|_| !play.board.is_animating());
    let rest = outcome.map_or(rest, |outcome| ending(play, canvas, rest, outcome));
    moves(play, canvas, rest);

    let (text, ink) = message(play, outcome);
    widgets::board_message(canvas, scene.message, cx, &play.board, (&text, ink));
}

/// What to call a side, longest first. In Triangle its piece is its name.
fn names(play: &Play, side: Side) -> [String; 3] {
    let is_row = play.game().position().shape() != Shape::Checkerboard;
    let colour = (!is_row).then(|| play.game().kind().side_name(side));
    let coloured =
        |name: &str| colour.map_or(name.to_owned(), |colour| format!("{colour} · {name}"));
    match play.session.seat(side) {
        seat @ Seat::Computer(level) => {
            [coloured(&seat.title()), coloured(level.title()), level.title().to_owned()]
        }
        Seat::Human if play.session.duel().is_some() => {
            [coloured("You"), coloured("You"), "You".to_owned()]
        }
        Seat::Human => {
            let player = format!("Player {}", side.index() + 1);
            [coloured(&player), coloured(&player), colour.map_or(player, str::to_owned)]
        }
    }
}

/// A side's name and pieces, then what it is doing and its clock, then what it has taken.
fn card(play: &Play, canvas: &mut Canvas, area: Rect, side: Side, cx: &Context) {
    let (session, game, kind) = (&play.session, play.game(), play.game().kind());
    let is_to_move = game.side() == side && game.outcome().is_none();
    let line = widgets::chip(canvas, row(area, 0), kind, side);
    let indent = area.width - line.width;
    let line = canvas.text_right(line, &game.position().count(side).to_string(), Ink::Text);
    let names = names(play, side);
    let name = names.iter().find(|name| width(name) <= line.width).unwrap_or(&names[2]);
    canvas.text(line, name, if is_to_move { Ink::Strong } else { Ink::Text });

    let mut line = after(row(area, 1), indent);
    if let Some(clock) = session.clock() {
        let left = clock.left(side, cx.now);
        line = canvas.text_right(
            line,
            &clock::face(left),
            if left.as_secs() < 10 { Ink::Bad } else { Ink::Strong },
        );
    }
    match (is_to_move, &play.thinking, game.last_move()) {
        (true, Some(thinking), _) => canvas.text(line, &thinking.sign(cx.now), Ink::Accent),
        (true, ..) if play.is_paused => canvas.text(line, "paused", Ink::Accent),
        (true, ..) => canvas.text(
            line,
            if session.duel().is_some() && line.width >= 9 { "your move" } else { "to move" },
            Ink::Accent,
        ),
        (_, _, Some((before, last))) if before.side() == side => {
            let texts = [
                format!("played {}", words::summary(before, last)),
                words::summary(before, last),
                last.to_string(),
            ];
            canvas.text(
                line,
                texts.iter().find(|text| width(text) <= line.width).unwrap_or(&texts[2]),
                Ink::Muted,
            )
        }
        _ => line,
    };

    let taken: usize = game
        .positions()
        .iter()
        .zip(game.played())
        .filter(|(before, _)| before.side() == side)
        .map(|(_, played)| played.captures())
        .sum();
    if taken > 0 {
        canvas.text(
            after(row(area, 2), indent),
            &format!("has taken {}", kind.pieces_in_words(taken)),
            Ink::Muted,
        );
    }
}

/// Returns the rows below it.
fn evaluation(play: &Play, canvas: &mut Canvas, area: Rect, cx: &Context) -> Rect {
    let Some(value) = play.evaluation.filter(|_| cx.settings.evaluation_bar) else { return area };
    let kind = play.game().kind();
    graph::bar(canvas, row(area, 0), chances(kind, value));
    let rest = canvas.paragraph(
        top(below(area, 1), 2),
        &capitalised(&assessment(kind, Side::First, value)),
        Ink::Text,
    );
    below(area, rest.y.saturating_sub(area.y))
}

fn headline(play: &Play, outcome: Outcome) -> (String, Ink) {
    let headline = outcome.headline(play.game().kind());
    match play.session.duel().zip(outcome.winner) {
        Some(((side, _), winner)) if side == winner => {
            (format!("{headline}: well played!"), Ink::Good)
        }
        _ => (headline, Ink::Accent),
    }
}

/// Returns the rows below it.
fn ending(play: &Play, canvas: &mut Canvas, area: Rect, outcome: Outcome) -> Rect {
    let (headline, ink) = headline(play, outcome);
    let reason = format!("{}.", capitalised(&outcome.reason(play.game().kind())));
    let margin = u16::from(area.width >= 24);
    let rows = 1 + [&headline, &reason]
        .iter()
        .map(|text| wrap(text, area.width - 2 * margin).len() as u16)
        .sum::<u16>();
    let banner = top(area, rows);
    canvas.highlighted(banner, true, |canvas| {
        let inside = banner.inner(Margin::new(margin, 0));
        canvas.focus(inside.as_position());
        let rest = canvas.paragraph(inside, "Game over", Ink::Strong);
        let rest = canvas.paragraph(rest, &headline, ink);
        canvas.paragraph(rest, &reason, Ink::Text);
    });
    below(area, rows + margin)
}

/// The rules at the foot of `area`, if they leave `kept` rows above. Returns the rows above.
fn rules(play: &Play, canvas: &mut Canvas, area: Rect, kept: u16) -> Rect {
    let lines: Vec<String> =
        play.game().kind().rules().iter().flat_map(|rule| wrap(rule, area.width)).collect();
    let Some(rows) = area.height.checked_sub(lines.len() as u16 + 2).filter(|&rows| rows >= kept)
    else {
        return area;
    };
    let text = canvas.heading(below(area, rows + 1), "Rules");
    for (line, index) in lines.iter().zip(0..) {
        canvas.text(row(text, index), line, Ink::Muted);
    }
    top(area, rows)
}

fn moves(play: &Play, canvas: &mut Canvas, area: Rect) {
    let game = play.game();
    let listed = |(ply, &played)| {
        Listed::plain(played, if ply < game.ply() { Ink::Text } else { Ink::Muted })
    };
    let listed: Vec<Listed> = game.all_moves().iter().enumerate().map(listed).collect();
    let area =
        if area.height > 4 || listed.is_empty() { canvas.heading(area, "Moves") } else { area };
    move_list::draw(canvas, area, &listed, first_ply(game.start()), game.ply().checked_sub(1));
}

fn message(play: &Play, outcome: Option<Outcome>) -> (String, Ink) {
    let (game, kind) = (play.game(), play.game().kind());
    if outcome.is_some() {
        let advice = play.suggested.zip(play.session.duel()).map(|(level, (_, current))| {
            format!(
                "{RUN} {} in a row. Press N to try {}.",
                if level > current { "wins" } else { "losses" },
                level.title()
            )
        });
        return (advice.or_else(|| words::ending(game)).unwrap_or_default(), Ink::Accent);
    }
    let prompt = play.board.prompt(game).filter(|_| play.is_at_the_keys());
    let urgent = match () {
        () if play.is_paused => Some("Paused. Press p to go on.".to_owned()),
        () if play.board.is_mid_move() => prompt,
        () => play.coaching.message(game).or(prompt).or_else(|| play.announcement.clone()),
    };
    let usual = || match game.last_move() {
        Some((before, last)) => {
            format!("{} played {}.", kind.side_name(before.side()), words::summary(before, last))
        }
        None if !play.is_at_the_keys() => String::new(),
        None if game.legal_moves().iter().any(|legal| legal.is_placement()) => {
            "Press Enter on your end square to place a piece.".to_owned()
        }
        None => "Pick a piece with Enter, then where it goes.".to_owned(),
    };
    urgent.map_or_else(|| (usual(), Ink::Muted), |text| (text, Ink::Accent))
}
