import { Check } from 'lucide-react';
import { type ReactNode, useContext, useEffect, useState } from 'react';
import { offerOf, type Question } from '../../core/offers.ts';
import { noPicks } from '../../core/picks.ts';
import { takeKeyboard } from '../keyboard.ts';
import { Prose } from '../text.tsx';
import { changeDraft, send, useView } from '../view.ts';
import { answer, useHotkey } from './answer.ts';
import { Armed, ArmedButton } from './arming.tsx';
import { Field } from './field.tsx';
import { LongCode } from './long-code.tsx';
import { Scroller } from './scroller.tsx';
import { type CardProps, DenyButton, TerminalButton } from './shared-buttons.tsx';

const ownField = (question: number): string => `own ${question}`;

/** Own words replace a single choice, and add to a multiple one. */
function chosen({ isMultiple }: Question, labels: readonly string[] = [], own = ''): string[] {
  if (!own.trim()) return [...labels];
  return isMultiple ? [...labels, own] : [own];
}

export function Questions({ request }: CardProps): ReactNode {
  const { id } = request;
  const questions = offerOf(request, 'choose')?.questions ?? [];
  const { question: index, labels } = request.picks ?? noPicks(questions);
  const texts = useView((view) => view.drafts[id]?.texts);
  const isArmed = useContext(Armed);
  const [pointedAt, setPointedAt] = useState<string>();

  const question = questions[index];
  const answers = questions.map((each, at) => chosen(each, labels[at], texts?.[ownField(at)]));
  const unanswered = answers.findIndex((given) => given.length === 0);
  const isLast = index === questions.length - 1;
  const turnTo = (to: number): void => send({ type: 'pick', id, question: to });
  const advance = (): void => {
    if (!isLast) turnTo(index + 1);
    else if (unanswered >= 0) turnTo(unanswered);
    else answer(request, { type: 'choose', answers });
  };
  const advanceFromField = (): void => {
    advance();
    // Otherwise the next words would go nowhere, and their digits would pick options.
    if (!isLast && useView.getState().keyboard?.field !== undefined) takeKeyboard(ownField(index + 1));
  };
  const pick = (option: number): void => {
    const label = question?.options[option]?.label;
    if (label === undefined) return;
    const replacesOwnWords = !question?.isMultiple && texts?.[ownField(index)];
    if (replacesOwnWords) changeDraft(id, { texts: { [ownField(index)]: '' } });
    // A second click on a single choice keeps it.
    if (question?.isMultiple || !labels[index]?.includes(label)) send({ type: 'pick', id, question: index, option });
  };
  useHotkey('allow', request, isLast && unanswered < 0 ? { type: 'choose', answers } : undefined);
  useEffect(() => {
    const onKeyDown = ({ key, target }: KeyboardEvent): void => {
      if (isArmed && /^[1-9]$/.test(key) && !(target instanceof HTMLTextAreaElement)) pick(Number(key) - 1);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
  if (!question) return null;

  const isPicked = (label: string): boolean => answers[index]?.includes(label) ?? false;
  const previews = question.options.filter(({ preview }) => preview);
  const previewed =
    previews.find(({ label }) => label === pointedAt) ?? previews.find(({ label }) => isPicked(label)) ?? previews[0];
  const position = questions.length > 1 && `Question ${index + 1} of ${questions.length}`;
  return (
    <>
      <Scroller key={index} label="The question">
        <p className="dim small">
          <Prose text={[position, question.header, question.isMultiple && 'choose any'].filter(Boolean).join(' · ')} />
        </p>
        <h1 dir="auto">
          <Prose text={question.text} />
        </h1>
        <div className="stack" role={question.isMultiple ? 'group' : 'radiogroup'} aria-label="Options">
          {question.options.map(({ label, description }, option) => (
            <button
              key={option}
              type="button"
              className="well option"
              role={question.isMultiple ? 'checkbox' : 'radio'}
              aria-checked={isPicked(label)}
              aria-disabled={!isArmed}
              onClick={() => isArmed && pick(option)}
              onPointerEnter={() => setPointedAt(label)}
              onFocus={() => setPointedAt(label)}
            >
              <span className="dim figures">{option + 1}</span>
              <span className="grow">
                <b>
                  <Prose text={label} />
                </b>
                {description && (
                  <span className="dim">
                    <Prose text={description} />
                  </span>
                )}
              </span>
              {isPicked(label) && <Check size={15} />}
            </button>
          ))}
        </div>
        <Field draftKey={id} name={ownField(index)} label="Something else" onSend={advanceFromField} />
        {previewed && (
          <pre key={previewed.label} className="well option-preview" tabIndex={0}>
            <span className="dim">
              Preview of <Prose text={previewed.label} />
              {'\n'}
            </span>
            <LongCode text={previewed.preview ?? ''} />
          </pre>
        )}
      </Scroller>
      <footer className="row">
        <DenyButton request={request} />
        <TerminalButton request={request} isCompact={index > 0} />
        <span className="grow" />
        {index > 0 && (
          <button type="button" className="button" onClick={() => turnTo(index - 1)}>
            Back
          </button>
        )}
        <Armed value={isArmed && answers[index]?.length !== 0}>
          <ArmedButton className="button primary" onPress={advance}>
            {isLast && unanswered < 0 ? 'Send' : questions.length > 1 ? 'Next' : 'Send'}
          </ArmedButton>
        </Armed>
      </footer>
    </>
  );
}
