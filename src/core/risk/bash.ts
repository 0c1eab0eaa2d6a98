import {
  type Assignment,
  type Command,
  forEachChild,
  type ParsedScript,
  type Redirection,
  type SyntaxNode,
  type Word,
} from 'unbash';
import { type Expander, expandParts, expandWord } from './bash-words.ts';
import { type Argument, childScope, joined, plain, type ShellScope, UNKNOWN, type Value } from './call.ts';
import { redirectOutput } from './file-effects.ts';
import { run } from './run.ts';
import type { Locate, Reader, Scan } from './scan.ts';
import { parseBash, UNPARSED } from './syntax.ts';

interface Frame {
  readonly scan: Scan;
  readonly scope: ShellScope;
  readonly locate: Locate;
  readonly input: Value | undefined;
  /** Whether output goes to another command, not to the agent. */
  readonly isCaptured: boolean;
}

export const readBash: Reader = (scan, text, scope, locate) =>
  visit(parseBash(text), { scan, scope, locate, input: undefined, isCaptured: false });

/** Checks every command below a node, whether or not its branch would be taken, and returns what they print. */
function visit(node: SyntaxNode, frame: Frame): Value {
  return frame.scan.deeper(() => visitNode(node, frame));
}

function visitNode(node: SyntaxNode, frame: Frame): Value {
  const { scan, scope, locate } = frame;
  scan.spend(0);
  switch (node.type) {
    case 'Script':
      return visitScript(node, frame);
    case 'Command':
      return redirected(node, frame, (inner) => visitCommand(node, inner));
    case 'Redirected':
      return redirected(node, frame, (inner) => visit(node.command, inner));
    case 'Pipeline': {
      let { input } = frame;
      for (const [index, command] of node.commands.entries()) {
        const isCaptured = frame.isCaptured || index < node.commands.length - 1;
        input = visit(command, { ...frame, input, isCaptured });
      }
      return input ?? plain('');
    }
    case 'Subshell':
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      // The parser reads a substitution again at each level of nesting.
      scan.spend(scope.variables.size + node.end - node.pos);
      return visitChildren(node, { ...frame, scope: childScope(scope) });
    case 'For':
      scope.variables.set(node.name.value, node.wordlist?.flatMap((word) => toArguments(word, frame)) ?? [plain('*')]);
      return visit(node.body, frame);
    case 'Function':
      if (callsItselfInAPipe(node.body, node.name.value)) {
        scan.flag('system', 'Starts processes without end', locate(node.pos, node.end));
      }
      return visit(node.body, frame);
    default:
      return visitChildren(node, frame);
  }
}

function visitChildren(node: SyntaxNode, frame: Frame): Value {
  const outputs: Value[] = [];
  const inner = node.type === 'Word' ? { ...frame, isCaptured: true } : frame;
  forEachChild(node, (child) => void outputs.push(visit(child, inner)));
  return joined(outputs, '\n');
}

function visitScript(script: ParsedScript, frame: Frame): Value {
  const whole = frame.locate(script.pos, script.end);
  if (script.errors?.length) frame.scan.flag('unchecked', UNPARSED, whole);
  return visitChildren(script, frame);
}

function callsItselfInAPipe(node: SyntaxNode, name: string): boolean {
  if (node.type === 'Pipeline') return node.commands.every((one) => one.type === 'Command' && one.name?.value === name);
  let found = false;
  if (node.type !== 'Command' && node.type !== 'Function') {
    forEachChild(node, (child) => void (found ||= callsItselfInAPipe(child, name)));
  }
  return found;
}

function expanderFor(frame: Frame): Expander {
  const capture = (node: SyntaxNode): Value => {
    // Positions inside escaped backticks index another string.
    const isDetached = node.type === 'CommandExpansion' && node.script?.source !== undefined;
    const locate: Locate = isDetached ? () => frame.locate(node.pos, node.end) : frame.locate;
    return visit(node, { ...frame, locate, isCaptured: true });
  };
  return { scan: frame.scan, scope: frame.scope, capture };
}

function toArguments(word: Word, frame: Frame): Argument[] {
  const extent = frame.locate(word.pos, word.end);
  return expandWord(word, expanderFor(frame)).map((value) => ({ ...value, ...extent }));
}

function assign({ name, value }: Assignment, frame: Frame): void {
  const words = value?.type === 'ArrayValue' ? value.elements : value ? [value] : [];
  const values = words.flatMap((word) =>
    word.parts ? expandParts(word.parts, expanderFor(frame)) : plain(word.value),
  );
  frame.scope.variables.set(name, values.length > 0 ? values : [plain('')]);
}

function visitCommand(command: Command, frame: Frame): Value {
  const words: Argument[] = command.name ? toArguments(command.name, frame) : [];
  for (const arg of command.args) {
    if (arg.type === 'Word') for (const word of toArguments(arg, frame)) words.push(word);
    else {
      assign(arg, frame);
      words.push({ ...plain(arg.text), ...frame.locate(arg.pos, arg.end) });
    }
  }
  // After the words, because `A=1 echo $A` still sees the old value.
  for (const item of command.prefix) if (item.type === 'Assignment') assign(item, frame);
  return run(frame.scan, words, frame.input, frame.scope);
}

function redirected(
  node: SyntaxNode & { readonly redirects: readonly Redirection[] },
  frame: Frame,
  work: (inner: Frame) => Value,
): Value {
  const { scan, scope } = frame;
  const extent = frame.locate(node.pos, node.end);
  let { input } = frame;
  const targets: { path: string; appends: boolean; isOutput: boolean }[] = [];
  for (const redirect of node.redirects) {
    if (redirect.type === 'HereDoc') {
      const { parts, text } = redirect.body;
      input = parts ? joined(expandParts(parts, expanderFor(frame)), '\n') : plain(text);
      continue;
    }
    const target = joined(redirect.target ? toArguments(redirect.target, frame) : [], ' ');
    if (redirect.type === 'HereString' || redirect.target?.text.startsWith('<(')) input = target;
    else if (redirect.operator === '<') {
      scan.touch('read', target.text, scope.cwd, extent);
      input = scan.recall(target.text, scope.cwd) ?? plain(UNKNOWN);
    } else if (!(redirect.operator.endsWith('&') && /^\d*-?$/.test(target.text))) {
      const isOutput = redirect.descriptor?.type !== 'FileDescriptor' || redirect.descriptor.value === 1;
      targets.push({ path: target.text, appends: /^(&?>>|<>)$/.test(redirect.operator), isOutput });
    }
  }

  const isDiverted = targets.some(({ isOutput }) => isOutput);
  const output = work({ ...frame, input, isCaptured: frame.isCaptured || isDiverted });
  for (const { path, appends, isOutput } of targets) {
    redirectOutput(scan, { text: path, taints: [], ...extent }, isOutput ? output : plain(UNKNOWN), appends, scope);
  }
  if (isDiverted) return plain('');
  if (!frame.isCaptured) scan.flow(output, 'screen', extent);
  return output;
}
