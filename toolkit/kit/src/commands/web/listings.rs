//! The blocks' listings, in the page's terms.

use dino_netlist::flat::Netlist;
use dino_netlist::listing::{Block, Listing, of_verilog};
use dino_video::Verilog;
use serde_json::{Value, json};
use std::collections::HashMap;

/// Each instance in a user's Verilog, parents first. A model of a vendor's part is not theirs to read.
pub fn blocks_of(verilog: &Verilog, netlist: &Netlist) -> Vec<Block> {
    let mut instances = Vec::from_iter(verilog.instances.iter().map(|it| (&*it.path, &it.module)));
    instances.push(("", &verilog.name));
    instances.sort_by_key(|(path, _)| Vec::from_iter(path.split('.')));
    let block = |(path, module): (&str, &String)| {
        let text = verilog.files.get(verilog.modules.get(module)?)?;
        let verilog = of_verilog(module_in(text, module), path, netlist);
        Some(Block { path: path.into(), module: module.clone(), rust: Vec::new(), verilog })
    };
    instances.into_iter().filter_map(block).collect()
}

/// The part of a file that ends with the module's `endmodule`, and has no other module.
fn module_in<'t>(text: &'t str, module: &str) -> &'t str {
    let mut parts = text.split_inclusive("endmodule");
    parts.find(|part| dino_sources::declares(part, module)).unwrap_or(text)
}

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
