//! Array sections, `map` clauses, and the directives that only move data.

use super::*;
use directives::Clause;
use omp::{DataMotion, Map, MapKind};

/// The storage that an item of a clause names, such as `a[2:n]`.
pub(super) struct Section {
    pub variable: Expr,
    /// The variable's address, or its value if the item goes through it.
    pub base: Value,
    pub begin: Value,
    pub size: Value,
    pub element: Ty,
    pub is_through_pointer: bool,
    /// Whether it goes through a pointer other than the variable.
    is_indirect: bool,
    pub has_members: bool,
}

impl Compiler {
    pub(super) fn section(&mut self, at: usize) -> Result<Section> {
        let is_starred = self.text_at(at) == "*";
        let variable = self.listed(at + usize::from(is_starred))?;
        self.item_at(at + 1 + usize::from(is_starred), |this| {
            let is_through_pointer = variable.ty.pointee().is_some() && (is_starred || this.is("[") || this.is("->"));
            let mut part = if is_through_pointer { this.rvalue(variable.clone())? } else { variable.clone() };
            let base =
                part.place().map_or_else(|| this.scalar(part.clone()).map(|it| it.0), |place| Ok(place.address))?;
            let (mut count, mut is_indirect, mut has_members, mut is_at_base) = (None, false, false, true);
            while this.is("[") || this.is(".") || this.is("->") {
                is_indirect |= part.place().is_some() && part.ty.pointee().is_some();
                if !this.is("[") {
                    (part, has_members, is_at_base) = (this.member(part)?, true, false);
                    continue;
                }
                let (start, first, len) = this.bracketed("[", |this| this.extent(&part.ty))?;
                is_at_base &= this.module.as_int(first) == Some(0);
                count = Some(
                    count.map_or(len, |count| this.emit_binary("count", BinaryOp::Mul, Flags::empty(), count, len)),
                );
                part = this.subscript(part, Expr::value(Ty::int(64, true), start, first), this.since(start))?;
            }
            if is_starred {
                is_indirect |= part.place().is_some();
                part = this.dereference(part, variable.span)?;
            }
            this.require_complete(&part.ty, part.span)?;
            let (begin, mut size) = (
                part.place().filter(|_| !is_at_base || is_indirect).map_or(base, |place| place.address),
                this.size_value(&part.ty),
            );
            size = count.map_or(size, |count| this.emit_binary("size", BinaryOp::Mul, Flags::empty(), count, size));
            Ok(Section {
                variable,
                base,
                begin,
                size,
                element: part.ty,
                is_through_pointer,
                is_indirect,
                has_members: has_members || is_indirect,
            })
        })
    }

    /// `first`, `first : length`, or the same with either left out.
    fn extent(&mut self, array: &Ty) -> Result<(Span, Value, Value)> {
        let (start, long) = (self.span(), Ty::int(64, true));
        let read = |this: &mut Self| {
            this.assignment().and_then(|it| {
                if it.ty.is_integer() { this.converted(it, &long) } else { Err(this.mismatch(&it.ty, &long, it.span)) }
            })
        };
        let first = if self.is(":") { self.module.zero(Type::I64) } else { read(self)? };
        let len = match (self.eat(":"), self.is("]"), &array.kind) {
            (false, ..) => self.module.number(Type::I64, 1),
            (_, false, _) => read(self)?,
            (_, _, Kind::Array(element, Len::Fixed(_) | Len::Variable(_))) => {
                let [whole, one] = [array, element].map(|ty| self.size_value(ty));
                let all = self.emit_binary("length", BinaryOp::UDiv, Flags::EXACT, whole, one);
                self.emit_binary("rest", BinaryOp::Sub, Flags::empty(), all, first)
            }
            _ => {
                return Err(misused(
                    start,
                    "a pointer does not know how much it points to, so the section needs a length",
                ));
            }
        };
        Ok((start, first, len))
    }

