// Reads {name: [source, served]}, and prints the names of those that are not the same program.

import { readFileSync } from "node:fs";
import ts from "typescript";

function shape(node) {
  const parts = [node.kind, node.text, node.operator, node.flags & ts.NodeFlags.BlockScoped];
  ts.forEachChild(node, (child) => void parts.push(shape(child)));
  return parts;
}

const parsed = (text) => ts.createSourceFile("a.js", text, ts.ScriptTarget.Latest).statements;
const program = (text) => JSON.stringify(parsed(text).map(shape));
const pairs = Object.entries(JSON.parse(readFileSync(0, "utf8")));
const changed = pairs.filter(([, [source, served]]) => program(source) !== program(served));
console.log(JSON.stringify(changed.map(([name]) => name)));
