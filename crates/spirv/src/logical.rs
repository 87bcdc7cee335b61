//! Pointers without addresses. In SPIR-V every access names its array, so each pointer becomes two numbers, which
//! array and how far into it, and each access becomes one to `getelementptr i32, array, word`.
//!
//! Where a pointer may be into several arrays, the access is repeated under a test for each.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use warpglass_analysis::Uses;
use warpglass_gpu::{branch_around, halves, is_dynamic_shared, join_halves, rewrite_each};
use warpglass_ir::BinaryOp::{And, LShr, Mul, Shl};
use warpglass_ir::*;
use warpglass_opt::{Pass, Run, remove_dead_code};

pub static LOGICAL_POINTERS: Pass = Pass {
    name: "logical-pointers",
    summary: "Traces each access to its array, and indexes that by words",
    run: Run::Function(|module, _, body, _| run(module, body)),
};

pub static SINK_ADDRESSES: Pass = Pass {
    name: "sink-addresses",
    summary: "Repeats each address next to its access, so that no phi will have to carry one",
    run: Run::Function(|module, _, body, _| {
        let is_access = |_: &Module, _: &Body, data: &InstData| data.op.memory_access().is_some();
        rewrite_each(module, body, is_access, |builder, inst, data| {
            let pointer = data.op.memory_access().and_then(|(position, _)| data.operands[position].as_inst());
            let is_apart = |&it: &Inst| {
                matches!(builder.body[it].op, Op::Gep { .. }) && builder.body.parent(it) != builder.body.parent(inst)
            };
            if let Some(address) = pointer.filter(is_apart) {
                let copy = builder.insert(builder.body[address].clone());
                builder.body[inst].replace_operand(address, copy);
            }
            Ok(None)
        })
    }),
};

/// The most arrays that one access may choose between.
const CHOICES: usize = 32;

#[derive(Clone, Copy)]
struct Pointer {
    /// The array's number; zero for null.
    array: Value,
    bytes: Value,
    /// The same offset in words, where that is known without dividing.
    words: Option<Value>,
}

type Roots = SmallVec<[Value; 2]>;

#[derive(Default)]
struct Tracer {
    numbers: FxHashMap<Value, u32>,
    /// All dynamic shared variables are one array, which the first stands for.
    dynamic_shared: Option<Value>,
    roots: SecondaryMap<Inst, Roots>,
    pointers: SecondaryMap<Inst, Option<Pointer>>,
}

fn is_pointer(module: &Module, body: &Body, value: Value) -> bool {
    module.space_of(body, value).is_some()
}

fn run(module: &mut Module, body: &mut Body) -> Result<bool> {
    let mut tracer = Tracer::default();
    tracer.find_roots(module, body);
    let wanted = |module: &Module, body: &Body, data: &InstData| {
        let has_pointer = data.operands.iter().any(|&operand| is_pointer(module, body, operand));
        (has_pointer || module.types.address_space(data.ty).is_some())
            && !matches!(data.op, Op::Call(_) | Op::Alloca { .. })
    };
    let mut phis = Vec::new();
    rewrite_each(module, body, wanted, |builder, inst, data| {
        phis.extend((data.op == Op::Phi).then_some(inst));
        tracer.rewrite(builder, inst, data)
    })?;
    for phi in phis {
        let (data, mut builder) = (body[phi].clone(), Builder::before(module, body, phi));
        for (value, from) in data.incoming() {
            let (incoming, own) = (tracer.pointer(&mut builder, value), tracer.pointer(&mut builder, phi.into()));
            for (new, value) in [(own.array, incoming.array), (own.bytes, incoming.bytes)] {
                new.as_inst().into_iter().for_each(|new| builder.body[new].add_incoming(value, from));
            }
        }
    }
    Ok(remove_dead_code(module, body))
}

impl Tracer {
    /// The array that `value` is the start of, if it is one.
    fn as_root(&mut self, module: &Module, body: &Body, value: Value) -> Option<Value> {
        match (value.kind(), module.as_global(value)) {
            (_, Some(id)) if is_dynamic_shared(module, id) => Some(*self.dynamic_shared.get_or_insert(value)),
            (ValueKind::Param(_), _) | (_, Some(_)) => Some(value),
            _ => body.definition(value).filter(|data| matches!(data.op, Op::Alloca { .. })).map(|_| value),
        }
    }

    fn roots_of(&mut self, module: &Module, body: &Body, value: Value) -> Roots {
        let own = self.as_root(module, body, value).map(|root| Roots::from_slice(&[root]));
        own.or_else(|| Some(self.roots[value.as_inst()?].clone())).unwrap_or_default()
    }

