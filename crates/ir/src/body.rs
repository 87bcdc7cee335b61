//! A function's blocks and instructions.
//!
//! There are no use lists. [`Body::replace`] only records where an instruction's users should look instead;
//! [`Body::resolve`] follows such records, and [`Body::commit_replacements`] rewrites all operands in one sweep.

use crate::cache::Cache;
use crate::list::{Ends, Links};
use crate::{Block, EntityRef, Inst, InstData, Op, PrimaryMap, SecondaryMap, Span, Symbol, Type, Value};
use std::iter::successors;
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
    placed: bool,
}

#[derive(Clone, Default)]
pub struct Body {
    pub params: Vec<Param>,
    /// Whether a `blockaddress` names one of the blocks.
    pub has_block_addresses: bool,
    insts: PrimaryMap<Inst, InstData>,
    inst_links: Links<Inst>,
    parents: SecondaryMap<Inst, Option<Block>>,
    placed_insts: usize,
    blocks: PrimaryMap<Block, BlockData>,
    block_links: Links<Block>,
    order: Ends,
    replacements: SecondaryMap<Inst, Option<Value>>,
    has_replacements: bool,
    pub(crate) cache: Cache,
}

impl Index<Inst> for Body {
    type Output = InstData;

    #[inline]
    fn index(&self, inst: Inst) -> &InstData {
        &self.insts[inst]
    }
}

impl IndexMut<Inst> for Body {
    #[inline]
    fn index_mut(&mut self, inst: Inst) -> &mut InstData {
        self.cache.note_edit();
        &mut self.insts[inst]
    }
}

impl Index<Block> for Body {
    type Output = BlockData;

    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block]
    }
}

impl IndexMut<Block> for Body {
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block]
    }
}

#[inline]
fn resolve(replacements: &mut SecondaryMap<Inst, Option<Value>>, value: Value) -> Value {
    let mut last = value;
    while let Some(replacement) = last.as_inst().and_then(|inst| replacements[inst]) {
        last = replacement;
    }
    // Shorten the chain, so that long ones are walked once.
    let mut link = value;
    while let Some(inst) = link.as_inst().filter(|_| link != last) {
        link = replacements[inst].replace(last).unwrap_or(last);
    }
    last
}

/// Reading.
impl Body {
    /// One more than the largest instruction id, for sizing side tables.
    pub fn inst_capacity(&self) -> usize {
        self.insts.len()
    }

    /// How many instructions are in blocks.
    pub fn inst_count(&self) -> usize {
        self.placed_insts
    }

    pub fn block_capacity(&self) -> usize {
        self.blocks.len()
    }

    pub fn entry(&self) -> Block {
        self.order.first().expect("a body has a block")
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> + '_ {
        successors(self.order.first(), |&block| self.block_links.next(block))
    }

    pub fn next_block(&self, block: Block) -> Option<Block> {
        self.block_links.next(block)
    }

    pub fn contains_block(&self, block: Block) -> bool {
        self.blocks.get(block).is_some_and(|data| data.placed)
    }

    pub fn insts(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        successors(self.first_inst(block), |&inst| self.next_inst(inst))
    }

    pub fn all_insts(&self) -> impl Iterator<Item = Inst> + '_ {
        self.blocks().flat_map(|block| self.insts(block))
    }

    /// The instructions of these blocks, as a list that stays put while the body is edited.
    pub fn snapshot(&self, blocks: impl IntoIterator<Item = Block>) -> Vec<Inst> {
        let blocks = blocks.into_iter();
        let is_small = blocks.size_hint().1 == Some(1);
        let mut all = Vec::with_capacity(if is_small { 0 } else { self.placed_insts.min(1024) });
        blocks.for_each(|block| all.extend(self.insts(block)));
        all
    }

    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        self.insts(block).take_while(|&inst| self[inst].op == Op::Phi)
    }

    #[inline]
    pub fn first_inst(&self, block: Block) -> Option<Inst> {
        self.blocks[block].insts.first()
    }

    pub fn last_inst(&self, block: Block) -> Option<Inst> {
        self.blocks[block].insts.last()
    }

    #[inline]
    pub fn next_inst(&self, inst: Inst) -> Option<Inst> {
        self.inst_links.next(inst)
    }

    pub fn previous_inst(&self, inst: Inst) -> Option<Inst> {
        self.inst_links.previous(inst)
    }

    pub fn first_non_phi(&self, block: Block) -> Inst {
        self.insts(block).find(|&inst| self[inst].op != Op::Phi).expect("a block has a terminator")
    }

    pub fn terminator(&self, block: Block) -> Inst {
        self.last_inst(block).expect("a block has a terminator")
    }

    pub fn successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> + '_ {
        self[self.terminator(block)].successors()
    }

    /// `None` for an instruction that is in no block.
    #[inline]
    pub fn parent(&self, inst: Inst) -> Option<Block> {
        self.parents[inst]
    }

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

/// Editing.
impl Body {
    /// A block that is not yet part of the function.
    pub fn create_block(&mut self, name: Option<Symbol>, span: Span) -> Block {
        self.cache.note_edit();
        self.blocks.push(BlockData { name, span, ..BlockData::default() })
    }

    /// Puts a block ahead of `before`, or last, moving it if it has a place already.
    pub fn place_block(&mut self, block: Block, before: Option<Block>) {
        if before == Some(block) {
            return;
        }
        self.cache.note_edit();
        if std::mem::replace(&mut self.blocks[block].placed, true) {
            self.block_links.remove(&mut self.order, block);
        }
        self.block_links.insert(&mut self.order, block, before);
    }

