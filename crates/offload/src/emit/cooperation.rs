//! What a block's threads do together: fill tiles in shared memory, and add up a reduction.

use super::code::{Input, identifier};
use super::kernel::{Point, Staged, Writer};
use crate::mapping::Tile;
use crate::model::Place;
use warpglass_ir::*;

impl Writer<'_> {
    pub(super) fn barrier(&mut self) {
        self.code.builder.intrinsic(Intrinsic::Barrier, Type::VOID, &[]);
    }

    fn shared_array(&mut self, place: &Place, len: i64) -> Value {
        let (span, module) = (self.code.builder.span, &mut *self.code.builder.module);
        let stem = format!("{}.{}", self.name, identifier(&self.code.scop.arrays[place.array].name));
        let mut names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}.{number}")));
        let name = names.find(|name| module.find_global(name).is_none()).map(|name| module.symbols.intern(&name));
        let ty = module.types.intern(TypeData::Array { len: len as u64, element: place.ty });
        let variable = Variable { initializer: module.undef(ty).as_const(), ..Variable::default() };
        let global = Global::new(name, ty, GlobalKind::Variable(variable));
        let id = module.add_global(Global { space: AddressSpace::SHARED, linkage: Linkage::Internal, span, ..global });
        module.address_of(id)
    }

    fn shared_element(&mut self, storage: Value, ty: Type, position: Value) -> Value {
        let builder = &mut self.code.builder;
        builder.flagged(
            Op::Gep { source: ty },
            Flags::INBOUNDS | Flags::NUSW,
            builder.type_of(storage),
            &[storage, position],
        )
    }

    fn thread_number(&mut self) -> Value {
        let mut number = self.code.number(0);
        for (axis, dimension) in self.mapping.dimensions.iter().enumerate().rev() {
            let thread = self.grid(GridQuery::ThreadId, axis);
            let rows = self.code.builder.binary_imm(BinaryOp::Mul, number, dimension.threads as u64);
            number = self.code.builder.add(rows, thread);
        }
        number
    }

    fn in_tile(&mut self, tile: &Tile, storage: Value, offsets: &[Value]) -> Value {
        let mut position = offsets[0];
        for (index, &offset) in offsets.iter().enumerate().skip(1) {
            let size = if index + 1 == offsets.len() { tile.pitch } else { tile.extents[index] };
            let rows = self.code.builder.binary_imm(BinaryOp::Mul, position, size as u64);
            position = self.code.builder.add(rows, offset);
        }
        self.shared_element(storage, tile.corner.ty, position)
    }

    pub(super) fn staged_address(&mut self, statement: usize, place: &Place) -> Option<Value> {
        let stages = self.mapping.stages.iter().enumerate();
        let mut tiles =
            stages.flat_map(|(stage, it)| it.tiles.iter().enumerate().map(move |(at, tile)| ((stage, at), tile)));
        let (key, tile) =
            tiles.find(|it| it.1.readers.iter().any(|reader| reader.0 == statement && reader.1 == *place))?;
        let (storage, corner) = self.staged.get(&key).map(|it| (it.storage, it.corner.clone()))?;
        let offset = |(subscript, corner)| {
            let subscript = self.code.wrapping(subscript);
            self.code.builder.sub(subscript, corner)
        };
        let offsets: Vec<_> = place.subscripts.iter().zip(corner).map(offset).collect();
        Some(self.in_tile(tile, storage, &offsets))
    }

    /// Neighbouring threads copy neighbouring elements. What lies outside the buffer is left out, and is never read.
    pub(super) fn fill(&mut self, stage: usize) {
        self.code.values.extend(self.origins.iter().map(|&(counter, origin, reach)| (counter, (origin, reach))));
        for (at, tile) in self.mapping.stages[stage].tiles.iter().enumerate() {
            let place = &tile.corner;
            self.code.builder.span = place.span;
            let storage = self.shared_array(place, tile.capacity());
            let corner: Vec<_> = place.subscripts.iter().map(|it| self.code.wrapping(it)).collect();
            let range =
                [self.thread_number(), self.code.number(tile.volume() - 1), self.code.number(self.mapping.threads())];
            let (mut rest, copying) = self.code.begin_loop("copy", range);
            let (builder, mut offsets) = (&mut self.code.builder, Vec::new());
            for &extent in tile.extents[1..].iter().rev() {
                offsets.insert(0, builder.binary_imm(BinaryOp::URem, rest, extent as u64));
                rest = builder.binary_imm(BinaryOp::UDiv, rest, extent as u64);
            }
            offsets.insert(0, rest);
            let subscripts: Vec<_> =
                corner.iter().zip(&offsets).map(|(&corner, &offset)| builder.add(corner, offset)).collect();
            let (position, length) =
                (self.position(place.array, &subscripts), self.input(Input::Length(place.array), Type::I32));
            let is_inside = self.code.builder.icmp(IntPredicate::Ult, position, length);
            let inside = self.code.begin_if(is_inside);
            let (from, to) = (self.element_at(place, position), self.in_tile(tile, storage, &offsets));
            let value = self.code.load(place.ty, from);
            self.code.store(value, to);
            self.code.end(inside);
            self.code.end(copying);
            self.staged.insert((stage, at), Staged { storage, corner });
        }
        self.barrier();
    }

    /// All threads go through the range of the whole grid, a few iterations for each filling.
    pub(super) fn write_staged_loop(&mut self, stage: usize, statements: &[usize], points: &[Point]) {
        let Some((counter, depth)) = self.mapping.stages[stage].inner else { return };
        let (range, step) = (self.code.range(statements, counter), self.code.number(depth));
        let name = format!("{}.tile", identifier(self.code.scop.space.name(counter)));
        let (first, open) = self.code.begin_loop(&name, [range.low, range.high, step]);
        let last = self.code.builder.binary_imm(BinaryOp::Add, first, depth as u64 - 1);
        self.code.values.insert(counter, (first, range.reach));
        self.fill(stage);
        self.for_points(points, |writer| writer.write_loop(counter, statements, Some([first, last])));
        self.barrier();
        self.code.end(open);
    }

    fn total(&self) -> Option<(RmwOp, &Place)> {
        self.reductions[self.mapping.kernel.statements[0]].zip(self.mapping.total)
    }

    /// The slot for a thread's own share.
    pub(super) fn begin_total(&mut self) -> Option<Value> {
        let (op, ty) = self.total().map(|(op, place)| (op, place.ty))?;
        let (slot, identity) = (self.code.slot(ty, "share"), self.identity(op, ty));
        self.code.store(identity, slot);
        Some(slot)
    }

    /// Halves the shares until one is left, which goes to memory by one atomic operation.
    pub(super) fn finish_total(&mut self, slot: Value) {
        let Some((op, place)) = self.total().map(|(op, place)| (op, place.clone())) else { return };
        self.code.builder.span = place.span;
        let (threads, ty) = (self.mapping.threads(), place.ty);
        let (shares, thread) = (self.shared_array(&place, threads), self.thread_number());
        let (own, share) = (self.shared_element(shares, ty, thread), self.code.load(ty, slot));
        self.code.store(share, own);
        let range = [1, threads.ilog2().into(), 1].map(|number| self.code.number(number));
        let (round, halving) = self.code.begin_loop("round", range);
        self.barrier();
        let all = self.code.number(threads);
        let half = self.code.builder.binary(BinaryOp::LShr, all, round);
        let is_active = self.code.builder.icmp(IntPredicate::Ult, thread, half);
        let active = self.code.begin_if(is_active);
        let other = self.shared_element(own, ty, half);
        let both = [own, other].map(|address| self.code.load(ty, address));
        let combined = match op.combiner() {
            Some(Combiner::Operator(op)) => self.code.builder.binary(op, both[0], both[1]),
            Some(Combiner::Intrinsic(intrinsic)) => self.code.builder.intrinsic(intrinsic, ty, &both),
            None => both[0],
        };
        self.code.store(combined, own);
        self.code.end(active);
        self.code.end(halving);
        let is_first = self.code.builder.icmp_imm(IntPredicate::Eq, thread, 0);
        let first = self.code.begin_if(is_first);
        // If no iteration ran, the element need not exist.
        let (total, identity) = (self.code.load(ty, own), self.identity(op, ty));
        let builder = &mut self.code.builder;
        let bits = builder.module.types.int(builder.bits_of(total));
        let [total_bits, identity] = [total, identity].map(|value| builder.reinterpret(value, bits));
        let matters = builder.icmp(IntPredicate::Ne, total_bits, identity);
        let updating = self.code.begin_if(matters);
        let element = self.element(&place);
        self.update(op, element, total);
        self.code.end(updating);
        self.code.end(first);
    }
}
