import { expect, test } from 'vitest';
import { historyEntry } from '../../src/core/history.ts';

test.each([
  [`git commit -m "$(cat <<'EOF'\nFix\nEOF\n)" && git push -f`, `git commit -m "$(cat <<'EOF' …\n)" && git push -f`],
  [`cat >a <<-END\n${'private\n'.repeat(500)}\tEND\nrm -rf src`, 'cat >a <<-END …\nrm -rf src'],
  ['diff - <<A 3<<B\none\nA\ntwo\nB\nls', 'diff - <<A 3<<B …\nls'],
  ['cat <<"THE END"\nprivate', 'cat <<"THE END" …'],
  ['grep a <<< "$x"\nrm -rf src', 'grep a <<< "$x"\nrm -rf src'],
  ['aws configure set aws_secret_access_key hunter2', 'aws configure set aws_secret_access_key •••'],
  ['npm config set //r.example/:_authToken hunter2', 'npm config set //r.example/:_authToken •••'],
  ['echo $((1<<3))\nrm -rf src', 'echo $((1<<3))\nrm -rf src'],
  ['gh secret set DB --body hunter2', 'gh secret set DB --body •••'],
  ['redis-cli -h db -a hunter2 ping', 'redis-cli -h db -a ••• ping'],
])('the history keeps every command, and no heredoc or secret: %#', (summary, what) => {
  const request = { id: 'a', kind: 'permission', tool: 'Bash', summary, risks: [], createdAt: 0 };
  expect(historyEntry(request, { outcome: 'allowed' }, undefined, 0).what).toBe(what);
});
