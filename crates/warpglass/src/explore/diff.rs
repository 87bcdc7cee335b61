//! The changes between two listings. A pass that removes one value renumbers all after it, which is no change.
//!
//! Lines are matched with their numbers masked. The definitions that match then say which old name is which new one,
//! and a matched line has changed only if it now uses another value.

use crate::Listing;
use imara_diff::{Algorithm, Diff, InternedInput};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Kept,
    Removed,
    Added,
}

/// Unchanged lines are shown within so many of a change.
const CONTEXT: usize = 6;

struct Line<'a> {
    text: &'a str,
    masked: String,
    /// Without their sigils.
    locals: Vec<&'a str>,
    /// Whether the first of them is defined here. A function's head defines all.
    defines: bool,
}

/// What is left of a name without the number that only makes it unique.
fn stem(name: &str) -> &str {
    let front = name.trim_end_matches(|it: char| it.is_ascii_digit());
    if front.len() < name.len() && (front.len() < 2 || front.ends_with('.')) {
        front.trim_end_matches('.')
    } else {
        name
    }
}

fn read(text: &str) -> Line<'_> {
    let name_length =
        |rest: &str| rest.find(|it: char| !it.is_ascii_alphanumeric() && !"$._-".contains(it)).unwrap_or(rest.len());
    // Machine IR notes how many registers are live, which any change nearby alters.
    let code = text.split_once("; live:").map_or(text, |parts| parts.0.trim_end());
    if let Some(label) = code.strip_suffix(':').filter(|label| name_length(label) == label.len()) {
        return Line { text, masked: format!("{}:", stem(label)), locals: vec![label], defines: true };
    }
    let (mut masked, mut locals, mut rest) = (String::new(), Vec::new(), code);
    while let Some(at) = rest.find(['%', '!', '#']) {
        let (name, after) = rest[at + 1..].split_at(name_length(&rest[at + 1..]));
        masked += &rest[..=at];
        masked += stem(name);
        locals.extend(rest[at..].starts_with('%').then_some(name));
        rest = after;
    }
    let defines = code.trim_start().starts_with('%') || code.starts_with('\t');
    Line { text, masked: masked + rest, locals, defines }
}

/// Each old line's position and its new one's, in order. Either may be missing.
fn align(old: &[Line<'_>], new: &[Line<'_>]) -> Vec<(Option<usize>, Option<usize>)> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().map(|line| line.masked.as_str()));
    input.update_after(new.iter().map(|line| line.masked.as_str()));
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_no_heuristic(&input);
    let (mut before, mut after, mut rows) = (0, 0, Vec::new());
    while before < old.len() || after < new.len() {
        let is_removed = before < old.len() && diff.is_removed(before as u32);
        let is_added = !is_removed && after < new.len() && diff.is_added(after as u32);
        rows.push(((!is_added).then_some(before), (!is_removed).then_some(after)));
        (before, after) = (before + usize::from(!is_added), after + usize::from(!is_removed));
    }
    rows
}

/// The changes and the lines around them, as one listing.
pub(super) fn merge(before: &Listing, after: &Listing) -> (Listing, Vec<Change>) {
    let [old, new] = [before, after].map(|listing| listing.text.lines().map(read).collect::<Vec<_>>());
    let mut rows = Vec::new();
    let is_machine = !before.text.contains("define ");
    let starts_function = |row: &(Option<usize>, _)| {
        row.0.is_some_and(|at| {
            if is_machine {
                super::trim::machine_function(old[at].text).is_some()
            } else {
                old[at].text.starts_with("define ")
            }
        })
    };
    for function in align(&old, &new).chunk_by(|_, next| !starts_function(next)) {
        // `None` for a value whose definition has gone.
        let mut heirs = HashMap::new();
        for (old, new) in function.iter().filter_map(|&(from, to)| Some((&old[from?], to.map(|to| &new[to])))) {
            let defined = if old.text.starts_with("define ") { old.locals.len() } else { old.defines.into() };
            for (index, &name) in old.locals.iter().enumerate().take(defined) {
                let heir = heirs.entry(name).or_insert(None);
                *heir = heir.or(new.map(|new| new.locals[index]));
            }
        }
        let is_same =
            |(was, is): (&&str, &&str)| heirs.get(was).copied().flatten().map_or(was == is, |heir| heir == *is);
        for &(from, to) in function {
            match from.zip(to) {
                Some((from, to)) if old[from].locals.iter().zip(&new[to].locals).all(is_same) => {
                    rows.push((Change::Kept, to))
                }
                _ => rows
                    .extend(from.map(|at| (Change::Removed, at)).into_iter().chain(to.map(|at| (Change::Added, at)))),
            }
        }
    }
    rows.chunk_by_mut(|a, b| (a.0 == Change::Kept) == (b.0 == Change::Kept))
        .for_each(|run| run.sort_by_key(|row| row.0 == Change::Added));
    let (mut merged, mut changes) = (Listing::default(), Vec::new());
    let mut add = |change, text: &str, origin: Option<&u32>| {
        merged.text.extend([text, "\n"]);
        merged.origins.push(origin.copied().unwrap_or(0));
        changes.push(change);
    };
    let is_near_change = |index: usize| {
        rows[index.saturating_sub(CONTEXT)..rows.len().min(index + CONTEXT + 1)].iter().any(|row| row.0 != Change::Kept)
    };
    let is_shown = |&index: &usize| is_near_change(index) || new[rows[index].1].text.starts_with("define ");
    let shown: Vec<_> = (0..rows.len()).filter(is_shown).collect();
    if rows.iter().all(|row| row.0 == Change::Kept) {
        add(Change::Kept, "; Nothing has changed.", None);
        return (merged, changes);
    }
    let mut next = 0;
    for index in shown.into_iter().chain([rows.len()]) {
        if index > next {
            add(Change::Kept, &format!("; ⋯ {} unchanged", index - next), None);
        }
        match rows.get(index) {
            Some(&(Change::Removed, at)) => add(Change::Removed, old[at].text, before.origins.get(at)),
            Some(&(change, at)) => add(change, new[at].text, after.origins.get(at)),
            None => {}
        }
        next = index + 1;
    }
    (merged, changes)
}
