import * as z from 'zod/mini';
import type { Question } from '../core/offers.ts';
import type { JsonObject } from './json.ts';
import { lenient } from './payload.ts';

const words = z.string().check(z.maxLength(20_000));
const option = z.object({ label: words, description: lenient(z.string()), preview: lenient(z.string()) });
const question = z.object({
  question: words,
  header: lenient(words),
  multiSelect: lenient(z.boolean()),
  options: z.array(option).check(z.maxLength(50)),
});
const schema = z.object({ questions: z.array(question).check(z.minLength(1), z.maxLength(20)) });

/** Undefined for an input in a form that Cay does not know, which is then left to the terminal. */
export function questionsIn(input: JsonObject): Question[] | undefined {
  return schema.safeParse(input).data?.questions.map(({ question: text, header, multiSelect = false, options }) => ({
    text,
    header,
    isMultiple: multiSelect,
    options,
  }));
}

/** As the terminal writes them: several are joined by commas, and one that holds a comma is then quoted. */
export function answersFor(questions: readonly Question[], answers: readonly (readonly string[])[]): JsonObject {
  return Object.fromEntries(
    questions.map(({ text, isMultiple }, index) => {
      const chosen = (answers[index] ?? []).map((label) =>
        isMultiple && label.includes(',') ? JSON.stringify(label) : label,
      );
      return [text, chosen.join(', ')];
    }),
  );
}
