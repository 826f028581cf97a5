// Behavioural models of the vendor parts, written from their documented ports and parameters.
// Each PLL measures its input and makes the frequencies that its parameters ask for.
// Times are femtoseconds: run this with a timescale of 1fs.
`default_nettype none
/* verilator lint_off ZERODLY */

// One output of a PLL. Outputs whose ratios divide one another stay in phase for ever, because
// all count the same whole number of femtoseconds for half a period of the oscillator.
module pll_output #(parameter real MULTIPLIER = 1.0, parameter integer DIVIDER = 1, DELAY_PS = 0) (
    input wire reference,
    output reg clock,
    output reg locked
);
`ifndef SYNTHESIS
    time first_edge, half_period;
    initial begin
        {clock, locked} = 2'b00;
        @(posedge reference) first_edge = $time;
        @(posedge reference) half_period = 64'($rtoi(($time - first_edge) / MULTIPLIER / 2.0));
        half_period = half_period * 64'(DIVIDER);
        if (DELAY_PS > 0) #(1000 * DELAY_PS);
        repeat (1000) begin
            clock = ~clock;
            #half_period;
        end
        locked = 1'b1;
        forever begin
            clock = ~clock;
            #half_period;
        end
    end
`endif
endmodule

module altpll #(
    parameter intended_device_family = "", operation_mode = "", compensate_clock = "",
    parameter bandwidth_type = "", width_clock = 6, inclk0_input_frequency = 0,
    parameter clk0_multiply_by = 1, clk0_divide_by = 1, clk0_duty_cycle = 50, clk0_phase_shift = "",
    parameter clk1_multiply_by = 1, clk1_divide_by = 1, clk1_duty_cycle = 50, clk1_phase_shift = "",
    parameter clk2_multiply_by = 1, clk2_divide_by = 1, clk2_duty_cycle = 50,
    parameter [63:0] clk2_phase_shift = "0"
) (
    input wire [1:0] inclk,
    input wire areset,
    output wire [width_clock-1:0] clk,
    output wire locked
);
    wire reference = inclk[0] & ~areset;
    pll_output #(clk0_multiply_by, clk0_divide_by) c0 (reference, clk[0], locked);
    pll_output #(clk1_multiply_by, clk1_divide_by) c1 (reference, clk[1], );
    pll_output #(clk2_multiply_by, clk2_divide_by, number(clk2_phase_shift)) c2 (reference, clk[2], );
    assign clk[width_clock-1:3] = 0;

    function automatic integer number(input [63:0] digits);
        integer place;
        begin
            number = 0;
            for (place = 7; place >= 0; place = place - 1) number = 10 * number + 32'(digits[8 * place +: 4]);
        end
    endfunction
endmodule

module altddio_out #(parameter width = 1) (
    input wire outclock,
    input wire [width-1:0] datain_h, datain_l,
    output wire [width-1:0] dataout
);
    assign dataout = outclock ? datain_h : datain_l;
endmodule

module MMCME2_BASE #(
    parameter real CLKIN1_PERIOD = 0.0, CLKFBOUT_MULT_F = 5.0, CLKOUT0_DIVIDE_F = 1.0,
    parameter integer DIVCLK_DIVIDE = 1, CLKOUT1_DIVIDE = 1
) (
    input wire CLKIN1, CLKFBIN, RST, PWRDWN,
    output wire CLKFBOUT, CLKOUT0, CLKOUT1, LOCKED
);
`ifndef SYNTHESIS
    localparam real MULTIPLIER = CLKFBOUT_MULT_F / DIVCLK_DIVIDE;
    // The loop is closed if what leaves by CLKFBOUT comes back by CLKFBIN.
    assign CLKFBOUT = 1'b1;
    wire reference = CLKIN1 & CLKFBIN & ~RST & ~PWRDWN;
    pll_output #(MULTIPLIER / CLKOUT0_DIVIDE_F, 1) c0 (reference, CLKOUT0, LOCKED);
    pll_output #(MULTIPLIER, CLKOUT1_DIVIDE) c1 (reference, CLKOUT1, );
`endif
endmodule

module BUFG (input wire I, output wire O);
    assign O = I;
endmodule

module EHXPLLL #(
    parameter CLKI_DIV = 1, CLKFB_DIV = 1, FEEDBK_PATH = "CLKOP",
    parameter CLKOP_ENABLE = "ENABLED", CLKOP_DIV = 8, CLKOP_CPHASE = 0,
    parameter [63:0] CLKOS_ENABLE = "DISABLED", CLKOS2_ENABLE = "DISABLED",
    parameter [63:0] CLKOS3_ENABLE = "DISABLED",
    parameter CLKOS_DIV = 8, CLKOS2_DIV = 8, CLKOS3_DIV = 8,
    parameter CLKOS_CPHASE = 0, CLKOS2_CPHASE = 0, CLKOS3_CPHASE = 0
) (
    input wire CLKI, CLKFB, RST, STDBY,
    output wire CLKOP, CLKOS, CLKOS2, CLKOS3, LOCK
);
`ifndef SYNTHESIS
    localparam real MULTIPLIER = 1.0 * CLKFB_DIV * CLKOP_DIV / CLKI_DIV;
    localparam [63:0] ENABLED = "ENABLED";
    assign CLKOP = 1'b1;
    wire reference = CLKI & CLKFB & ~RST & ~STDBY;
    pll_output #(MULTIPLIER, CLKOS_DIV) s (reference && CLKOS_ENABLE == ENABLED, CLKOS, );
    pll_output #(MULTIPLIER, CLKOS2_DIV) s2 (reference && CLKOS2_ENABLE == ENABLED, CLKOS2, LOCK);
    pll_output #(MULTIPLIER, CLKOS3_DIV) s3 (reference && CLKOS3_ENABLE == ENABLED, CLKOS3, );
`endif
endmodule

module ODDRX1F (input wire SCLK, RST, D0, D1, output reg Q);
`ifndef SYNTHESIS
    reg second;
    always @(posedge SCLK or negedge SCLK) begin
        if (SCLK) {Q, second} <= RST ? 2'b00 : {D0, D1};
        else Q <= second;
    end
`endif
endmodule

`default_nettype wire
