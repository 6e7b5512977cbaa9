// The graph editor in the drawer.
import type { State } from '../../../store';
import { createCard } from '../../../ui/card';
import { commandButton } from '../../../ui/command-button';
import { setText } from '../../../ui/dom';
import { followDrag } from '../../../ui/drag';
import type { PageContext } from '../../../ui/page';
import { newNode } from '../../core';
import {
  ADD_NODE,
  addNode,
  ARRANGE_NODES,
  BOX,
  closeDrawer,
  FIT_GRAPH,
  GRAPH_HEIGHT_ID,
  heightOf,
  moveBox,
  OUTPUTS_ID,
  planetOf,
  selectedNodeIn,
  selectNode,
  sentence,
  showsGraph,
  siteOf,
  spotsIn,
  TALLER_GRAPH,
  THUMBNAILS,
  updatePlanetUi,
} from '../../model';
import type { Readouts } from '../readouts';
import { createDrawing } from './drawing';
import { createSearch, type SearchRequest } from './search';
import { createViewport, type Bounds } from './viewport';
import { dragWire, type Editor } from './wiring';

const HINT = 'Drag between dots to connect. Double-click to add a node.';
/** Names can still be read at this zoom. */
const READABLE_ZOOM = 0.72;
const NUDGES = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] } as const;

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
    // A box that still has the focus gets no `focusin`.
    selectNode(store, id);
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

/** A box that has the focus is selected, and the arrows move it. */
function addFocus({ store, viewport }: Editor): void {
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
}

export function addGraphCard(context: PageContext, readouts: Readouts): void {
  const { store } = context;
  const viewport = createViewport(() => selectNode(store, null));
  const drawing = createDrawing(viewport.sheet);
  let shownIds = new Set<string>();
  const card = createCard(store, {
    className: 'graph',
    label: 'Function graph',
    heightId: GRAPH_HEIGHT_ID,
    isOpen: showsGraph,
    dependsOn: ({ level, ui }) => [level.planet, ui.planet.nodeId, ui.planet.graphRequest],
    show(state) {
      const ids = new Set(Object.keys(spotsIn(state)));
      drawing.show(
        planetOf(state),
        spotsIn(state),
        selectedNodeIn(state)?.id ?? (state.ui.planet.nodeId === OUTPUTS_ID ? OUTPUTS_ID : undefined),
      );
      // An edit brings one new name at most, so more are another planet.
      const added = [...ids].filter((id) => !shownIds.has(id));
      if (added.length > 1) viewport.fit(boundsOf(state), READABLE_ZOOM);
      else if (added.length === 1) viewport.reveal(boundsOf(state, added));
      shownIds = ids;
      takeRequest();
    },
    close: () => closeDrawer(store),
  });
  function showRefusal(text: string | null): void {
    setText(card.note, text ?? HINT);
    card.note.classList.toggle('danger', text !== null);
  }
  const editor = { store, viewport, wires: drawing.wires, search: createSearch(card.root), showRefusal };
  /** Both need the editor's size, so they wait until the card is on the screen. */
  function takeRequest(): void {
    const request = store.getState().ui.planet.graphRequest;
    if (!request || card.root.hidden) return;
    updatePlanetUi(store, { graphRequest: null });
    if (request === 'addNode') askForNode(editor);
    else viewport.fit(boundsOf(store.getState()));
  }
  // Without waiting for a frame, so that what is typed straight after the key goes into the search.
  store.subscribe(({ ui }) => ui.planet.graphRequest, takeRequest);

  card.title.textContent = 'Graph';
  card.title.after(commandButton(context, ADD_NODE));
  card.note.after(
    commandButton(context, FIT_GRAPH, { label: 'Fit', isIconOnly: true }),
    commandButton(context, ARRANGE_NODES, { label: 'Arrange', isIconOnly: true }),
    commandButton(context, TALLER_GRAPH, { label: 'Taller', isIconOnly: true }),
  );
  card.body.append(viewport.root);
  showRefusal(null);
  addPointer(editor);
  addFocus(editor);
  readouts.add({
    job: THUMBNAILS,
    argumentsIn: (state) => (showsGraph(state) ? [planetOf(state), siteOf(state)] : undefined),
    show(thumbnails) {
      drawing.showThumbnails(thumbnails);
      if (!drawing.wires.querySelector('.drawn')) showRefusal(null);
    },
    showFault: (message) => showRefusal(sentence(message)),
  });
}
