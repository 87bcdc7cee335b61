//! Metadata by the names of its kinds.

use crate::*;

impl Module {
    /// The node that is attached as `!kind`.
    pub fn attachment(&self, all: Attachments, kind: &str) -> Option<Md> {
        self.metadata[all].iter().find(|pair| &self.symbols[pair.0] == kind).map(|pair| pair.1)
    }

    /// The attachments whose kinds `keep` accepts.
    #[inline]
    pub fn filter_attachments(&mut self, all: Attachments, keep: impl Fn(&str) -> bool) -> Attachments {
        if all == Attachments::NONE {
            return all;
        }
        self.metadata.filter(all, |kind, _| keep(&self.symbols[kind]))
    }

    /// The attachments with `node`, or with nothing, as their `!kind`.
    pub fn with_attachment(&mut self, all: Attachments, kind: &str, node: Option<Md>) -> Attachments {
        let kind = self.symbols.intern(kind);
        let others = self.metadata[all].iter().copied().filter(|pair| pair.0 != kind);
        let pairs: Vec<_> = others.chain(node.map(|node| (kind, node))).collect();
        self.metadata.attach(&pairs)
    }

    /// The attachments of a loop's back edge, with one more property in their `!llvm.loop`.
    pub fn with_loop_property(&mut self, all: Attachments, name: &str, values: &[MdOperand]) -> Attachments {
        let field = |value: MdOperand| MdField { name: None, value };
        let key = MdOperand::String(self.symbols.intern(name));
        let fields = [&[key], values].concat().into_iter().map(field).collect();
        let property = self.metadata.nodes.push(MdNode { fields, ..MdNode::default() });
        let mut fields = vec![field(MdOperand::Node(self.metadata.nodes.next_key()))];
        fields
            .extend(self.attachment(all, "llvm.loop").iter().flat_map(|&old| self.metadata[old].fields.iter().skip(1)));
        fields.push(field(MdOperand::Node(property)));
        let node = self.metadata.nodes.push(MdNode { distinct: true, fields, ..MdNode::default() });
        self.with_attachment(all, "llvm.loop", Some(node))
    }

    /// The nodes that `!name = !{…}` lists.
    pub fn named_metadata<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a MdNode> {
        let lists = self.metadata.named.iter().filter(move |entry| &self.symbols[entry.0] == name);
        lists.flat_map(|entry| &entry.1).map(|&node| &self.metadata[node])
    }
}
