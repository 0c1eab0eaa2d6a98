import { shortId } from '../../core/text.ts';
import { type Environment } from '../../hub/machine/environment.ts';
import { byIdPrefix } from '../id-prefix.ts';
import type { JsonOption } from '../output.ts';
import { print, printJson, printTable } from '../output.ts';
import { withHub } from '../with-hub.ts';

export function rules(
  environment: Environment,
  { revoke, json }: JsonOption & { readonly revoke?: string },
): Promise<void> {
  return withHub(environment, async (client) => {
    const lasting = await client.call({ type: 'rules' });
    if (revoke !== undefined) {
      const { id, rule, settingsPath } = byIdPrefix(lasting, revoke, 'cay rules');
      return client.call({ type: 'revoke', id }).then(() => print(`Revoked ${rule} in ${settingsPath}`));
    }
    if (json) return printJson(lasting);
    if (lasting.length === 0) return print('Always has added no lasting rules.');
    printTable(
      ['ID', 'FILE', 'RULE'],
      lasting.map(({ id, settingsPath, rule }) => [shortId(id), settingsPath, rule]),
    );
  });
}
