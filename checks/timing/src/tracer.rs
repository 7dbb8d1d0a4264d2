//! A debugger inside this process: breakpoints, and the CPU's trap flag.

use std::collections::HashMap;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::{mem, ptr};

use libc::{REG_EFL, REG_RDI, REG_RDX, REG_RIP, REG_RSP, c_int, c_void};

use crate::disassembly::Program;
use crate::operations::{Case, Operation, Secrets};

pub const SECRETS: [Secrets; 2] = [Secrets::Every(0), Secrets::Every(0xff)];

const BREAKPOINT: u8 = 0xcc;
const TRAP_FLAG: i64 = 0x100;
/// The general registers in the order of a signal's context.
const REGISTERS: [&str; 16] = [
    "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "rdi", "rsi", "rbp", "rbx", "rdx", "rax",
    "rcx", "rsp",
];

/// A set of general registers.
pub type Registers = u16;

/// The set of one register, by its 64-bit name.
pub fn register(name: &str) -> Option<Registers> {
    REGISTERS.iter().position(|&register| register == name).map(|index| 1 << index)
}

/// An instruction's address, and a digest of its watched registers.
pub type Step = (usize, u64);

/// What a breakpoint does.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// It is only removed.
    Notice,
    /// It begins a function, whose first call is recorded from entry to return.
    StepCall,
    /// Its one instruction is recorded, every time.
    StepInstruction,
}

pub struct Tracer {
    /// The registers to record at each instruction.
    watched: HashMap<usize, Registers>,
    /// The byte under each breakpoint.
    armed: HashMap<usize, u8>,
    mode: Mode,
    /// While stepping: the breakpoint that began it, and the stack pointer there.
    began: Option<(usize, i64)>,
    steps: Vec<Step>,
}

static TRACER: AtomicPtr<Tracer> = AtomicPtr::new(ptr::null_mut());

extern "C" fn on_trap(_: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes valid pointers. Traps come only while `Tracer::run` has lent the
    // tracer, and only from the library, which holds no lock that the allocator could need.
    let (tracer, code, registers) = unsafe {
        let context = &mut *context.cast::<libc::ucontext_t>();
        (&mut *TRACER.load(Ordering::SeqCst), (*info).si_code, &mut context.uc_mcontext.gregs)
    };
    let at_breakpoint = code == libc::SI_KERNEL;
    registers[REG_RIP as usize] -= i64::from(at_breakpoint);
    let (address, stack) = (registers[REG_RIP as usize] as usize, registers[REG_RSP as usize]);
    if at_breakpoint {
        tracer.disarm(address);
    }
    let (start, frame) = *tracer.began.get_or_insert((address, stack));
    let steps_on = match tracer.mode {
        Mode::Notice => false,
        Mode::StepCall => stack <= frame,
        Mode::StepInstruction => at_breakpoint,
    };
    if steps_on {
        // The C library is not disassembled. In its `memcpy` and `memset`, take target and length.
        let watched = *tracer.watched.get(&address).unwrap_or(&(1 << REG_RDI | 1 << REG_RDX));
        let values = (0..REGISTERS.len()).filter(|i| watched >> i & 1 == 1).map(|i| registers[i]);
        let digest = values.fold(0u64, |digest, value| digest.rotate_left(29) ^ value as u64);
        tracer.steps.push((address, digest));
        registers[REG_EFL as usize] |= TRAP_FLAG;
    } else {
        tracer.began = None;
        if tracer.mode == Mode::StepInstruction {
            tracer.arm(start);
        }
        registers[REG_EFL as usize] &= !TRAP_FLAG;
    }
}

impl Tracer {
    /// `watch` chooses the registers to record at an instruction, from its text.
    pub fn new(program: &Program, watch: impl Fn(&str) -> Registers) -> Self {
        let instructions = program.0.values().flat_map(|function| &function.instructions);
        let watched: HashMap<_, _> = instructions.map(|i| (i.address, watch(&i.text))).collect();
        let page = watched.keys().min().expect("there is code") & !0xfff;
        let len = watched.keys().max().expect("there is code") + 1 - page;
        // SAFETY: it makes this program's own code writable, and sets a handler of the right type.
        unsafe {
            let access = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
            assert_eq!(libc::mprotect(ptr::with_exposed_provenance_mut(page), len, access), 0);
            let mut action: libc::sigaction = mem::zeroed();
            action.sa_sigaction = on_trap as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO;
            assert_eq!(libc::sigaction(libc::SIGTRAP, &action, ptr::null_mut()), 0);
        }
        Self { watched, armed: HashMap::new(), mode: Mode::Notice, began: None, steps: Vec::new() }
    }

    fn arm(&mut self, address: usize) {
        assert!(self.watched.contains_key(&address) && !self.armed.contains_key(&address));
        // SAFETY: an instruction begins there, in writable code, and the handler restores it.
        let byte = unsafe { ptr::with_exposed_provenance_mut::<u8>(address).replace(BREAKPOINT) };
        self.armed.insert(address, byte);
    }

    fn disarm(&mut self, address: usize) {
        let byte = self.armed.remove(&address).expect("a breakpoint of ours");
        // SAFETY: this is the byte that was there.
        unsafe { ptr::with_exposed_provenance_mut::<u8>(address).write(byte) };
    }

    /// Runs an operation with these breakpoints, and returns those that are still set after it.
    #[inline(never)]
    pub fn run(
        &mut self,
        mode: Mode,
        breakpoints: &[usize],
        operation: fn(&mut Case),
        case: &mut Case,
    ) -> Vec<usize> {
        self.mode = mode;
        breakpoints.iter().for_each(|&address| self.arm(address));
        TRACER.store(self, Ordering::SeqCst);
        operation(case);
        TRACER.store(ptr::null_mut(), Ordering::SeqCst);
        let left: Vec<_> = self.armed.keys().copied().collect();
        left.iter().for_each(|&address| self.disarm(address));
        left
    }

    /// Records each operation for both secrets. Returns the one trace, or the address of the
    /// instruction at which the two part.
    pub fn compare(
        &mut self,
        mode: Mode,
        breakpoints: &[usize],
        operations: &[Operation],
        case: &mut Case,
    ) -> Result<Vec<Step>, usize> {
        let mut traces = Vec::new();
        for secrets in SECRETS {
            case.change(secrets);
            for &(_, operation) in operations {
                self.run(mode, breakpoints, operation, case);
            }
            traces.push(mem::take(&mut self.steps));
        }
        let [first, other] = [0, 1].map(|index| &traces[index]);
        let same = first.iter().zip(other).take_while(|(a, b)| a == b).count();
        match first.get(same).or(other.get(same)) {
            Some(&(address, _)) => Err(address),
            None => Ok(traces.swap_remove(0)),
        }
    }
}
