import { type ReactNode, useEffect, useState } from 'react';
import type { SessionDetail } from '../../core/activity.ts';
import { isAtWork } from '../../core/attention.ts';
import type { Session } from '../../core/model.ts';
import { baseName } from '../../core/text.ts';
import { BlockView } from '../card/blocks.tsx';
import { client, useHub } from '../hub.ts';
import { Code, Prose } from '../text.tsx';
import { send } from '../view.ts';

function Fact({ name, children }: { readonly name: string; readonly children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <>
      <dt className="dim">{name}</dt>
      <dd>{typeof children === 'string' ? <Prose text={children} /> : children}</dd>
    </>
  );
}

function MuteButton({ project }: { readonly project: string }): ReactNode {
  const muted = useHub((hub) => hub.preferences.mutedProjects);
  const isMuted = muted.includes(project);
  const mutedProjects = isMuted ? muted.filter((other) => other !== project) : [...muted, project];
  return (
    <button type="button" className="chip" onClick={() => send({ type: 'prefer', changes: { mutedProjects } })}>
      {isMuted ? 'Unmute project' : 'Mute project'}
    </button>
  );
}

export function Detail({ session }: { readonly session: Session }): ReactNode {
  const [{ steps, edit, output }, setDetail] = useState<SessionDetail>({ steps: [] });
  useEffect(() => void client.call({ type: 'detail', sessionId: session.id }).then(setDetail, () => {}), [session]);
  return (
    <div className="stack inset detail">
      <dl>
        <Fact name="Prompt">{session.prompt}</Fact>
        <Fact name="Task">{session.tasks?.current}</Fact>
        <Fact name="Steps">
          {steps.length > 0 &&
            steps.map((step, index) => (
              <p key={index} className="ellipsis">
                <Prose text={step} />
              </p>
            ))}
        </Fact>
        <Fact name="Subagents">{session.subagents.join(', ')}</Fact>
        <Fact name="Model">{session.model}</Fact>
        <Fact name="Mode">{session.mode}</Fact>
        <Fact name="Folder">{session.cwd}</Fact>
      </dl>
      {edit && (
        <>
          <p className="dim">
            Last edit: <Code text={baseName(edit.path)} />
            {edit.isCut && ' (only the start)'}
          </p>
          <BlockView key={JSON.stringify(edit)} block={edit.diff} />
        </>
      )}
      {output && (
        <pre className="well">
          <span className="dim">
            $ <Code text={output.command} />
          </span>
          {'\n'}
          <Code text={output.tail} />
        </pre>
      )}
      <p className="row">
        <MuteButton project={session.project} />
        {isAtWork(session) && !session.isStopping && (
          <button
            type="button"
            className="button small end"
            onClick={() => send({ type: 'stop', sessionId: session.id })}
          >
            Stop
          </button>
        )}
      </p>
    </div>
  );
}
