//! Arrays that a compiler spreads over several parameters.

use super::{Argument, Passing};
use crate::{Buffer, ElementType};
use serde::{Deserialize, Serialize};
use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Convention {
    /// Two unused pointers, the count, the element's size, the data, the sizes, and the strides in bytes.
    Numba,
    /// MLIR's: the allocation, the data, an offset, the sizes, and the strides in elements.
    Memref,
}

/// The parameters of one array.
#[derive(Clone, Copy)]
pub(crate) struct Array {
    pub convention: Convention,
    pub first: usize,
    pub rank: usize,
}

impl Array {
    pub fn data(self) -> usize {
        self.first + if self.convention == Convention::Numba { 4 } else { 1 }
    }

    pub fn parameters(self) -> std::ops::Range<usize> {
        self.first..self.first + 2 * self.rank + if self.convention == Convention::Numba { 5 } else { 3 }
    }

    /// Both compilers start a kernel by putting each array's parameters together again, in a struct.
    pub fn all_of(module: &Module, body: &Body) -> Vec<Array> {
        let recognise = |data: &InstData| {
            let (Op::InsertValue(path), ValueKind::Param(first)) = (data.op, data.operands.get(1)?.kind()) else {
                return None;
            };
            let (convention, sizes) = match module.types.struct_body(data.ty)?.fields[..] {
                [Type::PTR, Type::PTR, Type::I64, Type::I64, Type::PTR, sizes, _] => (Convention::Numba, sizes),
                [Type::PTR, Type::PTR, Type::I64, sizes, _] => (Convention::Memref, sizes),
                _ => return None,
            };
            let rank = module
                .types
                .member_count(sizes)
                .filter(|&rank| (1..=4).contains(&rank) && *module.paths[path] == [0])?;
            let array = Array { convention, first, rank: rank as usize };
            let fits = |at: usize| {
                let is_pointer = at < first + 2 || at == array.data();
                body.params.get(at).is_some_and(|param| param.ty == if is_pointer { Type::PTR } else { Type::I64 })
            };
            array.parameters().all(fits).then_some(array)
        };
        body.insts(body.entry()).filter_map(|inst| recognise(&body[inst])).collect()
    }
}

/// The arguments that follow a dense array's own, which is at position `of`.
pub(super) fn descriptor(convention: Convention, array: &Buffer, shape: &[usize], of: usize) -> Vec<Argument> {
    let (size, count) = (array.element_type.size(), array.elements().len());
    let (header, unit) = match convention {
        Convention::Numba => (vec![None, Some(count), Some(size), None], size),
        Convention::Memref => (vec![None, Some(0)], 1),
    };
    let strides =
        (1..=shape.len()).map(|axis| shape[axis..].iter().fold(unit, |stride, &size| stride.saturating_mul(size)));
    let argument = |(position, number): (usize, Option<usize>)| {
        let bytes = number.map_or(Vec::new(), |number| (number as u64).to_le_bytes().to_vec());
        let contents = Buffer { name: format!("{}.{position}", array.name), element_type: ElementType::I64, bytes };
        Argument {
            passing: if number.is_some() { Passing::Number } else { Passing::Alias { of, offset: 0 } },
            contents,
        }
    };
    (1..).zip(header.into_iter().chain(shape.iter().copied().chain(strides).map(Some))).map(argument).collect()
}
