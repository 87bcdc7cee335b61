//! Structs, unions and enumerations.

use super::*;
use crate::layout::{self, Member};
use crate::types::Field;
use specifiers::Marks;

impl Compiler {
    /// A tag has a name of its own kind. In C++ it is a type's name too.
    fn bind_tag(&mut self, tag: &Name, ty: &Ty) {
        self.bind(&format!("struct {tag}").into(), Binding::Type(ty.clone()));
        if self.is_cpp() && self.declared_here(tag).is_none() {
            self.bind(tag, Binding::Type(ty.clone()));
        }
    }

    fn tagged(&mut self, tag: &Name, is_here: bool) -> Option<Ty> {
        let key: Name = format!("struct {tag}").into();
        let found = if is_here { self.declared_here(&key) } else { self.lookup(&key).or_else(|| self.in_library(tag)) };
        if let Some(Binding::Type(ty)) = found { Some(ty) } else { None }
    }

    pub(super) fn record(&mut self) -> Result<Ty> {
        let (keyword, mut marks) = (self.next(), Marks::default());
        self.attributes(&mut marks)?;
        let tag = if self.is("{") { None } else { Some(self.word()?) };
        let (name, span) = tag.as_ref().map_or(("anon".into(), keyword.span), |tag| (tag.text.clone(), tag.span));
        if self.is_cpp() && (self.is(":") || keyword.is("class") && self.is("{")) {
            return Err(self.beyond(span, "a class"));
        }
        let ty = tag.as_ref().and_then(|_| self.tagged(&name, self.is("{") || self.is(";"))).unwrap_or_else(|| {
            let is_library = self.scopes.is_library;
            self.records.push(Record {
                name: name.clone(),
                span,
                is_union: keyword.is("union"),
                is_library,
                layout: None,
            });
            let ty = Kind::Record(self.records.len() - 1).into();
            tag.iter().for_each(|_| self.bind_tag(&name, &ty));
            ty
        });
        let Kind::Record(index) = ty.kind else {
            return Err(mistyped(span, format!("`{name}` is not a {}", keyword.text)));
        };
        if !self.is("{") {
            return Ok(ty);
        }
        let members = self.bracketed("{", Self::members)?;
        self.attributes(&mut marks)?;
        if self.records[index].layout.is_some() {
            return Err(scopes::redefined(&name, span, self.records[index].span));
        }
        // `typedef struct { … } Name;` is known by that name.
        if tag.is_none() && self.is_name() {
            self.records[index].name = self.token().text.clone();
        }
        let record = &self.records[index];
        let mut ir_name = format!("{}.{}", if record.is_union { "union" } else { "struct" }, record.name);
        if self.module.symbols.find(&ir_name).is_some() {
            ir_name = format!("{ir_name}.{index}");
        }
        let rules = layout::Rules { is_packed: marks.is_packed, align: marks.align, least_size: self.is_cpp().into() };
        let layout = layout::lay_out(&mut self.module, &self.records, index, &ir_name, &members, rules);
        if layout.depth > limits::NESTING / 2 || layout.size >> 48 != 0 || layout.weight > 16 * declarators::TYPE_PARTS
        {
            return Err(Diagnostic::too_large(span, "this type is too large"));
        } else if layout.fields.iter().any(|field| field.bits.is_some_and(|bits| bits.unit_bits() > 64)) {
            return Err(self.beyond(span, "a bit-field that lies in more than eight bytes"));
        }
        self.records[index].layout = Some(Rc::new(layout));
        Ok(ty)
    }

    fn members(&mut self) -> Result<Vec<Member>> {
        let (mut members, mut names) = (Vec::new(), FxHashMap::default());
        while !self.is("}") {
            if self.eat(";") {
                continue;
            }
            let is_function = self.text_at(self.find(self.at, &[";", "{", "="])) == "{"
                && self.text_at(self.find(self.at, &["{"]) - 1) == ")";
            if self.is_cpp() && is_function && !matches!(self.text(), "struct" | "union") {
                return Err(self.beyond(self.span(), "a member function"));
            }
            let is_anonymous = matches!(self.text(), "struct" | "union") && self.text_at(self.at + 1) == "{";
            let specifiers = self.specifiers()?;
            while !self.is(";") || is_anonymous {
                let declared = self.declarator(&specifiers)?;
                let (ty, span, mut marks) = (declared.ty, declared.span, declared.marks);
                let width = if self.eat(":") { Some(self.constant_integer()?) } else { None };
                self.attributes(&mut marks)?;
                let refused = match ty.kind {
                    Kind::Function(_) => Some("a member function"),
                    Kind::Reference(_) => Some("a member that is a reference"),
                    _ if marks.is_static || marks.is_typedef => Some("a static member"),
                    _ if self.is("=") || self.is("{") => Some("a member's default value"),
                    _ if ty.is_variable() => Some("a member of variable length"),
                    _ if self.has_constructor(ty.innermost()) && !self.scopes.is_library => {
                        Some("a member with a constructor")
                    }
                    _ => None,
                };
                refused.map_or(Ok(()), |what| Err(self.beyond(span, what)))?;
                if !matches!(ty.kind, Kind::Array(_, Len::Unknown)) {
                    self.require_complete(&ty, span)?;
                }
                let widths = i64::from(declared.name.is_some())..=if ty.kind == Kind::Bool {
                    1
                } else {
                    8 * self.size_of(&ty).min(8) as i64
                };
                if width.is_some_and(|width| !ty.is_integer() || !widths.contains(&width)) {
                    return Err(mistyped(span, format!("{} has no bit-field of this width", self.describe(&ty))));
                } else if let Some(name) = &declared.name {
                    names
                        .insert(name.clone(), span)
                        .map_or(Ok(()), |earlier| Err(scopes::redefined(name, span, earlier)))?;
                } else if width.is_none() && !is_anonymous {
                    return Err(self.expected("a name"));
                }
                members.push(Member {
                    name: declared.name,
                    ty,
                    width: width.map(|it| it as u32),
                    align: marks.align,
                    is_packed: marks.is_packed,
                });
                if !self.eat(",") {
                    break;
                }
            }
            self.expect(";")?;
        }
        Ok(members)
    }

