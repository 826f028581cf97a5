//! AMD's Vivado.

use super::{Flow, LOADING, TOP, Target, lines, read_verilog};
use crate::Board;
use crate::board::port::{Pull, TopPort};
use crate::clocks::period_ns;
use crate::tools::{OUTPUT, Report, Step, Timing, Tool, Usage};
use indoc::formatdoc;

const VIVADO: Tool = Tool {
    names: &["vivado"],
    remedy: "install Vivado with support for Artix-7, and run its settings64 script to add it \
             to PATH",
};

/// The folder of the project for Vivado's window.
const PROJECT: &str = "vivado_project";

pub(crate) const FLOW: Flow = Flow {
    name: "Vivado",
    files,
    command: "vivado -mode batch -source build.tcl",
    steps: |_| vec![running("Compiling", "build.tcl")],
    bitstream: "dino_output/dino.bit",
    load_step: |_| Some(running(LOADING, "program.tcl").logged_as("program")),
    litter: &[
        "vivado_project/",
        ".Xil/",
        "vivado*.jou",
        "vivado*.log",
        "vivado*.str",
        "clockInfo.txt",
    ],
    guide,
    report_files: &["dino_output/utilization.rpt", "dino_output/slack.txt"],
    parse_report,
    ..Flow::NONE
};

fn files(target: &Target) -> Vec<(&'static str, String)> {
    vec![
        ("dino.xdc", constraints(target)),
        ("build.tcl", script(target)),
        ("project.tcl", project_script(target)),
        ("program.tcl", programming_script()),
    ]
}

