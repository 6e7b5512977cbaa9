import { element } from '../../../ui/dom';
import type { SourceLine } from '../../core';
import { problemsOf, standInsInWords } from '../../model';
import { createRows, placeInWords, type Pane } from './pane';

/** Problems first, and then the call-ins and prints, newest at the top. */
export function createLogPane(reveal: (place: SourceLine) => void): Pane {
  const rows = createRows('log');
  return {
    root: element('div', 'pane', rows.root),
    show(state, { sim: { log, unit } }) {
      const problems = problemsOf(state).map(({ severity, message, hint, places }) => {
        const [place, ...via] = places.map((one) => placeInWords(one, unit.type.script.name));
        return {
          cells: [place ?? '', `${message} ${hint}${via.length > 0 ? ` Through ${via.join(', ')}.` : ''}`],
          className: severity,
          run: places[0] && (() => reveal(places[0]!)),
        };
      });
      const events = log
        .filter(({ tone }) => tone !== 'warning')
        .map(({ frame, text, tone }) => ({ cells: [`frame ${frame}`, text], className: tone }));
      const standIns = standInsInWords(unit.type);
      rows.show([
        ...problems,
        ...(standIns ? [{ cells: ['', standIns], className: 'call' }] : []),
        ...events.reverse(),
      ]);
    },
  };
}
