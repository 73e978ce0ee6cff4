//! Runs a check as WebAssembly, in an interpreter.
//!
//! The program can call only one function outside itself, which reports its result. So it cannot
//! reach a file, the network or a clock. Its limit is a number of instructions, called fuel, so a
//! busy machine gives the same verdict as an idle one.

use std::fs;

use anyhow::{Context, Result, bail};
use tiltyard_learn::build::native::MAX_MEMORY_BYTES;
use tiltyard_learn::build::{Builder, Failure, Target, Verdict, crash};
use tiltyard_learn::course::Exercise;
use tiltyard_learn::files::cannot;
use tiltyard_learn::process::StopSignal;
use wasmi::{
    Caller, CompilationMode, Config, Engine, Error, Extern, ExternType, Linker, Module, Store,
    StoreLimits, StoreLimitsBuilder, TrapCode, TypedResumableCall,
};

/// The fuel that stands for one of the `--seconds`. The interpreter uses about this much a second.
const FUEL_PER_SECOND: u64 = 500_000_000;
/// The program is paused after this much fuel, to look for Ctrl-C.
const FUEL_PER_PAUSE: u64 = 50_000_000;
/// These are high enough that the program's own stack of 8 MiB usually fills up first.
const MAX_CALL_DEPTH: usize = 500_000;
const MAX_INTERPRETER_STACK_BYTES: usize = 1 << 27;
const MAX_CAUSE_BYTES: usize = 4000;

pub struct Sandbox {
    builder: Builder,
    fuel: u64,
    stop: StopSignal,
}

struct State {
    limits: StoreLimits,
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
            Ok(program) => {
                self.run(&fs::read(&program.path).with_context(cannot("read", &program.path))?)
            }
            Err(failure) => Ok(Err(failure)),
        }
    }

    fn run(&self, wasm: &[u8]) -> Result<Verdict> {
        let mut config = Config::default();
        config.consume_fuel(true).compilation_mode(CompilationMode::Eager);
        config
            .set_max_recursion_depth(MAX_CALL_DEPTH)
            .set_max_stack_height(MAX_INTERPRETER_STACK_BYTES);
        let engine = Engine::new(&config);
        let limits = StoreLimitsBuilder::new().memory_size(MAX_MEMORY_BYTES.try_into()?);
        let limits = limits.trap_on_grow_failure(true).build();
        let mut store = Store::new(&engine, State { limits, verdict: None });
        store.limiter(|state| &mut state.limits);

        let ending = self.call_main(wasm, &mut store);
        if let Some(verdict) = store.into_data().verdict {
            return Ok(verdict);
        }
        let Err(error) = ending else { return Ok(Err(Failure::new(crash::EXIT))) };
        let cause = match error.downcast::<Error>()?.as_trap_code() {
            Some(TrapCode::OutOfFuel) => crash::ENDLESS,
            // Safe Rust leaves its memory only at the end of its stack.
            Some(TrapCode::StackOverflow | TrapCode::MemoryOutOfBounds) => crash::STACK_OVERFLOW,
            Some(TrapCode::GrowthOperationLimited) => crash::OUT_OF_MEMORY,
            Some(TrapCode::OutOfSystemMemory) => bail!("this machine has run out of memory"),
            Some(_) => crash::EXIT,
            None => "It is too large for the sandbox.",
        };
        Ok(Err(Failure::new(cause)))
    }

    fn call_main(&self, wasm: &[u8], store: &mut Store<State>) -> Result<()> {
        let module = Module::new(store.engine(), wasm)?;
        let instance = linker(&module)?.instantiate_and_start(&mut *store, &module)?;
        let main = instance.get_typed_func::<(i32, i32), i32>(&*store, "main")?;
        let mut fuel_left = self.fuel;
        let mut call = main.call_resumable(&mut *store, (0, 0))?;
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

/// Provides `report`. Tiltyard also imports the web page's functions, which end the program here.
fn linker(module: &Module) -> Result<Linker<State>> {
    let mut linker = Linker::new(module.engine());
    linker.func_wrap("grader", "report", report)?;
    for import in module.imports().filter(|import| import.module() != "grader") {
        if let ExternType::Func(signature) = import.ty() {
            let refuse = |_: Caller<'_, State>, _: &[_], _: &mut [_]| Err(Error::i32_exit(1));
            linker.func_new(import.module(), import.name(), signature.clone(), refuse)?;
        }
    }
    Ok(linker)
}

/// Stores the verdict, and ends the program.
fn report(
    mut caller: Caller<'_, State>,
    has_passed: u32,
    start: u32,
    length: u32,
) -> Result<(), Error> {
    let memory = caller.get_export("memory").and_then(Extern::into_memory);
    let bytes = memory.and_then(|memory| {
        memory.data(&caller).get(start as usize..)?.get(..MAX_CAUSE_BYTES.min(length as usize))
    });
    let cause = String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned();
    caller.data_mut().verdict =
        Some(if has_passed == 1 { Ok(()) } else { Err(Failure::new(cause)) });
    Err(Error::i32_exit(0))
}
