//! Serial ports, played by pseudo-terminals, and windows on an X server of the test's own.

use crate::{assert_fails, dino};
use serial2::SerialPort;
use std::io::{BufRead, BufReader};
use std::os::fd::AsRawFd;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, ConnectionExt};
use x11rb::rust_connection::RustConnection;

/// How long to wait for something that should come at once, on however busy a machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// The device's end of a serial line, and the name of the PC's.
fn serial_line() -> (SerialPort, String) {
    let (device, pc) = SerialPort::pair().unwrap();
    let name = std::fs::read_link(format!("/proc/self/fd/{}", pc.as_raw_fd())).unwrap();
    (device, name.display().to_string())
}

/// A child that does not outlive its test.
struct Running(Child);

impl Running {
    /// Starts `command`, and waits for it to say `words` on standard error.
    fn until_it_says(command: &mut Command, words: &str) -> Self {
        let mut running = Self(command.stderr(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(running.0.stderr.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(words)), "{command:?}");
        running
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
    }

    fn exit_code(&mut self) -> Option<i32> {
        eventually(|| self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            self.signal("TERM");
            self.0.wait().ok();
        }
    }
}

fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "it never came");
        std::thread::sleep(Duration::from_millis(10));
    }
}

struct Desktop {
    server: RustConnection,
    display: String,
    _xvfb: Running,
}

impl Desktop {
    fn new() -> Self {
        let mut command = Command::new("Xvfb");
        // `-r` turns auto-repeat off.
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-r", "-screen", "0", "640x480x24"]);
        let mut xvfb = Running(command.stdout(Stdio::piped()).spawn().expect("Xvfb is on PATH"));
        let number = BufReader::new(xvfb.0.stdout.as_mut().unwrap()).lines().next().unwrap();
        let display = format!(":{}", number.unwrap());
        Self { server: x11rb::connect(Some(&display)).unwrap().0, display, _xvfb: xvfb }
    }

    fn root(&self) -> u32 {
        self.server.setup().roots[0].root
    }

    /// Opens a window, as another game would, and gives it the keyboard.
    fn open_window(&self) {
        let (server, window) = (&self.server, self.server.generate_id().unwrap());
        let keys = xproto::EventMask::KEY_PRESS | xproto::EventMask::KEY_RELEASE;
        let (class, wishes) =
            (xproto::WindowClass::INPUT_OUTPUT, xproto::CreateWindowAux::new().event_mask(keys));
        server.create_window(0, window, self.root(), 0, 0, 99, 99, 0, class, 0, &wishes).unwrap();
        server.map_window(window).unwrap();
        server.set_input_focus(xproto::InputFocus::NONE, window, 0u32).unwrap().check().unwrap();
    }

    /// Whether anything dark but the black desktop is in an area of the playfield, which is centred at 640×480.
    fn shows_ink(&self, x: i16, y: i16, width: u16, height: u16) -> bool {
        let format = xproto::ImageFormat::Z_PIXMAP;
        let image = self.server.get_image(format, self.root(), x, 165 + y, width, height, !0);
        image.unwrap().reply().unwrap().data.chunks(4).any(|pixel| (1..128).contains(&pixel[1]))
    }

    /// The next `count` key events in that window, as keysyms that go down (+) or up (-).
    fn keys(&self, count: usize) -> Vec<i32> {
        let next = |_| {
            let (code, sign) = eventually(|| match self.server.poll_for_event().unwrap()? {
                Event::KeyPress(event) => Some((event.detail, 1)),
                Event::KeyRelease(event) => Some((event.detail, -1)),
                _ => None,
            });
            let layout = self.server.get_keyboard_mapping(code, 1).unwrap().reply().unwrap();
            sign * layout.keysyms[0] as i32
        };
        (0..count).map(next).collect()
    }
}

const SPACE: i32 = 0x20;
const W: i32 = b'w' as i32;
const SLASH: i32 = b'/' as i32;
const SHIFT: i32 = 0xffe1;
const RIGHT: i32 = 0xff53;
const DOWN: i32 = 0xff54;

