//! `target`: a kernel, and the host's code that launches it.

use super::*;
use omp::{Map, MapKind};

/// How the kernel comes by a variable from outside.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    /// It gets the address of the device's copy.
    Address,
    /// The variable is a pointer or a number, and it gets the value.
    Value,
    /// It makes a new one.
    Nothing,
}

struct Captured {
    at: usize,
    ty: Ty,
    passing: Passing,
    known: Option<Value>,
}

#[derive(Default)]
struct Interface {
    variables: Vec<Captured>,
    /// The slots with the lengths of their arrays. Their values follow the variables' among the arguments.
    lengths: Vec<Value>,
    maps: Vec<Map>,
}

impl Compiler {
    pub(super) fn target(&mut self, directive: &Directive) -> Result<()> {
        let Some(condition) = self.if_clause(directive, "target")? else { return self.offload(directive) };
        let (start, [device, host, end]) =
            (self.at, ["target.device", "target.host", "target.end"].map(|name| self.new_block(name)));
        self.builder().cond_br(condition, device, host);
        self.enter(device);
        self.offload(directive)?;
        self.builder().br(end);
        self.enter(host);
        self.at = start;
        let inner = self.inner_directive(directive)?;
        let interface = self.unevaluated(|this| this.interface(directive, &inner))?;
        self.enclose(directive, "host target", |this| {
            for variable in interface
                .variables
                .iter()
                .filter(|it| {
                    it.passing != Passing::Address || directive.lists("firstprivate", this.text_at(it.at), &this.tokens)
                })
                .collect::<Vec<_>>()
            {
                let initial = if variable.passing == Passing::Nothing { None } else { Some(this.listed(variable.at)?) };
                this.rebind(variable.at, &variable.ty, initial)?;
            }
            this.leaves(directive, 1)
        })?;
        self.fall_into(end);
        Ok(())
    }

    /// The directive that says how the kernel runs: this one, or one that is all of its statement.
    fn inner_directive(&mut self, directive: &Directive) -> Result<(Directive, usize)> {
        let (mut found, end) = ((directive.clone(), self.at), self.statement_range()?.end);
        while matches!(found.0.leaves.last(), Some(&("target" | "teams"))) {
            let braces = (found.1..).take_while(|&at| self.text_at(at) == "{").count();
            let at = found.1 + braces;
            if self.text_at(at) != "#pragma" || !matches!(self.text_at(at + 2), "teams" | "parallel" | "distribute") {
                break;
            }
            let (next, range) = self.visit(at, |this| Ok((this.read_directive()?, this.statement_range()?)))?;
            if !(range.end..end).all(|at| self.text_at(at) == "}") {
                break;
            }
            found.0.leaves.extend(next.leaves);
            found.0.clauses.extend(next.clauses);
            found.1 = range.start;
        }
        Ok(found)
    }

    fn loop_depth(&mut self, inner: &Directive) -> Result<usize> {
        let has_loop = inner.leaves.iter().any(|leaf| matches!(*leaf, "for" | "distribute" | "simd"));
        Ok(if has_loop { self.constant_clause(inner, "collapse")?.unwrap_or(1) as usize } else { 0 })
    }

