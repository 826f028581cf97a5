use dino_netlist::prelude::*;

const HEADER: u64 = 0x55;
/// The high four bits of every packet's kind.
const KIND_FAMILY: u64 = 0x5;
/// A packet without its checksum.
const WINDOW_BYTES: usize = 10;
const NEWEST: usize = WINDOW_BYTES - 1;

/// Finds WitMotion packets: 0x55, a kind, four 16-bit words low byte first, and the sum of those.
///
/// The header is not escaped, so a parser that counts bytes from it can lock onto the wrong one.
/// This one has no such state. It keeps the last ten bytes and their sum, and tries every new byte
/// as their checksum: a lost or damaged byte costs its own packet and no other.
///
/// About one lost byte in 500 leaves a wrong packet with a right sum. Trust no single packet.
#[derive(LogicBlock, Documented, Default)]
pub struct PacketParser {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// High for one clock with each byte.
    pub received: Signal<In, Bit>,
    pub data: Signal<In, Bits<8>>,
    /// High on the clock of a packet's last byte. The other outputs are valid only then.
    pub accepted: Signal<Out, Bit>,
    pub kind: Signal<Out, Bits<8>>,
    /// The first word.
    pub x: Signal<Out, Bits<16>>,
    /// The second word.
    pub y: Signal<Out, Bits<16>>,
    /// The third word.
    pub z: Signal<Out, Bits<16>>,
    /// The last ten bytes, oldest first.
    window: [Register<Bits<8>>; WINDOW_BYTES],
    sum: Register<Bits<8>>,
}

#[circuit]
impl Logic for PacketParser {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sum);
        for i in 0..WINDOW_BYTES {
            self.window[i].clock.next = self.clock.val();
            self.window[i].d.next = self.window[i].q.val();
        }

        self.kind.next = self.window[1].q.val();
        self.x.next = (bit_cast::<16, 8>(self.window[3].q.val()) << 8)
            | bit_cast::<16, 8>(self.window[2].q.val());
        self.y.next = (bit_cast::<16, 8>(self.window[5].q.val()) << 8)
            | bit_cast::<16, 8>(self.window[4].q.val());
        self.z.next = (bit_cast::<16, 8>(self.window[7].q.val()) << 8)
            | bit_cast::<16, 8>(self.window[6].q.val());
        self.accepted.next = self.received.val()
            & (self.window[0].q.val() == HEADER)
            & (self.kind.val().get_bits::<4>(4) == KIND_FAMILY)
            & (self.sum.q.val() == self.data.val());

        if self.received.val() {
            for i in 0..NEWEST {
                self.window[i].d.next = self.window[i + 1].q.val();
            }
            self.window[NEWEST].d.next = self.data.val();
            self.sum.d.next = self.sum.q.val() - self.window[0].q.val() + self.data.val();
        }

        // No packet starts inside an accepted one, except at its last byte: that is the next
        // header, if a byte was lost and the sum came right by chance.
        if self.accepted.val() | self.reset.val() {
            for i in 0..NEWEST {
                self.window[i].d.next = 0.into();
            }
            self.window[NEWEST].d.next = self.data.val();
            self.sum.d.next = self.data.val();
        }
    }
}
