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
        let (mut sums, mut ports) = (String::new(), String::new());
        for (name, divider) in outputs {
            let frequency = megahertz(setting.output_hz(divider));
            sums += &format!("//   {name:<12} = oscillator / {divider} = {frequency}\n");
            ports += &format!("    output wire {name},\n");
        }
        let pll = match self.family {
            Family::CycloneIvE | Family::Max10 => altpll(setting, self.family),
            Family::Artix7 => mmcm(setting),
            Family::Ecp5 => ehxplll(self),
        };
        formatdoc! {"
            // The clocks for {mode}, from the {family}'s PLL.
            //
            //   oscillator   = {input} / {divider} * {multiplier} = {oscillator}
            {sums}//
            // The pixel clock is {error:+} ppm from the standard's. Monitors allow 5000 ppm.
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

fn altpll(setting: &Setting, family: Family) -> String {
    let lowest_terms = |divider| {
        let (above, below) = (setting.multiplier_eighths / 8, setting.input_divider * divider);
        let common = (1..=above).rfind(|factor| above % factor == 0 && below % factor == 0);
        (above / common.unwrap_or(1), below / common.unwrap_or(1))
    };
    let (pixel_multiplier, pixel_divider) = lowest_terms(setting.pixel_divider);
    let (game_multiplier, game_divider) = lowest_terms(setting.game_divider);
    formatdoc! {r#"
        wire [2:0] unused_clocks;

        // This part takes only the ratios. Quartus works out the counters again from them.
        altpll #(
            .intended_device_family("{family}"),
            .operation_mode("NORMAL"),
            .compensate_clock("CLK0"),
            .bandwidth_type("AUTO"),
            .width_clock(5),
            .inclk0_input_frequency({period_ps}),  // a period, in picoseconds
            .clk0_multiply_by({pixel_multiplier}),
            .clk0_divide_by({pixel_divider}),
            .clk0_duty_cycle(50),
            .clk0_phase_shift("0"),
            .clk1_multiply_by({game_multiplier}),
            .clk1_divide_by({game_divider}),
            .clk1_duty_cycle(50),
            .clk1_phase_shift("0")
        ) pll (
            .inclk({{1'b0, board_clock}}),
            .areset(1'b0),
            .clk({{unused_clocks, game_clock, pixel_clock}}),
            .locked(locked)
        );
        "#,
        family = family.name(),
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
