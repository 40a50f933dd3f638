//! Writes images as PNG, and runs of them as GIF.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::camera::Image;

pub fn write_still(path: &Path, image: &Image) -> Result<()> {
    let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
    let mut encoder = png::Encoder::new(file, image.width.try_into()?, image.height().try_into()?);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    Ok(encoder.write_header()?.write_image_data(image.pixels.as_flattened())?)
}

/// Each image is shown for `frame_time`. A frame holds only the pixels that have changed.
pub fn write_film(path: &Path, images: &[Image], frame_time: Duration) -> Result<()> {
    const QUANTISER_SPEED: i32 = 5;
    let first = images.first().context("there is nothing to film")?;
    let (width, height) = (first.width.try_into()?, first.height().try_into()?);
    let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
    let mut encoder = gif::Encoder::new(file, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut before: Option<&Image> = None;
    for same in images.chunk_by(Image::eq) {
        let image = &same[0];
        let mut with_alpha = Vec::new();
        for (place, &[red, green, blue]) in image.pixels.iter().enumerate() {
            let is_kept = before.is_some_and(|before| before.pixels[place] == image.pixels[place]);
            with_alpha.extend(if is_kept { [0; 4] } else { [red, green, blue, 255] });
        }
        let mut frame =
            gif::Frame::from_rgba_speed(width, height, &mut with_alpha, QUANTISER_SPEED);
        frame.dispose = gif::DisposalMethod::Keep;
        frame.delay = (frame_time.as_millis() * same.len() as u128 / 10).try_into()?;
        encoder.write_frame(&frame)?;
        before = Some(image);
    }
    Ok(())
}
