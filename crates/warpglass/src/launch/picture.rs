//! A picture as a buffer's contents.

use crate::{Element, ElementType};
use base64::Engine;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a picture")]
pub(super) struct Picture {
    width: usize,
    /// Base64 of red, green and blue bytes, row by row.
    pixels: String,
}

impl Picture {
    /// Gives each element's bits, with the picture stretched to the shape. Saved launches depend on these very numbers.
    pub fn sampler(&self, shape: &[usize], ty: ElementType) -> Result<impl Fn(usize) -> u64 + use<>, &'static str> {
        let (height, width, channels) = match *shape {
            [height, width] => (height, width, 1),
            [height, width, channels @ (1 | 3 | 4)] => (height, width, channels),
            _ => return Err("a picture needs a shape of height and width, and then 3 or 4 for colour"),
        };
        let pixels =
            base64::engine::general_purpose::STANDARD.decode(&self.pixels).map_err(|_| "the pixels are not Base64")?;
        let (columns, row_bytes) = (self.width, self.width.saturating_mul(3));
        if pixels.is_empty() || !pixels.len().is_multiple_of(row_bytes) {
            return Err("the pixels do not make whole rows of that width");
        }
        let scaled = |at: usize, from: usize, to: usize| (at as u64 * to as u64 / from as u64) as usize;
        Ok(move |index: usize| {
            let (row, column) = (index / channels / width, index / channels % width);
            let start = scaled(row, height, pixels.len() / row_bytes) * row_bytes + 3 * scaled(column, width, columns);
            let colour = [0, 1, 2].map(|channel| u64::from(pixels[start + channel]));
            let level = match channels {
                1 => (77 * colour[0] + 150 * colour[1] + 29 * colour[2]) >> 8,
                _ => colour.get(index % channels).copied().unwrap_or(255),
            };
            if ty.is_float() { ty.encode(Element::Float(level as f64 / 255.0)).unwrap_or(0) } else { level }
        })
    }
}
