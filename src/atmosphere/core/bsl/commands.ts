// The game's variables and commands that Sandtable models.
import type { LookKey } from '../fog';
import type { Parameter } from './code';

export type RampKey = 'start' | 'end';

export const BSL_VARIABLES: ReadonlyMap<string, { readonly key: LookKey; readonly help: string }> = new Map([
  ['gl_fog_red', { key: 'red', help: 'The red of the fog, 0 to 1. A level begins with 0.25.' }],
  ['gl_fog_green', { key: 'green', help: 'The green of the fog, 0 to 1. A level begins with 0.25.' }],
  ['gl_fog_blue', { key: 'blue', help: 'The blue of the fog, 0 to 1. A level begins with 0.25.' }],
  ['gl_fog_start', { key: 'start', help: 'Where the fog begins, as a frustum value. A level begins with 0.925.' }],
  [
    'gl_fog_end',
    { key: 'end', help: 'Where the fog is full, as a frustum value. Below the start, it inverts the fog.' },
  ],
] as const);

export interface GameCommand {
  readonly key: LookKey;
  /** The value, and for a ramp its frames. */
  readonly parameters: readonly Parameter[];
  readonly help: string;
}

const float = (name: string): Parameter => ({ name, type: 'float' });
const ramp = (key: RampKey): GameCommand => ({
  key,
  parameters: [float(`${key}_val`), { name: 'frames', type: 'int' }],
  help: `Moves gl_fog_${key} there in even steps, 60 frames to the second. Without frames, at once.`,
});

export const BSL_COMMANDS: ReadonlyMap<string, GameCommand> = new Map([
  ['gl_fog_start_changeto', ramp('start')],
  ['gl_fog_end_changeto', ramp('end')],
  [
    'gs_fov_set',
    {
      key: 'fovDegrees',
      parameters: [float('fov_degrees')],
      help: 'Sets the vertical field of view. Oni starts with 45.',
    },
  ],
  [
    'gs_farclipplane_set',
    {
      key: 'farUnits',
      parameters: [float('plane')],
      help: 'Sets the far plane, at 10 units to the metre. Oni starts with 10000.',
    },
  ],
]);

/** The commands that print their arguments. Here they print to the console. */
export const PRINT_COMMANDS: readonly string[] = ['dmsg', 'dprint'];

export function withoutPrintCommands(counts: ReadonlyMap<string, number>): Map<string, number> {
  return new Map([...counts].filter(([name]) => !PRINT_COMMANDS.includes(name)));
}

export function signatureOf(name: string, parameters: readonly Parameter[]): string {
  return `${name}(${parameters.map((parameter) => `${parameter.type} ${parameter.name}`).join(', ')})`;
}
