//! A kernel's arguments, from the YAML between `.amdgpu_metadata` and its end.

use super::{Text, integer};
use crate::ParameterKind;
use warpglass_ir::{Diagnostic, Result, Span};

const MAX_DEPTH: u32 = 16;
const MAX_KERNARG_BYTES: u32 = 1 << 20;

/// An argument that the runtime supplies.
#[derive(Clone, Copy, Debug)]
pub enum Hidden {
    BlockCount(usize),
    BlockSize(usize),
    Dimensions,
    DynamicSharedSize,
    PrintBuffer,
    /// Offsets and remainders, which launches do not have, and pointers to services that the simulator lacks.
    Zero,
}

pub struct Slot {
    pub name: Option<String>,
    pub kind: ParameterKind,
    pub offset: usize,
    pub size: usize,
    pub hidden: Option<Hidden>,
    pub span: Span,
}

#[derive(Default)]
pub struct Signature {
    pub slots: Vec<Slot>,
    pub kernarg_size: u32,
    pub max_threads: Option<(u32, Span)>,
    pub required_block: Option<(Vec<u32>, Span)>,
}

impl Signature {
    pub fn read(lines: &[Text<'_>], kernel: Text<'_>, kernarg_size: u32) -> Result<Self> {
        let root = Node::parse(lines)?;
        let symbol = format!("{}.kd", kernel.text);
        let is_ours = |entry: &&Node<'_>| entry.get(".symbol").is_some_and(|node| node.value.text == symbol);
        let Some(entry) = root.items("amdhsa.kernels").iter().find(is_ours) else {
            let complaint =
                || kernel.error(format!("no `.symbol: {symbol}` in `.amdgpu_metadata` gives the arguments"));
            return (kernarg_size == 0).then(Signature::default).ok_or_else(complaint);
        };
        let kernarg_size = entry.field(".kernarg_segment_size")?.number()?;
        let slots = entry.items(".args").iter().map(|argument| slot(argument, kernarg_size)).collect::<Result<_>>()?;
        let mut signature = Signature { slots, kernarg_size, ..Signature::default() };
        if let Some(node) = entry.get(".max_flat_workgroup_size") {
            signature.max_threads = Some((node.number()?, node.key.span()));
        }
        if let Some(node) = entry.get(".reqd_workgroup_size") {
            let sizes = node.children.iter().map(Node::number).collect::<Result<_>>()?;
            signature.required_block = Some((sizes, node.key.span()));
        }
        Ok(signature)
    }
}

fn slot(argument: &Node<'_>, kernarg_size: u32) -> Result<Slot> {
    let (offset, size) = (argument.field(".offset")?.number()?, argument.field(".size")?.number()?);
    let kind = argument.field(".value_kind")?.value;
    if offset + size > kernarg_size {
        return Err(kind.error("this argument lies beyond `.kernarg_segment_size`"));
    }
    let axis = ["_x", "_y", "_z"].iter().position(|suffix| kind.text.ends_with(suffix));
    let hidden = match (&kind.text[..kind.text.len() - axis.map_or(0, |_| 2)], axis) {
        ("by_value" | "global_buffer", None) => None,
        ("hidden_block_count", Some(axis)) => Some(Hidden::BlockCount(axis)),
        ("hidden_group_size", Some(axis)) => Some(Hidden::BlockSize(axis)),
        ("hidden_printf_buffer", None) => Some(Hidden::PrintBuffer),
        ("hidden_grid_dims", None) => Some(Hidden::Dimensions),
        ("hidden_dynamic_lds_size", None) => Some(Hidden::DynamicSharedSize),
        ("hidden_remainder" | "hidden_global_offset", Some(_))
        | ("hidden_none" | "hidden_hostcall_buffer" | "hidden_heap_v1", None)
        | ("hidden_default_queue" | "hidden_completion_action" | "hidden_multigrid_sync_arg", None)
        | ("hidden_queue_ptr", None) => Some(Hidden::Zero),
        _ => return Err(kind.unsupported("the kind of argument")),
    };
    let text = |key: &str| argument.get(key).map(|node| node.value.text);
    let is_float = matches!(text(".type_name"), Some("float" | "double" | "half"));
    let other = if is_float { ParameterKind::Float } else { ParameterKind::Other };
    let name = text(".name").map(|name| name.trim_end_matches(".coerce").to_owned());
    Ok(Slot {
        name,
        kind: if kind.text == "global_buffer" { ParameterKind::Buffer } else { other },
        offset: offset as usize,
        size: size as usize,
        hidden,
        span: kind.span(),
    })
}

/// An entry of a mapping, or an item of a sequence, whose key is then its dash.
struct Node<'a> {
    key: Text<'a>,
    value: Text<'a>,
    children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// Reads the block style, and flow sequences of scalars.
    fn parse(lines: &[Text<'a>]) -> Result<Self> {
        let mut entries: Vec<(usize, Node<'a>)> = Vec::new();
        for &line in lines {
            let mut rest = line.trim();
            // A dash may stand in the column of the key that it belongs to, so it ranks half a column deeper.
            let rank = |text: Text<'_>| 2 * (text.start - line.start);
            let mut item = None;
            if let Some(content) = rest.between("- ", "").map(Text::trim) {
                item = Some((rank(rest) + 1, Node::new(rest.before(1), content)));
                rest = content;
            }
            entries.extend(item);
            if let Some((key, value)) = rest.split_once(':').filter(|_| !rest.text.starts_with('#')) {
                entries.push((rank(rest), Node::new(key, value)));
            }
        }
        let nothing = Text { text: "", start: 0 };
        let children = Node::nest(&mut entries.into_iter().peekable(), 0, 0)?;
        Ok(Node { key: nothing, value: nothing, children })
    }

    fn new(key: Text<'a>, value: Text<'a>) -> Self {
        let items = value.between("[", "]").map(Text::list).unwrap_or_default();
        let children = items.into_iter().map(|value| Node { key, value, children: Vec::new() }).collect();
        Node { key, value: value.unquoted(), children }
    }

    fn nest(
        entries: &mut std::iter::Peekable<std::vec::IntoIter<(usize, Node<'a>)>>,
        least_rank: usize,
        depth: u32,
    ) -> Result<Vec<Self>> {
        let mut nodes = Vec::new();
        while let Some((rank, mut node)) = entries.next_if(|entry| entry.0 >= least_rank) {
            if depth > MAX_DEPTH {
                return Err(Diagnostic::too_large(node.key.span(), "the metadata is nested too deeply"));
            }
            node.children.extend(Node::nest(entries, rank + 1, depth + 1)?);
            nodes.push(node);
        }
        Ok(nodes)
    }

    fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key.text == key)
    }

    fn items(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], |node| &node.children)
    }

    fn field(&self, key: &str) -> Result<&Self> {
        self.get(key).ok_or_else(|| self.key.error(format!("this entry needs `{key}`")))
    }

    fn number(&self) -> Result<u32> {
        let number = integer(self.value.text).filter(|number| (0..=MAX_KERNARG_BYTES.into()).contains(number));
        number.map(|number| number as u32).ok_or_else(|| self.value.expected("a number up to 1048576"))
    }
}
