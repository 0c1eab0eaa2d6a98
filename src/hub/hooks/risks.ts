import { dirname } from 'node:path';
import type { Ask } from '../../core/events.ts';
import type { Action, Risk } from '../../core/risk/risk.ts';
import type { Store } from '../../core/store/store.ts';
import type { Environment } from '../machine/environment.ts';

export interface RiskChecker {
  readonly assess: (action: Action | undefined, cwd: string | undefined) => Risk[];
  readonly isReadOnlyCommand: (text: string) => boolean;
}

export type LoadRiskChecker = () => Promise<RiskChecker>;

const REPLACED = "Cay's files were replaced while it ran, so it can neither show requests nor guard. Restart Cay.";

/** The parser and its rules load with the first request, not at the start. */
export function riskChecking({ home, folder, settingsPath }: Environment, store: Store): LoadRiskChecker {
  return async () => {
    const { assess, isReadOnlyCommand } = await import('../../core/risk/assess.ts').catch((error) => {
      store.notify({ tone: 'warning', text: REPLACED });
      throw error;
    });
    const settingsPaths = [settingsPath, ...store.shared.connections.map((connection) => connection.settingsPath)];
    const context = { home, cayFolder: folder, agentFolders: settingsPaths.map((path) => dirname(path)) };
    return { assess: (action, cwd) => (action ? assess(action, { ...context, cwd }) : []), isReadOnlyCommand };
  };
}

/** A flagged request has no lasting answer. */
export function withRisks(ask: Ask, risks: readonly Risk[]): Ask {
  return risks.length === 0 ? ask : { ...ask, risks, accepts: ask.accepts.filter(({ type }) => type !== 'always') };
}
