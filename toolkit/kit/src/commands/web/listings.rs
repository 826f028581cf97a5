//! The blocks' listings, in the page's terms.

use dino_netlist::flat::Netlist;
use dino_netlist::listing::{Block, Listing};
use serde_json::{Value, json};
use std::collections::HashMap;

/// The blocks, and the texts that they name by number. `netlist` must have all of their signals.
pub fn of<'b>(blocks: &'b [Block], netlist: &Netlist) -> (Vec<Value>, Vec<&'b str>) {
    let places: HashMap<&str, usize> =
        netlist.signals.iter().map(|signal| signal.path.as_str()).zip(0..).collect();
    let mut texts = Vec::new();
    let mut describe = |listing: &'b Listing| {
        let number = texts.iter().position(|known| *known == listing.text).unwrap_or_else(|| {
            texts.push(listing.text.as_str());
            texts.len() - 1
        });
        let mentions = mentions(listing, &places);
        json!({ "text": number, "mentions": mentions, "logicLine": listing.logic_line })
    };
    let mut described = Vec::new();
    for Block { path, module, rust, verilog } in blocks {
        let (rust, verilog) = (Vec::from_iter(rust.iter().map(&mut describe)), [describe(verilog)]);
        described.push(json!({ "path": path, "module": module, "rust": rust, "verilog": verilog }));
    }
    (described, texts)
}

fn mentions(listing: &Listing, places: &HashMap<&str, usize>) -> Vec<Value> {
    let length = |bytes| str::encode_utf16(&listing.text[bytes]).count();
    let (mut mentions, mut done) = (Vec::new(), 0);
    for mention in &listing.mentions {
        let values = mention.values.iter().map(|it| json!([it.label, places[it.path.as_str()]]));
        let (gap, name) = (length(done..mention.bytes.start), length(mention.bytes.clone()));
        mentions.push(json!([gap, name, values.collect::<Value>()]));
        done = mention.bytes.end;
    }
    mentions
}
