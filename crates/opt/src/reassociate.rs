//! Reassociation (after Briggs and Cooper, 1994): a tree of one associative operation is rebuilt as a chain, with its
//! operands in the order in which they become available and its constants folded into one at the end. Equal sums then
//! look equal, and a part that is invariant in a loop is a value of its own.

use crate::edges::erase;
use crate::fold::fold;
use crate::{Pass, Remarks, Run};
use warpglass_analysis::SoleUsers;
use warpglass_ir::BinaryOp::*;
use warpglass_ir::*;

pub static REASSOCIATE: Pass = Pass {
    name: "reassociate",
    summary: "Reorders sums and products so that constants and loop invariants come together",
    run: Run::Function(|module, _, body, remarks| Ok(run(module, body, remarks))),
};

#[derive(Clone, Copy, PartialEq, Eq)]
struct Leaf {
    value: Value,
    is_subtracted: bool,
}

struct Tree {
    op: BinaryOp,
    /// The root first.
    nodes: Vec<Inst>,
    leaves: Vec<Leaf>,
    /// Whether only first operands are nodes.
    is_chain: bool,
}

/// The operation of the trees that the instruction can be part of.
fn operation(module: &Module, data: &InstData) -> Option<BinaryOp> {
    let Op::Binary(op @ (Add | Sub | Mul | And | Or | Xor | FAdd | FMul)) = data.op else { return None };
    module.types.scalar_bits(data.ty).filter(|&bits| bits <= 64).map(|_| if op == Sub { Add } else { op })
}

fn may_reorder(data: &InstData) -> bool {
    !matches!(data.op, Op::Binary(FAdd | FMul)) || data.flags.contains(Flags::REASSOC | Flags::NSZ)
}

fn run(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    let (uses, all) = (SoleUsers::of(body), body.snapshot(body.flow().cfg.order().iter().copied()));
    let mut ranks = SecondaryMap::<Inst, usize>::with_capacity(body.inst_capacity());
    let [mut is_inner, mut has_inner] = [(); 2].map(|()| SecondaryMap::<Inst, bool>::new());
    for (rank, &inst) in all.iter().enumerate() {
        ranks[inst] = rank;
        let Some((op, user)) = operation(module, &body[inst]).zip(uses.user(inst)) else { continue };
        if operation(module, &body[user]) == Some(op) && body.parent(user) == body.parent(inst) {
            is_inner[inst] = may_reorder(&body[inst]) && may_reorder(&body[user]);
            has_inner[user] |= is_inner[inst];
            let has_constant = |it: Inst| body[it].operands.iter().any(|&operand| module.as_bits(operand).is_some());
            if !is_inner[inst] && has_constant(inst) && has_constant(user) {
                remarks.missed("float-order", body[user].span, || {
                    "the constants are not combined: that changes the rounding, so it takes `reassoc` and `nsz`".into()
                });
            }
        }
    }
    let mut changed = false;
    for root in all.into_iter().filter(|&root| has_inner[root] && !is_inner[root]) {
        let Some(op) = operation(module, &body[root]) else { continue };
        let tree = Tree::at(body, root, op, &is_inner);
        let leaves = tree.ordered_leaves(module, body, &ranks);
        // The first two of a chain may come in either order.
        let is_as_it_was = tree.is_chain && leaves.len() == tree.leaves.len() && (leaves[2..] == tree.leaves[2..]);
        if !is_as_it_was {
            remarks.applied("reordered", body[root].span, || match leaves.len() {
                count if count < tree.leaves.len() => format!("{} operands became {count}", tree.leaves.len()),
                count => format!("these {count} operands are now combined in the order that they are known in"),
            });
            tree.rebuild(module, body, &leaves, &mut ranks);
            changed = true;
        }
    }
    changed
}

