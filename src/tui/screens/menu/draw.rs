//! Draws the menu.

use ratatui::layout::Rect;

use super::{Item, Menu};
use crate::engine::GameKind;
use crate::engine::coach::puzzles::Puzzle;
use crate::play::history::Summary;
use crate::tui::area::{above, after, below, bottom, centred, left, middle, right, row, top};
use crate::tui::board::{self, Scale};
use crate::tui::canvas::{Canvas, EIGHTHS, Ink, Picture, width};
use crate::tui::context::Context;
use crate::tui::keymap::Input;
use crate::tui::layout::{gap_if, split_window};
use crate::tui::widgets::{self, decoration, list};
use crate::words;

/// Rows for the ways to play, the difficulty, and "Continue".
const LIST_ROWS: u16 = 7;
const NOTE_ROWS: u16 = 2;
/// The rows round a card's picture: a margin above, and a gap, a title and a motto below.
const CARD_TRIM_ROWS: u16 = 5;
/// The possible heights of a square in a card's picture, largest first. An odd height has a middle
/// row for a glyph.
const SQUARE_ROWS: [u16; 5] = [9, 7, 5, 3, 2];
const LINKS_WIDTH: u16 = 21;
const PERSON_WIDTH: u16 = 31;
/// All of the person's row but the name.
const PERSON_TRIM: u16 = 15;
const NARROWEST_LIST: u16 = 38;
const WIDEST_LISTS: u16 = 84;

/// Where the parts of the menu go.
struct Layout {
    /// One row, or a multiple of the logo's.
    title: Rect,
    /// Who is playing.
    person: Rect,
    /// A card for each game, or else one row for them all.
    games: Rect,
    card_width: Option<u16>,
    list: Rect,
    /// Empty in a narrow window, where the links go at the end of the list.
    links: Rect,
    note: Rect,
}

impl Layout {
    fn new(window: Rect, can_draw_logo: bool) -> Layout {
        let [screen, _] = split_window(window);
        let logo_scale = if can_draw_logo {
            gap_if(screen.height >= 32) + gap_if(screen.height >= 48)
        } else {
            0
        };
        let title_rows = (logo_scale * decoration::LOGO_ROWS).max(1);
        let gap = gap_if(screen.height >= 21) + gap_if(screen.height >= 40);
        let under_title = gap_if(logo_scale > 0) * gap;
        let other_rows =
            title_rows + under_title + LIST_ROWS + NOTE_ROWS + gap + gap_if(screen.height >= 23);

        let count = GameKind::ALL.len() as u16;
        let card_width = |rows: u16| 3 * Scale::square(rows).width + 2 + 2 * gap_if(rows > 3);
        let row_width = |rows: u16| count * (card_width(rows) + 2) - 2;
        let card_rows = |rows: u16| 2 * rows + CARD_TRIM_ROWS;
        let fits = |&rows: &u16| {
            row_width(rows) <= screen.width && card_rows(rows) + other_rows <= screen.height
        };
        let square_rows = SQUARE_ROWS.into_iter().find(fits);

        let games_rows = square_rows.map_or(1, card_rows);
        let width = square_rows.map_or(WIDEST_LISTS, row_width);
        let has_links_beside = width.min(screen.width) >= NARROWEST_LIST + LINKS_WIDTH;
        let height = if has_links_beside { other_rows + games_rows + gap } else { screen.height };
        let area = middle(centred(screen, width), height);
        let games = top(below(area, title_rows + under_title), games_rows);
        let lists =
            centred(above(below(area, games.bottom() - area.y + gap), NOTE_ROWS), WIDEST_LISTS);
        let list_width = if has_links_beside { lists.width - LINKS_WIDTH } else { lists.width };
        Layout {
            title: top(area, title_rows),
            person: right(bottom(top(area, title_rows + under_title), 1), PERSON_WIDTH),
            games,
            card_width: square_rows.map(card_width),
            list: left(lists, list_width),
            links: after(lists, list_width + 2),
            note: Rect { x: lists.x, width: lists.width, ..bottom(area, NOTE_ROWS) },
        }
    }
}

/// The part of a card that its picture takes, and the two rows for its words.
fn card_parts(card: Rect) -> [Rect; 2] {
    let square = Scale::square((card.height - CARD_TRIM_ROWS) / 2);
    let picture = centred(top(below(card, 1), 2 * square.height), 3 * square.width);
    [picture, top(bottom(card, 3), 2)]
}

