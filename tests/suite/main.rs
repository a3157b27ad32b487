//! Tests of the command and the library, built as one program to keep the build quick.

mod cases;
mod command;
mod dense;
mod eval;
mod fixtures;
mod focus;
mod formats;
mod harness;
mod keywords;
mod languages;
mod output_dir;
mod pdf;
mod pictures;
mod properties;
mod records;
mod salience;
mod sentences;
mod urls;
