//! Structs, unions and arrays, and their initialisers.

use super::expressions::{Number, SCALARS};
use super::{Generator, Variable};

#[derive(Clone)]
pub enum Shape {
    Scalar(Number, Option<u32>),
    Array(Box<Shape>, usize),
    Record(usize),
}

#[derive(Clone)]
pub struct Record {
    pub name: String,
    is_union: bool,
    /// A union is only ever used through its first.
    members: Vec<(String, Shape)>,
}

impl Generator {
    fn shape(&mut self, depth: u32) -> Shape {
        match self.random.u32(..6) {
            0 if depth > 0 => Shape::Array(Box::new(self.shape(depth - 1)), self.random.usize(1..4)),
            1 if !self.records.is_empty() => Shape::Record(self.random.usize(..self.records.len())),
            _ => Shape::Scalar(self.scalar_type(), None),
        }
    }

    fn declare(&self, name: &str, shape: &Shape) -> String {
        match shape {
            Shape::Scalar(ty, width) => {
                format!("{} {name}{}", ty.name, width.map_or(String::new(), |it| format!(" : {it}")))
            }
            Shape::Array(element, len) => self.declare(&format!("{name}[{len}]"), element),
            Shape::Record(index) => format!("{} {name}", self.records[*index].name),
        }
    }

    pub(super) fn record(&mut self) {
        let (is_union, is_packed, has_bits) = (self.one_in(4), self.one_in(5), self.one_in(2));
        let (mut members, mut text) = (Vec::new(), String::new());
        for index in 0..self.random.u32(1..6) {
            let (ty, name) = (self.pick(&SCALARS[..12]), format!("m{index}"));
            if has_bits && self.one_in(6) && !is_union {
                text += &format!("{} : {}; ", ty.name, self.pick(&[0, ty.bits.min(3)]));
            }
            let is_bits = has_bits && self.random.bool();
            let shape = if is_bits {
                Shape::Scalar(ty, Some(self.random.u32(1..=ty.bits.min(if is_packed { 57 } else { 64 }))))
            } else {
                self.shape(2)
            };
            let attribute = if !is_bits && self.one_in(10) {
                format!(" __attribute__((aligned({})))", self.pick(&[2, 8, 16]))
            } else {
                String::new()
            };
            text += &format!("{}{attribute}; ", self.declare(&name, &shape));
            members.push((name, shape));
        }
        let name = format!("{} {}", if is_union { "union" } else { "struct" }, self.name("S"));
        self.line(format!("{name} {{ {text}}}{};", if is_packed { " __attribute__((packed))" } else { "" }));
        self.line(format!("static {name} same_{}({name} copy) {{ return copy; }}", &name[name.find('S').unwrap()..]));
        self.records.push(Record { name, is_union, members });
    }

    pub(super) fn print_layouts(&mut self) {
        for Record { name, members, .. } in self.records.clone() {
            self.line(format!("printf(\"%zu %zu\\n\", sizeof({name}), __alignof__({name}));"));
            for (member, _) in members.iter().filter(|member| !matches!(member.1, Shape::Scalar(_, Some(_)))) {
                self.line(format!("printf(\"%zu\\n\", offsetof({name}, {member}));"));
            }
        }
    }

    /// Each with its designator.
    fn parts(&self, shape: &Shape) -> Vec<(String, Shape)> {
        match shape {
            Shape::Scalar(..) => Vec::new(),
            Shape::Array(element, len) => (0..*len).map(|index| (format!("[{index}]"), (**element).clone())).collect(),
            Shape::Record(index) => {
                let Record { members, is_union, .. } = &self.records[*index];
                members
                    .iter()
                    .take(if *is_union { 1 } else { usize::MAX })
                    .map(|(name, shape)| (format!(".{name}"), shape.clone()))
                    .collect()
            }
        }
    }

    /// Without braces it has a value for every scalar.
    fn initializer(&mut self, shape: &Shape, is_static: bool, has_braces: bool) -> String {
        if let Shape::Scalar(ty, width) = *shape {
            let value = if is_static { self.constant(2) } else { self.expression(1) };
            let value = if width.is_some() { value.integral() } else { value };
            return if self.is_cpp { value.cast(ty).text } else { value.fit_for(ty).text };
        }
        let mut parts = self.parts(shape);
        let is_designated = has_braces && !self.is_cpp && self.one_in(3);
        if is_designated {
            self.random.shuffle(&mut parts);
        }
        parts.truncate(if has_braces && self.one_in(3) { self.random.usize(1..=parts.len()) } else { usize::MAX });
        let item = |(index, (designator, part)): (usize, &(String, Shape))| {
            // A brace there would be taken for the parent's own.
            let is_braced = is_designated || self.random.bool() && (has_braces || index > 0);
            let value = self.initializer(part, is_static, is_braced);
            if is_designated { format!("{designator} = {value}") } else { value }
        };
        let items = parts.iter().enumerate().map(item).collect::<Vec<_>>().join(", ");
        if has_braces { format!("{{{items}}}") } else { items }
    }

    fn note_variables(&mut self, text: String, shape: &Shape) {
        match *shape {
            Shape::Scalar(ty, width) => return self.variables.push(Variable { text, ty, width }),
            Shape::Record(index) => self.objects.push((text.clone(), index)),
            Shape::Array(..) => {}
        }
        self.parts(shape)
            .into_iter()
            .take(4)
            .for_each(|(designator, part)| self.note_variables(format!("{text}{designator}"), &part));
    }

    pub(super) fn declaration(&mut self, is_static: bool) {
        let (name, shape) = (
            self.name("v"),
            if self.one_in(3) { Shape::Record(self.random.usize(..self.records.len())) } else { self.shape(2) },
        );
        let value = self.initializer(&shape, is_static, true);
        self.line(format!("{} = {value};", self.declare(&name, &shape)));
        self.note_variables(name.clone(), &shape);
        if let (Shape::Array(element, len), false) = (&shape, is_static)
            && let Shape::Scalar(ty, _) = **element
        {
            let (pointer, index) = (self.name("q"), self.random.usize(..*len));
            self.line(format!("{} *{pointer} = {name} + {index}u;", ty.name));
            self.line(format!("printf(\"%ld\\n\", (long)({pointer} - &{name}[{}]));", len - 1));
            self.variables.extend(
                [format!("(*{pointer})"), format!("{pointer}[-{index}]"), format!("{index}[{name}]")]
                    .map(|text| Variable { text, ty, width: None }),
            );
        }
    }
}
