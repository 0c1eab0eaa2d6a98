import type { ParameterExpansionPart, SyntaxNode, Word, WordPart } from 'unbash';
import { joined, plain, type ShellScope, taintsOf, UNKNOWN, type Value } from './call.ts';
import type { Scan } from './scan.ts';
import { valuesOf } from './variables.ts';

export interface Expander {
  readonly scan: Scan;
  readonly scope: ShellScope;
  /** Checks the commands below a node and returns what they print. */
  readonly capture: (node: SyntaxNode) => Value;
}

/** The arguments that a word becomes, as far as they can be known without running anything. */
export function expandWord(word: Word, expander: Expander): Value[] {
  const { parts } = word;
  if (!parts) return [plain(word.value)];
  const values = expandParts(parts, expander);
  const isSplit = parts.some(({ type }) => /^(Simple|Parameter|Command)Expansion$/.test(type));
  if (!isSplit || parts.some(({ type }) => type.endsWith('Quoted'))) return values;
  return values.flatMap(({ text, taints }) => (text.match(/\S+/g) ?? []).map((field) => ({ text: field, taints })));
}

/** Every combination of the parts' values. */
export function expandParts(parts: readonly WordPart[], expander: Expander): Value[] {
  let values = [plain('')];
  for (const part of parts) {
    const endings = expandPart(part, expander);
    values = values.flatMap((value) =>
      endings.map((ending) => {
        expander.scan.spend(ending.text.length + (endings.length > 1 ? value.text.length : 0));
        return { text: value.text + ending.text, taints: taintsOf([value, ending]) };
      }),
    );
  }
  return values;
}

function expandPart(part: WordPart, expander: Expander): readonly Value[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'Glob':
      return [plain(part.value)];
    case 'AnsiCQuoted':
      // Letters need no escapes, except to keep them from being read.
      return [{ text: part.value, taints: /(\\(x[67][\da-f]|1[4-7][0-7])){2}/i.test(part.text) ? ['encoded'] : [] }];
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, expander);
    case 'SimpleExpansion':
      return valuesOf(part.text.slice(1), expander.scope);
    case 'ParameterExpansion':
      return expandParameter(part, expander);
    case 'CommandExpansion':
    case 'ProcessSubstitution': {
      const { text, taints } = expander.capture(part);
      return [{ text: text.trimEnd() || UNKNOWN, taints }];
    }
    case 'BraceExpansion': {
      expander.capture(part);
      const inside = part.text.slice(1, -1);
      return /[{$`]/.test(inside) ? [plain('*')] : inside.split(',').map(plain);
    }
    case 'ExtendedGlob':
      expander.capture(part);
      return [plain('*')];
    case 'ArithmeticExpansion':
      expander.capture(part);
      return [plain('0')];
  }
}

function expandParameter(part: ParameterExpansionPart, expander: Expander): readonly Value[] {
  const { operation, prefix, parameter } = part;
  const values = valuesOf(parameter, expander.scope);
  expander.scan.spend(part.text.length);
  if (part.index) expander.capture(part.index);
  if (prefix) return [plain(UNKNOWN)];
  if (!operation) return values;
  if (operation.type !== 'Default') {
    expander.capture(operation);
    return [{ text: UNKNOWN, taints: operation.type === 'Slice' ? [] : taintsOf(values) }];
  }
  const fallback = joined(expandWord(operation.operand, expander), ' ');
  if (operation.operator.endsWith('+')) return [fallback];
  const usesFallback = !operation.operator.endsWith('?') && values[0]?.text === UNKNOWN && fallback.text !== '';
  return usesFallback ? [{ text: fallback.text, taints: taintsOf([fallback, ...values]) }] : values;
}
