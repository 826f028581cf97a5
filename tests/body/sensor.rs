//! `dino sensor`, and what all the commands refuse.

use crate::{assert_fails, dino, recordings, results};

#[test]
fn moves_are_listed_one_a_line_under_the_packet_counts() {
    let folder = recordings();
    let thigh = results(&mut dino(&folder, "sensor thigh.csv"));
    assert_eq!(thigh, "packets: 280 accepted, 0 rejected\n0.35 jump\n1.01 duck\n");
    let mat = results(&mut dino(&folder, "sensor mat25.csv"));
    assert!(mat.ends_with("weight: 25.0 kg\n5.10 jump\n5.83 duck\n"), "{mat}");
}

#[test]
fn thresholds_come_from_flags_and_from_the_config_file() {
    let folder = recordings();
    std::fs::write(folder.path().join("dino.toml"), "duck_degrees = 20").unwrap();
    let listed = results(&mut dino(&folder, "sensor thigh.csv --config dino.toml --push-g 2.5"));
    assert_eq!(listed, "packets: 280 accepted, 0 rejected\n");
}

#[test]
fn a_plot_shows_the_thresholds_and_the_moves() {
    let folder = recordings();
    results(&mut dino(&folder, "sensor thigh.csv --jump-g 0.3 --plot plots/thigh.SVG"));
    results(&mut dino(&folder, "sensor mat120.csv --plot mat.svg"));
    for (name, labels) in [
        ("plots/thigh.SVG", ["jump_g 0.3", "duck_degrees 56.25", "jump", "duck"]),
        ("mat.svg", ["W 120 kg", "punch_g 1", "jump", "duck"]),
    ] {
        let text = std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(labels.iter().all(|label| text.lines().any(|line| line == *label)), "{name}");
    }

    results(&mut dino(&folder, "sensor thigh.csv --plot"));
    let picture = image::open(folder.path().join("sensor.png")).unwrap().to_rgb8();
    // Near the top, a move's band is all that is not grey.
    let is_tinted = |x: &u32| picture[(*x, 30)][0] != picture[(*x, 30)][2];
    let tinted = (300..picture.width()).filter(is_tinted).count() as f64;
    let share_of_the_time = tinted / f64::from(picture.width() - 290);
    assert!((0.37..0.43).contains(&share_of_the_time), "{share_of_the_time}");
}

#[test]
fn bad_input_exits_with_2_and_names_its_cause() {
    let folder = recordings();
    std::fs::write(folder.path().join("bad.csv"), "t_s,ax_g,ay_g,az_g\n0,-1,0,0\n1,x,0,0").unwrap();
    std::fs::write(folder.path().join("keys.toml"), "\nhop = 'a'").unwrap();
    let faults = [
        ("sensor bad.csv", "bad.csv:3: \"x\" under ax_g"),
        ("sensor none.csv", "none.csv: cannot read"),
        ("sensor thigh.csv --plot plot.jpg", "must end in .png or .svg"),
        ("sensor thigh.csv --axis w", "x, y or z"),
        ("sensor thigh.csv --sensor-baud 9600", "need 22000 baud"),
        ("sim --sensor mat25.csv", "give it to --mat"),
        ("sim --mat thigh.csv", "give it to --sensor"),
        ("sim --sensor thigh.csv --sensor-block false", "set sensor_block to true"),
        ("sim --mat mat25.csv --mat-block false", "set mat_block to true"),
        ("play --sensor no-such-port", "no-such-port: cannot open this serial port"),
        ("bridge no-such-port", "no-such-port: cannot open this serial port"),
        ("bridge no-such-port --keys keys.toml", "keys.toml:2: there is no move \"hop\""),
    ];
    for (arguments, words) in faults {
        assert_fails(&mut dino(&folder, arguments), 2, words);
    }
}
