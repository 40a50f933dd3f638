//! Steps through a recorded game, with its comments and variations.

use std::time::Instant;

use ratatui::layout::Rect;

use super::study;
use crate::engine::text::printable;
use crate::engine::{Game, GameKind, Side};
use crate::tui::area::{below, top};
use crate::tui::board::{BoardControl, Facing, Response};
use crate::tui::canvas::{Canvas, Ink, Message, wrap_all};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::layout::{Purpose, Scene};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::move_list::{self, Listed};
use crate::tui::widgets::{self, scene};
use crate::words;

/// Two names, and a blank line.
const PLAYER_ROWS: u16 = 3;
/// With notes to show, the names give way below this height.
const ROOM_FOR_PLAYERS: u16 = 7;

pub struct Viewer {
    game: Game,
    /// The reader's error and warnings.
    problems: Vec<String>,
    scroll: usize,
    board: BoardControl,
}

/// How the panel is shared out, which depends on how much there is to read.
struct Panel {
    players: Rect,
    notes: Rect,
    moves: Rect,
    lines: Vec<Message>,
}

impl Viewer {
    pub fn new(game: Game, problems: Vec<String>, facing: Facing) -> Viewer {
        Viewer { board: BoardControl::new(&game, facing), game, problems, scroll: 0 }
    }

    /// The ply at which the line on show starts: the main line, or a variation.
    fn line_start(&self) -> usize {
        self.game.variation_start().unwrap_or(0)
    }

    fn is_in_variation(&self) -> bool {
        self.game.variation_start().is_some()
    }

    fn ways(&self) -> usize {
        self.game.current().children.len()
    }

    /// Going back out of a variation turns to the line that it left.
    fn go_to(&mut self, ply: usize) {
        self.game.choose(0);
        while ply < self.line_start() {
            self.game.leave_variation();
        }
        self.game.go_to(ply);
        self.scroll = 0;
        self.board.reset(&self.game);
    }

    fn step_forwards(&mut self, cx: &Context) {
        if self.game.forward() {
            self.scroll = 0;
            self.board.show_last_move(&self.game, cx);
        }
    }

    fn choose_way(&mut self, offset: usize) {
        let way = self.game.current().chosen() + offset;
        self.game.choose(way.checked_rem(self.ways()).unwrap_or(0));
    }

    fn review(&self, cx: &mut Context) -> Flow {
        let mut game = self.game.clone();
        game.choose(0);
        game.go_to_end();
        study::review(game, self.board.facing, cx)
    }

    fn notes(&self) -> Vec<Message> {
        let game = &self.game;
        let is_at_start = game.ply() == 0;
        let is_at_end = self.ways() == 0 && !self.is_in_variation();
        let mut notes = Vec::new();
        if is_at_start || is_at_end {
            notes.extend(self.problems.iter().map(|problem| Ink::Bad.says(problem)));
        }
        let heading = game.heading.iter().filter(|_| is_at_start);
        let afterword = game.afterword.iter().filter(|_| is_at_end);
        for comment in heading.chain(game.current().notes.comments()).chain(afterword) {
            let text = printable(&comment.text);
            if !text.is_empty() {
                notes.push(Ink::Good.says(text));
            }
        }
        notes
    }

    fn panel(&self, scene: &Scene) -> Panel {
        let [column, _] = scene.split_panel(0);
        let lines = wrap_all(&self.notes(), column.width);
        let most = scene.panel.height * 3 / 4;
        let note_rows = if lines.is_empty() { 0 } else { lines.len().min(most.into()) as u16 + 1 };
        let [about, moves] = scene.split_panel((PLAYER_ROWS + note_rows).min(most));
        let has_room =
            lines.is_empty() || about.height >= ROOM_FOR_PLAYERS.min(PLAYER_ROWS + note_rows);
        let player_rows = if has_room { PLAYER_ROWS } else { 0 };
        Panel { players: top(about, player_rows), notes: below(about, player_rows), moves, lines }
    }

    fn draw_notes(&self, canvas: &mut Canvas, panel: &Panel) {
        let lines = &panel.lines[self.scroll.min(panel.lines.len())..];
        let is_cut = lines.len() > usize::from(panel.notes.height);
        let room = top(panel.notes, panel.notes.height.saturating_sub(is_cut.into()));
        for (line, place) in lines.iter().zip(room.rows()) {
            canvas.text(place, &line.text, line.ink);
        }
        if is_cut {
            canvas.text_right(below(panel.notes, room.height), "↓ more", Ink::Muted);
        }
    }

