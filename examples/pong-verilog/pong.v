// Pong for one, in 640x480. Its ports have the names that dino looks for:
//
//   dino play --verilog examples/pong-verilog --top pong
`default_nettype none

module pong (
    input  wire       pixel_clock,
    input  wire       reset,
    input  wire       up,
    input  wire       down,
    output reg        hsync,
    output reg        vsync,
    output reg  [1:0] red,
    output reg  [1:0] green,
    output reg  [1:0] blue,
    output reg        sound,
    output reg  [3:0] rally      // hits since the last miss
);
    localparam [9:0] WIDTH = 640, HEIGHT = 480, BALL = 8, STEP = 4;
    localparam [9:0] PADDLE_X = 16, PADDLE_WIDTH = 8, PADDLE_HEIGHT = 64;

    wire [9:0] x, y;
    wire in_hsync, in_vsync;
    beam beam (
        .clock(pixel_clock), .reset(reset), .x(x), .y(y), .in_hsync(in_hsync), .in_vsync(in_vsync)
    );

    // A button may change at any time, so it passes through two flip-flops.
    reg [1:0] ups, downs;
    always @(posedge pixel_clock) begin
        ups <= {ups[0], up};
        downs <= {downs[0], down};
    end

    reg [9:0] paddle_y, ball_x, ball_y;
    reg goes_left, goes_up;
    reg [2:0] beep_frames;
    wire is_level = ball_y + BALL > paddle_y && ball_y < paddle_y + PADDLE_HEIGHT;

    // Everything moves once a frame, just below the picture.
    always @(posedge pixel_clock) begin
        if (reset) begin
            paddle_y <= (HEIGHT - PADDLE_HEIGHT) / 2;
            ball_x <= WIDTH / 2;
            ball_y <= HEIGHT / 2;
            {goes_left, goes_up, beep_frames, rally} <= 0;
        end else if (x == 0 && y == HEIGHT) begin
            if (ups[1] && paddle_y != 0) paddle_y <= paddle_y - STEP;
            else if (downs[1] && paddle_y != HEIGHT - PADDLE_HEIGHT) paddle_y <= paddle_y + STEP;

            ball_x <= goes_left ? ball_x - STEP : ball_x + STEP;
            ball_y <= goes_up ? ball_y - STEP : ball_y + STEP;
            if (ball_y == STEP) goes_up <= 0;
            if (ball_y == HEIGHT - BALL - STEP) goes_up <= 1;
            if (ball_x == WIDTH - BALL - STEP) goes_left <= 1;

            if (beep_frames != 0) beep_frames <= beep_frames - 1;
            if (goes_left && ball_x == PADDLE_X + PADDLE_WIDTH + STEP && is_level) begin
                goes_left <= 0;
                beep_frames <= 5;
                rally <= rally + 1;
            end else if (ball_x == 0) begin
                ball_x <= WIDTH / 2;
                goes_left <= 0;
                rally <= 0;
            end
        end
    end

    // Left of a box, the difference wraps round to a large number. So one comparison is enough.
    wire on_ball = x - ball_x < BALL && y - ball_y < BALL;
    wire on_paddle = x - PADDLE_X < PADDLE_WIDTH && y - paddle_y < PADDLE_HEIGHT;

    always @(posedge pixel_clock) begin
        hsync <= !in_hsync;
        vsync <= !in_vsync;
        sound <= beep_frames != 0 && y[5];
        if (x >= WIDTH || y >= HEIGHT) {red, green, blue} <= 6'b00_00_00;
        else if (on_ball)              {red, green, blue} <= 6'b11_11_00;
        else if (on_paddle)            {red, green, blue} <= 6'b11_11_11;
        else                           {red, green, blue} <= 6'b00_00_01;
    end
endmodule

`default_nettype wire
