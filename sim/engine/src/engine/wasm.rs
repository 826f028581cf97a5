//! Writes an engine as a WebAssembly module, from the same functions as its native code.

use super::code::{Function, Op, Place, Step, Value};
use super::running::Engine;
use super::{ClockTiming, codegen};
use crate::Error;
use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, DataSection, ElementSection, Elements, ExportKind,
    ExportSection, FunctionSection, InstructionSink, MemArg, MemArgTarget, MemorySection,
    MemoryType, Module, RefType, TableSection, TableType, TypeSection, ValType,
};

const PAGE_BYTES: u64 = 1 << 16;
/// What browsers allow in one function.
const MOST_LOCALS: u32 = 50_000;
/// A burst that has run less than this would cost a browser more to load than it saves.
const USEFUL_EDGES_PER_NODE: u64 = 20;
/// The data leaves out a stretch of this many cells if they are all 0.
const DATA_GRAIN_CELLS: usize = 32;

/// A circuit at power-up, and where things are in its `memory`, counted in cells of 8 bytes.
///
/// It exports two functions, each of two `i64`s, the second unused:
/// - `run` takes a time, and gives 0 when it has run every edge before that. Otherwise it is to be
///   called again, unless it gave a collision. Set each log's count to 0 before each call.
/// - `observe` fills in the cells of the signals that are neither inputs nor registers.
#[allow(missing_docs)]
pub struct Wasm {
    pub module: Vec<u8>,
    /// A copy of the first cells, this many, is a snapshot.
    pub state_cells: usize,
    /// The bit of `run`'s result for a collision, and the cell with the memory's number.
    pub collision: (u64, usize),
    /// For each watch: a count, and then an edge and a value for each change.
    pub logs: Vec<usize>,
    /// In the netlist's order. An input's cell may be written between runs.
    pub signals: Vec<usize>,
    /// Likewise, each with the bytes in a word.
    pub memories: Vec<(usize, usize)>,
    /// Likewise.
    pub clocks: Vec<ClockTiming>,
}

impl Engine {
    /// It has the bursts that this engine has found of use so far, and will find no more.
    pub fn to_wasm(&self) -> Result<Wasm, Error> {
        let (program, layout) = (self.machine.program(), &self.machine.program().layout);
        let (observe, signals) = codegen::observer(program);
        let (mut functions, mut cells) =
            (vec![codegen::schedule(program), observe], program.power_up());
        cells[layout.reaction] = functions.len() as u64;
        functions.push(codegen::reaction(program));
        for (clock, pacing) in layout.pacing.iter().enumerate() {
            cells[pacing.edges_to_survey] = u64::MAX;
            cells[pacing.function] = functions.len() as u64;
            functions.push(codegen::edges(program, clock));
            let bursts = self.machine.bursts(clock).zip(&self.machine.cells()[pacing.burst_uses..]);
            let useful = bursts.filter(|(burst, edges)| {
                **edges >= burst.all_nodes() as u64 * USEFUL_EDGES_PER_NODE
            });
            for (slot, (burst, _)) in useful.enumerate() {
                program.enter_burst(&mut cells, clock, slot, &burst.hot, functions.len() as u64);
                functions.push(codegen::burst(program, clock, burst));
            }
        }
        if functions.iter().any(|function| function.local_count > MOST_LOCALS) {
            let name = &program.netlist.name;
            return Err(Error::Usage(format!(
                "{name} is too large for a browser, which allows about {MOST_LOCALS} operations"
            )));
        }
        let cell_count = signals.iter().map(|cell| cell + 1).fold(cells.len(), usize::max);
        let bytes = program.netlist.memories.iter().map(|it| super::layout::word_bytes(it.width));
        Ok(Wasm {
            module: module(&functions, &cells, cell_count),
            state_cells: layout.state_count,
            collision: (super::layout::status::COLLISION, layout.collision),
            logs: layout.logs.clone(),
            signals,
            memories: layout.memories.iter().copied().zip(bytes).collect(),
            clocks: program.timings.clone(),
        })
    }
}

/// Every function has one type, and its place in the one table is its own number.
fn module(functions: &[Function], cells: &[u64], cell_count: usize) -> Vec<u8> {
    let mut types = TypeSection::new();
    types.ty().function([ValType::I64; 2], [ValType::I64]);
    let (mut declarations, mut code) = (FunctionSection::new(), CodeSection::new());
    for function in functions {
        declarations.function(0);
        code.function(&translate(function));
    }
    let (mut tables, minimum) = (TableSection::new(), functions.len() as u64);
    let (element_type, maximum) = (RefType::FUNCREF, Some(minimum));
    tables.table(TableType { element_type, minimum, maximum, table64: false, shared: false });
    let mut elements = ElementSection::new();
    let numbers = Elements::Functions((0..functions.len() as u32).collect());
    elements.active(None, &ConstExpr::i32_const(0), numbers);

    let (mut memories, minimum) =
        (MemorySection::new(), (cell_count as u64 * 8).div_ceil(PAGE_BYTES));
    let (maximum, page_size_log2) = (Some(minimum), None);
    memories.memory(MemoryType {
        minimum,
        maximum,
        memory64: false,
        shared: false,
        page_size_log2,
    });
    let (mut data, mut first) = (DataSection::new(), 0);
    let grains: Vec<&[u64]> = cells.chunks(DATA_GRAIN_CELLS).collect();
    for stretch in grains.split(|grain| grain.iter().all(|&cell| cell == 0)) {
        if !stretch.is_empty() {
            let bytes: Vec<u8> = stretch.concat().iter().flat_map(|it| it.to_le_bytes()).collect();
            data.active(0, &ConstExpr::i32_const((first * DATA_GRAIN_CELLS * 8) as i32), bytes);
        }
        first += stretch.len() + 1;
    }

    let mut exports = ExportSection::new();
    exports.export("run", ExportKind::Func, 0).export("observe", ExportKind::Func, 1);
    exports.export("memory", ExportKind::Memory, 0);
    let mut module = Module::new();
    module.section(&types).section(&declarations).section(&tables).section(&memories);
    module.section(&exports).section(&elements).section(&code).section(&data);
    module.finish()
}

