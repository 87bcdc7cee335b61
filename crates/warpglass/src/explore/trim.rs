//! Cutting a listing down to one function, and folding away what is not code.

use super::Question;
use crate::{Listing, Target};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Ir,
    Machine,
    Output(Target),
}

/// The name of the function that starts at this line.
pub(super) fn machine_function(line: &str) -> Option<&str> {
    line.strip_suffix(':').filter(|name| !name.starts_with(['.', '\t']))
}

pub(super) fn function_lines(text: &str, syntax: Syntax, name: Option<&str>) -> Option<Range<usize>> {
    let name = name.filter(|_| !matches!(syntax, Syntax::Output(_)))?;
    let call = format!("@{name}(");
    let starts = |line: &str| match syntax {
        Syntax::Ir => line.starts_with("define ") && line.find('@').is_some_and(|at| line[at..].starts_with(&call)),
        _ => machine_function(line) == Some(name),
    };
    let mut lines = text.lines();
    let start = lines.position(starts)?;
    let rest =
        lines.take_while(|&line| if syntax == Syntax::Ir { line != "}" } else { machine_function(line).is_none() });
    Some(start..start + 1 + rest.count() + usize::from(syntax == Syntax::Ir))
}

/// Without the attachments and attribute groups at its end.
fn bare(line: &str) -> String {
    let (mut rest, brace) = line.strip_suffix(" {").map_or((line, ""), |head| (head, " {"));
    let is_reference = |word: &str| {
        word.strip_prefix(['!', '#']).is_some_and(|name| {
            !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || "._-".contains(it))
        })
    };
    while let Some((front, _)) = rest.rsplit_once(' ').filter(|(_, last)| is_reference(last)) {
        rest = front.strip_suffix(',').unwrap_or(front);
    }
    format!("{rest}{brace}")
}

pub(super) fn trim(listing: Listing, syntax: Syntax, question: &Question) -> Listing {
    let chosen = function_lines(&listing.text, syntax, question.function.as_deref());
    if chosen.is_none() && !question.folds {
        return listing;
    }
    let (mut trimmed, mut is_in_metadata) = (Listing::default(), false);
    for (index, line) in
        listing.text.lines().enumerate().filter(|(index, _)| chosen.as_ref().is_none_or(|lines| lines.contains(index)))
    {
        let start = line.trim_start();
        let starts_with_any = |fronts: &[&str]| fronts.iter().any(|front| start.starts_with(front));
        is_in_metadata |= syntax == Syntax::Output(Target::Amdgcn) && start.starts_with(".amdgpu_metadata");
        let is_folded = match syntax {
            Syntax::Ir => {
                starts_with_any(&["!", "attributes ", "#dbg_", "target ", "source_filename", "call void @llvm.dbg."])
            }
            Syntax::Output(Target::Amdgcn) => is_in_metadata || start.starts_with('.') && !start.ends_with(':'),
            Syntax::Output(Target::Spirv) => {
                starts_with_any(&[";", "OpName", "OpMemberName", "OpDecorate", "OpMemberDecorate"])
            }
            Syntax::Output(Target::Ptx) => starts_with_any(&[".reg", ".version", ".target", ".address_size"]),
            _ => false,
        };
        let is_spare = line.is_empty() && (trimmed.text.is_empty() || trimmed.text.ends_with("\n\n"));
        if !(question.folds && (is_folded || is_spare)) {
            trimmed.text += &if question.folds && syntax == Syntax::Ir { bare(line) } else { line.to_owned() };
            trimmed.text.push('\n');
            trimmed.origins.extend(listing.origins.get(index));
        }
    }
    trimmed
}
