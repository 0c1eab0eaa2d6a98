import type { ReactNode } from 'react';
import type { Block } from '../../core/body.ts';
import type { Request } from '../../core/model.ts';
import { client, useHub } from '../hub.ts';
import { Code } from '../text.tsx';
import { useFetched } from '../use-fetched.ts';
import { send } from '../view.ts';
import { Armed, ArmedButton, useArming } from './arming.tsx';
import { BlockView } from './blocks.tsx';
import { Header } from './header.tsx';
import { Scroller } from './scroller.tsx';

const loadBody = (id: string): Promise<readonly Block[]> => client.call({ type: 'body', id });

const BUTTONS: readonly ['deny' | 'terminal' | 'allow', string][] = [
  ['deny', 'button'],
  ['terminal', 'button quiet'],
  ['allow', 'button primary end'],
];

function RequestCard({ request }: { readonly request: Request }): ReactNode {
  const { id, title, accepts } = request;
  const { value: blocks, error } = useFetched(loadBody, id);
  const isArmed = useArming(blocks && id);
  const diff = blocks?.find((block) => block.type === 'diff');
  return (
    <section className="panel card" aria-label="Request" data-request={id}>
      <Header request={request} />
      <div className="row">
        <h1 className="grow">
          <Code text={title} />
        </h1>
        {diff && (
          <span className="figures">
            <span className="plus">+{diff.added}</span> <span className="minus">−{diff.removed}</span>
          </span>
        )}
      </div>
      <Scroller label="What is asked">
        {blocks?.map((block, index) => (
          <BlockView key={index} block={block} />
        ))}
        {error && <p className="warning">{error}</p>}
      </Scroller>
      <Armed value={isArmed}>
        <footer className="row">
          {BUTTONS.map(([type, className]) => {
            const offer = accepts.find((accepted) => accepted.type === type);
            return (
              offer && (
                <ArmedButton
                  key={type}
                  className={className}
                  onPress={() => send({ type: 'answer', id, answer: { type } })}
                >
                  {offer.label}
                </ArmedButton>
              )
            );
          })}
        </footer>
      </Armed>
    </section>
  );
}

export function Card(): ReactNode {
  const request = useHub((hub) => hub.requests.find(({ id }) => id === hub.currentId));
  // Keyed by id: a press that began on one request's button can never end on another's.
  return request && <RequestCard key={request.id} request={request} />;
}
