import type { ParamValue } from '../common/params';
import { checkShape, integerIn, metersSchema, numberIn, placeSchema, v } from '../common/schema';
import { editPart, getParam, setParam, stepClock, type Store } from '../store';
import { applyDabs, beginCliffStroke, BRUSHES, groundAt, type ImportSettings, type Terrain } from '../terrain/core';
import type { Files } from './files';

/** The public interface. Names and shapes here may only be added to. */
export interface Sandtable {
  readonly ready: Promise<void>;
  open(files: File[], options?: ImportSettings): Promise<void>;
  export(format: string): Promise<Blob>;
  get(id: string): ParamValue;
  set(id: string, value: ParamValue): void;
  dab(dab: { brush: string; x: number; z: number; radius: number; strength: number }): void;
  /** The ground's height, and what the mechanics add, such as `fly`. */
  probe(x: number, z: number): Readonly<Record<string, number>>;
  step(ticks: number): void;
}

declare global {
  interface Window {
    sandtable: Sandtable;
  }
}

export interface Running {
  readonly store: Store;
  readonly draw: () => void;
}

export interface App extends Running {
  readonly files: Files;
}

/** An hour. */
const MAX_STEP_TICKS = 216_000;

const dabSchema = v.object({
  brush: v.picklist([...BRUSHES.filter((brush) => brush !== 'paint' && brush !== 'water'), 'cliff-up', 'cliff-down']),
  x: metersSchema,
  z: metersSchema,
  radius: v.pipe(metersSchema, v.gtValue(0)),
  strength: numberIn({ min: 0, max: 1 }),
});

function dabbed(terrain: Terrain, { brush, x, z, radius, strength }: v.InferOutput<typeof dabSchema>): Terrain {
  if (brush !== 'cliff-up' && brush !== 'cliff-down')
    return applyDabs(terrain, [{ brush, x, z, radiusMeters: radius, strength, falloff: 1 }]);
  const place = { x, z };
  const stroke = beginCliffStroke(terrain, place, brush === 'cliff-up' ? 'raise' : 'lower', { radiusMeters: radius });
  return stroke(terrain, place);
}

function onceStarted<Started>(started: Started | undefined): Started {
  if (!started) throw new Error('Sandtable is still starting. Wait for sandtable.ready.');
  return started;
}

/** The calls that an exported web page has too. */
export function createRunningInterface(
  running: () => Running | undefined,
): Pick<Sandtable, 'get' | 'set' | 'probe' | 'step'> {
  const app = (): Running => onceStarted(running());
  return {
    get: (id) => getParam(app().store, id),
    set: (id, value) => setParam(app().store, id, value),
    probe(x, z) {
      const place = checkShape('probe', placeSchema, { x, z });
      const { registry, level } = app().store.getState();
      const others = registry.mechanics.flatMap((mechanic) => Object.entries(mechanic.probe?.(level, place) ?? {}));
      return { ground: groundAt(level.terrain, place), ...Object.fromEntries(others) };
    },
    step(ticks) {
      checkShape('step', v.object({ ticks: integerIn({ min: 0, max: MAX_STEP_TICKS }) }), { ticks });
      stepClock(app().store, ticks);
      app().draw();
    },
  };
}

/** It exists from the start, so that `ready` can be awaited. */
export function createPageInterface(starting: Promise<App>): Sandtable {
  let started: App | undefined;
  const app = (): App => onceStarted(started);

  /** Settles once the app has started and every `open` so far has ended. It is undefined when all that has happened. */
  let awaited: Promise<unknown> | undefined;

  /** Returns what to give the caller: by the time that it settles, the work holds up nothing any more. */
  function holdingLaterCalls(work: Promise<void>): Promise<void> {
    const released = work.finally(() => {
      if (awaited === ended) awaited = undefined;
    });
    const ended = released.catch(() => undefined);
    awaited = ended;
    return released;
  }

  const ready = holdingLaterCalls(
    starting.then((running) => {
      started = running;
    }),
  );

  /** With nothing to wait for it begins at once, so that it sees the level as it is before the caller's next line. */
  async function inTurn<Result>(call: (running: App) => Promise<Result>): Promise<Result> {
    return awaited ? awaited.then(async () => call(await starting)) : call(app());
  }

  return {
    ready,
    open(files, options) {
      const given = Array.from(files);
      return holdingLaterCalls(inTurn((running) => running.files.open(given, options)));
    },
    export: (format) => inTurn((running) => running.files.export(format)),
    ...createRunningInterface(() => started),
    dab(dab) {
      const checked = checkShape('dab', dabSchema, dab);
      editPart(app().store, 'Sculpt', 'terrain', (terrain) => dabbed(terrain, checked));
    },
  };
}
