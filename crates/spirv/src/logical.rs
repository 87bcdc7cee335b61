//! Pointers without addresses. In SPIR-V every access names its array, so each pointer becomes two numbers, which
//! array and how far into it, and each access becomes one to `getelementptr i32, array, word`.
//!
//! Where a pointer may be into several arrays, the access is repeated under a test for each. As an integer, and so in
//! memory, a pointer is a made-up [address](crate::address) that holds both numbers.

use crate::address::{self, ARRAYS, Numbers};
use crate::provenance::{CHOICES, Origin, Provenance};
use crate::resources::{is_constant, name_of};
use warpglass_gpu::{branch_around, halves, is_narrow, join_halves, rewrite_each};
use warpglass_ir::BinaryOp::{And, LShr, Mul, Shl};
use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run, remove_dead_code};

pub static LOGICAL_POINTERS: Pass = Pass {
    name: "logical-pointers",
    summary: "Traces each access to its array, and indexes that by words",
    run: Run::Module(|module, remarks| {
        let mut numbers = Numbers::default();
        let links = address::link_variables(module, &mut numbers);
        let mut changed = !links.is_empty();
        for kernel in module.definitions() {
            changed |= module.edit_body(kernel, |module, body| {
                let (provenance, numbers) = (Provenance::new(module, body, &links), numbers.clone());
                let pointers = SecondaryMap::new();
                Tracer { kernel, provenance, numbers, pointers, first_address: None, remarks }.run(module, body)
            })?;
        }
        Ok(changed)
    }),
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

#[derive(Clone, Copy)]
struct Pointer {
    /// The array's number; zero for null.
    array: Value,
    bytes: Value,
    /// The same offset in words, where that is known without dividing.
    words: Option<Value>,
}

struct Tracer<'a> {
    kernel: GlobalId,
    provenance: Provenance,
    numbers: Numbers,
    pointers: SecondaryMap<Inst, Option<Pointer>>,
    /// Where a pointer first becomes an integer, or the other way round.
    first_address: Option<Span>,
    remarks: &'a mut Remarks,
}

fn is_pointer(module: &Module, body: &Body, value: Value) -> bool {
    module.space_of(body, value).is_some()
}

