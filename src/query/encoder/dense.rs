//! Linear layers, with their element-wise steps done in place and on the calling thread.
//!
//! candle's own such steps share a pool of spinning threads. That pool fights the batches for the
//! cores, ignores `--jobs`, and is gone in a forked child.

use std::f32::consts::FRAC_1_SQRT_2;

use candle_core::{CpuStorage, InplaceOp2, Layout, Result, Tensor, bail};
use candle_nn::VarBuilder;
use wide::f32x8;

pub(super) struct Dense {
    weights: Tensor,
    biases: Tensor,
}

impl Dense {
    pub fn read(inputs: usize, outputs: usize, file: VarBuilder) -> Result<Self> {
        let weights = file.get((outputs, inputs), "weight")?.t()?;
        Ok(Self { weights, biases: file.get(outputs, "bias")? })
    }

    pub fn forward(&self, input: &Tensor) -> Result<Tensor> {
        self.forward_then(input, |_| ())
    }

    /// `finish` changes each row of the result.
    pub fn forward_then(&self, input: &Tensor, finish: impl Fn(&mut [f32])) -> Result<Tensor> {
        let output = input.matmul(&self.weights)?;
        output.inplace_op2(&self.biases, &AddThen(finish))?;
        Ok(output)
    }
}

/// `more` has the shape of `sum`, which must share its storage with no other tensor.
pub(super) fn add(sum: Tensor, more: &Tensor) -> Result<Tensor> {
    sum.inplace_op2(more, &AddThen(|_: &mut [f32]| ()))?;
    Ok(sum)
}

/// Adds the second tensor to each run of its size in the first, and then changes that run.
struct AddThen<F>(F);

impl<F: Fn(&mut [f32])> InplaceOp2 for AddThen<F> {
    fn name(&self) -> &'static str {
        "add-then"
    }

    fn cpu_fwd(
        &self,
        sums: &mut CpuStorage,
        sums_layout: &Layout,
        more: &CpuStorage,
        more_layout: &Layout,
    ) -> Result<()> {
        let (CpuStorage::F32(sums), Some((start, end)), Some((more_start, more_end))) =
            (sums, sums_layout.contiguous_offsets(), more_layout.contiguous_offsets())
        else {
            bail!("only whole tensors of f32 are added in place")
        };
        let more = &more.as_slice::<f32>()?[more_start..more_end];
        for run in sums[start..end].chunks_mut(more.len().max(1)) {
            run.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
            (self.0)(run);
        }
        Ok(())
    }
}

/// `x × Φ(x)`, with the error function of Abramowitz and Stegun's formula 7.1.26.
pub(super) fn gelu(values: &mut [f32]) {
    const SCALE: f32 = 0.327_591_1;
    const COEFFICIENTS: [f32; 5] =
        [1.061_405_4, -1.453_152_1, 1.421_413_8, -0.284_496_72, 0.254_829_6];
    let of_eight = |values: [f32; 8]| {
        let x = f32x8::from_array(values);
        let z = x.abs() * FRAC_1_SQRT_2;
        let t = 1.0 / (1.0 + SCALE * z);
        let series = COEFFICIENTS.iter().fold(f32x8::ZERO, |sum, &next| (sum + next) * t);
        (0.5 * (x + x.abs() * (1.0 - series * (-z * z).exp()))).to_array()
    };
    let (eights, rest) = values.as_chunks_mut();
    eights.iter_mut().for_each(|eight| *eight = of_eight(*eight));
    rest.iter_mut().for_each(|value| *value = of_eight([*value; 8])[0]);
}

#[cfg(test)]
mod tests {
    use candle_core::Device;

    use super::*;

    #[test]
    fn gelu_is_within_a_millionth_of_candles() {
        let mut values: Vec<f32> = (-500..=500).map(|step| step as f32 / 50.0).collect();
        values.extend([-1e4, 1e4]);
        let exact = Tensor::new(values.as_slice(), &Device::Cpu).unwrap().gelu_erf().unwrap();
        gelu(&mut values);
        for (found, exact) in values.into_iter().zip(exact.to_vec1::<f32>().unwrap()) {
            assert!((found - exact).abs() <= 1e-6, "{found} {exact}");
        }
    }
}
