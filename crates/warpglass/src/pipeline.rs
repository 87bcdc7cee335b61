//! A module on its way from source to output.

use crate::launch::Launch;
use crate::report::Locator;
use crate::{Failure, Input, Language, Listing, Remark, Request, Resources, Target};
use warpglass_amdgcn::Machine;
use warpglass_c::{Dialect, Step};
use warpglass_gpu::{Target as _, source_name};
use warpglass_ir::text::Strictness;
use warpglass_ir::{self as ir, Diagnostic, GlobalId, Module, Span};
use warpglass_offload::GPU_OFFLOAD;
use warpglass_openmp::device as openmp;
use warpglass_opt::{Pass, Remarks};
use warpglass_spirv::Spirv;

pub(crate) type Passes = Vec<&'static Pass>;

/// The passes that a request can name.
pub(crate) fn named_passes() -> impl Iterator<Item = &'static Pass> {
    let others = [
        &warpglass_amdgcn::CODEGEN_PREPARE,
        &GPU_OFFLOAD,
        &openmp::OPENMP_OPT,
        &openmp::OPENMP_RUNTIME,
        &openmp::OPENMP_BARRIERS,
    ];
    warpglass_opt::PASSES.iter().copied().chain(others).chain(openmp::SWITCHES.iter().copied())
}

/// What `-O2` runs.
pub(crate) fn o2() -> Passes {
    [&[&openmp::OPENMP_OPT, &openmp::OPENMP_RUNTIME], warpglass_opt::O2, &[&openmp::OPENMP_BARRIERS]].concat()
}

