//! The `zombie-sweep` command.

fn main() -> std::process::ExitCode {
    zombie_sweep::internal::main()
}
