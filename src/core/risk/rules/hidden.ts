import { HIDDEN_IN_CODE } from '../../text.ts';
import type { RuleTable } from '../rule-table.ts';

export const HIDDEN: RuleTable = {
  kind: 'hidden',
  text: {
    'Has characters that reorder the text': /[\u202A-\u202E\u2066-\u2069]/,
    // A Windows line ending hides nothing. A lone carriage return can.
    'Has hidden characters': new RegExp(`(?![ -~]|\\r\\n)${HIDDEN_IN_CODE.source}`, 'u'),
    'Has letters that only look Latin':
      /(?<![\\-])[a-z][\u0400-\u04FF]|[\u0400-\u04FF][a-z]{2}|:\/\/[\w.-]{0,60}[\u0370-\u03FF]/i,
  },
};
