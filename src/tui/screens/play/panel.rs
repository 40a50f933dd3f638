//! Draws the play screen: the board, the players, the moves, and how it ended.

use ratatui::layout::{Margin, Rect};

use super::state::Play;
use crate::engine::coach::assessment::{Assessment, chances};
use crate::engine::sets::Tokens;
use crate::engine::{Move, Outcome, Side, Who};
use crate::tui::area::{after, below, row, top};
use crate::tui::canvas::{Canvas, Ink, Message, width, wrap};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, picking_keys};
use crate::tui::layout::{Scene, gap_if};
use crate::tui::widgets::move_list::{self, Listed};
use crate::tui::widgets::{self, graph};
use crate::words;
use crate::words::grammar::{capitalised, sentence};

/// A clock with less than this turns red.
const FEW_SECONDS: u64 = 10;
/// Beside a checkerboard, the rules show only if they leave this many rows for the moves.
const ROWS_FOR_MOVES: u16 = 11;

pub fn draw(play: &Play, canvas: &mut Canvas, cx: &Context) {
    let mut view = play.board.view(play.game(), play.is_at_the_keys(), cx.now);
    play.coaching.mark(play.game(), &mut view);
    let scene = widgets::scene(canvas, &view);
    title(play, canvas, scene.title);

    let mut rest = if scene.is_panel_below {
        cards_below(play, canvas, &scene, cx)
    } else {
        cards_beside(play, canvas, scene.panel, cx)
    };
    let outcome = play.game().outcome().filter(|_| !play.board.is_animating());
    if let Some(outcome) = outcome {
        rest = ending(play, canvas, rest, outcome);
    }
    moves(play, canvas, rest);
    let message = if outcome.is_some() { last_word(play) } else { message(play) };
    widgets::board_message(canvas, scene.message, cx, &play.board, &message);
}

/// Where there is room for only one, the goal matters more than the game's name.
fn title(play: &Play, canvas: &mut Canvas, line: Rect) {
    let game = words::game(play.game().kind());
    if let Some(problem) = play.table.save_problem() {
        canvas.text(line, &words::table::not_saved(problem), Ink::Bad);
    } else if !widgets::title(canvas, line, game.title, game.goal) && width(game.goal) <= line.width
    {
        canvas.clear(line);
        canvas.text(line, game.goal, Ink::Text);
    }
}

/// Returns the room for the moves.
fn cards_below(play: &Play, canvas: &mut Canvas, scene: &Scene, cx: &Context) -> Rect {
    const CARD_ROWS: u16 = 2;
    let [mut cards, rest] = scene.split_panel(0);
    let gap = gap_if(cards.height >= 7);
    for side in Side::BOTH {
        card(play, canvas, top(cards, CARD_ROWS), side, cx);
        cards = below(cards, CARD_ROWS + gap);
    }
    let spare = evaluation(play, canvas, cards, cx);
    rules(play, canvas, spare, 0);
    rest
}

/// Each side's card is at its own end of the board. Returns the room for the moves.
fn cards_beside(play: &Play, canvas: &mut Canvas, panel: Rect, cx: &Context) -> Rect {
    let gap = gap_if(panel.height >= 12);
    let card_rows = if panel.height >= 24 { 3 } else { 2 };
    let near = play.board.near();
    let panel = panel.inner(Margin::new(0, gap));
    card(play, canvas, top(panel, card_rows), !near, cx);
    card(play, canvas, below(panel, panel.height.saturating_sub(card_rows)), near, cx);
    let middle = evaluation(play, canvas, panel.inner(Margin::new(0, card_rows + gap)), cx);
    rules(play, canvas, middle, ROWS_FOR_MOVES)
}

/// What to call a side, longest first. A shape's piece is its name already.
fn names(play: &Play, side: Side) -> [String; 3] {
    let kind = play.game().kind();
    let colour = (kind.profile().tokens == Tokens::Discs).then(|| words::side(kind, side));
    let coloured =
        |name: &str| colour.map_or(name.to_owned(), |colour| format!("{colour} · {name}"));
    match play.session().player(side) {
        Who::Human if play.session().lone_person().is_some() => {
            let you = words::players::YOU;
            [coloured(you), coloured(you), you.to_owned()]
        }
        Who::Human => {
            let player = words::players::numbered(side.index() + 1);
            [coloured(&player), coloured(&player), colour.map_or(player, str::to_owned)]
        }
        program => {
            let short = words::players::short_title(program);
            [coloured(&words::players::title(program)), coloured(&short), short]
        }
    }
}

/// A side's name and pieces, then what it is doing and its clock, then what it has taken.
fn card(play: &Play, canvas: &mut Canvas, area: Rect, side: Side, cx: &Context) {
    let game = play.game();
    let is_to_move = game.side() == side && game.outcome().is_none();
    let line = widgets::chip(canvas, row(area, 0), game.kind(), side);
    let details = after(below(area, 1), area.width - line.width);
    let line = canvas.text_right(line, &game.position().count(side).to_string(), Ink::Text);
    canvas.first_that_fits(
        line,
        &names(play, side),
        if is_to_move { Ink::Strong } else { Ink::Text },
    );

    let mut line = row(details, 0);
    if let Some(clock) = play.session().clock() {
        let left = clock.left(side, cx.now);
        let ink = if left.as_secs() < FEW_SECONDS { Ink::Bad } else { Ink::Strong };
        line = canvas.text_right(line, &words::players::clock_face(left), ink);
    }
    if is_to_move {
        canvas.first_that_fits(line, &activity(play, cx), Ink::Accent);
    } else if let Some(turn) = game.last_turn().filter(|turn| turn.before.side() == side) {
        let summary = words::moves::summary(turn);
        let texts = [format!("played {summary}"), summary, turn.played.to_string()];
        canvas.first_that_fits(line, &texts, Ink::Muted);
    }

    let own_moves = game.turns().filter(|turn| turn.before.side() == side).map(|turn| turn.played);
    let taken: usize = own_moves.map(|played: Move| played.captures()).sum();
    if taken > 0 {
        canvas.text(row(details, 1), &words::moves::has_taken(game.kind(), taken), Ink::Muted);
    }
}

