//! What the page is told about a design. `page/description.d.ts` says what each part means.

use super::{listings, signals};
use crate::session::Session;
use dino_engine::engine::ClockTiming;
use dino_engine::engine::Wasm;
use dino_netlist::flat::Netlist;
use dino_netlist::listing::Block;
use dino_rig::Rig;
use dino_video::Kind;
use dino_video::VideoDesign;
use serde_json::{Value, json};
use std::path::Path;

/// The states of the toolkit's painter from its first slot to its last.
const PAINTING_STEPS: [&str; 3] = ["Select", "Fetch", "Blit"];

pub fn of(session: &Session, blocks: &[Block], rig: &mut Rig, wasm: &Wasm) -> Value {
    let (design, times, mode, (width, height)) =
        (&session.design, rig.timetable(), rig.mode(), rig.size());
    let netlist = rig.engine().expect("the module was made from it").netlist();
    let (pins, across, down) = (design.pins(), mode.horizontal, mode.vertical);
    let bits = |name| pins.named(name).map_or(0, |pin| pin.width);
    let clocks = netlist
        .clocks
        .iter()
        .zip(&wasm.clocks)
        .map(|(name, timing)| json!({ "name": name, "timing": timing_of(*timing) }));
    let controls = pins.controls().iter().map(|it| {
        json!({ "name": it.name, "pin": it.pin, "bit": it.bit, "kind": word(it.kind), "keys": it.keys })
    });
    let all_pins = pins.all().iter().map(|it| {
        json!({ "name": it.name, "width": it.width, "kind": word(it.kind), "purpose": it.purpose })
    });
    // Where a sheet lies is no business of those who are sent the page.
    let setting = |(key, value): &(String, String)| match Path::new(value).file_name() {
        Some(name) if Path::new(value).is_absolute() => json!([key, name.to_string_lossy()]),
        _ => json!([key, value]),
    };
    let (blocks, texts) = listings::of(blocks, netlist);
    let (signals, sources) = signals::of(design.rust(), netlist, wasm);
    json!({
        "switchesOn": session.hookup.switches,
        "setLines": session.settings.iter().map(setting).collect::<Value>(),
        "pins": all_pins.collect::<Value>(),
        "controls": controls.collect::<Value>(),
        "raster": {
            "width": width,
            "height": height,
            "visibleClocks": across.visible,
            "lineClocks": across.total(),
            "clocksToPicture": across.sync + across.back_porch,
            "linesToPicture": down.sync + down.back_porch,
            "syncLevels": u8::from(across.sync_is_high) + 2 * u8::from(down.sync_is_high),
            "colourBits": (["red", "green", "blue"].map(bits)),
            "hasDe": bits("de") > 0,
        },
        "times": {
            "releasePs": times.release_ps,
            "originPs": times.origin_ps,
            "framePs": times.frame_ps,
            "pixelPs": times.pixel_clock.period_ps(),
            "resetPulsePs": times.reset_pulse_ps,
            "soundClock": times.sound_clock.map(timing_of),
        },
        "clocks": clocks.collect::<Value>(),
        "cells": {
            "stateCount": wasm.state_cells,
            "collision": wasm.collision,
            "logs": wasm.logs,
        },
        "signals": signals,
        "sources": sources,
        "memories": memories(netlist, wasm),
        "pages": pages(design, netlist),
        "blocks": blocks,
        "texts": texts,
    })
}

fn word(kind: Kind) -> String {
    format!("{kind:?}").to_lowercase()
}

fn timing_of(clock: ClockTiming) -> Value {
    json!({ "periodPs": clock.period_ps(), "firstPs": clock.time_of(0) })
}

fn memories(netlist: &Netlist, wasm: &Wasm) -> Value {
    let described = netlist.memories.iter().zip(&wasm.memories).map(|(memory, (cell, bytes))| {
        json!({ "path": memory.path, "cell": cell, "depth": memory.depth, "wordBytes": bytes })
    });
    described.collect()
}

fn pages(design: &VideoDesign, netlist: &Netlist) -> Option<Value> {
    let pages = design.pages.as_ref()?;
    let step = design.painter.and_then(|video| netlist.signal(&format!("{video}.painter.step")));
    Some(json!({
        "columns": pages.columns,
        "rows": pages.rows,
        "banks": pages.banks,
        "front": pages.front,
        "palette": pages.palette,
        "lighting": pages.lighting,
        "colourBits": pages.colour_bits,
        "painter": step.map(|step| json!({ "step": step.path, "busySteps": PAINTING_STEPS })),
    }))
}
