//! A launch in words, as the function that is checked sees it.

use amdsim_ir::{FuncId, Module};
use amdsim_sim::{Arg, Contents, Launch, WorkItem};

use super::{Route, Wrapper};

/// [`Launch::describe`] for a launch of the [`entry_point`](super::entry_point) of `function`. If
/// that is no kernel, this gives the arguments with which `item` calls it.
pub fn describe_launch(
    module: &Module,
    function: FuncId,
    launch: &Launch,
    item: Option<WorkItem>,
) -> String {
    let callee = &module.functions[function];
    let wrapper = match Wrapper::new(module, callee) {
        Ok(wrapper) if !callee.is_kernel() => wrapper,
        _ => return launch.describe(module, function),
    };
    let [x, y, z] = launch.workgroup.map(u64::from);
    let number = item.map_or(0, |WorkItem { group, local, .. }| {
        let local = local.map(u64::from);
        local[0] + x * (local[1] + y * (local[2] + z * u64::from(group[0])))
    });
    let mut call = launch.clone();
    call.args.truncate(callee.params.len());
    for ((arg, param), route) in call.args.iter_mut().zip(&callee.params).zip(wrapper.routes) {
        if let (Route::Element, Arg::Pointer(array)) = (route, &*arg) {
            let size = module.alloc_size(param.ty);
            let start = array.offset.wrapping_add(number.wrapping_mul(size));
            let element = (launch.buffers.get(array.buffer))
                .and_then(|buffer| buffer.bytes.get(start as usize..))
                .and_then(|rest| rest.get(..module.store_size(param.ty) as usize));
            if let Some(bytes) = element {
                *arg = Arg::Value(Contents::from(bytes.to_vec()));
            }
        }
    }
    call.describe(module, function)
}