    fn find_roots(&mut self, module: &Module, body: &Body) {
        let uses = Uses::of(body);
        let gives_pointer = |&inst: &Inst| is_pointer(module, body, inst.into());
        let mut work: Vec<_> = body.all_insts().filter(gives_pointer).collect();
        work.reverse();
        while let Some(inst) = work.pop() {
            let mut roots = self.roots[inst].clone();
            for &source in body[inst].operands.iter().filter(|&&operand| is_pointer(module, body, operand)) {
                roots.extend(self.roots_of(module, body, source));
            }
            roots.sort_unstable();
            roots.dedup();
            roots.truncate(CHOICES + 1);
            if roots.len() > self.roots[inst].len() {
                self.roots[inst] = roots;
                work.extend(uses.users(inst).iter().copied().filter(gives_pointer));
            }
        }
    }

    fn number(&mut self, root: Value) -> u32 {
        let next = self.numbers.len() as u32 + 1;
        *self.numbers.entry(root).or_insert(next)
    }

    fn pointer(&mut self, builder: &mut Builder<'_>, value: Value) -> Pointer {
        value.as_inst().and_then(|inst| self.pointers[inst]).unwrap_or_else(|| {
            let number = self.as_root(builder.module, builder.body, value).map_or(0, |root| self.number(root));
            Pointer { array: builder.i32(number), bytes: builder.i32(0), words: Some(builder.i32(0)) }
        })
    }

    /// A made-up address, for comparing and subtracting pointers: arrays lie 2^32 bytes apart.
    fn address(&mut self, builder: &mut Builder<'_>, value: Value) -> Value {
        let Pointer { array, bytes, .. } = self.pointer(builder, value);
        let (zero, offset) = (builder.i32(0), builder.cast(CastOp::SExt, bytes, Type::I64));
        let start = join_halves(builder, zero, array);
        builder.add(start, offset)
    }

    fn rewrite(&mut self, builder: &mut Builder<'_>, inst: Inst, data: &InstData) -> Result<Option<Value>> {
        self.pointers[inst] = Some(match (data.op, &data.operands[..]) {
            (Op::Gep { source }, [base, indices @ ..]) => {
                let (base, terms) = (self.pointer(builder, *base), builder.module.gep_terms(source, indices));
                advance(builder, base, &terms, data.flags.contains(Flags::INBOUNDS))
            }
            (Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) | Op::Freeze, &[source]) => {
                self.pointer(builder, source)
            }
            (Op::Select, &[condition, if_true, if_false]) => {
                let (first, second) = (self.pointer(builder, if_true), self.pointer(builder, if_false));
                let array = builder.select(condition, first.array, second.array);
                Pointer { array, bytes: builder.select(condition, first.bytes, second.bytes), words: None }
            }
            (Op::Phi, _) => {
                let [array, bytes] = [(); 2].map(|()| builder.phi(builder.block(), Type::I32).into());
                Pointer { array, bytes, words: None }
            }
            (Op::ICmp(predicate), &[left, right]) => {
                let (left, right) = (self.address(builder, left), self.address(builder, right));
                return Ok(Some(builder.icmp(predicate, left, right)));
            }
            (Op::Cast(CastOp::PtrToInt | CastOp::PtrToAddr), &[source]) => {
                let address = self.address(builder, source);
                return Ok(Some(builder.resize(address, data.ty, false)));
            }
            (Op::Cast(_), _) => {
                return Err(Diagnostic::unsupported(
                    data.span,
                    "in SPIR-V, a pointer that is loaded or made from an integer",
                )
                .with_help("every access has to be traceable to a parameter or a variable"));
            }
            _ => return self.access(builder, inst, data),
        });
        Ok(None)
    }

    fn access(&mut self, builder: &mut Builder<'_>, inst: Inst, data: &InstData) -> Result<Option<Value>> {
        let Some((index, _)) = data.op.memory_access() else { return Ok(None) };
        let (roots, pointer) = (
            self.roots_of(builder.module, builder.body, data.operands[index]),
            self.pointer(builder, data.operands[index]),
        );
        if roots.is_empty() || roots.len() > CHOICES {
            let what = if roots.is_empty() { "no array".to_owned() } else { format!("one of over {CHOICES} arrays") };
            return Err(Diagnostic::unsupported(
                data.span,
                format!("in SPIR-V, an access through a pointer into {what}"),
            ));
        }
        let choices: Vec<_> = roots.into_iter().map(|root| (root, self.number(root))).collect();
        let result = choose(builder, &choices, pointer, data);
        if data.ty == Type::VOID {
            builder.body.remove(inst);
        }
        // Only the first of the pair is ever used.
        let is_pair = matches!(data.op, Op::CmpXchg { .. });
        Ok(result.map(|value| if is_pair { builder.aggregate(data.ty, &[value]) } else { value }))
    }
}

