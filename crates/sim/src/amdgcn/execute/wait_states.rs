//! The dependences that the hardware does not interlock, and that need other instructions or a wait in between.

use crate::amdgcn::instruction::*;

/// No rule asks for more wait states.
const LONGEST: u64 = 5;
const DOT_PRODUCT_STATES: u64 = 3;

/// On RDNA 3, a transcendental result is in flight for this many more vector instructions, of which one may be its like.
const TRANSCENDENTAL_SHADOW: u32 = 5;

pub enum WaitStates {
    Cdna(Cdna),
    Rdna(Rdna),
}

impl WaitStates {
    pub fn new(registers: usize, is_rdna: bool) -> Self {
        if is_rdna { WaitStates::Rdna(Rdna::default()) } else { WaitStates::Cdna(Cdna::new(registers)) }
    }

    /// Counts the instruction, or says why it comes too early.
    pub fn issue(&mut self, instruction: &Instruction) -> Result<(), String> {
        match self {
            WaitStates::Cdna(states) => states.issue(instruction),
            WaitStates::Rdna(states) => states.issue(instruction),
        }
    }
}

#[derive(Default)]
pub struct Rdna {
    /// The targets of the last two transcendental instructions, each with how many others have followed.
    in_flight: [Option<(std::ops::Range<Register>, u32)>; 2],
    /// Whether the last vector instruction was a `v_cmpx`.
    is_exec_fresh: bool,
}

impl Rdna {
    fn issue(&mut self, instruction: &Instruction) -> Result<(), String> {
        if matches!(instruction.action, Action::DrainVectorAlu | Action::Access(_) | Action::Exchange { .. }) {
            self.in_flight = Default::default();
        }
        if !is_vector_alu(&instruction.action) {
            return Ok(());
        }
        let is_in_flight = |register: &&Register| self.in_flight.iter().flatten().any(|it| it.0.contains(register));
        if let Some(&register) = instruction.reads.iter().find(is_in_flight) {
            let name = register_name(register);
            return Err(format!(
                "reads {name} soon after a transcendental instruction writes it; `s_waitcnt_depctr 0xfff` is missing"
            ));
        }
        let was_exec_fresh = std::mem::replace(&mut self.is_exec_fresh, instruction.sets_exec.is_some());
        if was_exec_fresh && matches!(instruction.action, Action::Permute(_)) {
            return Err("permutes lanes right after a `v_cmpx`, which needs a vector instruction between".to_owned());
        }
        let older = |(targets, age)| (age < TRANSCENDENTAL_SHADOW).then_some((targets, age + 1));
        self.in_flight = std::mem::take(&mut self.in_flight).map(|entry| entry.and_then(older));
        if let Action::Vector(alu) = &instruction.action
            && alu.operation.is_transcendental
        {
            self.in_flight = [alu.target.map(|(first, words)| (first..first + words, 0)), self.in_flight[0].take()];
        }
        Ok(())
    }
}

pub struct Cdna {
    /// Counts wait states.
    now: u64,
    /// For each register, the time just after the vector ALU last wrote it.
    written: Vec<u64>,
    /// The targets of the latest dot products, each with the time just after it.
    dot_products: [(Register, u64); DOT_PRODUCT_STATES as usize],
    /// The data of the previous instruction, if that was a store of more than 64 bits.
    being_stored: std::ops::Range<Register>,
    /// Whether the previous instruction wrote m0 on the scalar ALU.
    is_m0_fresh: bool,
}

fn is_vector_alu(action: &Action) -> bool {
    matches!(
        action,
        Action::Vector(_)
            | Action::Dual(_)
            | Action::ReadLane { .. }
            | Action::WriteLane { .. }
            | Action::Permute(_)
            | Action::Swap(..)
    )
}

impl Cdna {
    fn new(registers: usize) -> Self {
        Cdna {
            now: LONGEST,
            written: vec![0; registers],
            dot_products: Default::default(),
            being_stored: 0..0,
            is_m0_fresh: false,
        }
    }

