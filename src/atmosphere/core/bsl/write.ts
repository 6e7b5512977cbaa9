// Writes a look, or a transition between two, as lines of BSL.
import { lerp } from '../../../common/maths';
import { LOOK_KEYS, type Look, type LookKey } from '../fog';

/** Colour, FOV and far plane have no smooth form, so a transition sets them this many times at most. */
const MAX_STAGES = 20;
const DECIMALS = { fovDegrees: 6, farUnits: 1, red: 4, green: 4, blue: 4, start: 8, end: 8 };

/** Never with an exponent, which BSL cannot read. */
export function numberOf(key: LookKey, value: number): string {
  return value.toFixed(DECIMALS[key]).replace(/\.?0*$/, '');
}

export function lineFor(key: LookKey, value: number): string {
  const command = { fovDegrees: 'gs_fov_set', farUnits: 'gs_farclipplane_set' }[key as string];
  return command ? `${command}(${numberOf(key, value)});` : `gl_fog_${key} = ${numberOf(key, value)};`;
}

export function lookAsBsl(look: Look): string[] {
  return [...LOOK_KEYS.slice(2), ...LOOK_KEYS.slice(0, 2)].map((key) => lineFor(key, look[key]));
}

export function transitionAsBsl(from: Look, to: Look, frames: number): string[] {
  const changing = LOOK_KEYS.filter((key) => lineFor(key, from[key]) !== lineFor(key, to[key]));
  const isRamped = (key: LookKey): boolean => key === 'start' || key === 'end';
  const ramps = changing.filter(isRamped).map((key) => `gl_fog_${key}_changeto(${numberOf(key, to[key])}, ${frames});`);
  const staged = changing.filter((key) => !isRamped(key));
  const stageCount = staged.length > 0 ? Math.min(frames, MAX_STAGES) : 0;
  const frameOf = (stage: number): number => Math.round((frames * stage) / stageCount);
  const stages = Array.from({ length: stageCount }, (_, stage) => [
    `sleep ${frameOf(stage + 1) - frameOf(stage)}`,
    ...staged.map((key) => lineFor(key, lerp(from[key], to[key], frameOf(stage + 1) / frames))),
  ]);
  const comment = stageCount > 0 ? ['# Colour, FOV and far plane have no smooth form, so they go in steps.'] : [];
  return [...lookAsBsl(from), ...ramps, ...comment, ...stages.flat()];
}

export function mainAsBsl(look: Look): string {
  return `func void main(void)\n{\n${lookAsBsl(look)
    .map((line) => `\t${line}\n`)
    .join('')}}\n`;
}
