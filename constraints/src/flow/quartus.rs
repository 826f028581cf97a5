//! Intel's Quartus Prime.

use super::{Flow, LOADING, TOP, Target, lines};
use crate::Board;
use crate::board::port::{ChipTiming, Pull, TopPort};
use crate::board::role::Role;
use crate::clocks::period_ns;
use crate::family::Kind;
use crate::tools::{OUTPUT, Report, Step, Timing, Tool, Usage};
use indoc::formatdoc;

const QUARTUS: Tool = Tool {
    names: &["quartus_sh"],
    remedy: "install Quartus Prime Lite with support for this FPGA's family, and add its \
             quartus/bin folder (bin64 on Windows) to PATH",
};

const PROGRAMMER: Tool = Tool { names: &["quartus_pgm"], remedy: QUARTUS.remedy };

/// The firmware of a USB-Blaster II, as a README names it.
pub(crate) const BLASTER_FIRMWARE: &str = "$QUARTUS_ROOTDIR/linux64/blaster_6810.hex";

/// That file, in the Quartus that is on PATH.
pub(crate) fn find_blaster_firmware() -> Option<String> {
    let program = dino_files::real_path(&which::which(QUARTUS.names[0]).ok()?);
    let quartus = program.parent()?.parent()?;
    let places = ["linux64", "bin64"].map(|folder| quartus.join(folder).join("blaster_6810.hex"));
    Some(places.iter().find(|file| file.is_file())?.to_str()?.into())
}

/// A Cyclone V's PLL does not lock again by itself unless it is told to.
const PLL_AUTO_RESET: &str = "\
    # If the PLL loses its lock, it resets itself.\n\
    set_instance_assignment -name PLL_AUTO_RESET ON -to \"*board_clocks*|altera_pll:pll*|*\"\n";

// openFPGALoader knows neither the 10M50's flash nor a bridge for the EP4CE115's package.
pub(crate) const FLOW: Flow = Flow {
    name: "Quartus",
    files,
    command: "quartus_sh -t build.tcl",
    steps: |_| vec![Step::new("Compiling", QUARTUS, ["-t", "build.tcl"])],
    bitstream: "dino_output/dino.rbf",
    load_step,
    litter: &["db/", "incremental_db/", "*.qws", "*.bak", "*.cdf", "c5_pin_model_dump.txt"],
    guide,
    keeping: "To keep it, make a `.jic` of `dino_output/dino.sof` in Quartus (File, Convert \
              Programming Files),\nfor the board's flash chip, and give that to its Programmer.",
    report_files: &["dino_output/dino.fit.summary", "dino_output/dino.sta.summary"],
    parse_report,
};

/// A MAX 10 keeps its own bitstream.
pub(crate) const MAX_10_FLOW: Flow = Flow {
    bitstream: "dino_output/dino.svf",
    keeping: "To keep it, give `dino_output/dino.pof` to Quartus's Programmer.",
    ..FLOW
};

fn files(target: &Target) -> Vec<(&'static str, String)> {
    vec![
        ("dino.qpf", "PROJECT_REVISION = \"dino\"\n".to_owned()),
        ("dino.qsf", settings(target)),
        ("dino.sdc", timing(target)),
        ("build.tcl", script(target.board)),
    ]
}

fn load_step(board: &Board) -> Option<Step> {
    // On the DE1-SoC, the processor comes first in the JTAG chain.
    let place = if is_an_soc(board) { "@2" } else { "" };
    let operation = format!("p;{OUTPUT}/dino.sof{place}");
    Some(Step::new(LOADING, PROGRAMMER, ["-m", "jtag", "-o", &operation]))
}

fn guide(target: &Target) -> String {
    formatdoc! {"
        ## In Quartus's window

        The project is written for Quartus Prime Lite or Standard, 18.1 or newer. Install the
        support for this FPGA's family with it.

        1. Choose File, Open Project, and `dino.qpf`.
        2. Choose Processing, Start Compilation. Quartus makes a bitstream even if timing fails,
           so see that nothing is red under Timing Analyzer in the report.
        3. Choose Tools, Programmer, and the USB-Blaster under Hardware Setup.{chain}
        4. Give it `{OUTPUT}/dino.sof`, and choose Start.

        ## Warnings to expect

        These are foreseen from the design, and have not been seen in a run.

        | Warning | Why it does no harm |
        |---|---|
        | 10030, a ROM's `data_a`, `waddr_a` or `we_a` has no driver | That is the write port, which a ROM lacks. Its contents are there |
        | 10335, an unknown attribute | The Verilog has Vivado's attributes too |
        | 276027, a RAM on two clocks | No word is read while it is written |
        | Pins that are stuck high or low | Unused LEDs and digits are held dark |
        | Ports that are not connected | Blocks are general, and the settings leave parts idle |
        {pll}
        A RAM that is not inferred (276013), or a constraint that is ignored, is a fault.
        ",
        pll = match target.board.family().kind == Kind::CycloneV {
            true => "| RST port on the PLL is not properly connected | `PLL_AUTO_RESET` in `dino.qsf` resets it if it loses its lock |\n",
            false => "",
        },
        chain = match is_an_soc(target.board) {
            true => "\n   Choose Auto Detect. The FPGA is the part that is not called SOCVHPS.",
            false => "",
        },
    }
}

