//! Initialisers: lists in braces, with designators and left-out braces, strings, and C++'s forms.

use super::*;
use crate::types::BitField;
use constants::Image;
use conversions::Conversion;

/// An object with more scalars than this, all constant, is copied from a constant.
const FEW_STORES: usize = 4;

/// The object that is being initialised.
pub(super) struct Sink {
    /// `None` for a static object.
    place: Option<Place>,
    /// `None` once something is not constant.
    pub image: Option<Image>,
    /// How many bytes have been stored, or `None` if some may have been stored twice.
    covered: Option<u64>,
}

#[derive(Clone)]
struct Part {
    ty: Ty,
    offset: u64,
    bits: Option<BitField>,
}

enum Item {
    Text(Vec<u8>, Span),
    Expr(Expr),
}

fn is_text(ty: &Ty) -> bool {
    matches!(&ty.kind, Kind::Array(element, _) if matches!(element.kind, Kind::Int(int) if int.bits == 8))
}

impl Sink {
    pub fn new(place: Option<Place>) -> Sink {
        Sink { place, image: Some(Image::new()), covered: Some(0) }
    }
}

impl Compiler {
    /// An object without a name, from the list in braces that comes next.
    pub(super) fn braced_value(&mut self, ty: &Ty, name: &str) -> Result<Expr> {
        let start = self.span();
        let ty = ty.referent().unwrap_or(ty);
        if self.scopes.depth() == 0 && !self.is_cpp() {
            let mut sink = Sink::new(None);
            let ty = self.initialize(&mut sink, ty)?;
            return self.static_literal(&ty, &sink.image.unwrap_or_default(), self.since(start));
        }
        self.frame.span = start;
        let slot = self.slot(name, Type::I8, self.align_of(ty));
        let (ty, known) = self.initialize_slot(slot, self.align_of(ty), ty)?;
        // C's compound literals are variables.
        let known = known.filter(|_| self.is_cpp() || self.frame.wants_constant);
        Ok(Expr::at(ty.clone(), self.since(start), Place { known, ..Place::new(slot, self.align_of(&ty)) }))
    }

    /// Gives the type, with an array's length filled in, and the value if that is constant. The slot takes that type.
    pub(super) fn initialize_slot(&mut self, slot: Value, align: u64, ty: &Ty) -> Result<(Ty, Option<Value>)> {
        let (span, mark, mut sink) = (self.frame.span, self.mark(), Sink::new(Some(Place::new(slot, align))));
        let ty = self.initialize(&mut sink, ty)?;
        let (ir, size, bytes) = (self.memory_type(&ty), self.size_value(&ty), self.size_of(&ty));
        if let Some(Op::Alloca { allocated, .. }) = slot.as_inst().map(|slot| &mut self.frame.body[slot].op) {
            *allocated = ir;
        }
        self.frame.span = span;
        let image = sink.image.filter(|image| bytes <= 256 + 32 * image.len() as u64);
        let contents = image.as_ref().map(|image| self.image_constant(image, ir));
        let is_plain = |this: &Self, inst: Inst| {
            matches!(this.frame.body[inst].op, Op::Gep { source: Type::I8 }) || this.stores_into(inst, slot)
        };
        let mut code = std::iter::successors(self.first_after(mark), |&inst| self.frame.body.next_inst(inst));
        let is_table = image.is_some_and(|image| image.len() > FEW_STORES) && code.all(|inst| is_plain(self, inst));
        if let Some(contents) = contents.filter(|_| is_table && self.cut(mark).is_some()) {
            let table = self.private_constant(&format!("{}.table", self.frame.name), contents, align, span);
            let table = self.module.address_of(table);
            self.builder().copy_bytes(slot, table, size, Some(Align::dividing(align)));
        } else if sink.covered != Some(bytes) {
            self.ahead_of(mark, |this| {
                this.clear(slot, size);
                Ok(())
            })?;
        }
        let known = contents.filter(|&it| self.module.constants[it].ty == ir).map(Value::from);
        Ok((ty.clone(), known.map(|it| if ty.kind == Kind::Bool { self.resize("", it, Type::I1, false) } else { it })))
    }

