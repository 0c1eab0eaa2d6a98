import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { inTurn, isBlocking, neighbour } from '../../core/attention.ts';
import type { Request } from '../../core/model.ts';
import { useHub } from '../hub.ts';
import { FoldButton } from '../island/fold-button.tsx';
import { JumpButton } from '../island/jump-button.tsx';
import { StateDot } from '../island/state-dot.tsx';
import { Prose } from '../text.tsx';
import { open, send } from '../view.ts';

function Pager({ id }: { readonly id: string }): ReactNode {
  const requests = inTurn(useHub((hub) => hub.requests));
  const index = requests.findIndex((request) => request.id === id);
  const move = (by: number): void => send({ type: 'select', id: neighbour(requests, id, by)?.id ?? id });
  if (requests.length < 2 || index < 0) return null;
  return (
    <span className="row pager dim figures">
      <button type="button" className="icon" aria-label="Previous request" onClick={() => move(-1)}>
        <ChevronLeft size={15} />
      </button>
      {index + 1} of {requests.length}
      <button type="button" className="icon" aria-label="Next request" onClick={() => move(1)}>
        <ChevronRight size={15} />
      </button>
    </span>
  );
}

/** A pointer or a draft keeps a reply in front of requests that hold their sessions up. */
function WaitingBehind(): ReactNode {
  const waiting = inTurn(useHub((hub) => hub.requests)).filter(isBlocking);
  const [first] = waiting;
  return (
    first && (
      <button type="button" className="chip behind" onClick={() => send({ type: 'select', id: first.id })}>
        {waiting.length} waiting
      </button>
    )
  );
}

/** Who asks. */
export function Header({ request }: { readonly request: Request }): ReactNode {
  const session = useHub((hub) => hub.sessions.find(({ id }) => id === request.sessionId));
  return (
    <header className="row">
      <StateDot state={isBlocking(request) ? 'waiting' : 'done'} />
      <button type="button" className="row who grow" title="All sessions" onClick={() => open('sessions')}>
        <b className="ellipsis">
          <Prose text={session?.label ?? ''} />
        </b>
        {session?.branch && (
          <span className="dim ellipsis">
            <Prose text={session.branch} />
          </span>
        )}
        {request.subagent && (
          <span className="chip ellipsis">
            subagent: <Prose text={request.subagent} />
          </span>
        )}
      </button>
      {!isBlocking(request) && <WaitingBehind />}
      <Pager id={request.id} />
      <JumpButton sessionId={request.sessionId} />
      <FoldButton />
    </header>
  );
}
