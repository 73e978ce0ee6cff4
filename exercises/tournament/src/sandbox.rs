//! Runs a queen as WebAssembly, in an interpreter.
//!
//! The program can call only one function outside itself. It sends a reply with that, and is
//! suspended until there is another question. Every game has a new instance, so a queen remembers
//! nothing from one game to the next.

use anyhow::{Context, Result};
use tiltyard_arena::game::Player;
use tiltyard_arena::guest::Reply;
use tiltyard_games::contest::{Answer, Question};
use tiltyard_grader::sandbox::{self, Crash};
use wasmi::{
    Caller, Error, Extern, Linker, Memory, Module, Store, StoreLimits, TrapCode,
    TypedResumableCall, TypedResumableCallHostTrap, Val,
};

/// Fuel counts instructions, so a busy machine gives the same result as an idle one. A queen starts
/// with the maximum, and gains some with each question.
const MAX_FUEL: u64 = 20_000_000;
const FUEL_PER_QUESTION: u64 = 500_000;
const MAX_MEMORY_BYTES: usize = 32 << 20;

/// Why a queen has forfeited a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Forfeit {
    /// It has the panic's message, which may quote the student's code.
    Panic(String),
    Crash(Crash),
}

impl Forfeit {
    /// Completes the sentence "The queen…".
    pub fn cause(&self) -> &'static str {
        match self {
            Self::Panic(_) => "panicked",
            Self::Crash(Crash::Endless) => "took too long",
            Self::Crash(Crash::StackOverflow) => "overflowed her stack",
            Self::Crash(Crash::OutOfMemory | Crash::TooLarge) => "ran out of memory",
            Self::Crash(Crash::Exit) => "ended the program",
        }
    }
}

/// A compiled entry.
pub struct Program {
    module: Module,
    linker: Linker<Mailbox>,
}

struct Mailbox {
    limits: StoreLimits,
    reply: Option<Reply>,
    /// The memory and the address at which the program expects its next question.
    buffer: Option<(Memory, usize)>,
}

impl Program {
    /// The inner error says why the program cannot take part.
    pub fn load(wasm: &[u8]) -> Result<Result<Self, String>> {
        let Ok(module) = Module::new(&sandbox::engine(), wasm) else {
            return Ok(Err(sandbox::TOO_LARGE.into()));
        };
        let mut linker = sandbox::linker(&module, "arena")?;
        linker.func_wrap("arena", "exchange", exchange)?;
        let program = Self { module, linker };
        Ok(match program.start().1 {
            Some(Reply::NoQueen(reason)) => Err(reason),
            _ => Ok(program),
        })
    }

    /// Starts a new instance, and returns it with its first reply.
    pub fn start(&self) -> (Queen, Option<Reply>) {
        let limits = sandbox::memory_limit(MAX_MEMORY_BYTES);
        let mailbox = Mailbox { limits, reply: None, buffer: None };
        let mut store = Store::new(self.module.engine(), mailbox);
        store.limiter(|mailbox| &mut mailbox.limits);
        let call = store
            .set_fuel(MAX_FUEL)
            .and_then(|()| sandbox::start(&self.module, &self.linker, &mut store));
        let mut queen = Queen { store, suspended: None, ending: None, answers: Vec::new() };
        let reply = queen.receive(call);
        (queen, reply)
    }
}

/// Stores the program's reply, and suspends the program.
fn exchange(
    mut caller: Caller<'_, Mailbox>,
    message: u32,
    length: u32,
    buffer: u32,
    _room: u32,
) -> Result<u32, Error> {
    let message = sandbox::read_memory(&caller, message, length);
    caller.data_mut().reply = message.and_then(|message| postcard::from_bytes(message).ok());
    let memory = caller.get_export("memory").and_then(Extern::into_memory);
    caller.data_mut().buffer = memory.map(|memory| (memory, buffer as usize));
    Err(Error::i32_exit(0))
}

/// A queen in one game.
pub struct Queen {
    store: Store<Mailbox>,
    suspended: Option<TypedResumableCallHostTrap<i32>>,
    /// Why the program has stopped. The error is a fault of the machine.
    pub ending: Option<Result<Forfeit>>,
    pub answers: Vec<Answer>,
}

impl Queen {
    /// Returns the reply that `call` was suspended with. Otherwise the queen has forfeited.
    fn receive(&mut self, call: Result<TypedResumableCall<i32>, Error>) -> Option<Reply> {
        let error = match (call, self.store.data_mut().reply.take()) {
            (_, Some(Reply::Panic(message))) => {
                self.ending = Some(Ok(Forfeit::Panic(message)));
                return None;
            }
            (Ok(TypedResumableCall::HostTrap(suspended)), Some(reply)) => {
                self.suspended = Some(suspended);
                return Some(reply);
            }
            (Ok(TypedResumableCall::OutOfFuel(_)), _) => TrapCode::OutOfFuel.into(),
            (Ok(_), _) => TrapCode::UnreachableCodeReached.into(),
            (Err(error), _) => error,
        };
        self.ending = Some(Crash::of(&error).map(Forfeit::Crash));
        None
    }

    /// Copies `question` to the program's buffer, and returns its length.
    fn deliver(&mut self, question: &Question) -> Result<i32> {
        let bytes = postcard::to_extend(question, Vec::with_capacity(256))?;
        let (memory, address) = self.store.data().buffer.context("the queen has no buffer")?;
        memory.write(&mut self.store, address, &bytes)?;
        self.store.set_fuel(MAX_FUEL.min(self.store.get_fuel()? + FUEL_PER_QUESTION))?;
        Ok(bytes.len().try_into()?)
    }
}

impl Player for Queen {
    fn answer(&mut self, question: &Question) -> Option<Answer> {
        let suspended = self.suspended.take()?;
        let length = self.deliver(question).map_err(|error| self.ending = Some(Err(error))).ok()?;
        let call = suspended.resume(&mut self.store, &[Val::I32(length)]);
        let Reply::Answer(answer) = self.receive(call)? else { return None };
        self.answers.push(answer);
        Some(answer)
    }

    fn has_failed(&self) -> bool {
        self.ending.is_some()
    }
}
