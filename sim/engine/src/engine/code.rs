//! A small language for generated functions, which `native` and `wasm` each translate.
//!
//! Every value has 64 bits. A function takes two and gives one, and its only memory is the cells.
//! Control is structured, as WebAssembly needs: a jump leaves a block, or repeats a loop.

use std::rc::Rc;

/// A variable. The first two are the function's arguments.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Local(pub u32);

/// An open block or loop, by how many are open around it.
#[derive(Clone, Copy)]
pub struct Label(pub usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    And,
    Or,
    Xor,
    /// A distance is taken modulo 64.
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    AtMost,
    SignedLess,
    SignedAtMost,
}

/// Some bytes of the cells, at `offset` plus `index`.
#[derive(Clone)]
pub struct Place {
    pub bytes: usize,
    pub offset: usize,
    pub index: Value,
}

/// It is worked out at the step that uses it.
#[derive(Clone)]
pub enum Value {
    Number(u64),
    Local(Local),
    Load(Rc<Place>),
    Binary(Op, Rc<[Value; 2]>),
    /// The second if the first is not 0, and else the third. All three are worked out.
    Select(Rc<[Value; 3]>),
    CountOnes(Rc<Value>),
    /// Calls the function that the first stands for, as its back end wrote it into a cell.
    Call(Rc<[Value; 3]>),
}

pub enum Step {
    /// Gives a local its first value.
    Declare(Local, Value),
    Set(Local, Value),
    Store(Place, Value),
    Block,
    Loop,
    /// Closes the last block or loop. A loop repeats only by a jump.
    End,
    Jump(Label),
    JumpIf(Value, Label),
    /// What follows, up to the next branch, seldom runs.
    Rare,
    Return(Value),
}

pub struct Function {
    pub steps: Vec<Step>,
    pub local_count: u32,
    /// A local belongs to the block that made it, and is free again after that.
    locals_in_use: u32,
    open: Vec<u32>,
}

impl Function {
    pub const ARGUMENTS: [Local; 2] = [Local(0), Local(1)];

    pub fn new() -> Self {
        Self { steps: Vec::new(), local_count: 2, locals_in_use: 2, open: Vec::new() }
    }

    pub fn local(&mut self, value: impl Into<Value>) -> Local {
        let local = Local(self.locals_in_use);
        self.locals_in_use += 1;
        self.local_count = self.local_count.max(self.locals_in_use);
        self.steps.push(Step::Declare(local, value.into()));
        local
    }

    pub fn set(&mut self, local: Local, value: impl Into<Value>) {
        self.steps.push(Step::Set(local, value.into()));
    }

    pub fn store(&mut self, cell: usize, value: impl Into<Value>) {
        self.steps.push(Step::Store(Place::cell(cell, 0), value.into()));
    }

    /// Starts a [`Step::Block`] or a [`Step::Loop`].
    pub fn open(&mut self, kind: Step) -> Label {
        self.steps.push(kind);
        self.open.push(self.locals_in_use);
        Label(self.open.len() - 1)
    }

    pub fn close(&mut self) {
        self.steps.push(Step::End);
        self.locals_in_use = self.open.pop().expect("a block is open");
    }

    pub fn jump(&mut self, label: Label) {
        self.steps.push(Step::Jump(label));
    }

    pub fn jump_if(&mut self, test: impl Into<Value>, label: Label) {
        self.steps.push(Step::JumpIf(test.into(), label));
    }

    /// A jump that is seldom taken.
    pub fn escape_if(&mut self, test: impl Into<Value>, label: Label) {
        let stay = self.open(Step::Block);
        self.jump_if(test.into().equals(0), stay);
        self.steps.push(Step::Rare);
        self.jump(label);
        self.close();
    }

    pub fn give(&mut self, value: impl Into<Value>) {
        self.steps.push(Step::Return(value.into()));
    }
}

impl Place {
    /// The cell that is `after` cells on from `first`.
    pub fn cell(first: usize, after: impl Into<Value>) -> Self {
        Self { bytes: 8, offset: first * 8, index: after.into() << 3 }
    }

    pub fn load(self) -> Value {
        Value::Load(Rc::new(self))
    }
}

