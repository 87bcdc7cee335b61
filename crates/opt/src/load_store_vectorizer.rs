//! Joins loads, and stores, of neighbouring numbers within a block into one access of a vector. Loads move up to the
//! first of them and stores down to the last, past nothing that could tell.

use crate::accesses::{Accesses, PATIENCE};
use crate::{Pass, Remarks, Run, remove_dead_code};
use rustc_hash::FxHashMap;
use warpglass_analysis::effects::Behaviour;
use warpglass_analysis::{Family, Location};
use warpglass_ir::*;

pub static LOAD_STORE_VECTORIZER: Pass = Pass {
    name: "load-store-vectorizer",
    summary: "Joins neighbouring loads and stores into vector ones",
    run: Run::Function(|module, id, body, remarks| Ok(join_accesses(module, id, body, remarks, |_, bytes| bytes))),
};

/// The alignment that an access of so many bytes needs.
type Needed = fn(AddressSpace, u64) -> u64;

pub fn join_accesses(
    module: &mut Module,
    id: GlobalId,
    body: &mut Body,
    remarks: &mut Remarks,
    needed: Needed,
) -> bool {
    // One kind at a time, so that a load and a store never both move past each other.
    let accesses = Accesses::new(module, id, body);
    let joined_loads = run(module, id, body, (&accesses, false), remarks, needed);
    let accesses = if joined_loads { Accesses::new(module, id, body) } else { accesses };
    let changed = run(module, id, body, (&accesses, true), remarks, needed) || joined_loads;
    if changed {
        remove_dead_code(module, body);
    }
    changed
}

/// The widest access that GPUs have.
const BYTES: u64 = 16;

#[derive(Clone, Copy)]
struct Member {
    group: usize,
    inst: Inst,
    ty: Type,
    place: Location,
    align: Align,
}

struct Joiner<'a> {
    module: &'a mut Module,
    function: GlobalId,
    body: &'a mut Body,
    accesses: &'a Accesses,
    remarks: &'a mut Remarks,
    stores: bool,
    needed: Needed,
}

fn run(
    module: &mut Module,
    function: GlobalId,
    body: &mut Body,
    (accesses, stores): (&Accesses, bool),
    remarks: &mut Remarks,
    needed: Needed,
) -> bool {
    let mut changed = false;
    let mut joiner = Joiner { module, function, body, accesses, remarks, stores, needed };
    for &block in accesses.flow.cfg.order() {
        for group in joiner.groups(block).chunk_by(|a, b| a.group == b.group) {
            let (ty, size) = (group[0].ty, joiner.module.types.size_of(group[0].ty));
            let follows =
                |a: &Member, b: &Member| a.place.address.offset.wrapping_add(size as i64) == b.place.address.offset;
            for mut run in group.chunk_by(follows) {
                while run.len() > 1 {
                    let lanes = joiner.join_front(run, ty, size);
                    changed |= lanes > 1;
                    run = &run[lanes..];
                }
            }
        }
    }
    body.commit_replacements();
    changed
}