impl Tracer<'_> {
    fn run(mut self, module: &mut Module, body: &mut Body) -> Result<bool> {
        let wanted = |module: &Module, body: &Body, data: &InstData| {
            let has_pointer = data.operands.iter().any(|&operand| is_pointer(module, body, operand));
            (has_pointer || module.types.address_space(data.ty).is_some())
                && !matches!(data.op, Op::Call(_) | Op::Alloca { .. })
        };
        let mut phis = Vec::new();
        let changed = rewrite_each(module, body, wanted, |builder, inst, data| {
            phis.extend((data.op == Op::Phi).then_some(inst));
            self.rewrite(builder, inst, data)
        })?;
        for phi in phis {
            let (data, mut builder) = (body[phi].clone(), Builder::before(module, body, phi));
            for (value, from) in data.incoming() {
                let (incoming, own) = (self.pointer(&mut builder, value), self.pointer(&mut builder, phi.into()));
                for (new, value) in [(own.array, incoming.array), (own.bytes, incoming.bytes)] {
                    new.as_inst().into_iter().for_each(|new| builder.body[new].add_incoming(value, from));
                }
            }
        }
        if let Some(span) = self.first_address.filter(|_| self.numbers.count() > ARRAYS) {
            let message = format!("in SPIR-V, a kernel that stores or converts pointers has at most {ARRAYS} arrays");
            return Err(Diagnostic::too_large(span, message));
        }
        let changed = remove_dead_code(module, body) | changed;
        body.compact();
        Ok(changed)
    }

    fn pointer(&mut self, builder: &mut Builder<'_>, value: Value) -> Pointer {
        value.as_inst().and_then(|inst| self.pointers[inst]).unwrap_or_else(|| {
            let root = self.provenance.as_root(builder.module, builder.body, value);
            let number = root.map_or(0, |root| self.numbers.of(root));
            Pointer { array: builder.i32(number), bytes: builder.i32(0), words: Some(builder.i32(0)) }
        })
    }

    fn address(&mut self, builder: &mut Builder<'_>, value: Value) -> Value {
        let Pointer { array, bytes, .. } = self.pointer(builder, value);
        self.first_address.get_or_insert(builder.span);
        address::encode(builder, [array, bytes], builder.type_of(value))
    }

    fn pointer_at(&mut self, builder: &mut Builder<'_>, address: Value, ty: Type) -> Result<Pointer> {
        if !is_narrow(builder.module, ty) && builder.module.types.scalar_bits(ty) != Some(64) {
            let what = "in SPIR-V, a 32-bit pointer that is loaded or made from an integer";
            return Err(Diagnostic::unsupported(builder.span, what));
        }
        self.first_address.get_or_insert(builder.span);
        self.remarks.applied("made-up-address", builder.span, || {
            "SPIR-V has no addresses, so this pointer is read from a made-up one, which only this launch can have made".into()
        });
        let [array, bytes] = address::decode(builder, address, ty);
        Ok(Pointer { array, bytes, words: None })
    }

    fn compare(&mut self, builder: &mut Builder<'_>, predicate: IntPredicate, sides: [Value; 2]) -> Value {
        use IntPredicate::*;
        // A pointer that was made from any number has to sort as that number does.
        if self.provenance.follows_numbers && !matches!(predicate, Eq | Ne) {
            let [left, right] = sides.map(|side| self.address(builder, side));
            return builder.icmp(predicate, left, right);
        }
        let signed = match predicate {
            Ugt => Sgt,
            Uge => Sge,
            Ult => Slt,
            Ule => Sle,
            other => other,
        };
        let [left, right] = sides.map(|side| self.pointer(builder, side));
        let (by_array, by_bytes) =
            (builder.icmp(predicate, left.array, right.array), builder.icmp(signed, left.bytes, right.bytes));
        let is_same_array = builder.icmp(Eq, left.array, right.array);
        builder.select(is_same_array, by_bytes, by_array)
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
            (Op::ICmp(predicate), &[left, right]) => return Ok(Some(self.compare(builder, predicate, [left, right]))),
            (Op::Cast(CastOp::PtrToInt | CastOp::PtrToAddr), &[source]) => {
                let address = self.address(builder, source);
                return Ok(Some(builder.resize(address, data.ty, false)));
            }
            (Op::Cast(CastOp::IntToPtr), &[address]) => self.pointer_at(builder, address, data.ty)?,
            _ => return self.access(builder, inst, data),
        });
        Ok(None)
    }

    /// The arrays that an access through `pointer` may be to.
    fn targets(&mut self, builder: &Builder<'_>, pointer: Value, data: &InstData) -> Result<Vec<Value>> {
        let Origin { roots, is_foreign } = self.provenance.of(builder.module, builder.body, pointer);
        let refusal = |what: &str| Diagnostic::unsupported(data.span, format!("in SPIR-V, an access through {what}"));
        if roots.len() > CHOICES {
            return Err(refusal(&format!("a pointer into one of over {CHOICES} arrays")));
        } else if is_foreign {
            return Err(refusal("a pointer that comes from outside the kernel as data")
                .with_help("SPIR-V has no addresses; pass the buffer as a parameter of its own"));
        } else if roots.is_empty() {
            return Err(refusal("a pointer into no array"));
        }
        let is_possible =
            |root: &Value| matches!(data.op, Op::Load(_)) || !is_constant(builder.module, self.kernel, *root);
        let possible: Vec<_> = roots.iter().copied().filter(is_possible).collect();
        Ok(if possible.is_empty() { roots.to_vec() } else { possible })
    }

    fn explain(&mut self, builder: &Builder<'_>, roots: &[Value], data: &InstData) {
        if roots.len() > 1 {
            self.remarks.applied("chosen-array", data.span, || {
                let name = |&root: &Value| format!("`{}`", name_of(builder.module, builder.body, root));
                let names: Vec<_> = roots.iter().map(name).collect();
                format!("this may be an access to {}, so it is repeated under a test for each", names.join(" or "))
            });
        }
        let is_narrow = matches!(data.op, Op::Store(_)) && builder.bits_of(data.operands[0]) < 32;
        if is_narrow && roots.iter().any(|root| root.as_inst().is_none()) {
            self.remarks.applied("narrow-store", data.span, || {
                "memory is made of 32-bit words here, so this store is two atomic updates of its word".into()
            });
        }
    }

    fn access(&mut self, builder: &mut Builder<'_>, inst: Inst, data: &InstData) -> Result<Option<Value>> {
        let Some((index, _)) = data.op.memory_access() else { return Ok(None) };
        let (roots, pointer) =
            (self.targets(builder, data.operands[index], data)?, self.pointer(builder, data.operands[index]));
        self.explain(builder, &roots, data);
        let mut choices: Vec<_> = roots.into_iter().map(|root| (self.numbers.of(root), root)).collect();
        choices.sort_unstable();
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

/// A binary search among arrays that are in order of their numbers.
fn choose(builder: &mut Builder<'_>, choices: &[(u32, Value)], pointer: Pointer, data: &InstData) -> Option<Value> {
    let (lower, upper) = choices.split_at(choices.len() / 2);
    let &(number, root) = upper.first()?;
    if lower.is_empty() {
        return access_in(builder, root, pointer, data);
    }
    let is_lower = builder.icmp_imm(IntPredicate::Ult, pointer.array, number.into());
    branch_around(builder, is_lower, |it| choose(it, lower, pointer, data), |it| choose(it, upper, pointer, data))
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
    // No bit changes that need not, so storing what is there already, as threads do with flags, shows nobody a zero.
    let kept = builder.or(others, bits);
    for (op, operand) in [(RmwOp::And, kept), (RmwOp::Or, bits)] {
        builder.inst(
            Op::AtomicRmw(op, Access { ordering: Some(Ordering::Monotonic), ..plain }),
            Type::I32,
            &[word, operand],
        );
    }
}
