//! Splits every vector, struct and array value into its scalars. A GPU's lanes are its threads, so nothing is lost.

use crate::expand_intrinsics::with_overflow;
use rustc_hash::FxHashMap;
use warpglass_analysis::has_type;
use warpglass_ir::*;
use warpglass_opt::{Pass, Run};

pub(crate) static SCALARIZER: Pass = Pass {
    name: "scalarizer",
    summary: "Splits vectors, structs and arrays into scalars",
    run: Run::Function(|module, _, body, _| run(module, body)),
};

fn is_compound(types: &Types, ty: Type) -> bool {
    types.member_count(ty).is_some()
}

/// Each scalar of a type, with its offset in memory.
fn leaves(types: &Types, ty: Type) -> Vec<(Type, u64)> {
    let Some(count) = types.member_count(ty) else { return vec![(ty, 0)] };
    let members = (0..count).filter_map(|index| Some((types.member(ty, index)?, types.member_offset(ty, index))));
    members
        .flat_map(|(member, start)| leaves(types, member).into_iter().map(move |(leaf, at)| (leaf, start + at)))
        .collect()
}

/// Which of a type's scalars the member at `path` holds.
fn leaf_range(types: &Types, mut ty: Type, path: &[u32]) -> std::ops::Range<usize> {
    let mut start = 0;
    for index in path.iter().map(|&index| u64::from(index)) {
        start +=
            (0..index).filter_map(|before| types.member(ty, before)).map(|it| leaves(types, it).len()).sum::<usize>();
        ty = types.member(ty, index).unwrap_or(ty);
    }
    start..start + leaves(types, ty).len()
}

struct Scalarizer<'a> {
    builder: Builder<'a>,
    scalars: FxHashMap<Value, Vec<Value>>,
}

fn run(module: &mut Module, body: &mut Body) -> Result<bool> {
    let is_wanted = |module: &Module, body: &Body, inst: Inst| {
        let mut types = body[inst].operands.iter().map(|&operand| module.type_of(body, operand)).chain([body[inst].ty]);
        types.any(|ty| ty > Type::PTR && is_compound(&module.types, ty))
    };
    if !has_type(module, body, |ty| is_compound(&module.types, ty))
        || !body.all_insts().any(|inst| is_wanted(module, body, inst))
    {
        return Ok(false);
    }
    let mut insts = body.snapshot(body.flow().cfg.order().iter().copied());
    insts.retain(|&inst| is_wanted(module, body, inst));
    let (first, params) = (body.first_non_phi(body.entry()), body.params.len());
    let mut scalarizer = Scalarizer { builder: Builder::before(module, body, first), scalars: FxHashMap::default() };
    (0..params).for_each(|index| scalarizer.take_apart(Value::param(index)));
    for &inst in &insts {
        let data = scalarizer.builder.body[inst].clone();
        (scalarizer.builder.position, scalarizer.builder.span) = (Position::Before(inst), data.span);
        if scalarizer.keep_whole(inst, &data) {
            continue;
        }
        let scalars = scalarizer.split(&data)?;
        if data.ty == Type::VOID || is_compound(&scalarizer.builder.module.types, data.ty) {
            scalarizer.builder.body.remove(inst);
            scalarizer.scalars.insert(inst.into(), scalars);
        } else {
            scalarizer.builder.replace(inst, scalars[0]);
        }
    }
    insts.into_iter().for_each(|inst| scalarizer.fill_phis(inst));
    Ok(true)
}