    fn interface(&mut self, directive: &Directive, (inner, _): &(Directive, usize)) -> Result<Interface> {
        let (mut interface, mut others, range) = (Interface::default(), Vec::new(), self.statement_range()?);
        let explicit = self.explicit_maps(directive, &["tofrom", "to", "from", "alloc"])?;
        let (counters, maps_scalars) =
            (self.loop_depth(inner).and_then(|depth| self.counter_names(depth))?, self.maps_scalars(directive)?);
        if let Some(at) = range
            .clone()
            .find(|&at| matches!(self.scopes.local(self.text_at(at)), Some((_, Binding::Type(ty))) if ty.is_variable()))
        {
            return Err(self.beyond(self.tokens[at].span, "a variable-length type from outside a target region"));
        }
        let for_device = directive
            .clauses
            .iter()
            .filter(|it| !matches!(&*it.name, "map" | "device" | "num_teams" | "thread_limit" | "defaultmap"));
        for (at, object) in self.mentioned(for_device.map(|clause| clause.tokens.clone()).chain([range])) {
            let name = self.tokens[at].text.clone();
            let (lists, mine) = (
                |clauses| directive.lists(clauses, &name, &self.tokens),
                explicit.iter().position(|it| self.tokens[it.0].is(&name)),
            );
            let is_there = object
                .global
                .is_some_and(|id| self.directives.on_device.contains(&id) || object.ty.innermost().is_const);
            let is_written_back = lists("reduction lastprivate linear");
            let is_private = inner.lists("private", &name, &self.tokens) && (mine.is_none() || lists("private"))
                || counters.contains(&name) && !is_written_back && mine.is_none();
            let (is_copied, is_device_pointer) = (lists("firstprivate"), lists("is_device_ptr"));
            let ty = object.ty.referent().unwrap_or(&object.ty).clone();
            if is_there && !is_copied {
                continue;
            }
            self.with_lengths(&ty, &mut |_, slot| {
                (interface.lengths.extend((!interface.lengths.contains(&slot)).then_some(slot)), slot).1
            });
            let (passing, map) = match mine {
                _ if is_private => (Passing::Nothing, None),
                Some(index) => (
                    if explicit[index].1.is_through_pointer { Passing::Value } else { Passing::Address },
                    Some(explicit[index].2),
                ),
                None if is_written_back
                    && self.text_at(at + 1) == "["
                    && directive.items("reduction").contains(&at) =>
                {
                    let section = self.section(at)?;
                    let map = Map {
                        base: section.base,
                        begin: section.begin,
                        size: section.size,
                        kind: MapKind::TO | MapKind::FROM,
                    };
                    (if section.is_through_pointer { Passing::Value } else { Passing::Address }, Some(map))
                }
                None => {
                    let (variable, is_number) = (self.listed(at)?, ty.is_arithmetic() && self.size_of(&ty) <= 8);
                    match variable.place() {
                        _ if is_number && (is_copied || !maps_scalars) && !is_written_back
                            || ty.pointee().is_some() && (is_copied || is_device_pointer) =>
                        {
                            (Passing::Value, Some(self.by_value(variable)?))
                        }
                        // It is translated if it points into what is mapped.
                        _ if ty.pointee().is_some() && !is_written_back => {
                            let (base, size) = (self.scalar(variable)?.0, self.module.zero(Type::I64));
                            (Passing::Value, Some(Map { base, begin: base, size, kind: MapKind::IMPLICIT }))
                        }
                        place => {
                            self.require_complete(&ty, variable.span)?;
                            let back = if ty.innermost().is_const { MapKind::empty() } else { MapKind::FROM };
                            let (kind, size) = (
                                MapKind::TO
                                    | if is_copied && !is_written_back {
                                        MapKind::PRIVATE
                                    } else {
                                        back | MapKind::IMPLICIT
                                    },
                                self.size_value(&ty),
                            );
                            (
                                Passing::Address,
                                place.map(|place| Map { base: place.address, begin: place.address, size, kind }),
                            )
                        }
                    }
                }
            };
            others.extend(mine.filter(|_| !is_private));
            interface.maps.extend(map.map(|map| Map { kind: map.kind | MapKind::ARGUMENT, ..map }));
            interface.variables.push(Captured {
                at,
                ty,
                passing,
                known: object.place.known.filter(|_| object.ty.innermost().is_arithmetic()),
            });
        }
        for slot in interface.lengths.clone() {
            let map = self.by_value(Expr::at(Ty::int(64, true), directive.span, Place::new(slot, 8)))?;
            interface.maps.push(Map { kind: map.kind | MapKind::ARGUMENT, ..map });
        }
        interface.maps.extend(explicit.iter().enumerate().filter(|it| !others.contains(&it.0)).map(|it| it.1.2));
        Ok(interface)
    }

    fn maps_scalars(&self, directive: &Directive) -> Result<bool> {
        match directive
            .all("defaultmap")
            .find(|it| it.modifiers.join(" ") != "tofrom" || self.text_at(it.items[0]) != "scalar")
        {
            Some(other) => Err(self.beyond(other.span, "a `defaultmap` other than `tofrom : scalar`")),
            None => Ok(directive.has("defaultmap")),
        }
    }

    fn by_value(&mut self, variable: Expr) -> Result<Map> {
        let size = self.size_value(&variable.ty);
        let value = self.scalar(variable)?.0;
        let builder = &mut self.builder();
        let integer = builder.module.types.int(builder.bits_of(value));
        let bits = builder.reinterpret(value, integer);
        let base = builder.resize(bits, Type::I64, false);
        Ok(Map { base, begin: base, size, kind: MapKind::BY_VALUE | MapKind::IMPLICIT })
    }

