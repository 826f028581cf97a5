//! A DVI receiver's decoder, from section 3.3 of the specification.

use super::monitor::Pins;

/// The symbols for control bits 0 to 3, with the first bit sent on the right.
const CONTROL: [u32; 4] = [0b1101010100, 0b0010101011, 0b0101010100, 0b1010101011];

/// Decodes words of a red, a green and a blue symbol, and checks each lane's DC balance.
pub fn decode(words: &[u32]) -> Vec<Pins> {
    let mut disparities = [0; 3];
    let decode_word = |word: &u32| {
        let symbols = [20, 10, 0].map(|shift| word >> shift & 0x3ff);
        match symbols.map(|symbol| CONTROL.iter().position(|&control| control == symbol)) {
            [Some(0), Some(0), Some(syncs)] => {
                disparities = [0; 3];
                Pins {
                    hsync: syncs & 1 != 0,
                    vsync: syncs & 2 != 0,
                    de: Some(false),
                    colour: [0; 3],
                }
            }
            [None, None, None] => {
                for (disparity, symbol) in disparities.iter_mut().zip(symbols) {
                    *disparity += 2 * symbol.count_ones().cast_signed() - 10;
                    assert!(disparity.abs() <= 8, "a lane has drifted by {disparity} bits");
                }
                Pins { hsync: false, vsync: false, de: Some(true), colour: symbols.map(byte_of) }
            }
            lanes => panic!("the lanes disagree about the blanking: {lanes:?}"),
        }
    };
    let mut pins: Vec<_> = words.iter().map(decode_word).collect();
    // Through a line of the picture, the syncs stay as they were last sent.
    for at in 1..pins.len() {
        if pins[at].de == Some(true) {
            (pins[at].hsync, pins[at].vsync) = (pins[at - 1].hsync, pins[at - 1].vsync);
        }
    }
    pins
}

fn byte_of(symbol: u32) -> u8 {
    let code = (if symbol & 0x200 == 0 { symbol } else { !symbol }) as u8;
    let changes = code ^ (code << 1);
    if symbol & 0x100 == 0 { changes ^ 0xfe } else { changes }
}
