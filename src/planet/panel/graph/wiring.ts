// Drawing a wire. Whatever it is over is judged at once, so a refusal shows before the button is let go.
import { notify, type Store } from '../../../store';
import { followDrag } from '../../../ui/drag';
import { svgElement } from '../../../ui/svg';
import {
  describeNode,
  disconnected,
  freshId,
  inputAt,
  isLink,
  newNode,
  refusalOf,
  withField,
  type NodeType,
  type Planet,
  type Socket,
} from '../../core';
import {
  addNode,
  BOX,
  boxIdOf,
  editGraph,
  inletsOf,
  inletSpot,
  outletSpot,
  OUTPUTS_ID,
  planetOf,
  spotsIn,
  type Spot,
} from '../../model';
import { wirePath } from './drawing';
import type { SearchRequest } from './search';
import type { Viewport } from './viewport';

export interface Editor {
  readonly store: Store;
  readonly viewport: Viewport;
  readonly wires: SVGSVGElement;
  readonly search: (request: SearchRequest) => void;
  /** Null clears it. */
  readonly showRefusal: (text: string | null) => void;
}

/** The end that stays put. `lifted` is the socket that the other end was pulled out of. */
type Anchor = { readonly sourceId: string; readonly lifted?: Socket } | { readonly socket: Socket };

interface Wire {
  readonly sourceId: string;
  readonly socket: Socket;
}

const DRAG_PIXELS = 6;

const socketOf = (boxId: string, field: string): Socket => ({ nodeId: boxId === OUTPUTS_ID ? null : boxId, field });

/** The wire that joins the anchor to a box. Off its inlets, that is the first free one of the right kind. */
function wireTo(planet: Planet, anchor: Anchor, boxId: string, field?: string): Wire | undefined {
  if ('socket' in anchor) return boxId === OUTPUTS_ID ? undefined : { sourceId: boxId, socket: anchor.socket };
  const inlets = inletsOf(planet, boxId);
  const { gives } = describeNode(planet.nodes[anchor.sourceId]!.type);
  const fitting = inlets.filter(({ kind }) => kind === gives);
  const free = fitting.find((inlet) => !isLink(inputAt(planet, socketOf(boxId, inlet.field))));
  const chosen = field ?? (free ?? fitting[0] ?? inlets[0])?.field;
  return chosen === undefined ? undefined : { sourceId: anchor.sourceId, socket: socketOf(boxId, chosen) };
}

/** A wire let go on empty ground offers the nodes that could be at its end, so never Altitude for Mountain Height. */
function offerNodes({ store, search, viewport }: Editor, anchor: Anchor, near: PointerEvent): void {
  const planet = planetOf(store.getState());
  const [x, y] = viewport.spotOf(near);
  function offers(type: NodeType): boolean {
    const id = freshId(planet, type);
    const trial = { ...planet, nodes: { ...planet.nodes, [id]: newNode(type) } };
    const wire = wireTo(trial, anchor, id);
    return wire !== undefined && refusalOf(trial, wire.socket, wire.sourceId) === undefined;
  }
  const spot: Spot = 'socket' in anchor ? [x - BOX.width, y - BOX.header / 2] : [x, y - BOX.header - BOX.row / 2];
  const choose = (type: NodeType): void =>
    addNode(store, type, newNode(type), spot, (withNew, id) => {
      const { socket, sourceId } = wireTo(withNew, anchor, id)!;
      return withField(withNew, socket, sourceId);
    });
  // The click that ends this drag would otherwise close the list at once.
  setTimeout(() => search({ near, offers, choose }));
}

/** From a node's outlet, or with a field from that inlet. */
export function dragWire(editor: Editor, press: PointerEvent, boxId: string, field?: string): void {
  const { store, viewport, wires, showRefusal } = editor;
  const whole = planetOf(store.getState());
  const spots = spotsIn(store.getState());
  const pressed = field === undefined ? undefined : socketOf(boxId, field);
  const source = pressed ? inputAt(whole, pressed) : boxId;
  const anchor: Anchor = isLink(source)
    ? { sourceId: source, ...(pressed && { lifted: pressed }) }
    : { socket: pressed! };
  const lifted = 'sourceId' in anchor ? anchor.lifted : undefined;
  const planet = lifted ? disconnected(whole, lifted) : whole;

  const spotOfSocket = (socket: Socket): Spot =>
    inletSpot(
      spots[boxIdOf(socket)]!,
      inletsOf(planet, boxIdOf(socket)).findIndex((inlet) => inlet.field === socket.field),
    );
  function wireAt({ clientX, clientY }: PointerEvent): Wire | undefined {
    const under = document.elementFromPoint(clientX, clientY);
    const id = under?.closest<HTMLElement>('.box')?.dataset.id;
    return id === undefined
      ? undefined
      : wireTo(planet, anchor, id, under!.closest<HTMLElement>('.inlet')?.dataset.field);
  }
  const isDrag = ({ clientX, clientY }: PointerEvent): boolean =>
    Math.hypot(clientX - press.clientX, clientY - press.clientY) > DRAG_PIXELS;
  const path = wires.appendChild(svgElement('path'));
  const old = lifted && wires.querySelector(`[data-end="${CSS.escape(`${boxId} ${lifted.field}`)}"]`);

  function follow(event: PointerEvent): void {
    if (!isDrag(event)) return;
    const wire = wireAt(event);
    const loose = viewport.spotOf(event);
    const refusal = wire && refusalOf(planet, wire.socket, wire.sourceId);
    const ends: Partial<Wire> = wire ?? anchor;
    const from = ends.sourceId === undefined ? loose : outletSpot(spots[ends.sourceId]!);
    path.setAttribute('d', wirePath(from, ends.socket ? spotOfSocket(ends.socket) : loose));
    path.setAttribute('class', `drawn ${refusal ? 'refused' : wire ? 'welcome' : ''}`);
    old?.classList.add('lifted');
    showRefusal(refusal ?? null);
  }
  function finish(event: PointerEvent): void {
    path.remove();
    old?.classList.remove('lifted');
    showRefusal(null);
    if (event.type === 'pointercancel' || !isDrag(event)) return;
    const wire = wireAt(event);
    const refusal = wire && refusalOf(planet, wire.socket, wire.sourceId);
    if (refusal) notify(store, 'warning', refusal);
    else if (wire && inputAt(whole, wire.socket) === wire.sourceId) return;
    else if (wire) editGraph(store, 'Connect nodes', () => withField(planet, wire.socket, wire.sourceId));
    else if (lifted) editGraph(store, 'Disconnect nodes', () => planet);
    else if (document.elementFromPoint(event.clientX, event.clientY) === viewport.root)
      offerNodes(editor, anchor, event);
  }
  followDrag(viewport.root, press, follow, finish);
}
