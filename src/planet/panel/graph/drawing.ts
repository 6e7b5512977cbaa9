// Keeps the boxes and wires in the page as the graph is. It holds nothing that the store does not.
import { element, setText } from '../../../ui/dom';
import { svgElement } from '../../../ui/svg';
import {
  describeNode,
  inputAt,
  isLink,
  THUMBNAIL,
  wiresOf,
  type Layout,
  type Planet,
  type Thumbnail,
} from '../../core';
import {
  boxIdOf,
  distanceInWords,
  figure,
  heightOf,
  inletsOf,
  inletSpot,
  outletSpot,
  OUTPUTS_ID,
  type Spot,
} from '../../model';

export function wirePath([fromX, fromY]: Spot, [toX, toY]: Spot): string {
  const reach = Math.min(Math.max(Math.abs(toX - fromX) / 2, 24), 120);
  return `M${fromX} ${fromY}C${fromX + reach} ${fromY} ${toX - reach} ${toY} ${toX} ${toY}`;
}

interface Box {
  /** What it was built for. */
  readonly type: string;
  readonly root: HTMLElement;
  readonly inlets: readonly HTMLElement[];
  readonly picture: HTMLCanvasElement;
  readonly value: HTMLElement;
}

function createBox(planet: Planet, id: string, type: string): Box {
  const described = id === OUTPUTS_ID ? undefined : describeNode(planet.nodes[id]!.type);
  const inlets = inletsOf(planet, id).map(({ field, kind }) => {
    const inlet = element('div', `inlet ${kind}`, element('i', 'socket'), element('span'));
    inlet.dataset.field = field;
    return inlet;
  });
  const picture = Object.assign(element('canvas'), { width: THUMBNAIL.columns, height: THUMBNAIL.rows, hidden: true });
  const value = element('div', 'value');
  const name = described ? id : 'Planet';
  const root = element(
    'div',
    `box ${described?.gives ?? 'outputs'}`,
    element('div', 'name', element('span', '', name), ...(described ? [element('i', 'socket outlet')] : [])),
    element('div', 'middle', element('div', 'inlets', ...inlets), picture),
    element('div', 'foot', element('span', '', described?.label ?? 'Outputs'), value),
  );
  Object.assign(root, {
    tabIndex: 0,
    role: 'group',
    ariaLabel: `${name}, ${described?.label ?? 'outputs'}`,
    title: described?.help ?? '',
  });
  root.dataset.id = id;
  root.dataset.takesArrows = '';
  root.style.height = `${heightOf(planet, id)}px`;
  return { type, root, inlets, picture, value };
}

function showThumbnail({ picture, value, root }: Box, { pixels, widthMeters, range, atSite }: Thumbnail): void {
  picture.hidden = !pixels;
  root.classList.toggle('uniform', !pixels);
  root.classList.toggle('broken', !atSite.every(Number.isFinite));
  setText(value, atSite.length === 1 ? figure(atSite[0]!) : '');
  value.title = 'Its value at the site';
  if (!pixels) return;
  picture
    .getContext('2d')!
    .putImageData(new ImageData(pixels as Uint8ClampedArray<ArrayBuffer>, THUMBNAIL.columns), 0, 0);
  const shown = widthMeters === Infinity ? 'The whole planet' : `${distanceInWords(widthMeters)} around the site`;
  picture.title = atSite.length === 1 ? `${shown}, from ${range.map(figure).join(' to ')}. Blue is below zero.` : shown;
}

export interface Drawing {
  readonly wires: SVGSVGElement;
  readonly show: (planet: Planet, spots: Layout, selectedId: string | undefined) => void;
  readonly showThumbnails: (thumbnails: ReadonlyMap<string, Thumbnail>) => void;
}

export function createDrawing(sheet: HTMLElement): Drawing {
  const boxes = new Map<string, Box>();
  const made = svgElement('g');
  const wires = sheet.appendChild(svgElement('svg', { 'aria-hidden': 'true' }));
  wires.append(made);
  /** They may arrive before their boxes are drawn. */
  let latest: ReadonlyMap<string, Thumbnail> = new Map();

  function showBox(planet: Planet, id: string, [x, y]: Spot, isSelected: boolean): void {
    const type = id === OUTPUTS_ID ? id : planet.nodes[id]!.type;
    if (boxes.get(id)?.type !== type) {
      boxes.get(id)?.root.remove();
      boxes.set(id, createBox(planet, id, type));
      sheet.append(boxes.get(id)!.root);
      if (latest.has(id)) showThumbnail(boxes.get(id)!, latest.get(id)!);
    }
    const { root, inlets } = boxes.get(id)!;
    root.style.translate = `${x}px ${y}px`;
    root.classList.toggle('selected', isSelected);
    inletsOf(planet, id).forEach(({ field, label }, index) => {
      const input = inputAt(planet, { nodeId: id === OUTPUTS_ID ? null : id, field });
      const isOperand = typeof input === 'number' && label.length < 6;
      setText(inlets[index]!.lastChild as HTMLElement, isOperand ? `${label} ${figure(input)}` : label);
      inlets[index]!.classList.toggle('connected', isLink(input));
    });
  }

  return {
    wires,
    show(planet, spots, selectedId) {
      for (const [id, { root }] of boxes) if (!Object.hasOwn(spots, id) && boxes.delete(id)) root.remove();
      // From left to right, which is then the order of Tab.
      for (const [id, spot] of Object.entries(spots).sort(([, a], [, b]) => a[0] - b[0] || a[1] - b[1]))
        showBox(planet, id, spot, id === selectedId);
      const paths = wiresOf(planet).map((wire) => {
        const inlets = inletsOf(planet, boxIdOf(wire));
        const index = inlets.findIndex(({ field }) => field === wire.field);
        const isLit = wire.sourceId === selectedId || wire.nodeId === selectedId;
        return svgElement('path', {
          class: `${inlets[index]!.kind}${isLit ? ' lit' : ''}`,
          d: wirePath(outletSpot(spots[wire.sourceId]!), inletSpot(spots[boxIdOf(wire)]!, index)),
          'data-end': `${boxIdOf(wire)} ${wire.field}`,
        });
      });
      made.replaceChildren(...paths);
    },
    showThumbnails(thumbnails) {
      latest = thumbnails;
      for (const [id, thumbnail] of thumbnails) if (boxes.has(id)) showThumbnail(boxes.get(id)!, thumbnail);
    },
  };
}
