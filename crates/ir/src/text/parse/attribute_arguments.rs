//! What may stand between the brackets of `memory(…)`, `range(…)` and their kin, given as tidy text.

/// If `text` does not suit the attribute, an example of text that does.
pub(super) fn counterexample(key: &str, text: &str) -> Option<&'static str> {
    let items: Vec<_> = text.split(", ").collect();
    let are_numbers = items.len() <= 2 && items.iter().all(|item| item.parse::<u32>().is_ok());
    let (fits, example) = match key {
        "memory" => {
            (items.iter().enumerate().all(|(index, item)| is_effect(item, index == 0)), "read, argmem: readwrite")
        }
        "captures" => (text.split("ret: ").all(is_capture), "address, ret: provenance"),
        "nofpclass" => (is_class_list(text), "nan inf"),
        "range" => (is_range(text).unwrap_or(false), "i32 0, 1024"),
        "initializes" => (are_byte_ranges(text).unwrap_or(false), "(0, 4), (8, 12)"),
        "denormal_fpenv" => {
            let is_mode = |mode| matches!(mode, "ieee" | "preservesign" | "positivezero" | "dynamic");
            (
                items.iter().all(|item| item.trim_start_matches("float: ").split(" | ").all(is_mode)),
                "ieee, float: preservesign",
            )
        }
        "uwtable" => (matches!(text, "sync" | "async"), "sync"),
        "allocsize" => (are_numbers && items.first() != items.get(1), "0, 1"),
        "vscale_range" => (are_numbers, "1, 16"),
        "allockind" => {
            let is_kind = |kind| matches!(kind, "alloc" | "realloc" | "free" | "uninitialized" | "zeroed" | "aligned");
            (text.starts_with('"') && text.trim_matches('"').split(',').all(is_kind), "\"alloc,zeroed\"")
        }
        _ => return None,
    };
    (!fits).then_some(example)
}

/// Later versions of LLVM have one name for both kinds of a target's own memory.
pub(super) fn without_later_names(text: String) -> String {
    let Some((before, rest)) = text.split_once("target_mem: ") else { return text };
    let access = rest.split(',').next().unwrap_or(rest);
    format!("{before}target_mem0: {access}, target_mem1: {rest}")
}

/// The string attributes that LLVM 22 has for a later version's `denormal_fpenv(…)`.
pub(super) fn denormal_modes(text: &str) -> impl Iterator<Item = (&'static str, String)> {
    text.split(", ").map(|item| {
        let (key, modes) =
            item.strip_prefix("float: ").map_or(("denormal-fp-math", item), |it| ("denormal-fp-math-f32", it));
        (
            key,
            modes.replace(" | ", ",").replace("preservesign", "preserve-sign").replace("positivezero", "positive-zero"),
        )
    })
}

fn is_effect(item: &str, is_first: bool) -> bool {
    let (place, access) = item.split_once(": ").map_or((None, item), |(place, access)| (Some(place), access));
    let is_place = |it: &str| matches!(it, "argmem" | "inaccessiblemem" | "errnomem" | "target_mem0" | "target_mem1");
    place.map_or(is_first, is_place) && matches!(access, "none" | "read" | "write" | "readwrite")
}

fn is_capture(list: &str) -> bool {
    let list = list.trim_end_matches(", ");
    let is_part = |part| matches!(part, "address" | "address_is_null" | "provenance" | "read_provenance");
    matches!(list, "" | "none") || list.split(", ").all(is_part)
}

fn is_class_list(text: &str) -> bool {
    let is_class = |class: &str| {
        let unsigned = class.strip_prefix(['n', 'p']).filter(|_| class != "norm").unwrap_or(class);
        matches!(class, "all" | "nan" | "snan" | "qnan") || matches!(unsigned, "inf" | "norm" | "sub" | "zero")
    };
    text.parse::<u32>().map_or_else(|_| text.split(' ').all(is_class), |mask| (1..1 << 10).contains(&mask))
}

fn is_range(text: &str) -> Option<bool> {
    let (ty, bounds) = text.split_once(' ')?;
    let (bits, (low, high)) = (ty.strip_prefix('i')?.parse::<u32>().ok()?, bounds.split_once(", ")?);
    let fits = |bound: &str| match bound.parse::<i128>() {
        Ok(value) => bits > 126 || (bits > 0 && (-1 << (bits - 1)..1 << bits).contains(&value)),
        Err(_) => bits > 126 && bound.bytes().skip(1).all(|digit| digit.is_ascii_digit()),
    };
    Some(fits(low) && fits(high) && (low != high || low == "0"))
}

fn are_byte_ranges(text: &str) -> Option<bool> {
    let mut bounds = Vec::new();
    for range in text.strip_prefix('(')?.strip_suffix(')')?.split("), (") {
        let (low, high) = range.split_once(", ")?;
        bounds.extend([low.parse::<i64>().ok()?, high.parse().ok()?]);
    }
    Some(bounds.is_sorted_by(|earlier, later| earlier < later))
}
