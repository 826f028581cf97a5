//! The module `board_clocks`: the vendor's PLL behind the same ports on every board.

use super::solve::Setting;
use super::{Clocks, megahertz, period_ns};
use crate::board::fpga::Family;
use crate::verilog::indented;
use indoc::formatdoc;

impl Clocks {
    pub(crate) fn verilog(&self) -> String {
        let setting = &self.setting;
        let mut outputs = vec![("pixel_clock", setting.pixel_divider)];
        outputs.push(("game_clock", setting.game_divider));
        outputs.extend(self.serial_hz().map(|_| ("serial_clock", self.serial_divider())));
        outputs.extend(self.has_late_clock.then_some(("late_clock", setting.pixel_divider)));
        let (mut sums, mut ports) = (String::new(), String::new());
        for (name, divider) in outputs {
            let frequency = megahertz(setting.output_hz(divider));
            sums += &format!("//   {name:<12} = oscillator / {divider} = {frequency}\n");
            ports += &format!("    output wire {name},\n");
        }
        let pll = match self.family {
            Family::CycloneIvE | Family::Max10 => altpll(self),
            Family::Artix7 => mmcm(setting),
            Family::Ecp5 => ehxplll(self),
        };
        formatdoc! {"
            // The clocks for {mode}, from the {family}'s PLL.
            //
            //   oscillator   = {input} / {divider} * {multiplier} = {oscillator}
            {sums}//
            // The pixel clock is {error:+} ppm from the standard's.
            `default_nettype none

            module board_clocks (
                input  wire board_clock,
            {ports}    output wire locked
            );
            {pll}endmodule

            `default_nettype wire
            ",
            mode = self.mode.name,
            family = self.family.name(),
            input = megahertz(setting.input_hz),
            divider = setting.input_divider,
            multiplier = setting.multiplier_eighths as f64 / 8.0,
            oscillator = megahertz(setting.output_hz(1)),
            error = setting.error_ppm(self.mode.pixel_hz),
            pll = indented(&pll),
        }
    }
}

fn altpll(clocks: &Clocks) -> String {
    let setting = &clocks.setting;
    let lowest_terms = |divider| {
        let (above, below) = (setting.multiplier_eighths / 8, setting.input_divider * divider);
        let common = (1..=above).rfind(|factor| above % factor == 0 && below % factor == 0);
        (above / common.unwrap_or(1), below / common.unwrap_or(1))
    };
    let mut outputs =
        vec![("pixel_clock", setting.pixel_divider, 0), ("game_clock", setting.game_divider, 0)];
    let quarter_ps = 250_000_000_000 / clocks.pixel_hz();
    outputs.extend(clocks.has_late_clock.then_some((
        "late_clock",
        setting.pixel_divider,
        quarter_ps,
    )));
    let counter = |(index, &(_, divider, shift_ps)): (usize, &(&str, u64, u64))| {
        let (multiplier, divider) = lowest_terms(divider);
        format!(
            "    .clk{index}_multiply_by({multiplier}),\n    .clk{index}_divide_by({divider}),\n    \
             .clk{index}_duty_cycle(50),\n    .clk{index}_phase_shift(\"{shift_ps}\")"
        )
    };
    formatdoc! {r#"
        wire [{highest_unused}:0] unused_clocks;

        // This part takes only the ratios. Quartus works out the counters again from them.
        altpll #(
            .intended_device_family("{family}"),
            .operation_mode("NORMAL"),
            .compensate_clock("CLK0"),
            .bandwidth_type("AUTO"),
            .width_clock(5),
            .inclk0_input_frequency({period_ps}),  // a period, in picoseconds
        {counters}
        ) pll (
            .inclk({{1'b0, board_clock}}),
            .areset(1'b0),
            .clk({{unused_clocks, {wires}}}),
            .locked(locked)
        );
        "#,
        highest_unused = 4 - outputs.len(),
        family = clocks.family.name(),
        counters = outputs.iter().enumerate().map(counter).collect::<Vec<_>>().join(",\n"),
        wires = outputs.iter().rev().map(|(name, ..)| *name).collect::<Vec<_>>().join(", "),
        period_ps = (1e12 / setting.input_hz as f64).round(),
    }
}

fn mmcm(setting: &Setting) -> String {
    let Setting { input_divider, pixel_divider, game_divider, .. } = setting;
    formatdoc! {"
        wire feedback, pixel_unbuffered, game_unbuffered;

        MMCME2_BASE #(
            .CLKIN1_PERIOD({period}),
            .DIVCLK_DIVIDE({input_divider}),
            .CLKFBOUT_MULT_F({multiplier:.3}),
            .CLKOUT0_DIVIDE_F({pixel_divider}.000),
            .CLKOUT1_DIVIDE({game_divider})
        ) pll (
            .CLKIN1(board_clock),
            .RST(1'b0),
            .PWRDWN(1'b0),
            .CLKFBIN(feedback),
            .CLKFBOUT(feedback),
            .CLKOUT0(pixel_unbuffered),
            .CLKOUT1(game_unbuffered),
            .LOCKED(locked)
        );

        BUFG pixel_buffer (.I(pixel_unbuffered), .O(pixel_clock));
        BUFG game_buffer (.I(game_unbuffered), .O(game_clock));
        ",
        period = period_ns(setting.input_hz),
        multiplier = setting.multiplier_eighths as f64 / 8.0,
    }
}

fn ehxplll(clocks: &Clocks) -> String {
    let setting = &clocks.setting;
    let mut outputs = vec![("CLKOP", "feedback", setting.multiplier_eighths / 8)];
    outputs.extend(clocks.serial_hz().map(|_| ("CLKOS", "serial_clock", clocks.serial_divider())));
    outputs.push(("CLKOS2", "pixel_clock", setting.pixel_divider));
    outputs.push(("CLKOS3", "game_clock", setting.game_divider));
    let (mut parameters, mut connections) = (String::new(), String::new());
    for (output, wire, divider) in outputs {
        // A coarse phase of one less than the divider is no phase shift.
        let phase = divider - 1;
        parameters += &format!(
            "    .{output}_ENABLE(\"ENABLED\"), .{output}_DIV({divider}), \
             .{output}_CPHASE({phase}),\n"
        );
        connections += &format!("    .{output}({wire}),\n");
    }
    formatdoc! {r#"
        wire feedback;

        // CLKOP only closes the loop: its divider is the PLL's multiplier.
        (* ICP_CURRENT = "12", LPF_RESISTOR = "8" *)
        (* MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
        EHXPLLL #(
            .CLKI_DIV({input_divider}),
            .CLKFB_DIV(1),
        {parameters}    .FEEDBK_PATH("CLKOP")
        ) pll (
            .CLKI(board_clock),
            .CLKFB(feedback),
            .RST(1'b0),
            .STDBY(1'b0),
        {connections}    .LOCK(locked)
        );
        "#,
        input_divider = setting.input_divider,
    }
}
