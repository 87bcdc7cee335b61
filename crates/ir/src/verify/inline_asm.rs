//! Inline assembly: its constraints against the call.

use super::require;
use crate::*;

/// In the order in which they must come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Output,
    Input,
    Label,
    Clobber,
}

/// A constraint's role, and whether its operand is an address. `None` if it is malformed.
fn parse(text: &str, outputs: usize) -> Option<(Role, bool)> {
    let role = match text.bytes().next()? {
        b'=' => Role::Output,
        b'!' => Role::Label,
        b'~' => Role::Clobber,
        _ => Role::Input,
    };
    let rest = &text[usize::from(role != Role::Input)..];
    let code = rest.trim_start_matches(['*', '&', '%']);
    let is_closed = code.rfind('{').is_none_or(|open| code[open..].contains('}'));
    let is_tied_well = code.parse::<usize>().map_or(true, |output| role == Role::Input && output < outputs);
    (!code.is_empty() && is_closed && is_tied_well).then_some((role, rest.starts_with('*')))
}

pub(super) fn check(module: &Module, asm: &InlineAsm, data: &InstData, info: &CallInfo) -> Result<()> {
    let check = |holds: bool, message: &str| require(holds, "asm-constraints", data.span, message);
    let text = &module.symbols[asm.constraints];
    let (mut outputs, mut results, mut labels, mut arguments, mut latest) = (0, 0, 0, Vec::new(), Role::Output);
    for constraint in text.split(',').filter(|_| !text.is_empty()) {
        let Some((role, is_indirect)) = parse(constraint, outputs) else {
            return check(false, &format!("`\"{constraint:.60}\"` is no constraint"));
        };
        check(
            role >= latest || (role, latest) == (Role::Input, Role::Label),
            "outputs come first among the constraints, and clobbers last",
        )?;
        latest = role;
        outputs += usize::from(role == Role::Output);
        match role {
            Role::Output if !is_indirect => results += 1,
            Role::Output | Role::Input => arguments.push(is_indirect),
            Role::Label => labels += 1,
            Role::Clobber => {}
        }
    }
    let fields = module.types.struct_body(data.ty).map(|body| body.fields.len());
    let results_fit = match results {
        0 => data.ty == Type::VOID,
        1 => fields.is_none(),
        _ => fields == Some(results),
    };
    if !results_fit || arguments.len() != info.argument_count {
        let inputs = arguments.len();
        return check(
            false,
            &format!("the constraints have {results} outputs and {inputs} inputs, which is not what the call has"),
        );
    }
    let has_pointee = |index: usize| module.attribute(info.attributes.param(index), "elementtype").is_some();
    check(
        arguments.iter().enumerate().all(|(index, &is_indirect)| has_pointee(index) == is_indirect),
        "an argument has an `elementtype` exactly if its constraint has a `*`",
    )?;
    let targets = if let Op::CallBr(_) = data.op { data.successors().count() - 1 } else { 0 };
    check(labels == targets, "there is one `!` constraint for each label in the brackets of a `callbr`")
}
