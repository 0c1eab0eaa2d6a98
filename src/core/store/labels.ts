export interface Place {
  readonly project: string;
  readonly root?: string;
  readonly branch?: string;
  /** The folder's name, when it is a linked git worktree. */
  readonly worktree?: string;
}

interface Labelled {
  readonly label: string;
  readonly place: Place;
}

/** The project's name, told apart from the other sessions by worktree, else by branch, else by number. */
export function chooseLabel({ project, branch, worktree }: Place, others: readonly Labelled[]): string {
  const taken = new Set(others.map(({ label }) => label));
  const base = worktree ? `${project} · ${worktree}` : project;
  if (!taken.has(base)) return base;

  const byBranch = `${project} · ${branch}`;
  const sharesBranch = others.some(({ place }) => place.project === project && place.branch === branch);
  if (branch && !sharesBranch && !taken.has(byBranch)) return byBranch;

  let number = 2;
  while (taken.has(`${base} ${number}`)) number++;
  return `${base} ${number}`;
}
