//! A control-flow graph as SVG, for the page and for a file. Edges run in the gaps between rows and columns.

use std::fmt::Write;
use warpglass::playground::{Cell, Graph, Node, Overlay};

const WIDTH: i32 = 164;
const HEIGHT: i32 = 46;
const GAP_X: i32 = 44;
const GAP_Y: i32 = 38;
/// How many characters fit on a block's first line, and on its second.
const ROOM: [usize; 2] = [21, 28];
/// The page has these too, with its own colours.
const STYLE: &str = include_str!("../../../static/graph.css");

fn escaped(text: &str) -> String {
    let safe = text.chars().map(|it| if it.is_control() && it != '\n' { '\u{fffd}' } else { it });
    safe.collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn shortened(text: &str, room: usize) -> String {
    escaped(&if text.chars().count() > room {
        text.chars().take(room - 1).chain(['…']).collect()
    } else {
        text.to_owned()
    })
}

/// Of the middle of a block's top.
fn point(cell: Cell) -> (i32, i32) {
    (cell.column * (WIDTH + GAP_X), cell.row * (HEIGHT + GAP_Y))
}

/// Left, top, width and height.
pub fn bounds(graph: &Graph) -> [i32; 4] {
    let points = || graph.nodes.iter().map(|node| point(node.cell));
    let [left, right, top, bottom] = [
        points().map(|it| it.0).min(),
        points().map(|it| it.0).max(),
        points().map(|it| it.1).min(),
        points().map(|it| it.1).max(),
    ]
    .map(Option::unwrap_or_default);
    [left - WIDTH / 2 - GAP_X, top - GAP_Y, right - left + WIDTH + 2 * GAP_X, bottom - top + HEIGHT + 2 * GAP_Y]
}

/// `lane` keeps edges that share a gap apart.
fn route(from: Cell, to: Cell, spread: i32, lane: i32) -> String {
    let ((x1, top), (x2, y2)) = (point(from), point(to));
    let (x1, y1) = (x1 + spread, top + HEIGHT);
    if to.row == from.row + 1 {
        let x2 = if from.column == to.column { x1 } else { x2 + 24 * (from.column - to.column).signum() };
        return format!("M{x1} {y1}C{x1} {} {x2} {} {x2} {}V{}", y1 + 24, y2 - 26, y2 - 8, y2 - 2);
    }
    // Edges that go back pass on the right, and those that skip ahead on the left.
    let side = if to.row <= from.row { 1 } else { -1 };
    let channel = point(if (to.column - from.column) * side > 0 && side == 1 { to } else { from }).0
        + side * (WIDTH / 2 + 8 + 7 * lane);
    let (x1, x2, below, above) =
        (point(from).0 + side * 52, x2 + 52 * (channel - x2).signum(), y1 + 8 + 2 * lane, y2 - 14 - 2 * lane);
    format!("M{x1} {y1}V{below}H{channel}V{above}H{x2}V{}", y2 - 2)
}

/// A block's second line, and its class.
fn caption(graph: &Graph, node: &Node, overlay: Overlay) -> (String, String) {
    let count = format!("{} instruction{}", node.instructions, if node.instructions == 1 { "" } else { "s" });
    let values = node.uniform.len() + node.divergent.len();
    match overlay {
        Overlay::Dominators => (
            node.dominator.map_or("dominates all".to_owned(), |it| format!("under {}", graph.nodes[it].name)),
            String::new(),
        ),
        Overlay::Loops if node.loop_depth > 0 => {
            let role = match (node.is_header, node.trips) {
                (true, Some(trips)) => format!("header, ≤ {trips} trips"),
                (true, None) => "header".to_owned(),
                _ => "in a loop".to_owned(),
            };
            (format!("{role}, depth {}", node.loop_depth), format!("depth{}", node.loop_depth.min(3)))
        }
        Overlay::Divergence if values > 0 => (
            format!("{} divergent, {} uniform", node.divergent.len(), node.uniform.len()),
            if node.divergent.is_empty() { "" } else { "divergent" }.to_owned(),
        ),
        Overlay::Liveness if let Some(most) = node.most_live => {
            (format!("{} live on entry, peak {most}", node.live.len()), format!("depth{}", most.div_ceil(8).min(3)))
        }
        _ => (count, String::new()),
    }
}

fn details(node: &Node, overlay: Overlay) -> String {
    let lists = match overlay {
        Overlay::Divergence => vec![("Divergent", &node.divergent), ("Uniform", &node.uniform)],
        Overlay::Liveness => vec![("Live on entry", &node.live)],
        _ => Vec::new(),
    };
    let lines = lists
        .into_iter()
        .filter(|list| !list.1.is_empty())
        .map(|(title, names)| format!("\n{title}: {}", names.join(", ")));
    escaped(&std::iter::once(node.name.clone()).chain(lines).collect::<String>())
}

/// A file brings its own style.
pub fn draw(graph: &Graph, overlay: Overlay, is_file: bool) -> String {
    let ([left, top, width, height], mut svg) = (bounds(graph), String::new());
    _ = write!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="cfg" viewBox="{left} {top} {width} {height}" width="{width}" height="{height}">"#
    );
    _ = write!(
        svg,
        "{}",
        if is_file {
            format!("<title>{}</title><style>{STYLE}</style>", escaped(&graph.function))
        } else {
            String::new()
        }
    );
    svg += r#"<marker id="tip" viewBox="0 0 8 8" refX="6" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>"#;
    let mut lanes = (0..4).cycle();
    for (index, node) in graph.nodes.iter().enumerate() {
        for (position, &to) in node.successors.iter().enumerate() {
            let class = match overlay {
                Overlay::Dominators if graph.nodes[to].dominator != Some(index) => "faint",
                Overlay::Dominators => "strong",
                Overlay::Loops if to <= index && graph.nodes[to].is_header => "strong",
                Overlay::Divergence if node.diverges => "divergent",
                _ => "",
            };
            let (target, count) = (graph.nodes[to].cell, node.successors.len() as i32);
            let spread = (target.column - node.cell.column).signum() * 24
                + if count > 2 { (2 * position as i32 - count) * 20 / count } else { 0 };
            let lane = if target.row == node.cell.row + 1 { 0 } else { lanes.next().unwrap_or(0) };
            _ = write!(
                svg,
                r#"<path class="edge {class}" marker-end="url(#tip)" d="{}"/>"#,
                route(node.cell, target, spread, lane)
            );
        }
        let above = node
            .dominator
            .map(|it| &graph.nodes[it])
            .filter(|it| overlay == Overlay::Dominators && !it.successors.contains(&index));
        above.into_iter().for_each(|it| {
            _ = write!(svg, r#"<path class="edge strong indirect" d="{}"/>"#, route(it.cell, node.cell, 0, 4))
        });
    }
    for node in &graph.nodes {
        let ((x, y), (text, class)) = (point(node.cell), caption(graph, node, overlay));
        _ = write!(
            svg,
            r#"<g class="block {class}" transform="translate({x} {y})" data-line="{}" tabindex="0" role="button"><title>{}</title>"#,
            node.line,
            details(node, overlay)
        );
        _ = write!(
            svg,
            r#"<rect x="{}" width="{WIDTH}" height="{HEIGHT}" rx="7"/><text class="name" y="19">{}</text>"#,
            -WIDTH / 2,
            shortened(&node.name, ROOM[0])
        );
        _ = write!(svg, r#"<text y="35">{}</text></g>"#, shortened(&text, ROOM[1]));
    }
    svg + "</svg>"
}
