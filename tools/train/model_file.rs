//! Writing a model as a safetensors file.

use anyhow::Result;
use safetensors::tensor::{Dtype, TensorView};
use summarize::training::{Element, FEATURES_KEY};

pub struct ModelFile {
    features: Vec<String>,
    tensors: Vec<(&'static str, Dtype, Vec<usize>, Vec<u8>)>,
}

impl ModelFile {
    pub fn new(features: Vec<String>) -> Self {
        Self { features, tensors: Vec::new() }
    }

    pub fn add<T: Element>(&mut self, name: &'static str, shape: &[usize], values: &[T]) {
        self.tensors.push((name, T::DTYPE, shape.into(), bytemuck::cast_slice(values).into()));
    }

    pub fn write(&self, path: &str) -> Result<()> {
        let mut views = Vec::new();
        for (name, kind, shape, bytes) in &self.tensors {
            views.push((name, TensorView::new(*kind, shape.clone(), bytes)?));
        }
        let metadata = [(FEATURES_KEY.into(), self.features.join(" "))].into_iter().collect();
        Ok(std::fs::write(path, safetensors::serialize(views, Some(metadata))?)?)
    }
}
