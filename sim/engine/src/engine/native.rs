//! Translates a function for Cranelift. It takes the cells' address before its two arguments.

use super::code::{Function, Op, Place, Step, Value};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, MemFlagsData, Signature, UserFuncName};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};

struct Translator<'a> {
    builder: FunctionBuilder<'a>,
    cells: ir::Value,
    locals: Vec<Variable>,
    /// The value of each local that is never set again. Cranelift's variables cost far more.
    fixed: Vec<Option<ir::Value>>,
    /// Where a jump to each open label goes, and whether that is the top of a loop.
    labels: Vec<(ir::Block, bool)>,
    /// The block being filled has no jump at its end yet.
    is_open: bool,
}

pub fn translate(source: &Function, target: TargetFrontendConfig) -> ir::Function {
    let mut signature = Signature::new(target.default_call_conv);
    signature.params.extend([target.pointer_type(), I64, I64].map(AbiParam::new));
    signature.returns.push(AbiParam::new(I64));
    let mut function = ir::Function::with_name_signature(UserFuncName::default(), signature);
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut function, &mut context);
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    builder.seal_block(entry);
    let locals: Vec<_> = (0..source.local_count).map(|_| builder.declare_var(I64)).collect();
    let [cells, first, second] = [0, 1, 2].map(|index| builder.block_params(entry)[index]);
    builder.def_var(locals[0], first);
    builder.def_var(locals[1], second);
    let (fixed, labels) = (vec![None; locals.len()], Vec::new());
    let mut translator = Translator { builder, cells, locals, fixed, labels, is_open: true };
    for (step, is_final) in source.steps.iter().zip(final_declarations(source)) {
        translator.step(step, is_final);
    }
    translator.builder.finalize(target);
    function
}

/// For each step, whether it declares a local that keeps its value.
fn final_declarations(source: &Function) -> Vec<bool> {
    let mut is_set_later = vec![false; source.local_count as usize];
    let mut is_final = vec![false; source.steps.len()];
    for (at, step) in source.steps.iter().enumerate().rev() {
        match step {
            Step::Set(local, _) => is_set_later[local.0 as usize] = true,
            Step::Declare(local, _) => {
                is_final[at] = !std::mem::take(&mut is_set_later[local.0 as usize]);
            }
            _ => {}
        }
    }
    is_final
}