fn translate(source: &Function) -> wasm_encoder::Function {
    let mut function = wasm_encoder::Function::new([(source.local_count - 2, ValType::I64)]);
    let (sink, mut open) = (&mut function.instructions(), 0);
    for step in &source.steps {
        match step {
            Step::Declare(local, new) | Step::Set(local, new) => {
                value(sink, new).local_set(local.0)
            }
            Step::Store(place, new) => {
                let at = address(sink, place);
                match place.bytes {
                    1 => value(sink, new).i64_store8(at),
                    2 => value(sink, new).i64_store16(at),
                    4 => value(sink, new).i64_store32(at),
                    _ => value(sink, new).i64_store(at),
                }
            }
            Step::Block => sink.block(BlockType::Empty),
            Step::Loop => sink.loop_(BlockType::Empty),
            Step::End => sink.end(),
            Step::Jump(label) => sink.br(open - 1 - label.0 as u32),
            Step::JumpIf(test, label) => condition(sink, test).br_if(open - 1 - label.0 as u32),
            Step::Return(result) => value(sink, result).return_(),
            Step::Rare => sink,
        };
        open += u32::from(matches!(step, Step::Block | Step::Loop));
        open -= u32::from(matches!(step, Step::End));
    }
    sink.end();
    function
}

type Sink<'a, 'b> = &'a mut InstructionSink<'b>;

fn address(sink: Sink, place: &Place) -> MemArg {
    match place.index {
        Value::Number(0) => sink.i32_const(0),
        _ => value(sink, &place.index).i32_wrap_i64(),
    };
    let (offset, align) = (place.offset as u64, place.bytes.ilog2());
    MemArg { offset, align, target: MemArgTarget::Memory(0), ordering: None }
}

/// Pushes an `i32` that is 0 only if `test` is.
fn condition<'a, 'b>(sink: Sink<'a, 'b>, test: &Value) -> Sink<'a, 'b> {
    if let Some(opposite) = test.negated() {
        return condition(sink, opposite).i32_eqz();
    }
    match test {
        Value::Binary(Op::Equal, operands) => values(sink, &operands[..]).i64_eq(),
        Value::Binary(Op::NotEqual, operands) => values(sink, &operands[..]).i64_ne(),
        Value::Binary(Op::Less, operands) => values(sink, &operands[..]).i64_lt_u(),
        Value::Binary(Op::AtMost, operands) => values(sink, &operands[..]).i64_le_u(),
        Value::Binary(Op::SignedLess, operands) => values(sink, &operands[..]).i64_lt_s(),
        Value::Binary(Op::SignedAtMost, operands) => values(sink, &operands[..]).i64_le_s(),
        _ => value(sink, test).i64_const(0).i64_ne(),
    }
}

fn values<'a, 'b>(sink: Sink<'a, 'b>, all: &[Value]) -> Sink<'a, 'b> {
    all.iter().fold(sink, value)
}

/// Pushes an `i64`.
fn value<'a, 'b>(sink: Sink<'a, 'b>, source: &Value) -> Sink<'a, 'b> {
    match source {
        Value::Number(number) => sink.i64_const(*number as i64),
        Value::Local(local) => sink.local_get(local.0),
        Value::Load(place) => match (address(sink, place), place.bytes) {
            (at, 1) => sink.i64_load8_u(at),
            (at, 2) => sink.i64_load16_u(at),
            (at, 4) => sink.i64_load32_u(at),
            (at, _) => sink.i64_load(at),
        },
        Value::Binary(op, operands) => match op {
            Op::Add => values(sink, &operands[..]).i64_add(),
            Op::Subtract => values(sink, &operands[..]).i64_sub(),
            Op::Multiply => values(sink, &operands[..]).i64_mul(),
            Op::Divide => values(sink, &operands[..]).i64_div_u(),
            Op::And => values(sink, &operands[..]).i64_and(),
            Op::Or => values(sink, &operands[..]).i64_or(),
            Op::Xor => values(sink, &operands[..]).i64_xor(),
            Op::ShiftLeft => values(sink, &operands[..]).i64_shl(),
            Op::ShiftRight => values(sink, &operands[..]).i64_shr_u(),
            Op::Equal
            | Op::NotEqual
            | Op::Less
            | Op::AtMost
            | Op::SignedLess
            | Op::SignedAtMost => condition(sink, source).i64_extend_i32_u(),
        },
        Value::Select(parts) => condition(values(sink, &parts[1..]), &parts[0]).select(),
        Value::CountOnes(operand) => value(sink, operand).i64_popcnt(),
        Value::Call(parts) => {
            value(values(sink, &parts[1..]), &parts[0]).i32_wrap_i64().call_indirect(0, 0)
        }
    }
}
