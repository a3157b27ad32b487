//! Tables of things that a user picks by name: methods, input formats and output formats.

/// Defines a public enum with one variant a row. The first is the default.
///
/// A row is `Variant "name" "purpose" => value;`. The purpose is the variant's documentation and
/// its line in the help, and the private `row()` gives the value. A table may have no values.
macro_rules! table {
    (
        $(#[$doc:meta])*
        pub enum $table:ident($noun:literal): $row:ty;
        $($variant:ident $name:literal $purpose:literal => $value:expr;)+
    ) => {
        table! {
            $(#[$doc])*
            pub enum $table($noun);
            $($variant $name $purpose;)+
        }

        impl $table {
            fn row(self) -> &'static $row {
                static ROWS: &[$row] = &[$($value),+];
                &ROWS[self as usize]
            }
        }
    };
    (
        $(#[$doc:meta])*
        pub enum $table:ident($noun:literal);
        $($variant:ident $name:literal $purpose:literal;)+
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $table {
            $(#[doc = concat!($purpose, ".")] $variant,)+
        }

        impl $table {
            #[doc = concat!("Every ", $noun, ", the default first.")]
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name on the command line and in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// What it is for, in a line.
            pub fn purpose(self) -> &'static str {
                match self {
                    $(Self::$variant => $purpose,)+
                }
            }
        }

        impl Default for $table {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl std::fmt::Display for $table {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $table {
            type Err = $crate::support::error::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let known = Self::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(name));
                known.copied().ok_or_else(|| {
                    let names = [$($name),+].join(", ");
                    Self::Err::Setting(format!("unknown {} {name:?}; it is one of {names}", $noun))
                })
            }
        }

        $crate::support::table::serde_by_name!($table, name);
    };
}

pub(crate) use table;

/// Serializes a type as the name that its `$getter` gives, and deserializes it by `FromStr`.
macro_rules! serde_by_name {
    ($type:ty, $getter:ident) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.$getter())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                String::deserialize(source)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use serde_by_name;

/// A function of a table's row or, if its cargo feature is off, one with the same `|parameters|`
/// that says so.
macro_rules! gated {
    ($feature:literal, $function:path, |$($parameter:tt),*|) => {{
        #[cfg(feature = $feature)]
        {
            $function
        }
        #[cfg(not(feature = $feature))]
        {
            |$($parameter),*| Err($crate::support::error::Error::missing_feature($feature))
        }
    }};
}

pub(crate) use gated;
