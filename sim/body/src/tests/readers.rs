//! The same motion, saved in many ways.

use super::*;
use crate::Axis;
use itertools::Itertools;
use proptest::prelude::*;

/// A jump and a squat at 50 Hz: seconds, g and pitch.
fn motion() -> Vec<(f64, [f64; 3], f64)> {
    let phases = [thigh::JUMP, thigh::SQUAT].concat().into_iter();
    let samples = phases.flat_map(|(s, g, pitch)| vec![(g, pitch); (s * 50.0).round() as usize]);
    samples.enumerate().map(|(n, (g, pitch))| (n as f64 / 50.0, g, pitch)).collect()
}

fn table(header: &str, row: impl Fn(f64, [f64; 3], f64) -> String) -> String {
    format!("{header}\n{}\n", motion().into_iter().map(|(s, g, pitch)| row(s, g, pitch)).join("\n"))
}

fn plain() -> String {
    table("t_s,ax_g,ay_g,az_g", |s, [x, y, z], _| format!("{s:.2},{x},{y},{z}"))
}

fn moves_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<String> {
    let replay = play(waveform(read(bytes, options).unwrap().thigh.to_vec(), BAUD));
    // The ticks of a shared bench fall anywhere, so only tenths of a second are compared.
    replay.moves.iter().map(|m| format!("{:.1} {}", m.start_s - 0.025, m.kind.name())).collect()
}

fn moves(bytes: impl AsRef<[u8]>) -> Vec<String> {
    moves_with(bytes, &ReadOptions::default())
}

const WITH_ANGLES: [&str; 2] = ["0.8 jump", "1.7 duck"];
/// A tilt from gravity lags.
const WITHOUT_ANGLES: [&str; 2] = ["0.8 jump", "1.9 duck"];

#[test]
fn plain_tables_give_the_same_moves_however_they_are_saved() {
    let plain = plain();
    let quoted = plain.lines().map(|line| format!("\"{}\"", line.replace(',', "\",\""))).join("\n");
    let saved = [
        plain.replace(',', ";").replace('.', ","),
        plain.replace(',', "\t").replace('\n', "\r"),
        plain.replace(',', "  "),
        plain.replace('\n', ",\r\n\r\n").to_uppercase(),
        format!("sep=,\nJumps, 2 May\n,,,\n# {plain}2.50,-1"),
        quoted.replace('.', ","),
        plain.replace("t_s,ax_g,ay_g,az_g", "t,ax,ay,az\n[s],[g],[g],[g]") + "Total,9,9,9",
        table("Z (m/s²),Time (ms),acc_x_mg,ay", |s, [x, y, z], _| {
            format!("{},{},{},{y}", z * 9.81, 1.7e12 + s * 1e3, x * 1e3)
        }),
        table("time,ax,ay,az", |s, g, _| {
            format!("{},{}", s * 1e6, g.map(|g| g * 9.81).iter().join(","))
        }),
        table("t_s,ax_g,ay_g,az_g", |s, [x, y, z], _| format!("{s},{},{y},{z}", -x)),
    ];
    assert_eq!(moves(&plain), WITHOUT_ANGLES);
    for text in saved {
        assert_eq!(moves(&text), WITHOUT_ANGLES, "{text:.120}");
    }
    let utf16: Vec<u8> = plain.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(moves(utf16), WITHOUT_ANGLES);
}

