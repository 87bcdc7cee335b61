//! The control-flow graph of machine IR, read from its labels and branches.

use super::graph::{Graph, Node, nodes};
use crate::Listing;
use std::collections::HashMap;
use std::ops::Range;
use warpglass_ir::{Body, EntityRef, InstData, Op, Span, Type, Value};

/// `range` has one function, with its name first.
pub(super) fn of_lines(listing: &Listing, range: Range<usize>) -> Graph {
    let lines: Vec<_> = listing
        .text
        .lines()
        .zip(0usize..)
        .skip(range.start)
        .take(range.len())
        .filter(|line| !line.0.is_empty())
        .collect();
    let target = |line: &'_ str| {
        line.split([' ', ','])
            .find(|word| word.starts_with(".LBB"))
            .filter(|_| line.starts_with('\t'))
            .map(str::to_owned)
    };
    let is_label = |line: &str| !line.starts_with('\t');
    let pieces: Vec<_> = lines.chunk_by(|last, next| !is_label(next.0) && target(last.0).is_none()).collect();
    let mut body = Body::default();
    let blocks: Vec<_> = pieces.iter().map(|_| body.add_block(None, Span::NONE, None)).collect();
    let labelled: HashMap<_, _> =
        pieces.iter().zip(&blocks).map(|(piece, &block)| (piece[0].0.trim_end_matches(':'), block)).collect();
    let last_of = |index: usize| pieces[index].last().map_or("", |line| line.0.trim_start());
    for (index, &block) in blocks.iter().enumerate() {
        let ends =
            ["s_branch", "s_endpgm", "s_setpc", "RETURN"].iter().any(|opcode| last_of(index).starts_with(opcode));
        let jump = pieces[index].last().and_then(|line| labelled.get(target(line.0)?.as_str()));
        let targets: Vec<Value> =
            blocks.get(index + 1).filter(|_| !ends).into_iter().chain(jump).map(|&it| it.into()).collect();
        let branch = body.create(InstData::new(Op::IndirectBr, Type::VOID, &targets, Span::NONE));
        body.place(branch, block, None);
    }
    let mut names = Vec::new();
    let (mut label, mut since) = ("", 0);
    for piece in &pieces {
        (label, since) = if is_label(piece[0].0) { (piece[0].0.trim_end_matches(':'), 0) } else { (label, since + 1) };
        names.push(if since == 0 { label.to_owned() } else { format!("{label} +{since}") });
    }
    let describe = |index: usize| Node {
        key: names[index].clone(),
        name: names[index].clone(),
        line: pieces[index]
            .iter()
            .filter_map(|line| listing.origins.get(line.1))
            .copied()
            .find(|&line| line > 0)
            .unwrap_or(0),
        instructions: pieces[index].iter().filter(|line| !is_label(line.0)).count(),
        diverges: ["IF", "ELSE", "LOOP_", "s_cbranch_exec"].iter().any(|opcode| last_of(index).starts_with(opcode)),
        ..Node::default()
    };
    Graph { function: names.first().cloned().unwrap_or_default(), nodes: nodes(&body, |block| describe(block.index())) }
}
