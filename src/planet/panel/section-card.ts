// The tutorial's figures 3 and 4, for the open planet: a texture in space, the mountains that it makes, and their colour.
import { clamp } from '../../common/maths';
import { channelsOf } from '../../common/colour';
import type { State, Store } from '../../store';
import { createCard } from '../../ui/card';
import { element, setText } from '../../ui/dom';
import { curveThrough, type CrossSection } from '../core';
import { closeDrawer, CROSS_SECTION, distanceInWords, figure, planetOf, sentence, showsDrawer, siteOf } from '../model';
import type { Readouts } from './readouts';

const COLUMNS = 230;
const ROWS = 60;
/** The canvas, at twice the size that it is shown. */
const WIDTH = 920;
const HEIGHT = 340;
const GLOW = ['#17141c', '#4a3a3c', '#c2571d', '#ffa126', '#fff0b8'].map(channelsOf);
const GLOW_CHANNELS = [0, 1, 2].map((channel) =>
  curveThrough(
    GLOW.map((colour, index) => [index / (GLOW.length - 1), 255 * colour[channel]!]),
    false,
  ),
);

const isOpen = (state: State): boolean => showsDrawer(state, 'section');

function draw(canvas: HTMLCanvasElement, section: CrossSection, isAtSurface: boolean): void {
  const { groundMeters, texture, topMeters, bottomMeters } = section;
  const low = Math.min(...groundMeters);
  const high = Math.max(...groundMeters);
  const glowOf = (value: number): number[] =>
    GLOW_CHANNELS.map((channel) => channel((value - low) / (high - low || 1)));
  const image = new ImageData(COLUMNS, ROWS);
  texture.forEach((values, row) =>
    (isAtSurface ? groundMeters : values).forEach((value, column) =>
      image.data.set([...glowOf(value), 255], 4 * (row * COLUMNS + column)),
    ),
  );
  const small = new OffscreenCanvas(COLUMNS, ROWS);
  const pen = canvas.getContext('2d')!;
  small.getContext('2d')!.putImageData(image, 0, 0);
  pen.drawImage(small, 0, 0, WIDTH, HEIGHT);
  pen.fillStyle = '#1b202966';
  pen.fillRect(0, 0, WIDTH, HEIGHT);

  const yOf = (meters: number): number => (HEIGHT * (topMeters - meters)) / (topMeters - bottomMeters);
  const pointOf = (column: number): [number, number] => [
    ((column + 0.5) * WIDTH) / COLUMNS,
    yOf(groundMeters[column]!),
  ];
  function stroke(points: readonly (readonly [number, number])[], colour: string, width: number): void {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' }).beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.stroke();
  }
  stroke([[0, yOf(0)], [WIDTH, yOf(0)]], '#ff5a4d', 3); // prettier-ignore
  stroke(
    Array.from(groundMeters, (_, column) => pointOf(column)),
    '#6cb6ff',
    17,
  );
  (isAtSurface ? groundMeters : section.atWorldPosition).forEach((value, column) =>
    stroke([pointOf(Math.max(column - 1, 0)), pointOf(column)], `rgb(${glowOf(value).join()})`, 11),
  );
  Object.assign(pen, { font: '22px system-ui, sans-serif', fillStyle: '#fff', strokeStyle: '#1b2029', lineWidth: 5 });
  for (const meters of new Set([0, ...[high, low].filter((end) => Math.abs(yOf(end) - yOf(0)) > 28)])) {
    const label = [
      meters === 0 ? 'Surface Pos' : `${figure(meters)} m`,
      10,
      clamp(yOf(meters) - 10, 24, HEIGHT - 8),
    ] as const;
    pen.strokeText(...label);
    pen.fillText(...label);
  }
}

/** How far the clone strays from the ground that it should match, as a share of the relief. */
function mismatchOf({ groundMeters, atWorldPosition }: CrossSection): number {
  const strays = groundMeters.map((meters, column) => Math.abs(meters - atWorldPosition[column]!));
  return Math.max(...strays) / (Math.max(...groundMeters) - Math.min(...groundMeters) || 1);
}

export function addSectionCard(store: Store, readouts: Readouts): void {
  const card = createCard(store, {
    className: 'cross-section',
    label: 'Cross-section',
    isOpen,
    dependsOn: () => [true],
    show: () => undefined,
    close: () => closeDrawer(store),
  });
  card.title.textContent = 'A clone of Mountain Height as the colour';
  const [atWorldPosition, atSurfacePos] = ['World Position', 'Surface Pos'].map((name) => {
    const canvas = Object.assign(element('canvas'), {
      width: WIDTH,
      height: HEIGHT,
      role: 'img',
      ariaLabel: `The slice, coloured at ${name}`,
    });
    const verdict = element('span');
    card.body.append(
      element('figure', '', canvas, element('figcaption', '', element('strong', '', `At ${name}, `), verdict)),
    );
    return { canvas, verdict };
  });
  setText(atSurfacePos!.verdict, 'every height reads the red line, so the peaks are always the brightest.');
  readouts.add({
    job: CROSS_SECTION,
    argumentsIn: (state) => (isOpen(state) ? [planetOf(state), siteOf(state), COLUMNS, ROWS] : undefined),
    show(section) {
      setText(card.note, `${distanceInWords(section.widthMeters)} from west to east, through the site`);
      setText(
        atWorldPosition!.verdict,
        `the ground reads the texture where it ends up, and is off by up to ${Math.round(100 * mismatchOf(section))}%.`,
      );
      draw(atWorldPosition!.canvas, section, false);
      draw(atSurfacePos!.canvas, section, true);
    },
    showFault: (message) => setText(card.note, sentence(message)),
  });
}