    fn stores_into(&self, inst: Inst, slot: Value) -> bool {
        let data = &self.frame.body[inst];
        let base = |pointer: Value| {
            self.frame.body.definition(pointer).and_then(|it| it.operands.first().copied()).unwrap_or(pointer)
        };
        matches!(data.op, Op::Store(_)) && base(data.operands[1]) == slot
    }

    pub(super) fn clear(&mut self, address: Value, size: Value) {
        let (zero, volatile) = (self.module.zero(Type::I8), self.module.bool(false));
        self.builder().intrinsic(Intrinsic::MemSet, Type::VOID, &[address, zero, size, volatile]);
    }

    /// Reads `= …`, `{…}` or `(…)`, or nothing for a type with a constructor. Gives the type, with an array's length.
    pub(super) fn initialize(&mut self, sink: &mut Sink, ty: &Ty) -> Result<Ty> {
        let (start, whole) = (self.span(), Part { ty: ty.clone(), offset: 0, bits: None });
        if ty.has_variable_size() {
            return Err(mistyped(start, "an array of variable length cannot have an initialiser"));
        } else if !matches!(ty.kind, Kind::Array(..)) {
            self.require_complete(ty, start)?;
        }
        let holds_shapes = matches!(ty.kind, Kind::Array(..)) && self.has_constructor(ty.innermost());
        if holds_shapes {
            self.fill_shapes(sink, ty, start)?;
        }
        let count = match (self.eat("="), self.is("{")) {
            (false, false) if holds_shapes && self.size_of(ty) > 0 => 0,
            (_, true) => self.braces(sink, &whole)?,
            (true, _) => self.item().and_then(|item| self.put(sink, &whole, item))?,
            (false, _) => {
                let arguments = if self.is("(") { self.arguments()? } else { Vec::new() };
                let value = self.construct(ty, arguments, self.since(start))?;
                self.put(sink, &whole, Item::Expr(value))?
            }
        };
        Ok(match &ty.kind {
            Kind::Array(element, Len::Unknown) => Kind::Array(element.clone(), Len::Fixed(count)).into(),
            _ => ty.clone(),
        })
    }

    /// The elements of an array of `dim3` that its list leaves out are `(1, 1, 1)`.
    fn fill_shapes(&mut self, sink: &mut Sink, ty: &Ty, span: Span) -> Result<()> {
        let is_open = matches!(&ty.kind, Kind::Array(row, Len::Unknown) if matches!(row.kind, Kind::Array(..)));
        if is_open || self.size_of(ty) > 1 << 14 {
            return Err(self.beyond(span, format!("an array such as {}", self.describe(ty))));
        }
        sink.covered = None;
        self.budget -= self.size_of(ty) as isize;
        for offset in (0..self.size_of(ty)).step_by(4) {
            let one = self.integer(Ty::int(32, false), span, 1);
            self.put(sink, &Part { ty: one.ty.clone(), offset, bits: None }, Item::Expr(one))?;
        }
        Ok(())
    }

    fn item(&mut self) -> Result<Item> {
        let (start, strings) =
            (self.span(), self.tokens[self.at..].iter().take_while(|it| it.kind == TokenKind::String).count());
        if strings > 0 && matches!(self.text_at(self.at + strings), "," | ";" | "}") {
            return Ok(Item::Text(self.string_bytes()?, self.since(start)));
        }
        self.assignment().map(Item::Expr)
    }

    fn child(&self, parent: &Part, index: u64) -> Option<Part> {
        match &parent.ty.kind {
            Kind::Array(element, len) => {
                let (size, is_open) = (self.size_of(element), *len == Len::Unknown && parent.offset == 0);
                let exists = matches!(*len, Len::Fixed(len) if index < len)
                    || is_open && (u128::from(index) * u128::from(size.max(1))) >> 48 == 0;
                exists.then(|| Part { ty: (**element).clone(), offset: parent.offset + index * size, bits: None })
            }
            _ => self.fields(&parent.ty).get(usize::try_from(index).ok()?).map(|it| Part {
                ty: it.ty.clone(),
                offset: parent.offset + it.offset,
                bits: it.bits,
            }),
        }
    }