#[test]
#[ignore = "needs Xvfb"]
fn the_bridge_types_into_a_window_and_lets_go_however_it_ends() {
    let (folder, desktop) = (tempfile::tempdir().unwrap(), Desktop::new());
    let map =
        "\u{feff}Jump = 'W'\r\nduck = 'down'\r\njump-forward = ['right', 'space']\r\nrun = '?'\r\n";
    std::fs::write(folder.path().join("keys.toml"), map).unwrap();
    desktop.open_window();
    for ending in [Some("INT"), Some("TERM"), Some("HUP"), None] {
        let (board, port) = serial_line();
        // If the tests run under `nohup`, so would the bridge, and it would rightly ignore a hang-up.
        let mut command = Command::new("env");
        command.args(["--default-signal=HUP", env!("CARGO_BIN_EXE_dino"), "bridge", &port]);
        command.args(["--keys", "keys.toml"]).current_dir(&folder);
        let mut bridge =
            Running::until_it_says(command.env("DISPLAY", &desktop.display), "listening");
        // The punch is not in this map, and 0xff is no move.
        board.write_all(b"RrJj\xffPpFfD").unwrap();
        assert_eq!(desktop.keys(4), [SHIFT, SLASH, -SLASH, -SHIFT]);
        assert_eq!(desktop.keys(7), [W, -W, RIGHT, SPACE, -SPACE, -RIGHT, DOWN]);
        match ending {
            Some(signal) => bridge.signal(signal),
            None => drop(board),
        }
        assert_eq!(desktop.keys(1), [-DOWN], "{ending:?}");
        assert_eq!(bridge.exit_code(), Some(ending.is_none().into()));
    }
}

#[test]
fn the_bridge_says_so_if_there_is_no_display() {
    let (_board, port) = serial_line();
    let mut command = dino(".", &format!("bridge {port}"));
    assert_fails(command.env_remove("DISPLAY"), 1, "without an X display");
}

/// The acceleration packet of a thigh that bears `g`.
fn packet(g: i16) -> Vec<u8> {
    let mut bytes = [&[0x55, 0x51][..], &(-2048 * g).to_le_bytes(), &[0; 6]].concat();
    bytes.push(bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte)));
    bytes
}

#[test]
#[ignore = "needs Xvfb"]
fn a_live_sensor_makes_the_dino_jump_in_the_window_and_may_be_unplugged() {
    let (desktop, (sensor, port)) = (Desktop::new(), serial_line());
    let mut command = dino(".", &format!("play --sensor {port} --mute --mode 640x480"));
    command.env("DISPLAY", &desktop.display).env_remove("WAYLAND_DISPLAY");
    command.stdout(Stdio::piped()).stderr(Stdio::null());
    let mut game = Running(command.env("WINIT_X11_SCALE_FACTOR", "1").spawn().unwrap());
    let shows_icon = || desktop.shows_ink(160, 7, 24, 16);
    let is_in_the_air = || desktop.shows_ink(24, 40, 44, 30);
    let send_until = |loads: &[i16], is_done: &dyn Fn() -> bool| {
        let mut packets = loads.iter().cycle().map(|&g| packet(g));
        eventually(|| {
            sensor.write_all(&packets.next()?).unwrap();
            is_done().then_some(())
        });
    };

    eventually(|| shows_icon().then_some(()));
    send_until(&[1], &|| !shows_icon());
    assert!(!is_in_the_air());
    send_until(&[[1; 30], [0; 30]].concat(), &is_in_the_air);
    drop(sensor);
    eventually(|| shows_icon().then_some(()));
    game.signal("INT");
    assert_eq!(game.exit_code(), Some(0));
    // After 1,800 frames the autopilot would have jumped by itself.
    let summary = std::io::read_to_string(game.0.stdout.take().unwrap()).unwrap();
    assert!(summary.split(' ').nth(1).unwrap().parse::<u32>().unwrap() < 1800, "{summary}");
}
