import { UNKNOWN } from './call.ts';
import type { RiskContext } from './risk.ts';

/** The working folder on another machine, in a container, or after a `cd` that cannot be followed. */
export const SOMEWHERE = `/${UNKNOWN}`;

/** Stands in when the session's folder is not known, so that relative paths still count as the project's. */
const SOME_PROJECT = '/(project)';

export interface PathPlace {
  /**
   * Absolute, in lower case, with forward slashes. Any home folder reads `~`,
   * and Cay's and Claude Code's folders read `~/.cay` and `~/.claude` wherever they are.
   */
  readonly name: string;
  /** `root` is the project's folder or one that holds it. */
  readonly zone: 'root' | 'project' | 'temporary' | 'unknown' | 'outside';
  /** The part below the project's folder, or the whole name elsewhere. Starts with a slash or `~`. */
  readonly tail: string;
}

const ANY_HOME = /^(\/root|\/var\/root|(\/home|([a-z]:|\/mnt\/[a-z])?\/users)\/[^/]+)(?=\/|$)/;
const TEMPORARY =
  /^(\/tmp|\/var\/tmp|\/var\/folders|\/dev\/shm|~\/appdata\/local\/temp|[a-z]:(\/windows)?\/te?mp)\/(?!\*$)/;

function normalise(path: string): string {
  const parts: string[] = [];
  const [root = '', ...rest] = path.toLowerCase().split(/[\\/]/);
  for (const part of rest) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return `${root}/${parts.join('/')}`.replace(/^\/private(?=\/(etc|tmp|var)\b)/, '');
}

const below = (folder: string, path: string): string | undefined =>
  `${path}/`.startsWith(folder.endsWith('/') ? folder : `${folder}/`) ? path.slice(folder.length) : undefined;

/** Works on names alone: it never looks at the disk, so it does not follow links. */
export class Places {
  readonly home: string;
  readonly project: string;
  readonly #aliases: readonly (readonly [folder: string, alias: string])[];

  constructor({ cwd, home, cayFolder, agentFolders }: RiskContext) {
    this.home = normalise(home);
    this.project = normalise(cwd || SOME_PROJECT);
    this.#aliases = [
      [normalise(cayFolder), '~/.cay'],
      ...agentFolders.map((folder) => [normalise(folder), '~/.claude'] as const),
      [this.home, '~'],
    ];
  }

  resolve(path: string, cwd: string): string {
    const text = path.replace(/^\\\\[?.]\\(?=[a-z]:)/i, '');
    if (text.startsWith('~')) return normalise(text.replace(/^~[\w.-]*/, () => this.home));
    // Git Bash spells C:\ as /c/.
    if (/^[a-z]:/.test(this.home) && /^\/[a-z](\/|$)/i.test(text)) return normalise(`${text[1]}:${text.slice(2)}`);
    if (/^([\\/]|[a-z]:([\\/]|$)|hk\w+:)/i.test(text)) return normalise(text);
    return normalise(text.startsWith(UNKNOWN) ? `/${text}` : `${cwd}/${text}`);
  }

  locate(path: string, cwd: string): PathPlace {
    const absolute = this.resolve(path, cwd);
    const name = this.#nameOf(absolute);
    if (below(absolute, this.project) !== undefined) return { name, zone: 'root', tail: name };
    // A session started in the home folder or above has no project: nothing there is scratch work.
    const tail = below(this.project, this.home) === undefined ? below(this.project, absolute) : undefined;
    if (tail !== undefined) return { name, zone: 'project', tail };
    if (absolute.startsWith(SOMEWHERE)) return { name, zone: 'unknown', tail: name };
    return { name, zone: TEMPORARY.test(name) ? 'temporary' : 'outside', tail: name };
  }

  #nameOf(absolute: string): string {
    for (const [folder, alias] of this.#aliases) {
      const rest = below(folder, absolute);
      if (rest !== undefined) return alias + rest;
    }
    return absolute.replace(ANY_HOME, '~');
  }
}
