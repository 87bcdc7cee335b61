//! The iteration spaces that are drawn for `gpu-offload`.

use crate::pipeline::Pipeline;
use serde::{Deserialize, Serialize};
use warpglass_offload::Picture;

/// A few iterations of a loop nest, and the dependences between them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NestPicture {
    pub line: u32,
    pub caption: String,
    /// What each statement writes.
    pub statements: Vec<String>,
    /// Each point's statement, and its counters in words.
    pub points: Vec<(usize, String)>,
    /// The column and row of each point as written, where the order is that of reading.
    pub before: Vec<[u32; 2]>,
    /// Its thread and its moment once it is scheduled; empty if the nest stays on the host.
    pub after: Vec<[u32; 2]>,
    /// The rows of `after` at which launches begin.
    pub launches: Vec<u32>,
    /// From the earlier point to the later.
    pub arrows: Vec<[usize; 2]>,
}

/// Of the module as it is before the pass.
pub(super) fn pictures(pipeline: &Pipeline<'_>) -> Vec<NestPicture> {
    let locate = |Picture { span, caption, statements, points, before, after, launches, arrows }| NestPicture {
        line: pipeline.locator.line(span),
        caption,
        statements,
        points,
        before,
        after,
        launches,
        arrows,
    };
    warpglass_offload::pictures(&pipeline.module).into_iter().map(locate).collect()
}
