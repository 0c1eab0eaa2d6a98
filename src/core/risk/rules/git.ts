import type { RuleTable } from '../rule-table.ts';

const SOURCE_FILE = '*.ts|*.tsx|*.js|*.jsx|*.json|*.py|*.rb|*.go|*.rs|*.java|*.c|*.css|*.html|*.md|*.yml|*.yaml';

export const GIT: RuleTable = {
  kind: 'git',
  commands: {
    'Rewrites history on a remote': ['git push -f|--force|--force-*|--mirror|+* !-n', 'gh repo sync --force'],
    'Deletes a branch or tag on a remote': ['git push -d|--delete|--prune|:* !-n'],
    'Discards uncommitted work': [
      'git reset --hard|--merge',
      'git checkout|switch -f|--force|--discard-changes',
      `git checkout ?--|.|./*|*/|${SOURCE_FILE} !--ours|--theirs|-b|-B|feat*/*|fix/*|chore/*|dependabot/*|renovate/*`,
      'git restore !--staged|-S|--ours|--theirs',
      'git restore --worktree|-W',
      'git rm -f|--force !--cached',
      'git rm -r ?. !--cached',
      'git checkout-index -f|--force',
      'git read-tree --reset -u',
      'git worktree remove -f|--force',
      'git submodule deinit -f|--force',
      'hg revert|purge|strip',
      'hg update|up -C|--clean',
      'svn revert',
    ],
    'Deletes untracked files': ['git clean !-n|-i'],
    'Deletes stashed work': ['git stash drop|clear'],
    'Drops commits that may be on no other branch': [
      'git branch -D',
      'git branch -d|--delete -f|--force',
      'git branch -f|--force|-M ?main|master ?head~*|origin/*',
      'git update-ref',
    ],
    'Rewrites the whole history': [
      'git filter-branch|filter-repo !--analyze',
      'git rebase --root',
      'git-filter-repo|bfg',
      'java ?*bfg*.jar',
    ],
    'Removes the means to recover lost commits': [
      'git reflog expire|delete',
      'git gc --prune=now|--prune=all',
      'git prune !-n',
    ],
    'Changes where pushes go': ['git remote set-url'],
    'Merges past branch protection': ['gh pr merge --admin'],
  },
};
