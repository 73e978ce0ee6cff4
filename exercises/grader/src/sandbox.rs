//! Runs a check as WebAssembly, in an interpreter.
//!
//! The program can call only two functions outside itself, which report its current case and its
//! result. So it cannot reach a file, the network or a clock. Its limit is a number of
//! instructions, called fuel, so a busy machine gives the same verdict as an idle one.

use anyhow::{Result, bail};
use tiltyard_learn::build::native::MAX_MEMORY_BYTES;
use tiltyard_learn::build::{Builder, Failure, Target, Verdict, crash};
use tiltyard_learn::course::Exercise;
use tiltyard_learn::process::StopSignal;
use wasmi::{
    Caller, CompilationMode, Config, Engine, Error, ExternType, Linker, Module, Store, StoreLimits,
    StoreLimitsBuilder, TrapCode, TypedResumableCall,
};

/// The fuel that corresponds to one of the `--seconds`. The interpreter uses about this much a second.
const FUEL_PER_SECOND: u64 = 500_000_000;
/// The program is paused after this much fuel, to look for Ctrl-C.
const FUEL_PER_PAUSE: u64 = 50_000_000;
/// These are high enough that the program's own stack of 8 MiB usually fills up first.
const MAX_CALL_DEPTH: usize = 500_000;
const MAX_INTERPRETER_STACK_BYTES: usize = 1 << 27;
const MAX_TEXT_BYTES: usize = 4000;

pub const TOO_LARGE: &str = "It is too large for the sandbox.";

pub(crate) struct Sandbox {
    builder: Builder,
    fuel: u64,
    stop: StopSignal,
}

struct State {
    limits: StoreLimits,
    /// The case of a challenge that was started last.
    case: Option<String>,
    verdict: Option<Verdict>,
}

impl Sandbox {
    pub fn new(seconds: u64, stop: &StopSignal) -> Result<Self> {
        let builder = Builder::new(Target::Sandbox, stop)?;
        Ok(Self { builder, fuel: seconds * FUEL_PER_SECOND, stop: stop.clone() })
    }

    pub fn check(&self, exercise: &Exercise, answer: &str) -> Result<Verdict> {
        self.stop.check()?;
        match self.builder.build_check(exercise, answer)? {
            Ok(program) => self.run(&program.read()?),
            Err(failure) => Ok(Err(failure)),
        }
    }

    fn run(&self, wasm: &[u8]) -> Result<Verdict> {
        let limits = memory_limit(MAX_MEMORY_BYTES.try_into()?);
        let mut store = Store::new(&engine(), State { limits, case: None, verdict: None });
        store.limiter(|state| &mut state.limits);

        let ending = self.call_main(wasm, &mut store);
        let State { case, verdict, .. } = store.into_data();
        let mut verdict = match (verdict, ending) {
            (Some(verdict), _) => verdict,
            (None, Ok(())) => Err(Failure::new(crash::EXIT)),
            (None, Err(error)) => Err(Failure::new(Crash::of(&error.downcast()?)?.cause())),
        };
        if let (Err(failure), Some(case)) = (&mut verdict, case) {
            failure.add_case(&case);
        }
        Ok(verdict)
    }

    fn call_main(&self, wasm: &[u8], store: &mut Store<State>) -> Result<()> {
        let module = Module::new(store.engine(), wasm)?;
        let mut linker = linker(&module, "grader")?;
        linker.func_wrap("grader", "report", report)?;
        linker.func_wrap("grader", "start_case", start_case)?;
        let mut fuel_left = self.fuel;
        let mut call = start(&module, &linker, store)?;
        while let TypedResumableCall::OutOfFuel(paused) = call {
            self.stop.check()?;
            let portion = FUEL_PER_PAUSE.max(paused.required_fuel());
            fuel_left = fuel_left.checked_sub(portion).ok_or(Error::from(TrapCode::OutOfFuel))?;
            store.set_fuel(portion)?;
            call = paused.resume(&mut *store)?;
        }
        Ok(())
    }
}

