import { DEFAULT_TYPE_SETTINGS, loadLuaScripts, parseTraceCall, rigOf } from '../../src/cob/core';
import { fixture } from './files';
import { traceUnit } from './trace';

await loadLuaScripts();

/** The height of the engine's own flat map. */
const GROUND_ELMOS = 3273432 / 65536;

export const RIG_MODEL = { name: 'rig.s3o', bytes: fixture('cob/rig.s3o').bytes };
export const RIG_PIECES = `local base, turret, barrel, flare, thigh, shin = piece('base', 'turret', 'barrel', 'Flare', 'thigh', 'shin')`;

export function luaType(script, extras = []) {
  return { ...DEFAULT_TYPE_SETTINGS, name: 'Rig', model: RIG_MODEL, script, extras };
}

export function traceLua(type, frames, calls = []) {
  return traceUnit(rigOf(type), frames, calls.map(parseTraceCall), { groundElmos: GROUND_ELMOS });
}

/** In words, or undefined if there is none. `recorded` has each frame's matrices by piece. */
export function firstDifference(trace, recorded) {
  if (trace.frames.length !== recorded.length) return `${trace.frames.length} frames, not ${recorded.length}`;
  for (const [frame, pieces] of recorded.entries()) {
    for (const [name, matrix] of Object.entries(pieces)) {
      const ours = trace.frames[frame].pieces[name].matrix;
      // The engine multiplies its matrices as 32-bit floats.
      const at = matrix.findIndex((value, index) => !(Math.abs(value - ours[index]) < 1e-4 + 1e-6 * Math.abs(value)));
      if (at >= 0) return `frame ${frame}, ${name}[${at}]: ${ours[at]}, not ${matrix[at]}`;
    }
  }
  return undefined;
}
