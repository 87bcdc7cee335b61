//! A buffer's numbers as paths and pixels. Large buffers are sampled, so that drawing takes a bounded time.

use warpglass::playground::{Chart, approximate};
use warpglass::{Buffer, ElementType};

const PLOT: (usize, f64) = (1024, 100.0);
/// For each column of a plot, along a side of a picture, and for a range.
const MOST_SAMPLES: (usize, usize, usize) = (256, 512, 1 << 18);
/// From dark to light, so that it reads the same with any colour vision. The style sheet's `.scale` has the same.
const RAMP: [[f64; 3]; 5] =
    [[13., 17., 56.], [46., 74., 158.], [32., 158., 158.], [240., 190., 70.], [255., 250., 225.]];
const NOT_FINITE: [u8; 3] = [255, 0, 255];

pub struct Drawn {
    pub after: Buffer,
    pub before: Option<Buffer>,
    pub changed: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    pub width: usize,
    pub channels: usize,
}

impl Grid {
    /// Without a shape it is as square as the length allows.
    pub fn of(shape: &[usize], len: usize) -> Grid {
        match *shape {
            [.., _, width, channels @ (1 | 3 | 4)] => Grid { width, channels },
            [.., _, width] => Grid { width, channels: 1 },
            _ => {
                let side = len.isqrt().max(1);
                Grid { width: (side..=2 * side).find(|&width| len.is_multiple_of(width)).unwrap_or(side), channels: 1 }
            }
        }
    }
}

pub struct Plot {
    pub view_box: String,
    pub range: [String; 2],
    pub after: String,
    pub before: String,
    pub changes: String,
}

pub fn number(value: f64) -> String {
    format!("{:?}", value as f32).trim_end_matches(".0").to_owned()
}

/// Of the finite values.
fn range_of(buffer: &Buffer, indices: std::ops::Range<usize>, most: usize) -> Option<(f64, f64)> {
    let stride = indices.len().div_ceil(most).max(1);
    let values = indices.step_by(stride).map(|index| approximate(buffer, index)).filter(|value| value.is_finite());
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

fn share(value: f64, (low, high): (f64, f64)) -> f64 {
    if high > low { ((value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0)).clamp(0.0, 1.0) } else { 0.5 }
}

fn heat(share: f64) -> [u8; 3] {
    let place = share * (RAMP.len() - 1) as f64;
    let (low, high) = (RAMP[place as usize], RAMP[place.ceil() as usize]);
    [0, 1, 2].map(|channel| (low[channel] + (high[channel] - low[channel]) * place.fract()) as u8)
}

impl Drawn {
    pub fn new(after: Buffer, before: Option<Buffer>) -> Drawn {
        let (before, size) = (before.filter(|it| it.bytes.len() == after.bytes.len()), after.element_type.size());
        let count =
            |old: &Buffer| old.bytes.chunks(size).zip(after.bytes.chunks(size)).filter(|it| it.0 != it.1).count();
        Drawn { changed: before.as_ref().map_or(0, count), after, before }
    }

    pub fn len(&self) -> usize {
        self.after.elements().len()
    }

    pub fn is_changed(&self, index: usize) -> bool {
        self.changes_within(index..index + 1)
    }

    fn changes_within(&self, indices: std::ops::Range<usize>) -> bool {
        let size = self.after.element_type.size();
        let bytes = indices.start * size..indices.end.min(self.len()) * size;
        self.before.as_ref().is_some_and(|old| old.bytes[bytes.clone()] != self.after.bytes[bytes])
    }

    pub fn range(&self) -> (f64, f64) {
        range_of(&self.after, 0..self.len(), MOST_SAMPLES.2).unwrap_or_default()
    }

    pub fn plot(&self) -> Plot {
        let (len, before) = (self.len(), self.before.as_ref().filter(|_| self.changed > 0));
        let columns = len.min(PLOT.0);
        let part = |column: usize| {
            let edge = |column: usize| (column as u64 * len as u64 / columns as u64) as usize;
            edge(column)..edge(column + 1)
        };
        let ranges =
            |buffer: &Buffer| Vec::from_iter((0..columns).map(|it| range_of(buffer, part(it), MOST_SAMPLES.0)));
        let (new, old) = (ranges(&self.after), before.map(ranges).unwrap_or_default());
        let range =
            new.iter().chain(&old).flatten().copied().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let line = |ranges: &[Option<(f64, f64)>]| {
            let point = |(column, own): (usize, &Option<(f64, f64)>)| {
                let [low, high] = <[f64; 2]>::from((*own)?).map(|value| PLOT.1 * (1.0 - share(value, range)));
                // What is not finite leaves a gap.
                let verb = if column > 0 && ranges[column - 1].is_some() { 'L' } else { 'M' };
                Some(format!("{verb}{column}.5 {low:.1}V{high:.1}"))
            };
            ranges.iter().enumerate().filter_map(point).collect::<String>()
        };
        let changed = (0..columns).filter(|&column| self.changes_within(part(column)));
        Plot {
            view_box: format!("0 -2 {columns} {}", PLOT.1 + 4.0),
            range: [range.0, range.1].map(number),
            after: line(&new),
            before: line(&old),
            changes: changed.map(|column| format!("M{column} -2h1v{}h-1z", PLOT.1 + 4.0)).collect(),
        }
    }

    /// The width, and red, green, blue and alpha for each pixel.
    pub fn pixels(&self, chart: Chart, grid: Grid, marks_changes: bool) -> (usize, Vec<u8>) {
        let (len, range) = (self.len(), self.range());
        let height = len.div_ceil(grid.width * grid.channels);
        let [across, down] = [grid.width, height].map(|side| side.div_ceil(MOST_SAMPLES.1));
        let is_float = matches!(self.after.element_type, ElementType::F16 | ElementType::F32 | ElementType::F64);
        let levels = match range {
            (0.0.., ..=1.0) if is_float => (0.0, 1.0),
            (0.0.., ..=255.0) => (0.0, 255.0),
            other => other,
        };
        let pixel = |index: usize| {
            if index + grid.channels > len {
                return [0; 4];
            }
            let value = |channel: usize| approximate(&self.after, index + channel % grid.channels);
            let [red, green, blue] = match chart {
                _ if marks_changes && !self.changes_within(index..index + grid.channels) => [128; 3],
                _ if !value(0).is_finite() => NOT_FINITE,
                Chart::Heat => heat(share(value(0), range)),
                _ => [0, 1, 2].map(|channel| (255.0 * share(value(channel), levels)).round() as u8),
            };
            [red, green, blue, 255]
        };
        let row =
            |row: usize| (0..grid.width).step_by(across).map(move |column| (row * grid.width + column) * grid.channels);
        (grid.width.div_ceil(across), (0..height).step_by(down).flat_map(row).flat_map(pixel).collect())
    }
}
