//! The page that comes with a board's project.

use crate::board::role::Role;
use crate::flow::{self, Target};
use indoc::formatdoc;

const CONTROLS: [Role; 9] = [
    Role::Jump,
    Role::Duck,
    Role::Reset,
    Role::TestPattern,
    Role::BodyControl,
    Role::Autopilot,
    Role::Xray,
    Role::Outfit,
    Role::Seed,
];
const WIRING: [Role; 9] = [
    Role::Buzzer,
    Role::Audio,
    Role::SensorRx,
    Role::SensorTx,
    Role::SensorSet,
    Role::MatData,
    Role::MatClock,
    Role::WristRx,
    Role::MoveTx,
];
const LEDS: [Role; 3] = [Role::LedLocked, Role::LedSensor, Role::LedOverrun];

pub(crate) fn write(target: &Target, memory_use: &str) -> String {
    let (board, clocks) = (target.board, target.clocks);
    let flow = flow::of(board);
    let checked = match board.verified() {
        Some(how) => {
            format!("dino's tests take this board as far as: {how}. `dino boards` explains.")
        }
        None => "It comes from a board file that dino's tests have not seen.".to_owned(),
    };
    formatdoc! {"
        # dino on the {title}

        A whole project for the {part}. It needs {tools}, and nothing outside this folder.

        ```sh
        {build}
        {load}```

        The first command makes `{bitstream}`, or fails if timing is not met. Connect a monitor
        to the {connector} connector, turn every switch off, and press jump.

        The game stays until the power goes off.
        {keeping}

        No vendor tool or physical board has run this project.
        {checked}
        {controls}{wiring}{leds}
        ## If the screen stays black

        1. If the PLL's LED is dark, the bitstream is not loaded or the board's clock is missing.
        2. Turn on the test pattern. If it shows, the monitor and the video pins are sound.
        3. If it does not, the monitor may not take {mode}. Generate again with `--mode 640x480`,
           or for a television with `--mode 1280x720`.

        ## Figures

        - Video: {mode}, {refresh:.2} frames a second.
        - PLL: {clocks}.
        - Memory: at most {memory_use}.
        {caution}",
        title = board.title(),
        part = board.part(),
        tools = flow.name(),
        build = flow.command(),
        load = flow::flash_step(board).map_or(String::new(), |step| step.command_line() + "\n"),
        keeping = flow.keeping(board),
        bitstream = flow.bitstream(board),
        connector = board.connector.as_deref().unwrap_or("video"),
        controls = table(target, "Controls", &CONTROLS),
        wiring = table(target, "Optional wiring (connect the grounds too)", &WIRING),
        leds = table(target, "LEDs", &LEDS),
        mode = clocks.mode().name,
        refresh = clocks.pixel_hz() as f64 / clocks.mode().frame_clocks() as f64,
        caution = clocks.caution().map_or(String::new(), |text| format!("- Caution: {text}.\n")),
    }
}

/// A section on those of `roles` that the board has, or nothing if it has none.
fn table(target: &Target, heading: &str, roles: &[Role]) -> String {
    let row = |role: &Role| {
        let wiring = &target.ports.iter().find(|port| port.role == *role)?.wiring;
        let label = wiring.label.as_deref().unwrap_or("").replace('|', "\\|");
        Some(format!("| {} | {label} | {} |\n", role.purpose(), wiring.at.0.join(" ")))
    };
    match roles.iter().filter_map(row).collect::<String>() {
        rows if rows.is_empty() => rows,
        rows => format!("\n## {heading}\n\n| | On the board | FPGA pin |\n|---|---|---|\n{rows}"),
    }
}