fn parse_report(texts: &[String]) -> Option<Report> {
    let fields = |text| str::lines(text).filter_map(|line| line.split_once(':'));
    let number = |text: &str| text.split_whitespace().next()?.replace(',', "").parse().ok();
    let resources = [
        ("Total logic elements", "logic elements"),
        ("Dedicated logic registers", "flip-flops"),
        ("Total memory bits", "memory bits"),
        ("Embedded Multiplier 9-bit elements", "multipliers"),
        ("Logic utilization (in ALMs)", "ALMs"),
        ("Total RAM Blocks", "block RAMs"),
        ("Total DSP Blocks", "multipliers"),
    ];
    let usage = resources.into_iter().filter_map(|(key, resource)| {
        let (_, value) = fields(&texts[0]).find(|(found, _)| found.trim() == key)?;
        let (used, available) = value.split_once('/')?;
        Some(Usage { resource, used: number(used)?, available: number(available)? })
    });
    // Each check of each clock at each temperature has a `Type` line and then a `Slack` line.
    let values = |key| fields(&texts[1]).filter(move |(found, _)| found.trim() == key);
    let worst = |check: &str| {
        let slacks = values("Type").zip(values("Slack"));
        let slacks = slacks.filter(|((_, kind), _)| kind.contains(&format!("{check} '")));
        let slack_ns = slacks.filter_map(|(_, (_, slack))| number(slack)).reduce(f64::min)?;
        Some(Timing::slack(&check.to_lowercase(), slack_ns))
    };
    let mut timing = vec![worst("Setup")?];
    timing.extend(["Hold", "Minimum Pulse Width"].into_iter().filter_map(worst));
    Some(Report { usage: usage.collect(), timing })
}

fn is_an_soc(board: &Board) -> bool {
    board.part().to_uppercase().starts_with("5CS")
}

fn settings(target: &Target) -> String {
    let board = target.board;
    let global =
        |name: &str, value: &str| format!("set_global_assignment -name {name} \"{value}\"");
    let mut settings = lines(&board.settings, |(name, value)| global(name, value));
    let flash_mode = "INTERNAL_FLASH_UPDATE_MODE";
    let is_set = board.settings.iter().any(|(name, _)| name.eq_ignore_ascii_case(flash_mode));
    if board.family().kind == Kind::Max10 && !is_set {
        settings += "# In any other mode, a MAX 10 cannot keep the sprites in block RAM.\n";
        settings += &lines([flash_mode], |name| global(name, "SINGLE IMAGE WITH ERAM"));
    }
    if board.family().kind == Kind::CycloneV {
        settings += PLL_AUTO_RESET;
    }
    formatdoc! {r#"
        # The part, the files and the pins for {name}.
        {family}set_global_assignment -name DEVICE {part}
        set_global_assignment -name TOP_LEVEL_ENTITY {TOP}
        set_global_assignment -name PROJECT_OUTPUT_DIRECTORY {OUTPUT}
        {settings}
        {sources}set_global_assignment -name SDC_FILE dino.sdc
        {pins}"#,
        name = board.name(),
        // A generic board's file may give it among the settings.
        family = lines(Some(board.family()).filter(|it| !it.is_generic()), |it| global("FAMILY", it.name)),
        part = board.part().to_uppercase(),
        sources = lines(&target.verilog_files, |(file, is_system_verilog)| {
            let language = if *is_system_verilog { "SYSTEMVERILOG" } else { "VERILOG" };
            format!("set_global_assignment -name {language}_FILE {file}")
        }),
        pins = target.per_port(pins),
    }
}

fn pins(port: &TopPort) -> String {
    let mut assignments = Vec::new();
    if port.wiring.pull == Some(Pull::Up) {
        assignments.push("WEAK_PULL_UP_RESISTOR ON".to_owned());
    }
    assignments.extend(port.wiring.drive_ma.map(|ma| format!("CURRENT_STRENGTH_NEW {ma}MA")));
    // With each register in its pad, all the bits of a pixel leave together.
    if port.role.is_parallel_video() {
        assignments.push("FAST_OUTPUT_REGISTER ON".to_owned());
    }
    let pin_lines = port.pins().map(|pin| {
        // Quartus takes no braces here. This form, Amaranth's, is also plain Tcl.
        let to = match port.width() {
            1 => format!("-to {}", pin.name),
            _ => format!("-to \"{}\"", pin.name.replace('[', "\\[")),
        };
        let standard = format!("IO_STANDARD \"{}\"", pin.io_standard);
        let assignments = [&standard].into_iter().chain(&assignments);
        format!("set_location_assignment PIN_{} {to}\n", pin.location)
            + &lines(assignments, |what| format!("set_instance_assignment -name {what} {to}"))
    });
    pin_lines.collect()
}

