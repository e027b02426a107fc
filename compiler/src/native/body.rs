//! Writes one body of a function.
//!
//! To reach a block that lies inside a loop from outside that loop, as a resumed game must, the
//! code sets the variable `at` to the block's position. The function, and each loop on the way,
//! starts by looking at it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use fuda_core::pack::{Flow, Op};

use super::flow::{Edge, Item, Shape};
use super::functions::{Access, Function};

struct Writer<'w> {
    functions: &'w [Function<'w>],
    function: &'w Function<'w>,
    shape: &'w Shape,
    access: Access,
    /// The blocks that are reached by way of `at`, and how many loops are entered before that.
    side_doors: BTreeSet<(usize, usize)>,
    /// For the first block of each item that needs a label, the first item that jumps to it.
    labels: BTreeMap<usize, usize>,
}

pub fn write(functions: &[Function<'_>], number: usize, access: Access) -> String {
    let function = &functions[number];
    let (words, start) = match access {
        Access::Reading => ("&[i32]", "reading"),
        Access::Acting => ("&mut [i32]", "acting"),
    };
    format!(
        "// {key:?}
fn {name}(c: &mut Context, l: L, w: {words}, s: &mut [i32], mut at: u32) -> Stop {{
let mut b = OwnBlock::{start}(l, w);
let Some(mut x) = Executor::new(c, &mut b, s, {frame}) else {{ return Why::NO_ROOM.rarely_at(at) }};
{code}}}
",
        key = function.key,
        name = access.name(number),
        frame = function.frame,
        code = statements(functions, number, access),
    )
}

/// How deep the braces of a function's bodies go.
pub fn nesting(functions: &[Function<'_>], number: usize) -> usize {
    let code = statements(functions, number, Access::Reading);
    let depths = code.bytes().scan(0, |depth, byte| {
        *depth = *depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn statements(functions: &[Function<'_>], number: usize, access: Access) -> String {
    let function = &functions[number];
    let Some(shape) = &function.shape else {
        return String::new();
    };
    let entries = function.entries.iter().filter(|&&at| shape.reaches(at));
    let mut writer = Writer {
        functions,
        function,
        shape,
        access,
        side_doors: entries.map(|&at| (at, 0)).collect(),
        labels: BTreeMap::new(),
    };
    writer.sequence(&shape.items, &[])
}

impl Writer<'_> {
    /// Writes the function's items, or those of the loop at `path`.
    fn sequence(&mut self, items: &[Item], path: &[usize]) -> String {
        let mut parts = Vec::new();
        for (index, item) in items.iter().enumerate() {
            parts.push(match item {
                Item::Block(block) => self.block(*block, items.get(index + 1).map(Item::first)),
                Item::Loop(inner) => {
                    let code = self.sequence(inner, &[path, &[index]].concat());
                    format!("'l{}: loop {{\n{code}}}\n", self.pc(item.first()))
                }
            });
        }
        // Any jump into a loop comes from an earlier item, so all the side doors are known by now.
        parts[0] = self.dispatch(items, path) + &parts[0];

        // A label opens before the first jump to it, and outside each label that is open there.
        let mut outermost: Vec<(usize, usize)> = Vec::new();
        for (end, item) in items.iter().enumerate().skip(1) {
            let Some(mut start) = self.labels.remove(&item.first()) else {
                continue;
            };
            while let Some((inner, _)) = outermost.pop_if(|(_, inner_end)| *inner_end > start) {
                start = start.min(inner);
            }
            outermost.push((start, end));
            parts[start].insert_str(0, &format!("'b{}: {{\n", self.pc(item.first())));
            parts[end - 1] += "}\n";
        }
        parts.concat()
    }

    /// Sends on a run that is on its way to a side door.
    fn dispatch(&mut self, items: &[Item], path: &[usize]) -> String {
        let (mut arms, depth) = (String::new(), path.len());
        let doors = self.side_doors.iter().filter(|(_, known)| *known <= depth);
        for block in BTreeSet::from_iter(doors.map(|&(block, _)| block)) {
            let Some(&[index, ..]) = self.shape.paths[&block].strip_prefix(path) else {
                continue;
            };
            let first = items[index].first();
            let arrival = if first == block { "at = 0; " } else { "" };
            if index != 0 {
                self.labels.insert(first, 0);
                let [block, first] = [block, first].map(|at| self.pc(at));
                let _ = writeln!(arms, "{block} => {{ {arrival}break 'b{first} }}");
            }
        }
        match arms.is_empty() {
            true => arms,
            false => format!("match at {{\n{arms}_ => {{}}\n}}\n"),
        }
    }

    /// `next` is the block that the code would run into.
    fn block(&mut self, start: usize, next: Option<usize>) -> String {
        let (block, mut text) = (&self.shape.blocks[&start], String::new());
        for at in start..block.end {
            let (instruction, pc) = (self.function.code[at], self.pc(at));
            let literal = format!("{:#x}", u64::from_le_bytes(instruction.encode()));
            let call = format!("x.{}({literal})", instruction.op.name());
            text += &match instruction.op.flow() {
                Flow::Next => format!("{call};\n"),
                Flow::Check => {
                    format!("if let Err(why) = {call} {{ return why.rarely_at({pc}) }}\n")
                }
                Flow::Branch if instruction.op == Op::Jump => String::new(),
                Flow::Branch => {
                    format!("if {call} {{ {} }}\n", self.go(start, block.edges[0], None))
                }
                Flow::Cases => return text + &self.switch(start, &call),
                Flow::Stop => match self.callee(at) {
                    Some((method, body)) => format!(
                        "if let Err(stop) = x.{method}({literal}, {pc}, {body}) {{ return stop }}\n"
                    ),
                    None if instruction.op == Op::Fail => {
                        format!("return {call}.rarely_at({pc});\n")
                    }
                    None => format!("return {call}.at({pc});\n"),
                },
            };
        }
        match block.edges.last() {
            Some(&edge) => text + &self.go(start, edge, next) + "\n",
            None => text,
        }
    }

    fn switch(&mut self, block: usize, call: &str) -> String {
        let (edges, mut text) = (
            &self.shape.blocks[&block].edges,
            format!("match {call} {{\n"),
        );
        for (case, &edge) in edges.iter().enumerate() {
            let pattern = match case + 1 == edges.len() {
                true => "_".to_owned(),
                false => case.to_string(),
            };
            let _ = writeln!(text, "{pattern} => {{ {} }}", self.go(block, edge, None));
        }
        text + "}\n"
    }

    /// How the instruction calls native code, if it does: the executor's method, and what it takes.
    fn callee(&self, at: usize) -> Option<(&'static str, String)> {
        let instruction = self.function.code[at];
        let number = match instruction.op {
            Op::Call => usize::from(instruction.j),
            Op::CallValue => return Some(("call_value", "l".to_owned())),
            _ => return None,
        };
        let callee = &self.functions[number];
        let (access, method) = match callee.is_pure || self.access == Access::Reading {
            true => (Access::Reading, "call_reading"),
            false => (Access::Acting, "call_acting"),
        };
        callee
            .has_body(access)
            .then(|| (method, format!("l, {}", access.name(number))))
    }

    /// Goes from a block along one of its edges.
    fn go(&mut self, from: usize, edge: Edge, next: Option<usize>) -> String {
        let (paths, pc) = (&self.shape.paths, self.pc(edge.to));
        let mut text = String::new();
        if edge.is_jump {
            text = format!("if x.burn() {{ return Why::PAUSED.rarely_at({pc}) }} ");
        }
        let (source, target) = (&paths[&from], &paths[&edge.to]);
        let depth = source
            .iter()
            .zip(target)
            .take_while(|(a, b)| a == b)
            .count();
        if source.get(depth) >= target.get(depth) {
            return text + &format!("continue 'l{pc};");
        } else if next == Some(edge.to) {
            return text;
        }
        let first = self.item(&target[..=depth]).first();
        if first != edge.to {
            self.side_doors.insert((edge.to, depth + 1));
            text += &format!("at = {pc}; ");
        }
        self.labels.entry(first).or_insert(source[depth]);
        text + &format!("break 'b{};", self.pc(first))
    }

    fn item(&self, path: &[usize]) -> &Item {
        let mut item = &self.shape.items[path[0]];
        for &index in &path[1..] {
            if let Item::Loop(items) = item {
                item = &items[index];
            }
        }
        item
    }

    /// An instruction's position in the pack.
    fn pc(&self, at: usize) -> usize {
        self.function.start + at
    }
}
