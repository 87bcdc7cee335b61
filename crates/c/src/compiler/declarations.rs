//! One declaration, in a file or in a function.

use super::*;

impl Compiler {
    pub(super) fn starts_declaration(&mut self) -> bool {
        matches!(self.text(), "static_assert" | "_Static_assert")
            || self.is_cpp() && matches!(self.text(), "using" | "namespace")
            || self.starts_type(self.at) && !self.is_construction(self.at)
    }

    /// With its `;`, or with a function's body, which is only noted.
    pub(super) fn declaration(&mut self) -> Result<()> {
        match self.text() {
            "static_assert" | "_Static_assert" => return self.static_assertion(),
            "using" if self.is_cpp() => return self.using(),
            "namespace" if self.is_cpp() => return self.namespace_alias(),
            _ => {}
        }
        let specifiers = self.specifiers()?;
        while !self.is(";") {
            let (name, declared) = self.named_declarator(&specifiers)?;
            if declared.marks.is_typedef && declared.marks.align > self.align_of(&declared.ty) {
                return Err(self.beyond(declared.span, "an alignment on a `typedef`"));
            } else if declared.marks.is_typedef {
                self.declare(&name, declared.span, Binding::Type(declared.ty))?;
            } else if let Kind::Function(_) = declared.ty.kind {
                let function = self.function_head(&name, declared)?;
                let has_body = function.body.is_some();
                self.declare_function(&name, function)?;
                if has_body {
                    return Ok(());
                }
            } else {
                self.define_variable(&name, declared)?;
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect(";")
    }

    fn path(&mut self) -> Result<Name> {
        let (path, end) = self.path_at(self.at).ok_or_else(|| self.expected("a name"))?;
        self.at = end;
        Ok(path)
    }

    /// A namespace that is not ours may be one of the library's, or of a missing header.
    fn namespace_named(&mut self) -> Result<Name> {
        let path = self.path()?;
        Ok(if let Some(Binding::Namespace(full)) = self.lookup(&path) { full } else { format!("{path}::").into() })
    }

    fn namespace_alias(&mut self) -> Result<()> {
        let (_, name, ()) = (self.next(), self.word()?, self.expect("=")?);
        let full = self.namespace_named()?;
        self.bind(&name.text, Binding::Namespace(full));
        self.expect(";")
    }

    fn using(&mut self) -> Result<()> {
        self.next();
        if self.eat("namespace") {
            let full = self.namespace_named()?;
            if !self.used_namespaces.contains(&full) {
                self.used_namespaces.push(full);
            }
            if self.used_namespaces.len() > crate::NESTING {
                return Err(Diagnostic::too_large(self.last_span(), "too many namespaces are in use"));
            }
        } else if self.text_at(self.at + 1) == "=" {
            let (name, _, ty) = (self.word()?, self.next(), self.type_name()?);
            self.declare(&name.text, name.span, Binding::Type(ty))?;
        } else {
            let (start, path) = (self.span(), self.path()?);
            let binding = self
                .lookup(&path)
                .unwrap_or_else(|| Binding::Broken(Rc::new(*self.unknown(&path, self.since(start), "name"))));
            self.bind(&path.rsplit(':').next().unwrap_or_default().into(), binding);
        }
        self.expect(";")
    }
}
