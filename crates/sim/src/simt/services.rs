//! The functions by which device code prints and asserts, in CUDA, HIP and OpenCL.

use super::data::Work;
use super::program::{Call, Output};
use crate::definedness::Shadow;
use crate::format::{self, Arguments};
use crate::memory::Verb;
use crate::{Finding, FindingKind, lanes};
use rustc_hash::FxHashMap;

/// Longer strings are cut, and so are messages that HIP builds of more parts.
const STRING_BYTES: u64 = 1 << 16;
const MESSAGE_PARTS: usize = 256;

/// Pointers arrive as generic ones, and floats as doubles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Service {
    /// The arguments follow the format.
    Printf,
    /// The arguments lie in memory, each aligned to its size.
    Vprintf,
    /// Takes the condition's text, the file and the line.
    AssertFail,
    /// HIP builds a message in several calls.
    BeginMessage {
        is_error: bool,
    },
    AppendString,
    AppendNumbers,
}

impl Service {
    /// With the fewest arguments that it takes.
    pub fn named(name: &str) -> Option<(Service, usize)> {
        Some(match name {
            "printf" | "_Z6printfPU3AS2Kcz" => (Service::Printf, 1),
            "vprintf" => (Service::Vprintf, 2),
            "__assertfail" | "__assert_fail" | "_Z13__assert_failPKcS0_jS0_" => (Service::AssertFail, 3),
            "__ockl_printf_begin" | "__ockl_fprintf_stdout_begin" => (Service::BeginMessage { is_error: false }, 0),
            "__ockl_fprintf_stderr_begin" => (Service::BeginMessage { is_error: true }, 0),
            "__ockl_printf_append_string_n" | "__ockl_fprintf_append_string_n" => (Service::AppendString, 4),
            "__ockl_printf_append_args" | "__ockl_fprintf_append_args" => (Service::AppendNumbers, 10),
            _ => return None,
        })
    }
}

enum Part {
    Number(u64),
    Text(Vec<u8>),
}

#[derive(Default)]
struct Message {
    is_error: bool,
    parts: Vec<Part>,
}

/// By lane.
#[derive(Default)]
pub struct Messages {
    unfinished: FxHashMap<usize, Message>,
    errors: FxHashMap<usize, String>,
}

/// One lane's view of memory.
struct Reader<'a, 'w> {
    work: &'a mut Work<'w>,
    lane: usize,
}

impl Reader<'_, '_> {
    fn checked(&mut self, (bits, shadow): (u64, Shadow)) -> u64 {
        self.work.context.report_use(self.work.site, self.lane, "prints", shadow);
        bits
    }

    fn number(&mut self, address: u64, size: u64) -> Option<u64> {
        self.work.read_number(self.lane, address, size).map(|value| self.checked(value))
    }

    fn string(&mut self, address: u64, most: u64) -> Vec<u8> {
        if address == 0 {
            return b"(null)".to_vec();
        }
        let byte = |at: u64| self.number(address.wrapping_add(at), 1).filter(|&byte| byte != 0).map(|byte| byte as u8);
        let text: Vec<u8> = (0..most.min(STRING_BYTES)).map_while(byte).collect();
        self.work.context.steps += text.len() as u64 / 4;
        text
    }
}

/// Where `printf` finds its arguments.
enum Source {
    Memory(u64),
    Parts(std::vec::IntoIter<Part>),
}

impl Arguments for (&mut Reader<'_, '_>, Source) {
    fn number(&mut self, size: u64) -> Option<u64> {
        match &mut self.1 {
            Source::Memory(next) => {
                let address = next.checked_next_multiple_of(size)?;
                *next = address.wrapping_add(size);
                self.0.number(address, size)
            }
            Source::Parts(parts) => parts.next().map(|part| if let Part::Number(bits) = part { bits } else { 0 }),
        }
    }

