//! Combining each thread's private values into the shared ones.

use super::emit::*;
use super::*;

pub struct Reduction<'a> {
    /// A number of at most eight bytes.
    pub element: Type,
    /// An `i64`, which is 1 unless it is an array.
    pub count: Value,
    pub shared: Value,
    pub private: Value,
    pub combine: &'a dyn Fn(&mut Builder<'_>, Value, Value) -> Value,
    /// The same as one atomic instruction, if there is one.
    pub rmw: Option<RmwOp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    /// No other thread has a part.
    Alone,
    /// Works among any threads, of one team or of many.
    Atomically,
    /// The host's runtime chooses how, for the threads of a team.
    ByRuntime,
}

impl Reduction<'_> {
    fn fold(&self, builder: &mut Builder<'_>, count: Value, into: Value, from: Value) {
        for_each(builder, self.element, count, [into, from], |builder, addresses| {
            let [left, right] = addresses.map(|address| builder.load(self.element, address, Access::default()));
            let both = (self.combine)(builder, left, right);
            builder.store(both, addresses[0], Access::default());
        });
    }

    fn fold_atomically(&self, builder: &mut Builder<'_>) {
        for_each(builder, self.element, self.count, [self.shared, self.private], |builder, [address, private]| {
            let (total, own) = (
                Atomic { address, ty: self.element, ordering: Ordering::Monotonic },
                builder.load(self.element, private, Access::default()),
            );
            if let Some(op) = self.rmw {
                total.rmw(builder, op, own);
            } else {
                let (phi, old) = total.attempt(builder);
                let new = (self.combine)(builder, old, own);
                total.retry(builder, phi, new);
            }
        });
    }
}

/// The totals are complete after the next barrier, which the caller adds.
pub fn reduce(client: &mut impl Client, items: &[Reduction<'_>], how: Combine) {
    let plainly = |builder: &mut Builder<'_>| {
        items.iter().for_each(|item| item.fold(builder, item.count, item.shared, item.private))
    };
    let atomically = |builder: &mut Builder<'_>| items.iter().for_each(|item| item.fold_atomically(builder));
    note_function(client);
    match how {
        _ if items.is_empty() => return,
        Combine::Alone => return build(client, plainly),
        Combine::Atomically => return build(client, atomically),
        Combine::ByRuntime => {}
    }
    // The lengths that are not constant follow the addresses.
    let lengths = items.iter().map(|item| item.count).filter(|count| count.as_const().is_none());
    let entries: Vec<_> = items.iter().map(|item| item.private).chain(lengths).collect();
    let (data, site, parent) =
        (list(client, "reduction.list", Type::PTR, &entries), site(client, 0x10), client.function());
    build(client, |builder| {
        let combiner = new_function(builder, parent, "reduce");
        define(builder.module, combiner, Type::VOID, &[("into", Type::PTR), ("from", Type::PTR)], |builder| {
            let mut length_entries = items.len()..;
            for (index, item) in items.iter().enumerate() {
                let [into, from] = [0, 1].map(|side| list_entry(builder, Value::param(side), index, Type::PTR));
                let entry = item.count.as_const().is_none().then(|| length_entries.next()).flatten();
                let count = entry.map_or(item.count, |entry| list_entry(builder, Value::param(0), entry, Type::I64));
                item.fold(builder, count, into, from);
            }
        });
        let (count, bytes) =
            (builder.i32(items.len() as u32), builder.module.number(Type::I64, 8 * entries.len() as u64));
        let (combiner, lock) = (builder.module.address_of(combiner), lock(builder.module, ".reduction"));
        let method = site.call(builder, "reduce_nowait", Type::I32, &[count, bytes, data, combiner, lock]);
        let ([plain, atomic, end], [one, two]) =
            (blocks(builder, "reduction", ["plain", "atomic", "end"]), [1, 2].map(|it| builder.i32(it)));
        builder.inst(Op::Switch, Type::VOID, &[method, end.into(), one, plain.into(), two, atomic.into()]);
        builder.position = Position::End(plain);
        plainly(builder);
        site.call(builder, "end_reduce_nowait", Type::VOID, &[lock]);
        builder.br(end);
        builder.position = Position::End(atomic);
        atomically(builder);
        go_to(builder, end);
    });
}
