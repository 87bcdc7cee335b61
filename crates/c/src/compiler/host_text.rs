//! The host's text, where it differs from the device's since `__CUDA_ARCH__` is not defined.
//!
//! Bodies are read from the text of their side. The file's declarations are read once, as the device has them, and then
//! those that only the host has. A name that the two declare differently is an error in host code.

use super::*;

/// What a macro may well give on one side only.
const QUALIFIERS: [&str; 6] = ["__host__", "__device__", "__forceinline__", "inline", "static", "__restrict__"];

struct Summary {
    start: usize,
    is_nested: bool,
    names: Vec<Name>,
    /// Its tokens up to a function's body, and the place of that.
    head: (Vec<Name>, Span),
}

impl Compiler {
    pub(super) fn read_host_text(&mut self, start: usize) {
        let end = self.find(start, &[]);
        let mut seen = FxHashMap::<Span, Option<usize>>::default();
        for at in (start..end).filter(|&at| self.tokens[at].is("{")) {
            seen.entry(self.tokens[at].span).and_modify(|it| *it = None).or_insert(Some(at));
        }
        self.host_bodies = seen.into_iter().filter_map(|(span, at)| Some((span, at?))).collect();

        let [devices, hosts] = [0, start].map(|start| self.summaries(start));
        let [in_device, in_host] =
            [&devices, &hosts].map(|all| all.iter().map(|it| &it.head).collect::<FxHashSet<_>>());
        let taken: FxHashSet<_> = devices.iter().flat_map(|it| &it.names).collect();
        for summary in hosts.iter().filter(|it| !in_device.contains(&it.head)) {
            if self.is_device_code(summary.start) {
                continue;
            } else if summary.is_nested || summary.names.iter().any(|name| taken.contains(name)) {
                self.bar_from_host(summary);
            } else {
                self.at = summary.start;
                self.declare_or_skip();
            }
        }
        for summary in &devices {
            let differs =
                !in_host.contains(&summary.head) || summary.head.0.iter().any(|it| self.device_only.contains_key(it));
            if differs && !self.is_device_code(summary.start) {
                self.bar_from_host(summary);
            }
        }
    }

    fn is_device_code(&self, start: usize) -> bool {
        self.head_has(start, &["__device__", "__global__", "__constant__"]) && !self.head_has(start, &["__host__"])
    }

    fn bar_from_host(&mut self, summary: &Summary) {
        for name in &summary.names {
            let what = format!("in host code, a declaration of `{name}` that depends on `__CUDA_ARCH__`");
            let error = Diagnostic::unsupported(self.tokens[summary.start].span, what);
            self.device_only.insert(name.clone(), Rc::new(*error.with_help("test the macro inside a function")));
        }
    }

    fn summaries(&self, mut at: usize) -> Vec<Summary> {
        let (mut all, mut depth) = (Vec::new(), 0);
        while self.tokens[at].kind != TokenKind::End {
            let is_linkage = self.text_at(at) == "extern" && self.text_at(at + 2) == "{";
            if (is_linkage || self.text_at(at) == "namespace") && self.head_has(at, &["{"]) {
                (at, depth) = (self.find(at, &["{"]) + 1, depth + 1);
            } else if self.text_at(at) == "}" {
                (at, depth) = (at + 1, depth - 1);
            } else {
                let outline = self.outline(at);
                let body = outline.has_body.then(|| self.find(at, &["{"]).min(outline.end));
                let tokens = &self.tokens[at..body.unwrap_or(outline.end)];
                let mut names = outline.names;
                if tokens.iter().any(|token| token.is("enum")) && !outline.is_function {
                    let is_enumerator =
                        |pair: &&[Token]| pair[1].kind == TokenKind::Word && matches!(&*pair[0].text, "{" | ",");
                    names.extend(tokens.windows(2).filter(is_enumerator).map(|pair| pair[1].text.clone()));
                }
                let words = tokens.iter().map(|token| token.text.clone()).filter(|text| !QUALIFIERS.contains(&&**text));
                let head = (words.collect(), body.map_or(Span::NONE, |body| self.tokens[body].span));
                all.push(Summary { start: at, is_nested: depth > 0, names, head });
                at = outline.end;
            }
        }
        all
    }
}