/// Why the interpreter has stopped a program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Crash {
    Endless,
    StackOverflow,
    OutOfMemory,
    Exit,
    TooLarge,
}

impl Crash {
    /// Fails if the machine is at fault, and not the program.
    pub fn of(error: &Error) -> Result<Self> {
        Ok(match error.as_trap_code() {
            Some(TrapCode::OutOfFuel) => Self::Endless,
            // Safe Rust leaves its memory only at the end of its stack.
            Some(TrapCode::StackOverflow | TrapCode::MemoryOutOfBounds) => Self::StackOverflow,
            Some(TrapCode::GrowthOperationLimited) => Self::OutOfMemory,
            Some(TrapCode::OutOfSystemMemory) => bail!("this machine has run out of memory"),
            Some(_) => Self::Exit,
            None => Self::TooLarge,
        })
    }

    fn cause(self) -> &'static str {
        match self {
            Self::Endless => crash::ENDLESS,
            Self::StackOverflow => crash::STACK_OVERFLOW,
            Self::OutOfMemory => crash::OUT_OF_MEMORY,
            Self::Exit => crash::EXIT,
            Self::TooLarge => TOO_LARGE,
        }
    }
}

/// Returns an interpreter that counts fuel. It translates a whole module at once, because
/// translating a function at its first call would use fuel too.
pub fn engine() -> Engine {
    let mut config = Config::default();
    config.consume_fuel(true).compilation_mode(CompilationMode::Eager);
    config
        .set_max_recursion_depth(MAX_CALL_DEPTH)
        .set_max_stack_height(MAX_INTERPRETER_STACK_BYTES);
    Engine::new(&config)
}

pub fn memory_limit(bytes: usize) -> StoreLimits {
    StoreLimitsBuilder::new().memory_size(bytes).trap_on_grow_failure(true).build()
}

/// Returns a linker that lacks only the imports from `host`. Tiltyard also imports the web page's
/// functions, which end the program here.
pub fn linker<T>(module: &Module, host: &str) -> Result<Linker<T>> {
    let mut linker = Linker::new(module.engine());
    for import in module.imports().filter(|import| import.module() != host) {
        if let ExternType::Func(signature) = import.ty() {
            let refuse = |_: Caller<'_, T>, _: &[_], _: &mut [_]| Err(Error::i32_exit(1));
            linker.func_new(import.module(), import.name(), signature.clone(), refuse)?;
        }
    }
    Ok(linker)
}

/// Calls `main` in a new instance of `module`.
pub fn start<T>(
    module: &Module,
    linker: &Linker<T>,
    store: &mut Store<T>,
) -> Result<TypedResumableCall<i32>, Error> {
    let instance = linker.instantiate_and_start(&mut *store, module)?;
    instance.get_typed_func::<(i32, i32), i32>(&*store, "main")?.call_resumable(store, (0, 0))
}

/// Returns a part of the calling program's memory.
pub fn read_memory<'a, T>(caller: &'a Caller<'_, T>, start: u32, length: u32) -> Option<&'a [u8]> {
    let memory = caller.get_export("memory")?.into_memory()?;
    memory.data(caller).get(start as usize..)?.get(..length as usize)
}

fn read_text(caller: &Caller<'_, State>, start: u32, length: u32) -> String {
    let bytes = read_memory(caller, start, length).unwrap_or_default();
    String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_TEXT_BYTES)]).into()
}

fn start_case(mut caller: Caller<'_, State>, start: u32, length: u32) {
    caller.data_mut().case = Some(read_text(&caller, start, length));
}

/// Stores the verdict, and ends the program.
fn report(
    mut caller: Caller<'_, State>,
    has_passed: u32,
    start: u32,
    length: u32,
) -> Result<(), Error> {
    let failure = Failure::new(read_text(&caller, start, length));
    caller.data_mut().verdict = Some(if has_passed == 1 { Ok(()) } else { Err(failure) });
    Err(Error::i32_exit(0))
}
