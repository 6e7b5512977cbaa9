// What is wrong with the level's scripts, and the notices that say so.
import { memoByIdentity } from '../../common/memo';
import { dismissNotice, type State, type Store } from '../../store';
import { CONSOLE, distinctProblems, errorsIn, problemsOfRun, programOf, type Problem, type Run } from '../core';

function errorsFirst(problems: readonly Problem[]): Problem[] {
  return distinctProblems([...errorsIn({ problems }), ...problems]);
}

const problemsInText = memoByIdentity((scripts: Run['scripts']) => errorsFirst(programOf(scripts).problems));
/** A run is changed in place, but gets a new list of orders whenever its future changes. */
const problemsByOrders = new WeakMap<Run['orders'], Problem[]>();

/** Those that the text shows, and those that only running it does. Errors come before warnings. */
export function scriptProblemsIn({ level, sim: { atmosphere: run } }: State): readonly Problem[] {
  const { scripts } = level.atmosphere;
  // The places in an older program may have moved.
  if (run.program !== programOf(scripts)) return problemsInText(scripts);
  if (!problemsByOrders.has(run.orders)) {
    const whileRunning = problemsOfRun(run).filter(({ at }) => at.file !== CONSOLE);
    problemsByOrders.set(run.orders, errorsFirst([...problemsInText(scripts), ...whileRunning]));
  }
  return problemsByOrders.get(run.orders)!;
}

/** Dismisses a notice about a place in a script once an edit, an undo or another level has removed its cause. */
export function dismissMendedProblems(store: Store): void {
  store.subscribe(
    ({ level }) => level.atmosphere.scripts,
    (_, before) => {
      const state = store.getState();
      for (const { id, text } of state.ui.notices) {
        const files = before.map(({ name }) => name).filter((name) => text.includes(`${name}:`));
        if (files.length === 0 || !/:\d+:\d+: /.test(text)) continue;
        // Its line is not compared, since typing above a problem moves it.
        const isQuoted = ({ at, message }: Problem): boolean => files.includes(at.file) && text.includes(message);
        if (!scriptProblemsIn(state).some(isQuoted)) dismissNotice(store, id);
      }
    },
  );
}