    /// `allowed` are the map types that the directive takes.
    fn map_kind(&self, clause: &Clause, allowed: &[&str]) -> Result<MapKind> {
        let words: Vec<_> = if &*clause.name == "map" {
            clause.modifiers.iter().map(|it| &**it).collect()
        } else {
            vec![&*clause.name]
        };
        let (always, rest): (Vec<&str>, Vec<&str>) = words.into_iter().partition(|word| *word == "always");
        let kind = match if rest.is_empty() { &allowed[..1] } else { &rest[..] } {
            [word] if !allowed.contains(word) => None,
            ["to"] => Some(MapKind::TO),
            ["from"] => Some(MapKind::FROM),
            ["tofrom"] => Some(MapKind::TO | MapKind::FROM),
            ["delete"] => Some(MapKind::DELETE),
            [_] => Some(MapKind::empty()),
            _ => None,
        };
        let kind = kind.ok_or_else(|| {
            misused(clause.span, format!("here a map may have `always`, and one of: {}", allowed.join(", ")))
        })?;
        Ok(if always.is_empty() { kind } else { kind | MapKind::ALWAYS })
    }

    /// Each item of the clauses, with where it is.
    pub(super) fn explicit_maps(
        &mut self,
        directive: &Directive,
        allowed: &[&str],
    ) -> Result<Vec<(usize, Section, Map)>> {
        let mut maps = Vec::new();
        for clause in directive.clauses.iter().filter(|clause| matches!(&*clause.name, "map" | "to" | "from")) {
            let kind = self.map_kind(clause, allowed)?;
            for &at in &clause.items {
                let section = self.section(at)?;
                if section.is_indirect {
                    let error =
                        self.beyond(section.variable.span, "mapping through a pointer that is in a struct or an array");
                    return Err(error.with_help("copy the pointer into a variable, and map a section of that"));
                } else if section.variable.ty.pointee().is_some() && !section.is_through_pointer {
                    let (name, span) = (self.text_at(at), section.variable.span);
                    self.warn(
                        misused(span, "this maps the pointer, and not what it points to")
                            .with_help(format!("write `{name}[0:length]`")),
                    );
                }
                // Nothing is copied back into a constant.
                let kind = if section.element.innermost().is_const && kind.contains(MapKind::TO) {
                    kind - MapKind::FROM
                } else {
                    kind
                };
                let map = Map { base: section.base, begin: section.begin, size: section.size, kind };
                maps.push((at + usize::from(self.text_at(at) == "*"), section, map));
            }
        }
        Ok(maps)
    }

    pub(super) fn device_clause(&mut self, directive: &Directive) -> Result<Option<Value>> {
        directive.items("device").first().map(|&at| self.integer_at(at, &Ty::int(64, true))).transpose()
    }

    pub(super) fn target_data(&mut self, directive: &Directive) -> Result<()> {
        let leaf = directive.leaves[0];
        let (allowed, first): (&[&str], _) = match leaf {
            "target data" => (&["tofrom", "to", "from", "alloc"], DataMotion::Begin),
            "target enter data" => (&["to", "alloc"], DataMotion::Begin),
            "target exit data" => (&["from", "release", "delete"], DataMotion::End),
            _ => (&["to", "from"], DataMotion::Update),
        };
        let (condition, device) = (self.if_clause(directive, leaf)?, self.device_clause(directive)?);
        let maps: Vec<_> = self.explicit_maps(directive, allowed)?.into_iter().map(|it| it.2).collect();
        if maps.is_empty() {
            return Err(misused(directive.span, format!("`{leaf}` has nothing to move")));
        }
        let run = |this: &mut Self, motion| {
            let calls = |this: &mut Self| {
                omp::move_data(this, motion, device, &maps);
                Ok(())
            };
            if let Some(condition) = condition { this.when(condition, "data", calls) } else { calls(this) }
        };
        run(self, first)?;
        if leaf == "target data" {
            self.enclose(directive, leaf, Self::structured_block)?;
            run(self, DataMotion::End)?;
        }
        Ok(())
    }
}