impl Translator<'_> {
    fn step(&mut self, step: &Step, is_final: bool) {
        match step {
            Step::Declare(local, value) if is_final => {
                self.fixed[local.0 as usize] = Some(self.value(value));
            }
            Step::Declare(local, value) | Step::Set(local, value) => {
                let value = self.value(value);
                self.fixed[local.0 as usize] = None;
                self.builder.def_var(self.locals[local.0 as usize], value);
            }
            Step::Store(place, value) => {
                let (value, (address, offset)) = (self.value(value), self.address(place));
                let (flags, instruction) = (MemFlagsData::trusted(), self.builder.ins());
                match place.bytes {
                    1 => instruction.istore8(flags, value, address, offset),
                    2 => instruction.istore16(flags, value, address, offset),
                    4 => instruction.istore32(flags, value, address, offset),
                    _ => instruction.store(flags, value, address, offset),
                };
            }
            Step::Block => self.labels.push((self.builder.create_block(), false)),
            Step::Loop => {
                let top = self.builder.create_block();
                self.labels.push((top, true));
                self.go_on_in(top);
            }
            Step::End => {
                let (block, is_loop) = self.labels.pop().expect("a block is open");
                if !is_loop {
                    self.go_on_in(block);
                }
                self.builder.seal_block(block);
            }
            Step::Jump(label) => {
                self.builder.ins().jump(self.labels[label.0].0, &[]);
                self.is_open = false;
            }
            Step::JumpIf(test, label) => {
                let onward = self.builder.create_block();
                self.branch(test, self.labels[label.0].0, onward);
                self.builder.seal_block(onward);
                self.builder.switch_to_block(onward);
            }
            Step::Rare => {
                let block = self.builder.current_block().expect("a block is being filled");
                if self.builder.func.layout.entry_block().is_some_and(|entry| entry != block) {
                    self.builder.set_cold_block(block);
                }
            }
            Step::Return(value) => {
                let value = self.value(value);
                self.builder.ins().return_(&[value]);
                self.is_open = false;
            }
        }
    }

    fn branch(&mut self, test: &Value, yes: ir::Block, no: ir::Block) {
        if let Some(opposite) = test.negated() {
            return self.branch(opposite, no, yes);
        }
        let test = self.value(test);
        self.builder.ins().brif(test, yes, &[], no, &[]);
    }

    fn go_on_in(&mut self, block: ir::Block) {
        if std::mem::replace(&mut self.is_open, true) {
            self.builder.ins().jump(block, &[]);
        }
        self.builder.switch_to_block(block);
    }

    /// The layout keeps every cell within reach of the offset.
    fn address(&mut self, place: &Place) -> (ir::Value, i32) {
        if matches!(place.index, Value::Number(0)) {
            return (self.cells, place.offset as i32);
        }
        let index = self.value(&place.index);
        (self.builder.ins().iadd(self.cells, index), place.offset as i32)
    }

    fn value(&mut self, value: &Value) -> ir::Value {
        match value {
            Value::Number(number) => self.builder.ins().iconst(I64, *number as i64),
            Value::Local(local) if let Some(value) = self.fixed[local.0 as usize] => value,
            Value::Local(local) => self.builder.use_var(self.locals[local.0 as usize]),
            Value::Load(place) => {
                let (address, offset) = self.address(place);
                let (flags, instruction) = (MemFlagsData::trusted(), self.builder.ins());
                match place.bytes {
                    1 => instruction.uload8(I64, flags, address, offset),
                    2 => instruction.uload16(I64, flags, address, offset),
                    4 => instruction.uload32(flags, address, offset),
                    _ => instruction.load(I64, flags, address, offset),
                }
            }
            Value::Binary(op, operands) => {
                let [a, b] = operands.each_ref().map(|operand| self.value(operand));
                self.binary(*op, a, b)
            }
            Value::Select(parts) => {
                let [test, yes, no] = parts.each_ref().map(|part| self.value(part));
                self.builder.ins().select(test, yes, no)
            }
            Value::CountOnes(operand) => {
                let operand = self.value(operand);
                self.builder.ins().popcnt(operand)
            }
            Value::Call(parts) => {
                let [callee, first, second] = parts.each_ref().map(|part| self.value(part));
                let signature = self.builder.import_signature(self.builder.func.signature.clone());
                let arguments = [self.cells, first, second];
                let call = self.builder.ins().call_indirect(signature, callee, &arguments);
                self.builder.inst_results(call)[0]
            }
        }
    }

    fn binary(&mut self, op: Op, a: ir::Value, b: ir::Value) -> ir::Value {
        let instruction = self.builder.ins();
        let condition = match op {
            Op::Add => return instruction.iadd(a, b),
            Op::Subtract => return instruction.isub(a, b),
            Op::Multiply => return instruction.imul(a, b),
            Op::Divide => return instruction.udiv(a, b),
            Op::And => return instruction.band(a, b),
            Op::Or => return instruction.bor(a, b),
            Op::Xor => return instruction.bxor(a, b),
            Op::ShiftLeft => return instruction.ishl(a, b),
            Op::ShiftRight => return instruction.ushr(a, b),
            Op::Equal => IntCC::Equal,
            Op::NotEqual => IntCC::NotEqual,
            Op::Less => IntCC::UnsignedLessThan,
            Op::AtMost => IntCC::UnsignedLessThanOrEqual,
            Op::SignedLess => IntCC::SignedLessThan,
            Op::SignedAtMost => IntCC::SignedLessThanOrEqual,
        };
        let is_true = instruction.icmp(condition, a, b);
        self.builder.ins().uextend(I64, is_true)
    }
}
