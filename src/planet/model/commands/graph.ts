// The commands of the graph editor, and of the selected node's panel.
import { ChevronsUpDown, Copy, LayoutGrid, Plus, Scan, Trash2 } from 'lucide';
import { setCardHeight, type Command, type State, type Store } from '../../../store';
import { PLANET_LIMITS } from '../../core';
import { arrangeNodes, cloneSelectedNode, deleteSelectedNode, selectedNodeIn } from '../graph-edits';
import { IN_PLANET_MODE } from '../mode';
import { choosePair, deleteChosenPair, insertPairHalfway, MIN_PAIRS, pairListIn, type PairList } from '../pair-edits';
import { showsGraph } from '../state';
import { updatePlanetUi } from '../ui-changes';

const IN_GRAPH = { ...IN_PLANET_MODE, place: 'Planet › Graph' } as const;

const DELETE_KEYS = ['Delete', 'Backspace'];
const isPairChosen = (state: State): boolean => state.ui.planet.isPointChosen && pairListIn(state) !== undefined;

export const ADD_NODE: Command = {
  id: 'planet.addNode',
  label: 'Add node',
  help: 'Search for a node to add',
  icon: Plus,
  keys: ['/'],
  row: 'nodes',
  ...IN_GRAPH,
  keysWhen: showsGraph,
  run: ({ store }) => updatePlanetUi(store, { drawer: 'graph', graphRequest: 'addNode' }),
};

export const DELETE_NODE: Command = {
  id: 'planet.deleteNode',
  label: 'Delete node',
  help: 'Delete this node',
  icon: Trash2,
  keys: DELETE_KEYS,
  row: 'nodes',
  ...IN_GRAPH,
  when: (state) => showsGraph(state) && selectedNodeIn(state) !== undefined,
  keysWhen: (state) => !isPairChosen(state),
  run: ({ store }) => deleteSelectedNode(store),
};

export const CLONE_NODE: Command = {
  id: 'planet.cloneNode',
  label: 'Duplicate node',
  keywords: 'clone copy',
  help: 'Add a copy with the same settings and inputs',
  icon: Copy,
  keys: ['Mod+KeyD'],
  row: 'nodes',
  ...IN_GRAPH,
  // With no node selected too, or the browser would take Ctrl+D for a bookmark.
  when: showsGraph,
  run: ({ store }) => cloneSelectedNode(store),
};

export const FIT_GRAPH: Command = {
  id: 'planet.fitGraph',
  label: 'Fit the graph',
  help: 'Show the whole graph',
  icon: Scan,
  ...IN_GRAPH,
  run: ({ store }) => updatePlanetUi(store, { drawer: 'graph', graphRequest: 'fit' }),
};

export const ARRANGE_NODES: Command = {
  id: 'planet.arrangeNodes',
  label: 'Arrange the nodes',
  help: 'Lay the nodes out afresh',
  icon: LayoutGrid,
  ...IN_GRAPH,
  run(context) {
    arrangeNodes(context.store);
    FIT_GRAPH.run(context);
  },
};

export const GRAPH_HEIGHT_ID = 'graph';
/** Of the window's height. */
const TALL_SHARE = 0.69;

export const TALLER_GRAPH: Command = {
  id: 'planet.tallerGraph',
  label: 'Taller graph',
  help: 'Make the drawer taller, or low again',
  icon: ChevronsUpDown,
  ...IN_GRAPH,
  run({ store }) {
    const isTall = (store.getState().ui.cardHeights[GRAPH_HEIGHT_ID] ?? 0) >= TALL_SHARE;
    updatePlanetUi(store, { drawer: 'graph' });
    setCardHeight(store, GRAPH_HEIGHT_ID, isTall ? undefined : TALL_SHARE);
  },
};

interface PairCommand {
  readonly verb: string;
  /** `noun` is "point" for a curve, and "stop" for a gradient. */
  readonly helpFor: (noun: string) => string;
  readonly allows?: (count: number) => boolean;
  readonly run: (store: Store, list: PairList) => void;
}

const nounIn = (state: State): string => (pairListIn(state)?.isGradient ? 'stop' : 'point');

function pairCommand({ verb, helpFor, allows = () => true, run }: PairCommand): Command {
  return {
    id: `planet.${verb.toLowerCase()}Point`,
    label: `${verb} point`,
    help: helpFor('point'),
    ...IN_GRAPH,
    labelIn: (state) => `${verb} ${nounIn(state)}`,
    helpIn: (state) => helpFor(nounIn(state)),
    when(state) {
      const list = showsGraph(state) ? pairListIn(state) : undefined;
      return list !== undefined && allows(list.pairs.length);
    },
    run: ({ store }) => run(store, pairListIn(store.getState())!),
  };
}

export const NEXT_PAIR = pairCommand({
  verb: 'Next',
  helpFor: (noun) => `Choose the next ${noun}`,
  run: (store, { chosenIndex, pairs }) => choosePair(store, (chosenIndex + 1) % pairs.length),
});

export const INSERT_PAIR = pairCommand({
  verb: 'Insert',
  helpFor: (noun) => `Add a ${noun} halfway to the next`,
  allows: (count) => count < PLANET_LIMITS.points,
  run: insertPairHalfway,
});

export const DELETE_PAIR: Command = {
  ...pairCommand({
    verb: 'Delete',
    helpFor: (noun) => `Delete the chosen ${noun}`,
    allows: (count) => count > MIN_PAIRS,
    run: deleteChosenPair,
  }),
  keys: DELETE_KEYS,
  keysWhen: isPairChosen,
};

export const GRAPH_COMMANDS: readonly Command[] = [
  ADD_NODE,
  DELETE_NODE,
  CLONE_NODE,
  FIT_GRAPH,
  ARRANGE_NODES,
  TALLER_GRAPH,
  NEXT_PAIR,
  INSERT_PAIR,
  DELETE_PAIR,
];
