//! The checker has to refuse a wrong allocation. That it accepts the right ones shows in every test that compiles.

use super::checker::{Rules, check};
use crate::arch::Arch;
use crate::isa::*;
use crate::mir::{Area, Bank, Block, Code, Instruction, Operand};
use warpglass_ir::Span;

const RULES: Rules = Rules { arch: Arch::Gfx90a, limits: [40, 16], first_kept: [34, 8] };

/// `%v3` is virtual, `v3` physical and `v2+` a pair. `|` starts a block, and `lanes 3` sends a block's lanes there.
fn read(text: &str) -> Code {
    let mut code = Code::default();
    let virtuals = [1, 2].map(|width| Bank::ALL.map(|bank| [(); 8].map(|()| code.new_register(bank, width))));
    let operand = |word: &str| {
        let (number, width) =
            (word.trim_matches(|it: char| !it.is_ascii_digit()).parse::<u8>().unwrap(), 1 + word.matches('+').count());
        let bank = if word.contains('v') { Bank::Vector } else { Bank::Scalar };
        match word.as_bytes()[0] {
            b'%' => virtuals[width - 1][bank as usize][usize::from(number)],
            b'[' => Operand::Frame(Area::Spills, number.into()),
            b'@' => Operand::Block(number.into()),
            b'v' | b's' => Operand::physical(bank, number, width as u8),
            _ => Operand::Imm(number.into()),
        }
    };
    for lines in text.split('|') {
        let mut block = Block::default();
        for line in lines.split(';').filter(|line| !line.trim().is_empty()) {
            let (results, rest) = line.split_once('=').unwrap_or(("", line));
            let (name, inputs) = rest.trim().split_once(' ').unwrap_or((rest.trim(), ""));
            let [results, inputs] =
                [results, inputs].map(|words| words.split_whitespace().map(operand).collect::<Vec<_>>());
            let ops =
                [("op", V_ADD), ("early", V_MAD_U64), ("copy", COPY), ("call", CALL), ("branch", S_CBRANCH_EXECZ)];
            match ops.iter().find(|op| op.0 == name) {
                Some(op) => {
                    block.instructions.push_mut(Instruction::new(op.1, &results, &inputs, Span::NONE)).clobbers_early =
                        name == "early"
                }
                None => block.lanes_go_to = line.trim().strip_prefix("lanes ").map(|to| to.parse().unwrap()),
            }
        }
        code.blocks.push(block);
    }
    code
}

/// The original, an allocation that is right, and one that is not.
const CASES: &[[&str; 3]] = &[
    ["%v0 = op; %v1 = op; op %v0 %v1", "v0 = op; v1 = op; op v0 v1", "v0 = op; v0 = op; op v0 v0"],
    ["%v0 = op; %v1 = copy %v0; op %v1", "v0 = op; op v0", "v0 = op; op v1"],
    [
        "%v0 = op; %v1 = op; op %v0",
        "v0 = op; [0] = copy v0; v0 = op; v2 = copy [0]; op v2",
        "v0 = op; [0] = copy v0; v0 = op; v2 = copy [1]; op v2",
    ],
    ["%v0 = copy 7; %v1 = op; op %v0", "v0 = op; v0 = copy 7; op v0", "v0 = op; v0 = copy 8; op v0"],
    ["%v0+ = op; op %v0+", "v2+ = op; op v2+", "v1+ = op; op v1+"],
    ["%v0 = op; op %v0", "v15 = op; op v15", "v16 = op; op v16"],
    ["%v0 = op; %v1 = early %v0", "v0 = op; v1 = early v0", "v0 = op; v0 = early v0"],
    ["%v0 = op; call; op %v0", "v8 = op; call; op v8", "v7 = op; call; op v7"],
    ["%v0 = op; op %v0", "v0 = op; op v0", "v0 = op"],
    // Two copies of a scalar may share a register, but only while the scalar stays the same.
    [
        "%s0 = op; %v0 = copy %s0; %v1 = copy %s0; %s0 = op; %v2 = copy %s0; op %v0 %v1 %v2",
        "s0 = op; v0 = copy s0; v0 = copy s0; s0 = op; v1 = copy s0; op v0 v0 v1",
        "s0 = op; v0 = copy s0; v0 = copy s0; s0 = op; v0 = copy s0; op v0 v0 v0",
    ],
    // What the second iteration reads is gone.
    [
        "%s0 = op | op %s0; %s1 = op; branch @1 | op %s1",
        "s0 = op | op s0; s1 = op; branch @1 | op s1",
        "s0 = op | op s0; s0 = op; branch @1 | op s0",
    ],
    // The first arm may use the second's vector registers, but not its scalar ones.
    [
        "%v0 = op; %s0 = op; branch @2 | %v1 = op; %s1 = op; lanes 4 | branch @4; lanes 3 | op %v0 %s0 |",
        "v0 = op; s0 = op; branch @2 | v0 = op; s1 = op | branch @4 | op v0 s0 |",
        "v0 = op; s0 = op; branch @2 | v0 = op; s0 = op | branch @4 | op v0 s0 |",
    ],
];

#[test]
fn the_checker_tells_right_allocations_from_wrong_ones() {
    for [original, right, wrong] in CASES {
        let verdict = |allocated: &str| check(&read(original), &read(allocated), RULES).map_err(|fault| fault.message);
        assert_eq!(verdict(right), Ok(()), "{right}");
        assert!(verdict(wrong).is_err(), "{wrong}");
    }
}