    fn draw_moves(&self, canvas: &mut Canvas, area: Rect) {
        let game = &self.game;
        let first_ply = self.line_start().saturating_sub(1);
        let first = game.variation_start().map(|ply| game.node_at(ply));
        let first = first.or_else(|| game.line_from(game.root()).nth(1));
        let mut listed = Vec::new();
        let mut has_alternatives = !self.is_in_variation() && game.root().children.len() > 1;
        for node in first.into_iter().flat_map(|first| game.line_from(first)) {
            let sign = format!("{}{}", node.notes.sign(), if has_alternatives { "+" } else { "" });
            let ink = if node.notes.comments().next().is_some() { Ink::Good } else { Ink::Text };
            listed.push(Listed::signed(node, sign, ink));
            has_alternatives = node.children.len() > 1;
        }
        let area = canvas.heading(area, if self.is_in_variation() { "Variation" } else { "Moves" });
        move_list::draw(canvas, area, game, &listed, first_ply, game.ply().checked_sub(1));
    }

    fn message(&self) -> Message {
        if self.ways() > 1 {
            let key = Action::NextVariation.key_name();
            Ink::Accent.says(format!("{} {key} chooses.", words::files::ways_on(&self.game)))
        } else {
            Ink::Text.says(words::files::where_we_are(&self.game))
        }
    }
}

impl Screen for Viewer {
    fn commands(&self) -> Vec<Command> {
        let own = commands![
            Sideways "step",
            NextVariation "variation" if self.ways() > 1,
            Cancel "leave variation" if self.is_in_variation(),
            Cancel "back" if !self.is_in_variation(),
            Review "review",
        ];
        let last = commands![
            Upright "scroll comment",
            StepOn "step on",
            StepBack "step back",
            First "start",
            Last "end",
            PreviousVariation "last variation" if self.ways() > 1,
        ];
        [own, study::commands(), last].concat()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        if let Response::Handled = self.board.watch(&input) {
            return Flow::Stay;
        }
        match input {
            Input::Row(ply) => self.go_to(ply + 1),
            Input::Action(Action::Right | Action::StepOn) => self.step_forwards(cx),
            Input::Action(Action::Left | Action::StepBack) => {
                self.go_to(self.game.ply().saturating_sub(1))
            }
            Input::Action(Action::First) => self.go_to(self.line_start()),
            Input::Action(Action::Last) => self.go_to(usize::MAX),
            Input::Action(Action::NextVariation) => self.choose_way(1),
            Input::Action(Action::PreviousVariation) => {
                self.choose_way(self.ways().saturating_sub(1))
            }
            Input::Action(Action::Up) => self.scroll = self.scroll.saturating_sub(1),
            Input::Action(Action::Down) => self.scroll += 1,
            Input::Action(Action::Cancel) if self.is_in_variation() => {
                self.go_to(self.line_start() - 1)
            }
            Input::Action(Action::Review) => return self.review(cx),
            _ => return study::handle(&input, self.board.facing, || self.game.clone()),
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
        if self.scroll > 0 {
            let panel = self.panel(&Scene::new(
                cx.window,
                self.game.position().shape(),
                Purpose::Study,
                &cx.preferences.look,
            ));
            self.scroll =
                self.scroll.min(panel.lines.len().saturating_sub(panel.notes.height.into()));
        }
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        self.board.next_update(cx.now)
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game.kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let game = &self.game;
        let scene = scene::draw(canvas, &self.board.view(game, false, cx.now), Purpose::Study);
        let date = printable(game.tags.get("Date").unwrap_or_default());
        if scene.title.height > 1 {
            // The players have their own rows, and a narrow column has no room to name them twice.
            widgets::title(canvas, scene.title, &words::files::occasion(game), &date);
        } else {
            widgets::title(canvas, scene.title, &words::files::headline(game), &date);
        }

        let panel = self.panel(&scene);
        for (side, line) in Side::BOTH.into_iter().zip(panel.players.rows()) {
            let line = widgets::chip(canvas, line, game.kind(), side);
            canvas.text(line, &words::files::player(game, side), Ink::Text);
        }
        self.draw_notes(canvas, &panel);
        self.draw_moves(canvas, panel.moves);
        scene::say(canvas, &scene, cx, &[self.message()]);
    }
}
