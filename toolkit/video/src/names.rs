//! What people and makers call the pins of a board. Boards are imported by these names, and the ports
//! of a user's design are recognized by them.
//!
//! Each table has [stems](split) between spaces, the surest first.
#![allow(missing_docs)]

pub const CLOCKS: &str = "clk clock sysclk sysclock gclk fpgaclk maxclk clkin clkosc osc";
pub const RESETS: &str = "cpuresetn btncpureset resetn rstn sysrstn sysresetn ckrst nreset nrst \
    btnrstn btnresetn keyrstn keyresetn btnrst btnreset keyrst keyreset reset rst sysrst sysreset \
    cpureset resetbtn rstbtn resetbutton arst arstn areset aresetn clr clrn resetl rstl resetb rstb";
pub const COLOURS: [&str; 3] = [
    "vgar vgared videored vdacr red pixr pixelr rgbr redvga rvga r",
    "vgag vgagreen videogreen vdacg green vgagrn grn pixg pixelg rgbg greenvga gvga g",
    "vgab vgablue videoblue vdacb blue vgablu blu pixb pixelb rgbb bluevga bvga b",
];
pub const SYNCS: [&str; 2] = [
    "vgahs vgahsync videohsync hsync hs hsyncn vgahsyncn horizsync horsync horizontalsync hsyn hsynq hsynch vgah synch",
    "vgavs vgavsync videovsync vsync vs vsyncn vgavsyncn vertsync versync verticalsync vsyn vsynq vsynch vgav syncv",
];
/// All three colours in one bus, with red at the top.
pub const PACKED_COLOURS: &str =
    "vgargb videorgb rgb rrggbb rgbport vgadata vgacolor vgacolour disprgb color colour pixel vga";
/// How the names begin of a video chip's own pins, and how they go on.
pub const VIDEO_CHIPS: [&str; 5] = ["vga", "video", "vdac", "vgadac", "dac"];
pub const CHIP_BLANKING: &str = "blankn nblank blank de";
pub const CHIP_CLOCKS: &str = "clk clock pclk pixclk";
pub const CHIP_SYNCS: &str = "syncn nsync sync";
/// A button may be named as one of these, and then one of [`DIRECTIONS`].
pub const BUTTONS: [&str; 4] = ["btn", "key", "button", "pb"];
pub const DIRECTIONS: [&str; 5] = ["u up", "d down", "l left", "r right", "center centre"];
pub const BUTTON_ROWS: &str = "btn key button btnn keyn pb btns keys buttons";
pub const SWITCH_ROWS: &str = "sw switch switches dipsw dip dipswitch";
pub const LED_ROWS: &str = "led ledr leds ledg ledn ld";

/// A name's stem and its index: `vgar` and 3 for `VGA_R[3]`, `oVGA_R3` and `o_vga_r3`.
pub fn split(name: &str) -> (String, Option<usize>) {
    let after_direction =
        name.strip_prefix(['i', 'o']).filter(|it| it.starts_with(char::is_uppercase));
    let name = after_direction.unwrap_or(name).to_lowercase();
    let name = ["i_", "o_", "io_", "in_", "out_"]
        .iter()
        .find_map(|it| name.strip_prefix(it))
        .unwrap_or(&name);
    let numbered = name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    let (stem, index) = name.split_once('[').unwrap_or(numbered);
    let stem =
        ["_i", "_o", "_out", "_pin"].iter().find_map(|it| stem.strip_suffix(it)).unwrap_or(stem);
    (stem.replace(['-', '_', ' '], ""), index.trim_end_matches(']').parse().ok())
}

/// Where a name's stem is in a table.
pub fn rank(table: &str, name: &str) -> Option<usize> {
    let stem = split(name).0;
    table.split(' ').position(|known| known == stem)
}

/// A name's words, in lower case: `o`, `vga` and `hs` for `oVGA_HS`.
pub fn words(name: &str) -> Vec<String> {
    let (letters, mut spaced) = (Vec::from_iter(name.chars()), String::new());
    for (index, letter) in letters.iter().enumerate() {
        let is_lower = |at: usize| letters.get(at).is_some_and(char::is_ascii_lowercase);
        if letter.is_ascii_uppercase() && index > 0 && (is_lower(index - 1) || is_lower(index + 1))
        {
            spaced.push('_');
        }
        spaced.push(letter.to_ascii_lowercase());
    }
    spaced.split('_').filter(|word| !word.is_empty()).map(String::from).collect()
}

/// If some of a name's words are in a table, its other words: `main` for `main_h_sync`.
pub fn around(table: &str, name: &str) -> Option<Vec<String>> {
    let mut words = words(name);
    let count = words.len();
    let mut runs =
        (1..=count).rev().flat_map(|length| (length..=count).map(move |end| end - length..end));
    words.drain(runs.find(|run| rank(table, &words[run.clone()].concat()).is_some())?);
    Some(words)
}

/// Each of `starts` before each of the words of `ends`, as a table.
pub fn combined(starts: &[&str], ends: &str) -> String {
    let names =
        starts.iter().flat_map(|start| ends.split(' ').map(move |end| [start, end].concat()));
    names.collect::<Vec<_>>().join(" ")
}

pub fn is_oscillator(name: &str) -> bool {
    let letters = split(name).0.replace(|it: char| it.is_ascii_digit(), "");
    let stem = letters.trim_end_matches("hz").trim_end_matches('m');
    CLOCKS.split(' ').any(|known| known == stem)
}

/// The rate in a name such as `CLOCK_50`, `MAX10_CLK1_50` or `CLK100MHZ`.
pub fn hertz_in(name: &str) -> Option<u64> {
    let name = name.to_lowercase();
    let end = name.split('[').next()?.trim_end_matches("hz").trim_end_matches(['m', '_']);
    let megahertz: u64 = end.rsplit(|it: char| !it.is_ascii_digit()).next()?.parse().ok()?;
    (8..=200).contains(&megahertz).then_some(megahertz * 1_000_000)
}

/// As an active-low pin's name does. The n of a word does not count.
pub fn ends_in_n(name: &str) -> bool {
    let stem = split(name).0;
    stem.ends_with('n') && !["btn", "button", "down"].iter().any(|word| stem.ends_with(word))
}

/// Whether a button or a reset of this name is low when it is pressed, on most boards.
pub fn is_usually_low(name: &str) -> bool {
    ends_in_n(name)
        || rank("key btncpureset ckrst nreset nrst resetl rstl resetb rstb", name).is_some()
}

/// `Up`, `Down`, `Left` or `Right`, for a name such as `btnU` or `move_up`.
pub fn arrow_in(name: &str) -> Option<&'static str> {
    let mut arrows = ["Up", "Down", "Left", "Right"].into_iter().zip(DIRECTIONS);
    let points = |(arrow, words): &(&str, &str)| {
        name.split('_').any(|word| word.eq_ignore_ascii_case(arrow))
            || rank(&combined(&BUTTONS, words), name).is_some()
    };
    arrows.find(points).map(|(arrow, _)| arrow)
}

/// The bits of red, green and blue in one bus, if its width is a usual one.
pub fn packed_widths(bits: usize) -> Option<[usize; 3]> {
    match bits {
        8 => Some([3, 3, 2]),
        16 => Some([5, 6, 5]),
        _ => bits.is_multiple_of(3).then_some([bits / 3; 3]),
    }
}