#[test]
fn witmotion_exports_are_read_in_each_dialect() {
    // The PC's clock passes midnight, and repeats where the chip's steps evenly.
    let pc = |s: f64| match (s * 5.0 + 1e-6).floor() / 5.0 {
        s @ ..1.0 => format!("23:59:{:06.3}", 59.0 + s),
        s => format!("00:00:{:06.3}", s - 1.0),
    };
    let old = table(
        "StartTime: 2025-01-01 23:59:59.000\naddress\tTime(s)\tChipTime\tax(g)\tay(g)\taz(g)\tAngleY(deg)\tT(°)",
        |s, [x, y, z], p| {
            format!("0x50\t {}\t 2024-05-02 22:25:{s:06.3}\t{x}\t{y}\t{z}\t{p}\t26.4", pc(s))
        },
    );
    let new = table(
        "\u{feff}Time,Device name,Chip Time(),Acceleration X(g),Acceleration Y(g),Acceleration Z(g),Angle Y(°)",
        |s, [x, y, z], p| format!(" 1:00:{s:06.3},WT, 2015-1-1 0:9:46.585, {x}, {y}, {z}, {p},"),
    );
    let phone =
        table("time\tDeviceName\tAccX(g)\tAccY(g)\tAccZ(g)\tAngleY(°)", |s, [x, y, z], p| {
            let stamp = format!("{s:06.3}").replace('.', ":");
            format!("2024-1-1 9:00:{stamp}\tWT\t{x}\t{y}\t{z}\t{p}").replace('.', ",")
        });
    let unpadded = table("Chiptime\tax(g)\tay(g)\taz(g)\tAngleY(deg)", |s, [x, y, z], p| {
        let ms = (s * 1e3).round() as u32;
        format!("2015-1-1 0:0:{}.{}\t{x}\t{y}\t{z}\t{p}", ms / 1000, ms % 1000)
    });
    let chinese = table(
        "时间,设备名称,加速度X(g),加速度Y(g),加速度Z(g),角度Y(°),气压",
        |s, [x, y, z], p| format!("1:00:{s:06.3},WT,{x},{y},{z},{p},"),
    );
    for text in [&old, &new, &phone, &unpadded, &chinese] {
        assert_eq!(moves(text), WITH_ANGLES, "{text:.200}");
    }
    for text in [&old, &chinese] {
        assert_eq!(moves(encoding_rs::GBK.encode(text).0), WITH_ANGLES);
    }
}

#[test]
fn options_pick_the_axis_the_device_and_the_clip() {
    let two = table("t_s,device,ax_g,ay_g,az_g,roll,pitch", |s, [x, y, z], pitch| {
        format!("{s},arm,-1,0,0,0,90\n{s},leg,{z},{x},{y},{},0", -pitch)
    });
    assert_eq!(moves(&two), [""; 0]);
    for device in ["LEG", "2"] {
        let options =
            ReadOptions { axis: Axis::Y, device: Some(device.into()), ..Default::default() };
        assert_eq!(moves_with(&two, &options), WITH_ANGLES);
    }
    let clip = |name: &str| {
        table("who,t_s,ax_g,ay_g,az_g", |s, [x, y, z], _| format!("{name},{s},{x},{y},{z}"))
    };
    let joined = clip("ann") + &clip("bo");
    assert_eq!(moves(&joined), ["0.8 jump", "1.9 duck", "3.8 jump", "4.9 duck"]);
    let options = ReadOptions { clip: Some("Bo".into()), ..Default::default() };
    assert_eq!(moves_with(&joined, &options), WITHOUT_ANGLES);
}

#[test]
fn a_byte_log_is_known_by_its_content_and_keeps_its_damage() {
    let log = |rate_hz| -> Vec<u8> {
        let bursts = thigh::sent(rate_hz, &[thigh::JUMP, thigh::SQUAT].concat());
        bursts.into_iter().flat_map(|burst| burst.bytes).collect()
    };
    assert_eq!(moves(log(100.0)), WITH_ANGLES);
    assert_eq!(moves(log(100.0).iter().map(|byte| format!("{byte:02X}")).join(" ")), WITH_ANGLES);
    let at = |rate_hz| ReadOptions { rate_hz: Some(rate_hz), ..Default::default() };
    assert_eq!(moves_with(log(50.0), &at(50.0)), WITH_ANGLES);
    let replay = play(waveform(read(&log(100.0)[3..], &at(100.0)).unwrap().thigh.to_vec(), BAUD));
    assert_eq!((replay.accepted, replay.rejected), (499, 1));
    assert!(read(log(100.0), &at(300.0)).unwrap_err().contains("need 66000 baud"));
}

