//! Target regions: the kernel, and the host's calls that map data and launch it.

use super::emit::*;
use super::*;

bitflags::bitflags! {
    /// The runtime's bits.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct MapKind: u64 {
        const TO = 1;
        const FROM = 2;
        const ALWAYS = 4;
        const DELETE = 8;
        /// The kernel has a parameter for it.
        const ARGUMENT = 0x20;
        const PRIVATE = 0x80;
        /// `base` is an `i64` with the value's bits.
        const BY_VALUE = 0x100;
        const IMPLICIT = 0x200;
    }
}

/// `size` bytes from `begin` are mapped, and the kernel gets what corresponds to `base`.
#[derive(Clone, Copy)]
pub struct Map {
    pub base: Value,
    pub begin: Value,
    pub size: Value,
    pub kind: MapKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataMotion {
    Begin,
    End,
    Update,
}

/// `None` leaves it to the runtime.
#[derive(Clone, Copy, Default)]
pub struct Launch {
    pub device: Option<Value>,
    pub teams: Option<Value>,
    pub threads: Option<Value>,
    /// An `i64`, to choose the number of teams by.
    pub trip_count: Option<Value>,
}

/// The count, and the addresses of the bases, beginnings, sizes, kinds, names and mappers.
fn describe(client: &mut impl Client, maps: &[Map]) -> Vec<Value> {
    let column = |pick: fn(&Map) -> Value| maps.iter().map(pick).collect::<Vec<_>>();
    let kinds: Vec<_> = maps.iter().map(|map| client.builder().module.number(Type::I64, map.kind.bits())).collect();
    let (count, null) = (client.builder().i32(maps.len() as u32), client.builder().module.zero(Type::PTR));
    let (bases, begins) = (
        list(client, "map.bases", Type::PTR, &column(|it| it.base)),
        list(client, "map.begins", Type::PTR, &column(|it| it.begin)),
    );
    vec![
        count,
        bases,
        begins,
        list(client, "map.sizes", Type::I64, &column(|it| it.size)),
        list(client, "map.kinds", Type::I64, &kinds),
        null,
        null,
    ]
}

fn device_number(builder: &mut Builder<'_>, device: Option<Value>) -> Value {
    device.unwrap_or_else(|| builder.module.number(Type::I64, u64::MAX))
}

pub fn move_data(client: &mut impl Client, motion: DataMotion, device: Option<Value>, maps: &[Map]) {
    let arguments =
        [vec![ident(client, PLAIN), device_number(&mut client.builder(), device)], describe(client, maps)].concat();
    let name = format!("__tgt_target_data_{}_mapper", ["begin", "end", "update"][motion as usize]);
    external(&mut client.builder(), &name, Type::VOID, &arguments);
}

/// The kernel's first parameter is the runtime's, and the others are the maps that are arguments.
pub fn launch(client: &mut impl Client, kernel: GlobalId, shape: Launch, maps: &[Map]) {
    let (ident, data, builder) = (ident(client, PLAIN), describe(client, maps), &mut client.builder());
    let (zero, wide_zero) = (builder.i32(0), builder.module.zero(Type::I64));
    let (teams, threads) = (shape.teams.unwrap_or(zero), shape.threads.unwrap_or(zero));
    let rest = [shape.trip_count.unwrap_or(wide_zero), wide_zero, teams, zero, zero, threads, zero, zero, zero];
    let fields = [&[builder.i32(3)], &data[..], &rest].concat();
    let record = builder.module.types.tuple(&fields.iter().map(|&field| builder.type_of(field)).collect::<Vec<_>>());
    let (arguments, builder) = (slot(client, "kernel.args", record), &mut client.builder());
    for (index, &value) in fields.iter().enumerate() {
        let address = builder.offset_imm(arguments, builder.module.types.member_offset(record, index as u64) as i64);
        builder.store(value, address, Access::default());
    }
    let all =
        [ident, device_number(builder, shape.device), teams, threads, builder.module.address_of(kernel), arguments];
    external(builder, "__tgt_target_kernel", Type::I32, &all);
}

/// Makes the whole of the client's function, whose first parameter is the runtime's. In an SPMD kernel every thread runs
/// `body`, which does nothing but start one parallel region. In a generic one only each team's main thread does.
pub fn kernel<C: Client>(client: &mut C, is_spmd: bool, body: impl FnOnce(&mut C) -> Result<()>) -> Result<()> {
    let (function, ident) = (client.function(), ident(client, PLAIN));
    if is_spmd {
        client.openmp().unshared.insert(function);
    }
    let exit = build(client, |builder| {
        let environment = environment(builder.module, function, is_spmd, ident);
        let role = runtime(builder, "target_init", Type::I32, &[environment, Value::param(0)]);
        let runs_it = builder.icmp_imm(IntPredicate::Eq, role, u64::MAX);
        let [exit, user_code] = ["worker.exit", "user_code.entry"].map(|name| builder.new_block(name));
        builder.cond_br(runs_it, user_code, exit);
        builder.position = Position::End(user_code);
        exit
    });
    // No construct of the host's reaches in here.
    let outer = std::mem::take(&mut client.openmp().open);
    let outcome = call_back(client, body);
    client.openmp().open = outer;
    outcome?;
    build(client, |builder| {
        runtime(builder, "target_deinit", Type::VOID, &[]);
        go_to(builder, exit);
        builder.inst(Op::Ret, Type::VOID, &[]);
        let (convention, flag) = (builder.module.symbols.intern("ptx_kernel"), AttrValue::String(None));
        let attributes = builder.module.edit_attributes(
            AttrSet::EMPTY,
            &[],
            &[("convergent", AttrValue::Flag), ("nounwind", AttrValue::Flag), ("kernel", flag)],
        );
        builder.module[function]
            .function_mut()
            .into_iter()
            .for_each(|it| (it.convention, it.attributes.function) = (Some(convention), attributes));
        flag_module(builder.module);
    });
    Ok(())
}

fn environment(module: &mut Module, kernel: GlobalId, is_spmd: bool, ident: Value) -> Value {
    let bytes = [!is_spmd as u64, 1, if is_spmd { 2 } else { 1 }].map(|it| module.number(Type::I8, it));
    let words = [1, 128, 0, 0, 0, 0].map(|it| module.number(Type::I32, it));
    let configuration = constant_struct(module, &[&bytes[..], &words].concat()).into();
    let members = [configuration, ident, module.zero(Type::PTR)];
    let (name, contents) = (format!("{}_kernel_environment", module.name(kernel)), constant_struct(module, &members));
    let id = variable(module, &name, contents, Linkage::WeakOdr, true);
    module.address_of(id)
}

/// LLVM's `openmp-opt` looks for these.
fn flag_module(module: &mut Module) {
    if module.named_metadata("llvm.module.flags").next().is_some() {
        return;
    }
    let flags = ["openmp", "openmp-device"].map(|name| {
        let [behaviour, version] =
            [7, 51].map(|it| module.number(Type::I32, it).as_const().map_or(MdOperand::Null, MdOperand::Const));
        let fields = [behaviour, MdOperand::String(module.symbols.intern(name)), version]
            .map(|value| MdField { name: None, value });
        module.metadata.nodes.push(MdNode { fields: fields.into(), ..MdNode::default() })
    });
    let name = module.symbols.intern("llvm.module.flags");
    module.metadata.named.push((name, flags.into()));
}