/// The passes that the request names, or else `default`.
pub(crate) fn chosen_passes(request: &Request, default: &[&'static Pass]) -> Result<Passes, Failure> {
    let Some(names) = &request.passes else { return Ok(default.to_vec()) };
    let find = |name: &str| match name.trim_start_matches('-') {
        "" | "O0" => Ok(Vec::new()),
        "O2" => Ok(o2()),
        _ if offload_brackets(name).is_some() => offload_options(request).map(|_| vec![&GPU_OFFLOAD]),
        _ => named_passes().find(|pass| pass.name == name).map(|pass| vec![pass]).ok_or_else(|| {
            let known: Vec<_> = named_passes().map(|pass| pass.name).collect();
            Failure::in_options(format!("there is no pass `{name}`; there are O0, O2, {}", known.join(", ")))
        }),
    };
    Ok(names.iter().map(|name| find(name.trim())).collect::<Result<Vec<_>, _>>()?.concat())
}

/// A pass's name, with the options that the request gives it.
pub(crate) fn spelling(request: &Request, pass: &Pass) -> String {
    let mut names = request.passes.iter().flatten().map(|name| name.trim());
    let has_options = |name: &&str| name.strip_prefix(pass.name).is_some_and(|rest| rest.starts_with('<'));
    names.find(has_options).unwrap_or(pass.name).to_owned()
}

fn offload_brackets(name: &str) -> Option<&str> {
    name.trim().strip_prefix(GPU_OFFLOAD.name)?.strip_prefix('<')?.strip_suffix('>')
}

/// What the request gives as `gpu-offload<…>`.
fn offload_options(request: &Request) -> Result<warpglass_offload::Options, Failure> {
    let all: Vec<_> = request.passes.iter().flatten().filter_map(|name| offload_brackets(name)).collect();
    all.join(";").parse().map_err(|message: String| Failure::in_options(message))
}

/// What a back end runs whatever the request says.
pub(crate) fn lowering(request: &Request, target: Target) -> Passes {
    let arch = amdgcn_options(request).arch;
    let (machine, passes) = match target {
        Target::Ptx => (openmp::Machine::Ptx, [warpglass_ptx::Ptx::LOWERING, warpglass_ptx::PASSES].concat()),
        Target::Amdgcn if arch == warpglass_amdgcn::Arch::Gfx90a => {
            (openmp::Machine::Wave64, warpglass_amdgcn::lowering(arch))
        }
        Target::Amdgcn => (openmp::Machine::Wave32, warpglass_amdgcn::lowering(arch)),
        Target::Spirv | Target::Wgsl => {
            (openmp::Machine::WebGpu, [warpglass_spirv::WebGpu::LOWERING, warpglass_spirv::PASSES].concat())
        }
    };
    [vec![&openmp::OPENMP_RUNTIME, machine.pass()], passes].concat()
}

/// What the IR engine needs whatever the request says.
pub(crate) fn ir_lowering() -> Passes {
    vec![&openmp::OPENMP_RUNTIME, openmp::Machine::Ir.pass(), &warpglass_gpu::GPU_DIALECT]
}

fn amdgcn_options(request: &Request) -> warpglass_amdgcn::Options {
    use warpglass_amdgcn::Arch::{Gfx90a, Gfx1100};
    let arch = if request.arch.as_deref() == Some(Gfx1100.name()) { Gfx1100 } else { Gfx90a };
    warpglass_amdgcn::Options { arch, max_registers: request.max_registers, measures_pressure: request.origins }
}

/// Refuses an architecture that the target, or without one every target, does not have.
pub(crate) fn check_arch(request: &Request, target: Option<Target>) -> Result<(), Failure> {
    let known: &[&str] = match target {
        Some(Target::Ptx) => &["sm_80", "sm_90"],
        Some(Target::Amdgcn) => &["gfx90a", "gfx1100"],
        _ => &["sm_80", "sm_90", "gfx90a", "gfx1100"],
    };
    match request.arch.as_deref().filter(|arch| !known.contains(arch)) {
        Some(arch) => Err(Failure::in_options(format!(
            "the architecture `{arch}` is not supported here; use {}",
            known.join(" or ")
        ))),
        None => Ok(()),
    }
}

/// The spaces between a template's arguments do not count.
pub fn is_same_name(first: &str, second: &str) -> bool {
    first.replace(' ', "") == second.replace(' ', "")
}

/// The position among `names` of the kernel that is wanted, or of the only one. C++ names answer to their source's.
pub(crate) fn choose_kernel(names: &[&str], wanted: Option<&str>, span: Span) -> ir::Result<usize> {
    let matching =
        |fits: &dyn Fn(&str) -> bool| (0..names.len()).filter(|&index| fits(names[index])).collect::<Vec<_>>();
    let exact = matching(&|name| wanted.is_none_or(|wanted| is_same_name(wanted, name)));
    let found = if exact.is_empty() { matching(&|name| wanted == Some(source_name(name))) } else { exact };
    let message = match (&found[..], wanted) {
        (&[only], _) => return Ok(only),
        ([], None) => "there is no kernel".to_owned(),
        ([], Some(wanted)) => format!("there is no kernel named `{wanted}`"),
        (_, None) => "there are several kernels, so one has to be named".to_owned(),
        (_, Some(wanted)) => format!("several kernels are named `{wanted}` in the source; use the full name"),
    };
    Err(Diagnostic::error("kernel-name", span, message)
        .with_help(format!("the kernels are: {}", names[..names.len().min(20)].join(", "))))
}

/// What a back end made.
pub(crate) enum Emitted {
    Assembly(ir::Listing),
    Spirv(Box<Spirv>),
}

pub(crate) struct Pipeline<'a> {
    pub request: &'a Request,
    pub locator: Locator<'a>,
    pub module: Module,
    pub warnings: Vec<crate::Diagnostic>,
    /// What C's front end did for OpenMP.
    pub steps: Vec<Step>,
    /// What the back end said of each kernel.
    pub resources: Vec<Resources>,
    /// Whether IR that is to be run should be read from its own text, for a debugger to show.
    pub is_legible: bool,
    remarks: Remarks,
}

impl<'a> Pipeline<'a> {
    /// Reads and verifies the source, for compiling or running it.
    pub fn new(request: &'a Request) -> Result<Self, Failure> {
        Pipeline::unverified(request, Strictness::Lenient)?.verified()
    }

    /// The same with LLVM's verdict, for giving the IR back.
    pub fn strict(request: &'a Request) -> Result<Self, Failure> {
        Pipeline::unverified(request, Strictness::LikeLlvm)?.verified()
    }

    pub fn unverified(request: &'a Request, strictness: Strictness) -> Result<Self, Failure> {
        Pipeline::read(request, strictness, Step::Outline)
    }