#[test]
fn what_loggers_and_phone_apps_write_is_read() {
    let stamped = plain().lines().map(|line| format!("10:00:00.020 -> {line}\n")).collect();
    let row = |s: f64, [x, y, z]: [f64; 3], _| format!("{s},{x},{y},{z},1");
    let in_ms = |s: f64, g, pitch| row((s * 1e3).round(), g, pitch);
    for text in [stamped, table("time,gFx,gFy,gFz,TgF", row), table("millis,ax,ay,az,n", in_ms)] {
        assert_eq!(moves(&text), WITHOUT_ANGLES, "{text:.120}");
    }
}

#[test]
fn a_table_without_a_clock_plays_at_the_rate_that_it_is_given() {
    let tables = [
        table("aX,aY,aZ,gX", |_, [x, y, z], _| format!("{x},{y},{z},0")),
        table("aX aY aZ gX", |_, [x, y, z], _| format!("{x} {y} {z} 0")),
        table("Chiptime\tax(g)\tay(g)\taz(g)", |_, [x, y, z], _| format!(" None\t{x}\t{y}\t{z}")),
        table("t_s,ax_g,ay_g,az_g", |_, [x, y, z], _| format!("0,{x},{y},{z}")),
    ];
    for text in tables {
        assert!(read(&text, &ReadOptions::default()).unwrap_err().contains("as in --rate 100"));
        let options = ReadOptions { rate_hz: Some(50.0), ..Default::default() };
        assert_eq!(moves_with(&text, &options), WITHOUT_ANGLES, "{text:.120}");
    }
}

#[test]
fn each_guess_is_right_and_is_said() {
    let milli = |g: f64| match (g * 1e3).round() as i32 {
        mg if mg.abs() < 1000 => mg.to_string(),
        mg => format!("\"{},{:03}\"", mg / 1000, mg.abs() % 1000),
    };
    let cases = [
        (
            table("timestamp,ax_g,ay_g,az_g", |s, [x, y, z], _| {
                format!("{},{x},{y},{z}", 1.7e9 + s.floor())
            }),
            "taken as seconds, it gives 50",
        ),
        (
            table("t_s,ax_g,ay_g,az_g,pitch", |s, [x, y, z], _| format!("{s},{x},{y},{z},0")),
            "contradicts gravity",
        ),
        (
            table("t_s,ax_mg,ay_mg,az_mg", |s, g, _| format!("{s},{}", g.map(milli).join(","))),
            "separate thousands",
        ),
    ];
    for (text, said) in cases {
        assert_eq!(moves(&text), WITHOUT_ANGLES, "{text:.120}");
        let notes = read(&text, &ReadOptions::default()).unwrap().notes().join("\n");
        assert!(notes.contains(said), "{notes}");
    }
    assert_eq!(read(plain(), &ReadOptions::default()).unwrap().notes(), [""; 0]);
}

