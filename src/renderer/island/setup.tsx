import { type ReactNode, useState } from 'react';
import type { Command, ConnectPreview } from '../../core/commands.ts';
import type { Connection } from '../../core/model.ts';
import { errorMessage, plural } from '../../core/text.ts';
import { client, useHub } from '../hub.ts';
import { Code } from '../text.tsx';
import { useFetched } from '../use-fetched.ts';
import { open } from '../view.ts';

const loadPreview = (): Promise<ConnectPreview> => client.call({ type: 'previewConnect' });

function Preview(): ReactNode {
  const { value } = useFetched(loadPreview, undefined);
  if (!value) return null;
  return (
    <>
      <p className="dim">
        Cay adds hooks for {plural(value.events.length, 'event')} to{' '}
        <code>
          <Code text={value.settingsPath} />
        </code>
        . It makes a backup first and changes nothing else. Disconnect gives the file back as it was.
      </p>
      <pre className="well preview" tabIndex={0} role="group" aria-label="What Connect adds">
        <Code text={value.addition} />
      </pre>
    </>
  );
}

function ConnectionRow({
  connection,
  run,
}: {
  readonly connection: Connection;
  readonly run: (command: Command) => void;
}): ReactNode {
  const { settingsPath, wiring, reason, problem } = connection;
  return (
    <div className="well row">
      <div className="grow">
        <code>
          <Code text={settingsPath} />
        </code>
        <p className={problem ? 'warning' : 'dim'}>
          {problem ?? `Hooks are ${wiring}${reason ? `, because ${reason}` : ''}.`}
        </p>
      </div>
      {problem && (
        <button type="button" className="button primary" onClick={() => run({ type: 'connect', settingsPath })}>
          Repair
        </button>
      )}
    </div>
  );
}

/** The first-run screen, and later the state of the connection. */
export function Setup(): ReactNode {
  const connections = useHub((hub) => hub.connections);
  const [error, setError] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const isConnected = connections.length > 0;
  const run = (command: Command): void => {
    setBusy(true);
    setError(undefined);
    void client
      .call(command)
      .catch((failure) => setError(errorMessage(failure)))
      .finally(() => setBusy(false));
  };
  return (
    <section className="panel setup" aria-label="Connection">
      <h1>{isConnected ? 'Connection to Claude Code' : 'Connect Cay to Claude Code'}</h1>
      {isConnected ? (
        connections.map((connection) => (
          <ConnectionRow key={connection.settingsPath} connection={connection} run={run} />
        ))
      ) : (
        <Preview />
      )}
      {error && (
        <p className="warning" role="alert">
          <Code text={error} />
        </p>
      )}
      <footer className="row">
        <button type="button" className="button quiet close" onClick={() => open('pill')}>
          {isConnected ? 'Close' : 'Not now'}
        </button>
        <button
          type="button"
          className={isConnected ? 'button end' : 'button primary end'}
          disabled={isBusy}
          onClick={() => run({ type: isConnected ? 'disconnect' : 'connect' })}
        >
          {isConnected ? 'Disconnect' : 'Connect'}
        </button>
      </footer>
    </section>
  );
}
