import type { Command } from 'commander';
import type { Environment } from '../../hub/environment.ts';

export function addRunCommands(_cay: Command, _environment: Environment): void {}
