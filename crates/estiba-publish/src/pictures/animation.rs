//! An animated GIF. After the first frame, each holds only the squares that changed.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use color_quant::NeuQuant;
use estiba_game::picture::Drawable;
use estiba_rules::{Message, limits, msg};
use gif::{Encoder, EncodingError, Extension, Frame, Repeat};

use super::{Picture, Stack};
use crate::made_file::GIF_MARK;

/// In hundredths of a second: how long the first and the last position are shown.
const FIRST_DELAY: u16 = 80;
const LAST_DELAY: u16 = 200;

/// One index is kept for the squares that stay as they were.
const COLOURS: usize = 255;
const UNCHANGED: u8 = 255;

pub struct Animation<'a> {
    picture: Picture<'a>,
    shown: Vec<Stack>,
    /// For each frame, the squares that it changes, by their index.
    frames: Vec<Vec<(usize, Stack)>>,
}

impl<'a> Animation<'a> {
    /// Begins with the position that `drawable` is in, and expects `steps` more.
    pub fn new(
        mut picture: Picture<'a>,
        drawable: &dyn Drawable,
        steps: usize,
    ) -> Result<Self, Message> {
        let shown = picture.stacks(drawable);
        let most = limits::ANIMATION_STEPS.min(limits::FILE_EXPANSION * 4 / shown.len());
        if steps > most {
            return Err(msg!("limit.animation", found = steps, limit = most));
        }
        Ok(Self { picture, frames: vec![shown.iter().copied().enumerate().collect()], shown })
    }

    pub fn add(&mut self, drawable: &dyn Drawable) {
        let now = self.picture.stacks(drawable);
        let changes =
            now.iter().copied().enumerate().filter(|&(at, stack)| self.shown[at] != stack);
        self.frames.push(changes.collect());
        self.shown = now;
    }

    pub fn gif(self, step: Duration) -> Vec<u8> {
        // Browsers slow down anything faster than a fiftieth.
        let delay = (step.as_millis() / 10).clamp(2, 1000) as u16;
        self.encode(delay).expect("the size is within GIF's, and this is memory")
    }

    fn encode(&self, delay: u16) -> Result<Vec<u8>, EncodingError> {
        let (palette, squares) = self.quantize();
        let [width, height] = self.picture.size().map(|side| side as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        encoder.write_raw_extension(Extension::Comment.into(), &[GIF_MARK])?;
        for (index, changes) in self.frames.iter().enumerate() {
            let delay = match index {
                _ if index + 1 == self.frames.len() => LAST_DELAY,
                0 => FIRST_DELAY,
                _ => delay,
            };
            encoder.write_frame(&Frame { delay, ..self.frame(changes, &squares) })?;
        }
        encoder.into_inner()
    }

    /// One palette for the whole animation, so that nothing flickers.
    fn quantize(&self) -> (Vec<u8>, HashMap<Stack, Vec<u8>>) {
        let mut drawn = BTreeMap::new();
        for &(_, stack) in self.frames.iter().flatten() {
            drawn.entry(stack).or_insert_with(|| self.picture.square(stack).into_raw());
        }
        let pixels: Vec<u8> = drawn.values().flatten().copied().collect();
        // The network needs some 100,000 pixels to settle.
        let sample = pixels.repeat(400_000_usize.div_ceil(pixels.len()));
        let network =
            NeuQuant::new(1 + (sample.len() / 2_000_000).min(29) as i32, COLOURS, &sample);
        let index =
            |rgba: Vec<u8>| rgba.chunks(4).map(|pixel| network.index_of(pixel) as u8).collect();
        let squares = drawn.into_iter().map(|(stack, rgba)| (stack, index(rgba))).collect();
        (network.color_map_rgb(), squares)
    }

    fn frame(
        &self,
        changes: &[(usize, Stack)],
        squares: &HashMap<Stack, Vec<u8>>,
    ) -> Frame<'static> {
        let columns = self.picture.mapper.grid().width();
        let [across, down] = self.picture.cell.map(|side| side as usize);
        let corner = |at: usize| [at % columns * across, at / columns * down];
        let span = |axis: usize, side: usize| {
            let places = || changes.iter().map(|&(at, _)| corner(at)[axis]);
            let first = places().min().unwrap_or(0);
            (first, places().max().map_or(1, |last| last + side - first))
        };
        let ((left, width), (top, height)) = (span(0, across), span(1, down));
        let mut pixels = vec![UNCHANGED; width * height];
        for (at, stack) in changes {
            let [x, y] = corner(*at);
            for (row, line) in squares[stack].chunks(across).enumerate() {
                pixels[(y - top + row) * width + x - left..][..across].copy_from_slice(line);
            }
        }
        let frame =
            Frame::from_indexed_pixels(width as u16, height as u16, pixels, Some(UNCHANGED));
        Frame { left: left as u16, top: top as u16, ..frame }
    }
}
