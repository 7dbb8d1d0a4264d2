//! This program's own machine code, as `objdump` reads it.

use std::collections::{BTreeMap, HashMap};
use std::process::Command;

pub struct Instruction {
    pub address: usize,
    /// In AT&T syntax, without `objdump`'s comment.
    pub text: String,
    /// The address that it jumps to, calls or takes, directly or through a relocated pointer.
    pub target: Option<usize>,
}

pub struct Function {
    pub name: String,
    pub instructions: Vec<Instruction>,
}

/// Every function, by its address in memory.
pub struct Program(pub BTreeMap<usize, Function>);

fn objdump(options: &[&str]) -> String {
    let program = std::env::current_exe().expect("the program has a path");
    let output = Command::new("objdump").args(options).arg(program).output().expect("run objdump");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).expect("objdump writes text")
}

unsafe extern "C" {
    /// The linker's name for where the program is loaded.
    static __ehdr_start: u8;
}

/// The address in memory of one that `objdump` printed.
fn address(hex: &str) -> Option<usize> {
    Some(
        (&raw const __ehdr_start).expose_provenance()
            + usize::from_str_radix(hex.trim(), 16).ok()?,
    )
}

impl Program {
    pub fn read() -> Self {
        // 00000000000a1b20 R_X86_64_RELATIVE  *ABS*+0x0000000000031f40
        let relocation = |line: &str| {
            Some((address(line.split(' ').next()?)?, address(line.split_once("*ABS*+0x")?.1)?))
        };
        let pointers: HashMap<_, _> = objdump(&["-R"]).lines().filter_map(relocation).collect();

        let mut functions = BTreeMap::new();
        for line in objdump(&["-dC", "--no-show-raw-insn", "-j", ".text"]).lines() {
            if let Some((start, name)) = line.strip_suffix(">:").and_then(|l| l.split_once(" <")) {
                let function = Function { name: name.into(), instructions: Vec::new() };
                functions.insert(address(start).expect("a function's address"), function);
            } else if let Some((at, rest)) = line.split_once(":\t") {
                // call   31f40 <name>      or      call   *0x6a2(%rip)   # a1b20 <name>
                let code = rest.split(" <").next().unwrap_or(rest);
                let target =
                    rest.contains(" <").then(|| address(code.rsplit(' ').next()?)).flatten();
                let mut function = functions.last_entry().expect("a function has begun");
                function.get_mut().instructions.push(Instruction {
                    address: address(at).expect("an instruction's address"),
                    text: code.split('#').next().unwrap_or(code).trim().into(),
                    target: target.map(|target| *pointers.get(&target).unwrap_or(&target)),
                });
            }
        }
        Self(functions)
    }

    /// The library's functions, and instances of other code for the library's types.
    pub fn library(&self) -> Vec<usize> {
        let functions = self.0.iter().filter(|(_, function)| function.name.contains("fleetkem::"));
        functions.map(|(&start, _)| start).collect()
    }

    pub fn instruction(&self, address: usize) -> Option<(&Function, &Instruction)> {
        let (_, function) = self.0.range(..=address).next_back()?;
        let index = function.instructions.binary_search_by_key(&address, |i| i.address).ok()?;
        Some((function, &function.instructions[index]))
    }

    /// Describes an address, for a report.
    pub fn place(&self, address: usize) -> String {
        self.instruction(address).map_or("in the C library".into(), |(function, instruction)| {
            let offset = address - function.instructions[0].address;
            format!("{}+{offset:#x}: {}", function.name, instruction.text)
        })
    }
}
