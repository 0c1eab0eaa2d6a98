import type { App, Whereabouts } from '../host.ts';
import { type Process, runPowerShell } from '../processes.ts';
import { appNameOf } from './names.ts';

const ACTIVATE =
  'Add-Type -AssemblyName Microsoft.VisualBasic; [Microsoft.VisualBasic.Interaction]::AppActivate([int]$env:CAY_WINDOW_PID)';

const nameOf = ({ command }: Process): string | undefined => appNameOf(command.replace(/\.exe$/i, ''));

function findOwner({ ancestors, processes, variables }: Whereabouts): Process | undefined {
  // An editor's helpers have its name, and its window belongs to the outermost of them.
  const nearest = ancestors.find(nameOf);
  if (nearest) return ancestors.findLast(({ command }) => command === nearest.command);
  // The chain of parents ends at any process that has exited.
  const terminals = processes.filter((process) => nameOf(process) === 'Windows Terminal');
  return variables.WT_SESSION && terminals.length === 1 ? terminals[0] : undefined;
}

/** Windows Terminal has no command that finds a tab by its session, so this stops at the window. */
export function findWindowsApp(whereabouts: Whereabouts): App | undefined {
  const owner = findOwner(whereabouts);
  const name = owner && nameOf(owner);
  if (!name) return undefined;
  return {
    name,
    async raise() {
      await runPowerShell(whereabouts.machine, ACTIVATE, { CAY_WINDOW_PID: String(owner.pid) });
    },
    isActive: () => Promise.resolve(false),
  };
}