    fn offload(&mut self, directive: &Directive) -> Result<()> {
        let inner = self.inner_directive(directive)?;
        let interface = self.interface(directive, &inner)?;
        let one = (!inner.0.leaves.contains(&"teams")).then(|| self.module.number(Type::I32, 1));
        let (device, teams) = (self.device_clause(directive)?, self.int_clause(&inner.0, "num_teams")?.or(one));
        let shape = omp::Launch {
            device,
            teams,
            threads: self.thread_limit(&inner.0)?,
            trip_count: self.expected_trips(&inner)?,
        };
        let line = self.line_starts.partition_point(|&start| start <= directive.span.start);
        let name = self.free_name(&format!("__omp_offloading_0_0_{}_l{line}", self.frame.name));
        let unique = self.module.symbols[name].to_owned();
        let id = self.module.declare(&unique, Type::VOID, &[]);
        let is_spmd = self.suits_spmd(&inner, &interface)?;
        let values = interface.variables.iter().filter(|variable| is_spmd && variable.passing == Passing::Value);
        self.directives.read_only = values.map(|variable| variable.at).collect();
        let kernel = Frame {
            id: Some(id),
            ..Frame::new(&mut self.module, Side::Device, self.frame.name.clone(), Kind::Void.into(), directive.span)
        };
        let host = std::mem::replace(&mut self.frame, kernel);
        self.add_parameter(Some("dyn_ptr"), Type::PTR, directive.span);
        let outcome = omp::kernel(self, is_spmd, |this| {
            this.enclose(directive, "target", |this| {
                this.receive(&interface).and_then(|()| this.leaves(directive, 1)).and_then(|()| this.check_labels())
            })
        });
        let kernel = std::mem::replace(&mut self.frame, host);
        let body = outcome.map(|()| kernel.into_body(&mut self.module))?;
        self.module[id].value_type =
            self.module.types.function(Type::VOID, &body.params.iter().map(|param| param.ty).collect::<Vec<_>>());
        self.module[id].span = directive.span;
        self.module.return_body(id, body);
        self.frame.span = directive.span;
        omp::launch(self, id, shape, &interface.maps);
        Ok(())
    }

    /// A block needs as many threads as the region asks for.
    fn thread_limit(&mut self, inner: &Directive) -> Result<Option<Value>> {
        let is_plain = inner
            .clause("num_threads")
            .is_some_and(|clause| self.is_plain_arithmetic(clause.tokens.start + 1..clause.tokens.end));
        Ok(self.int_clause(inner, "thread_limit")?.or(if is_plain {
            self.int_clause(inner, "num_threads")?
        } else {
            None
        }))
    }

    /// Whether the host can work it out too, without reading through a pointer or calling anything.
    fn is_plain_arithmetic(&self, mut tokens: std::ops::Range<usize>) -> bool {
        tokens.all(|at| {
            let follows_operand = matches!(self.tokens[at - 1].kind, TokenKind::Word | TokenKind::Number);
            match self.text_at(at) {
                "[" | "->" | "." => false,
                "*" => follows_operand,
                "(" => !follows_operand || matches!(self.text_at(at - 1), "for" | "num_threads"),
                _ => true,
            }
        })
    }

    /// The runtime gives an SPMD kernel a thread for each, and a generic one a team.
    fn expected_trips(&mut self, (inner, at): &(Directive, usize)) -> Result<Option<Value>> {
        if !inner.leaves.contains(&"distribute") {
            return Ok(None);
        }
        let (depth, span) = (self.loop_depth(inner)?, self.frame.span);
        let product = self.visit(*at, |this| {
            let mut product = this.module.number(Type::I64, 1);
            for _ in 0..depth.min(16) {
                while this.eat("{") {}
                let is_plain = this.is("for") && this.is_plain_arithmetic(this.at + 1..this.after(this.at + 1));
                // The kernel reports what is wrong with the loop.
                let Some(header) = is_plain
                    .then(|| {
                        this.visit(this.at, |this| this.unevaluated(Self::header)).and_then(|_| this.header()).ok()
                    })
                    .flatten()
                else {
                    return Ok(None);
                };
                let trips = this.resize("trips", header.trips, Type::I64, false);
                product = this.emit_binary("trips", BinaryOp::Mul, Flags::empty(), product, trips);
            }
            Ok(Some(product))
        });
        self.frame.span = span;
        product
    }

