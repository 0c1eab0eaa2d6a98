import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { commandSchema } from '../../src/core/commands.ts';
import { makeWorld, REPOSITORY } from '../support/world.ts';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(REPOSITORY, 'docs')).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));
const read = (page) => readFileSync(join(REPOSITORY, page), 'utf8');
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

test('every command and option in the manual exists, and every command is in the manual', async () => {
  const world = await makeWorld({ claude: null });
  const help = async (...words) => (await world.cay([...words, '--help'])).stdout;
  const commands = all(await help(), /^ {2}(?!help)([a-z]+)\b/gm);
  expect(commands.filter((name) => !read('docs/command-line.md').includes(`\`cay ${name}`))).toEqual([]);

  const helps = new Map(await Promise.all(commands.map(async (name) => [name, await help(name)])));
  const uses = PAGES.flatMap((page) => all(read(page), /(?:`|^)cay ([a-z][^`\n]*)/gm));
  const isWrong = (use) => {
    const own = use.split(/ -- | \| [a-z]/)[0]; // what follows is Claude Code's, or another program's
    const text = helps.get(/^\w+/.exec(own)[0]);
    return !text || all(own, /(--[a-z-]+)/g).some((option) => !text.includes(option));
  };
  expect(uses.length).toBeGreaterThan(commands.length);
  expect(uses.filter(isWrong)).toEqual([]);
});

test('every command of the protocol is documented', () => {
  const types = commandSchema.def.options.flatMap((option) => option.shape.type.def.values);
  expect(types.filter((type) => !read('docs/protocol.md').includes(`\`${type}\``))).toEqual([]);
});

test('every npm script and every link in the manual leads somewhere', () => {
  const { scripts } = JSON.parse(read('package.json'));
  expect(PAGES.flatMap((page) => all(read(page), /npm run ([\w:]+)/g)).filter((name) => !scripts[name])).toEqual([]);
  const links = PAGES.flatMap((page) =>
    all(read(page), /\]\((?!http|#)([^)#]+)/g).map((link) => join(dirname(page), link)),
  );
  expect(links.filter((link) => !existsSync(join(REPOSITORY, link)))).toEqual([]);
});