pub fn draw(menu: &Menu, canvas: &mut Canvas, cx: &Context) {
    let layout = Layout::new(canvas.area(), canvas.look.has_blocks());
    if layout.title.height >= decoration::LOGO_ROWS {
        decoration::draw_logo(canvas, layout.title);
    } else {
        canvas.text(layout.title, "OVERLEAP", Ink::Bold(canvas.look.theme.accent));
    }
    match layout.card_width {
        Some(card_width) => {
            for (&kind, place) in GameKind::ALL.iter().zip(0..) {
                draw_card(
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
    let draw_line = |canvas: &mut Canvas, line: Rect, index: usize| {
        draw_item(menu, canvas, line, (index, items[index]), cx)
    };
    let first_link = items.iter().position(|&item| item == Item::MyGames).unwrap_or(0);
    for (index, &item) in items.iter().enumerate() {
        let line = match index.checked_sub(first_link) {
            _ if item == Item::Person => {
                right(layout.person, PERSON_TRIM + width(&words::people::name(cx.people.playing())))
            }
            _ if layout.links.is_empty() => continue,
            Some(place) => row(layout.links, place as u16),
            None => row(layout.list, index as u16),
        };
        list::draw_row(canvas, line, index, index == menu.list.selected, draw_line);
    }
    if layout.links.is_empty() {
        menu.list.draw(canvas, layout.list, items.len() - 1, &[first_link], draw_line);
    }
    widgets::message(canvas, layout.note, cx, &Ink::Muted.says(note(menu, cx)));
}

/// The chosen game's card is raised, and has a line under it.
fn draw_card(canvas: &mut Canvas, area: Rect, kind: GameKind, is_chosen: bool) {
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
    board::thumbnail(canvas, picture, kind);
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

fn draw_item(
    menu: &Menu,
    canvas: &mut Canvas,
    line: Rect,
    (index, item): (usize, Item),
    cx: &Context,
) {
    let label = match item {
        Item::Person => {
            let name = words::people::name(cx.people.playing());
            return list::draw_stepper(canvas, line, index, "Playing", &name);
        }
        Item::Difficulty => {
            let level =
                words::players::level(cx.terms(menu.kind).level(cx.suited_level(menu.kind)));
            return list::draw_stepper(canvas, after(line, 2), index, "Difficulty", &level);
        }
        Item::Computer => "Play the computer",
        Item::Friend => "Play a friend",
        Item::Lessons => "Learn the game",
        Item::Puzzles => "Solve puzzles",
        Item::MoreWays => "More ways to play",
        Item::Continue => "Continue",
        Item::MyGames => "My games",
        Item::MyProgress => "My progress",
        Item::Study => "Study board",
        Item::Settings => "Settings",
        Item::Recovered => "Unsaved work",
    };
    let ink = if item == menu.selected() { Ink::Strong } else { Ink::Text };
    let rest = after(canvas.text(line, label, ink), 1);
    let details = details(menu, item, cx);
    let mut texts = (1..=details.len()).rev().map(|count| details[..count].join(", "));
    if let Some(text) = texts.find(|text| width(text) <= rest.width) {
        canvas.text_right(rest, &text, Ink::Muted);
    }
}

/// For the right of an item. Those that do not fit give way, from the last.
fn details(menu: &Menu, item: Item, cx: &Context) -> Vec<String> {
    let mut terms = cx.terms(menu.kind);
    match item {
        Item::Computer => {
            terms.seat_computer();
            words::people::further_terms(menu.kind, &terms)
        }
        Item::Friend => {
            terms.seat_friends();
            let friend = words::people::with_friend(cx.people.friend());
            [vec![friend], words::people::further_terms(menu.kind, &terms)].concat()
        }
        Item::Lessons => {
            let lessons = || menu.lessons.iter().filter(|lesson| lesson.kind == menu.kind);
            let done = lessons().filter(|lesson| cx.progress.is_solved(&lesson.id)).count();
            vec![words::practice::lessons_done(done, lessons().count())]
        }
        Item::Puzzles => {
            let solved = cx.progress.solved(|id| Puzzle::kind_of(id) == Some(menu.kind));
            vec![words::practice::puzzles_solved(solved)]
        }
        Item::MoreWays => words::people::choices(menu.kind),
        Item::Continue => summary(menu, cx).iter().map(words::history::brief).collect(),
        _ => Vec::new(),
    }
}

fn summary(menu: &Menu, cx: &Context) -> Option<Summary> {
    Some(Summary::of(menu.unfinished.as_ref()?).renamed(&cx.people))
}

fn note(menu: &Menu, cx: &Context) -> String {
    let goal = words::game(menu.kind).goal;
    let fixed = match menu.selected() {
        Item::Difficulty => {
            return words::people::about_level(&cx.terms(menu.kind), cx.suited_level(menu.kind));
        }
        Item::Friend if !menu.has_others => {
            return format!("{goal} {}", words::people::TO_NAME_FRIEND);
        }
        Item::Continue => {
            let Some(summary) = summary(menu, cx) else { return String::new() };
            let pairing = words::history::pairing(&summary, usize::MAX);
            return format!("{}: {pairing}", words::history::brief(&summary));
        }
        Item::Computer | Item::Friend => goal,
        Item::Person => words::people::ABOUT_PEOPLE,
        Item::Lessons => words::practice::ABOUT_LESSONS,
        Item::Puzzles => words::practice::ABOUT_PUZZLES,
        Item::MoreWays => {
            "Choose sides, set a clock, watch the computer, or play your own program."
        }
        Item::MyGames => "Resume, replay or export your games, and see who leads.",
        Item::MyProgress => "The levels that you have beaten, your lessons and your puzzles.",
        Item::Study => "Open a file of games, analyse, or set up a position.",
        Item::Settings => "Theme, pieces, animation and more.",
        Item::Recovered => "Work that was not saved when Overleap last ended.",
    };
    fixed.to_owned()
}
