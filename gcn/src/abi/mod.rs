//! What a kernel finds in memory and registers when it starts.

mod dispatch;
mod hidden;
mod inputs;
mod kernarg;
mod sgpr;

pub use dispatch::{Aperture, Dispatch};
pub use hidden::{HiddenArgument, HiddenField};
pub use inputs::ImplicitInputs;
pub use kernarg::{Kernarg, KernargLayout};
pub use sgpr::{Sgpr, SgprLayout};
