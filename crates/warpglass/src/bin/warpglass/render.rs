//! Diagnostics and results, for a terminal.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::fmt::Write;
use warpglass::playground::FunctionFacts;
use warpglass::{Diagnostic, Finding, Location, RunResult, Stats};

/// How many of a buffer's elements a summary shows.
const PREVIEW: usize = 8;
/// How many characters of a source line stand beside its counters.
const CODE_PREVIEW: usize = 70;

/// The bytes of `text`, in which every line ends with a line feed, that a location covers on its first line.
fn byte_range(text: &str, location: Location) -> std::ops::Range<usize> {
    let bytes = location.bytes_in(text);
    bytes.start..text[bytes.clone()].find('\n').map_or(bytes.end, |length| bytes.start + length)
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The bytes of a line, without the spaces around them.
fn line_range(text: &str, line: u32) -> Option<std::ops::Range<usize>> {
    let content = text.lines().nth((line as usize).checked_sub(1)?)?.trim();
    let start = content.as_ptr() as usize - text.as_ptr() as usize;
    Some(start..start + content.len())
}

/// `file` is the name and the text of the input that the diagnostic is about.
pub fn diagnostic(diagnostic: &Diagnostic, file: Option<(&str, &str)>) -> String {
    let level = if diagnostic.severity == "error" { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(&diagnostic.rule));
    let text = file.map(|file| with_line_feeds(file.1)).unwrap_or_default();
    if let Some((name, _)) = file {
        let labels = diagnostic
            .labels
            .iter()
            .map(|label| AnnotationKind::Context.span(byte_range(&text, label.location)).label(&label.message));
        let primary = AnnotationKind::Primary.span(byte_range(&text, diagnostic.location));
        group = group.element(Snippet::source(&text).path(name).annotation(primary).annotations(labels));
    }
    Renderer::styled().render(&[group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)))])
}

pub fn finding(finding: &Finding, (name, text): (&str, &str)) -> String {
    let text = with_line_feeds(text);
    let times = if finding.count > 1 { format!("{} times", finding.count) } else { String::new() };
    let primary = AnnotationKind::Primary.span(line_range(&text, finding.line).unwrap_or_default()).label(times);
    let other = finding.other_line.filter(|&line| line != finding.line).and_then(|line| line_range(&text, line));
    let snippet = Snippet::source(&text)
        .path(name)
        .annotation(primary)
        .annotations(other.map(|it| AnnotationKind::Context.span(it)));
    Renderer::styled().render(&[Level::ERROR.primary_title(&finding.message).id(&finding.kind).element(snippet)])
}

pub fn line_table(result: &RunResult, source: &str) -> String {
    let source = with_line_feeds(source);
    let lines: Vec<&str> = source.lines().collect();
    let mut text = "\n line    issued  lanes  divergent   sectors    needed  conflicts  barriers\n".to_owned();
    for it in &result.lines {
        let code = preview(&lines, it.line);
        let [divergent, touched, needed, conflicts, barriers] =
            [it.divergent_branches, it.sectors_touched, it.sectors_needed, it.bank_conflicts, it.barriers]
                .map(|count| if count == 0 { String::new() } else { count.to_string() });
        let (line, issued, lanes) = (it.line, it.instructions, average(it.active_lanes, it.instructions));
        let _ = writeln!(
            text,
            "{line:5}{issued:10}{lanes:7.1}{divergent:>11}{touched:>10}{needed:>10}{conflicts:>11}{barriers:>10}  {code}"
        );
    }
    text
}

fn preview(lines: &[&str], line: u32) -> String {
    let code = lines.get((line as usize).wrapping_sub(1)).map_or("", |line| line.trim());
    code.chars().map(|it| if it.is_control() { ' ' } else { it }).take(CODE_PREVIEW).collect()
}

/// What a kernel takes, and the registers that are live at each of its lines.
pub fn resources(kernel: &warpglass::Resources, source: &str) -> String {
    let source = with_line_feeds(source);
    let lines: Vec<&str> = source.lines().collect();
    let mut text = format!("{}: {}\n line  scalar  vector\n", kernel.kernel.escape_debug(), kernel.summary);
    for it in &kernel.pressure {
        let _ = writeln!(text, "{:5}{:8}{:8}  {}", it.line, it.scalar, it.vector, preview(&lines, it.line));
    }
    text
}

/// JSON with a line for each block, loop, value and access, so that it can be read and searched as it is.
pub fn analyses(functions: &[FunctionFacts]) -> String {
    fn list(key: &str, items: &[impl serde::Serialize]) -> String {
        let lines: Vec<_> = items.iter().map(|item| format!("\n    {}", json(item))).collect();
        format!(",\n  \"{key}\": [{}]", lines.join(","))
    }
    fn json(item: &impl serde::Serialize) -> String {
        serde_json::to_string(item).unwrap_or_default()
    }
    let function = |it: &FunctionFacts| {
        let lists = [
            list("blocks", &it.blocks),
            list("loops", &it.loops),
            list("values", &it.values),
            list("accesses", &it.accesses),
        ];
        format!("{{\"name\": {}, \"line\": {}{}}}", json(&it.name), it.line, lists.concat())
    };
    format!("[{}]\n", functions.iter().map(function).collect::<Vec<_>>().join(",\n"))
}

fn average(sum: u64, count: u64) -> f64 {
    sum as f64 / count.max(1) as f64
}

/// What a program prints must not steer the terminal.
fn harmless(printed: &str) -> String {
    let mut text = printed.replace(|it: char| it.is_control() && !it.is_whitespace(), "\u{fffd}");
    text.extend((!text.is_empty() && !text.ends_with('\n')).then_some('\n'));
    text
}

pub fn errors_and_status(result: &RunResult) -> String {
    let status = (result.exit_status != 0).then(|| format!("the program exits with status {}\n", result.exit_status));
    harmless(&result.stderr) + &status.unwrap_or_default()
}

pub fn summary(result: &RunResult) -> String {
    let mut text = harmless(&result.stdout);
    for buffer in &result.buffers {
        let shown: Vec<_> = buffer.elements().take(PREVIEW).map(|element| element.to_string()).collect();
        let (len, name) = (buffer.elements().len(), buffer.name.escape_debug());
        let _ = writeln!(
            text,
            "{name}: {}[{len}] = {}{}",
            buffer.element_type,
            shown.join(", "),
            if len > PREVIEW { ", …" } else { "" }
        );
    }
    if result.launches == 0 {
        return text;
    }
    let Stats {
        threads,
        instructions,
        divergent_branches,
        sectors_touched,
        sectors_needed,
        bank_conflicts,
        barriers,
        ..
    } = result.stats;
    let lanes = average(result.stats.active_lanes, instructions);
    text + &format!(
        "threads: {threads}; instructions issued: {instructions}, with {lanes:.1} lanes active on average\n\
         divergent branches: {divergent_branches}; barriers: {barriers}; bank conflicts: {bank_conflicts}; \
         sectors: {sectors_touched} touched, {sectors_needed} needed\n"
    )
}