fn timing(target: &Target) -> String {
    let shortest_period = period_ns(target.clocks.pixel_hz().max(target.clocks.game_hz()));
    let words = formatdoc! {"
        # A wider value is taken under a handshake, which gives it two clocks or more to settle.
        set_max_delay -to [get_registers {{*cdc_word*}}] {shortest_period}
        set_false_path -hold -to [get_registers {{*cdc_word*}}]
    "};
    formatdoc! {"
        # The board's oscillator. Quartus works out the other clocks from the PLL.
        create_clock -name clock -period {period} [get_ports {{clock}}]
        derive_pll_clocks
        derive_clock_uncertainty

        # Quartus takes the PLL's outputs for related clocks, and would time every path between
        # them. A single bit crosses through a synchronizer, whose first stage may see it late.
        set_false_path -to [get_registers {{*cdc_first*}}]
        {words}
        {inputs}
        {outputs}",
        period = period_ns(target.board.clock_hz),
        words = if target.has_word_crossings { &words } else { "" },
        inputs = target.without_deadline(),
        outputs = output_timing(target),
    }
}

fn output_timing(target: &Target) -> String {
    let Some((clock, ChipTiming { setup_ns, hold_ns })) = target.board.timed_video_clock() else {
        return "# No output has a deadline: a monitor takes its time from the syncs.\n\
                set_false_path -to [all_outputs]\n"
            .to_owned();
    };
    let others = target.patterns(|role| !role.is_input() && !role.is_parallel_video());
    let delays = |edge| {
        let delay = format!("set_output_delay -clock video_clock{edge} -add_delay");
        format!("{delay} -max {setup_ns} $video\n{delay} -min -{hold_ns} $video\n")
    };
    formatdoc! {"
        # The video chip's clock is a quarter of a period late, so it may use either edge.
        set late_clock [get_pins {{clocks|pll|auto_generated|pll1|clk[2]}}]
        create_generated_clock -name video_clock -source $late_clock [get_ports {{{clock}}}]
        set video [get_ports {{{video}}}]
        {delays}
        # No other output has a deadline.
        set_false_path -to [get_ports {{{others}}}]
        ",
        clock = clock.name(),
        video = target.patterns(Role::is_parallel_video),
        delays = ["", " -clock_fall"].map(delays).concat(),
    }
}

fn script(board: &Board) -> String {
    let convert = if board.family().kind == Kind::Max10 {
        "# For openFPGALoader, which can only play JTAG commands to this part.\n\
         execute_module -tool cpf -args \"-c -q 12.0MHz -g 3.3 -n p $bitstream.sof $bitstream.svf\""
    } else {
        "# For openFPGALoader. The FPGA cannot decompress what arrives over JTAG.\n\
         execute_module -tool cpf -args \"-c -o bitstream_compression=off $bitstream.sof $bitstream.rbf\""
    };
    formatdoc! {r#"
        # Builds the bitstream. Run it with: {command}
        cd [file dirname [file normalize [info script]]]
        set bitstream {OUTPUT}/dino
        file delete $bitstream.sof $bitstream.pof $bitstream.rbf $bitstream.svf

        load_package flow
        project_open dino
        execute_flow -compile

        # Quartus writes a bitstream even if it is too slow to work.
        set report [open {OUTPUT}/dino.sta.summary]
        set summary [read $report]
        close $report
        if {{![regexp {{Slack\s*:}} $summary] || [regexp {{Slack\s*:\s*-}} $summary]}} {{
            file delete $bitstream.sof $bitstream.pof
            error "timing is not met: see {OUTPUT}/dino.sta.rpt"
        }}

        {convert}
        project_close -dont_export_assignments
        "#,
        command = FLOW.command,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use indoc::indoc;

    #[test]
    fn the_summaries_give_sizes_and_the_worst_slack_of_any_corner() {
        let fit = indoc! {"
            Fitter Status : Successful - Mon Jan  1 10:00:00 2024
            Total logic elements : 3,021 / 49,760 ( 6 % )
                Dedicated logic registers : 1,400 / 49,760 ( 3 % )
            Total registers : 1400
        "};
        let sta = indoc! {"
            Type  : Slow 1200mV 85C Model Setup 'clocks|pll|auto_generated|pll1|clk[0]'
            Slack : 1.250
            TNS   : 0.000

            Type  : Slow 1200mV 85C Model Hold 'clock'
            Slack : 0.300
            TNS   : 0.000

            Type  : Slow 1200mV 0C Model Setup 'clock'
            Slack : -0.125
            TNS   : -3.000
        "};
        let report = parse_report(&[fit.to_owned(), sta.to_owned()]).unwrap();
        let expected = indoc! {"
            logic elements  3021 of 49760 (6%)
            flip-flops      1400 of 49760 (3%)
            setup slack     -0.125 ns  NOT MET
            hold slack      0.300 ns
        "};
        assert_eq!(report.to_string(), expected);
        assert!(parse_report(&[fit.to_owned(), String::new()]).is_none());
    }
}
