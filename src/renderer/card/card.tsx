import type { ReactNode } from 'react';
import { currentRequest } from '../../core/attention.ts';
import type { Block } from '../../core/body.ts';
import { withFlags } from '../../core/display/flagged-spans.ts';
import type { Request } from '../../core/model.ts';
import { client, useHub } from '../hub.ts';
import { Code } from '../text.tsx';
import { useFetched } from '../use-fetched.ts';
import { send, useView } from '../view.ts';
import { Armed, useArming } from './arming.tsx';
import { BlockView } from './blocks.tsx';
import { Header } from './header.tsx';
import { loadMarkdown } from './lazy-markdown.tsx';
import { EditForm, PermissionActions } from './permission.tsx';
import { PlanActions } from './plan.tsx';
import { Questions } from './questions.tsx';
import { ReplyActions } from './reply.tsx';
import { Scroller } from './scroller.tsx';
import { type CardProps, DenyButton, DenyForm, TerminalButton } from './shared-buttons.tsx';

async function loadBody(id: string): Promise<readonly Block[]> {
  const blocks = await client.call({ type: 'body', id });
  if (blocks.some(({ type }) => type === 'markdown')) await loadMarkdown();
  return blocks;
}

/** What cannot be shown cannot be approved. */
function RefusalsOnly({ request }: CardProps): ReactNode {
  return (
    <footer className="row">
      <DenyButton request={request} />
      <TerminalButton request={request} />
    </footer>
  );
}

/** A risk's span counts from the start of the summary, which is the command or the path. */
function flagged(block: Block, { summary, risks }: Request): Block {
  const isSubject = block.type === 'code' && risks.length > 0 && block.text.startsWith(summary.slice(0, -1));
  return isSubject
    ? {
        ...block,
        spans: withFlags(
          block.spans,
          risks.filter(({ kind }) => kind !== 'unchecked'),
        ),
      }
    : block;
}

const FORMS = { deny: DenyForm, edit: EditForm };
const ACTIONS: Partial<Record<string, (props: CardProps) => ReactNode>> = {
  question: Questions,
  plan: PlanActions,
  reply: ReplyActions,
};

function RequestCard({ request }: CardProps): ReactNode {
  const { id, kind, title, sessionId } = request;
  const { value: blocks, error } = useFetched(loadBody, id);
  const form = useView((view) => view.drafts[id]?.form);
  // A button that takes another's place under the pointer is armed afresh.
  const isArmed = useArming((blocks ?? error) && `${id} ${form} ${request.picks?.question}`);
  const diff = blocks?.find((block) => block.type === 'diff');
  const closing = kind === 'reply' ? blocks?.[1] : undefined;
  const Actions = form ? FORMS[form] : error ? RefusalsOnly : (ACTIONS[kind] ?? PermissionActions);
  return (
    <section
      className={`panel card ${kind}${request.risks.length > 0 ? ' risky' : ''}`}
      aria-label="Request"
      data-request={id}
      onPointerDown={() => kind === 'reply' && send({ type: 'seen', sessionId })}
    >
      <Header request={request} />
      {(kind !== 'question' || form) && (
        <div className={kind === 'reply' ? 'unseen' : 'row'}>
          <h1 className="grow">
            <Code text={title} />
          </h1>
          {diff && (
            <span className="figures">
              <span className="plus">+{diff.added}</span> <span className="minus">−{diff.removed}</span>
            </span>
          )}
        </div>
      )}
      {blocks?.length !== 0 && (
        <Scroller label="What is asked">
          {blocks?.map(
            (block, index) => block !== closing && <BlockView key={index} block={flagged(block, request)} />,
          )}
          {error && <p className="warning">{error}</p>}
        </Scroller>
      )}
      {closing && (
        <div className="closing">
          <BlockView block={closing} />
        </div>
      )}
      <Armed value={isArmed}>
        <Actions request={request} />
      </Armed>
    </section>
  );
}

export function Card(): ReactNode {
  const request = useHub(currentRequest);
  // Keyed by id: a press that began on one request's button can never end on another's.
  return request && <RequestCard key={request.id} request={request} />;
}
