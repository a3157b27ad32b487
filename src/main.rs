//! The `summarize` command.

// With the unwinder built in, there is one library less to load at each start.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

fn main() -> std::process::ExitCode {
    summarize::cli::run(std::env::args_os()).into()
}
