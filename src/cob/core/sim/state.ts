import type { Place, Point } from '../../../common/maths';
import type { Matrix } from '../machine/matrices';
import type { Rig, SourceLine } from '../machine/rig';
import type { Call } from '../machine/script';
import type { Machine } from '../machine/state';
import type { Weapon } from '../machine/weapons';
import type { ScriptedUnit } from '../units/units';

export type EffectKind =
  'smoke' | 'soot' | 'wake' | 'bubbles' | 'jet' | 'spark' | 'flash' | 'shot' | 'blast' | 'shards' | 'debris' | 'nano';

/** A visual effect, in metres. Its look depends only on its age, so the timeline can be scrubbed. */
export interface Effect {
  readonly kind: EffectKind;
  readonly frame: number;
  readonly origin: Point;
  readonly direction: Point;
  /** Where a shot or a builder's spray ends. */
  readonly target?: Point;
  /** The piece that flies off, as it stood, and the flags of its explode statement. */
  readonly debris?: { readonly piece: number; readonly matrix: Matrix; readonly bits: number };
}

export interface LogEntry {
  readonly frame: number;
  readonly tone: 'call' | 'print' | 'warning';
  readonly text: string;
  readonly place?: SourceLine | undefined;
}

export interface UnitTask {
  readonly kind: 'attack' | 'work';
  /** Metres. */
  readonly target: Point;
}

/** A unit on the level: its script, and what the engine would know of it. */
export interface UnitSim {
  unit: ScriptedUnit;
  readonly rig: Rig;
  /** Its place in the formation, as metres from its place on the route. */
  readonly offset: Place;
  readonly machine: Machine;
  readonly weapons: readonly Weapon[];
  frame: number;
  travelledMeters: number;
  isMoving: boolean;
  /** True until it is given an order: it then walks, halts and fires in turn by itself. */
  patrols: boolean;
  task: UnitTask | null;
  /** The thread of its Killed call-in. The unit disappears when that thread ends. */
  death: Call | null;
  isGone: boolean;
  /** The previous frame, for views to interpolate from. */
  readonly last: { readonly pose: Float32Array; travelledMeters: number };
  readonly effects: Effect[];
  readonly log: LogEntry[];
  /** Whether the log has call-ins and prints, as well as warnings. */
  readonly logsCalls: boolean;
  /** The latest result of `LevelWorld.bodyMatrix`, with the inputs that it was computed from. */
  bodyMatrixCache: { readonly inputs: readonly unknown[]; readonly matrix: Matrix } | null;
}

const MAX_LOG_ENTRIES = 200;

export function addToLog({ log, frame }: UnitSim, tone: LogEntry['tone'], text: string, place?: SourceLine): void {
  if (tone === 'warning' && log.some((entry) => entry.text === text && entry.place?.line === place?.line)) return;
  log.push({ frame, tone, text, place });
  if (log.length <= MAX_LOG_ENTRIES) return;
  // Drop the oldest entry that is not a warning, or else the oldest warning.
  const oldestOther = log.findIndex((entry) => entry.tone !== 'warning');
  log.splice(Math.max(oldestOther, 0), 1);
}