impl Scalarizer<'_> {
    fn scalars(&mut self, value: Value) -> Vec<Value> {
        let count = self.builder.module.types.member_count(self.builder.type_of(value));
        match (count, value.as_const()) {
            (None, _) => vec![value],
            (Some(count), Some(constant)) => {
                let members: Vec<_> =
                    (0..count).filter_map(|index| self.builder.module.constant_member(constant, index)).collect();
                members.into_iter().flat_map(|member| self.scalars(member)).collect()
            }
            _ => self.scalars[&value].clone(),
        }
    }

    /// For a struct of scalars that comes from another function.
    fn take_apart(&mut self, whole: Value) {
        if let Some(count) = self.builder.module.types.member_count(self.builder.type_of(whole)) {
            let fields = (0..count as u32).map(|index| self.builder.extract_value(whole, index)).collect();
            self.scalars.insert(whole, fields);
        }
    }

    /// Structs pass between functions as they are. Says whether `inst` is such a passage.
    fn keep_whole(&mut self, inst: Inst, data: &InstData) -> bool {
        let module = &self.builder.module;
        if data.op != Op::Ret && module.callee(data).is_none_or(|callee| module[callee].is_declaration()) {
            return false;
        }
        for (index, &operand) in data.operands.iter().enumerate() {
            let (ty, fields) = (self.builder.type_of(operand), self.scalars(operand));
            if is_compound(&self.builder.module.types, ty) {
                self.builder.body[inst].operands[index] = self.builder.aggregate(ty, &fields);
            }
        }
        self.builder.position = self.builder.body.next_inst(inst).map_or(self.builder.position, Position::Before);
        self.take_apart(inst.into());
        true
    }

    fn fill_phis(&mut self, old: Inst) {
        let data = self.builder.body[old].clone();
        for (value, from) in data.incoming().filter(|_| data.op == Op::Phi) {
            for (scalar, phi) in self.scalars(value).into_iter().zip(&self.scalars[&old.into()]) {
                phi.as_inst().into_iter().for_each(|phi| self.builder.body[phi].add_incoming(scalar, from));
            }
        }
    }

    fn split(&mut self, data: &InstData) -> Result<Vec<Value>> {
        let results = leaves(&self.builder.module.types, data.ty);
        if data.op == Op::Phi {
            let phi = |(ty, _)| self.builder.insert(InstData { ty, operands: Operands::new(), ..data.clone() }).into();
            return Ok(results.into_iter().map(phi).collect());
        }
        let mut inputs: Vec<_> = data.operands.iter().map(|&operand| self.scalars(operand)).collect();
        let first_type = self.builder.type_of(data.operands[0]);
        let builder = &mut self.builder;
        Ok(match data.op {
            Op::ExtractValue(path) => {
                inputs[0][leaf_range(&builder.module.types, first_type, &builder.module.paths[path])].to_vec()
            }
            Op::InsertValue(path) => {
                let range = leaf_range(&builder.module.types, data.ty, &builder.module.paths[path]);
                [&inputs[0][..range.start], &inputs[1], &inputs[0][range.end..]].concat()
            }
            Op::ExtractElement => {
                let pick = |so_far: Value, (&lane, index): (&Value, u64)| {
                    choose_if_lane(builder, inputs[1][0], index, lane, so_far)
                };
                vec![inputs[0].iter().zip(0..).skip(1).fold(inputs[0][0], pick)]
            }
            Op::InsertElement => inputs[0]
                .iter()
                .zip(0..)
                .map(|(&old, index)| choose_if_lane(builder, inputs[2][0], index, inputs[1][0], old))
                .collect(),
            Op::ShuffleVector => {
                let (both, poison) = ([&inputs[0][..], &inputs[1]].concat(), builder.module.poison(results[0].0));
                inputs[2]
                    .iter()
                    .map(|&lane| builder.module.as_int(lane).map_or(poison, |lane| both[lane as usize]))
                    .collect()
            }
            Op::Cast(CastOp::Bitcast) if inputs[0].len() != results.len() => {
                regroup(builder, &inputs[0], results[0].0, results.len())
            }
            Op::Load(access) => {
                let places = places(builder, data.operands[0], access, data.ty)?;
                places.into_iter().map(|(ty, pointer, access)| builder.load(ty, pointer, access)).collect()
            }
            Op::Store(access) => {
                let places = places(builder, data.operands[1], access, first_type)?;
                places
                    .into_iter()
                    .zip(&inputs[0])
                    .for_each(|((_, pointer, access), &value)| builder.store(value, pointer, access));
                Vec::new()
            }
            // Ours is strong, so it succeeded exactly when it found what was expected.
            Op::CmpXchg { access, failure, .. } => {
                let pair =
                    builder.insert(InstData { op: Op::CmpXchg { access, failure, weak: false }, ..data.clone() });
                let old = builder.extract_value(pair.into(), 0);
                vec![old, builder.icmp(IntPredicate::Eq, old, data.operands[1])]
            }
            // Inline assembly with several results.
            Op::Call(_) if builder.module.intrinsic(data).is_none() => {
                let call = builder.insert(data.clone()).into();
                (0..results.len() as u32).map(|index| builder.extract_value(call, index)).collect()
            }
            _ => match builder.module.intrinsic(data) {
                Some(Intrinsic::WithOverflow { op, signed }) => {
                    with_overflow(builder, op, signed, inputs[1][0], inputs[2][0]).to_vec()
                }
                Some(Intrinsic::Reduce(reduction)) => {
                    let lanes = inputs.split_off(1).concat();
                    vec![lanes[1..].iter().fold(lanes[0], |so_far, &lane| reduce(builder, reduction, so_far, lane))]
                }
                intrinsic => {
                    let lane = |(index, &(ty, _)): (usize, &(Type, u64))| {
                        // A scalar beside vectors, such as a select's condition, serves every lane.
                        let operands: Operands = inputs.iter().map(|input| input[index.min(input.len() - 1)]).collect();
                        match intrinsic {
                            Some(intrinsic) => builder.intrinsic(intrinsic, ty, &operands[1..]),
                            None => builder
                                .insert(InstData { ty, operands, metadata: Attachments::NONE, ..data.clone() })
                                .into(),
                        }
                    };
                    results.iter().enumerate().map(lane).collect()
                }
            },
        })
    }
}

