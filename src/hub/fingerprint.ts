import { createHash } from 'node:crypto';
import type { Fingerprint } from '../claude/reports.ts';

export const fingerprint: Fingerprint = ({ tool, input }) =>
  createHash('sha1').update(tool).update(JSON.stringify(input)).digest('base64');