/// What the side to move is doing, longest first.
fn activity(play: &Play, cx: &Context) -> Vec<String> {
    if let Some((steps, _)) = play.spinner(cx.now) {
        vec![format!("thinking{}", ".".repeat(1 + steps as usize % 3))]
    } else if play.table.is_paused() {
        vec!["paused".to_owned()]
    } else if play.session().lone_person().is_some() {
        vec!["your move".to_owned(), "to move".to_owned()]
    } else {
        vec!["to move".to_owned()]
    }
}

/// Returns the rows below it.
fn evaluation(play: &Play, canvas: &mut Canvas, area: Rect, cx: &Context) -> Rect {
    let Some(value) = play.evaluation.filter(|_| cx.settings().evaluation_bar) else { return area };
    let kind = play.game().kind();
    graph::bar(canvas, row(area, 0), chances(kind, value));
    let assessment = words::coach::assessment(kind, Assessment::of(kind, Side::First, value));
    let rest = canvas.paragraph(top(below(area, 1), 2), &capitalised(&assessment), Ink::Text);
    below(area, rest.y.saturating_sub(area.y))
}

/// Returns the rows below it.
fn ending(play: &Play, canvas: &mut Canvas, area: Rect, outcome: Outcome) -> Rect {
    let cast = &words::Cast::of_cards(play.session());
    let has_person_won = outcome.winner.is_some() && outcome.winner == play.session().lone_person();
    let headline = if has_person_won {
        Ink::Good.says(words::moves::congratulation(cast, outcome))
    } else {
        Ink::Accent.says(words::moves::headline(cast, outcome))
    };
    let reason = Ink::Text.says(sentence(&words::moves::reason(cast, outcome)));
    let parts = [Ink::Strong.says(words::moves::GAME_OVER), headline, reason];
    let margin = gap_if(area.width >= 24);
    let rows: usize =
        parts.iter().map(|part| wrap(&part.text, area.width - 2 * margin).len()).sum();
    let banner = top(area, rows as u16);
    canvas.highlighted(banner, true, |canvas| {
        let mut inside = banner.inner(Margin::new(margin, 0));
        canvas.focus(inside.as_position());
        for part in &parts {
            inside = canvas.paragraph(inside, &part.text, part.ink);
        }
    });
    below(area, rows as u16 + margin)
}

/// The rules at the foot of `area`, if they leave `kept` rows above. Returns the rows above.
fn rules(play: &Play, canvas: &mut Canvas, area: Rect, kept: u16) -> Rect {
    let rules = words::game(play.game().kind()).rules;
    let lines: Vec<String> = rules.iter().flat_map(|rule| wrap(rule, area.width)).collect();
    let with_heading_and_gap = lines.len() as u16 + 2;
    if area.height < with_heading_and_gap + kept {
        return area;
    }
    let rows_above = area.height - with_heading_and_gap;
    let text = canvas.heading(below(area, rows_above + 1), "Rules");
    for (line, place) in lines.iter().zip(text.rows()) {
        canvas.text(place, line, Ink::Muted);
    }
    top(area, rows_above)
}

fn moves(play: &Play, canvas: &mut Canvas, mut area: Rect) {
    let game = play.game();
    let mut listed = Vec::new();
    for (ply, node) in game.line().skip(1).enumerate() {
        listed.push(Listed::plain(node, if ply < game.ply() { Ink::Text } else { Ink::Muted }));
    }
    if area.height > 4 || listed.is_empty() {
        area = canvas.heading(area, "Moves");
    }
    move_list::draw(canvas, area, game, &listed, 0, game.ply().checked_sub(1));
}

fn last_word(play: &Play) -> Message {
    Ink::Accent.says(match (play.session().duel(), play.suggested) {
        (Some((_, current)), Some(suggested)) => {
            words::history::suggestion(current, suggested, &Action::TryLevel.key_name())
        }
        _ => words::moves::ending(play.game()).unwrap_or_default(),
    })
}

fn message(play: &Play) -> Message {
    let game = play.game();
    let prompt = play.board.prompt(game).filter(|_| play.is_at_the_keys());
    let urgent = if play.table.is_paused() {
        Some(format!("Paused. Press {} to go on.", Action::Pause.key_name()))
    } else if play.board.is_mid_move() {
        prompt
    } else {
        play.coaching.message(game).or(prompt).or_else(|| play.announcement.clone())
    };
    match (urgent, game.last_turn()) {
        (Some(text), _) => Ink::Accent.says(text),
        (None, Some(turn)) => Ink::Muted.says(words::moves::played(turn)),
        (None, None) if play.is_at_the_keys() => {
            Ink::Muted.says(words::moves::how_to_begin(game.position(), &picking_keys()))
        }
        (None, None) => Ink::Muted.says(""),
    }
}
