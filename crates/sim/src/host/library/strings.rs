//! `<string.h>` and `<ctype.h>`, in the C locale.

use crate::host::access::Reach;
use crate::host::calls::{Arguments, Routine, Served, value};
use crate::host::heap::Role;
use crate::host::machine::{Halting, Machine};

const ALL: u64 = u64::MAX;

/// The tests of `<ctype.h>`, in the order of their bits in glibc's table.
const CLASSES: [fn(&u8) -> bool; 12] = [
    u8::is_ascii_uppercase,
    u8::is_ascii_lowercase,
    u8::is_ascii_alphabetic,
    u8::is_ascii_digit,
    u8::is_ascii_hexdigit,
    |byte| matches!(byte, b' ' | 9..=13),
    |byte| matches!(byte, b' '..=b'~'),
    u8::is_ascii_graphic,
    |byte| matches!(byte, b' ' | b'\t'),
    u8::is_ascii_control,
    u8::is_ascii_punctuation,
    u8::is_ascii_alphanumeric,
];

fn is_in_class<const CLASS: usize>(_: &mut Machine, arguments: &Arguments) -> Served {
    value(u8::try_from(arguments[0]).is_ok_and(|byte| CLASSES[CLASS](&byte)))
}

fn change_case(character: i32, change: fn(&u8) -> u8) -> u32 {
    u8::try_from(character).map_or(character as u32, |byte| change(&byte).into())
}

/// glibc's headers look characters from -128 to 255 up in tables, through a pointer to a pointer.
fn table(machine: &mut Machine, name: &'static str, size: usize, entry: fn(i32) -> u32) -> Served {
    if !machine.library.texts.contains_key(name) {
        let bytes: Vec<_> = (-128..256).flat_map(|it| entry(it).to_le_bytes().into_iter().take(size)).collect();
        let zero = machine.allocate_filled(name, &bytes, Role::Constant)? + 128 * size as u64;
        let pointer = machine.allocate_filled(name, &zero.to_le_bytes(), Role::Constant)?;
        machine.library.texts.insert(name, pointer);
    }
    value(machine.library.texts[name])
}

fn classes_of(character: i32) -> u32 {
    let has = |class: usize| u8::try_from(character).is_ok_and(|byte| CLASSES[class](&byte));
    (0..CLASSES.len()).fold(0u16, |bits, class| bits | u16::from(has(class)) << class).swap_bytes().into()
}

fn compare(machine: &mut Machine, arguments: &Arguments, most: u64, is_text: bool, fold: fn(&u8) -> u8) -> Served {
    for at in 0..most {
        let mut byte = |side: usize| machine.load(arguments[side].wrapping_add(at), 1).map(|bits| fold(&(bits as u8)));
        let (left, right) = (byte(0)?, byte(1)?);
        machine.steps += 1;
        if left != right || is_text && left == 0 {
            return value((i32::from(left) - i32::from(right)) as u32);
        }
    }
    value(0u32)
}

/// Gives the address of the zero at the end of the copy.
fn copy_text(machine: &mut Machine, to: u64, from: u64, most: u64) -> Halting<u64> {
    let text = machine.string(from, most)?;
    machine.write_string(to, &text).map(|()| to + text.len() as u64)
}

fn append(machine: &mut Machine, arguments: &Arguments, most: u64) -> Served {
    let end = machine.string(arguments[0], ALL)?.len() as u64 + arguments[0];
    copy_text(machine, end, arguments[1], most).and(value(arguments[0]))
}

fn duplicate(machine: &mut Machine, arguments: &Arguments, most: u64) -> Served {
    let size = machine.string(arguments[0], most)?.len() as u64 + 1;
    let copy = super::stdlib::allocate(machine, arguments, size)?;
    copy_text(machine, copy, arguments[0], most).and(value(copy))
}

/// The address of what `search` finds in a string with its zero, or null.
fn find(machine: &mut Machine, start: u64, search: impl FnOnce(&[u8]) -> Option<usize>) -> Served {
    let mut text = machine.string(start, ALL)?;
    text.push(0);
    value(search(&text).map_or(0, |at| start + at as u64))
}

/// How many bytes at the start of a string are in a set, or else are not.
fn span(machine: &mut Machine, start: u64, set: u64, is_inside: bool) -> Halting<u64> {
    let (set, mut length) = (machine.string(set, ALL)?, 0);
    while Some(machine.load(start.wrapping_add(length), 1)? as u8)
        .is_some_and(|it| it != 0 && set.contains(&it) == is_inside)
    {
        (length, machine.steps) = (length + 1, machine.steps + 1 + set.len() as u64 / 16);
    }
    Ok(length)
}

