import type { Place, Point } from '../../../common/maths';
import type { Matrix } from '../machine/matrices';
import type { Rig, SourceLine } from '../machine/rig';
import type { Machine, Thread } from '../machine/state';
import type { Weapon } from '../machine/weapons';
import type { ScriptedUnit } from '../units/units';

export type EffectKind =
  'smoke' | 'soot' | 'wake' | 'bubbles' | 'jet' | 'spark' | 'flash' | 'shot' | 'blast' | 'shards' | 'debris' | 'nano';

/** Something to see. It is drawn from its age alone, so it can be scrubbed. Metres. */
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

export interface Job {
  readonly kind: 'attack' | 'work';
  /** Metres. */
  readonly target: Point;
}

/** A unit on the level: its script, and what the engine would know of it. */
export interface UnitSim {
  unit: ScriptedUnit;
  readonly rig: Rig;
  /** Its place in the ranks, from the route. */
  readonly offset: Place;
  readonly machine: Machine;
  readonly weapons: readonly Weapon[];
  frame: number;
  travelledMeters: number;
  isMoving: boolean;
  /** Left alone, it walks, halts and fires in turn. */
  patrols: boolean;
  job: Job | null;
  /** Its Killed call-in. It is gone once that ends. */
  death: Pick<Thread, 'status' | 'result'> | null;
  isGone: boolean;
  /** The frame before, for views to blend from. */
  readonly last: { readonly pose: Float32Array; travelledMeters: number };
  readonly effects: Effect[];
  readonly log: LogEntry[];
  /** Whether the log has call-ins and prints, as well as warnings. */
  readonly isWatched: boolean;
}

const MAX_LOG_ENTRIES = 200;

export function addToLog({ log, frame }: UnitSim, tone: LogEntry['tone'], text: string, place?: SourceLine): void {
  if (tone === 'warning' && log.some((entry) => entry.text === text && entry.place?.line === place?.line)) return;
  // Warnings stay for as long as there is anything else to drop.
  if (log.push({ frame, tone, text, place }) > MAX_LOG_ENTRIES)
    log.splice(
      Math.max(
        log.findIndex((entry) => entry.tone !== 'warning'),
        0,
      ),
      1,
    );
}
