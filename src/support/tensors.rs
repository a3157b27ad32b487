//! A model's weights: named, shaped tensors in a safetensors file, read in place.

use safetensors::{Dtype, SafeTensors};

/// Embeds a file of `data` at an address at which its numbers can be read.
macro_rules! embedded {
    ($name:literal) => {{
        #[repr(C, align(8))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static FILE: &Aligned<[u8]> =
            &Aligned(*include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $name)));
        &FILE.0
    }};
}

pub(crate) use embedded;

pub(crate) struct Tensors<'a>(SafeTensors<'a>);

impl<'a> Tensors<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self, String> {
        SafeTensors::deserialize(file).map(Self).map_err(|error| error.to_string())
    }

    /// The floats of the tensor `name`, which must have exactly `shape`.
    pub fn floats(&self, name: &str, shape: &[usize]) -> Result<&'a [f32], String> {
        let tensor = self.0.tensor(name).map_err(|error| error.to_string())?;
        if (tensor.dtype(), tensor.shape()) != (Dtype::F32, shape) {
            let (kind, found) = (tensor.dtype(), tensor.shape());
            return Err(format!("{name} is {kind} {found:?}, but the code needs F32 {shape:?}"));
        }
        bytemuck::try_cast_slice(tensor.data()).map_err(|error| format!("{name}: {error}"))
    }
}
