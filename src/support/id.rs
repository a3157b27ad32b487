//! Numbers that say what they count.

/// A position in a list.
pub(crate) trait Id: Copy {
    fn index(self) -> usize;
}

impl Id for usize {
    #[inline(always)]
    fn index(self) -> usize {
        self
    }
}

/// Defines an [`Id`] of 32 bits, which indexes slices and vectors without a cast.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub u32);

        #[allow(dead_code, reason = "not every kind of number needs both")]
        impl $name {
            /// The limit on a document's size keeps every count within 32 bits.
            #[inline(always)]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            pub fn range(
                range: std::ops::Range<usize>,
            ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                range.map(Self::new)
            }
        }

        impl $crate::support::id::Id for $name {
            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }

        $crate::support::id::id!(@index $name, [T]);
        $crate::support::id::id!(@index $name, Vec<T>);
    };
    (@index $name:ident, $list:ty) => {
        impl<T> std::ops::Index<$name> for $list {
            type Output = T;

            #[inline(always)]
            fn index(&self, id: $name) -> &T {
                &self[id.0 as usize]
            }
        }

        impl<T> std::ops::IndexMut<$name> for $list {
            #[inline(always)]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.0 as usize]
            }
        }
    };
}

pub(crate) use id;