    /// C's front end goes as far as `last_step`.
    pub fn read(request: &'a Request, strictness: Strictness, last_step: Step) -> Result<Self, Failure> {
        let from_c = |dialect| {
            let launch =
                request.launch.as_ref().filter(|text| text.contains('<')).and_then(|_| Launch::of(request).ok()?);
            let instance = request.kernel.as_deref().or(launch.as_ref().and_then(|launch| launch.kernel.as_deref()));
            let compiled =
                warpglass_c::compile(&request.source, &warpglass_c::Options { dialect, instance, last_step });
            compiled.map(|it| (it.module, it.warnings, it.steps))
        };
        let read = match request.language {
            Language::Ll => ir::text::parse(&request.source, strictness).map(|it| (it.module, it.warnings, Vec::new())),
            Language::C => from_c(Dialect::C),
            Language::Cuda => from_c(Dialect::Cuda),
            Language::Ptx | Language::Amdgcn => {
                return Err(Failure::in_options(
                    "assembly can only be run in the simulator; everything else needs LLVM IR or C",
                ));
            }
        };
        let locator = Locator::new(Input::Source, &request.source);
        let locate = |all: Vec<Diagnostic>| all.into_iter().map(|it| locator.diagnostic(it)).collect();
        let (module, warnings, steps) = read.map_err(|errors| Failure { diagnostics: locate(errors) })?;
        let warnings = locate(warnings);
        let remarks = if request.remarks { Remarks::about(&request.source) } else { Remarks::default() };
        Ok(Pipeline { request, locator, module, warnings, steps, resources: Vec::new(), is_legible: false, remarks })
    }

    pub fn verified(mut self) -> Result<Self, Failure> {
        // Only inline assembly can make C's IR invalid.
        let is_ours = |fault: &Diagnostic| {
            let text = self.request.source.get(fault.span.range()).unwrap_or_default();
            self.request.language != Language::Ll && fault.severity == ir::Severity::Error && !text.contains("asm")
        };
        let blame =
            |fault: Diagnostic| if is_ours(&fault) { *Diagnostic::bug(fault.span, fault.message) } else { fault };
        let faults = ir::verify(&self.module).into_iter().map(|fault| self.locator.diagnostic(blame(fault)));
        let (diagnostics, warnings): (Vec<_>, Vec<_>) = faults.partition(|fault| fault.severity == "error");
        self.warnings.extend(warnings);
        if diagnostics.is_empty() { Ok(self) } else { Err(Failure { diagnostics }) }
    }

    pub fn locate<T>(&self, result: ir::Result<T>) -> Result<T, Failure> {
        result.map_err(|error| match error.rule {
            "no-kernel" if self.request.language != Language::Ll => {
                let mut failure = self
                    .locator
                    .fail(error.with_help("a kernel is a `__global__` function, or an OpenMP `target` region"));
                failure.diagnostics.extend(self.warnings.iter().filter(|it| it.rule == "unused-template").cloned());
                failure
            }
            _ => self.locator.fail(error),
        })
    }

    /// Says whether the pass changed anything.
    pub fn apply(&mut self, pass: &Pass) -> Result<bool, Failure> {
        let outcome = if pass.name == GPU_OFFLOAD.name {
            let options = offload_options(self.request)?;
            pass.apply_as(&mut self.module, &mut self.remarks, |module, remarks| {
                warpglass_offload::offload(module, &options, remarks)
            })
        } else {
            pass.apply(&mut self.module, &mut self.remarks)
        };
        self.locate(outcome)
    }

    pub fn apply_all(&mut self, passes: &[&Pass]) -> Result<(), Failure> {
        let has_options = |pass: &Pass| pass.name == GPU_OFFLOAD.name;
        passes.chunk_by(|first, second| !has_options(first) && !has_options(second)).try_for_each(|run| match run {
            [only] => self.apply(only).map(drop),
            _ => {
                let outcome = warpglass_opt::apply_all(run, &mut self.module, &mut self.remarks);
                self.locate(outcome)
            }
        })
    }

    /// The kernel that the request or the launch names, or the only one.
    pub fn kernel(&self, launch: Option<&Launch>) -> Result<GlobalId, Failure> {
        let kernels = self.locate(warpglass_gpu::kernels(&self.module))?;
        let names: Vec<_> = kernels.iter().map(|&id| self.module.name(id)).collect();
        let wanted = self.request.kernel.as_deref().or(launch.and_then(|launch| launch.kernel.as_deref()));
        Ok(kernels[self.locate(choose_kernel(&names, wanted, self.module[kernels[0]].span))?])
    }

