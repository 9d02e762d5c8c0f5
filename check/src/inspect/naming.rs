//! Elements of memory as the kernel's author would write them: `out[3]`, `c[2, 5]`.

use amdsim_ir::{Function, Module};
use amdsim_sim::{Arg, ElementType, Launch, LaunchData, Place, parameter_names};

/// The sources of names.
#[derive(Clone, Copy)]
pub(crate) struct Naming<'a> {
    pub(crate) module: &'a Module,
    /// The function that has the parameters.
    pub(crate) function: &'a Function,
    /// What a launch file has said, which may be nothing.
    pub(crate) data: &'a LaunchData,
}

impl Naming<'_> {
    /// The type of the elements of `place`, if a launch file gives it.
    pub(super) fn element_type(&self, place: &Place) -> Option<ElementType> {
        Some(self.data.types.get(place)?.element)
    }

    /// The name of `place`, and the offset in it that the name stands for.
    pub(super) fn place(&self, launch: &Launch, place: &Place) -> (String, i64) {
        let buffer = match place {
            Place::Variable(name) => return (format!("@{name}"), 0),
            Place::Buffer(buffer) => *buffer,
        };
        if let Some(part) = launch.far_parts.iter().find(|part| part.buffer == buffer) {
            let (name, start) = self.whole_buffer(launch, part.start.buffer);
            return (name, start - part.start.offset as i64);
        }
        self.whole_buffer(launch, buffer)
    }

    fn whole_buffer(&self, launch: &Launch, buffer: usize) -> (String, i64) {
        let argument = launch.args.iter().enumerate().find_map(|(index, arg)| match arg {
            Arg::Pointer(pointer) if pointer.buffer == buffer => Some((index, pointer.offset)),
            _ => None,
        });
        match (self.data.names.get(&buffer), argument) {
            (Some(name), _) => (name.clone(), 0),
            (None, Some((index, offset))) => {
                let name = match parameter_names(self.module, self.function).get(index) {
                    Some(Some(name)) => name.clone(),
                    Some(None) => format!("arg{index}"),
                    None => "result".to_owned(),
                };
                (name, offset as i64)
            }
            (None, None) => (format!("buffer{buffer}"), 0),
        }
    }

    /// The element of `width` bytes that holds the byte at `offset` in `place`.
    pub(super) fn element(
        &self,
        launch: &Launch,
        place: &Place,
        offset: usize,
        width: usize,
    ) -> String {
        let (name, start) = self.place(launch, place);
        let index = (offset as i64 - start).div_euclid(width as i64);
        let ty = self.data.types.get(place);
        let Some(ty) = ty.filter(|ty| start == 0 && ty.shape.len() > 1) else {
            return format!("{name}[{index}]");
        };
        let mut rest = index as u64;
        let mut indices = Vec::new();
        for &length in ty.shape.iter().rev() {
            indices.insert(0, (rest % length).to_string());
            rest /= length;
        }
        format!("{name}[{}]", indices.join(", "))
    }
}
