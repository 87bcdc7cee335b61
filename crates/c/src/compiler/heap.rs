//! C++'s `new` and `delete`, on the host and for types without constructors.

use super::*;

impl Compiler {
    fn require_host(&self, keyword: &Token) -> Result<()> {
        match self.frame.side {
            Side::Host => Ok(()),
            Side::Device => Err(Diagnostic::unsupported(keyword.span, format!("`{}` on the device", keyword.text))),
        }
    }

    pub(super) fn new_expression(&mut self) -> Result<Expr> {
        let keyword = self.next();
        self.require_host(&keyword)?;
        if self.is("(") {
            return Err(self.beyond(keyword.span, "this form of `new`"));
        }
        let mut ty = self.specifiers()?.ty;
        for _ in 0..crate::NESTING / 8 {
            ty = if self.eat("*") { ty.pointer() } else { break };
        }
        let count = self.is("[").then(|| self.bracketed("[", Self::expression)).transpose()?;
        if self.is("[") || ty.has_unknown() || ty.referent().is_some() || self.has_constructor(ty.innermost()) {
            return Err(self.beyond(self.since(keyword.span), "this form of `new`"));
        }
        let span = self.since(keyword.span);
        self.require_complete(&ty, span)?;
        self.frame.span = span;
        let mut size = self.size_value(&ty);
        if let Some(count) = count.clone() {
            let count = self.converted(count, &Ty::int(64, false))?;
            size = self.emit_binary("new.size", BinaryOp::Mul, Flags::empty(), count, size);
        }
        let address = self.call_named(if count.is_some() { "_Znam" } else { "_Znwm" }, Type::PTR, &[size]);
        if self.is("(") || self.is("{") {
            self.initialize_new(Place::new(address, self.align_of(&ty).min(16)), &ty, size, count.is_some())?;
        }
        Ok(Expr::value(ty.pointer(), self.since(keyword.span), address))
    }

    fn initialize_new(&mut self, place: Place, ty: &Ty, size: Value, is_array: bool) -> Result<()> {
        let start = self.span();
        self.clear(place.address, size);
        if self.after(self.at) == self.at + 2 {
            self.skip();
            return Ok(());
        }
        let value = match (self.is("{"), is_array) {
            (true, true) => self.braced_value(&Kind::Array(Rc::new(ty.clone()), Len::Unknown).into(), "tmp")?,
            (true, false) => self.braced_value(ty, "tmp")?,
            (false, true) => return Err(mistyped(start, "an array's values go in braces")),
            (false, false) => self.arguments().and_then(|arguments| self.construct(ty, arguments, start))?,
        };
        let ty = value.ty.clone();
        self.store(place, &ty, value).map(drop)
    }

    pub(super) fn delete_expression(&mut self) -> Result<Expr> {
        let keyword = self.next();
        self.require_host(&keyword)?;
        let is_array = self.eat("[");
        if is_array {
            self.expect("]")?;
        }
        let (pointer, any) = (self.unary()?, Ty::from(Kind::Void).qualified(true, true).pointer());
        let address = self.converted(pointer, &any)?;
        self.frame.span = self.since(keyword.span);
        self.call_named(if is_array { "_ZdaPv" } else { "_ZdlPv" }, Type::VOID, &[address]);
        Ok(Expr::nothing(self.frame.span))
    }
}
