import type { ReactNode } from 'react';
import { HIDDEN_IN_CODE, nameCharacter, revealProse } from '../core/text.ts';

const RIGHT_TO_LEFT = String.raw`[\u0590-\u05FF\u0606-\u061B\u061D-\u06DC\u06DE-\u070E\u0710-\u088F\u0898-\u08E1\u08E3-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFE\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]+`;
const SPECIAL = new RegExp(`((?:${HIDDEN_IN_CODE.source})+)|(${RIGHT_TO_LEFT})`, 'gu');

/** A command, path or line of a file. Hidden characters are named, and no right-to-left word can reorder its neighbours. */
export function Code({ text }: { readonly text: string }): ReactNode {
  const parts: ReactNode[] = [];
  let end = 0;
  for (const { 0: match, 1: hidden, index } of text.matchAll(SPECIAL)) {
    parts.push(
      text.slice(end, index),
      hidden ? <mark key={index}>{hidden.replace(/./gsu, nameCharacter)}</mark> : <bdi key={index}>{match}</bdi>,
    );
    end = index + match.length;
  }
  return end === 0 ? text : [...parts, text.slice(end)];
}

/** Words for people, in whichever direction they are written. */
export function Prose({ text }: { readonly text: string }): ReactNode {
  return <bdi>{revealProse(text)}</bdi>;
}

/** One of Cay's own messages, which put a command to run in backticks. */
export function Advice({ text }: { readonly text: string }): ReactNode {
  return text.split(/`((?:cay|claude|chmod)\b[^`]*)`/).map((part, index) => {
    const Tag = index % 2 ? 'code' : 'span';
    return (
      <Tag key={index}>
        <Code text={part} />
      </Tag>
    );
  });
}
