//! The inputs of a model. Each value is given with its name, so the two cannot drift apart.

/// Takes a group's name and its features. A model keeps the values; its trainer the names too.
pub(crate) trait FeatureSink: FnMut(&'static str, &[(&'static str, f32)]) {}

impl<T: FnMut(&'static str, &[(&'static str, f32)])> FeatureSink for T {}

/// A sink that writes the values to `values`, in order.
#[inline(always)]
pub(crate) fn write_values(values: &mut [f32]) -> impl FeatureSink {
    let mut filled = 0;
    move |_: &'static str, features: &[(&'static str, f32)]| {
        let slots = &mut values[filled..filled + features.len()];
        slots.iter_mut().zip(features).for_each(|(slot, &(_, value))| *slot = value);
        filled += features.len();
    }
}

/// A sink that adds `group.name` to `names` for each feature.
#[cfg(any(test, feature = "training"))]
pub(crate) fn write_names(names: &mut Vec<String>) -> impl FeatureSink {
    |group: &'static str, features: &[(&'static str, f32)]| {
        names.extend(features.iter().map(|(name, _)| format!("{group}.{name}")));
    }
}

/// Close to `ln(1 + x)`, far faster, and the same on every platform.
#[inline]
pub(crate) fn rough_ln_1p(x: f32) -> f32 {
    // A float's bits are its logarithm, in steps of one over its mantissa's range.
    const STEP: f32 = std::f32::consts::LN_2 / (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
    ((1.0 + x).to_bits() - 1.0_f32.to_bits()) as f32 * STEP
}
