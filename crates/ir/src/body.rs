//! A function's blocks and instructions.
//!
//! There are no use lists. [`Body::replace`] only records where an instruction's users should look instead;
//! [`Body::resolve`] follows such records, and [`Body::commit_replacements`] rewrites all operands in one sweep.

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
    /// By instruction, what stands for it: itself, unless it was replaced. Empty while nothing was.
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

#[inline]
fn resolve(replacements: &mut [Value], value: Value) -> Value {
    match replacements.get(value.inst_index()) {
        Some(&next) if next != value => follow(replacements, value, next),
        _ => value,
    }
}

fn follow(replacements: &mut [Value], value: Value, mut last: Value) -> Value {
    while let Some(&next) = replacements.get(last.inst_index()).filter(|&&next| next != last) {
        last = next;
    }
    // Shorten the chain, so that long ones are walked once.
    let mut link = value;
    while link != last {
        link = std::mem::replace(&mut replacements[link.inst_index()], last);
    }
    last
}

/// The members of a list, from `next` on.
#[inline]
fn walk<K: EntityRef>(links: &Links<K>, mut next: Option<K>) -> impl Iterator<Item = K> {
    std::iter::from_fn(move || next.inspect(|&member| next = links.next(member)))
}

/// Reading.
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
        let all = self.insts.iter().zip(self.inst_links.membership()).enumerate();
        all.filter(|(_, (_, is_placed))| *is_placed).map(|(index, (data, _))| (Inst::new(index), data))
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

/// Editing.
impl Body {
    /// A block that is not yet part of the function.
    pub fn create_block(&mut self, name: Option<Symbol>, span: Span) -> Block {
        self.cache.note_edit();
        self.block_links.add_key();
        self.blocks.push(BlockData { name, span, ..BlockData::default() })
    }

    /// Puts a block ahead of `before`, or last, moving it if it has a place already.
    pub fn place_block(&mut self, block: Block, before: Option<Block>) {
        if before == Some(block) {
            return;
        }
        self.cache.note_edit();
        if self.contains_block(block) {
            self.block_links.remove(&mut self.order, block);
        }
        self.block_links.insert(&mut self.order, block, block, before);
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
        self.block_links.remove(&mut self.order, block);
    }

    /// An instruction that is not yet in a block.
    #[inline]
    pub fn create(&mut self, data: InstData) -> Inst {
        // Bodies are most of a module's memory, so they grow by less than a `Vec` would.
        if self.insts.len() == self.insts.capacity() {
            self.reserve(self.insts.len() / 2 + 8);
        }
        self.insts.push(data);
        self.inst_links.add_key();
        Inst::new(self.insts.len() - 1)
    }

    /// Makes room for so many more instructions.
    #[cold]
    pub(crate) fn reserve(&mut self, more: usize) {
        self.insts.reserve_exact(more);
        self.inst_links.reserve(more);
    }

    /// Puts an instruction ahead of `before`, or last in the block, moving it if it has a place already.
    #[inline]
    pub fn place(&mut self, inst: Inst, block: Block, before: Option<Inst>) {
        if before == Some(inst) {
            return;
        }
        self.remove(inst);
        self.placed_insts += 1;
        self.inst_links.insert(&mut self.blocks[block].insts, block, inst, before);
    }

    pub fn place_before(&mut self, inst: Inst, before: Inst) {
        self.place(inst, self.block_of(before), Some(before));
    }

    /// Takes an instruction out of its block. Nothing may use it, unless it is placed again.
    #[inline]
    pub fn remove(&mut self, inst: Inst) {
        self.cache.note_edit();
        if let Some(block) = self.parent(inst) {
            self.placed_insts -= 1;
            self.inst_links.remove(&mut self.blocks[block].insts, inst);
        }
    }

    /// Removes an instruction, and has its users use `value`.
    pub fn replace(&mut self, inst: Inst, value: Value) {
        let value = self.resolve(value);
        assert_ne!(value, inst.into(), "an instruction cannot replace itself");
        self.remove(inst);
        if self.replacements.len() <= inst.index() {
            self.replacements.extend((self.replacements.len()..self.insts.len()).map(|it| Value::from(Inst::new(it))));
        }
        self.replacements[inst.index()] = value;
    }

    /// What has taken the place of `value`, or `value` itself.
    #[inline]
    pub fn resolve(&mut self, value: Value) -> Value {
        resolve(&mut self.replacements, value)
    }

    #[inline]
    pub fn resolve_operands(&mut self, inst: Inst) {
        if !self.replacements.is_empty() {
            self.cache.note_edit();
            let (operands, replacements) = (&mut self.insts[inst.index()].operands, &mut self.replacements[..]);
            operands.iter_mut().for_each(|operand| *operand = resolve(replacements, *operand));
        }
    }

    #[inline]
    pub fn commit_replacements(&mut self) {
        if !self.replacements.is_empty() {
            self.resolve_all_operands();
        }
    }

    fn resolve_all_operands(&mut self) {
        self.cache.note_edit();
        let replacements = &mut std::mem::take(&mut self.replacements)[..];
        for (data, is_placed) in self.insts.iter_mut().zip(self.inst_links.membership()) {
            if is_placed {
                data.operands.iter_mut().for_each(|operand| *operand = resolve(replacements, *operand));
            }
        }
    }

    /// Once a third of the instructions have been removed, numbers the others anew and in order, which makes every later
    /// walk and side table smaller. No [`Inst`] that was known before may be used after.
    pub fn compact(&mut self) {
        if 3 * self.placed_insts > 2 * self.insts.len() {
            return;
        }
        self.commit_replacements();
        self.cache.note_edit();
        let mut renumbered = vec![None; self.insts.len()];
        self.all_insts().enumerate().for_each(|(new, old)| renumbered[old.index()] = Some(Inst::new(new)));
        let (mut old, old_links) = (std::mem::take(&mut self.insts), std::mem::take(&mut self.inst_links));
        self.reserve(self.placed_insts * 9 / 8 + 2);
        for block in walk(&self.block_links, self.order.first()) {
            let ends = &mut self.blocks[block].insts;
            for inst in walk(&old_links, std::mem::take(ends).first()) {
                let data = &mut old[inst.index()];
                for operand in data.operands.iter_mut() {
                    if let Some(new) = renumbered.get(operand.inst_index()) {
                        *operand = new.expect("what is used is in a block").into();
                    }
                }
                self.inst_links.add_key();
                self.inst_links.insert(ends, block, Inst::new(self.insts.len()), None);
                self.insts.push(InstData { operands: std::mem::take(&mut data.operands), ..*data });
            }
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