fn guide(_: &Target) -> String {
    formatdoc! {"
        ## In Vivado's window

        The scripts are written for Vivado 2019.2 or newer, and its free edition will do.
        From 2026.1 on, that is reported to need a licence file too, which costs nothing.

        1. Choose Tools, Run Tcl Script, and `project.tcl`. That makes `{PROJECT}/dino.xpr`,
           which uses the files in this folder where they are.
        2. Choose Generate Bitstream. Vivado makes one even if timing fails, so see that WNS and
           WHS are not negative.
        3. Choose Open Hardware Manager, Open Target, Auto Connect, and Program Device.

        `build.tcl` leaves the routed design as `{OUTPUT}/routed.dcp`, for File, Checkpoint,
        Open. Beside it are reports of size, timing, DRC, clock crossings and methodology.

        ## Warnings to expect

        These are foreseen from the design, and have not been seen in a run.

        | Warning | Why it does no harm |
        |---|---|
        | Ports or registers that are unused, or removed | Blocks are general, and the settings leave parts idle |
        | Clock crossings into `cdc_first` or `cdc_word` | `dino.xdc` says how each is made safe |
        | No input or output delay | No pin has a deadline |
        | Block RAM with no output register | The slack says whether it is fast enough |

        A `.mem` file that is not found (Synth 8-4445), or a constraint that matches nothing, is a fault.
    "}
}

fn parse_report(texts: &[String]) -> Option<Report> {
    let resources = [
        ("Slice LUTs", "LUTs"),
        ("Slice Registers", "flip-flops"),
        ("Block RAM Tile", "block RAMs"),
        ("DSPs", "multipliers"),
    ];
    // A row is `| name | used | ... | available | percent |`. Its middle varies by version.
    let usage = resources.into_iter().filter_map(|(key, resource)| {
        texts[0].lines().find_map(|line| {
            let cells: Vec<_> = line.split('|').map(str::trim).collect();
            let ["", name, used, .., available, _, ""] = cells[..] else { return None };
            let (used, available) = (used.parse().ok()?, available.parse().ok()?);
            (name.trim_end_matches('*') == key).then_some(Usage { resource, used, available })
        })
    });
    let slack = |check| {
        let slack_ns = texts[1].lines().find_map(|line| line.strip_prefix(check))?;
        Some(Timing::slack(check, slack_ns.trim().parse().ok()?))
    };
    let timing = [slack("setup")?, slack("hold")?].into_iter().chain(slack("pulse width"));
    Some(Report { usage: usage.collect(), timing: timing.collect() })
}

fn running(activity: &'static str, script: &str) -> Step {
    Step::new(activity, VIVADO, ["-mode", "batch", "-nolog", "-nojournal", "-source", script])
}

fn constraints(target: &Target) -> String {
    let words = formatdoc! {"
        # A wider value is taken into a cdc_word register under a handshake, which gives it two
        # clocks or more to settle.
        set pixel_clock [get_clocks -of_objects [get_pins {{clocks/pll/CLKOUT0}}]]
        set game_clock [get_clocks -of_objects [get_pins {{clocks/pll/CLKOUT1}}]]
        set_max_delay -datapath_only -from $game_clock -to $pixel_clock {pixel_period}
        set_max_delay -datapath_only -from $pixel_clock -to $game_clock {game_period}
        ",
        pixel_period = period_ns(target.clocks.pixel_hz()),
        game_period = period_ns(target.clocks.game_hz()),
    };
    // A PLL of the user's own has no pins that are known by name.
    let any_words = formatdoc! {"
        # A wider value is taken under a handshake, which gives it two clocks or more to settle.
        set words [get_cells -hierarchical -filter {{NAME =~ *cdc_word_reg*}}]
        set_max_delay -datapath_only -from [get_clocks *] -to $words {}
        ",
        period_ns(target.clocks.pixel_hz().max(target.clocks.game_hz())),
    };
    formatdoc! {"
        # The timing and the pins for {name}.

        # The board's oscillator. Vivado works out the other clocks from the PLL.
        create_clock -name clock -period {period} [get_ports {{clock}}]

        # Vivado takes the PLL's outputs for related clocks, and would time every path between
        # them. A single bit crosses through a synchronizer, whose first stage may see it late.
        set_false_path -to [get_cells -hierarchical -filter {{NAME =~ *cdc_first_reg*}}]
        {words}
        {inputs}# No output has a deadline: a monitor takes its time from the syncs.
        set_false_path -to [all_outputs]

        {settings}{pins}",
        name = target.board.name(),
        period = period_ns(target.board.clock_hz),
        words = match target.board.family().is_generic() {
            false if target.has_game_clock && (target.are_inputs_synchronized || target.has_word_crossings) => &words,
            true if target.has_word_crossings => &any_words,
            _ => "",
        },
        inputs = target.without_deadline(),
        settings = lines(&target.board.settings, |(name, value)| {
            format!("set_property {name} {} [current_design]", word(value))
        }),
        pins = target.per_port(pins),
    }
}

fn pins(port: &TopPort) -> String {
    let pull = match port.wiring.pull {
        Some(Pull::Up) => " PULLUP TRUE",
        Some(Pull::Down) => " PULLDOWN TRUE",
        None => "",
    };
    let drive = port.wiring.drive_ma.map_or(String::new(), |ma| format!(" DRIVE {ma}"));
    // With each register in its pad, all the bits of a pixel leave together.
    let pad = if port.role.is_parallel_video() { " IOB TRUE" } else { "" };
    lines(port.pins(), |pin| {
        let (location, standard) = (pin.location, word(pin.io_standard));
        let properties = format!("PACKAGE_PIN {location} IOSTANDARD {standard}{pull}{drive}{pad}");
        format!("set_property -dict {{{properties}}} [get_ports {{{}}}]", pin.name)
    })
}

/// Vivado spells a part in small letters, but for a speed grade such as `-1L`.
fn part(board: &Board) -> String {
    match board.part().split_once('-') {
        Some((device, rest)) => format!("{}-{rest}", device.to_lowercase()),
        None => board.part().to_lowercase(),
    }
}

fn word(text: &str) -> String {
    if text.contains(' ') { format!("{{{text}}}") } else { text.to_owned() }
}

fn script(target: &Target) -> String {
    formatdoc! {r#"
        # Builds the bitstream. Run it with: {command}
        cd [file dirname [file normalize [info script]]]
        file mkdir {OUTPUT}
        file delete {OUTPUT}/dino.bit

        create_project -in_memory -part {part}
        {sources}
        synth_design -top {TOP} -part {part}
        opt_design
        place_design
        route_design
        write_checkpoint -force {OUTPUT}/routed.dcp
        report_utilization -file {OUTPUT}/utilization.rpt
        report_timing_summary -file {OUTPUT}/timing.rpt
        report_drc -file {OUTPUT}/drc.rpt
        report_cdc -details -file {OUTPUT}/cdc.rpt
        report_methodology -file {OUTPUT}/methodology.rpt

        # Vivado writes a bitstream even if it is too slow to work.
        set setup [get_property SLACK [get_timing_paths -setup]]
        set hold [get_property SLACK [get_timing_paths -hold]]
        set pulses [report_pulse_width -all_violators -no_header -return_string]
        set has_bad_pulse [regexp {{\s(-\d+\.\d+)\s}} $pulses -> pulse]
        set report [open {OUTPUT}/slack.txt w]
        puts $report "setup $setup\nhold $hold"
        if {{$has_bad_pulse}} {{ puts $report "pulse width $pulse" }}
        close $report
        if {{$setup < 0 || $hold < 0 || $has_bad_pulse}} {{
            error "timing is not met: see {OUTPUT}/timing.rpt"
        }}
        write_bitstream -force {OUTPUT}/dino.bit
        "#,
        command = FLOW.command,
        part = part(target.board),
        sources = sources(target),
    }
}

fn sources(target: &Target) -> String {
    formatdoc! {"
        # Without this, a missing .mem file is only a warning, and the sprites come out blank.
        set_msg_config -id {{Synth 8-4445}} -new_severity ERROR
        {verilog}{cores}{memories}read_xdc dino.xdc
        ",
        verilog = lines(&target.verilog_files, read_verilog),
        cores = lines(target.cores, |file| {
            format!("set core [read_ip {file}]\nupgrade_ip -quiet [get_ips]\nset_property generate_synth_checkpoint false $core\ngenerate_target all $core")
        }),
        memories = lines(&target.memory_files, |file| format!("add_files {file}")),
    }
}

fn project_script(target: &Target) -> String {
    formatdoc! {r#"
        # Makes a project for Vivado's window, and opens it. Run it with: vivado -source project.tcl
        cd [file dirname [file normalize [info script]]]
        if {{[file exists {PROJECT}/dino.xpr]}} {{
            error "{PROJECT}/dino.xpr is there already; open it, or delete its folder to start afresh"
        }}

        create_project dino {PROJECT} -part {part}
        {sources}set_property top {TOP} [current_fileset]
        "#,
        part = part(target.board),
        sources = sources(target),
    }
}

fn programming_script() -> String {
    formatdoc! {r#"
        # Sends the bitstream to the board. Run it with: vivado -mode batch -source program.tcl
        cd [file dirname [file normalize [info script]]]
        open_hw_manager
        connect_hw_server
        open_hw_target

        # The chain may have other parts on it, such as a Zynq's processor.
        set devices [get_hw_devices -quiet x*]
        if {{[llength $devices] != 1}} {{
            error "expected one FPGA on the cable, and found: [get_hw_devices]"
        }}
        set_property PROGRAM.FILE {bitstream} $devices
        program_hw_devices $devices
        close_hw_manager
        "#,
        bitstream = FLOW.bitstream,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use indoc::indoc;

    #[test]
    fn old_and_new_tables_give_sizes() {
        let utilization = indoc! {"
            |     Site Type     | Used | Fixed | Prohibited | Available | Util% |
            | Slice LUTs*       | 2080 |     0 |          0 |     20800 | 10.00 |
            +-------------------+------+-------+-----------+-------+
            | Block RAM Tile    | 22.5 |     0 |        50 | 45.00 |
        "};
        let texts = [utilization.to_owned(), "setup 2.5\nhold 0.04\n".to_owned()];
        let expected = indoc! {"
            LUTs         2080 of 20800 (10%)
            block RAMs   22.5 of 50 (45%)
            setup slack  2.500 ns
            hold slack   0.040 ns
        "};
        assert_eq!(parse_report(&texts).unwrap().to_string(), expected);
    }
}
