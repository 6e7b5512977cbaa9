import { RADIANS_PER_DEGREE } from '../../../common/maths';
import { element, setText } from '../../../ui/dom';
import { staticsOf, threadsOf, type SourceLine, type Variable } from '../../core';
import { shownMachine } from '../../model';
import { createRows, placeInWords, type Pane, type Row } from './pane';

function valueRow([name, value]: Variable): Row {
  if (typeof value === 'number') {
    const help = `As an angle ${(value / 182).toFixed(1)}°, and as a length ${(value / 65536).toFixed(2)} elmos`;
    return { cells: [name, String(value)], help };
  }
  const degrees = Number(value) / RADIANS_PER_DEGREE;
  return { cells: [name, value], help: Number.isNaN(degrees) ? value : `As an angle ${degrees.toFixed(1)}°` };
}

export function createThreadsPane(reveal: (place: SourceLine) => void): Pane {
  const threads = createRows('threads');
  const locals = createRows('values');
  const statics = createRows('values');
  const localsTitle = element('h3', '', 'Locals at the break');
  const staticsTitle = element('h3', '', 'Statics');
  return {
    root: element('div', 'pane', threads.root, localsTitle, locals.root, staticsTitle, statics.root),
    show(_, take) {
      const { rig, unit } = take.sim;
      const machine = shownMachine(take);
      const stoppedId = take.breaks[0]?.threadId;
      const all = take.sim.isGone && stoppedId === undefined ? [] : threadsOf(rig, machine);
      const rows = all.map(({ id, functions, place, state, signalMask }): Row => ({
        cells: [
          functions.at(-1)!,
          placeInWords(place, unit.type.script.name),
          id === stoppedId ? 'at the break' : state,
          String(signalMask),
        ],
        className: id === stoppedId ? 'chosen' : '',
        help: `${functions.join(' › ')}: ${state}`,
        run: place && (() => reveal(place)),
      }));
      threads.show([
        { cells: [all.length === 0 ? 'No thread' : 'Thread', 'At', 'State', 'Mask'], className: 'heading' },
        ...rows,
      ]);
      locals.show(all.find(({ id }) => id === stoppedId)?.locals.map(valueRow) ?? []);
      statics.show(staticsOf(rig, machine).map(valueRow));
      localsTitle.hidden = locals.root.children.length === 0;
      staticsTitle.hidden = statics.root.children.length === 0;
      setText(staticsTitle, rig.lua ? 'Variables' : 'Statics');
    },
  };
}
