//! The command line's grammar and its help.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;
use warpglass::{Engine, Language, Target};

const EXAMPLES: &str = "\
Examples:
  warpglass opt saxpy.cu --passes mem2reg,instcombine -o saxpy.ll
  warpglass compile saxpy.ll --target amdgcn -o saxpy.s
  warpglass run saxpy.ll --launch launch.json

Exit status: 0 done; 1 the input has errors or the run found a fault; 2 wrong usage.";

const LAUNCH: &str = r#"A launch file gives the kernel, its grid and block, and its arguments by position:

  {"kernel": "saxpy", "grid": [2], "block": [128], "args": [
    {"name": "n", "type": "i32", "value": 256},
    {"name": "a", "type": "f32", "value": 2.5},
    {"name": "x", "type": "f32", "len": 256, "fill": "iota"},
    {"name": "y", "type": "f32", "len": 256}]}"#;

/// A GPU compiler: CUDA, HIP, OpenMP C and LLVM IR to PTX, AMDGCN, SPIR-V and WGSL, with a simulator
#[derive(Parser)]
#[command(name = "warpglass", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

fn one_of<T: std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

#[derive(Subcommand)]
pub enum Command {
    /// Check that a file is valid
    Verify {
        #[command(flatten)]
        input: Input,
    },
    /// Run passes and print LLVM IR; by default, run none
    Opt {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        outputs: Outputs,
    },
    /// Compile kernels for a GPU; by default at -O2
    Compile {
        #[command(flatten)]
        input: Input,
        /// What to make; with -o, spirv is the binary
        #[arg(long, value_parser = one_of::<Target>(&["ptx", "amdgcn", "spirv", "wgsl"]))]
        target: Target,
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        launch: Launch,
        #[command(flatten)]
        outputs: Outputs,
        /// For AMDGCN, print each kernel's registers, memory and occupancy, and the registers live at each line
        #[arg(long)]
        resources: bool,
        /// For spirv and wgsl, write what a host has to bind here, as JSON
        #[arg(long, value_name = "OUT.json")]
        layout: Option<PathBuf>,
    },
    /// Run a launch in the simulator; by default at -O0, as IR
    #[command(after_help = LAUNCH)]
    Run {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        launch: Launch,
        /// The form in which the kernel runs; an assembly file runs as it is
        #[arg(long, default_value = "ir", value_parser = one_of::<Engine>(&["ir", "ptx", "amdgcn"]))]
        on: Engine,
        #[command(flatten)]
        options: Options,
        /// Print the whole result as JSON
        #[arg(long)]
        json: bool,
        /// Print the counters of each source line too
        #[arg(long, conflicts_with = "json")]
        lines: bool,
        /// Run after every pass, by default those of -O2, and name the first that changes the result
        #[arg(long)]
        check_passes: bool,
    },
    /// Print dominators, loops, ranges, uniformity, liveness and aliasing as JSON, after any passes
    Analyze {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        passes: Passes,
    },
    /// List the passes
    Passes,
    /// Print a link that opens a file in the playground
    Link {
        #[command(flatten)]
        input: Input,
        /// A launch file to put in the link
        #[arg(long, value_name = "L.json")]
        launch: Option<PathBuf>,
        /// Where the playground is served
        #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
        base: String,
    },
    /// Print a script that lets a shell complete commands and options
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Input {
    /// LLVM IR (.ll), source (.c, .cu, .hip), or for `run` also PTX (.ptx) or AMDGCN (.s); `-` is standard input
    pub file: PathBuf,
    /// The file's language, if its name does not tell
    #[arg(long, value_parser = one_of::<Language>(&["ll", "c", "cu", "hip", "ptx", "amdgcn"]))]
    pub language: Option<Language>,
}

#[derive(Args)]
pub struct Passes {
    /// The optimisation level
    #[arg(short = 'O', value_name = "LEVEL", value_parser = ["0", "2"], conflicts_with = "passes")]
    pub level: Option<String>,
    /// The passes to run, in any order; `warpglass passes` lists them
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    pub passes: Option<Vec<String>>,
}

impl Passes {
    pub fn names(self) -> Option<Vec<String>> {
        self.level.map(|level| vec![format!("O{level}")]).or(self.passes)
    }
}

#[derive(Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    pub passes: Passes,
    /// sm_80 (the default) or sm_90 for PTX; gfx90a (the default) or gfx1100 for AMDGCN
    #[arg(long)]
    pub arch: Option<String>,
    /// For AMDGCN, a cap on each thread's vector registers; what does not fit is spilled
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(16..))]
    pub max_registers: Option<u32>,
}

#[derive(Args)]
pub struct Launch {
    /// Only this kernel, by its name in the IR or in the source
    #[arg(long)]
    pub kernel: Option<String>,
    /// A launch file; it gives SPIR-V its workgroup size
    #[arg(long, value_name = "L.json")]
    pub launch: Option<PathBuf>,
}

#[derive(Args)]
pub struct Outputs {
    /// Write here instead of to standard output
    #[arg(short, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Write what the passes did and did not do here, as JSON
    #[arg(long, value_name = "OUT.json")]
    pub remarks: Option<PathBuf>,
}
