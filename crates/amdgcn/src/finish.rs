//! Taking each function the rest of the way to assembly. Kernels do not depend on each other, so threads share them.

use crate::machine::{Context, Function};
use crate::mir::Code;
use crate::print::Printer;
use crate::{Machine, Resources, STAGES};
use rustc_hash::FxHashMap;
use warpglass_ir::{GlobalId, Listing, Module, Result, threads};
use warpglass_opt::{RemarkKind, Remarks};

impl Machine<'_> {
    /// Runs the stages that are left, and gives the assembly and what each kernel takes.
    pub fn finish(mut self, remarks: &mut Remarks) -> Result<(Listing, Vec<Resources>)> {
        let (context, module) = (&self.context, self.context.module);
        // What a kernel takes depends on what it calls.
        let (mut callees, mut jobs) = (FxHashMap::default(), Vec::new());
        for (number, function) in self.functions.iter_mut().enumerate() {
            if function.abi.is_kernel {
                jobs.push((number, Job::Kernel(function)));
            } else {
                function.complete(context, remarks)?;
                callees.insert(function.id, &*function);
                jobs.push((number, Job::Callee(function)));
            }
        }
        let shares = threads::shares(jobs, |(_, job)| job.work(module), 0).into_iter();
        let mut printers = vec![Printer::new(module, context.options.arch, &self.names)];
        printers.extend((1..shares.len()).map(|_| printers[0].continuation()).collect::<Vec<_>>());
        let outcomes = threads::map(shares.zip(&mut printers).collect(), |(share, printer)| {
            let mut own_remarks = remarks.continuation(STAGES[0].name);
            let run = |(number, job): (usize, Job<'_>)| job.run(number, context, &callees, printer, &mut own_remarks);
            Ok((share.into_iter().map(run).collect::<Result<Vec<_>>>()?, own_remarks))
        });
        let (mut printer, mut all) = (printers.remove(0), Vec::new());
        printers.iter().for_each(|continuation| printer.append(continuation));
        for (resources, mut own_remarks) in outcomes.into_iter().collect::<Result<Vec<_>>>()? {
            all.extend(resources.into_iter().flatten());
            remarks.append(&mut own_remarks);
        }
        remarks.begin("kernel-resource-usage");
        all.iter()
            .for_each(|it| remarks.add(RemarkKind::Analysis, "resources", module[it.kernel].span, || it.to_string()));
        Ok((printer.finish()?, all))
    }
}

/// What is left to do for one function.
enum Job<'a> {
    /// Its machine IR is made, printed and dropped before the next one's.
    Kernel(&'a mut Function),
    /// It has only to be printed.
    Callee(&'a Function),
}

impl Job<'_> {
    fn work(&self, module: &Module) -> usize {
        match self {
            Job::Kernel(kernel) => STAGES.len() * module.size_of(kernel.id),
            Job::Callee(callee) => module.size_of(callee.id),
        }
    }

    fn run(
        self,
        number: usize,
        context: &Context<'_>,
        callees: &FxHashMap<GlobalId, &Function>,
        printer: &mut Printer<'_>,
        remarks: &mut Remarks,
    ) -> Result<Option<Resources>> {
        match self {
            Job::Kernel(kernel) => {
                kernel.complete(context, remarks)?;
                let resources = Resources::of(kernel, &|id| callees[&id], context.options.arch)?;
                printer.function(number, kernel, Some(&resources));
                kernel.code = Code::default();
                Ok(Some(resources))
            }
            Job::Callee(callee) => {
                printer.function(number, callee, None);
                Ok(None)
            }
        }
    }
}
