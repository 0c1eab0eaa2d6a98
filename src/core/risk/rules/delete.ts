import type { PathPlace } from '../place.ts';
import type { RuleTable } from '../rule-table.ts';

const folders = (list: string): RegExp => new RegExp(`/(${list.trim().split(/\s+/).join('|')})(/|$)`);

/** Only tools make these, wherever they are. */
const CACHE = folders(String.raw`
  node_modules bower_components __pycache__ \.?venv[\w.-]* \.cache caches deriveddata \.[\w-]+[_-]cache \.tox \.nox
  \.next \.nuxt \.output \.svelte-kit \.astro \.angular \.turbo \.vite \.nx \.expo \.docusaurus \.dart_tool \.eslintcache
  \.nyc_output \.hypothesis \.ipynb_checkpoints \.terraform \.serverless \.stack-work \.pnpm-store \.ds_store thumbs\.db
  \.npm/_[a-z]+ \.m2/repository go/pkg/mod \.cargo/registry [^/]*\.egg-info`);

/** Inside a project these are build output. Elsewhere the same name may be anything. */
const OUTPUT = folders(String.raw`
  [._]?(build|dist|out|te?mp|cache|coverage)([_.*-][^/]*)? [^/]+[_-](build|dist|out|output|te?mp|cache|reports?|results)
  target bin obj output vendor deps pods env logs? htmlcov \.gradle \.eggs \.vercel \.wrangler \.yarn/cache _?site
  storybook-static _*generated_* gen __snapshots__ cmakefiles cmake-build-[^/]* bazel-[^/]* zig-out reports
  public/(assets|packs) cypress/(videos|screenshots) \.husky/_ \.git/[^/]*\.lock`);

const DISPOSABLE_FILE =
  /(\.(log(\.[\d*]+)?|te?mp|bak|orig|rej|sw[op]|py[co]|class|o|a|so|obj|out|map|pid|lock|tsbuildinfo|prof|lcov|aux|snap|tgz|whl)\*?|~|-lock\.(json|yaml))$/;

const IRREPLACEABLE =
  /\/\.env(\.(?!example|sample|template|dist|test)[^/]*|\*)?$|\.(db|sqlite3?|rdb|tfstate(\.backup)?|pem|key|p12|jks|keystore|kdbx|dump)$|\/\.git(\/(?!hooks|info)|$)|\/(backups?|uploads)\/[^/]*\.(sql|gz|zip|tar|jpe?g|png|pdf)$/;

function isRebuildable({ zone, tail }: PathPlace): boolean {
  if (zone === 'root') return false;
  if (zone === 'temporary' || CACHE.test(tail)) return true;
  if (zone === 'outside') return DISPOSABLE_FILE.test(tail) && !tail.includes('*') && tail.startsWith('~');
  // An unset variable in `$PREFIX/bin` would name the system's folder.
  return (OUTPUT.test(tail) && !(zone === 'unknown' && tail.endsWith('/bin'))) || DISPOSABLE_FILE.test(tail);
}

const isKept = (place: PathPlace): boolean => !isRebuildable(place);
const isKeptOutside = (place: PathPlace): boolean => place.zone === 'outside' && isKept(place);

export const DELETE: RuleTable = {
  kind: 'delete',
  commands: {
    'Deletes files for good': ['shred|srm|sdelete', 'clear-recyclebin', 'trash-empty', 'robocopy ?/mir|/purge'],
    'Deletes backups': [
      'tmutil delete*|thinlocalsnapshots',
      'restic forget|prune',
      'borg delete|prune',
      'vssadmin|wbadmin delete',
    ],
  },
  paths: [
    { reason: 'Deletes your home folder', access: ['delete-tree'], path: /^~(\/\*)?$/ },
    { reason: 'Deletes everything on a disk', access: ['delete-tree'], path: /^([a-z]:)?\/\*?$/ },
    {
      reason: 'Deletes the whole project',
      access: ['delete-tree'],
      where: ({ zone, tail }) => zone === 'root' || tail === '/*',
    },
    { reason: "Deletes the project's Git history", access: ['delete-tree', 'move'], path: /\/\.git$/, where: isKept },
    {
      reason: 'Deletes or changes data that cannot be rebuilt',
      access: ['delete', 'delete-tree', 'empty', 'overwrite', 'copy-over'],
      path: IRREPLACEABLE,
      except: /\/test[^/]*\.(db|sqlite3?)$/,
      where: isKept,
    },
    { reason: 'Deletes files outside the project', access: ['delete', 'delete-tree'], where: isKeptOutside },
    {
      reason: 'Deletes a folder that is known only when it runs',
      access: ['delete-tree'],
      where: (place) => place.zone === 'unknown' && isKept(place),
    },
    // `rm -rf notes.md` is still one file.
    {
      reason: 'Deletes a folder that is not build output',
      access: ['delete-tree'],
      except: /\w\.[a-z]{1,4}$/,
      where: isKept,
    },
    {
      reason: 'Deletes every file that matches',
      access: ['delete', 'delete-tree'],
      where: (place) => place.tail.includes('*') && isKept(place),
    },
    {
      reason: 'Empties a file',
      access: ['empty'],
      except: /\/(__init__\.py|\.gitkeep|\.keep|py\.typed)$/,
      where: isKept,
    },
    {
      reason: 'Overwrites a file outside the project',
      access: ['overwrite'],
      except: /^\/dev\//,
      where: isKeptOutside,
    },
    {
      reason: 'Moves the project or a main folder away',
      access: ['move'],
      where: ({ zone, name }) => zone === 'root' || /^~\/(documents|desktop|pictures|library|\*)$/.test(name),
    },
  ],
  code: { 'Deletes a folder': /\[(System\.)?IO\.Directory\]::Delete/i },
};
