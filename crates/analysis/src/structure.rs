//! Structured control flow, read back from a CFG that has the shape which `structurize` gives it:
//!
//! - A selection has a merge block of its own, with exactly two predecessors. One arm may be empty.
//! - A loop has a header with two predecessors, and is left only from its latch, to a block with no other way in.
//! - The one `ret` ends the last block, and values leave a loop only through phis in its exit block.
//!
//! Holding a [`Structure`] is the proof that a body has this shape.

use warpglass_ir::*;

#[derive(Debug)]
pub enum Node {
    /// A block's instructions, but for its terminator, whose meaning the tree gives.
    Block(Block),
    /// Follows `head`, whose branch decides, and is followed by `merge`.
    If { head: Block, condition: Value, then: Vec<Node>, otherwise: Vec<Node>, merge: Block },
    /// `body` runs from the header to the latch, and again for as long as `condition` equals `repeat_if`.
    Loop { header: Block, latch: Block, condition: Value, repeat_if: bool, body: Vec<Node>, exit: Block },
}

pub struct Structure {
    pub nodes: Vec<Node>,
}

struct Reader<'a> {
    body: &'a Body,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
}

impl Structure {
    pub fn new(body: &Body) -> Result<Structure> {
        let flow = body.flow();
        let reader = Reader { body, dominators: flow.dominators(), cfg: &flow.cfg };
        Ok(Structure { nodes: reader.sequence(body.entry(), End::Return)? })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Return,
    Merge(Block),
    Latch { header: Block, latch: Block },
}

impl Reader<'_> {
    fn unstructured(&self, block: Block) -> Box<Diagnostic> {
        Diagnostic::bug(self.body[self.body.terminator(block)].span, "this control flow is not structured")
    }

    fn latch_of(&self, block: Block) -> Option<Block> {
        self.cfg.predecessors(block).iter().copied().find(|&from| self.dominators.dominates(block, from))
    }

    fn sequence(&self, mut block: Block, end: End) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        while end != End::Merge(block) {
            if let Some(latch) = self.latch_of(block).filter(|&latch| end != End::Latch { header: block, latch }) {
                block = self.repetition(block, latch, &mut nodes)?;
                continue;
            }
            nodes.push(Node::Block(block));
            let data = &self.body[self.body.terminator(block)];
            let targets: Vec<_> = data.successors().collect();
            block = match (data.op, end) {
                (_, End::Latch { latch, .. }) if latch == block => break,
                (Op::Ret, End::Return) => break,
                (Op::Br, _) => targets[0],
                (Op::CondBr, _) => self.selection(block, data.operands[0], &targets, &mut nodes)?,
                _ => return Err(self.unstructured(block)),
            };
        }
        Ok(nodes)
    }

    fn selection(&self, head: Block, condition: Value, targets: &[Block], nodes: &mut Vec<Node>) -> Result<Block> {
        let is_merge = |&child: &Block| self.cfg.predecessors(child).len() == 2 && self.latch_of(child).is_none();
        let merge = self.dominators.children(head).find(is_merge).ok_or_else(|| self.unstructured(head))?;
        let then = self.sequence(targets[0], End::Merge(merge))?;
        let otherwise = self.sequence(targets[1], End::Merge(merge))?;
        nodes.push(Node::If { head, condition, then, otherwise, merge });
        Ok(merge)
    }

    fn repetition(&self, header: Block, latch: Block, nodes: &mut Vec<Node>) -> Result<Block> {
        let data = &self.body[self.body.terminator(latch)];
        let exit = data.successors().find(|&target| target != header).filter(|&exit| {
            data.op == Op::CondBr && self.cfg.predecessors(exit).len() == 1 && self.cfg.predecessors(header).len() == 2
        });
        let exit = exit.ok_or_else(|| self.unstructured(latch))?;
        let (condition, repeat_if) = (data.operands[0], data.operands[1] == header.into());
        let body = self.sequence(header, End::Latch { header, latch })?;
        nodes.push(Node::Loop { header, latch, condition, repeat_if, body, exit });
        Ok(exit)
    }
}
