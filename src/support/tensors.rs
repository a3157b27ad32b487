//! A model's weights: named, shaped tensors in a safetensors file, read in place.

use safetensors::{Dtype, SafeTensors};

/// Embeds a file of `data` at an address at which its numbers can be read.
macro_rules! embedded {
    ($name:literal) => {{
        #[repr(C, align(8))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static FILE: &Aligned<[u8]> =
            &Aligned(*include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $name)));
        let file = &FILE.0;
        #[cfg(feature = "training")]
        let file = $crate::support::tensors::replacement($name).unwrap_or(file);
        file
    }};
}

pub(crate) use embedded;

/// The file of this name in the folder `SUMMARIZE_WEIGHTS`, so that a fit can be tried, or built
/// upon, without compiling again.
#[cfg(feature = "training")]
pub(crate) fn replacement(name: &str) -> Option<&'static [u8]> {
    let folder = std::path::PathBuf::from(std::env::var_os("SUMMARIZE_WEIGHTS")?);
    Some(std::fs::read(folder.join(name)).ok()?.leak())
}

/// The entry of a file's metadata that lists its model's features, with spaces between.
#[cfg(any(test, feature = "training"))]
pub const FEATURES_KEY: &str = "features";

/// A kind of number that a tensor holds.
pub trait Element: bytemuck::Pod {
    /// Its name in a file.
    const DTYPE: Dtype;
}

impl Element for f32 {
    const DTYPE: Dtype = Dtype::F32;
}

impl Element for u32 {
    const DTYPE: Dtype = Dtype::U32;
}

impl Element for i8 {
    const DTYPE: Dtype = Dtype::I8;
}

pub(crate) struct Tensors<'a>(SafeTensors<'a>);

impl<'a> Tensors<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self, String> {
        SafeTensors::deserialize(file).map(Self).map_err(|error| error.to_string())
    }

    /// The rows of the tensor `name`, however many it has.
    pub fn rows<T: Element, const WIDTH: usize>(
        &self,
        name: &str,
    ) -> Result<&'a [[T; WIDTH]], String> {
        let count =
            self.0.tensor(name).map_err(|error| error.to_string())?.shape().first().copied();
        Ok(self.get(name, &[count.unwrap_or(0), WIDTH])?.as_chunks().0)
    }

    /// The numbers of the tensor `name`, which must have exactly `shape`.
    pub fn get<T: Element>(&self, name: &str, shape: &[usize]) -> Result<&'a [T], String> {
        let tensor = self.0.tensor(name).map_err(|error| error.to_string())?;
        let (found, needed) = ((tensor.dtype(), tensor.shape()), (T::DTYPE, shape));
        if found != needed {
            return Err(format!("{name} is {found:?}, but the code needs {needed:?}"));
        }
        bytemuck::try_cast_slice(tensor.data()).map_err(|error| format!("{name}: {error}"))
    }
}

#[cfg(test)]
pub(crate) fn stored_feature_names(file: &[u8]) -> Vec<String> {
    let (_, header) = SafeTensors::read_metadata(file).unwrap();
    header.metadata().as_ref().unwrap()[FEATURES_KEY].split(' ').map(String::from).collect()
}