    pub(super) fn enumeration(&mut self) -> Result<Ty> {
        self.next();
        let (is_scoped, mut marks) = (self.is_cpp() && (self.eat("class") || self.eat("struct")), Marks::default());
        self.attributes(&mut marks)?;
        let tag = if self.is_name() { Some(self.next()) } else { None };
        let has_type = self.is(":") && self.starts_type(self.at + 1);
        let fixed = if has_type { (self.next(), Some(self.specifiers()?.ty)).1 } else { None };
        if let (Some(tag), false) = (&tag, self.is("{")) {
            return self.tagged(&tag.text, false).ok_or_else(|| self.unknown(&tag.text, tag.span, "enumeration"));
        } else if fixed.as_ref().is_some_and(|ty| !ty.is_integer()) {
            return Err(mistyped(self.last_span(), "an enumeration's type is an integer"));
        }
        let (mut next, mut least, mut most) = (0, 0, 0);
        let mut enumerator = |this: &mut Self| {
            let name = this.word()?;
            let value = if this.eat("=") { this.constant_integer()? } else { next };
            (next, least, most) = (value.wrapping_add(1), least.min(value), most.max(value));
            let ty = fixed.clone().unwrap_or_else(|| holding(value, value, true));
            let binding = Binding::Value(Rc::new(this.integer(ty, name.span, value as u64)));
            let mut names = Vec::new();
            if let Some(tag) = tag.as_ref().filter(|_| this.is_cpp()) {
                names.push(format!("{}::{}", tag.text, name.text).into());
                this.bind(&names[0], binding.clone());
            }
            if !is_scoped {
                this.declare(&name.text, name.span, binding)?;
                names.push(name.text);
            }
            Ok((names, name.span, value))
        };
        let enumerators = self.bracketed("{", |this| this.list("}", &mut enumerator))?;
        self.attributes(&mut marks)?;
        if marks.is_packed {
            return Err(self.beyond(self.last_span(), "a packed enumeration"));
        }
        // In C, as with GCC and clang, it is unsigned unless a value is negative. In C++ it promotes to `int`.
        let mut ty = fixed.unwrap_or_else(|| holding(least, most, self.is_cpp()));
        if let (Kind::Int(int), true) = (&mut ty.kind, self.is_cpp() && !self.scopes.is_library) {
            int.enumeration = Some(self.records.len() as u32);
            let named = tag.as_ref().or(self.is_name().then(|| self.token()));
            let (name, span) = named.map_or(("enum".into(), Span::NONE), |it| (it.text.clone(), it.span));
            self.records.push(Record { name, span, is_union: false, is_library: false, layout: None });
            for (names, span, value) in enumerators {
                let binding = Binding::Value(Rc::new(self.integer(ty.clone(), span, value as u64)));
                names.iter().for_each(|name| self.bind(name, binding.clone()));
            }
        }
        tag.iter().for_each(|tag| self.bind_tag(&tag.text, &ty));
        Ok(ty)
    }

    /// The fields that lead to a member, through those without a name. Each has its position among its siblings.
    pub(super) fn member_path(&self, ty: &Ty, name: &str) -> Option<Vec<(usize, Field)>> {
        self.fields(ty).iter().enumerate().find_map(|(index, field)| {
            let rest = field
                .name
                .as_ref()
                .map_or_else(|| self.member_path(&field.ty, name), |own| (&**own == name).then(Vec::new))?;
            Some([vec![(index, field.clone())], rest].concat())
        })
    }

    pub(super) fn fields(&self, ty: &Ty) -> &[Field] {
        let Kind::Record(index) = ty.kind else { return &[] };
        self.records[index].layout.as_ref().map_or(&[], |layout| &layout.fields)
    }

    pub(super) fn no_member(&mut self, ty: &Ty, name: &Token) -> Box<Diagnostic> {
        if let (Kind::Record(_), Err(error)) = (&ty.kind, self.require_complete(ty, name.span)) {
            return error;
        }
        let error =
            Diagnostic::error("undefined", name.span, format!("{} has no member `{}`", self.describe(ty), name.text));
        match text::nearest(&name.text, self.fields(ty).iter().filter_map(|field| field.name.as_deref())) {
            Some(similar) => error.with_replacement(similar.to_owned()),
            None => error,
        }
    }
}

fn holding(least: i64, most: i64, prefers_signed: bool) -> Ty {
    let is_int = i32::try_from(least).and(i32::try_from(most)).is_ok();
    match least < 0 || prefers_signed && is_int {
        true => Ty::int(if is_int { 32 } else { 64 }, true),
        false if u32::try_from(most).is_ok() => Ty::int(32, false),
        false => Ty::int(64, prefers_signed),
    }
}