/// `index == lane ? value : otherwise`
fn choose_if_lane(builder: &mut Builder<'_>, index: Value, lane: u64, value: Value, otherwise: Value) -> Value {
    match builder.module.as_int(index) {
        Some(known) => [otherwise, value][usize::from(known == lane)],
        None if arith::truncate(lane, builder.bits_of(index)) != lane => otherwise,
        None => {
            let is_chosen = builder.icmp_imm(IntPredicate::Eq, index, lane);
            builder.select(is_chosen, value, otherwise)
        }
    }
}

fn reduce(builder: &mut Builder<'_>, reduction: Reduction, left: Value, right: Value) -> Value {
    match reduction {
        Reduction::Binary(op) => builder.binary(op, left, right),
        Reduction::Extremum(&intrinsic) => builder.intrinsic(intrinsic, builder.type_of(left), &[left, right]),
    }
}

/// The type, address and access for each scalar of a value in memory.
fn places(builder: &mut Builder<'_>, pointer: Value, access: Access, ty: Type) -> Result<Vec<(Type, Value, Access)>> {
    fn has_packed_lanes(types: &Types, ty: Type) -> bool {
        match types[ty] {
            TypeData::Vector { element, .. } => types.scalar_bits(element).is_some_and(|bits| bits % 8 != 0),
            TypeData::Array { element, .. } => has_packed_lanes(types, element),
            _ => types
                .struct_body(ty)
                .is_some_and(|body| body.fields.iter().any(|&field| has_packed_lanes(types, field))),
        }
    }
    if has_packed_lanes(&builder.module.types, ty) {
        return Err(Diagnostic::unsupported(builder.span, "a vector in memory whose lanes are not whole bytes"));
    }
    let align = builder.module.align_of_access(access, ty);
    let leaves = leaves(&builder.module.types, ty).into_iter();
    Ok(leaves
        .map(|(leaf, at)| {
            (leaf, builder.offset_imm(pointer, at as i64), Access { align: Some(align.at_offset(at)), ..access })
        })
        .collect())
}

/// The same bits, as `count` lanes of another width.
fn regroup(builder: &mut Builder<'_>, lanes: &[Value], to: Type, count: usize) -> Vec<Value> {
    let (from_bits, to_bits) =
        (builder.bits_of(lanes[0]) as usize, builder.module.types.scalar_bits(to).unwrap_or(0) as usize);
    let [from_int, to_int] = [from_bits, to_bits].map(|bits| builder.module.types.int(bits as u32));
    let gather = |start: usize| {
        let mut bits = builder.module.zero(to_int);
        for (source, &lane) in
            lanes.iter().enumerate().take((start + to_bits).div_ceil(from_bits)).skip(start / from_bits)
        {
            // An undefined lane must not spoil the ones that it is joined with.
            let part = builder.value(Op::Freeze, builder.type_of(lane), &[lane]);
            let part = builder.reinterpret(part, from_int);
            let part = builder.binary_imm(BinaryOp::LShr, part, start.saturating_sub(source * from_bits) as u64);
            let part = builder.resize(part, to_int, false);
            let part = builder.binary_imm(BinaryOp::Shl, part, (source * from_bits).saturating_sub(start) as u64);
            bits = builder.or(bits, part);
        }
        builder.reinterpret(bits, to)
    };
    (0..count).map(|lane| lane * to_bits).map(gather).collect()
}