pub fn load(cell: usize) -> Value {
    Place::cell(cell, 0).load()
}

pub fn call(function: Value, first: impl Into<Value>, second: impl Into<Value>) -> Value {
    Value::Call(Rc::new([function, first.into(), second.into()]))
}

pub fn select(test: impl Into<Value>, yes: impl Into<Value>, no: impl Into<Value>) -> Value {
    Value::Select(Rc::new([test.into(), yes.into(), no.into()]))
}

impl Step {
    /// Those that it reads or sets, but not one that it declares.
    pub fn visit_locals(&self, visit: &mut impl FnMut(Local)) {
        match self {
            Self::Set(local, _) => visit(*local),
            Self::Store(place, _) => place.index.visit_locals(visit),
            _ => {}
        }
        match self {
            Self::Declare(_, value) | Self::Set(_, value) | Self::Store(_, value) => {
                value.visit_locals(visit)
            }
            Self::JumpIf(value, _) | Self::Return(value) => value.visit_locals(visit),
            _ => {}
        }
    }
}

impl Value {
    fn visit_locals(&self, visit: &mut impl FnMut(Local)) {
        match self {
            Self::Number(_) => {}
            Self::Local(local) => visit(*local),
            Self::Load(place) => place.index.visit_locals(visit),
            Self::CountOnes(operand) => operand.visit_locals(visit),
            Self::Binary(_, pair) => pair.iter().for_each(|it| it.visit_locals(visit)),
            Self::Select(parts) | Self::Call(parts) => {
                parts.iter().for_each(|it| it.visit_locals(visit))
            }
        }
    }

    /// What this compares with 0, if that is all that it does.
    pub fn negated(&self) -> Option<&Self> {
        match self {
            Self::Binary(Op::Equal, pair) if matches!(pair[1], Self::Number(0)) => Some(&pair[0]),
            _ => None,
        }
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<Local> for Value {
    fn from(local: Local) -> Self {
        Self::Local(local)
    }
}

/// Unsigned comparisons, which give 1 or 0, and what has no operator.
pub trait Arithmetic: Into<Value> {
    fn apply(self, op: Op, other: impl Into<Value>) -> Value {
        match (op, self.into(), other.into()) {
            (Op::ShiftLeft, zero @ Value::Number(0), _) => zero,
            (Op::Add | Op::Subtract | Op::ShiftLeft | Op::ShiftRight, a, Value::Number(0)) => a,
            (Op::Multiply, a, Value::Number(1)) | (Op::And, a, Value::Number(u64::MAX)) => a,
            (_, a, b) => Value::Binary(op, Rc::new([a, b])),
        }
    }

    fn equals(self, other: impl Into<Value>) -> Value {
        self.apply(Op::Equal, other)
    }

    fn differs(self, other: impl Into<Value>) -> Value {
        self.apply(Op::NotEqual, other)
    }

    fn below(self, other: impl Into<Value>) -> Value {
        self.apply(Op::Less, other)
    }

    fn at_least(self, other: impl Into<Value>) -> Value {
        other.into().apply(Op::AtMost, self)
    }

    fn lesser(self, other: impl Into<Value>) -> Value {
        let (a, b) = (self.into(), other.into());
        select(a.clone().below(b.clone()), a, b)
    }

    fn greater(self, other: impl Into<Value>) -> Value {
        let (a, b) = (self.into(), other.into());
        select(a.clone().below(b.clone()), b, a)
    }

    fn count_ones(self) -> Value {
        Value::CountOnes(Rc::new(self.into()))
    }
}

impl Arithmetic for Value {}
impl Arithmetic for Local {}

macro_rules! operators {
    ($($name:ident $method:ident $op:ident,)*) => {$(
        operators!(Value: $name $method $op);
        operators!(Local: $name $method $op);
    )*};
    ($left:ident: $name:ident $method:ident $op:ident) => {
        impl<Right: Into<Value>> std::ops::$name<Right> for $left {
            type Output = Value;

            fn $method(self, right: Right) -> Value {
                self.apply(Op::$op, right)
            }
        }
    };
}

operators! {
    Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide, BitAnd bitand And,
    BitOr bitor Or, BitXor bitxor Xor, Shl shl ShiftLeft, Shr shr ShiftRight,
}
