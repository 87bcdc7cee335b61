//! Launch files. `docs/formats.md` describes them.

mod arrays;
mod blame;
mod contents;
mod fit;
mod picture;

pub(crate) use arrays::{Array, Convention};
pub use blame::FieldProblem;
pub(crate) use blame::problem;
pub(crate) use fit::host_functions;

use crate::pipeline::Pipeline;
use crate::report::Locator;
use crate::{Buffer, ElementType, Failure, Input, Request, RunResult, Stats};
use serde::Deserialize;
use serde_json::value::RawValue;
use warpglass_ir::limits::{BLOCK_THREADS, GRID_SIDE};
use warpglass_ir::{Diagnostic, Result, Span};
use warpglass_sim::{self as sim, Shape};

const VERSION: u32 = 1;
const DYNAMIC_SHARED_BYTES: u32 = 256 << 10;
/// For all of a launch's buffers together.
const BUFFER_BYTES: usize = 512 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    Number,
    Buffer,
    /// An aggregate, by value.
    Bytes,
    /// A pointer so many bytes into the buffer of the argument at position `of`, which is an earlier one.
    Alias {
        of: usize,
        offset: u64,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Argument {
    pub passing: Passing,
    /// Whatever the passing, the name, type and bytes.
    pub contents: Buffer,
}

#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub kernel: Option<String>,
    /// A host function, for which the shape means nothing.
    pub function: Option<String>,
    pub shape: Shape,
    pub arguments: Vec<Argument>,
    pub globals: Vec<(String, Vec<u8>)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a launch")]
struct File<'a> {
    #[serde(rename = "version")]
    _version: Option<u32>,
    kernel: Option<String>,
    #[serde(borrow)]
    function: Option<&'a RawValue>,
    #[serde(borrow)]
    grid: Option<&'a RawValue>,
    #[serde(borrow)]
    block: Option<&'a RawValue>,
    #[serde(borrow)]
    shared_bytes: Option<&'a RawValue>,
    #[serde(borrow, default)]
    args: Vec<&'a RawValue>,
    #[serde(borrow, default)]
    globals: Vec<&'a RawValue>,
}

/// Reads parts of one file, and knows where in it each is.
struct Reader<'a> {
    text: &'a str,
    bytes_left: usize,
}

impl<'a> Reader<'a> {
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr() as usize - self.text.as_ptr() as usize;
        Span::new(start..start + part.len())
    }

    fn error(&self, part: &RawValue, message: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::error("launch", self.span(part.get()), message)
    }

    fn parse<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let line_start: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let at = part.floor_char_boundary(line_start + error.column().saturating_sub(1));
            if part[at..].starts_with(['“', '”']) {
                return Diagnostic::error(
                    "pasted-text",
                    self.span(&part[at..at + 3]),
                    "this is a curly quote; JSON needs straight ones",
                );
            }
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&message[..], |parts| parts.0);
            let wants_count =
                ["expected usize", "expected u32", "expected u64"].iter().find_map(|it| message.strip_suffix(it));
            let message =
                wants_count.map_or(message.to_owned(), |start| format!("{start}expected a whole number from 0 up"));
            Diagnostic::error("launch", self.span(&part[at..part.ceil_char_boundary(at + 1)]), message)
        })
    }

    /// One to three sizes, or a bare one.
    fn dimensions(&self, part: Option<&'a RawValue>) -> Result<[u32; 3]> {
        let Some(part) = part else { return Ok([1; 3]) };
        let sizes: Vec<u32> =
            if part.get().starts_with('[') { self.parse(part.get())? } else { vec![self.parse(part.get())?] };
        if !(1..=3).contains(&sizes.len()) || sizes.contains(&0) {
            return Err(self.error(part, "a grid or block has one to three sizes, each at least 1"));
        }
        Ok([0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1)))
    }

    fn shape(&self, file: &File<'a>) -> Result<Shape> {
        let (grid, block) = (self.dimensions(file.grid)?, self.dimensions(file.block)?);
        let threads = block.iter().fold(1u32, |threads, &size| threads.saturating_mul(size));
        if let Some(part) = file.block.filter(|_| threads > BLOCK_THREADS) {
            return Err(self.error(part, format!("a block has at most {BLOCK_THREADS} threads")));
        }
        if let Some(part) = file.grid.filter(|_| grid.iter().any(|&side| side > GRID_SIDE)) {
            return Err(self.error(part, format!("a grid has at most {GRID_SIDE} blocks along a side")));
        }
        let dynamic_shared_bytes = file.shared_bytes.map_or(Ok(0), |part| self.parse(part.get()))?;
        if let Some(part) = file.shared_bytes.filter(|_| dynamic_shared_bytes > DYNAMIC_SHARED_BYTES) {
            return Err(
                self.error(part, format!("a block has at most {DYNAMIC_SHARED_BYTES} bytes of dynamic shared memory"))
            );
        }
        Ok(Shape { grid, block, dynamic_shared_bytes })
    }

    fn launch(&mut self) -> Result<Launch> {
        #[derive(Deserialize)]
        #[serde(expecting = "a launch")]
        struct Versioned {
            version: Option<u32>,
        }
        let text = self.text;
        if let Some(version) = self.parse::<Versioned>(text)?.version.filter(|&version| version > VERSION) {
            return Err(Diagnostic::error(
                "launch",
                Span::NONE,
                format!("this launch has version {version}, and needs a newer Warpglass"),
            ));
        }
        let file: File<'a> = self.parse(text)?;
        let has_kernel_keys = file.kernel.is_some() || file.grid.or(file.block).or(file.shared_bytes).is_some();
        if let Some(part) = file.function.filter(|_| has_kernel_keys) {
            return Err(self.error(part, "a launch of a host function has no kernel, grid, block or shared bytes"));
        }
        let function = file.function.map(|part| self.parse(part.get())).transpose()?;
        let (shape, mut arguments) = (self.shape(&file)?, Vec::<Argument>::new());
        for (index, &part) in file.args.iter().enumerate() {
            let name = format!("arg{index}");
            let alias = self.alias(part, &name, &arguments)?;
            let all = alias.map_or_else(|| self.arguments(part, &name, arguments.len()), |alias| Ok(vec![alias]))?;
            let argument = &all[0];
            if arguments.iter().any(|other| other.contents.name == argument.contents.name) {
                return Err(self.error(part, format!("two arguments are named `{}`", argument.contents.name)));
            }
            arguments.extend(all);
        }
        let fill = |part: &'a RawValue| {
            self.arguments(part, "", 0).map(|mut all| all.swap_remove(0).contents).map(|it| (it.name, it.bytes))
        };
        let globals = file.globals.into_iter().map(fill).collect::<Result<_>>()?;
        Ok(Launch { kernel: file.kernel, function, shape, arguments, globals })
    }
}