    /// Gives how many elements an array gets.
    fn braces(&mut self, sink: &mut Sink, whole: &Part) -> Result<u64> {
        let start = self.span();
        if self.has_constructor(&whole.ty) && !self.scopes.is_library {
            // Unlike the arguments of a call, these are read in order.
            let element = |this: &mut Self| {
                this.assignment().and_then(|it| if it.ty.is_aggregate() { Ok(it) } else { this.rvalue(it) })
            };
            let arguments = self.bracketed("{", |this| this.list("}", element))?;
            let value = self.construct(&whole.ty, arguments, self.since(start))?;
            return self.put(sink, whole, Item::Expr(value));
        }
        // The objects that are being filled, from the outermost in, each with the position of its next part.
        let (mut open, mut count) = (vec![(whole.clone(), 0)], 0);
        let mut element = |this: &mut Self| {
            let (span, is_designated) = (this.span(), this.is(".") || this.is("["));
            if is_designated {
                this.designation(&mut open)?;
                sink.covered = None;
            }
            while open.len() > 1 && open.last().is_some_and(|(part, index)| this.child(part, *index).is_none()) {
                open.pop();
                this.step_on(&mut open);
            }
            let too_many = |this: &Self| mistyped(span, format!("{} has no room for this", this.describe(&whole.ty)));
            let next =
                |this: &Self, open: &[(Part, u64)]| open.last().and_then(|(part, index)| this.child(part, *index));
            let is_first = count == 0 && !is_designated;
            let first = next(this, &open).or((is_first && !whole.ty.is_aggregate()).then(|| whole.clone()));
            let mut part = first.ok_or_else(|| too_many(this))?;
            if this.is("{") {
                if is_designated {
                    this.reset(sink, &part);
                }
                this.braces(sink, &part)?;
            } else {
                let item = this.item()?;
                let takes = |this: &Self, ty: &Ty| match &item {
                    Item::Text(..) => is_text(ty),
                    Item::Expr(expr) => {
                        matches!(ty.kind, Kind::Record(_))
                            && (expr.ty.kind == ty.kind || this.has_constructor(ty) && !this.scopes.is_library)
                    }
                };
                if is_first && takes(this, &whole.ty) {
                    (count, open[0].1) = (this.put(sink, whole, item)?, u64::MAX);
                    return Ok(());
                }
                while part.ty.is_aggregate() && !takes(this, &part.ty) {
                    open.push((part, 0));
                    part = next(this, &open).ok_or_else(|| too_many(this))?;
                }
                this.put(sink, &part, item)?;
            }
            count = count.max(open[0].1 + 1);
            this.step_on(&mut open);
            Ok(())
        };
        self.nested(|this| this.bracketed("{", |this| this.list("}", &mut element)))?;
        Ok(count)
    }

    fn step_on(&self, open: &mut [(Part, u64)]) {
        if let Some((part, index)) = open.last_mut() {
            let is_union = matches!(part.ty.kind, Kind::Record(record) if self.records[record].is_union);
            *index = if is_union { u64::MAX } else { index.saturating_add(1) };
        }
    }

    fn designation(&mut self, open: &mut Vec<(Part, u64)>) -> Result<()> {
        let mut parent = open.drain(..).next().map(|level| level.0);
        while let Some(mut part) = parent.take().filter(|_| self.is(".") || self.is("[")) {
            let start = self.span();
            let path = if self.eat(".") {
                let name = self.word()?;
                let path = self.member_path(&part.ty, &name.text).ok_or_else(|| self.no_member(&part.ty, &name))?;
                path.into_iter().map(|step| step.0 as u64).collect()
            } else {
                let index = self.bracketed("[", Self::constant_integer)? as u64;
                vec![if matches!(part.ty.kind, Kind::Array(..)) { index } else { u64::MAX }]
            };
            for index in path {
                let child = self.child(&part, index).ok_or_else(|| {
                    mistyped(self.since(start), format!("{} has no such element", self.describe(&part.ty)))
                })?;
                open.push((std::mem::replace(&mut part, child), index));
            }
            parent = Some(part);
        }
        self.expect("=")
    }

