// The graph editor in the drawer.
import { ChevronsUpDown, LayoutGrid, Plus, Scan } from 'lucide';
import { editWorld, planetOf, updatePlanetUi, type State, type Store } from '../../../store';
import { createCard } from '../../../ui/card';
import { button, setText } from '../../../ui/dom';
import { followDrag } from '../../../ui/drag';
import type { Keyboard } from '../../../ui/keyboard';
import type { PanelActions } from '../../../ui/panel';
import { newNode } from '../../core';
import { isOnPlanet, sentence } from '../controls';
import { keepAnswered } from '../workers';
import { addNode, cloneSelected, moveBox, removeSelected, selectedIn, selectNode, spotsIn } from './actions';
import { createDrawing } from './drawing';
import { BOX, heightOf, OUTPUTS_ID } from './layout';
import { createSearch, type SearchRequest } from './search';
import { createViewport, type Bounds } from './viewport';
import { dragWire, type Editor } from './wiring';

const HINT = 'Drag between dots to connect. Double-click to add a node.';
/** Names can still be read at this zoom. */
const READABLE_ZOOM = 0.72;
const NUDGES = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] } as const;

export const showsGraph = (state: State): boolean => isOnPlanet(state) && state.ui.planet.drawer === 'graph';
const boxIdAt = (target: EventTarget | null): string | undefined =>
  (target as Element | null)?.closest<HTMLElement>('.box')?.dataset.id;

function boundsOf(state: State, ids = Object.keys(spotsIn(state))): Bounds {
  const boxes = ids.map((id) => [...spotsIn(state)[id]!, heightOf(planetOf(state), id)] as const);
  return {
    left: Math.min(...boxes.map(([x]) => x)),
    top: Math.min(...boxes.map(([, y]) => y)),
    right: Math.max(...boxes.map(([x]) => x + BOX.width)),
    bottom: Math.max(...boxes.map(([, y, height]) => y + height)),
  };
}

function askForNode({ store, viewport, search }: Editor, near?: SearchRequest['near']): void {
  const { left, top, width, height } = viewport.root.getBoundingClientRect();
  const at = near ?? { clientX: left + (width - BOX.width) / 2, clientY: top + height / 3 };
  search({ near: at, choose: (type) => addNode(store, type, newNode(type), viewport.spotOf(at)) });
}

function addPointer(editor: Editor): void {
  const { store, viewport } = editor;
  viewport.root.addEventListener('pointerdown', (press) => {
    const id = boxIdAt(press.target);
    const target = press.target as Element;
    if (id === undefined || press.button !== 0) return;
    if (target.matches('.socket')) {
      dragWire(editor, press, id, target.closest<HTMLElement>('.inlet')?.dataset.field);
      return;
    }
    const [x, y] = spotsIn(store.getState())[id]!;
    const [pressX, pressY] = viewport.spotOf(press);
    const gesture = Symbol();
    let hasMoved = false;
    followDrag(target as HTMLElement, press, (event) => {
      const [atX, atY] = viewport.spotOf(event);
      hasMoved ||= Math.hypot(atX - pressX, atY - pressY) > 4;
      if (hasMoved) moveBox(store, id, [x + atX - pressX, y + atY - pressY], gesture);
    });
  });
  viewport.root.addEventListener('dblclick', (event) => {
    if (document.elementFromPoint(event.clientX, event.clientY) === viewport.root) askForNode(editor, event);
  });
}

function addKeys(editor: Editor, keyboard: Keyboard): void {
  const { store, viewport } = editor;
  const when = (): boolean => showsGraph(store.getState());
  let gesture = Symbol();
  viewport.root.addEventListener('focusin', ({ target }) => {
    const id = boxIdAt(target);
    if (id === undefined) return;
    gesture = Symbol();
    selectNode(store, id);
    if ((target as Element).matches(':focus-visible')) viewport.reveal(boundsOf(store.getState(), [id]));
  });
  viewport.root.addEventListener('keydown', ({ key, target }) => {
    const id = boxIdAt(target);
    if (id === undefined || !(key in NUDGES)) return;
    const [x, y] = spotsIn(store.getState())[id]!;
    const [across, down] = NUDGES[key as keyof typeof NUDGES];
    moveBox(store, id, [x + across, y + down], gesture);
    viewport.reveal(boundsOf(store.getState(), [id]));
  });
  keyboard.bind({ keys: ['Delete', 'Backspace'], when, run: () => removeSelected(store) });
  keyboard.bind({ keys: ['Mod+KeyD'], when, run: () => cloneSelected(store) });
  keyboard.bind({ keys: ['/'], when, run: () => askForNode(editor) });
}

export function addGraphCard(store: Store, { keyboard }: PanelActions): void {
  const viewport = createViewport(() => selectNode(store, null));
  const drawing = createDrawing(viewport.sheet);
  let shownIds = new Set<string>();
  const card = createCard(store, {
    className: 'graph',
    label: 'Function graph',
    isOpen: showsGraph,
    dependsOn: ({ level, ui }) => [level.world, ui.planet.nodeId],
    show(state) {
      const ids = new Set(Object.keys(spotsIn(state)));
      drawing.show(
        planetOf(state),
        spotsIn(state),
        selectedIn(state)?.id ?? (state.ui.planet.nodeId === OUTPUTS_ID ? OUTPUTS_ID : undefined),
      );
      // An edit brings one new name at most, so more are another planet.
      const added = [...ids].filter((id) => !shownIds.has(id));
      if (added.length > 1) viewport.fit(boundsOf(state), READABLE_ZOOM);
      else if (added.length === 1) viewport.reveal(boundsOf(state, added));
      shownIds = ids;
    },
    close: () => updatePlanetUi(store, { drawer: null }),
  });
  function showRefusal(text: string | null): void {
    setText(card.note, text ?? HINT);
    card.note.classList.toggle('danger', text !== null);
  }
  const editor = { store, viewport, wires: drawing.wires, search: createSearch(card.root), showRefusal };
  const fit = (): void => viewport.fit(boundsOf(store.getState()));
  function arrange(): void {
    if (Object.keys(store.getState().level.world.layout).length > 0) editWorld(store, { layout: {} });
    fit();
  }
  card.title.textContent = 'Graph';
  card.title.after(
    button({ label: 'Add node', help: 'Search for a node to add. Also /.', icon: Plus, run: () => askForNode(editor) }),
  );
  card.note.after(
    button({ label: 'Fit', help: 'Show the whole graph', icon: Scan, isIconOnly: true, run: fit }),
    button({ label: 'Arrange', help: 'Lay the nodes out afresh', icon: LayoutGrid, isIconOnly: true, run: arrange }),
    button({
      label: 'Taller',
      help: 'Make the drawer taller, or low again',
      icon: ChevronsUpDown,
      isIconOnly: true,
      run: () => card.root.classList.toggle('tall'),
    }),
  );
  card.body.append(viewport.root);
  showRefusal(null);
  addPointer(editor);
  addKeys(editor, keyboard);
  keepAnswered(store, {
    dependsOn: (state) => (showsGraph(state) ? [planetOf(state), state.ui.planet.site] : []),
    ask: (hand, state) => hand.thumbnailsOf(planetOf(state), state.ui.planet.site),
    show(thumbnails) {
      drawing.showThumbnails(thumbnails);
      if (!drawing.wires.querySelector('.drawn')) showRefusal(null);
    },
    showFault: (message) => showRefusal(sentence(message)),
  });
}
