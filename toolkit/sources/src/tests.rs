use super::Folder;
use super::files::Verilog;
use dino_netlist::{Direction, Port};
use std::fs;

const MAP: &str = r#"[ports]
clk = "pixel_clock"
"keys[2]" = "!fire"
"syncs[0]" = "!hsync"
"syncs[1]" = "vsync"
grey = "red green blue"
"#;

fn read(files: &[(&str, &str)]) -> Result<Folder, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    Folder::read(folder.path(), "top", None).map_err(|error| error.to_string())
}

fn adapted(map: &str) -> Result<Verilog, String> {
    let ports =
        [("grey", false, 2, 0), ("syncs", false, 2, 0), ("keys", true, 2, 1), ("clk", true, 1, 0)];
    let ports = ports.map(|(name, is_input, width, lowest)| {
        let direction = if is_input { Direction::Input } else { Direction::Output };
        (Port::new(name, direction, width), lowest)
    });
    let folder = read(&[("top.v", "module top(clk, keys, syncs, grey);"), ("pins.toml", map)])?;
    folder.adapted(ports.into(), &[]).map_err(|error| error.to_string())
}

#[test]
fn only_what_the_top_needs_is_taken_and_each_after_what_it_needs() {
    let top = "`include \"lib/sizes.vh\"\nmodule top; import colours::*; rom #(\"../art/a.mem\") r();\n\
               wire bench; // bench b();\n localparam W = `WIDE; endmodule";
    let folder = read(&[
        ("rtl/main.sv", top),
        ("rtl/lib/sizes.vh", "`define TALL 1"),
        ("rtl/rom.v", "module rom; endmodule"),
        ("old/rom.v", "module rom; endmodule"),
        ("defines.v", "`define WIDE 2"),
        ("colours.sv", "package colours; endpackage"),
        ("bench.v", "module bench; top t(); endmodule"),
        ("art/a.mem", "00"),
    ]);
    let Verilog { sources, files, .. } = folder.unwrap().files().clone();
    assert_eq!(sources, ["defines.v", "colours.sv", "rom.v", "main.sv"]);
    assert_eq!((files.len(), &*files["a.mem"]), (6, "00"));
    assert!(files["main.sv"].contains("\"sizes.vh\"") && files["main.sv"].contains("(\"a.mem\")"));
}

#[test]
fn a_folder_that_cannot_make_a_project_is_refused() {
    let top = ("top.v", "module top; part p(); endmodule");
    for (files, expected) in [
        (&[("a.v", "module other; endmodule")][..], "use --top with one of other"),
        (&[top, ("a.v", "module part;"), ("b.v", "module part;")], "`part` is also in"),
        (&[top, ("my part.v", "module part;")], "rename it"),
        (&[("top.v", "module top;\ninitial $readmemb(\"f.txt\", m);")], ":2: this loads f.txt"),
    ] {
        let error = read(files).err().unwrap();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_project_of_ours_hides_none_of_the_users_files() {
    let folder = tempfile::tempdir().unwrap();
    let (path, old) = (|name| folder.path().join(name), "module top; // old");
    let project = [("top.v", old), ("a.mem", "00")].map(|(name, text)| (name.into(), text.into()));
    dino_files::write_project(
        &path("build"),
        &project.into(),
        &[],
        dino_files::Overwrite::OnlyOurs,
    )
    .unwrap();
    fs::create_dir_all(path("src/rtl")).unwrap();
    fs::write(path("outside.hex"), "// sizes").unwrap();
    fs::write(path("src/a.mem"), "11").unwrap();
    let outside = path("outside.hex").to_string_lossy().replace('\\', "/");
    fs::write(
        path("src/rtl/top.v"),
        format!("module top;\n`include \"{outside}\"\n$readmemh(\"a.mem\", m);"),
    )
    .unwrap();
    let Verilog { files, included, .. } =
        Folder::read(folder.path(), "top", None).unwrap().files().clone();
    assert!(files["top.v"].contains("`include \"outside.hex\""));
    assert_eq!((&*files["a.mem"], &*included[0]), ("11", "outside.hex"));
}

#[test]
fn a_map_renames_slices_inverts_and_ties_off() {
    let verilog = adapted(MAP).unwrap();
    let names: Vec<_> = verilog.ports.iter().map(|port| port.name.as_str()).collect();
    assert_eq!(names, ["pixel_clock", "fire", "hsync", "vsync", "red", "green", "blue"]);
    let lines =
        ["its_keys[1] = ~fire", "its_keys[0] = 1'd0", "hsync = ~its_syncs[0]", "blue = its_grey"];
    assert!(lines.iter().all(|line| verilog.files["top_pins.v"].contains(line)));
}

#[test]
fn each_fault_in_a_map_names_its_line() {
    for (old, new, expected) in [
        ("[ports]", "version = 2\n[pins]", ":1: this is a version 2 file"),
        ("[ports]", "mode = \"4k\"\n[ports]", ":1: there is no mode `4k`"),
        ("clk =", "clock =", ":2: top has no `clock`; it has clk, keys, syncs, grey"),
        ("keys[2]", "keys[0]", ":3: `keys` has only bits 2 to 1"),
        ("\"!fire\"", "2", ":3: 2 does not fit 1 bits"),
        ("!fire", "fire); endmodule", ":3: cannot read `fire);`"),
        ("\"vsync\"", "\"hsync\"", ":5: `hsync` already has a meaning"),
        ("\"vsync\"", "1", ":5: `syncs` is an output"),
        ("\"vsync\"", "\"\"", "top lacks vsync"),
        ("red green", "red[2:1] green", "no port of top is `red[0]`"),
        ("blue\"", "blue\"\n[keys]\nfir = \"F\"", ":8: there is no pin `fir`"),
        ("blue\"", "blue\"\n[keys]\nfire = \"Fire\"", ":8: top: there is no key `Fire`"),
        ("blue\"", "blue\"\n[kinds]\nfire = \"buton\"", ":8: top: `buton` means nothing"),
    ] {
        let error = adapted(&MAP.replace(old, new)).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}
