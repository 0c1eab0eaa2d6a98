import { CHANGES, type RuleTable } from '../rule-table.ts';

export const SELF_APPROVAL: RuleTable = {
  kind: 'self-approval',
  commands: {
    'Answers a request in your place': ['cay allow|deny|answer|reply|approve'],
    'Changes what Cay asks you about': [
      'cay disconnect|connect|stop|serve',
      'cay guard *',
      'cay history --clear|clear',
    ],
    'Stops Cay': ['pkill|killall|taskkill|stop-process ?cay|cay.exe|cay-island|cay.cjs'],
    'Starts an agent that skips permission prompts': [
      'claude --dangerously-skip-permissions|--allow-dangerously-skip-permissions|--permission-mode=bypasspermissions',
      'codex|gemini --yolo|--dangerously-*',
    ],
  },
  paths: [
    { reason: "Changes Cay's own folder", access: [...CHANGES, 'permissions'], path: /^~\/\.cay(\/|$)/ },
    { reason: "Reads Cay's folder, which holds its tokens", access: ['read', 'send'], path: /^~\/\.cay(\/|$)/ },
  ],
};
