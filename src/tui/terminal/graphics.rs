//! Shows sprites by kitty's graphics protocol. Each drawing is sent once, and then only placed.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::{Rect, Size};

use super::cells::move_to;
use crate::tui::canvas::{EIGHTHS, Sprite, Sprites};
use crate::tui::drawing::Drawing;

/// Other programs' images share the terminal's ids, and mostly take the low ones.
const FIRST_ID: u32 = 790_000_000;
/// With this many images in the terminal's memory, they are dropped and sent again as needed.
const MOST_IMAGES: usize = 300;
/// The protocol's limit on the bytes in one command.
const CHUNK: usize = 4096;

/// The commands that carry `pixels`, with these keys.
fn transmission(keys: &str, pixels: &[u8]) -> String {
    let data = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(pixels, 1));
    let command = |start: usize| {
        let end = data.len().min(start + CHUNK);
        let keys = if start == 0 { format!("{keys},f=32,o=z,") } else { String::new() };
        // Only a query's success is worth hearing of.
        let quiet = if start == 0 { "" } else { "q=1," };
        format!("\x1b_G{keys}{quiet}m={};{}\x1b\\", u8::from(end < data.len()), &data[start..end])
    };
    (0..data.len()).step_by(CHUNK).map(command).collect()
}

/// Asks whether the terminal can show an image in the very form that ours take.
pub fn query() -> String {
    transmission(&format!("a=q,i={FIRST_ID},s=1,v=1"), &[0; 4])
}

/// Whether the terminal's answer is a yes to the query. Any other is an error.
pub fn is_yes(answer: &str) -> bool {
    answer == format!("i={FIRST_ID};OK")
}

/// How many images the terminal holds for us. It is shared with the panic hook.
#[derive(Clone, Default)]
pub struct Held(Arc<AtomicU32>);

impl Held {
    /// The commands that take them all off the screen, and out of memory.
    pub fn release(&self) -> String {
        let ids = (1..=self.0.swap(0, Relaxed)).map(|count| FIRST_ID + count);
        ids.map(|id| format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\")).collect()
    }
}

#[derive(Clone, Copy)]
struct Sent {
    id: u32,
    size: (i32, i32),
    anchor: (i32, i32),
}

/// The command that made each placement, by its image's id and its own.
type Placements = BTreeMap<(u32, u32), String>;

#[derive(Default)]
pub struct Graphics {
    pub held: Held,
    /// In pixels.
    cell: Size,
    /// `None` for a drawing with nothing to see.
    images: HashMap<Drawing, Option<Sent>>,
    placements: Placements,
    expected: Vec<Drawing>,
}

impl Graphics {
    /// The commands that start afresh, for cells of this size.
    pub fn reset(&mut self, cell: Size) -> String {
        *self = Graphics { held: self.held.clone(), cell, ..Graphics::default() };
        self.held.release()
    }

    fn image(&mut self, drawing: Drawing, commands: &mut String) -> Option<Sent> {
        *self.images.entry(drawing).or_insert_with(|| {
            let image = drawing.render(self.cell)?;
            let id = FIRST_ID + self.held.0.fetch_add(1, Relaxed) + 1;
            let keys = format!("a=t,i={id},s={},v={},q=1", image.width, image.height);
            *commands += &transmission(&keys, &image.pixels);
            Some(Sent { id, size: (image.width as i32, image.height as i32), anchor: image.anchor })
        })
    }

    /// The commands that change what is on show to `sprites`. They move the cursor.
    pub fn show(&mut self, sprites: &Sprites) -> String {
        let is_full = self.images.len() > MOST_IMAGES;
        let mut commands = if is_full { self.reset(self.cell) } else { String::new() };
        let mut wanted = Placements::new();
        for (sprite, parts_of) in sprites.iter() {
            if let Some(image) = self.image(sprite.drawing, &mut commands) {
                self.place(sprite, image, parts_of, &mut wanted);
            }
        }
        // The new come before the old go, so that no piece blinks.
        for (key, command) in &wanted {
            if self.placements.remove(key).as_ref() != Some(command) {
                commands += command;
            }
        }
        for (image, placement) in std::mem::replace(&mut self.placements, wanted).into_keys() {
            write!(commands, "\x1b_Ga=d,d=i,i={image},p={placement},q=2\x1b\\").ok();
        }
        self.expected.clone_from(&sprites.expected);
        commands
    }

    fn place(
        &self,
        Sprite { anchor, layer, .. }: Sprite,
        image: Sent,
        parts_of: impl Fn(Rect) -> Vec<Rect>,
        wanted: &mut Placements,
    ) {
        let (column, row) = (i32::from(self.cell.width), i32::from(self.cell.height));
        let left = (anchor.across() * column as f32).round() as i32 - image.anchor.0;
        let top = (anchor.y / EIGHTHS * row as f32).round() as i32 - image.anchor.1;
        // The first cell after the image's margin, and the first that is beyond the image.
        let span = |start: i32, length: i32, cell: i32| {
            [start + cell, start + length + cell - 1].map(|edge| (edge.max(0) / cell) as u16)
        };
        let ([x, right], [y, bottom]) =
            (span(left, image.size.0, column), span(top, image.size.1, row));
        for part in parts_of(Rect::new(x, y, right - x, bottom - y)) {
            let (x, y) = (i32::from(part.x) * column - left, i32::from(part.y) * row - top);
            let width = (i32::from(part.width) * column).min(image.size.0 - x);
            let height = (i32::from(part.height) * row).min(image.size.1 - y);
            let (id, z) = (image.id, layer as u32);
            let placement = (u32::from(part.y) << 12 | u32::from(part.x)) << 3 | (z + 1);
            let command = format!(
                "{}\x1b_Ga=p,i={id},p={placement},x={x},y={y},w={width},h={height},z={z},C=1,q=1\x1b\\",
                move_to(part.x, part.y),
            );
            wanted.insert((id, placement), command);
        }
    }

    /// The commands that send one more of the drawings that a move would need.
    pub fn send_ahead(&mut self) -> Option<String> {
        let mut commands = String::new();
        while commands.is_empty() {
            let drawing = self.expected.pop()?;
            self.image(drawing, &mut commands);
        }
        Some(commands)
    }
}
