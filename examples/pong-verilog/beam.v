// Counts out 640x480: 800 clocks a line and 525 lines a frame, with the picture first.
`default_nettype none

module beam (
    input  wire       clock,
    input  wire       reset,
    output reg  [9:0] x,
    output reg  [9:0] y,
    output wire       in_hsync,
    output wire       in_vsync
);
    assign in_hsync = x >= 656 && x < 752;
    assign in_vsync = y >= 490 && y < 492;

    always @(posedge clock) begin
        if (reset) begin
            x <= 0;
            y <= 0;
        end else if (x == 799) begin
            x <= 0;
            y <= y == 524 ? 0 : y + 1;
        end else begin
            x <= x + 1;
        end
    end
endmodule

`default_nettype wire