/// In bounds no term can overflow, so each may be counted in words by itself.
fn advance(builder: &mut Builder<'_>, base: Pointer, terms: &GepTerms, in_bounds: bool) -> Pointer {
    let sum = |builder: &mut Builder<'_>, start: Value, unit: u64| {
        let variable = terms.scaled.iter().fold(start, |sum, &(index, scale)| {
            let index = builder.resize(index, Type::I32, true);
            let term = builder.binary_imm(Mul, index, scale / unit);
            builder.add(sum, term)
        });
        builder.binary_imm(BinaryOp::Add, variable, (terms.constant / unit as i64) as u64)
    };
    let in_words = in_bounds && terms.constant % 4 == 0 && terms.scaled.iter().all(|term| term.1 % 4 == 0);
    let words = in_words.then(|| {
        let start = word_index(builder, base);
        sum(builder, start, 4)
    });
    Pointer { array: base.array, bytes: sum(builder, base.bytes, 1), words }
}

fn word_index(builder: &mut Builder<'_>, pointer: Pointer) -> Value {
    pointer.words.unwrap_or_else(|| builder.binary_imm(LShr, pointer.bytes, 2))
}

fn choose(builder: &mut Builder<'_>, choices: &[(Value, u32)], pointer: Pointer, data: &InstData) -> Option<Value> {
    let (&(root, number), others) = choices.split_first()?;
    if others.is_empty() {
        return access_in(builder, root, pointer, data);
    }
    let is_this = builder.icmp_imm(IntPredicate::Eq, pointer.array, number.into());
    branch_around(builder, is_this, |it| access_in(it, root, pointer, data), |it| choose(it, others, pointer, data))
}

fn access_in(builder: &mut Builder<'_>, root: Value, pointer: Pointer, data: &InstData) -> Option<Value> {
    let (position, access) = data.op.memory_access()?;
    let (index, access) = (word_index(builder, pointer), Access { align: Some(Align::dividing(4)), ..access });
    let word = |builder: &mut Builder<'_>, step: u64| {
        let index = builder.binary_imm(BinaryOp::Add, index, step);
        builder.value(Op::Gep { source: Type::I32 }, builder.type_of(root), &[root, index])
    };
    let (first, stored) = (word(builder, 0), data.operands[0]);
    match (data.op, if position == 1 { builder.type_of(stored) } else { data.ty }) {
        (Op::Load(_), Type::I64) => {
            let [low, high] = [first, word(builder, 1)].map(|word| builder.load(Type::I32, word, access));
            Some(join_halves(builder, low, high))
        }
        (Op::Store(_), Type::I64) => {
            let words = [first, word(builder, 1)];
            halves(builder, stored).into_iter().zip(words).for_each(|(half, word)| builder.store(half, word, access));
            None
        }
        (Op::Load(_), Type::I8 | Type::I16) => {
            let (whole, shift) = (builder.load(Type::I32, first, access), bit_position(builder, pointer));
            let lowered = builder.binary(LShr, whole, shift);
            Some(builder.resize(lowered, data.ty, false))
        }
        (Op::Store(_), Type::I8 | Type::I16) => {
            store_narrow(builder, stored, first, pointer, root.as_inst().is_some());
            None
        }
        _ => {
            let mut copy = data.clone();
            copy.operands[position] = first;
            let value = builder.insert(copy).into();
            let is_pair = matches!(data.op, Op::CmpXchg { .. });
            (data.ty != Type::VOID).then(|| if is_pair { builder.extract_value(value, 0) } else { value })
        }
    }
}

fn bit_position(builder: &mut Builder<'_>, pointer: Pointer) -> Value {
    let byte = builder.binary_imm(And, pointer.bytes, 3);
    builder.binary_imm(Shl, byte, 3)
}

/// Other threads may be writing the word's other bytes, unless it is private.
fn store_narrow(builder: &mut Builder<'_>, value: Value, word: Value, pointer: Pointer, is_private: bool) {
    let (shift, ones) = (bit_position(builder, pointer), builder.like(value, u64::MAX));
    let [mask, bits] = [ones, value].map(|narrow| {
        let widened = builder.resize(narrow, Type::I32, false);
        builder.binary(Shl, widened, shift)
    });
    let (others, plain) = (builder.not(mask), Access::aligned(Align::dividing(4)));
    if is_private {
        let old = builder.load(Type::I32, word, plain);
        let kept = builder.and(old, others);
        let new = builder.or(kept, bits);
        return builder.store(new, word, plain);
    }
    for (op, operand) in [(RmwOp::And, others), (RmwOp::Or, bits)] {
        builder.inst(
            Op::AtomicRmw(op, Access { ordering: Some(Ordering::Monotonic), ..plain }),
            Type::I32,
            &[word, operand],
        );
    }
}