impl Joiner<'_> {
    /// The accesses of one type and family that no barrier separates are a group. Groups come in the order that they first
    /// appear, each by offset.
    fn groups(&self, block: Block) -> Vec<Member> {
        let (module, body, all) = (&*self.module, &*self.body, self.accesses.within(block, None, None));
        let is_wanted = |op: Op| if self.stores { matches!(op, Op::Store(_)) } else { matches!(op, Op::Load(_)) };
        let count = all.iter().filter(|&&inst| is_wanted(body[inst].op)).count();
        if count < 2 {
            return Vec::new();
        }
        let (mut members, mut numbers) =
            (Vec::with_capacity(count), FxHashMap::<(Family, Type, u32), usize>::default());
        let mut barriers = 0;
        for &inst in all {
            barriers += u32::from(Behaviour::of(module, &body[inst]).synchronises);
            let Some((_, access)) = body[inst].op.memory_access().filter(|it| (it.0 == 1) == self.stores) else {
                continue;
            };
            let Some((place, ty)) = self.accesses.plain(module, body, inst) else { continue };
            let bits = module.types.scalar_bits(ty).filter(|_| module.types.address_space(ty).is_none());
            if matches!(bits, Some(8 | 16 | 32 | 64)) && bits == Some(8 * module.types.size_of(ty) as u32) {
                let group = *numbers.entry((place.address.family, ty, barriers)).or_insert(members.len());
                members.push(Member { group, inst, ty, place, align: module.align_of_access(access, ty) });
            }
        }
        members.sort_by_key(|member| (member.group, member.place.address.offset));
        members
    }

    /// What an access says of its own alignment, or what follows from that of its object.
    fn align_of(&self, member: Member) -> Align {
        let (module, address) = (&*self.module, member.place.address);
        let (base, terms) = self.accesses.aliasing.parts(address.family);
        let object = self.accesses.aliasing.object(address.family);
        let root = object.root;
        let is_cast_of_root = match (self.body.definition(base), module.const_kind(base)) {
            (Some(data), _) => matches!(data.op, Op::Cast(_)) && data.operands[0] == root,
            (_, Some(ConstKind::Expr(expr))) => matches!(expr.op, Op::Cast(_)) && root == expr.operands[0].into(),
            _ => false,
        };
        let of_root = match root.kind() {
            _ if base != root && !is_cast_of_root => None,
            ValueKind::Param(index) => match module.param_attribute(self.function, index, "align") {
                Some(AttrValue::Int(bytes)) => Some(Align::dividing(bytes)),
                _ => None,
            },
            _ => Some(object.align(module, self.body)),
        };
        let steps = terms.iter().map(|term| term.scale).chain([address.offset as u64]);
        of_root.map_or(member.align, |align| steps.fold(align, Align::at_offset).max(member.align))
    }

    /// Joins as many of the first members as it can, and says how many it has dealt with.
    fn join_front(&mut self, run: &[Member], ty: Type, size: u64) -> usize {
        let (align, span) = (self.align_of(run[0]), self.body[run[0].inst].span);
        let pointer = self.body[run[0].inst].operands[usize::from(self.stores)];
        let (space, needed) = (self.module.space_of(self.body, pointer).unwrap_or_default(), self.needed);
        let is_possible = |bytes: u64| bytes <= BYTES && needed(space, bytes) <= align.bytes();
        let fits = |&lanes: &usize| lanes <= run.len() && is_possible(lanes as u64 * size);
        let mut obstacle = None;
        for members in [4, 2].into_iter().filter(fits).map(|lanes| &run[..lanes]) {
            let by_position = members.iter().copied().map(|member| (self.accesses.position(member.inst), member));
            let meeting =
                by_position.reduce(|a, b| if (b.0 > a.0) == self.stores { b } else { a }).map_or(run[0], |it| it.1);
            obstacle = members.iter().find_map(|&member| self.obstacle(member, meeting.inst));
            if obstacle.is_none() {
                self.remarks.applied("joined", span, || {
                    format!("{} accesses became one of {} bytes", members.len(), members.len() as u64 * size)
                });
                self.join(members, meeting, ty, align);
                return members.len();
            }
        }
        self.remarks.missed("not-joined", span, || {
            let reason =
                obstacle.unwrap_or_else(|| format!("it is only known to be aligned to {} bytes", align.bytes()));
            format!("not joined with the next in memory: {reason}")
        });
        1
    }

    fn obstacle(&self, member: Member, meeting: Inst) -> Option<String> {
        let (module, body, aliasing) = (&*self.module, &*self.body, &self.accesses.aliasing);
        let (first, last) = if self.stores { (member.inst, meeting) } else { (meeting, member.inst) };
        let between = self.accesses.within(body.block_of(meeting), Some(first), Some(last));
        if between.len() > PATIENCE {
            return Some("they are too far apart".into());
        }
        let interferes = |&&other: &&Inst| {
            let data = &body[other];
            Behaviour::of(module, data).may_stop()
                || aliasing.may_write(module, body, data, member.place)
                || self.stores && aliasing.may_read(module, body, data, member.place)
        };
        between.iter().find(interferes).map(|&it| format!("{} lies between", self.remarks.cite(module, &body[it])))
    }

    fn join(&mut self, members: &[Member], meeting: Member, element: Type, align: Align) {
        let vector = self.module.types.intern(TypeData::Vector { len: members.len() as u32, scalable: false, element });
        let mut builder = Builder::before(self.module, self.body, meeting.inst);
        let known = builder.body[meeting.inst].operands[usize::from(self.stores)];
        let pointer =
            builder.offset_imm(known, members[0].place.address.offset.wrapping_sub(meeting.place.address.offset));
        let lanes: Vec<_> = (0..).zip(members).map(|(lane, member)| (builder.i32(lane), member.inst)).collect();
        if self.stores {
            let start = builder.module.poison(vector);
            let value = lanes.iter().fold(start, |so_far, &(lane, store)| {
                builder.value(Op::InsertElement, vector, &[so_far, builder.body[store].operands[0], lane])
            });
            builder.store(value, pointer, Access::aligned(align));
            return lanes.into_iter().for_each(|(_, store)| builder.body.remove(store));
        }
        let loaded = builder.load(vector, pointer, Access::aligned(align));
        let parts: Vec<_> =
            lanes.iter().map(|lane| builder.value(Op::ExtractElement, element, &[loaded, lane.0])).collect();
        lanes.into_iter().zip(parts).for_each(|((_, load), part)| builder.replace(load, part));
    }
}
