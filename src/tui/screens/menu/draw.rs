//! Draws the menu.

use ratatui::layout::Rect;

use super::items::Item;
use super::layout::{Layout, card_parts};
use super::state::Menu;
use crate::engine::GameKind;
use crate::engine::coach::puzzles::Puzzle;
use crate::play::history::Summary;
use crate::tui::area::{after, left, right, row};
use crate::tui::board;
use crate::tui::canvas::{Canvas, EIGHTHS, Ink, Picture, width};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Input};
use crate::tui::widgets::{self, list, logo};
use crate::words;

pub fn menu(menu: &Menu, canvas: &mut Canvas, cx: &Context) {
    let layout = Layout::new(canvas.area(), canvas.look.has_blocks());
    if layout.title.height >= logo::ROWS {
        logo::draw(canvas, layout.title);
    } else {
        canvas.text(layout.title, "OVERLEAP", Ink::Bold(canvas.look.theme.accent));
    }
    match layout.card_width {
        Some(card_width) => {
            for (&kind, place) in GameKind::ALL.iter().zip(0..) {
                card(
                    canvas,
                    left(after(layout.games, place * (card_width + 2)), card_width),
                    kind,
                    kind == menu.kind,
                );
            }
        }
        None => widgets::game_tabs(canvas, layout.games, menu.kind),
    }

    let items = menu.items();
    let draw_item =
        |canvas: &mut Canvas, line: Rect, index: usize| item(menu, canvas, line, items[index], cx);
    let first_link = items.iter().position(|item| matches!(item, Item::Link(_))).unwrap_or(0);
    if layout.links.is_empty() {
        menu.list.draw(canvas, layout.list, items.len(), &[first_link], draw_item);
    } else {
        for (index, &listed) in items.iter().enumerate() {
            let line = match listed {
                Item::Link(_) => row(layout.links, (index - first_link) as u16),
                Item::Continue => row(layout.list, index as u16 + 1),
                _ => row(layout.list, index as u16),
            };
            list::draw_row(canvas, line, index, index == menu.list.selected, draw_item);
        }
    }
    widgets::message(canvas, layout.note, cx, &Ink::Muted.says(note(menu, cx)));
}

/// The chosen game's card is raised, and has a line under it.
fn card(canvas: &mut Canvas, area: Rect, kind: GameKind, is_chosen: bool) {
    let look = canvas.look;
    let theme = &look.theme;
    let is_raised = is_chosen && look.has_colour();
    let mut ground = Picture::new(area, theme.background, look);
    let top = (f32::from(area.y) + 0.5) * EIGHTHS;
    let foot = (f32::from(area.bottom()) - 0.5) * EIGHTHS;
    let columns = area.x..area.right();
    if is_chosen {
        ground.band(
            columns.clone(),
            top..foot + 2.0,
            if is_raised { theme.selection } else { theme.panel },
        );
        ground.band(columns, foot + 2.0..foot + EIGHTHS / 2.0, theme.accent);
    } else {
        ground.band(columns, top..foot, theme.panel);
    }
    canvas.picture(&ground);
    let [picture, words] = card_parts(area);
    board::vignette(canvas, picture, kind);
    let game = words::game(kind);
    let title = if width(game.title) + 4 <= area.width { game.title } else { game.short_title };
    if is_chosen {
        canvas.text_centred(row(words, 0), &format!("‹ {title} ›"), Ink::Bold(theme.accent));
    } else {
        canvas.text_centred(row(words, 0), title, Ink::Strong);
    }
    if width(game.motto) <= area.width {
        canvas.text_centred(row(words, 1), game.motto, Ink::Muted);
    }
    canvas.on_click(area, Input::Game(kind));
}

fn item(menu: &Menu, canvas: &mut Canvas, mut line: Rect, item: Item, cx: &Context) {
    let is_selected = item == menu.selected();
    if let Item::Link(action) = item {
        line = after(canvas.text(line, &action.key_name(), Ink::Strong), 1);
        canvas.text(line, item.label(), Ink::Muted);
        return;
    }
    let rest = after(
        canvas.text(line, item.label(), if is_selected { Ink::Strong } else { Ink::Text }),
        1,
    );
    let detail = detail(menu, item, cx);
    canvas.text_right(rest, &detail, Ink::Muted);
    let detail = right(rest, width(&detail));
    if item == Item::Computer {
        canvas.on_click(left(detail, 2), Input::Action(Action::Gentler));
        canvas.on_click(right(detail, 2), Input::Action(Action::Stronger));
    } else if item == Item::Friend {
        canvas.on_click(detail, Input::Action(Action::Names));
    }
}

/// What stands at the right of an item.
fn detail(menu: &Menu, item: Item, cx: &Context) -> String {
    let settings = cx.settings();
    match item {
        Item::Computer => {
            let [gentler, stronger] = [Action::Gentler, Action::Stronger].map(Action::key_name);
            format!(
                "{gentler} {} {stronger}",
                words::players::opponent(settings, cx.suited_level(menu.kind))
            )
        }
        Item::Friend => words::players::pair(settings).unwrap_or("on this keyboard".to_owned()),
        Item::Lessons => {
            let lessons = || menu.lessons.iter().filter(|lesson| lesson.kind == menu.kind);
            let done = lessons().filter(|lesson| cx.progress.is_solved(&lesson.id)).count();
            words::practice::lessons_done(done, lessons().count())
        }
        Item::Puzzles => {
            let solved = cx.progress.solved(|id| Puzzle::kind_of(id) == Some(menu.kind));
            words::practice::puzzles_solved(solved)
        }
        Item::MoreWays => words::players::further_terms(menu.kind, settings),
        Item::Continue => {
            summary(menu).map(|summary| words::history::brief(&summary)).unwrap_or_default()
        }
        Item::Link(_) => String::new(),
    }
}

fn summary(menu: &Menu) -> Option<Summary> {
    menu.unfinished.as_ref().map(Summary::of)
}

fn note(menu: &Menu, cx: &Context) -> String {
    let goal = words::game(menu.kind).goal;
    match menu.selected() {
        Item::Computer => words::players::about_opponent(cx.settings(), cx.suited_level(menu.kind)),
        Item::Friend => format!("{goal} Press {} to give names.", Action::Names.key_name()),
        Item::Lessons => words::practice::ABOUT_LESSONS.to_owned(),
        Item::Puzzles => words::practice::ABOUT_PUZZLES.to_owned(),
        Item::MoreWays => {
            "Choose sides, set a clock, watch the computer, or play your own program.".to_owned()
        }
        Item::Continue => summary(menu)
            .map(|summary| {
                format!(
                    "{}: {}",
                    words::history::brief(&summary),
                    words::history::pairing(&summary, usize::MAX)
                )
            })
            .unwrap_or_default(),
        Item::Link(Action::MyGames) => {
            "Resume, replay or export your games, and see who leads.".to_owned()
        }
        Item::Link(Action::MyProgress) => {
            "Your rating over time, results, lessons and puzzles.".to_owned()
        }
        Item::Link(Action::OpenFile) => "Browse and replay the games in a PDN file.".to_owned(),
        Item::Link(Action::Analyse) => "Move both sides, and see every move scored.".to_owned(),
        Item::Link(Action::SetUp) => {
            "Play or analyse from anywhere. You can paste a position too.".to_owned()
        }
        Item::Link(_) => "Theme, pieces, animation and more.".to_owned(),
    }
}
