//! The steps that only change data.

use super::program::*;
use super::rows::{Row, Rows};
use crate::definedness::{SAMPLING_STEPS, Shadow};
use crate::engine::{MOST_LANES, lanes_where, take_alike};
use crate::memory::{Access, Located, Verb};
use crate::{Context, FindingKind, Site, Space, lanes};

/// One step of one warp.
pub struct Work<'a> {
    pub rows: &'a mut Rows,
    pub context: &'a mut Context,
    pub site: Site,
}

impl Work<'_> {
    /// Reports the lanes in which a slot is undefined.
    #[inline]
    pub fn require_defined(&mut self, slot: Slot, mask: u64, usage: &str) {
        let shadows = &self.rows.shadows;
        self.context
            .report_uses(self.site, shadows.undefined_lanes(slot) & mask, usage, |lane| shadows.get(slot, lane));
    }

    /// Does a step, unless it is control flow or talks to the host.
    #[inline]
    pub fn change_data(&mut self, action: &Action, mask: u64, scratch: &mut Row) -> bool {
        match action {
            Action::Nothing => {}
            Action::Compute { inputs, results } => {
                self.context.steps += SAMPLING_STEPS * u64::from(self.rows.compute(*inputs, results, mask, scratch))
            }
            Action::Divide(divisor, division) => self.divide(*divisor, division, mask, scratch),
            Action::Copy(copies) => copies.iter().for_each(|&(to, from)| self.rows.copy(to, from, mask)),
            Action::Define(slots) => slots.iter().for_each(|&slot| self.rows.shadows.define(slot, mask)),
            Action::Load(transfer) | Action::Store(transfer) => {
                let verb = if let Action::Load(_) = action { Verb::Read } else { Verb::Write };
                self.transfer(transfer, verb, mask, scratch);
            }
            Action::Update(transfer, operands, update) => self.update(transfer, *operands, update, mask, scratch),
            &Action::Bulk { to, from, length } => self.bulk(to, from, length, mask),
            Action::Fence(fence) => {
                lanes(mask)
                    .for_each(|lane| self.context.order.fence(self.context.place.first_thread + lane as u32, *fence));
                self.context.steps += 4 * u64::from(mask.count_ones());
            }
            &Action::Synchronise(name, edge) => {
                for lane in lanes(mask) {
                    let (thread, name) = (self.context.place.first_thread + lane as u32, self.rows.get(name, lane));
                    match edge.releases {
                        true => self.context.order.release_at(thread, name | 1 << 63, edge),
                        false => self.context.order.acquire_at(thread, name | 1 << 63, edge),
                    }
                }
            }
            Action::ActiveMask(output) => self.rows.set_row(*output, &[mask; MOST_LANES], mask),
            _ => return false,
        }
        true
    }

    fn divide(&mut self, divisor: Slot, division: &Action, mask: u64, scratch: &mut Row) {
        self.require_defined(divisor, mask, "divides by");
        for lane in lanes(self.rows.lanes_where(Condition { slot: divisor, is_negated: true }, mask)) {
            self.context
                .report(FindingKind::DivisionByZero, (self.site, lane), None, &|_| "divides by zero".to_owned());
        }
        self.change_data(division, mask, scratch);
    }

    /// Fills in the pointers, and gives their space.
    #[inline]
    fn pointers(&mut self, address: Address, mask: u64, pointers: &mut Row) -> Option<Space> {
        self.require_defined(address.base, mask, "takes an address from");
        let bases = self.rows.row(address.base);
        pointers
            .iter_mut()
            .zip(bases)
            .for_each(|(pointer, base)| *pointer = base.wrapping_add(address.offset) & address.mask);
        match address.target {
            Target::Space(space) => return Some(space),
            Target::Generic => {}
            Target::Either => {
                pointers.iter_mut().filter(|it| **it >> 32 == 0).for_each(|it| *it += Space::Private.window())
            }
        }
        None
    }

    #[inline]
    fn locate<'p>(&mut self, transfer: &Transfer, verb: Verb, mask: u64, pointers: &'p mut Row) -> Located<'p> {
        let (space, &Transfer { size, align, atomic, .. }) =
            (self.pointers(transfer.address, mask, pointers), transfer);
        self.context.locate(Access { align, atomic, ..Access::plain(self.site, verb, space, size) }, pointers, mask)
    }

    pub fn transfer(&mut self, transfer: &Transfer, verb: Verb, mask: u64, scratch: &mut Row) {
        let located = self.locate(transfer, verb, mask, scratch);
        for piece in &transfer.pieces {
            if verb == Verb::Read { self.load(&located, piece, mask) } else { self.store(&located, piece, mask) }
        }
    }

    #[inline]
    fn load(&mut self, located: &Located<'_>, piece: &Piece, mask: u64) {
        let (part, spare, mut values) = ((piece.offset, piece.size), 64 - 8 * piece.size, [0; MOST_LANES]);
        let extend = |bits: u64| if piece.is_signed { ((bits << spare) as i64 >> spare) as u64 } else { bits };
        let undefined = self.context.read(located, part, mask, &mut values);
        if piece.is_signed {
            values.iter_mut().for_each(|bits| *bits = extend(*bits));
        }
        self.rows.set_row(piece.value, &values, mask);
        for lane in lanes(undefined) {
            let shadow = self.context.shadow(located, part, lane);
            self.rows.set(piece.value, lane, (values[lane], shadow.with_bits(extend(shadow.bits))));
        }
    }

    #[inline]
    fn store(&mut self, located: &Located<'_>, piece: &Piece, mask: u64) {
        let (slot, shadows) = (piece.value.slot, &self.rows.shadows);
        let masks = (mask, shadows.undefined_lanes(slot));
        self.context
            .write(located, (piece.offset, piece.size), masks, self.rows.row(slot), &|lane| shadows.get(slot, lane));
    }

    fn update(&mut self, transfer: &Transfer, operands: [Slot; 2], update: &Update, mask: u64, scratch: &mut Row) {
        let located = self.locate(transfer, Verb::Update, mask, scratch);
        for lane in lanes(mask) {
            let (operands, space) = (operands.map(|slot| self.rows.with_shadow(slot, lane)), located.space(lane));
            let old = self.context.update(&located, lane, operands, &|inputs| update(inputs, space));
            self.rows.set(transfer.pieces[0].value, lane, old);
        }
    }

    fn bulk(&mut self, to: Address, from: Result<Address, Slot>, length: Slot, mut mask: u64) {
        self.require_defined(length, mask, "takes a length from");
        let (mut targets, mut sources, word) = ([0; MOST_LANES], [0; MOST_LANES], self.rows.spare(0));
        let (to, from) =
            (self.pointers(to, mask, &mut targets), from.map(|from| self.pointers(from, mask, &mut sources)));
        if let Err(byte) = from {
            let spread = |bits: u64| (bits & 0xff) * 0x0101_0101_0101_0101;
            for lane in lanes(mask) {
                let (bits, shadow) = self.rows.with_shadow(byte, lane);
                self.rows.set(Output::whole(word), lane, (spread(bits), shadow.with_bits(spread(shadow.bits))));
            }
        }
        // Where the two overlap, the copy has to start at the end that it moves towards.
        let generic = |space: Option<Space>, pointer: u64| pointer.wrapping_add(space.map_or(0, Space::window));
        let backwards =
            lanes_where(mask, |lane| from.is_ok_and(|from| generic(from, sources[lane]) < generic(to, targets[lane])));
        while let Some(((size, is_backwards), group)) =
            take_alike(&mut mask, |lane| (self.rows.get(length, lane), backwards >> lane & 1 == 1))
        {
            let access = |verb, space| Access { is_copy: true, ..Access::plain(self.site, verb, space, size) };
            let (read, write, group) =
                (from.map(|from| access(Verb::Read, from)), access(Verb::Write, to), if size == 0 { 0 } else { group });
            let source = read.ok().map(|read| self.context.locate(read, &sources, group));
            let target = self.context.locate(write, &targets, source.as_ref().map_or(group, |source| source.mask));
            let words = if target.mask == 0 { 0 } else { size.div_ceil(8) };
            for offset in (0..words).map(|at| 8 * if is_backwards { words - 1 - at } else { at }) {
                let piece =
                    Piece { value: Output::whole(word), offset, size: (size - offset).min(8), is_signed: false };
                source.iter().for_each(|source| self.load(source, &piece, target.mask));
                self.store(&target, &piece, target.mask);
            }
            self.context.steps += words / 8;
        }
    }

    /// Reads a number for one lane from a generic address. `None` means that the address is bad, which has been reported.
    pub fn read_number(&mut self, lane: usize, address: u64, size: u64) -> Option<(u64, Shadow)> {
        let (pointers, mut values) = ([address; MOST_LANES], [0; MOST_LANES]);
        let located = self.context.locate(Access::plain(self.site, Verb::Read, None, size), &pointers, 1 << lane);
        let is_undefined = self.context.read(&located, (0, size), 1 << lane, &mut values) != 0;
        let shadow = if is_undefined { self.context.shadow(&located, (0, size), lane) } else { Shadow::DEFINED };
        (located.mask != 0).then_some((values[lane], shadow))
    }
}