/// Blanks a byte-order mark, no-break spaces and a Markdown fence, and leaves all else at its offset.
pub(crate) fn tidy(text: &str) -> String {
    let inside = warpglass_ir::text::inside_fence(text);
    (" ".repeat(inside.start) + &text[inside]).replace('\u{feff}', "   ").replace('\u{a0}', "  ")
}

/// The buffers as they are before the launch.
pub fn initial_buffers(request: &Request) -> Vec<Buffer> {
    Launch::of(request).ok().flatten().map(|launch| launch.untouched_result().buffers).unwrap_or_default()
}

impl Launch {
    /// The request's launch, if it has one.
    pub fn of(request: &Request) -> std::result::Result<Option<Launch>, Failure> {
        let read = |text: &str| {
            let launch = Reader { text: &tidy(text), bytes_left: BUFFER_BYTES }.launch();
            launch.map_err(|error| Locator::new(Input::Launch, text).fail(error))
        };
        request.launch.as_deref().map(read).transpose()
    }

    /// The same, unless it is of a host function.
    pub fn of_kernel(request: &Request) -> std::result::Result<Option<Launch>, Failure> {
        Ok(Launch::of(request)?.filter(|launch| launch.function.is_none()))
    }

    pub fn missing() -> Failure {
        Failure::in_options("running a kernel needs a launch, which gives its grid, block and arguments")
    }

    pub fn or_main(launch: Option<Launch>, pipeline: &Pipeline<'_>) -> std::result::Result<Launch, Failure> {
        let main = pipeline.module.find_global("main").filter(|&id| !pipeline.module.is_kernel(id));
        let skipped = |name: &str| {
            let subject = format!("the host function `{name}` is skipped");
            pipeline.warnings.iter().find(|it| it.message.starts_with(&subject))
        };
        let has_main = main.is_some() || skipped("main").is_some();
        let of_main = (has_main && pipeline.request.kernel.is_none()).then(|| Launch {
            kernel: None,
            function: Some("main".to_owned()),
            shape: Shape { grid: [1; 3], block: [1; 3], dynamic_shared_bytes: 0 },
            arguments: Vec::new(),
            globals: Vec::new(),
        });
        let launch = launch.or(of_main).ok_or_else(Launch::missing)?;
        match launch.function.as_deref().and_then(skipped) {
            Some(reason) => {
                Err(Failure { diagnostics: vec![crate::Diagnostic { severity: "error".into(), ..reason.clone() }] })
            }
            None => Ok(launch),
        }
    }

    pub fn has_aliases(&self) -> bool {
        self.arguments.iter().any(|argument| matches!(argument.passing, Passing::Alias { .. }))
    }

    /// The result of a run that has yet to change anything.
    pub fn untouched_result(&self) -> RunResult {
        let buffers =
            self.arguments.iter().filter(|it| it.passing == Passing::Buffer).map(|it| it.contents.clone()).collect();
        let (stats, (lines, findings, stdout, stderr, events, warnings)) =
            (Stats { threads: self.shape.threads(), ..Stats::default() }, Default::default());
        RunResult {
            buffers,
            launches: 1,
            stats,
            lines,
            findings,
            stdout,
            stderr,
            exit_status: 0,
            events,
            gpu_milliseconds: None,
            warnings,
        }
    }

    pub fn for_simulator(self) -> sim::Launch {
        let convert = |Argument { passing, contents: Buffer { name, element_type, bytes } }| match passing {
            Passing::Buffer => {
                sim::Argument::Buffer { name, element_size: ElementType::size(element_type) as u64, bytes }
            }
            Passing::Alias { of, offset } => sim::Argument::Alias { of, offset },
            Passing::Number | Passing::Bytes => sim::Argument::Value(bytes),
        };
        sim::Launch {
            shape: self.shape,
            arguments: self.arguments.into_iter().map(convert).collect(),
            globals: self.globals,
        }
    }
}
