//! The examples in the menu. All but the last are clang's output.

use warpglass::permalink::State;

pub struct Example {
    pub title: &'static str,
    pub source: &'static str,
    launch: &'static str,
}

macro_rules! example {
    ($title:literal, $name:literal) => {
        Example {
            title: $title,
            source: include_str!(concat!("../../../static/examples/", $name, ".ll")),
            launch: include_str!(concat!("../../../static/examples/", $name, ".json")),
        }
    };
}

pub const EXAMPLES: [Example; 6] = [
    example!("SAXPY (CUDA)", "saxpy"),
    example!("Tree reduction (HIP)", "reduce_tree"),
    example!("Tiled matrix product (CUDA)", "matmul_tiled"),
    example!("Histogram with atomics (HIP)", "histogram"),
    example!("Mandelbrot (CUDA)", "mandelbrot"),
    example!("Squares (a few lines of IR)", "squares"),
];

impl Example {
    /// The example, with the passes and the view of `current`.
    pub fn state(&self, mut current: State) -> State {
        (current.source, current.launch) = (self.source.to_owned(), Some(self.launch.to_owned()));
        current
    }
}
