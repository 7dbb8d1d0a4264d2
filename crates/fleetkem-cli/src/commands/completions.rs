//! `fleetkem completions` and `fleetkem manual`, which are both made from the argument parser.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::Arguments;
use crate::failure::Failure;
use crate::files::print;

/// Print a shell's completions for this command
#[derive(clap::Args)]
#[command(after_help = "For bash: source <(fleetkem completions bash)")]
pub struct Completions {
    /// Which shell
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "fleetkem", &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}

/// Print this command's manual page
#[derive(clap::Args)]
#[command(after_help = "To read it: fleetkem manual | man -l -")]
pub struct Manual {}

impl Manual {
    pub fn run(self) -> Result<(), Failure> {
        print(&page().expect("memory can be written"))
    }
}

/// One page, with a section for each subcommand.
fn page() -> io::Result<String> {
    let (mut command, mut page) = (Arguments::command().disable_help_subcommand(true), Vec::new());
    command.build();
    let whole = Man::new(command.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
        Man::render_extra_section,
    ] {
        section(&whole, &mut page)?;
    }
    let mut page =
        String::from_utf8_lossy(&page).replace(".SH EXTRA", ".SH EXAMPLES\n.nf") + ".fi\n";
    for subcommand in command.get_subcommands() {
        let (part, mut text) = (Man::new(subcommand.clone()), Vec::new());
        part.render_synopsis_section(&mut text)?;
        part.render_description_section(&mut text)?;
        part.render_options_section(&mut text)?;
        if subcommand.get_after_help().is_some() {
            part.render_extra_section(&mut text)?;
        }
        page += &format!(".SH {}\n", subcommand.get_name().to_uppercase());
        for line in String::from_utf8_lossy(&text).lines() {
            page.extend([if line.starts_with(".SH ") { ".PP" } else { line }, "\n"]);
        }
    }
    Ok(page)
}
