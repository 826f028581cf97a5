use crate::body::serial::PacketParser;
use dino_netlist::prelude::*;

const HEADER: u64 = 0x55;
const KIND_FAMILY: u64 = 0x50;
const CHECKSUM_PLACE: u64 = 10;

/// Sends the parser valid packets of any contents, with any pauses.
#[block]
pub struct CleanStream {
    pub sends: In<bool>,
    pub contents: In<Bits<8>>,
    place: Register<Bits<4>>,
    sum: Register<Bits<8>>,
    parser: PacketParser,
}

#[logic]
impl CleanStream {
    fn logic() {
        let data = match place {
            0 => HEADER,
            1 => KIND_FAMILY | (contents & 0x0f),
            CHECKSUM_PLACE => sum,
            _ => contents,
        };
        parser = In { reset: false, received: sends, data };
        let ends = sends && place == CHECKSUM_PLACE;
        if sends {
            next.place = if ends { 0 } else { place + 1 };
            next.sum = if ends { 0 } else { sum + data };
        }

        assert!(
            parser.accepted == ends,
            "the parser accepts every valid packet of a clean stream, and no more"
        );
        cover!(ends && data == HEADER, "a checksum looks like a header");
    }
}