    fn issue(&mut self, instruction: &Instruction) -> Result<(), String> {
        self.check_reads(instruction)?;
        self.track_dot_products(instruction)?;
        self.is_m0_fresh = matches!(instruction.action, Action::Scalar(_)) && instruction.writes.contains(&M0);
        let being_stored = std::mem::replace(&mut self.being_stored, wide_store_data(instruction));
        self.now += if let Action::Idle(states) = instruction.action { states.into() } else { 1 };
        if is_vector_alu(&instruction.action) {
            for &register in &instruction.writes {
                if being_stored.contains(&register) {
                    let name = register_name(register);
                    return Err(format!("writes {name} right after a wide store of it, which needs 1 wait state"));
                }
                self.written[usize::from(register)] = self.now;
            }
        }
        Ok(())
    }

    /// Dot products can follow one another, but all else has to wait for their results.
    fn track_dot_products(&mut self, instruction: &Instruction) -> Result<(), String> {
        if matches!(&instruction.action, Action::Vector(alu) if alu.operation.is_dot_product) {
            self.dot_products.rotate_right(1);
            self.dot_products[0] = (instruction.writes[0], self.now + 1);
            return Ok(());
        }
        for (register, time) in self.dot_products {
            let passed = self.now - time;
            if passed < DOT_PRODUCT_STATES && instruction.reads.contains(&register) {
                let name = register_name(register);
                return Err(format!("reads {name} with {passed} of the 3 wait states needed after a dot product"));
            }
        }
        Ok(())
    }

    fn check_reads(&self, instruction: &Instruction) -> Result<(), String> {
        let reads = instruction.reads.iter().copied();
        match &instruction.action {
            Action::Access(access) if access.route != Route::Shared => {
                self.require(reads.filter(|&register| register < FIRST_VGPR), 5, "in a vector memory instruction")
            }
            Action::Vector(alu) if alu.reads_vcc => self.require([VCC, VCC + 1], 4, "in `v_div_fmas`"),
            Action::Vector(alu) if alu.shuffle.is_some() => {
                self.require(reads.filter(|&register| register >= FIRST_VGPR), 2, "in a DPP instruction")?;
                self.require([EXEC, EXEC + 1], 5, "in a DPP instruction")
            }
            &Action::ReadLane { lane: Some(Operand::Registers(register, _)), .. }
            | &Action::WriteLane { lane: Operand::Registers(register, _), .. } => {
                self.require([register], 4, "to select a lane")
            }
            Action::MoveRelative { .. } if self.is_m0_fresh => {
                Err("indexes registers right after the scalar ALU writes m0, which needs 1 wait state".to_owned())
            }
            _ => Ok(()),
        }
    }

    fn require(&self, registers: impl IntoIterator<Item = Register>, needed: u64, usage: &str) -> Result<(), String> {
        for register in registers {
            let passed = self.now - self.written[usize::from(register)];
            if passed < needed {
                let name = register_name(register);
                return Err(format!(
                    "uses {name} {usage} with {passed} of the {needed} wait states needed after the vector ALU writes it"
                ));
            }
        }
        Ok(())
    }
}

fn wide_store_data(instruction: &Instruction) -> std::ops::Range<Register> {
    let Action::Access(access) = &instruction.action else { return 0..0 };
    let words = match (access.route, access.scalar_address, access.transfer) {
        (Route::Shared, ..) | (Route::Buffer(_), Operand::Registers(..), _) => 0,
        (_, _, Transfer::Store { .. }) => access.bytes as u16 / 4,
        (_, _, Transfer::Atomic { second: Operand::Registers(_, words), .. }) => 2 * words,
        _ => 0,
    };
    let first = access.elements[0].1;
    if words > 2 { first..first + words } else { 0..0 }
}