fn next_token(machine: &mut Machine, arguments: &Arguments) -> Served {
    let rest = if arguments[0] == 0 { machine.library.next_token } else { arguments[0] };
    let start = rest + span(machine, rest, arguments[1], true)?;
    let end = start + span(machine, start, arguments[1], false)?;
    let has_more = machine.load(end, 1)? != 0;
    machine.library.next_token = end + u64::from(has_more);
    if has_more {
        machine.store(end, 1, 0)?;
    }
    value(if start == end { 0 } else { start })
}

pub fn routine(name: &str) -> Option<Routine> {
    Some(match name {
        "memcpy" | "memmove" | "__memcpy_chk" => |it, a| it.copy(a[0], a[1], a[2], Reach::Host).and(value(a[0])),
        "memset" | "__memset_chk" => |it, a| it.set_bytes(a[0], a[1].into(), a[2], Reach::Host).and(value(a[0])),
        "bzero" => |it, a| it.set_bytes(a[0], 0.into(), a[1], Reach::Host).and(value(a[0])),
        "memcmp" | "bcmp" => |it, a| compare(it, a, a[2], false, |&byte| byte),
        "memchr" => |it, a| {
            for address in (0..a[2]).map(|at| a[0].wrapping_add(at)) {
                it.steps += 1;
                if it.load(address, 1)? == a[1] & 0xff {
                    return value(address);
                }
            }
            value(0u64)
        },
        "strlen" => |it, a| value(it.string(a[0], ALL)?.len() as u64),
        "strnlen" => |it, a| value(it.string(a[0], a[1])?.len() as u64),
        "strcmp" | "strcoll" => |it, a| compare(it, a, ALL, true, |&byte| byte),
        "strncmp" => |it, a| compare(it, a, a[2], true, |&byte| byte),
        "strcasecmp" => |it, a| compare(it, a, ALL, true, u8::to_ascii_lowercase),
        "strncasecmp" => |it, a| compare(it, a, a[2], true, u8::to_ascii_lowercase),
        "strcpy" => |it, a| copy_text(it, a[0], a[1], ALL).and(value(a[0])),
        "stpcpy" => |it, a| value(copy_text(it, a[0], a[1], ALL)?),
        "strncpy" => |it, a| {
            let text = it.string(a[1], a[2])?;
            it.set_bytes(a[0], 0.into(), a[2], Reach::Host)?;
            it.write_bytes(a[0], &text, &[], Reach::Host).and(value(a[0]))
        },
        "strcat" => |it, a| append(it, a, ALL),
        "strncat" => |it, a| append(it, a, a[2]),
        "strdup" => |it, a| duplicate(it, a, ALL),
        "strndup" => |it, a| duplicate(it, a, a[1]),
        "strchr" => |it, a| find(it, a[0], |text| text.iter().position(|&byte| byte == a[1] as u8)),
        "strrchr" => |it, a| find(it, a[0], |text| text.iter().rposition(|&byte| byte == a[1] as u8)),
        "strstr" => |it, a| {
            let part = it.string(a[1], ALL)?;
            find(it, a[0], |text| (0..text.len()).find(|&at| text[at..].starts_with(&part)))
        },
        "strpbrk" => |it, a| {
            let end = a[0] + span(it, a[0], a[1], false)?;
            value(if it.load(end, 1)? == 0 { 0 } else { end })
        },
        "strspn" => |it, a| value(span(it, a[0], a[1], true)?),
        "strcspn" => |it, a| value(span(it, a[0], a[1], false)?),
        "strtok" => next_token,
        "isupper" => is_in_class::<0>,
        "islower" => is_in_class::<1>,
        "isalpha" => is_in_class::<2>,
        "isdigit" => is_in_class::<3>,
        "isxdigit" => is_in_class::<4>,
        "isspace" => is_in_class::<5>,
        "isprint" => is_in_class::<6>,
        "isgraph" => is_in_class::<7>,
        "isblank" => is_in_class::<8>,
        "iscntrl" => is_in_class::<9>,
        "ispunct" => is_in_class::<10>,
        "isalnum" => is_in_class::<11>,
        "toupper" => |_, a| value(change_case(a.int(0), u8::to_ascii_uppercase)),
        "tolower" => |_, a| value(change_case(a.int(0), u8::to_ascii_lowercase)),
        "__ctype_b_loc" => |it, _| table(it, "the table of character classes", 2, classes_of),
        "__ctype_toupper_loc" => {
            |it, _| table(it, "the table of capitals", 4, |it| change_case(it, u8::to_ascii_uppercase))
        }
        "__ctype_tolower_loc" => {
            |it, _| table(it, "the table of small letters", 4, |it| change_case(it, u8::to_ascii_lowercase))
        }
        _ => return None,
    })
}