    pub fn add_block(&mut self, name: Option<Symbol>, span: Span, before: Option<Block>) -> Block {
        let block = self.create_block(name, span);
        self.place_block(block, before);
        block
    }

    pub fn remove_block(&mut self, block: Block) {
        while let Some(inst) = self.first_inst(block) {
            self.remove(inst);
        }
        self.cache.note_edit();
        self.blocks[block].placed = false;
        self.block_links.remove(&mut self.order, block);
    }

    /// An instruction that is not yet in a block.
    pub fn create(&mut self, data: InstData) -> Inst {
        self.insts.push(data)
    }

    /// Puts an instruction ahead of `before`, or last in the block, moving it if it has a place already.
    pub fn place(&mut self, inst: Inst, block: Block, before: Option<Inst>) {
        if before == Some(inst) {
            return;
        }
        self.remove(inst);
        self.parents[inst] = Some(block);
        self.placed_insts += 1;
        self.inst_links.insert(&mut self.blocks[block].insts, inst, before);
    }

    pub fn place_before(&mut self, inst: Inst, before: Inst) {
        self.place(inst, self.block_of(before), Some(before));
    }

    /// Takes an instruction out of its block. Nothing may use it, unless it is placed again.
    pub fn remove(&mut self, inst: Inst) {
        self.cache.note_edit();
        if let Some(block) = self.parents[inst].take() {
            self.placed_insts -= 1;
            self.inst_links.remove(&mut self.blocks[block].insts, inst);
        }
    }

    /// Removes an instruction, and has its users use `value`.
    pub fn replace(&mut self, inst: Inst, value: Value) {
        let value = self.resolve(value);
        assert_ne!(value, inst.into(), "an instruction cannot replace itself");
        self.remove(inst);
        self.replacements[inst] = Some(value);
        self.has_replacements = true;
    }

    /// What has taken the place of `value`, or `value` itself.
    #[inline]
    pub fn resolve(&mut self, value: Value) -> Value {
        resolve(&mut self.replacements, value)
    }

    #[inline]
    pub fn resolve_operands(&mut self, inst: Inst) {
        if self.has_replacements {
            self.cache.note_edit();
            self.insts[inst]
                .operands
                .iter_mut()
                .for_each(|operand| *operand = resolve(&mut self.replacements, *operand));
        }
    }

    pub fn commit_replacements(&mut self) {
        if self.has_replacements {
            self.cache.note_edit();
            for (_, data) in self.insts.iter_mut().filter(|entry| self.parents[entry.0].is_some()) {
                data.operands.iter_mut().for_each(|operand| *operand = resolve(&mut self.replacements, *operand));
            }
            self.replacements.clear();
            self.has_replacements = false;
        }
    }

    /// Once most instructions have been removed, numbers the others anew and in order, which makes every later walk and
    /// side table smaller. No [`Inst`] that was known before may be used after.
    pub fn compact(&mut self) {
        if 3 * self.placed_insts > 2 * self.insts.len() {
            return;
        }
        self.commit_replacements();
        let order: Vec<_> = self.all_insts().map(|inst| (inst, self.block_of(inst))).collect();
        let mut renumbered = vec![None; self.insts.len()];
        order.iter().enumerate().for_each(|(new, (old, _))| renumbered[old.index()] = Some(Inst::new(new)));
        let mut old = std::mem::replace(&mut self.insts, PrimaryMap::with_capacity(order.len() * 5 / 4));
        (self.inst_links, self.parents, self.placed_insts) = (Links::default(), SecondaryMap::new(), 0);
        self.blocks.values_mut().for_each(|block| block.insts = Ends::default());
        for (inst, block) in order {
            let mut operands = std::mem::take(&mut old[inst].operands);
            for operand in &mut operands {
                let new = |old: Inst| renumbered[old.index()].expect("what is used is in a block").into();
                *operand = operand.as_inst().map_or(*operand, new);
            }
            let new = self.create(InstData { operands, ..old[inst] });
            self.place(new, block, None);
        }
    }

    /// Applies `edit` to each phi of the block.
    pub fn edit_phis(&mut self, block: Block, mut edit: impl FnMut(&mut InstData)) {
        let mut next = self.first_inst(block);
        while let Some(phi) = next.filter(|&inst| self[inst].op == Op::Phi) {
            edit(&mut self[phi]);
            next = self.next_inst(phi);
        }
    }

    /// Tells the phis after `block` that the edges which came from `old` now come from `block`.
    pub fn inherit_edges(&mut self, block: Block, old: Block) {
        let mut targets: Vec<_> = self.successors(block).collect();
        targets.sort_unstable();
        targets.dedup();
        for target in targets {
            self.edit_phis(target, |phi| phi.replace_operand(old, block));
        }
    }

    /// Moves `first` and all after it to a new block, and leaves the old one without a terminator.
    pub fn split_block(&mut self, first: Inst, name: Option<Symbol>) -> Block {
        let head = self.block_of(first);
        let tail = self.add_block(name, self[first].span, self.next_block(head));
        let mut next = Some(first);
        while let Some(inst) = next {
            next = self.next_inst(inst);
            self.place(inst, tail, None);
        }
        self.inherit_edges(tail, head);
        tail
    }
}