    fn string(&mut self, most: u64) -> Option<Vec<u8>> {
        if let Source::Parts(parts) = &mut self.1
            && let [Part::Text(text), ..] = parts.as_mut_slice()
        {
            let text = std::mem::take(text);
            return parts.next().map(|_| text);
        }
        self.number(8).map(|address| self.0.string(address, most))
    }
}

impl Messages {
    pub fn serve(&mut self, work: &mut Work<'_>, service: Service, call: &Call, mask: u64) -> Result<(), Finding> {
        work.pass(&call.arguments, Verb::Read, mask);
        let first = work.rows.spare(call.arguments.len()) - call.arguments.len();
        for lane in lanes(mask) {
            let mut reader = Reader { work, lane };
            // HIP passes seven numbers, however few of them count.
            let used =
                |at: usize, count: u64| service != Service::AppendNumbers || !(2 + count as usize..9).contains(&at);
            let count = reader.work.rows.get(first + call.arguments.len().min(1), lane).min(7);
            let mut argument = |at: usize| {
                let (bits, shadow) = reader.work.rows.with_shadow(first + at, lane);
                let kept = crate::engine::ones(8 * call.arguments[at].size as u32) * u64::from(used(at, count));
                reader.checked((bits & kept, shadow.with_bits(shadow.bits & kept)))
            };
            let arguments: Vec<u64> = (0..call.arguments.len()).map(&mut argument).collect();
            self.serve_lane(&mut reader, service, &arguments)?;
            work.rows.set(Output::whole(first), lane, (0, Shadow::DEFINED));
        }
        work.pass(&call.results[..call.results.len().min(1)], Verb::Write, mask);
        Ok(())
    }

    fn serve_lane(&mut self, reader: &mut Reader<'_, '_>, service: Service, arguments: &[u64]) -> Result<(), Finding> {
        let (lane, numbers) = (reader.lane, |all: &[u64]| all.iter().copied().map(Part::Number).collect::<Vec<_>>());
        let (parts, is_last) = match service {
            Service::Printf | Service::Vprintf => {
                let pattern = reader.string(arguments[0], STRING_BYTES);
                let source = match service {
                    Service::Vprintf => Source::Memory(arguments[1]),
                    _ => Source::Parts(numbers(&arguments[1..]).into_iter()),
                };
                let text = format::format(&pattern, &mut (&mut *reader, source));
                reader.work.context.print(&text);
                return Ok(());
            }
            Service::AssertFail => {
                let [condition, file] =
                    [0, 1].map(|at| String::from_utf8_lossy(&reader.string(arguments[at], 1000)).into_owned());
                let action = format!("fails the assertion `{condition}` of {file}:{}", arguments[2]);
                return Err(reader.work.context.finding(FindingKind::Assertion, reader.work.site, lane, &action));
            }
            Service::BeginMessage { is_error } => {
                self.unfinished.insert(lane, Message { is_error, parts: Vec::new() });
                return Ok(());
            }
            Service::AppendString => (vec![Part::Text(reader.string(arguments[1], arguments[2]))], arguments[3]),
            Service::AppendNumbers => (numbers(&arguments[2..2 + arguments[1].min(7) as usize]), arguments[9]),
        };
        let message = self.unfinished.entry(lane).or_default();
        message.parts.extend(parts.into_iter().take(MESSAGE_PARTS - message.parts.len()));
        let Some(Message { is_error, parts }) = (is_last != 0).then(|| self.unfinished.remove(&lane)).flatten() else {
            return Ok(());
        };
        let mut source = (&mut *reader, Source::Parts(parts.into_iter()));
        let text = format::format(&source.string(STRING_BYTES).unwrap_or_default(), &mut source);
        match is_error {
            true => _ = self.errors.insert(lane, String::from_utf8_lossy(&text).trim_end().to_owned()),
            false => reader.work.context.print(&text),
        }
        Ok(())
    }

    /// HIP's `assert` writes to standard error, and then traps.
    pub fn last_words(&self, lane: usize) -> Option<(FindingKind, String)> {
        self.errors.get(&lane).map(|text| (FindingKind::Assertion, format!("stops after the message \"{text}\"")))
    }
}
