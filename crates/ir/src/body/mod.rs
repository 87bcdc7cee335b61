//! A function's blocks and instructions.

mod editing;
mod replacements;

use crate::cache::Cache;
use crate::list::{Ends, Links};
use crate::{Block, EntityRef, Inst, InstData, Op, PrimaryMap, Span, Symbol, Type, Value};
use std::ops::{Index, IndexMut};

#[derive(Clone, Debug)]
pub struct Param {
    pub ty: Type,
    pub name: Option<Symbol>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub name: Option<Symbol>,
    pub span: Span,
    insts: Ends,
}

#[derive(Clone, Default)]
pub struct Body {
    pub params: Vec<Param>,
    /// Whether a `blockaddress` names one of the blocks.
    pub has_block_addresses: bool,
    insts: Vec<InstData>,
    inst_links: Links<Inst>,
    placed_insts: usize,
    blocks: PrimaryMap<Block, BlockData>,
    block_links: Links<Block>,
    order: Ends,
    placed_blocks: usize,
    replacements: Vec<Value>,
    pub(crate) cache: Cache,
}

impl Index<Inst> for Body {
    type Output = InstData;

    #[inline]
    fn index(&self, inst: Inst) -> &InstData {
        &self.insts[inst.index()]
    }
}

impl IndexMut<Inst> for Body {
    #[inline]
    fn index_mut(&mut self, inst: Inst) -> &mut InstData {
        self.cache.note_edit();
        &mut self.insts[inst.index()]
    }
}

impl Index<Block> for Body {
    type Output = BlockData;

    #[inline]
    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block]
    }
}

impl IndexMut<Block> for Body {
    #[inline]
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block]
    }
}

/// The members of a list, from `next` on.
#[inline]
fn walk<K: EntityRef>(links: &Links<K>, mut next: Option<K>) -> impl Iterator<Item = K> {
    std::iter::from_fn(move || next.inspect(|&member| next = links.next(member)))
}

impl Body {
    /// One more than the largest instruction id, for sizing side tables.
    #[inline]
    pub fn inst_capacity(&self) -> usize {
        self.insts.len()
    }

    /// How many instructions are in blocks.
    pub fn inst_count(&self) -> usize {
        self.placed_insts
    }

    pub fn block_count(&self) -> usize {
        self.placed_blocks
    }

    pub fn block_capacity(&self) -> usize {
        self.blocks.len()
    }

    #[inline]
    pub fn entry(&self) -> Block {
        self.order.first().expect("a body has a block")
    }

    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = Block> + '_ {
        walk(&self.block_links, self.order.first())
    }

    #[inline]
    pub fn blocks_backwards(&self) -> impl Iterator<Item = Block> + '_ {
        std::iter::successors(self.order.last(), |&block| self.block_links.previous(block))
    }

    #[inline]
    pub fn next_block(&self, block: Block) -> Option<Block> {
        self.block_links.next(block)
    }

    #[inline]
    pub fn contains_block(&self, block: Block) -> bool {
        self.block_links.owner(block).is_some()
    }

    #[inline]
    pub fn insts(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        walk(&self.inst_links, self.first_inst(block))
    }

    #[inline]
    pub fn insts_backwards(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        std::iter::successors(self.last_inst(block), |&inst| self.previous_inst(inst))
    }

    #[inline]
    pub fn all_insts(&self) -> impl Iterator<Item = Inst> + '_ {
        let (mut blocks, mut next) = (self.blocks(), None);
        std::iter::from_fn(move || {
            while next.is_none() {
                next = self.first_inst(blocks.next()?);
            }
            next.inspect(|&inst| next = self.next_inst(inst))
        })
    }

    /// The same instructions in the order of their ids, which is quicker to go through.
    #[inline]
    pub fn unordered(&self) -> impl DoubleEndedIterator<Item = (Inst, &InstData)> {
        let (insts, is_placed) = (&self.insts[..], self.inst_links.membership(self.insts.len()));
        (0..insts.len()).filter(move |&index| is_placed(index)).map(|index| (Inst::new(index), &insts[index]))
    }

    #[inline]
    pub fn has_any(&self, is_wanted: impl Fn(&InstData) -> bool) -> bool {
        self.unordered().any(|(_, data)| is_wanted(data))
    }

    /// The instructions of these blocks, as a list that stays put while the body is edited.
    pub fn snapshot(&self, blocks: impl IntoIterator<Item = Block>) -> Vec<Inst> {
        let blocks = blocks.into_iter();
        let is_small = blocks.size_hint().1 == Some(1);
        let mut all = Vec::with_capacity(if is_small { 16 } else { self.placed_insts.min(1024) });
        for block in blocks {
            for inst in self.insts(block) {
                all.push(inst);
            }
        }
        all
    }

    #[inline]
    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        self.insts(block).take_while(|&inst| self[inst].op == Op::Phi)
    }

    #[inline]
    pub fn first_inst(&self, block: Block) -> Option<Inst> {
        self.blocks[block].insts.first()
    }

    #[inline]
    pub fn last_inst(&self, block: Block) -> Option<Inst> {
        self.blocks[block].insts.last()
    }

    #[inline]
    pub fn next_inst(&self, inst: Inst) -> Option<Inst> {
        self.inst_links.next(inst)
    }

    #[inline]
    pub fn previous_inst(&self, inst: Inst) -> Option<Inst> {
        self.inst_links.previous(inst)
    }

    pub fn first_non_phi(&self, block: Block) -> Inst {
        self.insts(block).find(|&inst| self[inst].op != Op::Phi).expect("a block has a terminator")
    }

    #[inline]
    pub fn terminator(&self, block: Block) -> Inst {
        self.last_inst(block).expect("a block has a terminator")
    }

    #[inline]
    pub fn successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> + '_ {
        self[self.terminator(block)].successors()
    }

    /// `None` for an instruction that is in no block.
    #[inline]
    pub fn parent(&self, inst: Inst) -> Option<Block> {
        self.inst_links.owner(inst)
    }

    #[inline]
    pub fn block_of(&self, inst: Inst) -> Block {
        self.parent(inst).expect("the instruction is in a block")
    }

    /// The instruction that computes `value`, if one does.
    #[inline]
    pub fn definition(&self, value: Value) -> Option<&InstData> {
        value.as_inst().map(|inst| &self[inst])
    }

    /// The block at which operand `index` of `user` is needed: for a phi, the one that the value comes from.
    pub fn place_of_use(&self, user: Inst, index: usize) -> Block {
        let edge = self[user].operands.get(index + 1).and_then(|next| next.as_block());
        edge.filter(|_| self[user].op == Op::Phi).unwrap_or_else(|| self.block_of(user))
    }

    /// Whether there is no exception handling and no computed jump, so that every edge can be redirected.
    pub fn has_plain_control_flow(&self) -> bool {
        !self.has_block_addresses && self.blocks().all(|block| self[self.terminator(block)].op.is_plain_terminator())
    }
}
