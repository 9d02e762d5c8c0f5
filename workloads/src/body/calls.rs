//! Callees, each written for the one place that calls it.

use amdsim_ir::{
    AddrSpace, Attribute, FuncId, Function, Keyword, Linkage, MdKind, Symbol, TypeId, Value,
};

use super::memory::Region;
use super::{Body, Flow, Known};
use crate::profile::Traits;

const DEEPEST: u32 = 3;

/// What a caller hands over.
struct Handover {
    /// Arguments that follow the two rows and the work-item's number.
    values: Vec<Value>,
    /// Regions whose addresses are the last arguments.
    passed: Vec<Region>,
    /// LDS that the callee finds by name.
    named: Vec<Region>,
    ret: TypeId,
}

impl Body<'_, '_> {
    pub(super) fn call(&mut self) {
        if self.depth >= DEEPEST {
            return;
        }
        let mut handover =
            Handover { values: vec![], passed: vec![], named: vec![], ret: self.data_type() };
        for _ in 0..self.dice.below(3) {
            let ty = self.data_type();
            handover.values.push(self.operand(ty));
        }
        for region in self.regions.clone() {
            match self.dice.below(3) {
                0 | 1 if region.has_name() && !self.dice.one_in(3) => handover.named.push(region),
                0 | 1 if region.home != Some(AddrSpace::BUFFER_FAT) => {
                    handover.passed.push(self.maybe_flat(region));
                }
                _ => {}
            }
        }
        let mut args = vec![self.output, self.input, self.item];
        args.extend(&handover.values);
        args.extend(handover.passed.iter().map(|region| region.base));

        let result = if self.sometimes(Traits::INDIRECT_CALLS, 2) {
            let uniform = self.dice.one_in(2);
            let flow = self.flow.max(if uniform { Flow::Together } else { Flow::Tangled });
            let callees = [(); 2].map(|()| self.callee(&handover, &args, flow));
            let [first, second] = callees.map(|id| self.b.address_of(Symbol::Function(id)));
            let condition = self.condition(uniform);
            let pointer = self.b.select(condition, first, second);
            self.b.call_indirect(callees[0], pointer, &args)
        } else {
            let callee = self.callee(&handover, &args, self.flow);
            self.b.call(callee, &args)
        };
        self.keep(result);
    }

    fn callee(&mut self, handover: &Handover, args: &[Value], flow: Flow) -> FuncId {
        let types: Vec<_> = args.iter().map(|&arg| self.b.type_of(arg)).collect();
        let mut function = Function::new(self.plan.symbol("f"), handover.ret, &types);
        function.symbol.linkage = Linkage::Internal;
        for (param, name) in function.params.iter_mut().zip(["results", "inputs", "item"]) {
            param.name = Some(name.to_owned());
        }
        if self.dice.one_in(2) {
            function.attributes.set(Attribute::Keyword(Keyword::NoInline));
        }
        if let Some(size) = self.plan.shape.fixed
            && self.dice.one_in(4)
        {
            let node = self.b.module.md_ints(32, &size.map(i64::from));
            function.metadata.set(MdKind::ReqdWorkGroupSize, node);
        }
        let id = self.b.module.functions.push(function);

        let mut body = Body::new(self.b.module, id, self.plan, self.dice);
        body.flow = flow;
        body.depth = self.depth + 1;
        [body.output, body.input, body.item] = [0, 1, 2].map(Value::Param);
        let mut params = (0..).map(Value::Param).zip(types).skip(3);
        let values = params.by_ref().take(handover.values.len());
        body.pool.extend(values.map(|(value, ty)| Known { value, ty, calm: false }));
        let passed = handover.passed.iter().zip(params);
        body.regions.extend(passed.map(|(region, (base, _))| region.passed_as(base)));
        for region in &handover.named {
            let region = body.by_name(*region);
            body.regions.push(region);
        }
        body.declare_own_regions();
        // A call is worth at least one statement, whatever is left.
        body.plan.budget += 1;
        for _ in 0..body.dice.between(1, 3) {
            body.statement();
        }
        body.load();
        let result = body.value(handover.ret);
        body.b.ret(Some(result));
        body.store_unused();
        self.needs |= body.finish();
        id
    }
}
