//! Adding, moving and removing blocks and instructions.

use crate::{Block, BlockData, Body, EntityRef, Inst, InstData, Op, Span, Symbol, Value};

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
        } else {
            self.placed_blocks += 1;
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
        self.placed_blocks -= 1;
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

    /// A new instruction ahead of `before`, or last in the block.
    #[inline]
    pub fn insert(&mut self, data: InstData, block: Block, before: Option<Inst>) -> Inst {
        let inst = self.create(data);
        self.cache.note_edit();
        self.placed_insts += 1;
        self.inst_links.insert(&mut self.blocks[block].insts, block, inst, before);
        inst
    }

    /// Frees all but the parameters.
    pub(crate) fn empty(&mut self) {
        *self = Body { params: std::mem::take(&mut self.params), ..Body::default() };
    }

    /// Makes room for so many more instructions.
    #[cold]
    pub fn reserve(&mut self, more: usize) {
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

    /// Once a third of the instructions have been removed, numbers the others anew and in order, which makes every later
    /// walk and side table smaller. No [`Inst`] that was known before may be used after.
    pub fn compact(&mut self) {
        if 3 * self.placed_insts > 2 * self.insts.len() {
            return;
        }
        self.commit_replacements();
        self.cache.note_edit();
        // The last entry is for all operands that are not instructions.
        let (others, mut order) = (self.insts.len(), Vec::with_capacity(self.placed_insts));
        let mut renumbered = vec![Value::NOTHING; others + 1];
        let mut sizes = Vec::with_capacity(self.placed_blocks);
        for block in self.blocks() {
            let start = order.len();
            for inst in self.insts(block) {
                renumbered[inst.index()] = Inst::new(order.len()).into();
                order.push(inst);
            }
            sizes.push((block, order.len() - start));
        }
        let mut old = std::mem::take(&mut self.insts);
        self.inst_links = Default::default();
        self.reserve(self.placed_insts * 5 / 4 + 2);
        sizes.into_iter().for_each(|(block, size)| self.blocks[block].insts = self.inst_links.add_list(block, size));
        let renumber = |inst: Inst| {
            let data = &mut old[inst.index()];
            data.operands.map_padded(|operand| {
                let index = operand.inst_index();
                let new = renumbered[index.min(others)];
                assert!((index >= others) | (new != Value::NOTHING), "what is used is in a block");
                std::hint::select_unpredictable(index < others, new, operand)
            });
            InstData { operands: std::mem::take(&mut data.operands), ..*data }
        };
        self.insts.extend(order.into_iter().map(renumber));
    }

    /// Applies `edit`, which says whether it changed anything, to every instruction, in a block or not.
    pub(crate) fn edit_each(&mut self, edit: impl Fn(&mut InstData) -> bool) {
        if self.insts.iter_mut().fold(false, |changed, data| changed | edit(data)) {
            self.cache.note_edit();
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