    /// Cuts the module down to one kernel, and makes it ready for the launch.
    pub fn focus(&mut self, launch: Option<&mut Launch>) -> Result<GlobalId, Failure> {
        let kernel = self.kernel(launch.as_deref())?;
        if let Some(launch) = launch {
            let blame = self.module[kernel].span;
            let outcome =
                launch.check_against(&self.module, kernel).and_then(|()| launch.fill_globals(&mut self.module, blame));
            self.locate(outcome)?;
            launch.size_local_parameters(&mut self.module, kernel);
        }
        warpglass_gpu::keep_only(&mut self.module, &[kernel]);
        Ok(kernel)
    }

    /// WebGPU cannot bind a buffer twice, so this comes before the [`lowering`]. A launch that does not fit is ignored.
    pub fn merge_aliases(&mut self, target: Target, launch: Option<&Launch>) {
        let Some(launch) = launch.filter(|it| it.has_aliases() && matches!(target, Target::Spirv | Target::Wgsl))
        else {
            return;
        };
        let fits = |&kernel: &GlobalId| launch.check_against(&self.module, kernel).is_ok();
        if let Some(kernel) = self.kernel(Some(launch)).ok().filter(fits) {
            self.remarks.begin("spirv");
            launch.merge_aliases(&mut self.module, kernel, &mut self.remarks);
        }
    }

    /// The module must have been through the target's [`lowering`].
    pub fn emit(&mut self, target: Target, launch: Option<&Launch>) -> Result<Emitted, Failure> {
        let outcome = match target {
            Target::Ptx => {
                let is_hopper = self.request.arch.as_deref() == Some("sm_90");
                warpglass_ptx::emit(
                    &self.module,
                    if is_hopper { warpglass_ptx::Arch::Sm90 } else { warpglass_ptx::Arch::Sm80 },
                )
                .map(Emitted::Assembly)
            }
            Target::Amdgcn => return self.emit_amdgcn(|_, _, _| Ok(())),
            Target::Spirv | Target::Wgsl => {
                return self.emit_spirv(launch).map(|spirv| Emitted::Spirv(Box::new(spirv)));
            }
        };
        self.locate(outcome)
    }

    /// `drive` may take the machine IR through its stages, to look at it on the way.
    pub fn emit_amdgcn(
        &mut self,
        drive: impl FnOnce(&mut Machine<'_>, &mut Remarks, &Locator<'_>) -> ir::Result<()>,
    ) -> Result<Emitted, Failure> {
        let outcome = Machine::new(&self.module, amdgcn_options(self.request)).and_then(|mut machine| {
            drive(&mut machine, &mut self.remarks, &self.locator)?;
            machine.finish(&mut self.remarks)
        });
        let (listing, used) = self.locate(outcome)?;
        self.resources = used.iter().map(|it| Resources::new(self.module.name(it.kernel), it, &self.locator)).collect();
        Ok(Emitted::Assembly(listing))
    }

    pub fn emit_spirv(&mut self, launch: Option<&Launch>) -> Result<Spirv, Failure> {
        let shape = launch.map(|launch| launch.shape);
        let shape = warpglass_spirv::Shape {
            block: shape.map(|it| it.block),
            dynamic_shared_bytes: shape.map(|it| it.dynamic_shared_bytes),
        };
        let outcome = warpglass_spirv::emit(&self.module, shape, &mut self.remarks);
        self.locate(outcome)
    }

    /// The text of what a back end made.
    pub fn text(&self, target: Target, emitted: Emitted) -> Result<ir::Listing, Failure> {
        match emitted {
            Emitted::Assembly(listing) => Ok(listing),
            Emitted::Spirv(spirv) if target == Target::Wgsl => self.locate(warpglass_spirv::to_wgsl(&spirv)),
            Emitted::Spirv(spirv) => Ok(spirv.listing()),
        }
    }

    pub fn listing(&self, listing: ir::Listing) -> Listing {
        self.locator.listing(self.request, listing)
    }

    pub fn print(&self) -> Listing {
        self.listing(ir::text::print(&self.module))
    }

    pub fn take_remarks(&mut self) -> Vec<Remark> {
        self.remarks.take().into_iter().map(|remark| self.locator.remark(remark)).collect()
    }
}