impl Tree {
    fn at(body: &mut Body, root: Inst, op: BinaryOp, is_inner: &SecondaryMap<Inst, bool>) -> Tree {
        let mut tree = Tree { op, nodes: Vec::new(), leaves: Vec::new(), is_chain: true };
        let mut work =
            smallvec::SmallVec::<[Leaf; 8]>::from_slice(&[Leaf { value: root.into(), is_subtracted: false }]);
        while let Some(Leaf { value, is_subtracted }) = work.pop() {
            // An operand is resolved only once it is a leaf: what replaced it may have other users.
            let Some(node) = value.as_inst().filter(|&inst| inst == root || is_inner[inst]) else {
                tree.leaves.push(Leaf { value: body.resolve(value), is_subtracted });
                continue;
            };
            let data = &body[node];
            tree.nodes.push(node);
            tree.is_chain &= data.operands[1].as_inst().is_none_or(|right| !is_inner[right]);
            work.push(Leaf { value: data.operands[1], is_subtracted: is_subtracted ^ (data.op == Op::Binary(Sub)) });
            work.push(Leaf { value: data.operands[0], is_subtracted });
        }
        tree
    }

    fn ordered_leaves(&self, module: &mut Module, body: &Body, ranks: &SecondaryMap<Inst, usize>) -> Vec<Leaf> {
        let ty = body[self.nodes[0]].ty;
        let identity = match self.op {
            Mul => 1,
            And => u64::MAX,
            FMul => arith::Scalar::of(&module.types, ty).map_or(0, |scalar| scalar.encode(1.0)),
            _ => 0,
        };
        let (identity, mut sorted) = (module.number(ty, identity), self.leaves.clone());
        sorted.sort_by_key(|leaf| (leaf.value.as_inst().map(|inst| ranks[inst]), leaf.value, leaf.is_subtracted));
        let (mut leaves, mut constant) = (Vec::<Leaf>::new(), identity);
        for leaf in sorted {
            let op = Op::Binary(if leaf.is_subtracted { Sub } else { self.op });
            let repeated = leaves.last().filter(|last| last.value == leaf.value);
            match (fold(module, body, &InstData::new(op, ty, &[constant, leaf.value], Span::NONE)), self.op, repeated) {
                (Some(folded), ..) => constant = folded,
                (_, And | Or, Some(_)) => {}
                (_, Xor, Some(_)) => drop(leaves.pop()),
                (_, Add, Some(last)) if last.is_subtracted != leaf.is_subtracted => drop(leaves.pop()),
                _ => leaves.push(leaf),
            }
        }
        leaves.extend((constant != identity).then_some(Leaf { value: constant, is_subtracted: false }));
        // A chain cannot begin with a subtraction.
        match leaves.iter().position(|leaf| !leaf.is_subtracted) {
            Some(first) => leaves[..=first].rotate_right(1),
            None => leaves.insert(0, Leaf { value: identity, is_subtracted: false }),
        }
        leaves
    }

    /// Each step goes as early as its operands allow, so that few of them are live at once.
    fn rebuild(&self, module: &mut Module, body: &mut Body, leaves: &[Leaf], ranks: &mut SecondaryMap<Inst, usize>) {
        let (root, mut places) = (self.nodes[0], self.nodes.clone());
        let flags = self.nodes.iter().fold(Flags::FAST, |flags, &node| flags & body[node].flags);
        places.sort_unstable_by_key(|&node| ranks[node]);
        let (mut total, mut place) = (leaves[0].value, 0);
        for leaf in &leaves[1..] {
            let ready = [total, leaf.value].iter().filter_map(|it| it.as_inst()).map(|inst| ranks[inst]).max();
            place += places[place..].partition_point(|&node| Some(ranks[node]) < ready);
            let op = Op::Binary(if leaf.is_subtracted { Sub } else { self.op });
            let mut builder = Builder { span: body[root].span, ..Builder::before(module, body, places[place]) };
            let step = builder.insert(InstData {
                flags,
                ..InstData::new(op, builder.type_of(total), &[total, leaf.value], builder.span)
            });
            (ranks[step], total) = (ranks[places[place]], step.into());
        }
        Builder::before(module, body, root).replace(root, total);
        self.nodes[1..].iter().for_each(|&node| erase(module, body, node));
    }
}