    /// Each thread of an SPMD kernel has its own copy of what a team should share, so none may be written.
    fn suits_spmd(&mut self, (inner, at): &(Directive, usize), interface: &Interface) -> Result<bool> {
        let is_parallel = matches!(
            inner.leaves[1..],
            ["parallel", ..] | ["teams", "parallel", ..] | ["teams", "distribute", "parallel", ..]
        );
        let is_innermost = |clause: &&directives::Clause| self.find(clause.tokens.start, &[";"]) + 1 == *at;
        let (innermost, outer): (Vec<_>, Vec<_>) = inner.clauses.iter().partition(is_innermost);
        if !is_parallel || outer.iter().any(|clause| matches!(&*clause.name, "private" | "firstprivate" | "reduction"))
        {
            return Ok(false);
        }
        let privatising = Directive { clauses: innermost.into_iter().cloned().collect(), ..inner.clone() };
        let (range, counters) =
            (self.statement_range()?, self.loop_depth(inner).and_then(|depth| self.counter_names(depth))?);
        let is_written = |name: &str| {
            range.clone().filter(|&at| self.text_at(at) == name && !self.is_declared_at(at)).any(|at| {
                let (before, after) = (
                    (0..at).rfind(|&it| self.text_at(it) != "(").unwrap_or(0),
                    (at + 1..).find(|&it| self.text_at(it) != ")").unwrap_or(at),
                );
                let is_whole = !matches!(self.text_at(after), "[" | "->") && !self.is_member_at(at);
                let is_prefixed = matches!(self.text_at(before), "++" | "--")
                    || self.text_at(before) == "&"
                        && self.tokens[before - 1].kind == TokenKind::Symbol
                        && self.text_at(before - 1) != "]";
                is_whole
                    && (is_prefixed
                        || matches!(self.text_at(after), "++" | "--")
                        || expressions::assigning(self.text_at(after)).is_some() && self.text_at(before) != "*")
            })
        };
        let is_fine = |variable: &Captured| {
            let name = &self.tokens[variable.at].text;
            let is_reduced_to = privatising.lists("reduction lastprivate linear", name, &self.tokens)
                && variable.ty.pointee().is_none();
            let is_own = privatising.lists("private firstprivate", name, &self.tokens) || counters.contains(name);
            variable.passing == Passing::Address
                || !is_reduced_to
                    && (is_own || variable.passing == Passing::Value && !self.is_cpp() && !is_written(name))
        };
        Ok(interface.variables.iter().all(is_fine))
    }

    /// Makes the names of the variables from outside mean what the kernel has for them.
    fn receive(&mut self, interface: &Interface) -> Result<()> {
        let mut values = Vec::new();
        let mut maps = interface.maps.iter();
        for variable in interface.variables.iter() {
            let token = self.tokens[variable.at].clone();
            let map = (variable.passing != Passing::Nothing).then(|| maps.next()).flatten();
            values.push(map.map(|map| {
                // A pointer stays one, or WebGPU could not tell its buffer.
                let is_bits = map.kind.contains(MapKind::BY_VALUE) && variable.ty.pointee().is_none();
                self.add_parameter(Some(&token.text), if is_bits { Type::I64 } else { Type::PTR }, token.span)
            }));
        }
        let lengths = interface.lengths.iter().map(|&slot| {
            let length = self.add_parameter(Some("length"), Type::I64, self.frame.span);
            (slot, self.length_slot(length))
        });
        let lengths: FxHashMap<_, _> = lengths.collect();
        for (variable, value) in interface.variables.iter().zip(values) {
            let (ty, span) =
                (self.with_lengths(&variable.ty, &mut |_, slot| lengths[&slot]), self.tokens[variable.at].span);
            match (variable.passing, value) {
                (Passing::Address, Some(address)) => self.rebind_to(
                    variable.at,
                    &ty,
                    Place { known: variable.known, ..Place::new(address, self.align_of(&ty)) },
                ),
                (_, Some(mut value)) => {
                    let (ir, builder) = (self.value_type(&ty), &mut self.builder());
                    if builder.type_of(value) != ir {
                        let integer = builder.module.types.int(builder.module.types.scalar_bits(ir).unwrap_or(64));
                        value = builder.resize(value, integer, false);
                        value = builder.reinterpret(value, ir);
                    }
                    self.rebind(variable.at, &ty, Some(Expr::value(ty.plain(), span, variable.known.unwrap_or(value))))?
                }
                (_, None) => self.rebind(variable.at, &ty, None)?,
            };
        }
        Ok(())
    }
}