    /// Forgets what earlier elements gave to a part.
    fn reset(&mut self, sink: &mut Sink, part: &Part) {
        if part.ty.is_aggregate() {
            sink.image.iter_mut().for_each(|image| self.erase(image, part.offset, self.size_of(&part.ty)));
            if let Some(place) = sink.place {
                let (address, size) = (self.displaced("", place.address, part.offset), self.size_value(&part.ty));
                self.clear(address, size);
            }
        }
    }

    /// Gives how many elements a string makes.
    fn put(&mut self, sink: &mut Sink, part: &Part, item: Item) -> Result<u64> {
        let (mut ty, mut count) = (part.ty.clone(), 1);
        let value = match (item, &part.ty.kind) {
            (Item::Text(mut bytes, span), Kind::Array(element, len)) if is_text(&ty) => {
                count = if let Len::Fixed(len) = *len { len } else { bytes.len() as u64 + 1 };
                if bytes.len() as u64 > count || *len == Len::Unknown && part.offset > 0 {
                    return Err(mistyped(span, format!("{} has no room for this string", self.describe(&ty))));
                }
                bytes.truncate(count as usize);
                ty = Kind::Array(element.clone(), Len::Fixed(count.min(bytes.len() as u64 + 1))).into();
                bytes.push(0);
                bytes.truncate(self.size_of(&ty) as usize);
                let ir = self.memory_type(&ty);
                let known = Some(self.module.constant(ir, ConstKind::Bytes(bytes.clone().into())).into());
                let source = self.string(bytes, span);
                Expr {
                    form: source.place().map_or(Form::Nothing, |place| Form::Place(Place { known, ..place })),
                    ..source
                }
            }
            (Item::Text(bytes, span), _) => {
                let string = self.string(bytes, span);
                self.convert(string, &ty, Conversion::Implicit)?
            }
            (Item::Expr(expr), _) => {
                self.frame.span = expr.span;
                self.convert(expr, &ty, Conversion::Implicit)?
            }
        };
        let (span, stored) = (value.span, self.memory_type(&ty));
        let constant = match value.form {
            Form::Place(place) => place.known,
            Form::Value(scalar) if ty.kind == Kind::Bool && scalar.as_const().is_some() => {
                Some(self.resize("", scalar, stored, false))
            }
            Form::Value(scalar) => Some(scalar),
            _ => None,
        };
        match (constant.and_then(Value::as_const), &mut sink.image, part.bits) {
            (Some(constant), Some(image), Some(bits)) => self.paint_bits(image, part.offset, bits, constant),
            (Some(constant), Some(image), None) => self.paint(image, part.offset, constant),
            _ if sink.place.is_none() => return Err(constants::not_constant(span)),
            _ => sink.image = None,
        }
        sink.covered = sink.covered.filter(|_| part.bits.is_none()).map(|bytes| bytes + self.size_of(&ty));
        if let Some(whole) = sink.place {
            self.frame.span = span;
            let address = self.displaced("init", whole.address, part.offset);
            self.store(Place { bits: part.bits, ..Place::new(address, whole.align_at(part.offset)) }, &ty, value)?;
        }
        Ok(count)
    }

    fn paint_bits(&mut self, image: &mut Image, offset: u64, bits: BitField, constant: Const) {
        let mask = (u64::MAX >> (64 - bits.width)) << bits.shift;
        let value = self.module.as_int(constant.into()).unwrap_or(0) << bits.shift & mask;
        for byte in 0..u64::from(bits.unit_bits() / 8) {
            let old = image.get(&(offset + byte)).and_then(|&old| self.module.as_int(old.into())).unwrap_or(0);
            let new = self.module.number(Type::I8, old & !(mask >> (8 * byte)) | value >> (8 * byte));
            new.as_const().into_iter().for_each(|new| self.paint(image, offset + byte, new));
        }
    }
}
