//! Which names in hand-written Verilog stand for which signals.

use dino_netlist::flat::{Meaning, NamedSignal, Netlist, Node};
use dino_netlist::listing::of_verilog;

/// Each `«name»` must be found as the instance's signal of that name, and each `«name→a,b»` as
/// those signals. No other word may be found, though nearly all are names of signals.
const MODULE: &str = r#"
`define LIMIT count + \
    ff
`ifdef count
`endif
(* keep = count *)
module count import pack::ff; #(parameter «WIDTH» = 8) (input [«WIDTH»-1:0] «x», output reg [7:0] «count»);
    // count
    /* count
       x */
    typedef struct packed { logic x; logic [3:0] ff; } point_t;
    point_t «point» = '{x: «x», ff: 8'hff + 8'h ff + 'x + 1e3};
    wire «\odd+name→odd+name» = `count + «point».x + «cells[2]» + cells[«x»] + «child.x»;
    function automatic [7:0] twice(input [7:0] x, ff);
        point_t point;
        twice = x + ff + point + «count»;
    endfunction
    always @(*) begin : count_up
        reg «x→count_up.x»;
        «x→count_up.x» = «ff» ? «count» : twice(«ff», 1);
        $display("count \" x", «count»);
    end
    always @(posedge clock or negedge «ff») begin : count_down
        «count» <= «ff» ? «ending» : «count»;
        for (int x = 0; x < 4; x++) «count» <= x;
    end
    for (genvar i = 0; i < 2; i++) begin : ff
        wire «count→ff[0].count,ff[1].count» = «x»[i];
    end : ff
    count #(.WIDTH(«WIDTH»)) child (.«x→child.x»(«count»), .«ff→child.ff», .count(«x»));
endmodule
"#;

const SIGNALS: &str = "WIDTH x count ff hff e3 i point ending odd+name cells[2] twice display \
    pack keep child.x child.ff count_up count_up.x ff[0].count ff[1].count";

#[test]
fn each_name_in_hand_written_verilog_finds_its_own_signal_and_no_other_word_finds_one() {
    let (mut text, mut expected) = (String::new(), Vec::new());
    for piece in MODULE.split('«') {
        let Some((marked, rest)) = piece.split_once('»') else {
            text += piece;
            continue;
        };
        let (name, signals) = marked.split_once('→').unwrap_or((marked, marked));
        let paths = Vec::from_iter(signals.split(',').map(|it| format!("top.inner.{it}")));
        expected.push((text.len(), name, paths));
        text += name;
        text += rest;
    }
    let mut netlist = Netlist::default();
    let node = netlist.graph.add(Node::Constant(0), 1);
    for name in SIGNALS.split_whitespace() {
        for path in [format!("top.inner.{name}"), format!("top.{name}")] {
            let (rust_path, meaning) = (path.clone(), Meaning::Unsigned);
            netlist.signals.push(NamedSignal { path, rust_path, node, meaning });
        }
    }
    let listing = of_verilog(&text, "top.inner", &netlist);
    let mut found = Vec::new();
    for mention in listing.mentions {
        let paths = Vec::from_iter(mention.values.into_iter().map(|value| value.path));
        found.push((mention.bytes.start, &text[mention.bytes], paths));
    }
    assert_eq!(found, expected);
    assert!(text.lines().nth(listing.logic_line - 1).unwrap().contains("always @(*)"));
}

#[test]
fn verilog_that_is_cut_short_anywhere_is_still_read() {
    for (end, _) in MODULE.char_indices() {
        assert_eq!(of_verilog(&MODULE[..end], "", &Netlist::default()).text, MODULE[..end]);
    }
}