#[test]
fn an_absurd_table_is_refused_with_its_cause() {
    let shaken = |s: f64, _, _| format!("{s},{},{},0", (s * 17.0).sin() * 2.0, (s * 11.0).cos());
    let cases = [
        (
            plain().replace("t_s", "t_ms"),
            "50000 rows a second, which is absurd; if they are in seconds",
        ),
        (table("t_s,ax_g,ay_g,az_g", |s, _, _| format!("{},1,0,0", s * 1e3)), "a row every 20 s"),
        (table("t_s,ax_g,ay_g,az_g", |s, _, _| format!("{s},9.8,0,0")), "averages 9.8 g"),
        (table("t_s,x,y,z", shaken), "gravity is missing"),
        (table("t_s,ax_g,ay_g,az_g", shaken), "gravity is missing"),
        (
            table(
                "Time (s),Linear Acceleration x (m/s^2),Linear Acceleration y,Linear Acceleration z",
                shaken,
            ),
            "gravity is missing from Linear",
        ),
    ];
    for (text, cause) in cases {
        let fault = read(&text, &ReadOptions::default()).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn one_wild_row_does_not_tilt_the_thigh() {
    let row = |n| format!("{},-1,{},0", n * 40, if n == 30 { 16 } else { 0 });
    assert_eq!(moves(format!("t_ms,ax_g,ay_g,az_g\n{}", (0..50).map(row).join("\n"))), [""; 0]);
}

#[test]
fn gaps_in_a_recording_are_silences_on_the_pin() {
    let rows = (0..300).filter(|n| !(100..200).contains(n)).map(|n| format!("{},0,1,0", n * 10));
    let text = format!("t_ms,ax_g,ay_g,az_g\n{}", rows.format("\n"));
    assert_eq!(moves(text), ["-0.0 duck", "2.0 duck"]);
}

#[test]
fn a_table_is_thinned_to_the_sensors_fastest_rate_and_refused_if_the_line_is_slower() {
    let text =
        format!("t_ms,ax_g,ay_g,az_g\n{}", (0..1000).map(|ms| format!("{ms},-1,0,0")).join("\n"));
    let recording = read(&text, &ReadOptions::default()).unwrap();
    assert!(recording.thigh.len() == 200 && recording.notes()[0].starts_with("kept one row in 5"));
    let mut slow = BodySettings::default();
    slow.sensor_baud = 9600;
    let fault = Recording::from_bytes(text.as_bytes(), &ReadOptions::default(), &slow).unwrap_err();
    assert!(fault.to_string().contains("need 44000 baud, and the line has 9600"), "{fault}");
}

#[test]
fn faults_are_named_with_their_line() {
    let bluetooth = [&[0x55, 0x61][..], &[0; 18]].concat().repeat(10);
    let faults: [(&[u8], &str); 15] = [
        (b"", "no line names the columns"),
        (b"t_s,ax_g,ay_g,az_g\n", "line 1: no complete row"),
        (b"t_s,ax_g,ay_g,az_g\n0,1,0,", "line 1: every cell under az_g is empty"),
        (b"t_ms;ax_mg;ay_mg;az_mg\n980;990;0;0\n1.000;2,178;0;0", "line 3: 2,178 is ambiguous"),
        (b"55 51 03 00\nCOM3 closed", "line 2: \"COM3\" is not a byte"),
        (b"t_s,ax_g,ay_g\n0,1,0", "line 1: the header has no column like az_g"),
        (b"ax_g,ay_g,az_g\n0,1,0", "line 1: this table has no running clock"),
        (b"t_s,ax_g,ay_g,az_g\n0,1,0,0\n\n1,NaN,0,0", "line 4: \"NaN\" under ax_g is not a number"),
        (b"t_s,ax_g,ay_g,az_g\n0,5,1,0,0,0", "line 2: this row has 6 cells"),
        (b"t_s,ax_g,ay_g,az_g\n3,1,0,0\n2,1,0,0\n1,1,0,0", "line 3: time keeps running backwards"),
        (b"t_s,ax_g,ay_g,az_g\n0,1,0,0\n1e9,1,0,0", "this recording is over the limit"),
        (b"t_s,ax,ay,az\n0,2048,0,0", "the acceleration has no unit"),
        (b"t_s,ax_g,ay_g,az_g,note\n0,1,0,0,\"a\nb\"", "line 2: a quote is not closed"),
        (b"t_s,ax_g,ay_g,az_g\n#REF!,1,0,0", "line 2: \"#REF!\" under t_s"),
        (&bluetooth, "this log has WitMotion's Bluetooth framing"),
    ];
    for (bytes, start) in faults {
        let fault = read(bytes, &ReadOptions::default()).unwrap_err();
        assert!(fault.starts_with(start), "{fault}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_bytes_make_a_reader_panic(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        drop(read(&bytes, &ReadOptions::default()));
        drop(crate::KeyMap::parse(&String::from_utf8_lossy(&bytes)));
    }

    #[test]
    fn any_table_is_refused_or_gives_a_waveform_in_order_of_time(
        header in "(t_s|time|ChipTime),(ax_g,ay,az_g,pitch,roll|a_kg,b_kg,c_n,d_kg,e_lb)",
        rows in "((-?[0-9]{1,2}|[0-9]:[0-9]\\.[0-9]|-?1e308)(,(-?[0-2](\\.[0-9])?|-?1e308|é?)){5}\n){1,6}",
    ) {
        if let Ok(recording) = read(format!("{header}\n{rows}"), &ReadOptions::default()) {
            let changes = recording.pin_events(&BodySettings::default(), clock_hz());
            prop_assert!(changes.is_sorted_by_key(|change| change.time_ps));
        }
    }
}
