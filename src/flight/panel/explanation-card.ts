import { formatDecimal } from '../../common/text';
import type { State, Store } from '../../store';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { createCard } from '../../ui/card';
import { element, setText } from '../../ui/dom';
import { explainNode, FLY_MODELS, type Explanation } from '../core';
import { airspaceOf, EXPLANATION_CARD } from '../model';

const units = (meters: number, decimals: number): string =>
  formatDecimal(meters * WARCRAFT_UNITS_PER_METER, decimals).replace('-', '−');

/** North is up. */
function vertexTable({ heights, steps }: Explanation): HTMLElement {
  const cells = [4, 3, 2, 1, 0].flatMap((row) =>
    [0, 1, 2, 3, 4].map((column) => {
      const place = 5 * row + column;
      const classes = [
        steps.find(({ counts }) => counts.includes(place))?.role,
        row % 2 === 0 && column % 2 === 0 && 'odd',
        place === 12 && 'explained',
      ];
      return element('span', classes.filter(Boolean).join(' '), units(heights[place]!, 0));
    }),
  );
  return Object.assign(element('div', 'vertices', ...cells), {
    title: 'The 5 × 5 vertices, north up. Odd ones are boxed, and those that count are coloured.',
  });
}

function stepTable({ steps }: Explanation): HTMLElement {
  const rows = steps.map(({ role, label, sum, meters, counts }) =>
    element(
      'tr',
      counts.length > 0 ? role : '',
      element('th', '', label),
      element('td', '', sum),
      element('td', 'total', units(meters, 1)),
    ),
  );
  return element('table', 'steps', element('tbody', '', ...rows));
}

/** Why the chosen node has its height. It follows the ground as that is sculpted. */
export function addExplanationCard(store: Store): HTMLElement {
  function show({ level, ui: { explainedNode: node } }: State): void {
    if (!node) return;
    const explanation = explainNode(airspaceOf(level), node);
    const { flyMeters } = explanation;
    setText(card.title, `Node ${node.column}, ${node.row} flies at ${units(flyMeters, 1)} u`);
    setText(card.note, `${formatDecimal(flyMeters, 2)} m · ${FLY_MODELS[level.flight.rules.model]} model`);
    card.body.replaceChildren(vertexTable(explanation), stepTable(explanation));
  }
  const card = createCard(store, {
    className: 'explanation',
    label: 'Why this node has its height',
    isOpen: (state) => EXPLANATION_CARD.isOpen(state),
    dependsOn: ({ level, ui }) => [level, ui.explainedNode],
    show,
    close: () => EXPLANATION_CARD.close(store),
  });
  return card.root;
}
