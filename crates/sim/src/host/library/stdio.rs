//! Printing, to standard output, standard error and strings.

use crate::FindingKind;
use crate::engine::ones;
use crate::format::{self, format};
use crate::host::access::Reach;
use crate::host::calls::{DONE, Routine, Served, value};
use crate::host::code::Cell;
use crate::host::machine::{Halt, Halting, Machine};

/// What `stdout` and `stderr` hold.
pub const STREAMS: [u64; 2] = [0xfff4_0000_0000_0010, 0xfff4_0000_0000_0020];

/// Where a format's arguments are.
enum Source<'a> {
    Listed(&'a [Cell]),
    /// In the `va_list` at this address.
    List(u64),
}

struct Reader<'a> {
    machine: &'a mut Machine,
    source: Source<'a>,
    fault: Option<Box<Halt>>,
}

impl Reader<'_> {
    fn next(&mut self) -> Halting<Cell> {
        match &mut self.source {
            Source::Listed(cells) => cells.split_off_first().copied().ok_or_else(|| {
                self.machine.fault(FindingKind::InvalidCall, "prints with fewer arguments than the format asks for")
            }),
            &mut Source::List(list) => {
                let next = self.machine.load(list.wrapping_add(8), 8)?;
                self.machine.store(list.wrapping_add(8), 8, next.wrapping_add(8))?;
                self.machine.load_as(next, 8, None)
            }
        }
    }

    fn keep_fault<T>(&mut self, outcome: Halting<T>) -> Option<T> {
        outcome.map_err(|fault| _ = self.fault.get_or_insert(fault)).ok()
    }
}

impl format::Arguments for Reader<'_> {
    fn number(&mut self, size: u64) -> Option<u64> {
        let (cell, mask) = (self.next(), ones(8 * size as u32));
        let cell = self.keep_fault(cell)?;
        Some(self.machine.defined(Cell { undefined: cell.undefined & mask, ..cell }, "prints") & mask)
    }

    fn string(&mut self, most: u64) -> Option<Vec<u8>> {
        let address = self.number(8)?;
        let text = if address == 0 { Ok(b"(null)".to_vec()) } else { self.machine.string(address, most) };
        self.keep_fault(text)
    }
}

fn render<'a>(machine: &'a mut Machine, pattern: u64, source: Source<'a>) -> Halting<Vec<u8>> {
    let pattern = machine.string(pattern, u64::MAX)?;
    let mut reader = Reader { machine, source, fault: None };
    let text = format(&pattern, &mut reader);
    reader.machine.steps += 100 + text.len() as u64;
    reader.fault.map_or(Ok(text), Err)
}

/// Gives the number of bytes.
fn write(machine: &mut Machine, stream: u64, text: &[u8]) -> Served {
    let position = STREAMS.iter().position(|&known| known == stream);
    let action = "writes to a stream that is neither `stdout` nor `stderr`";
    machine.print(position.ok_or_else(|| machine.fault(FindingKind::InvalidCall, action))?, text);
    value(text.len() as u64)
}

fn print(machine: &mut Machine, stream: u64, pattern: u64, source: Source<'_>) -> Served {
    let text = render(machine, pattern, source)?;
    write(machine, stream, &text)
}

fn print_into(machine: &mut Machine, (to, room): (u64, u64), pattern: u64, source: Source<'_>) -> Served {
    let text = render(machine, pattern, source)?;
    if room > 0 {
        machine.write_string(to, &text[..(text.len() as u64).min(room - 1) as usize])?;
    }
    value(text.len() as u64)
}

fn put_character(machine: &mut Machine, stream: u64, character: u64) -> Served {
    write(machine, stream, &[character as u8]).and(value(character & 0xff))
}

fn put_line(machine: &mut Machine, stream: u64, address: u64, end: &[u8]) -> Served {
    let text = machine.string(address, u64::MAX)?;
    write(machine, stream, &[&text, end].concat())
}

pub fn routine(name: &str) -> Option<Routine> {
    use Source::{List, Listed};
    Some(match name {
        "printf" => |it, a| print(it, STREAMS[0], a[0], Listed(a.from(1))),
        "__printf_chk" => |it, a| print(it, STREAMS[0], a[1], Listed(a.from(2))),
        "vprintf" => |it, a| print(it, STREAMS[0], a[0], List(a[1])),
        "fprintf" => |it, a| print(it, a[0], a[1], Listed(a.from(2))),
        "__fprintf_chk" => |it, a| print(it, a[0], a[2], Listed(a.from(3))),
        "vfprintf" => |it, a| print(it, a[0], a[1], List(a[2])),
        "sprintf" => |it, a| print_into(it, (a[0], u64::MAX), a[1], Listed(a.from(2))),
        "vsprintf" => |it, a| print_into(it, (a[0], u64::MAX), a[1], List(a[2])),
        "snprintf" => |it, a| print_into(it, (a[0], a[1]), a[2], Listed(a.from(3))),
        "vsnprintf" => |it, a| print_into(it, (a[0], a[1]), a[2], List(a[3])),
        "puts" => |it, a| put_line(it, STREAMS[0], a[0], b"\n"),
        "fputs" => |it, a| put_line(it, a[1], a[0], b""),
        "perror" => |it, a| put_line(it, STREAMS[1], a[0], b": Success\n"),
        "putchar" => |it, a| put_character(it, STREAMS[0], a[0]),
        "putc" | "fputc" => |it, a| put_character(it, a[1], a[0]),
        "fwrite" => |it, a| {
            let (bytes, undefined) = it.read_bytes(a[0], a[1].saturating_mul(a[2]), Reach::Host)?;
            it.defined(Cell { undefined: undefined.len() as u64, ..Cell::default() }, "prints");
            write(it, a[3], &bytes).and(value(if a[1] == 0 { 0 } else { a[2] }))
        },
        // Standard input is empty.
        "getchar" => |_, _| value(u32::MAX),
        "fflush" | "setbuf" | "setvbuf" => |_, _| DONE,
        _ => return None,
    })
}
