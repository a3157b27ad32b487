//! Tests of the command and the library, built as one program to keep the build quick.

mod agents;
mod batches;
mod command;
mod dense;
mod dense_classics;
mod eval;
mod fixtures;
mod focus;
mod formats;
mod harness;
mod keywords;
mod languages;
mod library;
#[cfg(unix)]
mod llm;
mod made_mail;
mod made_office;
mod made_pdf;
mod made_web;
mod model;
mod output_dir;
mod page;
mod passages;
mod pdf;
mod pictures;
mod properties;
mod quality;
mod reader;
mod records;
mod salience;
mod sentences;
mod urls;
