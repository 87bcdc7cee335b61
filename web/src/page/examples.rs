//! The examples in the menu.

use warpglass::permalink::State;
use warpglass::playground::View;

pub struct Example {
    pub title: &'static str,
    pub source: &'static str,
    /// `None` for a whole program.
    launch: Option<&'static str>,
    /// Those that it needs.
    passes: Option<&'static str>,
}

macro_rules! example {
    ($title:literal, $name:literal) => {
        Example {
            title: $title,
            source: include_str!(concat!("../../../static/examples/", $name, ".ll")),
            launch: Some(include_str!(concat!("../../../static/examples/", $name, ".json"))),
            passes: None,
        }
    };
    ($title:literal, source $name:literal) => {
        Example {
            title: $title,
            source: include_str!(concat!("../../../static/examples/", $name, ".cu")),
            launch: Some(include_str!(concat!("../../../static/examples/", $name, ".json"))),
            passes: None,
        }
    };
    ($title:literal, loops $name:literal) => {
        Example {
            title: $title,
            source: include_str!(concat!("../../../static/examples/", $name, ".c")),
            launch: Some(include_str!(concat!("../../../static/examples/", $name, ".json"))),
            passes: Some("gpu-offload"),
        }
    };
    ($title:literal, program $file:literal) => {
        Example {
            title: $title,
            source: include_str!(concat!("../../../static/examples/", $file)),
            launch: None,
            passes: None,
        }
    };
}

pub const EXAMPLES: &[Example] = &[
    example!("SAXPY (CUDA)", "saxpy"),
    example!("Tree reduction (HIP)", "reduce_tree"),
    example!("Tiled matrix product (CUDA)", "matmul_tiled"),
    example!("Histogram with atomics (HIP)", "histogram"),
    example!("Mandelbrot (CUDA)", "mandelbrot"),
    example!("Blur of a picture (CUDA source)", source "blur"),
    example!("Squares (a few lines of IR)", "squares"),
    example!("Vector sum (Triton)", "triton_add"),
    example!("AXPY (Numba)", "numba_axpy"),
    example!("Row maxima (MLIR)", "mlir_row_max"),
    example!("Vector sum (CUDA source)", program "vector_add.cu"),
    example!("Parallel sum (OpenMP source)", program "openmp_sum.c"),
    example!("Target region: SPMD (OpenMP source)", program "target_spmd.c"),
    example!("Target region: made SPMD (OpenMP source)", program "target_guarded.c"),
    example!("Target region: state machine (OpenMP source)", program "target_generic.c"),
    example!("Matrix product, offloaded (C)", loops "gemm"),
    example!("Wavefront, offloaded (C)", loops "wavefront"),
];

impl Example {
    /// The example, with the view and the passes of `current`, unless a lesson or another example has set those.
    pub fn state(&self, mut current: State) -> State {
        if current.view.lesson.is_some() {
            (current.passes, current.stage) = (None, None);
            current.view = View { presents: current.view.presents, ..View::default() };
        } else if EXAMPLES.iter().any(|it| it.passes.is_some() && it.passes == current.passes.as_deref()) {
            (current.passes, current.stage) = (None, None);
        }
        (current.source, current.launch) = (self.source.to_owned(), self.launch.map(str::to_owned));
        (current.view.function, current.view.camera, current.view.debug, current.view.charts) = Default::default();
        if let Some(passes) = self.passes {
            (current.passes, current.stage) = (Some(passes.to_owned()), None);
        }
        current
    }
}
