import { partOf } from './mechanic';
import type { Registry } from './registry';
import type { Level, Sim, State } from './state';
import type { Store } from './store';

/** Refits the parts whose share of the level has changed since `before`, and lets the others run on. */
export function fitSim(registry: Registry, level: Level, before?: Pick<State, 'level' | 'sim'>): Sim {
  const changed = registry.simulated.filter(
    (mechanic) => before?.level.id !== level.id || partOf(before.level, mechanic) !== partOf(level, mechanic),
  );
  if (before && changed.length === 0) return before.sim;
  const parts = changed.map((mechanic) => [
    mechanic.key,
    mechanic.sim!.fit(before && partOf(before.sim, mechanic), level),
  ]);
  return { tick: 0, owedTicks: 0, ...before?.sim, ...Object.fromEntries(parts) } as Sim;
}

type SimChange<Part> = ((part: Part, state: State) => Part) | ((part: Part, state: State) => void);

/**
 * The one way to change `sim` outside a tick. `change` alters a mechanic's part in place, or returns a new one, and
 * the views are then told.
 */
export function updateSim<Key extends keyof Sim>(store: Store, key: Key, change: SimChange<Sim[Key]>): void {
  const { sim } = store.getState();
  const part = (change(sim[key], store.getState()) as Sim[Key] | undefined) ?? sim[key];
  store.setState({
    sim: part === sim[key] ? sim : { ...sim, [key]: part },
    simRevision: store.getState().simRevision + 1,
  });
}
