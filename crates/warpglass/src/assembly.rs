//! PTX and AMDGCN as the source, which can only be run.

use crate::launch::{Launch, tidy};
use crate::pipeline::choose_kernel;
use crate::report::Locator;
use crate::signature::KernelInfo;
use crate::{Failure, Input, Language, Request};
use std::cell::RefCell;
use warpglass_ir::{Diagnostic, Result, Span, limits};
use warpglass_sim::{self as sim, Kernel};

fn load_by(request: &Request, choose: &dyn Fn(&[&str]) -> Result<usize>) -> Result<Box<dyn Kernel>> {
    if request.source.len() > limits::SOURCE_BYTES {
        return Err(Diagnostic::too_large(
            Span::NONE,
            format!("a source has up to {} MiB", limits::SOURCE_BYTES >> 20),
        ));
    }
    let text = tidy(&request.source).replace('\r', "\n");
    if request.language == Language::Ptx {
        sim::ptx::load(&text, choose)
    } else {
        sim::amdgcn::load(&text, choose, None)
    }
}

pub(crate) fn load(request: &Request, wanted: Option<&str>) -> Result<Box<dyn Kernel>> {
    load_by(request, &|names| choose_kernel(names, wanted, Span::NONE))
}

/// Decodes the kernel that the request or its launch names, or else the first. The others are listed without parameters.
pub(crate) fn check(request: &Request) -> std::result::Result<Vec<KernelInfo>, Failure> {
    let wanted = request.kernel.clone().or_else(|| Launch::of(request).ok()??.kernel);
    let (listed, locator) = (RefCell::new((Vec::new(), 0)), Locator::new(Input::Source, &request.source));
    let choose = |names: &[&str]| {
        let chosen = choose_kernel(names, wanted.as_deref(), Span::NONE)
            .or_else(|error| names.first().map(|_| 0).ok_or(error))?;
        listed.replace((names.iter().map(|name| KernelInfo::new(name, Vec::new())).collect(), chosen));
        Ok(chosen)
    };
    let kernel = load_by(request, &choose).map_err(|error| locator.fail(error))?;
    let ((mut kernels, chosen), parameters) = (listed.into_inner(), kernel.parameters());
    // Some faults show only once the kernel is linked, for which any launch will do.
    let arguments = parameters.iter().map(|it| sim::Argument::Value(vec![0; it.size.min(1 << 16) as usize])).collect();
    let shape = sim::Shape { grid: [1; 3], block: [1; 3], dynamic_shared_bytes: 0 };
    let linked =
        sim::Simulation::new(kernel, sim::Launch { shape, arguments, globals: Vec::new() }, sim::Limits::default());
    if let Some(error) = linked.err().filter(|error| error.rule != "launch") {
        return Err(locator.fail(error));
    }
    kernels[chosen] = KernelInfo::new(&kernels[chosen].name, parameters);
    Ok(kernels)
}
